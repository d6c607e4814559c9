package audio

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
)

const (
	speedMps   = 343.0
	mostVoices = 32
	// A hum that is not renewed for this many samples has stopped.
	humLasts = Rate / 3
)

// Mixer is a stream of stereo samples, as little-endian float32. Its methods may be called from any goroutine.
type Mixer struct {
	mu     sync.Mutex
	volume float32
	voices []*voice
}

// voice is a clip that is playing.
type voice struct {
	*clip
	// at is its next sample, and is negative while the sound is on its way.
	at int
	// gain is for each ear. Distance takes the edge off it: muffled follows the samples by the share clarity.
	gain             [2]float32
	clarity, muffled float32
	// A hum repeats for so many more samples, and comes from a vehicle.
	left    int
	vehicle event.EntityID
}

// Ears is where the listener is.
type Ears struct {
	At         geom.Vec3
	HeadingDeg float64
}

// SetVolume sets the loudness of everything, from 0 to 1.
func (m *Mixer) SetVolume(volume float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.volume = float32(volume * volume)
}

func (v *voice) place(ears Ears, at geom.Vec3) {
	d := ears.At.Dist(at)
	right := at.Flat().Sub(ears.At.Flat()).Dot(geom.Dir(ears.HeadingDeg).Right()) / (d + 1)
	loud := v.halfM / (v.halfM + d)
	v.gain = [2]float32{float32(loud * math.Sqrt(0.5-0.45*right)), float32(loud * math.Sqrt(0.5+0.45*right))}
	v.clarity = float32(1 / (1 + d/50))
}

// play starts a clip. If too many are playing, the faintest gives way.
func (m *Mixer) play(c *clip, ears Ears, at geom.Vec3, laterS float64) *voice {
	v := &voice{clip: c, at: -int((laterS + ears.At.Dist(at)/speedMps) * Rate)}
	v.place(ears, at)
	m.voices = append(m.voices, v)
	if len(m.voices) > mostVoices {
		faintest := slices.MinFunc(m.voices, func(a, b *voice) int {
			return int(1e6 * (a.gain[0] + a.gain[1] - b.gain[0] - b.gain[1]))
		})
		m.voices = slices.DeleteFunc(m.voices, func(o *voice) bool { return o == faintest })
	}
	return v
}

// Hear plays what happened after a time and up to a frame, and keeps that frame's engines running.
func (m *Mixer) Hear(index *facts.Index, after event.Tick, frame *event.Frame, ears Ears) {
	m.mu.Lock()
	defer m.mu.Unlock()
	all := clips()
	heard := slices.Concat(
		index.Fire.Between(after, frame.Tick),
		index.Detonations.Between(after, frame.Tick),
		index.Doors.Between(after, frame.Tick),
		index.Radio.Between(after, frame.Tick),
	)
	for _, e := range heard {
		if c, at := all.soundOf(index.Catalog, e, frame, ears); c != nil {
			m.play(c, ears, at, (e.Tick - after).Seconds())
		}
	}
	for _, vehicle := range index.Vehicles {
		pose, present := frame.Pose(vehicle.Entity)
		c := all.engine
		if vehicle.Platform().Flies() {
			c = all.rotor
			present = present && pose.Rotor > 2
		}
		if present && pose.Health == event.Fit {
			m.hum(c, vehicle.Entity, ears, pose.Metres())
		}
	}
}

func (all library) soundOf(c *catalog.Catalog, e *event.Event, frame *event.Frame, ears Ears) (*clip, geom.Vec3) {
	switch b := e.Body.(type) {
	case *event.Fire:
		return all.shotOf(c.Weapon(b.Weapon)), b.From.Vec3
	case *event.Detonation:
		if b.Lasts == 0 {
			return all.blast, b.At.Vec3
		}
	case *event.Door:
		if pose, present := frame.Pose(b.Entity); present {
			return all.door, pose.Metres()
		}
	case *event.Radio:
		if b.Side == event.Blue {
			return all.squelch, ears.At
		}
	}
	return nil, geom.Vec3{}
}

func (m *Mixer) hum(c *clip, vehicle event.EntityID, ears Ears, at geom.Vec3) {
	var v *voice
	i := slices.IndexFunc(m.voices, func(v *voice) bool { return v.vehicle == vehicle })
	if i >= 0 {
		v = m.voices[i]
	} else {
		v = m.play(c, ears, at, 0)
		v.at = int(vehicle) * 997 % len(c.samples)
		v.vehicle = vehicle
	}
	v.left = humLasts
	v.place(ears, at)
}

// Read implements io.Reader. The stream never ends.
func (m *Mixer) Read(out []byte) (int, error) {
	const frameBytes = 8
	m.mu.Lock()
	defer m.mu.Unlock()
	for i := 0; i+frameBytes <= len(out); i += frameBytes {
		var sum [2]float32
		for _, v := range m.voices {
			sample := v.next()
			sum[0] += sample * v.gain[0]
			sum[1] += sample * v.gain[1]
		}
		for ear, loud := range sum {
			binary.LittleEndian.PutUint32(out[i+4*ear:], math.Float32bits(m.volume*loud/(1+max(loud, -loud))))
		}
	}
	m.voices = slices.DeleteFunc(m.voices, func(v *voice) bool {
		return v.at >= len(v.samples) || v.vehicle != 0 && v.left <= 0
	})
	return len(out) / frameBytes * frameBytes, nil
}

func (v *voice) next() float32 {
	v.at++
	if v.vehicle != 0 {
		v.at %= len(v.samples)
		v.left--
	}
	if v.at < 0 || v.at >= len(v.samples) {
		return 0
	}
	v.muffled += v.clarity * (v.samples[v.at] - v.muffled)
	if v.vehicle != 0 {
		return v.muffled * max(0, min(1, float32(v.left)/(humLasts/4)))
	}
	return v.muffled
}

// shotOf returns the sound of a weapon. One that is not in the catalog is another simulator's shell.
func (all library) shotOf(weapon *catalog.Weapon) *clip {
	switch {
	case weapon == nil || weapon.Sound == catalog.CannonSound:
		return all.cannon
	case weapon.Sound == catalog.MachineGunSound:
		return all.gun
	default:
		return all.rifle
	}
}
