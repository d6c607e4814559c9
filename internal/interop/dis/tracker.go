package dis

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gonum.org/v1/gonum/spatial/r3"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/mgrs"
	"hotwash/internal/base/text"
	"hotwash/internal/format/pdu"
	"hotwash/internal/model/event"
)

const (
	// Timeout is how long an entity lasts unheard: 2.4 heartbeats, as the standard has it.
	Timeout = Heartbeat * 12 / 5
	// mostTracks bounds what a flood can make us keep.
	mostTracks = 5000
	// heardFrom starts the name of whoever speaks from outside.
	heardFrom = "DIS "
)

// Counts says what became of the PDUs that arrived.
type Counts struct {
	Read int `json:"read"`
	// Skipped counts, by type, those of kinds that are not read.
	Skipped   map[uint8]int `json:"skipped"`
	Malformed int           `json:"malformed"`
	Elsewhere int           `json:"other_exercises"`
	// Dropped counts those that came too fast, or told of too many entities.
	Dropped int `json:"dropped"`
}

func (c Counts) String() string {
	parts := []string{text.Count(c.Read, "PDU") + " read"}
	for _, kind := range slices.Sorted(maps.Keys(c.Skipped)) {
		parts = append(parts, fmt.Sprintf("%d of type %d skipped", c.Skipped[kind], kind))
	}
	for i, n := range [...]int{c.Malformed, c.Elsewhere, c.Dropped} {
		if n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", [...]string{"malformed", "for other exercises", "dropped"}[i]))
		}
	}
	return strings.Join(parts, ", ")
}

// Tracker follows other simulators' entities.
type Tracker struct {
	// Station's Exercise may be zero, for any.
	Station
	Grid mgrs.Grid
	Counts
	// Hits holds the events of the shots that will turn out to have hit, where that is known.
	Hits map[pdu.ID]bool

	tracks map[pdu.ID]*track
	order  []*track
	// shots holds those since the last frame, by event.
	shots map[pdu.ID]*event.Outside
	said  []*event.Outside
}

type track struct {
	*pdu.EntityState
	name  string
	stamp pdu.Timestamp
	heard event.Tick
	gone  bool
	// host is what it rides on. associates is set once it has said so in its own state, and so will say when it gets off.
	host       pdu.ID
	offset     *geom.Vec3
	associates bool
}

// NewTracker returns one for a run on a map.
func NewTracker(s Station, grid mgrs.Grid) *Tracker {
	return &Tracker{Station: s, Counts: Counts{Skipped: map[uint8]int{}}, Grid: grid, tracks: map[pdu.ID]*track{}, shots: map[pdu.ID]*event.Outside{}}
}

// Sift returns the PDUs of a datagram that are for us, and counts the rest.
func (t *Tracker) Sift(datagram []byte) []pdu.PDU {
	all, err := pdu.Decode(datagram)
	t.Malformed += int(event.Truth(err != nil))
	return slices.DeleteFunc(all, func(p pdu.PDU) bool {
		switch {
		case t.Exercise != 0 && p.Exercise != t.Exercise:
			t.Elsewhere++
		case p.Body == nil:
			t.Skipped[p.Type]++
		case Sender(p) != t.id(0) || t.Site == 0: // a broadcast comes back to its sender
			t.Read++
			return false
		}
		return true
	})
}

// Sender returns the application that a PDU is from.
func Sender(p pdu.PDU) (id pdu.ID) {
	switch b := p.Body.(type) {
	case *pdu.EntityState:
		id = b.Entity
	case *pdu.Fire:
		id = b.Event
	case *pdu.Detonation:
		id = b.Event
	case *pdu.Collision:
		id = b.Entity
	case *pdu.StartResume:
		id = b.From
	case *pdu.StopFreeze:
		id = b.From
	case *pdu.Comment:
		id = b.From
	case *pdu.Transmitter:
		id = b.Entity
	case *pdu.Signal:
		id = b.Entity
	case *pdu.IsPartOf:
		id = b.Part
	}
	return id.Sender()
}

// Frozen reports whether a state says that its entity stands still for a pause.
func Frozen(s *pdu.EntityState) bool { return s.Appearance&frozen != 0 }

