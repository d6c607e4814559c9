package control

import (
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
)

const (
	// The reference point leaves the team for the vehicle once someone is this near.
	closeOnM = 40.0
	// The line waits this long for stragglers, and then one man walks in at each beat.
	lineWaits         = 30 * event.Second
	walkInEvery       = event.Second
	referenceTurnDegS = 60.0
)

// boarding is a team mounting a vehicle. Its reference point comes to the vehicle's centre,
// its members form a line abeam of that, and they walk in.
type boarding struct {
	vehicle   *agent
	side      catalog.Side
	reference geom.Axes
	members   []*agent
	// formedAt is when the line began to form, or zero.
	formedAt, nextCall event.Tick
	offM, offDeg       float64
}

// boarder is a person's part in a boarding.
type boarder struct {
	boarding *boarding
	// inLine is set once he has a place in the line, and called once he is to walk in from it.
	inLine, called bool
}

func (ai *AI) newBoarding(vehicle, first *agent) *boarding {
	b := &boarding{vehicle: vehicle, side: catalog.Left, reference: first.Axes()}
	if vehicle.Axes().ToLocal(first.Pos.Vec).X > 0 {
		b.side = catalog.Right
	}
	b.side = ai.usableSide(vehicle, b.side)
	ai.boardings = append(ai.boardings, b)
	return b
}

// usableSide returns the side that is preferred, unless only the other has room outside its door.
func (ai *AI) usableSide(v *agent, preferred catalog.Side) catalog.Side {
	room := func(s catalog.Side) float64 {
		door := doorOf(v, s)
		return event.Truth(ai.graph.Free(door)) + ai.graph.Reach(door, v.Axes().ToMap(s.Door().Scale(2)))
	}
	if room(-preferred) > room(preferred) {
		return -preferred
	}
	return preferred
}

func doorOf(v *agent, s catalog.Side) geom.Pos { return v.Axes().ToMap(s.Door()).On(geom.Ground) }

func (ai *AI) advanceBoardings() {
	ai.boardings = slices.DeleteFunc(ai.boardings, func(b *boarding) bool {
		b.members = slices.DeleteFunc(b.members, func(a *agent) bool { return !b.awaits(a) })
		if len(b.members) == 0 {
			return true
		}
		if b.formedAt == 0 {
			ai.closeOnVehicle(b)
		}
		if b.formedAt != 0 {
			ai.walkIn(b)
		}
		return false
	})
}

// awaits reports whether the vehicle has someone to wait for: he is yet to get in, or to bring somebody who is.
func (b *boarding) awaits(a *agent) bool {
	if a.boarding != b || !a.Afoot() {
		return false
	}
	return !a.stays || len(a.errands) > 0
}

// closeOnVehicle keeps the reference point with the leading man, and for the last stretch takes it ahead to the vehicle.
func (ai *AI) closeOnVehicle(b *boarding) {
	v, ref := b.vehicle, &b.reference
	lead := slices.MinFunc(b.members, func(x, y *agent) int {
		return int(x.Pos.Dist(v.Pos.Vec)) - int(y.Pos.Dist(v.Pos.Vec))
	})
	if !lead.Pos.Within(v.Pos.Vec, closeOnM) || !v.pilot.AtRest() {
		*ref = lead.Axes()
		return
	}
	turn := geom.Mul(referenceTurnDegS, thinkEvery.Seconds())
	ref.Origin = ref.Origin.Step(v.Pos.Vec, ai.world.Values.RunMps*thinkEvery.Seconds())
	ref.Forward = ref.Forward.Turned(geom.Clamp(ref.Forward.TurnTo(v.Facing), -turn, turn))
	b.offM = ref.Origin.Dist(v.Pos.Vec)
	b.offDeg = math.Abs(ref.Forward.TurnTo(v.Facing))
	if b.offM <= catalog.AlignedM && b.offDeg <= catalog.AlignedDeg {
		b.formedAt = ai.world.Now
	}
}

// walkIn sends each member to the line and, once that has formed, from there to the door.
func (ai *AI) walkIn(b *boarding) {
	now := ai.world.Now
	door := doorOf(b.vehicle, b.side)
	formed := true
	for _, a := range b.members {
		if len(a.errands) > 0 || a.stays {
			continue
		}
		if !a.inLine {
			ai.joinLine(b, a, door)
		}
		formed = formed && (a.arrived || a.called)
		if a.arrived && a.called {
			progressed := a.progressedAt
			ai.sendTo(a, door) // he stopped short in the crush
			a.progressedAt = progressed
		}
	}
	if b.nextCall == 0 && (formed || now-b.formedAt > lineWaits) {
		b.nextCall = now + walkInEvery // time for the last to turn and face it
	}
	if b.nextCall == 0 || now < b.nextCall {
		return
	}
	i := slices.IndexFunc(b.members, func(a *agent) bool { return a.inLine && a.arrived && !a.called })
	if i >= 0 {
		b.members[i].called = true
		b.nextCall = now + walkInEvery
		ai.sendTo(b.members[i], door)
	}
}

func (ai *AI) joinLine(b *boarding, a *agent, door geom.Pos) {
	place := 0
	for _, other := range b.members {
		place += int(event.Truth(other.inLine))
	}
	spot := b.reference.ToMap(b.side.LineUp(place))
	spot = door.Lerp(spot, ai.graph.Reach(door, spot))
	at, _ := ai.graph.Nearest(spot.On(geom.Ground), closeOnM, func(p geom.Pos) bool {
		return ai.graph.Connected(door, p) && !ai.inHull(p.Vec, 0.5)
	})
	a.inLine = true
	a.march = nil
	a.watch = ai.world.Map.EyeAt(at.Along(b.vehicle.Facing.Right(), -float64(b.side)*catalog.ClearM).On(geom.Ground), 1)
	ai.sendTo(a, at)
}

// offerBoarding offers a member's part in a boarding whose line is forming.
func (ai *AI) offerBoarding(a *agent) bool {
	b := &ai.ballot
	return b.Offer(walkAboard).Given(lineFormed, a.called).Open() ||
		b.Offer(formLine).AtMost(onCentre, a.boarding.offM, catalog.AlignedM).AtMost(onHeading, a.boarding.offDeg, catalog.AlignedDeg).Open()
}

// canBoard reports whether someone is near enough to get in, and there is a seat.
func (b *boarding) canBoard(a *agent) bool {
	v := b.vehicle
	return a.Pos.Within(v.Pos.Vec, catalog.AboardM) && v.pilot.AtRest() && len(v.Craft.Riders) < v.Craft.Seats
}

// stepAboard boards someone who has walked in.
func (ai *AI) stepAboard(a *agent) {
	if a.called && a.boarding.canBoard(a) {
		ai.world.Board(a.Entity, a.boarding.vehicle.Entity, a.decided())
		ai.dropRoute(a)
		a.arrived = true
		a.eyes.Sightings = nil
		a.boarder = boarder{}
		a.gun.Lower()
	}
}
