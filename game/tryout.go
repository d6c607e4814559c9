package game

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"hotwash/ai/doctrine"
	"hotwash/game/sim"
	"hotwash/internal/base/text"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/tasks"
)

// This file tries a user's scripts out, so that hotwash check finds the mistakes that show only when they run.

// tryTriggers runs each trigger once, as if at H-hour, and returns warnings. They are not errors, because a trigger may
// behave differently when its time comes.
func (b *Briefing) tryTriggers(plan *order.Plan) []string {
	rules := b.Rules(plan, nil)
	triggers, err := rules.Triggers()
	if err != nil {
		return []string{err.Error()}
	}

	var doubts []string
	script := rules.NewScript()
	for i := range b.scenario.Triggers {
		if err := triggers.Fire(i, script); err != nil {
			doubts = append(doubts, err.Error())
		}
	}
	if doubts != nil {
		return doubts
	}

	for _, f := range b.scenario.Forces {
		if f.Late && !b.bringsOn(script.Actions, &f) {
			const doubt = "%s:%d: no trigger seems to bring %s on, so only an instructor can"
			return []string{fmt.Sprintf(doubt, f.Origin.File, f.Origin.Line, f.Name)}
		}
	}
	return nil
}

// bringsOn reports whether some actions call for a force, or for one that comes with it.
func (b *Briefing) bringsOn(actions []scenario.Action, late *scenario.Force) bool {
	for _, action := range actions {
		call, isCall := action.(scenario.Reinforce)
		if !isCall {
			continue
		}
		for _, f := range b.scenario.Forces {
			isCalled := strings.HasSuffix(text.Key(call.Unit), text.Key(f.Name)) // its side's name may come first
			if isCalled && f.ComesWith(late) {
				return true
			}
		}
	}
	return false
}

// tryFor is how long each task is given to plan itself.
const tryFor = 3 * event.Second

// tryTasks orders each of the user's own tasks in turn, in a few seconds of a run, and returns the faults in their
// scripts. A task that a plan orders is tried as the plan words it.
func tryTasks(setup Setup, plan order.Matrix) error {
	setup.Outside = nil
	setup.Peers = nil
	b, err := Brief(setup)
	if err != nil {
		return err
	}
	orders, lasts := b.trialOrders(plan)
	idle := plan.Clone()
	for _, row := range idle.Rows {
		clear(row.Cells)
	}
	rules, rows, err := b.ReadRun(&Run{Matrix: &idle, OrdersTable: &orders})
	if err != nil {
		return err
	}
	worker, err := rules.NewWorker()
	if err != nil {
		return err
	}

	state := rules.Start()
	for _, row := range rows {
		state.Schedule(sim.FromOrdersFile(row))
	}
	var faults []error
	for e := range worker.Rollout(state, lasts) {
		if change, ok := e.Body.(*event.TaskUpdated); ok && change.Fault != "" {
			faults = append(faults, errors.New(change.Fault))
		}
	}
	return errors.Join(faults...)
}

// trialOrders returns an orders file that gives each of the user's tasks a turn, and how long that takes.
func (b *Briefing) trialOrders(matrix order.Matrix) (table.Table, event.Tick) {
	plan, _ := b.Read(matrix) // its mistakes have been reported
	orders := table.Table{Rows: []table.Row{{Cells: []string{"Time", "Unit", "Order"}}}}
	var at event.Tick
	for _, task := range b.doctrine.Tasks {
		if task.Phrase == nil || tasks.IsBuiltIn(task.Source.File, b.doctrine.Sources) {
			continue
		}
		if unit, typed := trialOf(task, plan); typed != "" {
			orders.Rows = append(orders.Rows, table.Row{Cells: []string{"H+" + at.String(), unit, typed}})
			at += tryFor
		}
	}
	return orders, at
}

// trialOf returns an order for a task, and a unit to give it to. The order is empty if the mission allows none.
func trialOf(task *doctrine.Task, plan *order.Plan) (unit, typed string) {
	for _, phase := range plan.Phases {
		for _, o := range phase.Orders {
			if o.Commands[0].Task == task.Name {
				return o.Unit, o.Text
			}
		}
	}

	units := plan.Vocabulary.Units
	i := slices.IndexFunc(units, func(u order.Name) bool {
		echelon := event.Echelon(u.Kind)
		return echelon != event.Company && task.Suits(echelon) && !text.Same(u.Text, sim.CommanderName)
	})
	if i < 0 {
		return "", ""
	}
	return units[i].Text, plan.Vocabulary.Example(task.Phrase)
}
