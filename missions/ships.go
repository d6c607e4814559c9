package missions

import (
	"errors"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/sea"
	"hotwash/internal/model/terrain"
	"hotwash/internal/script/sandbox"
)

// berthShips adds every side's ships to the map before the forces are read, so that any force can start aboard a ship
// or be sent to one.
func (l *loader) berthShips(s *scenario.Scenario, ground *mapReader, mission sandbox.Fields) {
	for _, side := range []string{"blue", "red", "civilians"} {
		for _, v := range mission.Sub(side).List() {
			e, ok := sandbox.Unwrap[entry](v)
			if !ok || e.kind != "ship" {
				continue
			}
			berthed := e.Attempt(func() { berthShip(s, ground, e) })
			if !berthed {
				l.unread = append(l.unread, e.Name)
			}
		}
	}
}

func berthShip(s *scenario.Scenario, ground *mapReader, e entry) {
	e.Need("at")
	if len(s.Map.Ships) == terrain.MaxShips {
		e.Fail("a mission holds at most %d ships", terrain.MaxShips)
	}
	platform := readPlatform(s, e.Fields, catalog.Ship)
	at := atSea(s.Map, e.Field("at"), "at", e.Get("at"))

	heading := 0.0
	if patrol := readPatrol(s.Map, e.Fields); patrol != nil {
		heading = at.Toward(patrol[0]).Heading()
	}
	heading = geom.Dir(readDegrees(e.Fields, "facing", heading)).Heading()

	bow := at.Along(geom.Dir(heading), platform.NoseM)
	stern := at.Along(geom.Dir(heading), -platform.TailM)
	if !s.Map.AtSea(bow) || !s.Map.AtSea(stern) {
		e.Field("at").Fail("she would be aground at %s", terrain.Coordinates(at))
	}
	s.Map.AddShip(ground.name(e.Fields), platform.ShipHull, at, geom.Round(heading, 2))
}

// atSea reads a place's name or coordinates, which may be past the map's edge.
func atSea(m *terrain.Map, f sandbox.Fields, what string, v lua.LValue) geom.Vec {
	var at geom.Vec
	if name, named := v.(lua.LString); named {
		place, err := m.Find(string(name))
		f.Check(err)
		at = place.At.Vec
	} else {
		at = point(f, what, v)
	}
	if !m.AtSea(at) || at.Berth() != geom.Ashore {
		f.Fail("%s is not on water", what)
	}
	return at
}

func readPatrol(m *terrain.Map, f sandbox.Fields) geom.Path {
	var patrol geom.Path
	for _, v := range f.Sub("patrol").List() {
		patrol = append(patrol, atSea(m, f.Field("patrol"), "each point of her patrol", v))
	}
	return patrol
}

// addShip adds the force for a ship that berthShips has put on the map.
func (l *loader) addShip(s *scenario.Scenario, side event.Side, e entry) {
	const patrolKnots = 10
	i := slices.IndexFunc(s.Map.Ships, func(ship *terrain.Ship) bool { return ship.Name == e.Name })
	if i < 0 {
		return // berthShips has already reported why she is not on the map
	}
	ship := s.Map.Ships[i]
	if slices.ContainsFunc(s.Forces, func(f scenario.Force) bool { return f.Ship == ship }) {
		return // berthShips has already reported her duplicate name
	}

	force := scenario.Force{
		Kind:     scenario.Vehicle,
		Side:     side,
		Name:     e.Name,
		Origin:   e.Origin(),
		Platform: readPlatform(s, e.Fields, catalog.Ship),
		Ship:     ship,
		Place:    terrain.Point(ship.Start.On(geom.Ground), e.Name),
		Patrol:   readPatrol(s.Map, e.Fields),
	}
	if force.Patrol != nil {
		force.Knots = patrolKnots
	}
	force.Knots = e.Number("knots", force.Knots, 0, sea.HullNamed(ship.Class).TopKnots)
	e.Check(l.readMotion(s, &force, e.Fields))
	s.Forces = append(s.Forces, force)
}

