package scenario

import (
	"cmp"
	"fmt"
	"slices"

	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/terrain"
)

// usualEnemy is how many a rehearsal assumes where the order gives no number.
const usualEnemy = 8

// Rehearse replaces the enemy with the one that the order describes, and takes the civilians away.
// Nothing that is left depends on where the true enemy is or what he will do.
func (s *Scenario) Rehearse() {
	s.Rehearsal = true
	s.Title = "Rehearsal: " + s.Title
	s.Lesson = ""
	s.Hints = nil
	s.Forces = slices.DeleteFunc(s.Forces, func(f Force) bool { return f.Side != event.Blue && f.Ship == nil })
	s.Sides[event.Red] = Side{Weapons: "tight"}
	s.RedPlan = order.Matrix{Phases: []order.Heading{{Name: "As expected", Starts: "at H+00:00"}}}
	var names []string
	for _, suspect := range s.Suspected {
		place, _ := suspect.On(s.Map) // the loader has checked it
		force := Force{Kind: Cell, Side: event.Red, Place: place, Size: cmp.Or(suspect.Size, usualEnemy), Origin: suspect.Origin}
		count := 1
		force.Model = catalog.Named(suspect.Type)
		if force.Model != nil {
			force.Kind = Vehicle
			count = max(1, suspect.Size)
		}
		for range count {
			force.Name = fmt.Sprint("Expected enemy ", len(names)+1)
			s.Forces = append(s.Forces, force)
			names = append(names, force.Name)
			s.RedPlan.Rows = append(s.RedPlan.Rows, order.Row{Unit: force.Name, Cells: []string{cmp.Or(suspect.Does, "defend "+wordPlace(place))}})
		}
	}
	for i := range s.Objectives {
		o := &s.Objectives[i]
		if o.Goal == Defeated {
			o.Units = names
		}
	}
}

func wordPlace(p *terrain.Place) string {
	if p.Name == "" || p.Kind == terrain.KindRoute {
		return terrain.Coordinates(p.At.Vec)
	}
	return `"` + p.Name + `"`
}
