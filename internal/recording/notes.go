package recording

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hotwash/internal/base/atomicfile"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// Notes is what a reviewer has added to a recording. It is kept in a file beside that, so the recording is never
// written to again.
type Notes struct {
	Format int `json:"format"`
	// Recording is the identity of the one that they are about. The first release went by the file's name alone.
	Recording string `json:"recording,omitempty"`
	// Trainee takes the place of the name in the header, and Remark is the instructor's mark.
	Trainee   string     `json:"trainee,omitempty"`
	Remark    string     `json:"remark,omitempty"`
	Bookmarks []Bookmark `json:"bookmarks"`
}

// Bookmark is a moment, with a note and lines drawn on the map.
type Bookmark struct {
	T       float64     `json:"t"`
	Text    string      `json:"text"`
	Drawing []geom.Path `json:"drawing,omitempty"`
}

// Tick returns its time.
func (b Bookmark) Tick() event.Tick {
	return event.TickAt(geom.Clamp(b.T, 0, event.Latest.Seconds()))
}

const (
	notesFormat = 1
	notesSuffix = ".notes.json"
)

// NotesPath returns where the notes of the recording at a path are first looked for.
func NotesPath(recording string) string { return recording + notesSuffix }

// Owner is as much of a recording as tells which notes are its own.
type Owner struct {
	Path, Identity string
	// Made is a time before which nobody can have written notes on it.
	Made time.Time
}

// Owner returns the recording as the owner of notes.
func (r *Recording) Owner() Owner {
	owner := Owner{Path: r.Path, Identity: r.Identity(), Made: r.Recorded}
	info, err := os.Stat(r.Path)
	if err == nil && r.ID != "" { // the header's time is only to the second
		owner.Made = info.ModTime()
	}
	return owner
}

// notesFile is a file of notes as it was read.
type notesFile struct {
	Notes
	path     string
	modified time.Time
	fault    error
}

func readNotesFile(path string) notesFile {
	file := notesFile{path: path}
	data, err := os.ReadFile(path)
	if err == nil {
		data, err = text.Decode(data)
	}
	if err == nil {
		err = json.Unmarshal(data, &file.Notes)
	}
	if err == nil && file.Format > notesFormat {
		err = errors.New("a newer Hotwash wrote them")
	}
	if err != nil {
		return notesFile{
			path:  path,
			fault: fmt.Errorf("%s: the notes cannot be read, and are left as they are: %w", path, err),
		}
	}
	if info, err := os.Stat(path); err == nil {
		file.modified = info.ModTime()
	}
	return file
}

func (f notesFile) belongsTo(o Owner) bool {
	if f.Recording != "" {
		return f.Recording == o.Identity
	}
	return f.path == NotesPath(o.Path) && (f.fault != nil || !f.modified.Before(o.Made))
}

// Shelf finds the notes of many recordings, and reads each folder only once. The zero value is ready to use.
type Shelf struct {
	folders map[string][]notesFile
}

// find returns the file of a recording's notes: the one under its name if that is its own, or else any in its folder.
func (s *Shelf) find(o Owner) (notesFile, bool) {
	named := readNotesFile(NotesPath(o.Path))
	if !errors.Is(named.fault, fs.ErrNotExist) && named.belongsTo(o) {
		return named, true
	}
	for _, file := range s.filesIn(filepath.Dir(o.Path)) {
		if file.Recording == o.Identity {
			return file, true
		}
	}
	return notesFile{}, false
}

func (s *Shelf) filesIn(folder string) []notesFile {
	files, read := s.folders[folder]
	if read {
		return files
	}
	entries, _ := os.ReadDir(folder) // one that cannot be listed has none to find
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), notesSuffix) {
			files = append(files, readNotesFile(filepath.Join(folder, entry.Name())))
		}
	}
	if s.folders == nil {
		s.folders = map[string][]notesFile{}
	}
	s.folders[folder] = files
	return files
}

// Notes reads those of a recording. With no file there are none.
func (s *Shelf) Notes(o Owner) (Notes, error) {
	if o.Path == "" {
		return Notes{}, nil
	}
	file, _ := s.find(o)
	return file.Notes, file.fault
}

// ReadNotes reads those of one recording.
func ReadNotes(o Owner) (Notes, error) { return new(Shelf).Notes(o) }

// ChangeNotes changes a recording's notes as they now are on disk, and returns them.
func ChangeNotes(o Owner, change func(*Notes)) (n Notes, err error) {
	file, found := new(Shelf).find(o)
	if !found {
		file.path = freeNotesPath(o)
	}
	err = atomicfile.Update(file.path, func(w io.Writer) error {
		current := readNotesFile(file.path)
		if current.fault != nil && !errors.Is(current.fault, fs.ErrNotExist) {
			return current.fault
		}
		n = current.Notes
		change(&n)
		slices.SortStableFunc(n.Bookmarks, func(a, b Bookmark) int { return int(a.Tick() - b.Tick()) })
		n.Format, n.Recording = notesFormat, o.Identity
		return json.NewEncoder(w).Encode(n)
	})
	return n, err
}

// freeNotesPath returns where a recording's first notes go. Another's that are under its name are left there.
func freeNotesPath(o Owner) string {
	named := readNotesFile(NotesPath(o.Path))
	if errors.Is(named.fault, fs.ErrNotExist) || named.belongsTo(o) {
		return named.path
	}
	return NotesPath(o.Path + "." + Slug(o.Identity))
}
