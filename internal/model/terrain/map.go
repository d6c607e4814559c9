// Package terrain is the fixed map: what is on it, what can be seen across it, and how hard it is to get over.
//
// A Map's exported fields are its whole description, which a recording stores
// as JSON. Prepare derives the rest. Graphics are then drawn on it. Nothing changes after that, so any number
// of goroutines may read a Map.
package terrain

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"hotwash/internal/base/geom"
)

// Limits on a map, which bound the memory that a mission file can ask for.
const (
	MaxSizeM  = 8000.0
	MaxFloors = 30
)

// Map is the ground and all that stands on it.
type Map struct {
	Name   string   `json:"name"`
	Size   geom.Vec `json:"size"`
	Origin LatLon   `json:"origin"`
	// Credit names whoever the map's data belongs to.
	Credit    string         `json:"credit,omitempty"`
	Elevation *Elevation     `json:"elevation,omitempty"`
	Hills     []Hill         `json:"hills,omitempty"`
	Roads     []Road         `json:"roads,omitempty"`
	Woods     []geom.Polygon `json:"woods,omitempty"`
	Waters    []geom.Polygon `json:"waters,omitempty"`
	Walls     []Wall         `json:"walls,omitempty"`
	Lines     []Line         `json:"lines,omitempty"`
	Patches   []Patch        `json:"patches,omitempty"`
	Pits      []Pit          `json:"pits,omitempty"`
	Obstacles []*Obstacle    `json:"obstacles,omitempty"`
	Buildings []*Building    `json:"buildings,omitempty"`
	Marks     []Mark         `json:"marks,omitempty"`
	Ships     []*Ship        `json:"ships,omitempty"`
	// Decks says where the ships are, which unless it comes from WithDecks is where they start.
	Decks geom.Decks `json:"-"`

	relief    relief
	tiling    tiling
	pyramid   pyramid
	stretches []Line
	pits      pitIndex
	// hasBunkers and hasTrenches save looking for them on a map that has none.
	hasBunkers, hasTrenches bool
	breaches                []geom.Box
	floors                  []*Floor // by surface; nil for the ground
	rooms                   []*Room
	portals                 []*Portal
	places                  []*Place
	// byName indexes the places that the map had when it was prepared, which are places[:indexed].
	byName  map[string]*Place
	indexed int
	shut    []bool // by portal; see WithDoors
}

// LatLon is a place on the Earth, in degrees.
type LatLon struct {
	Lat float64 `json:"lat"`
	Lon float64 `json:"lon"`
}

// Hill is a round hill whose profile is a raised cosine.
type Hill struct {
	At     geom.Vec `json:"at"`
	Radius float64  `json:"radius"`
	Height float64  `json:"height"`
}

// Road is a strip along a path. It bridges water and passes through any Line, but makes no gap in a wall.
type Road struct {
	Path  geom.Path `json:"path"`
	Width float64   `json:"width"`
}

// Wall is a free-standing wall that nobody can climb.
type Wall struct {
	Path   geom.Path `json:"path"`
	Height float64   `json:"height"`
}

// Mark is a named point, with a radius a named area, or with a path a named line.
type Mark struct {
	Name   string    `json:"name"`
	At     geom.Vec  `json:"at"`
	Radius float64   `json:"radius,omitempty"`
	Path   geom.Path `json:"path,omitempty"`
	// Outline is set for a named wood, lake or the like, whose At and Radius are then only roughly right.
	Outline geom.Polygon `json:"outline,omitempty"`
	// Feature is the kind of feature that the mark names. It is empty for a plain point or circle.
	Feature Feature `json:"feature,omitempty"`
	// Graphic is empty for a part of the map itself.
	Graphic Graphic `json:"graphic,omitempty"`
}

// Graphic is the kind of a control measure that is drawn over a map.
type Graphic string

// The graphics.
const (
	Route          Graphic = "route"
	PhaseLine      Graphic = "phase_line"
	Boundary       Graphic = "boundary"
	NamedArea      Graphic = "named_area"
	TargetArea     Graphic = "target_area"
	Checkpoint     Graphic = "checkpoint"
	DecisionPoint  Graphic = "decision_point"
	Axis           Graphic = "axis"
	BattlePosition Graphic = "battle_position"
	// Sector runs from the far end of one limit of fire, through the position, to the far end of the other.
	Sector               Graphic = "sector"
	TargetReferencePoint Graphic = "target_reference_point"
	PlannedTarget        Graphic = "planned_target"
)

// Graphics lists the kinds of graphic.
var Graphics = []Graphic{
	Route, Axis, BattlePosition, Sector, TargetReferencePoint, PlannedTarget,
	Checkpoint, DecisionPoint, PhaseLine, Boundary, NamedArea, TargetArea,
}

// Spoken returns the kind in plain words.
func (g Graphic) Spoken() string { return strings.ReplaceAll(string(g), "_", " ") }

