// Prioritylint finds and fixes faults in the priority of Kubernetes pods.
package main

import (
	"os"

	"github.com/prioritylint/prioritylint/cmd/internal/cli"
)

// version is set by the linker in release builds.
var version string

func main() { os.Exit(cli.Main(version)) }
