// Package doctrine is the shape of a task library, as the planner sees it.
// Package tasks fills it from Lua; the planner's own tests fill it from Go.
package doctrine

import (
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/ai/tactics"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
)

// Library is every task and condition, in the order that they were first defined.
type Library struct {
	Tasks      []*Task
	Conditions []*Condition
	Sources    []scenario.Source
}

// Task returns the task with a name, or nil.
func (l *Library) Task(name string) *Task {
	for _, t := range l.Tasks {
		if t.Name == name {
			return t
		}
	}
	return nil
}

// Find is Task for a name that was typed. Its error names the nearest.
func (l *Library) Find(name string) (*Task, error) {
	if found := slices.IndexFunc(l.Tasks, func(t *Task) bool { return text.Same(t.Name, name) }); found >= 0 {
		return l.Tasks[found], nil
	}
	var names []string
	for _, t := range l.Tasks {
		names = append(names, t.Name)
	}
	return nil, text.Unknown("task", name, names)
}

// Phrases lists every order that can be given. Of two tasks with the same phrase, the later takes it.
func (l *Library) Phrases() []*order.Phrase {
	var phrases []*order.Phrase
	for _, t := range l.Tasks {
		if t.Phrase != nil {
			phrases = slices.DeleteFunc(phrases, func(p *order.Phrase) bool { return p.Usage() == t.Phrase.Usage() })
			phrases = append(phrases, t.Phrase)
		}
	}
	return append(phrases, order.Standing()...)
}

// Context is what doctrine's functions are given: a unit, what it knows, and its order.
type Context struct {
	tactics.Situation
	Group *Group
	Order Args
	// Vehicles lists the side's.
	Vehicles []*knowledge.Unit
}

// For returns the same context for other people.
func (c Context) For(g *Group) Context {
	c.Group, c.People = g, g.People
	return c
}

// Args fills a task's slots.
type Args map[string]Arg

// Arg is a place, a unit, a number or a word. A time is a number of seconds, and keeps the words that it was given in.
type Arg struct {
	Place  *terrain.Place
	Group  *Group
	Number *float64
	Word   string
}

// Target is the slot that needs and goals are about.
const Target = "target"

// Whose is the slot that names the unit whose wounded a task is about.
const Whose = "of"

// Function numbers one of a library's functions. Zero is none.
//
// A library holds only these numbers, so that it is plain data which any number of runs can share. Each goroutine that
// plans has an Interpreter of its own.
type Function int

// Interpreter runs a library's functions. It serves one goroutine at a time.
type Interpreter interface {
	Measure(Function, Context) (float64, error)
	About(Function, Args) (Arg, error)
	Steps(Function, Context) ([]Step, error)
	Act(Function, Context) (Action, error)
}

// Condition is a named measurement and the threshold that it must pass.
type Condition struct {
	Name string
	event.Term
	Test      event.Test
	Threshold float64
	Measure   Function
}

// Check measures the condition.
func (c *Condition) Check(scripts Interpreter, ctx Context) (event.Check, error) {
	value, err := scripts.Measure(c.Measure, ctx)
	check := event.Check{
		Condition: c.Name,
		Target:    ctx.Order[Target].Spoken(),
		Value:     geom.Round(value, 3),
		Test:      c.Test,
		Threshold: c.Threshold,
	}
	return check, err
}

// Need is a condition that must hold before a task starts.
type Need struct {
	*Condition
	// About, if set, gives the target to measure on instead of the task's own. The need lapses if it gives nothing.
	About Function
	// When, if set, must hold as the task is made, or the need lapses.
	When *Condition
	// Wait is the longest that it is worth waiting for, or zero for as long as another step is working on it.
	Wait event.Tick
}

