// Package external brings what other programs say of their entities into the world.
package external

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"hotwash/ai/control"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
)

const (
	// most is how many entities other programs can bring in one run.
	most = 20_000
	// A word is logged only if it moves an entity this far from where it was expected, or turns it this much.
	noticedM   = 0.1
	noticedDeg = 1.5
	// A stranger's unit is numbered from here, well clear of those that the planners form.
	firstUnit = 1_000_000
	// furthestM keeps a place within what a frame can hold, and off the ships' berths.
	furthestM = 90_000
	// markingLen is how much of a name DIS carries.
	markingLen = 11
)

// Guests is every entity that another program moves.
type Guests struct {
	world   *world.World
	control *control.AI
	byKey   map[event.Key]*world.Entity
	// expected holds the mission's own outside vehicles, and own counts all of its entities.
	expected []*world.Entity
	own      int
	// homes is where each of the first started.
	homes map[*world.Entity]geom.Deck
}

// New returns those of a world whose own entities have all been enrolled.
func New(w *world.World, ai *control.AI) *Guests {
	g := &Guests{world: w, control: ai, byKey: map[event.Key]*world.Entity{}, expected: slices.Clone(w.Outsiders), own: len(w.Entities), homes: map[*world.Entity]geom.Deck{}}
	for _, p := range g.expected {
		g.homes[p] = geom.NewDeck(w.Map.Decks.ToMap(p.Pos.At(p.Z)), w.Map.Decks.Facing(p.Pos.Vec, p.Facing).Heading(), 0, 0)
	}
	return g
}

func (g *Guests) find(k event.Key) *world.Entity {
	p := g.byKey[k]
	id := int(k.Ours())
	if id >= 1 && id <= g.own {
		p = g.world.Entities[id-1]
	}
	if p == nil || p.Absent {
		return nil
	}
	return p
}

// Take logs what was said, and carries it out. It drops what is senseless, or only what was expected.
func (g *Guests) Take(said event.Outside) {
	w, p := g.world, g.byKey[said.Key]
	log := func() event.ID { return w.Log.Add(&said, event.First) }
	present := p != nil && !p.Absent
	switch {
	case !sound(said):
	case said.Says == event.SaysState:
		g.restate(p, said)
	case said.Says == event.SaysWords:
		w.Log.Add(&event.Radio{Side: cmp.Or(said.Side, event.Blue), From: said.Name, Kind: event.RadioMessage, Text: said.Text}, log())
	case said.Says == event.SaysBurst && said.At != nil:
		w.Shell(g.find(said.Target), said, log())
	case !present:
	case said.Says == event.SaysFire && said.At != nil:
		g.control.HearShot(p, w.Incoming(p, g.find(said.Target), said, log()))
	case said.Says == event.SaysCollision:
		log()
	case said.Says == event.SaysGone && int(p.ID) > g.own:
		log()
		w.Withdraw(p)
	case said.Says == event.SaysGone: // one of the mission's stays where it is, as it may have riders
		last := p.Outside.Outside
		if last.At != nil {
			last.At, last.Velocity = new(p.Outside.Reckon(w.Now)), geom.Vec3{}
		}
		w.Restate(p, last, nil, log())
	}
}

// sound reports whether every figure is one that a frame can hold.
func sound(said event.Outside) bool {
	at := *cmp.Or(said.At, &geom.Vec3{})
	figures := []float64{said.HeadingDeg}
	for _, v := range [...]geom.Vec3{at, said.Velocity.Scale(20), said.Offset.Scale(100), said.To} {
		figures = append(figures, v.X, v.Y, v.Z)
	}
	for _, row := range cmp.Or(said.Motion, &[3][6]float64{}) {
		figures = append(figures, row[:]...)
	}
	return said.Key.Ours() == 0 && !slices.ContainsFunc(figures, func(v float64) bool {
		return !(math.Abs(v) < furthestM)
	})
}

