package world

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"hotwash/assets"
	"hotwash/internal/format/table"
	"hotwash/internal/spell"
)

// Values is the table of game values. assets/values.csv says what each means.
type Values struct {
	Rifle, MachineGun Weapon
	Soldier, Fighter  Training

	Aim, Target                           [3]float64 // by stance
	AimMoving, AimSuppressed, AimArea     float64
	TargetMoving, CloseRangeM             float64
	TreeCover, Kills                      float64
	SuppressionM, Recovery                float64
	BuildingShare, BuildingMost           float64
	WalkMps, RunMps                       float64
	SightM, NoticeM                       float64
	HearShotM, HearRunningM, HearingError float64
}

// Weapon is one class of weapon.
type Weapon struct {
	Name                         string
	Rounds, Burst                float64
	RangeM, HalfRangeM, Accuracy float64
	RapidS, SlowS                float64
	Suppression                  float64
}

// Training is what sets soldiers and irregular fighters apart.
type Training struct{ Skill, Armour float64 }

// cell is one row of the table: where it goes, and the range in which the game still works.
type cell struct {
	into   *float64
	lo, hi float64
}

func (v *Values) cells() map[string]cell {
	share := func(into *float64) cell { return cell{into, 0, 1} }
	metres := func(into *float64) cell { return cell{into, 1, 5000} }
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
	}
	for name, w := range map[string]*Weapon{"rifle": &v.Rifle, "machine_gun": &v.MachineGun} {
		cells[name+".rounds"], cells[name+".burst"] = cell{&w.Rounds, 0, 1e5}, cell{&w.Burst, 1, 20}
		cells[name+".range"], cells[name+".half_range"] = metres(&w.RangeM), metres(&w.HalfRangeM)
		cells[name+".accuracy"], cells[name+".suppression"] = share(&w.Accuracy), share(&w.Suppression)
		cells[name+".rapid_interval"], cells[name+".slow_interval"] = cell{&w.RapidS, 0.1, 60}, cell{&w.SlowS, 0.1, 60}
	}
	for name, t := range map[string]*Training{"soldier": &v.Soldier, "fighter": &v.Fighter} {
		cells[name+".skill"], cells[name+".armour"] = cell{&t.Skill, 0, 10}, share(&t.Armour)
	}
	return cells
}

// StandardValues reads the built-in table.
func StandardValues() (*Values, error) {
	t, err := table.Read("values.csv", []byte(assets.Values()))
	if err != nil {
		return nil, err
	}
	v := &Values{Rifle: Weapon{Name: "rifle"}, MachineGun: Weapon{Name: "machine gun"}}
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
		return spell.Unknown("game value", name, slices.Sorted(maps.Keys(cells)))
	}
	if !(value >= c.lo && value <= c.hi) {
		return fmt.Errorf("%s must be from %g to %g, not %g", name, c.lo, c.hi, value)
	}
	*c.into = value
	return nil
}
