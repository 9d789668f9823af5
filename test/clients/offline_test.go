//go:build clients

package clients

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

const (
	// Each run has a network to itself, so the port is always free.
	mockAddress = "127.0.0.1:8099"
	mockURL     = "http://" + mockAddress
	mockKey     = "made-up-key"

	insideFlag = "-inside-namespaces"
	runTimeout = 3 * time.Minute
)

func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != insideFlag {
		os.Exit(m.Run())
	}
	if err := runInside(os.Args[2:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// offlineRun is what a command printed, and what it sent to the mock model server.
type offlineRun struct {
	sandbox.Result
	Requests []string
}

// runOffline runs a command in the sandbox, beside the mock and with no other network.
// The test binary starts itself again as the first process of the new namespaces.
func runOffline(t *testing.T, s *sandbox.Sandbox, env []string, command ...string) offlineRun {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := s.Program(self, append([]string{insideFlag}, command...)...)
	cmd.Env = slices.Concat(cmd.Env, env)
	if err := sandbox.Offline(cmd); err != nil {
		t.Fatal(err)
	}
	result := s.Wait(cmd)
	var run offlineRun
	if err := json.Unmarshal([]byte(result.Stdout), &run); err != nil {
		t.Fatalf("%q did not run: %s", command, result)
	}
	return run
}

func runInside(command []string) error {
	if err := sandbox.EnterOffline(); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", mockAddress)
	if err != nil {
		return err
	}
	var model mock
	go http.Serve(listener, &model) //nolint:errcheck // serves until the process ends

	ctx, cancel := context.WithTimeout(context.Background(), runTimeout)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	cmd.WaitDelay = time.Second // a client's daemon keeps the pipes open
	err = cmd.Run()
	if ctx.Err() != nil {
		return fmt.Errorf("%s ran for over %s:\n%s%s", filepath.Base(command[0]), runTimeout, &stdout, &stderr)
	}
	if err != nil && !errors.As(err, new(*exec.ExitError)) && !errors.Is(err, exec.ErrWaitDelay) {
		return err
	}
	model.Lock()
	defer model.Unlock()
	result := sandbox.Result{Stdout: stdout.String(), Stderr: stderr.String(), Code: cmd.ProcessState.ExitCode()}
	return json.NewEncoder(os.Stdout).Encode(offlineRun{result, model.requests})
}

// mock stands in for every model provider. It keeps each request and refuses it, and the client then exits.
type mock struct {
	sync.Mutex
	requests []string
}

func (m *mock) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if body, err := io.ReadAll(r.Body); err == nil && r.Method == http.MethodPost {
		m.Lock()
		m.requests = append(m.requests, string(body))
		m.Unlock()
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(http.StatusBadRequest)
	fmt.Fprint(w, `{"error":{"type":"invalid_request_error","message":"mock","code":400}}`)
}
