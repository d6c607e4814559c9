// Package ship is the AI that acts as a ship's officer of the watch. It sets her course and speed, keeps station on
// another ship, and passes loads across by highline, which is a wire rigged between two ships.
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
	// A ship counts as steady once she is this near to her ordered course and speed.
	steadyDeg   = 3.0
	steadyKnots = 0.7
	// A ship looks aheadS ahead for a collision, and passes no nearer than safeDistanceM to another ship.
	aheadS        = 120.0
	safeDistanceM = 200.0
	cruisingKnots = 12.0
)

// Fleet holds the helm of every ship.
type Fleet struct {
	world *world.World
	helms []*Helm // indexed by the ship's number on the map (terrain.Ship.Berth)
}

// NewFleet returns a fleet with a slot for each of the world's ships, which must all have been created. Add fills the
// slots.
func NewFleet(w *world.World) *Fleet {
	return &Fleet{world: w, helms: make([]*Helm, len(w.Ships))}
}

// Helm steers one ship.
type Helm struct {
	Self *world.Ship
	// Arrived is set once the ship has done as she was ordered. ProgressedAt is when she last made progress with her
	// orders.
	Arrived      bool
	ProgressedAt event.Tick

	world *world.World
	fleet *Fleet

	courseDeg, knots float64
	// waypoints lists the points that she is making for. She stops at the last, unless she is patrolling, when she goes
	// round them again.
	waypoints  geom.Path
	patrolling bool
	// steadiest is the share of the time for which her deck should be within limits on the chosen flying course. It is
	// zero if she is not on a flying course.
	steadiest float64
	// warned is set once she has said that the shore keeps her from her orders.
	warned bool
	escort escort
}

// Add creates a ship's helm. Until she gets an order, she steams her patrol if she has one, and otherwise holds her
// course.
func (f *Fleet) Add(s *world.Ship) *Helm {
	h := &Helm{
		Self:       s,
		Arrived:    true,
		world:      f.world,
		fleet:      f,
		courseDeg:  s.HeadingDeg,
		knots:      s.SpeedMps / geom.Knot,
		waypoints:  slices.Clone(s.Patrol),
		patrolling: true,
	}
	f.helms[s.Plan.Berth()] = h
	return h
}

// Knots returns the range of speeds that the ship can be ordered to make. If her motion comes from a response table,
// the range is limited to the speeds in that table.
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
	h.waypoints = nil
	h.steadiest = 0
	h.Arrived = true
	h.ProgressedAt = h.world.Now
	h.escort = escort{}
	h.warned = false
}

// SailTo has her go to a point and stop there.
func (h *Helm) SailTo(p geom.Vec) {
	h.Steady()
	h.waypoints = geom.Path{h.world.Map.Decks.Flat(p)}
	h.patrolling = false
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

// chooseFlyingCourse picks the course and speed that keep the deck within a helicopter's limits for the greatest share
// of the time, and that lead into open water. Between courses that score much the same, it prefers one that heads into
// the wind.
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

// deckLimits returns the limits of deck motion for the first helicopter of the ship's side, or the usual limits if the
// side has no helicopter.
func (h *Helm) deckLimits() event.DeckLimits {
	for _, v := range h.world.Vehicles {
		if v.Side == h.Self.Entity.Side && v.Vehicle.Limits != nil {
			return *v.Vehicle.Limits
		}
	}
	return sea.UsualLimits
}

// seaRoomM returns how far the ship can go on a course before she meets the shore, up to mostM.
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

// passingM returns how near the ship would come, on a course, to any other ship that she is closing. It ignores her
// guide and the ships that keep station on her.
func (h *Helm) passingM(courseDeg float64) float64 {
	here := h.Self.At
	nearestM := 10 * safeDistanceM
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
	case len(h.waypoints) == 0:
		return h.courseDeg, h.knots
	case h.patrolling:
		return h.Self.At.Toward(h.waypoints[0]).Heading(), h.knots
	}
	return h.Self.At.Toward(h.waypoints[0]).Heading(), min(h.knots, h.Self.At.Dist(h.waypoints[0])/h.Self.LengthM*3)
}

