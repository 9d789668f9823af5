package web

import (
	"fmt"
	"html/template"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/skills-manager/skills-manager/core/plan"
	"github.com/skills-manager/skills-manager/core/text"
)

func (p *Panel) templateFuncs() template.FuncMap {
	short := func(s string) string { return text.Clean(p.m.Machine.Short(s)) }
	return template.FuncMap{
		"icon": icon, "skillURL": skillURL, "fileURL": fileURL, "number": number, "count": count, "size": size, "ago": ago, "diffLines": diffLines,
		"short": short, "clean": text.Clean, "cut": text.Cut, "list": text.List, "command": p.m.Command, "escapePath": url.PathEscape,
		"prose":    func(s string) template.HTML { return prose(short(s)) },
		"fileName": filepath.Base, "inProject": func() bool { return p.m.Project },
		"someProblems": func(all []plan.Problem) limited[plan.Problem] { return limit(all, 5) },
	}
}

func skillURL(name string) string { return "skills/" + url.PathEscape(name) }

// prose sets the commands in a message as code.
func prose(message string) template.HTML {
	if strings.HasPrefix(message, "skills-manager ") && !strings.Contains(message, "`") {
		message = "`" + message + "`"
	}
	var out strings.Builder
	pieces := strings.Split(template.HTMLEscapeString(message), "`")
	for i, piece := range pieces {
		switch {
		case i%2 == 0:
		case i == len(pieces)-1:
			piece = "`" + piece
		default:
			piece = "<code>" + piece + "</code>"
		}
		out.WriteString(piece)
	}
	return template.HTML(out.String())
}

// number groups thousands.
func number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", number(n/1000), n%1000)
}

func count(n int, noun string) string {
	return strings.Replace(text.Count(n, noun), strconv.Itoa(n), number(n), 1)
}

func size(bytes int64) string {
	switch {
	case bytes < 1000:
		return fmt.Sprintf("%d B", bytes)
	case bytes < 1e6:
		return fmt.Sprintf("%.1f kB", float64(bytes)/1e3)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}

func ago(t time.Time) string {
	switch since := time.Since(t); {
	case since < 0 || since > 30*24*time.Hour:
		return t.Format("2 Jan 2006")
	case since < time.Minute:
		return "just now"
	case since < time.Hour:
		return count(int(since.Minutes()), "minute") + " ago"
	case since < 48*time.Hour:
		return count(int(since.Hours()), "hour") + " ago"
	default:
		return fmt.Sprintf("%d days ago", int(since.Hours()/24))
	}
}

type diffLine struct{ Kind, Text string }

// diffLines classifies the lines of unified diffs. A file's header is told from its content by the hunk that follows.
func diffLines(unified string) []diffLine {
	raw := strings.Split(strings.TrimSuffix(text.Clean(text.LF(unified)), "\n"), "\n")
	starts := func(i int, prefix string) bool { return i < len(raw) && strings.HasPrefix(raw[i], prefix) }
	lines := make([]diffLine, len(raw))
	for i, line := range raw {
		kind := "context"
		switch {
		case starts(i, "--- ") && starts(i+2, "@@ "), starts(i, "+++ ") && starts(i+1, "@@ "):
			kind = "file"
		case starts(i, "@@ "):
			kind = "hunk"
		case starts(i, "+"):
			kind = "added"
		case starts(i, "-"):
			kind = "removed"
		}
		lines[i] = diffLine{kind, line}
	}
	return lines
}
