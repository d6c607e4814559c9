package meshes

import (
	"math"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/geom3d"
)

const (
	navyGrey    = geom3d.Colour(0x939BA5)
	deckPaint   = geom3d.Colour(0x555C63)
	bootTop     = geom3d.Colour(0x1E2126)
	antifouling = geom3d.Colour(0x6E2F2A)
	deckLine    = geom3d.Colour(0xE9ECEE)
	radome      = geom3d.Colour(0xEEF0F0)
)

var cargoPaints = []geom3d.Colour{0xA8452F, 0x2F5F8A, 0xC08A2E, 0x3E7256, 0x8D8F92, 0x7A3B52}

// Ship is a ship's meshes, with x to starboard, y ahead and z up from her waterline.
type Ship struct {
	// Deck is her open deck, and Markings what is painted on it. Hull is everything else, except her rails, her
	// deckhouses and what stands on them.
	Deck, Markings, Hull geom3d.Mesh
	// Rails is her guard rails, which are worth drawing only from near by.
	Rails  geom3d.Mesh
	Houses []*House
	// Tops holds, for each house, what stands on its roof.
	Tops []*geom3d.Mesh
}

// NewShip builds a ship from her plan. One with a flight deck is painted as a warship.
func NewShip(plan *terrain.Ship) *Ship {
	s := &Ship{}
	side := geom3d.Colour(0x24384F)
	houses := geom3d.Colour(0xE6E4DC)
	deck := geom3d.Colour(0x7A4638)
	if plan.FlightDeck {
		side = navyGrey
		houses = navyGrey
		deck = deckPaint
	}
	s.addHull(plan, side, deck)
	s.addRails(plan)
	for i, b := range plan.Houses {
		s.Houses = append(s.Houses, &House{Building: b, steel: houses})
		isHangar := i == 0 && plan.FlightDeck
		s.Tops = append(s.Tops, topOf(b, houses, isHangar))
	}
	for _, w := range plan.Cargo {
		s.addCargo(plan, w)
	}
	if plan.FlightDeck {
		s.paintFlightDeck(plan)
	}
	return s
}

func (s *Ship) addHull(plan *terrain.Ship, side, deck geom3d.Colour) {
	// outlineAt returns the hull's outline at a height, with its beam and its length scaled. Lower down she is narrower
	// and shorter.
	outlineAt := func(z, beam, length float32) (ring []geom3d.Vec) {
		for _, p := range level(plan.Outline, 0) {
			ring = append(ring, v(p.X*beam, p.Y*raked(p.Y, length), z))
		}
		return ring
	}
	top := float32(plan.DeckM)
	s.Hull.Loft(antifouling, outlineAt(-top, 0.5, 0.86), outlineAt(-0.5, 0.9, 0.92))
	s.Hull.Loft(bootTop, outlineAt(-0.5, 0.9, 0.92), outlineAt(0.9, 0.93, 0.935))
	upper := outlineAt(0.9, 0.93, 0.935)
	edge := outlineAt(top, 1, 1)
	for i := range edge {
		j := (i + 1) % len(edge)
		out := edge[i].Lerp(edge[j], 0.5)
		s.Hull.Sheet(side, v(out.X, out.Y/8, 0), upper[i], upper[j], edge[j])
		s.Hull.Sheet(side, v(out.X, out.Y/8, 0), upper[i], edge[j], edge[i])
	}
	for _, piece := range pierced(plan.Outline, plan.DeckM, nil) {
		s.Deck.Sheet(deck, geom3d.Z, piece...)
	}
}

// raked returns the factor that shortens the hull at y, given the factor for the bow. The stern is shortened a third as
// much as the bow.
func raked(y, share float32) float32 {
	if y < 0 {
		return (2 + share) / 3
	}
	return share
}

