package control

import (
	"hotwash/ai/control/decision"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// This file is how units that are sent the same way keep apart: the one that was told later follows the other.

const (
	// intervalM is kept between the tail of one march and the head of the next.
	intervalM = 12.0
	// Two marches go the same way if their routes are within sameWayM, and their headings have at least sameWayCos.
	sameWayM   = 8.0
	sameWayCos = 0.8
	// A march that has less than this left to go just closes up.
	closesUpM = 40.0
	// patience is the most that a march waits for others in all. It is enough for a platoon to draw clear.
	patience = 100 * event.Second
)

// wouldWalkInto reports whether a march's next steps would take it into another that is going the same way. Men who
// are running, or who would have to wait for a unit that has stopped, go through it.
func (m *march) wouldWalkInto(other *march) bool {
	if len(m.members) == 0 || len(other.members) == 0 || !other.isMoving && !other.givesWay {
		return false
	}
	if m.gaveWayFor >= patience {
		return false
	}
	first := m.members[0]
	isWalking := !m.byBounds && m.paceNow() == first.world.Values.WalkMps
	if !isWalking || first.self.Side != other.members[0].self.Side || m.lengthM-m.frontM < closesUpM {
		return false
	}

	aheadM := m.frontM + intervalM
	ahead := m.path.At(aheadM)
	theirs := geom.Stretch{From: max(0, other.tailM()), To: min(other.lengthM, other.frontM+intervalM)}
	if theirs.From >= theirs.To || !ahead.Within(other.path.At(theirs.To), theirs.To-theirs.From+sameWayM) {
		return false
	}
	meeting := other.path.Part(theirs).Nearest(ahead)
	theirHeading := other.heading(other.path.DistanceTo(meeting))
	return meeting.Within(ahead, sameWayM) && m.heading(aheadM).Dot(theirHeading) > sameWayCos
}

// tailM returns how far along its route the last of a march belongs.
func (m *march) tailM() float64 {
	tailM := m.frontM
	for _, p := range m.members {
		if p.marching.march == m {
			tailM = min(tailM, p.marching.placeM(0))
		}
	}
	return tailM
}

// offerInterval offers to stand while the unit ahead draws clear. That is not being stuck.
func (p *person) offerInterval(choice *decision.Choice) bool {
	m := p.marching.march
	if m == nil || !m.givesWay || m.frontM > 0 && p.marching.lagM > 0 {
		return false
	}
	p.marching.waitedAt = p.now()
	p.walk.gainedAt = p.now()
	p.progressedAt = p.now()
	return choice.Offer(keepInterval).Given(unitAhead, true).Open()
}
