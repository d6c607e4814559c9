package control

import (
	"hotwash/ai/control/decision"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// digger is a soldier's work on a fighting position.
type digger struct {
	// at is where he is digging, and worked how long he has been at the present stage.
	at     geom.Pos
	worked event.Tick
	// hole is where he last finished a stage, or zero.
	hole geom.Pos
}

// offerDigging offers a soldier at his post to dig, if he has been told to.
func (p *person) offerDigging(choice *decision.Choice) bool {
	const quietS = 30.0
	if !p.conduct().Digs {
		return false
	}

	if !choice.Offer(digIn).Given(moreToDig, p.world.CanDig(p.self)).Open() {
		return false
	}
	sinceFire := p.now() - max(p.self.Last.Threat.At, p.self.Last.Shot)
	isQuiet := sinceFire.Seconds() >= quietS && p.eyes.NearestEnemyM() > p.self.Arms.Weapon.RangeM
	return choice.Given(quiet, isQuiet).Open()
}

// dig is half a second of that.
func (p *person) dig() {
	d := &p.digging
	if !d.at.Within(p.self.Pos.Vec, terrain.OneManPitM/2) {
		d.at, d.worked = p.self.Pos, 0
	}

	d.worked += thinkEvery
	if d.worked.Seconds() >= p.world.DigStageS(p.self) {
		p.world.Dig(p.self, p.decided())
		d.worked = 0
		d.hole = p.self.Pos
		p.posture.viewFrom = geom.Pos{} // he sees less from lower down
	}
}
