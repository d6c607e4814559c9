package deck

import (
	"fmt"
	"math"

	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/sea"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// spans lists the lengths of time that the charts can show. The first is the default.
var spans = [...]event.Tick{2 * event.Minute, 30 * event.Second, 10 * event.Minute}

// Charts is the state of the strip charts.
type Charts struct {
	span int // an index into spans
	// Hindsight shades a calm period from its start, even before it has lasted long enough to count as one.
	Hindsight bool
}

// strip is one chart. Its limit is zero if it has none.
type strip struct {
	name, format string
	limit        float64
	value        func(event.ShipPose) float64
}

// timeScale converts times to positions across the charts.
type timeScale struct {
	canvas.Rect
	from, to event.Tick
}

func (s timeScale) x(t event.Tick) float64 {
	return s.X + s.W*geom.Clamp(float64(t-s.from)/float64(s.to-s.from), 0, 1)
}

// Draw draws the charts of the time up to w.Now, and returns the unused part of their heading's row.
func (c *Charts) Draw(f *widget.Frame, area canvas.Rect, w Watch) canvas.Rect {
	const (
		labelsW = 150
		marginW = 20
	)
	head := f.Heading(&area, "Deck motion", "")
	// The default span is first in spans but second on the screen. swap converts an index in either direction.
	swap := [...]int{1, 0, 2}
	chosen := f.Choice(head.CutRight(170), "How much time the charts show", swap[c.span], "30 s", "2 min", "10 min")
	c.span = swap[chosen]
	drawLegend(f, &head)
	head.CutRight(theme.Gap)

	axis := area.CutBottom(20)
	plots := canvas.Rect{X: area.X + labelsW, Y: area.Y, W: area.W - labelsW - marginW, H: area.H}
	scale := timeScale{plots, w.Now - spans[c.span], w.Now}
	calm := c.calmPeriods(w, scale.from)
	strips := stripsFor(w.Limits)
	for _, s := range strips {
		row := area.CutTop(scale.H/float64(len(strips))).Inset(0, 2)
		plot := scale
		plot.Y = row.Y
		plot.H = row.H
		f.Fill(plot.Rect, theme.Window)
		for _, p := range calm {
			band := canvas.Rect{X: plot.x(p.From), Y: row.Y, W: plot.x(p.To) - plot.x(p.From), H: row.H}
			f.Fill(band, theme.Window.Mix(theme.Good, 0.17))
		}
		s.draw(f, row.Inset(theme.Pad, 0), plot, w)
	}

	step := spans[c.span] / 6
	for t := max(0, (scale.from+step-1)/step*step); t <= scale.to; t += step {
		f.Centred(geom.V(scale.x(t), axis.Centre().Y), theme.Figures, theme.Secondary, t.String())
	}
	drawMarks(f, scale, w)
	return head
}

// calmPeriods returns the calm periods since a time. With Hindsight, it includes one that has only just begun.
func (c *Charts) calmPeriods(w Watch, from event.Tick) []sea.Period {
	lead := event.TickAt(w.Limits.CalmS)
	to := w.Now
	if c.Hindsight {
		to += lead
	}
	return w.Between(from-lead, to).CalmPeriods(w.Limits)
}

func stripsFor(l event.DeckLimits) []strip {
	return []strip{
		{"Roll", "%+.1f°", l.RollDeg, func(p event.ShipPose) float64 { return sea.Read(p).RollDeg }},
		{"Pitch", "%+.1f°", l.PitchDeg, func(p event.ShipPose) float64 { return sea.Read(p).PitchDeg }},
		{"Rise at the spot", "%+.2f m/s", l.RiseMps, func(p event.ShipPose) float64 { return sea.Read(p).RiseMps }},
		{"Energy", "%.1f MJ", 0, func(p event.ShipPose) float64 { return float64(p.Kinetic+p.Potential) / 1000 }},
	}
}

func drawLegend(f *widget.Frame, row *canvas.Rect) {
	entry := func(label string, draw func(at geom.Vec)) {
		if row.W > 260 {
			draw(row.CutLeft(32).Centre().Add(geom.V(2, 0)))
			row.CutLeft(f.Left(*row, theme.Caption, theme.Secondary, label))
		}
	}
	entry("Calm period", func(at geom.Vec) { f.Fill(canvas.Around(at, 16, 10), theme.Window.Mix(theme.Good, 0.3)) })
	entry("Your mark", func(at geom.Vec) { drawFlag(f, at.Sub(geom.V(3, 6)), 12) })
	entry("Landing", func(at geom.Vec) { drawLanding(f, at) })
}

func drawFlag(f *widget.Frame, top geom.Vec, poleH float64) {
	f.Line(top, top.Add(geom.V(0, poleH)), 1, theme.Focus)
	f.Polygon(geom.Polygon{top, top.Add(geom.V(9, 4)), top.Add(geom.V(0, 8))}, theme.Focus)
}

func drawLanding(f *widget.Frame, at geom.Vec) {
	f.Polygon(geom.Polygon{at.Add(geom.V(-5, -4)), at.Add(geom.V(5, -4)), at.Add(geom.V(0, 5))}, theme.Friendly)
}

func drawMarks(f *widget.Frame, s timeScale, w Watch) {
	for _, p := range w.Facts.Marked(w.Now) {
		f.Fill(canvas.Rect{X: s.x(p.From), Y: s.Y, W: s.x(p.To) - s.x(p.From), H: 2}, theme.Focus)
		if p.From > s.from {
			drawFlag(f, geom.V(s.x(p.From), s.Y), s.H)
		}
	}
	for _, e := range w.Facts.Recoveries.Between(s.from, s.to) {
		if e.Body.(*event.Recovery).Ship == w.Pose().Entity {
			f.Line(geom.V(s.x(e.Tick), s.Y), geom.V(s.x(e.Tick), s.Bottom()), 1, theme.Friendly)
			drawLanding(f, geom.V(s.x(e.Tick), s.Y+5))
		}
	}
}

func (s strip) draw(f *widget.Frame, label canvas.Rect, plot timeScale, w Watch) {
	shown := w.Between(plot.from, plot.to)
	now := s.value(w.Pose())
	words := canvas.Around(label.Centre(), label.W, 34)
	f.Left(words.CutTop(17), theme.Caption, theme.Secondary, s.name)
	f.Left(words, theme.Code, theme.Text, fmt.Sprintf(s.format, now))

	top := max(1.5*s.limit, 0.1)
	for _, p := range shown.Poses {
		top = max(top, math.Abs(s.value(p)))
	}
	y := func(v float64) float64 {
		if s.limit == 0 {
			return plot.Bottom() - 2 - (plot.H-4)*v/top
		}
		return plot.Centre().Y - (plot.H/2-2)*v/top
	}
	if s.limit != 0 {
		drawLimit(f, plot.Rect, y(s.limit), s.limit)
		drawLimit(f, plot.Rect, y(-s.limit), -s.limit)
	}

	// The trace is drawn in runs of points, with a new run and colour each time that it crosses the limit.
	var run geom.Path
	wasOver := false
	stride := max(1, len(shown.Poses)/int(plot.W/2+1))
	for i, pose := range shown.Poses {
		isLast := i == len(shown.Poses)-1
		if !isLast && int(shown.TickOf(i)/event.TicksPerFrame)%stride != 0 {
			continue
		}
		v := s.value(pose)
		run = append(run, geom.V(plot.x(shown.TickOf(i)), y(v)))
		isOver := s.limit > 0 && math.Abs(v) > s.limit
		if isLast || isOver != wasOver {
			f.Path(run, 1.4, traceInk(wasOver))
			run = append(run[:0], run[len(run)-1])
			wasOver = isOver
		}
	}
	f.Disc(geom.V(plot.Right(), y(now)), 3, theme.Focus)
}

func traceInk(overLimit bool) canvas.Colour {
	if overLimit {
		return theme.Caution
	}
	return theme.Text.Fade(0.85)
}

func drawLimit(f *widget.Frame, plot canvas.Rect, y, limit float64) {
	f.Dashed(geom.Path{{X: plot.X, Y: y}, {X: plot.Right(), Y: y}}, 1, 4, 4, theme.Caution.Fade(0.55))
	label := canvas.Rect{X: plot.X - 44, Y: y - 8, W: 38, H: 16}
	f.Right(label, theme.Figures, theme.Secondary, fmt.Sprintf("%+g", limit))
}
