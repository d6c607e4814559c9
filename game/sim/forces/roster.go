// Package forces turns a mission's forces into units and people. The roster raises them from their types in the
// catalog, organises them as a plan says and numbers them. A Deployment then arms them and puts them on the map.
package forces

import (
	"slices"
	"strings"

	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
)

// Roster is every unit and person of a mission, organised and numbered. It does not change during a run.
type Roster struct {
	Units  []*knowledge.Unit // by id, from 1; each comes before its parts
	People []Recruit         // by entity, from 1
}

// Recruit is a person or a vehicle that is not yet in the world.
type Recruit struct {
	Name  string
	Force *scenario.Force
	// Member is a person's line in his unit's type. A vehicle has only a role, which is its platform's name.
	Member   catalog.Member
	Training catalog.TrainingName
	// Carries lists the equipment of his force and of his unit's types, and Place is his own in his unit, from 0.
	Carries []string
	Place   int
}

// Organise builds each side's units, regroups them as its plan says, and numbers them.
func Organise(s *scenario.Scenario, plans map[event.Side]*order.Plan) *Roster {
	r := &Roster{}
	raised := &raising{catalog: s.Catalog}
	for _, side := range event.Sides {
		top := &knowledge.Unit{Name: scenario.CompanyName, Side: side, Echelon: event.Company}
		for i := range s.Forces {
			f := &s.Forces[i]
			if f.Side == side && s.People(*f) > 0 {
				adopt(top, raised.force(f))
			}
		}
		if plan := plans[side]; plan != nil {
			regroup(top, plan.Formed)
		}
		r.number(top, raised.people)
		r.addVehicles(s, side)
	}
	return r
}

func adopt(parent, part *knowledge.Unit) {
	part.Parent = parent
	parent.Parts = append(parent.Parts, part)
}

// regroup forms a plan's new units out of squads and teams.
func regroup(top *knowledge.Unit, formed []order.Formed) {
	for _, f := range formed {
		u := &knowledge.Unit{Name: f.Name, Side: top.Side, Echelon: event.Platoon}
		for _, part := range top.All() {
			if !slices.Contains(f.Parts, part.Name) {
				continue
			}
			part.Parent.Parts = slices.DeleteFunc(part.Parent.Parts, func(o *knowledge.Unit) bool { return o == part })
			adopt(u, part)
		}
		slices.SortFunc(u.Parts, func(a, b *knowledge.Unit) int {
			return slices.Index(f.Parts, a.Name) - slices.Index(f.Parts, b.Name)
		})
		adopt(top, u)
	}
}

// number gives a side's units and people their ids, so that each unit's people are numbered together.
// Only blue is a company; the other sides' units stand alone.
func (r *Roster) number(top *knowledge.Unit, raised []Recruit) {
	pools := 0
	for _, u := range top.All() {
		if u == top && top.Side != event.Blue {
			continue
		}
		r.add(u)

		isCommander := len(u.Own) == 1 && raised[u.Own[0]-1].Force.Kind == scenario.Commander
		for i, id := range u.Own {
			r.People = append(r.People, raised[id-1])
			u.Own[i] = event.EntityID(len(r.People))
		}

		// The commander has the first pool of contacts, and each unit that reports to him has its own.
		switch {
		case u.IsSubUnit():
			u.Pool = u.Parent.Pool
		case u != top && !isCommander:
			pools++
			u.Pool = pools
		}
		if u.Parent == top && top.Side != event.Blue {
			u.Parent = nil
		}
	}
}

// addVehicles gives each of a side's vehicles a unit, outside the company. Those of a unit that has no people on foot
// are its parts, and share its pool. Any other has a pool of its own.
func (r *Roster) addVehicles(s *scenario.Scenario, side event.Side) {
	pool := 0
	for _, u := range r.Of(side) {
		pool = max(pool, u.Pool)
	}

	var fleet *knowledge.Unit
	for i := range s.Forces {
		f := &s.Forces[i]
		switch {
		case f.Side != side || s.People(*f) > 0:
		case f.Platform == nil:
			pool++
			fleet = r.add(
				&knowledge.Unit{Name: f.Name, Side: side, Echelon: f.Type.Echelon, Arm: f.Type.Arm, Pool: pool},
			)
		case fleet != nil && f.PartOf == fleet.Name:
			adopt(fleet, r.addVehicle(f, fleet.Pool))
		default:
			pool++
			vehicle := r.addVehicle(f, pool)
			if owner := r.Find(side, f.PartOf); owner != nil {
				owner.Vehicles = append(owner.Vehicles, vehicle)
			}
		}
	}
}

