package scenario

import (
	"cmp"
	"fmt"

	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/weather"
)

// The first happenings that a trigger can wait on.
const (
	OnFirstContact     = "first_contact"
	OnBlueCasualty     = "blue_casualty"
	OnRedCasualty      = "red_casualty"
	OnCivilianCasualty = "civilian_casualty"
)

// InPosition is the one status that a trigger can wait for which is not a task's own.
const InPosition = "in position"

// Trigger is a script that runs once, a delay after something first comes about.
type Trigger struct {
	At       event.Tick // if none of On, Code and Unit is set
	On, Code string
	// Unit may name a side. With it, one of the next four is set.
	Unit            string
	Enters, Crosses *terrain.Place
	Casualties      int
	Status          string
	// Task is words that the task must have in it.
	Task   string
	Delay  event.Tick
	Origin event.Origin
}

// When words what the trigger waits for.
func (t Trigger) When() string {
	switch {
	case t.On != "" || t.Code != "":
		return "on " + cmp.Or(t.On, t.Code)
	case t.Crosses != nil:
		return fmt.Sprintf("when %s crossed %s", t.Unit, t.Crosses.Spoken)
	case t.Enters != nil:
		return fmt.Sprintf("when %s entered %s", t.Unit, t.Enters.Spoken)
	case t.Casualties > 0:
		return fmt.Sprintf("when %s had %s", t.Unit, text.Count(t.Casualties, "casualty"))
	case t.Status != "":
		return fmt.Sprintf("when a task of %s was %s", t.Unit, t.Status)
	}
	return "at H+" + t.At.String()
}

// State is the exercise as a script finds it.
type State struct {
	Now     event.Tick
	Weather weather.Weather
	Sea     event.Sea
}

// ActionKind is the name of one of the methods of the Lua API's game.
type ActionKind string

// The kinds of action.
const (
	SendRadio     ActionKind = "radio"
	GiveOrder     ActionKind = "order"
	Reinforce     ActionKind = "reinforce"
	ChangeWeather ActionKind = "weather"
	ChangeSea     ActionKind = "sea"
	Wound         ActionKind = "wound"
	Kill          ActionKind = "kill"
	Jam           ActionKind = "jam"
	Bookmark      ActionKind = "bookmark"
	Finish        ActionKind = "finish"
)

// Action is something that a trigger or the instructor does to the exercise. It has the fields that its kind takes.
type Action struct {
	Kind      ActionKind
	Who, Text string
	Lasts     event.Tick
	Outcome   event.Outcome
	Weather   weather.Weather
	Sea       event.Sea
}
