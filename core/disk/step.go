//go:build !faults

package disk

func step(string, string) error { return nil }
