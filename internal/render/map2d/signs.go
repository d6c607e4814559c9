package map2d

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// pen draws the conventional signs, on the map and in its legend. Points and paths are in screen pixels. The pen's own
// methods take a feature's real size in metres, and convert it to the pixels that the methods of Canvas take.
type pen struct {
	*canvas.Canvas
	*theme.MapStyle
	pxPerM float64
}

const (
	// plantPx is the least distance between the symbols of plants.
	plantPx = 9.0
	// A road that is narrower than minRoadWidthM is drawn as a track or a path.
	minRoadWidthM = 4.0
)

// px converts a width from metres to pixels. It returns at least minPx, so that the line is never too thin to see.
func (p pen) px(widthM, minPx float64) float64 { return max(minPx, widthM*p.pxPerM) }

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

// plant draws one of the symbols that fill an area, where they are about apartPx from each other. roll is a random
// number from 0 to 1, which varies the trees and leaves some symbols out.
func (p pen) plant(f terrain.Feature, at geom.Vec, apartPx, roll float64) {
	switch {
	case f == terrain.FeatureTrees && roll < 0.8:
		radius := (0.28 + 0.22*roll) * apartPx
		p.Disc(at.Add(geom.V(radius/5, radius/4)), radius, p.Shaded.Fade(0.16))
		p.Disc(at, radius, p.Woods.Mix(p.Crown, 0.4+0.7*roll))
	case f == terrain.FeatureScrub && roll < 0.6:
		p.Disc(at, 0.13*apartPx, p.Hedge.Fade(0.75))
	case f == terrain.FeatureCrops && roll < 0.5:
		p.Line(at, at.Add(geom.V(0, -min(6, 0.3*apartPx))), 0.8, p.Contour.Fade(0.45))
	case f == terrain.FeatureMarsh && roll < 0.35:
		p.Line(at.Add(geom.V(-4, 0)), at.Add(geom.V(4, 0)), 0.9, p.Stream)
		for _, lean := range []float64{-2, 0, 2} {
			p.Line(at.Add(geom.V(lean/2, 0)), at.Add(geom.V(lean*1.3, -3.5)), 0.7, p.Stream)
		}
	}
}

// line draws a linear feature, such as a stream or a hedge.
func (p pen) line(f terrain.Feature, path geom.Path, widthM float64) {
	// Hatching is the short marks across a line. At a smaller scale than this they would only be a blur.
	const minPxPerMForHatching = 0.3
	hatchPx := geom.Clamp(2*p.pxPerM, 2.5, 6)
	if p.pxPerM < minPxPerMForHatching {
		hatchPx = 0
	}

	switch f {
	case terrain.FeatureStream:
		const minWidthPx = 1.5
		p.Path(path, p.px(widthM, minWidthPx), p.Stream)
	case terrain.FeatureDitch:
		p.ditch(path, widthM)
	case terrain.FeatureHedge:
		p.hedge(path, widthM, hatchPx)
	case terrain.FeatureFence:
		const linePx, hatchesApartPx = 0.8, 11
		p.Path(path, linePx, p.Fence)
		p.hatch(path, hatchesApartPx, hatchPx/2, p.Fence)
	case terrain.FeatureBank:
		const linePx, hatchesApartPx = 1.2, 5
		halfHatchPx := max(hatchPx, widthM*p.pxPerM/2)
		p.Path(path, linePx, p.Earth)
		p.hatch(path, hatchesApartPx, halfHatchPx, p.Earth)
	case terrain.FeatureCliff:
		p.cliff(path, hatchPx)
	case terrain.FeatureRailway:
		p.railway(path, widthM)
	case terrain.FeatureTrench:
		p.trench(path, widthM)
	}
}

// ditch draws a dark band with a dashed line of water along it.
func (p pen) ditch(path geom.Path, widthM float64) {
	const (
		minWidthPx = 1
		dashPx     = 5
		gapPx      = 4
	)
	p.Path(path, p.px(widthM, minWidthPx), p.Ground.Mix(p.Shaded, 0.45))
	p.Dashed(path, p.px(widthM/4, minWidthPx), dashPx, gapPx, p.Stream)
}

// hedge draws a line with round bushes along it.
func (p pen) hedge(path geom.Path, widthM, hatchPx float64) {
	const (
		minLinePx        = 1.3
		minBushesApartPx = 5
	)
	linePx := p.px(0.7*widthM, minLinePx)
	bushesApartPx := p.px(1.6*widthM, minBushesApartPx)
	bushRadiusPx := p.px(0.6*widthM, hatchPx/2)
	p.Path(path, linePx, p.Hedge)
	stepAlong(path, bushesApartPx, func(at, _ geom.Vec) {
		p.Disc(at, bushRadiusPx, p.Hedge)
	})
}

