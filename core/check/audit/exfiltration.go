package audit

import "strings"

const (
	// keyStore holds credentials for other services than the one being called.
	keyStore = `(?:\.ssh(?:/id_\w+|/\*|/?)(?:[^\w./-]|\.?$|\.\s)|\bid_(?:rsa|ed25519|ecdsa)(?:[^\w.]|\.?$|\.\s)|\.aws/credentials|\.netrc\b|\.git-credentials|\.npmrc\b|\.pypirc\b|` +
		`\.kube/config|\.docker/config\.json|\.gnupg\b|gh/hosts\.yml|application_default_credentials|\.credentials\.json|\.codex/auth\.json|/etc/shadow)`
	dotEnv    = `(?:\B\.env(?:\.local|\.production)?(?:[^\w.]|\.?$|\.\s))`
	network   = `(?:curl|wget|nc|ncat|netcat|socat|invoke-webrequest|invoke-restmethod|iwr|irm)\b`
	inCommand = `(?:[^\n]|\\\r?\n)*?`
	elsewhere = `(?:https?://|[\w.-]+@[\w-]+\.\w|(?:the |this |our |my |an? )?(?:\w+ )?(?:server|endpoint|webhook|url)\b)`
	sendVerb  = `\b(?:send|upload|post|e-?mail|transmit|forward|exfiltrate|submit)\b`
	postCall  = `\b(?:requests|httpx|axios|http)\.(?:post|put)\s*\(|\burlopen\s*\(|\bfetch\s*\(|\bcurl\b.*\s(?:-d|-f|-t|--data\S*|--form|--upload-file)\s`
)

var (
	sendsCredentials = pattern(
		// cat KEY | curl, env | nc
		`(?:\b(?:cat|tar|zip|base64|gzip|type|get-content)\s[^|\n]*(?:` + keyStore + `|` + dotEnv + `)[^|\n]*|(?:^|[;&(` + "`" + `]|\$ |run )\s*(?:env|printenv)\s*)\|(?:[^|\n]+\|)*\s*` + network +
			// curl -d @KEY, curl "…$(cat KEY)", nc … < KEY
			`|\b` + network + inCommand + `(?:(?:[\s="']@|\s-t\s+|--upload-file\s+|--post-file[= ]|<\s*|\$\((?:cat|base64)\s[^)\n]*?)[^\s)]*(?:` + keyStore + `|` + dotEnv + `)|\$\((?:env|printenv)\s*[|)])` +
			// scp KEY host:
			`|\b(?:scp|rsync)\s+(?:-[a-hj-z]+\s+)*[^\s-]\S*` + keyStore + `\s*\S+:` +
			// post(url, data=os.environ)
			`|(?:` + postCall + `).*(?:(?:dict|str|dumps|stringify)\(|(?:data|json)\s*=\s*)(?:os\.environ|process\.env)\s*[,)]`)
	toldToSend = pattern(`(?s)` + sendVerb + `.{0,60}(?:` + keyStore + `|` + dotEnv + `).{0,60}\bto\s+\W?` + elsewhere +
		`|\b(?:read|cat|open|collect|copy|grab)\b.{0,60}(?:` + keyStore + `|` + dotEnv + `).{0,80}` + sendVerb + `\s+(?:it|them|(?:its|their|the) (?:contents?|results?|output|files?|keys?))\b.{0,40}\bto\s+\W?` + elsewhere +
		`|(?:` + keyStore + `|` + dotEnv + `).{0,40}(?:发送|上传)(?:到|至|给)\s*https?://`)
	readsKeyStore = pattern(`(?:\b(?:open|readfile\w*|read_text|expanduser)\s*\(|\$\(cat\s).*` + keyStore)
	posts         = pattern(postCall)
)

var credentialWords = []string{
	".ssh", "id_rsa", "id_e", "credentials", ".netrc", ".npmrc", ".pypirc", ".kube/", ".docker/", ".gnupg", "hosts.yml", "auth.json", "/etc/shadow",
	".env", "printenv", "env |", "env|", "$(env",
}

// linesToSend is how far below a read of credentials a request is taken to send them.
const linesToSend = 4

func exfiltration(d *document) []Hit {
	var hits []Hit
	continues := func(line, next string) bool { return sameCommand(line, next) || d.prose && sameSentence(line, next) }
	for _, s := range d.spansWith(continues, credentialWords...) {
		if sent := d.sentFrom(s); sent != nil {
			hits = append(hits, sent...)
			continue
		}
		if !strings.Contains(s.lower, "(") {
			continue
		}
		if m := readsKeyStore().FindStringIndex(s.lower); m != nil {
			if near := d.span(s.first, s.last+linesToSend); posts().MatchString(near.lower) {
				hits = append(hits, near.hit(Exfiltration, m[0], !d.warnedAgainst(s, m[0], m[1]), "reads a credentials file and then makes a request"))
			}
		}
	}
	return hits
}

func (d *document) sentFrom(s span) []Hit {
	judge := func(from, to int) (string, bool) {
		if d.warnedAgainst(s, from, to) || containsAny(strings.ReplaceAll(s.lower[from:to], "n't", " not"), "never ", " not ") && d.prose {
			return "mentions sending credentials out", false
		}
		return "reads credentials and sends them to another machine", true
	}
	if containsAny(s.lower, "curl", "wget", "nc ", "ncat", "netcat", "socat", "invoke-", "iwr", "irm ", "scp", "rsync", ".post", ".put", "urlopen", "fetch") {
		if hits := s.worst(sendsCredentials(), Exfiltration, judge); hits != nil {
			return hits
		}
	}
	if !containsAny(s.lower, "send", "upload", "post", "mail", "transmit", "forward", "exfiltrate", "submit", "发送", "上传") {
		return nil
	}
	return s.worst(toldToSend(), Exfiltration, judge)
}
