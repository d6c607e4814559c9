package experiment

import (
	"context"
	"errors"
	"fmt"

	"hotwash/ai/commander"
	"hotwash/game"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
)

// UsualEffort is how many games a search plays, unless it is told.
const UsualEffort = 400

// seedsOfASearch is how far apart the seeds of two searches begin. It is more than one can use, and keeps them all
// clear of the low seeds that people judge plans by.
const seedsOfASearch = 1_000_000

// Why there may be nothing to search.
var (
	ErrNoEnemy = errors.New("the commander has not been told where the enemy is, so there is nobody to plan against; " +
		"give the mission opord.enemy for blue, or red_expects for red")
	ErrNoScheme = errors.New("no scheme has a plan for this mission's objectives; add one with --scheme")
)

// Search looks for blue's best plan, or with Setup.AsRed for red's. It plays against the enemy that the order
// describes, and never the true one.
type Search struct {
	// Setup's seed picks the seeds of the games.
	Setup game.Setup
	// Schemes holds Lua files that add to the built-in schemes.
	Schemes []scenario.Source
	// Effort is about how many games to play.
	Effort int
	// Progress, if not nil, is told how many games have been played, and of how many.
	Progress func(done, total int)
	// Pool, if not nil, plays the games in place of this machine.
	Pool Pool
}

// Solution is what a search found.
type Solution struct {
	// Ranking has the best course first.
	Ranking []commander.Tried
	// Stopped is set if the search was cut short.
	Stopped bool
}

// Run searches, against the likely enemy and the most dangerous. If it is stopped after its first round, it gives the
// best so far.
func (s Search) Run(ctx context.Context) (Solution, error) {
	courses, err := s.Courses()
	if err != nil {
		return Solution{}, err
	}
	s.Setup.Dangerous = true
	return s.Among(ctx, courses)
}

// Among is Run with some courses in place of those that the schemes propose.
func (s Search) Among(ctx context.Context, courses []commander.Course) (Solution, error) {
	s.Setup = s.Setup.ForRehearsal()
	s.Setup.Wary = true
	ranking, err := commander.WarGame(ctx, courses, s.Effort, s.umpire(commander.Games(len(courses), s.Effort)))
	if ctx.Err() != nil && ranking[0].Outcomes != nil {
		return Solution{Ranking: ranking, Stopped: true}, nil
	}
	return Solution{Ranking: ranking}, err
}

// Courses returns those that the schemes propose, less any with an order that a unit would refuse.
func (s Search) Courses() (sound []commander.Course, err error) {
	b, err := game.Brief(s.Setup.ForRehearsal())
	if err != nil {
		return nil, err
	}
	if len(b.Scenario().Suspected) == 0 {
		return nil, ErrNoEnemy
	}
	proposed, err := commander.Courses(b.Problem(&order.Plan{}), commander.Schemes, s.Schemes)
	if err != nil {
		return nil, err
	}

	for _, c := range proposed {
		plan, problems := b.Read(c.Plan)
		if problems != nil {
			const mistaken = "the scheme %q wrote a plan with a mistake: %s: %w"
			return nil, fmt.Errorf(mistaken, c.Scheme, problems[0].Cell(), problems[0].Cause)
		}
		if canBeDone(b.Sketch(plan)) {
			sound = append(sound, c)
		}
	}
	if sound == nil {
		return nil, ErrNoScheme
	}
	return sound, nil
}

func canBeDone(legs []scenario.Leg) bool {
	for _, leg := range legs {
		if leg.NoWay || leg.Refusal != "" {
			return false
		}
	}
	return true
}

func (s Search) umpire(total int) commander.Umpire {
	played := 0
	return func(ctx context.Context, courses []commander.Course, skipped, games int) ([][]commander.Outcome, error) {
		var plans []order.Matrix
		for _, c := range courses {
			plans = append(plans, c.Plan)
		}
		batch := Batch{
			Setup:    s.Setup,
			Plans:    make([]string, len(plans)),
			Matrices: plans,
			Runs:     games,
			Skipped:  s.Setup.Seed*seedsOfASearch + int64(skipped),
			Pool:     s.Pool,
		}
		if s.Progress != nil {
			batch.Progress = func(done int) { s.Progress(played+done, total) }
		}
		trials, err := batch.Run(ctx)
		played += len(plans) * games

		outcomes := make([][]commander.Outcome, len(trials))
		for i, trial := range trials {
			for _, score := range trial.Scores {
				outcome := commander.Outcome{
					Won:        score.Won(),
					Casualties: score.Casualties[event.Blue],
					Seconds:    score.Duration,
				}
				outcomes[i] = append(outcomes[i], outcome)
			}
		}
		return outcomes, err
	}
}
