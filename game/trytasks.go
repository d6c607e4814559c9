package game

import (
	"context"
	"errors"
	"slices"
	"strings"

	"hotwash/ai/doctrine"
	"hotwash/internal/base/text"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/tasks"
)

// tryFor is how long each task is given to plan itself.
const tryFor = 3 * event.Second

// tryTasks orders each of the user's own tasks in turn, in a few seconds of an exercise, and returns the faults
// in their scripts. A task that a plan orders is tried as the plan words it.
func tryTasks(setup Setup, plan order.Matrix) error {
	setup.Outside, setup.Peers = nil, nil
	b, err := Brief(setup)
	if err != nil {
		return err
	}
	read, _ := b.Read(plan) // its mistakes have been reported
	orders := table.Table{Rows: []table.Row{{Cells: []string{"Time", "Unit", "Order"}}}}
	at := event.Tick(0)
	for _, def := range b.doctrine[event.Blue].Tasks {
		if def.Phrase == nil || tasks.IsBuiltIn(def.Source.File, b.doctrine[event.Blue].Sources) {
			continue
		}
		unit, text := trialOf(def, read)
		if text != "" {
			orders.Rows = append(orders.Rows, table.Row{Cells: []string{"H+" + at.String(), unit, text}})
			at += tryFor
		}
	}

	idle := plan.Clone()
	for _, row := range idle.Rows {
		clear(row.Cells)
	}
	recorded, err := runInMemory(context.Background(), setup, Run{matrix: &idle, orders: &orders, Until: new(at.Duration())})
	if err != nil {
		return err
	}
	review, err := reviewOf(recorded)
	if err != nil {
		return err
	}
	var faults []error
	for _, e := range review.Recording().Events() {
		change, ok := e.Body.(*event.TaskUpdated)
		if ok && change.Status == event.Abandoned {
			if fault, faulty := strings.CutPrefix(change.Reason, event.ScriptFailed); faulty {
				faults = append(faults, errors.New(fault))
			}
		}
	}
	return errors.Join(faults...)
}

// trialOf returns an order for a task, and a unit to give it to. The order is empty if the mission allows none.
func trialOf(def *doctrine.Task, plan *order.Plan) (unit, typed string) {
	for _, phase := range plan.Phases {
		for _, o := range phase.Orders {
			if o.Commands[0].Task == def.Name {
				return o.Unit, o.Text
			}
		}
	}
	v := plan.Vocabulary
	i := slices.IndexFunc(v.Units, func(u order.Name) bool {
		return u.Kind != string(event.Company) && def.Suits(event.Echelon(u.Kind)) && !text.Same(u.Text, "Commander")
	})
	if i < 0 {
		return "", ""
	}
	return v.Units[i].Text, v.Example(def.Phrase)
}
