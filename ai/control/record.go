package control

import (
	"slices"

	"hotwash/ai/control/decision"
	"hotwash/internal/model/event"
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

// recorded is a person's last decision on a topic.
type recorded struct {
	event event.ID
	stamp decision.Stamp
}

// settle makes the choice. It returns the choice, and the decision to record if that is a change of mind.
func (ai *AI) settle(a *agent, t topic, subject event.EntityID) (string, *event.Decision) {
	return ai.ballot.Settle(&a.recorded[t].stamp, a.cause, subject)
}

// record logs a decision from settle, with whatever evidence there is.
func (ai *AI) record(a *agent, t topic, d *event.Decision, evidence ...event.ID) {
	d.Entity = a.ID
	d.Topic = topicNames[t]
	evidence = slices.DeleteFunc(slices.Clone(evidence), func(id event.ID) bool { return id == 0 })
	a.recorded[t].event = ai.world.Log.Add(d, a.cause, evidence...)
}

// decided returns the event that accounts for what a person does with his body.
func (a *agent) decided() event.ID { return max(a.cause, a.recorded[actionTopic].event) }
