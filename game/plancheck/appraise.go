package plancheck

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"hotwash/ai/tactics"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
)

const (
	// openGroundM is how much ground in the enemy's close view is worth a warning.
	openGroundM = 60.0
	// dangerM is how near to a friendly unit a line of supporting fire may pass.
	dangerM = 20.0
	// A unit takes this long to form up and settle, and this long over each room. Both are from the shipped missions'
	// runs.
	formingS = 40.0
	roomS    = 7.0
	// Forming up goes at the pace of the move.
	formingAtARunS   = 15.0
	formingAtACrawlS = 70.0
	// A load takes this long to get on and off.
	loadingS = 130.0
	// What with starting, turning and stopping, vehicles keep up these shares of the speed that the ground allows.
	driving = 0.9
	flying  = 0.6
	// A helicopter should keep this far from the enemy.
	hotM = 200.0
)

// Appraise looks over a plan and its sketch for what is likely to go wrong, going by the enemy that the order
// describes. It returns its warnings, and how long each phase should take.
func (t *Checker) Appraise(plan *order.Plan, legs []scenario.Leg) (order.Problems, []event.Tick) {
	var warnings order.Problems
	warn := func(unit string, phase int, doubt error) {
		if doubt != nil {
			warnings = append(warnings, plan.ProblemAt(unit, phase, doubt))
		}
	}
	for _, leg := range legs {
		if leg.Phase >= 0 {
			warn(leg.Unit, leg.Phase, t.doubtLeg(leg, standing(plan, legs, leg.Phase)))
		}
	}

	warnings = append(warnings, t.idleLifts(plan)...)
	warnings = append(warnings, diggingCutShort(plan)...)

	begins, lengths := t.timePhases(plan, legs)
	for i, phase := range plan.Phases {
		if limit := t.Scenario.TimeLimit; begins[i] >= limit {
			warn("", i, fmt.Errorf("this phase would begin at about %s, and the time limit is %s", begins[i], limit))
		}
		warn("", i, neverStarts(t.Ground, phase, i, legs))
	}
	return warnings, lengths
}

// timePhases returns when each phase should begin, and how long it should take.
func (t *Checker) timePhases(plan *order.Plan, legs []scenario.Leg) (begins, lengths []event.Tick) {
	var now event.Tick
	for i, phase := range plan.Phases {
		if startsOnlyByTheClock(phase) {
			now = phase.Starts[0].At
		}
		begins = append(begins, now)
		lengths = append(lengths, t.lengthOf(i, legs))
		now += lengths[i]
	}
	return begins, lengths
}

// timeLegs sets when each leg should begin and end. A unit's legs in one phase follow each other.
func (t *Checker) timeLegs(plan *order.Plan, legs []scenario.Leg) {
	begins, _ := t.timePhases(plan, legs)
	for i := range legs {
		leg := &legs[i]
		if leg.Phase < 0 {
			continue
		}
		leg.Begins = begins[leg.Phase]
		if before := legs[i-1]; before.Unit == leg.Unit && before.Phase == leg.Phase {
			leg.Begins = before.Ends
		}
		leg.Ends = leg.Begins + event.TickAt(t.duration(*leg))
	}
}

func startsOnlyByTheClock(phase order.Phase) bool {
	return len(phase.Starts) > 0 && !slices.ContainsFunc(phase.Starts, func(s order.Start) bool { return !s.Timed() })
}

// lengthOf returns how long the slowest unit should take over a phase, rounded up.
func (t *Checker) lengthOf(phase int, legs []scenario.Leg) event.Tick {
	const roundedToS = 30
	seconds := map[string]float64{}
	slowest := 0.0
	for _, leg := range legs {
		if leg.Phase == phase {
			seconds[leg.Unit] += t.duration(leg)
			readyS := seconds[leg.Unit]
			if t.callsFire(leg) { // timed fire goes on into the next phase
				readyS -= leg.WaitS
			}
			slowest = max(slowest, readyS)
		}
	}
	return event.TickAt(roundedToS * math.Ceil(slowest/roundedToS))
}

