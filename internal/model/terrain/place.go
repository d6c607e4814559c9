package terrain

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/mgrs"
	"hotwash/internal/base/position"
	"hotwash/internal/base/text"
)

// Kind is the sort of a place.
type Kind string

// The kinds of place.
const (
	KindPoint    Kind = "point"
	KindArea     Kind = "area"
	KindBuilding Kind = "building"
	KindLine     Kind = "line"
	KindRoute    Kind = "route"
	// KindWay is a street, a hedge, a stream or the like, which can be gone to or gone along.
	KindWay   Kind = "way"
	KindFloor Kind = "floor"
	KindRoom  Kind = "room"
	// KindVehicle is a place that moves with a vehicle, and KindUnit one that moves with a unit on foot.
	KindVehicle Kind = "vehicle"
	KindUnit    Kind = "unit"
)

// Place is anything on the map that an order or a task can be about.
type Place struct {
	// Name is what a trainee types. It is empty for a place that has none.
	Name string
	// Spoken is how it reads in a sentence: "the Mill", "CP Ash", "room 2".
	Spoken string
	Kind   Kind
	At     geom.Pos
	Radius float64
	// Path is set for a line, a route or a way, whose At is its middle.
	Path    geom.Path
	Graphic Graphic
	// Outline is set for an area that is not a circle.
	Outline geom.Polygon
	// Feature is set for a street, a wood, a hilltop or the like.
	Feature Feature

	Building *Building // of a building, floor or room
	Floor    *Floor    // of a floor or room
	Room     *Room
	// Ship is set if the place is a whole ship.
	Ship *Ship
}

// Dist returns how far p is from the place's edge, which is zero inside it.
func (p *Place) Dist(at geom.Vec) float64 {
	switch {
	case p.Ship != nil:
		return p.Ship.Outline.Dist(at)
	case p.Path != nil:
		return p.Path.Nearest(at).Dist(at)
	case p.Outline != nil:
		return p.Outline.Dist(at)
	case p.Room != nil:
		return p.Room.Outline.Dist(at)
	case p.Building != nil:
		return p.Building.Outline.Dist(at)
	}
	return max(0, p.At.Dist(at)-p.Radius)
}

// Bounds returns a box around the place.
func (p *Place) Bounds() geom.Box {
	switch {
	case p.Ship != nil:
		return p.Ship.Outline.Bounds()
	case p.Path != nil:
		return p.Path.Bounds()
	case p.Outline != nil:
		return p.Outline.Bounds()
	case p.Room != nil:
		return p.Room.Outline.Bounds()
	case p.Building != nil:
		return p.Building.Outline.Bounds()
	}
	return geom.Around(p.At.Vec, p.Radius)
}

// Holds reports whether a position is in the place, minding which floor it is on.
func (m *Map) Holds(p *Place, at geom.Pos) bool {
	if p.Ship != nil {
		return at.Berth() == p.At.Berth()
	}
	f := m.Floor(at.Surface)
	switch p.Kind {
	case KindRoom:
		return f == p.Floor && p.Room.Outline.Contains(at.Vec)
	case KindFloor:
		return f == p.Floor
	case KindBuilding:
		return f != nil && f.Building == p.Building
	}
	if f != nil && p.Kind == KindArea {
		return p.covers(f.Building.At)
	}
	return p.covers(at.Vec)
}

// IsTrench reports whether the place is a trench, which stands for its whole length.
func (p *Place) IsTrench() bool { return p.Feature == FeatureTrench }

// IsObstacle reports whether the place is wire or a minefield.
func (p *Place) IsObstacle() bool { return p.Feature == FeatureWire || p.Feature == FeatureMinefield }

// HasInside reports whether people can be in the place, and so whether it can be cleared or held.
func (p *Place) HasInside() bool { return p.Kind == KindArea || p.Building != nil || p.IsTrench() }

// TrenchTakesInM is how far from a trench its bunkers and its dugouts may be, and still be part of it.
const TrenchTakesInM = 10.0

