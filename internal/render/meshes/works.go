package meshes

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/geom3d"
)

const (
	spoil   = geom3d.Colour(0x8A7350)
	hole    = geom3d.Colour(0x2E261C)
	sandbag = geom3d.Colour(0x9C8F68)
	barbed  = geom3d.Colour(0x5A5D60)
	tape    = geom3d.Colour(0xF2F2EA)
	danger  = geom3d.Colour(0xD23B2E)
)

// addParapets heaps the earth from a trench along both its sides.
func (p *Plot) addParapets(leg *terrain.Leg) {
	const wideM, highM, heapM = 1.1, 0.22, 4
	right := leg.A.Toward(leg.B).Right()
	for piece := range (geom.Path{leg.A, leg.B}).Pieces(heapM) {
		for _, asideM := range []float64{-(leg.WidthM + wideM) / 2, (leg.WidthM + wideM) / 2} {
			crossSection := func(at geom.Vec) []geom3d.Vec {
				return p.land.section(at.Along(right, asideM), right, 2*wideM, wideM/2, highM)
			}
			p.lines.Loft(spoil.Times(0.9+0.2*noise(piece.A, 11)), crossSection(piece.A), crossSection(piece.B))
		}
	}
}

// Works returns the map's bunkers and fighting positions, with some obstacles, lanes and newly dug positions.
func (l *Land) Works(works terrain.Works) *geom3d.Mesh {
	b := &worksBuilder{land: l}
	for _, pit := range append(works.Pits[:len(works.Pits):len(works.Pits)], l.Map.Pits...) {
		b.addPit(pit)
	}
	for _, o := range works.Obstacles {
		if !o.IsWire() {
			b.addStakes(o.Edge(), danger)
		}
		for _, stretch := range works.Standing(o) {
			b.addWire(stretch)
		}
	}
	for _, lane := range works.Lanes {
		for _, asideM := range []float64{-terrain.LaneWidthM / 2, terrain.LaneWidthM / 2} {
			aside := lane.A.Toward(lane.B).Right().Scale(asideM)
			b.addTape(geom.Path{lane.A.Add(aside), lane.B.Add(aside)})
		}
	}
	return &b.Mesh
}

type worksBuilder struct {
	geom3d.Mesh
	land *Land
}

func (b *worksBuilder) above(at geom.Vec, heightM float32) geom3d.Vec {
	return b.land.On(at).Along(geom3d.Z, heightM)
}

// addPit shows a hole as a dark patch in a ring of earth, as the ground's mesh has none cut in it.
func (b *worksBuilder) addPit(pit terrain.Pit) {
	const sides = 10
	r := float32(pit.RadiusM)
	ring := func(radiusM, heightM float32) []geom3d.Vec {
		return geom3d.Ring(b.above(pit.At, heightM), geom3d.X.Scale(radiusM), geom3d.Y.Scale(radiusM), sides)
	}
	heapM := float32(0.08 + 0.12*pit.DepthM)
	b.Loft(spoil, ring(r+0.8, -0.15), ring(r+0.1, heapM))
	b.Sheet(hole, geom3d.Z, ring(0.8*r, heapM+0.02)...)
	if pit.Roofed {
		b.addBunker(pit)
	}
}

// addBunker builds walls of sandbags, with a slit in front and a door behind, under a roof of earth.
func (b *worksBuilder) addBunker(pit terrain.Pit) {
	const slitM, roofM = 0.3, 0.75
	r := float32(pit.RadiusM)
	var bunker geom3d.Mesh
	bunker.Box(sandbag, v(-r, r-0.5, -0.3), v(r, r, slitM))
	for _, side := range []float32{-1, 1} {
		bunker.Box(sandbag, v(side*r, -r, -0.3), v(side*(r-0.5), r, roofM))
		bunker.Box(sandbag, v(side*r, -r, -0.3), v(side*0.6, 0.5-r, roofM))
	}
	bunker.Box(timber, v(-r-0.2, -r-0.2, roofM), v(r+0.2, r+0.2, roofM+0.15))
	bunker.Rod(spoil, v(0, 0, roofM+0.15), v(0, 0, roofM+0.55), r, 0.6*r, 8)
	b.Add(&bunker, geom3d.Heading(b.above(pit.At, 0), float32(pit.FacingDeg)))
}

// addWire coils wire along a line, with a picket every few metres.
func (b *worksBuilder) addWire(line geom.Path) {
	const (
		radiusM       = 0.55
		stepM         = 0.2
		stepsInATurn  = 5
		picketsApartM = 4
	)
	var last geom3d.Vec
	turnedDeg := float32(0)
	for piece := range line.Pieces(stepM) {
		aside := piece.A.Toward(piece.B).Right().Scale(float64(radiusM * geom3d.Cos(turnedDeg)))
		at := b.above(piece.B.Add(aside), radiusM*(1+geom3d.Sin(turnedDeg)))
		if turnedDeg > 0 {
			b.Rod(barbed, last, at, 0.02, 0.02, 3)
		}
		last = at
		turnedDeg += 360 / stepsInATurn
	}
	for atM := 0.0; atM <= line.Len(); atM += picketsApartM {
		b.Rod(timber, b.above(line.At(atM), 0), b.above(line.At(atM), 1.3), 0.05, 0.04, 4)
	}
}

// addStakes marks a line with stakes that have coloured tops.
func (b *worksBuilder) addStakes(line geom.Path, top geom3d.Colour) {
	const apartM = 10
	for piece := range line.Pieces(apartM) {
		b.Rod(timber, b.above(piece.A, 0), b.above(piece.A, 0.8), 0.04, 0.04, 4)
		b.Rod(top, b.above(piece.A, 0.8), b.above(piece.A, 1.15), 0.2, 0.02, 3)
	}
}

func (b *worksBuilder) addTape(line geom.Path) {
	const postsApartM, heightM = 4, 0.6
	for piece := range line.Pieces(postsApartM) {
		b.Rod(tape, b.above(piece.A, heightM), b.above(piece.B, heightM), 0.03, 0.03, 3)
		for _, end := range [...]geom.Vec{piece.A, piece.B} {
			b.Rod(tape, b.above(end, 0), b.above(end, heightM+0.2), 0.04, 0.04, 4)
		}
	}
}
