package doctrine

import (
	"slices"

	"hotwash/ai/knowledge"
	"hotwash/internal/model/event"
)

// Load is the people who go in one vehicle on one lift.
type Load struct{ Vehicle, People *Group }

// Loads fills some vehicles for one lift with those of the group who are on the ground and pass a test. It keeps
// squads whole where a vehicle can take one, and then teams. The wounded go with their teams.
func (c Context) Loads(vehicles []*Group, wanted func(*knowledge.Member) bool) []Load {
	waiting := c.Only(func(m *knowledge.Member) bool {
		return m.Living() && m.Carrier == 0 && !m.HandedOver && wanted(m)
	}).People
	packed, left := c.pack(vehicles, waiting)

	fit := c.Known.Fit(waiting)
	if len(fit) > 0 && c.needsPorter(packed, left) {
		porter := fit[len(fit)-1]
		waiting = slices.DeleteFunc(waiting, func(id event.EntityID) bool { return id == porter })
		packed, left = c.pack(vehicles, waiting)
		left = append(left, porter)
	}

	var loads []Load
	for i, people := range packed {
		if len(people) > 0 {
			loads = append(loads, Load{Vehicle: vehicles[i], People: c.party(vehicles[i], people, left)})
		}
	}
	return loads
}

// needsPorter reports whether a fit man must stay behind, to lift aboard some wounded who have nobody with them.
func (c Context) needsPorter(packed [][]event.EntityID, left []event.EntityID) bool {
	if c.Known.FitCount(left) > 0 {
		return false
	}
	helpless := func(people []event.EntityID) bool { return len(people) > 0 && c.Known.FitCount(people) == 0 }
	return helpless(left) || slices.ContainsFunc(packed, helpless)
}

// Riders returns those of the group who are alive and aboard a vehicle, or nil if there are none.
func (c Context) Riders(vehicle *Group) *Group {
	aboard := c.Only(func(m *knowledge.Member) bool { return m.Living() && m.Carrier == vehicle.People[0] }).People
	if len(aboard) == 0 {
		return nil
	}
	return c.party(vehicle, aboard, nil)
}

// party makes an element of a vehicle's passengers. If none is fit, someone answers for them who does not go along.
func (c Context) party(vehicle *Group, people, helpers []event.EntityID) *Group {
	if slices.Equal(people, c.People) {
		return c.Group
	}
	g := &Group{Unit: c.Group.Unit, People: people, Own: people, Purpose: vehicle.Spoken(), Kind: Element}
	fit := c.Known.Fit(slices.Concat(helpers, c.People))
	if c.Known.FitCount(people) == 0 && len(fit) > 0 {
		g.People = append(slices.Clip(people), fit[0])
		g.Stay = fit[:1]
	}
	for _, team := range c.Group.Subunits(event.Team) {
		if team != c.Group && !slices.ContainsFunc(team.People, func(id event.EntityID) bool {
			return !slices.Contains(people, id)
		}) {
			g.Parts = append(g.Parts, team)
			g.Own = slices.DeleteFunc(slices.Clone(g.Own), func(id event.EntityID) bool {
				return slices.Contains(team.People, id)
			})
		}
	}
	return g
}

func (c Context) pack(vehicles []*Group, waiting []event.EntityID) (packed [][]event.EntityID, left []event.EntityID) {
	left = slices.Clone(waiting)
	for _, vehicle := range vehicles {
		v := c.Known.Member(vehicle.People[0]).Vehicle
		var load []event.EntityID
		seats := v.Seats - v.Riders
		take := func(people []event.EntityID) (tooMany bool) {
			people = slices.DeleteFunc(slices.Clone(people), func(id event.EntityID) bool {
				return !slices.Contains(left, id)
			})
			if len(load)+len(people) <= seats {
				load = append(load, people...)
				left = slices.DeleteFunc(left, func(id event.EntityID) bool { return slices.Contains(people, id) })
			}
			return len(people) > seats
		}
		var fill func(g *Group)
		fill = func(g *Group) {
			if !take(g.People) {
				return
			}
			for _, part := range g.Parts {
				fill(part)
			}
			for i := range g.Own {
				take(g.Own[i : i+1])
			}
		}
		if !v.Immobile {
			fill(c.Group)
		}
		slices.Sort(load)
		packed = append(packed, load)
	}
	return packed, left
}
