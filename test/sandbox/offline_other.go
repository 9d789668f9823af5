//go:build !linux

package sandbox

import (
	"errors"
	"os/exec"
)

var errNoNamespaces = errors.New("running without a network needs Linux namespaces")

// Offline works only on Linux.
func Offline(*exec.Cmd) error { return errNoNamespaces }

// EnterOffline works only on Linux.
func EnterOffline() error { return errNoNamespaces }
