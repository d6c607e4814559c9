package coach

import (
	"context"
	"fmt"
	"sync"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/internal/model/order"
)

// School sets a run's plan beside its mission's sample plan, which is the school solution.
type School struct {
	// Plan returns the sample plan. It is empty if there is none, or if the run's mission cannot be loaded.
	Plan  func() order.Matrix
	coach func() *Coach
}

// SchoolOf returns that of a run. It loads nothing until it is asked.
func SchoolOf(review *explain.Review) *School {
	s := &School{coach: sync.OnceValue(func() *Coach { return New(review, nil) })}
	s.Plan = sync.OnceValue(func() order.Matrix {
		if s.coach().untested != nil {
			return order.Matrix{}
		}
		setup := s.coach().setup()
		setup.Seed = review.Recording().Seed
		b, err := game.Brief(setup)
		if err != nil {
			return order.Matrix{}
		}
		return b.Scenario().SamplePlan
	})
	return s
}

// Compare plays both plans on the same fresh dice, and words how they did. It is empty if they cannot be played.
func (s *School) Compare() string {
	const runs = 10
	if s.Plan().Phases == nil {
		return ""
	}
	c := s.coach()
	own, err := c.trialOf(c.replay.Plan().Matrix, c.saidWith(c.replay.Plan())).upTo(context.Background(), runs)
	if err != nil {
		return ""
	}
	sample, err := c.trialOf(s.Plan(), nil).upTo(context.Background(), runs)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("Over %d games, your plan %s. The school solution %s.", runs, wordGames(own), wordGames(sample))
}

func wordGames(scores []game.Score) string {
	f := figuresOf(scores)
	minutes := meanOf(scores, func(s game.Score) float64 { return s.Duration }) / 60
	return fmt.Sprintf("wins %s, with %.1f men hit, in about %.0f minutes", percent(f.Wins), f.Casualties, minutes)
}
