package manager

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
)

const trustVersion = 1

// Grant is code, or a write path, that can arrive by git and takes effect only once it is trusted.
type Grant struct {
	// Kind is adapter, handler or hook.
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Path is the file, or the handler's whole skill, and Digest its content.
	Path   string      `json:"path"`
	Digest tree.Digest `json:"sha256"`
}

// TrustRequest is a grant that waits for trust, with what there is to read.
type TrustRequest struct {
	Grant
	Library string `json:"library"`
	// Content is the adapter, the hook or the handler. Files lists the rest of a handler's skill.
	Content string   `json:"content"`
	Files   []string `json:"files,omitempty"`
}

type trustFile struct {
	Version int     `json:"version"`
	Grants  []Grant `json:"trusted"`
}

func (f *trustFile) holds(g Grant) bool { return slices.Contains(f.Grants, g) }

func (m *Manager) trustPath() string { return filepath.Join(m.Machine.StateDir, "trust.json") }

func (m *Manager) loadTrust() (*trustFile, error) {
	f := &trustFile{Version: trustVersion}
	return f, disk.LoadJSON(m.trustPath(), trustVersion, f, "delete it and run `skills-manager trust` again")
}

// trusted reports whether the user has trusted exactly this content on this machine.
func (m *Manager) trusted(g Grant) (bool, error) {
	f, err := m.loadTrust()
	return err == nil && f.holds(g), err
}

func adapterGrant(file library.ConfigFile, src string) Grant {
	return Grant{Kind: "adapter", Name: file.Name, Path: file.Path, Digest: tree.AnyEOL.Bytes([]byte(src))}
}

// handlerGrant covers every loaded file of a skill, since a handler can load any of them.
func handlerGrant(e *library.Entry, loaded tree.Tree) Grant {
	return Grant{Kind: "handler", Name: e.ID, Path: e.Path, Digest: loaded.Sum()}
}

func hookGrant(libraryRoot string, script []byte) Grant {
	return Grant{Kind: "hook", Name: "pre-commit", Path: filepath.Join(libraryRoot, library.HookScript), Digest: tree.Exact.Bytes(script)}
}

// TrustRequests returns what waits for trust: all of it, or that of some skills, adapters or libraries.
func (m *Manager) TrustRequests(names []string) ([]TrustRequest, error) {
	w, err := m.load()
	if err != nil {
		return nil, err
	}
	trust, err := m.loadTrust()
	if err != nil {
		return nil, err
	}
	var known []string
	named := func(candidates ...string) bool {
		known = append(known, candidates...)
		return len(names) == 0 || slices.ContainsFunc(candidates, func(name string) bool { return slices.Contains(names, name) })
	}
	requests := []TrustRequest{}
	for _, l := range w.Stack.Libraries[1:] {
		found, err := w.requestsOf(l, named)
		if err != nil {
			return nil, err
		}
		requests = append(requests, slices.DeleteFunc(found, func(r TrustRequest) bool { return trust.holds(r.Grant) })...)
	}
	for _, name := range names {
		if !slices.Contains(known, name) && w.Lookup(name) == nil {
			return nil, fault.New("no adapter, handler, hook or library is named %q%s", name, text.DidYouMean(name, known)).Next("%s", m.Command("trust --preview"))
		}
	}
	return requests, nil
}

func (w *workspace) requestsOf(l *library.Library, named func(...string) bool) (requests []TrustRequest, err error) {
	named(l.Name)
	files, err := l.ConfigFiles(library.AdaptersDir)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		src, err := file.Read()
		if !named(l.Name, file.Name) {
			continue
		}
		if err == nil {
			_, err = w.Table.Extend(w.tools, file.Path, src)
		}
		if err != nil {
			return nil, err
		}
		requests = append(requests, TrustRequest{Grant: adapterGrant(file, src), Library: l.Name, Content: src})
	}
	for _, e := range l.Skills {
		if e.Handler != "" && named(l.Name, e.ID) {
			request, err := handlerRequest(e)
			if err != nil {
				return nil, err
			}
			requests = append(requests, request)
		}
	}
	script, err := readOld(filepath.Join(l.Root, library.HookScript))
	if script != nil && named(l.Name, "hook", "pre-commit") && !w.isOurHook(script) {
		requests = append(requests, TrustRequest{Grant: hookGrant(l.Root, script), Library: l.Name, Content: string(script)})
	}
	return requests, err
}

func handlerRequest(e *library.Entry) (TrustRequest, error) {
	s, err := e.Load()
	if err != nil {
		return TrustRequest{}, err
	}
	files, err := s.Files.Load(tree.Exact)
	request := TrustRequest{Grant: handlerGrant(e, files), Library: e.Library.Name}
	for _, f := range files {
		if f.Path == path.Clean(e.Handler) && !tree.IsBinary(f.Data) && f.Data != nil {
			request.Content = string(f.Data)
		} else {
			request.Files = append(request.Files, f.Path)
		}
	}
	return request, err
}

// Trust remembers exactly the content that was shown.
func (m *Manager) Trust(requests []TrustRequest) error {
	_, err := m.write("trust", Mode{}, func(*session) error {
		f, err := m.loadTrust()
		if err != nil {
			return err
		}
		for _, r := range requests {
			f.Grants = append(slices.DeleteFunc(f.Grants, func(old Grant) bool { return old.Path == r.Path }), r.Grant)
		}
		return disk.SaveJSON(m.trustPath(), f)
	})
	return err
}