// turningRoomM returns how much open water the ship needs ahead in order to turn away from the shore.
func (h *Helm) turningRoomM() float64 { return geom.Mul(h.Self.LengthM, 1+min(3, h.Self.SpeedMps)) }

// Offer adds the ship's options to a choice in order of priority. It stops at the first that is open, which means that
// all its conditions hold.
func (h *Helm) Offer(choice *decision.Choice) {
	h.passWaypoint()
	course, knots := h.wanted()
	switch {
	case h.Self.Line != nil && h.offerBreakaway(choice):
	case knots > 0 && h.offerKeepingOff(choice, course):
	case len(h.fleet.helms) > 1 && choice.Offer(giveWay).AtMost(shipAhead, h.passingM(course), safeDistanceM).Open():
	case h.escort.guide != nil:
		h.offerStation(choice)
	case len(h.waypoints) > 0 && h.patrolling:
		choice.Offer(patrol)
	case len(h.waypoints) > 0:
		choice.Offer(sail).AtLeast(toGo, h.Self.At.Dist(h.waypoints[0]), 0)
	case h.steadiest > 0:
		choice.Offer(flyingCourse).AtLeast(steadiest, h.steadiest, 0)
	case choice.Offer(stop).Given(enginesStopped, knots == 0).Open():
	default:
		choice.Offer(steer)
	}
}

// offerKeepingOff looks for the shore on the course that she wants, and on the one that she has.
func (h *Helm) offerKeepingOff(choice *decision.Choice, courseDeg float64) bool {
	looksM := 2 * h.turningRoomM()
	roomM := min(h.seaRoomM(courseDeg, looksM), h.seaRoomM(h.Self.HeadingDeg, looksM))
	return choice.Offer(keepOff).AtMost(shoreAhead, roomM, h.turningRoomM()).Open()
}

// passWaypoint moves on to the next waypoint once the ship has passed the present one. After the last she stops, unless
// she is patrolling.
func (h *Helm) passWaypoint() {
	if len(h.waypoints) == 0 || !h.hasPassed(h.waypoints[0]) {
		return
	}
	if h.patrolling && len(h.waypoints) > 1 {
		h.waypoints = append(h.waypoints[1:], h.waypoints[0])
		return
	}
	h.waypoints = nil
	h.courseDeg = h.Self.HeadingDeg
	h.knots = 0
}

// hasPassed reports whether the ship is done with a waypoint. On patrol she starts her turn early, and does not turn
// back for a waypoint that is close astern.
func (h *Helm) hasPassed(point geom.Vec) bool {
	here, lengthM := h.Self.At, h.Self.LengthM
	if !h.patrolling {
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
	case len(h.waypoints) > 0:
		return h.patrolling
	default:
		return knots == 0 || math.Abs(offDeg) < steadyDeg
	}
}

// avoid returns the nearest course that is clear of the shore and of other ships, trying starboard first, and the speed
// to make. The speed is zero if the shore is close ahead or no course is clear.
func (h *Helm) avoid(courseDeg, knots float64) (float64, float64) {
	ship := h.Self
	stoppingM := geom.Mul(ship.LengthM, 0.7) + geom.Mul(2*ship.SpeedMps, ship.SpeedMps)
	if h.seaRoomM(ship.HeadingDeg, 2*ship.LengthM) < stoppingM {
		knots = 0
	}

	wantedM := geom.Mul(ship.LengthM, 2*(1+min(3, ship.SpeedMps)))
	for turn := 15.0; turn <= 180; turn += 15 {
		for _, deg := range [...]float64{courseDeg + turn, courseDeg - turn} {
			if h.seaRoomM(deg, wantedM) == wantedM && h.passingM(deg) > safeDistanceM {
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
