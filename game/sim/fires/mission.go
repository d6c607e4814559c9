package fires

import (
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/ai/tactics"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
)

// This file is the stages of a mission, from the call to the last round.

const (
	// A final protective fire is laid in this long, as the guns rest on it.
	finalLayingS = 5.0
	// An observer takes this long to see a round fall and send his correction, which leaves a share of the error.
	correctionS    = 8.0
	errorLeft      = 0.3
	batteryFlightS = 20.0
)

// mission is one call for fire.
type mission struct {
	directive.FireCall
	number int
	guns   *guns
	// stage and because are as they were last logged, by the event last.
	stage   event.FireStage
	because event.FireReason
	last    event.ID

	planned  bool
	observer event.EntityID
	// off is how far the guns are laid from where they should be.
	off geom.Vec
	// nextAt is when it can next go on, and begun how far it has got, whatever it is waiting for.
	nextAt event.Tick
	begun  event.FireStage

	fired, forEffect int
	// effectFrom is when the first round for effect was fired. That lands at firstLands, and the latest at lastLands.
	effectFrom, firstLands, lastLands event.Tick
	// stopped says why no more will be fired, and stoppedBy which request did that. It isOver once the last has landed.
	stopped   event.FireReason
	stoppedBy event.ID
	isOver    bool
}

// concerns reports whether any of a unit called for the mission, or is firing it.
func (m *mission) concerns(u *knowledge.Unit) bool {
	isTheirs := func(e *world.Entity) bool { return slices.Contains(u.People(), e.ID) }
	return slices.Contains(u.People(), m.Caller) || slices.ContainsFunc(m.guns.people, isTheirs)
}

// call starts a mission. It reaches guns that are not the caller's own by radio.
func (d *Direction) call(call directive.FireCall, cause event.ID) {
	fires := &d.known.Fires
	fires.Missions = append(fires.Missions, knowledge.FireMission{})
	m := &mission{
		FireCall: call,
		number:   len(fires.Missions),
		guns:     d.guns[call.Guns],
		last:     cause,
		nextAt:   d.world.Now,
	}
	m.planned = fires.IsPlanned(call.Target)
	m.observer = tactics.ObserverOf(d.world.Map, d.known, call.Target, call.Caller)
	m.begun = event.FireCalled
	d.log(m, event.FireCalled, "")

	if call.Final {
		for _, other := range d.missions {
			if other.guns == m.guns {
				d.stop(other, event.FireChecked, m.last)
			}
		}
	}
	d.missions = append(d.missions, m)

	isOwnGuns := !m.guns.isOffMap() && m.guns.unit.Pool == call.Unit.Pool
	if isOwnGuns {
		return
	}
	out, _ := d.net.Transmit(call.Unit)
	in, _ := d.net.Transmit(m.guns.unit)
	if heldUp := max(out, in); heldUp > 0 {
		d.log(m, event.FireWaiting, event.RadioHeldUp)
		m.nextAt += heldUp
	}
	if !m.planned { // a planned target is called for by its name alone
		m.nextAt += event.TickAt(m.munition().HandlingS)
	}
}

func (m *mission) munition() *catalog.Munition { return m.guns.loadout[m.Use] }

// log records that a mission has come to a stage, unless it is at that one already.
func (d *Direction) log(m *mission, stage event.FireStage, because event.FireReason, evidence ...event.ID) {
	if m.stage == stage && m.because == because {
		return
	}

	m.stage, m.because = stage, because
	m.last = d.world.Log.Add(&event.FireMission{
		Mission:     m.number,
		Side:        d.known.Side,
		Stage:       stage,
		Because:     because,
		Unit:        m.Unit.ID,
		By:          m.guns.name,
		Observer:    m.observer,
		Munition:    m.munition().Name,
		Target:      m.Target.Spoken,
		At:          d.world.Locate(d.world.Map.EyeAt(m.Target.At, 0).Vec3),
		Fired:       m.fired,
		Planned:     m.planned,
		DangerClose: m.DangerClose,
	}, m.last, evidence...)
	d.known.Fires.Missions[m.number-1].Event = m.last
}

// stop has a mission fire no more. The request that asked for that may be zero.
func (d *Direction) stop(m *mission, reason event.FireReason, request event.ID) {
	if m.stopped == "" {
		m.stopped, m.stoppedBy = reason, request
	}
}

