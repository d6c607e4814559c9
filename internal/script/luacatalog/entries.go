package luacatalog

import (
	"cmp"
	"slices"

	"hotwash/internal/base/text"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/sea"
	"hotwash/internal/script/sandbox"
)

func readSensor(_ *catalog.Catalog, f sandbox.Fields, parent *catalog.Sensor) *catalog.Sensor {
	s := &catalog.Sensor{Sight: catalog.Sight{Magnifies: 1}}
	if parent != nil {
		*s = *parent
	}
	s.Name = f.Name
	readFigures(f, sensorFigures(s))
	readFlag(f, "thermal", &s.Thermal)
	return s
}

func readWeapon(c *catalog.Catalog, f sandbox.Fields, parent *catalog.Weapon) *catalog.Weapon {
	w := &catalog.Weapon{Burst: 1, CloseRangeM: 25, SlowRangeM: 120, Mesh: catalog.RifleMesh, Sound: catalog.RifleSound}
	switch {
	case parent != nil:
		*w = *parent
	case f.Flag("indirect"):
		f.Need("range", "speed", "rapid_interval", "slow_interval")
	default:
		f.Need("rounds", "range", "accuracy", "half_range", "rapid_interval", "slow_interval")
	}
	w.Issue = readIssue(f, w.Issue, w.Name)
	w.Name = f.Name

	readFigures(f, weaponFigures(w))
	readFlag(f, "automatic", &w.Automatic)
	readFlag(f, "indirect", &w.Indirect)
	w.Crew = f.Whole("crew", w.Crew, 1, 6)
	readName(f, "shell", &w.Shell, c.Munitions)
	readWord(f, "mesh", &w.Mesh, catalog.RifleMesh, catalog.MachineGunMesh)
	readWord(f, "sound", &w.Sound, catalog.RifleSound, catalog.MachineGunSound, catalog.CannonSound)
	readDISType(f, "dis", &w.DIS)
	return w
}

func readMunition(_ *catalog.Catalog, f sandbox.Fields, parent *catalog.Munition) *catalog.Munition {
	m := &catalog.Munition{Damage: 0.5, Pierce: 0.1, HeardM: catalog.UsuallyHeardM, Issue: catalog.Issue{Count: 1}}
	if parent != nil {
		*m = *parent
	} else {
		f.Need("delivery", "radius")
	}
	m.Issue = readIssue(f, m.Issue, m.Name)
	m.Issue.Count = f.Whole("issue", m.Issue.Count, 1, 100)
	m.Name = f.Name

	readWord(f, "delivery", &m.Delivery, catalog.Thrown, catalog.Laid, catalog.Mortar, catalog.Artillery, catalog.Flown)
	readWord(f, "forms", &m.Forms, catalog.WireBarrier, catalog.MineBarrier)
	readFlag(f, "lights", &m.Lights)
	readFlag(f, "blinds_thermal", &m.BlindsThermal)
	readFigures(f, munitionFigures(m))
	if m.Lights && (m.Use() != catalog.Flare || m.LastsS == 0) {
		f.Field("lights").Fail("a flare is fired by a mortar or by artillery, and needs a time that it lasts")
	}
	if parent != nil && parent.Name == m.Name && parent.Use() != m.Use() {
		f.Fail("it replaces a built-in munition, so it must keep that one's delivery, and make smoke only if that does")
	}
	return m
}

// readIssue reads who gets an item. A new item does not inherit the word that it is carried as, or every force that
// carries the old one would get it.
func readIssue(f sandbox.Fields, issue catalog.Issue, inheritedFrom string) catalog.Issue {
	if inheritedFrom != f.Name {
		issue.CarriedAs = ""
	}
	if f.Has("carried_as") {
		issue.CarriedAs = f.Text("carried_as")
		issue.To = cmp.Or(issue.To, catalog.Everyone)
	}
	readWord(f, "issued_to", &issue.To, catalog.Everyone, catalog.Leaders, catalog.OneInATeam)
	return issue
}

