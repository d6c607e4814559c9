package xml

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/format/xmlstream"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
)

// Limits on a file's nesting and on its number of entities. A file may be of any length.
const (
	maxDepth    = 8
	maxEntities = 100_000
)

// reader turns elements into a recording.
type reader struct {
	*xmlstream.Stream
	state
	out   *recording.Writer
	lines []recording.Line
	// last is the latest event, and nextFrame the earliest time that a frame can have.
	last      event.Event
	nextFrame event.Tick
	// whole is false if the exported recording was incomplete, in which case its frames may have gaps.
	whole bool
}

// Read converts the XML from in to a recording, which it writes to w. file names the input in errors. It reports
// whether the recording has the digest that the XML claims, which is so unless the XML was edited.
func Read(w io.Writer, file string, in io.Reader) (unchanged bool, err error) {
	r := &reader{Stream: xmlstream.New(in, maxDepth)}
	root, err := r.Child()
	if err == nil && root.Name != "Simulation" {
		err = fmt.Errorf("the root element is <%s>, not <Simulation>", root.Name)
	}
	r.whole = root.Get("whole") != "false"
	if err == nil {
		err = r.Children(func(e xmlstream.Element) error { return r.read(w, e) })
	}
	if err == nil && r.out == nil {
		err = errNoStart
	}
	var digest string
	var closeErr error
	if r.out != nil {
		r.out.Copy(r.lines, nil)
		if !r.whole {
			digest, closeErr = r.out.Cut()
		} else {
			digest, closeErr = r.out.Close()
		}
	}
	if err != nil {
		return false, fmt.Errorf("%s:%w", file, r.Place(err))
	}
	return cmp.Or(root.Get("digest"), digest) == digest, closeErr
}

var errNoStart = errors.New("the first element must be <Start>, with the <Header> that Hotwash wrote")

func (r *reader) read(w io.Writer, e xmlstream.Element) error {
	switch {
	case r.out == nil && e.Name == "Start":
		return r.readStart(w)
	case r.out == nil:
		return errNoStart
	case e.Name == "Log":
		return r.readLogged(e, form{}, e.Get("time"))
	case e.Name == "Event":
		return r.Children(func(child xmlstream.Element) error { return r.readChild(child, e.Get("time")) })
	case e.Name == "Frame":
		return r.readFrame(e)
	}
	return text.Unknown("element", e.Name, []string{"Event", "Log", "Frame"})
}

func (r *reader) readStart(w io.Writer) error {
	e, err := r.Child()
	if errors.Is(err, xmlstream.ErrEnd) || err == nil && e.Name != "Header" {
		return errNoStart
	}
	if err != nil {
		return err
	}
	header, err := r.Text()
	if err == nil {
		r.out, err = recording.NewCopy(w, header)
	}
	if err != nil {
		return err
	}
	return r.Skip()
}

func (r *reader) readLogged(e xmlstream.Element, as form, time string) error {
	line, read, err := readEvent(e, as, time)
	switch {
	case err != nil:
		return err
	case read.ID <= r.last.ID || read.Tick < r.last.Tick || read.Tick > event.Latest:
		return fmt.Errorf(
			"event %d at %s s comes after event %d at %g s; both must rise",
			read.ID,
			time,
			r.last.ID,
			r.last.Tick.Seconds(),
		)
	case read.Cause >= read.ID:
		return fmt.Errorf("the cause of event %d is %d, which is not an earlier one", read.ID, read.Cause)
	}
	r.last = read
	r.lines = append(r.lines, line)
	return r.Skip()
}

// attributes reads an element's attributes as numbers and words, and keeps the first error.
type attributes struct {
	xmlstream.Element
	err error
}

// presence says whether an attribute may be left out.
type presence bool

const (
	required presence = true
	optional presence = false
)

// number reads a numeric attribute that must lie in a range. An optional attribute that is left out is zero.
func (a *attributes) number(name string, needed presence, least, most float64) float64 {
	typed := a.Get(name)
	if typed == "" && needed == optional {
		return 0
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(typed), 64)
	if err == nil && n >= least && n <= most {
		return n
	}
	const wrong = "the %s of <%s> is %.30q, and must be a number from %.0f to %.0f"
	a.err = cmp.Or(a.err, fmt.Errorf(wrong, name, a.Name, typed, least, most))
	return 0
}

