// Package ship is the officer of the watch of one ship: her course and speed, her station, and her highline.
package ship

import (
	"math"
	"slices"

	"hotwash/ai/control/decision"
	"hotwash/ai/directive"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/sea"
	"hotwash/internal/model/world"
)

const (
	// She is steady once she is this near to her course and speed.
	steadyDeg   = 3.0
	steadyKnots = 0.7
	// She looks this far ahead, and keeps this far from another ship.
	aheadS        = 120.0
	berthM        = 200.0
	cruisingKnots = 12.0
)

// Fleet is every ship's helm.
type Fleet struct {
	world *world.World
	helms []*Helm // by berth
}

// NewFleet returns that of a world whose ships are all afloat.
func NewFleet(w *world.World) *Fleet {
	return &Fleet{world: w, helms: make([]*Helm, len(w.Ships))}
}

// Helm steers one ship.
type Helm struct {
	Self *world.Ship
	// Arrived is set once she has done as she was ordered, and ProgressedAt is when she last got any nearer to that.
	Arrived      bool
	ProgressedAt event.Tick

	world *world.World
	fleet *Fleet

	courseDeg, knots float64
	// way is the points that she is making for. She stops at the last unless it is a round.
	way   geom.Path
	round bool
	// steadiest is the share of the time within limits on the flying course that she has chosen, or zero.
	steadiest float64
	// warned is set once she has said that the shore keeps her from her orders.
	warned bool
	escort escort
}

// Add gives a ship her helm, which holds her course or steams her patrol.
func (f *Fleet) Add(s *world.Ship) *Helm {
	h := &Helm{
		Self:      s,
		Arrived:   true,
		world:     f.world,
		fleet:     f,
		courseDeg: s.HeadingDeg,
		knots:     s.SpeedMps / geom.Knot,
		way:       slices.Clone(s.Patrol),
		round:     true,
	}
	f.helms[s.Plan.Berth()] = h
	return h
}

// Knots returns the speeds that she can be ordered to make, which are those that her response table has.
func (h *Helm) Knots() (least, most float64) {
	if table, tabled := h.Self.Response.(*sea.Table); tabled {
		least, most = table.Knots()
		return least, min(most, h.Self.TopKnots)
	}
	return 0, h.Self.TopKnots
}

// Steady has her give up her orders, and hold her present course.
func (h *Helm) Steady() {
	h.courseDeg = h.Self.HeadingDeg
	h.way = nil
	h.steadiest = 0
	h.Arrived = true
	h.ProgressedAt = h.world.Now
	h.escort = escort{}
	h.warned = false
}

// SailTo has her go to a point and stop there.
func (h *Helm) SailTo(p geom.Vec) {
	h.Steady()
	h.way = geom.Path{h.world.Map.Decks.Flat(p)}
	h.round = false
	h.knots = max(h.knots, cruisingKnots)
	h.Arrived = false
}

// Obey gives her an order.
func (h *Helm) Obey(o directive.Helm) {
	if o.HeadingDeg != nil || o.Flying || o.Guide != nil {
		h.Steady()
	}
	h.Arrived = false
	h.ProgressedAt = h.world.Now
	if o.Knots != nil {
		h.knots = *o.Knots
	}
	switch {
	case o.HeadingDeg != nil:
		h.courseDeg = *o.HeadingDeg
	case o.Flying:
		h.chooseFlyingCourse()
	case o.Guide != nil:
		h.escort = escort{guide: h.world.Ships[o.Guide.Berth()], station: o.Station, loads: o.Loads}
	}
	if h.knots == 0 && (o.HeadingDeg != nil || o.Flying) && o.Knots == nil {
		h.knots = cruisingKnots // a ship that is stopped cannot turn
	}
}

