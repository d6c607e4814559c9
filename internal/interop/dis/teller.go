package dis

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"

	"gonum.org/v1/gonum/spatial/r3"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/mgrs"
	"hotwash/internal/format/pdu"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
)

// These constants decide when an entity's state is sent again.
const (
	// Heartbeat is the longest time between two states of one entity.
	Heartbeat = 5 * event.Second
	// riderHeartbeat is the shorter interval for vehicles and their riders, so that a few lost datagrams cannot
	// separate a rider from his vehicle.
	riderHeartbeat = 2 * event.Second
	// driftM and driftDeg are the largest errors allowed in other simulators' dead reckoning of our entities.
	driftM   = 0.3
	driftDeg = 3.0
	// repeatAfter is how soon a stop or a change of appearance is sent again, in case the first PDU was lost.
	repeatAfter = event.Second / 2
)

// Station identifies this program in a DIS exercise, and holds the protocol version and entity types that it uses.
type Station struct {
	Version, Exercise uint8
	Site, Application uint16
	Types             Types
}

// UsualStation returns the default station.
func UsualStation(c *catalog.Catalog) Station {
	return Station{Version: pdu.Newest, Exercise: 1, Site: 1, Application: 1, Types: UsualTypes(c)}
}

func (s Station) id(n uint16) pdu.ID {
	return pdu.ID{Site: s.Site, Application: s.Application, Number: n}
}

// Teller turns a run's frames and events into PDUs.
type Teller struct {
	Station
	Grid mgrs.Grid
	// Relays makes the teller send other programs' entities as well as ours, as when a recording is played back.
	Relays bool

	entities map[event.EntityID]*sentEntity
	// foreign maps the marking of each of other programs' entities to its DIS ID.
	foreign map[string]pdu.ID
	frame   *event.Frame
	events  uint16
	out     []pdu.PDU
}

// sentEntity is one entity, with what other simulators were last told about it.
type sentEntity struct {
	*event.EntityCreated
	// last is the latest state sent. It was sent at sentAt, and the next must be sent by due.
	last        *pdu.EntityState
	sentAt, due event.Tick
	// These fields are what that state said, in the map's terms: the position, velocity and heading, and the entity's
	// carrier with its offset in that carrier.
	position, velocity geom.Vec3
	headingDeg         uint16
	carrier            event.EntityID
	offset             geom.Vec3
	// touching is the vehicle of another program's that this entity touched in the last frame, or zero.
	touching event.EntityID
}

func (e *sentEntity) isPerson() bool { return e.Kind == event.KindPerson }

// NewTeller returns a teller for a run on the map that has the given grid.
func NewTeller(s Station, grid mgrs.Grid) *Teller {
	return &Teller{
		Station:  s,
		Grid:     grid,
		entities: map[event.EntityID]*sentEntity{},
		foreign:  map[string]pdu.ID{},
		frame:    &event.Frame{},
	}
}

func (t *Teller) send(b pdu.Body) {
	stamp := pdu.Stamp(time.Duration(t.frame.Tick.Seconds() * float64(time.Second)))
	t.out = append(t.out, pdu.PDU{
		Header: pdu.Header{Version: t.Version, Exercise: t.Exercise, Timestamp: stamp},
		Body:   b,
	})
}

// take returns the PDUs that send has queued, and empties the queue.
func (t *Teller) take() []pdu.PDU {
	out := t.out
	t.out = nil
	return out
}

// idOf returns an entity's DIS ID, or the zero ID if the entity is unknown.
func (t *Teller) idOf(id event.EntityID) pdu.ID {
	e := t.entities[id]
	switch {
	case e == nil:
		return pdu.ID{}
	case e.Outside && !t.Relays:
		return t.foreign[marking(e.Name)]
	}
	return t.id(uint16(id))
}

// tells reports whether this teller is responsible for sending an entity's PDUs.
func (t *Teller) tells(id event.EntityID) bool {
	return t.entities[id] != nil && (t.Relays || !t.entities[id].Outside)
}

func (t *Teller) place(p geom.Vec3) pdu.Place {
	lat, lon := t.Grid.ToEarth(p.Flat())
	return pdu.Place{LatDeg: lat, LonDeg: lon, HeightM: p.Z}
}

// locate converts a point of the map to geocentric coordinates.
func (t *Teller) locate(p geom.Vec3) [3]float64 {
	return pdu.Figures[float64](t.place(p).Geocentric())
}

// velocity converts a velocity at a point of the map to geocentric axes.
func (t *Teller) velocity(at, v geom.Vec3) [3]float32 {
	return pdu.Figures[float32](t.place(at).Level().ToEarth(r3.Vec(v)))
}

