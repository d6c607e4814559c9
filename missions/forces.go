package missions

import (
	"cmp"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"hotwash/internal/base/text"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/internal/script/luaapi"
	"hotwash/internal/script/sandbox"
)

// Bounds on the size of a mission.
const (
	maxPeople   = 20_000
	maxVehicles = 2000
)

// The kinds of entry that a side's list can hold.
var (
	fightingKinds = []string{
		"commander", "platoon", "squad", "team", "cell", "unit", "helicopter", "vehicle", "drone", "ship",
		"battery", "flag",
	}
	civilianKinds = []string{"crowd", "ship"}
)

func (l *loader) readForces(s *scenario.Scenario, mission sandbox.Fields) {
	for _, side := range []event.Side{event.Blue, event.Red} {
		list := mission.Sub(string(side))
		list.Attempt(func() { s.Sides[side] = readSide(s.Map, list) })
		l.each(list, fightingKinds, func(e entry) { l.addToSide(s, side, e) })
	}

	civilians := mission.Sub("civilians")
	civilians.Allow()
	l.each(civilians, civilianKinds, func(e entry) { l.addToSide(s, event.Civilian, e) })

	if len(mission.Sub(string(event.Blue)).List()) == 0 {
		mission.Fail("blue has nobody in it")
	}
}

func (l *loader) addToSide(s *scenario.Scenario, side event.Side, e entry) {
	switch e.kind {
	case "flag":
		addFlag(s, side, e)
	case "battery":
		addBattery(s, side, e)
	case "ship":
		l.addShip(s, side, e)
	default:
		addForce(s, side, e)
	}
}

func readSide(m *terrain.Map, f sandbox.Fields) scenario.Side {
	f.As("Side")
	side := scenario.Side{Weapons: f.Word("weapons", "tight", "hold", "free")}
	if f.Has("mortars") {
		mortars := scenario.Battery{Name: "the mortars", Delivery: catalog.Mortar}
		side.Batteries = append(side.Batteries, withAllotment(mortars, f.Sub("mortars").As("Mortars"), "bombs"))
	}

	for _, name := range f.Sub("supplies").Texts() {
		place, err := m.Find(name)
		f.Field("supplies").Check(err)
		side.Supplies = append(side.Supplies, place)
	}
	return side
}

// withAllotment reads a battery's rounds. The key is that of its high explosive.
func withAllotment(b scenario.Battery, f sandbox.Fields, key string) scenario.Battery {
	const maxRounds = 10_000
	b.Rounds = f.Whole(key, 0, 0, maxRounds)
	b.Smoke = f.Whole("smoke", 0, 0, maxRounds)
	b.Flares = f.Whole("illumination", 0, 0, maxRounds)
	return b
}

func addBattery(s *scenario.Scenario, side event.Side, e entry) {
	e.Named()
	own := s.Sides[side]
	if slices.ContainsFunc(own.Batteries, func(b scenario.Battery) bool { return text.Same(b.Name, e.Name) }) {
		e.Fail("%s has one of these already", side)
	}

	battery := scenario.Battery{Name: e.Name, Delivery: catalog.Artillery, DelayS: e.Time("delay", 0).Seconds()}
	if e.Word("type", "artillery", "mortars") == "mortars" {
		battery.Delivery = catalog.Mortar
	}
	own.Batteries = append(own.Batteries, withAllotment(battery, e.Fields, "rounds"))
	s.Sides[side] = own
}

func addFlag(s *scenario.Scenario, side event.Side, e entry) {
	e.Named()
	if slices.ContainsFunc(s.Flags, func(other scenario.Flag) bool { return other.Side == side }) {
		e.Fail("%s has one of these already", side)
	}
	_, home := location(s.Map, e.Fields, "at")
	s.Flags = append(s.Flags, scenario.Flag{Name: e.Name, Side: side, Home: home})
}

func addForce(s *scenario.Scenario, side event.Side, e entry) {
	force := readForce(s, side, e)
	checkUnique(s, force, e.Fields)
	checkSize(s, force, e.Fields)
	namesake := s.Map.Named(force.Name)
	if force.Platform != nil && namesake != nil && !namesake.YieldsItsName() {
		e.Fail("a place has this name already, and a vehicle's name is a place too")
	}
	placeForce(s, &force, e.Fields)
	checkAboard(s, &force, e.Fields)
	s.Forces = append(s.Forces, force)

	for _, vehicle := range vehiclesOf(s, force) {
		checkUnique(s, vehicle, e.Fields)
		checkSize(s, vehicle, e.Fields)
		s.Forces = append(s.Forces, vehicle)
	}
}

