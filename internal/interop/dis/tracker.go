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
	// Timeout is how long an entity is kept after its last state arrived: 2.4 heartbeats, as in the DIS standard.
	Timeout = Heartbeat * 12 / 5
	// maxTracks limits the memory that a flood of entities can use.
	maxTracks = 5000
	// outsideSpeakerPrefix starts the name of the sender of any message that came from another simulator.
	outsideSpeakerPrefix = "DIS "
)

// Counts says what became of the PDUs that arrived.
type Counts struct {
	Read int `json:"read"`
	// Skipped counts, by PDU type, the PDUs that Hotwash does not read.
	Skipped   map[uint8]int `json:"skipped"`
	Malformed int           `json:"malformed"`
	Elsewhere int           `json:"other_exercises"`
	// Dropped counts the PDUs that came too fast, or that would have exceeded the limit on entities.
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
	// Station is our own identity. If its Exercise is zero, the tracker accepts PDUs from any exercise.
	Station
	Grid mgrs.Grid
	Counts
	// Hits holds the event IDs of the shots that are known in advance to hit, as when a capture is read.
	Hits map[pdu.ID]bool

	tracks map[pdu.ID]*track
	order  []*track
	// shots holds the shots heard since the last frame, by event ID.
	shots map[pdu.ID]*event.Outside
	// said holds the inputs other than entity states that are waiting for the next call of Said.
	said []*event.Outside
}

// track is one entity of another simulator's, with its latest state.
type track struct {
	*pdu.EntityState
	name  string
	stamp pdu.Timestamp
	heard event.Tick
	gone  bool
	// host is the entity that this one rides on, and offset is its position in the host's axes.
	host   pdu.ID
	offset *geom.Vec3
	// associates is set once the entity has named its host in its own state. Its states will then also show when it
	// dismounts.
	associates bool
}

func (k *track) rides() bool { return k.host != pdu.ID{} }

// NewTracker returns a tracker for a run on the map that has the given grid.
func NewTracker(s Station, grid mgrs.Grid) *Tracker {
	return &Tracker{
		Station: s,
		Counts:  Counts{Skipped: map[uint8]int{}},
		Grid:    grid,
		tracks:  map[pdu.ID]*track{},
		shots:   map[pdu.ID]*event.Outside{},
	}
}

// Sift decodes a datagram, and returns the PDUs that the tracker should hear. It counts the PDUs in Counts.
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

// key returns the key by which a run's inputs name the entity that has a DIS ID.
func (t *Tracker) key(id pdu.ID) event.Key {
	switch {
	case id == pdu.ID{}:
		return ""
	case t.isOurs(id):
		return event.KeyOf(event.EntityID(id.Number))
	}
	return event.Key(id.String())
}

// toMap converts a geocentric position to a point of the map, and also returns the local level axes there.
func (t *Tracker) toMap(v r3.Vec) (geom.Vec3, pdu.Level) {
	p := pdu.PlaceOf(v)
	return t.Grid.FromEarth(p.LatDeg, p.LonDeg).At(p.HeightM).Round(), p.Level()
}

// Hear processes a PDU that Sift has returned, and that arrived at the given time.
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

// hearFire records a shot, and estimates where the round will land. A later Detonation PDU gives the true place.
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
			return // a newer state has already arrived
		}
	case len(t.order) >= maxTracks:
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

// nameOf returns an entity's marking, or its kind and ID if the marking is not readable text.
func (t *Tracker) nameOf(s *pdu.EntityState) string {
	if name := readable(s.Name()); name != "" {
		return name
	}
	kind := cmp.Or(t.Types.role(s.Type), event.KindPerson)
	return text.Capital(kind) + " " + s.Entity.String()
}

// strayed guesses whether a rider has dismounted, for simulators that do not announce it. He has if he is far from his
// seat or, when his host is not tracked, if he is upright and moving at a walking pace.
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

// readable returns data as a single line of text, or "" if the data is not text.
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
	name := outsideSpeakerPrefix + from.Sender().String()
	t.say(event.Outside{Says: event.SaysWords, Key: t.key(from), Name: name, Side: side, Text: words})
}

// hearDetonation completes a shot that was fired in the same frame. Any other detonation is reported as a burst or, if
// it is a bullet that hit one of our entities, as a shot.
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
	if t.Types.isBullet(burst.Weapon) { // its Fire PDU came in an earlier frame, or was lost
		burst.Says = event.SaysFire
		if !hit || burst.Target.Ours() == 0 {
			return
		}
	}
	t.say(burst)
}

// Said returns the inputs for a run at a given time: each entity's state, then everything else that was heard since the
// last call, and then the entities that have gone.
func (t *Tracker) Said(now event.Tick) []event.Outside {
	var said, riders []event.Outside
	for _, k := range t.order {
		if k.rides() {
			riders = append(riders, t.stateOf(k, now))
		} else {
			said = append(said, t.stateOf(k, now))
		}
	}
	said = append(said, riders...) // riders come last, so that their carriers already exist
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
