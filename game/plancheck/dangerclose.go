package plancheck

import (
	"fmt"

	"hotwash/ai/directive"
	"hotwash/ai/doctrine"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
)

// This file is the warning that an assault will get in the way of the bombs that were meant to help it.

const (
	// dangerCloseM is how far from their target doctrine keeps friends, while bombs fall.
	dangerCloseM = 100.0
	// firstBombsTake is about how long it is from a call to the first of them.
	firstBombsTake = event.Minute
)

// holdsForFriends reports whether a command is for fire that will not be given with friends close to its target.
func holdsForFriends(def *doctrine.Task, c directive.Command) bool {
	return needs(def, "friends clear") && c.Words["kind"] == "" && c.Words["close"] == ""
}

// doubtBombs warns of a unit that will be too close to the target of a fire leg by the time that the bombs come.
func doubtBombs(fire scenario.Leg, others []scenario.Leg) error {
	const tooClose = "%s will be within %.0f m of %s before the bombs fall, so they will be held; fire a phase earlier"
	for _, other := range others {
		at := other.At(fire.Begins + firstBombsTake)
		if !isFlown(other) && fire.Target.Dist(at) < dangerCloseM {
			return fmt.Errorf(tooClose, other.Unit, dangerCloseM, fire.Target.Spoken)
		}
	}
	return nil
}
