package main

import (
	"fmt"
	"slices"

	"hotwash/internal/model/event"
)

// outcome is how one run went.
type outcome struct {
	won bool
	// lost counts blue's killed and wounded, out of strength, and enemyLost red's.
	lost, strength, enemyLost int
	// vehiclesLost counts blue's that were stopped, and diedOfWounds those of his wounded who died later.
	vehiclesLost, diedOfWounds int
	// tookS is how long his plan took, and bearers holds those of his men who carried a casualty.
	tookS   float64
	bearers map[event.EntityID]bool
}

func (o outcome) shareLost() float64 { return float64(o.lost) / float64(o.strength) }

// percent returns how many in a hundred of some runs pass a test.
func percent(runs []outcome, test func(outcome) bool) float64 {
	passed := 0
	for _, o := range runs {
		if test(o) {
			passed++
		}
	}
	return 100 * float64(passed) / float64(len(runs))
}

func percentWon(runs []outcome) float64 { return percent(runs, func(o outcome) bool { return o.won }) }

func meanLosses(runs []outcome) (ours, theirs float64) {
	for _, o := range runs {
		ours += float64(o.lost) / float64(len(runs))
		theirs += float64(o.enemyLost) / float64(len(runs))
	}
	return ours, theirs
}

func wins(t *trial) claim {
	return claim{
		text:    fmt.Sprintf("%% won: %s", t.name),
		trials:  []*trial{t},
		measure: func(runs [][]outcome) float64 { return percentWon(runs[0]) },
	}
}

func winGap(a, b *trial) claim {
	return claim{
		text:    fmt.Sprintf("%% won: %s, less %s", a.name, b.name),
		trials:  []*trial{a, b},
		measure: func(runs [][]outcome) float64 { return percentWon(runs[0]) - percentWon(runs[1]) },
	}
}

func lossRatio(a, b *trial) claim {
	return claim{
		text:   fmt.Sprintf("losses: %s, over %s", a.name, b.name),
		trials: []*trial{a, b},
		measure: func(runs [][]outcome) float64 {
			first, _ := meanLosses(runs[0])
			second, _ := meanLosses(runs[1])
			return first / second
		},
	}
}

func exchange(t *trial) claim {
	return claim{
		text:   fmt.Sprintf("losses: %s, over the enemy's", t.name),
		trials: []*trial{t},
		measure: func(runs [][]outcome) float64 {
			ours, theirs := meanLosses(runs[0])
			return ours / theirs
		},
	}
}

func failures(runs [][]outcome) []outcome {
	return slices.DeleteFunc(slices.Concat(runs...), func(o outcome) bool { return o.won })
}

func stopsInTime(trials ...*trial) claim {
	return claim{
		text:   "% of failed attacks that stop at 25-50% losses",
		trials: trials,
		measure: func(runs [][]outcome) float64 {
			return percent(failures(runs), func(o outcome) bool {
				return o.shareLost() >= 0.25 && o.shareLost() <= 0.5
			})
		},
	}
}

func wipedOut(trials ...*trial) claim {
	return claim{
		text:   "% of beaten platoons that fall to the last man",
		trials: trials,
		measure: func(runs [][]outcome) float64 {
			return percent(failures(runs), func(o outcome) bool { return o.lost == o.strength })
		},
	}
}

// figureOf is something that is counted in each run.
type figureOf struct {
	name  string
	count func(outcome) float64
}

var (
	vehiclesLost = figureOf{"vehicles lost", func(o outcome) float64 { return float64(o.vehiclesLost) }}
	diedOfWounds = figureOf{"deaths from wounds", func(o outcome) float64 { return float64(o.diedOfWounds) }}
	timeTaken    = figureOf{"time taken", func(o outcome) float64 { return o.tookS }}
	bearers      = figureOf{"men taken as bearers", func(o outcome) float64 { return float64(len(o.bearers)) }}
)

func (f figureOf) mean(runs []outcome) (mean float64) {
	for _, o := range runs {
		mean += f.count(o) / float64(len(runs))
	}
	return mean
}

func (f figureOf) in(t *trial) claim {
	return claim{
		text:    fmt.Sprintf("%s: %s", f.name, t.name),
		trials:  []*trial{t},
		measure: func(runs [][]outcome) float64 { return f.mean(runs[0]) },
	}
}

func (f figureOf) ratio(a, b *trial) claim {
	return claim{
		text:    fmt.Sprintf("%s: %s, over %s", f.name, a.name, b.name),
		trials:  []*trial{a, b},
		measure: func(runs [][]outcome) float64 { return f.mean(runs[0]) / f.mean(runs[1]) },
	}
}

// gain returns how many times better the exchange of casualties is in some runs than in others.
func gain(runs, over []outcome) float64 {
	ours, theirs := meanLosses(runs)
	otherOurs, otherTheirs := meanLosses(over)
	return (theirs / ours) / (otherTheirs / otherOurs)
}

func exchangeGain(a, b *trial) claim {
	return claim{
		text:    fmt.Sprintf("exchange of casualties: %s, over %s", a.name, b.name),
		trials:  []*trial{a, b},
		measure: func(runs [][]outcome) float64 { return gain(runs[0], runs[1]) },
	}
}

// gainLeft is the share of one gain in the exchange of casualties that is left in another pair of trials.
func gainLeft(text string, a, b, elsewhereA, elsewhereB *trial) claim {
	return claim{
		text:   text,
		trials: []*trial{a, b, elsewhereA, elsewhereB},
		measure: func(runs [][]outcome) float64 {
			return (gain(runs[2], runs[3]) - 1) / (gain(runs[0], runs[1]) - 1)
		},
	}
}
