package control

import (
	"slices"

	"hotwash/ai/control/decision"
	"hotwash/internal/model/event"
)

// topic is a question that each mind keeps answering.
type topic int

const (
	actionTopic topic = iota
	fireTopic
	stanceTopic
	topics
)

var topicNames = [topics]event.Topic{event.TopicAction, event.TopicFire, event.TopicStance}

// lastDecision is the last change of mind on a topic.
type lastDecision struct {
	stamp decision.Stamp
	// unlogged holds it from when it is settled until it is recorded, and event is then its id.
	unlogged *event.Decision
	event    event.ID
}

// newChoice starts a decision.
func (a *agent) newChoice() *decision.Choice {
	a.unit.choice.Begin()
	return a.unit.choice
}

// blank stands for every decision of a muted run.
var blank = &event.Decision{}

// settle makes the choice, and returns it. If that is a change of mind that needs wording, it returns the decision too.
func (a *agent) settle(t topic, subject event.EntityID) (string, *event.Decision) {
	last := &a.decisions[t]
	choice, changed := a.unit.choice.Settle(&last.stamp, a.cause, subject)
	switch {
	case !changed:
		return choice, nil
	case a.ai.muted:
		last.unlogged = blank
		return choice, nil
	}

	last.unlogged = a.unit.choice.Decision()
	last.unlogged.Entity = a.self.ID
	last.unlogged.Topic = topicNames[t]
	return choice, last.unlogged
}

// record logs the choice that was last settled, with whatever evidence there is, if that was a change of mind.
func (a *agent) record(t topic, evidence ...event.ID) {
	last := &a.decisions[t]
	if last.unlogged == nil {
		return
	}
	known := slices.DeleteFunc(slices.Clone(evidence), func(id event.ID) bool { return id == 0 })
	last.event = a.world.Log.Add(last.unlogged, a.cause, known...)
	last.unlogged = nil
}

// decide is settle and record, for a decision that needs no more said about it.
func (a *agent) decide(t topic, evidence ...event.ID) string {
	choice, _ := a.settle(t, 0)
	a.record(t, evidence...)
	return choice
}

// decided returns the event that accounts for what an entity does with its body.
func (a *agent) decided() event.ID { return max(a.cause, a.decisions[actionTopic].event) }
