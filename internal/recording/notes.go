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

// Notes is what a reviewer has added to a recording. The notes are kept in a file beside the recording, so that the
// recording itself is never rewritten.
type Notes struct {
	Format int `json:"format"`
	// Recording is the Identity of the recording that the notes are about. Notes from the first release lack it, and
	// are matched by their file's name.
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

// Tick returns the bookmark's time.
func (b Bookmark) Tick() event.Tick {
	return event.TickAt(geom.Clamp(b.T, 0, event.Latest.Seconds()))
}

const (
	notesFormat = 1
	notesSuffix = ".notes.json"
)

// NotesPath returns the first place to look for the notes of the recording at a path.
func NotesPath(recording string) string { return recording + notesSuffix }

// Owner holds the facts about a recording that are needed to find its notes.
type Owner struct {
	Path, Identity string
	// Made is the earliest time at which notes on the recording could have been written.
	Made time.Time
}

// Owner returns the recording as the owner of notes.
func (r *Recording) Owner() Owner {
	owner := Owner{Path: r.Path, Identity: r.Identity(), Made: r.Recorded}
	info, err := os.Stat(r.Path)
	if err == nil && r.ID != "" { // the header's time is precise only to the second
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

// belongsTo reports whether a file holds a recording's notes. A file that names no recording does if it has the
// expected path, and is either unreadable or no older than the recording.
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

// find returns the file of a recording's notes. It tries the file at NotesPath first, and then any file in the same
// folder that has the recording's identity.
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
	entries, _ := os.ReadDir(folder) // a folder that cannot be listed is treated as empty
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

// Notes reads a recording's notes. They are empty if the recording has no file of notes.
func (s *Shelf) Notes(o Owner) (Notes, error) {
	if o.Path == "" {
		return Notes{}, nil
	}
	file, _ := s.find(o)
	return file.Notes, file.fault
}

// ReadNotes reads the notes of one recording.
func ReadNotes(o Owner) (Notes, error) { return new(Shelf).Notes(o) }

// ChangeNotes reads a recording's notes from disk, applies a change, writes them back and returns them.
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
		n.Format = notesFormat
		n.Recording = o.Identity
		return json.NewEncoder(w).Encode(n)
	})
	return n, err
}

// freeNotesPath returns the path for a recording's first notes. If another recording's notes are at the usual path, it
// returns a different path and leaves them alone.
func freeNotesPath(o Owner) string {
	named := readNotesFile(NotesPath(o.Path))
	if errors.Is(named.fault, fs.ErrNotExist) || named.belongsTo(o) {
		return named.path
	}
	return NotesPath(o.Path + "." + Slug(o.Identity))
}
