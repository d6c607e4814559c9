package narrate

import (
	"fmt"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// This file words the decisions of the computer as a side's commander.

// estimateBehind returns the estimate that an order came from, or nil.
func (m *Moment) estimateBehind(e *event.Event) *event.Event {
	o, isOrder := e.Body.(*event.Order)
	switch {
	case !isOrder:
	case o.Source == event.FromEstimate:
		return m.Cause(e)
	case o.Source == event.FromPlan:
		for _, made := range slices.Backward(m.Estimates.Until(e.Tick)) {
			if b := made.Body.(*event.Estimate); b.Plan != nil && b.Side == o.Side && made.ID < e.ID {
				return made
			}
		}
	}
	return nil
}

// Estimate says what a commander believed, what he chose, and what else he weighed.
func (m *Moment) Estimate(e *event.Event) string {
	const mostRivals = 2
	b, isEstimate := e.Body.(*event.Estimate)
	if !isEstimate || len(b.Courses) == 0 {
		return ""
	}
	m.Cite(e)

	chosen := b.Courses[0]
	said := []string{
		fmt.Sprintf("at %s our commander believed that %s", event.TickAt(b.Since), m.beliefs(b.Believed)),
		fmt.Sprintf("he chose %s: %s", text.Quote(chosen.Scheme), chosen.Idea),
	}
	if chosen.Games == 0 {
		return Sentences(append(said, `he weighed nothing else, and says "`+chosen.Because+`"`)...)
	}

	said = append(said, fmt.Sprintf("in %s that %s", text.Count(chosen.Games, "war-game"), scoreOf(chosen)))
	for _, rival := range b.Courses[1:min(len(b.Courses), 1+mostRivals)] {
		name := text.Quote(rival.Scheme)
		if rival.Scheme == chosen.Scheme {
			name = "another way of doing it"
		}
		said = append(said, name+" "+scoreOf(rival))
	}
	return Sentences(said...)
}

func scoreOf(c event.Weighed) string {
	return fmt.Sprintf("won %.0f%%, and cost us %.1f men and the enemy %.1f", 100*c.Wins, c.Lost, c.Inflicted)
}

func (m *Moment) beliefs(believed []event.Belief) string {
	const mostBodies = 3
	var bodies []string
	for _, body := range believed[:min(len(believed), mostBodies)] {
		what, where := text.Count(body.Size, "soldier"), m.Header.Map.Locate(body.At.Flat().On(geom.Ground))
		if body.Type != "" {
			what = text.Count(body.Size, body.Type)
		}
		how := "expected"
		if body.Reported {
			how = "reported"
		}
		bodies = append(bodies, fmt.Sprintf("%s %s (%s)", what, where, how))
	}
	if bodies == nil {
		return "no enemy was left"
	}
	return "the enemy had " + text.List(bodies, "and")
}
