package mcp_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

func startPiped(t *testing.T, cmd *exec.Cmd) (io.WriteCloser, *bufio.Scanner) {
	in, err := cmd.StdinPipe()
	must(t, err)
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	return in, bufio.NewScanner(out)
}

func TestMalformedRequestsLeaveTheServerRunning(t *testing.T) {
	cmd := smallLibrary(t).Command("mcp")
	in, replies := startPiped(t, cmd)
	request := func(method, params string) string {
		return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`, method, params)
	}
	for i, step := range [][2]string{
		{request("initialize", `{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"old","version":"1"}}`), `"protocolVersion":"2025-06-18"`},
		{`{"jsonrpc":"2.0","id":`, `"2.0","error":{"code":-32700`},
		{"\xff\x00", "-32700"},
		{`[]`, "-32600"},
		{`null`, "-32600"},
		{`[7,{"jsonrpc":"2.0","method":"notifications/initialized"},{"jsonrpc":"2.0","id":"b","method":"ping"}]`, `message"}},{"jsonrpc":"2.0","id":"b","result":{}}]`},
		{`{"id":"a","method":"ping"}`, `"id":"a","error":{"code":-32600`},
		{`{"jsonrpc":"2.0","id":{},"method":"ping"}`, "-32600"},
		{strings.Repeat("x", 9<<20), "limit of 4 MiB"},
		{request("nonsense", `{}`), "-32601"},
		{request("tools/call", `7`), `"error"`},
		{request("tools/call", `{"name":"activate_skill","arguments":null}`), `"isError":true`},
		{request("skills/get", `null`), "-32602"},
		{request("skills/list", `{"cursor":7}`), `"error"`},
		{request("resources/read", `{"uri":"\u0001"}`), "-32602"},
		{request("skills/list", `null`) + "\r", "skill://release/SKILL.md"},
	} {
		_, err := fmt.Fprintln(in, strings.Replace(step[0], `"id":1,`, fmt.Sprintf(`"id":%d,`, i), 1))
		must(t, err)
		if !replies.Scan() || !strings.Contains(replies.Text(), step[1]) {
			t.Fatalf("%.100s gave %q, want %s", step[0], replies.Text(), step[1])
		}
	}
	must(t, in.Close())
	must(t, cmd.Wait())
}

func TestPipedRequestsAreAnsweredBeforeTheEnd(t *testing.T) {
	s := smallLibrary(t)
	cmd := s.Command("mcp")
	cmd.Stdin = strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18"}}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"activate_skill","arguments":{"skillName":"release"}}}`)
	if result := s.Wait(cmd); result.Code != 0 || !strings.Contains(result.Stdout, "RELEASE STEPS") {
		t.Error(result)
	}
}

func TestACancelledCallGetsNoAnswer(t *testing.T) {
	s := handlerLibrary(t)
	s.Run("trust", "kit", "--yes")
	cmd := s.Command("mcp", "--allow-run")
	in, replies := startPiped(t, cmd)
	const meta = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`
	call := func(id int, tool string) string {
		return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{%s,"name":%q,"arguments":{"a":1}}}`+"\n", id, meta, tool)
	}
	for _, step := range [][2]string{
		{call(1, "hang") + call(1, "add_up"), "has no answer yet"},
		{`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}` + "\n" + call(2, "add_up"), `"id":2,"result"`},
	} {
		_, err := fmt.Fprint(in, step[0])
		must(t, err)
		if !replies.Scan() || !strings.Contains(replies.Text(), step[1]) {
			t.Fatalf("got %q, want %s", replies.Text(), step[1])
		}
	}
	must(t, in.Close())
	for replies.Scan() {
		t.Errorf("then came %s", replies.Text())
	}
	must(t, cmd.Wait())
}

type withHeader [2]string

func (h withHeader) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set(h[0], h[1])
	return http.DefaultTransport.RoundTrip(r)
}

// serveHTTP starts the server on a free port, and returns its URL and the Authorization that --print-config gives.
func serveHTTP(t *testing.T, s *sandbox.Sandbox, args ...string) (url, authorization string) {
	var config struct {
		MCPServers map[string]struct{ Headers map[string]string }
	}
	must(t, json.Unmarshal([]byte(s.Run("mcp", "--http", "--print-config", "cursor").Stdout), &config))
	cmd := s.Command(append([]string{"mcp", "--http", "--listen", "127.0.0.1:0"}, args...)...)
	log, err := cmd.StderrPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	address := regexp.MustCompile(`http://\S+/mcp`)
	for lines := bufio.NewScanner(log); url == "" && lines.Scan(); {
		url = address.FindString(lines.Text())
	}
	return url, config.MCPServers["skills-manager"].Headers["Authorization"]
}

func TestHTTPNeedsTheToken(t *testing.T) {
	url, authorization := serveHTTP(t, smallLibrary(t))
	for _, c := range []struct {
		authorization, origin, host, body string
		want                              int
	}{
		{want: http.StatusUnauthorized},
		{authorization: "Bearer ", want: http.StatusUnauthorized},
		{authorization: authorization + "x", want: http.StatusUnauthorized},
		{authorization: authorization, origin: "https://site.example", want: http.StatusForbidden},
		{authorization: authorization, host: "site.example", want: http.StatusForbidden},
		{authorization: authorization, body: "{", want: http.StatusBadRequest},
		{authorization: authorization, body: `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`, want: http.StatusOK},
	} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(c.body))
		must(t, err)
		request.Host = c.host
		request.Header = http.Header{
			"Authorization": {c.authorization}, "Origin": {c.origin},
			"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"},
		}
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		must(t, response.Body.Close())
		if response.StatusCode != c.want {
			t.Errorf("%+v gave %s", c, response.Status)
		}
	}
}

func TestHTTPServesEverything(t *testing.T) {
	s := handlerLibrary(t)
	s.Run("trust", "kit", "--yes")
	url, authorization := serveHTTP(t, s, "--allow-run")
	dial := func(revision string) *client {
		return connect(t, revision, &sdk.StreamableClientTransport{Endpoint: url, HTTPClient: &http.Client{Transport: withHeader{"Authorization", authorization}}})
	}
	c, earlier := dial(stateless), dial(withSessions)
	if entries := c.loadAll(); len(entries) != 1 {
		t.Errorf("the entries are %+v", entries)
	}
	c.expect("add-up", `{"a": 2}`, `"sum":3`)
	c.expect("activate_skill", `{"skillName": "kit"}`, "KIT STEPS")
	earlier.expectExtraTools()
	earlier.expect("activate_skill", `{"skillName": "kit"}`, "KIT STEPS")
	earlier.expect("add-up", `{"a": 2}`, `"sum":3`)

	must(t, os.RemoveAll(s.Path(skills+"kit")))
	for len(c.tools()) > len(libraryTools) {
		c.await(c.toolsChanged)
	}
}
