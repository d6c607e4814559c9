package control

import (
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/model/terrain"
)

// callingM is how far off a man who gives up can make himself heard, through walls too.
const callingM = 30.0

// surrender takes a soldier out of the fight. He calls out, so that the enemy at the door knows it.
func (p *person) surrender() {
	p.world.Surrender(p.self, p.decided())
	for e := range p.world.Near(p.self.Pos.Vec, callingM) {
		listener := p.ai.agentOf(e)
		if e.Side != p.self.Side && e.Fit() && listener.eyes.Pool != nil {
			listener.eyes.HearSurrender(p.self)
		}
	}
}

func (p *person) knowsOfPrisonerIn(room *terrain.Room) bool {
	return slices.ContainsFunc(p.eyes.Pool.Contacts, func(c knowledge.Contact) bool {
		return c.Prisoner && p.world.Map.RoomAt(c.Pos) == room
	})
}

// endangersPrisoner reports whether an errand would set off a burst near a prisoner whom a soldier knows of.
func (p *person) endangersPrisoner(errand directive.Errand) bool {
	if errand.Job != directive.Launch {
		return false
	}
	safeM := p.body().Loadout[errand.Munition].SafeDistanceM
	return safeM > 0 && slices.ContainsFunc(p.eyes.Pool.Contacts, func(c knowledge.Contact) bool {
		return c.Prisoner && c.Pos.Within(errand.Aim.Vec, safeM)
	})
}
