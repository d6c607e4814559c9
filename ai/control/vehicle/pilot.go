// Package vehicle drives and flies vehicles. A crew is told where to go, and
// chooses for itself when to wait, give way or stop somewhere else.
package vehicle

import (
	"slices"

	"hotwash/ai/control/decision"
	"hotwash/ai/directive"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
	"hotwash/nav"
)

const (
	// strideS is the length in seconds of a stride, which is one step of a vehicle's movement.
	strideS = float64(event.TicksPerFrame) / float64(event.Second)
	// searchM is how far a crew will look for somewhere else to stop.
	searchM = 300.0
	// maxTries is how many times a crew looks for another way before it gives up.
	maxTries = 3
)

// The values of moveSpot's argument.
const (
	fromAfar    = false
	fromCloseBy = true
)

// Pilot drives or flies one vehicle.
type Pilot struct {
	Self     *world.Entity
	Platform *catalog.Platform
	// Arrived is set once the vehicle has stopped where it was sent. ProgressedAt is when it last made progress toward
	// that.
	Arrived      bool
	ProgressedAt event.Tick

	world *world.World
	fleet *Fleet

	// path is the vehicle's route, and ends where it will stop. action is the option that the crew last chose.
	path     geom.Path
	action   string
	speedMps float64
	tries    int
	// steered is set while the trainee is steering. His controls stay as he left them.
	steered  bool
	controls directive.Rates
	// ropes is set if a helicopter is to hover and let its passengers down by rope.
	ropes        bool
	peopleAtDoor bool

	// A ground vehicle uses drive. A helicopter uses flight and deck.
	drive  drive
	flight flight
	deck   deckWork
}

func (p *Pilot) finder() *nav.Finder {
	return p.fleet.Finders.For(p.fleet.Graph, string(p.Self.Side)).Heed(p.world.KnownBarriers(p.Self.Side))
}

func (p *Pilot) aloft() float64 { return p.world.Aloft(p.Self) }

func (p *Pilot) grounded() bool { return p.aloft() <= 0 }

// idle reports whether the vehicle has stopped where it was sent, and nobody is steering it.
func (p *Pilot) idle() bool { return p.Arrived && !p.steered }

// Spot returns where the vehicle will stop.
func (p *Pilot) Spot() geom.Vec { return p.path[len(p.path)-1] }

// AtRest reports whether the vehicle is on the ground and going nowhere, so that people can get on and off.
func (p *Pilot) AtRest() bool {
	if !p.grounded() || p.speedMps != 0 {
		return false
	}
	cannotGoOn := p.Self.Immobile() || p.Blocked()
	notOursToMove := p.Self.Outside != nil || p.steered
	return p.Arrived || cannotGoOn || notOursToMove || p.action == waitForPeople
}

// Blocked reports whether the crew has given up looking for a way to its spot.
func (p *Pilot) Blocked() bool { return p.tries >= maxTries }

// Send starts the vehicle along a path. A helicopter lands at the end, unless it is to hover or to let its ropes down.
func (p *Pilot) Send(way geom.Path, hover, ropes bool) {
	const thereM = 3
	if p.Self.Outside != nil {
		p.path = way[len(way)-1:]
		p.flight.hovers = hover
		p.ProgressedAt = p.world.Now
		p.Watch()
		return
	}
	if p.Self.Immobile() {
		p.Arrived = true // it can do its task only from where it is
		return
	}

	p.path = slices.Clone(way)
	p.ProgressedAt = p.world.Now
	p.steered = false
	p.tries = 0
	p.drive.layby = nil
	p.deck.bound = nil
	p.Self.Vehicle.Roping = false

	flies := p.Platform.Flies()
	ashore := p.Spot().Berth() == geom.Ashore
	p.ropes = ropes && flies
	p.flight.hovers = hover && flies || p.ropes && ashore
	if flies && (p.deck.stage != away || !ashore) {
		p.sendAtSea()
		return
	}

	atRightHeight := p.flight.hovers == !p.grounded()
	p.Arrived = p.speedMps == 0 && atRightHeight && p.Self.Pos.Within(p.Spot(), thereM)
	if p.Arrived {
		p.path = geom.Path{p.Self.Pos.Vec}
		return
	}
	found := p.moveSpot(fromAfar)
	if !flies {
		p.planDrive()
	} else if !found && !p.canStopAt(p.Spot(), p.Spot().On(geom.Ground)) {
		p.flight.hovers = true // there is nowhere near to land
	}
}

// sendTo sends the vehicle to stop at one point. A helicopter lands there.
func (p *Pilot) sendTo(spot geom.Vec) {
	const hover, ropes = false, false
	p.Send(geom.Path{spot}, hover, ropes)
}

