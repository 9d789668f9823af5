package disk

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/fault"
)

const (
	ledgerFile    = "ledger.json"
	ledgerVersion = 1
)

// Ledger is what it takes to give this machine back as it was. Unlike a record, it never travels.
type Ledger struct {
	Version int `json:"version"`
	// Created lists the folders and shared files that did not exist before we needed them.
	Created []string `json:"created,omitempty"`
	// Originals is what stood in a tool's folder before we adopted, imported or forced over it.
	Originals []Original `json:"originals,omitempty"`

	path string
}

// Original is a backup that `remove --all` puts back.
type Original struct {
	Key
	// Kind is set for a part of a shared file.
	Kind   Kind   `json:"kind,omitempty"`
	Root   string `json:"root"`
	Backup string `json:"backup"`
}

// LoadLedger reads the ledger in a state folder.
func LoadLedger(stateDir string) (*Ledger, error) {
	l := &Ledger{Version: ledgerVersion, path: filepath.Join(stateDir, ledgerFile)}
	return l, LoadJSON(l.path, ledgerVersion, l, "move it away; what it pointed to stays in "+filepath.Join(stateDir, backupsDir))
}

// WeCreated reports whether a folder or shared file is there only because of us.
func (l *Ledger) WeCreated(path string) bool {
	_, found := slices.BinarySearch(l.Created, path)
	return found
}

func (l *Ledger) addCreated(path string) {
	if i, found := slices.BinarySearch(l.Created, path); !found {
		l.Created = slices.Insert(l.Created, i, path)
	}
}

func (l *Ledger) save() error {
	if len(l.Created)+len(l.Originals) == 0 {
		return removeFile(l.path)
	}
	return SaveJSON(l.path, l)
}

// LoadJSON reads one of our own versioned files. A missing one leaves the value
// as it is. The remedy is the way out if the file is damaged.
func LoadJSON(path string, version int, into any, remedy string) error {
	data, err := os.ReadFile(path)
	if isAbsent(err) {
		return nil
	}
	if err != nil {
		return fault.From(err)
	}
	var header struct{ Version int }
	switch err = json.Unmarshal(data, &header); {
	case err != nil:
	case header.Version < 1:
		err = errors.New("it has no version")
	case header.Version != version:
		return fault.Version(path, header.Version, version)
	default:
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		return fault.At(path, 0, "damaged: %w", err).Next("%s", remedy)
	}
	return nil
}

// SaveJSON writes one of our own files in one step.
func SaveJSON(path string, value any) error {
	return Save(path, func(file io.Writer) error {
		out := json.NewEncoder(file)
		out.SetIndent("", "  ")
		return out.Encode(value)
	})
}
