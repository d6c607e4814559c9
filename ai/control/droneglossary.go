package control

import (
	"hotwash/ai/control/decision"
	"hotwash/internal/model/event"
)

// The options that a drone's operator chooses among.
const (
	stayPacked    = "stay packed"
	takeOff       = "get ready to fly"
	changeBattery = "change the battery"
	keepFlying    = "fly as ordered"
	flyHome       = "fly home"
)

var droneWords = &decision.Words{Options: map[string]event.Activity{
	stayPacked:    {One: "packed, with my operator"},
	takeOff:       {One: "being got ready to fly"},
	changeBattery: {One: "having my battery changed"},
	keepFlying:    {One: "flying as ordered"},
	flyHome:       {One: "flying back to my operator"},
}}

var (
	orderedUp = droneWords.Define("ordered up", event.Term{
		Says:  "my orders are to fly",
		Fails: "I have no orders to fly",
	})
	operated = droneWords.Define("operated", event.Term{
		Says:  "I have an operator",
		Fails: "nobody is left to fly me",
	})
	unjammed = droneWords.Define("link clear", event.Term{
		Says:  "my link is clear",
		Fails: "my link has been jammed",
	})
	inLink = droneWords.Define("within the link", event.Term{
		Says:    "I am within reach of my operator",
		Fails:   "I am out of reach of my operator",
		ShownAs: "{metres} from him",
	})
	batteryInHand = droneWords.Define("battery in hand", event.Term{
		Says:    "my battery will get me back",
		Fails:   "my battery will only just get me back",
		ShownAs: "{time} to spare",
	})
	charged = droneWords.Define("charged", event.Term{
		Says:  "my battery will get me there and back",
		Fails: "my battery is flat",
	})
	spareBattery = droneWords.Define("a spare battery", event.Term{
		Says:    "my battery is flat, and there is another",
		Fails:   "there is no spare battery",
		ShownAs: "{value} spare",
	})
)
