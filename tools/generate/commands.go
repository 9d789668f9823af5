package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"

	"github.com/skills-manager/skills-manager/cmd/cli"
)

func commandsPage() string {
	root := cli.Root()
	var page strings.Builder
	fmt.Fprintf(&page, "<!-- Generated from the command definitions by `make generate`. -->\n# Commands\n\nEvery command takes:\n\n```text\n%s```\n", root.PersistentFlags().FlagUsages())
	var describe func(cmd *cobra.Command)
	describe = func(cmd *cobra.Command) {
		fmt.Fprintf(&page, "\n### %s\n\n%s\n\n```text\n%s\n", strings.TrimPrefix(cmd.CommandPath(), root.Name()+" "), cmp.Or(strings.TrimSpace(cmd.Long), cmd.Short+"."), cmd.UseLine())
		if flags := cmd.LocalFlags().FlagUsages(); flags != "" {
			page.WriteString("\n" + flags)
		}
		fmt.Fprintf(&page, "\nExamples:\n%s\n```\n", cmd.Example)
		for _, child := range cmd.Commands() {
			if child.IsAvailableCommand() && cmd.Name() != "completion" {
				describe(child)
			}
		}
	}
	for _, group := range root.Groups() {
		fmt.Fprintf(&page, "\n## %s\n", group.ID)
		for _, cmd := range root.Commands() {
			if cmd.GroupID == group.ID && cmd.IsAvailableCommand() {
				describe(cmd)
			}
		}
	}
	return page.String()
}

func writeDist(dir string) error {
	man, completions := filepath.Join(dir, "man"), filepath.Join(dir, "completions")
	if err := errors.Join(os.MkdirAll(man, 0o755), os.MkdirAll(completions, 0o755)); err != nil {
		return err
	}
	root := cli.Root()
	root.DisableAutoGenTag = true
	script := func(shell string) string { return filepath.Join(completions, root.Name()+"."+shell) }
	return errors.Join(
		doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: root.Name()}, man),
		root.GenBashCompletionFileV2(script("bash"), true),
		root.GenZshCompletionFile(script("zsh")),
		root.GenFishCompletionFile(script("fish"), true),
		root.GenPowerShellCompletionFileWithDesc(script("ps1")),
	)
}
