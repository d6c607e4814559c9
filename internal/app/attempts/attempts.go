// Package attempts is a folder of recordings, as attempts by trainees at missions.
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
	// It fails only with no working folder, and then nothing is found.
	folder, _ = filepath.Abs(folder)
	// A folder that cannot be read is empty.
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
	hurt := func(side event.Side) int { return s.Sides[string(side)].Killed + s.Sides[string(side)].Wounded }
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
		Friendly:   hurt(event.Blue),
		Enemy:      hurt(event.Red),
		Civilian:   hurt(event.Civilian),
		Shots:      s.Sides[string(event.Blue)].Shots,
		Faults:     []string{},
	}
	for _, o := range s.Objectives {
		if o.Met {
			a.Met++
		}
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

// Difference is one measure of two attempts. Better is 1 if the second is, -1 if it is worse, and 0 if neither.
type Difference struct {
	Measure, First, Second string
	Better                 int
}

// Compare sets two attempts side by side, with the findings against either.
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
