// Package atomicfile writes files so that nothing is lost. A file is replaced only by a whole one, only when that is
// asked for, by one writer at a time, and never if it is one of the Inputs that it is made from.
package atomicfile

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"time"
)

// Who may read a new file.
const (
	shared  fs.FileMode = 0o644
	private fs.FileMode = 0o600
)

// Write fills a hidden file beside path, and moves it there only once it is complete.
// Its error is fs.ErrExist if there is a file already and overwrite is false, and ErrBusy if another writer has it.
func Write(path string, overwrite bool, fill func(io.Writer) error) error {
	return write(request{path: path, overwrite: overwrite, mode: shared}, fill)
}

// WriteBytes is Write for contents that are at hand.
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

// Update is Write for a small file that several programs may change. It waits its turn, and no other writer comes
// between what fill reads of the file and what it writes.
func Update(path string, fill func(io.Writer) error) error {
	const (
		patience = 10 * time.Second
		tryEvery = 5 * time.Millisecond
	)
	began := time.Now()
	for {
		err := Write(path, true, fill)
		if !errors.Is(err, ErrBusy) || time.Since(began) > patience {
			return err
		}
		time.Sleep(tryEvery)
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
