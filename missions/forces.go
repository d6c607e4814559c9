package missions

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"hotwash/internal/base/text"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/internal/script/sandbox"
)

// Bounds on the size of a mission.
const (
	maxPeople   = 5000
	maxVehicles = 200
)

var fightingKinds = []string{"commander", "platoon", "squad", "team", "cell", "helicopter", "vehicle", "ship", "flag"}

func (l *loader) readForces(s *scenario.Scenario, mission sandbox.Fields) {
	for _, side := range event.Sides {
		list := mission.Sub(string(side))
		kinds := fightingKinds
		if side == event.Civilian {
			list = mission.Sub("civilians")
			kinds = []string{"crowd", "ship"}
			list.Allow()
		} else {
			list.Attempt(func() { s.Sides[side] = readSide(s.Map, list) })
		}
		l.each(list, kinds, func(e entry) {
			switch e.kind {
			case "flag":
				addFlag(s, side, e)
			case "ship":
				l.addShip(s, side, e)
			default:
				addForce(s, side, e)
			}
		})
	}
	if len(mission.Sub(string(event.Blue)).List()) == 0 {
		mission.Fail("blue has nobody in it")
	}
}

func readSide(m *terrain.Map, f sandbox.Fields) scenario.Side {
	f.As("Side")
	mortars := f.Sub("mortars")
	mortars.As("Mortars")
	side := scenario.Side{Weapons: f.Word("weapons", "tight", "hold", "free"), Bombs: mortars.Whole("bombs", 0, 0, 10_000), SmokeBombs: mortars.Whole("smoke", 0, 0, 10_000)}
	for _, name := range f.Sub("supplies").Texts() {
		place, err := m.Find(name)
		f.Field("supplies").Check(err)
		side.Supplies = append(side.Supplies, place)
	}
	return side
}

func addFlag(s *scenario.Scenario, side event.Side, e entry) {
	e.Named()
	if slices.ContainsFunc(s.Flags, func(o scenario.Flag) bool { return o.Side == side }) {
		e.Fail("%s has one of these already", side)
	}
	_, home := location(s.Map, e.Fields, "at")
	s.Flags = append(s.Flags, scenario.Flag{Name: e.Name, Side: side, Home: home})
}

func addForce(s *scenario.Scenario, side event.Side, e entry) {
	force := readForce(side, e)
	people := force.People()
	vehicles := 0
	for _, o := range s.Forces {
		if o.Side == side && (text.Same(o.Name, force.Name) || o.Kind == scenario.Commander && force.Kind == scenario.Commander) {
			e.Fail("%s has one of these already", side)
		}
		if o.Trainee && force.Trainee {
			e.Fail("the trainee is in %s already", o.Name)
		}
		people += o.People()
		vehicles += int(event.Truth(o.Model != nil))
	}
	if people > maxPeople || vehicles >= maxVehicles {
		e.Fail("a mission holds at most %d people and %d vehicles", maxPeople, maxVehicles)
	}
	if s.Map.Named(force.Name) != nil && force.Model != nil {
		e.Fail("a place has this name already, and a vehicle's name is a place too")
	}
	placeForce(s, &force, e.Fields)
	checkAboard(s, &force, e.Fields)
	s.Forces = append(s.Forces, force)
}

