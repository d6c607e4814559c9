// Package safefile writes a file whole or not at all, and over another only when told to.
package safefile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Create opens a new file for writing as it goes. Its error is fs.ErrExist if there is one and overwrite is false.
func Create(path string, overwrite bool) (*os.File, error) {
	flags := os.O_WRONLY | os.O_CREATE | os.O_EXCL
	if overwrite {
		flags = os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	}
	file, err := os.OpenFile(path, flags, 0o644)
	return file, explain(path, err)
}

// explain words a failure to create a file, which the system would make sound like one to find it.
func explain(path string, err error) error {
	switch pathErr := new(fs.PathError); {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s: there is no folder %s to write it in", path, filepath.Dir(path))
	case errors.As(err, &pathErr):
		return fmt.Errorf("%s: %w", path, pathErr.Err)
	}
	return err
}

// Write fills a file beside path, and moves it there only once it is complete.
// Its error is fs.ErrExist if there is a file already and overwrite is false.
func Write(path string, overwrite bool, fill func(io.Writer) error) error {
	return write(path, overwrite, 0o644, fill)
}

// WritePrivate is Write for a file that only its owner may read. It overwrites.
func WritePrivate(path string, fill func(io.Writer) error) error {
	return write(path, true, 0o600, fill)
}

func write(path string, overwrite bool, mode fs.FileMode, fill func(io.Writer) error) error {
	info, err := os.Stat(path)
	switch {
	case err == nil && !overwrite:
		return &fs.PathError{Op: "write", Path: path, Err: fs.ErrExist}
	case err == nil && !info.Mode().IsRegular(): // a device or a pipe must not be replaced
		file, err := Create(path, true)
		if err != nil {
			return err
		}
		return errors.Join(fill(file), file.Close())
	case err == nil: // a link stays one, and a private file stays private
		if target, err := filepath.EvalSymlinks(path); err == nil {
			path = target
		}
		mode = info.Mode().Perm() & (mode | mode>>1)
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".hotwash-*")
	if err != nil {
		return explain(path, err)
	}
	out := bufio.NewWriter(draft)
	if err = errors.Join(fill(out), out.Flush(), draft.Chmod(mode), draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	return nil
}
