// Package vehicle drives and flies vehicles. A crew is told where to go, and
// chooses for itself when to wait, give way or stop somewhere else.
package vehicle

import (
	"slices"

	"hotwash/ai/control/decision"
	"hotwash/ai/directive"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
	"hotwash/nav"
)

const (
	strideS = float64(event.TicksPerFrame) / float64(event.Second)
	// searchM is how far a crew will look for somewhere else to stop.
	searchM = 300.0
	// maxTries is how often it looks for another way before it gives up.
	maxTries = 3
)

// Fleet is every vehicle in a world.
type Fleet struct {
	World  *world.World
	Graph  *nav.Graph
	Pilots []*Pilot
}

// Pilot is the crew of one vehicle.
type Pilot struct {
	*world.Entity
	fleet *Fleet
	// Finder is its side's.
	Finder *nav.Finder
	// Arrived is set once it has stopped where it was sent, and ProgressedAt is when it last got any nearer to that.
	Arrived      bool
	ProgressedAt event.Tick

	// path is the rest of the way, and ends where it will stop.
	path     geom.Path
	action   string
	speedMps float64
	tries    int
	// hand points to last while the trainee is steering.
	hand *controls
	last controls

	// ropes is set if it is to hover and let its passengers down.
	ropes, peopleAtDoor bool
	flight
	deckWork
	drive
}

// controls is what the trainee's hand is asking for.
type controls struct{ speedMps, turnDegS, climbMps float64 }

// Add gives a vehicle a crew.
func (f *Fleet) Add(v *world.Entity, finder *nav.Finder) *Pilot {
	p := &Pilot{Entity: v, fleet: f, Finder: finder, Arrived: true, path: geom.Path{v.Pos.Vec}}
	p.home = v.Pos.Vec
	p.hovers = p.aloft() > 0
	p.stoppedAt = event.Never
	f.Pilots = append(f.Pilots, p)
	p.startAtSea()
	return p
}

func (p *Pilot) aloft() float64 { return p.fleet.World.Aloft(p.Entity) }

// Spot returns where it will stop.
func (p *Pilot) Spot() geom.Vec { return p.path[len(p.path)-1] }

// AtRest reports whether it is on the ground and going nowhere, so that people can get on and off.
func (p *Pilot) AtRest() bool {
	return p.aloft() <= 0 && p.speedMps == 0 && (p.Arrived || p.Outside != nil || p.Craft.Immobile || p.Blocked() || p.hand != nil || p.action == waitForPeople)
}

// Blocked reports whether it has given up on getting there.
func (p *Pilot) Blocked() bool { return p.tries >= maxTries }

// Send starts it along a way. A helicopter lands at the end unless it is to hover, or to let its ropes down.
func (p *Pilot) Send(way geom.Path, hover, ropes bool) {
	if p.Outside != nil {
		p.path = way[len(way)-1:]
		p.hovers = hover
		p.ProgressedAt = p.fleet.World.Now
		p.Watch()
		return
	}
	if p.Craft.Immobile {
		p.Arrived = true // it can do its task only from where it is
		return
	}
	p.path = slices.Clone(way)
	p.hovers = hover && p.Craft.Flies
	p.hand = nil
	p.tries = 0
	p.layby = nil
	p.ProgressedAt = p.fleet.World.Now
	p.ropes = ropes && p.Craft.Flies
	p.Roping = false
	p.bound = nil
	ashore := p.Spot().Berth() == geom.Ashore
	p.hovers = p.hovers || p.ropes && ashore
	if p.Craft.Flies && (p.stage != away || !ashore) {
		p.sendAtSea()
		return
	}
	p.Arrived = p.speedMps == 0 && p.hovers == (p.aloft() > 0) && p.Pos.Within(p.Spot(), 3)
	if p.Arrived {
		p.path = geom.Path{p.Pos.Vec}
		return
	}
	p.moveSpot(false)
	if !p.Craft.Flies {
		p.planDrive()
	}
}

