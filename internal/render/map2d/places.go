package map2d

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// colourOf returns the colour of a place's mark and name. It sets blue's control measures apart from the map's
// features.
func colourOf(p *terrain.Place) canvas.Colour {
	switch {
	case p.Building != nil || p.Feature == terrain.FeatureRoad:
		return theme.Building.Mix(theme.Text, 0.5)
	case p.Feature == terrain.FeatureStream || p.Feature == terrain.FeatureWater:
		return theme.Friendly.Mix(theme.Text, 0.3)
	case p.Outline != nil:
		return theme.Good.Mix(theme.Text, 0.55)
	case p.Graphic != "":
		return theme.Friendly.Mix(theme.Text, 0.6)
	}
	return theme.Text
}

// isPoint reports whether a place has no shape of its own, and is shown only by its mark.
func isPoint(p *terrain.Place) bool {
	return p.Feature == terrain.FeatureHill || p.Feature == "" && p.Kind == terrain.KindPoint && !p.IsNumbered()
}

// isCrowded reports whether the map has so many points that, at this scale, their marks and names would hide it.
func (v *Map) isCrowded() bool {
	const few, roomForEachPx = 40, 70.0
	points := 0
	for _, p := range v.ground.Places() {
		if isPoint(p) {
			points++
		}
	}
	size := v.ground.Size.Scale(v.PxPerM)
	return points > few && float64(points)*roomForEachPx*roomForEachPx > size.X*size.Y
}

func (v *Map) drawMarks() {
	isCrowded := v.isCrowded()
	for _, p := range v.ground.Places() {
		if p.IsNumbered() || v.ground.ShipAt(p.At.Vec) != nil || isCrowded && isPoint(p) {
			continue
		}
		v.drawMark(p)
	}
}

func (v *Map) drawMark(p *terrain.Place) {
	c := v.canvas
	at := v.ToScreen(p.At.Vec)
	col := v.Style().Legible(colourOf(p))
	switch {
	case p.Feature == terrain.FeatureHill:
		v.Reserve(canvas.Around(at, 10, 10))
		v.pen().hilltop(at)
	case p.Feature != "": // the ground itself shows it
	case p.Kind == terrain.KindBuilding:
		size := p.Building.Outline.Bounds().Size().Scale(v.PxPerM)
		v.Reserve(canvas.Around(at, size.X, size.Y))
	case v.drawGraphic(p, col):
	case p.Path != nil:
		c.Dashed(v.path(p.Path), 1.3, 16, 5, col)
	case p.Kind == terrain.KindArea:
		c.Dashed(canvas.Circle(at, p.Radius*v.PxPerM), 1, 2, 4, col.Fade(0.7))
	default:
		v.Reserve(canvas.Around(at, 14, 14))
		c.Disc(at, 7.5, v.Style().Halo)
		c.Ring(at, 6, 1.5, col)
		c.Disc(at, 2, col)
	}
}

// labelPlaces names the mission's own places, and then those of the map's features that are large enough to see.
func (v *Map) labelPlaces() {
	const leastBuildingPx = 2.5
	var buildings, features []*terrain.Place
	isCrowded := v.isCrowded()
	for _, p := range v.ground.Places() {
		switch {
		case p.IsNumbered(), p.IsObstacle(): // an obstacle is named only once it is drawn
		case isCrowded && isPoint(p):
		case p.Building != nil:
			buildings = append(buildings, p)
		case p.Feature != "" && !p.IsTrench():
			features = append(features, p)
		default:
			v.labelPlace(p)
		}
	}
	v.labelFeatures(features)
	for _, p := range buildings {
		if p.Radius*v.PxPerM >= leastBuildingPx {
			v.labelPlace(p)
		}
	}
}

// labelPlace names a place beside its middle, but a line at its start, where it is out of the way.
func (v *Map) labelPlace(p *terrain.Place) {
	at := p.At.Vec
	switch {
	case p.Kind == terrain.KindLine:
		at = p.Path[0]
	case p.Ship != nil:
		v.Label(geom.Berth(at.Berth()), max(minShipPx/2, 12*v.PxPerM), theme.Text, p.Name)
		return
	case v.ground.ShipAt(at) != nil && v.PxPerM < minPxPerMForSquads:
		return
	}
	radiusM := p.Radius
	if p.Building != nil {
		radiusM = min(radiusM, 2*p.Building.Outline.Clearance(at)) // so that a long one's name stays by it
	}
	v.Label(at, max(6, radiusM*v.PxPerM*0.8), colourOf(p), p.Name)
}

// labelFeatures names the villages and the hilltops, and each street, stream and wood that is large enough in this
// view.
func (v *Map) labelFeatures(features []*terrain.Place) {
	const (
		leastPx        = 130
		leastVillagePx = 12
	)
	isLandmark := func(p *terrain.Place) bool { return p.Path == nil && p.Outline == nil }
	for _, p := range features {
		isTiny := p.Radius > 0 && p.Radius*v.PxPerM < leastVillagePx
		if isLandmark(p) && !isTiny {
			v.Label(p.At.Vec, 6, colourOf(p), p.Name)
		}
	}

	view := v.seen(0)
	for _, p := range features {
		box := p.Bounds()
		if isLandmark(p) || !box.Overlaps(view) || box.Size().Len()*v.PxPerM < leastPx {
			continue
		}
		at := p.At.Vec
		if p.Path != nil && !view.Contains(at) {
			at = p.Path.Nearest(v.Centre)
		}
		v.Label(at, 2, colourOf(p), p.Name)
	}
}

// PlaceAt describes the place at a point of the screen as an order would: by name, or else by its coordinates. It
// reports false for a point that is off the map and near no named place.
func (v *Map) PlaceAt(p geom.Vec) (string, bool) {
	const (
		reachPx = 12
		// The smallest place in reach wins. A line has no radius, so it competes with this one.
		lineRadiusM = 20.0
	)
	for _, name := range v.names {
		if name.box.Contains(p) {
			return name.text, true
		}
	}
	at := v.ToMap(p)
	b := v.ground.BuildingAt(at)
	if b != nil && b.Place.Name == "" {
		return terrain.Coordinates(b.At), true
	}
	name := terrain.Coordinates(at)
	smallest := terrain.MaxSizeM + 1
	for _, place := range v.ground.Places() {
		if place.Feature != "" && place.Feature != terrain.FeatureHill {
			continue // a click in a wood means that spot, and a click on its name the wood
		}
		if place.Kind == terrain.KindRoute || place.Graphic == terrain.Sector {
			continue // nobody can be sent to one
		}
		size := place.Radius
		if place.Path != nil {
			size = lineRadiusM // so that it wins over a wide area, and loses to a point on it
		}
		if place.Ship != nil {
			size = 2 * lineRadiusM
		}
		distPx := place.Dist(v.decks.FlatFrom(place.At.Vec, at)) * v.PxPerM
		inReach := distPx <= reachPx*min(1, 6/max(size, 6)) // a large place must be clicked more exactly
		if inReach && size < smallest {
			name = place.Name
			smallest = size
		}
	}
	return name, v.ground.Bounds().Contains(at) || smallest <= terrain.MaxSizeM
}
