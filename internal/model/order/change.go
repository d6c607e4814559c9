package order

import (
	"slices"
	"strings"

	"hotwash/internal/base/text"
)

// This file is the orders that change the matrix while it is being carried out.

// Change is what such an order does to a phase.
type Change struct {
	Phase int
	// Cell is the unit's new order for the phase. It has no commands if the unit is to carry on.
	Cell Order
}

const carryOn = "carry on"

// WordAmendment returns the order that puts another order, or with none "carry on", in a unit's cell for a phase.
func WordAmendment(phase, cell string) string {
	if strings.TrimSpace(cell) == "" {
		cell = carryOn
	}
	return "in " + phase + ": " + cell
}

// WordStart returns the order that starts a phase at once.
func WordStart(phase string) string { return "start " + phase + " now" }

// parseChange reads "in PHASE: ORDER" or "start PHASE now". It reports false for text that is neither.
func (v *Vocabulary) parseChange(typed string) (o Order, isChange bool, err error) {
	change := func(task, words string, c Change) Order {
		return Order{Text: words, Commands: []Command{{Phrase: &Phrase{Task: task}}}, Change: &c}
	}
	phase := slices.IndexFunc(v.Phases, func(name string) bool { return text.Same(typed, WordStart(name)) })
	if phase >= 0 {
		return change(StartPhase, WordStart(v.Phases[phase]), Change{Phase: phase}), true, nil
	}

	phase, rest := v.CutPhase(typed)
	if phase < 0 {
		return Order{}, false, nil
	}
	var cell Order
	if !text.Same(rest, carryOn) {
		cell, err = v.Parse(rest)
	}
	return change(Amend, WordAmendment(v.Phases[phase], cell.Text), Change{Phase: phase, Cell: cell}), true, err
}

// CutPhase takes "in PHASE:" off the start of what was typed. The phase is -1 if that is not there.
func (v *Vocabulary) CutPhase(typed string) (phase int, rest string) {
	for i, char := range typed {
		if char != ':' && char != ',' {
			continue
		}
		phase = slices.IndexFunc(v.Phases, func(name string) bool { return text.Same(typed[:i], "in "+name) })
		if phase >= 0 {
			return phase, strings.TrimLeft(typed[i+1:], " ")
		}
	}
	return -1, typed
}