func (r *Roster) add(u *knowledge.Unit) *knowledge.Unit {
	r.Units = append(r.Units, u)
	u.ID = event.UnitID(len(r.Units))
	return u
}

func (r *Roster) addVehicle(f *scenario.Force, pool int) *knowledge.Unit {
	r.People = append(r.People, Recruit{
		Name:    f.Name,
		Force:   f,
		Member:  catalog.Member{Role: f.Platform.Name, Sensors: f.Platform.Sensors},
		Carries: f.Carries,
	})
	own := []event.EntityID{event.EntityID(len(r.People))}
	return r.add(&knowledge.Unit{Name: f.Name, Side: f.Side, Echelon: event.Vehicle, Own: own, Pool: pool})
}

// OperatorsOf lists those who can fly a drone, in the order that they would.
func (r *Roster) OperatorsOf(drone *scenario.Force) (operators []event.EntityID) {
	for i, p := range r.People {
		if p.Force.Side == drone.Side && p.Force.Name == drone.FlownBy {
			operators = append(operators, event.EntityID(i+1))
		}
	}
	return operators
}

// abreastM returns how far to the right of its unit's middle a vehicle keeps.
func (r *Roster) abreastM(vehicle *scenario.Force) float64 {
	const apartM = 30.0
	before, count := 0, 0
	for _, p := range r.People {
		if p.Force == vehicle {
			before = count
		}
		if vehicle.PartOf != "" && p.Force.Side == vehicle.Side && p.Force.PartOf == vehicle.PartOf {
			count++
		}
	}
	return geom.Mul(apartM, float64(before)-geom.Mul(0.5, float64(max(0, count-1))))
}

// Has reports whether an entity is one of the mission's own.
func (r *Roster) Has(id event.EntityID) bool { return id >= 1 && int(id) <= len(r.People) }

// ForceOf returns the force that one of the mission's entities comes from.
func (r *Roster) ForceOf(id event.EntityID) *scenario.Force { return r.People[id-1].Force }

// Trainee returns the soldier whom the trainee is: the last of the team that the mission puts him in, or else
// blue's commander. With neither he is nobody, and commands from the map alone.
func (r *Roster) Trainee() event.EntityID {
	var id event.EntityID
	for i, p := range r.People {
		commands := p.Force.Kind == scenario.Commander && p.Force.Side == event.Blue
		if p.Force.Trainee || commands && id == 0 {
			id = event.EntityID(i + 1)
		}
	}
	return id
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

// Lookup finds a side by name, or a unit and its side.
// Where two sides use a name it is blue's, unless the side's name comes before it.
func (r *Roster) Lookup(name string) (event.Side, *knowledge.Unit, error) {
	var names []string
	for _, side := range event.Sides {
		if text.Same(name, string(side)) || text.Same(name, string(side)+"s") {
			return side, nil, nil
		}
		names = append(names, string(side))
	}
	key := text.Key(name)
	for _, u := range r.Units {
		if key == text.Key(u.Name) || key == text.Key(string(u.Side)+" "+u.Name) {
			return u.Side, u, nil
		}
		names = append(names, u.Name)
	}
	return "", nil, text.Unknown("side or unit", name, names)
}

// Named returns the soldier with a name or a surname, or zero.
func (r *Roster) Named(name string) event.EntityID {
	for i, p := range r.People {
		if p.Force.Platform != nil {
			continue
		}
		_, surname, _ := strings.Cut(p.Name, " ")
		if text.Same(p.Name, name) || text.Same(surname, name) {
			return event.EntityID(i + 1)
		}
	}
	return 0
}
