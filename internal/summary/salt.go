package summary

import (
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
)

// saltInstalls returns the files and the directories that the states of a Salt file manage.
func saltInstalls(root source.Node, locator locate.Locator) []Install {
	var installs []Install
	add := func(destination string, sources source.Node) {
		// Of several sources, Salt takes the first that exists.
		for _, url := range append(sources.Items(), sources) {
			if name, ok := strings.CutPrefix(url.Value(), "salt://"); ok {
				name, _, _ = strings.Cut(name, "?")
				installs = append(installs, Install{Source: knownEnd(name), Destination: destination, At: locator.Range(url.Range())})
			}
		}
	}
	for _, state := range root.Written() {
		for _, function := range state.Value.Written() {
			if !managesFiles(function) {
				continue
			}
			destination := state.Name()
			if name := saltArgument(function.Value, "name"); name.Exists() {
				destination = name.Value()
			}
			add(destination, saltArgument(function.Value, "source"))
			for _, item := range saltArgument(function.Value, "names").Items() {
				for _, own := range item.Written() {
					add(own.Name(), saltArgument(own.Value, "source"))
				}
			}
		}
	}
	return installs
}

// managesFiles reports whether a state's function is file.managed or file.recurse, in either spelling.
func managesFiles(function source.Entry) bool {
	isInstalling := func(name string) bool { return name == "managed" || name == "recurse" }
	if name, ok := strings.CutPrefix(function.Name(), "file."); ok {
		return isInstalling(name)
	}
	namesIt := func(argument source.Node) bool { return isInstalling(argument.Value()) }
	return function.Name() == "file" && slices.ContainsFunc(function.Value.Items(), namesIt)
}

// saltArgument returns an argument from a list of mappings.
func saltArgument(arguments source.Node, name string) source.Node {
	for _, argument := range arguments.Items() {
		if value := argument.Get(name); value.Exists() {
			return value
		}
	}
	return source.Node{}
}
