package tactics

import (
	"math"
	"slices"

	"hotwash/ai/directive"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
)

// behindWindowM is how far back from a window a man kneels.
const behindWindowM = 0.6

// PostsInRoom puts the people in a room's corners and along its walls, each covering the middle.
// The corners nearest to the way in come first.
func (s Situation) PostsInRoom(r *terrain.Room) []directive.Post {
	const fromWallM = 1.0
	p := s.newPlanner()
	middle := r.Place.At
	var corners, walls []geom.Vec
	for side := range r.Outline.Edges() {
		corners = append(corners, side.A)
		walls = append(walls, side.A.Lerp(side.B, 0.5))
	}
	if len(r.Portals) > 0 {
		door := least(r.Portals, func(d *terrain.Portal) float64 { return d.Ends[0].Dist(p.from.Vec) }).Ends[1]
		slices.SortStableFunc(corners, func(a, b geom.Vec) int {
			return int(10*a.Dist(door.Vec)) - int(10*b.Dist(door.Vec))
		})
	}
	spots := slices.Concat(corners, walls)
	inRoom := func(at geom.Pos) bool { return r.Outline.Contains(at.Vec) && p.usable(at) }
	for i := 0; !p.full(); i++ {
		spot := spots[i%len(spots)]
		at, found := s.Graph.Nearest(
			spot.Along(spot.Toward(middle.Vec), fromWallM).On(middle.Surface),
			r.Place.Radius,
			inRoom,
		)
		if !found && i == 0 { // someone must go in, even if he stands in the way
			p.posts = append(p.posts, directive.Post{
				Entity: p.people[0],
				At:     middle,
				Watch:  s.Map.EyeAt(middle, chestM),
			})
			continue
		}
		p.give(at, 2*r.Place.Radius, s.Map.EyeAt(middle, chestM))
	}
	return p.posts
}

// PostsCoveringDoors takes each person who is in a room back to a corner of it, from which he covers the door that is
// nearest to a place. The others stay where they are, and face it.
func (s Situation) PostsCoveringDoors(toward *terrain.Place) []directive.Post {
	p := s.newPlanner()
	for !p.full() {
		at := s.Known.Member(p.people[len(p.posts)]).Pos
		room := s.Map.RoomAt(at)
		if room == nil || len(room.Portals) == 0 {
			p.give(at, adjustM, s.aimPoint(toward, at.Vec))
			continue
		}
		door := least(room.Portals, func(d *terrain.Portal) float64 { return d.Ends[0].Dist(toward.At.Vec) })
		threshold := door.Ends[slices.Index(door.Rooms[:], room)]
		p.coverDoor(room, s.Map.EyeAt(threshold, chestM))
	}
	return p.posts
}

// coverDoor posts the next person in the free corner of a room that is a few steps from a door, and sees it.
func (p *planner) coverDoor(room *terrain.Room, door terrain.Eye) {
	const (
		fromCornerM = 1.0
		idealM      = 4.0
		uselessCost = 100
	)
	middle := room.Place.At
	corners := make([]geom.Pos, len(room.Outline))
	for i, corner := range room.Outline {
		corners[i] = corner.Step(middle.Vec, fromCornerM).On(middle.Surface)
	}
	best := least(corners, func(at geom.Pos) float64 {
		if !p.usable(at) || !p.sees(door)(at) {
			return uselessCost
		}
		return math.Abs(at.Dist(door.Flat()) - idealM)
	})
	p.give(best, 2*room.Place.Radius, door)
}

// PostsAtWindows spreads the people over the windows of a place's buildings, and favours those that face the threats.
// Any who are left over wait in its rooms, and those for whom there is no room ring it.
func (s Situation) PostsAtWindows(place *terrain.Place) []directive.Post {
	p := s.newPlanner()
	rooms := s.Rooms(place)
	p.manWindows(place, s.Threats(), facesAny)
	p.fillRooms(rooms)
	p.ring(place)
	return p.posts
}

