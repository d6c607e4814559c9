package control

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
)

// heardEvery is how often others take note of one source of noise.
const heardEvery = 2 * event.Second

// HearShot lets a round that an outside entity fired be heard.
func (ai *AI) HearShot(shooter *world.Entity, fired event.ID) {
	ai.agentOf(shooter).soundFire(ai.world.Values.HearShotM, fired)
}

// noise is a sound that an entity makes.
type noise struct {
	// carriesM is how far off it is heard in dry weather.
	carriesM float64
	event    event.ID
	// alarming is set for what frightens civilians.
	alarming bool
}

func (a *agent) soundFire(carriesM float64, fired event.ID) {
	if a.now() >= a.fireHeardAt {
		a.fireHeardAt = a.now() + heardEvery
		a.sound(noise{carriesM: carriesM, event: fired, alarming: true})
	}
}

func (a *agent) soundEngine(cause event.ID) {
	var carriesM float64
	switch {
	case a.now() < a.engineHeardAt:
		return
	case a.self.IsStowed():
		return
	case a.self.IsDrone():
		carriesM = a.world.Values.HearDroneM
	case a.self.Vehicle.Rotor > 0.5:
		carriesM = a.world.Values.HearRotorM
	case a.world.Moving(a.self):
		carriesM = a.world.Values.HearEngineM
	default:
		return
	}
	a.engineHeardAt = a.now() + heardEvery
	a.sound(noise{carriesM: carriesM, event: cause})
}

// sound lets the nearest soldier of each unit of another side hear a noise.
func (a *agent) sound(n noise) {
	w, source := a.world, a.self
	earshotM := w.Earshot(n.carriesM)

	// A unit's people are numbered together, so those who share a pool come one after another.
	var nearest *agent
	for e := range w.All.Around(geom.Around(source.Pos.Vec, earshotM), source.Others()) {
		if !e.Pos.Within(w.Where(e, source), earshotM) || !canHear(e) {
			continue
		}
		listener := a.ai.agentOf(e)
		if nearest != nil && nearest.eyes.Pool != listener.eyes.Pool {
			nearest.eyes.Hear(source, n.event)
			nearest = nil
		}

		if listener.eyes.Pool == nil {
			if n.alarming {
				a.ai.personOf(e).startle(source, n.event)
			}
			continue
		}
		if nearest == nil || w.Apart(e, source) < w.Apart(nearest.self, source) {
			nearest = listener
		}
	}
	if nearest != nil {
		nearest.eyes.Hear(source, n.event)
	}
}

func canHear(e *world.Entity) bool {
	return e.Fit() && e.Carrier == nil && !e.IsShip() && !e.IsDrone() && e.Outside == nil
}
