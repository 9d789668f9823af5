package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/text"
)

// style is a terminal attribute.
type style string

const (
	plain  style = ""
	bold   style = "1"
	dim    style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	cyan   style = "36"
)

// styled is text with a style. Only the printer turns it into escape codes.
type styled struct {
	text  string
	style style
}

func (s style) of(format string, args ...any) styled {
	return styled{text: fmt.Sprintf(format, args...), style: s}
}

// printer writes to one stream. Whatever it is given stays text, and the home folder is written as ~.
type printer struct {
	raw              *os.File
	buffer           *bufio.Writer
	terminal, colour bool
	// columns is the terminal's width, or 0.
	columns int
	shorten func(string) string
	// after is flushed before this printer writes, which is then unbuffered.
	after *printer

	mu sync.Mutex
	// erase is true while a progress line is showing.
	erase bool
	// unspelt is why a result had no JSON form.
	unspelt error
}

func newPrinter(f *os.File) *printer {
	p := &printer{raw: f, buffer: bufio.NewWriterSize(f, 32<<10), shorten: func(s string) string { return s }}
	if p.terminal = term.IsTerminal(int(f.Fd())); p.terminal {
		p.columns, _, _ = term.GetSize(int(f.Fd()))
		p.colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableColour(f)
	}
	return p
}

// flush returns the first failure to print, also an earlier one.
func (p *printer) flush() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return cmp.Or(p.buffer.Flush(), p.unspelt)
}

func (p *printer) write(s string) {
	if p.after != nil {
		_ = p.after.flush()
		defer p.flush()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	_, _ = p.buffer.WriteString(s) // The error comes back from flush.
}

func (p *printer) paint(s styled) string {
	clean := text.Clean(s.text)
	if !p.colour || s.style == plain || clean == "" {
		return clean
	}
	return "\x1b[" + string(s.style) + "m" + clean + "\x1b[0m"
}

// printf formats like fmt. An argument may be styled.
func (p *printer) printf(format string, args ...any) {
	for i, arg := range args {
		switch arg := arg.(type) {
		case styled:
			arg.text = p.shorten(arg.text)
			args[i] = p.paint(arg)
		case int, int64, float64, bool:
		default:
			args[i] = text.Clean(p.shorten(fmt.Sprint(arg)))
		}
	}
	p.write(fmt.Sprintf(format, args...))
}

// line prints one line.
func (p *printer) line(format string, args ...any) { p.printf(format+"\n", args...) }

// verbatim prints content as it is, apart from what would steer a terminal.
func (p *printer) verbatim(content string) {
	if content = text.Clean(content); content != "" {
		p.write(strings.TrimSuffix(content, "\n") + "\n")
	}
}

func (p *printer) json(value any) {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		p.unspelt = err
		return
	}
	p.write(string(data) + "\n")
}

// wrapped prints text after a label, folded to the terminal under a hanging indent.
func (p *printer) wrapped(label styled, body string, indent int) {
	p.printf("%s", label)
	at := cells(label.text)
	for i, word := range words(text.Clean(p.shorten(body))) {
		switch {
		case i == 0:
		case p.columns > 0 && at+1+cells(word) >= p.columns:
			word, at = "\n"+strings.Repeat(" ", indent)+word, -1
		default:
			word = " " + word
		}
		p.write(word)
		at += cells(word)
	}
	p.write("\n")
}

// words splits text at spaces, but keeps a command in backquotes whole, so that it can be copied.
func words(s string) (all []string) {
	start, quoted, paired := 0, false, strings.Count(s, "`")%2 == 0
	for i, r := range s {
		if r == '`' && paired {
			quoted = !quoted
		} else if r == ' ' && !quoted {
			all, start = append(all, s[start:i]), i+1
		}
	}
	return append(all, s[start:])
}

// problem prints an error and its next step.
func (p *printer) problem(label string, e *fault.Error) {
	colour := red
	if label == "warning" {
		colour = yellow
	}
	p.wrapped(colour.of("%s: ", label), e.Error(), 2)
	if e.Hint != "" {
		p.hint("  next: ", e.Hint)
	}
}

// hint is never folded, so that a command in it can be copied.
func (p *printer) hint(label, hint string) { p.line("%s%s", dim.of("%s", label), hint) }

// diff prints a unified diff in colour.
func (p *printer) diff(unified string) {
	for line := range strings.Lines(unified) {
		colour := map[byte]style{'+': green, '-': red, '@': cyan}[line[0]]
		if strings.HasPrefix(line, "+++ ") || strings.HasPrefix(line, "--- ") {
			colour = bold
		}
		p.write(p.paint(styled{text: strings.TrimRight(line, "\r\n"), style: colour}) + "\n")
	}
}

// progress returns a function that shows a counter on a terminal once work has taken a while, or nil.
func (p *printer) progress() func(done, total int) {
	if !p.terminal {
		return nil
	}
	const every = 200 * time.Millisecond
	next := time.Now().Add(every)
	return func(done, total int) {
		p.mu.Lock()
		defer p.mu.Unlock()
		switch now := time.Now(); {
		case done >= total && p.erase:
			_, _ = fmt.Fprintf(p.raw, "\r%40s\r", "")
			p.erase = false
		case done < total && now.After(next):
			_, _ = fmt.Fprintf(p.raw, "\rwriting %d of %d", done, total)
			next, p.erase = now.Add(every), true
		}
	}
}
