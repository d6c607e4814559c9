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

	"hotwash/internal/app/settings"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/base/text"
	"hotwash/internal/recording"
)

// Read reads every recording in a folder and its subfolders, and returns them oldest first. It returns an error in
// faults for each file that it cannot read. Results are cached in the user's data folder, so only new and changed
// recordings are parsed.
func Read(ctx context.Context, folder string, progress func(done, total int)) (all []Attempt, faults []error) {
	cache := loadCache()
	cacheChanged := false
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
			cache[path] = cacheEntry{Stamp: stamps[path], Attempt: a, Kind: a.Kind, Owner: a.Owner}
			cacheChanged = true
		}

		notes, err := shelf.Notes(cache[path].Owner)
		if err != nil {
			faults = append(faults, err)
		}
		all = append(all, cache[path].withNotes(notes))
	}

	if cacheChanged {
		saveCache(cache)
	}
	markCopies(all)
	Number(all)
	return all, faults
}

// withNotes returns the cached attempt with the trainee's name and the remark from the recording's notes applied.
func (k cacheEntry) withNotes(notes recording.Notes) Attempt {
	a := k.Attempt
	a.Kind = k.Kind
	a.Owner = k.Owner
	a.Trainee = text.OneLine(cmp.Or(notes.Trainee, a.Trainee))
	a.Mission = text.OneLine(a.Mission)
	a.Remark = text.Printable(notes.Remark)
	return a
}

func cachePath() string { return filepath.Join(settings.DataFolder(), "library.json") }

// loadCache returns the cached attempts by path. If the cache file is missing or damaged, it returns an empty cache.
func loadCache() map[string]cacheEntry {
	var cache map[string]cacheEntry
	data, err := os.ReadFile(cachePath())
	if err != nil || json.Unmarshal(data, &cache) != nil || cache == nil {
		return map[string]cacheEntry{}
	}
	return cache
}

// saveCache writes the cache file. It ignores errors, because a missing cache only makes the next Read slower.
func saveCache(cache map[string]cacheEntry) {
	if os.MkdirAll(filepath.Dir(cachePath()), 0o755) != nil {
		return
	}
	const overwrite = true
	_ = atomicfile.Write(cachePath(), overwrite, func(w io.Writer) error { return json.NewEncoder(w).Encode(cache) })
}

// markCopies finds files that hold the same recording, and marks all but one of them as a Copy.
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

// isCopyOf reports whether, of two files of the same recording, a is the copy and other the original. The original is
// the file that has a remark, or else the older file, or else the one with the shorter path.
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