// vehiclesOf returns a force for each of a unit's own vehicles.
func vehiclesOf(s *scenario.Scenario, unit scenario.Force) (vehicles []scenario.Force) {
	if unit.Type == nil {
		return nil
	}

	for i, name := range unit.Type.Vehicles {
		platform := s.Catalog.Platform(name)
		vehicles = append(vehicles, scenario.Force{
			Kind:     scenario.Vehicle,
			Side:     unit.Side,
			Name:     fmt.Sprintf("%s/Vehicle %d", unit.Name, i+1),
			PartOf:   unit.Name,
			Place:    unit.Place,
			Carries:  unit.Carries,
			Late:     unit.Late,
			Origin:   unit.Origin,
			Platform: platform,
			Seats:    platform.Seats,
		})
	}
	return vehicles
}

func checkUnique(s *scenario.Scenario, force scenario.Force, f sandbox.Fields) {
	for _, other := range s.Forces {
		bothCommand := other.Kind == scenario.Commander && force.Kind == scenario.Commander
		if other.Side == force.Side && (bothCommand || text.Same(other.Name, force.Name)) {
			f.Fail("%s has one of these already", force.Side)
		}
		if other.Trainee && force.Trainee {
			f.Fail("the trainee is in %s already", other.Name)
		}
	}
}

// checkSize refuses a force that would take the mission over its limit of people or vehicles.
func checkSize(s *scenario.Scenario, force scenario.Force, f sandbox.Fields) {
	people := s.People(force)
	vehicles := 0
	if force.Platform != nil {
		vehicles++
	}
	for _, other := range s.Forces {
		people += s.People(other)
		if other.Platform != nil {
			vehicles++
		}
	}
	if people > maxPeople || vehicles > maxVehicles {
		f.Fail("a mission holds at most %d people and %d vehicles", maxPeople, maxVehicles)
	}
}

// placeForce reads where a force starts: at a place, over one, or aboard a vehicle that is listed before it.
func placeForce(s *scenario.Scenario, force *scenario.Force, f sandbox.Fields) {
	if f.Has("over") {
		if f.Has("at") {
			f.Fail("give it at or over, not both")
		}
		force.Hovering = true
		_, force.Place = location(s.Map, f, "over")
		return
	}
	if force.FlownBy != "" && !f.Has("at") {
		force.Place = operatorsOf(s, force, f).Place
		return
	}
	if carrier := carrierOf(s, force, f); carrier != nil {
		putAboard(s, force, carrier, f)
		return
	}
	_, force.Place = location(s.Map, f, "at")
}

// carrierOf returns the vehicle that a force on foot names in its at field, or nil if that names no vehicle.
func carrierOf(s *scenario.Scenario, force *scenario.Force, f sandbox.Fields) *scenario.Force {
	if force.Platform != nil || f.Get("at").Type() != lua.LTString {
		return nil
	}
	for i, other := range s.Forces {
		isVehicle := other.Platform != nil && other.Ship == nil
		if isVehicle && other.Side == force.Side && text.Same(other.Name, f.Text("at")) {
			return &s.Forces[i]
		}
	}
	return nil
}

// operatorsOf returns the force that flies a drone, which is listed before it.
func operatorsOf(s *scenario.Scenario, drone *scenario.Force, f sandbox.Fields) *scenario.Force {
	var names []string
	for i, other := range s.Forces {
		if other.Side != drone.Side || s.People(other) == 0 {
			continue
		}
		if text.Same(other.Name, drone.FlownBy) {
			return &s.Forces[i]
		}
		names = append(names, other.Name)
	}
	unknown := text.Unknown("unit", drone.FlownBy, names)
	f.Field("flown_by").Check(fmt.Errorf("it must name a unit on foot that is listed before the drone: %w", unknown))
	return nil
}

func readDrone(s *scenario.Scenario, force *scenario.Force, f sandbox.Fields) {
	f.Need("flown_by")
	force.Kind = scenario.Vehicle
	force.Platform = readPlatform(s, f, catalog.Drone)
	force.FuelS = force.Platform.EnduranceS
	force.FlownBy = f.Text("flown_by")

	operators := operatorsOf(s, force, f)
	force.FlownBy = operators.Name
	force.Late = operators.Late
}

func putAboard(s *scenario.Scenario, force, carrier *scenario.Force, f sandbox.Fields) {
	if len(force.Type.Vehicles) > 0 {
		f.Field("at").Fail("it has vehicles of its own, and so cannot start aboard %s", carrier.Name)
	}
	if force.Late && !carrier.Late {
		f.Field("reinforcement").Fail("%s is on the map from the start, and so is anyone aboard it", carrier.Name)
	}
	if carrier.Late && (force.Trainee || force.Kind == scenario.Commander) {
		f.Field("at").Fail("%s is a reinforcement, and he must be on the map from the start", carrier.Name)
	}
	force.Place = carrier.Place
	force.Aboard = carrier.Name
	force.Late = carrier.Late

	riders := s.People(*force)
	for _, other := range s.Forces {
		if other.Side == force.Side && other.Aboard == carrier.Name {
			riders += s.People(other)
		}
	}
	if riders > carrier.Seats {
		f.Field("at").Fail(
			"%s has %s, and this would put %d aboard",
			carrier.Name,
			text.Count(carrier.Seats, "seat"),
			riders,
		)
	}
}

