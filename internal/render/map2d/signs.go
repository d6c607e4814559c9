package map2d

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// pen draws the conventional signs, on the map and in its legend. Points are on the screen, and widths in metres.
type pen struct {
	*canvas.Canvas
	*theme.MapStyle
	pxPerM float64
}

const (
	// plantPx is the least distance between the symbols of plants.
	plantPx = 9.0
	// A road that is narrower than trackM is a track or a path.
	trackM = 4.0
)

// px returns a width in pixels, which is never too thin to see.
func (p pen) px(widthM, leastPx float64) float64 { return max(leastPx, widthM*p.pxPerM) }

func (p pen) fillOf(f terrain.Feature) canvas.Colour {
	switch f {
	case terrain.FeatureCrops:
		return p.Crops
	case terrain.FeatureScrub:
		return p.Scrub
	case terrain.FeatureMarsh:
		return p.Marsh
	case terrain.FeatureWater:
		return p.Water
	default:
		return p.Woods
	}
}

// plant draws one of the symbols that fill an area. chance, from 0 to 1, varies them and leaves some out.
func (p pen) plant(f terrain.Feature, at geom.Vec, apartPx, chance float64) {
	switch {
	case f == terrain.FeatureTrees && chance < 0.8:
		radius := (0.28 + 0.22*chance) * apartPx
		p.Disc(at.Add(geom.V(radius/5, radius/4)), radius, p.Shaded.Fade(0.16))
		p.Disc(at, radius, p.Woods.Mix(p.Crown, 0.4+0.7*chance))
	case f == terrain.FeatureScrub && chance < 0.6:
		p.Disc(at, 0.13*apartPx, p.Hedge.Fade(0.75))
	case f == terrain.FeatureCrops && chance < 0.5:
		p.Line(at, at.Add(geom.V(0, -min(6, 0.3*apartPx))), 0.8, p.Contour.Fade(0.45))
	case f == terrain.FeatureMarsh && chance < 0.35:
		p.Line(at.Add(geom.V(-4, 0)), at.Add(geom.V(4, 0)), 0.9, p.Stream)
		for _, lean := range []float64{-2, 0, 2} {
			p.Line(at.Add(geom.V(lean/2, 0)), at.Add(geom.V(lean*1.3, -3.5)), 0.7, p.Stream)
		}
	}
}

// line draws a stream, a hedge or the like.
func (p pen) line(f terrain.Feature, path geom.Path, widthM float64) {
	const ticksFromPxPerM = 0.3 // further out they would only be a blur
	tickPx := geom.Clamp(2*p.pxPerM, 2.5, 6)
	if p.pxPerM < ticksFromPxPerM {
		tickPx = 0
	}

	switch f {
	case terrain.FeatureStream:
		p.Path(path, p.px(widthM, 1.5), p.Stream)
	case terrain.FeatureDitch:
		p.Path(path, p.px(widthM, 1), p.Ground.Mix(p.Shaded, 0.45))
		p.Dashed(path, p.px(widthM/4, 1), 5, 4, p.Stream)
	case terrain.FeatureHedge:
		p.Path(path, p.px(0.7*widthM, 1.3), p.Hedge)
		beside(path, p.px(1.6*widthM, 5), func(at, _ geom.Vec) { p.Disc(at, p.px(0.6*widthM, tickPx/2), p.Hedge) })
	case terrain.FeatureFence:
		p.Path(path, 0.8, p.Fence)
		beside(path, 11, func(at, right geom.Vec) {
			p.Line(at.Along(right, -tickPx/2), at.Along(right, tickPx/2), 0.8, p.Fence)
		})
	case terrain.FeatureBank:
		halfPx := max(tickPx, widthM*p.pxPerM/2)
		p.Path(path, 1.2, p.Earth)
		beside(path, 5, func(at, right geom.Vec) {
			p.Line(at.Along(right, -halfPx), at.Along(right, halfPx), 0.8, p.Earth)
		})
	case terrain.FeatureCliff:
		p.Path(path, 1.8, p.Earth)
		beside(path, 6, func(at, right geom.Vec) { // the teeth point down it
			along := right.Right().Scale(2.4)
			p.Polygon(geom.Polygon{at.Sub(along), at.Add(along), at.Along(right, 2.5+tickPx)}, p.Earth)
		})
	case terrain.FeatureRailway:
		widthPx := p.px(0.6*widthM, 3)
		p.Path(path, widthPx, p.Rail)
		p.Dashed(path, widthPx-1.6, 3*widthPx, 4*widthPx, p.Halo)
	}
}

// beside visits points at even steps along a path on the screen, each with the direction to its right.
func beside(path geom.Path, apartPx float64, visit func(at, right geom.Vec)) {
	nextPx := apartPx / 2
	for leg := range path.Legs() {
		dir := leg.A.Toward(leg.B)
		for ; nextPx < leg.Len(); nextPx += apartPx {
			visit(leg.A.Along(dir, nextPx), geom.V(-dir.Y, dir.X))
		}
		nextPx -= leg.Len()
	}
}

func (p pen) wall(path geom.Path, heightM float64) {
	widthPx := max(1.2, min(heightM, 2), 0.35*p.pxPerM)
	p.Path(path, widthPx+2, p.Halo.Fade(0.6))
	p.Path(path, widthPx, p.Building)
}

func (p pen) roadEdge(path geom.Path, widthM float64) {
	if widthM >= trackM {
		p.Path(path, p.px(widthM, 1.6)+1.4, p.RoadEdge)
	}
}

func (p pen) road(path geom.Path, widthM float64) {
	const linedM = 6
	switch {
	case widthM < trackM && widthM*p.pxPerM < 3:
		p.Dashed(path, widthM/3, 5, 3.5, p.Track)
	case widthM < trackM:
		p.Path(path, widthM*p.pxPerM, p.Ground.Mix(p.Track, 0.45))
	default:
		p.Path(path, p.px(widthM, 1.6), p.Road)
	}
	if widthM >= linedM && p.pxPerM > 0.8 {
		p.Dashed(path, p.px(0.12, 0.8), 5*p.pxPerM, 5*p.pxPerM, p.Ink.Fade(0.4))
	}
}

// write centres some text on a point, with a halo that lets it be read over anything.
func (p pen) write(at geom.Vec, font canvas.Font, col canvas.Colour, text string) {
	for _, side := range sides {
		p.Centred(at.Along(side, 1.3), font, p.Halo.Fade(0.7), text)
	}
	p.Centred(at, font, col, text)
}

func (p pen) hilltop(at geom.Vec) {
	p.Polygon(geom.Polygon{at.Add(geom.V(0, -5)), at.Add(geom.V(5, 4)), at.Add(geom.V(-5, 4))}, p.Ink)
}
