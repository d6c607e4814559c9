package mapgen

import (
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/interop/mapfile"
	"hotwash/internal/model/terrain"
)

// settle cuts a parcel of the settlement into blocks by streets, and lines each block's streets with houses.
func (g *generator) settle(p parcel) {
	const streetM = 5
	_, lengthM := p.length()
	road := p.longestSide(side.isRoad)
	isCentral := p.middle().Len() < g.settledM
	switch {
	case isCentral && road.Len() > g.blockM:
		g.branchOff(p, road, streetM, g.newName(streetName))
	case lengthM > min(1.6*g.blockM, 1.7*g.settledM+40):
		g.divide(p, terrain.FeatureHedge)
	case road.Len() == 0:
		g.makeField(p)
	default:
		g.makeBlock(p)
	}
}

func (g *generator) makeBlock(p parcel) {
	const orchardM = 38
	g.enclose(p)
	for _, s := range p {
		if s.isRoad() {
			g.buildAlong(p, s)
		}
	}
	if g.chance(0.35) {
		g.addArea(terrain.FeatureTrees, softened(p.inset(orchardM).outline()), nil)
	}
}

// frontage is one side of a street, as it lies on the map. Its buildings stand to the left of the path.
type frontage struct {
	path geom.Path
	// halfM is half the street's width.
	halfM float64
}

func (g *generator) frontageOf(s side) frontage {
	return frontage{rounded(g.trace(geom.Path{s.A, s.B}, nil)), s.cut.widthM / 2}
}

// axesAt returns axes on the kerb, with y pointing away from the street.
func (f frontage) axesAt(alongM float64) geom.Axes {
	back := f.path.At(alongM + 4).Toward(f.path.At(alongM - 4)).Right()
	return geom.Axes{Origin: f.path.At(alongM).Along(back, f.halfM), Forward: back}
}

// plot is the land of one house.
type plot struct {
	size geom.Vec
	// The house stands setBackM from the kerb, and gapM from the next.
	setBackM, gapM float64
	floors         int
}

// newPlot returns a random plot. outward is its distance from the crossroads, as a fraction of the settlement's radius.
func (g *generator) newPlot(outward float64) plot {
	if g.kind == Town && outward < 0.55 {
		size := geom.V(g.between(11, 22), g.between(10, 13))
		return plot{size: size, setBackM: 2.5, gapM: pick(g, 0.6, 0.6, 0.6, 4), floors: pick(g, 2, 3, 3, 4)}
	}
	return plot{
		size:     geom.V(g.between(9, 15), g.between(7.5, 10)),
		setBackM: g.between(4, 8),
		gapM:     g.between(5, 9+14*outward),
		floors:   pick(g, 1, 2, 2),
	}
}

// buildAlong puts a row of houses along one side of a parcel. They thin out toward the settlement's edge.
func (g *generator) buildAlong(p parcel, s side) {
	street := g.frontageOf(s)
	for alongM := g.between(3, 8); alongM < street.path.Len(); {
		outward := g.bend.toLayout(street.path.At(alongM)).Len() / g.settledM
		own := g.newPlot(outward)
		name := ""
		if outward < 0.4 && !g.names["Church"] && g.blockM < g.settledM*2 {
			name = "Church"
			own = plot{size: geom.V(24, 11), setBackM: 9, gapM: 12, floors: 2}
		}

		axes := street.axesAt(alongM + own.size.X/2)
		wanted := outward < g.between(0.75, 1.25)
		centre := geom.V(0, own.setBackM+own.size.Y/2)
		built := wanted && g.build(p, name, axes, centre, own.size, own.floors)
		if !built {
			alongM += 4
			if !wanted {
				alongM += own.size.X + own.gapM
			}
			continue
		}
		if own.gapM >= 5 {
			g.makeGarden(p, axes, own)
		}
		alongM += own.size.X + own.gapM
	}
}

// makeGarden may give a house a shed behind it, and a hedge, a fence or a wall down one side.
func (g *generator) makeGarden(p parcel, axes geom.Axes, own plot) {
	backM := own.setBackM + own.size.Y
	if g.chance(0.25) {
		const shedFloors = 1
		shedAt := geom.V(g.between(-3, 3), backM+g.between(9, 14))
		shedSize := geom.V(g.between(4, 7), g.between(3.5, 5))
		g.build(p, "", axes, shedAt, shedSize, shedFloors)
	}
	sideM := own.size.X/2 + own.gapM/2
	line := geom.Path{axes.ToMap(geom.V(sideM, 2)), axes.ToMap(geom.V(sideM, backM+g.between(12, 20)))}
	if g.chance(0.7) && g.isIn(p, line[1]) {
		s := mapfile.Shape{Points: geom.Polygon(line).Map(mapfile.Tenths)}
		s.Feature = pick(g, terrain.FeatureHedge, terrain.FeatureHedge, terrain.FeatureFence, terrain.FeatureWall)
		if s.Feature == terrain.FeatureWall {
			s.HeightM = pick(g, 1, 1.2, 1.8)
		}
		g.gardens = append(g.gardens, s)
	}
}

