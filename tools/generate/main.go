// Command generate writes the files that follow from the code: the built-in tool
// table, its schema and the reference pages. With -dist DIR it writes completions and man pages instead.
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"
)

func main() {
	dist := flag.String("dist", "", "write completions and man pages into `DIR`")
	flag.Parse()
	if *dist != "" {
		if err := writeDist(*dist); err != nil {
			log.Fatal(err)
		}
		return
	}
	files, err := generate(".")
	if err != nil {
		log.Fatal(err)
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.FromSlash(name), []byte(content), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns each generated file by its path in the checkout.
func generate(checkout string) (map[string]string, error) {
	tools, err := readTable(filepath.Join(checkout, "adapters", "tools.yaml"))
	if err != nil {
		return nil, err
	}
	table, err := rowsSource(tools)
	return map[string]string{
		"adapters/rows.go": table, "schemas/adapter.schema.json": adapterSchema(),
		"docs/tools.md": toolsPage(tools), "docs/commands.md": commandsPage(),
	}, err
}
