package control

import (
	"math"
	"slices"

	"hotwash/ai/control/decision"
	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
)

const (
	droneClimbMps = 5.0
	// A drone turns for home when it has only this long in hand beyond the way there.
	spareFlyingS = 60.0
	// It takes this long to get one into the air, and as long to change its battery.
	readyingS = 30.0
	// One that has no orders hovers this long for the next, before it comes back.
	awaitsOrders = 30 * event.Second
	// One that has been jammed keeps away this long. One that strikes looks this long for a target.
	shunsJamming = event.Minute
	searchesFor  = 45 * event.Second
	// It strikes what is within targetWithinM of the place.
	targetWithinM = 60.0
)

// drone is the mind of a drone, which is really its operator's.
type drone struct {
	*agent
	action string
	// operator is nil if nobody is left to fly it. Home is where he last was.
	operator *person
	home     geom.Vec
	// wanted is set while it has orders to be in the air, and strike is then a place to dive on, or nil.
	wanted bool
	strike *terrain.Place
	victim *world.Entity
	// spares counts its other batteries, and readied is how long it has been worked on.
	spares  int
	readied event.Tick
	// haltedAt, jammedAt and overTargetAt are when each last happened, or never.
	haltedAt, jammedAt, overTargetAt event.Tick
}

func (d *drone) arrive() {
	d.spares = d.self.Platform().Batteries - 1
	d.haltedAt, d.jammedAt, d.overTargetAt = event.Never, event.Never, event.Never
	d.findOperator()
}

// keepsWatch is false, as it looks only once it has chosen to keep flying.
func (d *drone) keepsWatch() bool { return false }

func (d *drone) stride() {
	switch {
	case d.self.Outside != nil:
		d.soundEngine(max(d.self.Created, d.self.Outside.Event))
	case !d.self.Fit():
		d.fall()
	default:
		d.fly()
	}
}

func (d *drone) direct(group *tasking, post directive.Post) {
	const elsewhereM = 30.0
	d.accept(group.directive, post)
	d.strike, d.victim = nil, nil
	d.haltedAt, d.overTargetAt = event.Never, event.Never
	d.post = post.At
	d.progressedAt = d.now()

	switch activity := group.directive.Activity.(type) {
	case directive.Fly:
		d.wanted = !activity.Home
		d.strike = activity.Strike
	case directive.Move:
		d.wanted = d.wanted || !d.self.Pos.Within(post.At.Vec, elsewhereM)
	case directive.Halt, directive.Steer, directive.Mount, directive.Dismount, directive.Helm:
		d.post = d.self.Pos
		d.haltedAt = d.now()
	}
	d.arrived = !d.wanted && d.self.IsStowed()
}

// findOperator gives the drone to the first of its operators who is fit.
func (d *drone) findOperator() {
	d.release()
	for _, id := range d.self.Vehicle.Operators {
		if e := d.world.Entity(id); e.Fit() {
			d.operator = d.ai.personOf(e)
			d.home = d.world.Map.Decks.Flat(e.Pos.Vec)
			break
		}
	}
	if d.operator != nil && !d.self.IsStowed() {
		d.operator.flying = d
	}
}

func (d *drone) release() {
	if d.operator != nil && d.operator.flying == d {
		d.operator.flying = nil
	}
	d.operator = nil
}

func (d *drone) isJammed() bool {
	return d.now() < d.self.Vehicle.JammedTo || slices.ContainsFunc(d.ai.jammers, func(e *world.Entity) bool {
		return e.Fit() && e.Side.Opposes(d.self.Side) && e.Pos.Within(d.self.Pos.Vec, e.JamsM)
	})
}

func (d *drone) think() {
	if d.self.Outside != nil || !d.self.Fit() {
		return
	}
	d.findOperator()
	if d.isJammed() {
		d.jammedAt = d.now()
	}
	if d.haltedAt != event.Never && d.now()-d.haltedAt > awaitsOrders {
		d.wanted = false
	}

	choice := d.newChoice()
	if d.self.IsStowed() {
		d.offerOnTheGround(choice)
	} else {
		d.offerInTheAir(choice)
	}
	d.action = d.decide(actionTopic)
	d.take()
	d.soundEngine(d.decided())
}

func (d *drone) offerOnTheGround(choice *decision.Choice) {
	v := d.self.Vehicle
	isFlat := v.FuelS < d.homewardS(d.post.Vec)*2+2*spareFlyingS && v.FuelS < v.EnduranceS
	if d.operator != nil && isFlat && choice.Offer(changeBattery).AtLeast(spareBattery, float64(d.spares), 1).Open() {
		return
	}

	choice.Offer(takeOff).Given(orderedUp, d.wanted).Given(operated, d.operator != nil)
	if !choice.Given(charged, !isFlat).Given(unjammed, d.now()-d.jammedAt > shunsJamming).Open() {
		choice.Offer(stayPacked)
	}
}

func (d *drone) offerInTheAir(choice *decision.Choice) {
	isOneWay := d.self.Platform().Warhead != ""
	inHandS := d.self.Vehicle.FuelS - d.homewardS(d.self.Pos.Vec)
	choice.Offer(keepFlying).Given(operated, d.operator != nil).Given(unjammed, d.now()-d.jammedAt > shunsJamming)
	choice.AtMost(inLink, d.self.Pos.Dist(d.home), d.self.Platform().LinkM).Given(orderedUp, d.wanted)
	if !isOneWay || d.strike == nil {
		choice.AtLeast(batteryInHand, inHandS, spareFlyingS)
	}
	if !choice.Open() {
		choice.Offer(flyHome)
	}
}