// addGardens adds each garden boundary that does not run into a building, a way or another garden boundary.
func (g *generator) addGardens() {
	const clearM = 2
	var added []geom.Segment
	for _, s := range g.gardens {
		line := geom.Segment{A: s.Points[0], B: s.Points[1]}
		by := line.A.Toward(line.B).Right().Scale(0.1)
		strip := geom.Polygon{line.A.Add(by), line.B.Add(by), line.B.Sub(by), line.A.Sub(by)}
		meets := func(other geom.Segment) bool { return strip.Cuts(other) || other.Dist(line.B) < clearM }
		if g.isFree(strip, clearM) && !slices.ContainsFunc(added, meets) {
			added = append(added, line)
			g.file.Shapes = append(g.file.Shapes, s)
		}
	}
}

// buildFarm puts a farmhouse and its barns round a yard beside a road, and reports whether the farmhouse fitted.
func (g *generator) buildFarm(p parcel, road side) bool {
	const (
		houseFloors = 2
		barnFloors  = 1
	)
	street := g.frontageOf(road)
	axes := street.axesAt(street.path.Len() * g.between(0.35, 0.65))
	houseAt, houseSize := geom.V(-15, 16), geom.V(15, 10)
	if !g.build(p, g.newName(farmName), axes, houseAt, houseSize, houseFloors) {
		return false
	}
	backBarnAt := geom.V(g.between(-3, 3), g.between(40, 46))
	backBarnSize := geom.V(g.between(22, 32), g.between(11, 14))
	g.build(p, "", axes, backBarnAt, backBarnSize, barnFloors)
	sideBarnAt := geom.V(g.between(17, 21), 22)
	sideBarnSize := geom.V(8, g.between(12, 18))
	g.build(p, "", axes, sideBarnAt, sideBarnSize, barnFloors)

	drive := geom.Polygon{{Y: -street.halfM}, {Y: 28}}.Map(axes.ToMap).Map(mapfile.Tenths)
	if (geom.Box{Max: g.file.Size}).Contains(drive[0]) {
		g.file.Shapes = append(g.file.Shapes, mapfile.Shape{Feature: terrain.FeatureRoad, Points: drive, WidthM: 4})
	}
	for _, sideM := range []float64{-27, 27} {
		wall := geom.Polygon{{X: sideM, Y: 5}, {X: sideM, Y: 36}}.Map(axes.ToMap).Map(mapfile.Tenths)
		g.gardens = append(g.gardens, mapfile.Shape{Feature: terrain.FeatureWall, Points: wall, HeightM: 1.3})
	}
	return true
}

// build adds a building that faces the street, centred on a point in the axes of its frontage. It reports whether the
// building fitted.
func (g *generator) build(p parcel, name string, axes geom.Axes, at, size geom.Vec, floors int) bool {
	const clearM = 0.4
	b := mapfile.Building{Name: name, Floors: floors, At: mapfile.Tenths(axes.ToMap(at)), Size: mapfile.Tenths(size)}
	b.FacingDeg = math.Round(axes.Forward.Scale(-1).Heading())
	footprint := terrain.NewBuilding("", b.At, b.Size, b.FacingDeg, 0).Outline

	inner := p.inset(1.5)
	isOutside := func(corner geom.Vec) bool { return !g.isIn(inner, corner) }
	if slices.ContainsFunc(footprint, isOutside) || !g.isFree(footprint, clearM) {
		return false
	}
	g.footprints = append(g.footprints, footprint)
	g.file.Buildings = append(g.file.Buildings, b)
	g.names[name] = true
	return true
}

// isIn reports whether a point of the map is in a parcel.
func (g *generator) isIn(p parcel, onMap geom.Vec) bool {
	return p.outline().Contains(g.bend.toLayout(onMap))
}

// isFree reports whether a shape is well inside the map, clear of every way, and at least clearM from every building.
func (g *generator) isFree(shape geom.Polygon, clearM float64) bool {
	const (
		fromEdgeM = 6
		pavementM = 1.5
		widestM   = 10
	)
	box := shape.Bounds()
	whole := geom.Box{Max: g.file.Size}.Grow(-fromEdgeM)
	if !whole.Contains(box.Min) || !whole.Contains(box.Max) {
		return false
	}
	near := box.Grow(widestM)
	for _, w := range g.ways {
		if !w.bounds.Overlaps(near) {
			continue
		}
		for leg := range w.path.Legs() {
			if near.Meets(leg) && gapBetween(shape, leg) < w.widthM/2+pavementM {
				return false
			}
		}
	}
	for _, other := range g.footprints {
		if !other[0].Within(shape[0], 100) {
			continue
		}
		for wall := range other.Edges() {
			if gapBetween(shape, wall) < clearM || other.Contains(shape[0]) {
				return false
			}
		}
	}
	return true
}

func gapBetween(shape geom.Polygon, line geom.Segment) float64 {
	if shape.Cuts(line) {
		return 0
	}
	gapM := min(shape.Dist(line.A), shape.Dist(line.B))
	for _, corner := range shape {
		gapM = min(gapM, line.Dist(corner))
	}
	return gapM
}
