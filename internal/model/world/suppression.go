package world

import (
	"math"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// suppress shakes those near the point of aim, and a little the rest of a building that is hit from outside.
func (w *World) suppress(shooter *Entity, weapon *catalog.Weapon, at terrain.Eye, threat Threat) {
	v := w.Values
	building := at.Building()
	if building == threat.From.Building() {
		building = nil
	}
	reachM := v.SuppressionM
	if building != nil {
		reachM = max(reachM, 2*building.Place.Radius)
	}

	for e := range w.Near(at.Flat(), reachM) {
		if e.Side == shooter.Side || !e.Fit() {
			continue
		}
		feet := w.Body(e).Feet
		distM := e.Pos.Dist(at.Flat())
		sameLevel := feet.Floor == at.Floor && math.Abs(e.Z-at.Z) < terrain.StoreyM
		switch {
		case distM < v.SuppressionM && sameLevel:
			e.Last.Threat = threat
			e.shake(geom.Mul(1-distM/(2*v.SuppressionM), weapon.Suppression))
		case building != nil && feet.Building() == building && e.Suppression() < v.BuildingMost:
			e.shake(geom.Mul(v.BuildingShare, weapon.Suppression))
		}
	}
}

// shake adds to a person's suppression. A vehicle and those aboard have nowhere to duck.
func (e *Entity) shake(by float64) {
	if e.Afoot() {
		e.Person.Suppression = min(1, e.Person.Suppression+by)
	}
}

// Recover lets a person's suppression fade for a while.
func (w *World) Recover(p *Person, elapsed event.Tick) {
	const strainS = 60.0 // how long being under fire stays with him
	p.Strain = geom.Lerp(p.Strain, p.Suppression, elapsed.Seconds()/strainS)
	p.Suppression = max(0, p.Suppression-w.Values.Recovery*float64(elapsed)/float64(event.Second))
}
