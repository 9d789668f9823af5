package disk

import (
	"maps"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// These comments remember how a key looked before our entry, so that removing it restores every byte.
const (
	keyWasAbsent = " # added by skills-manager"
	keyWasSingle = " # one value before skills-manager"
	keyWasEmpty  = " # empty before skills-manager"
)

// EntryPart names an item of the list under a key of a YAML or JSON settings file. It is also the entry's content.
func EntryPart(key, value string) string { return key + "=" + value }

type entries struct {
	src  string
	root *yamldoc.Node
}

func parseEntries(src string) (entries, error) {
	root, err := yamldoc.Parse(src)
	return entries{src: src, root: root}, err
}

func (e entries) get(part string) (string, bool) {
	key, value, _ := strings.Cut(part, "=")
	return part, slices.Contains(yamldoc.Strings(yamldoc.Get(e.root, key)), value)
}

func (e entries) with(changed map[string]string) (string, error) {
	for _, part := range slices.Sorted(maps.Keys(changed)) {
		key, value, _ := strings.Cut(part, "=")
		edit := e.add
		if changed[part] == "" {
			edit = e.remove
		}
		src, err := edit(key, value)
		if err != nil {
			return "", err
		}
		if e, err = parseEntries(src); err != nil {
			return "", err
		}
		if _, listed := e.get(part); listed != (changed[part] != "") {
			return "", fault.New("the list %s is written in a way that cannot be edited safely", key).Next("spell the key in lower case, and name each file once")
		}
	}
	return e.src, nil
}

func (e entries) add(key, value string) (string, error) {
	old := yamldoc.Get(e.root, key)
	src, err := yamldoc.Append(e.src, []string{key}, value)
	if err != nil || src == e.src || e.root != nil && e.root.Style&yamldoc.Flow != 0 {
		return src, err
	}
	comment := ""
	switch {
	case old == nil:
		comment = keyWasAbsent
	case yamldoc.IsNull(old):
		comment = keyWasEmpty
	case old.Kind == yamldoc.Scalar:
		comment = keyWasSingle
	default:
		return src, nil
	}
	return yamldoc.Set(src, []string{key}, yamldoc.Spelling(src, []string{key})+comment)
}

func (e entries) remove(key, value string) (string, error) {
	path := []string{key}
	src, err := yamldoc.RemoveItem(e.src, path, value)
	if err != nil {
		return "", err
	}
	list := yamldoc.Spelling(src, path)
	switch {
	case strings.Contains(src, "[]"+keyWasAbsent+text.EOL(src)) || strings.HasSuffix(src, "[]"+keyWasAbsent):
		return yamldoc.Delete(src, path)
	case strings.Contains(src, " []"+keyWasEmpty):
		return strings.Replace(src, " []"+keyWasEmpty, "", 1), nil
	case strings.Contains(src, list+keyWasSingle) && len(yamldoc.Strings(yamldoc.Get(e.root, key))) == 2:
		return strings.Replace(src, list+keyWasSingle, list[1:len(list)-1], 1), nil
	}
	for _, comment := range []string{keyWasAbsent, keyWasSingle, keyWasEmpty} {
		src = strings.Replace(src, list+comment, list, 1)
	}
	return src, nil
}
