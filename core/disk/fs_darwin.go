package disk

import "golang.org/x/sys/unix"

func exchangeCall(a, b string) error { return unix.RenamexNp(a, b, unix.RENAME_SWAP) }

func renameNewCall(from, to string) error { return unix.RenamexNp(from, to, unix.RENAME_EXCL) }

func crossesMounts(string, string) bool { return false }
