package manager

import (
	"crypto/rand"
	"os"
	"path/filepath"

	"github.com/skills-manager/skills-manager/core/disk"
)

const tokenVersion = 1

type tokenFile struct {
	Version int    `json:"version"`
	Token   string `json:"token"`
}

// MCPToken returns this machine's bearer token for the MCP server. It is made once, so that clients' settings outlive a restart.
func (m *Manager) MCPToken() (string, error) {
	path, stored := filepath.Join(m.Machine.StateDir, "mcp-token.json"), tokenFile{Version: tokenVersion}
	load := func() error { return disk.LoadJSON(path, tokenVersion, &stored, "delete it to get a new token") }
	if err := load(); err != nil || stored.Token != "" {
		return stored.Token, err
	}
	_, err := m.write("mcp", Mode{}, func(*session) error {
		if err := load(); err != nil || stored.Token != "" {
			return err
		}
		stored.Token = rand.Text()
		if err := disk.SaveJSON(path, stored); err != nil {
			return err
		}
		return os.Chmod(path, 0o600)
	})
	return stored.Token, err
}
