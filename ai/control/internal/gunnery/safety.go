package gunnery

import (
	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/known"
	"hotwash/internal/terrain"
	"hotwash/internal/world"
)

// farEnoughM stands for any distance that is too great to matter.
const farEnoughM = 100.0

// Friends is everyone on a side, each with his unit's pool.
type Friends struct {
	world.Roll
	Pools []*known.Pool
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
	w, friend := g.World, g.Friends.Entities[i]
	return g.Friends.Pools[i] == g.Pool || g.Pos.Within(w.Where(g.Entity, friend), w.Values.SightM*w.Light(g.Entity)) && w.Haze(w.Eye(g.Entity), w.Eye(friend)) > 0
}

// lineIsClear adds the conditions that no friend, and no civilian that he knows of, is in the line of fire.
func (g *Gunner) lineIsClear(to terrain.Eye) bool {
	friendM, civilianM := g.clearances(to)
	return g.Ballot.AtLeast(friendClear, friendM, friendClearM).AtLeast(civilianClear, civilianM, civilianClearM).Open()
}

func (g *Gunner) clearances(to terrain.Eye) (friendM, civilianM float64) {
	own := func(e terrain.Eye) terrain.Eye { return g.World.Map.EyeFrom(g.Pos.Vec, e) }
	line := newLineOfFire(g.World.Eye(g.Entity), own(to))
	friendM, civilianM = farEnoughM, farEnoughM
	for i, friend := range g.Friends.Around(line.box) {
		if at := g.World.Where(g.Entity, friend); line.box.Contains(at) && line.passes(at) && friend != g.Entity && friend.Fit() && friend.Carrier == nil && !friend.IsShip() {
			if clearM := line.clearance(own(g.World.Eye(friend))); clearM < friendM && g.keepsTrackOf(i) {
				friendM = clearM
			}
		}
	}
	if g.World.Now-g.Pool.CivilianSeen >= civilianFor {
		return friendM, civilianM
	}
	for c := range g.Pool.Around(g.World.Reaching(line.box), 0) {
		if c.Kind == event.BlipCivilian && g.World.Now-c.Seen < civilianFor && line.box.Contains(own(c.Head).Flat()) {
			civilianM = min(civilianM, line.clearance(own(c.Head)))
		}
	}
	return friendM, civilianM
}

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
	return lineOfFire{from, to, flat.A.Toward(flat.B), max(0.1, flat.Len()), flat.Bounds().Grow(10)}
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
