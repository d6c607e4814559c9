package commander

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/order"
)

// Outcome is how one game of a plan went.
type Outcome struct {
	Won        bool
	Casualties int
	Seconds    float64
}

// Umpire plays each of some plans on the same seeds, which are the next so many after those that it is told to skip.
// It returns their outcomes by plan.
type Umpire func(ctx context.Context, plans []order.Matrix, skipped, games int) ([][]Outcome, error)

// Tried is a course of action, with how it has done.
type Tried struct {
	Course
	Outcomes []Outcome
}

func (t Tried) mean(of func(Outcome) float64) float64 {
	sum := 0.0
	for _, o := range t.Outcomes {
		sum += of(o)
	}
	return sum / float64(max(1, len(t.Outcomes)))
}

// Wins returns the share of its games that were won.
func (t Tried) Wins() float64 {
	return t.mean(func(o Outcome) float64 {
		if o.Won {
			return 1
		}
		return 0
	})
}

// Casualties returns the mean of its own side's.
func (t Tried) Casualties() float64 {
	return t.mean(func(o Outcome) float64 { return float64(o.Casualties) })
}

// worth puts winning first, then lives, and then time.
func (t Tried) worth() float64 {
	const aCasualty, anHour = 0.04, 0.05
	hours := t.mean(func(o Outcome) float64 { return o.Seconds }) / 3600
	return t.Wins() - geom.Mul(aCasualty, t.Casualties()) - geom.Mul(anHour, hours)
}

// Schedule gives the number of games that each course still in the running plays in each round. The better half go on
// from each, and every round costs about the same. The first has at least one game, so a small effort may be exceeded.
func Schedule(courses, effort int) (games []int) {
	rounds := max(1, bits.Len(uint(courses-1)))
	for range rounds {
		games = append(games, max(1, effort/rounds/courses))
		courses = halved(courses)
	}
	return games
}

func halved(courses int) int { return (courses + 1) / 2 }

// Games returns how many a war-game plays in all.
func Games(courses, effort int) (total int) {
	for _, games := range Schedule(courses, effort) {
		total += games * courses
		courses = halved(courses)
	}
	return total
}

// WarGame ranks some courses, the best first, in about so many games. If the umpire fails or is stopped, it returns
// his error with the ranking so far.
func WarGame(ctx context.Context, courses []Course, effort int, umpire Umpire) ([]Tried, error) {
	ranking := make([]Tried, len(courses))
	for i, c := range courses {
		ranking[i].Course = c
	}

	running, played := ranking, 0
	for _, games := range Schedule(len(courses), effort) {
		var plans []order.Matrix
		for _, t := range running {
			plans = append(plans, t.Plan)
		}
		outcomes, err := umpire(ctx, plans, played, games)
		if err != nil {
			return ranking, err
		}

		for i := range running {
			running[i].Outcomes = append(running[i].Outcomes, outcomes[i]...)
		}
		slices.SortStableFunc(running, func(a, b Tried) int { return cmp.Compare(b.worth(), a.worth()) })
		running = running[:halved(len(running))]
		played += games
	}
	return ranking, nil
}