// readMotion reads the file that says how a ship moves in waves, if she has one.
func (l *loader) readMotion(s *scenario.Scenario, ship *scenario.Force, f sandbox.Fields) error {
	var err error
	switch {
	case f.Has("rao") && f.Has("motion"):
		f.Fail("give her rao or motion, not both")

	case f.Has("rao"):
		ship.Table, err = sea.ReadTable(l.readTable(s, f, "rao", sea.TableHeading))
		if err != nil {
			return err
		}
		// She may be ordered to any heading.
		return errors.Join(ship.Table.CheckSpeed(ship.Knots), ship.Table.CheckAngle(0), ship.Table.CheckAngle(180))

	case f.Has("motion"):
		ship.Record, err = sea.ReadRecord(l.readTable(s, f, "motion", sea.RecordHeading))
		if err != nil {
			return err
		}
		return ship.Record.CheckLength(s.TimeLimit.Seconds())
	}
	return nil
}

// readFlying reads a helicopter's fuel, and its limits for landing on a deck.
func readFlying(force *scenario.Force, f sandbox.Fields) {
	const usualFuel = 150 * event.Minute
	fuel := f.Time("fuel", usualFuel)
	if fuel < event.Minute {
		f.Field("fuel").Fail(`fuel is how long it can fly, like "2:30:00", and must be a minute or more`)
	}
	force.FuelS = fuel.Seconds()

	limits := f.Sub("deck_limits").As("DeckLimits")
	usual := sea.UsualLimits
	force.Limits = event.DeckLimits{
		RollDeg:   limits.Number("roll", usual.RollDeg, 0.1, 45),
		PitchDeg:  limits.Number("pitch", usual.PitchDeg, 0.1, 45),
		RiseMps:   limits.Number("velocity", usual.RiseMps, 0.1, 20),
		WindKnots: limits.Number("wind", usual.WindKnots, 1, 200),
		CalmS:     limits.Number("calm", usual.CalmS, 1, 60),
	}
}

// checkAboard refuses a vehicle that cannot start on the ship that it is given.
func checkAboard(s *scenario.Scenario, force *scenario.Force, f sandbox.Fields) {
	deckUnder := func(vehicle scenario.Force) *terrain.Ship {
		if vehicle.Platform == nil || vehicle.Hovering {
			return nil
		}
		return s.Map.ShipAt(vehicle.Place.At.Vec)
	}
	ship := deckUnder(*force)
	if ship == nil {
		return
	}

	hover := "over = " + text.Quote(ship.Name)
	switch {
	case !force.Platform.Flies():
		f.Field("at").Fail("no vehicle but a helicopter can be aboard a ship")
	case !ship.FlightDeck:
		f.Field("at").Fail("%s has no flight deck; start it with %s", ship.Name, hover)
	case slices.ContainsFunc(s.Forces, func(other scenario.Force) bool { return deckUnder(other) == ship }):
		f.Field("at").Fail("the deck of %s takes one helicopter at a time; start this one with %s", ship.Name, hover)
	}
}

func readOfficer(s *scenario.Scenario, mission sandbox.Fields) {
	if !mission.Has("landing_officer") {
		return
	}
	f := mission.Sub("landing_officer").As("LandingOfficer")
	_, place := location(s.Map, f, "ship")
	ship := place.Ship

	isBlues := slices.ContainsFunc(s.Forces, func(o scenario.Force) bool {
		return o.Side == event.Blue && o.Ship == ship
	})
	if ship == nil || !isBlues || !ship.FlightDeck {
		f.Field("ship").Fail("%s is not a ship of blue's with a flight deck", place.Spoken)
	}
	s.Officer = &scenario.Officer{Berth: ship.Berth(), Blind: f.Has("display") && !f.Flag("display")}
}
