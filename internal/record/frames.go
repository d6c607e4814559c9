package record

import (
	"encoding/binary"
	"errors"
	"slices"

	"hotwash/internal/event"
	"hotwash/internal/geom"
)

// keyframeEvery is how much play lies between frames that stand alone.
const keyframeEvery = 10 * event.Second

// A frame is two tables of whole numbers, poses and blips. Each is written as
// its changes from the frame before, and a keyframe as its changes from nothing.
const (
	deltaFrame = 0
	keyframe   = 1
)

const rowFields = 12

type row [rowFields]int32

// tables is a frame as numbers.
type tables struct{ poses, blips []row }

func (t *tables) load(f *event.Frame) {
	t.poses, t.blips = t.poses[:0], t.blips[:0]
	for _, p := range f.Poses {
		t.poses = append(t.poses, row{
			p.X, p.Y, p.Z, int32(p.HeadingDeg), int32(p.Suppression), int32(p.Stance), int32(p.Surface), int32(p.Health), int32(p.Entity),
			int32(p.Carrier), int32(p.Marks), int32(p.Rotor),
		})
	}
	for _, b := range f.Blips {
		t.blips = append(t.blips, row{b.X, b.Y, b.Z, int32(b.Noticed), int32(b.Kind), int32(b.Entity), int32(b.Model), int32(b.HeadingDeg)})
	}
}

func (t *tables) frame(tick event.Tick) *event.Frame {
	f := &event.Frame{Tick: tick, Poses: make([]event.Pose, len(t.poses))}
	for i, r := range t.poses {
		f.Poses[i] = event.Pose{
			Spot: event.Spot{X: r[0], Y: r[1], Z: r[2]}, HeadingDeg: uint16(r[3]), Suppression: uint8(r[4]),
			Stance: event.Stance(r[5]), Surface: geom.Surface(r[6]), Health: event.Health(r[7]), Entity: event.EntityID(r[8]),
			Carrier: event.EntityID(r[9]), Marks: event.Marks(r[10]), Rotor: uint8(r[11]),
		}
	}
	for _, r := range t.blips {
		f.Blips = append(f.Blips, event.Blip{
			Spot: event.Spot{X: r[0], Y: r[1], Z: r[2]}, Noticed: event.Tick(r[3]), Kind: event.BlipKind(r[4]), Entity: event.EntityID(r[5]),
			Model: uint8(r[6]), HeadingDeg: uint16(r[7]),
		})
	}
	return f
}

func (t *tables) appendChanges(out []byte, kind byte, before *tables) []byte {
	return appendTable(appendTable(append(out, kind), before.poses, t.poses), before.blips, t.blips)
}

// appendTable writes the number of rows, and then for each row that changed: how
// far it is past the last, which fields changed, and by how much. Zero ends it.
func appendTable(out []byte, before, now []row) []byte {
	out = binary.AppendUvarint(out, uint64(len(now)))
	last := -1
	for i := range now {
		var old row
		if i < len(before) {
			old = before[i]
		}
		if old == now[i] {
			continue
		}
		var changed uint64
		for field := range old {
			if old[field] != now[i][field] {
				changed |= 1 << field
			}
		}
		out, last = binary.AppendUvarint(binary.AppendUvarint(out, uint64(i-last)), changed), i
		for field := range old {
			if changed&(1<<field) != 0 {
				out = binary.AppendVarint(out, int64(now[i][field]-old[field]))
			}
		}
	}
	return append(out, 0)
}

var errBadFrame = errors.New("a frame is damaged")

// apply brings the tables up to the next frame.
func (t *tables) apply(data []byte) error {
	if len(data) == 0 {
		return errBadFrame
	}
	if data[0] == keyframe {
		t.poses, t.blips = t.poses[:0], t.blips[:0]
	}
	in := varints{rest: data[1:]}
	t.poses, t.blips = in.table(t.poses), in.table(t.blips)
	if in.bad {
		return errBadFrame
	}
	return nil
}

type varints struct {
	rest []byte
	bad  bool
}

func (in *varints) next() uint64 {
	v, n := binary.Uvarint(in.rest)
	if n <= 0 {
		in.bad = true
		return 0
	}
	in.rest = in.rest[n:]
	return v
}

func (in *varints) table(rows []row) []row {
	count := in.next()
	if in.bad = in.bad || count > uint64(len(rows)+len(in.rest)); in.bad { // a new row takes at least a byte
		return rows
	}
	kept := min(len(rows), int(count))
	rows = slices.Grow(rows[:kept], int(count)-kept)[:count]
	clear(rows[kept:])
	for past := uint64(0); ; {
		gap := in.next()
		if in.bad = in.bad || gap > count-past; gap == 0 || in.bad {
			return rows
		}
		past += gap
		for field, changed := 0, in.next(); changed != 0; field, changed = field+1, changed>>1 {
			if changed&1 == 0 {
				continue
			}
			if zigzag := in.next(); field < rowFields { // later fields are a later version's
				rows[past-1][field] += int32(zigzag>>1) ^ -int32(zigzag&1)
			}
		}
	}
}
