package control

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

const (
	// A soldier at his post moves once his shot has been masked for this long, and goes no further than this.
	maskedFor = 3 * event.Second
	sidestepM = 8.0
)

// shooter is what a soldier is doing about a shot that a civilian or a prisoner masks.
type shooter struct {
	// clearAt is the last time that it was not masked, or that he looked for another spot.
	clearAt event.Tick
	// firingSpot is where he is going for a clear shot, or zero.
	firingSpot geom.Pos
}

// offerSidestep offers a soldier at his post a move to where he can fire.
func (ai *AI) offerSidestep(a *agent) bool {
	now := ai.world.Now
	if a.firingSpot != (geom.Pos{}) {
		return ai.ballot.Offer(sidestep).Given(clearSpot, true).Open()
	}
	if !a.gun.Masked() {
		a.clearAt = now
	}
	waited := now - a.clearAt
	if waited < maskedFor {
		return false
	}
	a.firingSpot = ai.findClearShot(a)
	a.clearAt = now
	b := ai.ballot.Offer(sidestep).AtLeast(masked, waited.Seconds(), maskedFor.Seconds())
	return b.Given(clearSpot, a.firingSpot != geom.Pos{}).Open()
}

// findClearShot returns the nearest spot from which a soldier's shot is safe, or zero.
func (ai *AI) findClearShot(a *agent) geom.Pos {
	for radiusM := 1.0; radiusM <= sidestepM; radiusM++ {
		for deg := 0.0; deg < 360; deg += 30 {
			at := a.Pos.Along(geom.Dir(deg), radiusM).On(a.Pos.Surface)
			if ai.mayStandAt(a, at) && a.gun.ClearFrom(at) {
				return at
			}
		}
	}
	return geom.Pos{}
}

func (ai *AI) mayStandAt(a *agent, at geom.Pos) bool {
	return ai.graph.Clear(a.Pos, at) && !ai.world.Map.NearPortal(at) && !ai.taken(a, at) && !ai.barred(a, at)
}

// stepAside takes a soldier toward his firing spot, which becomes his post when he is there or can get no nearer.
func (ai *AI) stepAside(a *agent) {
	const thereM = 0.3
	a.post = a.Pos // so that he is not sent back on the way
	if a.Pos.Within(a.firingSpot.Vec, thereM) || ai.world.Now-a.clearAt > 3*maskedFor {
		a.firingSpot = geom.Pos{}
		a.clearAt = ai.world.Now
		a.speedMps = 0
		ai.dropRoute(a)
		return
	}
	ai.headFor(a, a.firingSpot, ai.world.Values.WalkMps)
}