// neverStarts doubts a phase that waits only for units to reach places that no earlier order takes them near.
func neverStarts(m *terrain.Map, phase order.Phase, index int, legs []scenario.Leg) error {
	if len(phase.Starts) == 0 {
		return nil
	}
	for _, start := range phase.Starts {
		place, _ := m.Find(start.Place) // an unknown place is reported as an error of its own
		if start.Unit == "" || place == nil {
			return nil
		}
		for _, leg := range legs {
			if leg.Phase < index && mayMove(leg, start.Unit) && passesNear(leg.Path, place) {
				return nil
			}
		}
	}
	first := phase.Starts[0]
	return fmt.Errorf("this phase cannot start: no earlier order takes %s to %s", first.Unit, first.Place)
}

// mayMove reports whether a leg could take any of a unit along: it is of a part, of the whole, or by a vehicle.
func mayMove(leg scenario.Leg, unit string) bool {
	return areRelated(unit, leg.Unit) || leg.By != nil
}

// areRelated reports whether a unit has people in common with another.
func areRelated(unit, other string) bool {
	return strings.HasPrefix(unit, other) || strings.HasPrefix(other, unit) || unit == scenario.CompanyName
}

func passesNear(path geom.Path, place *terrain.Place) bool {
	const (
		nearM = 50.0
		stepM = 10.0
	)
	for d := 0.0; d < path.Len()+stepM; d += stepM {
		if place.Dist(path.At(d)) < nearM {
			return true
		}
	}
	return false
}

// duration returns the seconds that a leg should take.
func (t *Checker) duration(leg scenario.Leg) float64 {
	if leg.By != nil {
		tripS := leg.MovingS / driving
		if leg.By.IsDrone() {
			return leg.MovingS + formingS
		}
		if isFlown(leg) {
			tripS = leg.MovingS / flying
		}
		lifts := float64(leg.Lifts())
		seconds := geom.Mul(tripS, lifts+lifts-1) // it comes back between lifts
		if leg.People > 0 || isFlown(leg) {
			seconds += formingS
		}
		if leg.People > 0 {
			seconds += geom.Mul(loadingS, lifts)
		}
		return seconds
	}

	if leg.Target == nil && leg.WaitS > 0 {
		return leg.WaitS
	}

	def := t.Doctrine.Task(leg.Task)
	seconds := leg.MovingS + leg.WaitS
	switch def.Name {
	case run:
		seconds += formingAtARunS
	case crawl:
		seconds += formingAtACrawlS
	default:
		seconds += formingS
	}
	if (def.Achieves != nil || isAttack(def)) && !def.InPlace && leg.Target != nil {
		seconds += geom.Mul(roomS, float64(len(t.Scenario.Map.RoomsIn(leg.Target))))
	}
	return seconds
}

func isFlown(leg scenario.Leg) bool { return leg.By != nil && leg.By.Flies() }

// standing returns each unit's last leg by the end of a phase. It has a target only while the order for it stands.
func standing(plan *order.Plan, legs []scenario.Leg, phase int) []scenario.Leg {
	var last []scenario.Leg
	for _, leg := range legs {
		if leg.Phase > phase {
			continue
		}
		for _, later := range plan.Phases[leg.Phase+1 : phase+1] {
			if slices.ContainsFunc(later.Orders, func(o order.Addressed) bool {
				return o.Unit == leg.Unit && o.HasTask()
			}) {
				leg.FiresOn, leg.Target = nil, nil
				leg.PlacesFire = false
			}
		}
		last = append(slices.DeleteFunc(last, func(l scenario.Leg) bool { return l.Unit == leg.Unit }), leg)
	}
	return last
}

// doubtLeg returns the worst thing about a leg, or nil.
func (t *Checker) doubtLeg(leg scenario.Leg, all []scenario.Leg) error {
	const (
		mostLifts = 2
		inTheOpen = "the way crosses %.0f m of ground in close view of the enemy, and nobody is giving supporting fire"
	)
	others := slices.DeleteFunc(all, func(other scenario.Leg) bool { return other.Unit == leg.Unit })
	isSupported := leg.PlacesFire || slices.ContainsFunc(others, func(other scenario.Leg) bool {
		if other.PlacesFire { // an attack's fire ends with it
			return other.Phase == leg.Phase || t.Doctrine.Task(other.Task).InPlace
		}
		return other.FiresOn != nil || t.callsFire(other) && other.Phase >= leg.Phase-1
	})
	canShuttle := leg.By != nil && leg.Seats > 0 && leg.Lifts() <= mostLifts
	boundary := crossedBoundary(t.Ground, leg.Path)

	switch {
	case leg.Refusal != "":
		return errors.New(leg.Refusal)
	case leg.People > leg.Seats && !canShuttle:
		return tooFewSeats(leg)
	case leg.NoWay && leg.By != nil:
		return errors.New("no vehicle can get there")
	case boundary != nil && !isFlown(leg):
		return fmt.Errorf("the way crosses the boundary %s", boundary.Name)
	case isFlown(leg) && leg.By.IsDrone():
		return nil
	case isFlown(leg) && leg.By.Gun == "":
		return t.doubtFlight(leg)
	case leg.NoWay:
		return errors.New("there is no way there on foot")
	case leg.HoldsForFriends:
		return doubtBombs(leg, others)
	case leg.FiresOn != nil:
		return t.doubtFire(leg, others)
	case leg.ExposedM >= openGroundM && !isSupported:
		return fmt.Errorf(inTheOpen, leg.ExposedM)
	}
	return nil
}

