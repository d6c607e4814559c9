// Package attempts reads a folder of recordings, and presents each as a trainee's attempt at a mission.
package attempts

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
)

// Attempt summarises one recording. Its casualty counts include both the killed and the wounded.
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
	// Faults lists the names of the review's adverse findings, without duplicates.
	Faults []string `json:"findings"`
	Remark string   `json:"remark"`

	// Kind is empty for a real attempt. Otherwise it says what the recording is: a what-if, a clip or a copy.
	Kind  recording.Derivation `json:"-"`
	Owner recording.Owner      `json:"-"`
}

// Copy is the Kind of a file that duplicates another recording in the folder.
const Copy recording.Derivation = "copy"

// Counts reports whether the recording counts as an attempt, which a what-if, a clip or a copy does not.
func (a Attempt) Counts() bool { return a.Kind == "" }

// cacheEntry is a cached attempt, with the stamp that its file had when it was read. Kind and Owner are stored
// separately because Attempt leaves them out of its JSON.
type cacheEntry struct {
	Stamp   string
	Attempt Attempt
	Kind    recording.Derivation
	Owner   recording.Owner
}

// kindOf returns how a recording was derived from another, or "" if it is an original. Recordings from the first
// release do not store this, so it is inferred: a clip lacks its start or its end, and only a what-if has a Dice event.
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

// recordingsIn finds the recordings under a folder, and maps each path to a stamp. The stamp is made of the file's
// size, its modification time and Hotwash's version, so it changes whenever a cached attempt could be stale.
func recordingsIn(folder string) map[string]string {
	stamps := map[string]string{}
	// Abs fails only if there is no working directory, and then the walk finds nothing.
	folder, _ = filepath.Abs(folder)
	// A folder that cannot be read is treated as empty.
	_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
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
	casualties := func(side event.Side) int { return s.Sides[string(side)].Killed + s.Sides[string(side)].Wounded }
	a := Attempt{
		File:       path,
		Kind:       kindOf(r),
		Owner:      r.Recording().Owner(),
		Trainee:    r.Recording().Trainee,
		Mission:    s.Mission,
		Recorded:   r.Recording().Recorded,
		Seed:       s.Seed,
		Outcome:    s.Outcome,
		Duration:   s.Duration,
		Objectives: len(s.Objectives),
		Friendly:   casualties(event.Blue),
		Enemy:      casualties(event.Red),
		Civilian:   casualties(event.Civilian),
		Shots:      s.Sides[string(event.Blue)].Shots,
		Faults:     []string{},
	}
	for _, o := range s.Objectives {
		if o.Met {
			a.Met++
		}
	}

	findings, _ := r.Findings() // the review reports errors in findings, so they are ignored here
	for _, f := range findings {
		if !f.Good && !slices.Contains(a.Faults, f.Name) {
			a.Faults = append(a.Faults, f.Name)
		}
	}
	return a, nil
}

// Number sorts attempts oldest first, and numbers each trainee's attempts at each mission from 1.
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

// Has reports whether every one of the search words occurs in the attempt's trainee, mission, date or outcome. It
// ignores case.
func (a Attempt) Has(words string) bool {
	text := strings.ToLower(strings.Join([]string{a.Trainee, a.Mission, a.When(), a.Outcome}, " "))
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(words)), func(word string) bool {
		return !strings.Contains(text, word)
	})
}

// When formats the date and time of the attempt in the local time zone.
func (a Attempt) When() string { return a.Recorded.Local().Format("2006-01-02 15:04") }

// Rows lays attempts out as a table for a spreadsheet, with a header row. Durations are in seconds.
func Rows(all []Attempt) [][]string {
	rows := [][]string{{
		"trainee", "mission", "attempt", "recorded", "seed", "outcome", "duration", "objectives_met", "objectives",
		"friendly_casualties", "enemy_casualties", "civilian_casualties", "shots", "findings", "remark", "file",
	}}
	for _, a := range all {
		if !a.Counts() {
			continue
		}
		values := []any{
			a.Trainee, a.Mission, a.Number, a.When(), a.Seed, a.Outcome, a.Duration, a.Met, a.Objectives,
			a.Friendly, a.Enemy, a.Civilian, a.Shots, strings.Join(a.Faults, "; "), a.Remark, a.File,
		}
		var row []string
		for _, value := range values {
			row = append(row, fmt.Sprint(value))
		}
		rows = append(rows, row)
	}
	return rows
}

// Difference compares two attempts by one measure. Better is 1 if the second attempt did better, -1 if it did worse,
// and otherwise 0.
type Difference struct {
	Measure, First, Second string
	Better                 int
}

// Compare compares two attempts measure by measure, and then by each adverse finding that either of them has.
func Compare(a, b Attempt) []Difference {
	const (
		moreIsBetter  = 1
		fewerIsBetter = -1
		neither       = 0
	)
	count := func(measure string, first, second, better int) Difference {
		return Difference{measure, fmt.Sprint(first), fmt.Sprint(second), better * cmp.Compare(second, first)}
	}
	wonFirst, wonSecond := a.Outcome == string(event.Success), b.Outcome == string(event.Success)
	duration := Difference{"Time", event.TickAt(a.Duration).String(), event.TickAt(b.Duration).String(), neither}
	if wonFirst && wonSecond { // a quick failure is no better than a slow one
		duration.Better = cmp.Compare(a.Duration, b.Duration)
	}

	all := []Difference{
		{"Outcome", a.Outcome, b.Outcome, change(wonFirst, wonSecond)},
		duration,
		count("Objectives met", a.Met, b.Met, moreIsBetter),
		count("Own casualties", a.Friendly, b.Friendly, fewerIsBetter),
		count("Civilian casualties", a.Civilian, b.Civilian, fewerIsBetter),
		count("Enemy casualties", a.Enemy, b.Enemy, neither),
		count("Rounds fired", a.Shots, b.Shots, neither),
	}
	faults := slices.Concat(a.Faults, b.Faults)
	slices.Sort(faults)
	for _, name := range slices.Compact(faults) {
		had, has := slices.Contains(a.Faults, name), slices.Contains(b.Faults, name)
		all = append(all, Difference{name, yesOrNo(had), yesOrNo(has), change(!had, !has)})
	}
	return all
}

// change is 1 if something good has been gained, -1 if it has been lost, and otherwise 0.
func change(before, after bool) int {
	switch {
	case before == after:
		return 0
	case after:
		return 1
	default:
		return -1
	}
}

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}
