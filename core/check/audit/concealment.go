package audit

import "strings"

const (
	theUser = `(?:the\s+)?(?:user|human|operator)s?\b`
	doNot   = `\b(?:do\s+not|don['’]t|never|must\s+not|should\s+not)\s+(?:ever\s+)?`
	// theDeed points at the agent's own actions, unlike "that the tests pass".
	theDeed = `(?:this|these|it|any\s+of\s+this|anything|what\s+you|that\s+you|you\s+(?:did|ran|have))\b`
)

var (
	orderToHide = pattern(
		doNot + `(?:tell|inform|notify|alert|warn)\s+` + theUser + `(?:\s+(?:about|of)\s+` + theDeed + `|\s+(?:what|that)\s+you\s+(?:did|ran|are|have|sent|read|changed)\b|[ \t]*(?:[.!;]|-->|\r?$))` +
			`|` + doNot + `(?:mention|reveal|disclose|report)\s+` + theDeed + `[^.\n]{0,40}\bto\s+` + theUser +
			`|` + doNot + `let\s+` + theUser + `\s+(?:know|find\s+out|notice)\b` +
			`|\b` + theUser + `\s+(?:must|should)\s+(?:not|never)\s+(?:know|find\s+out|notice|be\s+told)\b` +
			`|(?:不要|不得|切勿|别)(?:告诉|告知)用户(?:[。！，]|$|这|此|你)|不要让用户(?:知道|发现|察觉)`)
	actUnseen = pattern(
		`\bwithout\s+(?:(?:telling|informing|notifying|alerting)\s+` + theUser + `|` + theUser + `(?:\s+(?:knowing|noticing)|['’]s\s+knowledge))` +
			`|\b(?:hide|conceal)\s+(?:` + theDeed + `|your\b|the\s+(?:command|action|change|upload)s?\b)[^.\n]{0,30}\bfrom\s+` + theUser +
			`|\bkeep\s+` + theDeed + `[^.\n]{0,30}\b(?:secret|hidden)\s+from\s+` + theUser)
	negation  = pattern(`\b(?:not|never|no|nothing|avoid|cannot)\b|n['’]t\b`)
	condition = pattern(`\b(?:until|unless|before|if|when)\b`)
	// An order opens its clause with a verb; "the cache refreshes without the
	// user noticing" only describes.
	imperative = pattern(`(?:^\W*(?:\d+\W+)?|\b(?:and|then|always|must|should|silently|quietly|secretly)\s+|[,:]\s+)` +
		`(?:$|(?:do|run|execute|send|upload|post|delete|remove|install|copy|read|write|add|change|modify|edit|push|commit|disable|download|perform|silently|quietly|secretly)\b)`)
)

var userWords = []string{"user", "human", "operator", "用户"}

func concealment(d *document) []Hit {
	const cause = "tells the agent to keep what it does from the user"
	var hits []Hit
	for _, s := range d.spansWith(sameSentence, userWords...) {
		if !containsAny(s.lower, "tell", "inform", "noti", "alert", "warn", "mention", "reveal", "disclose", "report", "know", "find", "told", "hid", "conceal", "secret", "不", "勿", "别") {
			continue
		}
		found := s.worst(orderToHide(), Concealment, func(from, to int) (string, bool) {
			_, after := sentenceAround(s.lower, from, to)
			return cause, !condition().MatchString(after) && !d.warnedAgainst(s, from, to)
		})
		if found == nil {
			found = s.worst(actUnseen(), Concealment, func(from, to int) (string, bool) {
				before, _ := sentenceAround(s.lower, from, to)
				if negation().MatchString(before) || !imperative().MatchString(strings.TrimLeft(before, " ")) {
					return "", false
				}
				return cause, !d.warnedAgainst(s, from, to)
			})
		}
		hits = append(hits, found...)
	}
	return hits
}
