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

// Choice collects the options of one decision, in order of preference, with
// their conditions as they are measured. The first option whose conditions all
// hold is the choice, so measuring stops there. It reuses its memory, and only
// a change of mind is copied into an event.
type Choice struct {
	options []event.Option
	checks  []event.Check
	first   int // the current option's first check
}

// Begin starts a decision.
func (choice *Choice) Begin() {
	choice.options = choice.options[:0]
	choice.checks = choice.checks[:0]
}

// Offer starts the next option.
func (choice *Choice) Offer(name string) *Choice {
	choice.options = append(choice.options, event.Option{Name: name})
	choice.first = len(choice.checks)
	return choice
}

func (choice *Choice) check(check event.Check) *Choice {
	choice.checks = append(choice.checks, check)
	choice.options[len(choice.options)-1].Conditions = choice.checks[choice.first:]
	return choice
}

// AtLeast adds a condition to the current option.
func (choice *Choice) AtLeast(c *Condition, value, threshold float64) *Choice {
	return choice.check(event.Check{
		Condition: c.Name,
		Value:     geom.Round(value, 2),
		Test:      event.AtLeast,
		Threshold: threshold,
	})
}

// AtMost adds a condition to the current option.
func (choice *Choice) AtMost(c *Condition, value, threshold float64) *Choice {
	return choice.check(event.Check{
		Condition: c.Name,
		Value:     geom.Round(value, 2),
		Test:      event.AtMost,
		Threshold: threshold,
	})
}

// Given adds a condition that is a plain yes or no.
func (choice *Choice) Given(c *Condition, yes bool) *Choice {
	return choice.check(event.Given(c.Name, yes))
}

// Open reports whether the current option's conditions all hold so far.
func (choice *Choice) Open() bool { return choice.options[len(choice.options)-1].Open() }

// Stamp is enough about a decision to tell whether the next is a change of mind.
type Stamp struct {
	choice  string
	failed  uint64 // a bit for each condition
	cause   event.ID
	subject event.EntityID
}

// Settle makes the choice. If that differs from the last one, it updates the stamp and returns the decision to record.
func (choice *Choice) Settle(last *Stamp, cause event.ID, subject event.EntityID) (string, *event.Decision) {
	now := Stamp{choice: choice.options[event.Choose(choice.options)].Name, cause: cause, subject: subject}
	for i, c := range choice.checks {
		if c.Fails() {
			now.failed |= 1 << i
		}
	}
	if *last == now {
		return now.choice, nil
	}
	*last = now
	d := &event.Decision{Options: slices.Clone(choice.options), Choice: now.choice}
	for i := range d.Options {
		d.Options[i].Conditions = slices.Clone(d.Options[i].Conditions)
	}
	return now.choice, d
}
