// Command skills-manager keeps one library of skills and renders it into every AI coding tool.
package main

import (
	"os"

	"github.com/skills-manager/skills-manager/cmd/cli"
)

func main() { os.Exit(cli.Main()) }
