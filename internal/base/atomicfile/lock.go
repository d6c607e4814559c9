package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
)

// ErrBusy is the error when another writer has a file.
var ErrBusy = errors.New("another command is writing it; wait for that to end, or choose another name")

// lock keeps other writers from a file, by a hidden one beside it. The system frees the lock if the program dies,
// and the next writer clears that file away.
func lock(target string) (unlock func(), err error) {
	folder, name := filepath.Split(target)
	path := folder + "." + name + ".lock"
	for {
		held := flock.New(path, flock.SetPermissions(shared))
		locked, err := held.TryLock()
		if err != nil {
			// Some network disks have no locks. Each writer still has a draft of its own there.
			return func() { _ = os.Remove(path) }, nil //nolint:nilerr // as above
		}
		if !locked {
			return nil, ErrBusy
		}
		if isCurrent(held) {
			return func() { release(held) }, nil
		}
		_ = held.Unlock() // its last holder removed it as we opened it, so it keeps nobody out
	}
}

func isCurrent(held *flock.Flock) bool {
	ours, err := held.Stat()
	if err != nil {
		return true // there is no telling, and trying again would not help
	}
	there, err := os.Stat(held.Path())
	return err == nil && os.SameFile(ours, there)
}

// release removes a lock's file, but never from under its next holder. A failure leaves only an empty file.
func release(held *flock.Flock) {
	if runtime.GOOS == "windows" { // which removes no file that anyone has open
		_ = held.Unlock()
		_ = os.Remove(held.Path())
		return
	}
	_ = os.Remove(held.Path())
	_ = held.Unlock()
}
