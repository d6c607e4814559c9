// Package radio models one side's radio net. It carries two kinds of traffic. Orders and spoken messages go by Transmit
// and Send, which work out how late each one arrives. Contact reports go by Relay, which shares what each unit knows of
// the enemy with the others.
//
// Each station on the net is a pool: the commander, or a unit whose members share their contacts (see knowledge.Pool).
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
	// hubPool is the commander's pool. All traffic passes through his radio.
	hubPool = 0
	// A message that is lost is sent again after sayAgainAfter. After mostTries losses it always gets through.
	sayAgainAfter = 5 * event.Second
	mostTries     = 24
	// antennaM is the height of an antenna above the feet of whoever carries it.
	antennaM = 3.0
)

var (
	lossRoll   = dice.PurposeOf("radio loss")
	reportRoll = dice.PurposeOf("report")
)

// Net is the state of a side's radio.
type Net struct {
	world *world.World
	known *knowledge.Side
	// members lists those of each pool.
	members [][]event.EntityID
	// clearAt gives, by pool, when the last message to or from that unit gets through. Later ones queue behind it.
	clearAt map[int]event.Tick
	// jammedTo gives, by pool, when that unit's radio works again. While the hub's radio is jammed, the whole net is.
	jammedTo map[int]event.Tick
	// told gives, by pool and then by the contact's index in that pool, the latest event of that contact that has been
	// reported to the pool.
	told map[int][]event.ID
}

// New returns the radio net of the side whose knowledge is k.
func New(w *world.World, k *knowledge.Side) *Net {
	members := make([][]event.EntityID, len(k.Pools))
	for _, m := range k.Members {
		members[m.Pool] = append(members[m.Pool], m.Entity)
	}
	return &Net{
		members:  members,
		world:    w,
		known:    k,
		clearAt:  map[int]event.Tick{},
		jammedTo: map[int]event.Tick{},
		told:     map[int][]event.ID{},
	}
}

// station returns the first fit member of a pool, who carries its radio, or nil if the pool has no fit member.
func (n *Net) station(pool int) *world.Entity {
	for _, id := range n.members[pool] {
		if n.known.Member(id).Fit() {
			return n.world.Entity(id)
		}
	}
	return nil
}

// loss returns the chance that one transmission between a unit and the hub is lost. The chance grows with distance, and
// ground that rises between the two counts as twice the distance. If either has nobody to carry its radio, only the
// base rate applies.
func (n *Net) loss(unit *world.Entity) float64 {
	const samples = 24
	hub := n.station(hubPool)
	v := n.world.Values
	if hub == nil || unit == nil {
		return v.RadioLoss
	}
	from := n.world.Map.Decks.Flat(hub.Pos.Vec)
	to := n.world.Map.Decks.Flat(unit.Pos.Vec)
	ranges := from.Dist(to) / v.RadioRangeM // the distance, in multiples of the radio's range
	for i := 1.0; i < samples; i++ {
		if n.world.Map.Height(from.Lerp(to, i/samples)) > geom.Lerp(hub.Z, unit.Z, i/samples)+antennaM {
			ranges *= 2
			break
		}
	}
	return geom.Lerp(v.RadioLoss, 1, 1-1/(1+geom.Pow(ranges, 4)))
}

// Transmit sends one order or spoken message to or from a unit. It returns how long the message is held up by repeats,
// jamming and earlier messages, and how many of its transmissions were lost before one got through. A message to or
// from the hub itself, or with a nil unit, is held up only by jamming.
//
// Contact reports do not come this way; they go by Relay.
func (n *Net) Transmit(u *knowledge.Unit) (heldUp event.Tick, lost int) {
	now := n.world.Now
	if u == nil || u.Pool == hubPool {
		return max(0, n.jammedTo[hubPool]-now), 0
	}

	loss := n.loss(n.station(u.Pool))
	for lost < mostTries && n.world.Dice.Roll(int(u.ID), lossRoll, int(now)*mostTries+lost) < loss {
		lost++
	}
	through := now + event.Tick(lost)*sayAgainAfter
	n.clearAt[u.Pool] = max(n.clearAt[u.Pool], n.jammedTo[hubPool], n.jammedTo[u.Pool], through)
	return n.clearAt[u.Pool] - now, lost
}

// Jam makes a unit's radio fail for a time. With a nil unit it jams the hub, and so the whole side.
func (n *Net) Jam(u *knowledge.Unit, lasts event.Tick, cause event.ID) {
	u = cmp.Or(u, &knowledge.Unit{})
	n.jammedTo[u.Pool] = max(n.jammedTo[u.Pool], n.world.Now+lasts)
	n.world.Log.Add(&event.Jam{Side: n.known.Side, Unit: u.ID, Lasts: lasts.Seconds()}, cause)
}

// Send transmits a unit's message, and sets the message's Delay and Lost.
func (n *Net) Send(from *knowledge.Unit, m *event.Radio) {
	heldUp, lost := n.Transmit(from)
	m.Delay = heldUp.Seconds() + n.world.Values.RadioDelayS
	m.Lost = lost
}

// Relay passes contact reports round the net, and is called every knowledge.RelayEvery. Each pool that gets through to
// the hub sends its contacts, and receives those that were sent one radio delay ago.
func (n *Net) Relay() {
	for i, pool := range n.known.Pools {
		pool.InTouch = n.getsThrough(i)
	}
	turns := int(event.TickAt(n.world.Values.RadioDelayS) / knowledge.RelayEvery)
	n.known.Relay(turns, n.blur, n.areaOf)
	for i := range n.known.Pools {
		n.logReports(i)
	}
}

// areaOf returns the ground that a pool is told about. On a company's net, everyone hears everything. On a larger one,
// a unit is told only of what is near to it or to where it is going, unless it has mortars.
func (n *Net) areaOf(pool int) geom.Box {
	const (
		mostOnOneNet = 20
		nearM        = 1000
	)
	if pool == hubPool || len(n.members) <= mostOnOneNet || n.world.Ships != nil {
		return geom.Everywhere()
	}

	area := geom.Around(n.station(pool).Pos.Vec, 0)
	for _, id := range n.members[pool] {
		m := n.known.Member(id)
		if m.Heavy != nil && m.Heavy.Indirect {
			return geom.Everywhere()
		}
		if m.Fit() {
			area = area.With(m.Pos.Vec).With(m.Post.Vec)
		}
	}
	return area.Grow(nearM)
}

// getsThrough decides by the dice whether a pool is in touch with the hub in this turn of Relay.
func (n *Net) getsThrough(pool int) bool {
	if pool == hubPool {
		return true
	}
	station := n.station(pool)
	if station == nil || n.world.Now < max(n.jammedTo[hubPool], n.jammedTo[pool]) {
		return false
	}
	// The last argument is negative so that these rolls differ from those that Transmit makes for the same unit.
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

// blur returns a contact with the error of position that a report of it would have. The error's direction and its share
// of the range are fixed for each entity. It never moves the contact into a building or out of one.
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