// spot reads a position in metres from the attributes x, y and z, whose names start with prefix.
func (a *attributes) spot(prefix string, needed presence) event.Spot {
	const furthestM = math.MaxInt32/100 - 1
	metres := func(axis string) float64 { return a.number(prefix+axis, needed, -furthestM, furthestM) }
	return event.SpotAt(geom.Vec3{X: metres("x"), Y: metres("y"), Z: metres("z")})
}

// word reads an attribute that must be one of some words, and returns that word's index.
func (a *attributes) word(name string, words ...fmt.Stringer) int {
	var valid []string
	for _, w := range words {
		valid = append(valid, w.String())
	}
	if !slices.Contains(valid, a.Get(name)) {
		a.err = cmp.Or(a.err, text.Unknown(name, a.Get(name), valid))
	}
	return slices.Index(valid, a.Get(name))
}

func (r *reader) readChild(e xmlstream.Element, time string) error {
	if i := slices.IndexFunc(forms, func(f form) bool { return f.element == e.Name }); i >= 0 {
		return r.readLogged(e, forms[i], time)
	}
	a := attributes{Element: e}
	id := event.EntityID(a.number("id", required, 1, maxEntities))
	i, known := r.find(id)
	if !known {
		r.poses = slices.Insert(r.poses, i, event.Pose{Entity: id})
	}
	p := &r.poses[i]
	switch e.Name {
	case "Update":
		p.Spot = a.spot("", required)
		p.Aboard = a.spot("deck.", optional)
		p.HeadingDeg = uint16(a.number("heading", required, 0, 360))
		p.Surface = geom.Surface(a.number("surface", optional, 0, math.MaxInt32))
	case "Appearance":
		p.Stance = event.Stance(a.word("stance", event.Standing, event.Kneeling, event.Prone))
		p.Health = event.Health(a.word("health", event.Fit, event.Wounded, event.Killed))
		p.Suppression = uint8(a.number("suppression", optional, 0, 255))
		p.Carrier = event.EntityID(a.number("carrier", optional, 0, maxEntities))
		p.Marks = event.Marks(a.number("marks", optional, 0, 255))
		p.Rotor = uint8(a.number("rotor", optional, 0, 255))
	case "Destroy":
		r.poses = slices.Delete(r.poses, i, i+1)
	default:
		return text.Unknown(
			"element",
			e.Name,
			[]string{"Creation", "Update", "Appearance", "Fire", "Detonation", "Destroy", "PassiveBody"},
		)
	}
	if a.err != nil {
		return a.err
	}
	return r.Skip()
}

func (r *reader) readFrame(e xmlstream.Element) error {
	a := attributes{Element: e}
	at := event.TickAt(a.number("time", required, 0, event.Latest.Seconds()))
	if a.err != nil {
		return a.err
	}
	skipsSome := r.nextFrame > 0 && at > r.nextFrame && r.whole // only a damaged recording has gaps
	if at%event.TicksPerFrame != 0 || at < r.nextFrame || skipsSome {
		const wrong = "frames are a tenth of a second apart, so this one's time must be %g, not %g"
		return fmt.Errorf(wrong, r.nextFrame.Seconds(), at.Seconds())
	}
	if err := r.Children(r.readList); err != nil {
		return err
	}

	frame := r.lists.Frame(at)
	frame.Poses = slices.Clone(r.poses)
	r.out.Copy(r.lines, frame)
	r.lines = nil
	r.nextFrame = at + event.TicksPerFrame
	return r.out.Err()
}

func (r *reader) readList(e xmlstream.Element) error {
	n := slices.Index(listNames[:], e.Name)
	if n < 0 {
		return text.Unknown("element", e.Name, listNames[:])
	}
	rows := &r.lists[n]
	*rows = nil
	return r.Children(func(xmlstream.Element) error {
		text, err := r.Text()
		*rows = append(*rows, [recording.RowFields]int32{})
		if err != nil || len(*rows) > maxEntities {
			return cmp.Or(err, fmt.Errorf("a list has at most %d rows", maxEntities))
		}
		for i, word := range strings.Fields(string(text)) {
			figure, err := strconv.ParseInt(word, 10, 32)
			if err != nil || i >= recording.RowFields {
				return fmt.Errorf(
					"a row is up to %d whole numbers, and %.30q is not one of those",
					recording.RowFields,
					word,
				)
			}
			(*rows)[len(*rows)-1][i] = int32(figure)
		}
		return nil
	})
}
