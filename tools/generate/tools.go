package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

func readTable(path string) (tools tool.Catalog, err error) {
	src, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	root, err := yamldoc.Parse(string(src))
	if err == nil {
		err = yamldoc.Decode(root, &tools)
	}
	if err != nil {
		return nil, fault.In(path, err)
	}
	return tools, nil
}

const toolsIntro = `<!-- Generated from adapters/tools.yaml by ` + "`make generate`" + `. -->
# Tools

Where each tool gets its skills. [Placement](placement.md) explains how a folder is
chosen, and [adapters](adapters.md) how to correct a row or add one. The last two rows
are locations that many tools read; name them like tools.

| Evidence | The paths come from |
|---|---|
| measured | running the real client ([method](clients.md)) |
| own-source | the tool's source code |
| own-docs | the tool's documentation |
| peers-agree | two or more other skill managers, which do copy each other |
| one-peer | one other skill manager |
| unverified | a guide that nothing confirms |

The other managers are vercel ` + "`skills`" + `, rulesync, skillshare, ruler and
xingkongliang/skills-manager. With the first three kinds of evidence, a folder that a
tool also reads is relied on to reach it; with the others it only counts for duplicates
and leaks. Rule formats come mostly from rulesync, and were not run.

| Tool | Id and aliases | Evidence | Format | User | Project | Also reads | Moved by |
|---|---|---|---|---|---|---|---|
`

func toolsPage(tools tool.Catalog) string {
	page := toolsIntro
	for _, t := range tools {
		user := code(t.Global)
		for _, system := range slices.Sorted(maps.Keys(t.GlobalByOS)) {
			user += "<br>" + system + ": " + code(t.GlobalByOS[system])
		}
		var variables []string
		for _, move := range t.Env {
			variables = append(variables, move.Name)
		}
		if t.XDG {
			variables = append(variables, "XDG_CONFIG_HOME")
		}
		also := slices.Concat(t.AlsoReads.Global, t.MayRead.Global, t.AlsoReads.Project, t.MayRead.Project)
		page += fmt.Sprintf("| %s | %s | %s | %s | %s | %s | %s | %s |\n",
			t.Name, code(append([]string{t.ID}, t.Aliases...)...), t.Evidence, t.Format, user, code(t.Project), code(also...), code(variables...))
	}
	return page
}

func code(items ...string) string {
	if len(items) == 0 || items[0] == "" {
		return ""
	}
	return "`" + strings.Join(items, "` `") + "`"
}
