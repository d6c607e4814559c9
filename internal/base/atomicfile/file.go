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

// File is a file that is being written. Close, CutShort or Discard ends it, and after the first the others do nothing.
type File struct {
	request
	// target is the path with its links followed, so that a link stays one.
	target string
	// draft takes what is written. It is beside the target, unless inPlace is set.
	draft   *os.File
	inPlace bool
	// device is set for a device or a pipe, which must never be replaced or removed.
	device bool
	unlock func()
	// fault is that of the latest write.
	fault error
}

type request struct {
	path      string
	overwrite bool
	mode      fs.FileMode
	// growing is set if a part of the file is worth having.
	growing bool
}

// Create opens a file of which every part is worth having, such as a recording. A new one grows under its own name.
// One that is to replace another grows beside it, as NAME.unfinished-N.EXT, so that a crash loses neither.
// Its errors are those of Write.
func Create(path string, overwrite bool) (*File, error) {
	return open(request{path: path, overwrite: overwrite, mode: shared, growing: true})
}

// CreateFresh is Create under a name that no other file has: the stem, a number if one is needed, and the extension.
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
		f.mode = earlier.Mode().Perm() & (f.mode | f.mode>>1) // a private file stays private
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
	_ = f.draft.Chmod(f.mode) // some disks have no modes
	return nil
}

// Name returns the path that was asked for.
func (f *File) Name() string { return f.path }

// Write implements io.Writer. After a failure the caller may try the rest again, and the file is whole if that works.
func (f *File) Write(p []byte) (int, error) {
	n, err := f.draft.Write(p)
	f.fault = explain(f.path, err)
	return n, f.fault
}

// Close puts the file in its place. If it is not whole, or that fails, any earlier file is left as it is.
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

// CutShort ends a file that a fault has kept from being whole. It returns the fault, with where any part is kept.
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

// giveUp removes the draft, unless it is worth having.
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

// explain words a failure by the path that the user gave, and not by the draft's.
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
