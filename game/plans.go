package game

import (
	"fmt"
	"os"
	"slices"

	"hotwash/game/plancheck"
	"hotwash/internal/format/table"
	"hotwash/internal/format/xlsx"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
)

// BlankPlan returns a matrix with three phases and a row for each platoon.
func (b *Briefing) BlankPlan() order.Matrix {
	m := order.Matrix{Phases: []order.Heading{
		{Name: "Approach", Starts: "at H+00:00"}, {Name: "Prepare", Starts: "when ready"}, {Name: "Attack", Starts: "when ready or on HAMMER"},
	}}
	company, _ := b.Organisation(&order.Plan{})
	for _, u := range company.Parts {
		model := b.scenario.ModelOf(u.Name)
		if u.Pool != 0 && (model == nil || model.Gun != "") { // transport goes with whoever it lifts
			m.Rows = append(m.Rows, order.Row{Unit: u.Name, Cells: make([]string, len(m.Phases))})
		}
	}
	return m
}

// Plan returns a plan by its path. Where there is no such file, "sample" or "" is the mission's sample, and "bad" its bad plan.
func (b *Briefing) Plan(path string) (order.Matrix, error) {
	if isOwn(path) {
		return b.ownPlan(path)
	}
	m, err := readMatrix(path)
	if err == nil {
		b.doubts, err = m.RestoreTimes(b.scenario.TimeLimit)
	}
	return m, err
}

func isOwn(plan string) bool {
	_, err := os.Stat(plan)
	return err != nil && (plan == "" || plan == "sample" || plan == "bad")
}

func (b *Briefing) ownPlan(name string) (order.Matrix, error) {
	switch {
	case name != "bad":
		return b.scenario.SamplePlan, nil
	case len(b.scenario.BadPlan.Phases) == 0:
		return order.Matrix{}, fmt.Errorf("%s has no bad_plan", b.setup.Mission)
	}
	return b.scenario.BadPlan, nil
}

func readMatrix(path string) (order.Matrix, error) {
	t, err := readTable(path)
	if err != nil {
		return order.Matrix{}, err
	}
	return order.ReadMatrix(t)
}

func readTable(path string) (table.Table, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > table.MaxBytes {
		return table.Table{}, fmt.Errorf("%s: the file is too large to be a plan or orders", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return table.Table{}, err
	}
	return xlsx.ReadOrCSV(path, data, "Unit")
}

func (b *Briefing) table(plan *order.Plan) *plancheck.Table {
	if b.finder == nil {
		b.finder = b.graph.NewFinder()
	}
	return &plancheck.Table{Scenario: b.scenario, Ground: b.Ground(plan), Graph: b.graph, Finder: b.finder, Doctrine: b.doctrine[event.Blue], Values: b.values}
}

// Sketch works out where a plan sends each unit, going by the enemy that the order describes.
func (b *Briefing) Sketch(plan *order.Plan) []scenario.Leg { return b.table(plan).Legs(plan) }

// Appraise looks over a plan and its sketch for what is likely to go wrong. It returns its warnings, and how long each phase should take.
func (b *Briefing) Appraise(plan *order.Plan, legs []scenario.Leg) (order.Problems, []event.Tick) {
	warnings, lengths := b.table(plan).Appraise(plan, legs)
	return slices.Concat(plan.Doubts(), b.unsentCodes(plan, "only the trainee can send it"), warnings), lengths
}