// Kind returns the kind of place that a graphic marks.
func (g Graphic) Kind() Kind {
	switch g {
	case Route, Axis:
		return KindRoute
	case Boundary, PhaseLine, Sector:
		return KindLine
	case NamedArea, TargetArea, BattlePosition:
		return KindArea
	}
	return KindPoint
}

// Prepare derives heights, indexes and places from the description. Call it once.
func (m *Map) Prepare() error {
	if !m.wellFormed() {
		return errors.New("the map's description is damaged")
	}
	m.survey()
	m.floors = []*Floor{nil}
	for _, b := range m.Buildings {
		m.addFloorsAndRooms(b)
	}
	for _, b := range m.Buildings {
		m.connect(b)
	}
	m.namePlaces()
	for _, s := range m.Ships {
		m.prepareShip(s)
	}
	return nil
}

// survey builds the tiles, the relief, the land cover and the height pyramid, unless that has been done.
func (m *Map) survey() {
	if m.pyramid != nil {
		return
	}
	for _, b := range m.Buildings {
		b.reach() // cache it now, so that goroutines only read it later
	}
	m.layTiles()
	m.indexPits()
	m.hasTrenches = slices.ContainsFunc(m.Lines, func(l Line) bool { return l.Feature == FeatureTrench })
	m.relief.cols = int(m.Size.X/postSpacingM) + 2
	m.relief.rows = int(m.Size.Y/postSpacingM) + 2
	var both sync.WaitGroup
	both.Go(m.shapeRelief)
	both.Go(m.coverLand)
	both.Wait()
	m.raisePyramid()
}

// wellFormed reports whether the description is safe for the rest of the package, which trusts it. One that was read
// from a damaged file may not be.
func (m *Map) wellFormed() bool {
	for n, s := range m.Ships {
		if !s.wellFormed() || s.Berth() != n {
			return false
		}
	}
	for _, line := range m.Lines {
		if !line.wellFormed() {
			return false
		}
	}
	for _, patch := range m.Patches {
		if !patch.wellFormed() {
			return false
		}
	}
	badPit := func(p Pit) bool { return !p.wellFormed() }
	badObstacle := func(o *Obstacle) bool { return !o.wellFormed() }
	if slices.ContainsFunc(m.Pits, badPit) || slices.ContainsFunc(m.Obstacles, badObstacle) {
		return false
	}

	hasSize := min(m.Size.X, m.Size.Y) > 0 && max(m.Size.X, m.Size.Y) <= MaxSizeM
	hasFlatArea := slices.ContainsFunc(m.Woods, isDegenerate) || slices.ContainsFunc(m.Waters, isDegenerate)
	return hasSize && !hasFlatArea && m.Elevation.wellFormed() && !slices.ContainsFunc(m.Buildings, malformed)
}

func isDegenerate(g geom.Polygon) bool { return len(g) < 3 }

func malformed(b *Building) bool {
	badRoom := func(r *Room) bool { return r == nil || isDegenerate(r.Outline) }
	badFloor := func(f *Floor) bool { return f == nil || len(f.Rooms) == 0 || slices.ContainsFunc(f.Rooms, badRoom) }
	return b == nil || isDegenerate(b.Outline) || len(b.Floors) == 0 || slices.ContainsFunc(b.Floors, badFloor)
}

// Bounds returns the map's edges.
func (m *Map) Bounds() geom.Box { return geom.Box{Max: m.Size} }

// Floor returns the floor that a surface stands for, or nil for the ground.
func (m *Map) Floor(s geom.Surface) *Floor {
	if s < 0 || int(s) >= len(m.floors) {
		return nil
	}
	return m.floors[s]
}

// Surfaces counts the surfaces, the ground included.
func (m *Map) Surfaces() int { return len(m.floors) }

// Rooms lists every room, by id.
func (m *Map) Rooms() []*Room { return m.rooms }

// Portals lists every door and flight of stairs that leads somewhere, by id.
func (m *Map) Portals() []*Portal { return m.portals }

// RoomAt returns the room that holds p, or nil outdoors.
func (m *Map) RoomAt(p geom.Pos) *Room {
	if f := m.Floor(p.Surface); f != nil {
		return f.RoomAt(p.Vec)
	}
	return nil
}

// Z returns the height of a position: of its floor, or of the ground with any ditch, bank or pit.
func (m *Map) Z(p geom.Pos) float64 {
	if f := m.Floor(p.Surface); f != nil {
		return f.Z
	}
	if dipM := m.pitDipAt(p.Vec); dipM > 0 {
		return m.Height(p.Vec) + min(m.earthworkAt(p.Vec), -dipM)
	}
	return m.Height(p.Vec) + m.earthworkAt(p.Vec)
}

// BuildingAt returns the building that stands on p, or nil.
func (m *Map) BuildingAt(p geom.Vec) *Building {
	for _, b := range m.bucketAt(p).buildings {
		if b.Outline.Contains(p) {
			return b
		}
	}
	return nil
}
