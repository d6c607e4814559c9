// Package atomicfile writes files so that no data is lost. An existing file is replaced only by a complete one, only if
// the caller asks to overwrite it, and by one writer at a time. Inputs lets a caller check that an output would not
// replace one of the files that it is made from.
package atomicfile

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"time"
)

// The permissions of a new file: readable by everyone, or only by its owner.
const (
	shared  fs.FileMode = 0o644
	private fs.FileMode = 0o600
)

// Write has fill write a hidden file beside path, and moves that file to path only once it is complete. The error is
// fs.ErrExist if the file exists and overwrite is false, and ErrBusy if another writer is writing it.
func Write(path string, overwrite bool, fill func(io.Writer) error) error {
	return write(request{path: path, overwrite: overwrite, mode: shared}, fill)
}

// WriteBytes is like Write, but takes the contents as a slice.
func WriteBytes(path string, overwrite bool, data []byte) error {
	return Write(path, overwrite, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// WritePrivate is Write for a file that only its owner may read. It overwrites.
func WritePrivate(path string, fill func(io.Writer) error) error {
	return write(request{path: path, overwrite: true, mode: private}, fill)
}

// Update is like Write, for a small file that several programs may change. It overwrites, and waits for any other
// writer to finish. It holds the lock while fill runs, so fill can safely read the file's old contents.
func Update(path string, fill func(io.Writer) error) error {
	const (
		timeout       = 10 * time.Second
		retryInterval = 5 * time.Millisecond
	)
	began := time.Now()
	for {
		err := write(request{path: path, overwrite: true, mode: shared}, fill)
		if !errors.Is(err, ErrBusy) || time.Since(began) > timeout {
			return err
		}
		time.Sleep(retryInterval)
	}
}

func write(r request, fill func(io.Writer) error) error {
	file, err := open(r)
	if err != nil {
		return err
	}
	defer file.Discard()

	buffered := bufio.NewWriter(file)
	err = fill(buffered)
	if err != nil {
		return err
	}
	err = buffered.Flush()
	if err != nil {
		return err
	}
	return file.Close()
}
