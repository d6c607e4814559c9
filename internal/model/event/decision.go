package event

import "slices"

// Topic is the kind of question that a decision settles.
type Topic string

// A unit's leader decides the first five, and each person the rest.
const (
	TopicStart    Topic = "start"
	TopicMethod   Topic = "method"
	TopicContinue Topic = "continue"
	TopicRoute    Topic = "route"
	TopicDrill    Topic = "drill"
	TopicAction   Topic = "action"
	TopicFire     Topic = "fire"
	TopicStance   Topic = "stance"
)

// The options that a leader has whatever the doctrine. The rest are the names of methods.
const (
	OptionDone    = "already done"
	OptionStart   = "start"
	OptionWait    = "wait"
	OptionGiveUp  = "give up"
	OptionCarryOn = "carry on"
	OptionCovered = "covered route"
	OptionDirect  = "direct route"
)

// UnitFree is the condition that a step's people are not busy with another.
const UnitFree = "unit free"

// Decision is a choice with everything that it turned on. The choice is always
// Choose(Options), so it can be replayed from the recording.
type Decision struct {
	Entity  EntityID `json:"entity,omitempty"`
	Unit    UnitID   `json:"unit,omitempty"`
	Task    TaskID   `json:"task,omitempty"`
	Topic   Topic    `json:"topic"`
	Options []Option `json:"options"`
	Choice  string   `json:"choice"`
	// About words what the choice is aimed at, such as a soldier's target.
	About string `json:"about,omitempty"`
	// Target is the enemy whom a choice about firing concerns, and Rejected the way that a choice of route passed over.
	Target   EntityID `json:"target,omitempty"`
	Rejected Track    `json:"rejected,omitempty"`
}

// Type implements Body.
func (*Decision) Type() string { return "decision" }

// Chosen returns the option that was taken, if any was.
func (d *Decision) Chosen() (Option, bool) {
	i := slices.IndexFunc(d.Options, func(o Option) bool { return o.Name == d.Choice })
	if i < 0 {
		return Option{}, false
	}
	return d.Options[i], true
}

// Option is one thing that could be chosen.
type Option struct {
	Name       string  `json:"name"`
	Conditions []Check `json:"conditions,omitempty"`
	Source     Origin  `json:"source,omitzero"`
}

// Open reports whether every condition of the option holds.
func (o Option) Open() bool { return !slices.ContainsFunc(o.Conditions, Check.Fails) }

// Failed returns the conditions that do not hold.
func (o Option) Failed() []Check {
	return slices.DeleteFunc(slices.Clone(o.Conditions), Check.Holds)
}

// Choose returns the index of the first option whose conditions all hold, or -1.
// It is the only way in which either AI makes a choice.
func Choose(options []Option) int { return slices.IndexFunc(options, Option.Open) }

// Test is the way in which a value is compared with its threshold.
type Test string

// The tests.
const (
	AtLeast Test = "at_least"
	AtMost  Test = "at_most"
)

// Check is one condition as it was measured.
type Check struct {
	Condition string `json:"name"`
	// Target names the place or unit that it was measured on.
	Target    string  `json:"target,omitempty"`
	Value     float64 `json:"value"`
	Test      Test    `json:"test"`
	Threshold float64 `json:"threshold"`
}

// Holds reports whether the value passes its test.
func (c Check) Holds() bool {
	if c.Test == AtMost {
		return c.Value <= c.Threshold
	}
	return c.Value >= c.Threshold
}

// Fails is the opposite of Holds.
func (c Check) Fails() bool { return !c.Holds() }

// Origin is a line of a Lua file.
type Origin struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// compact gives back the room that decoding left over, as decisions are most of a recording's memory.
func (d *Decision) compact() {
	d.Options = slices.Clone(d.Options)
	for i := range d.Options {
		d.Options[i].Conditions = slices.Clone(d.Options[i].Conditions)
	}
}

// Given returns the check of a condition that is a plain yes or no. Yes is measured as 1, and no as 0.
func Given(condition string, yes bool) Check {
	check := Check{Condition: condition, Test: AtLeast, Threshold: 1}
	if yes {
		check.Value = 1
	}
	return check
}
