package cli

import (
	"errors"

	"github.com/urfave/cli/v2"
)

func (a *app) completion(*cli.Context) error { return errors.New("completion is not built yet") }
