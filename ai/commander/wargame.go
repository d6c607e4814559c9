package commander

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"hotwash/internal/base/geom"
)

// Outcome is how one game of a plan went.
type Outcome struct {
	Won        bool
	Casualties int
	Seconds    float64
	// Inflicted counts the enemy's casualties, for a commander to whom they matter.
	Inflicted int
}

// Umpire plays each of some courses on the same seeds, which are the next so many after those that it is told to skip.
// It returns their outcomes by course.
type Umpire func(ctx context.Context, courses []Course, skipped, games int) ([][]Outcome, error)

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

// Inflicted returns the mean of the enemy's casualties.
func (t Tried) Inflicted() float64 {
	return t.mean(func(o Outcome) float64 { return float64(o.Inflicted) })
}

// Worth puts winning first, then lives, and then time. A win is worth 1.
func (t Tried) Worth() float64 {
	const aCasualty, anEnemy, anHour = 0.04, 0.1, 0.05
	hours := t.mean(func(o Outcome) float64 { return o.Seconds }) / 3600
	return t.Wins() - geom.Mul(aCasualty, t.Casualties()) + geom.Mul(anEnemy, t.Inflicted()) - geom.Mul(anHour, hours)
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
		var left []Course
		for _, t := range running {
			left = append(left, t.Course)
		}
		outcomes, err := umpire(ctx, left, played, games)
		if err != nil {
			return ranking, err
		}

		for i := range running {
			running[i].Outcomes = append(running[i].Outcomes, outcomes[i]...)
		}
		slices.SortStableFunc(running, func(a, b Tried) int { return cmp.Compare(b.Worth(), a.Worth()) })
		running = running[:halved(len(running))]
		played += games
	}
	return ranking, nil
}

// CarryOn is the course of giving no new orders.
var CarryOn = Course{
	Scheme:  "Carry on",
	Idea:    "Everyone goes on with the orders that he has.",
	Because: "A change of orders costs time and cover, so it must be clearly better.",
}

// Challenge is WarGame with carrying on among the courses. That comes first, unless the best of the others does clearly
// better on the same seeds.
func Challenge(ctx context.Context, courses []Course, effort int, umpire Umpire) ([]Tried, error) {
	const clearly = 0.1
	ranking, err := WarGame(ctx, courses, effort, umpire)
	if err != nil {
		return nil, err
	}
	outcomes, err := umpire(ctx, []Course{CarryOn}, 0, len(ranking[0].Outcomes))
	if err != nil {
		return nil, err
	}

	standing := Tried{Course: CarryOn, Outcomes: outcomes[0]}
	if ranking[0].Worth() > standing.Worth()+clearly && ranking[0].Wins() >= standing.Wins() {
		return slices.Insert(ranking, 1, standing), nil
	}
	return slices.Insert(ranking, 0, standing), nil
}

// FirstOfEach keeps at most so many of some courses. It takes the first of each scheme, then the second, and so on.
func FirstOfEach(courses []Course, most int) (kept []Course) {
	for rank := 0; len(kept) < min(most, len(courses)); rank++ {
		seen := map[string]int{}
		for _, c := range courses {
			if seen[c.Scheme] == rank && len(kept) < most {
				kept = append(kept, c)
			}
			seen[c.Scheme]++
		}
	}
	return kept
}
