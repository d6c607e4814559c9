package ledger

import (
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// Party is some people or vehicles. Its zero value is anyone.
type Party struct {
	// Name is how a sentence calls it.
	Name string
	Side event.Side
	// People is nil if the party is a whole side.
	People []*facts.Person
	// Who is set if it is one unit or one person.
	Who facts.Subject
}

// PartyOf returns the party of one unit or one person. A company is its whole side, with the vehicles.
func PartyOf(who facts.Subject) Party {
	if who.Person == nil && who.Unit.Echelon == event.Company {
		return SideParty(who.Side())
	}
	name := who.Name()
	if who.Person == nil && who.Side() == event.Red && who.Unit.IsTop() && who.Unit.Echelon != event.Vehicle {
		name = "the enemy's " + name
	}
	return Party{Name: name, Side: who.Side(), People: append([]*facts.Person{}, who.People()...), Who: who}
}

// SideParty returns the party of a whole side.
func SideParty(side event.Side) Party {
	names := map[event.Side]string{event.Blue: "our side", event.Red: "the enemy", event.Civilian: "the civilians"}
	return Party{Name: names[side], Side: side}
}

// WithSide returns the party, or a whole side if it is anyone.
func (p Party) WithSide(side event.Side) Party { return p.Or(SideParty(side)) }

// Or returns the party, or another if it is anyone.
func (p Party) Or(other Party) Party {
	if p.IsAnyone() {
		return other
	}
	return p
}

// With returns the people of both parties, which are of one side.
func (p Party) With(other Party) Party {
	return Party{Name: p.Name + " and " + other.Name, Side: p.Side, People: slices.Concat(p.People, other.People)}
}

// IsAnyone reports whether the party is the zero one.
func (p Party) IsAnyone() bool { return p.Side == "" }

// IsSide reports whether the party is a whole side.
func (p Party) IsSide() bool { return p.Side != "" && p.People == nil }

// One returns the party's only member, or nil if it is not one person or one vehicle.
func (p Party) One() *facts.Person {
	if len(p.People) == 1 {
		return p.People[0]
	}
	return nil
}

// Has reports whether someone is in the party. Someone who is not known is only in the zero one.
func (p Party) Has(who *facts.Person) bool {
	return p.IsAnyone() || who != nil && who.Side == p.Side && (p.People == nil || slices.Contains(p.People, who))
}

// did reports whether a row is by the party. What a unit does as a whole is by any party that has one of those who did
// it.
func (p Party) did(r *Row) bool {
	switch {
	case p.People == nil:
		return p.IsAnyone() || r.Side == p.Side
	case r.Deed == Succession && p.Who.Person == nil:
		return slices.ContainsFunc(r.Unit.People, p.Has)
	case r.By != nil:
		return p.Has(r.By)
	case r.Task != nil:
		members := r.Task.State(r.Start()).Members
		isMember := func(who *facts.Person) bool { return slices.Contains(members, who.Entity) }
		return slices.ContainsFunc(p.People, isMember)
	}
	return r.Side == p.Side && (r.Deed == Phase || r.Unit != nil && slices.ContainsFunc(r.Unit.People, p.Has))
}

// Span is the times from one to another, with both.
type Span struct{ From, To event.Tick }

// Holds reports whether a time is in the span.
func (s Span) Holds(t event.Tick) bool { return t >= s.From && t <= s.To }

// Fate narrows casualties to the dead or the living.
type Fate string

// The fates. For a vehicle they are destroyed and immobilised.
const (
	Dead  Fate = "killed"
	Alive Fate = "wounded"
)

// Filter picks rows of one table. Each field that is set narrows it.
type Filter struct {
	Deed   Deed
	By, To Party
	Means  []Means
	// Place is near where it happened, or where it was done from.
	Place *terrain.Place
	// From is where a shot was fired from.
	From *terrain.Place
	Span *Span
	Fate Fate
	// Tasks names those that are wanted. Without it, only those that were ordered or are drills are.
	Tasks []string
	// WithSteps takes in a task that is a step of another that is wanted.
	WithSteps bool
	// Keep is any further test.
	Keep func(*Row) bool
}

// Also adds a test to those that the filter has.
func (f *Filter) Also(passes func(*Row) bool) {
	earlier := f.Keep
	f.Keep = func(r *Row) bool { return (earlier == nil || earlier(r)) && passes(r) }
}

// Select returns the rows that a filter picks, as things stood at a time.
func (l *Ledger) Select(f Filter, now event.Tick) (rows []*Row) {
	for _, r := range l.tables[f.Deed] {
		if r.Start() > now {
			break
		}
		if f.isOfItsSort(r, now) && f.isWithin(r, now) && f.By.did(r) && f.isTo(r) && (f.Keep == nil || f.Keep(r)) {
			rows = append(rows, r)
		}
	}
	return rows
}

// isTo allows for fire at a place, which is at the other side although at nobody.
func (f Filter) isTo(r *Row) bool {
	return f.To.Has(r.To) || r.Deed == Shot && r.To == nil && f.To.IsSide() && r.Side.Opposes(f.To.Side)
}

func (f Filter) isOfItsSort(r *Row, now event.Tick) bool {
	switch {
	case f.Means != nil && !slices.Contains(f.Means, r.Means):
		return false
	case f.Fate != "" && r.HasEnded(now) != (f.Fate == Dead):
		return false
	case r.Task == nil:
		return true
	case f.Tasks == nil:
		return r.Task.Above == nil || f.WithSteps
	}
	for above := r.Task.Above; above != nil && !f.WithSteps; above = above.Above {
		if slices.Contains(f.Tasks, above.Name) {
			return false
		}
	}
	return slices.Contains(f.Tasks, r.Task.Name)
}

func (f Filter) isWithin(r *Row, now event.Tick) bool {
	switch {
	case f.Place != nil && !r.isAt(f.Place) && !r.wasGoingFor(f.Place):
		return false
	case f.From != nil && (r.From == nil || !IsNear(f.From, r.From.Flat())):
		return false
	case f.Span == nil:
		return true
	case r.Lingers > 0 && r.HasEnded(now):
		return r.Start() <= f.Span.To && r.End.Tick+r.Lingers >= f.Span.From
	case r.Deed == Task || r.Deed == Phase:
		return r.Start() <= f.Span.To && r.Until(now) >= f.Span.From
	case f.Fate == Dead:
		return f.Span.Holds(r.End.Tick)
	}
	return f.Span.Holds(r.Start())
}

// BesideM is how far from a place still counts as being at it. A place that is only a point takes in more ground.
func BesideM(place *terrain.Place) float64 {
	const besideM, aroundM = 15, 50
	if place.Kind == terrain.KindPoint {
		return aroundM
	}
	return besideM
}

// IsNear reports whether a point counts as being at a place.
func IsNear(place *terrain.Place, at geom.Vec) bool { return place.Dist(at) <= BesideM(place) }

func (r *Row) isAt(place *terrain.Place) bool {
	switch body := r.Event.Body.(type) {
	case *event.RoomEntered:
		return place.Building == nil || strings.Contains(body.Building, place.Building.Name)
	case *event.Radio:
		return strings.Contains(body.Text, place.Name)
	default:
	}
	if r.Task != nil && r.Task.Mentions(place.Name) {
		return true
	}
	if r.At == nil {
		return r.Task == nil
	}
	return IsNear(place, r.At.Flat()) || r.Deed == Shot && IsNear(place, r.From.Flat())
}

// wasGoingFor reports whether a casualty fell while his unit was assaulting a place.
func (r *Row) wasGoingFor(place *terrain.Place) bool {
	if r.Deed != Casualty || r.To.Unit == nil {
		return false
	}
	duty := r.To.Unit.Top().Duty(r.Start() - event.Second)
	if duty == nil || duty.Root().Target != place.Spoken {
		return false
	}
	return slices.Contains([]string{"assault", "attack", "seize", "clear area", "clear building"}, duty.Root().Name)
}
