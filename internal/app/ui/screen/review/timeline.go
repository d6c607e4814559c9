package review

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

const (
	axisH      = 24.0
	laneH      = 18.0
	barH       = 24.0
	laneLabelW = 120.0
)

// platoons lists blue's units that were given tasks of their own.
func (s *Screen) platoons() []*facts.Unit {
	return slices.DeleteFunc(slices.Clone(s.facts.Units), func(u *facts.Unit) bool {
		return u.Side != event.Blue || !slices.ContainsFunc(u.Tasks, func(t *facts.Task) bool { return t.Above == nil })
	})
}

func (s *Screen) timelineHeight(area canvas.Rect) float64 {
	lanes := float64(len(event.Sides))
	if s.other != nil {
		lanes++
	}
	barsH := min(barH*float64(len(s.platoons())), area.H*0.18)
	height := axisH + lanes*laneH + 10 + barsH
	if s.hasChance() {
		height += chanceH
	}
	return height
}

func (s *Screen) hasChance() bool { return s.coach != nil && s.advice.Untested == "" }

// scale converts times to positions across the timeline.
type scale struct {
	canvas.Rect
	start, end event.Tick
}

func (sc scale) x(t event.Tick) float64 {
	return sc.X + sc.W*float64(max(0, t-sc.start))/float64(sc.end-sc.start)
}

func (s *Screen) drawTimeline(f *widget.Frame, area canvas.Rect) {
	whole := area
	start := s.recording.Start()
	track := canvas.Rect{X: area.X + laneLabelW, Y: area.Y, W: area.W - laneLabelW - 28, H: area.H}
	sc := scale{track, start, max(start+event.Second, s.end())}
	axis := area.CutTop(axisH)
	drawAxis(f, sc, axis, s.now())
	if s.hasChance() {
		s.drawChance(f, sc, area.CutTop(chanceH))
	}
	lanes := area.CutTop(3*laneH + 4)
	for i, side := range event.Sides {
		lane := lanes.CutTop(laneH)
		f.Left(
			lane.Inset(theme.Pad, 0),
			theme.Caption,
			theme.Secondary,
			[...]string{"Friendly", "Enemy", "Civilian"}[i],
		)
		f.Fill(canvas.Rect{X: sc.X, Y: lane.Centre().Y, W: sc.W, H: 1}, theme.Line.Fade(0.6))
		s.drawKeyEvents(f, sc, lane, side)
	}
	if s.other != nil {
		s.drawOtherLane(f, sc, area.CutTop(laneH))
	}
	f.Rule(area)
	area.CutTop(3)
	f.Scroll("timeline", area, func(rows *canvas.Rect) {
		for _, u := range s.platoons() {
			s.drawTasks(f, sc, rows.CutTop(barH), u)
		}
	})
	s.markTimeline(f, sc, axis)
	if f.Drag("timeline", sc.Inset(-8, 0)) {
		s.seek(sc.start + event.Tick((f.Mouse.X-sc.X)/sc.W*float64(sc.end-sc.start)))
	}
	x := sc.x(s.now())
	f.Fill(canvas.Rect{X: x - 1, Y: axis.Y + 4, W: 2, H: whole.H - 4}, theme.Focus)
	flag := canvas.Around(geom.V(x, axis.Centre().Y), f.Width(theme.Tiny, s.now().String())+12, 16)
	f.Round(flag, 3, theme.Focus)
	f.Centred(flag.Centre(), theme.Tiny, theme.Window, s.now().String())
}

func drawAxis(f *widget.Frame, sc scale, axis canvas.Rect, now event.Tick) {
	step := event.Second
	for _, seconds := range []event.Tick{5, 10, 30, 60, 120, 300, 600, 1800, 3600, 36000} {
		if sc.x(sc.start+step)-sc.X < 70 {
			step = seconds * event.Second
		}
	}
	for t := (sc.start + step - 1) / step * step; t <= sc.end; t += step {
		if math.Abs(sc.x(t)-sc.x(now)) > 48 { // clear of the flag
			f.Centred(geom.V(sc.x(t), axis.Centre().Y), theme.Figures, theme.Secondary, t.String())
		}
		f.Fill(canvas.Rect{X: sc.x(t), Y: axis.Bottom(), W: 1, H: sc.H - axisH}, theme.Line.Fade(0.6))
	}
}

func (s *Screen) drawKeyEvents(f *widget.Frame, sc scale, lane canvas.Rect, side event.Side) {
	const spacingPx = 11
	var hovered *facts.KeyEvent
	nearestPx := math.Inf(1)
	doneX := math.Inf(-1)
	for i, k := range s.keys {
		if k.Who.Side() != side {
			continue
		}
		at := geom.V(sc.x(k.Event.Tick), lane.Centre().Y)
		switch k.Kind {
		case facts.TaskCompleted:
			doneX = at.X
		case facts.TaskStarted: // one task often starts as another ends
			at.X = max(at.X, doneX+spacingPx)
		}
		drawMark(f, at, k.Kind, side)
		if f.Hover(canvas.Around(at, 14, laneH)) && f.Mouse.Dist(at) < nearestPx {
			hovered = &s.keys[i]
			nearestPx = f.Mouse.Dist(at)
		}
	}
	if hovered == nil {
		return
	}

	words := fmt.Sprintf("%s  %s", hovered.Event.Tick, hovered.Text)
	tip := canvas.Around(geom.V(f.Mouse.X, lane.Y-16), f.Width(theme.Small, words)+20, 26)
	tip.X = max(4, tip.X)
	f.Above(canvas.Rect{}, func() { f.Centred(f.Popup(tip).Centre(), theme.Small, theme.Text, words) })
	f.Help = "Click to go to this time and place."
	if f.Click(lane) {
		s.show(f, frameOf(hovered.Event), hovered.Who)
	}
}

