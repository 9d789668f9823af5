package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

// start runs a lasting command and returns its first line of output, once it has printed one.
func (m *machine) start(args ...string) (line string, stop func()) {
	cmd := command(m.home, m.path, args...)
	out := bufio.NewReader(must(cmd.StdoutPipe()))
	check(cmd.Start())
	line, err := out.ReadString('\n')
	if err != nil {
		check(fmt.Errorf("%s printed nothing: %w", cmd, cmd.Wait()))
	}
	go io.Copy(io.Discard, out) //nolint:errcheck // only keeps the pipe from filling
	return strings.TrimSpace(line), func() {
		if cmd.Process.Signal(os.Interrupt) != nil {
			check(cmd.Process.Kill())
		}
		_ = cmd.Wait() // it was told to stop
	}
}

func watchLatency(b *bench, m *machine) string {
	_, stop := m.start("watch", "--json")
	defer stop()
	return alone(b.runs, func() time.Duration {
		flush()
		time.Sleep(500 * time.Millisecond) // the last apply ends
		start := time.Now()
		for line := m.edit(); !m.toolsHold(line); time.Sleep(time.Millisecond) {
			if time.Since(start) > time.Minute {
				check(errors.New("watch did not apply an edit within a minute"))
			}
		}
		return time.Since(start)
	})
}

func mcpSearch(b *bench, m *machine) string {
	ctx := context.Background()
	client := mcp.NewClient(&mcp.Implementation{Name: "bench"}, nil)
	session := must(client.Connect(ctx, &mcp.CommandTransport{Command: command(m.home, m.path, "mcp")}, nil))
	defer session.Close()
	queries := 0
	return alone(10*b.runs, func() time.Duration {
		queries++
		skill := sandbox.NewSkill(queries%len(m.names), seed)
		// Dozens of generated skills share a subject, and any of them is a right answer.
		subject := strings.TrimRight(skill.Name, "0123456789")
		task := "help me with my " + strings.ReplaceAll(subject, "-", " ") + "work"
		start := time.Now()
		result := must(session.CallTool(ctx, &mcp.CallToolParams{Name: "search_skills", Arguments: map[string]string{"keyword": task}}))
		took := time.Since(start)
		return sample{took: took, output: string(must(result.Content[0].MarshalJSON()))}.says(subject)
	})
}

func uiOverview(b *bench, m *machine) string {
	link, stop := m.start("ui", "--no-open")
	defer stop()
	return alone(b.runs, func() time.Duration {
		start := time.Now()
		response, err := http.Get(link)
		check(err)
		defer response.Body.Close()
		page := string(must(io.ReadAll(response.Body)))
		return sample{took: time.Since(start), output: page}.says("claude-code")
	})
}
