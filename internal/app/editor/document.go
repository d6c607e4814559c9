// Package editor changes a mission by changing its Lua, one value at a time, so that all else in the file stays as it
// was written.
package editor

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"hotwash/game"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/format/luatext"
	"hotwash/internal/recording"
	"hotwash/internal/script/sandbox"
	"hotwash/missions"
)

// Values for the last argument of luatext.File.Add, which says where the first entry of an empty table goes.
const (
	onOwnLine  = true
	onSameLine = false
)

// texts maps the paths of files to their contents.
type texts = map[string]string

// Document is a mission that is being edited: its file, and its map's file if that is in the same folder.
type Document struct {
	Path string
	// Version goes up with each change.
	Version int
	// Notice tells the user of the last thing that the editor did unasked, such as reloading a changed file.
	Notice string

	// now is what is being edited, and onDisk what the files held when they were last read or written.
	now, onDisk  texts
	past, undone []texts
	parsed       map[string]*luatext.File
}

// Open opens a mission's file, and restores any unsaved draft of it. A shipped mission opens as a copy in the user's
// data folder.
func Open(mission string) (*Document, error) {
	const noMission = `%s: there is no mission "Title" { ... } at the top level of the file; ` +
		`hotwash new NAME --map FILE starts one on a map`
	source, isShipped := missions.Source(mission)
	if isShipped {
		mission = filepath.Join(recording.Folder("missions"), recording.Slug(mission)+".lua")
	}
	path, err := filepath.Abs(mission)
	if err != nil {
		return nil, err
	}

	d := &Document{Path: path, onDisk: texts{}}
	saved, err := read(path)
	switch {
	case err == nil:
		d.onDisk[path] = saved
		source = saved
	case !isShipped || !errors.Is(err, fs.ErrNotExist):
		return nil, err
	}
	d.set(texts{path: source})
	if d.mission() == nil {
		return nil, fmt.Errorf(noMission, mission)
	}
	d.restoreDraft()
	return d, nil
}

// restoreDraft brings back work that was never saved, if there is any, as a step that can be undone.
func (d *Document) restoreDraft() {
	var draft texts
	data, err := os.ReadFile(d.draftPath())
	if err != nil || json.Unmarshal(data, &draft) != nil {
		return
	}
	if draft[d.Path] == "" || maps.Equal(draft, d.now) {
		return
	}
	d.past = append(d.past, d.now)
	d.Notice = "Work that was not saved has been brought back. Undo goes back to the file."
	d.set(draft)
}