func (d *Direction) advance(m *mission) {
	now := d.world.Now
	known := &d.known.Fires.Missions[m.number-1]
	if m.forEffect > 0 && now >= m.firstLands && !known.Landing {
		known.Landing = true
		d.log(m, event.FireLanding, "")
	}
	if m.stopped == "" && now >= m.nextAt {
		d.goOn(m)
	}

	known.Fired = m.fired
	if m.stopped == "" || now < m.lastLands {
		return
	}
	if m.stoppedBy == 0 {
		d.log(m, event.FireEnded, m.stopped)
	} else {
		d.log(m, event.FireEnded, m.stopped, m.stoppedBy)
	}
	known.Ended = m.stopped
	m.isOver = true
}

// goOn takes a mission's next step, unless something stops it or holds it up.
func (d *Direction) goOn(m *mission) {
	tubes, hindrance := d.hindranceTo(m)
	switch hindrance {
	case "":
	case event.GunsBusy, event.SettingUp, event.CrewsPinned:
		d.log(m, event.FireWaiting, hindrance)
		return
	default:
		d.stop(m, hindrance, 0)
		return
	}

	switch {
	case m.begun == event.FireCalled:
		d.lay(m)
	case m.begun != event.FireForEffect && d.needsAdjusting(m):
		d.adjust(m, tubes)
	default:
		d.fireForEffect(m, tubes)
	}
}

// hindranceTo says why a mission cannot go on, if it cannot. If it can, it returns the gunners of any mortars.
func (d *Direction) hindranceTo(m *mission) ([]*world.Entity, event.FireReason) {
	isDone := m.Rounds > 0 && m.fired >= m.Rounds
	isTimeUp := m.Lasts > 0 && m.forEffect > 0 && d.world.Now-m.effectFrom >= m.Lasts
	switch {
	case isDone || isTimeUp:
		return nil, event.RoundsFired
	case !d.isFree(m.guns, m):
		return nil, event.GunsBusy
	case !m.guns.isOffMap() && len(m.guns.gunners()) == 0:
		return nil, event.NoCrew
	case m.guns.stock(m.Use) == 0:
		return nil, event.NoRounds
	case m.begun != event.FireCalled && tactics.NearestFriend(d.known, m.Target) < m.ClearM:
		return nil, event.FriendsInside
	case m.guns.isOffMap():
		return nil, ""
	}
	return m.guns.tubes(d.world, m.Target.At.Vec)
}

func (d *Direction) lay(m *mission) {
	v := d.world.Values
	layingS := v.LayingS
	if m.guns.isOffMap() {
		layingS = m.guns.delayS - m.flightS(nil)
	}
	switch {
	case m.Final:
		layingS = min(layingS, finalLayingS)
	case m.planned:
		layingS = geom.Mul(layingS, v.PlannedShare)
	}

	m.off = d.firstError(m)
	m.begun = event.FireLaying
	m.nextAt = d.world.Now + event.TickAt(layingS)
	d.log(m, event.FireLaying, "")
}

// needsAdjusting reports whether the guns are still laid well off, and someone can see by how much. The last round is
// never spent on that.
func (d *Direction) needsAdjusting(m *mission) bool {
	if m.off.Len() <= d.spreadM(m)/2 || m.Rounds > 0 && m.Rounds-m.fired <= 1 {
		return false
	}
	m.observer = tactics.ObserverOf(d.world.Map, d.known, m.Target, m.Caller)
	return m.observer != 0
}

func (d *Direction) adjust(m *mission, tubes []*world.Entity) {
	m.begun = event.FireAdjusting
	d.log(m, event.FireAdjusting, "")
	d.fire(m, tubes, m.Target.At.Vec)
	m.off = m.off.Scale(errorLeft)
	m.nextAt = m.lastLands + event.TickAt(correctionS)
}

func (d *Direction) fireForEffect(m *mission, tubes []*world.Entity) {
	if m.begun != event.FireForEffect || m.stage == event.FireWaiting {
		m.begun = event.FireForEffect
		d.log(m, event.FireForEffect, "")
	}

	d.fire(m, tubes, aimPoint(m.Target, m.forEffect))
	if m.forEffect == 0 {
		m.effectFrom, m.firstLands = d.world.Now, m.lastLands
	}
	m.forEffect++
	m.nextAt = d.world.Now + event.TickAt(d.intervalS(m, tubes))
}
