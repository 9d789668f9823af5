// Package fault is the error that users read: where, why and what to do next.
package fault

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// Error names a place, a cause and the next step.
type Error struct {
	Path  string `json:"path,omitempty"`
	Line  int    `json:"line,omitempty"`
	Cause string `json:"message"`
	Hint  string `json:"hint,omitempty"`
	// Usage marks a command that was called wrongly.
	Usage bool `json:"-"`

	wrapped error
}

// New returns an error that belongs to no file.
func New(format string, args ...any) *Error {
	return At("", 0, format, args...)
}

// At returns an error in a file. A line of 0 means the whole file.
func At(path string, line int, format string, args ...any) *Error {
	err := fmt.Errorf(format, args...)
	return &Error{Path: path, Line: line, Cause: err.Error(), wrapped: errors.Unwrap(err)}
}

// Usage returns an error in how a command was called.
func Usage(format string, args ...any) *Error {
	e := New(format, args...)
	e.Usage = true
	return e
}

// From returns a copy of any error as an Error.
func From(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		clone := *e
		return &clone
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return &Error{Path: e.Path, Cause: e.Err.Error(), wrapped: err}
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return &Error{Path: e.New, Cause: e.Err.Error(), wrapped: err}
	}
	return &Error{Cause: err.Error(), wrapped: err}
}

// In places an error that has no path yet in a file.
func In(path string, err error) *Error {
	e := From(err)
	if e.Path == "" {
		e.Path = path
	}
	return e
}

// Next sets the step that gets the user out.
func (e *Error) Next(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

func (e *Error) Error() string {
	switch {
	case e.Path != "" && e.Line > 0:
		return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Cause)
	case e.Path != "":
		return e.Path + ": " + e.Cause
	case e.Line > 0:
		return fmt.Sprintf("line %d: %s", e.Line, e.Cause)
	}
	return e.Cause
}

func (e *Error) Unwrap() error { return e.wrapped }

// Version returns the error for a stored file in a format that this build cannot read.
func Version(path string, found, known int) *Error {
	return At(path, 0, "format version %d is not one that this skills-manager reads (it reads version %d)", found, known).
		Next("upgrade skills-manager")
}
