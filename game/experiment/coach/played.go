package coach

import (
	"fmt"
	"slices"

	"hotwash/explain"
	"hotwash/explain/facts"
	"hotwash/game"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
)

// played is the run as it happened.
type played struct {
	header   *recording.Header
	facts    *facts.Index
	summary  explain.Summary
	findings []explain.Finding
	end      event.Tick
}

func playedIn(review *explain.Review, findings []explain.Finding) played {
	return played{
		header:   &review.Recording().Header,
		facts:    review.Facts(),
		summary:  review.Summary(),
		findings: findings,
		end:      review.Recording().End(),
	}
}

func (p played) blue() explain.Totals { return p.summary.Sides[string(event.Blue)] }

func (p played) score() game.Score { return game.ScoreOf(p.summary) }

func (p played) isFinished() bool { return p.score().Outcome != event.Unfinished }

// result says how the run ended, and what it cost.
func (p played) result() string {
	blue, red := p.blue(), p.summary.Sides[string(event.Red)]
	cost := fmt.Sprintf("It cost %d killed and %d wounded of your %d", blue.Killed, blue.Wounded, blue.Strength)
	switch {
	case blue.VehiclesLost() > 0:
		cost += ", and " + text.Count(blue.VehiclesLost(), "vehicle")
	case blue.Killed+blue.Wounded == 0:
		cost = "Nobody of yours was hit"
	}
	his := fmt.Sprint(red.Killed + red.Wounded)
	if red.Surrendered > 0 {
		his += fmt.Sprintf(", with %d more taken prisoner", red.Surrendered)
	}
	const ended = "%s at %s: %s. %s, and the enemy lost %s."
	return fmt.Sprintf(ended, text.Capital(p.summary.Outcome), p.end, p.summary.Reason, cost, his)
}

// harm lists the findings about civilians and prisoners.
func (p played) harm() []explain.Finding {
	all := append([]explain.Finding{}, p.findings...)
	return slices.DeleteFunc(all, func(f explain.Finding) bool { return !f.Always })
}

// faults lists the findings that are not praise, the costliest first.
func (p played) faults() []explain.Finding {
	return slices.DeleteFunc(slices.Clone(p.findings), func(f explain.Finding) bool { return f.Good || f.Always })
}

// finding returns the costliest of a name, or nil.
func (p played) finding(name string) *explain.Finding {
	if i := slices.IndexFunc(p.findings, func(f explain.Finding) bool { return f.Name == name }); i >= 0 {
		return &p.findings[i]
	}
	return nil
}

// planOrders lists the events of the first few orders of blue's plan, as evidence for a lesson that has no other.
func (p played) planOrders() []event.ID {
	const most = 4
	evidence := []event.ID{event.First}
	for _, e := range p.facts.Orders {
		o := e.Body.(*event.Order)
		if o.Side == event.Blue && o.Source == event.FromPlan && len(evidence) <= most {
			evidence = append(evidence, e.ID)
		}
	}
	return evidence[min(1, len(evidence)-1):]
}

// firstAlarm returns the first message between two times in which one of blue's units reported the enemy or a loss, or
// nil.
func (p played) firstAlarm(from, to event.Tick) *event.Event {
	for _, e := range p.facts.Radio.Between(from, to) {
		m := e.Body.(*event.Radio)
		if m.Side == event.Blue && (m.Kind == event.RadioContact || m.Kind == event.RadioCasualty) {
			return e
		}
	}
	return nil
}
