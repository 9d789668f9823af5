package browser

import (
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestGuards(t *testing.T) {
	s := newHome(t)
	link := startPanel(t, s, "--no-open")
	address, err := url.Parse(link)
	check(t, err)
	if address.Hostname() != "127.0.0.1" || len(address.Path) < 26 {
		t.Fatalf("%s is not a loopback link with a long token", link)
	}
	root, create := "http://"+address.Host+"/", url.Values{"skill": {"intruder"}}
	otherToken := startPanel(t, s, "--no-open")
	otherToken = otherToken[len(otherToken)-len(address.Path)+1:]
	for name, c := range map[string]struct {
		base    string
		headers []string
	}{
		"no token":              {base: root},
		"part of the token":     {base: link[:len(link)-2] + "/"},
		"another start's token": {base: root + otherToken},
		"another host":          {link, []string{"Host", "panel.example:" + address.Port()}},
		"a look-alike host":     {link, []string{"Host", "localhost.example:" + address.Port()}},
		"another origin":        {link, []string{"Origin", "https://panel.example"}},
		"another port's origin": {link, []string{"Origin", "http://127.0.0.1:1"}},
		"an opaque origin":      {link, []string{"Origin", "null"}},
	} {
		for page, form := range map[string]url.Values{"": nil, "skills/alpha": nil, "skills/alpha/download": nil, "events": nil, "static/panel.js": nil, "new": create} {
			if got := request(t, c.base+page, form, c.headers...); got.status != http.StatusForbidden || strings.Contains(got.body, address.Path) {
				t.Errorf("%s, page %q: status %d, body %q", name, page, got.status, got.body)
			}
		}
	}
	request(t, link+"new?"+create.Encode(), nil)
	installed(t, s, library, "alpha", "beta", "gamma")

	// The same request from the panel's own page goes through.
	request(t, link+"new", create, "Origin", "http://"+address.Host)
	installed(t, s, library, "alpha", "beta", "gamma", "intruder")
	contains(t, request(t, link+"apply", url.Values{"version": {"0"}}).body, "nothing was applied")
	installed(t, s, claude, "alpha", "beta", "gamma")

	page := request(t, strings.TrimSuffix(link, "/"), nil, "Host", "localhost:"+address.Port())
	contains(t, page.body, "alpha")
	contains(t, page.header.Get("Referrer-Policy"), "same-origin")
	policy := page.header.Get("Content-Security-Policy")
	if contains(t, policy, "default-src 'none'", "frame-ancestors 'none'"); strings.ContainsAny(policy, "*:") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is loose: %s", policy)
	}
}

func TestMarkupInSkillsStaysText(t *testing.T) {
	const markup = `<img class=planted src=x onerror=alert(1)></textarea></pre><script class=planted>alert(1)</script>`
	s := newHome(t)
	s.Write(library+"alpha/SKILL.md", "---\nname: alpha\ndescription: '"+markup+"'\ntags: ['\"><i class=planted>']\nauthor: '"+markup+"'\n"+
		"parameters: [{name: p, description: '"+markup+"', default: '\"><i class=planted>'}]\n---\n\nInline "+markup+" {{p}}\n\n<script class=planted>\nalert(2)\n</script>\n\n"+
		"[run](javascript:alert(3)) <javascript:alert(4)> [act](../../undo) ![logo](https://images.example/logo.png) [site](https://site.example/) [guide](./guide.html)\n")
	s.Write(library+"alpha/guide.html", markup)
	b := open(t, s, "")
	harmless := func() {
		t.Helper()
		if found := b.text(`document.querySelector(".planted, body script, main img, a[href^=javascript]")?.outerHTML`); found != "undefined" {
			t.Fatalf("%s became markup", found)
		}
	}
	b.shows("#row-alpha", markup)
	b.click("#review")
	b.shows("#drawer", markup)
	harmless()
	for _, page := range []string{"?q=" + url.QueryEscape(`"><i class=planted>`), "skills/alpha/form", "skills/alpha/output", "skills/alpha/edit", "skills/" + url.PathEscape(markup), "tools", "skills/alpha"} {
		b.goTo(page)
		harmless()
	}
	b.shows(".markdown", markup, "<script class=planted>\nalert(2)\n</script>", "image: logo")
	b.has(".markdown a[href='https://site.example/']")
	b.lacks(".markdown a[href$='/undo']")
	b.click(".markdown a[href$='guide.html']")
	b.shows("#text", markup)
	harmless()
}

func TestPort(t *testing.T) {
	s := newHome(t)
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	_, port, _ := net.SplitHostPort(taken.Addr().String())
	if got := s.Try("ui", "--no-open", "--port", port); got.Code != 1 || got.Stdout != "" || !strings.Contains(got.Stderr, "--port") {
		t.Errorf("a port in use: %s", got)
	}
	if got := s.Try("ui", "--no-open", "--port", "70000"); got.Code != 2 {
		t.Errorf("an impossible port: %s", got)
	}
	check(t, taken.Close())
	contains(t, startPanel(t, s, "--no-open", "--port", port), "http://127.0.0.1:"+port+"/")
}

func TestOpensItsLink(t *testing.T) {
	opener, known := map[string]string{"linux": "xdg-open", "darwin": "open"}[runtime.GOOS]
	if !known {
		t.Skip("the opener cannot be replaced on this system")
	}
	s := newHome(t)
	script := filepath.Join(t.TempDir(), opener)
	check(t, os.WriteFile(script, []byte("#!/bin/sh\necho \"$1\" >>\"$HOME/opened\"\n"), 0o755))
	check(t, s.AddProgram(script))
	request(t, startPanel(t, s, "--no-open"), nil)
	link := startPanel(t, s)
	var opened []byte
	for deadline := time.Now().Add(patience); len(opened) == 0 && time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		opened, _ = os.ReadFile(s.Path("opened"))
	}
	if string(opened) != link+"\n" {
		t.Fatalf("opened %q, want only %s", opened, link)
	}
}