// Tell returns the PDUs for the next frame and for the events since the previous frame.
func (t *Teller) Tell(frame *event.Frame, events []event.Event) []pdu.PDU {
	before := t.frame
	t.frame = frame
	if len(t.entities) == 0 && len(events) > 0 {
		t.send(&pdu.StartResume{From: t.id(0), To: pdu.All})
	}
	for _, e := range events {
		t.noteEntity(e.Body)
	}

	for _, p := range frame.Poses {
		if !t.tells(p.Entity) {
			continue
		}
		var velocity geom.Vec3
		if was, present := before.Pose(p.Entity); present {
			velocity = p.Metres().Sub(was.Metres()).Scale(1 / event.TicksPerFrame.Seconds())
		}
		t.tellState(p, velocity)
	}
	for _, was := range before.Poses {
		if _, present := frame.Pose(was.Entity); !present {
			t.restate(was.Entity, deactivated)
		}
	}

	for _, e := range events {
		t.tellEvent(e)
	}
	return t.take()
}

// noteEntity records a newly created entity, or the DIS ID of one of another program's entities.
func (t *Teller) noteEntity(body event.Body) {
	switch b := body.(type) {
	case *event.EntityCreated:
		t.entities[b.Entity] = &sentEntity{EntityCreated: b}
	case *event.Outside:
		var id pdu.ID
		_, err := fmt.Sscanf(string(b.Key), "%d:%d:%d", &id.Site, &id.Application, &id.Number)
		if err == nil && b.Says == event.SaysState {
			t.foreign[marking(b.Name)] = id
		}
	default:
	}
}

// marking converts a name to a DIS marking: upper-case ASCII, cut to the length of that field.
func marking(name string) string {
	ascii := strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return '?'
		}
		return r
	}, name)
	fits := min(len(ascii), len(pdu.State{}.Marking))
	return strings.ToUpper(ascii[:fits])
}

// tellState sends an entity's state if it has changed, is due, or has drifted from others' dead reckoning of it.
func (t *Teller) tellState(p event.Pose, velocity geom.Vec3) {
	e := t.entities[p.Entity]
	now := t.frame.Tick
	t.tellCollision(e, p, velocity)

	carrier, offset := t.seatOf(p)
	looks := appearance(e.isPerson(), p, velocity.Flat().Len())
	hasStopped := velocity == geom.Vec3{} && e.velocity != geom.Vec3{}
	changed := e.last == nil || looks != e.last.Appearance || carrier != e.carrier || hasStopped
	if !changed && now < e.due && !e.hasDrifted(p, offset, now) {
		return
	}

	state := t.stateOf(e, p, velocity, looks)
	t.tellSeat(state, t.idOf(carrier), offset)
	t.send(state)

	e.last = state
	e.sentAt = now
	e.position = p.Metres()
	e.velocity = velocity
	e.offset = offset
	e.headingDeg = p.HeadingDeg
	e.carrier = carrier
	switch {
	case changed:
		e.due = now + repeatAfter
	case carrier != 0 || !e.isPerson():
		e.due = now + riderHeartbeat
	default:
		e.due = now + Heartbeat
	}
}

// seatOf returns the carrier that a person rides on, if any, and his offset in that carrier's axes.
func (t *Teller) seatOf(p event.Pose) (event.EntityID, geom.Vec3) {
	carrier := t.frame.CarrierOf(p)
	c, aboard := t.frame.Pose(carrier)
	if !aboard {
		return carrier, geom.Vec3{}
	}
	axes := geom.Axes{Origin: c.Flat(), Forward: geom.Dir(float64(c.HeadingDeg))}
	return carrier, axes.ToLocal(p.Flat()).At(p.Metres().Z - c.Metres().Z)
}

// reckoned returns where other simulators' dead reckoning puts the entity at a given time.
func (e *sentEntity) reckoned(now event.Tick) geom.Vec3 {
	return e.position.Along(e.velocity, (now - e.sentAt).Seconds())
}

func (e *sentEntity) hasDrifted(p event.Pose, offset geom.Vec3, now event.Tick) bool {
	turnedDeg := math.Abs(math.Remainder(float64(p.HeadingDeg)-float64(e.headingDeg), 360))
	return e.reckoned(now).Dist(p.Metres()) >= driftM || e.offset.Dist(offset) >= driftM || turnedDeg >= driftDeg
}

