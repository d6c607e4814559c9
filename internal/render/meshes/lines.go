package meshes

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/geom3d"
)

const (
	hedgeGreen = geom3d.Colour(0x44693A)
	timber     = geom3d.Colour(0x75634C)
	ballast    = geom3d.Colour(0x8B8378)
	steel      = geom3d.Colour(0x4A4644)
)

// Lines returns the plot's hedges, banks and railways.
func (p *Plot) Lines() *geom3d.Mesh {
	p.raiseLines()
	return p.lines
}

// Fences returns the plot's fences and rails, which are too thin to be seen from far off.
func (p *Plot) Fences() *geom3d.Mesh {
	p.raiseLines()
	return p.fences
}

func (p *Plot) raiseLines() {
	if p.lines != nil {
		return
	}
	p.lines = &geom3d.Mesh{}
	p.fences = &geom3d.Mesh{}
	for _, leg := range p.things().Legs {
		if p.land.plotAt(leg.A.Lerp(leg.B, 0.5)) != p {
			continue
		}
		switch leg.Feature {
		case terrain.FeatureHedge:
			p.addHedge(leg)
		case terrain.FeatureFence:
			p.addFence(leg)
		case terrain.FeatureBank:
			p.addEarthwork(leg, grass.Mix(earth, 0.35))
		case terrain.FeatureRailway:
			p.addEarthwork(leg, ballast)
			p.addRails(leg)
		case terrain.FeatureTrench:
			p.addParapets(leg)
		default:
		}
	}
}

// section returns the cross-section of something that stands on the ground, with sloping sides and a level top. footM
// and topM are its widths at the bottom and the top.
func (l *Land) section(at, right geom.Vec, footM, topM, heightM float64) []geom3d.Vec {
	const buriedM = 0.3
	foot := func(asideM float64) geom3d.Vec { return l.On(at.Along(right, asideM)).Along(geom3d.Z, -buriedM) }
	top := func(asideM float64) geom3d.Vec {
		return geom3d.At(at.Along(right, asideM).At(l.Map.Height(at) + heightM))
	}
	return []geom3d.Vec{foot(-footM / 2), foot(footM / 2), top(topM / 2), top(-topM / 2)}
}

func (p *Plot) addHedge(leg *terrain.Leg) {
	const bushM = 6
	right := leg.A.Toward(leg.B).Right()
	crossSection := func(at geom.Vec) []geom3d.Vec {
		uneven := 0.92 + 0.25*float64(noise(at, 8))
		return p.land.section(at, right, leg.WidthM, 0.55*leg.WidthM*uneven, leg.HeightM*uneven)
	}
	for bush := range (geom.Path{leg.A, leg.B}).Pieces(bushM) {
		p.lines.Loft(hedgeGreen.Times(0.9+0.2*noise(bush.A, 9)), crossSection(bush.A), crossSection(bush.B))
	}
}

func (p *Plot) addEarthwork(leg *terrain.Leg, col geom3d.Colour) {
	const overlapM = 0.4 // it runs on a little, to close the gap at a bend
	dir := leg.A.Toward(leg.B)
	crossSection := func(at geom.Vec) []geom3d.Vec {
		return p.land.section(at, dir.Right(), leg.WidthM, 0.4*leg.WidthM, leg.HeightM)
	}
	start := leg.A.Along(dir, -overlapM)
	middle := leg.A.Lerp(leg.B, 0.5)
	end := leg.B.Along(dir, overlapM)
	p.lines.Loft(col, crossSection(start), crossSection(middle), crossSection(end))
}

func (p *Plot) addRails(leg *terrain.Leg) {
	const halfGaugeM = 0.72
	right := leg.A.Toward(leg.B).Right()
	for _, asideM := range []float64{-halfGaugeM, halfGaugeM} {
		over := func(at geom.Vec) geom3d.Vec {
			return geom3d.At(at.Along(right, asideM).At(p.land.Map.Height(at) + leg.HeightM + 0.08))
		}
		p.fences.Rod(steel, over(leg.A), over(leg.B), 0.07, 0.07, 4)
	}
}

func (p *Plot) addFence(leg *terrain.Leg) {
	const panelM = 4
	heightM := float32(leg.HeightM)
	for panel := range (geom.Path{leg.A, leg.B}).Pieces(panelM) {
		from, to := p.land.On(panel.A), p.land.On(panel.B)
		p.fences.Rod(timber, from, from.Along(geom3d.Z, heightM), 0.06, 0.06, 4)
		for _, share := range []float32{0.45, 0.9} {
			up := geom3d.Z.Scale(share * heightM)
			p.fences.Rod(timber, from.Add(up), to.Add(up), 0.03, 0.03, 3)
		}
	}
}
