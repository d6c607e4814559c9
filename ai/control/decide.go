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

// lastDecision is the last one that was recorded on a topic.
type lastDecision struct {
	event event.ID
	stamp decision.Stamp
}

// newChoice starts a decision.
func (a *agent) newChoice() *decision.Choice {
	a.ai.choice.Begin()
	return a.ai.choice
}

// blank stands for every decision of a muted run.
var blank = &event.Decision{}

// settle makes the choice. It returns the choice, and the decision to record if that is a change of mind.
func (a *agent) settle(t topic, subject event.EntityID) (string, *event.Decision) {
	choice, changed := a.ai.choice.Settle(&a.decisions[t].stamp, a.cause, subject)
	switch {
	case !changed:
		return choice, nil
	case a.ai.muted:
		a.decisions[t].event = a.world.Log.Add(blank, a.cause)
		return choice, nil
	default:
		return choice, a.ai.choice.Decision()
	}
}

// record logs a decision from settle, with whatever evidence there is.
func (a *agent) record(t topic, d *event.Decision, evidence ...event.ID) {
	d.Entity = a.self.ID
	d.Topic = topicNames[t]
	evidence = slices.DeleteFunc(slices.Clone(evidence), func(id event.ID) bool { return id == 0 })
	a.decisions[t].event = a.world.Log.Add(d, a.cause, evidence...)
}

// decide is settle and record, for a decision that needs no more said about it.
func (a *agent) decide(t topic, evidence ...event.ID) string {
	choice, d := a.settle(t, 0)
	if d != nil {
		a.record(t, d, evidence...)
	}
	return choice
}

// decided returns the event that accounts for what an entity does with its body.
func (a *agent) decided() event.ID { return max(a.cause, a.decisions[actionTopic].event) }
