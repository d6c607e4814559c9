package terrain

import (
	"fmt"

	"hotwash/internal/base/geom"
)

// deckPlans holds a function for each class of ship, which lays out her deck at her berth (see geom.Berth). Lengths
// along her are metres from amidships, positive forward.
var deckPlans = map[string]func(*Ship){
	"frigate": func(s *Ship) {
		s.layDeck(deckSpec{lengthM: 124, breadthM: 15, heightM: 6, spotY: -49, flightDeck: true})
		s.Houses = []*Building{s.hangar(-32, 10.4), s.house("Superstructure", -10, 26, 10, 3)}
		s.stow(-1.6, 1.6, 36, 40, 2.4)
	},
	"supply": func(s *Ship) {
		s.layDeck(deckSpec{lengthM: 170, breadthM: 23, heightM: 9, spotY: -71, flightDeck: true})
		s.Houses = []*Building{s.hangar(-54, 16), s.house("Superstructure", 26, 44, 15, 4)}
		for _, y := range []float64{-30, -16, 8} {
			s.stow(-7, -2, y, y+9, 2.6)
			s.stow(2, 7, y, y+9, 2.6)
		}
	},
	"merchant": func(s *Ship) {
		s.layDeck(deckSpec{lengthM: 140, breadthM: 21, heightM: 7, spotY: 12})
		s.Houses = []*Building{s.house("Accommodation", -62, -44, 14, 3), s.house("Forecastle", 47, 54, 5, 1)}
		for i, y := range []float64{-38, -23, -8, 24} {
			length := [...]float64{12.2, 12.2, 6.1, 12.2}[i]
			s.stow(-7.8, -1.2, y, y+length, [...]float64{5.2, 2.6}[i%2])
			s.stow(1.2, 7.8, y, y+length, [...]float64{2.6, 5.2, 2.6}[i%3])
		}
	},
}

// AddShip puts a ship of a built-in class on a map that has been prepared.
func (m *Map) AddShip(name, class string, at geom.Vec, headingDeg float64) *Ship {
	s := &Ship{Name: name, Class: class, Start: at, HeadingDeg: headingDeg, Spot: geom.Berth(len(m.Ships))}
	deckPlans[class](s)
	m.Ships = append(m.Ships, s)
	s.solids.buildings = s.Houses
	for _, b := range s.Houses {
		m.furnish(b)
	}
	m.prepareShip(s)
	return s
}

// LandingSpotOf returns the spot of a built-in class of ship, in her own axes.
func LandingSpotOf(class string) geom.Vec3 {
	s := &Ship{Spot: geom.Berth(0)}
	deckPlans[class](s)
	return s.LandingSpot()
}

func (s *Ship) at(x, y float64) geom.Vec { return geom.Berth(s.Berth()).Add(geom.V(x, y)) }

func (s *Ship) box(x0, x1, y0, y1 float64) geom.Polygon {
	return geom.Box{Min: s.at(x0, y0), Max: s.at(x1, y1)}.Polygon()
}

// deckSpec gives the dimensions of a ship's open deck.
type deckSpec struct {
	// heightM is the deck's height above the water, and spotY is how far forward of amidships the landing spot is.
	lengthM, breadthM, heightM, spotY float64
	flightDeck                        bool
}

// layDeck sets the outline and height of the ship's deck, and her landing spot.
func (s *Ship) layDeck(deck deckSpec) {
	// The starboard side from the transom to the stem, as shares of half her breadth and half her length.
	side := []geom.Vec{
		{X: 0.88, Y: -1},
		{X: 1, Y: -0.75},
		{X: 1, Y: 0.45},
		{X: 0.8, Y: 0.7},
		{X: 0.42, Y: 0.89},
		{X: 0.03, Y: 1},
	}
	s.Outline = make(geom.Polygon, 2*len(side))
	for i, p := range side {
		x := geom.Round(p.X*deck.breadthM/2, 2)
		y := geom.Round(p.Y*deck.lengthM/2, 2)
		s.Outline[i], s.Outline[len(s.Outline)-1-i] = s.at(x, y), s.at(-x, y)
	}
	s.DeckM = deck.heightM
	s.Spot = s.at(0, deck.spotY)
	s.FlightDeck = deck.flightDeck
}

