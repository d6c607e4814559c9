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

// Helm steers one ship.
type Helm struct {
	*world.Ship
	world *world.World
	// Arrived is set once she has done as she was ordered, and ProgressedAt is when she last got any nearer to that.
	Arrived      bool
	ProgressedAt event.Tick
	// Others lists every helm, this one too.
	Others []*Helm

	courseDeg, knots float64
	// way is the points that she is making for. She stops at the last unless it is a round.
	way   geom.Path
	round bool
	// steadiest is the share of the time within limits on the flying course that she has chosen, or zero.
	steadiest float64
	// warned is set once she has said that the shore keeps her from her orders.
	warned bool
	escort
}

// New returns the helm of a ship, which holds her course or steams her patrol.
func New(w *world.World, s *world.Ship) *Helm {
	return &Helm{Ship: s, world: w, Arrived: true, courseDeg: s.HeadingDeg, knots: s.SpeedMps / geom.Knot, way: slices.Clone(s.Patrol), round: true}
}

// Knots returns the speeds that she can be ordered to make, which are those that her response table has.
func (h *Helm) Knots() (least, most float64) {
	if table, tabled := h.Response.(*sea.Table); tabled {
		least, most = table.Knots()
		return least, min(most, h.TopKnots)
	}
	return 0, h.TopKnots
}

