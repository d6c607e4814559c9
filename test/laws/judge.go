package main

import (
	"math"
	"math/rand/v2"
	"slices"
)

// estimate is a claim's figure, with its 99% interval.
type estimate struct{ value, low, high float64 }

// evidence holds the runs of a claim's trials: by trial, then by ground, then by seed.
type evidence [][][]outcome

// evidenceFor plays what a claim needs.
func (s *set) evidenceFor(c claim, off mechanism) (evidence, error) {
	var e evidence
	for _, t := range c.trials {
		runs, err := s.runsOf(variant{trial: t, off: off})
		if err != nil {
			return nil, err
		}
		e = append(e, runs)
	}
	return e, nil
}

// pool puts the grounds of several sets together.
func pool(sets []evidence) evidence {
	pooled := make(evidence, len(sets[0]))
	for _, e := range sets {
		for t := range e {
			pooled[t] = append(pooled[t], e[t]...)
		}
	}
	return pooled
}

// on returns each trial's runs on some of the grounds. Taking the same grounds for every trial keeps them paired.
func (e evidence) on(grounds []int) [][]outcome {
	runs := make([][]outcome, len(e))
	for t := range e {
		for _, g := range grounds {
			runs[t] = append(runs[t], e[t][g]...)
		}
	}
	return runs
}

// estimate measures a claim, and finds its interval by drawing the grounds again at random, with replacement.
func (e evidence) estimate(c claim) estimate {
	const draws = 2000
	grounds := make([]int, len(e[0]))
	for i := range grounds {
		grounds[i] = i
	}
	value := c.measure(e.on(grounds))

	dice := rand.New(rand.NewPCG(1, 2))
	var values []float64
	for range draws {
		for i := range grounds {
			grounds[i] = dice.IntN(len(grounds))
		}
		if drawn := c.measure(e.on(grounds)); !math.IsNaN(drawn) {
			values = append(values, drawn)
		}
	}
	if values == nil {
		return estimate{value: value, low: value, high: value}
	}
	slices.Sort(values)
	tail := len(values) / 200
	return estimate{value: value, low: values[tail], high: values[len(values)-1-tail]}
}

// refutes reports whether the whole interval is on the wrong side of a claim.
func (e estimate) refutes(c claim) bool { return e.high < c.least || e.low > c.most }

// verdict is how a claim has done in each set, and in all of them together.
type verdict struct {
	bySet  []estimate
	pooled estimate
	holds  bool
}

// judge holds a claim if its pooled figure is in range, and no single set refutes it.
func judge(c claim, off mechanism, sets []*set) (verdict, error) {
	var v verdict
	var all []evidence
	for _, s := range sets {
		e, err := s.evidenceFor(c, off)
		if err != nil {
			return v, err
		}
		all = append(all, e)
		v.bySet = append(v.bySet, e.estimate(c))
	}
	v.pooled = pool(all).estimate(c)
	refuted := slices.ContainsFunc(v.bySet, func(e estimate) bool { return e.refutes(c) })
	v.holds = c.allows(v.pooled.value) && !refuted
	return v, nil
}
