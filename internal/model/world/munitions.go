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
	burstHeightM = 0.5
	// A burst shakes those within this many times its radius.
	shockReach = 2.5
	// roofLets is the share of a bomb's effect that reaches the floor beneath a roof.
	roofLets = 0.2
	// Smoke keeps to the ground, where the wind is this share of its full speed.
	groundWind = 0.12
)

var (
	shellRoll = dice.PurposeOf("shell")
	blastRoll = dice.PurposeOf("blast")
)

// munition is one that has been launched and has not gone off.
type munition struct {
	entry *catalog.Munition
	side  event.Side
	// thrower is whoever threw it or laid it, or nil.
	thrower *Entity
	// victim is what it is set off by or flown into, or nil.
	victim *Entity
	// field is the minefield that it is part of, or nil.
	field *terrain.Obstacle
	// isAimed is set for a shell that comes in flat, and so not through a roof.
	isAimed bool
	// lane is the way that it opens through any obstacles.
	lane     geom.Segment
	at       geom.Pos
	aloftM   float64
	due      event.Tick
	launched event.ID
}

// Launch has a person throw or lay one of a munition, if he has one.
func (w *World) Launch(e *Entity, use catalog.Use, aim geom.Pos, cause event.ID) {
	if e.Person.Kit[use] == 0 {
		return
	}

	e.Person.Kit[use]--
	entry := e.Person.Loadout[use]
	launched := w.Log.Add(w.launchOf(e, entry, aim), cause)
	if entry.Forms != "" {
		w.layObstacle(e, entry, aim.Vec, launched)
		return
	}

	m := munition{entry: entry, side: e.Side, thrower: e, at: aim, launched: launched}
	m.due = w.Now + event.TickAt(entry.FuseS)
	if entry.Delivery == catalog.Laid {
		m.lane = laneBlownBy(entry, e.Pos.Vec, aim.Vec)
	}
	if entry.ClearsM > 0 {
		m.at = m.lane.A.Lerp(m.lane.B, 0.5).On(geom.Ground)
	}
	w.inFlight = append(w.inFlight, m)
}

func (w *World) launchOf(e *Entity, entry *catalog.Munition, aim geom.Pos) *event.Launch {
	return &event.Launch{
		Entity:   e.ID,
		Munition: entry.Name,
		From:     w.Locate(w.Eye(e).Vec3),
		To:       w.Locate(w.Map.EyeAt(aim, burstHeightM).Vec3),
	}
}

// Bomb is one round of a mortar or of artillery.
type Bomb struct {
	Munition *catalog.Munition
	// By fires it. If that is a Battery off the map, he has only called for it.
	By      *Entity
	Battery string
	// It is aimed at one point, and Falls on another.
	Aim, Falls geom.Vec
	FlightS    float64
}

// Lob sends a bomb on its way, and returns the event of that.
func (w *World) Lob(b Bomb, cause event.ID) event.ID {
	launch := w.launchOf(b.By, b.Munition, b.Aim.On(geom.Ground))
	launch.Flight = b.FlightS
	launch.Battery = b.Battery
	launched := w.Log.Add(launch, cause)
	if b.Battery == "" {
		b.By.Last.Shot = w.Now
		b.By.Person.Bang = launched
	}

	w.inFlight = append(w.inFlight, munition{
		entry:    b.Munition,
		side:     b.By.Side,
		at:       b.Falls.On(geom.Ground),
		due:      w.Now + event.TickAt(b.FlightS),
		launched: launched,
	})
	return launched
}

// Dive sets off a drone's warhead where the drone is. The target is what it has flown into, or nil.
func (w *World) Dive(drone, target *Entity, cause event.ID) {
	entry := w.Catalog.Munition(drone.Platform().Warhead)
	launched := w.Log.Add(w.launchOf(drone, entry, drone.Pos), cause)
	w.Lose(drone, event.Spent, launched)
	w.detonate(munition{entry: entry, side: drone.Side, victim: target, at: drone.Pos, due: w.Now, launched: launched})
}

// burstShell has a gun's shell burst at its point of aim, or some metres off.
func (w *World) burstShell(
	shooter *Entity,
	weapon *catalog.Weapon,
	aim terrain.Eye,
	round *event.Fire,
	fired event.ID,
) {
	const (
		onTarget      = 0.5
		leastMissM    = 4.0
		furthestMissM = 14.0
	)
	roll := func(n int) float64 { return w.Dice.Roll(int(shooter.ID), shellRoll, 3*shooter.Arms.fired+n) }
	at := aim.Pos()
	halfRanges := round.Range / weapon.HalfRangeM
	if roll(0) >= onTarget/(1+geom.Mul(halfRanges, halfRanges)) {
		at = at.Along(geom.Dir(360*roll(1)), geom.Lerp(leastMissM, furthestMissM, roll(2))).On(geom.Ground)
	}

	shell := munition{entry: w.Catalog.Munition(weapon.Shell), side: shooter.Side, at: at, launched: fired}
	shell.due = w.Now + event.TickAt(round.Flight)
	shell.isAimed = true
	w.inFlight = append(w.inFlight, shell)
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
	burst := &event.Detonation{Munition: m.entry.Name, Side: m.side, At: w.Locate(at.Vec3), Radius: m.entry.RadiusM}
	switch {
	case m.entry.Lights:
		burst.Lights = m.entry.LastsS
		out := w.Now + event.TickAt(burst.Lights)
		w.air.flares = append(w.air.flares, flare{at: m.at.Vec, radiusM: burst.Radius, out: out})
		return w.Log.Add(burst, m.launched)
	case m.entry.MakesSmoke():
		burst.Lasts = m.entry.LastsS
		burst.Drift = w.Wind().Scale(groundWind).Round()
		smoke := cloud{burst: burst, born: w.Now, origin: at.Round().Flat(), blindsThermal: m.entry.BlindsThermal}
		w.air.clouds = append(w.air.clouds, smoke)
		return w.Log.Add(burst, m.launched)
	default:
		return w.explode(m, at, burst)
	}
}