// reservedNames lists the words that cannot name a unit, because they mean something else in a plan or an order.
var reservedNames = []string{scenario.CompanyName, "Starts", "all"}

func readForce(s *scenario.Scenario, side event.Side, e entry) scenario.Force {
	force := scenario.Force{
		Kind:   scenario.ForceKind(e.kind),
		Side:   side,
		Name:   e.Name,
		Late:   e.Flag("reinforcement"),
		Origin: e.Origin(),
	}
	equipment := s.Catalog.VehicleEquipment()
	switch catalog.Kind(e.kind) {
	case catalog.GroundVehicle, catalog.Helicopter:
		readVehicle(s, &force, e)
	case catalog.Drone:
		readDrone(s, &force, e.Fields)
	default:
		readPeople(s, &force, e)
		equipment = s.Catalog.Equipment()
	}

	if force.Kind == scenario.Commander {
		force.Name = cmp.Or(force.Name, "Commander")
	} else {
		e.Named()
	}
	if slices.ContainsFunc(reservedNames, func(word string) bool { return text.Same(word, e.Name) }) {
		e.Fail("plans and orders use this word for something else; choose another name")
	}
	force.Carries = readCarries(e.Fields, equipment)
	return force
}

// readPeople reads the type and the size of a force on foot. The Lua API declares which fields each kind of force has.
func readPeople(s *scenario.Scenario, force *scenario.Force, e entry) {
	force.Type = s.Catalog.Shorthand(e.kind)
	if force.Kind == scenario.Unit {
		e.Need("type")
		force.Type = s.Catalog.UnitType(e.Word("type", fightingTypes(s.Catalog)...))
	}
	if force.Type == nil {
		e.Fail("no unit type has the shorthand %s any more", e.kind)
	}
	force.Size = readSize(force.Type, e)
	force.NoUniform = e.Has("uniform") && !e.Flag("uniform")

	force.Trainee = e.Flag("trainee")
	if force.Trainee && s.People(*force) == 0 {
		e.Field("trainee").Fail("the trainee must be in a unit that has people on foot")
	}
	if force.Trainee && (force.Side != event.Blue || force.Late) {
		e.Field("trainee").Fail("the trainee is on blue's side, from the start")
	}
}

// fightingTypes names the unit types that blue and red can have.
func fightingTypes(c *catalog.Catalog) []string {
	var names []string
	for _, t := range c.UnitTypes {
		if t.Echelon != event.Crowd {
			names = append(names, t.Name)
		}
	}
	return names
}

// readSize reads a platoon's number of squads, or the number of people in a unit whose type is filled to a given size.
// It returns 0 for a type of fixed size.
func readSize(t *catalog.UnitType, e entry) int {
	switch {
	case e.kind == string(scenario.Platoon):
		return e.Whole("squads", len(t.Parts), 1, catalog.MostParts)
	case len(t.Fill) > 0 && slices.Contains(luaapi.Global(e.kind).Spec.Keys, "size"):
		e.Need("size")
		return e.Whole("size", 0, 1, scenario.MostInAForce)
	case e.Has("size"):
		e.Field("size").Fail("%s has a fixed size", text.Quote(t.Name))
	}
	return 0
}

// readPlatform reads the type of a vehicle, helicopter or ship. The default is the catalog's first platform of the
// given kinds.
func readPlatform(s *scenario.Scenario, f sandbox.Fields, kinds ...catalog.Kind) *catalog.Platform {
	return s.Catalog.Platform(f.Word("type", catalog.Names(s.Catalog.PlatformsOf(kinds...))...))
}

func readVehicle(s *scenario.Scenario, force *scenario.Force, e entry) {
	const maxSeats = 60
	force.Kind = scenario.Vehicle
	force.Platform = readPlatform(s, e.Fields, catalog.Kind(e.kind))
	if force.Platform.Flies() {
		readFlying(force, e.Fields)
	}
	force.Seats = e.Whole("seats", force.Platform.Seats, 0, maxSeats)
	if force.Seats > 0 && !force.Platform.HasDoor() {
		e.Field("seats").Fail("a %s takes no passengers", force.Platform.Name)
	}
	if e.Has("facing") {
		force.FacingDeg = new(readDegrees(e.Fields, "facing", 0))
	}
}

// readCarries reads a force's extra equipment, in the catalog's spelling.
func readCarries(f sandbox.Fields, valid []string) []string {
	var carried []string
	for _, typed := range f.Sub("carries").Texts() {
		i := slices.IndexFunc(valid, func(name string) bool { return text.Same(name, typed) })
		if i < 0 {
			f.Field("carries").Check(text.Unknown("equipment", typed, valid))
		}
		carried = append(carried, valid[i])
	}
	return carried
}
