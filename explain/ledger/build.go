package ledger

import (
	"cmp"
	"slices"

	"hotwash/explain/facts"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
)

// builder fills a ledger from the events, in their order.
type builder struct {
	*Ledger
	casualties map[event.EntityID]*Row
	phases     map[event.Side]*Row
	leaders    map[event.UnitID]event.EntityID
}

// New lays out all that an index holds now.
func New(index *facts.Index) *Ledger {
	b := builder{
		Ledger:     &Ledger{index: index, tables: map[Deed][]*Row{}, shots: map[event.ID]*Row{}},
		casualties: map[event.EntityID]*Row{},
		phases:     map[event.Side]*Row{},
		leaders:    map[event.UnitID]event.EntityID{},
	}
	for _, e := range index.All() {
		b.enterFighting(e)
		b.enterCommand(e)
		b.enterWork(e)
	}
	for _, rows := range b.tables { // in a live exercise, some events come late
		slices.SortStableFunc(rows, func(x, y *Row) int { return cmp.Compare(x.Start(), y.Start()) })
	}
	return b.Ledger
}

// add enters a row that is by one entity and to another. Either may be zero.
func (b *builder) add(deed Deed, e *event.Event, by, to event.EntityID) *Row {
	r := &Row{Deed: deed, Event: e, By: b.index.Person(by), To: b.index.Person(to)}
	if r.By != nil {
		r.Unit, r.Side = r.By.Unit, r.By.Side
	}
	b.tables[deed] = append(b.tables[deed], r)
	return r
}

// addOf enters a row that is by a unit as a whole, or by its side if there is none.
func (b *builder) addOf(deed Deed, e *event.Event, unit event.UnitID, side event.Side) *Row {
	r := b.add(deed, e, 0, 0)
	r.Unit, r.Side = b.index.Unit(unit), side
	if r.Unit != nil {
		r.Side = r.Unit.Side
	}
	return r
}

func (b *builder) enterFighting(e *event.Event) {
	switch body := e.Body.(type) {
	case *event.Fire:
		r := b.add(Shot, e, body.Shooter, cmp.Or(body.Struck, body.Target))
		r.At, r.From = &body.To.Vec3, &body.From.Vec3
		r.Weapon, r.Means = body.Weapon, meansOfWeapon(b.index.Catalog.Weapon(body.Weapon), r.By)
		r.RangeM, r.Hit = body.Range, body.Hit
		b.shots[e.ID] = r
	case *event.Launch:
		r := b.add(Shot, e, body.Entity, 0)
		r.At, r.From = &body.To.Vec3, &body.From.Vec3
		r.Weapon, r.Means = body.Munition, meansOfMunition(b.index.Catalog.Munition(body.Munition))
		b.shots[e.ID] = r
	case *event.Detonation:
		b.enterBurst(e, body)
	case *event.Casualty:
		b.enterCasualty(e, body.Entity, &body.At, body.Health == event.Killed)
	case *event.Damage:
		b.enterCasualty(e, body.Entity, &body.At, body.Kill == event.OperationalKill)
	case *event.Surrender:
		b.add(Surrender, e, body.Entity, 0)
	case *event.Contact:
		if seen := b.index.Person(body.Entity); !body.Harmless && (seen == nil || seen.Side.Opposes(body.Side)) {
			r := b.add(Sighting, e, body.Observer, body.Entity)
			r.At, r.RangeM, r.Heard = &body.At.Vec3, body.Range, body.Heard
		}
	default:
	}
}

func (b *builder) enterBurst(e *event.Event, burst *event.Detonation) {
	r := b.shots[e.Cause]
	if r == nil || r.Means == Mine { // it lay in the ground, and is nobody's shot
		r = &Row{
			Side:   burst.Side,
			Weapon: burst.Munition,
			Means:  meansOfMunition(b.index.Catalog.Munition(burst.Munition)),
		}
	}
	r.End, r.At = e, &burst.At.Vec3
	r.Lingers = event.TickAt(burst.Lasts)
	r.Hit = r.Hit || slices.ContainsFunc(burst.Exposed, func(x event.Exposure) bool { return x.Hit })
	b.shots[e.ID] = r
}

