package gunnery

import (
	"iter"
	"math"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
)

// farEnoughM stands for any distance that is too great to matter.
const farEnoughM = 100.0

// friendsIn yields everyone of his side who is in a box, and some who are not.
func (g *Gunner) friendsIn(box geom.Box) iter.Seq[*world.Entity] {
	return g.world.All.Around(box, g.self.Friends())
}

// nearestFriendTo counts a friend anywhere in the building that is fired on as at no distance.
func (g *Gunner) nearestFriendTo(at terrain.Eye) float64 {
	nearestM := farEnoughM
	for friend := range g.friendsIn(geom.Around(at.Flat(), farEnoughM)) {
		if friend == g.self || friend.Health == event.Killed || friend.IsDrone() {
			continue
		}
		if !friend.Pos.Within(at.Flat(), farEnoughM) || !g.keepsTrackOf(friend) {
			continue
		}
		if friend.Room != nil && friend.Room.Floor.Building == at.Building() {
			return 0
		}
		nearestM = min(nearestM, friend.Pos.Dist(at.Flat()))
	}
	return nearestM
}

// keepsTrackOf reports whether a soldier knows where a friend is. He loses other units in the dark and in smoke.
func (g *Gunner) keepsTrackOf(friend *world.Entity) bool {
	if g.eyes.IsComrade(friend) {
		return true
	}
	w := g.world
	inRange := g.self.Pos.Within(w.Where(g.self, friend), w.SightM(g.self)*w.Light(g.self))
	return inRange && w.Haze(g.self, w.Eye(g.self), w.Eye(friend)) > 0
}

// Safe distances from the line of fire. Across a room, an aimed shot can pass closer to someone who must be spared.
const (
	friendClearM = 0.6
	sparedClearM = 2.5
	closeClearM  = 0.8
)

// margins is how far a line of fire passes from the nearest of each kind of person whom a soldier knows of.
type margins struct {
	friendM, civilianM, prisonerM float64
	// neededM is how much the last two must have.
	neededM float64
}

func (r margins) spares() bool { return r.civilianM >= r.neededM && r.prisonerM >= r.neededM }

func (r margins) safe() bool { return r.friendM >= friendClearM && r.spares() }

// lineIsClear adds the conditions that no friend, and no civilian or prisoner that he knows of, is in the line of fire.
func (g *Gunner) lineIsClear(to terrain.Eye) bool {
	r := g.clearances(g.world.Eye(g.self), to)
	choice := g.choice.AtLeast(friendClear, r.friendM, friendClearM).AtLeast(civilianClear, r.civilianM, r.neededM)
	if g.eyes.Pool.HasPrisoners {
		choice.AtLeast(prisonerClear, r.prisonerM, r.neededM)
	}
	return choice.Open()
}

// Masked reports whether he would be firing, but for a civilian or a prisoner in the way.
func (g *Gunner) Masked() bool { return g.masked != nil && !g.firing() }

// ClearFrom reports whether he could see the enemy who is masked from another spot, and safely fire on him.
func (g *Gunner) ClearFrom(at geom.Pos) bool {
	from := g.world.Map.BodyAt(at, event.Standing).Head()
	to := g.world.Eye(g.masked)
	return g.world.Map.Sight(from, to) > 0 && g.clearances(from, to).safe()
}

func (g *Gunner) clearances(from, to terrain.Eye) margins {
	line := newLineOfFire(from, g.ownEye(to), g.world.Values.SafetyAngleDeg)
	r := margins{friendM: g.friendClearance(&line), civilianM: farEnoughM, prisonerM: farEnoughM, neededM: sparedClearM}
	if line.lengthM <= pointBlankM {
		r.neededM = closeClearM
	}
	if !g.eyes.Pool.HasPrisoners && g.world.Now-g.eyes.Pool.CivilianSeen >= civilianFor {
		return r
	}
	for c := range g.eyes.Pool.Around(g.world.Reaching(line.box), 0) {
		civilian := c.Kind == event.BlipCivilian && g.world.Now-c.Seen < civilianFor
		if !civilian && !c.Prisoner {
			continue
		}
		head := g.ownEye(c.Head)
		switch {
		case !line.box.Contains(head.Flat()):
		case civilian:
			r.civilianM = min(r.civilianM, line.clearance(head, roundsSpread))
		default:
			r.prisonerM = min(r.prisonerM, line.clearance(head, roundsSpread))
		}
	}
	return r
}

