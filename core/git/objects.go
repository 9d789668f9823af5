package git

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// Mode is the kind of an entry in a tree or an index, as git spells it.
type Mode string

// The kinds of entry.
const (
	Absent     Mode = "000000"
	Regular    Mode = "100644"
	Executable Mode = "100755"
	Link       Mode = "120000"
	Submodule  Mode = "160000"
)

// Entry is a file in a revision or an index.
type Entry struct {
	Path string
	Mode Mode
	ID   string // of the blob
}

// Files lists the files of a revision below the given paths, or all of them, in path order.
// It reads no content; Stream does.
func (r Repo) Files(ctx context.Context, rev string, paths ...string) ([]Entry, error) {
	out, err := r.Run(ctx, append([]string{"ls-tree", "-r", "-z", "--", rev}, Literal(paths...)...)...)
	if err != nil {
		return nil, err
	}
	return parseEntries(out, 2), nil
}

// parseEntries reads "MODE X Y\tPATH" records, in which the column idColumn is the blob.
func parseEntries(out []byte, idColumn int) []Entry {
	records := fields(out)
	entries := make([]Entry, 0, len(records))
	for _, record := range records {
		head, path, _ := strings.Cut(record, "\t")
		if columns := strings.Fields(head); len(columns) == 3 {
			entries = append(entries, Entry{Path: path, Mode: Mode(columns[0]), ID: columns[idColumn]})
		}
	}
	return entries
}

// Stream passes the content of each entry to visit, in order, through one process.
// visit need not read to the end. Submodules are left out.
func (r Repo) Stream(ctx context.Context, entries []Entry, visit func(entry Entry, size int64, content io.Reader) error) error {
	var ids strings.Builder
	for _, entry := range entries {
		if entry.Mode != Submodule {
			ids.WriteString(entry.ID + "\n")
		}
	}
	if ids.Len() == 0 {
		return nil
	}
	answers, output := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		_, err := r.exec(ctx, command{
			Args:  []string{"cat-file", "--batch", "--buffer"},
			Stdin: strings.NewReader(ids.String()), Stdout: output,
		})
		output.CloseWithError(err)
	}()
	err := readBatch(bufio.NewReaderSize(answers, 64<<10), entries, visit)
	_ = answers.Close() // ends git, if visit stopped early
	<-done
	return err
}

func readBatch(answers *bufio.Reader, entries []Entry, visit func(Entry, int64, io.Reader) error) error {
	for _, entry := range entries {
		if entry.Mode == Submodule {
			continue
		}
		header, err := answers.ReadString('\n')
		if err != nil {
			return fmt.Errorf("%s: %w", entry.Path, err)
		}
		header = strings.TrimSpace(header)
		size, err := strconv.ParseInt(header[strings.LastIndexByte(header, ' ')+1:], 10, 64)
		if err != nil {
			return fmt.Errorf("%s: git has no content for it (%s)", entry.Path, header)
		}
		content := &io.LimitedReader{R: answers, N: size}
		if err := visit(entry, size, content); err != nil {
			return err
		}
		if _, err := answers.Discard(int(content.N) + 1); err != nil {
			return fmt.Errorf("%s: %w", entry.Path, err)
		}
	}
	return nil
}
