package disk

import (
	"encoding/json"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/skills-manager/skills-manager/core/tree"
)

// quoteName protects a file name that would not come back from JSON or CSV as it went in.
func quoteName(name string) string {
	if utf8.ValidString(name) && !strings.HasPrefix(name, `"`) && !strings.ContainsAny(name, "\r\n") {
		return name
	}
	return strconv.Quote(name)
}

func unquoteName(spelt string) string {
	if !strings.HasPrefix(spelt, `"`) {
		return spelt
	}
	if name, err := strconv.Unquote(spelt); err == nil {
		return name
	}
	return spelt
}

func respelt(files tree.Tree, spell func(string) string) tree.Tree {
	out := make(tree.Tree, len(files))
	for i, f := range files {
		f.Path = spell(f.Path)
		out[i] = f
	}
	return out
}

// nameList is file names in a journal.
type nameList []string

func (l nameList) MarshalJSON() ([]byte, error) {
	spelt := make([]string, len(l))
	for i, name := range l {
		spelt[i] = quoteName(name)
	}
	return json.Marshal(spelt)
}

func (l *nameList) UnmarshalJSON(data []byte) error {
	err := json.Unmarshal(data, (*[]string)(l))
	for i, spelt := range *l {
		(*l)[i] = unquoteName(spelt)
	}
	return err
}
