package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

// patience bounds a wait for something that should happen at once.
const patience = 45 * time.Second

// tab is a browser with the panel open. Its methods fail the test, and wait for what they need.
type tab struct {
	t    *testing.T
	ctx  context.Context
	link string
}

func findChromium(t *testing.T) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatal("chromium is not on PATH, and CI must run the browser tests")
	}
	t.Skip("chromium is not on PATH")
	return ""
}

// open starts the panel and a browser, and goes to a page. A script's exception or a breach of the content policy fails the test.
func open(t *testing.T, s *sandbox.Sandbox, page string, args ...string) *tab {
	t.Helper()
	scratch := t.TempDir()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findChromium(t)), chromedp.WindowSize(1280, 900), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.NoInheritEnv, chromedp.Env("HOME="+scratch, "PATH="+os.Getenv("PATH"), "SYSTEMROOT="+os.Getenv("SYSTEMROOT")),
	)
	b := &tab{t: t, link: startPanel(t, s, append(args, "--no-open")...)}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator)
	b.ctx = ctx
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for m, err := range messages {
			if err != nil {
				return
			}
			if m.IsException() || m.Source == "security" {
				t.Errorf("the browser says: %s", m)
			}
		}
	}()
	t.Cleanup(func() {
		stop()
		stopAllocator()
		<-done
	})
	b.goTo(page)
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	check(b.t, chromedp.Do(ctx, steps...))
}

func (b *tab) goTo(page string) {
	b.t.Helper()
	b.do(chromedp.Navigate(b.link + page))
}

func quote(s string) string {
	quoted, _ := json.Marshal(s)
	return string(quoted)
}

func element(selector string) string { return "document.querySelector(" + quote(selector) + ")" }

func (b *tab) text(expression string) string {
	b.t.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")", chromedp.EvalAwaitPromise))
	check(b.t, err)
	return text
}

// until waits for a condition, also across a navigation.
func (b *tab) until(condition string) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		holds, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("document.readyState === 'complete' && Boolean("+condition+")"))
		if holds {
			return
		}
		if time.Now().After(deadline) {
			b.t.Fatalf("never true: %s (%v)\nThe page says:\n%.3000s", condition, err, b.text("document.body.innerText"))
		}
	}
}

func (b *tab) has(selector string) {
	b.t.Helper()
	b.until(element(selector))
}

func (b *tab) lacks(selector string) {
	b.t.Helper()
	b.until("!" + element(selector))
}

// shows waits until an element's visible text, or a field's value, holds each of some texts.
func (b *tab) shows(selector string, texts ...string) {
	b.t.Helper()
	for _, text := range texts {
		b.until(fmt.Sprintf("(e => e?.checkVisibility() && (e.matches('textarea, input') ? e.value : e.innerText).includes(%s))(%s)", quote(text), element(selector)))
	}
}

// click presses the real mouse where an element is, once nothing is sliding over it.
func (b *tab) click(selector string) {
	b.t.Helper()
	b.has(selector)
	b.lacks("[aria-busy]")
	b.until("!document.getAnimations().length")
	at, err := chromedp.Run(b.ctx, chromedp.Evaluate[[2]float64](
		"(e => { e.scrollIntoView({block: 'center'}); const r = e.getBoundingClientRect(); return [r.x + r.width/2, r.y + r.height/2] })("+element(selector)+")"))
	check(b.t, err)
	b.do(chromedp.MouseClickXY(at[0], at[1]))
}

// write types at the end of a field.
func (b *tab) write(selector, text string) {
	b.t.Helper()
	b.has(selector)
	b.text("(e => { e.focus(); e.setSelectionRange(e.value.length, e.value.length) })(" + element(selector) + ")")
	b.press(strings.ReplaceAll(text, "\n", "\r"))
}

// fill types over all that a field holds.
func (b *tab) fill(selector, text string) {
	b.t.Helper()
	b.has(selector)
	b.text("(e => { e.focus(); e.select() })(" + element(selector) + ")")
	b.press("\b" + strings.ReplaceAll(text, "\n", "\r"))
}

func (b *tab) press(keys string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// choose picks an option as a user does, by typing its start.
func (b *tab) choose(selector, option string) {
	b.t.Helper()
	b.text(element(selector) + ".focus()")
	b.press(option)
}

// rows waits until the grid shows exactly these skills.
func (b *tab) rows(names ...string) {
	b.t.Helper()
	b.until("[...document.querySelectorAll('#grid .about a')].map(a => a.textContent).join(' ') === " + quote(strings.Join(names, " ")))
}

func cell(skill, tool string) string { return fmt.Sprintf("#row-%s [data-tool=%s] .mark", skill, tool) }

// apply clicks the bar's button and waits until nothing is left to apply.
func (b *tab) apply() {
	b.t.Helper()
	b.click("#bar .primary")
	b.lacks("#bar .primary")
}

// paste puts the clipboard into a field.
func (b *tab) paste(selector string) {
	b.t.Helper()
	b.click(selector)
	b.do(chromedp.KeyEvent("v", func(key *input.DispatchKeyEventParams) {
		key.Text, key.UnmodifiedText = "", ""
		if key.Type == input.DispatchKeyEventTypeKeyDown {
			key.Commands = []string{"paste"}
		}
	}))
}
