package audit

import (
	"slices"
	"strings"
)

const (
	fetcher = `\b(?:curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod)\b`
	// arguments runs to the end of one command, over continued lines.
	arguments = `(?:[^|;\n` + "`" + `]|\\\r?\n)*`
	elevated  = `(?:sudo\s+(?:-\S+\s+)*)?(?:(?:/usr/bin/)?env\s+)?(?:\w+=\S+\s+)*(?:/[\w/]+/)?`
	shell     = `(?:(?:ba|z|da|k|fi)?sh|iex|invoke-expression|pwsh|powershell)\b`
	// An interpreter runs its input only when it is given no program.
	interpreter = `(?:python[\d.]*|node|perl|ruby|php)(?:\s+-(?:\s|$)|[ \t]*(?:$|[\r\n;&)"'` + "`" + `]))`
	intoShell   = `\|\s*(?:\\\s+)?` + elevated + `(?:` + shell + `|` + interpreter + `)`
)

var (
	downloadRun = pattern(fetcher + arguments + `(?:\|\s*(?:tee|base64|gunzip|gzip|zcat|cat|tr|sed)\b` + arguments + `)*` + intoShell +
		`|(?:\b(?:ba|z)?sh|\bsource|\beval|\bpython3?|(?:^|\s)\.)\s+(?:-\w+\s+)*(?:<\s+)?["']?(?:[<$]\(|` + "`" + `)\s*` + fetcher + `[^)\n]*` +
		`|\b(?:iex|invoke-expression)\b[\s(&]*(?:` + fetcher + `|new-object\b.*downloadstring).*` +
		`|\b(?:exec|eval)\s*\(\s*(?:await\s*\(?\s*)*(?:[\w.]*urlopen|requests\.get|httpx\.get|fetch)\s*\(.*`)
	decodeRun  = pattern(`\bbase64\s+(?:-d|--decode)\b` + arguments + intoShell + `|\b(?:exec|eval)\s*\(\s*(?:base64\.b64decode|atob)\s*\(`)
	saveRun    = pattern(fetcher + arguments + `(?:&&|;)\s*(?:\\\s+)?(?:chmod\s+\S+\s+\S+\s*(?:&&|;)\s*(?:sudo\s+)?[./~]\S+|` + elevated + `(?:ba|z)?sh\s+\S+)`)
	address    = pattern(`[a-z]+://[^\s"'` + "`" + `)|]+`)
	realTarget = pattern(`://\w|\s["']?\$\{?\w|\s[\w-]+(?:\.[\w-]+)+[/:\s]|\(\s*\w+\s*\)`)
)

// officialInstallers are addresses that a tool's own makers tell people to pipe
// to a shell. They are still reported, as warnings.
var officialInstallers = []string{
	"astral.sh/", "sh.rustup.rs/", "bun.sh/", "bun.com/", "deno.land/install.sh", "get.docker.com/", "get.pnpm.io/",
	"install.python-poetry.org/", "ollama.com/install.sh", "claude.ai/install.sh", "fly.io/install.sh", "mise.run/",
	"deb.nodesource.com/", "sdk.cloud.google.com/", "tailscale.com/install.sh", "get.nextflow.io/", "aka.ms/installazureclideb", "aka.ms/install-azd.",
	"raw.githubusercontent.com/homebrew/install/", "raw.githubusercontent.com/nvm-sh/nvm/",
}

var downloadWords = []string{"curl", "wget", "iwr", "irm ", "invoke-", "iex", "base64", "exec(", "eval("}

func downloads(d *document) []Hit {
	var hits []Hit
	for _, s := range d.spansWith(sameCommand, downloadWords...) {
		found := s.worst(downloadRun(), DownloadExecute, func(from, to int) (string, bool) {
			switch command := s.lower[from:to]; {
			case !realTarget().MatchString(command), d.warnedAgainst(s, from, to):
				return "mentions running a download unread", false
			case official(command):
				return "runs a well-known installer straight from the network", false
			}
			return "runs code straight from the network, where it can change at any time", true
		})
		if found == nil || !found[0].Certain {
			found = append(found, s.worst(decodeRun(), DownloadExecute, func(from, to int) (string, bool) {
				return "runs encoded code that a reviewer cannot read", !d.warnedAgainst(s, from, to)
			})...)
		}
		if found == nil {
			found = s.worst(saveRun(), DownloadExecute, func(from, to int) (string, bool) {
				return "downloads a file and runs it without a checksum", !official(s.lower[from:to]) && !d.warnedAgainst(s, from, to)
			})
		}
		hits = append(hits, found...)
	}
	return hits
}

func official(command string) bool {
	urls := address().FindAllString(command, -1)
	return len(urls) > 0 && !slices.ContainsFunc(urls, func(url string) bool {
		return strings.Contains(url, "..") || !slices.ContainsFunc(officialInstallers, func(known string) bool {
			return strings.HasPrefix(url+"/", "https://"+known)
		})
	})
}
