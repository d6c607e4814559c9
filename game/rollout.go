package game

import (
	"context"
	"time"

	"hotwash/explain"
	"hotwash/game/sim"
	"hotwash/internal/model/event"
)

// Score is what runs are compared by: how one ended, and what it cost.
type Score struct {
	Mission string        `json:"mission"`
	Outcome event.Outcome `json:"outcome"`
	// Duration is in seconds.
	Duration float64 `json:"duration"`
	// Casualties counts each side's killed and wounded. A side that has none is left out.
	Casualties map[event.Side]int `json:"casualties"`
	// Killed counts blue's dead, and Wrecked its vehicles that were knocked out.
	Killed  int `json:"killed"`
	Wrecked int `json:"wrecked"`
}

// Won reports whether the mission was a success.
func (s Score) Won() bool { return s.Outcome == event.Success }

// ScoreOf returns the score of a run that was recorded.
func ScoreOf(run explain.Summary) Score {
	score := Score{
		Mission:    run.Mission,
		Outcome:    event.Outcome(run.Outcome),
		Duration:   run.Duration,
		Casualties: map[event.Side]int{},
		Killed:     run.Sides[string(event.Blue)].Killed,
		Wrecked:    run.Sides[string(event.Blue)].VehiclesLost(),
	}
	for side, totals := range run.Sides {
		if lost := totals.Killed + totals.Wounded; lost > 0 {
			score.Casualties[event.Side(side)] = lost
		}
	}
	return score
}

// RollOut loads a mission and runs it for its score alone, which is the same as if it had been recorded.
func RollOut(ctx context.Context, setup Setup, run Run) (Score, error) {
	briefing, err := Brief(setup)
	if err != nil {
		return Score{}, err
	}
	rules, orders, err := briefing.ReadRun(&run)
	if err != nil {
		return Score{}, err
	}
	worker, err := rules.NewWorker()
	if err != nil {
		return Score{}, err
	}

	state := rules.Start()
	state.Unattended = true
	for _, row := range orders {
		state.Schedule(sim.FromOrdersFile(row))
	}
	return PlayOut(ctx, worker, state, briefing.Opponent(rules, 0), run.Until)
}

// PlayOut plays a state to its end for its score alone, on one core. It records nothing and words nothing. If until
// is not nil, it stops the run unfinished at that time.
func PlayOut(
	ctx context.Context,
	worker *sim.Worker,
	state *sim.State,
	red *Opponent,
	until *time.Duration,
) (Score, error) {
	defer red.Stop()
	state.Mute()
	worker.KeepToOneCore()
	for state.Ended() == nil {
		if err := ctx.Err(); err != nil {
			return Score{}, err
		}
		if until != nil && state.NextFrame().Duration() >= *until {
			state.Stop(StoppedAsAsked)
		}
		worker.StepFrame(state)
		red.Follow(state)
	}

	killed, wrecked := state.Toll(event.Blue)
	return Score{
		Killed:     killed,
		Wrecked:    wrecked,
		Mission:    state.Rules().Scenario.Title,
		Outcome:    state.Ended().Outcome,
		Duration:   state.Now().Seconds(),
		Casualties: state.Casualties(),
	}, nil
}
