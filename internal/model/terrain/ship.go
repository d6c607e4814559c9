package terrain

import (
	"slices"
	"strings"

	"hotwash/internal/base/geom"
)

// MaxShips is the most ships that a map can have.
const MaxShips = 16

// landingAreaM is how far from a landing spot the deck is kept clear.
const landingAreaM = 11.5

// Ship is a ship's plan. It is laid out at her berth (see geom.Berth), where her open deck is the ground and her houses
// are buildings. Her bow is toward +Y, and starboard is toward +X.
type Ship struct {
	Name  string `json:"name"`
	Class string `json:"class"`
	// Start and HeadingDeg place her on the map at H-hour.
	Start      geom.Vec `json:"start"`
	HeadingDeg float64  `json:"heading"`
	// Outline is the edge of her deck, which is DeckM above the water.
	Outline geom.Polygon `json:"outline"`
	DeckM   float64      `json:"deck"`
	// The first of her Houses is the hangar, if she has a FlightDeck. Cargo is whatever else stands on deck, each as a
	// closed wall.
	Houses []*Building `json:"houses"`
	Cargo  []Wall      `json:"cargo,omitempty"`
	// Spot is where a helicopter lands, or with no flight deck lets its ropes down.
	Spot       geom.Vec `json:"spot"`
	FlightDeck bool     `json:"flight_deck,omitempty"`

	Place  *Place `json:"-"`
	solids bucket
}

// Berth returns her number among the map's ships.
func (s *Ship) Berth() int { return s.Spot.Berth() }

// Local returns a point of her plan in her own axes.
func (s *Ship) Local(p geom.Vec) geom.Vec { return p.Sub(geom.Berth(s.Berth())) }

// LandingSpot returns her spot in her own axes, on the deck.
func (s *Ship) LandingSpot() geom.Vec3 { return s.Local(s.Spot).At(s.DeckM) }

// Muster returns where people wait who have nothing to do aboard: in the hangar, if she has one.
func (s *Ship) Muster() geom.Pos {
	if s.FlightDeck {
		return s.Houses[0].Floors[0].Place.At
	}
	return s.Place.At
}

func (s *Ship) wellFormed() bool {
	if s == nil || len(s.Outline) < 3 || len(s.Houses) == 0 {
		return false
	}
	isNoBox := func(w Wall) bool { return len(w.Path) < 4 }
	return !slices.ContainsFunc(s.Houses, malformed) && !slices.ContainsFunc(s.Cargo, isNoBox)
}

// prepareShip derives a ship's rooms, doors and places from her description, as Prepare does for the land.
func (m *Map) prepareShip(s *Ship) {
	m.Decks = append(m.Decks, geom.NewDeck(s.Start.At(0), s.HeadingDeg, 0, 0))
	s.solids = bucket{buildings: s.Houses}
	for _, w := range s.Cargo {
		for _, leg := range legsOf(FeatureWall, w.Path, 0, w.Height) {
			s.solids.addLeg(leg)
		}
	}
	addPlace := func(p *Place, name string) {
		p.Name = s.Name + "/" + name
		p.Spoken = s.Name + "'s " + strings.ToLower(name)
		m.places = append(m.places, p)
	}
	s.Place = &Place{
		Name:   s.Name,
		Spoken: s.Name,
		Kind:   KindArea,
		At:     s.Spot.On(geom.Ground),
		Radius: landingAreaM,
		Ship:   s,
	}
	m.places = append(m.places, s.Place)
	const (
		clearOfRotorsM = 3 // an order to go to the flight deck means just forward of where helicopters land
		abaftStemM     = 10
	)
	spot := "Waist"
	if s.FlightDeck {
		spot = "Flight deck"
		s.Place.At.Y = s.Spot.Y + landingAreaM + clearOfRotorsM
	}
	addPlace(&Place{Kind: KindArea, At: s.Place.At, Radius: landingAreaM}, spot)
	addPlace(&Place{Kind: KindPoint, At: geom.V(s.Spot.X, s.Outline.Bounds().Max.Y-abaftStemM).On(geom.Ground)}, "Bow")
	for _, b := range s.Houses {
		b.Base = s.DeckM
		m.addFloorsAndRooms(b)
		m.connect(b)
		b.namePlaces()
		addPlace(b.Place, b.Name)
	}
}

// ShipAt returns the ship whose plan a point is on, or nil.
func (m *Map) ShipAt(p geom.Vec) *Ship {
	n := p.Berth()
	if n != geom.Ashore && n < len(m.Ships) {
		return m.Ships[n]
	}
	return nil
}

// OnLandingArea reports whether someone standing at p would foul a flight deck.
func (m *Map) OnLandingArea(p geom.Pos) bool {
	s := m.ShipAt(p.Vec)
	return s != nil && s.FlightDeck && p.Surface == geom.Ground && p.Y < s.Spot.Y+landingAreaM
}

// BuildingsAround lists the buildings of the land, or of the ship that a point is on.
func (m *Map) BuildingsAround(p geom.Vec) []*Building {
	if s := m.ShipAt(p); s != nil {
		return s.Houses
	}
	return m.Buildings
}

// WithDecks returns a map whose ships move whenever the caller updates the decks. It shares all else with m.
func (m *Map) WithDecks(decks geom.Decks) *Map {
	with := *m
	with.Decks = decks
	return &with
}

// EyeFrom converts an eye to the coordinates of someone who is at a point, which differ if either is aboard a ship.
func (m *Map) EyeFrom(at geom.Vec, e Eye) Eye {
	if at.Berth() == e.Flat().Berth() {
		return e
	}
	return Eye{Vec3: m.Decks.From(at, e.Vec3)}
}

// Bearing names the direction from one point to another: by the compass, or aboard ship relative to her bow.
func (m *Map) Bearing(from, to geom.Vec) string {
	dir := from.Toward(m.Decks.FlatFrom(from, to))
	if m.ShipAt(from) == nil {
		return dir.Compass()
	}
	return [...]string{"forward", "starboard", "aft", "port"}[int((dir.Heading()+45)/90)%4]
}
