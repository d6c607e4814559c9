package map2d

import (
	"fmt"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// A ship is drawn at least minShipPx long. From the scale minPxPerMForDecks, what is on her deck is drawn too.
const (
	minShipPx         = 30.0
	minPxPerMForDecks = 0.7
)

// Decks returns where the ships are at the moment, which is between two frames.
func (m Moment) Decks() geom.Decks {
	decks := m.Frame.Decks()
	for n := 0; m.Before != nil && n < min(len(decks), len(m.Before.Ships)); n++ {
		was := m.Before.Ships[n].Deck()
		now := decks[n]
		decks[n] = geom.Deck{
			Origin:    was.Origin.Lerp(now.Origin, m.Blend),
			Starboard: was.Starboard.Lerp(now.Starboard, m.Blend),
			Ahead:     was.Ahead.Lerp(now.Ahead, m.Blend),
			Up:        was.Up.Lerp(now.Up, m.Blend),
		}
	}
	return decks
}

// Between interpolates a pose between the moment's two frames, and returns its position and its velocity. For someone
// aboard a ship, both are on that ship's plan.
func (m Moment) Between(pose event.Pose) (at geom.Vec3, velocity geom.Vec) {
	at = m.Frame.Berthed(pose).Metres()
	if m.Before == nil || m.Before.Tick >= m.Frame.Tick {
		return at, velocity
	}
	before, present := m.Before.Pose(pose.Entity)
	if !present {
		return at, velocity
	}
	was := m.Before.Berthed(before).Metres()
	if was.Flat().Berth() != at.Flat().Berth() {
		was = m.Before.Decks().From(at.Flat(), was)
	}
	return was.Lerp(at, m.Blend), at.Sub(was).Flat().Scale(1 / (m.Frame.Tick - m.Before.Tick).Seconds())
}

// Float puts the ships where they are at a moment. Call it before Draw, which otherwise shows them where they start.
func (v *Map) Float(m Moment) {
	decks := m.Decks()
	if decks != nil && len(decks) == len(v.ground.Ships) {
		v.decks = decks
	}
}

// drawShips draws the ships' hulls and decks, as part of the ground.
func (v *Map) drawShips() {
	c := v.canvas
	for _, s := range v.ground.Ships {
		hull := v.hullOf(s)
		c.Path(canvas.Closed(hull), 3, theme.Window)
		c.Polygon(hull, theme.Road.Mix(theme.Friendly, 0.12))
		if v.PxPerM < minPxPerMForDecks {
			continue
		}
		if s.FlightDeck {
			c.Ring(v.ToScreen(s.Spot), 4*v.PxPerM, max(1, 0.5*v.PxPerM), theme.Focus)
		}
		for _, w := range s.Cargo {
			c.Polygon(geom.Polygon(w.Path).Map(v.ToScreen), theme.Building.Mix(theme.Window, 0.55))
		}
		for _, b := range s.Houses {
			c.Polygon(b.Outline.Map(v.ToScreen), theme.Building)
		}
	}
}

// hullOf returns a ship's outline on the screen.
func (v *Map) hullOf(s *terrain.Ship) geom.Polygon {
	size := s.Outline.Bounds().Size().Scale(v.PxPerM)
	middle := geom.Berth(s.Berth())
	return s.Outline.Map(func(p geom.Vec) geom.Vec {
		local := s.Local(p)
		return v.ToScreen(middle.Add(geom.V(local.X*max(1, minShipPx/4/size.X), local.Y*max(1, minShipPx/size.Y))))
	})
}

// markShips outlines each known ship in her side's colour, and draws the highlines between ships.
func (v *Map) markShips(m Moment) {
	for n, pose := range m.Frame.Ships[:min(len(m.Frame.Ships), len(v.ground.Ships))] {
		who := m.Facts.Person(pose.Entity)
		hull := v.hullOf(v.ground.Ships[n])
		if who == nil || who.Unit == nil {
			continue
		}
		col := theme.Side(who.Side)
		if m.Selected.Unit == who.Unit {
			col = theme.Focus
			headingDeg := (pose.Heading + 50) / 100 % 360 // rounded from hundredths of a degree
			knots := float64(pose.Speed) / 100
			course := fmt.Sprintf("%03d° · %.0f kn", headingDeg, knots)
			v.Note(geom.Berth(n), minShipPx, col, course)
		}
		v.canvas.Path(canvas.Closed(hull), 1.4, col)
		area := canvas.Around(hull.Bounds().Centre(), minShipPx, minShipPx)
		v.targets = append(v.targets, target{area, facts.Subject{Unit: who.Unit}})
	}
	for _, h := range m.Frame.Highlines {
		v.canvas.Line(v.ToScreen(h.From.Flat()), v.ToScreen(h.To.Flat()), 1.4, theme.Text)
		if h.Loaded {
			v.canvas.Disc(v.ToScreen(h.Trolley.Flat()), 3.5, theme.Focus)
		}
	}
}
