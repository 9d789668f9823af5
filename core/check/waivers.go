package check

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// WaiversDir is a library's folder of waivers. It has a file per skill, so that
// two people's waivers merge, and lies outside skills, so that none can waive itself.
const WaiversDir = "waivers"

const (
	waiversVersion = 1
	digestBytes    = 10
)

// Waivers is a set of waiver ids.
type Waivers map[string]bool

type waiverFile struct {
	Version int `yaml:"version"`
	// Waived maps an id to the reason for it.
	Waived map[string]string `yaml:"waived"`
}

// addWaivable records a finding that stays waived for as long as content is the same.
func (s *subject) addWaivable(rule Rule, at place, content, format string, args ...any) *Finding {
	f := s.add(rule, at, format, args...)
	sum := sha256.Sum256([]byte(rule.ID + "\x00" + at.file + "\x00" + strings.TrimSpace(text.LF(content))))
	f.Waiver = fmt.Sprintf("%s:%x", skill.Portable(s.ID), sum[:digestBytes])
	f.Fix += "; if it is intended, run `skills-manager validate --waive " + f.Waiver + "`"
	return f
}

// LoadWaivers reads the waivers of some library folders. A file that cannot be read waives nothing.
func LoadWaivers(libraries ...string) (Waivers, []Finding) {
	waivers, findings := Waivers{}, []Finding(nil)
	for _, library := range libraries {
		dir := filepath.Join(library, WaiversDir)
		entries, err := os.ReadDir(dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			findings = append(findings, InvalidWaiver.Of(err))
		}
		for _, entry := range entries {
			if path.Ext(entry.Name()) != ".yaml" {
				continue
			}
			var file waiverFile
			if err := yamldoc.Load(filepath.Join(dir, entry.Name()), waiversVersion, &file); err != nil {
				findings = append(findings, InvalidWaiver.Of(err))
				continue
			}
			for id := range file.Waived {
				if _, err := WaiverFile(id); err == nil {
					waivers[id] = true
				}
			}
		}
	}
	return waivers, findings
}

// WaiverFile returns where in a library the waiver with an id is kept.
func WaiverFile(id string) (string, error) {
	name, digest, _ := strings.Cut(id, ":")
	if sum, err := hex.DecodeString(digest); err != nil || len(sum) != digestBytes || !skill.ValidID(name) {
		return "", fault.Usage("%q is not a waiver id", id).Next("copy the id from the finding; only audit and history findings have one")
	}
	return path.Join(WaiversDir, name+".yaml"), nil
}

// AddWaiver returns the text of a waiver file with one more waiver.
func AddWaiver(src, id, reason string) (string, error) {
	if err := yamldoc.Unmarshal("", src, waiversVersion, &waiverFile{}); err != nil {
		return "", err
	}
	if strings.TrimSpace(src) == "" {
		return fmt.Sprintf("version: %d\nwaived:\n  %s: %s\n", waiversVersion, yamldoc.Quote(id), yamldoc.Quote(reason)), nil
	}
	return yamldoc.Set(src, []string{"waived", id}, yamldoc.Quote(reason))
}