// Watch takes the place of Stride for a vehicle that another program moves. It has arrived whenever it stands near where it was asked to go.
func (p *Pilot) Watch() {
	const nearM = 100.0
	p.speedMps = 0
	if !p.Outside.Still() {
		p.speedMps = p.Outside.Velocity.Dist(geom.Vec3{})
		p.ProgressedAt = p.fleet.World.Now
	}
	p.Arrived = p.speedMps == 0 && (p.hovers || p.aloft() <= 0) && p.Pos.Within(p.Spot(), nearM)
}

// Halt stops a ground vehicle as soon as it can. A helicopter in the air goes back to where it took off.
func (p *Pilot) Halt() {
	switch {
	case p.layby != nil:
		p.layby.resume = nil // it stays where it has pulled in
	case p.Arrived && p.hand == nil:
	case p.aloft() > 0:
		p.Send(geom.Path{p.home}, false, false)
	case p.speedMps == 0:
		p.path = geom.Path{p.Pos.Vec}
		p.Arrived = true
		p.hand = nil
		p.bound = p.ship
	default:
		p.Send(geom.Path{p.Pos.Along(p.Facing, p.brakingM())}, false, false)
	}
}

// Steer puts it under the trainee's hand.
func (p *Pilot) Steer(s *directive.Steering) {
	p.layby = nil
	p.hand = &p.last
	p.Arrived = true
	p.bound = nil
	p.Roping = false
	if p.stage != away && p.stage != onDeck {
		p.stage = leaving
	}
	s.Apply(&p.hand.speedMps, &p.hand.turnDegS, &p.hand.climbMps)
}

// Offer adds the crew's options to a ballot, as far as the first that is open.
func (p *Pilot) Offer(b *decision.Ballot, peopleAtDoor bool) {
	c := p.Craft
	grounded := p.aloft() <= 0
	p.peopleAtDoor = peopleAtDoor
	switch {
	case c.Immobile && !grounded:
		b.Offer(comeDown).Given(damaged, true)
	case c.Flies && !grounded && c.FuelS <= 0:
		b.Offer(runDry).AtMost(fuelGone, c.FuelS, 0)
	case b.Offer(standDamaged).Given(damaged, c.Immobile).Open():
	case grounded && p.speedMps == 0 && b.Offer(waitForPeople).Given(atTheDoor, peopleAtDoor).Open():
	case p.stage == onDeck && p.offerOnDeck(b):
	case p.stage != onDeck && p.stage != away:
		p.offerByShip(b)
	case p.hand != nil:
		b.Offer(byHand)
	case p.ropes && p.stage == away && p.offerRopes(b):
	case !c.Flies && p.offerToMakeWay(b):
	case p.Arrived && !grounded:
		if c.FuelS > lowFuelS || !b.Offer(landForFuel).AtMost(fuelLow, c.FuelS, lowFuelS).Open() {
			b.Offer(hover)
		}
	case p.Arrived:
		b.Offer(standBy)
	case p.Blocked():
		b.Offer(giveUp).AtLeast(noWay, float64(p.tries), maxTries)
	case c.Flies:
		p.offerFlight(b)
	default:
		p.offerDrive(b)
	}
}

// Take acts on the option that a decision chose.
func (p *Pilot) Take(choice string, decision event.ID) {
	p.decided = decision
	p.takeAtSea(choice)
	p.action = choice
	p.Roping = choice == holdForRopes
	switch choice {
	case holdForRopes:
		p.Arrived = true
	case goHome:
		p.Send(geom.Path{p.home}, false, false)
	case landForFuel:
		p.sayFuel()
		p.Send(geom.Path{p.refuge()}, false, false)
	case runDry:
		p.fleet.World.RunDry(p.Entity, decision)
	case waveOff:
		if !p.moveSpot(true) {
			p.tries++
		}
	case goRound:
		p.findWayRound()
	case waitForPeople, spoolUp, giveWay, waitToBePassed, land:
		p.ProgressedAt = p.fleet.World.Now
	}
}

// Stride moves it for a tenth of a second. A wreck still falls.
func (p *Pilot) Stride() {
	var to, facing geom.Vec
	w, z := p.fleet.World, 0.0
	if p.Craft.Flies {
		to, z, facing = p.fly()
	} else {
		to, facing = p.roll()
		z = w.Map.Height(to)
	}
	if to != p.Pos.Vec {
		p.ProgressedAt = w.Now
	}
	w.Move(p.Entity, to, z, facing)
}

