// Package forces raises a mission's units and people, organises them as a plan says, and numbers them.
package forces

import (
	"fmt"
	"slices"

	"hotwash/ai/knowledge"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
)

// Roster is every unit and person of a mission, organised and numbered.
type Roster struct {
	Units  []*knowledge.Unit // by id, from 1; each comes before its parts
	People []Recruit         // by entity, from 1
}

// Recruit is a person or a vehicle that is not yet in the world.
type Recruit struct {
	Name, Role string
	// Leads is set for the first of a unit, and Rocketeer for the one who has its launcher, if there is one.
	Gunner, Leads, Rocketeer bool
	Force                    *scenario.Force
}

// Organise builds each side's units, regroups them as its plan says, and numbers them.
func Organise(s *scenario.Scenario, plans map[event.Side]*order.Plan) *Roster {
	raw, r := &Roster{}, &Roster{}
	for _, side := range event.Sides {
		top := &knowledge.Unit{Name: scenario.CompanyName, Side: side, Echelon: event.Company}
		for i := range s.Forces {
			f := &s.Forces[i]
			if f.Side == side && f.Model == nil {
				adopt(top, raw.raise(f))
			}
		}
		if plan := plans[side]; plan != nil {
			regroup(top, plan.Formed)
		}
		r.number(top, raw)
		r.addVehicles(s, side)
	}
	return r
}

// addVehicles gives each of a side's vehicles a unit of its own, outside the company.
func (r *Roster) addVehicles(s *scenario.Scenario, side event.Side) {
	pool := 0
	for _, u := range r.Of(side) {
		pool = max(pool, u.Pool)
	}
	for i := range s.Forces {
		f := &s.Forces[i]
		if f.Side == side && f.Model != nil {
			pool++
			r.People = append(r.People, Recruit{Name: f.Name, Role: f.Model.Name, Force: f})
			r.Units = append(r.Units, &knowledge.Unit{
				ID: event.UnitID(len(r.Units) + 1), Name: f.Name, Side: side, Echelon: event.Vehicle, Own: []event.EntityID{event.EntityID(len(r.People))}, Pool: pool,
			})
		}
	}
}

func adopt(parent, part *knowledge.Unit) {
	part.Parent = parent
	parent.Parts = append(parent.Parts, part)
}

// raise creates a force's units and people.
func (r *Roster) raise(f *scenario.Force) *knowledge.Unit {
	u := &knowledge.Unit{Name: f.Name, Side: f.Side}
	switch f.Kind {
	case scenario.Commander:
		u.Echelon = event.Team
		r.enlist(u, f, "Capt", "commander")
	case scenario.Platoon:
		u.Echelon = event.Platoon
		r.enlist(u, f, "Lt", "platoon leader")
		r.enlist(u, f, "SSgt", "platoon sergeant")
		for n := 1; n <= f.Size; n++ {
			adopt(u, r.squad(f, fmt.Sprintf("%s/%s Squad", f.Name, text.Ordinal(n))))
		}
	case scenario.Squad:
		return r.squad(f, f.Name)
	case scenario.Team:
		u.Echelon = event.Team
		r.team(u, f)
	case scenario.Cell:
		r.cell(u, f)
	default:
		u.Echelon = event.Crowd
		for range f.Size {
			r.enlist(u, f, "", "civilian")
		}
	}
	return u
}

func (r *Roster) squad(f *scenario.Force, name string) *knowledge.Unit {
	u := &knowledge.Unit{Name: name, Side: f.Side, Echelon: event.Squad}
	r.enlist(u, f, "Sgt", "squad leader")
	for range 2 {
		r.team(addTeam(u), f)
	}
	return u
}

func (r *Roster) team(u *knowledge.Unit, f *scenario.Force) {
	r.enlist(u, f, "Cpl", "team leader")
	r.enlist(u, f, "Pvt", "gunner")
	for len(u.Own) < scenario.TeamSize {
		r.enlist(u, f, "Pvt", "rifleman")
	}
}

// Trainee returns the soldier whom the trainee is: the last of the team that the mission puts him in, or else
// blue's commander. With neither he is nobody, and commands from the map alone.
func (r *Roster) Trainee() (id event.EntityID) {
	for i, p := range r.People {
		if p.Force.Trainee || id == 0 && p.Force.Kind == scenario.Commander && p.Force.Side == event.Blue {
			id = event.EntityID(i + 1)
		}
	}
	return id
}

