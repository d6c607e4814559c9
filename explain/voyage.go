package explain

import (
	"fmt"
	"math"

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
	if r.recording.Map.Ships == nil {
		return nil
	}
	s := &AtSea{Landings: len(r.facts.Recoveries)}
	called := 0
	for _, e := range r.facts.Recoveries {
		landing := e.Body.(*event.Recovery)
		s.WaveOffs += landing.WaveOffs
		s.MeanWait += landing.WaitedS / float64(s.Landings)
		if landing.Emergency {
			s.Emergencies++
		}
		if landing.Called {
			called++
		}
	}
	s.MeanWait = math.Round(s.MeanWait)

	for _, e := range r.facts.Transfers {
		if e.Body.(*event.Transfer).Lost {
			s.LoadsLost++
		} else {
			s.Loads++
		}
	}
	s.Officer = r.scoreOfficer(called)
	return s
}

// scoreOfficer compares a landing officer's marks with the times that his deck was calm. It is nil if there is none.
func (r *Review) scoreOfficer(called int) *Officer {
	rec := r.recording
	if rec.Officer == nil {
		return nil
	}
	var voyages facts.Voyages
	for f := range rec.Frames() {
		voyages.Add(f.Tick, f.Ships)
	}
	berth := rec.Officer.Berth
	if berth < 0 || berth >= len(voyages) {
		return nil
	}
	calm := voyages[berth].CalmPeriods(r.facts.DeckLimits(facts.Subject{}))
	whole := sea.Period{From: rec.Start(), To: rec.End()}
	return &Officer{Score: sea.ScoreMarks(calm, r.facts.Marked(rec.End()), whole), Called: called}
}

// Lines returns the summary as sentences, leaving out the parts in which nothing happened.
func (s *AtSea) Lines() []string {
	if s == nil {
		return nil
	}
	var lines []string
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	if s.Landings > 0 {
		add("%s after a mean wait of %.0f s, with %s and %d in an emergency.",
			text.Count(s.Landings, "deck landing"), s.MeanWait, text.Count(s.WaveOffs, "wave-off"), s.Emergencies)
	}
	if s.Loads+s.LoadsLost > 0 {
		add("%s crossed by highline, and %d did not.", text.Count(s.Loads, "load"), s.LoadsLost)
	}

	o := s.Officer
	if o == nil {
		return lines
	}
	periods := text.Count(o.Periods, "calm period")
	if o.Marks == 0 {
		add("You called %d of the landings, and marked none of the %s.", o.Called, periods)
		return lines
	}
	add("You called %d of the landings, and found %d of %s, on average %.1f s after each began.",
		o.Called, o.Found, periods, o.DelayS)
	add("%d of your %s came when the deck was not calm.", o.False, text.Count(o.Marks, "mark"))
	add("You had it right for %.0f%% of the time; always giving the commoner answer would score %.0f%%.",
		100*o.Agreement, 100*o.Chance)
	return lines
}

// deckEvents lists the landings on ships, and the loads that were lost.
func (r *Review) deckEvents() []facts.KeyEvent {
	m := r.at(event.Latest)
	var keys []facts.KeyEvent
	add := func(kind string, e *event.Event) {
		who := r.facts.Person(e.Body.(event.Personal).Who())
		if who != nil && who.Unit != nil {
			subject := facts.Subject{Unit: who.Unit}
			keys = append(keys, facts.KeyEvent{Kind: kind, Event: e, Who: subject, Text: text.Capital(m.Happening(e))})
		}
	}
	for _, e := range r.facts.Recoveries {
		add(facts.DeckLanding, e)
	}
	for _, e := range r.facts.Transfers {
		if e.Body.(*event.Transfer).Lost {
			add(facts.LoadLost, e)
		}
	}
	return keys
}
