package atomicfile

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Inputs lists the paths of the files that an output is made from. Paths that do not exist are ignored.
type Inputs []string

// Check returns an error if writing to a path would replace one of the inputs, by whatever link or spelling.
func (in Inputs) Check(output string) error {
	existing, err := os.Stat(output)
	if err != nil || !existing.Mode().IsRegular() {
		return nil //nolint:nilerr // there is no file to lose
	}
	for _, path := range in {
		input, err := os.Stat(path)
		if err != nil || !os.SameFile(input, existing) {
			continue
		}
		if path == output {
			return fmt.Errorf("%s is an input, so it cannot be the output too; choose another name", output)
		}
		return fmt.Errorf("%s is the input %s, so it cannot be the output too; choose another name", output, path)
	}
	return nil
}

// Same reports whether writing to two paths would write one file, which need not exist yet.
func Same(a, b string) bool {
	canonical := func(path string) string {
		target, _ := resolve(path) // a path that cannot be resolved is compared as it is
		absolute, _ := filepath.Abs(cmp.Or(target, path))
		return absolute
	}
	return canonical(a) == canonical(b) || Inputs{a}.Check(b) != nil
}

// resolve follows the symbolic links in a path. The path's last element need not exist.
func resolve(path string) (string, error) {
	const maxLinks = 40
	for range maxLinks {
		// Split leaves "link/.." for the system to read, where Dir and Join would shorten it.
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(cmp.Or(folder, "."))
		if err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
		next, err := os.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // it is no link
		}
		path = next
		if !filepath.IsAbs(next) {
			path = folder + string(filepath.Separator) + next
		}
	}
	return "", errors.New("its links go round in a circle")
}
