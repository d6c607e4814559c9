package game

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"hotwash/game/sim/forces"
	"hotwash/game/sim/phases"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/missions"
)

// dryScript returns one whose actions are checked, and never carried out.
func (e *exercise) dryScript() *script {
	return &script{exercise: e, state: scenario.State{Weather: e.scenario.Weather, Sea: *cmp.Or(e.scenario.Sea, &event.Sea{})}}
}

// dryExercise returns as much of one as checking an action takes.
func (b *Briefing) dryExercise(plan *order.Plan) *exercise {
	return &exercise{
		Briefing: b, roster: forces.Organise(b.scenario, map[event.Side]*order.Plan{event.Blue: plan, event.Red: b.redPlan}),
		forces: []*force{{plan: &phases.Progress{Plan: plan}}, {plan: &phases.Progress{Plan: b.redPlan}}},
	}
}

// tryOut says what is wrong with the instructor's line, if anything is.
func (e *exercise) tryOut(line string) error {
	s := e.dryScript()
	err := missions.Inject(line, s)
	if err != nil || s.actions != nil {
		return err
	}
	return errors.New(`it does nothing; write an action like game:wound("1st Platoon")`)
}

// tryAll tries the instructor's lines among some orders, before the exercise begins.
func (b *Briefing) tryAll(plan *order.Plan, orders []order.Timed) error {
	e := b.dryExercise(plan)
	var faults []error
	for _, o := range orders {
		if o.Action == "" {
			continue
		}
		if err := e.tryOut(o.Action); err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", o.Origin, err))
		}
	}
	return errors.Join(faults...)
}

// tryTriggers runs each once, as at H-hour, which leaves the briefing unfit to execute.
// A trigger may do otherwise when its time comes, so what this finds is only a doubt.
func (b *Briefing) tryTriggers(plan *order.Plan) (doubts []string) {
	s := b.dryExercise(plan).dryScript()
	b.executed = true
	for i := range b.scenario.Triggers {
		if err := b.mission.Fire(i, s); err != nil {
			doubts = append(doubts, err.Error())
		}
	}
	for _, f := range b.scenario.Forces {
		// A vehicle and its passengers come together.
		together := func(o scenario.Force) bool {
			return cmp.Or(o.Aboard, o.Name) == cmp.Or(f.Aboard, f.Name) && slices.ContainsFunc(s.called, func(name string) bool {
				return strings.HasSuffix(text.Key(name), text.Key(o.Name))
			})
		}
		if f.Late && doubts == nil && !slices.ContainsFunc(b.scenario.Forces, together) {
			return []string{fmt.Sprintf("%s:%d: no trigger seems to bring %s on, so only an instructor can", f.Origin.File, f.Origin.Line, f.Name)}
		}
	}
	return doubts
}
