package map2d

import (
	"fmt"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// This file draws the tactical graphics, in the forms that NATO's APP-6 gives them.

// drawGraphic draws a control measure, and reports false if it is of a kind that has no form of its own.
func (v *Map) drawGraphic(p *terrain.Place, col canvas.Colour) bool {
	const axisPx = 7
	c := v.canvas
	at := v.ToScreen(p.At.Vec)
	switch p.Graphic {
	case terrain.Route:
		c.Dashed(v.path(p.Path), 2.5, 0.5, 6, col)
	case terrain.Axis:
		c.Path(broadArrow(v.path(p.Path), axisPx), 1.5, col)
	case terrain.Boundary:
		c.Path(v.path(p.Path), 2.5, col.Fade(0.8))
	case terrain.Sector:
		v.drawSector(v.path(p.Path), col)
	case terrain.BattlePosition:
		v.drawBattlePosition(at, p.Radius*v.PxPerM, col)
	case terrain.TargetArea:
		c.Path(canvas.Circle(at, p.Radius*v.PxPerM), 1.5, col)
		theme.Plus(c, at, col)
	case terrain.TargetReferencePoint:
		v.drawCross(at, 1.3, col)
		c.Ring(at, 4, 1.3, col)
	case terrain.PlannedTarget:
		v.drawCross(at, 2.2, col)
	case terrain.DecisionPoint:
		v.Reserve(canvas.Around(at, 14, 14))
		theme.Star(c, at, col)
	default:
		return false
	}
	return true
}

func (v *Map) drawCross(at geom.Vec, widthPx float64, col canvas.Colour) {
	const armPx = 9
	v.Reserve(canvas.Around(at, 2*armPx, 2*armPx))
	for _, arm := range []geom.Vec{{X: armPx}, {Y: armPx}} {
		v.canvas.Line(at.Sub(arm), at.Add(arm), widthPx, col)
	}
}

// drawBattlePosition draws a closed line, with a platoon's three dots in a gap at its foot.
func (v *Map) drawBattlePosition(at geom.Vec, radiusPx float64, col canvas.Colour) {
	const halfGapPx = 13
	radiusPx = max(radiusPx, halfGapPx)
	ring := canvas.Circle(at, radiusPx) // which starts at the foot, as the screen's y runs down
	v.canvas.Path(ring.Part(geom.Stretch{From: halfGapPx, To: ring.Len() - halfGapPx}), 2, col)
	for _, x := range []float64{-6, 0, 6} {
		v.canvas.Disc(at.Add(geom.V(x, radiusPx)), 2, col)
	}
}

// drawSector draws the limits of fire as dashed arrows from the position.
func (v *Map) drawSector(corners geom.Path, col canvas.Colour) {
	v.canvas.Polygon(geom.Polygon(corners), col.Fade(0.08))
	v.canvas.Dashed(corners, 1.5, 8, 5, col)
	last := len(corners) - 1
	for _, limit := range []geom.Segment{{A: corners[1], B: corners[0]}, {A: corners[last-1], B: corners[last]}} {
		base := limit.B.Step(limit.A, 10)
		across := limit.A.Toward(limit.B).Right().Scale(4)
		v.canvas.Path(geom.Path{base.Add(across), limit.B, base.Sub(across)}, 1.5, col)
	}
}

// broadArrow returns the outline of an axis of advance along a path on the screen. It is open at its tail.
func broadArrow(path geom.Path, halfPx float64) geom.Path {
	const stepPx = 6
	tip := path[len(path)-1]
	shaftPx := max(1, path.Len()-2.5*halfPx)
	acrossAt := func(px float64) geom.Vec {
		return path.At(px - 2*stepPx).Toward(path.At(px + 2*stepPx)).Right().Scale(halfPx)
	}

	var left, right geom.Path
	for px := 0.0; px < shaftPx+stepPx; px += stepPx {
		at, across := path.At(min(px, shaftPx)), acrossAt(min(px, shaftPx))
		left = append(left, at.Sub(across))
		right = append(right, at.Add(across))
	}
	slices.Reverse(right)
	base, barb := path.At(shaftPx), acrossAt(shaftPx).Scale(2)
	return slices.Concat(left, geom.Path{base.Sub(barb), tip, base.Add(barb)}, right)
}

// DrawArrows draws the movements of an order's sketch. The enemy's are dashed, as they are only expected.
func (v *Map) DrawArrows(arrows []scenario.Arrow) {
	const halfPx = 4
	for _, a := range arrows {
		col := v.Style().Legible(theme.Side(a.Side).Mix(theme.Text, 0.2))
		outline := broadArrow(v.path(a.Path), halfPx)
		if a.Side == event.Red {
			v.canvas.Dashed(outline, 1.5, 5, 3, col)
		} else {
			v.canvas.Path(outline, 1.5, col)
		}
		v.Label(a.Path.At(a.Path.Len()/3), 2*halfPx, col, a.Label)
	}
}

// DrawReach rings a point at the range of a weapon, and names the ring wherever that is in view.
func (v *Map) DrawReach(from geom.Vec, rangeM float64, name string) {
	ring := canvas.Circle(v.ToScreen(from), rangeM*v.PxPerM)
	col := v.Style().Legible(theme.Friendly.Mix(theme.Text, 0.3))
	inView := v.Area.Inset(60, 30)
	shown := slices.DeleteFunc(slices.Clone(ring), func(p geom.Vec) bool { return !inView.Contains(p) })
	if len(shown) == 0 {
		return
	}

	v.canvas.Path(ring, 1, col.Fade(0.55))
	towardMiddle := slices.MinFunc(shown, func(a, b geom.Vec) int {
		return int(a.Dist(v.Area.Centre()) - b.Dist(v.Area.Centre()))
	})
	v.Label(v.ToMap(towardMiddle), 2, col, fmt.Sprintf("%s %.0f m", name, rangeM))
}

// DrawRuler draws a line between two points, with its length and its bearing.
func (v *Map) DrawRuler(from, to geom.Vec) {
	a, b := v.ToScreen(from), v.ToScreen(to)
	v.canvas.Line(a, b, 2, theme.Focus)
	v.canvas.Disc(a, 3.5, theme.Focus)
	v.canvas.Disc(b, 3.5, theme.Focus)

	riseM := v.ground.Height(to) - v.ground.Height(from)
	reading := fmt.Sprintf("%.0f m · %03.0f° · %+.0f m in height", from.Dist(to), from.Toward(to).Heading(), riseM)
	v.Note(to, 8, theme.Focus, reading)
}

// DrawAlert marks a point with a warning triangle and a word.
func (v *Map) DrawAlert(at geom.Vec, heading string) {
	spot := v.ToScreen(at)
	v.canvas.Ring(spot, 20, 2, theme.Caution)
	if box, found := v.place(spot, 20, 22, 22, preferAboveRight); found {
		v.canvas.Disc(box.Centre(), 12, theme.Window)
		theme.Warning(v.canvas, box.Centre(), theme.Caution)
		v.Note(v.ToMap(box.Centre()), 12, theme.Caution, heading)
	}
}

// DrawLookout marks where someone stands, with a fan for the way that he looks.
func (v *Map) DrawLookout(at geom.Vec, headingDeg float64) {
	const fanPx, halfDeg = 44, 30
	edge := func(deg float64) geom.Vec { return at.Along(geom.Dir(headingDeg+deg), fanPx/v.PxPerM) }
	v.canvas.Polygon(geom.Polygon{at, edge(-halfDeg), edge(0), edge(halfDeg)}.Map(v.ToScreen), theme.Focus.Fade(0.4))
	v.canvas.Disc(v.ToScreen(at), 4, theme.Focus)
}
