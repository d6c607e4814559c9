package sandbox

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"hotwash/internal/base/text"
)

// asUTF8 converts a script to UTF-8, from whichever encoding its editor saved it in.
func asUTF8(file string, source []byte) ([]byte, error) {
	decoded, err := text.Decode(source)
	if err != nil {
		return nil, &Error{file, 0, err.Error() + "; save it as UTF-8"}
	}
	return decoded, nil
}

// ReadText returns a script as UTF-8, or "" if it cannot be read as text.
func ReadText(path string) string {
	source, _ := ReadSource(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	decoded, _ := asUTF8(path, source)
	return string(decoded)
}

// ReadSource reads a script. It stops one byte past MaxSourceBytes, which is enough to show that the file is too large.
func ReadSource(folder fs.FS, name string) ([]byte, error) {
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(file, MaxSourceBytes+1))
	return text, errors.Join(err, file.Close())
}
