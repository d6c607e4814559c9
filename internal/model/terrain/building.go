package terrain

import (
	"slices"

	"hotwash/internal/base/geom"
)

// Measures that all buildings share, in metres.
const (
	StoreyM      = 3.0
	DoorWidthM   = 1.1
	WindowWidthM = 1.3
	doorHeightM  = 2.1
	sillM        = 0.9
	lintelM      = 2.2
	// A portal's ends stand clear of the wall by more than the walking grids' margins.
	doorStepInM  = 0.6
	doorStepOutM = 0.95
	// onWallM is how near to a wall an opening must be to pierce it.
	onWallM = 0.1
)

// Building is a house of one or more floors. All its points are in map coordinates, and its outline goes round any
// courtyards.
type Building struct {
	Name string `json:"name,omitempty"`
	// Number identifies a building that has no name.
	Number  int          `json:"number,omitempty"`
	At      geom.Vec     `json:"at"`
	Facing  float64      `json:"facing,omitempty"`
	Outline geom.Polygon `json:"outline"`
	Floors  []*Floor     `json:"floors"`

	Base  float64   `json:"-"` // the height of the ground floor
	Exits []*Portal `json:"-"` // doors to the outside, which is end 0 of each
	Place *Place    `json:"-"`

	// shaped is set if the outline can be any shape, so that Furnish must not assume a rectangle.
	shaped bool
	reachM float64
}

// reach returns the distance from the building's middle to its furthest corner, and caches it.
func (b *Building) reach() float64 {
	if b.reachM == 0 {
		for _, p := range b.Outline {
			b.reachM = max(b.reachM, p.Dist(b.At))
		}
	}
	return b.reachM
}

// Axes returns the building's own axes, in which its walls are square.
func (b *Building) Axes() geom.Axes { return geom.Axes{Origin: b.At, Forward: geom.Dir(b.Facing)} }

// Top returns the height of the roof.
func (b *Building) Top() float64 { return b.Base + geom.Mul(float64(len(b.Floors)), StoreyM) }

// Floor is one storey of a building. Each floor is a geom.Surface of its own.
type Floor struct {
	Rooms   []*Room    `json:"rooms"`
	Doors   []geom.Vec `json:"doors,omitempty"`
	Windows []geom.Vec `json:"windows,omitempty"`
	Stairs  []Stair    `json:"stairs,omitempty"` // up from this floor

	Building *Building    `json:"-"`
	Level    int          `json:"-"` // 0 is the ground floor
	Surface  geom.Surface `json:"-"`
	Z        float64      `json:"-"`
	Walls    []RoomWall   `json:"-"`
	Place    *Place       `json:"-"`
}

// RoomAt returns the room that holds p, or nil.
func (f *Floor) RoomAt(p geom.Vec) *Room {
	for _, r := range f.Rooms {
		if r.Outline.Contains(p) {
			return r
		}
	}
	return nil
}

// Stair is a straight flight to the floor above.
type Stair struct {
	Foot geom.Vec `json:"foot"`
	Head geom.Vec `json:"head"`
}

// Room is a polygon whose sides are walls.
type Room struct {
	Name    string       `json:"name"`
	Outline geom.Polygon `json:"outline"`

	ID      int       `json:"-"`
	Floor   *Floor    `json:"-"`
	Portals []*Portal `json:"-"`
	Windows []Opening `json:"-"`
	Place   *Place    `json:"-"`
}

// RoomWall is one side of a room, with the holes in it.
type RoomWall struct {
	geom.Segment
	Openings []Opening
}

// Opening is a door or a window in a wall.
type Opening struct {
	At, Out     geom.Vec // its middle, and the direction out of the room
	Width       float64
	Bottom, Top float64 // above the floor
	// Portal is set for a door that leads somewhere.
	Portal *Portal
}

// IsDoor tells a door from a window.
func (o Opening) IsDoor() bool { return o.Bottom == 0 }

// Portal is a door or a flight of stairs: a straight way between two places
// that takes people in single file.
type Portal struct {
	ID     int
	Ends   [2]geom.Pos
	Rooms  [2]*Room // nil outdoors
	Stairs bool
	// At is the middle of a door.
	At geom.Vec
}

// Beyond returns the room on the other side of the portal from r, or nil outdoors.
func (p *Portal) Beyond(r *Room) *Room {
	if p.Rooms[0] == r {
		return p.Rooms[1]
	}
	return p.Rooms[0]
}

// Waypoint is one corner of a route.
type Waypoint struct {
	geom.Pos
	// Via is the portal crossed on the way from the waypoint before, if any.
	Via *Portal
}

// addFloorsAndRooms numbers a building's floors and rooms, adds them to the map's lists, and makes their walls.
func (m *Map) addFloorsAndRooms(b *Building) {
	for level, f := range b.Floors {
		f.Building = b
		f.Level = level
		f.Surface = geom.Surface(len(m.floors))
		f.Z = b.Base + geom.Mul(float64(level), StoreyM)
		m.floors = append(m.floors, f)
		for _, r := range f.Rooms {
			r.ID = len(m.rooms)
			r.Floor = f
			m.rooms = append(m.rooms, r)
			for edge := range r.Outline.Edges() {
				f.Walls = append(f.Walls, r.wallWithOpenings(edge))
			}
		}
	}
}

