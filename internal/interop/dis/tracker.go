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
	add := func(n int, what string) {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, what))
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(c.Skipped)) {
		add(c.Skipped[kind], fmt.Sprintf("of type %d skipped", kind))
	}
	add(c.Malformed, "malformed")
	add(c.Elsewhere, "for other exercises")
	add(c.Dropped, "dropped")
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

// track is one entity of another simulator's, with its latest state.
type track struct {
	*pdu.EntityState
	name  string
	stamp pdu.Timestamp
	heard event.Tick
	gone  bool
	// host is what it rides on, at an offset.
	host   pdu.ID
	offset *geom.Vec3
	// associates is set once it has named its host in its own state, and so will say when it gets off.
	associates bool
}

func (k *track) rides() bool { return k.host != pdu.ID{} }

// NewTracker returns one for a run on a map.
func NewTracker(s Station, grid mgrs.Grid) *Tracker {
	return &Tracker{
		Station: s,
		Counts:  Counts{Skipped: map[uint8]int{}},
		Grid:    grid,
		tracks:  map[pdu.ID]*track{},
		shots:   map[pdu.ID]*event.Outside{},
	}
}

// Sift returns the PDUs of a datagram that are for us, and counts the rest.
func (t *Tracker) Sift(datagram []byte) []pdu.PDU {
	all, err := pdu.Decode(datagram)
	if err != nil {
		t.Malformed++
	}
	var kept []pdu.PDU
	for _, p := range all {
		switch {
		case t.Exercise != 0 && p.Exercise != t.Exercise:
			t.Elsewhere++
		case p.Body == nil:
			t.Skipped[p.Type]++
		case t.isOurs(Sender(p)): // a broadcast comes back to its sender
		default:
			t.Read++
			kept = append(kept, p)
		}
	}
	return kept
}

// isOurs reports whether an id belongs to this application. A station that only listens has no site.
func (t *Tracker) isOurs(id pdu.ID) bool { return t.Site != 0 && id.Sender() == t.id(0) }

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

func (t *Tracker) key(id pdu.ID) event.Key {
	switch {
	case id == pdu.ID{}:
		return ""
	case t.isOurs(id):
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
	const encodingClassShift = 14
	switch b := p.Body.(type) {
	case *pdu.EntityState:
		t.hearState(b, p.Timestamp, now)
	case *pdu.IsPartOf:
		t.hearSeat(b)
	case *pdu.Fire:
		t.hearFire(b)
	case *pdu.Detonation:
		t.hearDetonation(b)
	case *pdu.Collision:
		t.say(event.Outside{Says: event.SaysCollision, Key: t.key(b.Entity), Target: t.key(b.With)})
	case *pdu.Comment:
		for _, words := range b.Texts {
			t.hearWords(b.From, words)
		}
	case *pdu.Signal:
		isRaw := b.Encoding>>encodingClassShift == pdu.RawBinary>>encodingClassShift
		if isRaw && b.Link == 0 {
			t.hearWords(b.Entity, string(b.Data))
		}
	}
}

func (t *Tracker) hearSeat(part *pdu.IsPartOf) {
	k := t.tracks[part.Part]
	if k == nil {
		return
	}
	aheadRightDown := pdu.Vector(part.Location)
	k.offset = new(geom.Vec3{X: aheadRightDown.Y, Y: aheadRightDown.X, Z: -aheadRightDown.Z}.Round())
	if !k.associates {
		k.host = part.Host
	}
}

// hearFire guesses where a round will end, until its detonation says.
func (t *Tracker) hearFire(fire *pdu.Fire) {
	const usualRangeM = 100
	from, level := t.toMap(pdu.Vector(fire.Location))
	velocity := geom.Vec3(level.ToLevel(pdu.Vector(fire.Velocity)))
	flightS := cmp.Or(float64(fire.Range), usualRangeM) / max(1e-3, velocity.Dist(geom.Vec3{}))
	t.shots[fire.Event] = t.say(event.Outside{
		Says:   event.SaysFire,
		Key:    t.key(fire.Shooter),
		At:     &from,
		To:     from.Along(velocity, flightS).Round(),
		Target: t.key(fire.Target),
		Weapon: t.Types.what(fire.Munition.Type),
		Hit:    t.Hits[fire.Event],
		Later:  true,
	})
}

func (t *Tracker) say(o event.Outside) *event.Outside {
	t.said = append(t.said, &o)
	return &o
}

func (t *Tracker) hearState(s *pdu.EntityState, stamp pdu.Timestamp, now event.Tick) {
	k := t.tracks[s.Entity]
	switch {
	case k != nil:
		lateS := k.stamp.Since(stamp)
		if lateS > 0 && lateS < Heartbeat.Seconds() {
			return // it was overtaken on the way
		}
	case len(t.order) >= mostTracks:
		t.Dropped++
		return
	default:
		k = &track{name: t.nameOf(s)}
		t.tracks[s.Entity] = k
		t.order = append(t.order, k)
	}
	k.stamp = stamp
	k.heard = now
	k.gone = s.Appearance&deactivated != 0
	k.EntityState = s

	i := slices.IndexFunc(s.Parameters, func(r pdu.Record) bool {
		return r.Type == pdu.Associated && r.Status == physical
	})
	switch {
	case i >= 0:
		k.host = s.Parameters[i].With
		k.associates = true
	case k.associates, k.offset != nil && t.strayed(k):
		k.host = pdu.ID{}
		k.offset = nil
	}
}

// nameOf returns an entity's marking, or if that cannot be read its kind and id.
func (t *Tracker) nameOf(s *pdu.EntityState) string {
	if name := readable(s.Name()); name != "" {
		return name
	}
	kind := cmp.Or(t.Types.role(s.Type), event.KindPerson)
	return text.Capital(kind) + " " + s.Entity.String()
}

// strayed reports whether a rider who does not say so has got off: he is slow, and no longer where his seat is.
func (t *Tracker) strayed(k *track) bool {
	const (
		seatM   = 3
		walkMps = 4
	)
	host := t.tracks[k.host]
	if host == nil {
		return r3.Norm(pdu.Vector(k.Velocity)) < walkMps && postureIn(k.Appearance) <= sprinting
	}
	at, velocity, _ := host.Reckon((k.heard - host.heard).Seconds())
	fromHostM := r3.Norm(r3.Sub(at, pdu.Vector(k.Location)))
	return fromHostM > k.offset.Dist(geom.Vec3{})+seatM+r3.Norm(velocity)
}

// readable returns some bytes as one line if they are text, and otherwise nothing.
func readable(data string) string {
	data = strings.TrimRight(data, "\x00\r\n")
	isBinary := func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }
	if !utf8.ValidString(data) || strings.ContainsFunc(data, isBinary) {
		return ""
	}
	return strings.Join(strings.Fields(data), " ")
}

