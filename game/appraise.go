package game

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/order"
	"hotwash/internal/scenario"
	"hotwash/nav"
)

const (
	// openGroundM is how much ground in the enemy's close view is worth a warning.
	openGroundM = 60.0
	// dangerM is how near to a friendly unit a line of supporting fire may pass.
	dangerM = 20.0
	// A unit takes this long to form up and settle, and this long over each room. Both are from the shipped missions' runs.
	formingS, roomS = 40.0, 14.0
)

// Appraise looks over a plan and its sketch for what is likely to go wrong, going by the enemy that the order
// describes. It returns its warnings, and how long each phase should take.
func (b *Briefing) Appraise(plan *order.Plan, legs []scenario.Leg) (order.Problems, []event.Tick) {
	var warnings order.Problems
	seconds := make([]map[string]float64, len(plan.Phases))
	for _, leg := range legs {
		if leg.Phase < 0 {
			continue
		}
		if err := b.doubtLeg(leg, standing(plan, legs, leg.Phase)); err != nil {
			warnings = append(warnings, plan.ProblemAt(leg.Unit, leg.Phase, err))
		}
		if seconds[leg.Phase] == nil {
			seconds[leg.Phase] = map[string]float64{}
		}
		seconds[leg.Phase][leg.Unit] += b.duration(leg)
	}
	lengths, begins := make([]event.Tick, len(plan.Phases)), event.Tick(0)
	for i, phase := range plan.Phases {
		for _, s := range seconds[i] {
			lengths[i] = max(lengths[i], event.TickAt(30*math.Ceil(s/30)))
		}
		if !slices.ContainsFunc(phase.Starts, func(s order.Start) bool { return !s.Timed() }) && len(phase.Starts) > 0 {
			begins = phase.Starts[0].At
		}
		if limit := b.scenario.TimeLimit; begins >= limit {
			warnings = append(warnings, plan.ProblemAt("", i, fmt.Errorf("this phase would begin at about %s, and the time limit is %s", begins, limit)))
		}
		begins += lengths[i]
	}
	return warnings, lengths
}

func (b *Briefing) duration(leg scenario.Leg) float64 {
	seconds := formingS + leg.Path.Len()/b.values.WalkMps
	if goal := b.doctrine[event.Blue].Task(leg.Task).Achieves; goal != nil && leg.Target != nil {
		seconds += geom.Mul(roomS, float64(len(b.scenario.Map.RoomsIn(leg.Target))))
	}
	return seconds
}

// standing returns each unit's last leg by the end of a phase. It has a target only while the order for it stands.
func standing(plan *order.Plan, legs []scenario.Leg, phase int) []scenario.Leg {
	var last []scenario.Leg
	for _, leg := range legs {
		if leg.Phase > phase {
			continue
		}
		for _, later := range plan.Phases[leg.Phase+1 : phase+1] {
			if slices.ContainsFunc(later.Orders, func(o order.Addressed) bool { return o.Unit == leg.Unit && o.HasTask() }) {
				leg.FiresOn, leg.Target = nil, nil
			}
		}
		last = append(slices.DeleteFunc(last, func(l scenario.Leg) bool { return l.Unit == leg.Unit }), leg)
	}
	return last
}

// doubtLeg returns the worst thing about a leg, or nil.
func (b *Briefing) doubtLeg(leg scenario.Leg, all []scenario.Leg) error {
	others := slices.DeleteFunc(all, func(l scenario.Leg) bool { return l.Unit == leg.Unit })
	switch {
	case leg.NoWay:
		return errors.New("there is no way there on foot")
	case leg.FiresOn != nil:
		return b.doubtFire(leg, others)
	case leg.ExposedM >= openGroundM && !slices.ContainsFunc(others, func(l scenario.Leg) bool { return l.FiresOn != nil }):
		return fmt.Errorf("the way crosses %.0f m of ground in close view of the enemy, and nobody is giving supporting fire", leg.ExposedM)
	}
	return nil
}

func (b *Briefing) doubtFire(leg scenario.Leg, others []scenario.Leg) error {
	const searchM = 20.0
	m, target, from := b.scenario.Map, leg.FiresOn, leg.End()
	threat, seen := nav.Threat{At: target.At.Vec, Building: target.Building}, false
	for deg := 0.0; deg < 360; deg += 30 {
		seen = seen || threat.Sight(m, m.BodyAt(from.Along(geom.Dir(deg), searchM).On(geom.Ground), event.Standing).Head()) > 0
	}
	if !seen && !leg.Indoors { // an upper window may see what the street cannot
		return fmt.Errorf("%s cannot be seen from there", target.Spoken)
	}
	line := geom.Segment{A: from, B: target.At.Vec}
	for _, other := range others {
		if at := other.End(); line.Dist(at) < dangerM && at.Dist(from) > dangerM && target.Dist(at) > dangerM {
			return fmt.Errorf("the fire would pass over %s", other.Unit)
		}
	}
	return nil
}
