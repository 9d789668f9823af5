package main

import (
	"fmt"
	"os"
	"strings"
	"time"
)

// startTable prints a Markdown table's head. Rows follow as they are measured.
func startTable(title string, columns ...string) {
	fmt.Fprintf(os.Stdout, "\n### %s\n\n", title)
	row(columns...)
	fmt.Fprintln(os.Stdout, "|---|"+strings.Repeat("--:|", len(columns)-1))
}

func row(cells ...string) { fmt.Fprintln(os.Stdout, "| "+strings.Join(cells, " | ")+" |") }

func millis(d time.Duration) string {
	ms := d.Seconds() * 1000
	if ms < 100 {
		return fmt.Sprintf("%.1f", ms)
	}
	return fmt.Sprintf("%.0f", ms)
}

// against shows a time, and how many times longer it is than base.
func against(d, base time.Duration) string {
	return fmt.Sprintf("%s (%.1fx)", millis(d), float64(d)/float64(base))
}

func megabytes(kb int64) string {
	if kb == 0 {
		return ""
	}
	return fmt.Sprint(kb / 1024)
}
