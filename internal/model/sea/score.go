package sea

import (
	"slices"

	"hotwash/internal/base/geom"
)

// Score is how well a landing officer's marks match the true calm periods.
type Score struct {
	// Found counts the Periods in which he had the deck marked as calm at any time.
	Periods int `json:"calm_periods"`
	Found   int `json:"found"`
	// False counts those of his Marks of calm that were in no calm period.
	Marks int `json:"marks"`
	False int `json:"false_marks"`
	// DelayS is the mean time from the start of a period that he found to his mark.
	DelayS float64 `json:"delay"`
	// Agreement is the share of the time for which his marks were right. Chance is what he would have scored by always
	// giving the commoner answer.
	Agreement float64 `json:"agreement"`
	Chance    float64 `json:"chance"`
}

// ScoreMarks compares the periods that an officer marked with the true ones, over a whole stretch of time.
func ScoreMarks(truth, marked []Period, whole Period) Score {
	s := Score{Periods: len(truth), Marks: len(marked)}
	overlap := func(a, b Period) float64 { return max(0, min(a.To, b.To)-max(a.From, b.From)).Seconds() }
	var delayS, calmS, markedS, bothS float64
	for _, p := range truth {
		if i := slices.IndexFunc(marked, func(m Period) bool { return overlap(p, m) > 0 }); i >= 0 {
			s.Found++
			delayS += max(0, marked[i].From-p.From).Seconds()
		}
		for _, m := range marked {
			bothS += overlap(p, m)
		}
		calmS += overlap(p, whole)
	}
	for _, m := range marked {
		markedS += overlap(m, whole)
		if !slices.ContainsFunc(truth, func(p Period) bool { return p.Holds(m.From) }) {
			s.False++
		}
	}

	wholeS := max(0.1, overlap(whole, whole))
	wrongS := calmS + markedS - bothS - bothS
	s.DelayS = geom.Round(delayS/float64(max(1, s.Found)), 1)
	s.Agreement = geom.Round(1-wrongS/wholeS, 3)
	s.Chance = geom.Round(max(calmS, wholeS-calmS)/wholeS, 3)
	return s
}
