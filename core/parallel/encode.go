package parallel

import (
	"bytes"
	"errors"
	"io"
	"slices"
)

// Encode writes the encoding of some items in their order. Runs of them are encoded at once, in bounded memory.
func Encode[T any](out io.Writer, items []T, encode func(to *bytes.Buffer, run []T) error) error {
	runLength := min(max(len(items)/Workers(), 64), 256)
	buffers, errs := make([]bytes.Buffer, 8*Workers()), make([]error, 8*Workers())
	for window := range slices.Chunk(items, runLength*len(buffers)) {
		runs := slices.Collect(slices.Chunk(window, runLength))
		Each(len(runs), func(i int) { errs[i] = encode(&buffers[i], runs[i]) })
		if err := errors.Join(errs...); err != nil {
			return err
		}
		for i := range runs {
			if _, err := buffers[i].WriteTo(out); err != nil {
				return err
			}
		}
	}
	return nil
}