func (g *Guests) restate(p *world.Entity, said event.Outside) {
	w, logged := g.world, said
	p = cmp.Or(p, g.claim(said))
	if p != nil && !p.IsShip() && said.Motion != nil {
		said = moved(said, g.homes[p])
	}
	carrier := g.find(said.Carrier)
	if carrier != nil && (carrier.Craft == nil || carrier == p || carrier.Carrier != nil || said.Role != "" || p != nil && p.Craft != nil) {
		carrier = nil
	}
	switch {
	case said.At == nil && (p == nil || !p.IsShip()), p == nil && len(w.Entities) >= g.own+most:
	case p == nil:
		cause := w.Log.Add(&logged, event.First)
		w.Restate(g.admit(said, cause), said, carrier, cause)
	case p.Absent && int(p.ID) <= g.own: // a reinforcement that has not been called
	case p.Absent || carrier != p.Carrier || !g.expects(p.Outside, said):
		w.Restate(p, said, carrier, w.Log.Add(&logged, event.First))
	}
}

// moved returns a state with its motion added to its place. With no place, that is where the mission put it.
func moved(said event.Outside, home geom.Deck) event.Outside {
	course := home.Level()
	z := home.Origin.Z
	if said.At != nil {
		course = geom.Axes{Origin: said.At.Flat(), Forward: geom.Dir(said.HeadingDeg)}
		z = said.At.Z
	}
	pos := said.Motion[0]
	vel := said.Motion[1]
	said.At, said.HeadingDeg = new(course.ToMap(geom.V(-pos[1], pos[0])).At(z+pos[2])), course.Forward.Heading()-geom.Mul(pos[5], geom.Degrees)
	said.Velocity, said.Motion = said.Velocity.Along(geom.Axes{Forward: course.Forward}.ToMap(geom.V(-vel[1], vel[0])).At(vel[2]), 1), nil
	return said
}

// expects reports whether a word tells nothing new.
func (g *Guests) expects(was *world.Outside, said event.Outside) bool {
	if was.At == nil || said.At == nil || said.Motion != nil || was.Stance != said.Stance || was.Health != said.Health || was.Running != said.Running ||
		math.Abs(math.Remainder(was.HeadingDeg-said.HeadingDeg, 360)) > noticedDeg {
		return false
	}
	if g.find(said.Carrier) != nil {
		return was.Offset.Dist(said.Offset) < noticedM
	}
	return was.Reckon(g.world.Now).Dist(*said.At) < noticedM && was.Velocity.Dist(said.Velocity) < 0.2
}

// claim finds the mission's own vehicle that has a newcomer's name, as far as a marking can hold that.
func (g *Guests) claim(said event.Outside) *world.Entity {
	for _, p := range g.expected {
		if text.Same(p.Name, said.Name) || len(said.Name) == markingLen && strings.HasPrefix(text.Key(p.Name), text.Key(said.Name)) {
			g.byKey[said.Key] = p
			return p
		}
	}
	return nil
}

// admit brings a stranger into the world, in a unit of his own.
func (g *Guests) admit(said event.Outside, cause event.ID) *world.Entity {
	w, v := g.world, g.world.Values
	p := &world.Entity{Name: said.Name, Side: cmp.Or(said.Side, event.Civilian), Facing: geom.Dir(said.HeadingDeg), Training: v.Soldier, Outside: &world.Outside{Loose: g.own == 0}}
	role, echelon := "outsider", event.Team
	model := catalog.Named(said.Role)
	if model != nil && !model.Floats {
		p.Craft = &world.Craft{Platform: model, Performance: cmp.Or(v.Vehicles[model.Name], v.Vehicles[catalog.Models[0].Name])}
		p.Weapon = v.Weapon(model.Gun)
		role = model.Name
		echelon = event.Vehicle
	} else if p.Side != event.Civilian {
		p.Weapon = &v.Rifle
	}
	w.Enrol(p)
	w.Arrive(p, said.At.Flat().On(geom.Ground), role, cause)
	w.Log.Add(&event.UnitCreated{Unit: event.UnitID(firstUnit + p.ID), Name: p.Name, Side: p.Side, Echelon: echelon, Members: []event.EntityID{p.ID}, Leader: p.ID, Formation: event.NoFormation}, cause)
	g.control.AdmitStranger(p)
	g.byKey[said.Key] = p
	return p
}
