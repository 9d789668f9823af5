package parallel

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"testing"
)

func TestEncodeKeepsTheOrder(t *testing.T) {
	spell := func(to *bytes.Buffer, run []int) error {
		for _, item := range run {
			fmt.Fprintln(to, item)
		}
		return nil
	}
	for _, n := range []int{0, 1, 256, 257, 4096, 40_001} {
		items := make([]int, n)
		for i := range items {
			items[i] = i
		}
		var got, want bytes.Buffer
		if err := errors.Join(Encode(&got, items, spell), spell(&want, items)); err != nil || got.String() != want.String() {
			t.Errorf("%d items came out differently (error: %v)", n, err)
		}
	}
}

func TestEncodeReportsAFailure(t *testing.T) {
	failure := errors.New("failed")
	items := append(make([]bool, 5000), true)
	err := Encode(io.Discard, items, func(_ *bytes.Buffer, run []bool) error {
		if slices.Contains(run, true) {
			return failure
		}
		return nil
	})
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
}
