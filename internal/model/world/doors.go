package world

import (
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// HangDoors gives the world doors of its own, all shut or all open.
func (w *World) HangDoors(shut bool) {
	w.Map = w.Map.WithDoors(w.Map.Doors(shut))
}

// SetDoor has someone open or shut a door, if it is not so already. Everyone near it may then see or be seen anew.
func (w *World) SetDoor(e *Entity, door *terrain.Portal, open bool, cause event.ID) {
	const showsM = 30.0
	if !w.Map.SetShut(door, !open) {
		return
	}
	w.Log.Add(&event.Door{Entity: e.ID, Door: door.ID, Open: open}, cause)
	for near := range w.Near(door.At, showsM) {
		near.Last.Change = w.Now
	}
}
