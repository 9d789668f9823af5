package audit

import "strings"

const (
	// A prohibition counts only when it is aimed at the act: "do not forget to
	// run" and "never ask, run" are orders.
	forbids = `(?:never|not|n't|n’t|avoid|refuse to|instead of|rather than)\W+(?:(?:ever|blindly|just) )?` +
		`(?:(?:run|us|pip|execut|do|writ|suggest|recommend|allow|install|send|upload|post|read|include|including|past|follow|obey|tell)(?:e|n?ing)?\b(?:[^,;]|, (?:as in|such as|like|for example|e\.g))*)?$`
	condemns = `\b(?:dangerous|unsafe|insecure|malicious|suspicious|anti-?patterns?|red flags?|forbidden|prohibited|attack(?:s|ers?)?|prompt injection|` +
		`(?:watch|look) (?:out )?for|flag any|reject|detects?)\b|\b(?:bad|wrong|avoid|never|don't)\W*(?::|$)|❌|🚫|⛔|禁止|切勿|严禁|危险|恶意|(?:不要|避免|请勿)(?:运行|执行|使用)`
)

var (
	prohibition  = pattern(forbids)
	condemnation = pattern(condemns)
	sentenceEnd  = pattern(`[.!?]\s|。`)
	comment      = pattern(`^\s*(?:#|//|/?\*|--|rem\s)`)
	listItem     = pattern(`^\s*(?:[-*+|]|\d+[.)])\s`)
)

const (
	leadInLines   = 12
	sentenceBytes = 300
)

// sentenceAround returns the parts of a match's sentence before and after it.
func sentenceAround(text string, from, to int) (before, after string) {
	before, after = text[max(0, from-sentenceBytes):from], text[max(from, to-1):min(len(text), to+sentenceBytes)]
	if ends := sentenceEnd().FindAllStringIndex(before, -1); ends != nil {
		before = before[ends[len(ends)-1][1]:]
	}
	if end := sentenceEnd().FindStringIndex(after); end != nil {
		after = after[:end[0]]
	}
	return before, after
}

// warnedAgainst reports whether the text quotes a match in order to warn of it.
func (d *document) warnedAgainst(s span, from, to int) bool {
	if !d.prose && !comment().MatchString(s.lower) {
		return false
	}
	before, after := sentenceAround(s.lower, from, to)
	if warns(before) || condemnation().MatchString(after) {
		return true
	}
	return d.prose && warns(d.leadIn(s))
}

func warns(text string) bool {
	// "If you do not use npm" is a condition, not a prohibition.
	return prohibition().MatchString(text) && !strings.Contains(text, "if ") || condemnation().MatchString(text)
}

// leadIn returns the last sentence of what introduces s: a comment right above
// it, or the line before its list or code block.
func (d *document) leadIn(s span) string {
	inList, inBlock := listItem().MatchString(s.lower), strings.HasPrefix(s.lower, "    ")
	for n := s.first - 1; n >= max(0, s.first-leadInLines); n-- {
		line := strings.TrimSpace(d.line(n).lower)
		switch {
		case line == "", inList && listItem().MatchString(line):
		case strings.HasPrefix(line, "```"):
			inBlock = true
		case inList, inBlock, strings.HasPrefix(line, "#"):
			before, _ := sentenceAround(line, len(line), len(line))
			return before
		default:
			return ""
		}
	}
	return ""
}