// drawMark draws a key event in its side's colour and shape: solid for killed, hollow for wounded.
func drawMark(f *widget.Frame, at geom.Vec, kind string, side event.Side) {
	col := theme.Side(side)
	frame := theme.Frame(side, at, 4.5)
	switch {
	case kind == facts.FirstContact:
		theme.Star(f.Canvas, at, col)
	case kind == facts.TaskStarted:
		f.Polygon(geom.Polygon{at.Add(geom.V(-3, -5)), at.Add(geom.V(5, 0)), at.Add(geom.V(-3, 5))}, col)
	case kind == facts.TaskCompleted:
		theme.Tick(f.Canvas, at, col)
	case kind == facts.DeckLanding:
		f.Polygon(geom.Polygon{at.Add(geom.V(-5, -3)), at.Add(geom.V(5, -3)), at.Add(geom.V(0, 5))}, col)
	case kind == facts.LoadLost || kind == facts.FriendlyVehicleHit || kind == facts.EnemyVehicleHit:
		theme.Cross(f.Canvas, at, col)
	case strings.HasSuffix(kind, "_surrendered"):
		f.Line(at.Add(geom.V(-3, -6)), at.Add(geom.V(-3, 6)), 1.5, col)
		f.Fill(canvas.Rect{X: at.X - 2, Y: at.Y - 6, W: 7, H: 6}, theme.Text)
	case strings.HasSuffix(kind, "_kia"):
		f.Polygon(frame, col)
	default:
		f.Polygon(frame, theme.Panel)
		f.Path(canvas.Closed(frame), 1.5, col)
	}
}

func drawLegend(f *widget.Frame, row canvas.Rect) {
	entries := [][2]string{
		{facts.TaskCompleted, "Done"},
		{facts.TaskStarted, "Started"},
		{facts.FirstContact, "First contact"},
		{facts.FriendlyWIA, "Wounded"},
		{facts.FriendlyKIA, "Killed"},
	}
	for _, e := range entries {
		if row.W > f.Width(theme.Caption, e[1])+30 {
			row.CutRight(f.Right(row, theme.Caption, theme.Secondary, e[1]))
			drawMark(f, row.CutRight(24).Centre(), e[0], event.Blue)
			row.CutRight(6)
		}
	}
}

// drawTasks draws a bar for each order that a unit carried out, with the time that it was held up marked on it.
func (s *Screen) drawTasks(f *widget.Frame, sc scale, row canvas.Rect, u *facts.Unit) {
	label := canvas.Rect{X: row.X + theme.Pad, Y: row.Y, W: laneLabelW - theme.Pad - 4, H: row.H}
	ink := theme.Text
	if s.selected.Unit != nil && s.selected.Unit.Top() == u {
		ink = theme.Focus
	}
	f.Left(label, theme.Label, ink, panel.Abbreviate(f, theme.Label, u.Name, label.W))
	if f.Pressable("timeline:"+u.Name, label, "Select "+u.Name) {
		s.show(f, s.now(), facts.Subject{Unit: u})
	}
	span := func(from, to event.Tick) canvas.Rect {
		return canvas.Rect{X: sc.x(from), Y: row.Y + 3, W: max(2, sc.x(to)-sc.x(from)-1), H: row.H - 6}
	}
	for _, t := range u.Tasks {
		if t.Above != nil {
			continue
		}
		end := t.State(event.Latest)
		col := theme.Friendly.Mix(theme.Window, 0.52)
		until := s.recording.End()
		if end.Status.Ended() {
			until = end.Since.Tick
		}
		if end.Status == event.Abandoned {
			col = theme.Enemy.Mix(theme.Window, 0.5)
		}
		bar := span(t.Created.Tick, until)
		f.Round(bar, 2, col)
		f.Left(bar.Inset(6, 0), theme.Small, theme.Text, text.Capital(t.Text))
		if f.Hover(bar) {
			f.Help = fmt.Sprintf("%s: %s, from %s to %s; %s.", u.Name, t.Text, t.Created.Tick, until, end.Status)
		}
		for _, step := range t.Steps {
			started := step.State(event.Latest).Started
			if started != nil && started.Tick-step.Created.Tick > 5*event.Second {
				wait := span(step.Created.Tick, started.Tick)
				f.Fill(wait.CutBottom(2), theme.Caution)
			}
		}
	}
}
