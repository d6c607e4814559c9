package game

import (
	"cmp"
	"slices"

	"hotwash/ai/knowledge"
	"hotwash/game/sim"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
)

// This file is what a commander believes of the enemy: what he expects, and what he makes of the reports.

// guessAtBlue returns the enemy that red expects, when the mission does not say. It goes by the usual odds, and by the
// way that red's own plan faces. seen is the mission as red has been told it.
func guessAtBlue(seen *scenario.Scenario, plan *order.Plan) (expected []scenario.Suspect) {
	const odds, startsM = 3.0, 320
	own := 0
	for _, f := range seen.Forces {
		own += seen.People(f)
	}
	to := func(goal scenario.Goal) []scenario.Objective {
		isOther := func(o scenario.Objective) bool { return o.Goal != goal }
		return slices.DeleteFunc(slices.Clone(seen.Objectives), isOther)
	}

	targets := to(scenario.Cleared)
	for _, o := range targets {
		size := max(1, int(float64(own)/odds)/len(targets))
		expected = append(expected, scenario.Suspect{Location: o.Place, Size: size})
	}
	if held := to(scenario.Holds); len(held) > 0 {
		place, _ := held[0].Place.On(seen.Map) // the loader has checked it
		from := place.At.Along(frontOf(seen.Map, plan, place.At.Vec), startsM)
		expected = append(expected, scenario.Suspect{
			Location: scenario.Location{At: seen.Map.Bounds().Grow(-edgeM).Nearest(from).Round()},
			Size:     int(geom.Mul(float64(own), odds)),
			Does:     "attack " + scenario.WordPlace(place),
		})
	}
	return expected
}

// edgeM is how far inside the map an imagined enemy starts.
const edgeM = 20

// frontOf returns the way that a plan first faces from a point. If it faces none, that is toward the middle of the map.
func frontOf(m *terrain.Map, plan *order.Plan, from geom.Vec) geom.Vec {
	for _, phase := range plan.Phases {
		for _, cell := range phase.Orders {
			for _, command := range cell.Commands {
				facing := command.Args["facing"]
				toward, isCompass := geom.FromCompass(facing.Text)
				switch {
				case facing.At != nil:
					return from.Toward(*facing.At)
				case facing.Place && m.Named(facing.Text) != nil:
					return from.Toward(m.Named(facing.Text).At.Vec)
				case isCompass:
					return toward
				}
			}
		}
	}
	return cmp.Or(from.Toward(m.Bounds().Centre()), geom.Dir(0))
}

// body is some of the enemy who are believed to be together.
type body struct {
	scenario.Suspect
	reported bool
}

// isFighter reports whether a contact is of an enemy on the ground, whether or not he can still fight.
func isFighter(c knowledge.Contact) bool {
	return c.Kind != event.BlipCivilian && c.Kind != event.BlipReference && !c.Flies()
}

// gather sorts the dangerous contacts into groups that are close together, the largest first. A vehicle is a group.
func gather(o sim.Outlook) (groups [][]knowledge.Contact) {
	const togetherM = 50
	for _, c := range o.Contacts {
		if !isFighter(c) || !c.Dangerous(o.Now) {
			continue
		}
		i := slices.IndexFunc(groups, func(group []knowledge.Contact) bool {
			return c.Platform == nil && group[0].Platform == nil && group[0].Pos.Within(c.Pos.Vec, togetherM)
		})
		if i < 0 {
			groups = append(groups, nil)
			i = len(groups) - 1
		}
		groups[i] = append(groups[i], c)
	}
	slices.SortStableFunc(groups, func(a, b []knowledge.Contact) int { return len(b) - len(a) })
	return groups
}

// believe pictures the enemy. Each group of contacts is where it was reported, and what is left of each suspect is
// where the order put him, unless the side's own men are there. A group does what the nearest suspect was expected to.
func believe(seen *scenario.Scenario, o sim.Outlook) (bodies []body) {
	left := slices.Clone(seen.Suspected)
	places := seen.SuspectedPlaces()
	for i := range left {
		left[i].Size = left[i].Strength()
	}
	// accountFor takes a contact off the nearest suspect of his sort, and returns that suspect's order.
	accountFor := func(c knowledge.Contact) (does string) {
		nearest := -1
		for i, place := range places {
			isAlike := (left[i].Type != "") == (c.Platform != nil)
			if isAlike && (nearest < 0 || place.Dist(c.Pos.Vec) < places[nearest].Dist(c.Pos.Vec)) {
				nearest = i
			}
		}
		if nearest < 0 {
			return ""
		}
		left[nearest].Size--
		return left[nearest].Does
	}

	for _, group := range gather(o) {
		reported := body{Suspect: suspectOf(seen.Map, group), reported: true}
		for _, c := range group {
			reported.Does = accountFor(c)
		}
		reported.Does = partInAnAttack(seen, group, reported.Does)
		bodies = append(bodies, reported)
	}
	for _, c := range o.Contacts {
		if isFighter(c) && c.Kind == event.BlipEnemyDown {
			accountFor(c)
		}
	}
	for i, suspect := range left {
		if suspect.Size > 0 && (suspect.Does != "" || !occupies(o, places[i])) {
			bodies = append(bodies, body{Suspect: suspect})
		}
	}
	return bodies
}

// partInAnAttack returns the order of a group that was expected to come on. One that is firing from well off is the
// base of fire, and any other is the assault.
func partInAnAttack(seen *scenario.Scenario, group []knowledge.Contact, expected string) string {
	const wellOffM = 110
	i := slices.IndexFunc(seen.Objectives, func(o scenario.Objective) bool { return o.Goal == scenario.Holds })
	if expected == "" || i < 0 {
		return expected
	}
	held, _ := seen.Objectives[i].Place.On(seen.Map) // the loader has checked it
	isFiring := func(c knowledge.Contact) bool { return c.Fired != event.Never && held.Dist(c.Pos.Vec) > wellOffM }
	if slices.ContainsFunc(group, isFiring) {
		return "suppress " + scenario.WordPlace(held)
	}
	return "assault " + scenario.WordPlace(held)
}

// suspectOf places a group at whichever of it is nearest to its middle, as that is somewhere that a man can be.
func suspectOf(m *terrain.Map, group []knowledge.Contact) scenario.Suspect {
	var spots []geom.Pos
	for _, c := range group {
		spots = append(spots, c.Pos)
	}
	at := m.Bounds().Grow(-1).Nearest(midmost(spots).Vec).Round()

	suspect := scenario.Suspect{Location: scenario.Location{At: at}, Size: len(group)}
	if trench := m.TrenchAt(at); trench != nil {
		suspect.Name = trench.Name
	}
	if group[0].Platform != nil {
		suspect.Type = group[0].Platform.Name
	}
	return suspect
}

// midmost returns the one of some positions that is nearest to their middle.
func midmost(spots []geom.Pos) geom.Pos {
	var sum geom.Vec
	for _, at := range spots {
		sum = sum.Add(at.Vec)
	}
	middle := sum.Scale(1 / float64(len(spots)))
	return slices.MinFunc(spots, func(a, b geom.Pos) int { return cmp.Compare(a.Dist(middle), b.Dist(middle)) })
}

// occupies reports whether any of a side's men are at a place.
func occupies(o sim.Outlook, place *terrain.Place) bool {
	const atM = 5
	return slices.ContainsFunc(o.Members, func(m knowledge.Member) bool {
		return m.Afoot() && !m.IsDrone() && place.Dist(m.Pos.Vec) < atM
	})
}
