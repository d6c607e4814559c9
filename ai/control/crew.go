package control

import (
	"slices"

	"hotwash/ai/control/gunnery"
	"hotwash/ai/control/vehicle"
	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/nav"
)

// crew is the mind of a vehicle or a helicopter. Its pilot moves it, and the rest is here: looking, firing, and
// seeing people on and off.
type crew struct {
	*agent
	// pilot is nil until it arrives.
	pilot *vehicle.Pilot
	hatch hatch
}

func (c *crew) arrive() { c.pilot = c.ai.vehicles.Add(c.self) }

func (c *crew) keepsWatch() bool { return c.self.Fit() && c.self.Outside == nil }

func (c *crew) think() {
	if c.self.Outside != nil {
		return
	}
	if c.self.Fit() {
		c.choose()
	}
	c.clearTheDeck()
}

func (c *crew) stride() {
	if c.self.Outside != nil {
		c.strideAsOutsider()
		return
	}
	c.pilot.Stride()
	c.followPilot()
	c.clearTheWay()
	c.unload()
	if c.self.Fit() {
		c.shoot()
	}
}

// strideAsOutsider is the stride of one that another program moves. It chooses nothing, but our people get off it, keep
// out of its way and hear it.
func (c *crew) strideAsOutsider() {
	if c.self.Platform().OnlyShown() {
		return
	}
	c.pilot.Watch()
	c.followPilot()
	c.clearTheWay()
	c.unload()
	c.soundEngine(max(c.self.Created, c.self.Outside.Event))
}

// isLoading reports whether people are getting on or off.
func (c *crew) isLoading() bool {
	return c.hatch.busy() || slices.ContainsFunc(c.ai.boardings, func(b *boarding) bool { return b.vehicle == c.self })
}

// choose decides where it goes, what it fires at and which way it faces.
func (c *crew) choose() {
	c.pilot.Offer(c.newChoice(), c.isLoading())
	choice, d := c.settle(actionTopic, 0)
	if d != nil {
		d.About = c.pilot.About()
	}
	c.record(actionTopic, c.self.Last.Casualty, c.pilot.Evidence())
	c.pilot.Take(choice, c.decided())

	if c.self.Arms.Weapon != nil {
		c.chooseFire(gunnery.Posture{Bearable: pinnedAt})
		c.recordFire()
	}
	c.pilot.Face(c.threatToFace())
	c.soundEngine(c.decided())
}

// threatToFace returns the point that a vehicle with a thick front should turn that to, or nil: another vehicle that it
// is firing on, or else what it has been posted to watch.
func (c *crew) threatToFace() *geom.Vec {
	conduct := c.conduct()
	switch {
	case c.self.Platform().FrontArmour <= 1:
		return nil
	case c.gun.Target() != nil && !c.gun.Target().IsPerson():
		return new(c.gun.Target().Pos.Vec)
	case conduct.Faces || conduct.Suppress != nil:
		return new(c.watch.Flat())
	default:
		return nil
	}
}

func (c *crew) followPilot() {
	c.arrived = c.pilot.Arrived
	c.post = c.pilot.Spot().On(geom.Ground)
	c.progressedAt = c.pilot.ProgressedAt
}

func (c *crew) direct(group *tasking, post directive.Post) {
	d := group.directive
	c.accept(d, post)
	if c.self.Absent {
		return
	}

	hovers := d.Conduct.Suppress != nil // a helicopter that is to fire on a place does so from a hover
	switch activity := d.Activity.(type) {
	case directive.Halt:
		c.pilot.Halt()
	case directive.Steer:
		c.pilot.Steer(activity)
	case directive.Move:
		c.pilot.Send(wayTo(post, d.Route), hovers, activity.Rope)
	case directive.Mount, directive.Dismount, directive.Helm, directive.Fly:
		c.pilot.Send(wayTo(post, d.Route), hovers, false)
	}
	c.arrived = c.pilot.Arrived
	c.progressedAt = c.pilot.ProgressedAt
}

// wayTo returns the corners of a route that are still to come. It ends at the post, which may be on a ship.
func wayTo(post directive.Post, route nav.Route) geom.Path {
	if route == nil {
		return geom.Path{post.At.Vec}
	}
	way := route.Path()[1:]
	way[len(way)-1] = post.At.Vec
	return way
}

func (c *crew) report(m *knowledge.Member) {
	m.Blocked = c.pilot.Blocked()
	c.reportVehicle(m)
	m.Vehicle.AtRest = c.pilot.AtRest()
	m.Vehicle.Loading = c.isLoading()
}
