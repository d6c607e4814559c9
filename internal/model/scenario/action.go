package scenario

import (
	"hotwash/internal/model/event"
	"hotwash/internal/model/weather"
)

// ScriptState is the exercise as a script finds it.
type ScriptState struct {
	Now     event.Tick
	Weather weather.Weather
	Sea     event.Sea
}

// Action is something that a trigger or the instructor does to the exercise, by a method of the Lua API's game.
// Where one names a unit, that may be a whole side.
//
//sumtype:decl
type Action interface{ action() }

// SendRadio is a message to blue.
type SendRadio struct{ From, Text string }

// AskForSitrep is higher headquarters' request for a situation report.
type AskForSitrep struct{ From string }

// ChangeTask is a message from higher headquarters that adds an objective to the mission, takes one away, or both.
type ChangeTask struct{ From, Text, Assign, Cancel string }

// GiveOrder is an order to a unit of either side.
type GiveOrder struct{ To, Text string }

// Reinforce brings a force onto the map.
type Reinforce struct{ Unit string }

// ChangeWeather changes it at once.
type ChangeWeather struct{ Weather weather.Weather }

// ChangeSea has the waves begin to change.
type ChangeSea struct{ Sea event.Sea }

// Strike wounds or kills a soldier by name, or one of a unit.
type Strike struct {
	Who  string
	Kill bool
}

// Jam has a unit's radio fail for a time.
type Jam struct {
	Unit  string
	Lasts event.Tick
}

// Bookmark marks the moment for the review.
type Bookmark struct{ Text string }

// Finish ends the mission.
type Finish struct {
	Outcome event.Outcome
	Reason  string
}

func (SendRadio) action()     {}
func (AskForSitrep) action()  {}
func (ChangeTask) action()    {}
func (GiveOrder) action()     {}
func (Reinforce) action()     {}
func (ChangeWeather) action() {}
func (ChangeSea) action()     {}
func (Strike) action()        {}
func (Jam) action()           {}
func (Bookmark) action()      {}
func (Finish) action()        {}