// hatch draws short marks across a path, which reach halfLengthPx to each side of it.
func (p pen) hatch(path geom.Path, apartPx, halfLengthPx float64, col canvas.Colour) {
	const widthPx = 0.8
	stepAlong(path, apartPx, func(at, right geom.Vec) {
		p.Line(at.Along(right, -halfLengthPx), at.Along(right, halfLengthPx), widthPx, col)
	})
}

// cliff draws a line with triangular teeth. They point to the low ground, which is on the right of a cliff's path.
func (p pen) cliff(path geom.Path, hatchPx float64) {
	const (
		linePx       = 1.8
		teethApartPx = 6
		halfBasePx   = 2.4
		minToothPx   = 2.5
	)
	p.Path(path, linePx, p.Earth)
	stepAlong(path, teethApartPx, func(at, downhill geom.Vec) {
		halfBase := downhill.Right().Scale(halfBasePx) // a tooth's base lies on the path
		tip := at.Along(downhill, minToothPx+hatchPx)
		p.Polygon(geom.Polygon{at.Sub(halfBase), at.Add(halfBase), tip}, p.Earth)
	})
}

// railway draws a solid line with narrower dashes of a contrasting colour inside it.
func (p pen) railway(path geom.Path, widthM float64) {
	const (
		minWidthPx  = 3
		bothEdgesPx = 1.6
	)
	widthPx := p.px(0.6*widthM, minWidthPx)
	dashPx := 3 * widthPx
	gapPx := 4 * widthPx
	p.Path(path, widthPx, p.Rail)
	p.Dashed(path, widthPx-bothEdgesPx, dashPx, gapPx, p.Halo)
}

// stepAlong visits evenly spaced points on a path on the screen. With each point it passes the unit vector that points
// to the right of the path there.
func stepAlong(path geom.Path, apartPx float64, visit func(at, right geom.Vec)) {
	nextPx := apartPx / 2
	for leg := range path.Legs() {
		dir := leg.A.Toward(leg.B)
		for ; nextPx < leg.Len(); nextPx += apartPx {
			visit(leg.A.Along(dir, nextPx), geom.V(-dir.Y, dir.X))
		}
		nextPx -= leg.Len()
	}
}

// wall draws a free-standing wall, with a halo.
func (p pen) wall(path geom.Path, heightM float64) {
	const (
		minWidthPx = 1.2
		thicknessM = 0.35
		// When a wall is too thin to draw to scale, its line shows its height instead, so that a high wall looks
		// heavier than a low one.
		pxPerMOfHeight = 1
		maxHeightCuePx = 2
	)
	heightCuePx := min(heightM*pxPerMOfHeight, maxHeightCuePx)
	widthPx := max(minWidthPx, heightCuePx, thicknessM*p.pxPerM)
	p.Path(path, widthPx+2, p.Halo.Fade(0.6))
	p.Path(path, widthPx, p.Building)
}

// minRoadPx is the least width at which a road's surface is drawn.
const minRoadPx = 1.6

// roadEdge draws a road's edges, as a wider line that road then draws over. A track has no edges.
func (p pen) roadEdge(path geom.Path, widthM float64) {
	const bothEdgesPx = 1.4
	if widthM >= minRoadWidthM {
		p.Path(path, p.px(widthM, minRoadPx)+bothEdgesPx, p.RoadEdge)
	}
}

// road draws the surface of a road or a track, and the centre line of a wide road.
func (p pen) road(path geom.Path, widthM float64) {
	const (
		minSolidTrackPx        = 3
		minWidthForCentreLineM = 6
		minPxPerMForCentreLine = 0.8
	)
	isTrack := widthM < minRoadWidthM
	switch {
	case isTrack && widthM*p.pxPerM < minSolidTrackPx:
		p.dashedTrack(path, widthM)
	case isTrack:
		p.Path(path, widthM*p.pxPerM, p.Ground.Mix(p.Track, 0.45))
	default:
		p.Path(path, p.px(widthM, minRoadPx), p.Road)
	}
	if widthM >= minWidthForCentreLineM && p.pxPerM > minPxPerMForCentreLine {
		p.centreLine(path)
	}
}

// dashedTrack draws a track that is too narrow to show to scale. The dashes are a symbol, so their width ignores
// pxPerM: they stay visible at any zoom, and a wider track still looks heavier than a footpath.
func (p pen) dashedTrack(path geom.Path, widthM float64) {
	const (
		trackMetresPerDashPx = 3
		dashLengthPx         = 5
		gapPx                = 3.5
	)
	dashWidthPx := widthM / trackMetresPerDashPx
	p.Dashed(path, dashWidthPx, dashLengthPx, gapPx, p.Track)
}

func (p pen) centreLine(path geom.Path) {
	const (
		widthM     = 0.12
		minWidthPx = 0.8
		dashM      = 5
		gapM       = 5
	)
	p.Dashed(path, p.px(widthM, minWidthPx), dashM*p.pxPerM, gapM*p.pxPerM, p.Ink.Fade(0.4))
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
