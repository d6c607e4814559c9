package control

import (
	"slices"

	"hotwash/internal/event"
	"hotwash/internal/geom"
)

// topic is a question that each person keeps answering.
type topic int

const (
	actionTopic topic = iota
	fireTopic
	stanceTopic
	topics
)

var topicNames = [topics]event.Topic{event.TopicAction, event.TopicFire, event.TopicStance}

// recorded is enough about a decision to tell whether the next is a change of mind.
type recorded struct {
	event event.ID
	stamp stamp
}

type stamp struct {
	choice  string
	failed  uint64 // a bit for each condition
	cause   event.ID
	subject event.EntityID
}

// ballot collects the options of one decision, in order of preference, with
// their conditions as they are measured. The first option whose conditions all
// hold is the choice, so measuring stops there. It reuses its memory, and only
// a change of mind is copied into an event.
type ballot struct {
	options []event.Option
	checks  []event.Check
	first   int // the current option's first check
}

func (b *ballot) begin() { b.options, b.checks = b.options[:0], b.checks[:0] }

// offer starts the next option.
func (b *ballot) offer(name string) *ballot {
	b.options, b.first = append(b.options, event.Option{Name: name}), len(b.checks)
	return b
}

func (b *ballot) check(c *condition, value float64, test event.Test, threshold float64) *ballot {
	b.checks = append(b.checks, event.Check{Condition: c.name, Value: value, Test: test, Threshold: threshold})
	b.options[len(b.options)-1].Conditions = b.checks[b.first:]
	return b
}

func (b *ballot) atLeast(c *condition, value, threshold float64) *ballot {
	return b.check(c, geom.Round(value, 2), event.AtLeast, threshold)
}

func (b *ballot) atMost(c *condition, value, threshold float64) *ballot {
	return b.check(c, geom.Round(value, 2), event.AtMost, threshold)
}

func (b *ballot) given(c *condition, yes bool) *ballot {
	return b.check(c, event.Truth(yes), event.AtLeast, 1)
}

// open reports whether the current option's conditions all hold so far.
func (b *ballot) open() bool { return b.options[len(b.options)-1].Open() }

// settle makes the choice. It returns the choice, and the decision to record if that is a change of mind.
func (ai *AI) settle(a *agent, t topic, subject event.EntityID) (string, *event.Decision) {
	b := &ai.ballot
	now := stamp{choice: b.options[event.Choose(b.options)].Name, cause: a.cause, subject: subject}
	for i, c := range b.checks {
		if c.Fails() {
			now.failed |= 1 << i
		}
	}
	if a.recorded[t].stamp == now {
		return now.choice, nil
	}
	a.recorded[t].stamp = now
	d := &event.Decision{Entity: a.ID, Topic: topicNames[t], Options: slices.Clone(b.options), Choice: now.choice}
	for i := range d.Options {
		d.Options[i].Conditions = slices.Clone(d.Options[i].Conditions)
	}
	return now.choice, d
}

// record logs a decision from settle, with whatever evidence there is.
func (ai *AI) record(a *agent, t topic, d *event.Decision, evidence ...event.ID) {
	evidence = slices.DeleteFunc(slices.Clone(evidence), func(id event.ID) bool { return id == 0 })
	a.recorded[t].event = ai.world.Log.Add(d, a.cause, evidence...)
}
