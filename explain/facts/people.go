package facts

import (
	"slices"

	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
)

// Person holds the events of one person, or of one vehicle, whose crew answers questions as one.
type Person struct {
	*event.EntityCreated
	Created *event.Event
	// Unit is the smallest unit that they are in.
	Unit *Unit
	// Shots holds the rounds fired. Casualties holds a person's wounds and death, or the damage to a vehicle.
	Shots, Casualties History
	// Rides holds his mounts and dismounts, Supplies the ammunition that he was given or gave away, and Fate his first
	// aid or surrender.
	Rides, Supplies, Fate History
	Decisions             map[event.Topic]History
	// Controls holds the inputs with which the trainee controlled this soldier in first person.
	Controls History
	// FiredBefore counts his rounds that were trimmed off the start of the recording.
	FiredBefore int

	platform *catalog.Platform
	arm      *catalog.Weapon
	// exchanges holds each time that he changed his own weapon for another man's.
	exchanges []exchange
}

func (index *Index) addPerson(e *event.Event, created *event.EntityCreated) {
	p := &Person{
		EntityCreated: created,
		Created:       e,
		Decisions:     map[event.Topic]History{},
		arm:           index.Catalog.Weapon(created.Weapon),
	}
	if created.Kind != event.KindPerson {
		p.platform = index.Catalog.Platform(created.Role)
	}

	index.people[created.Entity] = p
	if p.IsVehicle() {
		index.Vehicles = append(index.Vehicles, p)
	} else {
		index.People = append(index.People, p)
	}
}

func (index *Index) fileByPerson(e *event.Event) {
	switch b := e.Body.(type) {
	case *event.EntityCreated:
		index.addPerson(e, b)
	case *event.Takeover:
		index.fileTakeover(e, b)
	case event.Personal:
		_, isShot := b.(*event.Fire)
		if p := index.people[b.Who()]; p != nil {
			index.filePersonal(p, e)
		} else if isShot && b.Who() == 0 { // the shot was only heard, so its shooter is unknown
			index.Fire = index.Fire.with(e)
		}
	case *event.Order:
		if b.Controls != nil && index.people[b.Controls.Entity] != nil {
			p := index.people[b.Controls.Entity]
			p.Controls = append(p.Controls, e)
		}
	case *event.Decision:
		if p := index.people[b.Entity]; p != nil {
			p.Decisions[b.Topic] = append(p.Decisions[b.Topic], e)
		}
	default:
	}
}

func (index *Index) filePersonal(p *Person, e *event.Event) {
	switch e.Body.(type) {
	case *event.Fire:
		p.Shots = append(p.Shots, e)
		index.Fire = index.Fire.with(e)
	case *event.Launch:
		index.Launches = append(index.Launches, e)
	case *event.Casualty:
		p.Casualties = append(p.Casualties, e)
		index.Casualties = append(index.Casualties, e)
	case *event.Damage:
		p.Casualties = append(p.Casualties, e)
		index.Damage = append(index.Damage, e)
	case *event.Mount, *event.Dismount:
		p.Rides = append(p.Rides, e)
	case *event.Ammunition:
		p.Supplies = append(p.Supplies, e)
	case *event.Aid, *event.Surrender:
		p.Fate = append(p.Fate, e)
	}
}

// IsVehicle tells a vehicle from a person.
func (p *Person) IsVehicle() bool { return p.Platform() != nil }

// IsShip tells a ship from any other vehicle, and from a person.
func (p *Person) IsShip() bool { return p.IsVehicle() && p.Platform().Floats() }

// IsDrone tells a drone from any other vehicle, and from a person.
func (p *Person) IsDrone() bool { return p.IsVehicle() && p.Platform().IsDrone() }

// Platform returns a vehicle's entry in the catalog, or nil for a person.
func (p *Person) Platform() *catalog.Platform { return p.platform }

// Arm returns the catalog's entry for the person's own weapon, or nil if he has none.
func (p *Person) Arm() *catalog.Weapon { return p.arm }

// HasAutomatic reports whether his own weapon is a machine gun of any kind.
func (p *Person) HasAutomatic() bool { return p.arm != nil && p.arm.Automatic }

// IsRound reports whether the entity is a round in flight from another simulator.
func (p *Person) IsRound() bool { return p.IsVehicle() && p.Role == catalog.OutsideMunition }

// Surrender returns the event in which a person gave himself up, if he has by a time.
func (p *Person) Surrender(t event.Tick) *event.Event {
	for _, e := range p.Fate.Until(t) {
		if _, yielded := e.Body.(*event.Surrender); yielded {
			return e
		}
	}
	return nil
}

// Health returns a person's state at a time.
func (p *Person) Health(t event.Tick) event.Health {
	e := p.Casualties.Until(t).Last()
	if e == nil {
		return event.Fit
	}
	if damage, ok := e.Body.(*event.Damage); ok {
		return damage.Kill.Health()
	}
	return e.Body.(*event.Casualty).Health
}

// Held returns the state of the trainee's controls for this soldier at a time, or nil if the trainee was not
// controlling him.
func (p *Person) Held(t event.Tick) *event.Controls {
	e := p.Controls.Until(t).Last()
	if e != nil && e.Body.(*event.Order).Controls.Act != event.LetGo {
		return e.Body.(*event.Order).Controls
	}
	return nil
}

// Strength is a count of people by health. Casualties stay in their unit.
type Strength struct{ Total, Killed, Wounded, Surrendered int }

// Fit counts those who are neither hurt nor prisoners.
func (s Strength) Fit() int { return s.Total - s.Killed - s.Wounded - s.Surrendered }

// StrengthOf counts some people at a time.
func StrengthOf(people []*Person, t event.Tick) Strength {
	var s Strength
	for _, p := range people {
		if p.Created.Tick > max(0, t) {
			continue
		}
		s.Total++
		health := p.Health(t)
		switch {
		case health == event.Killed:
			s.Killed++
		case health == event.Wounded:
			s.Wounded++
		case p.Surrender(t) != nil:
			s.Surrendered++
		}
	}
	return s
}

// Side lists the people and vehicles of a side.
func (index *Index) Side(side event.Side) []*Person {
	return slices.DeleteFunc(slices.Concat(index.People, index.Vehicles), func(p *Person) bool {
		return p.Side != side
	})
}
