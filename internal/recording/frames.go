package recording

import (
	"encoding/binary"
	"errors"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// keyframeEvery is the simulated time between keyframes, which can be decoded without the frames before them.
const keyframeEvery = 10 * event.Second

// A frame is encoded as tables of integers: poses and blips, and if there are ships, the ships and their highlines. A
// delta frame holds each table's changes from the frame before, and a keyframe its changes from an empty table. These
// are the values of an encoded frame's first byte.
const (
	deltaFrame = 0
	keyframe   = 1
)

// RowFields is the greatest number of fields in a row of a table.
const RowFields = 14

type row [RowFields]int32

// tables is a frame as rows of integers.
type tables struct{ poses, blips, ships, lines []row }

func (t *tables) clear() {
	*t = tables{poses: t.poses[:0], blips: t.blips[:0], ships: t.ships[:0], lines: t.lines[:0]}
}

func (t *tables) load(f *event.Frame) {
	t.clear()
	for _, p := range f.Poses {
		if f.Ships != nil {
			p = f.Berthed(p)
		}
		t.poses = append(t.poses, row{
			p.X,
			p.Y,
			p.Z,
			int32(p.HeadingDeg),
			int32(p.Suppression),
			int32(p.Stance),
			int32(p.Surface),
			int32(p.Health),
			int32(p.Entity),
			int32(p.Carrier),
			int32(p.Marks),
			int32(p.Rotor),
		})
	}
	for _, b := range f.Blips {
		t.blips = append(t.blips, row{
			b.X,
			b.Y,
			b.Z,
			int32(b.Noticed),
			int32(b.Kind),
			int32(b.Entity),
			int32(b.Model),
			int32(b.HeadingDeg),
		})
	}
	for _, s := range f.Ships {
		t.ships = append(t.ships, row{
			s.X,
			s.Y,
			s.Z,
			s.Heading,
			s.Roll,
			s.Pitch,
			s.Rise,
			s.Lift,
			s.Speed,
			s.Wind,
			s.WindOff,
			s.Kinetic,
			s.Potential,
			int32(s.Entity),
		})
	}
	for _, h := range f.Highlines {
		var loaded int32
		if h.Loaded {
			loaded = 1
		}
		t.lines = append(t.lines, row{
			h.From.X, h.From.Y, h.From.Z,
			h.To.X, h.To.Y, h.To.Z,
			h.Trolley.X, h.Trolley.Y, h.Trolley.Z,
			loaded,
		})
	}
}

func (t *tables) frame(tick event.Tick) *event.Frame {
	f := &event.Frame{Tick: tick, Poses: make([]event.Pose, len(t.poses))}
	for i, r := range t.poses {
		f.Poses[i] = event.Pose{
			Spot:        r.spot(0),
			HeadingDeg:  uint16(r[3]),
			Suppression: uint8(r[4]),
			Stance:      event.Stance(r[5]),
			Surface:     geom.Surface(r[6]),
			Health:      event.Health(r[7]),
			Entity:      event.EntityID(r[8]),
			Carrier:     event.EntityID(r[9]),
			Marks:       event.Marks(r[10]),
			Rotor:       uint8(r[11]),
		}
	}
	for _, r := range t.blips {
		f.Blips = append(f.Blips, event.Blip{
			Spot: r.spot(0), Noticed: event.Tick(r[3]), Kind: event.BlipKind(r[4]), Entity: event.EntityID(r[5]),
			Model: uint8(r[6]), HeadingDeg: uint16(r[7]),
		})
	}
	for _, r := range t.ships {
		f.Ships = append(f.Ships, event.ShipPose{
			Spot:      r.spot(0),
			Heading:   r[3],
			Roll:      r[4],
			Pitch:     r[5],
			Rise:      r[6],
			Lift:      r[7],
			Speed:     r[8],
			Wind:      r[9],
			WindOff:   r[10],
			Kinetic:   r[11],
			Potential: r[12],
			Entity:    event.EntityID(r[13]),
		})
	}
	for _, r := range t.lines {
		f.Highlines = append(f.Highlines, event.Highline{
			From:    r.spot(0),
			To:      r.spot(3),
			Trolley: r.spot(6),
			Loaded:  r[9] != 0,
		})
	}
	return f.Float()
}

func (r *row) spot(first int) event.Spot {
	return event.Spot{X: r[first], Y: r[first+1], Z: r[first+2]}
}

// appendChanges encodes a frame of the given kind, as the changes from the tables before it.
func (t *tables) appendChanges(out []byte, kind byte, before *tables) []byte {
	out = append(out, kind)
	out = appendTable(out, before.poses, t.poses)
	out = appendTable(out, before.blips, t.blips)
	if len(t.ships) == 0 {
		return out
	}
	out = appendTable(out, before.ships, t.ships)
	return appendTable(out, before.lines, t.lines)
}

// appendTable writes the number of rows. Then, for each row that changed, it writes the distance from the previous
// changed row, a bit mask of the fields that changed, and the difference in each of those fields. A zero ends the
// table.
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
		out = binary.AppendUvarint(out, uint64(i-last))
		out = binary.AppendUvarint(out, changed)
		last = i
		for field := range old {
			if changed&(1<<field) != 0 {
				out = binary.AppendVarint(out, int64(now[i][field]-old[field]))
			}
		}
	}
	return append(out, 0)
}

