package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// estimate is a figure with its 95% confidence interval.
type estimate struct{ value, low, high float64 }

// share estimates a proportion by Wilson's interval, which stays sound at none and at all.
func share(values []float64) estimate {
	z := distuv.UnitNormal.Quantile(0.975)
	n := float64(len(values))
	p := stat.Mean(values, nil)
	centre := p + z*z/(2*n)
	reach := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	scale := 1 + z*z/n
	return estimate{p, max(0, (centre-reach)/scale), min(1, (centre+reach)/scale)}
}

// mean estimates a mean by Student's interval. From one value it has no interval, and the bounds are NaN.
func mean(values []float64) estimate {
	m, deviation := stat.MeanStdDev(values, nil)
	n := float64(len(values))
	reach := distuv.StudentsT{Sigma: 1, Nu: max(1, n-1)}.Quantile(0.975) * deviation / math.Sqrt(n)
	return estimate{m, m - reach, m + reach}
}

// measure is one thing that plans are compared by.
type measure struct {
	name     string
	of       func(explain.Summary) float64
	estimate func([]float64) estimate
	show     func(float64) string
}

func casualties(side event.Side) func(explain.Summary) float64 {
	return func(s explain.Summary) float64 {
		return float64(s.Sides[string(side)].Killed + s.Sides[string(side)].Wounded)
	}
}

func tenths(v float64) string { return fmt.Sprintf("%.1f", v) }

var (
	wins           = measure{"Wins", winCount, share, func(v float64) string { return fmt.Sprintf("%.0f%%", 100*v) }}
	ownLosses      = measure{"Blue casualties", casualties(event.Blue), mean, tenths}
	civilianLosses = measure{"Civilian casualties", casualties(event.Civilian), mean, tenths}
	timeTaken      = measure{"Time", secondsTaken, mean, func(v float64) string { return event.TickAt(v).String() }}
)

var measures = []measure{wins, ownLosses, civilianLosses, timeTaken}

func winCount(s explain.Summary) float64 {
	if s.Outcome == string(event.Success) {
		return 1
	}
	return 0
}

func secondsTaken(s explain.Summary) float64 { return s.Duration }

func (m measure) values(t experiment.Trial) (values []float64) {
	for _, run := range t.Runs {
		values = append(values, m.of(run))
	}
	return values
}

// Comparison sets plans side by side: for each measure a table, with a chart of the same intervals.
func Comparison(trials []experiment.Trial) string {
	var page strings.Builder
	runs := trials[0].Runs
	fmt.Fprintf(&page, "%s, %s of each plan. ", runs[0].Mission, text.Count(len(runs), "run"))
	page.WriteString("Ranges are 95% confidence intervals.\n")
	for _, m := range measures {
		section(&page, m.name, m.rows(trials))
	}
	return page.String()
}

func (m measure) rows(trials []experiment.Trial) []string {
	var estimates []estimate
	full := 0.0
	for _, t := range trials {
		e := m.estimate(m.values(t))
		estimates = append(estimates, e)
		full = max(full, e.value)
		if !math.IsNaN(e.high) {
			full = max(full, e.high)
		}
	}

	var rows []string
	for i, e := range estimates {
		verdict := m.against(trials[0], trials[i], i)
		row := []string{trials[i].Plan, m.show(e.value), cmp.Or(m.interval(e), "too few runs"), chart(e, full), verdict}
		rows = append(rows, strings.Join(row, "\t"))
	}
	return rows
}

// interval words an estimate's range. It is empty if there are too few runs to have one.
func (m measure) interval(e estimate) string {
	if math.IsNaN(e.low) {
		return ""
	}
	return m.show(max(0, e.low)) + " to " + m.show(e.high)
}

// against says whether a plan differs from the first by more than chance. Runs with the same seed are compared in
// pairs.
func (m measure) against(first, other experiment.Trial, index int) string {
	if index == 0 {
		return ""
	}
	gaps := m.values(other)
	for i, v := range m.values(first) {
		gaps[i] -= v
	}
	const fewestRuns = 5 // below this, runs that happen to agree would look certain
	gap := mean(gaps)
	switch {
	case len(gaps) >= fewestRuns && gap.low > 0:
		return "more than " + first.Plan
	case len(gaps) >= fewestRuns && gap.high < 0:
		return "less than " + first.Plan
	}
	return "no clear difference"
}

// chart draws an estimate on a scale from zero.
func chart(e estimate, full float64) string {
	const width = 32
	line := slices.Repeat([]byte{' '}, width+1)
	at := func(v float64) int { return int(math.Round(width * max(0, v) / max(full, 1e-9))) }
	for i := 0; !math.IsNaN(e.low) && i <= at(e.high)-at(e.low); i++ {
		line[at(e.low)+i] = '-'
	}
	line[at(e.value)] = 'o'
	return "|" + string(line) + "|"
}

// Verdict lists what a check found, and sums it up.
func Verdict(file string, v game.Verdict) string {
	var page strings.Builder
	for _, r := range v.Errors {
		fmt.Fprintf(&page, "error: %s\n", r)
	}
	for _, r := range v.Warnings {
		fmt.Fprintf(&page, "warning: %s\n", r)
	}
	fmt.Fprintf(
		&page,
		"%s (%s): %s, %s\n",
		file,
		v.Kind,
		text.Count(len(v.Errors), "error"),
		text.Count(len(v.Warnings), "warning"),
	)
	return page.String()
}
