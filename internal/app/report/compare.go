package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// estimate is a figure with its 95% confidence interval.
type estimate struct{ value, low, high float64 }

// upperQuantile is the quantile at the top of a two-sided 95% confidence interval.
const upperQuantile = 0.975

// share estimates a proportion with the Wilson score interval, which stays valid at proportions of 0 and 1.
func share(values []float64) estimate {
	z := distuv.UnitNormal.Quantile(upperQuantile)
	n := float64(len(values))
	p := stat.Mean(values, nil)
	centre := p + z*z/(2*n)
	margin := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	scale := 1 + z*z/n
	return estimate{p, max(0, (centre-margin)/scale), min(1, (centre+margin)/scale)}
}

// mean estimates a mean with Student's t interval. A single value gives no interval, and the bounds are then NaN.
func mean(values []float64) estimate {
	m, deviation := stat.MeanStdDev(values, nil)
	n := float64(len(values))
	margin := distuv.StudentsT{Sigma: 1, Nu: max(1, n-1)}.Quantile(upperQuantile) * deviation / math.Sqrt(n)
	return estimate{m, m - margin, m + margin}
}

// measure is one thing that plans are compared by.
type measure struct {
	name     string
	of       func(game.Score) float64
	estimate func([]float64) estimate
	show     func(float64) string
}

func casualties(side event.Side) func(game.Score) float64 {
	return func(s game.Score) float64 { return float64(s.Casualties[side]) }
}

func tenths(v float64) string { return fmt.Sprintf("%.1f", v) }

var (
	wins           = measure{"Wins", winCount, share, func(v float64) string { return fmt.Sprintf("%.0f%%", 100*v) }}
	ownLosses      = measure{"Blue casualties", casualties(event.Blue), mean, tenths}
	civilianLosses = measure{"Civilian casualties", casualties(event.Civilian), mean, tenths}
	timeTaken      = measure{"Time", secondsTaken, mean, func(v float64) string { return event.TickAt(v).String() }}
)

var measures = []measure{wins, ownLosses, civilianLosses, timeTaken}

func winCount(s game.Score) float64 {
	if s.Won() {
		return 1
	}
	return 0
}

func secondsTaken(s game.Score) float64 { return s.Duration }

func (m measure) values(t experiment.Trial) (values []float64) {
	for _, run := range t.Scores {
		values = append(values, m.of(run))
	}
	return values
}

// Comparison compares plans. For each measure it gives a table of their estimates, with a chart of the confidence
// intervals.
func Comparison(trials []experiment.Trial) string {
	var page strings.Builder
	runs := trials[0].Scores
	fmt.Fprintf(&page, "%s, %s of each plan. ", runs[0].Mission, text.Count(len(runs), "run"))
	page.WriteString("Ranges are 95% confidence intervals.\n")
	for _, m := range measures {
		section(&page, m.name, m.rows(trials))
	}
	section(&page, "Runs with each finding", findingRows(trials))
	return page.String()
}

// findingRows has a column for each plan and a row for each finding, the most frequent first.
func findingRows(trials []experiment.Trial) []string {
	totals := map[string]int{}
	heading := ""
	for _, t := range trials {
		heading += "\t" + t.Plan
		for name, runs := range t.Findings {
			totals[name] += runs
		}
	}
	if len(totals) == 0 {
		return nil
	}

	rows := []string{heading}
	mostFirst := func(a, b string) int { return cmp.Or(cmp.Compare(totals[b], totals[a]), cmp.Compare(a, b)) }
	for _, name := range slices.SortedFunc(maps.Keys(totals), mostFirst) {
		row := name
		for _, t := range trials {
			row += fmt.Sprintf("\t%d", t.Findings[name])
		}
		rows = append(rows, row)
	}
	return rows
}

func (m measure) rows(trials []experiment.Trial) []string {
	var estimates []estimate
	scaleMax := 0.0
	for _, t := range trials {
		e := m.estimate(m.values(t))
		estimates = append(estimates, e)
		scaleMax = max(scaleMax, e.value)
		if !math.IsNaN(e.high) {
			scaleMax = max(scaleMax, e.high)
		}
	}

	var rows []string
	for i, e := range estimates {
		verdict := m.against(trials[0], trials[i], i)
		interval := cmp.Or(m.interval(e), "too few runs")
		row := []string{trials[i].Plan, m.show(e.value), interval, chart(e, scaleMax), verdict}
		rows = append(rows, strings.Join(row, "\t"))
	}
	return rows
}

// interval formats an estimate's confidence interval. It returns "" if there are too few runs to have one.
func (m measure) interval(e estimate) string {
	if math.IsNaN(e.low) {
		return ""
	}
	return m.show(max(0, e.low)) + " to " + m.show(e.high)
}

// against says whether a plan differs from the first plan by more than chance, by a paired comparison of runs with the
// same seed. The index is the plan's position in the list, and index 0, the first plan itself, gives "".
func (m measure) against(first, other experiment.Trial, index int) string {
	if index == 0 {
		return ""
	}
	differences := m.values(other)
	for i, v := range m.values(first) {
		differences[i] -= v
	}
	const fewestRuns = 5 // below this, runs that happen to agree would look certain
	difference := mean(differences)
	switch {
	case len(differences) >= fewestRuns && difference.low > 0:
		return "more than " + first.Plan
	case len(differences) >= fewestRuns && difference.high < 0:
		return "less than " + first.Plan
	}
	return "no clear difference"
}

// chart draws an estimate and its interval as a line of text, on a scale from zero to scaleMax.
func chart(e estimate, scaleMax float64) string {
	const width = 32
	line := slices.Repeat([]byte{' '}, width+1)
	at := func(v float64) int { return int(math.Round(width * max(0, v) / max(scaleMax, 1e-9))) }
	if !math.IsNaN(e.low) {
		for i := at(e.low); i <= at(e.high); i++ {
			line[i] = '-'
		}
	}
	line[at(e.value)] = 'o'
	return "|" + string(line) + "|"
}

// Verdict lists the errors and warnings that a check found, followed by a count of each.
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
