package export

import (
	"math"
	"slices"

	"hotwash/explain/facts"
	"hotwash/internal/model/event"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/scene3d"
	"hotwash/internal/render/skeleton"
)

// curve is a value over time, simplified as it grows. It keeps a point only if a straight line between that point's
// neighbours would miss it by more than the tolerance.
type curve struct {
	skeleton.Track[geom3d.Vec]
	tolerance float32
	// skipped is a sample of the points that the curve's last segment replaces. That segment must pass near them all.
	skipped skeleton.Track[geom3d.Vec]
}

// extend moves the curve's last key to a new time and value, if the last segment would still pass near all the points
// that it replaces. Otherwise it adds a key.
func (c *curve) extend(key float32, value geom3d.Vec) {
	const maxSkipped = 32
	last := len(c.Keys) - 1
	if last < 1 {
		c.Add(key, value)
		return
	}
	c.skipped.Add(c.Keys[last], c.Values[last])
	fromKey, from := c.Keys[last-1], c.Values[last-1]
	for i, at := range c.skipped.Keys {
		onLine := from.Lerp(value, (at-fromKey)/(key-fromKey))
		if onLine.Dist(c.skipped.Values[i]) > c.tolerance {
			c.keepSkipped(0)
			c.Add(key, value)
			return
		}
	}
	c.Keys[last] = key
	c.Values[last] = value

	if len(c.skipped.Keys) == maxSkipped { // every other one is enough to check against
		for i := range maxSkipped / 2 {
			c.skipped.Keys[i] = c.skipped.Keys[2*i]
			c.skipped.Values[i] = c.skipped.Values[2*i]
		}
		c.keepSkipped(maxSkipped / 2)
	}
}

// jumpTo makes the curve jump to a value, by adding a second key at the same time as its last key.
func (c *curve) jumpTo(key float32, value geom3d.Vec) {
	c.keepSkipped(0)
	c.Add(key, value)
	c.Add(key, value) // the next extend moves the last key, so this copy keeps the jump in place
}

func (c *curve) keepSkipped(n int) {
	c.skipped.Keys = c.skipped.Keys[:n]
	c.skipped.Values = c.skipped.Values[:n]
}

// track is one entity's movement.
//
// A person's joints do not each have a key for every step. Instead, each animation that he ever performs, called an
// act, appears once, and the acts lie end to end on one timeline, called the reel. One curve then maps the mission's
// time onto the reel.
type track struct {
	who            *facts.Person
	figure         *skeleton.Figure
	motions        skeleton.Repertoire
	place, heading curve
	acts           [][]skeleton.Move
	// reel gives, at each time, the index of the person's act plus his progress through it.
	reel curve
	last event.Pose
	act  int
	// progress is how far he is through his present act, from 0 to 1.
	progress float32
}

// actFills is the fraction of its slot on the reel that an act takes. The rest separates it from the next act.
const actFills = 0.9

func newTrack(s *x3dScene, who *facts.Person) *track {
	return &track{
		who:     who,
		figure:  s.wardrobe.Figures(who.EntityCreated)[0],
		motions: s.wardrobe.Motions,
		place:   curve{tolerance: 0.05},
		heading: curve{tolerance: 0.1},
		reel:    curve{tolerance: 0.04},
		act:     -1,
	}
}

// add extends the track with the entity's pose in one frame. key is that frame's time, as a fraction of the recording.
func (t *track) add(key float32, pose event.Pose) {
	at := geom3d.At(pose.Metres())
	frameS := float32(event.TicksPerFrame.Seconds())
	if t.last.Entity == 0 {
		t.last = pose
	}
	movedM := float32(pose.Flat().Dist(t.last.Flat()))
	t.place.extend(key, yUp.Of(at))
	t.heading.extend(key, geom3d.Bearing(float32(pose.HeadingDeg), 0))
	t.last = pose
	if t.who.IsVehicle() {
		return
	}
	moves := scene3d.MovesOf(pose, movedM/frameS, t.who.EntityCreated)
	act := slices.IndexFunc(t.acts, func(a []skeleton.Move) bool { return slices.Equal(a, moves) })
	if act < 0 {
		act = len(t.acts)
		t.acts = append(t.acts, moves)
	}
	m := t.motions[moves[0]]
	was := t.progress
	switch {
	case m.StrideM > 0:
		t.progress += movedM / (m.StrideM * t.figure.Size)
	case m.Loops || act != t.act:
		t.progress = 0
	default:
		t.progress = min(1, t.progress+frameS/m.Seconds)
	}
	spot := func(act int, progress float32) geom3d.Vec { return geom3d.X.Scale(float32(act) + actFills*progress) }
	wraps := t.progress > 1
	if t.act >= 0 && (wraps || act != t.act) {
		if wraps {
			was = 1
			t.progress = float32(math.Mod(float64(t.progress), 1))
		}
		t.reel.extend(key, spot(t.act, was))
		t.reel.jumpTo(key, spot(act, t.progress))
	} else {
		t.reel.extend(key, spot(act, t.progress))
	}
	t.act = act
}

// film samples each act on the reel, and returns the samples' positions on the reel with the figure's pose at each.
func (t *track) film() (keys []float32, poses []*skeleton.Pose) {
	for n, moves := range t.acts {
		steps := 1
		m := t.motions[moves[0]]
		if m.StrideM > 0 || !m.Loops && len(m.Shifts.Keys) > 1 {
			steps = 12
		}
		for i := range steps + 1 {
			pose := t.figure.NewPose()
			share := float32(i) / float32(steps)
			for _, move := range moves {
				pose.Blend(t.motions[move], share, 1)
			}
			keys = append(keys, (float32(n)+actFills*share)/float32(len(t.acts)))
			poses = append(poses, pose)
		}
	}
	return keys, poses
}
