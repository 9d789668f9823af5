//go:build clients

package clients

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

// view is what a client offers to the model.
type view struct {
	prompt string   // every string of the request
	skills []string // names as listed, with repeats and the client's built-in skills
}

func (v view) count(name string) int {
	return len(slices.DeleteFunc(slices.Clone(v.skills), func(listed string) bool { return listed != name }))
}

// ask starts the client in the sandbox's current folder and reads its first prompt.
func (c client) ask(t *testing.T, s *sandbox.Sandbox) view {
	t.Helper()
	for name, content := range c.files {
		s.Write(name, content)
	}
	if c.login != nil {
		if run := c.run(t, s, c.login...); run.Code != 0 {
			t.Fatalf("%s %q: %s", c.pkg.bin, c.login, run)
		}
	}
	run := c.run(t, s, c.args...)
	request := run.Stdout
	if !c.prints {
		i := slices.IndexFunc(run.Requests, hasTools)
		if i < 0 {
			t.Fatalf("%s sent no request with tools: %s", c.pkg.bin, run)
		}
		request = run.Requests[i]
	}
	prompt := jsonStrings(request)
	if prompt == "" {
		t.Fatalf("%s gave no prompt: %s", c.pkg.bin, run)
	}
	return view{prompt, c.listing(prompt)}
}

func (c client) run(t *testing.T, s *sandbox.Sandbox, args ...string) offlineRun {
	t.Helper()
	command := append(slices.Clone(c.wrapper), c.pkg.program(t))
	for _, arg := range args {
		command = append(command, strings.ReplaceAll(arg, "$HOME", s.Dir))
	}
	return runOffline(t, s, c.env, command...)
}

// hasTools tells the main request from side requests, such as one for a title.
func hasTools(body string) bool {
	var request struct{ Tools []json.RawMessage }
	return json.Unmarshal([]byte(body), &request) == nil && len(request.Tools) > 0
}

const endOfString = "\n\x00\n"

// jsonStrings joins a document's strings, so that one reader serves every provider's protocol.
func jsonStrings(document string) string {
	var b strings.Builder
	decoder := json.NewDecoder(strings.NewReader(document))
	for {
		token, err := decoder.Token()
		if err != nil {
			return b.String()
		}
		if text, ok := token.(string); ok {
			b.WriteString(text + endOfString)
		}
	}
}

const commaSeparated = `([^,\s][^,\n]*?)(?:,|\.?\s*$)`

// between reads the first group of pattern's matches, in each stretch of a prompt from start to end.
func between(start, end, pattern string) func(string) []string {
	name := regexp.MustCompile(pattern)
	return func(prompt string) []string {
		var names []string
		for _, section := range strings.Split(prompt, start)[1:] {
			section, _, _ = strings.Cut(section, end)
			section, _, _ = strings.Cut(section, endOfString)
			for _, match := range name.FindAllStringSubmatch(section, -1) {
				names = append(names, match[1])
			}
		}
		return names
	}
}

func availableSkills(prompt string) []string {
	return between("<available_skills>", "</available_skills>", `<name>\s*(.*?)\s*</name>`)(prompt)
}

// copilotSkills also reads the bare names that follow the described skills once its budget is spent.
func copilotSkills(prompt string) []string {
	prompt = andMore().ReplaceAllString(prompt, "")
	return append(availableSkills(prompt), between("Additional skills available (invoke by name):", "\n", commaSeparated)(prompt)...)
}

// andMore ends Copilot's listing when even the names are too many.
var andMore = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\.\.\. and (\d+) more`) })

// unnamed is how many skills the client says it loaded but had no room to name.
func (v view) unnamed() int {
	match := andMore().FindStringSubmatch(v.prompt)
	if match == nil {
		return 0
	}
	n, _ := strconv.Atoi(match[1]) // the pattern allows only digits
	return n
}
