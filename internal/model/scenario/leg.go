package scenario

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// Leg is where one command of a plan is expected to take a unit.
type Leg struct {
	Unit    string
	Echelon event.Echelon
	Arm     event.Arm
	// Phase is -1 for the place where the unit starts.
	Phase int
	Path  geom.Path
	// By is the vehicle that it goes in, or is. If the command names vehicles, they have Seats for so many People.
	By            *catalog.Platform
	Seats, People int
	// NoWay is set if there is no route, and Path is then a straight line.
	NoWay bool
	// MovingS is how many seconds the path takes, by the going on it and with no halts.
	MovingS float64
	// WaitS is how many seconds the order says to stay.
	WaitS float64
	// Begins and Ends are when it should, if nothing goes wrong.
	Begins, Ends event.Tick
	// ExposedM is how much of the path the suspected enemy can see from close range.
	ExposedM float64
	Task     string
	Target   *terrain.Place
	// FiresOn is the place that the unit fires on from the end of the path, if any.
	FiresOn *terrain.Place
	// Indoors is set if it fires from a building.
	Indoors bool
	// PlacesFire is set if the unit fires on its target from places that its leader will choose, as in an attack.
	PlacesFire bool
	// HoldsForFriends is set if it calls for bombs that will not be fired with friends close to the target.
	HoldsForFriends bool
	// ReachM is the range of the unit's furthest-reaching weapon.
	ReachM float64
	// Refusal is why the unit will turn the order down, if that does not depend on the ground.
	Refusal string
}

// End returns where the leg ends.
func (l Leg) End() geom.Vec { return l.Path[len(l.Path)-1] }

// Lifts returns how many trips its vehicles must make, at the least.
func (l Leg) Lifts() int { return max(1, (l.People+l.Seats-1)/max(1, l.Seats)) }

// At returns where the leg should have got to by a time.
func (l Leg) At(t event.Tick) geom.Vec {
	if t >= l.Ends || l.MovingS == 0 {
		return l.End()
	}
	goingS := (l.Ends - l.Begins).Seconds() - l.WaitS
	return l.Path.At(l.Path.Len() * geom.Clamp((t-l.Begins).Seconds()/goingS, 0, 1))
}