func (t *Tracker) key(id pdu.ID) event.Key {
	switch {
	case id == pdu.ID{}:
		return ""
	case id.Sender() == t.id(0) && t.Site != 0:
		return event.KeyOf(event.EntityID(id.Number))
	}
	return event.Key(id.String())
}

func (t *Tracker) toMap(v r3.Vec) (geom.Vec3, pdu.Level) {
	p := pdu.PlaceOf(v)
	return t.Grid.FromEarth(p.LatDeg, p.LonDeg).At(p.HeightM).Round(), p.Level()
}

// Hear takes a PDU that has been sifted, at a time.
func (t *Tracker) Hear(p pdu.PDU, now event.Tick) {
	switch b := p.Body.(type) {
	case *pdu.EntityState:
		t.hearState(b, p.Timestamp, now)
	case *pdu.IsPartOf:
		k := t.tracks[b.Part]
		at := pdu.Vector(b.Location)
		if k != nil {
			k.offset = new(geom.Vec3{X: at.Y, Y: at.X, Z: -at.Z}.Round())
			if !k.associates {
				k.host = b.Host
			}
		}
	case *pdu.Fire:
		from, level := t.toMap(pdu.Vector(b.Location))
		way := geom.Vec3(level.ToLevel(pdu.Vector(b.Velocity)))
		to := from.Along(way, cmp.Or(float64(b.Range), 100)/max(1e-3, way.Dist(geom.Vec3{}))).Round()
		t.shots[b.Event] = t.say(event.Outside{Says: event.SaysFire, Key: t.key(b.Shooter), At: &from, To: to, Target: t.key(b.Target), Weapon: t.Types.what(b.Munition.Type), Hit: t.Hits[b.Event], Later: true})
	case *pdu.Detonation:
		t.hearDetonation(b)
	case *pdu.Collision:
		t.say(event.Outside{Says: event.SaysCollision, Key: t.key(b.Entity), Target: t.key(b.With)})
	case *pdu.Comment:
		for _, text := range b.Texts {
			t.hearWords(b.From, text)
		}
	case *pdu.Signal:
		if b.Encoding>>14 == pdu.RawBinary>>14 && b.Link == 0 {
			t.hearWords(b.Entity, string(b.Data))
		}
	}
}

func (t *Tracker) say(o event.Outside) *event.Outside {
	t.said = append(t.said, &o)
	return &o
}

func (t *Tracker) hearState(s *pdu.EntityState, stamp pdu.Timestamp, now event.Tick) {
	k := t.tracks[s.Entity]
	if k == nil && len(t.order) >= mostTracks {
		t.Dropped++
		return
	}
	if k == nil {
		k = &track{name: cmp.Or(strings.TrimSpace(readable(s.Name())), text.Capital(cmp.Or(t.Types.role(s.Type), person))+" "+s.Entity.String())}
		t.tracks[s.Entity] = k
		t.order = append(t.order, k)
	} else if late := k.stamp.Since(stamp); late > 0 && late < Heartbeat.Seconds() {
		return // it was overtaken on the way
	}
	k.stamp = stamp
	k.heard = now
	k.gone = s.Appearance&deactivated != 0
	k.EntityState = s
	i := slices.IndexFunc(s.Parameters, func(r pdu.Record) bool {
		return r.Type == pdu.Associated && r.Status == physical
	})
	if i >= 0 {
		k.host = s.Parameters[i].With
		k.associates = true
	} else if k.associates || k.offset != nil && t.strayed(k) {
		k.host = pdu.ID{}
		k.offset = nil
	}
}

// strayed reports whether a rider who does not say so has got off: he is slow, and no longer where his seat is.
func (t *Tracker) strayed(k *track) bool {
	const (
		seatM   = 3
		walkMps = 4
	)
	host := t.tracks[k.host]
	if host == nil {
		return r3.Norm(pdu.Vector(k.Velocity)) < walkMps && k.Appearance>>postureShift&15 <= sprinting
	}
	at, velocity, _ := host.Reckon((k.heard - host.heard).Seconds())
	return r3.Norm(r3.Sub(at, pdu.Vector(k.Location))) > k.offset.Dist(geom.Vec3{})+seatM+r3.Norm(velocity)
}

