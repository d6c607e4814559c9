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
	speedOfSoundMps = 343.0
	maxVoices       = 32
	// A hum is a looping engine or rotor sound. It stops if Hear does not renew it within this many samples.
	humSamples = Rate / 3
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
	// at is the position in the clip, in samples. It is negative while the sound is still travelling to the listener.
	at int
	// gain is for the left ear and the right.
	gain [2]float32
	// A low-pass filter muffles distant sounds. clarity is its coefficient, from 0 to 1, and muffled its last output.
	clarity, muffled float32
	// For a hum, samplesLeft is how much longer it repeats, and vehicle is its source. Otherwise both are zero.
	samplesLeft int
	vehicle     event.EntityID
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

// place sets the voice's loudness, stereo position and muffling for a source at a point.
func (v *voice) place(ears Ears, at geom.Vec3) {
	d := ears.At.Dist(at)
	right := at.Flat().Sub(ears.At.Flat()).Dot(geom.Dir(ears.HeadingDeg).Right()) / (d + 1)
	loud := v.halfVolumeM / (v.halfVolumeM + d)
	leftGain := loud * math.Sqrt(0.5-0.45*right)
	rightGain := loud * math.Sqrt(0.5+0.45*right)
	v.gain = [2]float32{float32(leftGain), float32(rightGain)}
	v.clarity = float32(1 / (1 + d/50))
}

// play starts a clip. If too many are playing, the faintest gives way.
func (m *Mixer) play(c *clip, ears Ears, at geom.Vec3, laterS float64) *voice {
	v := &voice{clip: c, at: -int((laterS + ears.At.Dist(at)/speedOfSoundMps) * Rate)}
	v.place(ears, at)
	m.voices = append(m.voices, v)
	if len(m.voices) > maxVoices {
		faintest := slices.MinFunc(m.voices, func(a, b *voice) int {
			return int(1e6 * (a.gain[0] + a.gain[1] - b.gain[0] - b.gain[1]))
		})
		m.voices = slices.DeleteFunc(m.voices, func(o *voice) bool { return o == faintest })
	}
	return v
}

// Hear plays the sounds of the events after a tick, up to and including a frame's tick. It also keeps the engines of
// that frame's vehicles running.
func (m *Mixer) Hear(index *facts.Index, after event.Tick, frame *event.Frame, ears Ears) {
	m.mu.Lock()
	defer m.mu.Unlock()
	all := clips()
	heard := slices.Concat(
		index.Fire.Between(after, frame.Tick),
		index.Launches.Between(after, frame.Tick),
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
		if vehicle.Platform().IsDrone() {
			c = all.drone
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
		if b.IsExplosion() {
			return all.blast, b.At.Vec3
		}
	case *event.Launch:
		if b.Flight > 0 && b.Battery == "" {
			return all.mortar, b.From.Vec3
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

// hum starts or renews a vehicle's looping sound.
func (m *Mixer) hum(c *clip, vehicle event.EntityID, ears Ears, at geom.Vec3) {
	var v *voice
	i := slices.IndexFunc(m.voices, func(v *voice) bool { return v.vehicle == vehicle })
	if i >= 0 {
		v = m.voices[i]
	} else {
		v = m.play(c, ears, at, 0)
		v.at = int(vehicle) * 997 % len(c.samples) // each vehicle starts at a different point of the loop
		v.vehicle = vehicle
	}
	v.samplesLeft = humSamples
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
			limited := m.volume * loud / (1 + max(loud, -loud)) // a soft limiter keeps it between -1 and 1
			binary.LittleEndian.PutUint32(out[i+4*ear:], math.Float32bits(limited))
		}
	}
	m.voices = slices.DeleteFunc(m.voices, func(v *voice) bool {
		return v.at >= len(v.samples) || v.vehicle != 0 && v.samplesLeft <= 0
	})
	return len(out) / frameBytes * frameBytes, nil
}

func (v *voice) next() float32 {
	v.at++
	if v.vehicle != 0 {
		v.at %= len(v.samples)
		v.samplesLeft--
	}
	if v.at < 0 || v.at >= len(v.samples) {
		return 0
	}
	v.muffled += v.clarity * (v.samples[v.at] - v.muffled)
	if v.vehicle != 0 {
		return v.muffled * max(0, min(1, float32(v.samplesLeft)/(humSamples/4)))
	}
	return v.muffled
}

// shotOf returns the sound of a weapon. A nil weapon, which is not in the catalog, is taken to be another simulator's
// cannon.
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