func (t *Tracker) hearWords(from pdu.ID, data string) {
	words := readable(data)
	if words == "" {
		return
	}
	side := event.Blue
	if k := t.tracks[from]; k != nil && sideOf(k.Force) == event.Red {
		side = event.Red
	}
	name := heardFrom + from.Sender().String()
	t.say(event.Outside{Says: event.SaysWords, Key: t.key(from), Name: name, Side: side, Text: words})
}

// hearDetonation ends a bullet that was fired in the same frame, and is otherwise a burst.
func (t *Tracker) hearDetonation(d *pdu.Detonation) {
	at, _ := t.toMap(pdu.Vector(d.Location))
	hit := d.Result == pdu.EntityImpact
	if round := t.tracks[d.Round]; round != nil && round.Type.Kind == munitionKind {
		round.gone = true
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

	burst := event.Outside{
		Says:   event.SaysBurst,
		Key:    event.Key(d.Event.Sender().String()),
		At:     &at,
		To:     at,
		Target: t.key(d.Target),
		Weapon: t.Types.what(d.Munition.Type),
		Hit:    hit,
	}
	if shooter := t.tracks[d.Shooter]; shooter != nil {
		burst.Key = t.key(d.Shooter)
		burst.Side = sideOf(shooter.Force)
	}
	if t.Types.isBullet(burst.Weapon) { // its shot came earlier, or was lost
		burst.Says = event.SaysFire
		if !hit || burst.Target.Ours() == 0 {
			return
		}
	}
	t.say(burst)
}

// Said returns where each entity is at a time, and then all else that has been heard since the last call.
func (t *Tracker) Said(now event.Tick) []event.Outside {
	var said, riders []event.Outside
	for _, k := range t.order {
		if k.rides() {
			riders = append(riders, t.stateOf(k, now))
		} else {
			said = append(said, t.stateOf(k, now))
		}
	}
	said = append(said, riders...) // last, so that each finds his carrier there
	for _, o := range t.said {
		said = append(said, *o)
	}
	t.said = nil
	clear(t.shots)

	for _, k := range t.order {
		if k.gone || now-k.heard > Timeout {
			k.gone = true
			said = append(said, event.Outside{Says: event.SaysGone, Key: t.key(k.Entity)})
			delete(t.tracks, k.Entity)
		}
	}
	t.order = slices.DeleteFunc(t.order, func(k *track) bool { return k.gone })
	return said
}

// stateOf works out where an entity is at a time, by dead reckoning.
func (t *Tracker) stateOf(k *track, now event.Tick) event.Outside {
	sinceS := (now - k.heard).Seconds()
	if Frozen(k.EntityState) {
		sinceS = 0
	}
	place, velocity, attitude := k.Reckon(sinceS)
	at, level := t.toMap(place)
	ahead := geom.Vec3(level.ToLevel(attitude.Ahead))

	role := t.Types.role(k.Type)
	isPerson := role == ""
	o := event.Outside{
		Says:       event.SaysState,
		Key:        t.key(k.Entity),
		Name:       k.name,
		Side:       sideOf(k.Force),
		Role:       role,
		At:         &at,
		HeadingDeg: geom.Round(ahead.Flat().Heading(), 1),
		Running:    k.Appearance&running != 0,
		Health:     healthIn(k.Appearance, isPerson),
	}
	if !Frozen(k.EntityState) {
		o.Velocity = geom.Vec3(level.ToLevel(velocity)).Round()
	}
	if isPerson {
		o.Stance = stanceIn(k.Appearance)
	}
	if k.rides() {
		o.Carrier = t.key(k.host)
		o.Offset = *cmp.Or(k.offset, &geom.Vec3{Z: 0.5})
	}
	return o
}
