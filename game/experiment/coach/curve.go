package coach

import (
	"cmp"
	"context"
	"math"
	"slices"

	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
)

// This file is the chance of success through the run. Its games go on from the true state, with new dice.

// Each use has dice of its own, so that what is found on one set is tested on another.
const (
	curveDice = 1_000_000 * (iota + 1)
	testDice
	diceToASeed = 10_000
)

// whatIf returns the run from a time on, with some orders added and some withdrawn.
func (c *Coach) whatIf(from event.Tick, added []order.Timed, withdrawn []event.ID) (*experiment.WhatIf, error) {
	w := c.replay.WhatIf()
	w.From = new(from.Duration())
	w.Quick = true
	w.Pool = c.Pool
	for _, o := range added {
		if err := w.Add(o.At.Duration(), o.Unit, o.Text); err != nil {
			return nil, err
		}
	}
	for _, id := range withdrawn {
		if err := w.Withdraw(int(id)); err != nil {
			return nil, err
		}
	}
	return w, nil
}

// trialFrom returns the games of such a what-if, on one set of dice.
func (c *Coach) trialFrom(from event.Tick, dice int, added []order.Timed, withdrawn []event.ID) *trial {
	return &trial{play: func(ctx context.Context, skipped, runs int) ([]game.Score, error) {
		w, err := c.whatIf(from, added, withdrawn)
		if err != nil {
			return nil, err
		}
		w.Skipped = dice + int(c.Seed)*diceToASeed + skipped
		return w.Scores(ctx, runs)
	}}
}

// decisions lists the orders that the trainee gave from a time on. A go code is part of his plan, and is not among
// them.
func (c *Coach) decisions(from event.Tick) []experiment.Said {
	return slices.DeleteFunc(c.replay.Radio(), func(said experiment.Said) bool {
		return said.At < from || said.Action != "" || said.StartsAPhase()
	})
}

func idsOf(said []experiment.Said) []event.ID {
	ids := []event.ID{}
	for _, s := range said {
		ids = append(ids, s.ID)
	}
	return ids
}

// drawCurve finds the chance at even times, on whole half minutes.
func (c *Coach) drawCurve(ctx context.Context) error {
	const points, round = 8, 30 * event.Second
	step := (c.run.end/points/round + 1) * round
	for at := event.Tick(0); at == 0 || at < c.run.end; at += step {
		c.report("Drawing the chance of success", 0.4+0.2*float64(at)/float64(c.run.end+1))
		if _, err := c.plot(ctx, at); err != nil {
			return err
		}
	}

	if c.run.isFinished() {
		last := c.run.score()
		sure := figuresOf([]game.Score{last}).Wins
		c.mark(Point{T: c.run.end.Seconds(), Chance: sure, Low: sure, High: sure, worth: c.run.worth(last)})
	}
	return nil
}

// plot adds the chance at a time to the curve, with only the orders given before then.
func (c *Coach) plot(ctx context.Context, at event.Tick) (Point, error) {
	if i := slices.IndexFunc(c.curve, func(p Point) bool { return p.T == at.Seconds() }); i >= 0 {
		return c.curve[i], nil
	}
	scores, err := c.trialFrom(at, curveDice, nil, idsOf(c.decisions(at))).upTo(ctx, c.Runs)
	if err != nil {
		return Point{}, err
	}

	p := Point{T: at.Seconds(), Chance: figuresOf(scores).Wins, worth: c.run.meanWorth(scores)}
	p.Low, p.High = bounds(p.Chance, len(scores))
	c.mark(p)
	return p, nil
}

func (c *Coach) mark(p Point) {
	c.curve = append(c.curve, p)
	slices.SortStableFunc(c.curve, func(a, b Point) int { return cmp.Compare(a.T, b.T) })
	c.publish()
}

// bounds returns Wilson's interval for a share of some games, which holds the true chance nine times in ten.
func bounds(share float64, games int) (low, high float64) {
	const z = 1.645
	n := float64(games)
	middle := share + z*z/(2*n)
	spread := geom.Mul(z, math.Sqrt(share*(1-share)/n+z*z/(4*n*n)))
	scale := 1 + z*z/n
	return min(share, geom.Round((middle-spread)/scale, 2)), max(share, geom.Round((middle+spread)/scale, 2))
}

// span is the curve between two neighbouring points.
type span struct{ from, to Point }

func (s span) fall() float64 { return s.from.worth - s.to.worth }

func (s span) holds(at event.Tick) bool { return at.Seconds() >= s.from.T && at.Seconds() < s.to.T }

// spans lists those of the curve, the greatest fall first.
func (c *Coach) spans() (all []span) {
	for i := 1; i < len(c.curve); i++ {
		all = append(all, span{c.curve[i-1], c.curve[i]})
	}
	slices.SortStableFunc(all, func(a, b span) int { return cmp.Compare(b.fall(), a.fall()) })
	return all
}
