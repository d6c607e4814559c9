package world

import (
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// HangDoors gives the world doors of its own, all shut or all open.
func (w *World) HangDoors(shut bool) {
	w.shut = w.Map.Doors(shut)
	w.Map = w.Map.WithDoors(w.shut)
}

// SetDoor has someone open or shut a door, if it is not so already. Everyone near it may then see or be seen anew.
func (w *World) SetDoor(p *Entity, door *terrain.Portal, open bool, cause event.ID) {
	const showsM = 30.0
	if door.Stairs || w.shut == nil || w.shut[door.ID] != open {
		return
	}
	w.shut[door.ID] = !open
	w.Log.Add(&event.Door{Entity: p.ID, Door: door.ID, Open: open}, cause)
	for near := range w.Near(door.At, showsM) {
		near.ChangedAt = w.Now
	}
}
