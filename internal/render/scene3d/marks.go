package scene3d

import (
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/drawlist"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/meshes"
	"hotwash/internal/render/theme"
)

// marks caches the meshes of the markers that are drawn over the world.
type marks struct {
	shapes   shapes
	pointers map[geom3d.Colour]*geom3d.Mesh
	graphics *geom3d.Mesh
	trails   geom3d.Mesh
}

var gold = meshes.Colour(theme.Focus)

// ring lies on the ground round whoever is selected.
var ring = func() *geom3d.Mesh {
	m := &geom3d.Mesh{}
	outer := geom3d.Ring(geom3d.Vec{}, geom3d.X, geom3d.Y, 20)
	inner := geom3d.Ring(geom3d.Vec{}, geom3d.X.Scale(0.85), geom3d.Y.Scale(0.85), 20)
	for i := range outer {
		m.Sheet(gold, geom3d.Z, outer[i], outer[(i+1)%20], inner[(i+1)%20], inner[i])
	}
	return m
}()

func (s *Stage) addRing(at geom3d.Vec, radiusM float32) {
	place := geom3d.Placed(at.Along(geom3d.Z, 0.08), geom3d.Still, radiusM)
	s.list.Add(drawlist.Veil, drawlist.Item{Mesh: ring, Place: place, Lighting: drawlist.Glowing, Opacity: 0.9})
}

func (s *Stage) addMarks() {
	for _, b := range s.Frame.Blips {
		switch {
		case b.Kind == event.BlipReference:
			s.addRing(geom3d.At(b.Metres()), 0.5)
		case !s.Truth && b.Kind != event.BlipEnemyDown:
			over := geom3d.At(b.Metres())
			over.Z = s.floorUnder(over) + 2
			s.addPointer(over, meshes.Colour(blipColour(b.Kind)))
		}
	}
	if s.viewer != nil {
		return
	}
	s.addGraphics()
	s.addTrails()
	for _, a := range s.present {
		if !s.list.Camera.Sees(a.at, 8) || a.Carrier != 0 || a.who.IsShip() || !s.shows(a) {
			continue
		}
		if a.who == s.Selected.Person && !a.who.IsVehicle() {
			s.addRing(a.at, 0.7)
		}
		col := meshes.SideColour(a.who.Side)
		if a.Health == event.Fit && s.pxPerM(a.at, 0) < 2*minPxPerMForFineFigure {
			if slices.Contains(s.Selected.People(), a.who) {
				col = gold
			}
			s.addPointer(a.at.Along(geom3d.Z, a.eyeM+0.5), col)
		}
	}
}

func blipColour(kind event.BlipKind) canvas.Colour {
	switch kind {
	case event.BlipHeard:
		return theme.Unknown
	case event.BlipEnemy, event.BlipEnemyDown:
		return theme.Enemy
	default:
		return theme.Civilian
	}
}

// addPointer hangs a marker over a point. It keeps its size on the screen, and whatever is nearer hides it.
func (s *Stage) addPointer(over geom3d.Vec, col geom3d.Colour) {
	const tallPx = 8
	if s.marks.pointers[col] == nil {
		if s.marks.pointers == nil {
			s.marks.pointers = map[geom3d.Colour]*geom3d.Mesh{}
		}
		s.marks.pointers[col] = &geom3d.Mesh{}
		s.marks.pointers[col].Rod(col, geom3d.Vec{}, geom3d.Z, 0, 0.4, 4)
	}
	size := min(6, tallPx*s.view.Detail/s.pxPerM(over, 0))
	s.list.Add(drawlist.Veil, drawlist.Item{
		Mesh:     s.marks.pointers[col],
		Place:    geom3d.Placed(over, geom3d.Still, size),
		Lighting: drawlist.Glowing,
		Opacity:  1,
	})
}

func graphicColour(g terrain.Graphic) canvas.Colour {
	switch g {
	case terrain.Route, terrain.Axis, terrain.BattlePosition, terrain.Sector:
		return theme.Friendly
	case terrain.TargetArea, terrain.PlannedTarget:
		return theme.Enemy
	case terrain.NamedArea, terrain.DecisionPoint:
		return theme.Focus
	}
	return theme.Text
}