func (g *Gunner) friendClearance(line *lineOfFire) float64 {
	nearestM := farEnoughM
	for friend := range g.friendsIn(line.box) {
		at := g.world.Where(g.self, friend)
		if !line.box.Contains(at) || !line.passes(at) {
			continue
		}
		if line.asideM(at) >= nearestM || friend == g.self || !friend.Fit() || friend.Carrier != nil ||
			friend.IsShip() ||
			friend.IsDrone() {
			continue
		}
		head := g.ownEye(g.world.Eye(friend))
		clearM := line.clearance(head, line.friendsSpread)
		if clearM >= nearestM || !g.keepsTrackOf(friend) {
			continue
		}
		// A friend who is behind a wall or down in a hollow is in no danger, unless the line itself all but touches
		// him.
		isSafe := clearM < friendClearM && line.clearance(head, roundsSpread) >= friendClearM &&
			!g.world.Map.InLineOfFire(line.from, head)
		if !isSafe {
			nearestM = clearM
		}
	}
	return nearestM
}

// ownEye returns a point in the soldier's own coordinates, which aboard a ship are hers.
func (g *Gunner) ownEye(e terrain.Eye) terrain.Eye {
	return g.world.Map.EyeFrom(g.self.Pos.Vec, e)
}

// lineOfFire runs from a muzzle to a little beyond the point of aim.
type lineOfFire struct {
	from, to terrain.Eye
	dir      geom.Vec
	lengthM  float64
	box      geom.Box
	// friendsSpread is how much it is widened by, at each metre of range, to keep it safe for friends.
	friendsSpread float64
}

const (
	overshootM = 3.0
	// roundsSpread is how far rounds stray from the line, at each metre of range.
	roundsSpread = 0.008
	// civilianFor is how long a civilian is taken to be where he was seen.
	civilianFor = 5 * event.Second
)

func newLineOfFire(from, to terrain.Eye, safetyAngleDeg float64) lineOfFire {
	const marginM = 10
	flat := geom.Segment{A: from.Flat(), B: to.Flat()}
	friendsSpread := max(roundsSpread, safetyAngleDeg*(math.Pi/180))
	return lineOfFire{
		from:          from,
		to:            to,
		dir:           flat.A.Toward(flat.B),
		lengthM:       max(0.1, flat.Len()),
		box:           flat.Bounds().Grow(marginM + geom.Mul(friendsSpread, flat.Len())),
		friendsSpread: friendsSpread,
	}
}

// passes reports whether a point is beside it, and not behind or beyond.
func (l *lineOfFire) passes(p geom.Vec) bool {
	along := p.Sub(l.from.Flat()).Dot(l.dir)
	return along > 0.2 && along <= l.lengthM+overshootM
}

// asideM returns the least that a friend's clearance can be, from his place on the map alone.
func (l *lineOfFire) asideM(p geom.Vec) float64 {
	way := p.Sub(l.from.Flat())
	return math.Abs(way.Cross(l.dir)) - geom.Mul(way.Dot(l.dir), l.friendsSpread)
}

// clearance returns how far the line passes from a person, less a spread for each metre of range.
func (l *lineOfFire) clearance(head terrain.Eye, spread float64) float64 {
	onAnotherFloor := head.Floor != nil && head.Floor != l.from.Floor && head.Floor != l.to.Floor
	if onAnotherFloor || !l.passes(head.Flat()) {
		return farEnoughM
	}
	way := head.Flat().Sub(l.from.Flat())
	alongM := way.Dot(l.dir)
	aboveM := max(0, geom.Lerp(l.from.Z, l.to.Z, alongM/l.lengthM)-head.Z)
	return max(0, geom.V(way.Cross(l.dir), aboveM).Len()-geom.Mul(alongM, spread))
}