// covers reports whether a point is inside an area's outline or radius, or in or beside a trench.
func (p *Place) covers(at geom.Vec) bool {
	if p.IsTrench() {
		return p.Dist(at) <= TrenchTakesInM
	}
	if p.Outline != nil {
		return p.Outline.Contains(at)
	}
	return p.At.Within(at, p.Radius)
}

// BuildingsIn lists the building that a place is part of, or those whose centres are in an area.
func (m *Map) BuildingsIn(p *Place) []*Building {
	if p.Building != nil {
		return []*Building{p.Building}
	}
	var in []*Building
	for _, b := range m.BuildingsAround(p.At.Vec) {
		if p.Ship != nil || p.covers(b.At) {
			in = append(in, b)
		}
	}
	return in
}

// RoomsIn lists the rooms of a room, floor, building or area.
func (m *Map) RoomsIn(p *Place) []*Room {
	switch {
	case p.Room != nil:
		return []*Room{p.Room}
	case p.Floor != nil:
		return p.Floor.Rooms
	}
	var rooms []*Room
	for _, b := range m.BuildingsIn(p) {
		for _, f := range b.Floors {
			rooms = append(rooms, f.Rooms...)
		}
	}
	return rooms
}

// Places lists the places that have names.
func (m *Map) Places() []*Place { return m.places }

// Names lists the names of all places.
func (m *Map) Names() []string {
	var names []string
	for _, p := range m.places {
		names = append(names, p.Name)
	}
	return names
}

// Find returns the place that a name, coordinates or a grid reference stand for, or an error that names the nearest.
// A point that lies in a building stands for the building, however it is written.
func (m *Map) Find(typed string) (*Place, error) {
	if p := m.Named(typed); p != nil {
		return m.Meaning(p), nil
	}
	if reading, ok := m.Positions().Read(typed); ok {
		return m.PlaceAt(reading.At)
	}
	return nil, text.Unknown("place", typed, m.Names())
}

// Named returns the place or the graphic with a name, or nil.
func (m *Map) Named(name string) *Place {
	key := text.Key(name)
	for _, p := range slices.Backward(m.places[m.indexed:]) {
		if text.Key(p.Name) == key {
			return p
		}
	}
	return m.byName[key]
}

// Meaning returns the place that a name stands for in an order: for a point inside a building that building, and
// otherwise p itself.
func (m *Map) Meaning(p *Place) *Place {
	if p.Kind != KindPoint {
		return p
	}
	if b := m.BuildingAt(p.At.Vec); b != nil {
		return b.Place
	}
	return p
}

// Positions returns the reader of the map's coordinates and grid references.
func (m *Map) Positions() position.Reader {
	return position.Reader{Grid: new(m.Grid()), Bounds: m.Bounds()}
}

// PlaceAt returns the building that stands at map coordinates, or else the bare point.
func (m *Map) PlaceAt(p geom.Vec) (*Place, error) {
	if !m.Bounds().Contains(p) {
		return nil, fmt.Errorf("%g %g is off the map, which runs from 0 0 to %g %g", p.X, p.Y, m.Size.X, m.Size.Y)
	}
	if b := m.BuildingAt(p); b != nil {
		return b.Place, nil
	}
	return Point(p.On(geom.Ground), Coordinates(p)), nil
}

// Point returns a place without a name.
func Point(at geom.Pos, spoken string) *Place {
	return &Place{Spoken: spoken, Kind: KindPoint, At: at}
}

// Coordinates writes a point as an order would.
func Coordinates(p geom.Vec) string { return fmt.Sprintf("%.0f %.0f", p.X, p.Y) }

