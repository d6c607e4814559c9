package recording

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"github.com/adrg/xdg"

	"hotwash/internal/base/atomicfile"
)

// Folder returns the path of one of Hotwash's folders in the user's data directory, such as "recordings".
func Folder(kind string) string {
	home := os.Getenv("XDG_DATA_HOME") // xdg reads this only at start; read it now, on every system
	if !filepath.IsAbs(home) {
		home = xdg.DataHome
	}
	return filepath.Join(home, "hotwash", kind)
}

// Slug makes a title safe to use in a file's name.
func Slug(title string) string {
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	slug := []rune(strings.Join(words, "-"))
	if len(slug) == 0 {
		return "mission"
	}
	return string(slug[:min(len(slug), 40)])
}

// CreateFresh creates a file for a recording in the user's folder, under a name that no other has.
func CreateFresh(title string, now time.Time) (*atomicfile.File, error) {
	folder := Folder("recordings")
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return nil, err
	}
	return atomicfile.CreateFresh(filepath.Join(folder, Slug(title)+now.Format("-20060102-150405")), Extension)
}

// KeepCopy saves a recording that came from elsewhere into the user's folder, unless an identical file is there
// already. It returns the file's path.
func KeepCopy(r *Recording, data []byte) (string, error) {
	others, _ := fs.Glob(os.DirFS(Folder("recordings")), Slug(r.Title)+"-*"+Extension) // a slug has no wildcards
	for _, name := range others {
		path := filepath.Join(Folder("recordings"), name)
		info, err := os.Stat(path)
		if err == nil && info.Size() == int64(len(data)) {
			there, err := os.ReadFile(path)
			if err == nil && bytes.Equal(there, data) {
				return path, nil
			}
		}
	}
	return SaveFresh(r.Title, r.Recorded.Local(), data)
}

// SaveFresh writes a finished recording to a new file in the user's folder, and returns the path. It leaves no file
// behind if it fails.
func SaveFresh(title string, made time.Time, data []byte) (string, error) {
	file, err := CreateFresh(title, made)
	if err != nil {
		return "", err
	}
	defer file.Discard()
	_, err = file.Write(data)
	if err != nil {
		return "", err
	}
	return file.Name(), file.Close()
}
