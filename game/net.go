package game

import (
	"cmp"

	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/known"
	"hotwash/internal/world"
)

const (
	// A message that is not acknowledged is sent again after this long, and gets through in the end.
	sayAgainAfter = 5 * event.Second
	mostTries     = 24
	antennaM      = 3.0
)

var (
	lossRoll   = geom.PurposeOf("radio loss")
	reportRoll = geom.PurposeOf("report")
)

// net is the state of a side's radio.
type net struct {
	// clearAt gives, by pool, when the last message to or from that unit gets through. Later ones queue behind it.
	clearAt map[int]event.Tick
	// jammedTo gives, by pool, when its radio works again. While the first has failed, all have.
	jammedTo map[int]event.Tick
	// unheard holds the orders that are still being repeated.
	unheard []input
	// told gives, by pool and then by contact, the latest of its events whose report has reached that pool.
	told map[int][]event.ID
}

// station returns whoever carries a pool's radio, or nil if nobody can. The first pool's is the hub of the net.
func (e *exercise) station(f *force, pool int) *world.Entity {
	for i := range f.known.Members {
		if m := &f.known.Members[i]; m.Pool == pool && m.Fit() {
			return e.world.Entity(m.Entity)
		}
	}
	return nil
}

// loss returns the chance that a transmission between a unit and its commander is lost. A side with none has no hub to be far from.
func (e *exercise) loss(f *force, unit *world.Entity) float64 {
	const samples = 24
	hub, v := e.station(f, 0), e.values
	if hub == nil || unit == nil {
		return v.RadioLoss
	}
	from, to := e.world.Map.Decks.Flat(hub.Pos.Vec), e.world.Map.Decks.Flat(unit.Pos.Vec)
	far := from.Dist(to) / v.RadioRangeM
	for i := 1.0; i < samples; i++ {
		if e.world.Map.Height(from.Lerp(to, i/samples)) > geom.Lerp(hub.Z, unit.Z, i/samples)+antennaM {
			far *= 2
			break
		}
	}
	return geom.Lerp(v.RadioLoss, 1, 1-1/(1+geom.Pow(far, 4)))
}

// transmit returns how long a message to or from a unit is held up by being lost, and how often it is.
func (e *exercise) transmit(f *force, u *known.Unit) (heldUp event.Tick, lost int) {
	if u == nil || u.Pool == 0 {
		return max(0, f.jammedTo[0]-e.now()), 0
	}
	f.clearAt[u.Pool] = max(f.clearAt[u.Pool], f.jammedTo[0], f.jammedTo[u.Pool])
	for loss := e.loss(f, e.station(f, u.Pool)); lost < mostTries && e.world.Dice.Roll(int(u.ID), lossRoll, int(e.now())*mostTries+lost) < loss; {
		lost++
	}
	f.clearAt[u.Pool] = max(f.clearAt[u.Pool], e.now()+event.Tick(lost)*sayAgainAfter)
	return f.clearAt[u.Pool] - e.now(), lost
}

func (e *exercise) jam(f *force, u *known.Unit, lasts event.Tick, cause event.ID) {
	u = cmp.Or(u, &known.Unit{})
	f.jammedTo[u.Pool] = max(f.jammedTo[u.Pool], e.now()+lasts)
	e.journal.Add(&event.Jam{Side: f.side, Unit: u.ID, Lasts: lasts.Seconds()}, cause)
}

// send puts a unit's message on the net, which notes when it will arrive.
func (e *exercise) send(f *force, m *event.Radio) {
	heldUp, lost := e.transmit(f, e.roster.Units[m.Unit-1])
	m.Delay, m.Lost = heldUp.Seconds()+e.values.RadioDelayS, lost
}

// relay is one turn of the contact reports.
func (e *exercise) relay(f *force) {
	for i := range f.known.Pools {
		pool, radio := &f.known.Pools[i], e.station(f, i)
		pool.InTouch = i == 0 || radio != nil && e.now() >= max(f.jammedTo[0], f.jammedTo[i]) && e.world.Dice.Roll(int(pool.Unit), lossRoll, -int(e.now())) >= e.loss(f, radio)
	}
	f.known.Relay(int(event.TickAt(e.values.RadioDelayS)/known.RelayEvery), e.blur)
	f.blips = f.known.Blips()
	for i, pool := range f.known.Pools {
		told := append(f.told[i], make([]event.ID, len(pool.Contacts)-len(f.told[i]))...)
		f.told[i] = told
		for j := range pool.Contacts {
			if c := &pool.Contacts[j]; c.Event > told[j] && !c.FirstHand && c.Kind != event.BlipCivilian && pool.Unit != 0 {
				told[j] = c.Event
				e.journal.Add(&event.Report{Side: f.side, Unit: pool.Unit, Entity: c.Entity, At: c.Head.Round()}, c.Event)
			}
		}
	}
}

// blur moves a contact as a report of it would. The error is the same for as long as the contact lasts, and leaves it in its building.
func (e *exercise) blur(c known.Contact) known.Contact {
	m := e.world.Map
	roll := func(n int) float64 { return e.world.Dice.Roll(int(c.Entity), reportRoll, n) }
	off := geom.Dir(360 * roll(0)).Scale(c.RangeM * e.values.ReportError * roll(1))
	at := c.Pos.Add(off).On(c.Pos.Surface)
	if c.Building == nil && m.BuildingAt(at.Vec) == nil || c.Building != nil && m.RoomAt(at) != nil {
		c.Head.Vec3, c.Pos = c.Head.Flat().Add(off).At(c.Head.Z+m.Z(at)-m.Z(c.Pos)), at
	}
	return c
}
