// Package knowledge is what one side knows: its own people and units, what they
// have seen and heard, and what they have been told to do. The command AI reads
// nothing else about the fight.
package knowledge

import (
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// Side is one side's knowledge at one moment.
type Side struct {
	Side event.Side
	Now  event.Tick
	// Catalog is no secret.
	Catalog *catalog.Catalog
	// Members is in order of entity, with no gaps.
	Members []Member
	// Pools holds the commander's contacts first, then those of each unit under him.
	Pools []*Pool
	// Entered gives, by room, the event of the side's first entry, or zero.
	Entered []event.ID
	// BaysEntered holds the middle of each bay of a trench that any of the side has been in.
	BaysEntered []geom.Vec
	// Suspected lists the places that the order warns of.
	Suspected []*terrain.Place
	// Supplies lists the places where there is ammunition.
	Supplies []*terrain.Place
	Fires    Fires
	// Barriers is the obstacles that it knows of, and Found says for each how it came to.
	Barriers *terrain.Barriers
	Found    []Finding
	// VisibilityM is how far the weather lets anyone see.
	VisibilityM float64
	Flags       []Flag
	// Decks says where every ship is, which is no secret at sea.
	Decks geom.Decks

	// onTheAir holds the reports that have been sent and have not yet arrived, the oldest first.
	onTheAir []*Pool
}

// Finding is how a side came to know of an obstacle.
type Finding struct {
	Event event.ID
	// By found it. He is zero if the side laid it, or knew of it from the start.
	By event.EntityID
}

// Flag is a side's flag in the game of capture the flag.
type Flag struct {
	Name   string
	Side   event.Side
	Home   *terrain.Place
	At     geom.Vec
	State  event.FlagState
	Bearer event.EntityID
}

// Member is one of the side's own people or vehicles.
type Member struct {
	Entity event.EntityID
	Name   string
	Pool   int
	Pos    geom.Pos
	Health event.Health
	// Casualty is the event that last hurt him, and HurtAt the time of the first.
	Casualty             event.ID
	HurtAt               event.Tick
	Weapon               string
	Ammo, Issued         int
	Pinned               bool
	Kit                  catalog.Kit
	Treated, Surrendered bool
	// Urgent is set for a casualty who will die unless he is evacuated.
	Urgent bool
	// Heavy is his second weapon, or nil.
	Heavy *catalog.Weapon
	Trade catalog.Trade
	// Origin is where he came onto the map.
	Origin geom.Pos
	// Hole is the fighting position that he has dug or begun, or zero. DugIn is set while he has no more to dig.
	Hole  geom.Pos
	DugIn bool
	// Escorting is set while he is away with prisoners, and nobody waits for him.
	Escorting bool
	// Absent is set until a reinforcement arrives.
	Absent bool
	// HurtByFriend is set if his own side hit him.
	HurtByFriend bool
	// ShotAt is when a round last came near him. Strain is his suppression over the last minutes, from 0 to 1.
	ShotAt event.Tick
	// Bomb is the burst that last came near him, if the last thing that did was one.
	Bomb   event.ID
	Strain float64
	// StalkedAt is when a round that could pierce a vehicle's armour was last fired at it, and StalkedFrom its
	// direction.
	StalkedAt   event.Tick
	StalkedFrom geom.Vec
	// FiredAt is when he last fired.
	FiredAt event.Tick
	// SightM is how far off he can see a person, in the light that there is.
	SightM float64
	// Resolve is what his training adds to morale.
	Resolve float64
	// Carrier is the vehicle that he is aboard.
	Carrier event.EntityID
	// SetDown is where he last got off one.
	SetDown Landing
	// HandedOver is set, by the command AI, for a casualty who has been evacuated and is no longer his unit's to carry.
	HandedOver bool
	Vehicle    Vehicle

	// Directive is the one that he is following, and Post where it sends him.
	Directive int
	Post      geom.Pos
	Watch     geom.Vec
	// FiresOn is the place that he is in position to suppress, or nil.
	FiresOn *terrain.Place
	Arrived bool
	// Errands counts those that he has still to do.
	Errands int
	// Blocked is set when he has given up finding a way to his post.
	Blocked bool
	// Progressed is when he last made ground.
	Progressed event.Tick
	// Decided is his latest decision about what to do.
	Decided event.ID
}

// Vehicle is what is known of a member that is one. Its platform is nil for a person.
type Vehicle struct {
	*catalog.Platform
	Facing        geom.Vec
	Seats, Riders int
	// Stores is set if it carries ammunition for others.
	Stores           bool
	AtRest, Immobile bool
	// Loading is set while it stands for people to get on or off.
	Loading bool
	// Mishap is what stopped it, if it is immobile.
	Mishap event.Mishap
	// Roping is set while it hovers with its ropes down.
	Roping bool
	// These are the speeds that a ship can be ordered to make.
	LeastKnots, TopKnots float64
	// Reached is the place that it was last sent for, once it has stopped there or as near as it could.
	Reached *terrain.Place
	// AbreastM is how far to the right of its unit's middle it keeps.
	AbreastM float64
	Drone    Drone
}

// Drone is what is known of a vehicle that is one.
type Drone struct {
	// Operator is zero if nobody is left to fly it.
	Operator event.EntityID
	// HeightM is zero while it is packed.
	HeightM float64
	// Jammed is set while its link is cut, and for a while afterwards.
	Jammed bool
	// FlyingS is how long it could still fly, on all its batteries.
	FlyingS float64
}

// IsDrone reports whether the member is one.
func (m *Member) IsDrone() bool { return m.Vehicle.Platform != nil && m.Vehicle.IsDrone() }

// Landing is where someone was set down, and the place that his vehicle had been sent for.
type Landing struct {
	At  geom.Vec
	For *terrain.Place
}

// Fit reports whether he can act.
func (m *Member) Fit() bool { return m.Health == event.Fit && m.Living() }

// Afoot reports whether he is fit and aboard nothing.
func (m *Member) Afoot() bool { return m.Fit() && m.Carrier == 0 }

// Living reports whether he is alive, on the map and still the side's.
func (m *Member) Living() bool { return m.Health != event.Killed && !m.Surrendered && !m.Absent }

// Wounded reports whether he is alive and must be carried.
func (m *Member) Wounded() bool { return m.Living() && !m.Fit() }

// Member returns one of the side's people.
func (s *Side) Member(id event.EntityID) *Member { return &s.Members[id-s.Members[0].Entity] }

// Fit returns those of some people who are fit.
func (s *Side) Fit(people []event.EntityID) []event.EntityID {
	return slices.DeleteFunc(slices.Clone(people), func(id event.EntityID) bool { return !s.Member(id).Fit() })
}

// FitCount counts them.
func (s *Side) FitCount(people []event.EntityID) int {
	count := 0
	for _, id := range people {
		if s.Member(id).Fit() {
			count++
		}
	}
	return count
}

// CopyTo brings the side's one copy up to date, which begins empty. The two share nothing that changes.
func (s *Side) CopyTo(into *Side) {
	into.Side = s.Side
	into.Now = s.Now
	into.Catalog = s.Catalog
	into.Suspected = s.Suspected
	into.Supplies = s.Supplies
	into.Barriers = s.Barriers
	into.VisibilityM = s.VisibilityM
	into.Found = append(into.Found[:0], s.Found...)
	s.Fires.copyTo(&into.Fires)

	into.Flags = append(into.Flags[:0], s.Flags...)
	into.Members = append(into.Members[:0], s.Members...)
	into.Decks = append(into.Decks[:0], s.Decks...)
	into.Entered = append(into.Entered[:0], s.Entered...)
	into.BaysEntered = append(into.BaysEntered[:0], s.BaysEntered...)

	for len(into.Pools) < len(s.Pools) {
		into.Pools = append(into.Pools, &Pool{})
	}
	for i, pool := range s.Pools {
		pool.update(into.Pools[i])
	}
}

// Unit is a unit as it was organised at the start. It does not change during a run.
type Unit struct {
	ID      event.UnitID
	Name    string
	Side    event.Side
	Echelon event.Echelon
	Arm     event.Arm
	Parent  *Unit
	Parts   []*Unit
	// Own lists the people who are in none of its parts, the most senior first.
	Own []event.EntityID
	// Vehicles lists those of a unit on foot that has its own. They are units too, but not its parts.
	Vehicles []*Unit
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

// ActsAs returns the echelon whose tasks it can do. A unit that is all vehicles does what a vehicle can.
func (u *Unit) ActsAs() event.Echelon {
	if u.IsFleet() {
		return event.Vehicle
	}
	return u.Echelon
}

// IsFleet reports whether the unit is made of vehicles, as a tank platoon is.
func (u *Unit) IsFleet() bool { return len(u.Parts) > 0 && u.Parts[0].Echelon == event.Vehicle }
