package control

import (
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// callingM is how far off a man who gives up can make himself heard, through walls too.
const callingM = 30.0

// sparedM is how far from a known prisoner each kind of burst is kept.
var sparedM = map[event.Munition]float64{event.Grenade: 12, event.Charge: 8, event.MortarBomb: 40}

// giveUp takes a soldier out of the fight. He calls out, so that the enemy at the door knows it.
func (ai *AI) giveUp(a *agent) {
	ai.world.Surrender(a.Entity, a.decided())
	for p := range ai.world.Near(a.Pos.Vec, callingM) {
		listener := ai.agentOf(p)
		if p.Side != a.Side && p.Fit() && listener.eyes.Pool != nil {
			listener.eyes.HearSurrender(a.Entity)
		}
	}
}

// prisonerIn reports whether a soldier knows of a prisoner in a room.
func (ai *AI) prisonerIn(a *agent, room *terrain.Room) bool {
	return slices.ContainsFunc(a.eyes.Pool.Contacts, func(c knowledge.Contact) bool {
		return c.Prisoner && ai.world.Map.RoomAt(c.Pos) == room
	})
}

// endangersPrisoner reports whether an errand would set off a burst near a prisoner whom a soldier knows of.
func (a *agent) endangersPrisoner(e directive.Errand) bool {
	reachM, bursts := sparedM[e.Munition]
	if e.Job != directive.Launch || !bursts {
		return false
	}
	return slices.ContainsFunc(a.eyes.Pool.Contacts, func(c knowledge.Contact) bool {
		return c.Prisoner && c.Pos.Within(e.Aim.Vec, reachM)
	})
}
