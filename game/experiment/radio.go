package experiment

import (
	"context"
	"strings"

	"hotwash/game"
	"hotwash/game/sim"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
)

// This file is a recorded run as blue's commander lived it: what he said, and what he knew.

// Said is an order that blue gave by radio, or a line of the instructor's.
type Said struct {
	ID event.ID
	order.Timed
}

// StartsAPhase reports whether the order only moves the plan on.
func (s Said) StartsAPhase() bool {
	return len(s.Commands) == 1 && (s.Commands[0].Task == order.Go || s.Commands[0].Task == order.StartPhase)
}

// Radio lists all that was said, in order of time.
func (r *Replay) Radio() (said []Said) {
	for _, in := range r.inputs {
		switch given := in.Input.(type) {
		case sim.Order:
			if given.Side == event.Blue {
				said = append(said, Said{ID: in.logged, Timed: order.Timed{At: in.Due, Addressed: given.Addressed}})
			}
		case sim.Inject:
			said = append(said, Said{ID: in.logged, Timed: order.Timed{At: in.Due, Action: string(given)}})
		default:
		}
	}
	return said
}

// Imagine returns the rest of the fight as blue's commander could picture it just before a time, when he had some
// objectives. He is taken to give each go code once everyone is ready.
func (r *Replay) Imagine(ctx context.Context, at event.Tick, objectives []scenario.Objective) (*game.Imagined, error) {
	from, err := r.snapshotBefore(ctx, at, nil)
	if err != nil {
		return nil, err
	}
	state := from.state.Fork()
	worker, err := state.Rules().NewWorker()
	if err != nil {
		return nil, err
	}
	for state.Ended() == nil && state.NextFrame() < max(at, event.Second) {
		worker.StepFrame(state)
	}

	outlook := state.Outlook(event.Blue)
	for i, phase := range outlook.Rest.Phases {
		if strings.HasPrefix(phase.Starts, "on ") && !strings.Contains(phase.Starts, " or ") {
			outlook.Rest.Phases[i].Starts += " or when ready"
		}
	}
	return r.briefing.Imagine(r.Plan(), outlook, objectives), nil
}
