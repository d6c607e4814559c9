package mapgen

import (
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"
	"github.com/paulmach/orb/simplify"

	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/interop/mapfile"
)

// noise is 2D value noise. It varies smoothly between -1 and 1, with about one peak in each wavelength.
type noise struct {
	dice        dice.Dice
	wavelengthM float64
}

func (g *generator) newNoise(wavelengthM float64) noise {
	return noise{dice.Dice{Seed: g.dice.Int64()}, wavelengthM}
}

func (n noise) at(p geom.Vec) float64 {
	const offset = 1000.37 // keeps the noise's lattice off the layout's axes
	p = p.Scale(2 / n.wavelengthM).Add(geom.V(offset, offset))
	x, y := math.Floor(p.X), math.Floor(p.Y)
	corner := func(east, north int) float64 { return n.dice.Roll(int(x)+east, 0, int(y)+north) }
	ease := func(t float64) float64 { return t * t * (3 - geom.Mul(2, t)) }
	south := geom.Lerp(corner(0, 0), corner(1, 0), ease(p.X-x))
	north := geom.Lerp(corner(0, 1), corner(1, 1), ease(p.X-x))
	return geom.Mul(2, geom.Lerp(south, north, ease(p.Y-y))) - 1
}

// sway is a smooth displacement field: it moves each point a short way, and nearby points by nearly the same amount.
type sway struct {
	east, north noise
	furthestM   float64
}

func (g *generator) newSway(wavelengthM, furthestM float64) sway {
	return sway{g.newNoise(wavelengthM), g.newNoise(wavelengthM), furthestM}
}

func (s sway) at(p geom.Vec) geom.Vec { return geom.V(s.east.at(p), s.north.at(p)).Scale(s.furthestM) }

// bend is the warp that maps the straight layout onto the map.
type bend struct {
	axes geom.Axes
	// broad and close displace everything, at a long and a short wavelength.
	broad, close sway
	// meander is an extra displacement for streams, and ragged is one for the edges of woods and marshes.
	meander, ragged sway
}

func (g *generator) newBend() bend {
	b := bend{
		axes:    geom.Axes{Forward: geom.Dir(g.between(0, 360))},
		broad:   g.newSway(1500, 115),
		close:   g.newSway(430, 17),
		meander: g.newSway(90, 11),
		ragged:  g.newSway(70, 7),
	}
	// The layout's origin is the crossroads, which goes near the middle of the map.
	middle := geom.V(g.between(0.44, 0.56), g.between(0.44, 0.56)).Scale(g.sizeM)
	b.axes.Origin = middle.Sub(b.toMap(geom.Vec{}))
	return b
}

// displacement returns how far the warp moves a point of the layout.
func (b bend) displacement(p geom.Vec) geom.Vec { return b.broad.at(p).Add(b.close.at(p)) }

func (b bend) toMap(p geom.Vec) geom.Vec { return b.axes.ToMap(p.Add(b.displacement(p))) }

// toLayout is the inverse of toMap. It finds the point by fixed-point iteration.
func (b bend) toLayout(onMap geom.Vec) geom.Vec {
	pushed := b.axes.ToLocal(onMap)
	p := pushed
	for range 7 { // the displacement changes slowly, so each guess is much better than the last
		p = pushed.Sub(b.displacement(p))
	}
	return p
}

// trace maps a line of the layout onto the map, and simplifies it. extra is a further displacement, or nil.
func (g *generator) trace(line geom.Path, extra *sway) orb.LineString {
	const (
		stepM  = 10
		slackM = 0.4
	)
	var traced orb.LineString
	add := func(p geom.Vec) {
		if extra != nil {
			p = p.Add(extra.at(p))
		}
		p = g.bend.toMap(p)
		traced = append(traced, orb.Point{p.X, p.Y})
	}
	add(line[0])
	for piece := range line.Pieces(stepM) {
		add(piece.B)
	}
	return simplify.DouglasPeucker(slackM).LineString(traced)
}

func (g *generator) clipBox() orb.Bound { return orb.Bound{Max: orb.Point{g.sizeM, g.sizeM}} }

func rounded(line []orb.Point) (points []geom.Vec) {
	for _, p := range line {
		points = append(points, mapfile.Tenths(geom.V(p[0], p[1])))
	}
	return slices.Compact(points)
}

// paths maps a line of the layout onto the map, and returns the pieces of it that lie within the map's edges.
func (g *generator) paths(line geom.Segment, extra *sway) (all []geom.Path) {
	const shortestM = 6
	for _, part := range clip.LineString(g.clipBox(), g.trace(geom.Path{line.A, line.B}, extra)) {
		if path := geom.Path(rounded(part)); path.Len() >= shortestM {
			all = append(all, path)
		}
	}
	return all
}

// outline maps a shape of the layout onto the map, and clips it to the map's edges. It returns nil if almost nothing is
// left.
func (g *generator) outline(shape geom.Polygon, extra *sway) geom.Polygon {
	const leastM2 = 150
	if len(shape) < 3 {
		return nil
	}
	ring := clip.Ring(g.clipBox(), orb.Ring(g.trace(geom.Path(slices.Concat(shape, shape[:1])), extra)))
	outline := geom.Polygon(rounded(ring))
	if len(outline) < 4 || math.Abs(outline.Area()) < leastM2 {
		return nil
	}
	return outline[1:]
}

// softened rounds a shape by cutting off its corners twice.
func softened(shape geom.Polygon) geom.Polygon {
	for range 2 {
		var cut geom.Polygon
		for side := range shape.Edges() {
			cut = append(cut, side.A.Lerp(side.B, 0.2), side.A.Lerp(side.B, 0.8))
		}
		shape = cut
	}
	return shape
}
