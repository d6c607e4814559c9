package sandbox

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// asUTF8 accepts the byte order marks and UTF-16 that editors save, and refuses other encodings by line.
func asUTF8(file string, source []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), source)
	if err != nil {
		return nil, &Error{file, 0, err.Error()}
	}
	for i, line := range bytes.Split(text, []byte("\n")) {
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, &Error{file, i + 1, "this is not UTF-8 text; save the file as UTF-8"}
		}
	}
	return text, nil
}

// ReadText returns a script as UTF-8, or nothing if it cannot be read as text.
func ReadText(path string) string {
	source, _ := ReadSource(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	text, _ := asUTF8(path, source)
	return string(text)
}

// ReadSource reads a script, but no more of it than is needed to find that it is too large.
func ReadSource(folder fs.FS, name string) ([]byte, error) {
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(file, MaxSourceBytes+1))
	return text, errors.Join(err, file.Close())
}
