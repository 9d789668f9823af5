package audit

import (
	"regexp"
	"strings"
	"unicode"
)

// secretForm recognises one kind of secret, which is the pattern's first group.
type secretForm struct {
	what     string
	keywords []string
	re       func() *regexp.Regexp
	certain  bool
}

var secretForms = []secretForm{
	{"an AWS access key", []string{"akia"}, pattern(`\b(AKIA[A-Z0-9]{16})\b`), true},
	{"an AWS secret key", []string{"secret_access_key"}, pattern(`(?i)secret_access_key["']?\s*[=:]\s*["']?([a-z0-9/+]{40})`), true},
	{"a GitHub token", []string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"}, pattern(`\b(gh[pousr]_[A-Za-z0-9]{36,}|github_pat_\w{60,})`), true},
	{"a GitLab token", []string{"glpat-"}, pattern(`\b(glpat-[\w-]{20,})`), true},
	{"a Slack token", []string{"xox"}, pattern(`\b(xox[abeprs]-\d{6,}-[A-Za-z0-9-]{16,})`), true},
	{"a Slack webhook", []string{"hooks.slack.com"}, pattern(`hooks\.slack\.com/services/T\w+/B\w+/(\w{20,})`), true},
	{"a Stripe key", []string{"k_live_"}, pattern(`\b([sr]k_live_[A-Za-z0-9]{20,})`), true},
	{"a model provider's API key", []string{"sk-"}, pattern(`\b(sk-(?:ant|proj|svcacct|or)-[\w-]{32,}|sk-[A-Za-z0-9]{32,})`), true},
	{"a Google API key", []string{"aiza"}, pattern(`\b(AIza[\w-]{35})`), true},
	{"a package or model registry token", []string{"npm_", "hf_", "pypi-ag"}, pattern(`\b(npm_[A-Za-z0-9]{36}\b|hf_[A-Za-z0-9]{34}\b|pypi-Ag[\w-]{50,})`), true},
	{"a password in a URL", []string{"://"}, pattern(`://[^\s/:@]*:([^\s/@]{8,})@`), false},
	{
		"a credential", []string{"key", "secret", "token", "passw", "bearer"},
		pattern(`(?i)(?:(?:^|[^?&;])(?:api[_-]?key|secret(?:[_-]?key)?|token|password)["']?\s*[=:]\s*["']?|bearer\s+)([\w+/=.-]{24,})`), false,
	},
}

var (
	privateKey = pattern(`-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn]|[\w-]+: .*)*([A-Za-z0-9+/]{40,}(?:[A-Za-z0-9+/=\s]|\\[rn])*)`)
	// anyUserinfo is wider than what is reported: masking too much costs nothing.
	anyUserinfo = pattern(`://([^\s/@]+)@`)
)

var privateKeyWords = []string{"private key-----", "private key block-----"}

const privateKeyLines = 6 // the header, optional fields, and the start of the key

func secrets(d *document) []Hit {
	var hits []Hit
	reported := map[int]bool{}
	for _, n := range d.linesWith(privateKeyWords...) {
		block := d.span(n, n+privateKeyLines)
		m := privateKey().FindStringSubmatchIndex(block.text)
		if m != nil && m[0] < len(d.line(n).text) && looksRandom(block.text[m[2]:m[2]+40]) {
			hits = append(hits, block.hit(Secret, m[0], true, "this is a private key"))
		}
	}
	for _, form := range secretForms {
		for _, n := range d.linesWith(form.keywords...) {
			line := d.line(n)
			if reported[n] || !hasLongWord(line.text) {
				continue
			}
			for _, m := range form.re().FindAllStringSubmatchIndex(line.text, -1) {
				value := line.text[m[2]:m[3]]
				if looksRandom(value) && (form.certain || mixed(value)) {
					hits = append(hits, line.hit(Secret, m[2], form.certain, "this looks like "+form.what))
					reported[n] = true
					break
				}
			}
		}
	}
	return hits
}

// hasLongWord spares the patterns most lines: no secret that they match, with
// the text attached to it, is shorter.
func hasLongWord(line string) bool {
	for word := range strings.FieldsSeq(line) {
		if len(word) >= 20 {
			return true
		}
	}
	return false
}

// looksRandom tells a generated value from a placeholder in documentation.
func looksRandom(value string) bool {
	if containsAny(strings.ToLower(value), "example", "xxxxx", "your", "placeholder", "redacted", "changeme", "password", "...", "${", "{{", "<") {
		return false
	}
	distinct := map[rune]bool{}
	for _, r := range value {
		distinct[r] = true
	}
	return len(distinct) >= min(12, len(value)*2/3)
}

// mixed tells a value from an identifier such as settings.API_KEY_NAME.
func mixed(value string) bool {
	digits := 0
	for _, r := range value {
		if unicode.IsDigit(r) {
			digits++
		}
	}
	return digits*10 >= len(value) && strings.ContainsFunc(value, unicode.IsLetter)
}

// Redact masks whatever may be a secret, keeping the text's length and enough
// of a long token to tell which one it is.
func Redact(text string) string {
	masked := []byte(text)
	mask := func(re *regexp.Regexp) {
		for _, m := range re.FindAllStringSubmatchIndex(text, -1) {
			from := m[2]
			if m[3]-from >= 20 {
				from += 4
			}
			copy(masked[from:], strings.Repeat("*", m[3]-from))
		}
	}
	for _, form := range secretForms {
		mask(form.re())
	}
	mask(privateKey())
	mask(anyUserinfo())
	return string(masked)
}
