package disk

import (
	"errors"
	"io"
	"io/fs"

	"github.com/skills-manager/skills-manager/core/tree"
)

func exchangeCall(string, string) error { return errors.ErrUnsupported }

func renameNewCall(string, string) error { return errors.ErrUnsupported }

func unsupported(err error) bool { return errors.Is(err, errors.ErrUnsupported) }

func crossesMounts(string, string) bool { return false }

func writeNew(path string, data []byte, mode fs.FileMode) (tree.Info, error) {
	err := createWith(path, mode, false, func(out io.Writer) error {
		_, err := out.Write(data)
		return err
	})
	if err != nil {
		return tree.Info{}, err
	}
	return tree.Lstat(path)
}
