package atomicfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// File is a file that is being written. The caller must end it with Close, CutShort or Discard. Only the first such
// call affects the file.
type File struct {
	request
	// target is the path with its symbolic links resolved, so that writing to a link does not replace the link.
	target string
	// draft is the open file that receives the writes. It is a temporary file beside the target or, if inPlace is set,
	// the target itself.
	draft   *os.File
	inPlace bool
	// device is set for a device or a pipe, which must never be replaced or removed.
	device bool
	unlock func()
	// fault is the error from the latest write, or nil.
	fault error
	// finished is set once the draft has become the target.
	finished bool
}

// request says which file to write, and how.
type request struct {
	path      string
	overwrite bool
	mode      fs.FileMode
	// growing is set if the file is useful even when incomplete, so that a failure keeps what was written.
	growing bool
}

// Create opens a file that is useful even when incomplete, such as a recording. A new file is written directly under
// its own name. A file that is to replace another is written beside it, as NAME.unfinished-N.EXT, so that a crash loses
// neither. The errors are the same as for Write.
func Create(path string, overwrite bool) (*File, error) {
	return open(request{path: path, overwrite: overwrite, mode: shared, growing: true})
}

// CreateFresh is like Create, but picks an unused name: the stem, a number if one is needed, and the extension.
func CreateFresh(stem, extension string) (*File, error) {
	path := stem + extension
	for n := 2; ; n++ {
		f := &File{request: request{path: path, mode: shared, growing: true}, target: path, unlock: func() {}}
		err := unfinished.add(f, f.openInPlace)
		if err == nil {
			return f, nil
		}
		if !errors.Is(err, fs.ErrExist) {
			return nil, explain(path, err)
		}
		path = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
}

func open(r request) (*File, error) {
	f := &File{request: r, unlock: func() {}}
	start := f.start
	info, err := os.Stat(r.path)
	switch {
	case err != nil || info.Mode().IsRegular():
	case info.IsDir():
		return nil, fmt.Errorf("%s: it is a folder", r.path)
	case !r.overwrite:
		return nil, explain(r.path, fs.ErrExist)
	default:
		// Opening a pipe waits for its reader, which must not hold up the other files.
		f.draft, err = os.OpenFile(r.path, os.O_WRONLY, 0)
		if err != nil {
			return nil, explain(r.path, err)
		}
		f.device = true
		f.inPlace = true
		start = func() error { return nil }
	}

	err = unfinished.add(f, start)
	if err != nil {
		f.unlock()
		return nil, explain(r.path, err)
	}
	return f, nil
}

// start takes the target's lock, and opens the draft.
func (f *File) start() (err error) {
	f.target, err = resolve(f.path)
	if err != nil {
		return err
	}
	unlock, err := lock(f.target)
	if err != nil {
		return err
	}
	f.unlock = unlock

	earlier, err := os.Stat(f.target)
	switch {
	case err == nil && !f.overwrite:
		return fs.ErrExist
	case err == nil:
		// Keep the earlier file's permissions, as far as the request allows: a private request allows none to others,
		// and a shared one allows them all but execution.
		f.mode = earlier.Mode().Perm() & (f.mode | f.mode>>1)
	case !errors.Is(err, fs.ErrNotExist):
		return err
	case f.growing:
		return f.openInPlace()
	}
	return f.openBeside()
}

func (f *File) openInPlace() (err error) {
	f.inPlace = true
	f.draft, err = os.OpenFile(f.target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, f.mode)
	return err
}

func (f *File) openBeside() (err error) {
	folder, name := filepath.Split(f.target)
	pattern := ".hotwash-*"
	if f.growing {
		extension := filepath.Ext(name)
		pattern = strings.TrimSuffix(name, extension) + ".unfinished-*" + extension
	}
	f.draft, err = os.CreateTemp(cmp.Or(folder, "."), pattern)
	if err != nil {
		return err
	}
	_ = f.draft.Chmod(f.mode) // some file systems have no permissions
	return nil
}

// Name returns the path that was asked for.
func (f *File) Name() string { return f.path }

// Write implements io.Writer. After a failure, the caller may retry with the unwritten bytes. If the retry succeeds,
// the file still counts as complete.
func (f *File) Write(p []byte) (int, error) {
	n, err := f.draft.Write(p)
	f.fault = explain(f.path, err)
	return n, f.fault
}

// CanBeReadBack is false for a device or a pipe.
func (f *File) CanBeReadBack() bool { return !f.device }

// ReadBack returns what has been written, whether or not the file has been ended.
func (f *File) ReadBack() ([]byte, error) {
	if f.finished {
		return os.ReadFile(f.target)
	}
	return os.ReadFile(f.draft.Name())
}

// Close moves the finished file to its path. If the last write failed, or the move fails, any earlier file at that path
// is left unchanged.
func (f *File) Close() error {
	if f.fault == nil && !f.device {
		f.fault = explain(f.path, f.draft.Sync())
	}
	if f.fault != nil {
		return f.CutShort(f.fault)
	}
	return unfinished.remove(f, func() error {
		err := f.draft.Close()
		if err == nil {
			err = f.putInPlace()
		}
		if err != nil {
			return f.giveUp(explain(f.path, err))
		}
		f.finished = true
		return nil
	})
}

func (f *File) putInPlace() error {
	if f.inPlace {
		return nil
	}
	if !f.overwrite {
		// Unlike a rename, a link fails if a program that takes no lock has written there meanwhile.
		err := os.Link(f.draft.Name(), f.target)
		if err == nil {
			return os.Remove(f.draft.Name())
		}
		if errors.Is(err, fs.ErrExist) {
			return fs.ErrExist
		}
	}
	return os.Rename(f.draft.Name(), f.target)
}

// CutShort ends a file that an error has left incomplete. It returns that error, extended to say where the partial file
// is if it has been kept.
func (f *File) CutShort(fault error) error {
	return cmp.Or(unfinished.remove(f, func() error { return f.giveUp(fault) }), fault)
}

// Discard ends a file, and leaves nothing of it.
func (f *File) Discard() {
	_ = unfinished.remove(f, func() error { // the caller has a fault of its own to report
		f.growing = false
		return f.giveUp(nil)
	})
}

// giveUp closes and removes the draft, and returns fault. The draft of a growing file is kept unless it is empty, and
// the error then says where it is.
func (f *File) giveUp(fault error) error {
	_ = f.draft.Close() // it may be closed already
	if f.device {
		return fault
	}
	info, err := os.Stat(f.draft.Name())
	if f.growing && err == nil && info.Size() > 0 {
		return fmt.Errorf("%w; the part that was written is in %s", fault, f.draft.Name())
	}
	_ = os.Remove(f.draft.Name()) // nothing more can be done if that fails too
	return fault
}

// explain rewrites an error to name the path that the user gave, instead of the draft's temporary path.
func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: there is no folder %s to write it in", path, filepath.Dir(path))
	}
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}
