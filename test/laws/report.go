package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// printHeading starts the table, which is Markdown.
func printHeading(sets []*set) {
	heading := []string{"Law", "Figure", "Must be"}
	for _, s := range sets {
		heading = append(heading, s.name)
	}
	if len(sets) > 1 {
		heading = append(heading, "Pooled")
	}
	heading = append(heading, "Holds")
	printRow(heading)
	fmt.Println(strings.Repeat("|---", len(heading)) + "|")
}

func printRow(cells []string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func printVerdict(l law, c claim, off mechanism, v verdict) {
	row := []string{fmt.Sprint(l.number), c.text, c.wanted()}
	if off.name != "" {
		row[1] += ", without " + off.name
	}
	for _, e := range v.bySet {
		row = append(row, e.String())
	}
	if len(v.bySet) > 1 {
		row = append(row, v.pooled.String())
	}
	if v.holds {
		printRow(append(row, "yes"))
	} else {
		printRow(append(row, "**no**"))
	}
}

func (c claim) wanted() string {
	switch {
	case math.IsInf(c.most, 1):
		return "≥ " + figure(c.least)
	case math.IsInf(c.least, -1):
		return "≤ " + figure(c.most)
	default:
		return "within " + figure(c.most)
	}
}

func (e estimate) String() string {
	return fmt.Sprintf("%s (%s to %s)", figure(e.value), figure(e.low), figure(e.high))
}

// figure writes a number to two significant digits, and a hundred in full.
func figure(value float64) string {
	if math.Abs(value) >= 10 {
		return fmt.Sprintf("%.0f", value)
	}
	return fmt.Sprintf("%.2g", value)
}

// printTrials shows each trial's wins and mean losses on each ground, for finding out why a law fails.
func printTrials(s *set) {
	var rows []string
	for v, byGround := range s.played {
		all := slices.Concat(byGround...)
		ours, theirs := meanLosses(all)
		name := strings.TrimSpace(v.trial.name + " " + v.off.name)
		row := fmt.Sprintf("%-38s %3.0f%% %4.1f %4.1f ", name, percentWon(all), ours, theirs)
		for _, runs := range byGround {
			ours, _ := meanLosses(runs)
			row += fmt.Sprintf(" %3.0f/%-2.0f", percentWon(runs), ours)
		}
		rows = append(rows, row)
	}
	slices.Sort(rows)
	fmt.Printf("\n%s. Wins, our losses and the enemy's; then wins/losses on each ground:\n", s.name)
	fmt.Println(strings.Join(rows, "\n"))
}
