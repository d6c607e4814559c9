package missions

import (
	"errors"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/format/table"
	"hotwash/internal/format/xlsx"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/sea"
	"hotwash/internal/model/terrain"
	"hotwash/internal/script/sandbox"
)

// berthShips puts every side's ships on the map, so that anyone can then start aboard one or be sent to one.
func (l *loader) berthShips(s *scenario.Scenario, ground *mapReader, mission sandbox.Fields) {
	for _, side := range []string{"blue", "red", "civilians"} {
		for _, v := range mission.Sub(side).List() {
			e, ok := sandbox.Unwrap[entry](v)
			if ok && e.kind == "ship" && !e.Attempt(func() { berthShip(s, ground, e) }) {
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
	class := e.Word("type", modelNames("ship")...)
	at := atSea(s.Map, e.Field("at"), "at", e.Get("at"))
	heading := 0.0
	if patrol := readPatrol(s.Map, e.Fields); patrol != nil {
		heading = at.Toward(patrol[0]).Heading()
	}
	heading = geom.Dir(e.Number("facing", heading, -720, 720)).Heading()
	for _, end := range []float64{catalog.Named(class).NoseM, -catalog.Named(class).TailM} {
		if !s.Map.AtSea(at.Along(geom.Dir(heading), end)) {
			e.Field("at").Fail("she would be aground at %s", terrain.Coordinates(at))
		}
	}
	s.Map.AddShip(ground.name(e.Fields), class, at, geom.Round(heading, 2))
}

// atSea reads a place's name or coordinates, which may be past the map's edge.
func atSea(m *terrain.Map, f sandbox.Fields, what string, v lua.LValue) (at geom.Vec) {
	name, named := v.(lua.LString)
	if named {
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

func readPatrol(m *terrain.Map, f sandbox.Fields) (patrol geom.Path) {
	for _, v := range f.Sub("patrol").List() {
		patrol = append(patrol, atSea(m, f.Field("patrol"), "each point of her patrol", v))
	}
	return patrol
}

// addShip makes a force of a ship that has her berth.
func (l *loader) addShip(s *scenario.Scenario, side event.Side, e entry) {
	i := slices.IndexFunc(s.Map.Ships, func(ship *terrain.Ship) bool { return ship.Name == e.Name })
	if i < 0 || slices.ContainsFunc(s.Forces, func(f scenario.Force) bool { return f.Ship == s.Map.Ships[i] }) {
		return // its mistake has been reported
	}
	ship := s.Map.Ships[i]
	force := scenario.Force{
		Kind: scenario.Vehicle, Side: side, Name: e.Name, Origin: e.Origin(), Model: catalog.Named(ship.Class), Ship: ship, Place: terrain.Point(ship.Start.On(geom.Ground), e.Name),
		Patrol: readPatrol(s.Map, e.Fields),
	}
	force.Knots = e.Number("knots", 10*event.Truth(force.Patrol != nil), 0, sea.HullNamed(ship.Class).TopKnots)
	var err error
	switch {
	case e.Has("rao") && e.Has("motion"):
		e.Fail("give her rao or motion, not both")
	case e.Has("rao"):
		force.Table, err = sea.ReadTable(l.readTable(s, e.Fields, "rao"))
		if err == nil { // she may be ordered to any heading
			err = errors.Join(force.Table.CheckSpeed(force.Knots), force.Table.CheckAngle(0), force.Table.CheckAngle(180))
		}
	case e.Has("motion"):
		force.Record, err = sea.ReadRecord(l.readTable(s, e.Fields, "motion"))
		if err == nil {
			err = force.Record.CheckLength(s.TimeLimit.Seconds())
		}
	}
	e.Check(err)
	s.Forces = append(s.Forces, force)
}

// readTable reads the file that a field names, and keeps it for the recording.
func (l *loader) readTable(s *scenario.Scenario, f sandbox.Fields, key string) (name string, data []byte) {
	name = f.Text(key)
	if l.keptBrief != nil {
		s.Tables = l.keptBrief.Tables
	}
	i := slices.IndexFunc(s.Tables, func(t scenario.Source) bool { return t.Name == name })
	if i >= 0 {
		return name, []byte(s.Tables[i].Text)
	}
	data, err := l.readBeside(name)
	if err != nil {
		f.Field(key).Fail("%s: %v", name, err)
	}
	heading := sea.TableHeading
	if key == "motion" {
		heading = sea.RecordHeading
	}
	data, err = xlsx.AsCSV(name, data, heading)
	f.Check(err)
	text, _ := table.Decode(data) // whoever reads the data reports a file that is not text
	s.Tables = append(s.Tables, scenario.Source{Name: name, Text: text})
	return name, data
}

// readSea reads the waves, and gives the weather the wind that goes with them unless it has its own.
func (l *loader) readSea(s *scenario.Scenario, mission sandbox.Fields) {
	f := mission.Sub("sea")
	if !mission.Has("sea") && s.Map.Ships == nil {
		return
	}
	var waves event.Sea
	if f.Has("seaway") {
		f.Allow("seaway")
		var err error
		waves, err = sea.ReadSeaway(l.readTable(s, f, "seaway"))
		f.Check(err)
	} else {
		waves = readWaves(f, sea.OfState(2, s.Weather.WindFromDeg))
	}
	s.Sea = &waves
	s.SeaSeed = l.seed
	if !mission.Sub("weather").Has("wind_knots") {
		s.Weather.WindKnots = sea.States[sea.StateOf(waves.HeightM)].WindKnots
	}
	if !mission.Sub("weather").Has("wind_from") {
		s.Weather.WindFromDeg = waves.FromDeg
	}
}

// readWaves reads changes to a sea.
func readWaves(f sandbox.Fields, waves event.Sea) event.Sea {
	f.As("Waves")
	if f.Has("state") {
		state := sea.States[f.Whole("state", 0, 0, len(sea.States)-1)]
		waves.HeightM, waves.PeriodS = state.HeightM, state.PeriodS
	}
	waves.HeightM = f.Number("height", waves.HeightM, 0, sea.MaxHeightM)
	if f.Has("height") && !f.Has("state") {
		waves.PeriodS = sea.States[sea.StateOf(waves.HeightM)].PeriodS
	}
	if f.Has("spectrum") || waves.Spectrum == "" {
		waves.Spectrum = event.Spectrum(f.Word("spectrum", string(event.Bretschneider), string(event.JONSWAP)))
	}
	waves.PeriodS, waves.FromDeg = f.Number("period", waves.PeriodS, sea.MinPeriodS, sea.MaxPeriodS), f.Number("waves_from", waves.FromDeg, -720, 720)
	waves.SpreadDeg, waves.Waves = f.Number("spread", waves.SpreadDeg, 0, 90), nil
	return waves
}

// readFlying reads what a helicopter can bear.
func readFlying(force *scenario.Force, f sandbox.Fields) {
	const usualFuel = 150 * event.Minute
	force.FuelS = f.Time("fuel", usualFuel).Seconds()
	if force.FuelS < 60 {
		f.Field("fuel").Fail(`fuel is how long it can fly, like "2:30:00", and must be a minute or more`)
	}
	limits := f.Sub("deck_limits")
	usual := sea.UsualLimits
	limits.As("DeckLimits")
	force.Limits = event.DeckLimits{
		RollDeg: limits.Number("roll", usual.RollDeg, 0.1, 45), PitchDeg: limits.Number("pitch", usual.PitchDeg, 0.1, 45),
		RiseMps: limits.Number("velocity", usual.RiseMps, 0.1, 20), WindKnots: limits.Number("wind", usual.WindKnots, 1, 200), CalmS: limits.Number("calm", usual.CalmS, 1, 60),
	}
}

// checkAboard refuses a vehicle that cannot start on the ship that it is given.
func checkAboard(s *scenario.Scenario, force *scenario.Force, f sandbox.Fields) {
	ship := s.Map.ShipAt(force.Place.At.Vec)
	switch {
	case ship == nil || force.Model == nil || force.Hovering:
	case !force.Model.Flies:
		f.Field("at").Fail("no vehicle but a helicopter can be aboard a ship")
	case !ship.FlightDeck:
		f.Field("at").Fail("%s has no flight deck; start it with over = %s", ship.Name, text.Quote(ship.Name))
	case slices.ContainsFunc(s.Forces, func(o scenario.Force) bool {
		return o.Model != nil && !o.Hovering && s.Map.ShipAt(o.Place.At.Vec) == ship
	}):
		f.Field("at").Fail("the deck of %s takes one helicopter at a time; start this one with over = %s", ship.Name, text.Quote(ship.Name))
	}
}

func readOfficer(s *scenario.Scenario, mission sandbox.Fields) {
	if !mission.Has("landing_officer") {
		return
	}
	f := mission.Sub("landing_officer")
	f.As("LandingOfficer")
	_, place := location(s.Map, f, "ship")
	if !slices.ContainsFunc(s.Forces, func(o scenario.Force) bool {
		return o.Side == event.Blue && o.Ship != nil && o.Ship == place.Ship && o.Ship.FlightDeck
	}) {
		f.Field("ship").Fail("%s is not a ship of blue's with a flight deck", place.Spoken)
	}
	s.Officer = &scenario.Officer{Berth: place.Ship.Berth(), Blind: f.Has("display") && !f.Flag("display")}
}
