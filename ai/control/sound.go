package control

import "hotwash/internal/event"

// sound lets the nearest soldier of each opposing unit hear a shot or an engine. A shot also alarms civilians.
func (ai *AI) sound(source *agent, carriesM float64, noise event.ID, alarming bool) {
	w, heardAt := ai.world, &source.heardAt[int(event.Truth(alarming))]
	if w.Now < *heardAt {
		return
	}
	*heardAt, carriesM = w.Now+2*event.Second, w.Earshot(carriesM)
	var nearest *agent
	for _, a := range ai.agents { // a unit's people are numbered together, so its pool comes in one run
		if a.Side == source.Side || !a.Fit() || a.Carrier != nil || !a.Pos.Within(source.Pos.Vec, carriesM) {
			continue
		}
		if nearest != nil && nearest.eyes.Pool != a.eyes.Pool {
			nearest.eyes.Hear(source.Entity, noise)
			nearest = nil
		}
		if a.eyes.Pool == nil && alarming {
			ai.startle(a, source, noise)
		} else if a.eyes.Pool != nil && (nearest == nil || a.Pos.Dist(source.Pos.Vec) < nearest.Pos.Dist(source.Pos.Vec)) {
			nearest = a
		}
	}
	if nearest != nil {
		nearest.eyes.Hear(source.Entity, noise)
	}
}
