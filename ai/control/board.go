package control

import (
	"math"
	"slices"

	"hotwash/ai/control/decision"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
)

const (
	// The reference point leaves the team for the vehicle once someone is this near.
	closeOnM          = 40.0
	referenceTurnDegS = 60.0
	// The line waits lineWaits for stragglers, and then one man walks in at each beat.
	lineWaits   = 30 * event.Second
	walkInEvery = event.Second
)

// boarding is a team mounting a vehicle. Its reference point comes to the vehicle's centre,
// its members form a line abeam of that, and they walk in.
type boarding struct {
	ai        *AI
	vehicle   *world.Entity
	side      catalog.Side
	reference geom.Axes
	members   []*person
	// offM and offDeg are how far the reference point is from the vehicle's centre and heading.
	offM, offDeg float64
	// formedAt is when the line began to form, and nextCall when the next man walks in. Each is zero until then.
	formedAt, nextCall event.Tick
}

// boarder is a person's part in a boarding.
type boarder struct {
	boarding *boarding
	// inLine is set once he has a place in the line, and called once he is to walk in from it.
	inLine, called bool
}

func (ai *AI) newBoarding(v *world.Entity, first *person) *boarding {
	nearSide := catalog.Left
	if v.Axes().ToLocal(first.self.Pos.Vec).X > 0 {
		nearSide = catalog.Right
	}
	b := &boarding{ai: ai, vehicle: v, side: ai.usableSide(v, nearSide), reference: first.self.Axes()}
	ai.boardings = append(ai.boardings, b)
	return b
}

// usableSide returns the side that is preferred, unless the other has more room outside its door.
func (ai *AI) usableSide(v *world.Entity, preferred catalog.Side) catalog.Side {
	room := func(side catalog.Side) float64 {
		door := doorOf(v, side)
		if ai.inHullBut(v, door.Vec) {
			return -1
		}
		beyond := ai.graph.Reach(door, v.Axes().ToMap(side.Door().Scale(2)))
		if ai.graph.Free(door) {
			return 1 + beyond
		}
		return beyond
	}
	if room(-preferred) > room(preferred) {
		return -preferred
	}
	return preferred
}

func doorOf(v *world.Entity, side catalog.Side) geom.Pos {
	return v.Axes().ToMap(side.Door()).On(geom.Ground)
}

func (b *boarding) door() geom.Pos { return doorOf(b.vehicle, b.side) }

// vehicleWaits reports whether the vehicle is standing for them.
func (b *boarding) vehicleWaits() bool {
	c := b.ai.crewOf(b.vehicle)
	return c != nil && c.pilot.AtRest()
}

func (ai *AI) advanceBoardings() {
	for _, b := range ai.boardings {
		b.advance()
	}
	ai.boardings = slices.DeleteFunc(ai.boardings, func(b *boarding) bool { return len(b.members) == 0 })
}

func (b *boarding) advance() {
	b.members = slices.DeleteFunc(b.members, func(p *person) bool { return !b.awaits(p) })
	if len(b.members) == 0 {
		return
	}
	if b.formedAt == 0 {
		b.closeOnVehicle()
	}
	if b.formedAt != 0 {
		b.walkIn()
	}
}

// awaits reports whether the vehicle has someone to wait for: he is yet to get in, or to bring somebody who is.
func (b *boarding) awaits(p *person) bool {
	if p.mounting.boarding != b || !p.self.Afoot() {
		return false
	}
	return !p.work.stays || len(p.work.errands) > 0
}

