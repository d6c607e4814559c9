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

// When an entity's state is sent again.
const (
	Heartbeat = 5 * event.Second
	// Vehicles and riders are told of more often, so that a few lost datagrams cannot part them.
	riderHeartbeat = 2 * event.Second
	// driftM and driftDeg are how wrong others' dead reckoning may get.
	driftM   = 0.3
	driftDeg = 3.0
	// A stop or a change of looks is told again after this, in case the first was lost.
	repeatAfter = event.Second / 2
)

// Station is who we are in an exercise.
type Station struct {
	Version, Exercise uint8
	Site, Application uint16
	Types             Types
}

// UsualStation returns the one that is used unless another is asked for.
func UsualStation() Station { return Station{pdu.Newest, 1, 1, 1, UsualTypes()} }

func (s Station) id(n uint16) pdu.ID {
	return pdu.ID{Site: s.Site, Application: s.Application, Number: n}
}

// Teller turns a run's frames and events into PDUs.
type Teller struct {
	Station
	Grid mgrs.Grid
	// Relays has it tell of other programs' entities too, as when a recording is played back.
	Relays bool

	entities map[event.EntityID]*told
	// foreign gives, by marking, the ids that other programs use.
	foreign map[string]pdu.ID
	frame   *event.Frame
	events  uint16
	out     []pdu.PDU
}

// told is what others know of one entity.
type told struct {
	*event.EntityCreated
	last          *pdu.EntityState
	at, due       event.Tick
	from, moving  geom.Vec3
	offset        geom.Vec3
	headingDeg    uint16
	carrier, with event.EntityID
}

// NewTeller returns one for a run on a map.
func NewTeller(s Station, grid mgrs.Grid) *Teller {
	return &Teller{Station: s, Grid: grid, entities: map[event.EntityID]*told{}, foreign: map[string]pdu.ID{}, frame: &event.Frame{}}
}

func (t *Teller) send(b pdu.Body) {
	stamp := pdu.Stamp(time.Duration(t.frame.Tick.Seconds() * float64(time.Second)))
	t.out = append(t.out, pdu.PDU{Header: pdu.Header{Version: t.Version, Exercise: t.Exercise, Timestamp: stamp}, Body: b})
}

func (t *Teller) take() []pdu.PDU {
	out := t.out
	t.out = nil
	return out
}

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

// tells reports whether an entity is ours to tell of.
func (t *Teller) tells(id event.EntityID) bool {
	return t.entities[id] != nil && (t.Relays || !t.entities[id].Outside)
}

func (t *Teller) place(p geom.Vec3) pdu.Place {
	lat, lon := t.Grid.ToEarth(p.Flat())
	return pdu.Place{LatDeg: lat, LonDeg: lon, HeightM: p.Z}
}

func (t *Teller) locate(p geom.Vec3) [3]float64 {
	return pdu.Figures[float64](t.place(p).Geocentric())
}

func (t *Teller) velocity(at, v geom.Vec3) [3]float32 {
	return pdu.Figures[float32](t.place(at).Level().ToEarth(r3.Vec(v)))
}

