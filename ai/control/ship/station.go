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
	// A ship is on station within onStationM of it. If she strays by breakawayM, she casts the highline off.
	onStationM = 6.0
	breakawayM = 16.0
	// Rigging the highline takes rigS. Fetching the trolley back and hooking a load on takes hookS.
	rigS  = 45.0
	hookS = 20.0
	// A load is sent only if neither ship has rolled by more than mostRollDeg in the last watchedS.
	mostRollDeg = 5.0
	watchedS    = 15.0
)

// escort is a ship's state while she keeps station on another ship, which is called the guide.
type escort struct {
	guide   *world.Ship
	station geom.Vec
	// crossing is set from when she is far enough astern to change sides until she has done so.
	crossing bool
	// loads is how many loads she has still to pass, and workedS how long her crew has been at their present job.
	// counted is how many of the highline's crossings have been taken off loads so far.
	loads   int
	workedS float64
	counted int
}

func (h *Helm) offStationM() float64 {
	return h.escort.guide.Course().ToLocal(h.Self.At).Dist(h.escort.station)
}

// towardStation returns the velocity that closes on her station. She changes sides only well astern of the guide.
func (h *Helm) towardStation() geom.Vec {
	const (
		closeS     = 45.0
		fastestMps = 4.0
		farOffM    = 1000
	)
	guide := h.escort.guide
	axes := guide.Course()
	at := axes.ToLocal(h.Self.At)
	goal := h.nextGoal(at)

	closing := geom.Vec{}.Step(goal.Sub(at).Scale(1/closeS), fastestMps+at.Dist(goal)/500)
	// She drops back, and does not turn round.
	slowestMps := geom.Mul(-0.6, guide.SpeedMps)
	if at.Dist(goal) > farOffM {
		slowestMps -= fastestMps
	}
	closing.Y = max(closing.Y, slowestMps)
	return guide.Velocity().Add(geom.Axes{Forward: axes.Forward}.ToMap(closing))
}

// nextGoal returns the point to steer for, in the guide's axes. That is the ship's station or, if she is on the wrong
// side of the guide, the next point on the way round the guide's stern.
func (h *Helm) nextGoal(at geom.Vec) geom.Vec {
	e := &h.escort
	goal := e.station
	onStationSide := goal.X == 0 || geom.Mul(at.X, math.Copysign(1, goal.X)) > 0.6*math.Abs(goal.X)
	if onStationSide {
		e.crossing = false
		return goal
	}

	clearM := geom.Mul(0.5, h.Self.LengthM+e.guide.LengthM) + 60
	e.crossing = e.crossing || at.Y < -clearM
	goal.Y = -clearM - 80
	if !e.crossing {
		goal.X = math.Copysign(math.Abs(goal.X)+20, at.X)
	}
	return goal
}

// offerBreakaway offers to cast the highline off, as she must if she is out of station or has other orders.
func (h *Helm) offerBreakaway(choice *decision.Choice) bool {
	if h.escort.guide != h.Self.Line.To || h.escort.loads == 0 {
		return choice.Offer(castOff).Open()
	}
	return choice.Offer(breakAway).AtLeast(outOfStation, h.offStationM(), breakawayM).Open()
}

func (h *Helm) offerStation(choice *decision.Choice) {
	if h.Self.Line != nil {
		h.offerLineWork(choice)
		return
	}
	if h.escort.loads == 0 {
		choice.Offer(keepStation).AtMost(onStation, h.offStationM(), breakawayM)
	} else {
		allowedM := onStationM
		if h.escort.workedS > 1 {
			allowedM += 4 // once the rigging has begun, a little drift does not undo it
		}
		choice.Offer(rig).AtMost(onStation, h.offStationM(), allowedM)
	}
	if !choice.Open() {
		choice.Offer(takeStation)
	}
}

func (h *Helm) offerLineWork(choice *decision.Choice) {
	rollDeg := max(h.Self.Peak(watchedS).RollDeg, h.escort.guide.Peak(watchedS).RollDeg)
	switch {
	case choice.Offer(haul).Given(loadOnLine, h.Self.Line.Loaded).Open():
	case choice.Offer(hookOn).AtMost(hooking, h.escort.workedS, hookS).Open():
	case choice.Offer(sendLoad).AtMost(rollLow, rollDeg, mostRollDeg).Open():
	default:
		choice.Offer(waitToSend)
	}
}

// workLine does half a second of the deck crew's work on the highline.
func (h *Helm) workLine(choice string, decision event.ID) {
	if h.Self.Line != nil && h.escort.guide == h.Self.Line.To {
		h.escort.loads = max(0, h.escort.loads-(h.Self.Line.Crossed-h.escort.counted))
		h.escort.counted = h.Self.Line.Crossed
	}
	h.escort.workedS += 0.5
	switch choice {
	case keepStation:
		h.Arrived = true
	case takeStation, haul:
		h.escort.workedS = 0
	case rig:
		if h.escort.workedS >= rigS {
			h.Self.Rig(h.escort.guide)
			h.escort.workedS = 0
			h.escort.counted = 0
			h.say(decision, "The highline to "+h.escort.guide.Entity.Name+" is rigged.")
		}
	case sendLoad:
		h.Self.SendLoad(decision)
	case breakAway:
		h.say(decision, "Emergency breakaway.")
		fallthrough
	case castOff:
		if h.Self.Line.Loaded {
			h.say(decision, "The load on the line is lost.")
		}
		h.world.Unrig(h.Self, decision)
		h.escort.workedS = 0
	}
}

// About returns the text for "{about}" in a choice's wording: the other ship's name, or the course and speed.
func (h *Helm) About(choice string) string {
	switch {
	case h.Self.Line != nil:
		return h.Self.Line.To.Entity.Name
	case h.escort.guide != nil:
		return h.escort.guide.Entity.Name
	case choice == steer || choice == flyingCourse:
		return fmt.Sprintf("%03d at %.0f knots", int(math.Round(h.courseDeg+720))%360, h.knots)
	}
	return ""
}