// addGraphics lays the sand table's lines on the ground in dashes, and flags its points.
func (s *Stage) addGraphics() {
	const (
		dashM  = 6
		widthM = 1.0
	)
	fresh := s.marks.graphics == nil
	if fresh {
		s.marks.graphics = &geom3d.Mesh{}
	}
	for _, mark := range s.ground.Marks {
		if mark.Feature != "" {
			continue // the ground itself shows it
		}
		col := meshes.Colour(graphicColour(mark.Graphic))
		path := mark.Path
		if mark.Radius > 0 {
			path = canvas.Circle(mark.At, mark.Radius)
		} else if path == nil {
			s.addPennant(s.land.On(mark.At), col)
		}
		for d := 0.0; fresh && d < path.Len(); d += 1.6 * dashM {
			dash := meshes.Ribbon(geom.Segment{A: path.At(d), B: path.At(d + dashM)}, widthM)
			s.land.Drape(dash, func(piece []geom3d.Vec) {
				s.marks.graphics.Sheet(col, geom3d.Z, piece...)
			})
		}
	}
	s.add(drawlist.Decal, s.marks.graphics, drawlist.Glowing)
}

// addTrails hangs each trail just above the ground and the floors that it went over.
func (s *Stage) addTrails() {
	const (
		overM  = 0.25
		leastM = 0.035
		widePx = 1.1
	)
	m := &s.marks.trails
	m.Clear()
	m.TwoSided = true
	for _, t := range s.view.Trails {
		for i := 1; i < len(t.Points); i++ {
			a := geom3d.At(t.Points[i-1]).Along(geom3d.Z, overM)
			b := geom3d.At(t.Points[i]).Along(geom3d.Z, overM)
			across := b.Sub(a).Cross(a.Sub(s.list.Camera.Eye)).Unit()
			wide := func(p geom3d.Vec) geom3d.Vec {
				return across.Scale(max(leastM, widePx/s.list.Camera.PxPerM(p, 0)))
			}
			m.Sheet(t.Colour, geom3d.Z, a.Sub(wide(a)), a.Add(wide(a)), b.Add(wide(b)), b.Sub(wide(b)))
		}
	}
	s.list.Add(drawlist.Veil, drawlist.Item{Mesh: m, Place: geom3d.Identity, Lighting: drawlist.Glowing, Opacity: 0.75})
}

// Caption labels the places in the last picture, which has been drawn over an area. Where labels would overlap, the
// nearer place wins.
func (s *Stage) Caption(c *canvas.Canvas, area canvas.Rect) {
	const (
		maxLabels    = 14
		minorWithinM = 150
	)
	type name struct {
		text string
		at   geom3d.Vec
		col  canvas.Colour
	}
	var names []name
	for _, p := range s.ground.Places() {
		at := p.At.At(s.ground.Height(p.At.Vec) + 5)
		isMinor := p.IsNumbered() || p.Kind == terrain.KindWay
		switch {
		case isMinor && geom3d.At(at).Dist(s.list.Camera.Eye) > minorWithinM:
			continue
		case p.IsObstacle() && !slices.Contains(s.works.obstacles, s.ground.ObstacleNamed(p)):
			continue
		case p.Ship != nil:
			at = geom.Berth(p.Ship.Berth()).At(p.Ship.DeckM + 26)
		case s.ground.ShipAt(p.At.Vec) != nil:
			continue
		case p.Building != nil:
			at.Z = p.Building.Top() + 3.5
		}
		names = append(names, name{p.Name, geom3d.At(s.decks.ToMap(at)), graphicColour(p.Graphic)})
	}
	eye := s.list.Camera.Eye
	slices.SortFunc(names, func(a, b name) int { return int(a.at.Dist(eye) - b.at.Dist(eye)) })
	var taken []canvas.Rect
	for _, n := range names {
		share, inView := s.list.Camera.Project(n.at)
		box := canvas.Around(geom.V(area.X+share.X*area.W, area.Y+share.Y*area.H), c.Width(theme.Small, n.text)+12, 20)
		fits := inView && area.Inset(box.W/2, box.H/2).Contains(box.Centre())
		if fits && len(taken) < maxLabels && !slices.ContainsFunc(taken, box.Overlaps) {
			taken = append(taken, box)
			c.Round(box, theme.Corner, theme.Window.Fade(0.7))
			c.Centred(box.Centre(), theme.Small, n.col, n.text)
		}
	}
}
