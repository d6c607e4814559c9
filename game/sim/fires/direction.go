// Package fires is one side's fire direction. It takes the calls of the side's leaders, and has its mortars and its
// artillery answer them: over the radio, in turn, and no sooner than they can be laid.
//
// It chooses nothing. Which guns fire on what, and how close to friends, is doctrine, and comes with the call.
package fires

import (
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/game/sim/radio"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/world"
)

// Direction is the state of a side's mortars and artillery.
type Direction struct {
	world *world.World
	known *knowledge.Side
	net   *radio.Net
	guns  []*guns
	// missions holds those that have not ended, the earliest first.
	missions []*mission
}

// New returns the fire direction of the side that has some units and some batteries off the map.
func New(
	w *world.World, known *knowledge.Side, net *radio.Net, units []*knowledge.Unit, batteries []scenario.Battery,
) *Direction {
	d := &Direction{world: w, known: known, net: net}
	for _, u := range units {
		hasMortar := slices.ContainsFunc(u.People(), func(id event.EntityID) bool { return hasMortar(w.Entity(id)) })
		if hasMortar && u.Echelon != event.Company && !u.IsSubUnit() {
			d.guns = append(d.guns, mortarsOf(w, u))
		}
	}
	for _, b := range batteries {
		d.guns = append(d.guns, batteryOf(w, b))
	}
	return d
}

// Take acts on a request.
func (d *Direction) Take(request directive.FireRequest) {
	switch ask := request.Asks.(type) {
	case directive.FireCall:
		d.call(ask, request.Cause)
	case directive.PlanFire:
		d.known.Fires.Planned = append(d.known.Fires.Planned, knowledge.PlannedTarget(ask))
	case directive.CheckFire:
		for _, m := range d.missions {
			if m.number == ask.Mission || ask.Unit != nil && m.concerns(ask.Unit) {
				d.stop(m, event.FireChecked, request.Cause)
			}
		}
	}
}

// Advance takes each mission on, and brings what the side knows of its guns up to date.
func (d *Direction) Advance() {
	for _, m := range d.missions {
		d.advance(m)
	}
	d.missions = slices.DeleteFunc(d.missions, func(m *mission) bool { return m.isOver })

	fires := &d.known.Fires
	fires.Guns = fires.Guns[:0]
	for _, g := range d.guns {
		fires.Guns = append(fires.Guns, g.describe(d.world, d.isFree(g, nil)))
	}
}

// IsBusy reports whether any call has yet to be answered in full.
func (d *Direction) IsBusy() bool { return len(d.missions) > 0 }

// isFree reports whether some guns have no mission to fire before one, or with nil any at all.
func (d *Direction) isFree(g *guns, next *mission) bool {
	for _, m := range d.missions {
		if m == next {
			break
		}
		if m.guns == g && m.stopped == "" {
			return false
		}
	}
	return true
}
