package plancheck

import (
	"errors"
	"slices"

	"hotwash/ai/doctrine"
	"hotwash/ai/knowledge"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
)

// This file is what a plan asks of a unit's weapons.

// weapons lists the weapon of each of a unit's people who has one, or a vehicle's gun.
func (s *sketcher) weapons(u *knowledge.Unit) []*catalog.Weapon {
	var all []*catalog.Weapon
	for _, id := range u.People() {
		recruit := s.roster.People[id-1]
		name := recruit.Member.Weapon
		if recruit.Force.Platform != nil {
			name = recruit.Force.Platform.Gun
		}
		if weapon := s.Scenario.Catalog.Weapon(name); weapon != nil {
			all = append(all, weapon)
		}
	}
	return all
}

func (s *sketcher) reachM(u *knowledge.Unit) float64 {
	reachM := 0.0
	for _, weapon := range s.weapons(u) {
		reachM = max(reachM, weapon.RangeM)
	}
	return reachM
}

// lackOfArms says why a unit cannot do a task with what it is issued, or returns "".
func (s *sketcher) lackOfArms(u *knowledge.Unit, def *doctrine.Task) string {
	if !def.Fires && !isAttack(def) {
		return ""
	}
	weapons := s.weapons(u)
	if len(weapons) == 0 {
		return "the unit has no weapon"
	}
	armed := len(slices.DeleteFunc(weapons, func(w *catalog.Weapon) bool { return w.Rounds < 1 }))
	switch {
	case armed == 0:
		return "the unit has no ammunition"
	case isAttack(def) && 2*armed < len(u.People()):
		return "fewer than half of the unit have ammunition, which is too few to attack"
	}
	return ""
}

// isAttack reports whether a task closes with the enemy, going by what doctrine says that it needs.
func isAttack(def *doctrine.Task) bool { return needs(def, "ammunition to attack") }

func needs(def *doctrine.Task, condition string) bool {
	return slices.ContainsFunc(def.Needs, func(n doctrine.Need) bool { return n.Name == condition })
}

// placesFire reports whether a task has parts of a unit fire from places that its leader chooses. A team is too small
// to both fire and assault.
func placesFire(def *doctrine.Task, u *knowledge.Unit) bool {
	hasParts := def.Methods[0].Steps != 0
	return def.Fires && hasParts && (def.InPlace || u.Echelon != event.Team)
}

// idleLifts warns of each order to lift fire that comes when the unit has no task that fires.
func (t *Checker) idleLifts(plan *order.Plan) order.Problems {
	var warnings order.Problems
	firing := map[string]bool{}
	for i, phase := range plan.Phases {
		for _, o := range phase.Orders {
			for _, c := range o.Commands {
				if def := t.Doctrine.Task(c.Task); def != nil {
					_, hasFrom := c.Args["from"]
					firing[o.Unit] = def.Fires || isAttack(def) || hasFrom && !def.Mounted
				}
				lifts := c.Task == order.LiftFire || c.Task == order.ShiftFire
				if lifts && !anyFiring(firing, o.Unit) {
					idle := errors.New("there is no fire to lift: the unit has not been given a place to fire on")
					warnings = append(warnings, plan.ProblemAt(o.Unit, i, idle))
				}
			}
		}
	}
	return warnings
}

func anyFiring(firing map[string]bool, unit string) bool {
	for other, fires := range firing {
		if fires && (areRelated(unit, other) || other == scenario.CompanyName) {
			return true
		}
	}
	return false
}
