package ship

import (
	"fmt"
	"math"

	"hotwash/ai/control/decision"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
)

const (
	// She is on station within the first distance of it, and casts the highline off at the second.
	onStationM = 6.0
	breakawayM = 16.0
	// Rigging takes the first time, and fetching the trolley back and hooking a load on the second.
	rigS  = 45.0
	hookS = 20.0
	// A load is sent only if neither ship has rolled by more than this for so long.
	mostRollDeg = 5.0
	watchedS    = 15.0
)

// escort is a ship's state while she keeps station on another.
type escort struct {
	guide   *world.Ship
	station geom.Vec
	// crossing is set from when she is far enough astern to change sides until she has done so.
	crossing bool
	// loads is how many she has still to pass, and workedS how long her crew has been at their present job.
	loads   int
	workedS float64
	counted int
}

func (h *Helm) offStationM() float64 { return h.guide.Course().ToLocal(h.At).Dist(h.station) }

// towardStation returns the velocity that closes on her station. She changes sides only well astern of the guide.
func (h *Helm) towardStation() geom.Vec {
	const (
		closeS     = 45.0
		fastestMps = 4.0
	)
	axes := h.guide.Course()
	at := axes.ToLocal(h.At)
	goal := h.station
	clearM := geom.Mul(0.5, h.LengthM+h.guide.LengthM) + 60
	beside := goal.X == 0 || geom.Mul(at.X, math.Copysign(1, goal.X)) > 0.6*math.Abs(goal.X)
	h.crossing = !beside && (h.crossing || at.Y < -clearM)
	if !beside {
		goal.Y = -clearM - 80
	}
	if !beside && !h.crossing {
		goal.X = math.Copysign(math.Abs(goal.X)+20, at.X)
	}
	closing := geom.Vec{}.Step(goal.Sub(at).Scale(1/closeS), fastestMps+at.Dist(goal)/500)
	closing.Y = max(closing.Y, geom.Mul(-0.6, h.guide.SpeedMps)-geom.Mul(fastestMps, event.Truth(at.Dist(goal) > 1000))) // she drops back, and does not turn round
	return h.guide.Velocity().Add(geom.Axes{Forward: axes.Forward}.ToMap(closing))
}

// offerBreakaway offers to cast the highline off, as she must if she is out of station or has other orders.
func (h *Helm) offerBreakaway(b *decision.Ballot) bool {
	if h.guide != h.Line.To || h.loads == 0 {
		return b.Offer(castOff).Open()
	}
	return b.Offer(breakAway).AtLeast(outOfStation, h.offStationM(), breakawayM).Open()
}

func (h *Helm) offerStation(b *decision.Ballot) {
	off := h.offStationM()
	switch {
	case h.Line == nil:
		if h.loads == 0 && b.Offer(keepStation).AtMost(onStation, off, breakawayM).Open() || h.loads > 0 && b.Offer(rig).AtMost(onStation, off, onStationM+geom.Mul(4, event.Truth(h.workedS > 1))).Open() {
			return
		}
		b.Offer(takeStation)
	case b.Offer(haul).Given(loadOnLine, h.Line.Loaded).Open():
	case b.Offer(hookOn).AtMost(hooking, h.workedS, hookS).Open():
	case !b.Offer(sendLoad).AtMost(rollLow, max(h.Peak(watchedS).RollDeg, h.guide.Peak(watchedS).RollDeg), mostRollDeg).Open():
		b.Offer(waitToSend)
	}
}

// workLine is half a second of the work on deck.
func (h *Helm) workLine(choice string, decision event.ID) {
	if h.Line != nil && h.guide == h.Line.To {
		h.loads = max(0, h.loads-(h.Line.Crossed-h.counted))
		h.counted = h.Line.Crossed
	}
	h.workedS += 0.5
	switch choice {
	case keepStation:
		h.Arrived = true
	case takeStation, haul:
		h.workedS = 0
	case rig:
		if h.workedS >= rigS {
			h.Rig(h.guide)
			h.workedS = 0
			h.counted = 0
			h.say(decision, "The highline to "+h.guide.Entity.Name+" is rigged.")
		}
	case sendLoad:
		h.SendLoad(decision)
	case breakAway:
		h.say(decision, "Emergency breakaway.")
		fallthrough
	case castOff:
		if h.Line.Loaded {
			h.say(decision, "The load on the line is lost.")
		}
		h.world.Unrig(h.Ship, decision)
		h.workedS = 0
	}
}

// About words what a choice is aimed at.
func (h *Helm) About(choice string) string {
	switch {
	case h.Line != nil:
		return h.Line.To.Entity.Name
	case h.guide != nil:
		return h.guide.Entity.Name
	case choice == steer || choice == flyingCourse:
		return fmt.Sprintf("%03d at %.0f knots", int(math.Round(h.courseDeg+720))%360, h.knots)
	}
	return ""
}