var errBadFrame = errors.New("a frame is damaged")

// apply updates the tables with the next encoded frame.
func (t *tables) apply(data []byte) error {
	if len(data) == 0 {
		return errBadFrame
	}
	if data[0] == keyframe {
		t.clear()
	}
	in := varints{rest: data[1:]}
	t.poses = in.table(t.poses)
	t.blips = in.table(t.blips)
	if len(in.rest) > 0 {
		t.ships = in.table(t.ships)
		t.lines = in.table(t.lines)
	}
	if in.bad {
		return errBadFrame
	}
	return nil
}

// varints reads varints from an encoded frame. bad is set once the data has proved to be malformed.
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

// table applies the changes that appendTable wrote to a table's rows.
func (in *varints) table(rows []row) []row {
	count := in.next()
	in.bad = in.bad || count > uint64(len(rows)+len(in.rest)) // a new row takes at least a byte
	if in.bad {
		return rows
	}
	kept := min(len(rows), int(count))
	rows = slices.Grow(rows[:kept], int(count)-kept)[:count]
	clear(rows[kept:])
	for past := uint64(0); ; {
		gap := in.next()
		in.bad = in.bad || gap > count-past
		if gap == 0 || in.bad {
			return rows
		}
		past += gap
		for field, changed := 0, in.next(); changed != 0; field, changed = field+1, changed>>1 {
			if changed&1 == 0 {
				continue
			}
			zigzag := in.next()
			if field < RowFields { // any further fields come from a later version of the format
				rows[past-1][field] += int32(zigzag>>1) ^ -int32(zigzag&1)
			}
		}
	}
}

// Lists holds the tables of a frame other than its poses: blips, ships and highlines.
type Lists [3][][RowFields]int32

// ListsOf returns a frame's lists, with the same numbers that a recording's file holds.
func ListsOf(f *event.Frame) (lists Lists) {
	var t tables
	t.load(&event.Frame{Blips: f.Blips, Ships: f.Ships, Highlines: f.Highlines})
	for i, rows := range [...][]row{t.blips, t.ships, t.lines} {
		for _, r := range rows {
			lists[i] = append(lists[i], r)
		}
	}
	return lists
}

// Frame returns a frame that has these lists, and no poses.
func (l Lists) Frame(at event.Tick) *event.Frame {
	var t tables
	for i, rows := range [...]*[]row{&t.blips, &t.ships, &t.lines} {
		for _, r := range l[i] {
			*rows = append(*rows, r)
		}
	}
	return t.frame(at)
}

// Stream encodes a sequence of frames, each as its changes from the one before, or decodes such a sequence.
type Stream struct{ before, now tables }

// Encode encodes the next frame. If whole is set it makes a keyframe, which can be decoded by itself.
func (s *Stream) Encode(f *event.Frame, whole bool) []byte {
	s.before, s.now = s.now, s.before
	s.now.load(f)
	if whole {
		return s.now.appendChanges(nil, keyframe, &tables{})
	}
	return s.now.appendChanges(nil, deltaFrame, &s.before)
}

// Decode is the inverse of Encode.
func (s *Stream) Decode(at event.Tick, changes []byte) (*event.Frame, error) {
	if err := s.now.apply(changes); err != nil {
		return nil, err
	}
	return s.now.frame(at), nil
}
