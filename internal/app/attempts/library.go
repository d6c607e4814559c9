// Package attempts is a folder of recordings, as attempts by trainees at missions.
package attempts

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
)

// Attempt is one recording. Casualties are the killed and the wounded.
type Attempt struct {
	File     string    `json:"file"`
	Trainee  string    `json:"trainee"`
	Mission  string    `json:"mission"`
	Recorded time.Time `json:"recorded"`
	// Number counts the trainee's attempts at the mission, from 1.
	Number     int     `json:"attempt"`
	Seed       int64   `json:"seed"`
	Outcome    string  `json:"outcome"`
	Duration   float64 `json:"duration"`
	Met        int     `json:"objectives_met"`
	Objectives int     `json:"objectives"`
	Friendly   int     `json:"friendly_casualties"`
	Enemy      int     `json:"enemy_casualties"`
	Civilian   int     `json:"civilian_casualties"`
	Shots      int     `json:"shots"`
	// Faults names the findings against it, each once.
	Faults []string `json:"findings"`
	Remark string   `json:"remark"`

	// Kind is set for a recording that is no attempt: a what-if, a clip or a copy.
	Kind  recording.Derivation `json:"-"`
	Owner recording.Owner      `json:"-"`
}

// Copy is the kind of a recording that is in the folder under another name too.
const Copy recording.Derivation = "copy"

// Counts reports whether the recording is an attempt.
func (a Attempt) Counts() bool { return a.Kind == "" }

// known is an attempt that has been read before, with what its file was like then.
type known struct {
	Stamp   string
	Attempt Attempt
	Kind    recording.Derivation
	Owner   recording.Owner
}

// Read reads every recording in a folder and those beneath it, the oldest first. It names those that it cannot read in faults.
// What it learns of each is kept in the user's folder, so that only new ones take any time.
func Read(ctx context.Context, folder string, progress func(done, total int)) (all []Attempt, faults []error) {
	indexPath := filepath.Join(recording.Folder(""), "library.json")
	index := map[string]known{}
	learnt := false
	data, err := os.ReadFile(indexPath)
	if err == nil && json.Unmarshal(data, &index) != nil || index == nil {
		index = map[string]known{} // it is only a cache
	}
	var shelf recording.Shelf
	stamps := recordingsIn(folder)
	for i, path := range slices.Sorted(maps.Keys(stamps)) {
		progress(i, len(stamps))
		if ctx.Err() != nil {
			break
		}
		if index[path].Stamp != stamps[path] || index[path].Owner.Path != path {
			a, err := readOne(path)
			if err != nil {
				faults = append(faults, err)
				continue
			}
			index[path] = known{stamps[path], a, a.Kind, a.Owner}
			learnt = true
		}
		a := index[path].Attempt
		a.Kind, a.Owner = index[path].Kind, index[path].Owner
		notes, err := shelf.Notes(a.Owner)
		if err != nil {
			faults = append(faults, err)
		}
		a.Trainee = text.OneLine(cmp.Or(notes.Trainee, a.Trainee))
		a.Mission, a.Remark = text.OneLine(a.Mission), text.Printable(notes.Remark)
		all = append(all, a)
	}
	if learnt && os.MkdirAll(recording.Folder(""), 0o755) == nil {
		_ = atomicfile.Write(indexPath, true, func(w io.Writer) error {
			return json.NewEncoder(w).Encode(index)
		}) // without it, the next reading is only slower
	}
	markCopies(all)
	Number(all)
	return all, faults
}

// markCopies leaves one attempt among the files of each recording: one that has been marked, or else the oldest.
func markCopies(all []Attempt) {
	first := map[string]*Attempt{}
	for i := range all {
		a := &all[i]
		if !a.Counts() {
			continue
		}
		other := first[a.Owner.Identity]
		if other == nil {
			first[a.Owner.Identity] = a
			continue
		}
		newer := a.Owner.Made.After(other.Owner.Made) || a.Owner.Made.Equal(other.Owner.Made) && len(a.File) >= len(other.File)
		if a.Remark == other.Remark && newer || a.Remark != other.Remark && other.Remark != "" {
			a.Kind = Copy
			continue
		}
		other.Kind = Copy
		first[a.Owner.Identity] = a
	}
}

// kindOf returns how a recording was made from another, if it was. The first release said nothing of that,
// but its clips lack a start or an end, and only a what-if rolls the dice afresh.
func kindOf(r *explain.Review) recording.Derivation {
	rec := r.Recording()
	rerolled := func(e event.Event) bool {
		_, dice := e.Body.(*event.Dice)
		return dice
	}
	switch {
	case rec.Derived != "":
		return rec.Derived
	case rec.Start() > 0 || rec.Whole && r.Facts().End == nil:
		return recording.Clip
	case slices.ContainsFunc(rec.Events(), rerolled):
		return recording.WhatIf
	}
	return ""
}

// recordingsIn gives each recording a stamp that changes whenever what is read of it could.
func recordingsIn(folder string) map[string]string {
	stamps := map[string]string{}
	folder, _ = filepath.Abs(folder)                                               // it fails only with no working folder, and then nothing is found
	_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error { // a folder that cannot be read is empty
		info, err := os.Stat(path)
		if err == nil && info.Mode().IsRegular() && strings.EqualFold(filepath.Ext(path), recording.Extension) {
			stamps[path] = fmt.Sprint(info.Size(), info.ModTime().UnixNano(), " ", game.Version())
		}
		return nil
	})
	return stamps
}