// Watch takes the place of Stride for a vehicle that another program moves.
// It has arrived whenever it stands near where it was asked to go.
func (p *Pilot) Watch() {
	const nearM = 100.0
	p.speedMps = 0
	if !p.Self.Outside.Still() {
		p.speedMps = p.Self.Outside.Velocity.Dist(geom.Vec3{})
		p.ProgressedAt = p.world.Now
	}
	stopped := p.speedMps == 0 && (p.flight.hovers || p.grounded())
	p.Arrived = stopped && p.Self.Pos.Within(p.Spot(), nearM)
}

// Halt stops a ground vehicle as soon as it can. A helicopter in the air goes back to where it took off.
func (p *Pilot) Halt() {
	switch {
	case p.drive.layby != nil:
		p.drive.layby.resume = nil // it stays where it has pulled in
	case p.Arrived && !p.steered:
	case p.aloft() > 0:
		p.sendTo(p.flight.home)
	case p.speedMps == 0:
		p.path = geom.Path{p.Self.Pos.Vec}
		p.Arrived = true
		p.steered = false
		p.deck.bound = p.deck.ship
	default:
		p.sendTo(p.Self.Pos.Along(p.Self.Facing, p.brakingM()))
	}
}

// Steer puts the vehicle under the trainee's direct control.
func (p *Pilot) Steer(s directive.Steer) {
	p.steered = true
	s.Apply(&p.controls)

	p.Arrived = true
	p.drive.layby = nil
	p.deck.bound = nil
	p.Self.Vehicle.Roping = false
	if p.byShip() {
		p.deck.stage = leaving
	}
}

// byShip reports whether a helicopter is in the air by a ship.
func (p *Pilot) byShip() bool { return p.deck.stage != away && p.deck.stage != onDeck }

// Offer adds the crew's options to a choice in order of priority. It stops at the first that is open, which means that
// all its conditions hold.
func (p *Pilot) Offer(choice *decision.Choice, peopleAtDoor bool) {
	p.peopleAtDoor = peopleAtDoor
	v := p.Self.Vehicle
	flies, grounded := p.Platform.Flies(), p.grounded()
	switch {
	case v.Immobile && !grounded:
		choice.Offer(comeDown).Given(damaged, true)
	case flies && !grounded && v.FuelS <= 0:
		choice.Offer(runDry).AtMost(fuelGone, v.FuelS, 0)
	case choice.Offer(standDamaged).Given(damaged, v.Immobile).Open():
	case grounded && p.speedMps == 0 && choice.Offer(waitForPeople).Given(atTheDoor, peopleAtDoor).Open():
	case p.deck.stage == onDeck && p.offerOnDeck(choice):
	case p.byShip():
		p.offerByShip(choice)
	case p.steered:
		choice.Offer(byHand)
	case p.ropes && p.deck.stage == away && p.offerRopes(choice):
	case !flies && p.offerToMakeWay(choice):
	case p.Arrived && !grounded:
		if v.FuelS > lowFuelS || !choice.Offer(landForFuel).AtMost(fuelLow, v.FuelS, lowFuelS).Open() {
			choice.Offer(hover)
		}
	case p.Arrived:
		choice.Offer(standBy)
	case p.Blocked():
		choice.Offer(giveUp).AtLeast(noWay, float64(p.tries), maxTries)
	case flies:
		p.offerFlight(choice)
	default:
		p.offerDrive(choice)
	}
}

// Take acts on the option that a decision chose.
func (p *Pilot) Take(choice string, decision event.ID) {
	p.deck.decided = decision
	p.takeAtSea(choice)
	p.action = choice
	p.Self.Vehicle.Roping = choice == holdForRopes
	switch choice {
	case holdForRopes:
		p.Arrived = true
	case goHome:
		p.sendTo(p.flight.home)
	case landForFuel:
		p.sayFuel()
		p.sendTo(p.refuge())
	case runDry:
		p.world.RunDry(p.Self, decision)
	case waveOff:
		if !p.moveSpot(fromCloseBy) {
			p.tries++
		}
	case goRound:
		p.findWayRound()
	case waitForPeople, spoolUp, giveWay, waitToBePassed, land:
		p.ProgressedAt = p.world.Now
	}
}

// Stride moves the vehicle for a tenth of a second. It applies to a wrecked helicopter too, which has to fall.
func (p *Pilot) Stride() {
	var to, facing geom.Vec
	w, z := p.world, 0.0
	if p.Platform.Flies() {
		to, z, facing = p.fly()
	} else {
		to, facing = p.driveStride()
		z = w.Map.Height(to)
	}
	if to != p.Self.Pos.Vec {
		p.ProgressedAt = w.Now
	}
	w.Move(p.Self, to, z, facing)
}