// Steady has her give up her orders, and hold her present course.
func (h *Helm) Steady() {
	h.courseDeg = h.HeadingDeg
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
func (h *Helm) Obey(o *directive.Helm) {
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

// chooseFlyingCourse picks the open course and the speed on which her side's first helicopter would have the deck within its limits for longest.
// Of those that are much the same, it takes the one that is nearest to the wind.
func (h *Helm) chooseFlyingCourse() {
	limits := sea.UsualLimits
	wind := h.world.Wind()
	best := math.Inf(-1)
	i := slices.IndexFunc(h.world.Vehicles, func(v *world.Entity) bool {
		return v.Side == h.Entity.Side && v.Craft.Limits != nil
	})
	if i >= 0 {
		limits = *h.world.Vehicles[i].Craft.Limits
	}
	least, most := h.Knots()
	for _, knots := range [...]float64{10, 6, 15} {
		knots = geom.Clamp(knots, least, most)
		for deg := 0.0; deg < 360; deg += 10 {
			share := h.ShareWithin(limits, deg, knots*geom.Knot, h.Plan.LandingSpot(), wind)
			merit := share - geom.Mul(0.02, geom.Dir(deg).Dot(wind.Unit())) - geom.Mul(0.001, math.Abs(knots-10)) + h.seaRoomM(deg, 5*aheadS*knots*geom.Knot)/(geom.Mul(5*aheadS*knots, geom.Knot)+1)
			if merit > best {
				best = merit
				h.courseDeg = deg
				h.knots = knots
				h.steadiest = max(share, 0.01)
			}
		}
	}
}

// seaRoomM returns how far she can go on a course before the shore, up to a distance.
func (h *Helm) seaRoomM(courseDeg, mostM float64) float64 {
	const stepM = 40.0
	dir := geom.Dir(courseDeg)
	for d := stepM; d < mostM; d += stepM {
		at := h.At.Along(dir, d)
		if !h.world.Map.AtSea(at.Along(dir.Right(), h.BreadthM)) || !h.world.Map.AtSea(at.Along(dir.Right(), -h.BreadthM)) {
			return d - stepM
		}
	}
	return mostM
}

// passingM returns how near she would come on a course to any ship that is not in company with her.
func (h *Helm) passingM(courseDeg float64) float64 {
	nearest := 10 * berthM
	for _, o := range h.Others {
		closing := geom.Dir(courseDeg).Scale(h.SpeedMps).Sub(o.Velocity())
		if o != h && o.Ship != h.guide && o.guide != h.Ship && closing.Dot(h.At.Toward(o.At)) > 0.5 {
			nearest = min(nearest, geom.Segment{A: h.At, B: h.At.Along(closing, aheadS)}.Dist(o.At))
		}
	}
	return nearest
}

// wanted returns the course and the speed that her orders call for.
func (h *Helm) wanted() (courseDeg, knots float64) {
	switch {
	case h.guide != nil:
		velocity := h.towardStation()
		return velocity.Heading(), velocity.Len() / geom.Knot
	case len(h.way) == 0:
		return h.courseDeg, h.knots
	case h.round:
		return h.At.Toward(h.way[0]).Heading(), h.knots
	}
	return h.At.Toward(h.way[0]).Heading(), min(h.knots, h.At.Dist(h.way[0])/h.LengthM*3)
}

// needsM is the sea room that she needs to turn away in.
func (h *Helm) needsM() float64 { return geom.Mul(h.LengthM, 1+min(3, h.SpeedMps)) }

// Offer adds her options to a ballot, as far as the first that is open.
func (h *Helm) Offer(b *decision.Ballot) {
	h.passWaypoint()
	course, knots := h.wanted()
	switch {
	case h.Line != nil && h.offerBreakaway(b):
	case knots > 0 && b.Offer(keepOff).AtMost(shoreAhead, min(h.seaRoomM(course, 2*h.needsM()), h.seaRoomM(h.HeadingDeg, 2*h.needsM())), h.needsM()).Open():
	case len(h.Others) > 1 && b.Offer(giveWay).AtMost(shipAhead, h.passingM(course), berthM).Open():
	case h.guide != nil:
		h.offerStation(b)
	case len(h.way) > 0 && h.round:
		b.Offer(patrol)
	case len(h.way) > 0:
		b.Offer(sail).AtLeast(toGo, h.At.Dist(h.way[0]), 0)
	case h.steadiest > 0:
		b.Offer(flyingCourse).AtLeast(steadiest, h.steadiest, 0)
	case !b.Offer(stop).Given(enginesStopped, knots == 0).Open():
		b.Offer(steer)
	}
}

func (h *Helm) passWaypoint() {
	if len(h.way) == 0 || !h.At.Within(h.way[0], h.LengthM*(1+event.Truth(h.round))) && (h.At.Toward(h.way[0]).Dot(geom.Dir(h.HeadingDeg)) > 0 || !h.round || !h.At.Within(h.way[0], 3*h.LengthM)) {
		return
	}
	if h.round && len(h.way) > 1 {
		h.way = append(h.way[1:], h.way[0])
	} else {
		h.way = nil
		h.courseDeg = h.HeadingDeg
		h.knots = 0
	}
}

// Take acts on the option that a decision chose, by setting her rudder and throttle.
func (h *Helm) Take(choice string, decision event.ID) {
	course, knots := h.wanted()
	if choice == keepOff || choice == giveWay {
		course, knots = h.avoid(course, knots)
	} else if h.SpeedMps > 0.1 || h.guide != nil {
		h.ProgressedAt = h.world.Now
	}
	if choice == keepOff && !h.warned {
		h.say(decision, "Altering course to keep off the shore.")
		h.warned = true
	}
	h.workLine(choice, decision)
	least, most := h.Knots()
	knots = geom.Clamp(knots, least, most)
	offDeg := math.Remainder(course-h.HeadingDeg, 360)
	offKnots := knots - h.SpeedMps/geom.Knot
	h.Steer(offDeg, knots)
	if h.guide == nil && choice != keepOff && choice != giveWay && math.Abs(offKnots) < steadyKnots && (len(h.way) > 0 && h.round || len(h.way) == 0 && (knots == 0 || math.Abs(offDeg) < steadyDeg)) {
		h.Arrived = true
	}
}

// avoid returns the nearest course that is clear, to starboard for choice. With the shore close ahead she stops.
func (h *Helm) avoid(courseDeg, knots float64) (float64, float64) {
	if h.seaRoomM(h.HeadingDeg, 2*h.LengthM) < geom.Mul(h.LengthM, 0.7)+geom.Mul(2*h.SpeedMps, h.SpeedMps) {
		knots = 0
	}
	room := geom.Mul(h.LengthM, 2*(1+min(3, h.SpeedMps)))
	for turn := 15.0; turn <= 180; turn += 15 {
		for _, deg := range [...]float64{courseDeg + turn, courseDeg - turn} {
			if h.seaRoomM(deg, room) == room && h.passingM(deg) > berthM {
				return deg, knots
			}
		}
	}
	return h.HeadingDeg, 0
}

func (h *Helm) say(decision event.ID, text string) {
	h.world.Log.Add(&event.Radio{Side: h.Entity.Side, From: h.Entity.Name, Kind: event.RadioStatus, Text: text}, decision)
}