// readable returns a text if it is one, and otherwise nothing.
func readable(text string) string {
	text = strings.TrimRight(text, "\x00\r\n")
	if !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool {
		return unicode.IsControl(r) && !unicode.IsSpace(r)
	}) {
		return ""
	}
	return strings.Join(strings.Fields(text), " ")
}

func (t *Tracker) hearWords(from pdu.ID, text string) {
	side := event.Blue
	k := t.tracks[from]
	if k != nil && k.side() == event.Red {
		side = event.Red
	}
	text = readable(text)
	if text != "" {
		t.say(event.Outside{Says: event.SaysWords, Key: t.key(from), Name: heardFrom + from.Sender().String(), Side: side, Text: text})
	}
}

// hearDetonation ends a bullet that was fired in the same frame, and is otherwise a burst.
func (t *Tracker) hearDetonation(d *pdu.Detonation) {
	at, _ := t.toMap(pdu.Vector(d.Location))
	hit := d.Result == pdu.EntityImpact
	weapon := t.Types.what(d.Munition.Type)
	k := t.tracks[d.Round]
	if k != nil && k.Type.Kind == munitionKind {
		k.gone = true
	}
	if shot := t.shots[d.Event]; shot != nil {
		shot.To = at
		shot.Hit = hit
		shot.Later = false
		if hit {
			shot.Target = t.key(d.Target)
		}
		return
	}
	burst := event.Outside{Says: event.SaysBurst, Key: event.Key(d.Event.Sender().String()), At: &at, To: at, Target: t.key(d.Target), Weapon: weapon, Hit: hit}
	if k := t.tracks[d.Shooter]; k != nil {
		burst.Key, burst.Side = t.key(d.Shooter), k.side()
	}
	if slices.Contains(weapons[:2], weapon) { // a bullet whose shot came earlier, or was lost
		burst.Says = event.SaysFire
		if !hit || burst.Target.Ours() == 0 {
			return
		}
	}
	t.say(burst)
}

func (k *track) side() event.Side {
	if k.Force == 0 {
		return event.Civilian
	}
	return forces[(k.Force-1)%3+1]
}

// Said returns where each entity is at a time, and then all else that has been heard since the last call.
func (t *Tracker) Said(now event.Tick) (all []event.Outside) {
	for _, riders := range [...]bool{false, true} { // so that each finds his carrier there
		for _, k := range t.order {
			if riders == (k.host != pdu.ID{}) {
				all = append(all, t.stateOf(k, now))
			}
		}
	}
	for _, o := range t.said {
		all = append(all, *o)
	}
	t.order = slices.DeleteFunc(t.order, func(k *track) bool {
		k.gone = k.gone || now-k.heard > Timeout
		if k.gone {
			all = append(all, event.Outside{Says: event.SaysGone, Key: t.key(k.Entity)})
			delete(t.tracks, k.Entity)
		}
		return k.gone
	})
	t.said = nil
	clear(t.shots)
	return all
}

func (t *Tracker) stateOf(k *track, now event.Tick) event.Outside {
	moves := event.Truth(!Frozen(k.EntityState))
	place, velocity, attitude := k.Reckon(moves * (now - k.heard).Seconds())
	at, level := t.toMap(place)
	o := event.Outside{
		Says: event.SaysState, Key: t.key(k.Entity), Name: k.name, Side: k.side(), Role: t.Types.role(k.Type), At: &at, Velocity: geom.Vec3(level.ToLevel(velocity)).Scale(moves).Round(),
		HeadingDeg: geom.Round(geom.Vec3(level.ToLevel(attitude.Ahead)).Flat().Heading(), 1), Running: k.Appearance&running != 0,
	}
	damage := k.Appearance >> damageShift & 3
	switch {
	case damage == destroyed:
		o.Health = event.Killed
	case o.Role == "" && damage > 0, o.Role != "" && k.Appearance&immobile != 0:
		o.Health = event.Wounded
	}
	if o.Role == "" {
		o.Stance = map[uint32]event.Stance{kneeling: event.Kneeling, crouching: event.Kneeling, prone: event.Prone, crawling: event.Prone, surrendering: event.Prone}[k.Appearance>>postureShift&15]
	}
	if k.host != (pdu.ID{}) {
		o.Carrier, o.Offset = t.key(k.host), *cmp.Or(k.offset, &geom.Vec3{Z: 0.5})
	}
	return o
}
