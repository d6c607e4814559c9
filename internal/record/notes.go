package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/safefile"
)

// Notes is what a reviewer has added to a recording. It is kept in a file beside that, so the recording is never written to again.
type Notes struct {
	Format int `json:"format"`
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
func (b Bookmark) Tick() event.Tick { return event.TickAt(geom.Clamp(b.T, 0, event.Latest.Seconds())) }

const notesFormat, notesSuffix = 1, ".notes.json"

// ReadNotes reads those of the recording at a path. With no file there are none.
func ReadNotes(recording string) (n Notes, err error) {
	data, err := os.ReadFile(recording + notesSuffix)
	if errors.Is(err, fs.ErrNotExist) || recording == "" {
		return n, nil
	} else if err == nil {
		err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &n)
	}
	if err == nil && n.Format > notesFormat {
		err = errors.New("a newer Hotwash wrote them")
	}
	if err != nil {
		return Notes{}, fmt.Errorf("%s: the notes cannot be read, and are left as they are: %w", recording+notesSuffix, err)
	}
	return n, nil
}

// ChangeNotes changes the notes as they now are on disk, and returns them.
func ChangeNotes(recording string, change func(*Notes)) (Notes, error) {
	n, err := ReadNotes(recording)
	if err != nil {
		return n, err
	}
	change(&n)
	slices.SortStableFunc(n.Bookmarks, func(a, b Bookmark) int { return int(a.Tick() - b.Tick()) })
	n.Format = notesFormat
	return n, safefile.Write(recording+notesSuffix, true, func(w io.Writer) error { return json.NewEncoder(w).Encode(n) })
}