// Locate describes a position as a soldier would report it: "in the Mill", "80 m north of CP Ash".
func (m *Map) Locate(at geom.Pos) string {
	const (
		atM   = 20
		nearM = 250
	)
	if f := m.Floor(at.Surface); f != nil {
		return "in " + f.Building.Place.Spoken
	}
	if s := m.ShipAt(at.Vec); s != nil {
		return "on the deck of " + s.Name
	}

	if trench := m.TrenchAt(at.Vec); trench != nil {
		return "in " + trench.Spoken
	}

	nearest := m.landmarkFor(at.Vec)
	switch {
	case len(m.Ships) > 0 && !m.Bounds().Contains(at.Vec):
		return "out at sea"
	case nearest == nil || nearest.Dist(at.Vec) > nearM:
		return "at grid " + m.Grid().Reference(at.Vec)
	case nearest.Outline != nil && nearest.covers(at.Vec):
		return "in " + nearest.Spoken
	case nearest.Dist(at.Vec) < atM:
		return "at " + nearest.Spoken
	}
	roundM := math.Round(nearest.At.Dist(at.Vec)/10) * 10
	return fmt.Sprintf("%.0f m %s of %s", roundM, at.Sub(nearest.At.Vec).Compass(), nearest.Spoken)
}

// Call is Locate for words that need a noun: "the Mill", "a point 80 m north of CP Ash".
func (m *Map) Call(at geom.Pos) string {
	where := m.Locate(at)
	if name, isAt := strings.CutPrefix(where, "at "); isAt {
		return name
	}
	return "a point " + where
}

// LocateWithGrid is Locate for the radio, with a grid reference after it. A spot on a ship has none.
func (m *Map) LocateWithGrid(at geom.Pos) string {
	where, grid := m.Locate(at), "grid "+m.Grid().Reference(at.Vec)
	if m.ShipAt(at.Vec) != nil || strings.HasSuffix(where, grid) {
		return where
	}
	return where + ", " + grid
}

// TrenchAt returns the named trench that a point is in, or nil.
func (m *Map) TrenchAt(at geom.Vec) *Place {
	if !m.InTrench(at) {
		return nil
	}
	for _, p := range m.places {
		if p.IsTrench() && p.covers(at) {
			return p
		}
	}
	return nil
}

// landmarkFor returns the nearest named place that is not a line, or nil.
func (m *Map) landmarkFor(at geom.Vec) *Place {
	const numberedM = 40 // a name is easier to remember than a number, so it is worth being this much further off
	var nearest *Place
	nearestM := math.Inf(1)
	for _, p := range m.places {
		distM := p.At.Dist(at)
		if p.IsNumbered() {
			distM += numberedM
		}
		if p.Path == nil && !p.IsObstacle() && distM < nearestM {
			nearest, nearestM = p, distM
		}
	}
	return nearest
}

// Draw adds a graphic to a map that has been prepared.
func (m *Map) Draw(mark Mark) {
	m.Marks = append(m.Marks, mark)
	m.places = append(m.places, mark.place())
}

// With returns a map that has some more graphics, and shares all else with m.
func (m *Map) With(marks []Mark) *Map {
	drawn := *m
	drawn.Marks = slices.Clone(m.Marks)
	drawn.places = slices.Clone(m.places)
	for _, mark := range marks {
		drawn.Draw(mark)
	}
	return &drawn
}

// WithoutShips returns a copy of the map with no ships, for drawing on. It shares all else with m.
func (m *Map) WithoutShips() *Map {
	empty := *m
	empty.Ships, empty.Decks = m.Ships[:0], nil
	empty.places = slices.DeleteFunc(slices.Clone(m.places), func(p *Place) bool { return p.At.Berth() != geom.Ashore })
	return &empty
}

// Grid returns the military grid over the map.
func (m *Map) Grid() mgrs.Grid { return mgrs.At(m.Origin.Lat, m.Origin.Lon) }

func (mark Mark) place() *Place {
	p := &Place{
		Name:    mark.Name,
		Spoken:  mark.Name,
		Kind:    KindPoint,
		At:      mark.At.On(geom.Ground),
		Radius:  mark.Radius,
		Graphic: mark.Graphic,
		Outline: mark.Outline,
		Feature: mark.Feature,
	}
	switch {
	case mark.Graphic.Kind() == KindRoute && len(mark.Path) > 1:
		p.Kind = KindRoute
		p.Path = mark.Path
	case mark.Feature != "" && len(mark.Path) > 1:
		p.Kind = KindWay
		p.Path = mark.Path
		if mark.Feature != FeatureRoad && mark.Feature != FeatureTrench {
			p.Spoken = withArticle(mark.Name)
		}
	case mark.Feature == FeatureVillage:
		p.Kind = KindArea
	case len(mark.Path) > 1:
		p.Kind = KindLine
		p.Path = mark.Path
	case mark.Radius > 0:
		p.Kind = KindArea
		p.Spoken = withArticle(mark.Name)
	}
	return p
}