// placeForce reads where a force starts: at a place, over one, or aboard a vehicle that is listed before it.
func placeForce(s *scenario.Scenario, force *scenario.Force, f sandbox.Fields) {
	force.Hovering = f.Has("over")
	if force.Hovering {
		if f.Has("at") {
			f.Fail("give it at or over, not both")
		}
		_, force.Place = location(s.Map, f, "over")
		return
	}
	i := slices.IndexFunc(s.Forces, func(o scenario.Force) bool {
		return o.Model != nil && o.Ship == nil && force.Model == nil && o.Side == force.Side && f.Get("at").Type() == lua.LTString && text.Same(o.Name, f.Text("at"))
	})
	if i < 0 {
		_, force.Place = location(s.Map, f, "at")
		return
	}
	carrier := s.Forces[i]
	riders := force.People()
	for _, o := range s.Forces {
		riders += o.People() * int(event.Truth(o.Side == force.Side && o.Aboard == carrier.Name))
	}
	if force.Late && !carrier.Late {
		f.Field("reinforcement").Fail("%s is on the map from the start, and so is anyone aboard it", carrier.Name)
	} else if carrier.Late && (force.Trainee || force.Kind == scenario.Commander) {
		f.Field("at").Fail("%s is a reinforcement, and he must be on the map from the start", carrier.Name)
	}
	force.Place = carrier.Place
	force.Aboard = carrier.Name
	force.Late = carrier.Late
	if riders > carrier.Seats {
		f.Field("at").Fail("%s has %s, and this would put %d aboard", carrier.Name, text.Count(carrier.Seats, "seat"), riders)
	}
}

func readForce(side event.Side, e entry) scenario.Force {
	force := scenario.Force{Kind: scenario.ForceKind(e.kind), Side: side, Name: e.Name, Late: e.Flag("reinforcement"), Origin: e.Origin()}
	switch force.Kind {
	case scenario.Commander:
		if e.Name == "" {
			force.Name = "Commander"
		}
	case scenario.Squad:
	case scenario.Team:
		force.Trainee = e.Flag("trainee")
		if force.Trainee && (side != event.Blue || force.Late) {
			e.Field("trainee").Fail("the trainee is on blue's side, from the start")
		}
	case scenario.Platoon:
		force.Size = e.Whole("squads", 3, 1, 12)
	case scenario.Cell:
		e.Need("size")
		force.Size, force.NoUniform = e.Whole("size", 0, 1, 500), e.Has("uniform") && !e.Flag("uniform")
	case scenario.Crowd:
		e.Need("size")
		force.Size = e.Whole("size", 0, 1, 500)
	default:
		readVehicle(&force, e)
	}
	if force.Kind != scenario.Commander {
		e.Named()
	}
	if slices.ContainsFunc([]string{scenario.CompanyName, "Starts", "all"}, func(word string) bool {
		return text.Same(word, e.Name)
	}) {
		e.Fail("plans and orders use this word for something else; choose another name")
	}
	force.Carries = readCarries(e.Fields, force.Model != nil)
	return force
}

func modelNames(kind string) (names []string) {
	for _, m := range slices.Concat(catalog.Models, catalog.Ships) {
		if kind == "" && !m.Floats || m.Kind() == kind {
			names = append(names, m.Name)
		}
	}
	return names
}

func readVehicle(force *scenario.Force, e entry) {
	const mostSeats = 60
	force.Kind = scenario.Vehicle
	force.Model = catalog.Named(e.Word("type", modelNames(e.kind)...))
	if force.Model.Flies {
		readFlying(force, e.Fields)
	}
	force.Seats = e.Whole("seats", force.Model.Seats, 0, mostSeats)
	if force.Seats > 0 && !force.Model.HasDoor() {
		e.Field("seats").Fail("a %s takes no passengers", force.Model.Name)
	}
	if e.Has("facing") {
		force.FacingDeg = new(e.Number("facing", 0, -720, 720))
	}
}

func readCarries(f sandbox.Fields, vehicle bool) (carried []scenario.Equipment) {
	valid := []string{string(scenario.NightVision), string(scenario.Smoke), string(scenario.Grenades), string(scenario.Rockets), string(scenario.Charges)}
	if vehicle {
		valid = []string{string(scenario.NightVision), string(scenario.Ammunition)}
	}
	for _, typed := range f.Sub("carries").Texts() {
		i := slices.IndexFunc(valid, func(name string) bool { return text.Same(name, typed) })
		if i < 0 {
			f.Field("carries").Check(text.Unknown("equipment", typed, valid))
		}
		carried = append(carried, scenario.Equipment(valid[i]))
	}
	return carried
}
