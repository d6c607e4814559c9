package world

import (
	"cmp"
	"slices"

	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

const (
	bombsApart   = 3 * event.Second
	burstHeightM = 0.5
	// A burst shakes those within this many times its radius.
	shockReach = 2.5
	// roofLets is the share of a bomb's effect that reaches the floor beneath a roof.
	roofLets = 0.2
	// Smoke keeps to the ground, where the wind is this share of its full speed.
	groundWind = 0.12
)

var (
	scatterRoll = dice.PurposeOf("scatter")
	blastRoll   = dice.PurposeOf("blast")
)

// splinters is what a burst is to a vehicle that it hits.
var splinters = &catalog.Weapon{Damage: 0.5, Pierce: 0.1}

// munition is one that has been launched and has not gone off.
type munition struct {
	entry *catalog.Munition
	side  event.Side
	// thrower is whoever threw it or laid it, or nil.
	thrower  *Entity
	at       geom.Pos
	aloftM   float64
	due      event.Tick
	launched event.ID
}

// Launch has a person throw, lay or call for as many of a munition as there are, up to a count.
func (w *World) Launch(e *Entity, use catalog.Use, count int, aim geom.Pos, cause event.ID) {
	entry := e.Person.Loadout[use]
	kit := &e.Person.Kit
	if use.FromMortar() {
		kit = w.Mortars[e.Side]
	}

	for i := range min(count, kit[use]) {
		kit[use]--
		launch := &event.Launch{
			Entity:   e.ID,
			Munition: entry.Name,
			From:     w.Locate(w.Eye(e).Vec3),
			To:       w.Locate(w.Map.EyeAt(aim, burstHeightM).Vec3),
		}
		m := munition{entry: entry, side: e.Side, launched: w.Log.Add(launch, cause)}
		if use.FromMortar() {
			m.at = w.scatter(e, aim.Vec, kit[use])
			m.due = w.Now + event.TickAt(w.Values.MortarDelayS) + event.Tick(i)*bombsApart
		} else {
			m.thrower = e
			m.at = aim
			m.due = w.Now + event.TickAt(entry.FuseS)
		}
		w.inFlight = append(w.inFlight, m)
	}
}

// scatter returns where the n-th bomb falls. They fall wider if whoever called for them cannot see the place.
func (w *World) scatter(caller *Entity, aim geom.Vec, n int) geom.Pos {
	const seenAtM = 2 // above the ground, or the roof
	seen := w.Map.EyeAt(aim.On(geom.Ground), seenAtM)
	if b := w.Map.BuildingAt(aim); b != nil {
		seen.Z = b.Top() + seenAtM
	}
	spreadM := w.Values.MortarSpreadM
	if w.Map.Sight(w.Map.BodyAt(caller.Pos, event.Standing).Head(), seen) == 0 {
		spreadM *= 3
	}

	direction := geom.Dir(360 * w.Dice.Roll(int(caller.ID), scatterRoll, 2*n))
	distM := spreadM * w.Dice.Roll(int(caller.ID), scatterRoll, 2*n+1)
	return aim.Along(direction, distM).On(geom.Ground)
}

func (w *World) detonateDue() {
	due := func(m munition) bool { return m.due <= w.Now }
	for _, m := range w.inFlight {
		if due(m) {
			w.detonate(m)
		}
	}
	w.inFlight = slices.DeleteFunc(w.inFlight, due)
}

func (w *World) detonate(m munition) event.ID {
	at := w.Map.EyeAt(m.at, burstHeightM+m.aloftM)
	burst := &event.Detonation{
		Munition: m.entry.Name,
		Side:     m.side,
		At:       w.Locate(at.Vec3),
		Radius:   m.entry.RadiusM,
		Lasts:    m.entry.LastsS,
	}
	if m.entry.MakesSmoke() {
		burst.Drift = w.Wind().Scale(groundWind).Round()
		w.air.clouds = append(w.air.clouds, cloud{burst: burst, born: w.Now, origin: at.Round().Flat()})
		return w.Log.Add(burst, m.launched)
	}

	near := w.withinShock(m, at)
	burst.Exposed = w.rollExposures(m, at, near)
	id := w.Log.Add(burst, m.launched)
	if m.thrower != nil {
		m.thrower.Person.Bang = id
	}

	const leastShockM = 30
	for _, e := range near {
		if e.Side != m.side && w.reaches(m, at, e) > 0 {
			e.shake(1 - e.Pos.Dist(m.at.Vec)/max(leastShockM, shockReach*m.entry.RadiusM))
			e.Last.Threat = Threat{From: at, At: w.Now, Event: id}
		}
	}
	for _, exposure := range burst.Exposed {
		if exposure.Hit {
			e := w.Entity(exposure.Entity)
			effect, kill := w.harmBy(splinters, e, w.blastRoller(m, e))
			w.harm(e, effect, kill, m.side, id)
		}
	}
	if m.entry.Use() == catalog.Charge {
		w.Map = w.Map.Breached(at.Round().Flat(), burst.Radius)
		w.Breaches++
	}
	return id
}

// withinShock lists, in order of id, those whom a burst could hurt or shake.
func (w *World) withinShock(m munition, at terrain.Eye) []*Entity {
	const leastM = 15
	radiusM := m.entry.RadiusM
	if m.aloftM > radiusM {
		return nil
	}
	var near []*Entity
	for e := range w.Near(m.at.Vec, max(leastM, shockReach*radiusM)) {
		immune := e.Health == event.Killed || e.Carrier != nil || e.IsShip() || e.Outside != nil
		farAbove := e.Z-at.Z > radiusM+3*terrain.StoreyM
		if !immune && !farAbove {
			near = append(near, e)
		}
	}
	slices.SortFunc(near, func(a, b *Entity) int { return cmp.Compare(a.ID, b.ID) })
	return near
}

func (w *World) rollExposures(m munition, at terrain.Eye, near []*Entity) []event.Exposure {
	var exposed []event.Exposure
	for _, e := range near {
		closeness := max(0, 1-e.Pos.Dist(m.at.Vec)/m.entry.RadiusM)
		chance := geom.Round(m.entry.Hurts*closeness*w.reaches(m, at, e)*w.Values.Target[e.Stance], 3)
		if chance > 0 {
			hit := w.blastRoller(m, e)(hitRoll) < chance
			exposed = append(exposed, event.Exposure{Entity: e.ID, Chance: chance, Hit: hit})
		}
	}
	return exposed
}

func (w *World) blastRoller(m munition, e *Entity) roller {
	return func(purpose dice.Purpose) float64 {
		return w.Dice.Roll(int(e.ID), blastRoll+purpose, int(m.due))
	}
}

// reaches returns the share of a burst that walls and roofs let through to someone.
func (w *World) reaches(m munition, at terrain.Eye, e *Entity) float64 {
	if at.Floor != nil { // indoors, it fills its own room and no other
		if e.Room == w.Map.RoomAt(m.at) {
			return 1
		}
		return 0
	}
	roofed := w.Map.BuildingAt(m.at.Vec)
	if roofed == nil {
		return w.Map.Unshielded(at, w.Body(e))
	}
	topFloor := roofed.Floors[len(roofed.Floors)-1]
	if e.Room != nil && e.Room.Floor == topFloor {
		return roofLets
	}
	return 0
}

// IsDueNear reports whether something has been thrown, and is about to go off within a distance of a point.
func (w *World) IsDueNear(at geom.Vec, withinM float64) bool {
	return slices.ContainsFunc(w.inFlight, func(m munition) bool {
		return m.thrower != nil && m.at.Within(at, withinM)
	})
}
