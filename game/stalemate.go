package game

import (
	"slices"

	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
)

// stillFor is how long nothing must happen before a mission that blue has given up on is over.
const stillFor = 2 * event.Minute

// stalemate watches an exercise with nobody at the controls for the point after which nothing more will come of it.
// With a trainee there is no such point, as he may always give another order.
type stalemate struct {
	// gaveUp is the last time that one of blue's units said that it had given a task up, or zero.
	gaveUp  event.ID
	stirred event.Tick
}

// judgeStalemate ends a mission that is not won once blue has given up, all is still, and nothing is still to come.
func (e *exercise) judgeStalemate() {
	if !e.setup.unattended || e.umpire.End != nil {
		return
	}
	s := &e.stalemate
	for _, ev := range e.journal.recent {
		switch b := ev.Body.(type) {
		case *event.Radio:
			if b.Side == event.Blue && b.Claim != nil && b.Claim.Stage == event.StageGivenUp {
				s.gaveUp = ev.ID
			}
		case *event.Fire, *event.Order, *event.TaskUpdated:
			s.stirred = e.now()
		}
	}
	if s.gaveUp == 0 || e.now()%event.Second != 0 {
		return
	}
	if slices.ContainsFunc(e.world.Entities, e.underWay) || e.moreToCome() {
		s.stirred = e.now()
	}
	if e.now()-s.stirred >= stillFor && e.umpire.Outstanding() {
		e.umpire.Finish(event.Failure, "blue had given up, and had no more orders", s.gaveUp)
	}
}

func (e *exercise) underWay(p *world.Entity) bool {
	return p.Side != event.Civilian && e.world.Moving(p)
}

// moreToCome reports whether an order, a phase or a trigger is waiting for its time.
func (e *exercise) moreToCome() bool {
	for i, t := range e.triggers {
		if !t.done && (t.cause != 0 || e.scenario.Triggers[i].At > e.now()) {
			return true
		}
	}
	awaitsTime := func(f *force) bool { return f.plan.AwaitsTime() }
	return len(e.inputs.waiting) > 0 || slices.ContainsFunc(e.forces, awaitsTime)
}
