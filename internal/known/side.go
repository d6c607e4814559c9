// Package known is what one side knows: its own people and units, what they
// have seen and heard, and what they have been told to do. The command AI reads
// nothing else about the fight.
package known

import (
	"slices"

	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/terrain"
)

// Side is one side's knowledge at one moment.
type Side struct {
	Side event.Side
	Now  event.Tick
	// Members is in order of entity, with no gaps.
	Members []Member
	// Pools holds the commander's contacts first, then those of each unit under him.
	Pools []Pool
	// Entered gives, by room, the event of the side's first entry, or zero.
	Entered []event.ID
	// Suspected lists the places that the order warns of.
	Suspected []*terrain.Place

	onTheAir Pool
}

// Member is one of the side's own people.
type Member struct {
	Entity event.EntityID
	Name   string
	Pool   int
	Pos    geom.Pos
	Health event.Health
	// Casualty is the event that hurt him.
	Casualty     event.ID
	Weapon       string
	Ammo, Issued int
	Pinned       bool

	// Directive is the one that he is following, and Post where it sends him.
	Directive int
	Post      geom.Pos
	Arrived   bool
	// Blocked is set when he has given up finding a way to his post.
	Blocked bool
	// Progressed is when he last made ground.
	Progressed event.Tick
	// Decided is his latest decision about what to do.
	Decided event.ID
}

// Fit reports whether he can move and act.
func (m *Member) Fit() bool { return m.Health == event.Fit }

// Member returns one of the side's people.
func (s *Side) Member(id event.EntityID) *Member { return &s.Members[id-s.Members[0].Entity] }

// Fit returns those of some people who are fit.
func (s *Side) Fit(people []event.EntityID) []event.EntityID {
	return slices.DeleteFunc(slices.Clone(people), func(id event.EntityID) bool { return !s.Member(id).Fit() })
}

// CopyTo makes into a copy that shares nothing that changes, reusing its memory.
func (s *Side) CopyTo(into *Side) {
	into.Side, into.Now, into.Suspected = s.Side, s.Now, s.Suspected
	into.Members = append(into.Members[:0], s.Members...)
	into.Entered = append(into.Entered[:0], s.Entered...)
	if len(into.Pools) != len(s.Pools) {
		into.Pools = make([]Pool, len(s.Pools))
	}
	for i := range s.Pools {
		into.Pools[i].copyFrom(&s.Pools[i])
	}
}

// Unit is a unit as it was organised at the start. It does not change during a run.
type Unit struct {
	ID      event.UnitID
	Name    string
	Side    event.Side
	Echelon event.Echelon
	Parent  *Unit
	Parts   []*Unit
	// Own lists the people who are in none of its parts, the most senior first.
	Own []event.EntityID
	// Pool is the pool of contacts that it shares.
	Pool int
}

// People lists everyone in the unit: its own, then each part's in turn.
func (u *Unit) People() []event.EntityID {
	people := slices.Clone(u.Own)
	for _, part := range u.Parts {
		people = append(people, part.People()...)
	}
	return people
}

// All lists the unit and everything under it, each before its parts.
func (u *Unit) All() []*Unit {
	all := []*Unit{u}
	for _, part := range u.Parts {
		all = append(all, part.All()...)
	}
	return all
}

// IsSubUnit reports whether the unit is part of a platoon, squad or cell.
func (u *Unit) IsSubUnit() bool { return u.Parent != nil && u.Parent.Echelon != event.Company }