func readPlatform(c *catalog.Catalog, f sandbox.Fields, parent *catalog.Platform) *catalog.Platform {
	const mostSeats = 60
	p := &catalog.Platform{
		Kind:        catalog.GroundVehicle,
		OffRoad:     1,
		Toughness:   1,
		FrontArmour: 1,
		Batteries:   1,
		HeavyLoads:  1,
		Mesh:        catalog.BoxMesh,
	}
	if parent != nil {
		*p = *parent
	} else {
		f.Need("nose", "tail", "half_width")
	}
	p.Name = f.Name

	readWord(f, "kind", &p.Kind, catalog.GroundVehicle, catalog.Helicopter, catalog.Drone, catalog.Ship, catalog.Other)
	readFigures(f, platformFigures(p))
	readFlag(f, "armoured", &p.Armoured)
	readFlag(f, "tracked", &p.Tracked)
	p.Seats = f.Whole("seats", p.Seats, 0, mostSeats)
	readWord(f, "hull", &p.ShipHull, sea.HullNames()...)

	readName(f, "gun", &p.Gun, c.Weapons)
	readName(f, "heavy_weapon", &p.HeavyWeapon, c.Weapons)
	p.HeavyLoads = f.Whole("heavy_loads", p.HeavyLoads, 1, 100)
	p.Batteries = f.Whole("batteries", p.Batteries, 1, 100)
	readName(f, "warhead", &p.Warhead, c.Munitions)
	readNames(f, "sensors", &p.Sensors, "sensor", catalog.Names(c.Sensors))

	readWord(f, "mesh", &p.Mesh,
		catalog.BoxMesh, catalog.TruckMesh, catalog.CarrierMesh, catalog.TankMesh, catalog.HelicopterMesh,
		catalog.DroneMesh)
	if f.Has("dis") {
		p.DISBlue = "" // an inherited one would hide the new type on blue's side
	}
	readDISType(f, "dis", &p.DIS)
	readDISType(f, "dis_blue", &p.DISBlue)

	checkPlatform(f, p, parent)
	mustAim(c, f, "gun", p.Gun)
	mustAim(c, f, "heavy_weapon", p.HeavyWeapon)
	return p
}

// mustAim refuses a mortar where a weapon is needed that can be aimed.
func mustAim(c *catalog.Catalog, f sandbox.Fields, key, name string) {
	if weapon := c.Weapon(name); weapon != nil && weapon.Indirect {
		f.Field(key).Fail("%s is indirect, and so can only be a person's heavy_weapon", text.Quote(name))
	}
}

func checkPlatform(f sandbox.Fields, p, parent *catalog.Platform) {
	// Drivers look this far about them for another vehicle's centre.
	const longestVehicleM = 12
	moves := p.Kind == catalog.GroundVehicle || p.Flies()
	switch {
	case parent != nil && parent.Kind != p.Kind:
		f.Field("kind").Fail("it must be a %s, as %s is", parent.Kind, text.Quote(parent.Name))
	case moves && p.SpeedMps == 0:
		f.Fail("speed is missing")
	case moves && max(p.NoseM, p.TailM, p.HalfWidthM) > longestVehicleM:
		f.Fail("a %s can reach at most %d m from its centre", p.Kind, longestVehicleM)
	case p.IsDrone() && min(p.HeightM, p.EnduranceS, p.LinkM) == 0:
		f.Fail("a drone needs a height, an endurance and a link")
	case p.IsDrone() && (p.Seats > 0 || p.Gun != ""):
		f.Fail("a drone has no seats and no gun")
	case p.Kind == catalog.Helicopter && p.RotorM == 0:
		f.Fail("rotor is missing")
	case p.Floats() && p.ShipHull == "":
		f.Fail("hull is missing")
	case p.Seats > 0 && !p.HasDoor():
		f.Field("seats").Fail("it is too wide to take passengers; make half_width 1.2 or less, or seats 0")
	case p.HeavyWeapon != "" && p.Gun == "":
		f.Field("heavy_weapon").Fail("it needs a gun as well, for use on people")
	}
}

