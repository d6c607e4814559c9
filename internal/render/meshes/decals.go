package meshes

import (
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/geom3d"
)

// slab returns the part of a convex polygon that lies between two distances along an axis.
func slab(polygon []geom3d.Vec, axis geom3d.Vec, from, to float64) []geom3d.Vec {
	beyond := geom3d.Clip(nil, polygon, axis, float32(from))
	return geom3d.Clip(nil, beyond, axis.Scale(-1), -float32(to))
}

// Drape cuts a convex polygon into pieces that follow the ground, and passes on those that are on the map.
func (l *Land) Drape(convex geom.Polygon, add func(piece []geom3d.Vec)) {
	l.drape(convex, l.Map.Bounds(), drapeM, add)
}

// drape is like Drape, but keeps only the part inside a box, and cuts pieces of stepM a side.
func (l *Land) drape(convex geom.Polygon, within geom.Box, stepM float64, add func(piece []geom3d.Vec)) {
	whole := level(convex, 0)
	box := convex.Bounds()
	for y := max(within.Min.Y, math.Floor(box.Min.Y/stepM)*stepM); y < min(box.Max.Y, within.Max.Y); y += stepM {
		strip := slab(whole, geom3d.Y, y, min(y+stepM, within.Max.Y))
		for x := max(within.Min.X, math.Floor(box.Min.X/stepM)*stepM); x < min(box.Max.X, within.Max.X); x += stepM {
			piece := slab(strip, geom3d.X, x, min(x+stepM, within.Max.X))
			for i, p := range piece {
				piece[i] = l.On(p.OnMap().Flat())
			}
			if len(piece) >= 3 {
				add(piece)
			}
		}
	}
}

// Ribbon returns the rectangle of a given width whose centre line is a segment.
func Ribbon(line geom.Segment, widthM float64) geom.Polygon {
	across := line.A.Toward(line.B).Right().Scale(widthM / 2)
	return geom.Polygon{line.A.Sub(across), line.A.Add(across), line.B.Add(across), line.B.Sub(across)}
}

// Decals holds the meshes that lie flat on a plot, in the order that they are drawn.
type Decals [3]geom3d.Mesh

// The indexes of Decals.
const (
	areaDecal  = iota // fields, water and ditches
	vergeDecal        // verges and unpaved tracks
	roadDecal
)

// Decals returns the plot's decals. If far is set, they have fewer and larger pieces.
func (p *Plot) Decals(far bool) *Decals {
	kept := &p.nearDecals
	if far {
		kept = &p.farDecals
	}
	if *kept == nil {
		*kept = &Decals{}
		b := brush{Plot: p, onto: *kept, far: far}
		things := p.things()
		b.paintAreas(things.Areas)
		b.paintLines(things.Legs)
		b.paintRoads(things.Ways)
	}
	return *kept
}

// brush paints a plot's decals.
type brush struct {
	*Plot
	onto *Decals
	far  bool
}

// paint lays a convex polygon on one of the decals. ripple varies the colour from piece to piece.
func (b brush) paint(order int, col geom3d.Colour, ripple float32, convex geom.Polygon) {
	stepM := drapeM
	if b.far {
		stepM = PlotM / 2
	}
	b.land.drape(convex, b.Box, stepM, func(piece []geom3d.Vec) {
		cell := piece[0].Lerp(piece[2], 0.5).OnMap().Flat().Scale(1 / (3 * stepM))
		b.onto[order].Sheet(col.Times(1+ripple*noise(cell, 1)), geom3d.Z, piece...)
	})
}

// stroke paints a strip along a line. Its start is rounded, to hide the joint with the previous strip.
func (b brush) stroke(order int, col geom3d.Colour, line geom.Segment, widthM float64) {
	b.paint(order, col, 0, Ribbon(line, widthM))
	if b.far {
		return
	}
	var joint geom.Polygon
	for deg := 0.0; deg < 360; deg += 45 {
		joint = append(joint, line.A.Along(geom.Dir(deg), widthM/2))
	}
	b.paint(order, col, 0, joint)
}

func (b brush) paintAreas(areas []*terrain.Area) {
	for _, area := range areas {
		if area.Feature == terrain.FeatureWater && !b.far {
			b.paintShore(area.Outline)
		}
	}
	for _, area := range areas {
		for _, part := range trapezoids(area.Outline, b.Box) {
			b.paint(areaDecal, colourOf(area), 0.05, part)
		}
	}
}

func (b brush) paintShore(water geom.Polygon) {
	const shoreM = 2.5
	for edge := range water.Edges() {
		if b.Box.Grow(shoreM).Meets(edge) {
			b.stroke(areaDecal, earth, edge, shoreM)
		}
	}
}

// colourOf returns the colour of an area. Each field of crops gets one of a few colours at random.
func colourOf(area *terrain.Area) geom3d.Colour {
	crops := [...]geom3d.Colour{0xCDB867, 0xBFAE5E, 0x9DB050, 0xD6C684, 0x86A548}
	switch area.Feature {
	case terrain.FeatureCrops:
		return pick(crops[:], area.Outline[0], 7)
	case terrain.FeatureScrub:
		return heath
	case terrain.FeatureMarsh:
		return sedge
	case terrain.FeatureWater:
		return water
	default:
		return forestFloor
	}
}

// paintLines paints the streams and the ditches, which are too narrow to be cut into the ground's mesh.
func (b brush) paintLines(legs []*terrain.Leg) {
	for _, leg := range legs {
		if leg.Sunken {
			b.stroke(areaDecal, earth.Times(0.8), leg.Segment, leg.WidthM+0.6)
		}
	}
	for _, leg := range legs {
		switch leg.Feature {
		case terrain.FeatureStream:
			b.stroke(areaDecal, water, leg.Segment, 0.75*leg.WidthM)
		case terrain.FeatureDitch:
			b.stroke(areaDecal, earth.Times(0.45), leg.Segment, 0.45*leg.WidthM)
		case terrain.FeatureTrench:
			b.stroke(areaDecal, hole, leg.Segment, leg.WidthM)
		case terrain.FeatureCliff:
			b.stroke(areaDecal, stone.Times(0.8), leg.Segment, leg.WidthM)
		default:
		}
	}
}

func (b brush) paintRoads(ways []*terrain.Leg) {
	const (
		minPavedWidthM         = 4
		minWidthForCentreLineM = 6
		dashM                  = 3
	)
	ways = slices.DeleteFunc(slices.Clone(ways), func(way *terrain.Leg) bool {
		return way.Feature != terrain.FeatureRoad
	})
	for _, way := range ways {
		if way.WidthM < minPavedWidthM {
			b.stroke(vergeDecal, verge, way.Segment, way.WidthM)
			continue
		}
		b.stroke(vergeDecal, verge, way.Segment, way.WidthM+1)
		b.stroke(roadDecal, asphalt, way.Segment, way.WidthM)
	}
	for _, way := range ways {
		for atM := 0.0; !b.far && way.WidthM >= minWidthForCentreLineM && atM+dashM <= way.Len(); atM += 3 * dashM {
			dash := geom.Segment{A: way.A.Step(way.B, atM), B: way.A.Step(way.B, atM+dashM)}
			b.paint(roadDecal, roadPaint, 0, Ribbon(dash, 0.14))
		}
	}
}
