package xml

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"hotwash/internal/model/event"
	"hotwash/internal/recording"
)

var listNames = [...]string{"Blips", "Ships", "Highlines"}

// Write writes a recording.
func Write(w io.Writer, r *recording.Recording) error {
	r.Events() // reading the events sets r.Whole
	out := fmt.Appendf(
		nil,
		"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<Simulation format=\"%d\" digest=\"%s\" whole=\"%t\">\n<Start date=%q time=%q",
		recording.Format,
		r.Digest(),
		r.Whole,
		r.Brief.Start.Format(time.DateOnly),
		r.Brief.Start.Format(time.TimeOnly),
	)
	out = appendAttr(out, "mission", []byte(strings.Join(strings.FieldsFunc(r.Title, illegalInXML), " ")))
	out = append(out, "><Header>"+escaper.Replace(string(r.HeaderJSON))+"</Header></Start>\n"...)
	next, stop := iter.Pull(r.Frames())
	defer stop()
	const flushBytes = 1 << 16
	var written state
	frame, more := next()
	// catchUp writes the frames that come before a given time.
	catchUp := func(until event.Tick) (err error) {
		for ; more && frame.Tick < until && err == nil; frame, more = next() {
			out = written.appendFrame(out, frame)
			if len(out) > flushBytes {
				_, err = w.Write(out)
				out = out[:0]
			}
		}
		return err
	}
	var element []byte
	launchers := map[string][]byte{}
	for line := range r.EventLines() {
		text, at, err := appendEvent(element[:0], line, launchers)
		if err == nil {
			err = catchUp(at)
		}
		element = text
		out = append(out, text...)
		if err != nil {
			return err
		}
	}
	if err := catchUp(event.Latest + 1); err != nil {
		return err
	}
	_, err := w.Write(append(out, "</Simulation>\n"...))
	return err
}

// state holds the poses and lists that the elements so far describe. Each frame is written as changes to it.
type state struct {
	poses []event.Pose
	lists recording.Lists
}

func (s *state) find(id event.EntityID) (int, bool) {
	return slices.BinarySearchFunc(s.poses, id, func(p event.Pose, id event.EntityID) int {
		return int(p.Entity) - int(id)
	})
}

// appendFrame writes what has changed since the last frame: each entity's place and appearance, and then the lists.
func (s *state) appendFrame(out []byte, f *event.Frame) []byte {
	at := strconv.FormatFloat(f.Tick.Seconds(), 'f', -1, 64)
	for _, p := range f.Poses {
		i, known := s.find(p.Entity)
		if !known || placeOf(p) != placeOf(s.poses[i]) {
			out = appendUpdate(openChange(out, at, "Update", p.Entity), p)
		}
		if !known || appearanceOf(p) != appearanceOf(s.poses[i]) {
			out = appendAppearance(openChange(out, at, "Appearance", p.Entity), p)
		}
	}
	for _, p := range s.poses {
		if _, present := f.Pose(p.Entity); !present {
			out = append(openChange(out, at, "Destroy", p.Entity), closeChange...)
		}
	}
	s.poses = f.Poses

	out = append(out, `<Frame time="`+at+`">`...)
	out = s.appendLists(out, f)
	return append(out, "</Frame>\n"...)
}

// placeOf returns the fields of a pose that an <Update> element holds.
func placeOf(p event.Pose) event.Pose {
	return event.Pose{Spot: p.Spot, Aboard: p.Aboard, HeadingDeg: p.HeadingDeg, Surface: p.Surface}
}

// appearanceOf returns the other fields of a pose, which an <Appearance> element holds.
func appearanceOf(p event.Pose) event.Pose {
	p.Spot = event.Spot{}
	p.Aboard = event.Spot{}
	p.HeadingDeg = 0
	p.Surface = 0
	return p
}

func openChange(out []byte, at, element string, id event.EntityID) []byte {
	out = append(out, `<Event time="`+at+`"><`+element...)
	return appendInt(out, "id", int64(id))
}

const closeChange = "/></Event>\n"

func appendUpdate(out []byte, p event.Pose) []byte {
	out = appendSpot(out, "", p.Spot)
	out = appendInt(out, "heading", int64(p.HeadingDeg))
	out = appendIntUnlessZero(out, "surface", int64(p.Surface))
	if p.Aboard != (event.Spot{}) {
		out = appendSpot(out, "deck.", p.Aboard)
	}
	return append(out, closeChange...)
}

func appendAppearance(out []byte, p event.Pose) []byte {
	out = append(out, ` stance="`+p.Stance.String()+`" health="`+p.Health.String()+`"`...)
	out = appendIntUnlessZero(out, "suppression", int64(p.Suppression))
	out = appendIntUnlessZero(out, "carrier", int64(p.Carrier))
	out = appendIntUnlessZero(out, "marks", int64(p.Marks))
	out = appendIntUnlessZero(out, "rotor", int64(p.Rotor))
	return append(out, closeChange...)
}

func (s *state) appendLists(out []byte, f *event.Frame) []byte {
	lists := recording.ListsOf(f)
	for i, rows := range lists {
		if slices.Equal(rows, s.lists[i]) {
			continue
		}
		out = append(out, "<"+listNames[i]+">"...)
		for _, row := range rows {
			out = appendRow(out, row[:])
		}
		out = append(out, "</"+listNames[i]+">"...)
	}
	s.lists = lists
	return out
}

// appendRow writes a <Row> element, without the row's trailing zeros.
func appendRow(out []byte, row []int32) []byte {
	for len(row) > 1 && row[len(row)-1] == 0 {
		row = row[:len(row)-1]
	}
	out = append(out, "<Row>"...)
	for i, n := range row {
		if i > 0 {
			out = append(out, ' ')
		}
		out = strconv.AppendInt(out, int64(n), 10)
	}
	return append(out, "</Row>"...)
}

// appendInt writes an integer attribute.
func appendInt(out []byte, name string, n int64) []byte {
	out = append(out, ' ')
	out = append(out, name...)
	out = append(out, `="`...)
	out = strconv.AppendInt(out, n, 10)
	return append(out, '"')
}

func appendIntUnlessZero(out []byte, name string, n int64) []byte {
	if n == 0 {
		return out
	}
	return appendInt(out, name, n)
}

func appendSpot(out []byte, prefix string, s event.Spot) []byte {
	for i, cm := range [...]int32{s.X, s.Y, s.Z} {
		out = append(out, ' ')
		out = append(out, prefix...)
		out = append(out, "xyz"[i], '=', '"')
		out = strconv.AppendFloat(out, float64(cm)/100, 'f', -1, 64)
		out = append(out, '"')
	}
	return out
}