// callsFire reports whether a leg has the guns shell or screen a place.
func (t *Checker) callsFire(leg scenario.Leg) bool {
	def := t.Doctrine.Task(leg.Task)
	return def != nil && leg.Refusal == "" && (needs(def, "rounds of that kind") || def.Name == smoke)
}

func tooFewSeats(leg scenario.Leg) error {
	err := fmt.Errorf("too few seats: %d for %d people", leg.Seats, leg.People)
	if leg.By != nil && leg.Seats > 0 {
		return fmt.Errorf("%w, so it takes %d lifts, and the first will be alone for a long time", err, leg.Lifts())
	}
	return err
}

func crossedBoundary(m *terrain.Map, way geom.Path) *terrain.Place {
	for _, p := range m.Places() {
		if p.Graphic != terrain.Boundary {
			continue
		}
		for step := range way.Legs() {
			for side := range p.Path.Legs() {
				if _, crossed := step.Crosses(side); crossed {
					return p
				}
			}
		}
	}
	return nil
}

func (t *Checker) doubtFlight(leg scenario.Leg) error {
	for _, enemy := range t.Scenario.SuspectedPlaces() {
		if passM := leg.Path.From(enemy.At.Vec)[0].Dist(enemy.At.Vec); passM < hotM {
			return fmt.Errorf("the flight comes within %.0f m of the enemy at %s", passM, enemy.Spoken)
		}
	}
	on := tactics.Footing(t.Scenario.Map, leg.Target, t.Scenario.Catalog.UsualHelicopter())
	if on != terrain.OnOpenGround && on != terrain.OnShip {
		return fmt.Errorf(
			"%s is no place to land (%s), so the crew will look for clear ground nearby",
			leg.Target.Spoken,
			on,
		)
	}
	return nil
}

func (t *Checker) doubtFire(leg scenario.Leg, others []scenario.Leg) error {
	target, from := leg.FiresOn, leg.End()
	rangeM := target.Dist(t.Scenario.Map.Decks.FlatFrom(target.At.Vec, from))
	if t.Doctrine.Task(leg.Task).Fires && rangeM > leg.ReachM {
		const outOfRange = "%s is out of range from there: it is %.0f m off, and the unit's weapons reach %.0f m"
		return fmt.Errorf(outOfRange, target.Spoken, rangeM, leg.ReachM)
	}
	seesFromAbove := leg.Indoors || isFlown(leg) // an upper window or a gunship may see what the street cannot
	if !seesFromAbove && !t.isSeenFromNear(target, from) {
		return fmt.Errorf("%s cannot be seen from there", target.Spoken)
	}

	line := geom.Segment{A: from, B: target.At.Vec}
	for _, other := range others {
		at := other.End()
		isDrone := other.By != nil && other.By.IsDrone()
		if !isDrone && line.Dist(at) < dangerM && at.Dist(from) > dangerM && target.Dist(at) > dangerM {
			return fmt.Errorf("the fire would pass over %s", other.Unit)
		}
	}
	return nil
}

func (t *Checker) isSeenFromNear(target *terrain.Place, from geom.Vec) bool {
	const searchM = 20.0
	m := t.Scenario.Map
	face := m.FaceOf(target, from)
	threat := terrain.Threat{At: face.At.Vec, Building: face.Building}
	for deg := 0.0; deg < 360; deg += 30 {
		spot := from.Along(geom.Dir(deg), searchM).On(geom.Ground)
		if threat.SeenFrom(m, m.BodyAt(spot, event.Standing).Head()) {
			return true
		}
	}
	return false
}