// moveSpot moves the end of the path to the nearest spot that the vehicle can stop on, and reports whether there is
// one. From afar, a crew knows only where its own side's vehicles are bound. From close by, it also sees who is there.
func (p *Pilot) moveSpot(closeTo bool) bool {
	wanted := p.Spot()
	spot, found := terrain.Search(wanted, searchM, func(q geom.Vec) bool {
		occupied := closeTo && p.spareSpaceM(q) < 0
		return !occupied && !p.claimed(q) && p.canStopAt(q, wanted.On(geom.Ground))
	})
	p.path[len(p.path)-1] = spot
	return found
}

// canStopAt reports whether the ground at a spot suits the vehicle. A helicopter's passengers must also be able to walk
// from the spot to sentTo.
func (p *Pilot) canStopAt(spot geom.Vec, sentTo geom.Pos) bool {
	graph := p.fleet.Graph
	switch {
	case !p.Platform.Flies():
		return p.canDriveTo(spot) && !p.barsDoor(spot)
	case p.flight.hovers:
		return true
	case graph.Free(sentTo) && !graph.Connected(sentTo, spot.On(geom.Ground)):
		return false
	default:
		return p.world.Map.FootingAt(spot, p.Platform.ReachM()) == terrain.OnOpenGround
	}
}

func (p *Pilot) barsDoor(spot geom.Vec) bool {
	return slices.ContainsFunc(p.world.Map.Buildings, func(b *terrain.Building) bool {
		return slices.ContainsFunc(b.Exits, func(door *terrain.Portal) bool {
			return door.Ends[0].Within(spot, p.Platform.ReachM()+1)
		})
	})
}

func (p *Pilot) claimed(spot geom.Vec) bool {
	return slices.ContainsFunc(p.fleet.Pilots, func(o *Pilot) bool {
		return o != p && o.Self.Side == p.Self.Side && o.Spot().Within(spot, p.Platform.ApartM(o.Platform))
	})
}

// spareSpaceM returns the clearance that the vehicle would have, at a spot, from the people and vehicles on the ground
// nearby. It is negative if the spot is taken.
func (p *Pilot) spareSpaceM(spot geom.Vec) float64 {
	const enoughM = 20.0
	roomM := enoughM
	for other := range p.world.Near(spot, 2*enoughM) {
		if other == p.Self || other.Carrier != nil || other.IsShip() || other.Pos.Surface != geom.Ground {
			continue
		}
		gapM := other.Pos.Dist(spot)
		switch {
		case other.IsPerson() && p.mustAvoid(other):
			roomM = min(roomM, gapM-p.Platform.ReachM()+1)
		case !other.IsPerson() && p.world.Aloft(other) <= 0:
			roomM = min(roomM, gapM+1-p.Platform.ApartM(other.Platform()))
		}
	}
	return roomM
}

// mustAvoid reports whether the vehicle must keep clear of a person, instead of counting on him to step aside. A
// helicopter counts on nobody.
func (p *Pilot) mustAvoid(person *world.Entity) bool {
	if person.Health == event.Fit {
		return p.Platform.Flies() || person.Surrendered
	}
	return person.Health == event.Wounded
}

// Solid reports whether the vehicle's hull is low enough to be in the way of people.
func (p *Pilot) Solid() bool {
	return p.aloft() < turnsAboveM || p.action == land && p.aloft() < 4*turnsAboveM
}

// Lane returns the ground that the vehicle is about to drive over, in its own axes. It reports false for a helicopter,
// and for a vehicle that is going nowhere.
func (p *Pilot) Lane() (geom.Box, bool) {
	const (
		aheadS  = 3
		aheadM  = 4
		marginM = 0.8
	)
	hull := p.Platform
	lane := geom.Box{
		Min: geom.V(-hull.HalfWidthM, -hull.TailM),
		Max: geom.V(hull.HalfWidthM, hull.NoseM+geom.Mul(aheadS, p.speedMps)+aheadM),
	}
	if p.drive.pivoting {
		lane.Min.X = -hull.ReachM() + 1
		lane.Max.X = hull.ReachM() - 1
	}
	return lane.Grow(marginM), !hull.Flies() && !p.AtRest() && p.action != waitForPeople
}

// strikes reports whether any living person would be inside the vehicle's hull if it moved to a pose.
func (p *Pilot) strikes(pose geom.Axes) bool {
	for other := range p.world.Near(pose.Origin, p.Platform.ReachM()+2) {
		if !other.IsPerson() || other.Carrier != nil || other.Health == event.Killed {
			continue
		}
		marginM := 0.02
		if p.Platform.Holds(p.Self.Axes().ToLocal(other.Pos.Vec), marginM) {
			marginM = 0 // it may draw away from someone whom it is touching
		}
		if p.Platform.Holds(pose.ToLocal(other.Pos.Vec), marginM) {
			return true
		}
	}
	return false
}
