package control

import (
	"hotwash/ai/control/decision"
	"hotwash/ai/control/perception"
	"hotwash/ai/knowledge"
	"hotwash/internal/model/event"
)

// This file is the order in which minds take their turns.
//
// A fifth of them think at each frame, in four steps. Looking and aiming change nothing outside a unit, so each unit
// can do those on a core of its own. Whatever changes the world, or logs an event, is done on one core and in order.
// A run is therefore the same on any number of cores.

const (
	strideEvery = event.TicksPerFrame
	thinkEvery  = perception.LookEvery
	// shifts is the number of frames that it takes for everyone to think.
	shifts = int(thinkEvery / strideEvery)

	// worthSharing is the fewest minds for which it pays to wake another core.
	worthSharing = 150
)

// unit is the minds that share a pool of contacts. Civilians are one unit, and so are strangers.
type unit struct {
	lookout *perception.Lookout
	choice  *decision.Choice
	// thinkers lists those who think in each shift.
	thinkers [shifts][]mind

	// These hold within one frame: those who look, and those on foot who have yet to choose their aim and stance.
	looking   []*agent               `copy:"-"`
	observers []*perception.Observer `copy:"-"`
	aiming    []*person              `copy:"-"`
}

func (ai *AI) newUnit(pool *knowledge.Pool) *unit {
	u := &unit{lookout: &perception.Lookout{Pool: pool}, choice: &decision.Choice{}}
	ai.units = append(ai.units, u)
	return u
}

// shiftOf returns the shift that a tick falls in. It also spreads the minds over the shifts, by their places in order.
func shiftOf(n int) int { return n / int(strideEvery) % shifts }

// Tick advances everyone whose turn it is.
func (ai *AI) Tick() {
	now := ai.world.Now
	if now%thinkEvery == 0 {
		ai.advanceMarches()
		ai.advanceBoardings()
		ai.advanceTeams()
	}
	if now%helpEvery == 0 {
		ai.sendHelp()
		ai.manWeapons()
	}
	if now%strideEvery == 0 {
		ai.vehicles.Refresh()
		ai.think()
	}

	for i := int(now % strideEvery); i < len(ai.minds); i += int(strideEvery) {
		if ai.astir[i] {
			ai.minds[i].stride()
		}
	}
}

// think has everyone of this frame's shift look about him, and choose what to do.
func (ai *AI) think() {
	team := ai.tools.Team
	if len(ai.minds) < worthSharing {
		team = nil
	}

	ai.field.Refresh(ai.world)
	team.Share((*looking)(ai), len(ai.units))

	for _, u := range ai.units {
		u.lookout.Tell(ai.world.Log)
		for _, m := range u.thinkers[shiftOf(int(ai.world.Now))] {
			if a := m.common(); !a.self.Absent {
				a.stir()
				m.think()
			}
		}
	}

	team.Share((*aiming)(ai), len(ai.units))
	for _, u := range ai.units {
		for _, p := range u.aiming {
			p.takeAim()
		}
		u.aiming = u.aiming[:0]
	}
}

// looking is the job of having one shift look. Each piece is a unit.
type looking AI

func (ai *looking) Do(piece int) {
	u := ai.units[piece]
	if u.lookout.Pool == nil {
		return
	}
	u.looking, u.observers = u.looking[:0], u.observers[:0]
	for _, m := range u.thinkers[shiftOf(int(ai.world.Now))] {
		if m.keepsWatch() {
			u.looking = append(u.looking, m.common())
			u.observers = append(u.observers, m.common().eyes)
		}
	}
	if len(u.looking) == 0 {
		return
	}

	u.lookout.Survey(&ai.field, u.observers...)
	for _, a := range u.looking {
		a.eyes.Look(a.cause, a.ai.causeOfNoise)
	}
}

// aiming is the job of having one shift choose their aim and their stance. Each piece is a unit.
type aiming AI

func (ai *aiming) Do(piece int) {
	for _, p := range ai.units[piece].aiming {
		p.chooseAim()
	}
}