// moveSpot shifts the end of the way to the nearest spot that it can stop on, and reports whether there is one.
// From afar a crew knows only where its own side's vehicles are bound. Close to, it sees who is there.
func (p *Pilot) moveSpot(closeTo bool) bool {
	f := p.fleet
	wanted := p.Spot().On(geom.Ground)
	spot, found := terrain.Search(wanted.Vec, searchM, func(q geom.Vec) bool {
		if closeTo && p.roomAt(q) < 0 || p.claimed(q) {
			return false
		}
		if !p.Craft.Flies {
			return f.Graph.Drivable(p.Pos.Vec, q) && !p.barsDoor(q)
		}
		return p.hovers || (!f.Graph.Free(wanted) || f.Graph.Connected(wanted, q.On(geom.Ground))) && f.World.Map.FootingAt(q, p.Craft.ReachM()) == terrain.OnOpenGround
	})
	p.path[len(p.path)-1] = spot
	return found
}

func (p *Pilot) barsDoor(spot geom.Vec) bool {
	return slices.ContainsFunc(p.fleet.World.Map.Buildings, func(b *terrain.Building) bool {
		return slices.ContainsFunc(b.Exits, func(door *terrain.Portal) bool {
			return door.Ends[0].Within(spot, p.Craft.ReachM()+1)
		})
	})
}

func (p *Pilot) claimed(spot geom.Vec) bool {
	return slices.ContainsFunc(p.fleet.Pilots, func(o *Pilot) bool {
		return o != p && o.Side == p.Side && o.Spot().Within(spot, p.Craft.ApartM(o.Craft.Platform))
	})
}

// roomAt returns how much room there is to spare between a spot and whatever is on the ground near it.
func (p *Pilot) roomAt(spot geom.Vec) float64 {
	const enoughM = 20.0
	room := enoughM
	for o := range p.fleet.World.Near(spot, 2*enoughM) {
		gap := o.Pos.Dist(spot)
		switch {
		case o == p.Entity || o.Carrier != nil || o.IsShip() || o.Pos.Surface != geom.Ground:
		case o.Craft != nil:
			if p.fleet.World.Aloft(o) <= 0 {
				room = min(room, gap+1-p.Craft.ApartM(o.Craft.Platform))
			}
		case o.Health == event.Wounded || o.Health == event.Fit && (p.Craft.Flies || o.Surrendered):
			room = min(room, gap-p.Craft.ReachM()+1)
		}
	}
	return room
}

// Solid reports whether its hull is low enough to be in the way of people.
func (p *Pilot) Solid() bool {
	return p.aloft() < turnsAboveM || p.action == land && p.aloft() < 4*turnsAboveM
}

// Lane returns the ground that it is about to need, in its own axes, and whether it is about to need any.
func (p *Pilot) Lane() (geom.Box, bool) {
	c := p.Craft
	lane := geom.Box{Min: geom.V(-c.HalfWidthM, -c.TailM), Max: geom.V(c.HalfWidthM, c.NoseM+geom.Mul(3, p.speedMps)+4)}
	if p.pivoting {
		lane.Min.X = -c.ReachM() + 1
		lane.Max.X = c.ReachM() - 1
	}
	return lane.Grow(0.8), !c.Flies && !p.AtRest() && p.action != waitForPeople
}

// strikes reports whether anyone alive would be inside its hull in a pose.
func (p *Pilot) strikes(pose geom.Axes) bool {
	for o := range p.fleet.World.Near(pose.Origin, p.Craft.ReachM()+2) {
		marginM := 0.02
		if p.Craft.Holds(p.Axes().ToLocal(o.Pos.Vec), marginM) { // it may draw away from someone whom it is touching
			marginM = 0
		}
		if o.Craft == nil && o.Carrier == nil && o.Health != event.Killed && p.Craft.Holds(pose.ToLocal(o.Pos.Vec), marginM) {
			return true
		}
	}
	return false
}
