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

// line is a value over time, which keeps only the points that a straight line between its neighbours would miss.
type line struct {
	skeleton.Track[geom3d.Vec]
	slack float32
	// skipped is a sample of the points since the last but one, which the line to the last must still pass near.
	skipped skeleton.Track[geom3d.Vec]
}

// add moves the line's last key on to a new value if a straight line still passes near all that it would skip.
// Otherwise it adds a key.
func (l *line) add(key float32, value geom3d.Vec) {
	const mostSkipped = 32
	last := len(l.Keys) - 1
	if last < 1 {
		l.Add(key, value)
		return
	}
	l.skipped.Add(l.Keys[last], l.Values[last])
	fromKey, from := l.Keys[last-1], l.Values[last-1]
	for i, at := range l.skipped.Keys {
		onLine := from.Lerp(value, (at-fromKey)/(key-fromKey))
		if onLine.Dist(l.skipped.Values[i]) > l.slack {
			l.keepSkipped(0)
			l.Add(key, value)
			return
		}
	}
	l.Keys[last] = key
	l.Values[last] = value

	if len(l.skipped.Keys) == mostSkipped { // every other one is enough to check against
		for i := range mostSkipped / 2 {
			l.skipped.Keys[i] = l.skipped.Keys[2*i]
			l.skipped.Values[i] = l.skipped.Values[2*i]
		}
		l.keepSkipped(mostSkipped / 2)
	}
}

func (l *line) keepSkipped(n int) {
	l.skipped.Keys = l.skipped.Keys[:n]
	l.skipped.Values = l.skipped.Values[:n]
}

// track is one entity's movement.
//
// A person's joints do not each have a key for every step. They share a reel, on which each act that he performs
// appears once, and one curve says where on the reel he is at each time.
type track struct {
	who            *facts.Person
	figure         *skeleton.Figure
	motions        skeleton.Repertoire
	place, heading line
	acts           [][]skeleton.Move
	// reel gives the number of his act, plus the share of it that he is through.
	reel line
	last event.Pose
	act  int
	// through is that share.
	through float32
}

// actFills is how much of its slot on the reel an act takes. The rest parts it from the next.
const actFills = 0.9

func newTrack(s *x3dScene, who *facts.Person) *track {
	return &track{
		who:     who,
		figure:  s.wardrobe.Figures(who.EntityCreated)[0],
		motions: s.wardrobe.Motions,
		place:   line{slack: 0.05},
		heading: line{slack: 0.1},
		reel:    line{slack: 0.04},
		act:     -1,
	}
}

func (t *track) add(key float32, pose event.Pose) {
	at := geom3d.At(pose.Metres())
	frameS := float32(event.TicksPerFrame.Seconds())
	if t.last.Entity == 0 {
		t.last = pose
	}
	movedM := float32(pose.Flat().Dist(t.last.Flat()))
	t.place.add(key, yUp.Of(at))
	t.heading.add(key, geom3d.Bearing(float32(pose.HeadingDeg), 0))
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
	m, was := t.motions[moves[0]], t.through
	switch {
	case m.StrideM > 0:
		t.through += movedM / (m.StrideM * t.figure.Size)
	case m.Loops || act != t.act:
		t.through = 0
	default:
		t.through = min(1, t.through+frameS/m.Seconds)
	}
	spot := func(act int, through float32) geom3d.Vec { return geom3d.X.Scale(float32(act) + actFills*through) }
	wraps := t.through > 1
	if t.act >= 0 && (wraps || act != t.act) { // two keys at one time make a jump
		if wraps {
			was = 1
			t.through = float32(math.Mod(float64(t.through), 1))
		}
		t.reel.add(key, spot(t.act, was))
		t.reel.skipped = skeleton.Track[geom3d.Vec]{}
		t.reel.Add(key, spot(act, t.through))
		t.reel.Add(key, spot(act, t.through))
	} else {
		t.reel.add(key, spot(act, t.through))
	}
	t.act = act
}

// film returns a pose for each key of the reel.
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