// homewardS returns how long it takes to fly back from a point, and land.
func (d *drone) homewardS(from geom.Vec) float64 {
	p := d.self.Platform()
	return from.Dist(d.home)/p.SpeedMps + p.HeightM/droneClimbMps
}

// take does half a second of what it has chosen, besides flying.
func (d *drone) take() {
	v := d.self.Vehicle
	switch d.action {
	case changeBattery:
		if d.isReadied() {
			d.spares--
			v.FuelS = v.EnduranceS
		}
	case takeOff:
		if d.isReadied() {
			v.Rotor = 1
		}
	case keepFlying:
		d.lookAlone()
		d.seekVictim()
	case flyHome:
		if d.self.Platform().Warhead != "" && d.jammedAt == d.now() { // it is too simple to find its own way back
			d.world.Lose(d.self, event.LinkLost, d.decided())
		}
	}
	if d.self.Fit() && !d.self.IsStowed() && v.FuelS <= 0 {
		d.world.Lose(d.self, event.OutOfFuel, d.decided())
	}
}

func (d *drone) isReadied() bool {
	d.progressedAt = d.now()
	d.readied += thinkEvery
	if d.readied.Seconds() < readyingS {
		return false
	}
	d.readied = 0
	return true
}

// seekVictim has a drone that is to strike pick what it sees at the place: a vehicle, or else the nearest man.
func (d *drone) seekVictim() {
	const vehicleCountsAsM = -1000.0
	if d.strike == nil || d.strike.Dist(d.self.Pos.Vec) > 2*catalog.DivesFromM {
		return
	}
	if d.overTargetAt == event.Never {
		d.overTargetAt = d.now()
	}

	best := math.Inf(1)
	for _, s := range d.eyes.Sightings {
		distM := d.strike.Dist(s.Who.Pos.Vec)
		if !s.Target() || distM > targetWithinM || d.world.IsAirborne(s.Who) {
			continue
		}
		if !s.Who.IsPerson() {
			distM += vehicleCountsAsM
		}
		if distM < best {
			best, d.victim = distM, s.Who
		}
	}
}

// fly is a stride. On the ground, it goes where its operator carries it.
func (d *drone) fly() {
	switch {
	case !d.self.Fit():
	case d.self.IsStowed():
		if d.home != d.self.Pos.Vec {
			d.world.Move(d.self, d.home, d.world.Map.Height(d.home), d.self.Facing)
		}
	case d.action == flyHome:
		d.flyHome()
	case d.victim != nil:
		d.dive(d.victim.Pos.Vec)
	case d.strike != nil && d.overTargetAt != event.Never && d.now()-d.overTargetAt > searchesFor:
		d.dive(d.strike.At.Vec)
	default:
		isThere := d.flyToward(d.post.Vec, d.self.Platform().HeightM)
		d.arrived = d.strike == nil && (d.arrived || isThere)
	}
}

func (d *drone) flyHome() {
	const descendsFromM = 20.0
	heightM := d.self.Platform().HeightM
	if d.self.Pos.Within(d.home, descendsFromM) {
		heightM = 0
	}
	if d.flyToward(d.home, heightM) {
		d.self.Vehicle.Rotor = 0
		d.arrived = d.arrived || !d.wanted
	}
}

func (d *drone) dive(at geom.Vec) {
	heightM := geom.Mul(d.self.Platform().HeightM, min(1, d.self.Pos.Dist(at)/catalog.DivesFromM))
	d.flyToward(at, heightM)
	if d.self.Pos.Within(at, 1) && d.world.Aloft(d.self) < 1 {
		d.world.Move(d.self, at, d.world.Map.Height(at), d.self.Facing)
		d.world.Dive(d.self, d.victim, d.decided())
		d.arrived = true
	}
}

// flyToward is a stride toward a height above a point. It reports whether it is there. It climbs clear of the trees
// before it sets off.
func (d *drone) flyToward(to geom.Vec, heightM float64) bool {
	self, platform := d.self, d.self.Platform()
	self.Vehicle.FuelS -= strideS
	d.progressedAt = d.now()

	at, facing := self.Pos.Step(to, platform.SpeedMps*strideS), self.Facing
	if d.world.Aloft(self) < min(heightM, terrain.CanopyM)-1 {
		at = self.Pos.Vec
	}
	switch {
	case at != self.Pos.Vec:
		facing = self.Pos.Toward(to)
	case heightM > 0 && at == to:
		facing = at.Toward(d.watch.Flat())
	}

	ground := d.world.Map.Height(at)
	mps := droneClimbMps
	if d.strike != nil {
		mps = platform.SpeedMps
	}
	z := max(ground, geom.Approach(self.Z, ground+heightM, geom.Mul(mps, strideS)))
	d.world.Move(self, at, z, facing)
	return at == to && z == ground+heightM
}

// fall is a stride of one that has been lost.
func (d *drone) fall() {
	const fallsMps = 20.0
	d.self.Vehicle.Rotor = 0
	d.findOperator()
	at := d.self.Pos.Vec
	d.world.Move(d.self, at, max(d.world.Map.Height(at), d.self.Z-fallsMps*strideS), d.self.Facing)
}

func (d *drone) report(m *knowledge.Member) {
	d.reportVehicle(m)
	v := d.self.Vehicle
	m.Vehicle.AtRest = d.self.IsStowed()
	m.Vehicle.Drone = knowledge.Drone{
		Jammed:  d.now()-d.jammedAt <= shunsJamming,
		FlyingS: v.FuelS + geom.Mul(float64(d.spares), v.EnduranceS),
	}
	if d.operator != nil {
		m.Vehicle.Drone.Operator = d.operator.self.ID
	}
	if !d.self.IsStowed() {
		m.Vehicle.Drone.HeightM = d.world.Aloft(d.self)
	}
}
