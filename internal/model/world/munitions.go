package world

import (
	"slices"

	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// Fuses, and the time between a mortar's bombs.
const (
	GrenadeFuse = 3 * event.Second
	ChargeFuse  = 12 * event.Second
	bombsApart  = 3 * event.Second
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
	scatterRoll = dice.PurposeOf("scatter")
	blastRoll   = dice.PurposeOf("blast")
)

// munition is one that has been launched and has not gone off.
type munition struct {
	kind     event.Munition
	side     event.Side
	by       *Entity
	at       geom.Pos
	aloftM   float64
	due      event.Tick
	launched event.ID
}

func mortared(m event.Munition) bool { return m == event.MortarBomb || m == event.MortarSmoke }

// KitFor returns the kit that a person draws a munition from: his own, or his side's mortars.
func (w *World) KitFor(p *Entity, m event.Munition) *catalog.Kit {
	if mortared(m) {
		return w.Mortars[p.Side]
	}
	return &p.Kit
}

// Launch has a person throw, lay or call for as many of a munition as there are, up to a count.
func (w *World) Launch(p *Entity, kind event.Munition, count int, aim geom.Pos, cause event.ID) {
	stock := w.KitFor(p, kind).Stock(kind)
	target := w.Map.EyeAt(aim, burstHeightM)
	for i := 0; i < count && *stock > 0; i++ {
		*stock--
		m := munition{kind: kind, side: p.Side, by: p, at: aim, due: w.Now + GrenadeFuse}
		m.launched = w.Log.Add(&event.Launch{Entity: p.ID, Munition: kind, From: w.Eye(p).Round(), To: target.Round()}, cause)
		if kind == event.Charge {
			m.due = w.Now + ChargeFuse
		} else if mortared(kind) {
			m.at, m.due = w.scatter(p, aim.Vec, *stock), w.Now+event.TickAt(w.Values.MortarDelayS)+event.Tick(i)*bombsApart
		}
		w.inFlight = append(w.inFlight, m)
	}
}

// scatter returns where a bomb falls. They fall wider if whoever called for them cannot see the place.
func (w *World) scatter(caller *Entity, aim geom.Vec, n int) geom.Pos {
	spreadM := w.Values.MortarSpreadM
	seen := w.Map.EyeAt(aim.On(geom.Ground), 2)
	if b := w.Map.BuildingAt(aim); b != nil {
		seen.Z = b.Top() + 2
	}
	if w.Map.Sight(w.Map.BodyAt(caller.Pos, event.Standing).Head(), seen) == 0 {
		spreadM *= 3
	}
	roll := func(i int) float64 { return w.Dice.Roll(int(caller.ID), scatterRoll, 2*n+i) }
	return aim.Along(geom.Dir(360*roll(0)), spreadM*roll(1)).On(geom.Ground)
}

func (w *World) detonateDue() {
	w.inFlight = slices.DeleteFunc(w.inFlight, func(m munition) bool {
		if m.due <= w.Now {
			w.detonate(m)
		}
		return m.due <= w.Now
	})
}

func (w *World) detonate(m munition) event.ID {
	burst := w.Values.Munitions[m.kind]
	at := w.Map.EyeAt(m.at, burstHeightM+m.aloftM)
	if m.kind == event.Shell {
		burst = w.Values.Munitions[event.Grenade]
	}
	d := &event.Detonation{Munition: m.kind, Side: m.side, At: at.Round(), Radius: burst.RadiusM, Lasts: burst.LastsS}
	if d.Lasts > 0 {
		d.Drift = w.weather.Wind().Scale(groundWind).Round()
		w.clouds = append(w.clouds, cloud{Detonation: d, born: w.Now})
		return w.Log.Add(d, m.launched)
	}
	near := slices.DeleteFunc(slices.Collect(w.Near(m.at.Vec, max(15, shockReach*burst.RadiusM))), func(p *Entity) bool {
		return p.Health == event.Killed || p.Carrier != nil || p.IsShip() || p.Outside != nil || m.aloftM > burst.RadiusM || p.Z-at.Z > burst.RadiusM+3*terrain.StoreyM
	})
	slices.SortFunc(near, func(a, b *Entity) int { return int(a.ID - b.ID) })
	for _, p := range near {
		closeness := max(0, 1-p.Pos.Dist(m.at.Vec)/burst.RadiusM)
		chance := geom.Round(burst.Hurts*closeness*w.reaches(m, at, p)*w.Values.Target[p.Stance], 3)
		if chance > 0 {
			d.Exposed = append(d.Exposed, event.Exposure{Entity: p.ID, Chance: chance, Hit: w.blastRoll(m, p)(hitRoll) < chance})
		}
	}
	id := w.Log.Add(d, m.launched)
	if m.by != nil && !mortared(m.kind) {
		m.by.Bang = id
	}
	for _, p := range near {
		if p.Side != m.side && w.reaches(m, at, p) > 0 {
			p.shake(1 - p.Pos.Dist(m.at.Vec)/max(30, shockReach*burst.RadiusM))
			p.Threat = Threat{at, w.Now, id}
		}
	}
	for _, e := range d.Exposed {
		if e.Hit {
			w.hitByBlast(w.Entity(e.Entity), m, id)
		}
	}
	if m.kind == event.Charge {
		w.Map = w.Map.Breached(d.At.Flat(), d.Radius)
		w.Breaches++
	}
	return id
}

func (w *World) blastRoll(m munition, p *Entity) func(dice.Purpose) float64 {
	return func(purpose dice.Purpose) float64 { return w.Dice.Roll(int(p.ID), blastRoll+purpose, int(m.due)) }
}

// reaches returns the share of a burst that walls and roofs let through to someone.
func (w *World) reaches(m munition, at terrain.Eye, p *Entity) float64 {
	if at.Floor != nil {
		return event.Truth(p.Room == w.Map.RoomAt(m.at))
	}
	if b := w.Map.BuildingAt(m.at.Vec); b != nil {
		return roofLets * event.Truth(p.Room != nil && p.Room.Floor == b.Floors[len(b.Floors)-1])
	}
	return w.Map.Shown(at, w.Body(p))
}

func (w *World) hitByBlast(p *Entity, m munition, cause event.ID) {
	splinters := Weapon{Damage: 0.5, Pierce: 0.1}
	effect, kill := w.harmBy(&splinters, p, w.blastRoll(m, p))
	w.harm(p, effect, kill, m.side, cause)
}
