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

// Strength returns how many people or vehicles a suspect is taken to be.
func (s Suspect) Strength() int {
	if s.Type != "" {
		return max(1, s.Size)
	}
	return cmp.Or(s.Size, usualEnemy)
}

// MostDangerous returns the worst that the enemy whom the order describes might do. Whoever holds a place faces us
// from the n-th of its positions. Whoever comes on foot comes with all the others, by the n-th of their ways.
func (s *Scenario) MostDangerous(n int) []Suspect {
	comesOnFoot := func(enemy Suspect) bool { return enemy.Does != "" && enemy.Type == "" }
	var ways []Location
	for _, enemy := range s.Suspected {
		if comesOnFoot(enemy) {
			ways = append(ways, enemy.Location)
		}
	}
	ours := slices.IndexFunc(s.Forces, func(f Force) bool { return f.Side == event.Blue && f.Place != nil })

	worst := slices.Clone(s.Suspected)
	for i, enemy := range worst {
		switch {
		case comesOnFoot(enemy):
			worst[i].Location = ways[n%len(ways)]
		case enemy.Type == "" && ours >= 0:
			held, _ := enemy.On(s.Map) // the loader has checked it
			positions := s.positionsIn(held)
			held = positions[n%len(positions)]
			facing := held.At.Toward(s.Forces[ours].Place.At.Vec).Compass()
			worst[i].Does = "defend " + WordPlace(held) + " facing " + facing
		}
	}
	return worst
}

// positionsIn lists a place, and each earthwork in it that has a name.
func (s *Scenario) positionsIn(held *terrain.Place) []*terrain.Place {
	positions := []*terrain.Place{held}
	for _, place := range s.Map.Places() {
		if place.IsEarthwork() && place.Name != "" && place.Name != held.Name && held.Dist(place.At.Vec) == 0 {
			positions = append(positions, place)
		}
	}
	return positions
}

// Rehearse replaces the enemy with some suspects, such as those of the order, and takes the civilians away.
// Nothing that is left depends on where the true enemy is or what he will do.
func (s *Scenario) Rehearse(enemy []Suspect) {
	s.Rehearsal = true
	s.Title = "Rehearsal: " + s.Title
	s.Lesson = ""
	s.Hints = nil
	s.Opponent = ""
	s.RedExpects = nil
	s.Map = s.Map.AsToldTo(event.Blue)
	s.Forces = slices.DeleteFunc(s.Forces, func(f Force) bool { return f.Side != event.Blue && f.Ship == nil })
	s.Sides[event.Red] = Side{Weapons: "tight"}
	s.RedPlan = order.Matrix{Phases: []order.Heading{{Name: "As expected", Starts: "at H+00:00"}}}

	var names []string
	for _, suspect := range enemy {
		force, count := s.expectedForce(suspect)
		does := cmp.Or(suspect.Does, "defend "+WordPlace(force.Place))
		for range count {
			force.Name = fmt.Sprint("Expected enemy ", len(names)+1)
			names = append(names, force.Name)
			s.Forces = append(s.Forces, force)
			s.RedPlan.Rows = append(s.RedPlan.Rows, order.Row{Unit: force.Name, Cells: []string{does}})
		}
	}
	for i := range s.Objectives {
		if s.Objectives[i].Goal == Defeated {
			s.Objectives[i].Units = names
		}
	}
}

// AssumeTheWorst makes a rehearsal's enemy on foot regulars, with their training and their machine guns. They are about
// as many as before.
func (s *Scenario) AssumeTheWorst() {
	const inATeam, inASquad = 4, 9
	for i := range s.Forces {
		f := &s.Forces[i]
		if f.Side != event.Red || f.Kind != Cell {
			continue
		}
		squads := (f.Size + inASquad/2) / inASquad
		switch {
		case f.Size < inATeam:
			continue
		case squads > 1:
			f.Kind, f.Size = Platoon, min(squads, catalog.MostParts)
		case f.Size > (inATeam+inASquad)/2:
			f.Kind, f.Size = Squad, 0
		default:
			f.Kind, f.Size = Team, 0
		}
		f.Type = s.Catalog.Shorthand(string(f.Kind))
	}
}

// expectedForce returns what stands for a suspect, and how many of it: one cell, or so many vehicles.
func (s *Scenario) expectedForce(suspect Suspect) (Force, int) {
	place, _ := suspect.On(s.Map) // the loader has checked it
	force := Force{Side: event.Red, Place: place, Origin: suspect.Origin}
	if platform := s.Catalog.Platform(suspect.Type); platform != nil {
		force.Kind = Vehicle
		force.Platform = platform
		return force, suspect.Strength()
	}
	force.Kind = Cell
	force.Type = s.Catalog.Shorthand(string(Cell))
	force.Size = suspect.Strength()
	return force, 1
}

// WordPlace writes a place as an order can name it.
func WordPlace(p *terrain.Place) string {
	if p.Name == "" || p.Kind == terrain.KindRoute {
		return terrain.Coordinates(p.At.Vec)
	}
	return `"` + p.Name + `"`
}
