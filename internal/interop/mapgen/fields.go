package mapgen

import (
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/interop/mapfile"
	"hotwash/internal/model/terrain"
)

// develop divides a parcel until its pieces are small enough, and makes each a meadow, a block, a wood or a field.
func (g *generator) develop(p parcel) {
	const (
		largestM = 430
		meadowM  = 190
	)
	if !g.isNearMap(p) {
		return
	}
	_, lengthM := p.length()
	inMeadow := math.Abs(p.middle().Y-g.valley.streamY) < g.valley.meadowM
	fromCrossroadsM := p.outline().Dist(geom.Vec{})
	isSettled := fromCrossroadsM < 0.8*g.settledM && !inMeadow

	switch {
	case inMeadow && lengthM > meadowM:
		g.divide(p, pick(g, terrain.FeatureDitch, terrain.FeatureFence, ""))
	case inMeadow:
		g.makeMeadow(p)
	case isSettled:
		g.settle(p)
	case lengthM > largestM:
		g.divideByTrack(p)
	case g.isWooded(p) && lengthM < g.between(200, 520):
		g.makeWood(p)
	case lengthM > g.between(150, 290):
		g.divide(p, g.newBoundary())
	default:
		g.makeField(p)
	}
}

func (g *generator) isNearMap(p parcel) bool {
	const marginM = 250 // a long side may bow onto the map between its corners
	return p.outline().Map(g.bend.toMap).Bounds().Overlaps(geom.Box{Max: g.file.Size}.Grow(marginM))
}

// isWooded reports whether a parcel is woodland. It favours high ground, which is the last to be ploughed.
func (g *generator) isWooded(p parcel) bool {
	middle := p.middle()
	uphill := min(1, math.Abs(middle.Y-g.valley.streamY)/500)
	return 0.5+0.62*g.woods.at(middle) < g.wooded+0.2*(uphill-0.5)
}

// newBoundary picks the feature that separates two fields, which may be none.
func (g *generator) newBoundary() terrain.Feature {
	const hedge = terrain.FeatureHedge
	return pick(g,
		hedge, hedge, hedge, hedge, hedge, hedge, hedge,
		terrain.FeatureFence, terrain.FeatureDitch, terrain.FeatureDitch, terrain.FeatureBank, terrain.FeatureTrees, "",
	)
}

// divide cuts a parcel about in half across its length.
func (g *generator) divide(p parcel, by terrain.Feature) {
	along, lengthM := p.length()
	through := p.middle().Along(along, g.between(-0.13, 0.13)*lengthM)
	g.developBoth(p, &cut{Segment: p.chord(through, along.Right().Turned(g.between(-9, 9))), feature: by})
}

// divideByTrack divides a large parcel. It may do so by a track that branches off the parcel's longest road, and
// otherwise uses a field boundary.
func (g *generator) divideByTrack(p parcel) {
	const (
		shortestM   = 330
		trackWidthM = 3
	)
	road := p.longestSide(side.isRoad)
	if road.Len() < shortestM || !g.chance(0.3+g.wooded/2) {
		g.divide(p, g.newBoundary())
		return
	}
	g.branchOff(p, road, trackWidthM, "")
}

// branchOff divides a parcel by a new road that branches off one of its sides.
func (g *generator) branchOff(p parcel, from side, widthM float64, name string) {
	junction := from.A.Lerp(from.B, g.between(0.38, 0.62))
	road := &cut{p.chord(junction, from.inward().Turned(g.between(-8, 8))), terrain.FeatureRoad, widthM}
	g.addWay(road, name)
	g.developBoth(p, road)
}

func (g *generator) developBoth(p parcel, c *cut) {
	parts := p.split(c)
	if len(parts) < 2 { // it is a sliver, and stays as grass
		return
	}
	for _, part := range parts {
		g.develop(part)
	}
}

// addArea adds a shape of the layout to the map. It returns the map's entry, or nil if too little is on the map.
func (g *generator) addArea(f terrain.Feature, shape geom.Polygon, extra *sway) *mapfile.Shape {
	outline := g.outline(shape, extra)
	if outline == nil {
		return nil
	}
	g.file.Shapes = append(g.file.Shapes, mapfile.Shape{Feature: f, Points: outline})
	return &g.file.Shapes[len(g.file.Shapes)-1]
}

