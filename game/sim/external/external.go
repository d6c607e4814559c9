// Package external puts the entities of other simulators into the world, and updates them from those simulators'
// messages.
package external

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"hotwash/ai/control"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/sea"
	"hotwash/internal/model/world"
)

const (
	// mostEntities is how many entities other programs can add in one run.
	mostEntities = 20_000
	// An update is logged only if it puts an entity this far from where it was expected, or turns it this much.
	noticedM   = 0.1
	noticedDeg = 1.5
	// The units of other programs' entities are numbered from firstUnit, well clear of the units that the planners
	// form.
	firstUnit = 1_000_000
	// furthestM keeps a position within what a frame can store, and short of the far-off coordinates where ships' deck
	// plans are laid out (see geom.Berth).
	furthestM = 90_000
	// markingLen is how many characters of a name the DIS protocol carries.
	markingLen = 11
)

// Entities is every entity that another program moves.
type Entities struct {
	world   *world.World
	control *control.AI
	byKey   map[event.Key]*world.Entity
	// expected holds the mission's own vehicles that other programs move. own counts all the mission's own entities.
	expected []*world.Entity
	own      int
	// homes holds where each of the expected vehicles started.
	homes map[*world.Entity]geom.Deck
}

// New starts tracking the outside entities of a world. The mission's own entities must all have been enrolled.
func New(w *world.World, ai *control.AI) *Entities {
	g := &Entities{
		world:    w,
		control:  ai,
		byKey:    map[event.Key]*world.Entity{},
		expected: slices.Clone(w.Outsiders),
		own:      len(w.Entities()),
		homes:    map[*world.Entity]geom.Deck{},
	}
	decks := w.Map.Decks
	for _, e := range g.expected {
		g.homes[e] = geom.NewDeck(decks.ToMap(e.Pos.At(e.Z)), decks.Facing(e.Pos.Vec, e.Facing).Heading(), 0, 0)
	}
	return g
}

func (g *Entities) find(k event.Key) *world.Entity {
	p := g.byKey[k]
	id := int(k.Ours())
	if id >= 1 && id <= g.own {
		p = g.world.Entities()[id-1]
	}
	if p == nil || p.Absent {
		return nil
	}
	return p
}

// Take logs a message from another program, and applies it. It drops a message that is out of range, or that tells
// nothing new.
func (g *Entities) Take(said event.Outside) {
	w, p := g.world, g.byKey[said.Key]
	log := func() event.ID { return w.Log.Add(&said, event.First) }
	present := p != nil && !p.Absent
	switch {
	case !isValid(said):
	case said.Says == event.SaysState:
		g.restate(p, said)
	case said.Says == event.SaysWords:
		w.Log.Add(
			&event.Radio{
				Side: cmp.Or(said.Side, event.Blue),
				From: said.Name,
				Kind: event.RadioMessage,
				Text: said.Text,
			},
			log(),
		)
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
	case said.Says == event.SaysGone: // a mission's own vehicle stays, as it may have riders
		last := p.Outside.Outside
		if last.At != nil {
			last.At, last.Velocity = new(p.Outside.Reckon(w.Now)), geom.Vec3{}
		}
		w.Restate(p, last, nil, log())
	}
}