// fillRooms posts one person in each room in turn, until all have posts or every room is full.
func (p *planner) fillRooms(rooms []*terrain.Room) {
	rooms = slices.Clone(rooms)
	for len(rooms) > 0 && !p.full() {
		room := rooms[0].Place
		inside := func(at geom.Pos) bool { return at.Surface == room.At.Surface && p.usable(at) }
		at, found := p.Graph.Nearest(room.At, 2*room.Radius, inside)
		if found {
			p.post(at, p.Map.EyeAt(room.At, chestM))
			rooms = append(rooms, rooms[0])
		}
		rooms = rooms[1:]
	}
}

type window struct {
	at    geom.Pos
	out   geom.Vec
	room  *terrain.Room
	watch terrain.Eye
	// covers is 1 if it faces the chief threat, less if it faces only another, and 0 if it faces none.
	covers float64
}

func (p *planner) windowsOf(place *terrain.Place, threats []terrain.Threat) []*window {
	var all []*window
	for _, r := range p.Rooms(place) {
		for _, o := range r.Windows {
			all = append(all, p.newWindow(r, o, threats))
		}
	}
	return all
}

// newWindow works out where to stand at a window: in line with the first threat that it faces, or else square to it.
func (p *planner) newWindow(r *terrain.Room, o terrain.Opening, threats []terrain.Threat) *window {
	const (
		facesAbove   = 0.4 // a cosine
		lesserThreat = 0.3
	)
	w := &window{
		at:    o.At.Along(o.Out, -behindWindowM).On(r.Floor.Surface),
		out:   o.Out,
		room:  r,
		watch: p.sector(o.At, o.Out),
	}
	for i, t := range threats {
		dir := o.At.Toward(t.At)
		facing := dir.Dot(o.Out)
		if facing <= facesAbove {
			continue
		}
		w.covers = lesserThreat
		if i == 0 {
			w.covers = 1
		}
		w.at.Vec = o.At.Along(dir, -behindWindowM/facing)
		watched := o.At.Along(dir, min(sectorM, o.At.Dist(t.At)/2))
		w.watch = p.Map.EyeAt(watched.On(geom.Ground), chestM+r.Floor.Z-r.Floor.Building.Base)
		break
	}
	return w
}

// windowChoice says which windows may be manned.
type windowChoice bool

const (
	facesAny    windowChoice = false
	facesThreat windowChoice = true
)

// manWindows fills windows one at a time, each time the one that adds most. The guns get the first that face a threat.
func (p *planner) manWindows(place *terrain.Place, threats []terrain.Threat, choice windowChoice) {
	free := p.windowsOf(place, threats)
	if choice == facesThreat {
		free = slices.DeleteFunc(free, func(w *window) bool { return w.covers == 0 })
	}
	var manned []*window
	for !p.full() {
		free = slices.DeleteFunc(free, func(w *window) bool { return !p.usable(w.at) })
		if len(free) == 0 {
			return
		}
		best := least(free, func(w *window) float64 { return p.windowCost(w, manned) })
		manned = append(manned, best)
		if best.covers > 0 {
			const gunners = true
			p.nextIsNearestOf(best.at, gunners)
		} else {
			p.nextIsNearest(best.at)
		}
		p.give(best.at, 1, best.watch)
	}
}

// windowCost is lowest for a window that faces a threat, is high up, has a view, and is unlike those already manned.
func (p *planner) windowCost(w *window, manned []*window) float64 {
	const (
		facingGain    = 6.5
		storeyGain    = 0.3
		blindCost     = 3
		sameRoomCost  = 0.8
		sameFloorCost = 0.2
	)
	cost := -geom.Mul(facingGain, w.covers) - geom.Mul(storeyGain, float64(min(2, w.room.Floor.Level)))
	if p.Map.Sight(p.Map.EyeAt(w.at, chestM), w.watch) == 0 {
		cost += blindCost
	}
	for _, other := range manned {
		likeness := max(0, w.out.Dot(other.out))
		if other.room == w.room {
			likeness += sameRoomCost
		}
		if other.room.Floor == w.room.Floor {
			likeness += sameFloorCost
		}
		cost += likeness
	}
	return cost
}
