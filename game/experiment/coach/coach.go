// Package coach reviews a recorded run as an instructor would, and proves its advice.
//
// It looks for a better choice in three places: the plan (plan.go), each order given by radio, and each moment at which
// the chance of success fell (moments.go). A choice is always picked in games against the enemy that the trainee knew
// of, so it owes nothing to hindsight. Only then is it tested against the true enemy, on fresh dice (compare.go).
package coach

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
)

const (
	// UsualRuns is how many times each choice is played, unless the coach is told.
	UsualRuns = 20
	// MostLessons is as many as a trainee takes in.
	MostLessons = 3
)

// Coach coaches one run. Its fields are set before Run.
type Coach struct {
	// Runs is how many times each choice is played. A close call gets twice as many.
	Runs int
	// Seed, from 1, picks the dice. They are never those that batch and whatif start from.
	Seed int64
	// Books holds Lua files of more remedies and reactions.
	Books []scenario.Source
	// Pool, if not nil, plays the tests in place of this machine.
	Pool experiment.Pool
	// Progress, if not nil, is told what is being done, and roughly what share of the whole is.
	Progress func(doing string, share float64)
	// Found, if not nil, is given the coaching so far, each time that it grows.
	Found func(Coaching)

	run    played
	replay *experiment.Replay
	// untested is why the run cannot be played again, if it cannot.
	untested error

	lessons []Lesson
	curve   []Point
	turns   []Turn
	// doubted holds the remedies that did not do clearly better.
	doubted []doubt
	// asPlanned holds the games of the plan as it was played, on new seeds.
	asPlanned *trial
}

// New returns a coach for a run, with the run's findings. It keeps nothing of the review that may change, so it can
// work on another goroutine.
func New(review *explain.Review, findings []explain.Finding) *Coach {
	c := &Coach{Runs: UsualRuns, Seed: 1, run: playedIn(review, findings)}
	c.replay, c.untested = experiment.NewReplay(review.Recording())
	return c
}

// Run does all the coaching. If ctx is done first, it returns what it has so far, and no error.
func (c *Coach) Run(ctx context.Context) (Coaching, error) {
	stages := []func(context.Context) error{
		c.checkReplay,
		c.mendPlan,
		c.drawCurve,
		c.replan,
		c.weighMoments,
		c.praisePlan,
	}
	for _, stage := range stages {
		if !c.canGoOn(ctx) {
			break
		}
		if err := stage(ctx); err != nil && ctx.Err() == nil {
			return Coaching{}, err
		}
	}

	done := c.SoFar()
	done.Stopped = ctx.Err() != nil
	if !done.Stopped {
		done.Verdict = c.verdict()
	}
	return done, nil
}

func (c *Coach) canGoOn(ctx context.Context) bool { return c.untested == nil && ctx.Err() == nil }

// checkReplay plays the recording through, which also takes the snapshots that every later game starts from.
func (c *Coach) checkReplay(ctx context.Context) error {
	c.report("Replaying the exercise", 0)
	c.untested = c.replay.Check(ctx)
	if ctx.Err() != nil {
		c.untested = nil
	}
	return nil
}

func (c *Coach) report(doing string, share float64) {
	if c.Progress != nil {
		c.Progress(doing, share)
	}
}

// SoFar returns the coaching as it stands. It must not be called during Run.
func (c *Coach) SoFar() Coaching {
	so := Coaching{
		Result:   c.run.result(),
		Curve:    append([]Point{}, c.curve...),
		Lessons:  append([]Lesson{}, c.ranked()...),
		Turns:    append([]Turn{}, c.turns...),
		Harm:     c.run.harm(),
		Findings: append([]explain.Finding{}, c.run.findings...),
	}
	if c.untested != nil {
		so.Untested = c.untested.Error()
	}
	return so
}

func (c *Coach) publish() {
	if c.Found != nil {
		c.Found(c.SoFar())
	}
}

func (c *Coach) teach(l Lesson) {
	c.lessons = append(c.lessons, l)
	c.publish()
}

// ranked returns the lessons that are worth giving: the costliest faults, and then praise.
//
// Several changes may cure one loss. If the run itself showed one of those mistakes, then another that it did not show
// is left out, unless that matters far more.
func (c *Coach) ranked() (kept []Lesson) {
	const farMore = 2
	all := slices.Clone(c.lessons)
	slices.SortStableFunc(all, func(a, b Lesson) int { return cmp.Compare(b.rank(), a.rank()) })

	for _, l := range all {
		outshines := func(other Lesson) bool {
			return other.shown && !other.isPraise() && !l.shown && !l.isPraise() && l.gain < farMore*other.gain
		}
		isNamed := func(other Lesson) bool { return other.Name == l.Name }
		if len(kept) < MostLessons && !slices.ContainsFunc(all, outshines) && !slices.ContainsFunc(kept, isNamed) {
			kept = append(kept, l)
		}
	}
	return kept
}

func (c *Coach) hasTaught(name string) bool {
	return slices.ContainsFunc(c.lessons, func(l Lesson) bool { return l.Name == name })
}

// Show plays a lesson's better choice on the run's own dice, and returns the recording.
func (c *Coach) Show(ctx context.Context, l Lesson) ([]byte, error) {
	if l.Matrix != nil {
		return game.RunInMemory(ctx, c.replay.Setup(), game.Run{Matrix: l.Matrix, OrdersTable: l.OrdersTable()})
	}
	w, err := c.whatIf(l.at(), l.Said, l.Withdraw)
	if err != nil {
		return nil, err
	}
	w.Quick = false

	var recorded bytes.Buffer
	const originalDice = 0
	err = w.Rerun(ctx, originalDice, &recorded)
	return recorded.Bytes(), err
}

// Retry returns the run up to a lesson's moment, for the trainee to take command of. Nothing that he said from then on
// is said again.
func (c *Coach) Retry(l Lesson) (*experiment.WhatIf, error) {
	var later []event.ID
	for _, said := range c.replay.Radio() {
		if said.At >= l.at() && said.Action == "" {
			later = append(later, said.ID)
		}
	}
	w, err := c.whatIf(l.at(), nil, later)
	if err == nil {
		w.Quick = false
	}
	return w, err
}
