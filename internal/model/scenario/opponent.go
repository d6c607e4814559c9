package scenario

import (
	"slices"

	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// Opponent is who commands red.
type Opponent string

// The opponents. A Scripted one follows the mission's plan, and the others think as they go.
const (
	Scripted Opponent = "scripted"
	Novice   Opponent = "novice"
	Veteran  Opponent = "veteran"
)

// Thinks reports whether he gives orders of his own.
func (o Opponent) Thinks() bool { return o == Novice || o == Veteran }

// SeenBy returns the mission as one side's commander has been told it, with that side called blue. It has no other
// forces and no triggers, and it shares nothing with s that a rehearsal changes.
//
// Red has no operation order. His task is to deny blue each objective, and he expects what RedExpects says.
func (s *Scenario) SeenBy(side event.Side) *Scenario {
	seen := &Scenario{
		Brief:      s.Brief,
		SamplePlan: s.SamplePlan,
		Sides:      map[event.Side]Side{event.Blue: s.Sides[side]},
		Values:     s.Values,
		Changes:    s.Changes,
		Sources:    s.Sources,
		Tasks:      s.Tasks,
	}
	seen.Opponent = ""
	seen.Outside = nil
	seen.Objectives = slices.Clone(s.Objectives)
	for _, f := range s.Forces {
		if f.Side == side || f.Ship != nil {
			f.Side = event.Blue
			seen.Forces = append(seen.Forces, f)
		}
	}
	if side == event.Blue {
		return seen
	}

	seen.Map = withSidesChanged(s.Map.AsToldTo(side))
	seen.SamplePlan = s.RedPlan
	seen.Objectives = s.redsObjectives()
	seen.Suspected = s.RedExpects
	seen.Paragraphs = []Paragraph{{Heading: "Mission", Text: opponentsMission}}
	seen.Sketch = nil
	seen.Officer = nil
	return seen
}

// withSidesChanged returns a map on which blue knows of the obstacles that red does, and red of none.
func withSidesChanged(m *terrain.Map) *terrain.Map {
	changed := *m
	changed.Obstacles = nil
	for _, o := range m.Obstacles {
		told := *o
		told.KnownTo = nil
		if slices.Contains(o.KnownTo, event.Red) {
			told.KnownTo = []event.Side{event.Blue}
		}
		changed.Obstacles = append(changed.Obstacles, &told)
	}
	return &changed
}

// redsObjectives has red hold what blue must clear, clear what blue must hold, and get to where blue must stop him.
func (s *Scenario) redsObjectives() (opposed []Objective) {
	for _, o := range s.Objectives {
		switch {
		case o.Optional:
		case o.Goal == Cleared:
			opposed = append(opposed, Objective{Name: "Hold " + o.Place.String(), Goal: Holds, Place: o.Place})
		case o.Goal == Holds:
			opposed = append(opposed, Objective{Name: "Take " + o.Place.String(), Goal: Cleared, Place: o.Place})
		case o.Goal == Defeated && o.Place != Location{}:
			through := Objective{Name: "Reach " + o.Place.String(), Goal: Reaches, Place: o.Place, Unit: o.Units[0]}
			opposed = append(opposed, through)
		}
	}
	return opposed
}