func readUnitType(c *catalog.Catalog, f sandbox.Fields, parent *catalog.UnitType) *catalog.UnitType {
	t := &catalog.UnitType{Training: catalog.Soldier}
	if parent != nil {
		*t = *parent
	} else {
		f.Need("echelon")
	}
	if t.Name != f.Name {
		t.Shorthand = "" // or it would take the place of the type that it is like
	}
	t.Name = f.Name

	readWord(f, "shorthand", &t.Shorthand, "commander", "team", "squad", "platoon", "cell", "crowd")
	readWord(f, "echelon", &t.Echelon, event.Team, event.Squad, event.Platoon, event.Crowd)
	readWord(f, "training", &t.Training, catalog.Soldier, catalog.Fighter)
	readWord(f, "arm", &t.Arm, event.Arms...)
	readVehicles(c, f, &t.Vehicles)
	readNames(f, "carries", &t.Carries, "equipment", c.Equipment())
	readMembers(c, f, "people", &t.People)
	readMembers(c, f, "fill", &t.Fill)
	t.TeamSize = f.Whole("team_size", t.TeamSize, 0, catalog.MostMembers)
	if f.Has("parts") {
		t.Parts = f.Sub("parts").Texts()
	}

	checkUnitType(f, t)
	return t
}

func readVehicles(c *catalog.Catalog, f sandbox.Fields, into *[]string) {
	readNames(f, "vehicles", into, "vehicle", catalog.Names(c.PlatformsOf(catalog.GroundVehicle)))
	if len(*into) > catalog.MostParts {
		f.Field("vehicles").Fail("it can have at most %d", catalog.MostParts)
	}
}

func checkUnitType(f sandbox.Fields, t *catalog.UnitType) {
	isCrowd := t.Echelon == event.Crowd
	switch {
	case len(t.Vehicles) > 0 && (isCrowd || len(t.Fill) > 0):
		f.Field("vehicles").Fail("only a unit of soldiers with a fixed size can have them")
	case len(t.People) == 0 && len(t.Fill) == 0 && (len(t.Vehicles) == 0 || len(t.Parts) > 0):
		f.Fail("it needs people, the first of whom leads it")
	case len(t.Fill) > 0 && len(t.Parts) > 0:
		f.Fail("give it parts or fill, not both")
	case t.TeamSize > 0 && (t.Echelon == event.Team || len(t.People) == 0):
		f.Field("team_size").Fail("only a squad or a platoon with people to lead it can form teams")
	case t.Shorthand != "" && isCrowd != (t.Shorthand == "crowd"):
		f.Fail("the shorthand %s cannot make a %s", t.Shorthand, t.Echelon)
	case t.Shorthand == "commander" && (len(t.People) != 1 || len(t.Parts)+len(t.Fill) > 0):
		f.Fail("a commander is one person")
	}
	for _, member := range slices.Concat(t.People, t.Fill) {
		if !isCrowd && member.Weapon == "" {
			f.Fail("each of its people needs a weapon")
		}
	}
}

func readMembers(c *catalog.Catalog, unitType sandbox.Fields, key string, into *[]catalog.Member) {
	if !unitType.Has(key) {
		return
	}
	var members []catalog.Member
	for _, value := range unitType.Sub(key).List() {
		f := unitType.Table("each of its "+key, value).As("Member")
		member := catalog.Member{Rank: "Pvt", Role: cmp.Or(f.Text("role"), "soldier")}
		if f.Has("rank") {
			member.Rank = f.Text("rank")
		}
		readName(f, "weapon", &member.Weapon, c.Weapons)
		readName(f, "heavy_weapon", &member.HeavyWeapon, c.Weapons)
		mustAim(c, f, "weapon", member.Weapon)
		readWord(f, "trade", &member.Trade, catalog.Medic, catalog.Engineer)
		readNames(f, "sensors", &member.Sensors, "sensor", catalog.Names(c.Sensors))

		for range f.Whole("count", 1, 1, catalog.MostMembers) {
			members = append(members, member)
		}
		if len(members) > catalog.MostMembers {
			unitType.Field(key).Fail("%s can list at most %d", key, catalog.MostMembers)
		}
	}
	*into = members
}
