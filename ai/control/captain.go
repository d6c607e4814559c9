package control

import (
	"hotwash/ai/control/ship"
	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/model/event"
)

// captain is the mind of a ship. Ships do not fight, so all that he decides is at her helm.
type captain struct {
	*agent
	helm *ship.Helm
}

func (c *captain) arrive() { c.helm = c.ai.ships.Add(c.self.Ship) }

func (c *captain) keepsWatch() bool { return false }

// stride does nothing, as the world sails her.
func (c *captain) stride() {}

func (c *captain) think() {
	if c.self.Outside != nil {
		return
	}
	c.helm.Offer(c.newChoice())
	choice, d := c.settle(actionTopic, 0)
	if d != nil {
		d.About = c.helm.About(choice)
	}
	c.record(actionTopic)
	c.helm.Take(choice, c.decided())

	c.arrived = c.helm.Arrived
	c.post = c.self.Pos
	c.progressedAt = c.helm.ProgressedAt
}

func (c *captain) direct(group *tasking, post directive.Post) {
	c.accept(group.directive, post)
	switch activity := group.directive.Activity.(type) {
	case directive.Helm:
		c.helm.Obey(activity)
	case directive.Halt, directive.Steer, directive.Dismount, directive.Fly:
		c.helm.Steady()
	case directive.Move, directive.Mount:
		c.helm.SailTo(post.At.Vec)
	}
	c.arrived = c.helm.Arrived
	c.progressedAt = c.helm.ProgressedAt
}

func (c *captain) report(m *knowledge.Member) {
	c.reportVehicle(m)
	m.Vehicle.LeastKnots, m.Vehicle.TopKnots = c.helm.Knots()
}

// Call gives a landing officer's call to land or to wave off, and reports whether any helicopter is over his deck.
func (ai *AI) Call(land bool, order event.ID) bool { return ai.vehicles.Call(land, order) }
