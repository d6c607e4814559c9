package stage

import (
	"slices"

	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/scene/art"
	"hotwash/internal/scene/display"
	"hotwash/internal/scene/look"
	"hotwash/internal/scene/paint"
	"hotwash/internal/solid"
	"hotwash/internal/terrain"
)

// marks keeps the meshes of what is drawn over the world.
type marks struct {
	shapes   shapes
	pointers map[solid.Colour]*solid.Mesh
	graphics *solid.Mesh
	trails   solid.Mesh
}

var gold = art.Colour(look.Focus)

// ring lies on the ground round whoever is selected.
var ring = func() *solid.Mesh {
	m := &solid.Mesh{}
	outer, inner := solid.Ring(solid.Vec{}, solid.X, solid.Y, 20), solid.Ring(solid.Vec{}, solid.X.Scale(0.85), solid.Y.Scale(0.85), 20)
	for i := range outer {
		m.Sheet(gold, solid.Z, outer[i], outer[(i+1)%20], inner[(i+1)%20], inner[i])
	}
	return m
}()

func (s *Stage) addRing(at solid.Vec, radiusM float32) {
	s.list.Add(display.Veil, display.Item{Mesh: ring, Place: solid.Placed(at.Along(solid.Z, 0.08), solid.Still, radiusM), Lighting: display.Glowing, Opacity: 0.9})
}

func (s *Stage) addMarks() {
	for _, b := range s.Frame.Blips {
		switch {
		case b.Kind == event.BlipReference:
			s.addRing(solid.At(b.Metres()), 0.5)
		case !s.Truth && b.Kind != event.BlipEnemyDown:
			s.addPointer(v(float32(b.Flat().X), float32(b.Flat().Y), s.floorUnder(solid.At(b.Metres()))+2), art.Colour([]paint.Colour{look.Unknown, look.Enemy, look.Enemy, look.Civilian}[min(b.Kind, event.BlipCivilian)]))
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
		if col := art.SideColour(a.who.Side); a.Health == event.Fit && s.pxPerM(a.at, 0) < 2*finePx {
			if slices.Contains(s.Selected.People(), a.who) {
				col = gold
			}
			s.addPointer(a.at.Along(solid.Z, a.eyeM+0.5), col)
		}
	}
}

// addPointer hangs a marker over a point. It keeps its size on the screen, and whatever is nearer hides it.
func (s *Stage) addPointer(over solid.Vec, col solid.Colour) {
	const tallPx = 8
	if s.marks.pointers[col] == nil {
		if s.marks.pointers == nil {
			s.marks.pointers = map[solid.Colour]*solid.Mesh{}
		}
		s.marks.pointers[col] = &solid.Mesh{}
		s.marks.pointers[col].Rod(col, solid.Vec{}, solid.Z, 0, 0.4, 4)
	}
	size := min(6, tallPx*s.view.Detail/s.pxPerM(over, 0))
	s.list.Add(display.Veil, display.Item{Mesh: s.marks.pointers[col], Place: solid.Placed(over, solid.Still, size), Lighting: display.Glowing, Opacity: 1})
}

func graphicColour(g terrain.Graphic) paint.Colour {
	switch g {
	case terrain.Route:
		return look.Friendly
	case terrain.TargetArea:
		return look.Enemy
	case terrain.NamedArea, terrain.DecisionPoint:
		return look.Focus
	}
	return look.Text
}

// addGraphics lays the sand table's lines on the ground in dashes, and flags its points.
func (s *Stage) addGraphics() {
	const dashM, widthM = 6, 1.0
	fresh := s.marks.graphics == nil
	if fresh {
		s.marks.graphics = &solid.Mesh{}
	}
	for _, mark := range s.ground.Marks {
		col, path := art.Colour(graphicColour(mark.Graphic)), mark.Path
		if mark.Radius > 0 {
			path = paint.Circle(mark.At, mark.Radius)
		} else if path == nil {
			s.addPennant(s.land.On(mark.At), col)
		}
		for d := 0.0; fresh && d < path.Len(); d += 1.6 * dashM {
			s.land.Drape(art.Ribbon(geom.Path{path.At(d), path.At(d + dashM)}, widthM)[0], true, func(_ geom.Vec, piece []solid.Vec) {
				s.marks.graphics.Sheet(col, solid.Z, piece...)
			})
		}
	}
	s.add(display.Decal, s.marks.graphics, display.Glowing)
}

// addTrails hangs each trail just above the ground and the floors that it went over.
func (s *Stage) addTrails() {
	const overM, leastM, widePx = 0.25, 0.035, 1.1
	m := &s.marks.trails
	m.Clear()
	m.TwoSided = true
	for _, t := range s.view.Trails {
		for i := 1; i < len(t.Points); i++ {
			a, b := solid.At(t.Points[i-1]).Along(solid.Z, overM), solid.At(t.Points[i]).Along(solid.Z, overM)
			across := b.Sub(a).Cross(a.Sub(s.list.Camera.Eye)).Unit()
			wide := func(p solid.Vec) solid.Vec { return across.Scale(max(leastM, widePx/s.list.Camera.PxPerM(p, 0))) }
			m.Sheet(t.Colour, solid.Z, a.Sub(wide(a)), a.Add(wide(a)), b.Add(wide(b)), b.Sub(wide(b)))
		}
	}
	s.list.Add(display.Veil, display.Item{Mesh: m, Place: solid.InPlace, Lighting: display.Glowing, Opacity: 0.75})
}

// Caption names the places in the last picture, which has been drawn over an area. Nearer names crowd out further ones.
func (s *Stage) Caption(c *paint.Canvas, area paint.Rect) {
	const most = 14
	type name struct {
		text string
		at   solid.Vec
		col  paint.Colour
	}
	var names []name
	for _, p := range s.ground.Places() {
		at := p.At.At(s.ground.Height(p.At.Vec) + 5)
		switch {
		case p.Ship != nil:
			at = geom.Berth(p.Ship.Berth()).At(p.Ship.DeckM + 26)
		case s.ground.ShipAt(p.At.Vec) != nil:
			continue
		case p.Building != nil:
			at.Z = p.Building.Top() + 3.5
		}
		names = append(names, name{p.Name, solid.At(s.decks.ToMap(at)), graphicColour(p.Graphic)})
	}
	eye := s.list.Camera.Eye
	slices.SortFunc(names, func(a, b name) int { return int(a.at.Dist(eye) - b.at.Dist(eye)) })
	var taken []paint.Rect
	for _, n := range names {
		share, inView := s.list.Camera.Project(n.at)
		box := paint.Around(geom.V(area.X+share.X*area.W, area.Y+share.Y*area.H), c.Width(look.Small, n.text)+12, 20)
		if inView && len(taken) < most && area.Inset(box.W/2, box.H/2).Contains(box.Centre()) && !slices.ContainsFunc(taken, box.Overlaps) {
			taken = append(taken, box)
			c.Round(box, look.Corner, look.Window.Fade(0.7))
			c.Centred(box.Centre(), look.Small, n.col, n.text)
		}
	}
}