func (t *Teller) stateOf(e *sentEntity, p event.Pose, velocity geom.Vec3, looks uint32) *pdu.EntityState {
	const ascii = 1
	var rollDeg, pitchDeg float64
	if i := slices.IndexFunc(t.frame.Ships, func(s event.ShipPose) bool { return s.Entity == p.Entity }); i >= 0 {
		rollDeg = float64(t.frame.Ships[i].Roll) / 100
		pitchDeg = float64(-t.frame.Ships[i].Pitch) / 100
	}
	what := e.Role
	if e.isPerson() {
		what = event.KindPerson
	}

	place := t.place(p.Metres())
	state := &pdu.EntityState{State: pdu.State{
		Entity:      t.idOf(p.Entity),
		Force:       forceOf(e.Side),
		Type:        t.Types.of(what, e.Side),
		Appearance:  looks,
		Reckoning:   pdu.Steady,
		Charset:     ascii,
		Location:    t.locate(p.Metres()),
		Velocity:    t.velocity(p.Metres(), velocity),
		Orientation: place.Level().Attitude(float64(p.HeadingDeg), pitchDeg, rollDeg).Orientation(),
	}}
	state.Guise = state.Type
	if e.NoUniform {
		state.Guise = t.Types.of(what, event.Civilian)
	}
	copy(state.Marking[:], marking(e.Name))
	return state
}

// tellSeat announces the host that an entity rides on, if any. It sends an IsPartOf PDU, and also adds a record to the
// entity's state if the protocol version allows that.
func (t *Teller) tellSeat(state *pdu.EntityState, host pdu.ID, offset geom.Vec3) {
	if host == (pdu.ID{}) {
		return
	}
	aheadRightDown := [3]float32{float32(offset.Y), float32(offset.X), float32(-offset.Z)}
	t.send(&pdu.IsPartOf{Host: host, Part: state.Entity, Position: inside, Location: aheadRightDown, Type: state.Type})
	if t.Version >= pdu.Newest {
		state.Parameters = []pdu.Record{{Type: pdu.Associated, Status: physical, Association: mounted, With: host}}
	}
}

// The DIS codes for a rider: his position is inside the host, the association is physical, and its type is mounted.
const (
	inside   = 2
	physical = 1
	mounted  = 7
)

// tellCollision sends a Collision PDU when one of our vehicles first touches another program's vehicle, or when a
// damaged vehicle strikes the ground.
func (t *Teller) tellCollision(e *sentEntity, p event.Pose, velocity geom.Vec3) {
	const (
		crashMps = 4.0
		massKg   = 10_000
	)
	platform := t.Types.catalog.Platform(e.Role)
	if e.isPerson() || platform == nil || platform.OnlyShown() {
		return
	}
	var touching event.EntityID
	if !e.Outside {
		touching = t.outsiderWithin(p, platform.HalfWidthM+2)
	}

	hasTouched := touching != 0 && touching != e.touching
	hasCrashed := p.Health != event.Fit && e.velocity.Z < -crashMps && velocity.Z == 0
	if hasTouched || hasCrashed {
		t.send(&pdu.Collision{
			Entity:   t.idOf(p.Entity),
			With:     t.idOf(touching),
			Event:    t.newEvent(),
			Velocity: t.velocity(p.Metres(), e.velocity),
			MassKg:   massKg,
		})
	}
	e.touching = touching
}

// outsiderWithin returns a vehicle of another program's that is within a distance of a pose, or zero.
func (t *Teller) outsiderWithin(p event.Pose, distanceM float64) event.EntityID {
	for _, o := range slices.Backward(t.frame.Poses) {
		other := t.entities[o.Entity]
		if other == nil || !other.Outside || other.isPerson() || other.Kind == string(catalog.Other) {
			continue
		}
		if o.Metres().Dist(p.Metres()) < distanceM {
			return o.Entity
		}
	}
	return 0
}

// newEvent returns the next DIS event ID. The numbers start at 1 and wrap round.
func (t *Teller) newEvent() pdu.ID {
	t.events = t.events%math.MaxUint16 + 1
	return t.id(t.events)
}

func (t *Teller) tellEvent(e event.Event) {
	switch b := e.Body.(type) {
	case *event.Fire:
		if t.tells(b.Shooter) {
			t.tellShot(b)
		}
	case *event.Launch:
		if t.tells(b.Entity) && b.Flight > 0 && b.Battery == "" {
			t.tellMortar(b)
		}
	case *event.Detonation:
		isOurs := t.Relays || b.Munition != event.Shell
		if isOurs && b.IsExplosion() {
			munition := pdu.Munition{Type: t.Types.of(event.Shell, b.Side), Quantity: 1}
			t.send(&pdu.Detonation{
				Event:    t.newEvent(),
				Location: t.locate(b.At.Vec3),
				Munition: munition,
				Result:   pdu.Burst,
			})
		}
	case *event.Bookmark:
		t.send(&pdu.Comment{From: t.id(0), To: pdu.All, Texts: []string{b.Text}})
	case *event.Radio:
		if t.Relays || !strings.HasPrefix(b.From, outsideSpeakerPrefix) {
			t.tellRadio(b)
		}
	default:
	}
}

