//go:build !unix

package main

import "os"

// flush needs an administrator on Windows, so there earlier writes may slow a run.
func flush() {}

// peakKB is not measured here, and the tables leave its cells empty.
func peakKB(*os.ProcessState) int64 { return 0 }
