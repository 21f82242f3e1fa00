package main

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"flag"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "write the output into the files that scripts compare it with")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"prioritylint": main}) }

func TestScripts(t *testing.T) { runScripts(t, "../../testdata/script") }

func TestReleasedBehaviour(t *testing.T) { runScripts(t, "../../testdata/release") }

// runScripts runs the program as a user would. Scripts have testscript's own
// commands and those below. $DOCS is the docs directory.
func runScripts(t *testing.T, dir string) {
	t.Helper()
	docs, err := filepath.Abs("../../docs")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 dir,
		RequireExplicitExec: true,
		RequireUniqueNames:  true,
		UpdateScripts:       *update,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "DOCS="+docs, "GIT_CONFIG_NOSYSTEM=1",
				"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":    command("CODE PROGRAM [ARG...]", 2, exits),
			"append":   command("FILE TEXT [COUNT]", 2, appendText),
			"extend":   command("FILE SIZE", 2, extend),
			"pack":     command("FILE PAYLOAD", 2, pack),
			"snippet":  command("PAGE TEXT", 2, snippet),
			"quotedby": command("PAGE", 1, quotedBy),
		},
	})
}

// command makes a script command that needs some arguments and cannot be negated.
func command(usage string, needed int, run func(*testscript.TestScript, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated || len(args) < needed {
			ts.Fatalf("the command takes %s, and no !", usage)
		}
		run(ts, args)
	}
}

// exits is like exec, but demands one exit code.
func exits(ts *testscript.TestScript, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
		err = nil
	}
	ts.Check(err)
	if want := number(ts, args[0]); code != want {
		ts.Fatalf("the exit code is %d, want %d", code, want)
	}
}

// appendText adds text with Go's escapes to a file, once or COUNT times. Each "@"
// in it stands for the number of the repetition.
func appendText(ts *testscript.TestScript, args []string) {
	text, err := strconv.Unquote(`"` + strings.ReplaceAll(args[1], `"`, `\"`) + `"`)
	ts.Check(err)
	count := 1
	if len(args) > 2 {
		count = number(ts, args[2])
	}
	data, err := os.ReadFile(ts.MkAbs(args[0]))
	if !errors.Is(err, os.ErrNotExist) {
		ts.Check(err)
	}
	for i := range count {
		data = append(data, strings.ReplaceAll(text, "@", strconv.Itoa(i+1))...)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), data, 0o644))
}

// extend lengthens a file by a hole, which takes no room on disk.
func extend(ts *testscript.TestScript, args []string) {
	ts.Check(os.Truncate(ts.MkAbs(args[0]), int64(number(ts, args[1]))))
}

// pack adds one file to another as an indented line of gzip and base64.
func pack(ts *testscript.TestScript, args []string) {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // the level is valid
	_, err := io.WriteString(w, ts.ReadFile(args[1]))
	ts.Check(errors.Join(err, w.Close()))
	appendText(ts, []string{args[0], "      " + base64.StdEncoding.EncodeToString(packed.Bytes()) + `\n`})
}

// quotedBy demands that a page shows the last standard output in full.
func quotedBy(ts *testscript.TestScript, args []string) {
	if out := ts.ReadFile("stdout"); out == "" || !strings.Contains(ts.ReadFile(args[0]), "\n"+out) {
		ts.Fatalf("%s does not show this output", args[0])
	}
}

// snippet writes the first sh block of a page that holds TEXT to $WORK/snippet.sh.
func snippet(ts *testscript.TestScript, args []string) {
	for _, rest := range strings.Split(ts.ReadFile(args[0]), "```sh\n")[1:] {
		if block, _, _ := strings.Cut(rest, "```"); strings.Contains(block, args[1]) {
			ts.Check(os.WriteFile(filepath.Join(ts.Getenv("WORK"), "snippet.sh"), []byte(block), 0o644))
			return
		}
	}
	ts.Fatalf("%s has no sh block with %q", args[0], args[1])
}

func number(ts *testscript.TestScript, arg string) int {
	n, err := strconv.Atoi(arg)
	ts.Check(err)
	return n
}