// tellShot sends a round's Fire PDU and its Detonation PDU together.
func (t *Teller) tellShot(shot *event.Fire) {
	const muzzleMps = 800
	from, to := shot.From.Vec3, shot.To.Vec3
	fire := &pdu.Fire{
		Shooter:  t.idOf(shot.Shooter),
		Target:   t.idOf(shot.Target),
		Event:    t.newEvent(),
		Location: t.locate(from),
		Munition: pdu.Munition{Type: t.Types.of(shot.Weapon, ""), Quantity: 1},
		Velocity: t.velocity(from, to.Sub(from).Scale(muzzleMps/max(0.1, from.Dist(to)))),
		Range:    float32(shot.Range),
	}
	t.send(fire)

	end := &pdu.Detonation{
		Shooter:  fire.Shooter,
		Event:    fire.Event,
		Velocity: fire.Velocity,
		Location: t.locate(to),
		Munition: fire.Munition,
		Result:   pdu.GroundImpact,
	}
	if shot.Hit {
		end.Target = t.idOf(cmp.Or(shot.Struck, shot.Target))
		end.Result = pdu.EntityImpact
	}
	t.send(end)
}

// tellMortar sends the Fire PDU of a bomb that leaves a mortar on the map. Its burst is told when it lands.
func (t *Teller) tellMortar(bomb *event.Launch) {
	const halfGravity = 4.9
	from, to := bomb.From.Vec3, bomb.To.Vec3
	velocity := to.Sub(from).Scale(1 / bomb.Flight)
	velocity.Z += halfGravity * bomb.Flight
	t.send(&pdu.Fire{
		Shooter:  t.idOf(bomb.Entity),
		Event:    t.newEvent(),
		Location: t.locate(from),
		Munition: pdu.Munition{Type: t.Types.of(event.Shell, ""), Quantity: 1},
		Velocity: t.velocity(from, velocity),
		Range:    float32(from.Dist(to)),
	})
}

// tellRadio sends a radio message as text, from the first entity of the speaker's side. Each side has its own
// frequency.
func (t *Teller) tellRadio(m *event.Radio) {
	const (
		radioKind = 7
		on        = 1
		sending   = 2
		baseHz    = 30_000_000
		spacingHz = 10_000_000
		maxBytes  = 1200
	)
	i := slices.IndexFunc(t.frame.Poses, func(p event.Pose) bool {
		return t.tells(p.Entity) && t.entities[p.Entity].Side == m.Side
	})
	if i < 0 {
		return
	}
	holder := t.frame.Poses[i]
	radio := pdu.Transmitter{
		Entity:      t.idOf(holder.Entity),
		Radio:       1,
		Type:        pdu.Type{Kind: radioKind, Domain: 1},
		State:       sending,
		Antenna:     t.locate(holder.Metres()),
		FrequencyHz: baseHz + spacingHz*uint64(forceOf(m.Side)),
		BandwidthHz: 25_000,
		PowerDB:     37,
	}
	t.send(new(radio))

	words := m.From + ": " + m.Text
	words = strings.ToValidUTF8(words[:min(len(words), maxBytes)], "")
	t.send(&pdu.Signal{
		Carrier: pdu.Carrier{Entity: radio.Entity, Radio: 1, Encoding: pdu.RawBinary},
		Data:    []byte(words),
	})

	radio.State = on
	t.send(&radio)
}

// restate sends an entity's last state again, at rest and with a flag added to its appearance.
func (t *Teller) restate(id event.EntityID, flag uint32) {
	e := t.entities[id]
	if e == nil || e.last == nil {
		return
	}
	state := *e.last
	state.Location = t.locate(e.reckoned(t.frame.Tick))
	state.Velocity = [3]float32{}
	state.Appearance |= flag
	t.send(&state)
	e.due = 0
}

// Stop returns the PDUs that announce a pause, or the end of the run if ended is set. During a pause they also serve as
// the heartbeat.
func (t *Teller) Stop(ended bool) []pdu.PDU {
	out := t.Hold(ended && !t.Relays)
	stop := &pdu.StopFreeze{From: t.id(0), To: pdu.All, Reason: pdu.Recess}
	if ended {
		stop.Reason = pdu.Termination
	}
	t.send(stop)
	return append(out, t.take()...)
}

// Hold returns a state for every entity that shows it at rest. The states are marked frozen, or deactivated if gone is
// set.
func (t *Teller) Hold(gone bool) []pdu.PDU {
	flag := uint32(frozen)
	if gone {
		flag = deactivated
	}
	for _, p := range t.frame.Poses {
		t.restate(p.Entity, flag)
	}
	return t.take()
}

// Resume returns the PDU that announces the end of a pause.
func (t *Teller) Resume() []pdu.PDU {
	t.send(&pdu.StartResume{From: t.id(0), To: pdu.All})
	return t.take()
}