func (m *Map) namePlaces() {
	for _, mark := range m.Marks {
		m.places = append(m.places, mark.place())
	}
	for _, b := range m.Buildings {
		b.namePlaces()
		if b.Name != "" {
			b.Place.Spoken = withArticle(b.Name)
			m.places = append(m.places, b.Place)
		} else if b.Number > 0 {
			b.Place.Name = NumberedName(b.Number)
			b.Place.Spoken = b.Place.Name
			m.places = append(m.places, b.Place)
		}
	}

	m.byName = make(map[string]*Place, len(m.places))
	for _, p := range slices.Backward(m.places) {
		m.byName[text.Key(p.Name)] = p
	}
	m.indexed = len(m.places)
}

// NumberedName returns what a building with only a number is called.
func NumberedName(number int) string { return fmt.Sprint("Building ", number) }

// YieldsItsName reports whether its name is one that Hotwash made up, which a mission or a plan may use for something
// else.
func (p *Place) YieldsItsName() bool { return p.IsNumbered() || p.Feature == FeatureHill }

// IsNumbered reports whether the place is a building that has only a number.
func (p *Place) IsNumbered() bool {
	return p.Kind == KindBuilding && p.Building.Name == "" && p.Name != ""
}

func (b *Building) namePlaces() {
	b.Place = &Place{
		Name:     b.Name,
		Spoken:   "the building at " + Coordinates(b.At),
		Kind:     KindBuilding,
		At:       b.At.On(geom.Ground),
		Radius:   b.reach(),
		Building: b,
	}
	for _, f := range b.Floors {
		f.namePlaces()
	}
}

func (f *Floor) namePlaces() {
	spoken := "the ground floor"
	if f.Level > 0 {
		spoken = "the " + text.Ordinal(f.Level) + " floor up"
	}
	if f.Level > 0 && f.Level+1 == len(f.Building.Floors) {
		spoken = "the top floor"
	}
	if f.Building.At.Berth() != geom.Ashore {
		spoken = strings.NewReplacer("ground", "main", "floor", "deck").Replace(spoken)
	}
	for _, r := range f.Rooms {
		at := r.middle()
		r.Place = &Place{Spoken: r.Name, Kind: KindRoom, At: at.On(f.Surface), Building: f.Building, Floor: f, Room: r}
		for _, corner := range r.Outline {
			r.Place.Radius = max(r.Place.Radius, at.Dist(corner))
		}
	}
	f.Place = &Place{
		Spoken:   spoken,
		Kind:     KindFloor,
		At:       f.Rooms[0].Place.At,
		Radius:   f.Building.Place.Radius,
		Building: f.Building,
		Floor:    f,
	}
}

// middle returns a point well inside the room, even one shaped like an L.
func (r *Room) middle() geom.Vec {
	best := r.Outline.Mean()
	p := r.Outline.Middle()
	if r.Outline.Clearance(p) > r.Outline.Clearance(best)+onWallM {
		return p
	}
	return best
}

// withArticle gives "the Mill", but leaves "LZ Heron", "House 4" and "The Manor" alone.
func withArticle(name string) string {
	first, _, several := strings.Cut(name, " ")
	code := several && first == strings.ToUpper(first)
	if code || strings.EqualFold(first, "the") || strings.ContainsAny(name, "0123456789'") {
		return name
	}
	return "the " + name
}

// IsEarthwork reports whether a place gives cover that nobody has to dig.
func (p *Place) IsEarthwork() bool {
	switch p.Feature {
	case FeatureBank, FeatureDitch, FeatureTrench, FeatureBunker, FeatureFightingPosition:
		return true
	default:
		return false
	}
}
