package source

import (
	"cmp"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/skill"
)

// Spec is a source as a user spelt it.
type Spec struct {
	// URL is a git remote exactly as given, credentials included, or an absolute folder.
	URL   string
	Ref   string
	Path  string
	Skill string
	// Page is what follows /tree/ in a web address: a ref and a path, which only the remote can tell apart.
	Page string
}

// Parse reads owner/repo[/path][@skill], a web address of a folder, any git URL, or a folder
// relative to dir. Each may end in #ref.
func Parse(spelling, dir string) (Spec, error) {
	spelling = strings.TrimSpace(spelling)
	if folder, ok := localPath(spelling, dir); ok {
		return Spec{URL: folder}, nil
	}
	var spec Spec
	address, fragment, _ := strings.Cut(spelling, "#")
	spec.Ref, spec.Skill, _ = strings.Cut(fragment, "@")
	if at := strings.LastIndexByte(address, '@'); at > strings.LastIndexAny(address, `/\:`) && strings.ContainsAny(address[:at], `/\`) {
		address, spec.Skill = address[:at], address[at+1:]
	}
	folder, isLocal := localPath(address, dir)
	switch scheme, rest, _ := strings.Cut(address, ":"); {
	case isLocal:
		spec.URL = folder
	case filepath.IsAbs(address), strings.HasPrefix(address, "."), strings.HasPrefix(address, "~"):
		return Spec{}, fault.At(address, 0, "no such folder").Next("name a folder that exists, a git URL or owner/repo")
	case scheme == "github":
		spec.shorthand("github.com", rest)
	case scheme == "gitlab":
		spec.URL = "https://gitlab.com/" + strings.TrimSuffix(rest, ".git") + ".git"
	case strings.EqualFold(scheme, "https"), strings.EqualFold(scheme, "http"):
		spec.webAddress(address)
	case rest != "":
		spec.URL = address
	case strings.Contains(strings.Split(address, "/")[0], ".") && strings.Contains(address, "/"):
		spec.webAddress("https://" + address)
	default:
		spec.shorthand("github.com", address)
	}
	if spec.URL == "" || spec.Path != "" && !filepath.IsLocal(spec.Path) {
		return Spec{}, fault.Usage("%q is not a source", git.Redact(spelling)).Next("give owner/repo, a git URL or a folder")
	}
	if err := checkAddress(spec.URL, spec.Ref); err != nil {
		return Spec{}, err
	}
	return spec, nil
}

func localPath(name, dir string) (string, bool) {
	if name == "" {
		return "", false
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(dir, name)
	}
	_, err := os.Stat(name)
	if skill.Defines(filepath.Base(name)) {
		name = filepath.Dir(name)
	}
	return filepath.Clean(name), err == nil
}

func (s *Spec) shorthand(host, address string) {
	parts := strings.SplitN(strings.Trim(address, "/"), "/", 3)
	if len(parts) < 2 || parts[1] == "" || strings.ContainsAny(parts[0]+parts[1], " @") || parts[0][0] == '-' {
		return
	}
	s.URL = "https://" + host + "/" + parts[0] + "/" + strings.TrimSuffix(parts[1], ".git") + ".git"
	if len(parts) == 3 {
		s.Path = folderOf(parts[2])
	}
}

// webAddress splits the pages of GitHub, GitLab, Gitea and Bitbucket into repository and page.
func (s *Spec) webAddress(address string) {
	address, _, _ = strings.Cut(address, "?")
	s.URL = strings.TrimRight(address, "/")
	parts := strings.Split(s.URL, "/")
	const first = 5 // "https:", "", host, owner and repository come before
	for i := first; i+1 < len(parts); i++ {
		skip := 0
		switch pair := parts[i] + "/" + parts[i+1]; {
		case pair == "-/tree", pair == "-/blob", i == first && slices.Contains([]string{"src/branch", "src/tag", "src/commit"}, pair):
			skip = 2
		case i == first && (parts[i] == "tree" || parts[i] == "blob" || parts[i] == "src" && parts[2] == "bitbucket.org"):
			skip = 1
		default:
			continue
		}
		page := strings.Join(parts[i+skip:], "/")
		unescaped, _ := url.PathUnescape(page) // a stray % stands for itself
		s.URL, s.Page = strings.Join(parts[:i], "/"), cmp.Or(unescaped, page)
		s.Ref = "" // after a page, # marks a line or a heading
		return
	}
}

// splitPage takes the longest of a remote's refs that the page starts with, else its first word.
func (s *Spec) splitPage(refs map[string]string) {
	s.Ref, _, _ = strings.Cut(s.Page, "/")
	for name := range refs {
		name = strings.TrimPrefix(strings.TrimPrefix(name, "refs/heads/"), "refs/tags/")
		if len(name) > len(s.Ref) && strings.HasPrefix(s.Page+"/", name+"/") {
			s.Ref = name
		}
	}
	s.Path, s.Page = folderOf(strings.TrimPrefix(s.Page, s.Ref)), ""
}

// folderOf cleans a path in a source, and takes a skill's main file for its folder.
func folderOf(name string) string {
	name = path.Clean(strings.Trim(name, "/"))
	if skill.Defines(path.Base(name)) {
		name = path.Dir(name)
	}
	if name == "." {
		return ""
	}
	return name
}

// checkAddress refuses what git would take for an option, a refspec or a program to run.
func checkAddress(address, ref string) *fault.Error {
	helper, _, usesHelper := strings.Cut(address, "::")
	switch {
	case strings.HasPrefix(address, "-"), strings.ContainsFunc(address, unicode.IsControl), usesHelper && !strings.ContainsAny(helper, `/[\`):
		return fault.Usage("%q is not a git URL", git.Redact(address))
	case ref != "" && !git.ValidRef(ref):
		return fault.Usage("%q is not a branch, tag or commit", ref)
	}
	return nil
}

// SameRepository reports whether two URLs differ at most in credentials and a final ".git".
func SameRepository(a, b string) bool {
	plain := func(address string) string {
		return strings.TrimSuffix(strings.TrimRight(git.Redact(address), "/"), ".git")
	}
	return plain(a) == plain(b)
}

// RepositoryName returns the last word of a URL.
func RepositoryName(address string) string {
	address = strings.TrimRight(strings.TrimSuffix(strings.TrimRight(address, `/\`), ".git"), `/\`)
	return address[strings.LastIndexAny(address, `/\:`)+1:]
}