// isValid reports whether a message has another program's key, and only numbers that a frame can store.
func isValid(said event.Outside) bool {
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

// restate applies a message that gives an entity's state. e is nil if the message's key is new.
func (g *Entities) restate(e *world.Entity, said event.Outside) {
	w, logged := g.world, said
	e = cmp.Or(e, g.claim(said))
	isShip := e != nil && e.IsShip()
	if e != nil && !isShip && said.Motion != nil {
		said = moved(said, g.homes[e])
	}
	carrier := g.carrierOf(e, said)

	switch {
	case said.At == nil && !isShip:
	case e == nil && len(w.Entities()) >= g.own+mostEntities:
	case e == nil:
		cause := w.Log.Add(&logged, event.First)
		w.Restate(g.admit(said, cause), said, carrier, cause)
	case e.Absent && int(e.ID) <= g.own: // a reinforcement that has not been called
	case e.Absent || carrier != e.Carrier || !g.expects(e.Outside, said):
		w.Restate(e, said, carrier, w.Log.Add(&logged, event.First))
	}
}

// carrierOf returns the vehicle that an entity, which may be new, is said to be on. Only a person can ride.
func (g *Entities) carrierOf(e *world.Entity, said event.Outside) *world.Entity {
	isPerson := said.Role == "" && (e == nil || e.IsPerson())
	carrier := g.find(said.Carrier)
	if !isPerson || carrier == nil || carrier.IsPerson() {
		return nil
	}
	return carrier
}

// moved returns a state with its six-degree motion added to its position. If the state has no position, the motion is
// added to home, where the mission put the entity.
func moved(said event.Outside, home geom.Deck) event.Outside {
	course, z := home.Level(), home.Origin.Z
	if said.At != nil {
		course = geom.Axes{Origin: said.At.Flat(), Forward: geom.Dir(said.HeadingDeg)}
		z = said.At.Z
	}

	// A ship's motions are reckoned ahead, to port and up.
	inAxes := func(motion [6]float64) geom.Vec { return geom.V(-motion[sea.Sway], motion[sea.Surge]) }
	offset, rates := said.Motion[0], said.Motion[1]
	drift := geom.Axes{Forward: course.Forward}.ToMap(inAxes(rates)).At(rates[sea.Heave])

	said.At = new(course.ToMap(inAxes(offset)).At(z + offset[sea.Heave]))
	said.HeadingDeg = course.Forward.Heading() - geom.Mul(offset[sea.Yaw], geom.Degrees)
	said.Velocity = said.Velocity.Along(drift, 1)
	said.Motion = nil
	return said
}

// expects reports whether an update tells nothing that dead reckoning from the last one did not predict.
func (g *Entities) expects(was *world.Outside, said event.Outside) bool {
	const noticedMps = 0.2
	if was.At == nil || said.At == nil || said.Motion != nil {
		return false
	}
	looksSame := was.Stance == said.Stance && was.Health == said.Health && was.Running == said.Running
	if !looksSame || math.Abs(math.Remainder(was.HeadingDeg-said.HeadingDeg, 360)) > noticedDeg {
		return false
	}
	if g.find(said.Carrier) != nil {
		return was.Offset.Dist(said.Offset) < noticedM
	}
	return was.Reckon(g.world.Now).Dist(*said.At) < noticedM && was.Velocity.Dist(said.Velocity) < noticedMps
}

// claim binds a new key to the expected vehicle that has the same name, and returns that vehicle or nil. A name that
// fills a DIS marking may have been cut short, so it need only match the start.
func (g *Entities) claim(said event.Outside) *world.Entity {
	mayBeCutShort := len(said.Name) == markingLen
	for _, e := range g.expected {
		startsIt := strings.HasPrefix(text.Key(e.Name), text.Key(said.Name))
		if text.Same(e.Name, said.Name) || mayBeCutShort && startsIt {
			g.byKey[said.Key] = e
			return e
		}
	}
	return nil
}

// admit brings a stranger into the world, in a unit of his own.
func (g *Entities) admit(said event.Outside, cause event.ID) *world.Entity {
	w := g.world
	e := g.newStranger(said)
	e.Facing = geom.Dir(said.HeadingDeg)
	e.Outside = &world.Outside{Loose: g.own == 0}

	role, echelon := "outsider", event.Team
	if !e.IsPerson() {
		role, echelon = e.Platform().Name, event.Vehicle
	}
	w.Enrol(e)
	w.Arrive(e, said.At.Flat().On(geom.Ground), world.Introduction{Role: role}, cause)
	w.Log.Add(&event.UnitCreated{
		Unit:      event.UnitID(firstUnit + e.ID),
		Name:      e.Name,
		Side:      e.Side,
		Echelon:   echelon,
		Members:   []event.EntityID{e.ID},
		Leader:    e.ID,
		Formation: event.NoFormation,
	}, cause)

	g.control.AdmitStranger(e)
	g.byKey[said.Key] = e
	return e
}

func (g *Entities) newStranger(said event.Outside) *world.Entity {
	w := g.world
	side := cmp.Or(said.Side, event.Civilian)
	platform := w.Catalog.Platform(said.Role)
	if platform != nil && !platform.Floats() {
		return w.NewVehicle(said.Name, side, platform)
	}

	e := w.NewPerson(said.Name, side)
	if side != event.Civilian {
		e.Arms.Weapon = w.Catalog.SmallArm()
	}
	return e
}
