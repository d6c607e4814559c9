package vehicle

import (
	"math"
	"slices"

	"hotwash/ai/control/decision"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// On a bridge or a forest road, a vehicle cannot drive round another. Instead one pulls in to the side, backing up as
// far as it must to find space, and the other squeezes past. Both measure their offsets in metres to the right of the
// passing vehicle's path.

const (
	// Hulls pass with hullGapM between them, and may overhang the edge of the road by overhangM.
	hullGapM  = 0.3
	overhangM = 0.3
	// A vehicle moves sideways by steps of sideStepM up to widestM, over rampM of road.
	sideStepM = 0.2
	widestM   = 6.0
	rampM     = 8.0
	// probeM is the spacing of the points at which the road is tested along its length.
	probeM = 2.0
	// A vehicle that has pulled in waits for oncoming traffic within oncomingM, unless that traffic has stood still for
	// waitLimit.
	oncomingM = 60.0
	waitLimit = 45 * event.Second
)

// layby is the state of a vehicle that is pulling in to the side of the road, or waiting there to be passed.
type layby struct {
	// passer is the vehicle that it is making way for.
	passer   *Pilot
	reverses bool
	// resume is the rest of its own path, to take up again afterwards. It is nil if the vehicle has been told to halt.
	resume geom.Path
}

// besidePath returns the point at a distance along a path and to the right of it, and the path's direction there.
func besidePath(path geom.Path, alongM, rightM float64) (at, dir geom.Vec) {
	dir = path.At(alongM - probeM).Toward(path.At(alongM + probeM))
	return path.At(alongM).Along(dir.Right(), rightM), dir
}

// fits reports whether the ground would bear the vehicle all along a stretch beside a path.
func (p *Pilot) fits(path geom.Path, fromM, toM, rightM float64) bool {
	for d := fromM; d < toM+probeM; d += probeM {
		at, dir := besidePath(path, min(d, toM), rightM)
		if !p.hasFooting(at, dir) {
			return false
		}
	}
	return true
}

func (p *Pilot) hasFooting(at, dir geom.Vec) bool {
	m := p.world.Map
	halfWidthM := p.Platform.HalfWidthM
	for _, side := range [...]float64{-1, 0, 1} {
		wheel := at.Along(dir.Right(), geom.Mul(side, halfWidthM-overhangM))
		flank := at.Along(dir.Right(), geom.Mul(side, halfWidthM+hullGapM))
		if p.impassable(wheel) || !m.Bounds().Contains(flank) || m.BuildingAt(flank) != nil {
			return false
		}
	}
	wall, walled := m.NearestWall(at)
	if walled && wall.Dist(at) < halfWidthM+hullGapM+probeM/2 {
		return false
	}
	return m.OnRoad(at) || p.canDriveTo(at)
}

// bendAlong returns a path that begins at start, and then runs rightM to the right of a stretch of another path.
func bendAlong(start geom.Vec, path geom.Path, fromM, toM, rightM float64) geom.Path {
	way := geom.Path{start}
	for d := fromM; d < toM+probeM; d += probeM {
		at, _ := besidePath(path, min(d, toM), rightM)
		way = append(way, at)
	}
	return way
}

// passable reports whether a path keeps to ground that the vehicle can cross, and has no point for which barred is
// true.
func (p *Pilot) passable(way geom.Path, barred func(geom.Vec) bool) bool {
	const stepM = 0.5
	for d, lengthM := stepM, way.Len(); d < lengthM+stepM; d += stepM {
		at := way.At(d)
		if p.impassable(at) || barred(at) {
			return false
		}
	}
	return true
}

// canMakeWay reports whether this is a ground vehicle that its AI crew is able and free to move.
func (p *Pilot) canMakeWay() bool {
	underOwnPower := p.Self.Fit() && !p.Self.Immobile()
	return !p.Platform.Flies() && underOwnPower && !p.steered && p.Self.Outside == nil
}

// isMakingWay reports whether it is pulling in or has done so. One that is hit on its way is only an obstacle.
func (p *Pilot) isMakingWay() bool { return p.drive.layby != nil && p.canMakeWay() }

func (p *Pilot) pulledIn() bool { return p.drive.layby != nil && p.drive.atM >= p.path.Len() }

// waitsOnLayby reports whether the vehicle is still pulling in to the side of the road, or is queued behind one that
// is.
func (p *Pilot) waitsOnLayby() bool {
	for range p.fleet.Pilots { // the loop is bounded, because vehicles may block each other in a cycle
		if p.isMakingWay() {
			return !p.pulledIn()
		}
		p = p.fleet.pilotOf(p.drive.blocker)
		if p == nil || p.Arrived || !p.canMakeWay() {
			break
		}
	}
	return false
}

// offerToMakeWay offers to pull in for a vehicle that cannot get past, or to wait for it. It reports whether it offered
// anything.
func (p *Pilot) offerToMakeWay(choice *decision.Choice) bool {
	if (p.drive.layby == nil || p.pulledIn()) && p.speedMps == 0 && p.canMakeWay() {
		p.considerMakingWay()
	}
	if p.drive.layby != nil {
		p.watchTheRoad()
	}
	if p.drive.layby != nil && !p.stillInTheWay() {
		p.pullOut()
	}
	switch {
	case p.drive.layby == nil:
		return false
	case p.pulledIn():
		choice.Offer(waitToBePassed).Given(noRoomToPass, true)
	default:
		choice.Offer(makeWay).Given(noRoomToPass, true)
	}
	return true
}

func (p *Pilot) considerMakingWay() {
	passer, mutual := p.whoMustPass()
	if passer == nil || p.drive.hemmedIn == p.standsWith(passer) {
		return
	}
	way := p.findLayby(passer)
	if way == nil {
		return
	}
	// When each blocks the other, the one that is clearly nearer to a passing place gives way. Otherwise it is
	// whichever thinks of it first.
	if mutual && passer.canMakeWay() {
		theirs := passer.findLayby(p)
		if theirs != nil && theirs.Len() < way.Len()-probeM {
			return
		}
	}
	resume := p.path.From(p.Self.Pos.Vec)
	if p.drive.layby != nil {
		resume = p.drive.layby.resume
	}
	backwards := p.Self.Facing.Dot(way[0].Toward(way.At(rampM))) < 0
	p.drive.layby = &layby{passer: passer, reverses: backwards, resume: resume}
	p.Arrived = false
	p.ProgressedAt = p.world.Now
	p.tries = min(p.tries, maxTries-1)
	p.follow(way)
}

// standsWith returns where this vehicle is, and where another is.
func (p *Pilot) standsWith(other *Pilot) [2]geom.Vec {
	return [2]geom.Vec{p.Self.Pos.Vec, other.Self.Pos.Vec}
}

// whoMustPass returns the vehicle that this one is holding up, if any, and whether each is as much in the other's way.
func (p *Pilot) whoMustPass() (passer *Pilot, mutual bool) {
	for _, other := range p.fleet.Pilots {
		if other == p {
			continue
		}
		if other.isMakingWay() {
			if p.mustFollowSuit(other) {
				return other.drive.layby.passer, false
			}
			continue
		}
		if other.drive.blocker != p.Self || other.AtRest() {
			continue
		}

		parkedByFriend := p.AtRest() && other.Self.Side == p.Self.Side
		if other.drive.stuck && (p.pulledIn() || parkedByFriend) {
			return other, false
		}
		noseToNose := !p.Arrived && p.drive.blocker == other.Self
		if noseToNose && (other.drive.stuck || p.drive.stuck) {
			return other, true
		}
	}
	return nil, false
}

// mustFollowSuit reports whether this vehicle is in line with another that is making way, and so must make way too.
func (p *Pilot) mustFollowSuit(o *Pilot) bool {
	passer := o.drive.layby.passer
	backsIntoUs := o.drive.blocker == p.Self && !o.pulledIn()
	switch {
	case passer == p:
		return false
	case p.AtRest() || p.pulledIn():
		return backsIntoUs
	}
	return (backsIntoUs || p.drive.blocker == o.Self) && p.meets(passer)
}

// meets reports whether another vehicle is coming the other way.
func (p *Pilot) meets(o *Pilot) bool { return o != p && o.heading().Dot(p.Self.Facing) < 0 }

// heading is the way that a vehicle's path leads from where it is.
func (p *Pilot) heading() geom.Vec { return p.Self.Pos.Toward(p.path.At(p.drive.atM + rampM)) }

// findLayby returns the path to the nearest spot along the passer's route where this vehicle could pull in and let the
// passer by. It returns nil if there is no such spot.
func (p *Pilot) findLayby(passer *Pilot) geom.Path {
	road := passer.path.From(p.Self.Pos.Vec)
	lengthM := p.Platform.NoseM + p.Platform.TailM
	offTheRoadM := p.Platform.HalfWidthM + passer.Platform.HalfWidthM + hullGapM
	for d := rampM + probeM; d+lengthM+passer.Platform.TailM+rampM < road.Len(); d += probeM {
		for _, side := range [...]float64{-1, 1} { // an oncoming vehicle's own right comes first
			rightM, roomy := p.roomToPullIn(passer, road, d, side)
			if !roomy {
				continue
			}
			if p.pulledIn() && math.Abs(rightM) < offTheRoadM {
				continue // its last spot proved too tight, so it now needs one right off the road
			}
			if way := p.wayToLayby(road, d, rightM); way != nil {
				return way
			}
		}
	}
	return nil
}

// roomToPullIn returns how far the vehicle can pull in to one side at a point of a road, and whether that lets the
// passer by. side is 1 for the right and -1 for the left.
func (p *Pilot) roomToPullIn(passer *Pilot, road geom.Path, atM, side float64) (rightM float64, roomy bool) {
	const amplyM = 1.5
	lengthM := p.Platform.NoseM + p.Platform.TailM
	apartM := p.Platform.HalfWidthM + passer.Platform.HalfWidthM + hullGapM + sideStepM
	for offM := apartM + amplyM; offM > 0; offM -= sideStepM {
		rightM = geom.Mul(side, offM)
		if p.fits(road, atM-lengthM, atM+lengthM, rightM) {
			passM := geom.Mul(side, min(0, offM-apartM))
			return rightM, passM == 0 || passer.fits(road, atM-lengthM-probeM, atM+lengthM+probeM, passM)
		}
	}
	return 0, false
}

// wayToLayby returns the way along a road to a spot beside it, or nil if the spot is taken or cannot be got to.
func (p *Pilot) wayToLayby(road geom.Path, atM, rightM float64) geom.Path {
	const straightM = 4.0 // so that it ends up parallel to the road
	way := bendAlong(p.Self.Pos.Vec, road, probeM, max(probeM, atM-straightM-rampM), 0)
	way = append(way, bendAlong(way[0], road, atM-straightM, atM, rightM)[1:]...)
	spot := way[len(way)-1]
	taken := slices.ContainsFunc(p.fleet.Pilots, func(o *Pilot) bool {
		stands := o.drive.layby != nil || o.AtRest() && !o.canMakeWay()
		return o != p && stands && o.Spot().Within(spot, p.Platform.ApartM(o.Platform))
	})
	if taken || !p.passable(way, func(geom.Vec) bool { return false }) {
		return nil
	}
	return way
}

// stillInTheWay reports whether the passer, or any oncoming vehicle nearby, has yet to get past.
func (p *Pilot) stillInTheWay() bool {
	passer, now := p.drive.layby.passer, p.world.Now
	if !p.pulledIn() {
		return !passer.AtRest() && now-p.ProgressedAt < waitLimit
	}
	return slices.ContainsFunc(p.fleet.Pilots, func(other *Pilot) bool {
		if other == p || other.Platform.Flies() || other.drive.layby != nil {
			return false
		}
		if other.AtRest() || now-other.Self.Last.Step > waitLimit {
			return false
		}
		oncoming := other.Self.Pos.Within(p.Self.Pos.Vec, oncomingM) && p.meets(other)
		return (other == passer || oncoming) && other.comesBy(p)
	})
}

// comesBy reports whether the rest of this vehicle's path passes close beside another vehicle.
func (p *Pilot) comesBy(o *Pilot) bool {
	nearestM := math.Inf(1)
	for leg := range p.path.From(p.Self.Pos.Vec).Legs() {
		nearestM = min(nearestM, leg.Dist(o.Self.Pos.Vec))
	}
	return nearestM < p.Platform.NoseM+o.Platform.TailM+probeM
}

// pullOut brakes to a stop, and then leaves the layby and resumes the vehicle's own path.
func (p *Pilot) pullOut() {
	if p.speedMps > 0 {
		p.drive.stopAtM = p.drive.atM
		return
	}
	if p.pulledIn() {
		p.tries = 0
	} else {
		p.tries++
		p.drive.hemmedIn = p.standsWith(p.drive.layby.passer)
	}
	resume := p.drive.layby.resume
	p.drive.layby = nil
	if resume == nil {
		p.path = geom.Path{p.Self.Pos.Vec}
		p.Arrived = true
		return
	}
	p.path = resume
	p.planDrive()
}
