package world

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"hotwash/internal/base/text"
	"hotwash/internal/format/table"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
)

// Values is the table of game values. assets/values.csv says what each means.
type Values struct {
	Rifle, MachineGun, Rocket, Cannon Weapon
	Vehicles                          map[string]*Performance // by model
	Munitions                         map[event.Munition]*Burst
	Soldier, Fighter                  Training

	Aim, Target                                      [3]float64 // by stance
	AimMoving, AimSuppressed, AimArea                float64
	TargetMoving, CloseRangeM                        float64
	TreeCover, Kills                                 float64
	SuppressionM, Recovery                           float64
	BuildingShare, BuildingMost                      float64
	WalkMps, RunMps                                  float64
	SightM, NoticeM                                  float64
	HearShotM, HearRunningM, HearingError            float64
	HearRotorM, HearEngineM                          float64
	CarryMps, NightVision                            float64
	WoundFatal, BleedFromS, BleedToS                 float64
	ClimbMps, SpoolS, VehicleSize                    float64
	RiderHit, WreckHurts                             float64
	MortarDelayS, MortarSpreadM                      float64
	RadioDelayS, RadioLoss, RadioRangeM, ReportError float64
}

// Weapon is one class of weapon.
type Weapon struct {
	Name                         string
	Rounds, Burst                float64
	RangeM, HalfRangeM, Accuracy float64
	RapidS, SlowS                float64
	Suppression                  float64
	// Damage is the chance that a hit stops a vehicle, and Pierce the share of that which armour leaves.
	Damage, Pierce float64
}

// Performance is how fast and how tough one model of vehicle is.
type Performance struct{ SpeedMps, OffRoad, Toughness float64 }

// Burst is what one kind of munition does. Smoke lasts, and the rest hurt.
type Burst struct{ RadiusM, Hurts, LastsS float64 }

// Weapon returns the weapon with a name, or nil.
func (v *Values) Weapon(name string) *Weapon {
	for _, w := range v.weapons() {
		if w.Name == name {
			return w
		}
	}
	return nil
}

func (v *Values) weapons() []*Weapon {
	return []*Weapon{&v.Rifle, &v.MachineGun, &v.Rocket, &v.Cannon}
}

func rowOf(name string) string { return strings.ReplaceAll(name, " ", "_") }

// Training is what sets soldiers and irregular fighters apart.
type Training struct{ Skill, Armour, Resolve float64 }

// cell is one row of the table: where it goes, and the range in which the game still works.
type cell struct {
	into   *float64
	lo, hi float64
}

