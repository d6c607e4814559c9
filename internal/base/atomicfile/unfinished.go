package atomicfile

import (
	"errors"
	"sync"
)

var errEnding = errors.New("the program is ending")

// register holds the files that are being written, so that they can be cleared away when the program must end.
type register struct {
	mu        sync.Mutex
	files     map[*File]bool
	abandoned bool
}

var unfinished = register{files: map[*File]bool{}}

// Abandon is for a program that is about to exit. It removes the drafts and locks of all files that are still being
// written, but keeps partial files that were opened by Create or CreateFresh. No file can be started or replaced
// afterwards.
func Abandon() {
	unfinished.mu.Lock()
	defer unfinished.mu.Unlock()
	unfinished.abandoned = true
	for f := range unfinished.files {
		_ = f.giveUp(errEnding) // there is nobody left to tell
		f.unlock()
	}
	clear(unfinished.files)
}

// add calls start to open a file, and registers the file if that succeeds.
func (r *register) add(f *File, start func() error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.abandoned {
		return errEnding
	}
	err := start()
	if err != nil {
		return err
	}
	r.files[f] = true
	return nil
}

// remove unregisters a file, calls end to finish it, and releases its lock. It does nothing if the file has already
// ended.
func (r *register) remove(f *File, end func() error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.abandoned {
		return errEnding
	}
	if !r.files[f] {
		return nil
	}
	delete(r.files, f)
	defer f.unlock()
	return end()
}
