package directive

import (
	"hotwash/ai/knowledge"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// Order is an order on its way to the command AI.
type Order struct {
	Event event.ID
	// Unit is nil for an order to the whole side.
	Unit     *knowledge.Unit
	Commands []Command
	// Quiet is set for a touch of the controls, which nobody reads back.
	Quiet bool
}

// Command is one phrase of an order, with its places found on the map.
type Command struct {
	// Text is the command as it would be typed.
	Text     string
	Task     string
	Places   map[string]*terrain.Place
	Words    map[string]string
	Numbers  map[string]float64
	Vehicles map[string][]*knowledge.Unit
	// Beside holds the vehicles that were named as places.
	Beside map[string]*knowledge.Unit
}
