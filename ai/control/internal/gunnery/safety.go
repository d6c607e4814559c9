package gunnery

import (
	"hotwash/ai/control/internal/senses"
	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/terrain"
)

// farEnoughM stands for any distance that is too great to matter.
const farEnoughM = 100.0

// nearestFriendTo counts a friend anywhere in the building that is fired on as at no distance.
func (g *Gunner) nearestFriendTo(at terrain.Eye) float64 {
	nearest := farEnoughM
	for _, friend := range g.Friends {
		if friend == g.Observer || friend.Health == event.Killed || !friend.Pos.Within(at.Flat(), farEnoughM) || !g.keepsTrackOf(friend) {
			continue
		}
		if friend.Room != nil && friend.Room.Floor.Building == at.Building() {
			return 0
		}
		nearest = min(nearest, friend.Pos.Dist(at.Flat()))
	}
	return nearest
}

// keepsTrackOf reports whether a soldier knows where a friend is. He loses other units in the dark and in smoke.
func (g *Gunner) keepsTrackOf(friend *senses.Observer) bool {
	w := g.World
	return friend.Pool == g.Pool || g.Pos.Within(w.Where(g.Entity, friend.Entity), w.Values.SightM*w.Light(g.Entity)) && w.Haze(w.Eye(g.Entity), w.Eye(friend.Entity)) > 0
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
	for _, friend := range g.Friends {
		if friend != g.Observer && friend.Fit() && friend.Carrier == nil && line.box.Contains(g.World.Where(g.Entity, friend.Entity)) && !friend.IsShip() && g.keepsTrackOf(friend) {
			friendM = min(friendM, line.clearance(own(g.World.Eye(friend.Entity))))
		}
	}
	for i := range g.Pool.Contacts {
		c := &g.Pool.Contacts[i]
		if c.Kind == event.BlipCivilian && g.World.Now-c.Seen < 5*event.Second && line.box.Contains(own(c.Head).Flat()) {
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

const overshootM = 3.0

func newLineOfFire(from, to terrain.Eye) lineOfFire {
	flat := geom.Segment{A: from.Flat(), B: to.Flat()}
	return lineOfFire{from, to, flat.A.Toward(flat.B), max(0.1, flat.Len()), flat.Bounds().Grow(10)}
}

// clearance returns how far the line passes from a person, less the spread of the rounds at that range.
func (l *lineOfFire) clearance(head terrain.Eye) float64 {
	const spread = 0.008
	way := head.Flat().Sub(l.from.Flat())
	along := way.Dot(l.dir)
	if along <= 0.2 || along > l.lengthM+overshootM || head.Floor != nil && head.Floor != l.from.Floor && head.Floor != l.to.Floor {
		return farEnoughM
	}
	above := max(0, geom.Lerp(l.from.Z, l.to.Z, along/l.lengthM)-head.Z)
	return max(0, geom.V(way.Cross(l.dir), above).Len()-geom.Mul(along, spread))
}
