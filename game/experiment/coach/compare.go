package coach

import (
	"context"
	"math"

	"hotwash/game"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// This file is how two choices are compared. Both are played on the same dice, and the difference must be too large to
// be chance.

// trial is one choice's games so far. play gives the next so many after those that it is told to skip.
type trial struct {
	play   func(ctx context.Context, skipped, runs int) ([]game.Score, error)
	scores []game.Score
}

// upTo returns the first so many games, and plays any that it has not yet.
func (t *trial) upTo(ctx context.Context, runs int) ([]game.Score, error) {
	if have := len(t.scores); have < runs {
		more, err := t.play(ctx, have, runs-have)
		if err != nil {
			return nil, err
		}
		t.scores = append(t.scores, more...)
	}
	return t.scores[:runs], nil
}

// What losses count for beside a win, in a force of up to aPlatoon. In a larger one they count for less in proportion.
const (
	aCasualty = 0.03
	// aDeath is on top of being a casualty.
	aDeath   = 0.06
	aVehicle = 0.15
	aPlatoon = 50
)

// worth measures how a game went. A win that costs nothing is 1.
func (p played) worth(s game.Score) float64 {
	losses := geom.Mul(aCasualty, float64(s.Casualties[event.Blue])) +
		geom.Mul(aDeath, float64(s.Killed)) +
		geom.Mul(aVehicle, float64(s.Wrecked))
	cost := losses * aPlatoon / float64(max(aPlatoon, p.blue().Strength))
	if s.Won() {
		return 1 - cost
	}
	return -cost
}

func (p played) meanWorth(scores []game.Score) float64 {
	return meanOf(scores, p.worth)
}

func meanOf(scores []game.Score, measure func(game.Score) float64) float64 {
	sum := 0.0
	for _, s := range scores {
		sum += measure(s)
	}
	return sum / float64(len(scores))
}

func figuresOf(scores []game.Score) Figures {
	won := func(s game.Score) float64 {
		if s.Won() {
			return 1
		}
		return 0
	}
	casualties := func(s game.Score) float64 { return float64(s.Casualties[event.Blue]) }
	return Figures{
		Wins:       geom.Round(meanOf(scores, won), 3),
		Casualties: geom.Round(meanOf(scores, casualties), 2),
		Killed:     geom.Round(meanOf(scores, func(s game.Score) float64 { return float64(s.Killed) }), 2),
		Vehicles:   geom.Round(meanOf(scores, func(s game.Score) float64 { return float64(s.Wrecked) }), 2),
	}
}

// comparison is how much better one choice did than another.
type comparison struct {
	before, after []game.Score
	// gain is the mean difference in worth, and doubt its standard error.
	gain, doubt float64
}

const (
	// leastGain is two casualties, or the life of one who is hit. Less is not worth a lesson, however sure.
	leastGain = 0.06
	// A gain is clear at so many times its doubt, and worth more games at the second.
	clearAt, promisingAt = 2.5, 1.3
)

func (p played) difference(before, after []game.Score) comparison {
	d := comparison{before: before, after: after, gain: p.meanWorth(after) - p.meanWorth(before)}
	squares := 0.0
	for i := range before {
		off := p.worth(after[i]) - p.worth(before[i]) - d.gain
		squares += geom.Mul(off, off)
	}
	runs := float64(len(before))
	d.doubt = math.Sqrt(squares / max(1, runs-1) / runs)
	return d
}

// isClear reports whether the second choice is surely better. One that wins less often never is.
func (d comparison) isClear() bool {
	return geom.Round(d.gain, 3) >= leastGain && d.gain > clearAt*d.doubt &&
		figuresOf(d.after).Wins >= figuresOf(d.before).Wins
}

// grade goes by a gain that is likely to be exceeded.
func (d comparison) grade() Grade {
	const blunderAt, mistakeAt = 0.6, 0.3
	switch sure := d.gain - d.doubt; {
	case sure >= blunderAt:
		return Blunder
	case sure >= mistakeAt:
		return Mistake
	default:
		return Inaccuracy
	}
}

// compare plays two choices. It gives up halfway on one that does no better, and plays a close call for twice as long.
func (c *Coach) compare(ctx context.Context, before, after *trial) (d comparison, err error) {
	for _, runs := range []int{(c.Runs + 1) / 2, c.Runs, 2 * c.Runs} {
		first, err := before.upTo(ctx, runs)
		if err != nil {
			return d, err
		}
		second, err := after.upTo(ctx, runs)
		if err != nil {
			return d, err
		}

		d = c.run.difference(first, second)
		if runs < c.Runs && d.gain <= 0 {
			return d, nil
		}
		if runs >= c.Runs && (d.isClear() || d.gain < max(leastGain, promisingAt*d.doubt)) {
			return d, nil
		}
	}
	return d, nil
}

// lesson returns the parts of a lesson that a comparison settles.
func (d comparison) lesson(name string, at event.Tick) Lesson {
	return Lesson{
		Name:   name,
		Grade:  d.grade(),
		T:      at.Seconds(),
		Runs:   len(d.before),
		Before: figuresOf(d.before),
		After:  figuresOf(d.after),
		gain:   d.gain,
	}
}