func (b *builder) enterCasualty(e *event.Event, who event.EntityID, at *event.Location, isDead bool) {
	if b.index.Person(who) == nil {
		return
	}
	r := b.casualties[who]
	if r == nil {
		r = b.add(Casualty, e, 0, who)
		r.At = &at.Vec3
		b.casualties[who] = r
		if shot := b.shots[e.Cause]; shot != nil {
			r.By, r.Unit, r.Side = shot.By, shot.Unit, shot.Side
			r.From, r.Means, r.Weapon, r.RangeM = shot.From, shot.Means, shot.Weapon, shot.RangeM
		}
	}
	if isDead && r.End == nil {
		r.End = e
	}
}

func (b *builder) enterCommand(e *event.Event) {
	switch body := e.Body.(type) {
	case *event.Radio:
		b.addOf(Message, e, body.Unit, body.Side)
	case *event.Order:
		if body.Controls == nil {
			b.addOf(Order, e, body.Unit, body.Side)
		}
	case *event.Phase:
		if last := b.phases[body.Side]; last != nil {
			last.End = e
		}
		b.phases[body.Side] = b.addOf(Phase, e, 0, body.Side)
	case *event.UnitCreated:
		b.leaders[body.Unit] = body.Leader
	case *event.UnitUpdated:
		if u := b.index.Unit(body.Unit); body.Leader != 0 && u != nil && u.Echelon != event.Element {
			b.add(Succession, e, body.Leader, b.leaders[body.Unit]).Unit = u
			b.leaders[body.Unit] = body.Leader
		}
	case *event.TaskCreated:
		if t := b.index.Task(body.Task); t != nil {
			b.enterTask(t)
		}
	default:
	}
}

// enterTask enters a task that was begun, from when it was.
func (b *builder) enterTask(t *facts.Task) {
	last := t.State(event.Latest)
	if last.Started == nil {
		return
	}
	r := b.addOf(Task, last.Started, last.Unit.Unit, "")
	r.Task = t
	if t.At != nil {
		r.At = new(t.At.At(0))
	}
	if last.Status.Ended() {
		r.End = last.Since
	}
}

func (b *builder) enterWork(e *event.Event) {
	switch body := e.Body.(type) {
	case *event.RoomEntered:
		b.add(Entry, e, body.Entity, 0)
	case *event.Aid:
		b.add(Aid, e, body.By, body.Entity)
	case *event.Takeover:
		b.add(Takeover, e, body.Entity, body.From).Weapon = body.Weapon
	case *event.Dig:
		b.add(Dig, e, body.Entity, 0).At = &body.At.Vec3
	case *event.Lane:
		b.add(Lane, e, body.Entity, 0).At = new(body.To.At(0))
	case *event.Mount:
		b.add(Mount, e, body.Entity, body.Carrier)
	case *event.Dismount:
		b.add(Dismount, e, body.Entity, body.Carrier)
	default:
	}
}

// meansOfWeapon goes by what a weapon can do, and by whether a vehicle mounts it.
func meansOfWeapon(w *catalog.Weapon, by *facts.Person) Means {
	switch {
	case w == nil:
		return Rifle
	case w.Pierce > 0 && by != nil && by.IsVehicle() && w.SpeedMps == 0:
		return Cannon
	case w.Pierce > 0:
		return Rocket
	case w.Automatic:
		return MachineGun
	}
	return Rifle
}

func meansOfMunition(m *catalog.Munition) Means {
	if m == nil {
		return Bomb
	}
	switch m.Use() {
	case catalog.Grenade:
		return Grenade
	case catalog.Smoke, catalog.SmokeBomb:
		return Smoke
	case catalog.Flare:
		return Flare
	case catalog.Charge, catalog.LineCharge:
		return Charge
	case catalog.Mines, catalog.Wire:
		return Mine
	default:
		return Bomb
	}
}
