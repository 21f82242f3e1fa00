package config

import (
	"encoding/json"
	"fmt"

	"github.com/prioritylint/prioritylint/lint"
)

// overridesSetting returns the setting that stores a list of overrides in target.
func overridesSetting(target *[]lint.Override) setting {
	return func(key string, value json.RawMessage) error {
		var entries []json.RawMessage
		if err := into(&entries, "a list of mappings")(key, value); err != nil {
			return err
		}
		for i, entry := range entries {
			var override lint.Override
			if err := decodeMapping(entry, overrideSettings(&override)); err != nil {
				return fmt.Errorf("entry %d of %q: %w", i+1, key, err)
			}
			*target = append(*target, override)
		}
		return nil
	}
}

func overrideSettings(o *lint.Override) map[string]setting {
	return map[string]setting{
		"paths":        into((*list)(&o.Paths), "a list of globs"),
		"disable":      into((*list)(&o.Disable), "a list of rules"),
		"severity":     into(&o.Severity, "a mapping from rules to severities"),
		"static-class": into(&o.StaticClass, "the name of a class"),
	}
}
