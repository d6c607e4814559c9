// Package deck is the deck motion display and the strip charts, which the exercise and the review both show.
package deck

import (
	"fmt"
	"math"

	"hotwash/explain/facts"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/sea"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Watch is the history of one ship's deck up to the time Now, with the limits that it is judged by.
type Watch struct {
	facts.Voyage
	Now    event.Tick
	Limits event.DeckLimits
	Facts  *facts.Index
}

// Pose returns the ship's pose at w.Now.
func (w Watch) Pose() (p event.ShipPose) {
	past := w.Between(w.Start, w.Now).Poses
	if len(past) > 0 {
		p = past[len(past)-1]
	}
	return p
}

// steady returns how long the deck has been within its limits. It is negative if the deck is outside them now.
func (w Watch) steady() event.Tick {
	past := w.Between(w.Start, w.Now).Poses
	n := 0
	for n < len(past) && sea.Read(past[len(past)-1-n]).Within(w.Limits) {
		n++
	}
	return event.Tick(n-1) * event.TicksPerFrame
}

// verdict describes the state of the deck, for the status light.
func (w Watch) verdict() (title, detail string, col canvas.Colour, icon theme.Icon) {
	r := sea.Read(w.Pose())
	l := w.Limits
	steady := w.steady()
	switch {
	case steady.Seconds() >= l.CalmS:
		return "CALM", "All within limits for " + steady.Span(), theme.Good, theme.Tick
	case steady >= 0:
		return "SETTLING", "Within limits for " + steady.Span(), theme.Focus, theme.Pending
	case math.Abs(r.RollDeg) > l.RollDeg:
		detail = "Rolling past the limit"
	case math.Abs(r.PitchDeg) > l.PitchDeg:
		detail = "Pitching past the limit"
	case math.Abs(r.RiseMps) > l.RiseMps:
		detail = "Rising or falling too fast"
	default:
		detail = "Too much wind over the deck"
	}
	return "ROUGH", detail, theme.Caution, theme.Cross
}

// DrawDisplay cuts the deck motion display off the top of an area. Its dials shrink to keep it within maxH.
func (w Watch) DrawDisplay(f *widget.Frame, area *canvas.Rect, maxH float64) {
	const (
		lightH    = 62
		captionsH = 62
		barH      = 56
		windH     = 24
	)
	pose := w.Pose()
	r := sea.Read(pose)
	w.drawLight(f, area.CutTop(lightH).Inset(theme.Pad, 2))

	dialH := geom.Clamp(maxH-(lightH+captionsH+barH+windH), 50, (area.W-2*theme.Pad)/2)
	dials := area.CutTop(dialH+captionsH).Inset(theme.Pad, 0)
	roll, pitch := "Roll, to port", "Pitch, bow up"
	if r.RollDeg > 0 {
		roll = "Roll, to starboard"
	}
	if r.PitchDeg > 0 {
		pitch = "Pitch, bow down"
	}
	drawDial(f, dials.CutLeft(dials.W/2), fromAstern, r.RollDeg, w.Limits.RollDeg, roll)
	drawDial(f, dials, fromAbeam, r.PitchDeg, w.Limits.PitchDeg, pitch)
	drawBar(f, area.CutTop(barH).Inset(theme.Pad, 0), r.RiseMps, w.Limits.RiseMps)

	wind := fmt.Sprintf("%.0f kn, %d° port", r.WindKnots, -pose.WindOff)
	if pose.WindOff > 0 {
		wind = fmt.Sprintf("%.0f kn, %d° stbd", r.WindKnots, pose.WindOff)
	}
	row := area.CutTop(windH).Inset(theme.Pad, 0)
	f.Left(row, theme.Caption, theme.Secondary, "Wind over the deck")
	f.Right(row, theme.Figures, readingInk(r.WindKnots, w.Limits.WindKnots), wind)
}

// readingInk returns the colour for a reading: the caution colour if it is past its limit.
func readingInk(value, limit float64) canvas.Colour {
	if math.Abs(value) > limit {
		return theme.Caution
	}
	return theme.Text
}

func (w Watch) drawLight(f *widget.Frame, box canvas.Rect) {
	title, detail, col, icon := w.verdict()
	f.Round(box, 6, theme.Panel.Mix(col, 0.16))
	f.Outline(box, 6, 1, col)
	lamp := box.CutLeft(64).Centre()
	f.Disc(lamp, 22, col.Fade(0.25))
	f.Disc(lamp, 17, col)
	icon(f.Canvas, lamp, theme.Window)
	text := box.Inset(2, 6)
	f.Left(text.CutTop(26), canvas.Font{Weight: canvas.Bold, Size: 21}, col, title)
	f.Left(text, theme.Caption, theme.Text, detail)
}

// The ship's outlines for the roll and pitch dials, about one unit wide, with y downward. Each turns clockwise for a
// positive angle.
var (
	fromAstern = geom.Polygon{
		{X: -0.42, Y: -0.05},
		{X: -0.22, Y: -0.05},
		{X: -0.2, Y: -0.3},
		{X: -0.07, Y: -0.3},
		{X: -0.04, Y: -0.62},
		{X: 0.04, Y: -0.62},
		{X: 0.07, Y: -0.3},
		{X: 0.2, Y: -0.3},
		{X: 0.22, Y: -0.05},
		{X: 0.42, Y: -0.05},
		{X: 0.32, Y: 0.3},
		{X: 0, Y: 0.42},
		{X: -0.32, Y: 0.3},
	}
	fromAbeam = geom.Polygon{
		{X: -0.72, Y: -0.03},
		{X: -0.35, Y: -0.03},
		{X: -0.35, Y: -0.18},
		{X: -0.1, Y: -0.18},
		{X: -0.08, Y: -0.32},
		{X: 0.02, Y: -0.32},
		{X: 0.04, Y: -0.2},
		{X: 0.14, Y: -0.2},
		{X: 0.17, Y: -0.44},
		{X: 0.22, Y: -0.2},
		{X: 0.34, Y: -0.2},
		{X: 0.34, Y: -0.05},
		{X: 0.76, Y: -0.1},
		{X: 0.6, Y: 0.18},
		{X: -0.68, Y: 0.18},
	}
)

// drawDial draws an angle on a dial. The angle is exaggerated so that its limit always falls at the end of the green
// arc.
func drawDial(f *widget.Frame, area canvas.Rect, ship geom.Polygon, deg, limitDeg float64, caption string) {
	const (
		greenDeg = 20.0
		amberDeg = 42.0
	)
	words := area.CutBottom(58)
	centre := area.Centre().Add(geom.V(0, 3))
	radius := min(area.W, area.H)/2 - 4
	f.Disc(centre, radius, theme.Window)
	f.Ring(centre, radius, 1, theme.Line)

	arc := func(fromDeg, toDeg float64, ink canvas.Colour) {
		var path geom.Path
		for i := 0.0; i <= 6; i++ {
			path = append(path, centre.Along(geom.Dir(geom.Lerp(fromDeg, toDeg, i/6)), radius-6))
		}
		f.Path(path, 3.5, ink)
	}
	amber := theme.Caution.Mix(theme.Window, 0.2)
	for _, side := range []float64{90, 270} {
		arc(side-amberDeg, side-greenDeg-2, amber)
		arc(side-greenDeg, side+greenDeg, theme.Good)
		arc(side+greenDeg+2, side+amberDeg, amber)
	}

	shownDeg := geom.Clamp(deg/limitDeg*greenDeg, -amberDeg, amberDeg)
	axes := geom.Axes{Origin: centre, Forward: geom.Dir(-shownDeg)}
	outline := ship.Map(func(p geom.Vec) geom.Vec { return axes.ToMap(p.Scale(radius * 0.8)) })
	f.Polygon(outline, theme.Secondary.Mix(theme.Text, 0.4))
	f.Line(axes.ToMap(geom.V(10-radius, 0)), axes.ToMap(geom.V(radius-10, 0)), 1.5, readingInk(deg, limitDeg))

	f.Centred(words.CutTop(20).Centre(), theme.Caption, theme.Secondary, caption)
	f.Centred(words.CutTop(20).Centre(), theme.Clock, readingInk(deg, limitDeg), fmt.Sprintf("%.1f°", math.Abs(deg)))
	f.Centred(words.Centre(), theme.Caption, theme.Secondary, fmt.Sprintf("limit ±%g°", limitDeg))
}

func drawBar(f *widget.Frame, area canvas.Rect, mps, limitMps float64) {
	head := area.CutTop(28)
	f.Left(head, theme.Label, theme.Secondary, "Rise at the spot")
	head.CutRight(f.Right(head, theme.Caption, theme.Secondary, "m/s") + 6)
	f.Right(head, theme.Clock, readingInk(mps, limitMps), fmt.Sprintf("%+.2f", mps))
	track := area.CutTop(8)
	f.Round(track, 2, theme.Caution.Mix(theme.Window, 0.2))
	f.Fill(track.Inset(track.W/4-2, 0), theme.Panel)
	f.Fill(track.Inset(track.W/4, 0), theme.Good)
	x := func(v float64) float64 { return track.Centre().X + track.W/4*geom.Clamp(v/limitMps, -2, 2) }
	f.Fill(canvas.Rect{X: x(mps) - 3, Y: track.Y - 3, W: 6, H: 14}, theme.Window)
	f.Fill(canvas.Rect{X: x(mps) - 1, Y: track.Y - 3, W: 2, H: 14}, theme.Text)
	for _, v := range []float64{-limitMps, 0, limitMps} {
		f.Centred(geom.V(x(v), area.Centre().Y+1), theme.Figures, theme.Secondary, fmt.Sprintf("%g", v))
	}
}
