package control

import (
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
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

// isEscorting reports whether he has prisoners to fetch or to deliver.
func (p *person) isEscorting() bool {
	errands := p.work.errands
	return p.self.Afoot() && len(errands) > 0 && errands[len(errands)-1].Job == directive.HandOver
}

// keepsEscorting has a guard take note of his post in a new directive, but go to it only when he has delivered his
// prisoners. It reports whether that is so. He leaves them if he must get aboard, or is to give himself up.
func (p *person) keepsEscorting(d *directive.Directive, post directive.Post) bool {
	givesUp := len(post.Errands) > 0 && post.Errands[0].Job == directive.GiveUp
	isRoutine := directive.Is[directive.Move](d.Activity) || directive.Is[directive.Halt](d.Activity)
	if !p.isEscorting() || givesUp || !isRoutine {
		return false
	}

	if !staysPut(d) {
		p.work.final, p.watch = post.At, post.Watch
	}
	return true
}

// takeInCharge has a prisoner follow a soldier. His side no longer has to keep its fire from where the man lay.
func (p *person) takeInCharge(prisoner *world.Entity) {
	if prisoner.Health != event.Fit || prisoner.Person.Guard != nil {
		return
	}

	p.world.SetGuard(prisoner, p.self, p.decided())
	for _, pool := range p.side.known.Pools {
		if c := pool.Change(prisoner.ID); c != nil {
			c.Prisoner, c.Gone = false, true
		}
	}
}

// followGuard steers a prisoner while he is being taken back.
func (p *person) followGuard() {
	const (
		behindM     = 3.0
		leftBehindM = 12.0
	)
	guard := p.ai.personOf(p.body().Guard)
	if p.walk.crossing != nil {
		return
	}

	gapM := p.self.Pos.Dist(guard.self.Pos.Vec)
	switch {
	case !guard.isEscorting() || p.self.Health != event.Fit:
		p.dropRoute()
		p.world.SetGuard(p.self, nil, guard.decided())
	case gapM > leftBehindM:
		p.headFor(guard.footing(), p.world.Values.RunMps)
	case gapM > behindM:
		p.headFor(guard.footing(), p.world.Values.WalkMps)
	default:
		p.dropRoute()
	}
}