// stow adds a box of cargo to the deck. x runs to starboard and y forward.
func (s *Ship) stow(x0, x1, y0, y1, heightM float64) {
	corners := s.box(x0, x1, y0, y1)
	s.Cargo = append(s.Cargo, Wall{geom.Path(append(corners, corners[0])), heightM})
}

func (s *Ship) block(name string, aft, fore, breadthM float64, floors int) *Building {
	return NewBuilding(name, s.at(0, geom.Lerp(aft, fore, 0.5)), geom.V(breadthM, fore-aft), 0, floors)
}

// house returns a deckhouse: a block of compartments on either side of a passage. If it has more than one deck, the
// forward end of the top one is the bridge.
func (s *Ship) house(name string, aft, fore, breadthM float64, floors int) *Building {
	const bridgeM = 4
	b := s.block(name, aft, fore, breadthM, floors)
	for level, f := range b.Floors {
		bridged := level > 0 && level == floors-1
		f.Rooms = layOutRooms(b)
		if bridged {
			f.Rooms = layOutRooms(s.block("", aft, fore-bridgeM, breadthM, 0))
		}
		for i, r := range f.Rooms {
			r.Name = fmt.Sprintf("compartment %d-%d", level+1, i)
			if i == 0 && len(f.Rooms) > 2 {
				r.Name = "the passage"
			}
		}
		if bridged {
			f.Rooms = append(f.Rooms, &Room{
				Name:    "the bridge",
				Outline: s.box(-breadthM/2, breadthM/2, fore-bridgeM, fore),
			})
		}
		if s.FlightDeck {
			f.Windows = s.warshipWindows(aft, fore, geom.Mul(breadthM, 0.5), bridged)
		}
	}
	return b
}

// warshipWindows returns the windows of one deck of a warship's deckhouse: one on each side aft, and if bridged is set
// those of the bridge.
func (s *Ship) warshipWindows(aft, fore, halfM float64, bridged bool) []geom.Vec {
	windows := []geom.Vec{s.at(-halfM, aft+2), s.at(halfM, aft+2)}
	for x := 0.8; bridged && x < halfM-0.7; x += 1.6 {
		windows = append(windows, s.at(-x, fore), s.at(x, fore))
	}
	for y := fore - 1.2; bridged && y > fore-3; y -= 1.6 {
		windows = append(windows, s.at(-halfM, y), s.at(halfM, y))
	}
	return windows
}

// hangar returns a hangar of two decks. It has a door at each side of its after end, and at its forward end a lobby
// with the ladder up to flying control.
func (s *Ship) hangar(aft, breadthM float64) *Building {
	const (
		lengthM = 17
		lobbyM  = 3
	)
	b := s.block("Hangar", aft, aft+lengthM, breadthM, 2)
	half := geom.Mul(breadthM, 0.5)
	bulkhead := aft + lengthM - lobbyM
	for level, names := range [...][2]string{{"the hangar", "the lobby"}, {"flying control", "the upper lobby"}} {
		f := b.Floors[level]
		f.Rooms = []*Room{
			{Name: names[0], Outline: s.box(-half, half, aft, bulkhead)},
			{Name: names[1], Outline: s.box(-half, half, bulkhead, aft+lengthM)},
		}
		f.Doors = []geom.Vec{s.at(half-1.2, bulkhead)}
		f.Windows = []geom.Vec{s.at(-half, aft+4), s.at(half, aft+4)}
	}
	below, above := b.Floors[0], b.Floors[1]
	below.Doors = append(below.Doors, s.at(1.1-half, aft), s.at(half-1.1, aft), s.at(half-1.2, aft+lengthM))
	below.Stairs = []Stair{{s.at(0, bulkhead+1.5), s.at(-3.4, bulkhead+1.5)}}
	above.Windows = append(above.Windows, s.at(1.1-half, aft))
	return b
}