// wallWithOpenings returns one side of the room as a wall, with the doors and windows that are in it.
func (r *Room) wallWithOpenings(edge geom.Segment) RoomWall {
	wall := RoomWall{Segment: edge}
	out := edge.A.Toward(edge.B).Right()
	if r.Outline.Contains(edge.A.Lerp(edge.B, 0.5).Along(out, onWallM)) {
		out = out.Scale(-1)
	}
	for _, at := range r.Floor.Doors {
		if edge.Dist(at) <= onWallM {
			wall.Openings = append(wall.Openings, Opening{
				At:     at,
				Out:    out,
				Width:  DoorWidthM,
				Bottom: 0,
				Top:    doorHeightM,
				Portal: nil,
			})
		}
	}
	for _, at := range r.Floor.Windows {
		if edge.Dist(at) <= onWallM {
			window := Opening{At: at, Out: out, Width: WindowWidthM, Bottom: sillM, Top: lintelM, Portal: nil}
			wall.Openings = append(wall.Openings, window)
			r.Windows = append(r.Windows, window)
		}
	}
	return wall
}

// connect makes a portal of each door and stair that has somewhere to stand at both ends.
func (m *Map) connect(b *Building) {
	for _, f := range b.Floors {
		var done []geom.Vec // a door between rooms is in the walls of both
		for _, wall := range f.Walls {
			for _, o := range wall.Openings {
				if o.IsDoor() && !slices.Contains(done, o.At) {
					done = append(done, o.At)
					m.connectDoor(f, o)
				}
			}
		}
		if f.Level+1 == len(b.Floors) {
			continue
		}
		above := b.Floors[f.Level+1]
		for _, s := range f.Stairs {
			foot := f.RoomAt(s.Foot)
			head := above.RoomAt(s.Head)
			if foot != nil && head != nil {
				ends := [2]geom.Pos{s.Foot.On(f.Surface), s.Head.On(above.Surface)}
				m.addPortal(&Portal{Ends: ends, Rooms: [2]*Room{foot, head}, Stairs: true})
			}
		}
	}
}

func (m *Map) connectDoor(f *Floor, door Opening) {
	near := door.At.Along(door.Out, -doorStepInM)
	far := door.At.Along(door.Out, doorStepInM)
	p := &Portal{
		At:    door.At,
		Ends:  [2]geom.Pos{far.On(f.Surface), near.On(f.Surface)},
		Rooms: [2]*Room{f.RoomAt(far), f.RoomAt(near)},
	}
	if p.Rooms[1] == nil {
		return
	}
	if p.Rooms[0] == nil {
		if f.Level > 0 || !m.doorstepFree(door.At, door.Out) {
			return
		}
		p.Ends[0] = door.At.Along(door.Out, doorStepOutM).On(geom.Ground)
		f.Building.Exits = append(f.Building.Exits, p)
	}
	m.addPortal(p)
	for _, wall := range f.Walls {
		for i, o := range wall.Openings {
			if o.IsDoor() && o.At == door.At {
				wall.Openings[i].Portal = p
			}
		}
	}
}

func (m *Map) addPortal(p *Portal) {
	p.ID = len(m.portals)
	m.portals = append(m.portals, p)
	for _, r := range p.Rooms {
		if r != nil {
			r.Portals = append(r.Portals, p)
		}
	}
}

// doorstepFree reports whether there is room to stand outside a door.
func (m *Map) doorstepFree(door, out geom.Vec) bool {
	const elbowRoomM = 0.9
	step := door.Along(out, doorStepOutM)
	if s := m.ShipAt(step); s != nil {
		return s.Outline.Contains(step.Along(out, elbowRoomM))
	}
	if !m.Bounds().Grow(-elbowRoomM).Contains(step) || m.InWater(step) || m.InWater(step.Along(out, elbowRoomM)) {
		return false
	}
	near := m.bucketAt(step)
	for _, other := range near.buildings {
		if other.At.Within(step, other.reach()+elbowRoomM) && other.Outline.Dist(step) < elbowRoomM {
			return false
		}
	}
	way := geom.Segment{A: door.Along(out, -doorStepInM), B: step}
	for _, leg := range near.legs {
		if leg.Going[Feet] > 0 && !leg.Sunken && !leg.Raised {
			continue
		}
		_, crossed := way.Crosses(leg.Segment)
		if crossed || leg.Dist(step) < geom.Mul(0.5, leg.WidthM)+elbowRoomM {
			return false
		}
	}
	return true
}

// NearPortal reports whether someone standing at p would be in the way of a door or stair.
func (m *Map) NearPortal(p geom.Pos) bool {
	const clearM = 0.9
	inTheWay := func(portal *Portal) bool {
		return geom.Segment{A: portal.Ends[0].Vec, B: portal.Ends[1].Vec}.Dist(p.Vec) < clearM
	}
	if r := m.RoomAt(p); r != nil {
		return slices.ContainsFunc(r.Portals, inTheWay)
	}
	return slices.ContainsFunc(m.bucketAt(p.Vec).buildings, func(b *Building) bool {
		return slices.ContainsFunc(b.Exits, inTheWay)
	})
}
