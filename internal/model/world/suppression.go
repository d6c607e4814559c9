package world

import (
	"math"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// beatenZone is the ground that a round may fall on: a stretch of its line on either side of the point of aim.
// Indoors it is only that point, since the round stops in the building.
type beatenZone struct {
	geom.Segment
	aim terrain.Eye
}

func newBeatenZone(weapon *catalog.Weapon, from geom.Vec, aim terrain.Eye) beatenZone {
	at := aim.Flat()
	halfM := min(geom.Mul(0.5, weapon.BeatenZoneM), geom.Mul(0.5, from.Dist(at)))
	if aim.Floor != nil {
		halfM = 0
	}
	dir := from.Toward(at)
	return beatenZone{Segment: geom.Segment{A: at.Along(dir, -halfM), B: at.Along(dir, halfM)}, aim: aim}
}

// reachM returns how far from the point of aim someone can be, and still be within some width of the zone.
func (z beatenZone) reachM(widthM float64) float64 { return geom.Mul(0.5, z.Len()) + widthM }

// isLevelWith reports whether someone is on the floor, or near the height of the ground, that the zone is on.
func (w *World) isLevelWith(z beatenZone, e *Entity) bool {
	return w.Map.Floor(e.Pos.Surface) == z.aim.Floor && math.Abs(e.Z-z.aim.Z) < terrain.StoreyM
}

// suppress shakes those whom a round passes near, and a little the rest of a building that is hit from outside.
// The round has some weight, which is what it would add to a man in the open at the point of aim.
func (w *World) suppress(shooter *Entity, weight float64, zone beatenZone, threat Threat) {
	v := w.Values
	building := zone.aim.Building()
	if building == threat.From.Building() {
		building = nil
	}
	reachM := zone.reachM(v.SuppressionM)
	if building != nil {
		reachM = max(reachM, 2*building.Place.Radius)
	}

	for e := range w.Near(zone.aim.Flat(), reachM) {
		if e.Side == shooter.Side || !e.Fit() {
			continue
		}
		missM := zone.Dist(e.Pos.Vec)
		switch {
		case missM < v.SuppressionM && w.isLevelWith(zone, e):
			e.Last.Threat = threat
			closeness := 1 - missM/v.SuppressionM
			e.shake(weight * closeness * w.vulnerability(e, threat.From))
		case building != nil && w.Body(e).Feet.Building() == building && e.Suppression() < v.BuildingMost:
			e.shake(v.BuildingShare * weight)
		}
	}
}

// vulnerability returns how much fire from a point shakes someone, next to a man in the open who is facing it.
func (w *World) vulnerability(e *Entity, from terrain.Eye) float64 {
	const sameDirection = 0.1 // as a share of the range
	if !e.Afoot() {
		return 0
	}
	// His shelter is measured again only when he has moved, or the fire comes from somewhere else.
	known := &e.Person.shelter
	sameFire := known.from.Within(from.Flat(), sameDirection*e.Pos.Dist(from.Flat()))
	if !sameFire || known.at <= e.Last.Change {
		*known = shelter{from: from.Flat(), at: w.Now, felt: w.shareFelt(e, from)}
	}
	if e.isFlankedFrom(from.Flat()) {
		return known.felt * w.Values.SuppressionFromFlank
	}
	return known.felt
}

// shelter is the share of the fire from one point that a person feels, as it was at one time.
type shelter struct {
	from geom.Vec
	at   event.Tick
	felt float64
}

// shareFelt is less the more cover he has, and least if the fire could not reach him even on his feet.
func (w *World) shareFelt(e *Entity, from terrain.Eye) float64 {
	const outOfReach = 0.3
	cover := w.Cover(from, w.Body(e))
	felt := geom.Lerp(1, w.Values.SuppressionInCover, cover)
	if cover == 1 && w.Map.Unshielded(from, w.Map.BodyAt(e.Pos, event.Standing)) == 0 {
		return felt * outOfReach
	}
	return felt
}

// isFlankedFrom reports whether a point is outside the third of the circle that an entity is facing.
func (e *Entity) isFlankedFrom(p geom.Vec) bool { return e.Pos.Toward(p).Dot(e.Facing) < aheadCos }

// isSideOnTo reports whether a point is neither ahead of an entity nor behind it.
func (e *Entity) isSideOnTo(p geom.Vec) bool {
	return math.Abs(e.Pos.Toward(p).Dot(e.Facing)) < aheadCos
}

// aheadCos is the cosine of the widest angle that counts as straight ahead.
const aheadCos = 0.5

// shockComrades shakes those who are near a man as he falls.
func (w *World) shockComrades(fallen *Entity) {
	const withinM = 25.0
	for e := range w.Near(fallen.Pos.Vec, withinM) {
		if e.Side == fallen.Side && e.Room == fallen.Room && e.Pos.Surface == fallen.Pos.Surface {
			e.shake(w.Values.SuppressionByCasualty * (1 - e.Pos.Dist(fallen.Pos.Vec)/withinM))
		}
	}
}

// shake takes away a share of a person's remaining calm, so each round adds less than the last. A vehicle and those
// aboard have nowhere to duck.
func (e *Entity) shake(share float64) {
	if e.Afoot() {
		e.Person.Suppression = geom.Lerp(e.Person.Suppression, 1, min(1, share))
	}
}

// Recover lets a person's suppression fade for a while.
func (w *World) Recover(p *Person, elapsed event.Tick) {
	const strainS = 60.0 // how long being under fire stays with him
	p.Strain = geom.Lerp(p.Strain, p.Suppression, elapsed.Seconds()/strainS)
	p.Dazed = max(0, p.Dazed-elapsed.Seconds()/w.Values.DazedS)
	p.Suppression = max(p.Dazed, p.Suppression-w.Values.Recovery*float64(elapsed)/float64(event.Second))
}