// Tell returns the PDUs for the next frame, and the events since the last.
func (t *Teller) Tell(frame *event.Frame, events []event.Event) []pdu.PDU {
	before := t.frame
	t.frame = frame
	if len(t.entities) == 0 && len(events) > 0 {
		t.send(&pdu.StartResume{From: t.id(0), To: pdu.All})
	}
	for _, e := range events {
		switch b := e.Body.(type) {
		case *event.EntityCreated:
			t.entities[b.Entity] = &told{EntityCreated: b}
		case *event.Outside:
			var id pdu.ID
			_, err := fmt.Sscanf(string(b.Key), "%d:%d:%d", &id.Site, &id.Application, &id.Number)
			if err == nil && b.Says == event.SaysState {
				t.foreign[marking(b.Name)] = id
			}
		}
	}
	for _, p := range frame.Poses {
		was, present := before.Pose(p.Entity)
		if t.tells(p.Entity) {
			t.tellState(p, p.Metres().Sub(was.Metres()).Scale(event.Truth(present)/event.TicksPerFrame.Seconds()))
		}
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

// marking keeps as much of a name as fits, in ASCII.
func marking(name string) string {
	text := strings.Map(func(r rune) rune { return map[bool]rune{true: '?', false: r}[r > unicode.MaxASCII] }, name)
	return strings.ToUpper(text[:min(len(text), len(pdu.State{}.Marking))])
}

func appearance(e *told, p event.Pose, speedMps float64) uint32 {
	looks := [...]uint32{event.Wounded: hurt, event.Killed: destroyed}[min(p.Health, event.Killed)] << damageShift
	if e.Kind != person {
		return looks | immobile*uint32(event.Truth(p.Health != event.Fit)) | running*uint32(event.Truth(p.Rotor > 5 || speedMps > 0))
	}
	posture := [...]uint32{standing, kneeling, prone}[min(p.Stance, event.Prone)]
	afoot := p.Carrier == 0 && p.Aboard == (event.Spot{}) && speedMps > 0
	switch {
	case p.Marks&event.Surrendered != 0:
		posture = surrendering
	case afoot && posture == standing:
		posture = walking + uint32(event.Truth(speedMps > 2.5))
	case afoot && posture == prone:
		posture = crawling
	}
	return looks | posture<<postureShift
}

func (t *Teller) tellState(p event.Pose, moving geom.Vec3) {
	e := t.entities[p.Entity]
	now := t.frame.Tick
	at := p.Metres()
	still := geom.Vec3{}
	carrier := t.frame.CarrierOf(p)
	offset := still
	if c, aboard := t.frame.Pose(carrier); aboard {
		offset = geom.Axes{Origin: c.Flat(), Forward: geom.Dir(float64(c.HeadingDeg))}.ToLocal(p.Flat()).At(at.Z - c.Metres().Z)
	}
	t.tellCollision(e, p, moving)
	looks := appearance(e, p, moving.Flat().Len())
	changed := e.last == nil || looks != e.last.Appearance || carrier != e.carrier || moving == still && e.moving != still
	if !changed && now < e.due && e.from.Along(e.moving, (now-e.at).Seconds()).Dist(at) < driftM && e.offset.Dist(offset) < driftM &&
		math.Abs(math.Remainder(float64(p.HeadingDeg)-float64(e.headingDeg), 360)) < driftDeg {
		return
	}
	var rollDeg, pitchDeg float64
	i := slices.IndexFunc(t.frame.Ships, func(s event.ShipPose) bool { return s.Entity == p.Entity })
	if i >= 0 {
		rollDeg = float64(t.frame.Ships[i].Roll) / 100
		pitchDeg = float64(-t.frame.Ships[i].Pitch) / 100
	}
	place := t.place(at)
	what := map[bool]string{true: person, false: e.Role}[e.Kind == person]
	state := &pdu.EntityState{State: pdu.State{
		Entity: t.idOf(p.Entity), Force: uint8(slices.Index(forces[:], e.Side)), Type: t.Types.of(what, e.Side), Appearance: looks, Reckoning: pdu.Steady, Charset: 1,
		Location: pdu.Figures[float64](place.Geocentric()), Velocity: pdu.Figures[float32](place.Level().ToEarth(r3.Vec(moving))),
		Orientation: place.Level().Attitude(float64(p.HeadingDeg), pitchDeg, rollDeg).Orientation(),
	}}
	state.Guise = state.Type
	if e.NoUniform {
		state.Guise = t.Types.of(what, event.Civilian)
	}
	copy(state.Marking[:], marking(e.Name))
	host := t.idOf(carrier)
	if host != (pdu.ID{}) {
		t.send(&pdu.IsPartOf{Host: host, Part: state.Entity, Position: inside, Location: [3]float32{float32(offset.Y), float32(offset.X), float32(-offset.Z)}, Type: state.Type})
		if t.Version >= pdu.Newest {
			state.Parameters = []pdu.Record{{Type: pdu.Associated, Status: physical, Association: mounted, With: host}}
		}
	}
	t.send(state)
	e.last = state
	e.at = now
	e.from = at
	e.moving = moving
	e.offset = offset
	e.headingDeg = p.HeadingDeg
	e.carrier = carrier
	switch {
	case changed:
		e.due = now + repeatAfter
	case carrier != 0 || e.Kind != person:
		e.due = now + riderHeartbeat
	default:
		e.due = now + Heartbeat
	}
}

// What a rider's records say: that he is inside, by a physical association, which is that he is mounted.
const (
	inside   = 2
	physical = 1
	mounted  = 7
)

// tellCollision tells when a vehicle of ours first touches another program's, or a damaged one strikes the ground.
func (t *Teller) tellCollision(e *told, p event.Pose, moving geom.Vec3) {
	const (
		crashMps = 4.0
		massKg   = 10_000
	)
	model := catalog.Named(e.Role)
	with := event.EntityID(0)
	if e.Kind == person || model == nil || model.Plain {
		return
	}
	for _, o := range t.frame.Poses {
		other := t.entities[o.Entity]
		if other != nil && other.Outside && !e.Outside && other.Kind != person && other.Kind != "other" && o.Metres().Dist(p.Metres()) < model.HalfWidthM+2 {
			with = o.Entity
		}
	}
	if with != 0 && with != e.with || p.Health != event.Fit && e.moving.Z < -crashMps && moving.Z == 0 {
		t.send(&pdu.Collision{Entity: t.idOf(p.Entity), With: t.idOf(with), Event: t.newEvent(), Velocity: t.velocity(p.Metres(), e.moving), MassKg: massKg})
	}
	e.with = with
}

func (t *Teller) newEvent() pdu.ID {
	t.events = t.events%math.MaxUint16 + 1
	return t.id(t.events)
}

func (t *Teller) tellEvent(e event.Event) {
	const muzzleMps = 800
	switch b := e.Body.(type) {
	case *event.Fire:
		if !t.tells(b.Shooter) {
			return
		}
		shooter := t.idOf(b.Shooter)
		id := t.newEvent()
		munition := pdu.Munition{Type: t.Types.of(b.Weapon, ""), Quantity: 1}
		velocity := t.velocity(b.From, b.To.Sub(b.From).Scale(muzzleMps/max(0.1, b.From.Dist(b.To))))
		t.send(&pdu.Fire{Shooter: shooter, Target: t.idOf(b.Target), Event: id, Location: t.locate(b.From), Munition: munition, Velocity: velocity, Range: float32(b.Range)})
		end := &pdu.Detonation{Shooter: shooter, Event: id, Velocity: velocity, Location: t.locate(b.To), Munition: munition, Result: pdu.GroundImpact}
		if b.Hit {
			end.Target = t.idOf(cmp.Or(b.Struck, b.Target))
			end.Result = pdu.EntityImpact
		}
		t.send(end)
	case *event.Detonation:
		if b.Lasts == 0 && (t.Relays || b.Munition != event.Shell) {
			t.send(&pdu.Detonation{Event: t.newEvent(), Location: t.locate(b.At), Munition: pdu.Munition{Type: t.Types.of(string(event.Shell), b.Side), Quantity: 1}, Result: pdu.Burst})
		}
	case *event.Bookmark:
		t.send(&pdu.Comment{From: t.id(0), To: pdu.All, Texts: []string{b.Text}})
	case *event.Radio:
		if t.Relays || !strings.HasPrefix(b.From, heardFrom) {
			t.tellRadio(b)
		}
	}
}

// tellRadio sends a message as text, from the radio of the first of its side. Each side has a frequency.
func (t *Teller) tellRadio(m *event.Radio) {
	const (
		radioKind = 7
		on        = 1
		sending   = 2
		baseHz    = 30_000_000
		apartHz   = 10_000_000
	)
	i := slices.IndexFunc(t.frame.Poses, func(p event.Pose) bool {
		return t.tells(p.Entity) && t.entities[p.Entity].Side == m.Side
	})
	if i < 0 {
		return
	}
	holder := t.frame.Poses[i]
	text := m.From + ": " + m.Text
	radio := pdu.Transmitter{
		Entity: t.idOf(holder.Entity), Radio: 1, Type: pdu.Type{Kind: radioKind, Domain: 1}, State: sending, Antenna: t.locate(holder.Metres()),
		FrequencyHz: baseHz + apartHz*uint64(slices.Index(forces[:], m.Side)), BandwidthHz: 25_000, PowerDB: 37,
	}
	t.send(new(radio))
	t.send(&pdu.Signal{Carrier: pdu.Carrier{Entity: radio.Entity, Radio: 1, Encoding: pdu.RawBinary}, Data: []byte(strings.ToValidUTF8(text[:min(len(text), 1200)], ""))})
	radio.State = on
	t.send(&radio)
}

// restate sends an entity's last state again, at rest and with a mark.
func (t *Teller) restate(id event.EntityID, mark uint32) {
	e := t.entities[id]
	if e != nil && e.last != nil {
		state := *e.last
		state.Location, state.Velocity, state.Appearance = t.locate(e.from.Along(e.moving, (t.frame.Tick-e.at).Seconds())), [3]float32{}, state.Appearance|mark
		t.send(&state)
		e.due = 0
	}
}

// Stop returns the PDUs that say the run has paused, or with ended that it is over. During a pause they serve as its heartbeat.
func (t *Teller) Stop(ended bool) []pdu.PDU {
	out := t.Hold(ended && !t.Relays)
	t.send(&pdu.StopFreeze{From: t.id(0), To: pdu.All, Reason: map[bool]uint8{true: pdu.Termination, false: pdu.Recess}[ended]})
	return append(out, t.take()...)
}

// Hold returns every entity's state at rest, or as gone.
func (t *Teller) Hold(gone bool) []pdu.PDU {
	for _, p := range t.frame.Poses {
		t.restate(p.Entity, map[bool]uint32{true: deactivated, false: frozen}[gone])
	}
	return t.take()
}

// Resume returns the PDU that says the run goes on.
func (t *Teller) Resume() []pdu.PDU {
	t.send(&pdu.StartResume{From: t.id(0), To: pdu.All})
	return t.take()
}
