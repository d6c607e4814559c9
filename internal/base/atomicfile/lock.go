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

// lock keeps other writers away from target by locking a hidden file beside it. If the program dies, the operating
// system frees the lock, and the next writer removes the lock file.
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
		_ = held.Unlock() // the last holder removed this lock file as we opened it, so try again with a new one
	}
}

// isCurrent reports whether the file that was locked is still the one at the lock's path.
func isCurrent(held *flock.Flock) bool {
	ours, err := held.Stat()
	if err != nil {
		return true // there is no telling, and trying again would not help
	}
	there, err := os.Stat(held.Path())
	return err == nil && os.SameFile(ours, there)
}

// release unlocks and removes a lock file, in an order that never removes it while the next writer holds it. Errors are
// ignored, because at worst an empty file is left behind.
func release(held *flock.Flock) {
	if runtime.GOOS == "windows" { // Windows cannot remove a file that is open
		_ = held.Unlock()
		_ = os.Remove(held.Path())
		return
	}
	_ = os.Remove(held.Path())
	_ = held.Unlock()
}
