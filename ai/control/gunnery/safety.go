package gunnery

import (
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
)

// farEnoughM stands for any distance that is too great to matter.
const farEnoughM = 100.0

// Friends is everyone on a side, each with his unit's pool.
type Friends struct {
	world.Roll
	Pools []*knowledge.Pool
}

// nearestFriendTo counts a friend anywhere in the building that is fired on as at no distance.
func (g *Gunner) nearestFriendTo(at terrain.Eye) float64 {
	nearest := farEnoughM
	for i, friend := range g.Friends.Around(geom.Around(at.Flat(), farEnoughM)) {
		if !friend.Pos.Within(at.Flat(), farEnoughM) || friend == g.Entity || friend.Health == event.Killed || !g.keepsTrackOf(i) {
			continue
		}
		if friend.Room != nil && friend.Room.Floor.Building == at.Building() {
			return 0
		}
		nearest = min(nearest, friend.Pos.Dist(at.Flat()))
	}
	return nearest
}

// keepsTrackOf reports whether a soldier knows where the i-th friend is. He loses other units in the dark and in smoke.
func (g *Gunner) keepsTrackOf(i int) bool {
	w := g.World
	friend := g.Friends.Entities[i]
	return g.Friends.Pools[i] == g.Pool || g.Pos.Within(w.Where(g.Entity, friend), w.Values.SightM*w.Light(g.Entity)) && w.Haze(w.Eye(g.Entity), w.Eye(friend)) > 0
}

// Safe distances from the line of fire. Across a room, an aimed shot can pass closer to someone who must be spared.
const (
	friendClearM = 0.6
	sparedClearM = 2.5
	closeClearM  = 0.8
)

// room is how far a line of fire passes from the nearest of each kind of person whom a soldier knows of.
type room struct {
	friendM, civilianM, prisonerM float64
	// neededM is how much the last two must have.
	neededM float64
}

func (r room) spares() bool { return r.civilianM >= r.neededM && r.prisonerM >= r.neededM }

func (r room) safe() bool { return r.friendM >= friendClearM && r.spares() }

// lineIsClear adds the conditions that no friend, and no civilian or prisoner that he knows of, is in the line of fire.
func (g *Gunner) lineIsClear(to terrain.Eye) bool {
	r := g.clearances(g.World.Eye(g.Entity), to)
	b := g.Ballot.AtLeast(friendClear, r.friendM, friendClearM).AtLeast(civilianClear, r.civilianM, r.neededM)
	if g.Pool.HasPrisoners {
		b.AtLeast(prisonerClear, r.prisonerM, r.neededM)
	}
	return b.Open()
}

// Masked reports whether he would be firing, but for a civilian or a prisoner in the way.
func (g *Gunner) Masked() bool { return g.masked != nil && !g.firing() }

// ClearFrom reports whether he could see the enemy who is masked from another spot, and safely fire on him.
func (g *Gunner) ClearFrom(at geom.Pos) bool {
	from := g.World.Map.BodyAt(at, event.Standing).Head()
	to := g.World.Eye(g.masked)
	return g.World.Map.Sight(from, to) > 0 && g.clearances(from, to).safe()
}

func (g *Gunner) clearances(from, to terrain.Eye) room {
	line := newLineOfFire(from, g.ownEye(to))
	r := room{friendM: g.friendClearance(&line), civilianM: farEnoughM, prisonerM: farEnoughM, neededM: sparedClearM}
	if line.lengthM <= pointBlankM {
		r.neededM = closeClearM
	}
	if !g.Pool.HasPrisoners && g.World.Now-g.Pool.CivilianSeen >= civilianFor {
		return r
	}
	for c := range g.Pool.Around(g.World.Reaching(line.box), 0) {
		civilian := c.Kind == event.BlipCivilian && g.World.Now-c.Seen < civilianFor
		if !civilian && !c.Prisoner {
			continue
		}
		head := g.ownEye(c.Head)
		switch {
		case !line.box.Contains(head.Flat()):
		case civilian:
			r.civilianM = min(r.civilianM, line.clearance(head))
		default:
			r.prisonerM = min(r.prisonerM, line.clearance(head))
		}
	}
	return r
}

func (g *Gunner) friendClearance(line *lineOfFire) float64 {
	nearestM := farEnoughM
	for i, friend := range g.Friends.Around(line.box) {
		at := g.World.Where(g.Entity, friend)
		if !line.box.Contains(at) || !line.passes(at) {
			continue
		}
		if friend == g.Entity || !friend.Fit() || friend.Carrier != nil || friend.IsShip() {
			continue
		}
		clearM := line.clearance(g.ownEye(g.World.Eye(friend)))
		if clearM < nearestM && g.keepsTrackOf(i) {
			nearestM = clearM
		}
	}
	return nearestM
}

// ownEye returns a point in the soldier's own coordinates, which aboard a ship are hers.
func (g *Gunner) ownEye(e terrain.Eye) terrain.Eye { return g.World.Map.EyeFrom(g.Pos.Vec, e) }

// lineOfFire runs from a muzzle to a little beyond the point of aim.
type lineOfFire struct {
	from, to terrain.Eye
	dir      geom.Vec
	lengthM  float64
	box      geom.Box
}

const (
	overshootM = 3.0
	// civilianFor is how long a civilian is taken to be where he was seen.
	civilianFor = 5 * event.Second
)

func newLineOfFire(from, to terrain.Eye) lineOfFire {
	flat := geom.Segment{A: from.Flat(), B: to.Flat()}
	return lineOfFire{from: from, to: to, dir: flat.A.Toward(flat.B), lengthM: max(0.1, flat.Len()), box: flat.Bounds().Grow(10)}
}

// passes reports whether a point is beside it, and not behind or beyond.
func (l *lineOfFire) passes(p geom.Vec) bool {
	along := p.Sub(l.from.Flat()).Dot(l.dir)
	return along > 0.2 && along <= l.lengthM+overshootM
}

// clearance returns how far the line passes from a person, less the spread of the rounds at that range.
func (l *lineOfFire) clearance(head terrain.Eye) float64 {
	const spread = 0.008
	way := head.Flat().Sub(l.from.Flat())
	along := way.Dot(l.dir)
	if !l.passes(head.Flat()) || head.Floor != nil && head.Floor != l.from.Floor && head.Floor != l.to.Floor {
		return farEnoughM
	}
	above := max(0, geom.Lerp(l.from.Z, l.to.Z, along/l.lengthM)-head.Z)
	return max(0, geom.V(way.Cross(l.dir), above).Len()-geom.Mul(along, spread))
}