func (v *Values) cells() map[string]cell {
	share := func(into *float64) cell { return cell{into, 0, 1} }
	metres := func(into *float64) cell { return cell{into, 1, 5000} }
	seconds := func(into *float64) cell { return cell{into, 1, 1e5} }
	cells := map[string]cell{
		"aim.standing": share(&v.Aim[0]), "aim.kneeling": share(&v.Aim[1]), "aim.prone": share(&v.Aim[2]),
		"aim.moving": share(&v.AimMoving), "aim.suppressed": share(&v.AimSuppressed), "aim.area": share(&v.AimArea),
		"target.standing": share(&v.Target[0]), "target.kneeling": share(&v.Target[1]), "target.prone": share(&v.Target[2]),
		"target.moving": share(&v.TargetMoving), "target.close_range": metres(&v.CloseRangeM),
		"cover.trees": share(&v.TreeCover), "hit.kills": share(&v.Kills),
		"suppression.radius": {&v.SuppressionM, 1, 50}, "suppression.building": share(&v.BuildingShare),
		"suppression.building_most": share(&v.BuildingMost), "suppression.recovery": {&v.Recovery, 0.01, 1},
		"speed.walk": {&v.WalkMps, 0.3, 3}, "speed.run": {&v.RunMps, 0.3, 6},
		"sight.range": metres(&v.SightM), "sight.notice_range": metres(&v.NoticeM),
		"hearing.shot": metres(&v.HearShotM), "hearing.running": metres(&v.HearRunningM), "hearing.error": share(&v.HearingError),
		"hearing.rotor": metres(&v.HearRotorM), "hearing.engine": metres(&v.HearEngineM),
		"speed.carry": {&v.CarryMps, 0.3, 3}, "sight.night_vision": share(&v.NightVision),
		"wound.fatal": share(&v.WoundFatal), "wound.soonest": seconds(&v.BleedFromS), "wound.latest": seconds(&v.BleedToS),
		"helicopter.climb": {&v.ClimbMps, 1, 15}, "helicopter.spool": {&v.SpoolS, 1, 40}, "target.vehicle": {&v.VehicleSize, 0, 20},
		"hit.rider": share(&v.RiderHit), "hit.wreck": share(&v.WreckHurts),
		"mortar.delay": seconds(&v.MortarDelayS), "mortar.spread": {&v.MortarSpreadM, 0, 500},
		"radio.delay": {&v.RadioDelayS, 0, 120}, "radio.loss": {&v.RadioLoss, 0, 0.95}, "radio.range": {&v.RadioRangeM, 1, 1e5}, "radio.error": share(&v.ReportError),
	}
	for name, p := range v.Vehicles {
		cells[name+".speed"] = cell{&p.SpeedMps, 1, 80}
		cells[name+".toughness"] = cell{&p.Toughness, 0.1, 1000}
		if !catalog.Named(name).Flies {
			cells[name+".off_road"] = cell{&p.OffRoad, 0.1, 1}
		}
	}
	for munition, b := range v.Munitions {
		name := rowOf(string(munition))
		cells[name+".radius"] = cell{&b.RadiusM, 1, 100}
		if strings.Contains(name, "smoke") {
			cells[name+".lasts"] = seconds(&b.LastsS)
		} else {
			cells[name+".hurts"] = share(&b.Hurts)
		}
	}
	for _, w := range v.weapons() {
		name := rowOf(w.Name)
		cells[name+".damage"], cells[name+".pierce"] = share(&w.Damage), share(&w.Pierce)
		cells[name+".rounds"] = cell{&w.Rounds, 0, 1e5}
		cells[name+".burst"] = cell{&w.Burst, 1, 20}
		cells[name+".range"], cells[name+".half_range"] = metres(&w.RangeM), metres(&w.HalfRangeM)
		cells[name+".accuracy"], cells[name+".suppression"] = share(&w.Accuracy), share(&w.Suppression)
		cells[name+".rapid_interval"] = cell{&w.RapidS, 0.1, 60}
		cells[name+".slow_interval"] = cell{&w.SlowS, 0.1, 60}
	}
	for name, t := range map[string]*Training{"soldier": &v.Soldier, "fighter": &v.Fighter} {
		cells[name+".armour"] = share(&t.Armour)
		cells[name+".skill"] = cell{&t.Skill, 0, 10}
		cells[name+".resolve"] = cell{&t.Resolve, -1, 1}
	}
	return cells
}

// ReadValues reads the table of game values.
func ReadValues(text string) (*Values, error) {
	t, err := table.Read("values.csv", []byte(text))
	if err != nil {
		return nil, err
	}
	v := &Values{Rifle: Weapon{Name: "rifle"}, MachineGun: Weapon{Name: "machine gun"}, Rocket: Weapon{Name: "rocket"}, Cannon: Weapon{Name: "cannon"}}
	v.Vehicles = map[string]*Performance{}
	for _, m := range catalog.Models {
		v.Vehicles[m.Name] = &Performance{}
	}
	v.Munitions = map[event.Munition]*Burst{event.Grenade: {}, event.SmokeGrenade: {}, event.Charge: {}, event.MortarBomb: {}, event.MortarSmoke: {}}
	for _, row := range t.Rows[1:] {
		value, err := strconv.ParseFloat(row.Cell(1), 64)
		if err == nil {
			err = v.Set(row.Cell(0), value)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", t.File, row.Line, err)
		}
	}
	return v, nil
}

// Set changes one value by its name in the table.
func (v *Values) Set(name string, value float64) error {
	cells := v.cells()
	c, known := cells[name]
	if !known {
		return text.Unknown("game value", name, slices.Sorted(maps.Keys(cells)))
	}
	if !(value >= c.lo && value <= c.hi) {
		return fmt.Errorf("%s must be from %g to %g, not %g", name, c.lo, c.hi, value)
	}
	*c.into = value
	return nil
}
