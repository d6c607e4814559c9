package plancheck

import (
	"fmt"
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/doctrine"
	"hotwash/ai/knowledge"
	"hotwash/ai/tactics"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file is what a plan asks of mortars, artillery, drones and engineers.

// lackOfSupport says why a task will be refused for want of guns, an observer, a link or charges, or returns "".
func (s *sketcher) lackOfSupport(u *knowledge.Unit, def *doctrine.Task, c directive.Command) string {
	target := c.Places[doctrine.Target]
	count, hasCount := c.Numbers["count"]
	platform := s.forceOf(u).Platform
	isFinal := func(t knowledge.PlannedTarget) bool { return t.Final }
	switch {
	case needs(def, "a final protective fire") && !slices.ContainsFunc(s.fires.Planned, isFinal):
		return "no earlier order plans a final protective fire"
	case target == nil:
		return ""
	case needs(def, "a number of rounds") && hasCount && count < 1:
		return "the number of rounds must be 1 or more"
	case needs(def, "a warhead") && (platform == nil || platform.Warhead == ""):
		return "only a drone with a warhead can strike"
	case needs(def, "stores to lay") && s.kit(u)[storesFor(c.Words["what"])] == 0:
		return "the unit carries no " + c.Words["what"] + " to lay"
	case needs(def, "the means to breach"):
		return s.lackOfCharges(u, target)
	case needs(def, "within the link") && s.beyondLinkM(u, target) > 0:
		return fmt.Sprintf("%s is %.0f m beyond the drone's link", target.Spoken, s.beyondLinkM(u, target))
	case needs(def, "within the guns' range"):
		return s.lackOfFire(u, def, c)
	}
	return ""
}

func storesFor(barrier string) catalog.Use {
	if barrier == string(catalog.WireBarrier) {
		return catalog.Wire
	}
	return catalog.Mines
}

// kit adds up what a unit is issued.
func (s *sketcher) kit(u *knowledge.Unit) (kit catalog.Kit) {
	for _, id := range u.People() {
		for _, munition := range s.roster.People[id-1].Munitions(s.Scenario.Catalog) {
			kit[munition.Use()] += munition.Issue.Count
		}
	}
	return kit
}

func (s *sketcher) lackOfCharges(u *knowledge.Unit, target *terrain.Place) string {
	kit := s.kit(u)
	obstacle := s.Ground.ObstacleNamed(target)
	switch {
	case kit[catalog.LineCharge] == 0 && obstacle != nil && !obstacle.IsWire():
		return "the unit has nothing to open a lane with, as only an engineer's line charge clears mines"
	case kit[catalog.LineCharge]+kit[catalog.Charge] == 0:
		return "the unit has no charges to breach with"
	}
	return ""
}

// beyondLinkM returns how much too far a place is from a drone's operator. It is zero for any other unit.
func (s *sketcher) beyondLinkM(u *knowledge.Unit, place *terrain.Place) float64 {
	drone := s.forceOf(u)
	operators := s.roster.Find(event.Blue, drone.FlownBy)
	if drone.FlownBy == "" || operators == nil {
		return 0
	}
	return max(0, s.at[s.guide(operators)].Dist(place.At.Vec)-drone.Platform.LinkM)
}

// raiseGuns lists the side's mortars and batteries, with all their rounds.
func (s *sketcher) raiseGuns() {
	for _, u := range s.roster.Of(event.Blue) {
		if mortar := s.mortarOf(u); mortar != nil && u.Echelon != event.Company && !u.IsSubUnit() {
			s.fires.Guns = append(s.fires.Guns, knowledge.Guns{
				Name: u.Name, Unit: u, Delivery: catalog.Mortar, Stock: s.kit(u), Weapon: mortar,
			})
		}
	}
	for _, b := range s.Scenario.Sides[event.Blue].Batteries {
		s.fires.Guns = append(s.fires.Guns, knowledge.Guns{Name: b.Name, Delivery: b.Delivery, Stock: b.Allotment()})
	}
}

func (s *sketcher) mortarOf(u *knowledge.Unit) *catalog.Weapon {
	for _, id := range u.People() {
		if heavy := s.roster.People[id-1].HeavyWeapon(s.Scenario.Catalog); heavy != nil && heavy.Indirect {
			return heavy
		}
	}
	return nil
}

// lackOfFire also takes the rounds of a call that will be answered, and notes a planned target.
func (s *sketcher) lackOfFire(u *knowledge.Unit, def *doctrine.Task, c directive.Command) string {
	target := c.Places[doctrine.Target]
	use := catalog.UseOfRounds(c.Words["kind"])
	for i := range s.fires.Guns {
		if g := &s.fires.Guns[i]; g.Unit != nil {
			g.At = s.at[g.Unit].Vec
		}
	}
	i := s.fires.GunsFor(u.People()[0], use, target.At.Vec, catalog.DeliveryOfGuns(c.Words["guns"]))
	if i < 0 {
		return "there are no such mortars or artillery to call on"
	}

	guns := &s.fires.Guns[i]
	spendsRounds := needs(def, "rounds of that kind") || needs(def, "bombs left")
	switch {
	case guns.OutOfRangeM(target.At.Vec) > 0:
		return fmt.Sprintf("%s is out of the mortars' range by %.0f m", target.Spoken, guns.OutOfRangeM(target.At.Vec))
	case !spendsRounds:
		s.fires.Planned = append(
			s.fires.Planned,
			knowledge.PlannedTarget{Place: target, Final: def.Name == planFinalFire},
		)
	case guns.Stock[use] == 0:
		return "the guns will have no rounds of that kind left"
	case needs(def, "an observer") && !s.fires.IsPlanned(target) && !s.isObserved(target):
		return fmt.Sprintf("nobody can see %s to observe the fire, and it is not a planned target", target.Spoken)
	default:
		guns.Stock[use] = max(0, guns.Stock[use]-int(c.Numbers["count"]))
	}
	return ""
}

// isObserved reports whether bursts on a place would show from where any unit has got to.
func (s *sketcher) isObserved(place *terrain.Place) bool {
	m := s.Scenario.Map
	return slices.ContainsFunc(s.roster.Of(event.Blue), func(u *knowledge.Unit) bool {
		at, isPlaced := s.at[u]
		if !isPlaced {
			return false
		}
		eye := m.BodyAt(at, event.Standing).Head()
		if f := s.forceOf(u); f.FlownBy != "" && s.aloft[u] {
			eye.Z += f.Platform.HeightM
		}
		return tactics.SeesBursts(m, eye, place)
	})
}

// fly sketches a drone's flight to where it watches a place from.
func (s *sketcher) fly(u *knowledge.Unit, place *terrain.Place) geom.Path {
	from := s.at[u].Vec
	if operators := s.roster.Find(event.Blue, s.forceOf(u).FlownBy); operators != nil && !s.aloft[u] {
		from = s.at[s.guide(operators)].Vec
	}
	s.at[u] = place.At.Step(from, tactics.DroneStandsOffM).On(geom.Ground)
	s.aloft[u] = true
	return geom.Path{from, s.at[u].Vec}
}