// cell is a leader and his fighters, in teams if there are more than one team's worth. One in eight has a machine gun.
func (r *Roster) cell(u *knowledge.Unit, f *scenario.Force) {
	u.Echelon = event.Squad
	r.enlist(u, f, "Leader", "cell leader")
	for n, into := 1, u; n < f.Size; n++ {
		if f.Size > scenario.TeamSize+1 && n%scenario.TeamSize == 1 {
			into = addTeam(u)
		}
		if n%8 == 3 {
			r.enlist(into, f, "Fighter", "gunner")
		} else {
			r.enlist(into, f, "Fighter", "rifleman")
		}
	}
}

func addTeam(u *knowledge.Unit) *knowledge.Unit {
	letter := string(rune('A' + len(u.Parts)%26))
	if round := len(u.Parts) / 26; round > 0 {
		letter += fmt.Sprint(round + 1)
	}
	team := &knowledge.Unit{Name: u.Name + "/Team " + letter, Side: u.Side, Echelon: event.Team}
	adopt(u, team)
	return team
}

func (r *Roster) enlist(u *knowledge.Unit, f *scenario.Force, rank, role string) {
	r.People = append(r.People, Recruit{Name: nameOf(rank, len(r.People)), Role: role, Gunner: role == "gunner", Leads: len(u.Own) == 0, Rocketeer: len(u.Own) == 2, Force: f})
	u.Own = append(u.Own, event.EntityID(len(r.People)))
}

// regroup forms a plan's new units out of squads and teams.
func regroup(top *knowledge.Unit, formed []order.Formed) {
	for _, f := range formed {
		u := &knowledge.Unit{Name: f.Name, Side: top.Side, Echelon: event.Platoon}
		for _, part := range slices.DeleteFunc(top.All(), func(o *knowledge.Unit) bool {
			return !slices.Contains(f.Parts, o.Name)
		}) {
			part.Parent.Parts = slices.DeleteFunc(part.Parent.Parts, func(o *knowledge.Unit) bool { return o == part })
			adopt(u, part)
		}
		slices.SortFunc(u.Parts, func(a, b *knowledge.Unit) int {
			return slices.Index(f.Parts, a.Name) - slices.Index(f.Parts, b.Name)
		})
		adopt(top, u)
	}
}

// number gives a side's units and people their ids, so that each unit's people
// are numbered together. Only blue is a company; the other sides' units stand alone.
func (r *Roster) number(top *knowledge.Unit, raw *Roster) {
	pools := 0
	for _, u := range top.All() {
		if u == top && top.Side != event.Blue {
			continue
		}
		r.Units = append(r.Units, u)
		u.ID = event.UnitID(len(r.Units))
		commander := len(u.Own) == 1 && raw.People[u.Own[0]-1].Force.Kind == scenario.Commander
		for i, id := range u.Own {
			r.People = append(r.People, raw.People[id-1])
			u.Own[i] = event.EntityID(len(r.People))
		}
		switch {
		case u.IsSubUnit():
			u.Pool = u.Parent.Pool
		case u != top && !commander:
			pools++
			u.Pool = pools
		}
		if u.Parent == top && top.Side != event.Blue {
			u.Parent = nil
		}
	}
}

// Of lists a side's units.
func (r *Roster) Of(side event.Side) []*knowledge.Unit {
	return slices.DeleteFunc(slices.Clone(r.Units), func(u *knowledge.Unit) bool { return u.Side != side })
}

// Find returns a side's unit by name, or nil.
func (r *Roster) Find(side event.Side, name string) *knowledge.Unit {
	for _, u := range r.Units {
		if u.Side == side && text.Same(u.Name, name) {
			return u
		}
	}
	return nil
}

// Lookup finds a side by name, or a unit and its side. Where two sides use a name it is blue's, unless the side's name comes first.
func (r *Roster) Lookup(name string) (event.Side, *knowledge.Unit, error) {
	var names []string
	for _, side := range event.Sides {
		names = append(names, string(side))
		if text.Same(name, string(side)) || text.Same(name, string(side)+"s") {
			return side, nil, nil
		}
	}
	key := text.Key(name)
	for _, u := range r.Units {
		names = append(names, u.Name)
		if key == text.Key(u.Name) || key == text.Key(string(u.Side)+" "+u.Name) {
			return u.Side, u, nil
		}
	}
	return "", nil, text.Unknown("side or unit", name, names)
}
