package map2d

import (
	"fmt"
	"slices"
	"strings"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// DrawSuspects shows the enemy that the order describes.
func (v *Map) DrawSuspects(suspects []scenario.Suspect) {
	for _, s := range suspects {
		at := v.ToScreen(s.At)
		radius := 14.0
		caption := "Suspected enemy"
		if place, err := s.On(v.ground); err == nil {
			radius = max(radius, place.Radius*v.PxPerM+5)
		}
		if s.Type != "" {
			caption = text.Count(s.Size, s.Type)
		} else if s.Size > 0 {
			caption = fmt.Sprintf("About %d", s.Size)
		}
		v.canvas.Ring(at, radius, 1.3, theme.Enemy.Mix(theme.Text, 0.3))
		v.Reserve(canvas.Around(at, 1.4*radius, 1.4*radius))
		box, found := v.place(at, radius*0.75, 28, 28, preferAboveRight)
		if found {
			theme.Unit{Side: event.Red}.Draw(v.canvas, box.Centre(), 9)
			v.suspects = append(v.suspects, suspect{box, s.At})
			v.Label(v.ToMap(box.Centre()), 13, theme.Enemy.Mix(theme.Text, 0.45), caption)
		}
	}
}

// suspect is the symbol of a suspected enemy, which is drawn beside where he is.
type suspect struct {
	area canvas.Rect
	at   geom.Vec
}

// SuspectAt returns where the enemy is whose symbol DrawSuspects put at a point of the screen, if it put one there.
func (v *Map) SuspectAt(p geom.Vec) (geom.Vec, bool) {
	for _, s := range v.suspects {
		if s.area.Contains(p) {
			return s.at, true
		}
	}
	return geom.Vec{}, false
}

// DrawSketch shows where a plan sends each unit. It highlights the legs of the given unit in the given phase. If the
// plan is long for the room that there is, it draws the legs of other phases faintly.
func (v *Map) DrawSketch(legs []scenario.Leg, unit string, phase int) {
	const pxForEach = 160 * 160
	mostInFull := min(12, int(v.Area.W*v.Area.H/pxForEach))
	faint := func(leg scenario.Leg) bool {
		return len(legs) > mostInFull && leg.Phase >= 0 && leg.Phase != phase && !leg.NoWay
	}
	for _, leg := range legs {
		col := theme.Friendly
		switch {
		case faint(leg):
			v.drawArrow(leg.Path, col.Fade(0.3))
			continue
		case leg.NoWay:
			col = theme.Caution
		case leg.Unit == unit && leg.Phase == phase:
			col = theme.Focus
			v.canvas.Path(v.path(leg.Path), 9, v.Style().Ground.Mix(theme.Focus, 0.18))
			caption := fmt.Sprintf("%s · %.0f m", leg.Unit, leg.Path.Len())
			if leg.By != nil && leg.People > 0 {
				caption += " · " + text.Count(leg.Lifts(), "lift")
			}
			v.Note(leg.Path.At(leg.Path.Len()/2), 6, theme.Focus, caption)
		}
		if leg.FiresOn != nil {
			v.drawFan(leg, col)
		}
		v.drawArrow(leg.Path, col)
	}
	for _, leg := range legs {
		if leg.Phase < 0 || leg.Path.Len() > 20 && !faint(leg) {
			v.drawStop(leg, leg.Unit == unit)
		}
	}
}

// drawStop puts a unit's symbol at the end of a leg: solid where it starts, and dashed where it is to go.
func (v *Map) drawStop(leg scenario.Leg, selected bool) {
	if leg.Echelon == event.Vehicle {
		if !leg.By.Floats() {
			v.drawParked(leg, selected)
		}
		return
	}
	initials := initialsOf(leg.Unit)
	initialsW := v.canvas.Width(theme.Strong, initials) + 4
	box, found := v.place(v.ToScreen(leg.End()), 9, initialsW+28, 28, preferAbove)
	if !found {
		return
	}
	col := theme.Friendly.Mix(theme.Text, 0.55)
	if selected {
		col = theme.Focus
	}
	v.drawStaff(v.ToScreen(leg.End()), box.Centre(), col)
	v.pen().write(box.CutLeft(initialsW).Centre().Add(geom.V(0, 3)), theme.Strong, v.Style().Legible(col), initials)
	symbol := theme.Unit{Side: event.Blue, Echelon: leg.Echelon, Arm: leg.Arm, Planned: leg.Phase >= 0}
	symbol.Draw(v.canvas, box.Centre().Add(geom.V(0, 3)), 8)
	v.stops = append(v.stops, stop{box, leg.Unit})
}

// initialsOf shortens a unit's name, as "1st Platoon/3rd Squad" to "1-3".
func initialsOf(unit string) string {
	var initials []string
	for part := range strings.FieldsFuncSeq(unit, func(r rune) bool { return r == '/' }) {
		initials = append(initials, string([]rune(strings.TrimPrefix(part, "Team "))[:1]))
	}
	return strings.Join(initials, "-")
}

// stop is a unit's symbol in a sketch, which can be clicked.
type stop struct {
	area canvas.Rect
	unit string
}

// PlannedAt returns the unit whose symbol DrawSketch put at a point of the screen, or "".
func (v *Map) PlannedAt(p geom.Vec) string {
	for _, s := range v.stops {
		if s.area.Contains(p) {
			return s.unit
		}
	}
	return ""
}

// DrawEstimate shows where a plan should have got each unit to at a time, and whom it should be firing on.
func (v *Map) DrawEstimate(legs []scenario.Leg, now event.Tick, selected string) {
	var latest []scenario.Leg
	for _, leg := range legs {
		if leg.Phase >= 0 {
			v.drawArrow(leg.Path, theme.Friendly.Fade(0.3))
		}
		if leg.Begins <= now {
			latest = append(slices.DeleteFunc(latest, func(l scenario.Leg) bool { return l.Unit == leg.Unit }), leg)
		}
	}

	for _, leg := range latest {
		at := leg.At(now)
		if leg.FiresOn != nil && at == leg.End() {
			v.drawFan(leg, theme.Friendly)
		}
		v.canvas.Disc(v.ToScreen(at), 3.5, theme.Friendly)
		leg.Path, leg.Phase = geom.Path{at}, -1
		v.drawStop(leg, leg.Unit == selected)
	}
}

// drawFan draws a leg's fire, from its end to its target.
func (v *Map) drawFan(leg scenario.Leg, col canvas.Colour) {
	end, at := leg.End(), v.decks.Flat(leg.FiresOn.At.Vec)
	across := end.Toward(at).Right().Scale(leg.FiresOn.Radius + 8)
	fan := geom.Polygon{end, at.Add(across), at.Sub(across)}.Map(v.ToScreen)
	v.canvas.Polygon(fan, col.Fade(0.14))
	v.canvas.Path(canvas.Closed(fan), 1, col.Fade(0.4))
	v.Note(end.Lerp(at, 0.5), 2, col.Mix(theme.Text, 0.5), fmt.Sprintf("Fire · %.0f m", end.Dist(at)))
}

// drawParked is drawStop for a vehicle.
func (v *Map) drawParked(leg scenario.Leg, selected bool) {
	at := v.ToScreen(leg.End())
	fill := theme.Friendly
	edge := theme.Window
	if leg.Phase >= 0 {
		fill = fill.Fade(0.4)
	}
	if selected {
		edge = theme.Focus
		v.Label(leg.End(), minHullPx, theme.Focus, leg.Unit)
	}
	headingDeg := leg.End().Toward(v.ground.Bounds().Centre()).Heading()
	v.drawHull(leg.By, at, headingDeg, restingRotorDeg, fill, edge)
	v.Reserve(canvas.Around(at, minHullPx, minHullPx))
	v.stops = append(v.stops, stop{canvas.Around(at, minHullPx, minHullPx), leg.Unit})
}
