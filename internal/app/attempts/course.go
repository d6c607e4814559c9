package attempts

import (
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// Record is how one trainee has done at one mission.
type Record struct {
	Tries, Wins int
	// Fewest is his lowest number of casualties in a win.
	Fewest int
}

// RecordOf sums up a trainee's attempts at the mission with a title.
func RecordOf(all []Attempt, trainee, mission string) (r Record) {
	for _, a := range all {
		if !a.Counts() || a.Mission != mission || !text.Same(a.Trainee, trainee) {
			continue
		}
		r.Tries++
		if a.Outcome != string(event.Success) {
			continue
		}
		if r.Wins == 0 || a.Friendly < r.Fewest {
			r.Fewest = a.Friendly
		}
		r.Wins++
	}
	return r
}