func read(path string) (string, error) {
	data, err := sandbox.ReadSource(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	pathErr := new(fs.PathError)
	switch {
	case errors.As(err, &pathErr):
		return "", fmt.Errorf("%s: %w", path, pathErr.Err)
	case len(data) > sandbox.MaxSourceBytes:
		return "", fmt.Errorf("%s: the file is larger than %d MB", path, sandbox.MaxSourceBytes>>20)
	case !utf8.Valid(data) || strings.Contains(string(data), "\x00"):
		return "", fmt.Errorf("%s: the editor opens only UTF-8; save the file as that", path)
	}
	return string(data), err
}

// set makes now the current texts, and parses those that have changed. If the mission names a map file that is not
// among them, it reads that too.
func (d *Document) set(now texts) {
	old := d.parsed
	d.now = maps.Clone(now)
	d.parsed = map[string]*luatext.File{}
	d.Version++
	parse := func(path string) {
		d.parsed[path] = old[path]
		if old[path] == nil || old[path].Text != d.now[path] {
			d.parsed[path] = luatext.Parse(d.now[path])
		}
	}
	for path := range now {
		parse(path)
	}
	path := d.mapPath()
	if path != "" && d.parsed[path] == nil {
		if text, err := read(path); err == nil {
			d.now[path] = text
			d.onDisk[path] = text
			parse(path)
		}
	}
}

// mapPath returns the path of the map file that the mission names, which need not exist. It returns "" if the mission
// names no file inside its own folder.
func (d *Document) mapPath() string {
	name := d.resolve(d.mission().Field("map"))
	if name == nil || name.Kind != luatext.String {
		return ""
	}
	file := strings.TrimSuffix(name.Text, ".lua") + ".lua"
	if !filepath.IsLocal(file) {
		return ""
	}

	root, err := os.OpenRoot(filepath.Dir(d.Path))
	if err == nil {
		_, err = root.Stat(file) // Stat fails on a symbolic link that leads out of the folder
		_ = root.Close()         // nothing was written, so the error does not matter
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	return filepath.Join(filepath.Dir(d.Path), file)
}

// change runs do, and records all of its edits as one undo step. If do fails, they are rolled back.
func (d *Document) change(do func() error) error {
	before := d.now
	if err := do(); err != nil {
		d.set(before)
		return err
	}
	if !maps.Equal(before, d.now) {
		d.past = append(d.past, before)
		d.undone = nil
		d.Notice = ""
		d.keepDraft()
	}
	return nil
}

func (d *Document) apply(path string, edits ...luatext.Edit) {
	now := maps.Clone(d.now)
	now[path] = d.parsed[path].Apply(edits...)
	d.set(now)
}

// Steps returns how many changes can be undone, and how many can be redone.
func (d *Document) Steps() (undo, redo int) { return len(d.past), len(d.undone) }

// Undo takes the last change back.
func (d *Document) Undo() { d.step(&d.past, &d.undone) }

// Redo reapplies the last change that was undone.
func (d *Document) Redo() { d.step(&d.undone, &d.past) }

// step restores the latest version from one history stack, and pushes the current version on to the other.
func (d *Document) step(from, to *[]texts) {
	if last := len(*from) - 1; last >= 0 {
		d.Notice = ""
		*to = append(*to, d.now)
		d.set((*from)[last])
		*from = (*from)[:last]
		d.keepDraft()
	}
}

// Unsaved reports whether any file differs from what is on disk.
func (d *Document) Unsaved() bool {
	for path, text := range d.now {
		if text != d.onDisk[path] {
			return true
		}
	}
	return false
}

func (d *Document) draftPath() string {
	return filepath.Join(recording.Folder("drafts"), fmt.Sprintf("%.8x.json", sha256.Sum256([]byte(d.Path))))
}

// keepDraft writes unsaved work to a draft file, from which Open restores it after a crash or an exit. If nothing is
// unsaved, it removes the draft.
func (d *Document) keepDraft() {
	var err error
	if d.Unsaved() {
		err = write(d.draftPath(), func(w io.Writer) error { return json.NewEncoder(w).Encode(d.now) })
	} else {
		err = os.Remove(d.draftPath())
		if errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
	}
	if err != nil {
		d.Notice = "Unsaved work cannot be kept against a crash: " + err.Error()
	}
}

func write(path string, fill func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	const overwrite = true
	return atomicfile.Write(path, overwrite, fill)
}

// Refresh reloads each file that another program has changed, as one undo step. It reports whether the document
// changed.
func (d *Document) Refresh() bool {
	now := maps.Clone(d.now)
	undoHint := ""
	for path := range d.now {
		text, err := read(path)
		if err == nil && text != "" && text != d.onDisk[path] { // an empty file is probably still being written
			if now[path] != d.onDisk[path] {
				undoHint = " Undo brings your unsaved version back."
			}
			now[path] = text
			d.onDisk[path] = text
		}
	}
	if maps.Equal(now, d.now) {
		return false
	}
	d.past = append(d.past, d.now)
	d.undone = nil
	d.Notice = "The file was changed by another program, and has been loaded again." + undoHint
	d.set(now)
	if undoHint == "" { // otherwise leave the draft alone, as it is the only copy of the user's version on disk
		d.keepDraft()
	}
	return true
}

// Save writes each changed file atomically. If another program has changed a file since it was last read, Save reloads
// it and returns an error instead.
func (d *Document) Save() error {
	if d.Refresh() {
		return errors.New(
			"nothing was saved, as another program has just changed the file; look at that version, or undo to yours, and save again",
		)
	}
	for _, path := range []string{d.mapPath(), d.Path} {
		text, open := d.now[path]
		if open && text != d.onDisk[path] {
			err := write(path, func(w io.Writer) error {
				_, err := io.WriteString(w, text)
				return err
			})
			if err != nil {
				return err
			}
			d.onDisk[path] = text
		}
	}
	d.Notice = ""
	d.keepDraft()
	return nil
}

// Setup returns a setup that plays the mission as it now stands, including unsaved changes.
func (d *Document) Setup() game.Setup {
	return game.Setup{Mission: d.Path, Seed: 1, Instructor: true, Drafts: d.now}
}
