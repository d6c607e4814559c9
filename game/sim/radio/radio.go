// Package radio is a side's net: how late its messages are, and the contact reports that go round it.
package radio

import (
	"cmp"

	"hotwash/ai/knowledge"
	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
)

const (
	// A message that is not acknowledged is sent again after this long, and gets through in the end.
	sayAgainAfter = 5 * event.Second
	mostTries     = 24
	antennaM      = 3.0
)

var (
	lossRoll   = dice.PurposeOf("radio loss")
	reportRoll = dice.PurposeOf("report")
)

// Net is the state of a side's radio.
type Net struct {
	world *world.World
	known *knowledge.Side
	// clearAt gives, by pool, when the last message to or from that unit gets through. Later ones queue behind it.
	clearAt map[int]event.Tick
	// jammedTo gives, by pool, when its radio works again. While the first has failed, all have.
	jammedTo map[int]event.Tick
	// told gives, by pool and then by contact, the latest of its events whose report has reached that pool.
	told map[int][]event.ID
}

// New returns a side's.
func New(w *world.World, k *knowledge.Side) *Net {
	return &Net{
		world:    w,
		known:    k,
		clearAt:  map[int]event.Tick{},
		jammedTo: map[int]event.Tick{},
		told:     map[int][]event.ID{},
	}
}

// station returns whoever carries a pool's radio, or nil if nobody can. The first pool's is the hub of the net.
func (n *Net) station(pool int) *world.Entity {
	for i := range n.known.Members {
		m := &n.known.Members[i]
		if m.Pool == pool && m.Fit() {
			return n.world.Entity(m.Entity)
		}
	}
	return nil
}

// loss returns the chance that a transmission between a unit and its commander is lost. A side with none has no hub to
// be far from.
func (n *Net) loss(unit *world.Entity) float64 {
	const samples = 24
	hub := n.station(0)
	v := n.world.Values
	if hub == nil || unit == nil {
		return v.RadioLoss
	}
	from := n.world.Map.Decks.Flat(hub.Pos.Vec)
	to := n.world.Map.Decks.Flat(unit.Pos.Vec)
	far := from.Dist(to) / v.RadioRangeM
	for i := 1.0; i < samples; i++ {
		if n.world.Map.Height(from.Lerp(to, i/samples)) > geom.Lerp(hub.Z, unit.Z, i/samples)+antennaM {
			far *= 2
			break
		}
	}
	return geom.Lerp(v.RadioLoss, 1, 1-1/(1+geom.Pow(far, 4)))
}

// Transmit returns how long a message to or from a unit is held up by being lost, and how often it is.
func (n *Net) Transmit(u *knowledge.Unit) (heldUp event.Tick, lost int) {
	now := n.world.Now
	if u == nil || u.Pool == 0 {
		return max(0, n.jammedTo[0]-now), 0
	}

	loss := n.loss(n.station(u.Pool))
	for lost < mostTries && n.world.Dice.Roll(int(u.ID), lossRoll, int(now)*mostTries+lost) < loss {
		lost++
	}
	through := now + event.Tick(lost)*sayAgainAfter
	n.clearAt[u.Pool] = max(n.clearAt[u.Pool], n.jammedTo[0], n.jammedTo[u.Pool], through)
	return n.clearAt[u.Pool] - now, lost
}

// Jam has a unit's radio fail for a time, or with none the whole side's.
func (n *Net) Jam(u *knowledge.Unit, lasts event.Tick, cause event.ID) {
	u = cmp.Or(u, &knowledge.Unit{})
	n.jammedTo[u.Pool] = max(n.jammedTo[u.Pool], n.world.Now+lasts)
	n.world.Log.Add(&event.Jam{Side: n.known.Side, Unit: u.ID, Lasts: lasts.Seconds()}, cause)
}

// Send puts a unit's message on the net, which notes when it will arrive.
func (n *Net) Send(from *knowledge.Unit, m *event.Radio) {
	heldUp, lost := n.Transmit(from)
	m.Delay = heldUp.Seconds() + n.world.Values.RadioDelayS
	m.Lost = lost
}

// Relay is one turn of the contact reports.
func (n *Net) Relay() {
	for i, pool := range n.known.Pools {
		pool.InTouch = n.getsThrough(i)
	}
	turns := int(event.TickAt(n.world.Values.RadioDelayS) / knowledge.RelayEvery)
	n.known.Relay(turns, n.blur)
	for i := range n.known.Pools {
		n.logReports(i)
	}
}

// getsThrough rolls for whether a pool is in touch with the hub in this turn.
func (n *Net) getsThrough(pool int) bool {
	if pool == 0 {
		return true
	}
	station := n.station(pool)
	if station == nil || n.world.Now < max(n.jammedTo[0], n.jammedTo[pool]) {
		return false
	}
	// The count is negative to keep these rolls apart from those for the unit's messages.
	roll := n.world.Dice.Roll(int(n.known.Pools[pool].Unit), lossRoll, -int(n.world.Now))
	return roll >= n.loss(station)
}

// logReports logs each contact of another unit's that a pool has just been told of.
func (n *Net) logReports(i int) {
	pool := n.known.Pools[i]
	if pool.Unit == 0 {
		return
	}
	n.told[i] = append(n.told[i], make([]event.ID, len(pool.Contacts)-len(n.told[i]))...)
	told := n.told[i]
	for j := range pool.Contacts {
		c := &pool.Contacts[j]
		if c.Event <= told[j] || c.FirstHand || c.Kind == event.BlipCivilian {
			continue
		}
		told[j] = c.Event
		report := &event.Report{Side: n.known.Side, Unit: pool.Unit, Entity: c.Entity, At: n.world.Locate(c.Head.Vec3)}
		n.world.Log.Add(report, c.Event)
	}
}

// blur moves a contact as a report of it would.
// The error is the same for as long as the contact lasts, and never takes it into a building or out of one.
func (n *Net) blur(c knowledge.Contact) knowledge.Contact {
	m := n.world.Map
	roll := func(i int) float64 { return n.world.Dice.Roll(int(c.Entity), reportRoll, i) }
	off := geom.Dir(360 * roll(0)).Scale(c.RangeM * n.world.Values.ReportError * roll(1))
	at := c.Pos.Add(off).On(c.Pos.Surface)

	wentIn := c.Building == nil && m.BuildingAt(at.Vec) != nil
	wentOut := c.Building != nil && m.RoomAt(at) == nil
	if wentIn || wentOut {
		return c
	}
	c.Head.Vec3 = c.Head.Flat().Add(off).At(c.Head.Z + m.Z(at) - m.Z(c.Pos))
	c.Pos = at
	return c
}