// chooseFlyingCourse picks the open course and the speed on which her side's first helicopter would have the deck
// within its limits for longest. Of those that are much the same, it takes the one that is nearest to the wind.
func (h *Helm) chooseFlyingCourse() {
	const usualKnots = 10
	limits, wind := h.deckLimits(), h.world.Wind()
	least, most := h.Knots()

	best := math.Inf(-1)
	for _, knots := range [...]float64{usualKnots, 6, 15} {
		knots = geom.Clamp(knots, least, most)
		runM := geom.Mul(5*aheadS*knots, geom.Knot)
		for deg := 0.0; deg < 360; deg += 10 {
			share := h.Self.ShareWithin(limits, deg, knots*geom.Knot, h.Self.Plan.LandingSpot(), wind)
			downwind := geom.Mul(0.02, geom.Dir(deg).Dot(wind.Unit()))
			oddSpeed := geom.Mul(0.001, math.Abs(knots-usualKnots))
			openWater := h.seaRoomM(deg, runM) / (runM + 1)

			merit := share - downwind - oddSpeed + openWater
			if merit > best {
				best = merit
				h.courseDeg = deg
				h.knots = knots
				h.steadiest = max(share, 0.01)
			}
		}
	}
}

// deckLimits returns those of her side's first helicopter.
func (h *Helm) deckLimits() event.DeckLimits {
	for _, v := range h.world.Vehicles {
		if v.Side == h.Self.Entity.Side && v.Vehicle.Limits != nil {
			return *v.Vehicle.Limits
		}
	}
	return sea.UsualLimits
}

// seaRoomM returns how far she can go on a course before the shore, up to a distance.
func (h *Helm) seaRoomM(courseDeg, mostM float64) float64 {
	const stepM = 40.0
	dir := geom.Dir(courseDeg)
	for aheadM := stepM; aheadM < mostM; aheadM += stepM {
		at := h.Self.At.Along(dir, aheadM)
		starboard := at.Along(dir.Right(), h.Self.BreadthM)
		port := at.Along(dir.Right(), -h.Self.BreadthM)
		if !h.world.Map.AtSea(starboard) || !h.world.Map.AtSea(port) {
			return aheadM - stepM
		}
	}
	return mostM
}

// passingM returns how near she would come on a course to any ship that is not in company with her.
func (h *Helm) passingM(courseDeg float64) float64 {
	here := h.Self.At
	nearestM := 10 * berthM
	for _, other := range h.fleet.helms {
		inCompany := other.Self == h.escort.guide || other.escort.guide == h.Self
		if other == h || inCompany {
			continue
		}
		closing := geom.Dir(courseDeg).Scale(h.Self.SpeedMps).Sub(other.Self.Velocity())
		if closing.Dot(here.Toward(other.Self.At)) > 0.5 {
			track := geom.Segment{A: here, B: here.Along(closing, aheadS)}
			nearestM = min(nearestM, track.Dist(other.Self.At))
		}
	}
	return nearestM
}

// wanted returns the course and the speed that her orders call for.
func (h *Helm) wanted() (courseDeg, knots float64) {
	switch {
	case h.escort.guide != nil:
		velocity := h.towardStation()
		return velocity.Heading(), velocity.Len() / geom.Knot
	case len(h.way) == 0:
		return h.courseDeg, h.knots
	case h.round:
		return h.Self.At.Toward(h.way[0]).Heading(), h.knots
	}
	return h.Self.At.Toward(h.way[0]).Heading(), min(h.knots, h.Self.At.Dist(h.way[0])/h.Self.LengthM*3)
}

// needsM is the sea room that she needs to turn away in.
func (h *Helm) needsM() float64 { return geom.Mul(h.Self.LengthM, 1+min(3, h.Self.SpeedMps)) }

// Offer adds her options to a choice, as far as the first that is open.
func (h *Helm) Offer(choice *decision.Choice) {
	h.passWaypoint()
	course, knots := h.wanted()
	switch {
	case h.Self.Line != nil && h.offerBreakaway(choice):
	case knots > 0 && h.offerKeepingOff(choice, course):
	case len(h.fleet.helms) > 1 && choice.Offer(giveWay).AtMost(shipAhead, h.passingM(course), berthM).Open():
	case h.escort.guide != nil:
		h.offerStation(choice)
	case len(h.way) > 0 && h.round:
		choice.Offer(patrol)
	case len(h.way) > 0:
		choice.Offer(sail).AtLeast(toGo, h.Self.At.Dist(h.way[0]), 0)
	case h.steadiest > 0:
		choice.Offer(flyingCourse).AtLeast(steadiest, h.steadiest, 0)
	case choice.Offer(stop).Given(enginesStopped, knots == 0).Open():
	default:
		choice.Offer(steer)
	}
}

