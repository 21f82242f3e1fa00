package shell

import (
	"strconv"

	"mvdan.cc/sh/v3/syntax"
)

// lookup returns a variable or an argument, and reports whether the script has set it.
func (w *walker) lookup(name string) (v value, known bool) {
	if number, err := strconv.Atoi(name); err == nil && w.frame != nil {
		if number < 1 || number > len(w.frame.arguments) {
			return symbol(name), false
		}
		return w.frame.arguments[number-1], true
	}
	if variable, ok := w.variables[name]; ok {
		return variable.value, true
	}
	return symbol(name), false
}

// A variable is a value, and the branch that last set it.
type variable struct {
	value
	branch syntax.Node
}

// assign sets a variable. What a branch sets may leave the earlier value standing.
func (w *walker) assign(name string, v value) {
	if earlier, ok := w.variables[name]; ok && w.branch != nil && w.branch != earlier.branch {
		v = v.or(earlier.value)
		v.content = w.either(v.content, earlier.content)
	}
	w.variables[name] = variable{v, w.branch}
}

func (w *walker) assignment(c *chunk, a *syntax.Assign) {
	if a.Name == nil || a.Naked {
		return
	}
	name := a.Name.Value
	v := w.word(c, a.Value)
	if a.Value != nil && isCommandOutput(a.Value) {
		// Two runs of one command, such as mktemp, need not print the same.
		v.texts = symbol(name).texts
	} else if a.Value != nil && len(v.content) == 0 {
		v.content = w.print(c, v)
	}
	if a.Array != nil {
		v = value{}
		for _, element := range a.Array.Elems {
			v = v.or(w.word(c, element.Value))
		}
	}
	if a.Append {
		earlier, _ := w.lookup(name)
		v = w.concatenate(earlier, v)
	}
	w.assign(name, v)
}

// isCommandOutput reports whether a word is one command substitution.
func isCommandOutput(word *syntax.Word) bool {
	parts := word.Parts
	if quoted, ok := parts[0].(*syntax.DblQuoted); ok && len(parts) == 1 {
		parts = quoted.Parts
	}
	if len(parts) != 1 {
		return false
	}
	_, ok := parts[0].(*syntax.CmdSubst)
	return ok
}

// declaration follows export, local and their kin.
func (w *walker) declaration(c *chunk, d *syntax.DeclClause) {
	for _, a := range d.Args {
		if d.Variant.Value == "local" && a.Name != nil && w.frame != nil {
			w.hide(a.Name.Value)
		}
		w.assignment(c, a)
	}
}

// loopVariable gives a loop's variable all its values at once.
func (w *walker) loopVariable(c *chunk, loop *syntax.WordIter) {
	var all value
	for _, item := range loop.Items {
		all = all.or(w.word(c, item))
	}
	if len(loop.Items) == 0 || len(loop.Items) > maxTexts {
		all = symbol(loop.Name.Value)
	}
	w.assign(loop.Name.Value, all)
}
