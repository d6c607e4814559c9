package attempts

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"hotwash/internal/base/atomicfile"
	"hotwash/internal/base/text"
	"hotwash/internal/recording"
)

// Read reads every recording in a folder and those beneath it, the oldest first. It names those that it cannot read in
// faults. What it learns of each is kept in the user's folder, so that only new ones take any time.
func Read(ctx context.Context, folder string, progress func(done, total int)) (all []Attempt, faults []error) {
	cache := loadCache()
	learnt := false
	var shelf recording.Shelf
	stamps := recordingsIn(folder)
	for i, path := range slices.Sorted(maps.Keys(stamps)) {
		progress(i, len(stamps))
		if ctx.Err() != nil {
			break
		}
		if cache[path].Stamp != stamps[path] || cache[path].Owner.Path != path {
			a, err := readOne(path)
			if err != nil {
				faults = append(faults, err)
				continue
			}
			cache[path] = known{stamps[path], a, a.Kind, a.Owner}
			learnt = true
		}

		notes, err := shelf.Notes(cache[path].Owner)
		if err != nil {
			faults = append(faults, err)
		}
		all = append(all, cache[path].with(notes))
	}

	if learnt {
		saveCache(cache)
	}
	markCopies(all)
	Number(all)
	return all, faults
}

// with returns the attempt as its notes describe it.
func (k known) with(notes recording.Notes) Attempt {
	a := k.Attempt
	a.Kind = k.Kind
	a.Owner = k.Owner
	a.Trainee = text.OneLine(cmp.Or(notes.Trainee, a.Trainee))
	a.Mission = text.OneLine(a.Mission)
	a.Remark = text.Printable(notes.Remark)
	return a
}

func cachePath() string { return filepath.Join(recording.Folder(""), "library.json") }

// loadCache returns what has been learnt of each path. One that is missing or damaged is just begun again.
func loadCache() map[string]known {
	var cache map[string]known
	data, err := os.ReadFile(cachePath())
	if err != nil || json.Unmarshal(data, &cache) != nil || cache == nil {
		return map[string]known{}
	}
	return cache
}

// saveCache may fail, as without it the next reading is only slower.
func saveCache(cache map[string]known) {
	if os.MkdirAll(filepath.Dir(cachePath()), 0o755) != nil {
		return
	}
	_ = atomicfile.Write(cachePath(), true, func(w io.Writer) error { return json.NewEncoder(w).Encode(cache) })
}

// markCopies leaves one attempt among the files of each recording.
func markCopies(all []Attempt) {
	originals := map[string]*Attempt{}
	for i := range all {
		a := &all[i]
		if !a.Counts() {
			continue
		}
		other := originals[a.Owner.Identity]
		if other != nil && isCopyOf(a, other) {
			a.Kind = Copy
			continue
		}
		if other != nil {
			other.Kind = Copy
		}
		originals[a.Owner.Identity] = a
	}
}

// isCopyOf reports whether one file gives way to another of the same recording: to one that has been marked, or else
// to the older, or else to the shorter name.
func isCopyOf(a, other *Attempt) bool {
	switch {
	case a.Remark != other.Remark:
		return other.Remark != ""
	case !a.Owner.Made.Equal(other.Owner.Made):
		return a.Owner.Made.After(other.Owner.Made)
	default:
		return len(a.File) >= len(other.File)
	}
}
