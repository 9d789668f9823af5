// Package move tests import and export through the real binary, on generated, re-encoded and real files.
package move
