// Package decision is how a soldier or a crew makes a choice, and how it comes to be recorded.
package decision

import (
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// Condition is something that is measured, with its wording.
type Condition struct {
	Name string
	event.Term
}

// Words is the wording of some options and conditions.
type Words struct {
	Options    map[string]event.Activity
	conditions []*Condition
}

// Define adds a condition.
func (w *Words) Define(name string, wording event.Term) *Condition {
	c := &Condition{name, wording}
	w.conditions = append(w.conditions, c)
	return c
}

// AddTo puts the words into a glossary.
func (w *Words) AddTo(g *event.Glossary) {
	if g.Options == nil {
		g.Options = map[string]event.Activity{}
	}
	for name, activity := range w.Options {
		g.Options[name] = activity
	}
	for _, c := range w.conditions {
		g.Conditions[c.Name] = c.Term
	}
}

// Choice collects the options of one decision, in order of preference, with their conditions as they are measured.
// The first option whose conditions all hold is the choice, so measuring stops there.
//
// It reuses its memory, and only a change of mind is copied into an event.
type Choice struct {
	options []option
	checks  []check
	// failed has a bit for each of the checks that does not hold.
	failed uint64
}

// option is an event.Option whose checks begin at a place in the list of all.
type option struct {
	name   string
	first  int
	closed bool
}

// check is an event.Check in less room.
type check struct {
	condition        *Condition
	value, threshold float64
	atMost           bool
}

// Begin starts a decision.
func (choice *Choice) Begin() {
	choice.options = choice.options[:0]
	choice.checks = choice.checks[:0]
	choice.failed = 0
}

// Offer starts the next option.
func (choice *Choice) Offer(name string) *Choice {
	choice.options = append(choice.options, option{name: name, first: len(choice.checks)})
	return choice
}

func (choice *Choice) add(c check, holds bool) *Choice {
	if !holds {
		choice.options[len(choice.options)-1].closed = true
		choice.failed |= 1 << len(choice.checks)
	}
	choice.checks = append(choice.checks, c)
	return choice
}

// places is the number of decimal places to which a value is measured.
const places = 2

// AtLeast adds a condition to the current option.
func (choice *Choice) AtLeast(c *Condition, value, threshold float64) *Choice {
	value = geom.Round(value, places)
	return choice.add(check{condition: c, value: value, threshold: threshold}, value >= threshold)
}

// AtMost adds a condition to the current option.
func (choice *Choice) AtMost(c *Condition, value, threshold float64) *Choice {
	value = geom.Round(value, places)
	return choice.add(check{condition: c, value: value, threshold: threshold, atMost: true}, value <= threshold)
}

// Given adds a condition that is a plain yes or no. Yes is measured as 1, and no as 0.
func (choice *Choice) Given(c *Condition, yes bool) *Choice {
	given := check{condition: c, threshold: 1}
	if yes {
		given.value = 1
	}
	return choice.add(given, yes)
}

// Open reports whether the current option's conditions all hold so far.
func (choice *Choice) Open() bool { return !choice.options[len(choice.options)-1].closed }

// chosen returns the name of the first option that is open.
func (choice *Choice) chosen() string {
	first := slices.IndexFunc(choice.options, func(o option) bool { return !o.closed })
	return choice.options[first].name
}

// Stamp is enough about a decision to tell whether the next is a change of mind.
type Stamp struct {
	choice  string
	failed  uint64
	cause   event.ID
	subject event.EntityID
}

// Settle makes the choice. It reports whether that differs from the last one, whose stamp it updates.
func (choice *Choice) Settle(last *Stamp, cause event.ID, subject event.EntityID) (chosen string, changed bool) {
	now := Stamp{choice: choice.chosen(), failed: choice.failed, cause: cause, subject: subject}
	changed = *last != now
	*last = now
	return now.choice, changed
}

// Decision returns the choice as it is recorded.
func (choice *Choice) Decision() *event.Decision {
	checks := make([]event.Check, len(choice.checks))
	for i, c := range choice.checks {
		checks[i] = event.Check{
			Condition: c.condition.Name,
			Value:     c.value,
			Test:      event.AtLeast,
			Threshold: c.threshold,
		}
		if c.atMost {
			checks[i].Test = event.AtMost
		}
	}

	options := make([]event.Option, len(choice.options))
	for i, o := range slices.Backward(choice.options) {
		options[i].Name = o.name
		if o.first < len(checks) {
			options[i].Conditions = slices.Clip(checks[o.first:])
		}
		checks = checks[:o.first]
	}
	return &event.Decision{Options: options, Choice: choice.chosen()}
}