// explode shakes and hurts those who are near a burst, and opens whatever a charge was laid against.
func (w *World) explode(m munition, at terrain.Eye, burst *event.Detonation) event.ID {
	near := w.withinShock(m, at)
	burst.Exposed = w.rollExposures(m, at, near)
	id := w.Log.Add(burst, m.launched)
	if m.thrower != nil {
		m.thrower.Person.Bang = id
	}
	if m.field != nil {
		w.find(m.victim, m.field, id)
	}

	for _, e := range near {
		w.shakeByBurst(m, Threat{From: at, At: w.Now, Event: id}, e)
	}
	for _, exposure := range burst.Exposed {
		if exposure.Hit {
			e := w.Entity(exposure.Entity)
			effect, kill := w.harmBy(m.blowOn(e), e, w.blastRoller(m, e))
			w.harm(e, effect, kill, m.side, id)
		}
	}

	opened := m.lane.Len() > 0 &&
		w.openLane(m.thrower, terrain.Lane{Segment: m.lane, ClearOfMines: m.entry.ClearsM > 0}, id)
	if m.entry.Use() == catalog.Charge && !opened {
		w.Map = w.Map.Breached(at.Round().Flat(), burst.Radius)
		w.Breaches++
	}
	return id
}

// blowOn returns what the munition brings to bear on something that it hits. Only its victim takes its whole force.
func (m munition) blowOn(e *Entity) blow {
	const bySplinters = 0.3
	if m.victim != nil && e != m.victim {
		return blow{damage: m.entry.Damage, pierce: geom.Mul(bySplinters, m.entry.Pierce)}
	}
	return blow{damage: m.entry.Damage, pierce: m.entry.Pierce, direct: e == m.victim}
}

// shakeByBurst suppresses an enemy whom a burst can reach. A bomb also dazes anyone near it, whatever his cover.
func (w *World) shakeByBurst(m munition, burst Threat, e *Entity) {
	const (
		leastShockM = 30
		dazes       = 0.5
		underARoof  = 0.6
	)
	closeness := 1 - e.Pos.Dist(m.at.Vec)/max(leastShockM, shockReach*m.entry.RadiusM)
	isBomb := m.entry.Use() == catalog.Bomb
	if isBomb && e.Afoot() {
		share := geom.Mul(dazes, closeness)
		if e.Room != nil || w.Map.BunkerAt(e.Pos.Vec) != nil {
			share = geom.Mul(share, underARoof)
		}
		e.Person.Dazed = geom.Lerp(e.Person.Dazed, 1, share)
	}

	if e.Side != m.side && (isBomb || w.reaches(m, burst.From, e) > 0) {
		e.shake(closeness)
		e.Last.Threat = burst
		e.Last.Threat.IsBomb = isBomb
	}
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
		if e == m.victim {
			chance = m.entry.Hurts
		}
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
	if bunker := w.Map.BunkerAt(m.at.Vec); bunker != nil && m.thrower == nil && !m.isAimed {
		if w.Map.BunkerAt(e.Pos.Vec) != nil {
			return roofLets
		}
		return 0
	}

	roofed := w.Map.BuildingAt(m.at.Vec)
	if roofed == nil && w.Map.IsDugIn(e.Pos.Vec) && !w.fallsIntoWorks(m) {
		return min(w.parapetLets(e), w.Map.Unshielded(at, w.Body(e)))
	}
	if roofed == nil {
		return w.Map.Unshielded(at, w.Body(e))
	}
	topFloor := roofed.Floors[len(roofed.Floors)-1]
	if e.Room != nil && e.Room.Floor == topFloor {
		return roofLets
	}
	return 0
}

// fallsIntoWorks reports whether a munition goes off down in a trench or a hole. A grenade rolls down their sides, but
// a bomb bursts where it strikes.
func (w *World) fallsIntoWorks(m munition) bool {
	const nearTheFloorM = 0.9 * terrain.FullDepthM
	isDown := w.Map.Height(m.at.Vec)-w.Map.Z(m.at) >= nearTheFloorM
	return w.Map.IsDugIn(m.at.Vec) && (m.thrower != nil || isDown)
}

// parapetLets returns the most of a burst on the ground that gets past the earth thrown up from a man's hole.
func (w *World) parapetLets(e *Entity) float64 {
	const atFullDepth = 0.04
	depthM := w.Map.Height(e.Pos.Vec) - e.Z
	return geom.Lerp(1, atFullDepth, geom.Clamp(depthM/terrain.FullDepthM, 0, 1))
}

// IsDueNear reports whether something has been thrown, and is about to go off within a distance of a point.
func (w *World) IsDueNear(at geom.Vec, withinM float64) bool {
	return slices.ContainsFunc(w.inFlight, func(m munition) bool {
		return m.thrower != nil && m.at.Within(at, withinM)
	})
}