// addRails runs a rail round the deck. Beside a flight deck it is a net that lies flat, so that nothing stands near the
// rotor.
func (s *Ship) addRails(plan *terrain.Ship) {
	const postsApartM = 2.5
	for edge := range plan.Outline.Anticlockwise().Edges() {
		n := math.Ceil(edge.Len() / postsApartM)
		out := geom3d.At(edge.A.Toward(edge.B).Right().At(0))
		for i := 0.0; i < n; i++ {
			from := edge.A.Lerp(edge.B, i/n)
			a := geom3d.At(from.At(plan.DeckM))
			b := geom3d.At(edge.A.Lerp(edge.B, (i+1)/n).At(plan.DeckM))
			up := geom3d.Z
			if plan.FlightDeck && from.Y < plan.Houses[0].Outline.Bounds().Min.Y {
				up = out.Along(geom3d.Z, 0.12)
			}
			s.Rails.Rod(deckLine, a, a.Along(up, 1.05), 0.025, 0.025, 3)
			for _, height := range []float32{0.55, 1.05} {
				s.Rails.Rod(deckLine, a.Along(up, height), b.Along(up, height), 0.02, 0.02, 3)
			}
		}
	}
}

// addCargo stacks containers in a cargo's outline. An outline that is too short for a container is drawn as a gun.
func (s *Ship) addCargo(plan *terrain.Ship, w terrain.Wall) {
	const (
		wideM = 2.3
		tallM = 2.6
	)
	box := geom.Polygon(w.Path).Bounds()
	lo := geom3d.At(box.Min.At(plan.DeckM))
	hi := geom3d.At(box.Max.At(plan.DeckM + w.Height))
	if box.Size().Y < 5 {
		middle := lo.Lerp(hi, 0.5)
		s.Hull.Loft(navyGrey, level(box.Polygon(), plan.DeckM), level(box.Grow(-0.6).Polygon(), plan.DeckM+w.Height))
		s.Hull.Rod(gunmetal, middle, middle.Add(v(0, 6, 1.4)), 0.16, 0.1, 6)
		return
	}
	across := float32(math.Round(box.Size().X / wideM))
	for i := range float32s(int(across)) {
		for z := lo.Z; z < hi.Z-1; z += tallM {
			x := func(i float32) float32 { return lo.X + (hi.X-lo.X)*i/across }
			col := pick(cargoPaints, geom.V(float64(x(i)), float64(lo.Y+z)), 21)
			if plan.FlightDeck {
				col = col.Mix(0x66734F, 0.8)
			}
			s.Hull.Box(col, v(x(i)+0.04, lo.Y, z), v(x(i+1)-0.04, hi.Y, z+tallM-0.05))
		}
	}
}

func (s *Ship) paintFlightDeck(plan *terrain.Ship) {
	const circleM = 4.2
	paint := func(col geom3d.Colour, widthM float64, path geom.Path) {
		for leg := range path.Legs() {
			s.Markings.Sheet(col, geom3d.Z, level(Ribbon(leg, widthM), plan.DeckM)...)
		}
	}
	whole := plan.Outline.Bounds()
	hangar := plan.Houses[0].Outline.Bounds()
	flightDeck := geom.Box{Min: geom.V(0.86*whole.Min.X, whole.Min.Y+1), Max: geom.V(0.86*whole.Max.X, hangar.Min.Y-1)}
	area := flightDeck.Grow(-0.3).Polygon()
	paint(deckLine, 0.3, geom.Path(append(area, area[0])))
	paint(deckLine, 0.3, geom.Path{area[0].Lerp(area[1], 0.5), area[2].Lerp(area[3], 0.5)})
	paint(deckLine, 0.3, geom.Path{geom.V(area[0].X, plan.Spot.Y), geom.V(area[1].X, plan.Spot.Y)})
	ring := func(radiusM float32) []geom3d.Vec {
		return geom3d.Ring(geom3d.At(plan.Spot.At(plan.DeckM)), geom3d.X.Scale(radiusM), geom3d.Y.Scale(radiusM), 32)
	}
	outer := ring(circleM)
	inner := ring(circleM - 0.55)
	for i := range outer {
		s.Markings.Sheet(warning, geom3d.Z, outer[i], outer[(i+1)%32], inner[(i+1)%32], inner[i])
	}
	for y := area[0].Y + 1.2; y < area[2].Y; y += 2 { // the points that a helicopter is lashed to
		for x := 1.0; x < area[1].X; x += 2 {
			paint(deckPaint.Times(0.72), 0.16, geom.Path{{X: x, Y: y}, {X: x, Y: y + 0.16}})
			paint(deckPaint.Times(0.72), 0.16, geom.Path{{X: -x, Y: y}, {X: -x, Y: y + 0.16}})
		}
	}
}

