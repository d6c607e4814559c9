package command

import (
	"hotwash/ai/doctrine"
	"hotwash/internal/model/event"
)

// The planner's own conditions, which hold for every doctrine.
const (
	anyoneFit    = "anyone fit"
	inAction     = "in action"
	mobile       = "mobile"
	vehicleFree  = "vehicle free"
	inCommand    = "leader in command"
	stepAtWork   = "step at work"
	worthWaiting = "worth waiting"
	untried      = "method untried"
	progressing  = "making progress"
	worthDetour  = "worth a detour"
	allVehicles  = "all vehicles"
)

var ownTerms = map[string]event.Term{
	event.UnitFree: {Says: "{unit} is free", Fails: "{unit} must finish another step first"},
	anyoneFit: {
		Says:    "{unit} has someone on his feet",
		Fails:   "{unit} has nobody left on his feet",
		ShownAs: "{value} fit",
	},
	inAction:    {Says: "{unit} is in action", Fails: "{unit} has been destroyed"},
	mobile:      {Says: "{unit} can move", Fails: "{unit} can no longer move"},
	vehicleFree: {Says: "{target} is free", Fails: "{target} is busy with another task"},
	allVehicles: {Says: "{unit} is made of vehicles, each of which has its own crew", Fails: "{unit} is on foot"},
	inCommand: {
		Says: "{unit} has a leader", Fails: "a new leader is taking over",
		Because: "A new leader must learn where his people are before he moves them.",
	},
	// In this one, "it" and "that" are the need that a task is waiting for.
	stepAtWork:   {Says: "another step is working on it", Fails: "no other step can bring that about"},
	worthWaiting: {Says: "it is still worth waiting", Fails: "the wait has run out", ShownAs: "{time} waited"},
	untried:      {Says: "the method {target} has not been tried", Fails: "the method {target} has already failed"},
	progressing:  {Says: "{unit} is making progress", ShownAs: "{time} without any"},
	worthDetour: {
		Says: "it is better hidden from the enemy", Fails: "no other way is much better covered",
		ShownAs: "{metres} less in view", Because: "Ground that the enemy cannot see is ground that he cannot fire on.",
	},
}

// Glossary returns the wording of a library's conditions and of the planner's own.
func Glossary(library *doctrine.Library) event.Glossary {
	g := event.Glossary{Conditions: map[string]event.Term{}}
	for _, c := range library.Conditions {
		g.Conditions[c.Name] = c.Term
	}
	g.Tasks = map[string]event.Doctrine{}
	for _, t := range library.Tasks {
		canBeOrdered := t.Phrase != nil
		d := event.Doctrine{Says: t.Says, Ordered: canBeOrdered, Source: t.Source}
		for _, n := range t.Needs {
			d.Needs = append(d.Needs, n.Name)
		}
		for _, m := range t.Methods {
			d.Methods = append(d.Methods, m.Name)
		}
		if t.Drill != nil {
			for _, c := range t.Drill.When {
				d.When = append(d.When, c.Name)
			}
		}
		if t.Achieves != nil {
			d.Achieves = t.Achieves.Name
		}
		g.Tasks[t.Name] = d
	}
	for reason, term := range fireTerms {
		g.Conditions[fireConditions[reason]] = term
	}
	for name, term := range ownTerms {
		g.Conditions[name] = term
	}
	return g
}