// closeOnVehicle keeps the reference point with the leading man, and for the last stretch takes it ahead to the
// vehicle.
func (b *boarding) closeOnVehicle() {
	w, v := b.ai.world, b.vehicle
	wholeMetresOff := func(p *person) int { return int(p.self.Pos.Dist(v.Pos.Vec)) }
	lead := slices.MinFunc(b.members, func(p, q *person) int { return wholeMetresOff(p) - wholeMetresOff(q) })
	if !lead.self.Pos.Within(v.Pos.Vec, closeOnM) || !b.vehicleWaits() {
		b.reference = lead.self.Axes()
		return
	}

	ref := &b.reference
	mostTurnDeg := geom.Mul(referenceTurnDegS, thinkEvery.Seconds())
	ref.Origin = ref.Origin.Step(v.Pos.Vec, w.Values.RunMps*thinkEvery.Seconds())
	ref.Forward = ref.Forward.Turned(geom.Clamp(ref.Forward.TurnTo(v.Facing), -mostTurnDeg, mostTurnDeg))

	b.offM = ref.Origin.Dist(v.Pos.Vec)
	b.offDeg = math.Abs(ref.Forward.TurnTo(v.Facing))
	if b.offM <= catalog.AlignedM && b.offDeg <= catalog.AlignedDeg {
		b.formedAt = w.Now
	}
}

// walkIn sends each member to the line and, once that has formed, from there to the door.
func (b *boarding) walkIn() {
	now := b.ai.world.Now
	formed := true
	for _, p := range b.members {
		if len(p.work.errands) > 0 || p.work.stays {
			continue
		}
		if !p.mounting.inLine {
			b.joinLine(p)
		}
		formed = formed && (p.arrived || p.mounting.called)
		if p.arrived && p.mounting.called { // he stopped short in the crush
			p.sendTo(b.door())
		}
	}

	if b.nextCall == 0 && (formed || now-b.formedAt > lineWaits) {
		b.nextCall = now + walkInEvery // time for the last to turn and face it
	}
	if b.nextCall == 0 || now < b.nextCall {
		return
	}
	for _, p := range b.members {
		if p.mounting.inLine && p.arrived && !p.mounting.called {
			p.mounting.called = true
			p.sendTo(b.door())
			b.nextCall = now + walkInEvery
			return
		}
	}
}

func (b *boarding) joinLine(p *person) {
	place := 0
	for _, other := range b.members {
		if other.mounting.inLine {
			place++
		}
	}

	graph, door := b.ai.graph, b.door()
	spot := b.reference.ToMap(b.side.LineUp(place))
	spot = door.Lerp(spot, graph.Reach(door, spot)) // short of any wall
	at, _ := graph.Nearest(spot.On(geom.Ground), closeOnM, func(q geom.Pos) bool {
		return graph.Connected(door, q) && !b.ai.inHull(q.Vec, 0.5)
	})

	p.mounting.inLine = true
	p.marching.march = nil
	p.watch = p.lookAlong(at.Vec, b.vehicle.Facing.Right(), -float64(b.side)*catalog.ClearM)
	p.sendTo(at)
}

// offerBoarding offers his part in a boarding whose line is forming.
func (p *person) offerBoarding(choice *decision.Choice) bool {
	if !p.mounting.inLine {
		return false
	}
	if choice.Offer(walkAboard).Given(lineFormed, p.mounting.called).Open() {
		return true
	}
	b := p.mounting.boarding
	choice.Offer(formLine).AtMost(onCentre, b.offM, catalog.AlignedM).AtMost(onHeading, b.offDeg, catalog.AlignedDeg)
	return choice.Open()
}

// canBoard reports whether someone is near enough to get in, and there is a seat.
func (b *boarding) canBoard(p *person) bool {
	v := b.vehicle
	hasSeat := len(v.Vehicle.Riders) < v.Vehicle.Seats
	return p.self.Pos.Within(v.Pos.Vec, catalog.AboardM) && b.vehicleWaits() && hasSeat
}

// stepAboard boards him if he has walked in.
func (p *person) stepAboard() {
	if !p.mounting.called || !p.mounting.boarding.canBoard(p) {
		return
	}
	p.world.Board(p.self, p.mounting.boarding.vehicle, p.decided())
	p.dropRoute()
	p.mounting = boarder{}
	p.arrived = true
	p.eyes.Sightings = nil
	p.gun.Lower()
}