// topOf returns the fittings of a deckhouse. A hangar gets a door and radomes. Any other house of more than one floor
// gets a funnel, a mast and a radome.
func topOf(b *terrain.Building, col geom3d.Colour, hangar bool) *geom3d.Mesh {
	m := &geom3d.Mesh{}
	box := b.Outline.Bounds()
	lo := geom3d.At(box.Min.At(b.Base))
	hi := geom3d.At(box.Max.At(b.Top()))
	tower := func(col geom3d.Colour, y, z0, z1, half0, half1, long float32) {
		foot := geom3d.Ring(v(0, y, hi.Z+z0), v(half0, 0, 0), v(0, half0*long, 0), 4)
		head := geom3d.Ring(v(0, y, hi.Z+z1), v(half1, 0, 0), v(0, half1*long, 0), 4)
		m.Loft(col, foot, head)
	}
	dome := func(x, y, z, radius float32) {
		m.Rod(col, v(x, y, hi.Z), v(x, y, hi.Z+z), radius/2, radius/3, 6)
		m.Ball(radome, v(x, y, hi.Z+z+radius*0.7), v(radius, radius, radius), 8)
	}
	switch {
	case hangar:
		half := hi.X - 2.3
		for z := lo.Z; z < hi.Z-0.9; z += 0.5 {
			m.Box(col.Times(1.12), v(-half, lo.Y-0.16, z+0.04), v(half, lo.Y, z+0.48))
		}
		m.Box(deckLine, v(-0.1, lo.Y-0.18, lo.Z), v(0.1, lo.Y, hi.Z-0.6))
		dome(lo.X+2, lo.Y+9, 1.4, 1.1)
		dome(0, lo.Y+3, 1, 0.8)
	case len(b.Floors) > 1:
		length := hi.Y - lo.Y
		tower(col, lo.Y+0.18*length, 0, 5, 2.6, 1.9, 1.2)
		tower(bootTop, lo.Y+0.18*length, 5, 5.8, 1.8, 1.6, 1.2)
		tower(col, hi.Y-0.3*length, 0, 9, length/15, 0.6, 1)
		m.Rod(col, v(0, hi.Y-0.3*length, hi.Z+9), v(0, hi.Y-0.3*length, hi.Z+13), 0.18, 0.08, 4)
		m.Box(col.Times(0.8), v(-3, hi.Y-0.3*length-0.15, hi.Z+8), v(3, hi.Y-0.3*length+0.15, hi.Z+8.25))
		dome(hi.X-2, hi.Y-2.5, 0.6, 0.9)
		m.Box(glass, v(lo.X+0.3, hi.Y, hi.Z-2), v(hi.X-0.3, hi.Y+0.1, hi.Z-1.85))
	}
	return m
}

// Stores is a load on a highline, which hangs from the origin.
var Stores = func() *geom3d.Mesh {
	m := &geom3d.Mesh{}
	m.Box(gunmetal, v(-0.3, -0.15, -0.3), v(0.3, 0.15, 0.15))
	for _, corner := range geom3d.Ring(v(0, 0, -1.8), v(0.55, 0, 0), v(0, 0.55, 0), 4) {
		m.Rod(gunmetal, v(0, 0, -0.3), corner, 0.025, 0.025, 3)
	}
	m.Box(0xC9A86A, v(-0.6, -0.6, -3), v(0.6, 0.6, -1.8))
	return m
}()

// Whole returns the ship as one mesh.
func (s *Ship) Whole() *geom3d.Mesh {
	m := &geom3d.Mesh{}
	m.Add(&s.Deck, geom3d.Identity)
	m.Add(&s.Hull, geom3d.Identity)
	m.Add(&s.Markings, geom3d.Heading(geom3d.Z.Scale(0.04), 0))
	for i, h := range s.Houses {
		m.Add(h.Whole(), geom3d.Identity).Add(s.Tops[i], geom3d.Identity)
	}
	return m
}
