package map2d

import (
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// This file is trenches, bunkers, wire, mines and lanes.

// Works returns what has been dug, laid, found and opened on a map by the moment. Unless the truth is shown, that is
// only what blue knows of.
func (m Moment) Works(ground *terrain.Map) terrain.Works {
	var works terrain.Works
	if m.Truth {
		works.Obstacles = slices.Clone(ground.Obstacles)
	}
	for _, e := range m.Facts.Works.Until(m.Frame.Tick) {
		if m.Truth || m.sideOfWork(e.Body) == event.Blue {
			works.Add(ground, e.Body)
		}
	}
	return works
}

func (m Moment) sideOfWork(body event.Body) event.Side {
	switch b := body.(type) {
	case *event.ObstacleFound:
		return b.Side
	case *event.ObstacleLaid:
		return b.Side
	case *event.Lane:
		return b.Side
	case *event.Dig:
		if digger := m.Facts.Person(b.Entity); digger != nil {
			return digger.Side
		}
	}
	return ""
}

// DrawObstacles draws those that are known before the start. Call it from an overlay that draws no moment.
func (v *Map) DrawObstacles() {
	works := terrain.Works{Obstacles: v.ground.ObstaclesKnownTo(event.Blue)}
	if v.ShowsHidden {
		works.Obstacles = v.ground.Obstacles
	}
	v.drawWorks(works)
}

func (v *Map) drawWorks(works terrain.Works) {
	p := v.pen()
	v.works = works
	for _, o := range works.Obstacles {
		if v.shows(o.Bounds()) {
			v.drawObstacle(o)
		}
	}
	for _, lane := range works.Lanes {
		p.lane(geom.Segment{A: v.ToScreen(lane.A), B: v.ToScreen(lane.B)})
	}
	for _, pit := range works.Pits {
		p.pit(v.ToScreen(pit.At), pit)
	}
}

func (v *Map) drawObstacle(o *terrain.Obstacle) {
	if o.IsWire() {
		for _, stretch := range v.works.Standing(o) {
			v.pen().wire(v.path(stretch))
		}
	} else {
		v.pen().minefield(o.Outline.Map(v.ToScreen), v.Area)
	}
	if o.Name != "" {
		v.Note(o.Edge().At(o.Edge().Len()/8), 8, theme.Obstacle, o.Name)
	}
}

func (p pen) obstacleInk() canvas.Colour { return p.Legible(theme.Obstacle) }

// trench draws a dark cut between two banks of earth, with short marks across it for the traverses.
func (p pen) trench(path geom.Path, widthM float64) {
	const minWidthPx, banksPx, traversesApartPx = 1.6, 2.6, 9
	widthPx := p.px(widthM, minWidthPx)
	p.Path(path, widthPx+banksPx, p.Earth)
	p.Path(path, widthPx, p.Ground.Mix(p.Shaded, 0.7))
	p.hatch(path, p.px(terrain.BayM, traversesApartPx), widthPx/2+banksPx, p.Earth)
}

// pit draws a fighting position as a ring, and a bunker as a square with a line toward its front.
func (p pen) pit(at geom.Vec, pit terrain.Pit) {
	if !pit.Roofed {
		r := p.px(pit.RadiusM, 2)
		p.Disc(at, r, p.Ground.Mix(p.Shaded, 0.2+0.5*pit.DepthM/terrain.FullDepthM))
		p.Ring(at, r, 1.2, p.Earth)
		return
	}

	r := p.px(pit.RadiusM, 4)
	front := geom.Dir(180 - pit.FacingDeg) // mirrored, because y runs down the screen
	axes := geom.Axes{Origin: at, Forward: front}
	square := geom.Around(geom.Vec{}, r).Polygon().Map(axes.ToMap)
	p.Polygon(square, p.Ground.Mix(p.Shaded, 0.7))
	p.Path(canvas.Closed(square), 2, p.Earth)
	p.Line(at.Along(front, r), at.Along(front, r+5), 2, p.Earth)
}

// wire draws a line of crosses.
func (p pen) wire(path geom.Path) {
	const linePx, apartPx, armPx = 0.9, 10, 2.8
	p.Path(path, linePx, p.obstacleInk())
	stepAlong(path, apartPx, func(at, right geom.Vec) {
		for _, arm := range [...]geom.Vec{right.Add(right.Right()), right.Sub(right.Right())} {
			p.Line(at.Along(arm, -armPx), at.Along(arm, armPx), linePx, p.obstacleInk())
		}
	})
}

// minefield draws an outline with rows of dots, as many of them as are within an area of the screen.
func (p pen) minefield(outline geom.Polygon, within canvas.Rect) {
	const apartPx, dotPx = 12.0, 2.2
	p.Polygon(outline, p.obstacleInk().Fade(0.1))
	p.Path(canvas.Closed(outline), 1.2, p.obstacleInk())

	box := outline.Bounds()
	first := box.Min.Add(geom.V(min(apartPx, box.Size().X), min(apartPx, box.Size().Y)).Scale(0.5))
	for y := first.Y; y < min(box.Max.Y, within.Bottom()); y += apartPx {
		for x := first.X; y >= within.Y && x < min(box.Max.X, within.Right()); x += apartPx {
			if at := geom.V(x, y); x >= within.X && outline.Contains(at) {
				p.Disc(at, dotPx, p.obstacleInk())
			}
		}
	}
}

// lane draws the two edges of a lane, which flare out at its ends.
func (p pen) lane(line geom.Segment) {
	const flarePx = 4
	ahead := line.A.Toward(line.B)
	halfPx := p.px(terrain.LaneWidthM/2, 2.5)
	for _, side := range [...]geom.Vec{ahead.Right(), ahead.Right().Scale(-1)} {
		from, to := line.A.Along(side, halfPx), line.B.Along(side, halfPx)
		edge := geom.Path{from.Along(side.Sub(ahead), flarePx), from, to, to.Along(side.Add(ahead), flarePx)}
		p.Path(edge, 1.5, p.Ink)
	}
}

// ObstacleAt returns the name of the wire or the minefield that was drawn at a point of the screen, or "".
func (v *Map) ObstacleAt(p geom.Vec) string {
	const reachPx = 6
	at := v.ToMap(p)
	for _, o := range v.works.Obstacles {
		if o.Name != "" && o.Edge().Nearest(at).Within(at, reachPx/v.PxPerM) {
			return o.Name
		}
	}
	return ""
}
