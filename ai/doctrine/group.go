package doctrine

import (
	"slices"
	"strings"

	"hotwash/ai/knowledge"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// Group is the people that a task is for: a unit, some of its parts, or its leaders.
type Group struct {
	// Unit is the unit that they are, or that they are drawn from.
	Unit *knowledge.Unit
	// ID is the unit's, or an element's own once it has been formed.
	ID     event.UnitID
	People []event.EntityID
	// Own lists those who are in none of the parts.
	Own   []event.EntityID
	Parts []*Group
	// Purpose is what a split set them aside for.
	Purpose string
	Kind    GroupKind
	// Any, if set, stands for whichever part of that echelon is free when a step starts.
	Any event.Echelon
	// Stay lists those of a load who only help it aboard.
	Stay []event.EntityID
}

// GroupKind says how a group relates to its unit.
type GroupKind int

// The kinds of group.
const (
	WholeUnit GroupKind = iota
	Element
	Leaders
	// Fleet is several vehicles, which are its parts.
	Fleet
)

// GroupOf returns a unit without the sub-units that are away.
func GroupOf(u *knowledge.Unit, away func(*knowledge.Unit) bool) *Group {
	g := &Group{Unit: u, ID: u.ID, Own: u.Own, People: slices.Clone(u.Own)}
	for _, part := range u.Parts {
		p := GroupOf(part, away)
		if !away(part) && len(p.People) > 0 {
			g.Parts = append(g.Parts, p)
			g.People = append(g.People, p.People...)
		}
	}
	return g
}

// FleetOf returns one vehicle, or a fleet of several.
func FleetOf(vehicles ...*knowledge.Unit) *Group {
	fleet := &Group{Unit: vehicles[0], ID: vehicles[0].ID, Kind: Fleet}
	for _, v := range vehicles {
		fleet.Parts = append(fleet.Parts, GroupOf(v, nil))
		fleet.People = append(fleet.People, v.Own...)
	}
	if len(vehicles) == 1 {
		return fleet.Parts[0]
	}
	return fleet
}

// Vehicles lists the vehicles that a group is. It is empty for people, and for nil.
func (g *Group) Vehicles() []*Group {
	if g == nil || g.Unit.ActsAs() != event.Vehicle {
		return nil
	}
	return g.Subunits(event.Vehicle)
}

// Spoken names the group as it would be named within its own platoon.
func (g *Group) Spoken() string {
	switch g.Kind {
	case Element:
		return "the " + g.Purpose + " element"
	case Leaders:
		return "the headquarters"
	case Fleet:
		var names []string
		for _, v := range g.Parts {
			names = append(names, v.Spoken())
		}
		return text.List(names, "and")
	}
	return g.Unit.Name[strings.LastIndex(g.Unit.Name, "/")+1:]
}

// Subunits lists the parts of an echelon, however deep. A group with none stands in for them itself.
func (g *Group) Subunits(echelon event.Echelon) []*Group {
	found := g.find(echelon)
	if len(found) > 0 {
		return found
	}
	return []*Group{g}
}

func (g *Group) find(echelon event.Echelon) []*Group {
	if g.Kind == WholeUnit && g.Unit.Echelon == echelon {
		return []*Group{g}
	}
	var found []*Group
	for _, part := range g.Parts {
		found = append(found, part.find(echelon)...)
	}
	return found
}

// Leaders returns the people who are in none of the group's parts, or nil if it has no such people or no parts.
func (g *Group) Leaders() *Group {
	if len(g.Own) == 0 || len(g.Parts) == 0 {
		return nil
	}
	return &Group{Unit: g.Unit, ID: g.ID, People: g.Own, Own: g.Own, Kind: Leaders}
}

// Share returns some of the group's parts as a group with a purpose.
func (g *Group) Share(purpose string, parts []*Group, withLeaders bool) *Group {
	if len(parts) == 1 && (!withLeaders || len(g.Own) == 0) {
		one := *parts[0]
		one.Purpose = purpose
		return &one
	}
	element := &Group{Unit: g.Unit, Parts: parts, Purpose: purpose, Kind: Element}
	if withLeaders {
		element.People = slices.Clone(g.Own)
		element.Own = g.Own
	}
	for _, part := range parts {
		element.People = append(element.People, part.People...)
	}
	return element
}

// Overlaps reports whether two groups have anyone in common.
func (g *Group) Overlaps(o *Group) bool {
	return slices.ContainsFunc(g.People, func(id event.EntityID) bool { return slices.Contains(o.People, id) })
}