func (g *generator) makeWood(p parcel) {
	const (
		namedM2        = 25_000
		clearingM      = 75
		clearingChance = 0.3
	)
	shape := p.inset(-0.5).outline()
	if g.kind != Forest && g.chance(0.5) {
		shape = softened(p.inset(2).outline())
	}
	if g.chance(0.1) { // it has been felled, and is growing again
		g.addArea(terrain.FeatureScrub, shape, &g.bend.ragged)
		return
	}
	wood := g.addArea(terrain.FeatureTrees, shape, &g.bend.ragged)
	if wood == nil {
		return
	}
	outline := geom.Polygon(wood.Points)
	if math.Abs(outline.Area()) > namedM2 && g.chance(1.1-g.wooded) {
		wood.Name = g.newName(woodName)
	}

	clearing := g.outline(softened(p.inset(clearingM).outline()), &g.bend.ragged)
	nearEdge := func(corner geom.Vec) bool { return outline.Clearance(corner) < 10 }
	if clearing != nil && g.chance(clearingChance) && !slices.ContainsFunc(clearing, nearEdge) {
		wood.Holes = []geom.Polygon{clearing}
	}
}

func (g *generator) makeMeadow(p parcel) {
	g.enclose(p)
	inner := softened(p.inset(3).outline())
	draw := g.dice.Float64()
	switch {
	case draw < 0.22:
		g.addArea(terrain.FeatureMarsh, inner, &g.bend.ragged)
	case draw < 0.32:
		g.addArea(terrain.FeatureScrub, inner, &g.bend.ragged)
	case draw < 0.36+g.wooded/2:
		g.addArea(terrain.FeatureTrees, inner, &g.bend.ragged)
	case draw > 0.93:
		g.addArea(terrain.FeatureWater, softened(p.inset(11).outline()), nil)
	}
}

func (g *generator) makeField(p parcel) {
	const headlandM = 4.5
	road := p.longestSide(side.isRoad)
	hasFarm := road.Len() > 90 && g.chance(g.farm) && g.buildFarm(p, road)
	g.enclose(p)
	if hasFarm {
		return
	}
	g.lineRoads(p)
	draw := g.dice.Float64()
	switch {
	case draw < 0.55-g.wooded/3:
		g.addArea(terrain.FeatureCrops, p.inset(headlandM).outline(), nil)
	case draw > 0.95:
		g.addArea(terrain.FeatureScrub, softened(p.inset(headlandM).outline()), &g.bend.ragged)
	}
}

// enclose adds the boundaries of a field. A boundary between two fields is added only by the field on its left.
func (g *generator) enclose(p parcel) {
	for i, s := range p {
		isOwn := s.A.Toward(s.B).Dot(s.cut.A.Toward(s.cut.B)) > 0
		if !isOwn || s.cut.widthM > 0 || s.cut.feature == "" {
			continue
		}
		before, after := p[(i+len(p)-1)%len(p)].cut, p[(i+1)%len(p)].cut
		if s.Len() > vergeOf(before)+vergeOf(after) {
			g.addBoundary(s.cut.feature, geom.Segment{
				A: s.A.Step(s.B, vergeOf(before)),
				B: s.B.Step(s.A, vergeOf(after)),
			})
		}
	}
}

// vergeOf returns how far short of a cut a hedge ends, to leave room for the road or stream along that cut.
func vergeOf(c *cut) float64 {
	const vergeM = 3
	switch {
	case c.feature == terrain.FeatureStream:
		return 4 * vergeM // the stream meanders
	case c.widthM > 0:
		return c.widthM/2 + vergeM
	default:
		return 0
	}
}

// lineRoads puts a hedge or a ditch between a field and each of its roads.
func (g *generator) lineRoads(p parcel) {
	const vergeM = 3
	for _, s := range p.inset(vergeM) {
		if s.isRoad() && g.chance(0.7) {
			g.addBoundary(pick(g, terrain.FeatureHedge, terrain.FeatureHedge, terrain.FeatureDitch), s.Segment)
		}
	}
}

// addBoundary adds a field boundary: a belt of trees, or a line that has a gate if it is long enough.
func (g *generator) addBoundary(f terrain.Feature, line geom.Segment) {
	const (
		gatedM = 35
		beltM  = 5
	)
	if f == terrain.FeatureTrees {
		by := line.A.Toward(line.B).Right().Scale(beltM)
		g.addArea(f, geom.Polygon{line.A.Add(by), line.B.Add(by), line.B.Sub(by), line.A.Sub(by)}, nil)
		return
	}
	for _, path := range g.paths(line, nil) {
		s := mapfile.Shape{Feature: f, Points: path}
		if path.Len() > gatedM {
			s.Gates = []geom.Vec{mapfile.Tenths(path.At(g.between(10, path.Len()-10)))}
		}
		g.file.Shapes = append(g.file.Shapes, s)
	}
}
