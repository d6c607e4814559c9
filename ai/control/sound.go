package control

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// sound lets the nearest soldier of each opposing unit hear a shot or an engine. A shot also alarms civilians.
func (ai *AI) sound(source *agent, carriesM float64, noise event.ID, alarming bool) {
	w := ai.world
	heardAt := &source.heardAt[int(event.Truth(alarming))]
	if w.Now < *heardAt {
		return
	}
	carriesM = w.Earshot(carriesM)
	*heardAt = w.Now + 2*event.Second
	var nearest *agent
	for i, p := range w.Around(geom.Around(source.Pos.Vec, carriesM)) { // a unit's people are numbered together, so its pool comes in one run
		a := ai.agents[i]
		if p.Side == source.Side || !a.Fit() || a.Carrier != nil || a.helm != nil || a.Outside != nil || !a.Pos.Within(w.Where(a.Entity, source.Entity), carriesM) {
			continue
		}
		if nearest != nil && nearest.eyes.Pool != a.eyes.Pool {
			nearest.eyes.Hear(source.Entity, noise)
			nearest = nil
		}
		if a.eyes.Pool == nil && alarming {
			ai.startle(a, source, noise)
		} else if a.eyes.Pool != nil && (nearest == nil || w.Apart(a.Entity, source.Entity) < w.Apart(nearest.Entity, source.Entity)) {
			nearest = a
		}
	}
	if nearest != nil {
		nearest.eyes.Hear(source.Entity, noise)
	}
}