// Task is something that a unit can be told to do.
type Task struct {
	Name   string
	Source event.Origin
	// Phrase is nil for a task that is only ever a step.
	Phrase *order.Phrase
	// Says and Doing word the task, with its slots in braces.
	Says, Doing string
	// Units lists the echelons that can do it. Empty means any.
	Units []event.Echelon
	// Endless tasks report "in position" and go on until they are cancelled.
	Endless bool
	// A reactive task keeps measuring its methods, and changes to an earlier one or leaves one that no longer applies.
	Reactive bool
	// Mounted tasks can be done aboard a vehicle. Before any other, a unit does the one that Dismounts.
	Mounted, Dismounts bool
	// InPlace is set if the unit stays where it is, and does not go to the target.
	InPlace bool
	// Fires is set if the task puts fire on its target: from where the unit is, or by a part of it in an attack.
	Fires bool
	// Drill is set for a task that a unit takes up of its own accord.
	Drill         *Drill
	Needs         []Need
	Achieves      *Condition
	AbandonUnless []*Condition
	// NotNeededIf, like Achieves, completes it at once if it holds at the start. It is no goal.
	NotNeededIf *Condition
	// ReadyWhen must hold as well before people who are at their posts count as in position.
	ReadyWhen []*Condition
	// GoalParts are what its goal comes down to. Those that fail are the reason given for missing it.
	GoalParts []*Condition
	// Fallback is what a unit does after abandoning an order for this task.
	Fallback *Task
	Methods  []*Method
}

// Suits reports whether a unit of an echelon can do the task.
func (t *Task) Suits(e event.Echelon) bool {
	return len(t.Units) == 0 || slices.Contains(t.Units, e)
}

// Misaimed says why a unit cannot do the task with one of its own side's units as the target, or returns "".
func (t *Task) Misaimed(by, target *knowledge.Unit) string {
	keepsToTarget := t.InPlace && t.Endless // as a unit that follows does
	switch {
	case target == nil:
		return ""
	case target == by && (t.Fires || keepsToTarget):
		return "the order names the unit that is to carry it out"
	case t.Fires:
		return target.Name + " is on our own side"
	}
	return ""
}

// Drill says when a unit takes up a task without being ordered to.
type Drill struct {
	// During names the tasks that it breaks into.
	During []string
	When   []*Condition
	// Every is the least time from one to the next.
	Every event.Tick
	// Replaces is set if the unit does not go back to its task afterwards.
	Replaces bool
	Report   string
}

// What a drill can be during, besides a task.
const (
	Idle    = "idle"
	AnyTask = "any"
)

// Method is one way to do a task. It either breaks it into steps or acts.
type Method struct {
	Name   string
	Source event.Origin
	When   []*Condition
	// Waives lists needs that do not apply anywhere beneath it.
	Waives []*Condition
	// Report is said on the radio when it is chosen, with the reasons.
	Report string
	// One of these is set.
	Steps, Act Function
}

// Step is a task for part of a unit.
type Step struct {
	Group *Group
	Task  *Task
	Order Args
}

// Action is a primitive: what the planner can have soldiers do.
type Action struct {
	// Posts, Activity and Conduct go into the soldiers' directive. With no Activity, they simply move.
	Posts    []directive.Post
	Activity directive.Activity
	Conduct  directive.Conduct

	Formation event.Formation
	// OpensOut has them keep twice as far apart in the open. LeadM sends their first team that far ahead.
	OpensOut bool
	LeadM    float64
	// Along is a route to keep to, or nil.
	Along *terrain.Place
	// Enough, if it is not zero, is the share of them who need reach their posts for the action to be done.
	Enough float64
	// Stay is how long they remain at their posts before the action is done.
	Stay event.Tick
	// Follow is a unit to stay close to, instead of going to posts.
	Follow *Group
	// Tends is set if it looks after the wounded, and so must be planned again when there is another.
	Tends bool
	// Sudden, if it is not zero, is how long the action has to succeed. It also fails as soon as a man falls.
	Sudden event.Tick
	// Help is a place at which to ask the rest of the side for help.
	Help *terrain.Place
	// Asks is a request to the side's guns, or nil. If it is a call and the unit SeesItThrough, the action lasts as
	// long as the fire does, and the fire no longer than the action.
	Asks          directive.FireAsk
	SeesItThrough bool
	// Reports has the unit send its place, its strength and its ammunition.
	Reports bool
}
