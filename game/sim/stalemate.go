package sim

import (
	"slices"

	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/world"
)

// stillFor is how long nothing must happen before a mission that blue has given up on is over.
const stillFor = 2 * event.Minute

// stalemate watches an unattended run for the point after which nothing more will come of it.
// With a trainee there is no such point, as he may always give another order.
type stalemate struct {
	// gaveUp is the latest message in which one of blue's units said that it had given a task up, or zero.
	gaveUp event.ID
	// lastActivity is when anything last happened.
	lastActivity event.Tick
}

// judgeStalemate ends a mission that is not won once blue has given up, all is still, and nothing is still to come.
func (s *State) judgeStalemate() {
	if !s.Unattended || s.umpire.End != nil {
		return
	}
	watch := &s.stalemate
	for _, e := range s.journal.recent {
		switch body := e.Body.(type) {
		case *event.Radio:
			if body.Side == event.Blue && body.Claim != nil && body.Claim.Stage == event.StageGivenUp {
				watch.gaveUp = e.ID
			}
		case *event.Fire, *event.Order, *event.TaskUpdated:
			watch.lastActivity = s.Now()
		default:
		}
	}
	if watch.gaveUp == 0 || s.Now()%event.Second != 0 {
		return
	}

	if slices.ContainsFunc(s.world.Entities(), s.underWay) || s.moreToCome() {
		watch.lastActivity = s.Now()
	}
	if s.Now()-watch.lastActivity >= stillFor && s.umpire.Outstanding() {
		s.umpire.Finish(event.Failure, "blue had given up, and had no more orders", watch.gaveUp)
	}
}

func (s *State) underWay(e *world.Entity) bool {
	return e.Side != event.Civilian && s.world.Moving(e)
}

// moreToCome reports whether an order, a phase or a trigger is waiting for its time.
func (s *State) moreToCome() bool {
	for i, t := range s.triggers {
		_, timed := s.rules.Scenario.Triggers[i].When.(scenario.AtTime)
		if !t.done && (timed || t.cause != 0) {
			return true
		}
	}
	awaitsTime := func(own *side) bool { return own.progress.AwaitsTime() || own.fires.IsBusy() }
	return len(s.waiting) > 0 || len(s.actions) > 0 || slices.ContainsFunc(s.sides, awaitsTime)
}
