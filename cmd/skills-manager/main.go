// Command skills-manager keeps one library of skills and renders it into every AI coding tool.
//
// Windows junctions must count as links, or one into a library would go unseen.
//
//go:debug winsymlink=0
package main

import (
	"os"

	"github.com/skills-manager/skills-manager/cmd/cli"
)

func main() { os.Exit(cli.Main()) }
