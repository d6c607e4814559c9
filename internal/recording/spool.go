package recording

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"hotwash/internal/base/atomicfile"
)

// spoolKeeps is how many bytes a spool keeps in memory, of those that are safely in its file.
const spoolKeeps = 32 << 20

// Spool writes a recording to a file and keeps its end in memory too, so that a full disk does not stop the run. Data
// that could not be written is tried again with each later write. Its methods may be called from any goroutine.
type Spool struct {
	file disk
	// Path is the path of the file.
	Path string

	mu sync.Mutex
	// data is what follows the bytes that have been let go, and written counts those of it that are in the file.
	data           []byte
	letGo, written int
	fault          error
}

// disk is what a spool needs of an atomicfile.File.
type disk interface {
	io.WriteCloser
	CutShort(fault error) error
	CanBeReadBack() bool
	ReadBack() ([]byte, error)
}

// NewSpool returns a spool that writes to a file, and takes ownership of that file.
func NewSpool(file *atomicfile.File) *Spool { return &Spool{file: file, Path: file.Name()} }

// SpoolFresh returns a spool that writes to a new file in the user's folder.
func SpoolFresh(title string) (*Spool, error) {
	file, err := CreateFresh(title, time.Now())
	if err != nil {
		return nil, fmt.Errorf("cannot start the recording: %w", err)
	}
	return NewSpool(file), nil
}

// Write never fails. Err reports whether the file is missing some of the data.
func (s *Spool) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.data = append(s.data, p...)
	n, err := s.file.Write(s.data[s.written:])
	s.written += n
	s.fault = err
	if s.written > spoolKeeps && s.file.CanBeReadBack() {
		s.data = slices.Clone(s.data[s.written:])
		s.letGo += s.written
		s.written = 0
	}
	return len(p), nil
}

// Err returns the error from the last write to the file, or nil if the file is up to date.
func (s *Spool) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.fault
}

// Bytes returns all that has been recorded.
func (s *Spool) Bytes() ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.letGo == 0 {
		return s.data, nil
	}

	saved, err := s.file.ReadBack()
	if err != nil {
		return nil, err
	}
	if len(saved) < s.letGo {
		return nil, fmt.Errorf("%s: another program has cut the recording short", s.Path)
	}
	return append(saved[:s.letGo], s.data...), nil
}

// Close closes the file. Err returns the same error afterwards.
func (s *Spool) Close() error {
	_, _ = s.Write(nil) // a last try, which Err reports
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fault = cmp.Or(s.file.Close(), s.fault)
	return s.fault
}

// CutShort closes the file of a run that has failed, without replacing any existing file. It returns the fault, with
// the location of the partial file added.
func (s *Spool) CutShort(fault error) error { return s.file.CutShort(fault) }

// Open reads the recording. It marks the recording as not whole if the file is incomplete.
func (s *Spool) Open() (*Recording, error) {
	data, err := s.Bytes()
	if err != nil {
		return nil, err
	}
	r, err := Read(data)
	if err != nil {
		return nil, err
	}
	r.Path = s.Path
	if s.Err() != nil {
		r.Whole = false
		r.Missing = []string{"the end of its file, which could not be written; nothing is missing here"}
	}
	return r, nil
}
