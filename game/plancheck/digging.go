package plancheck

import (
	"errors"
	"slices"

	"hotwash/internal/model/order"
)

// diggingCutShort warns of each order to dig in that the next phase replaces as soon as everyone is ready. A unit is
// ready once it is in position, which is before it has dug anything.
func diggingCutShort(plan *order.Plan) order.Problems {
	var warnings order.Problems
	for i := 1; i < len(plan.Phases); i++ {
		phase := plan.Phases[i]
		if !slices.ContainsFunc(phase.Starts, func(start order.Start) bool { return start.Ready }) {
			continue
		}

		for _, before := range plan.Phases[i-1].Orders {
			replaces := func(o order.Addressed) bool {
				return o.Unit == before.Unit && o.HasTask() && !endsInDigging(o)
			}
			if endsInDigging(before) && slices.ContainsFunc(phase.Orders, replaces) {
				const words = `this stops the digging as soon as it has begun; "dig in" defends too, so leave the cell empty`
				warnings = append(warnings, plan.ProblemAt(before.Unit, i, errors.New(words)))
			}
		}
	}
	return warnings
}

func endsInDigging(o order.Addressed) bool { return o.Commands[len(o.Commands)-1].Task == digIn }
