package explain

import (
	"fmt"
	"math"
	"slices"

	"hotwash/explain/facts"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/sea"
)

// AtSea sums up what happened on the flight decks and the highlines.
type AtSea struct {
	Landings    int `json:"landings"`
	Emergencies int `json:"emergencies"`
	WaveOffs    int `json:"wave_offs"`
	// MeanWait is the seconds from coming over the deck to touching it.
	MeanWait  float64 `json:"mean_wait"`
	Loads     int     `json:"loads"`
	LoadsLost int     `json:"loads_lost"`
	// Officer is set if the trainee was the landing officer.
	Officer *Officer `json:"landing_officer,omitempty"`
}

// Officer scores a landing officer's marks against the true calm periods, and counts the landings that he called.
type Officer struct {
	sea.Score
	Called int `json:"called"`
}

func (r *Review) atSea() *AtSea {
	rec, l := r.recording, r.facts
	if rec.Map.Ships == nil {
		return nil
	}
	s := &AtSea{Landings: len(l.Recoveries)}
	called := 0
	for _, e := range l.Recoveries {
		landing := e.Body.(*event.Recovery)
		s.Emergencies += int(event.Truth(landing.Emergency))
		s.WaveOffs += landing.WaveOffs
		called += int(event.Truth(landing.Called))
		s.MeanWait += landing.WaitedS / float64(s.Landings)
	}
	for _, e := range l.Transfers {
		lost := int(event.Truth(e.Body.(*event.Transfer).Lost))
		s.Loads = s.Loads + 1 - lost
		s.LoadsLost += lost
	}
	s.MeanWait = math.Round(s.MeanWait)
	if rec.Officer == nil {
		return s
	}
	var voyages facts.Voyages
	for f := range rec.Frames() {
		voyages.Add(f.Tick, f.Ships)
	}
	n := rec.Officer.Berth
	if n >= 0 && n < len(voyages) {
		truth := voyages[n].CalmPeriods(l.DeckLimits(facts.Subject{}))
		s.Officer = &Officer{sea.ScoreMarks(truth, l.Marked(rec.End()), sea.Period{From: rec.Start(), To: rec.End()}), called}
	}
	return s
}

// Lines words it, a sentence for each part that had anything in it.
func (s *AtSea) Lines() (lines []string) {
	if s == nil {
		return nil
	}
	if s.Landings > 0 {
		lines = append(lines, fmt.Sprintf("%s after a mean wait of %.0f s, with %s and %d in an emergency.",
			text.Count(s.Landings, "deck landing"), s.MeanWait, text.Count(s.WaveOffs, "wave-off"), s.Emergencies))
	}
	if s.Loads+s.LoadsLost > 0 {
		lines = append(lines, fmt.Sprintf("%s crossed by highline, and %d did not.", text.Count(s.Loads, "load"), s.LoadsLost))
	}
	o := s.Officer
	switch {
	case o == nil:
	case o.Marks == 0:
		lines = append(lines, fmt.Sprintf("You called %d of the landings, and marked none of the %s.", o.Called, text.Count(o.Periods, "calm period")))
	default:
		lines = append(lines,
			fmt.Sprintf("You called %d of the landings, and found %d of %s, on average %.1f s after each began.", o.Called, o.Found, text.Count(o.Periods, "calm period"), o.DelayS),
			fmt.Sprintf("%d of your %s came when the deck was not calm.", o.False, text.Count(o.Marks, "mark")),
			fmt.Sprintf("You had it right for %.0f%% of the time; always giving the commoner answer would score %.0f%%.", 100*o.Agreement, 100*o.Chance))
	}
	return lines
}

// deckEvents lists the landings on ships, and the loads that were lost.
func (r *Review) deckEvents() (keys []facts.KeyEvent) {
	m := r.at(event.Latest)
	for _, e := range slices.Concat(r.facts.Recoveries, r.facts.Transfers) {
		kind := facts.DeckLanding
		who := r.facts.Person(e.Body.(event.Personal).Who())
		if t, isLoad := e.Body.(*event.Transfer); isLoad {
			kind = map[bool]string{true: facts.LoadLost}[t.Lost]
		}
		if kind != "" && who != nil && who.Unit != nil {
			keys = append(keys, facts.KeyEvent{Kind: kind, Event: e, Who: facts.Subject{Unit: who.Unit}, Text: text.Capital(m.Happening(e))})
		}
	}
	return keys
}
