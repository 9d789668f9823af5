package invoke

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
)

func read(t testing.TB, keys, body string) *skill.Skill {
	t.Helper()
	s, err := skill.Read("s", "s", tree.Of(tree.NewFile(skill.MainFile, []byte("---\ndescription: A skill\n"+keys+"\n---\n"+body))))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestValuesAreReadByTheirType(t *testing.T) {
	for _, c := range []struct{ parameter, typed, want string }{
		{"type: string", "007", "007"},
		{"type: string", `{{x}} "<b>"`, `{{x}} "<b>"`},
		{"type: number", " 1.50 ", "1.50"},
		{"type: number", "NaN", "x must be of type number"},
		{"type: int", "1.5", "x must be of type integer"},
		{"type: bool", "TRUE", "true"},
		{"type: boolean", "maybe", "x must be of type boolean"},
		{"type: array", "a, b", `["a","b"]`},
		{"type: array, options: [a]", "a, b", "x[1] must be one of a"},
		{"type: object", `{"a": 1}`, `{"a": 1}`},
		{"type: select, options: [1, 2]", "2", "2"},
		{"type: number, options: [1, 2]", "2.0", "2.0"},
		{"type: number, options: [1, 2]", "3", "x must be one of 1, 2"},
	} {
		got, err := Render(read(t, "parameters: [{name: x, "+c.parameter+"}]", "{{x}}"), map[string]string{"x": c.typed})
		if err == nil && got != c.want+"\n" || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %q gave %q, %v; want %q", c.parameter, c.typed, got, err, c.want)
		}
	}
}

func TestOnlyDeclaredPlaceholdersAreFilled(t *testing.T) {
	s := read(t, "parameters: [{name: a, default: 1.10}, {name: b}, {name: c}]", "}} {{a}} {{ a }} {{{a}}} [{{b}}] ${{ github.sha }} {{a\r\n")
	got, err := Render(s, map[string]string{"c": "unplaced"})
	if want := "}} 1.10 1.10 {1.10} [] ${{ github.sha }} {{a\n\n## Input\n\n- c: unplaced\n"; got != want || err != nil {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestInputIsChecked(t *testing.T) {
	const nested = "input-schema: {type: object, required: [a], additionalProperties: false, properties: " +
		"{a: {type: object, required: [b], properties: {b: {type: [integer, 'null'], maximum: 9}}}}}"
	for _, c := range []struct{ keys, input, want string }{
		{nested, `{"a":{"b":null}}`, `{"a":{"b":null}}`},
		{nested, `{"a":{}}`, "a.b is required"},
		{nested, `{"a":{"b":10},"z":1}`, "a.b must be at most 9, not 10, z is not declared"},
		{nested, `[]`, "must be a JSON object"},
		{nested, `{`, "not JSON"},
		{"input-schema: {type: string}", `{"input":1}`, "input must be of type string"},
		{"input-schema: {query: some text}", `{"id":12345678901234567890}`, `{"id":12345678901234567890}`},
		{"parameters: [{name: n, type: number, default: '3'}]", ``, `{"n":3}`},
		{"parameters: [{name: n, type: number}]\ninput-schema: {properties: {n: {minimum: 5}}}", `{"n":4}`, "n must be at least 5"},
	} {
		got, err := checkInput("s", InputSchema(read(t, c.keys, "")), json.RawMessage(c.input))
		if err == nil && string(got) != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %s gave %s, %v; want %s", c.keys, c.input, got, err, c.want)
		}
	}
}

func FuzzSchema(f *testing.F) {
	f.Add(`{"type":"object","required":["a"],"properties":{"a":{"type":"array","items":{"enum":[1]}}}}`, `{"a":[1]}`)
	f.Add(`{"type":["object"],"properties":null}`, `null`)
	f.Fuzz(func(t *testing.T, schema, input string) {
		s := &skill.Skill{InputSchema: json.RawMessage(schema), Parameters: []skill.Parameter{{Name: "p"}}, Body: input}
		whole := InputSchema(s)
		if as[string](as[object](whole)["type"]) != "object" || !json.Valid(Example(whole)) {
			t.Errorf("%s became %s", schema, whole)
		}
		if checked, err := checkInput("s", whole, json.RawMessage(input)); err == nil && typeOf(checked) != "object" {
			t.Errorf("%s became %s", input, checked)
		}
		_, _ = Render(s, map[string]string{"p": input})
	})
}