func readOne(path string) (Attempt, error) {
	r, err := explain.Open(path)
	if err != nil {
		return Attempt{}, err
	}
	s := r.Summary()
	hurt := func(side event.Side) int { return s.Sides[string(side)].Killed + s.Sides[string(side)].Wounded }
	a := Attempt{
		File: path, Trainee: r.Recording().Trainee, Mission: s.Mission, Recorded: r.Recording().Recorded, Seed: s.Seed, Outcome: s.Outcome, Duration: s.Duration,
		Objectives: len(s.Objectives), Friendly: hurt(event.Blue), Enemy: hurt(event.Red), Civilian: hurt(event.Civilian), Shots: s.Sides[string(event.Blue)].Shots, Faults: []string{},
	}
	a.Kind, a.Owner = kindOf(r), r.Recording().Owner()
	for _, o := range s.Objectives {
		a.Met += int(event.Truth(o.Met))
	}
	findings, _ := r.Findings() // the review names any that fail
	for _, f := range findings {
		if !f.Good && !slices.Contains(a.Faults, f.Name) {
			a.Faults = append(a.Faults, f.Name)
		}
	}
	return a, nil
}

// Number sorts attempts from the oldest, and numbers each trainee's at each mission.
func Number(all []Attempt) {
	slices.SortStableFunc(all, func(a, b Attempt) int { return a.Recorded.Compare(b.Recorded) })
	counts := map[[2]string]int{}
	for i := range all {
		if !all[i].Counts() {
			continue
		}
		key := [2]string{text.Key(all[i].Trainee), all[i].Mission}
		counts[key]++
		all[i].Number = counts[key]
	}
}

// Series lists the attempts of the same trainee at the same mission.
func (a Attempt) Series(all []Attempt) []Attempt {
	return slices.DeleteFunc(slices.Clone(all), func(o Attempt) bool {
		return !o.Counts() || o.Mission != a.Mission || !text.Same(o.Trainee, a.Trainee)
	})
}

// Has reports whether each of some words is in its trainee's name, its mission, its date or its outcome.
func (a Attempt) Has(words string) bool {
	text := strings.ToLower(strings.Join([]string{a.Trainee, a.Mission, a.When(), a.Outcome}, " "))
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(words)), func(word string) bool {
		return !strings.Contains(text, word)
	})
}

// When gives its date and time where the reader is.
func (a Attempt) When() string { return a.Recorded.Local().Format("2006-01-02 15:04") }

// Rows lays attempts out as a table for a spreadsheet, with a header. A duration is seconds.
func Rows(all []Attempt) [][]string {
	rows := [][]string{strings.Fields("trainee mission attempt recorded seed outcome duration objectives_met objectives friendly_casualties enemy_casualties civilian_casualties shots findings remark file")}
	for _, a := range all {
		if !a.Counts() {
			continue
		}
		figures := strings.Fields(fmt.Sprint(a.Duration, a.Met, a.Objectives, a.Friendly, a.Enemy, a.Civilian, a.Shots))
		rows = append(rows, slices.Concat([]string{a.Trainee, a.Mission, fmt.Sprint(a.Number), a.When(), fmt.Sprint(a.Seed), a.Outcome}, figures, []string{strings.Join(a.Faults, "; "), a.Remark, a.File}))
	}
	return rows
}

// Difference is one measure of two attempts. Better is 1 if the second is, -1 if it is worse, and 0 if neither.
type Difference struct {
	Measure, First, Second string
	Better                 int
}

// Compare sets two attempts side by side, with the findings against either.
func Compare(a, b Attempt) []Difference {
	won := func(x Attempt) float64 { return event.Truth(x.Outcome == string(event.Success)) }
	count := func(measure string, first, second, more int) Difference {
		return Difference{Measure: measure, First: fmt.Sprint(first), Second: fmt.Sprint(second), Better: more * cmp.Compare(second, first)}
	}
	all := []Difference{
		{"Outcome", a.Outcome, b.Outcome, cmp.Compare(won(b), won(a))},
		{"Time", event.TickAt(a.Duration).String(), event.TickAt(b.Duration).String(), int(won(a)*won(b)) * cmp.Compare(a.Duration, b.Duration)},
		count("Objectives met", a.Met, b.Met, 1), count("Own casualties", a.Friendly, b.Friendly, -1), count("Civilian casualties", a.Civilian, b.Civilian, -1),
		count("Enemy casualties", a.Enemy, b.Enemy, 0), count("Rounds fired", a.Shots, b.Shots, 0),
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.Faults, b.Faults)))) {
		had := slices.Contains(a.Faults, name)
		has := slices.Contains(b.Faults, name)
		word := map[bool]string{true: "yes", false: "no"}
		all = append(all, Difference{Measure: name, First: word[had], Second: word[has], Better: cmp.Compare(event.Truth(had), event.Truth(has))})
	}
	return all
}
