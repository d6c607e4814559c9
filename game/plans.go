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

// BlankPlan returns a matrix for an attack or a defence, with a row for each platoon, armed vehicle and drone. If there
// are guns off the map, the commander has a row too, in which to call for their fire.
func (b *Briefing) BlankPlan() order.Matrix {
	m := order.Matrix{Phases: []order.Heading{
		{Name: "Approach", Starts: "at H+00:00"},
		{Name: "Prepare", Starts: "when ready"},
		{Name: "Attack", Starts: "when ready or on HAMMER"},
	}}
	isDefence := func(o scenario.Objective) bool { return o.Goal == scenario.Holds && !o.Optional }
	if slices.ContainsFunc(b.scenario.ObjectivesAfter(nil), isDefence) {
		m.Phases = []order.Heading{{Name: "Occupy", Starts: "at H+00:00"}, {Name: "Defence", Starts: "when ready"}}
	}

	company, _ := b.Organisation(&order.Plan{})
	for _, u := range company.Parts {
		platform := b.scenario.PlatformOf(u.Name)
		// A transport goes with the unit that it carries.
		isTransport := platform != nil && platform.Gun == "" && !platform.IsDrone()
		callsFire := u.Pool == 0 && len(b.scenario.Sides[event.Blue].Batteries) > 0
		if callsFire || u.Pool != 0 && !isTransport {
			m.Rows = append(m.Rows, order.Row{Unit: u.Name, Cells: make([]string, len(m.Phases))})
		}
	}
	return m
}

// Plan reads the plan at a path. If there is no such file, "sample" or "" means the mission's sample plan, and "bad"
// means its bad plan.
func (b *Briefing) Plan(path string) (order.Matrix, error) {
	if IsOwnPlan(path) {
		return b.ownPlan(path)
	}
	m, err := readMatrix(path)
	if err != nil {
		return m, err
	}
	b.doubts, err = m.RestoreTimes(b.scenario.TimeLimit)
	return m, err
}

// IsOwnPlan reports whether what was typed for a plan means one of the mission's own, and not a file.
func IsOwnPlan(plan string) bool {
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
	t, err := ReadTable(path)
	if err != nil {
		return order.Matrix{}, err
	}
	return order.ReadMatrix(t)
}

// ReadTable reads the file of a plan or of orders, which is CSV or a workbook.
func ReadTable(path string) (table.Table, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > table.MaxBytes {
		return table.Table{}, fmt.Errorf("%s: the file is too large to be a plan or orders", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return table.Table{}, err
	}
	return xlsx.ReadOrCSV(path, data, "Unit")
}

func (b *Briefing) checker(plan *order.Plan) *plancheck.Checker {
	if b.finder == nil {
		b.finder = b.graph.NewFinder()
	}
	return &plancheck.Checker{
		Scenario: b.scenario,
		Ground:   b.Ground(plan),
		Graph:    b.graph,
		Finder:   b.finder,
		Doctrine: b.doctrine,
	}
}

// Sketch works out where a plan sends each unit, going by the enemy that the order describes.
func (b *Briefing) Sketch(plan *order.Plan) []scenario.Leg { return b.checker(plan).Legs(plan) }

// Appraise looks over a plan and its sketch for what is likely to go wrong.
// It returns its warnings, and how long each phase should take.
func (b *Briefing) Appraise(plan *order.Plan, legs []scenario.Leg) (order.Problems, []event.Tick) {
	warnings, lengths := b.checker(plan).Appraise(plan, legs)
	unsent := b.unsentCodes(plan, "only the trainee can send it")
	return slices.Concat(plan.Doubts(), unsent, warnings), lengths
}
