package export

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"hotwash/explain/facts"
	"hotwash/internal/base/mgrs"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
)

// acmiEvery is how often positions are written. Tacview draws smoothly between them.
const acmiEvery = event.Second / 2

// acmi writes Tacview's text format, version 2.2.
type acmi struct {
	out   *bufio.Writer
	facts *facts.Index
	grid  mgrs.Grid
	// lat and lon are the reference point. Positions are written as offsets from it, in degrees.
	lat, lon float64
	// shown holds the last pose written for each entity. resting marks the entities whose last two poses were the same.
	shown   map[event.EntityID]event.Pose
	resting map[event.EntityID]bool
}

func (a *acmi) line(format string, args ...any) {
	_, _ = fmt.Fprintf(a.out, format+"\n", args...) // Flush reports the first error
}

var acmiEscaper = strings.NewReplacer(",", `\,`, "\r\n", "\\\n", "\r", "\\\n", "\n", "\\\n")

// acmiText escapes a text so that it stays within one property. A final backslash would escape whatever follows, and
// the format has no escape for a backslash, so a space is added after it.
func acmiText(text string) string {
	text = acmiEscaper.Replace(text)
	if strings.HasSuffix(text, `\`) {
		return text + " "
	}
	return text
}

func writeACMI(w io.Writer, r *recording.Recording) error {
	origin := r.Map.Origin
	a := &acmi{
		out:     bufio.NewWriter(w),
		facts:   facts.New(r.Catalog, r.Events()),
		grid:    r.Map.Grid(),
		lat:     math.Floor(origin.Lat),
		lon:     math.Floor(origin.Lon),
		shown:   map[event.EntityID]event.Pose{},
		resting: map[event.EntityID]bool{},
	}
	a.line("FileType=text/acmi/tacview\nFileVersion=2.2\n0,ReferenceTime=%s", r.HHour().Format(time.RFC3339))
	a.line(
		"0,ReferenceLongitude=%g\n0,ReferenceLatitude=%g\n0,RecordingTime=%s",
		a.lon,
		a.lat,
		r.Recorded.UTC().Format(time.RFC3339),
	)
	a.line("0,DataSource=Hotwash\n0,Title=%s", acmiText(r.Title))
	for _, text := range [...][2]string{{"Author", r.Trainee}, {"Debriefing", r.Lesson}, {"Comments", r.Map.Credit}} {
		if text[1] != "" {
			a.line("0,%s=%s", text[0], acmiText(text[1]))
		}
	}
	events := slices.Concat(a.facts.Casualties, a.facts.Damage, a.facts.Radio, a.facts.Bookmarks)
	writtenUntil := r.Start() - 1
	slices.SortFunc(events, func(a, b *event.Event) int { return int(a.ID - b.ID) })
	for f := range r.Frames() {
		if f.Tick%acmiEvery != 0 && f.Tick != r.End() && f.Tick != r.Start() {
			continue
		}
		a.line("#%g", f.Tick.Seconds())
		for _, p := range f.Poses {
			a.object(f, p)
		}
		for _, e := range events.Between(writtenUntil, f.Tick) {
			a.event(e)
		}
		writtenUntil = f.Tick
	}
	return a.out.Flush()
}

var acmiCoalitions = map[event.Side]string{
	event.Blue:     "Allies,Color=Blue",
	event.Red:      "Enemies,Color=Red",
	event.Civilian: "Neutrals,Color=Green",
}

var acmiHealths = map[event.Health]string{
	event.Wounded: ",Health=0.5,Disabled=1",
	event.Killed:  ",Health=0,Disabled=1",
}

// object writes an entity's pose if it has changed. It writes the pose once more when the entity stops, so that Tacview
// does not interpolate it onward.
func (a *acmi) object(f *event.Frame, p event.Pose) {
	was, known := a.shown[p.Entity]
	still := known && was.Spot == p.Spot && was.HeadingDeg == p.HeadingDeg && was.Health == p.Health
	who := a.facts.Person(p.Entity)
	if who == nil || still && a.resting[p.Entity] {
		return
	}
	a.shown[p.Entity] = p
	a.resting[p.Entity] = still
	var roll, pitch float64
	i := slices.IndexFunc(f.Ships, func(s event.ShipPose) bool { return s.Entity == p.Entity })
	if i >= 0 {
		roll = float64(f.Ships[i].Roll) / 100
		pitch = float64(-f.Ships[i].Pitch) / 100
	}
	lat, lon := a.grid.ToEarth(p.Flat())
	text := fmt.Sprintf(
		"%x,T=%.7f|%.7f|%.2f|%g|%g|%d", int32(p.Entity), lon-a.lon, lat-a.lat, p.Metres().Z, roll, pitch, p.HeadingDeg,
	)
	if !known {
		text += fmt.Sprintf(
			",Type=%s,Name=%s,Coalition=%s", acmiType(who), acmiText(who.Name), acmiCoalitions[who.Side],
		)
		if who.Unit != nil {
			text += ",Group=" + acmiText(who.Unit.Name)
		}
	}
	if p.Health != was.Health {
		text += acmiHealths[p.Health]
	}
	a.line("%s", text)
}

func acmiType(who *facts.Person) string {
	m := who.Platform()
	switch {
	case m == nil:
		return "Ground+Light+Human+Infantry"
	case m.Floats():
		return "Sea+Watercraft"
	case m.IsDrone():
		return "Air+Light+Rotorcraft"
	case m.Flies():
		return "Air+Rotorcraft"
	case m.HeavyWeapon != "":
		return "Ground+Heavy+Armor+Vehicle+Tank"
	}
	return "Ground+Vehicle"
}

func (a *acmi) event(e *event.Event) {
	// A vertical bar separates an event's fields, so the text cannot hold one.
	words := func(text string) string { return acmiText(strings.ReplaceAll(text, "|", "¦")) }
	switch b := e.Body.(type) {
	case *event.Radio:
		a.line("0,Event=Message|%s", words(b.From+": "+b.Text))
	case *event.Bookmark:
		a.line("0,Event=Bookmark|%s", words(b.Text))
	case event.Personal:
		who := a.facts.Person(b.Who())
		if who.Health(e.Tick) == event.Killed {
			a.line("0,Event=Destroyed|%x|", int32(who.Entity))
		} else {
			a.line("0,Event=Message|%x|is hit", int32(who.Entity))
		}
	}
}