// offerKeepingOff looks for the shore on the course that she wants, and on the one that she has.
func (h *Helm) offerKeepingOff(choice *decision.Choice, courseDeg float64) bool {
	looksM := 2 * h.needsM()
	roomM := min(h.seaRoomM(courseDeg, looksM), h.seaRoomM(h.Self.HeadingDeg, looksM))
	return choice.Offer(keepOff).AtMost(shoreAhead, roomM, h.needsM()).Open()
}

func (h *Helm) passWaypoint() {
	if len(h.way) == 0 || !h.hasPassed(h.way[0]) {
		return
	}
	if h.round && len(h.way) > 1 {
		h.way = append(h.way[1:], h.way[0])
		return
	}
	h.way = nil
	h.courseDeg = h.Self.HeadingDeg
	h.knots = 0
}

// hasPassed reports whether she is done with a point of her way. On patrol she turns early, and never back for one.
func (h *Helm) hasPassed(point geom.Vec) bool {
	here, lengthM := h.Self.At, h.Self.LengthM
	if !h.round {
		return here.Within(point, lengthM)
	}
	astern := here.Toward(point).Dot(geom.Dir(h.Self.HeadingDeg)) <= 0
	return here.Within(point, 2*lengthM) || astern && here.Within(point, 3*lengthM)
}

// Take acts on the option that a decision chose, by setting her rudder and throttle.
func (h *Helm) Take(choice string, decided event.ID) {
	course, knots := h.wanted()
	avoiding := choice == keepOff || choice == giveWay
	if avoiding {
		course, knots = h.avoid(course, knots)
	} else if h.Self.SpeedMps > 0.1 || h.escort.guide != nil {
		h.ProgressedAt = h.world.Now
	}
	if choice == keepOff && !h.warned {
		h.say(decided, "Altering course to keep off the shore.")
		h.warned = true
	}
	h.workLine(choice, decided)

	least, most := h.Knots()
	knots = geom.Clamp(knots, least, most)
	offDeg := math.Remainder(course-h.Self.HeadingDeg, 360)
	steady := h.isSteady(offDeg, knots)
	h.Self.Steer(offDeg, knots)
	if steady && !avoiding && h.escort.guide == nil {
		h.Arrived = true
	}
}

// isSteady reports whether she is making her speed, and is on her course or her patrol.
func (h *Helm) isSteady(offDeg, knots float64) bool {
	switch {
	case math.Abs(knots-h.Self.SpeedMps/geom.Knot) >= steadyKnots:
		return false
	case len(h.way) > 0:
		return h.round
	default:
		return knots == 0 || math.Abs(offDeg) < steadyDeg
	}
}

// avoid returns the nearest course that is clear, to starboard for choice. With the shore close ahead she stops.
func (h *Helm) avoid(courseDeg, knots float64) (float64, float64) {
	ship := h.Self
	stoppingM := geom.Mul(ship.LengthM, 0.7) + geom.Mul(2*ship.SpeedMps, ship.SpeedMps)
	if h.seaRoomM(ship.HeadingDeg, 2*ship.LengthM) < stoppingM {
		knots = 0
	}

	wantedM := geom.Mul(ship.LengthM, 2*(1+min(3, ship.SpeedMps)))
	for turn := 15.0; turn <= 180; turn += 15 {
		for _, deg := range [...]float64{courseDeg + turn, courseDeg - turn} {
			if h.seaRoomM(deg, wantedM) == wantedM && h.passingM(deg) > berthM {
				return deg, knots
			}
		}
	}
	return ship.HeadingDeg, 0
}

func (h *Helm) say(decision event.ID, text string) {
	h.world.Log.Add(
		&event.Radio{Side: h.Self.Entity.Side, From: h.Self.Entity.Name, Kind: event.RadioStatus, Text: text},
		decision,
	)
}
