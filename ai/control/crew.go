package control

import (
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/nav"
)

// tickVehicle is a vehicle's turn: its crew's choices, a stride, and whoever is in its way or getting off.
func (ai *AI) tickVehicle(v *agent, thinks bool) {
	if thinks && v.Fit() {
		ai.thinkAsCrew(v)
	}
	v.pilot.Stride()
	v.followPilot()
	ai.clearTheWay(v)
	if thinks {
		ai.clearTheDeck(v)
	}
	ai.unload(v)
	if v.Fit() {
		ai.shoot(v)
	}
}

func (ai *AI) thinkAsCrew(v *agent) {
	ai.look(v)
	ai.ballot.Begin()
	v.pilot.Offer(&ai.ballot, v.hatch.busy() || slices.ContainsFunc(ai.boardings, func(b *boarding) bool {
		return b.vehicle == v
	}))
	choice, d := ai.settle(v, actionTopic, 0)
	if d != nil {
		d.About = v.pilot.About()
		ai.record(v, actionTopic, d, v.Casualty, v.pilot.Evidence())
	}
	v.pilot.Take(choice, v.decided())
	if v.Weapon != nil {
		ai.chooseFire(v)
	}
	ai.soundEngine(v, v.decided())
}

func (ai *AI) soundEngine(v *agent, cause event.ID) {
	w := ai.world
	if v.Craft.Rotor > 0.5 {
		ai.sound(v, w.Values.HearRotorM, cause, false)
	} else if w.Moving(v.Entity) {
		ai.sound(v, w.Values.HearEngineM, cause, false)
	}
}

// directVehicle gives a crew its part in a directive. A helicopter that is to fire on a place does so from a hover.
func directVehicle(v *agent, d *directive.Directive, post directive.Post) {
	switch {
	case d.Halt:
		v.pilot.Halt()
	case d.Steer != nil:
		v.pilot.Steer(d.Steer)
	case d.Route != nil:
		way := nav.Route(d.Route).Path()[1:]
		way[len(way)-1] = post.At.Vec // which may be on a ship
		v.pilot.Send(way, d.Suppress != nil, d.Rope)
	default:
		v.pilot.Send(geom.Path{post.At.Vec}, d.Suppress != nil, d.Rope)
	}
	v.arrived = v.pilot.Arrived
	v.progressedAt = v.pilot.ProgressedAt
}

// thinkAsRider has someone aboard wait, or dress a fellow passenger's wound.
func (ai *AI) thinkAsRider(a *agent) {
	b := &ai.ballot
	b.Begin()
	patient := ai.patientAboard(a)
	queued := slices.Contains(ai.agentOf(a.Carrier).hatch.queue, a)
	switch {
	case b.Offer(waitToLeave).Given(leaving, queued).Open():
	case patient != nil:
		b.Offer(dressWound).Given(fellowBleeding, true)
	default:
		b.Offer(ride)
	}
	var d *event.Decision
	a.action, d = ai.settle(a, actionTopic, 0)
	if d != nil {
		d.About = a.Carrier.Name
		if a.action == dressWound {
			d.About = patient.Name
		}
		ai.record(a, actionTopic, d)
	}
	if a.action == dressWound {
		ai.dressAboard(a, patient)
	}
}

// reportVehicle returns what a vehicle's side knows of it.
func (v *agent) reportVehicle() knowledge.Vehicle {
	c := v.Craft
	report := knowledge.Vehicle{
		Platform: c.Platform, Facing: v.Facing, Seats: c.Seats, Riders: len(c.Riders), Stores: c.Stores,
		Immobile: c.Immobile, Mishap: c.Mishap, Roping: v.Roping,
	}
	if v.helm != nil {
		report.LeastKnots, report.TopKnots = v.helm.Knots()
	} else {
		report.AtRest = v.pilot.AtRest()
	}
	if v.directive != nil && v.arrived && !c.Immobile {
		report.Reached = v.directive.For
	}
	return report
}

func (v *agent) followPilot() {
	v.arrived = v.pilot.Arrived
	v.post = v.pilot.Spot().On(geom.Ground)
	v.progressedAt = v.pilot.ProgressedAt
}
