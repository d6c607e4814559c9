package control

import (
	"hotwash/ai/control/decision"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

const (
	// A soldier at his post moves once his shot has been masked for maskedFor, and goes no further than sidestepM.
	maskedFor = 3 * event.Second
	sidestepM = 8.0
)

// sidestepper is what a soldier is doing about a shot that a civilian or a prisoner masks.
type sidestepper struct {
	// clearAt is the last time that it was not masked, or that he looked for another spot.
	clearAt event.Tick
	// spot is where he is going for a clear shot, or zero.
	spot geom.Pos
}

// offerSidestep offers a soldier at his post a move to where he can fire.
func (p *person) offerSidestep(choice *decision.Choice) bool {
	s := &p.sidestep
	if s.spot != (geom.Pos{}) {
		return choice.Offer(sidestep).Given(clearSpot, true).Open()
	}
	if !p.gun.Masked() {
		s.clearAt = p.now()
	}
	waited := p.now() - s.clearAt
	if waited < maskedFor {
		return false
	}

	s.spot = p.findClearShot()
	s.clearAt = p.now()
	choice.Offer(sidestep).AtLeast(masked, waited.Seconds(), maskedFor.Seconds())
	return choice.Given(clearSpot, s.spot != geom.Pos{}).Open()
}

// findClearShot returns the nearest spot from which his shot is safe, or zero.
func (p *person) findClearShot() geom.Pos {
	here := p.self.Pos
	for radiusM := 1.0; radiusM <= sidestepM; radiusM++ {
		for deg := 0.0; deg < 360; deg += 30 {
			at := here.Along(geom.Dir(deg), radiusM).On(here.Surface)
			mayStand := p.canStepTo(at) && !p.world.Map.NearPortal(at) && !p.taken(at)
			if mayStand && p.gun.ClearFrom(at) {
				return at
			}
		}
	}
	return geom.Pos{}
}

// stepAside takes him toward that spot, which becomes his post when he is there or can get no nearer.
func (p *person) stepAside() {
	const thereM = 0.3
	p.post = p.self.Pos // so that he is not sent back on the way
	there := p.self.Pos.Within(p.sidestep.spot.Vec, thereM)
	if !there && p.now()-p.sidestep.clearAt <= 3*maskedFor {
		p.headFor(p.sidestep.spot, p.world.Values.WalkMps)
		return
	}
	p.sidestep = sidestepper{clearAt: p.now()}
	p.walk.speedMps = 0
	p.dropRoute()
}
