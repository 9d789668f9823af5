package share_test

import (
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

const password = "made-up-password"

// server is git http-backend on loopback, over the repositories in one folder.
type server struct {
	*httptest.Server
	public      atomic.Bool
	connections atomic.Int64
}

func serve(t *testing.T, root string) *server {
	t.Helper()
	git, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	backend := &cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: append(sandbox.New(t).Env,
		"GIT_PROJECT_ROOT="+root, "GIT_HTTP_EXPORT_ALL=1", "REMOTE_USER=tester", "GIT_CONFIG_COUNT=2",
		"GIT_CONFIG_KEY_0=uploadpack.allowFilter", "GIT_CONFIG_VALUE_0=true",
		"GIT_CONFIG_KEY_1=uploadpack.allowAnySHA1InWant", "GIT_CONFIG_VALUE_1=true")}
	s := &server{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, given, _ := r.BasicAuth(); given != password && !s.public.Load() {
			w.Header().Set("WWW-Authenticate", `Basic realm="skills"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		if strings.HasSuffix(r.URL.Path, "/info/refs") {
			s.connections.Add(1)
		}
		backend.ServeHTTP(w, r)
	}))
	t.Cleanup(s.Close)
	return s
}

func (m machine) logIn(secret string) {
	m.t.Helper()
	m.Git("", "config", "--global", "credential.helper", "!f() { echo username=tester; echo password="+secret+"; }; f")
}

func TestSyncLogsInThroughTheCredentialHelper(t *testing.T) {
	t.Parallel()
	host := serve(t, filepath.Dir(newRemote(t)))
	url, m := host.URL+"/team.git", newMachine(t)
	m.Setenv("GIT_TERMINAL_PROMPT", "1")
	says(t, m.exits(1, "init", "--remote", url), "refused your credentials")
	m.logIn(password)
	m.Run("init", "--remote", url)
	m.newSkill("alpha")
	m.Run("sync")

	m.logIn("wrong")
	m.newSkill("refused")
	says(t, m.exits(1, "sync"), "refused your credentials")
	m.holds(installed+"refused/SKILL.md", "refused")

	host.Close()
	m.newSkill("offline")
	says(t, m.exits(1, "sync"), "could not be reached")
	m.holds(installed+"offline/SKILL.md", "offline")
}

func TestPrivateSourceIsFetchedOnceAndNeverUpToDateWhenGone(t *testing.T) {
	t.Parallel()
	u, m := newUpstream(t, "one", "two", "three"), newMachine(t)
	host := serve(t, u.Dir)
	m.logIn(password)
	m.Run("add", host.URL+"/src", "--all")
	host.connections.Store(0)
	m.Run("update", "--check")
	if n := host.connections.Load(); n != 1 {
		t.Errorf("%d fetches for one source", n)
	}
	u.replace("src/one/SKILL.md", "First", "Opening")
	u.commit()
	m.exits(3, "update", "--check")
	m.Run("update")
	m.holds(installed+"one/SKILL.md", "Opening")

	host.Close()
	output := m.exits(1, "update", "--check")
	says(t, output, "could not be reached")
	omits(t, output, "up to date")
}

func TestCredentialsInAURLAreUsedAndNotKept(t *testing.T) {
	t.Parallel()
	u, m := newUpstream(t, "skills/one"), newMachine(t)
	url := strings.Replace(serve(t, u.Dir).URL, "://", "://tester:"+password+"@", 1)
	m.Git("", "config", "--global", "credential.helper", "store")
	output := m.exits(0, "add", url+"/src") + m.exits(0, "library", "add", url+"/src") + m.exits(1, "add", url+"/missing")
	omits(t, output, password)
	if found := m.Wait(m.Program("git", "grep", "--no-index", "--files-with-matches", password)); found.Code != 1 {
		t.Errorf("the password is stored: %s", found)
	}
	omits(t, m.Git(m.teamRoot(), "config", "--list"), password)
}

func TestASilentServerIsATimeout(t *testing.T) {
	t.Parallel()
	silent := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	defer silent.Close()
	says(t, newMachine(t).exits(1, "add", silent.URL+"/a/b.git", "--timeout", "300ms"), "timed out")
}

func TestPublicSourceNeedsNoGitBinary(t *testing.T) {
	t.Parallel()
	u, m := newUpstream(t, "skills/one"), newMachine(t)
	host := serve(t, u.Dir)
	m.Setenv("PATH", m.Mkdir("nothing"))
	says(t, m.exits(1, "add", host.URL+"/src"), "git program")
	host.public.Store(true)
	m.Run("add", host.URL+"/src")
	m.replace(personal+"one/SKILL.md", "Third", "Patched")
	u.replace("src/skills/one/SKILL.md", "First", "Opening")
	u.commit()
	m.Run("update")
	m.holds(installed+"one/SKILL.md", "Opening", "Patched")
	u.Git("src", "tag", "--annotate", "--message=One", "v1")
	for as, ref := range map[string]string{"tag": "v1", "branch": "main", "commit": u.Git("src", "rev-parse", "HEAD")} {
		m.Run("add", host.URL+"/src#"+ref, "--as", as)
	}
	says(t, m.exits(1, "library", "add", host.URL+"/src"), "install git")
}
