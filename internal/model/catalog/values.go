package catalog

import (
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"

	"hotwash/assets"
	"hotwash/internal/model/event"
)

// Values is the table of game values. assets/values.csv says what each means.
type Values struct {
	Soldier, Fighter Training

	// Aim and Target are by stance.
	Aim, Target                                  [3]float64
	AimMoving, AimSuppressed, AimArea            float64
	AimHastyRange, SettlingS                     float64
	AimMovingRange, SafetyAngleDeg               float64
	TargetMoving, TargetRunning, TargetFromFlank float64
	VehicleSize, CloseRangeM                     float64
	TreeCover, PartialCover                      float64

	Kills, RiderHit, WreckHurts             float64
	WoundFatal, WoundSoonestS, WoundLatestS float64
	WoundUrgent, WoundDressedS              float64

	SuppressionM, Recovery                                          float64
	BuildingShare, BuildingMost                                     float64
	SuppressionInCover, SuppressionFromFlank, SuppressionByCasualty float64

	WalkMps, RunMps, CarryMps, CrawlMps float64
	ClimbMps, SpoolS                    float64

	SightM, NoticeM, PlainM float64
	HearShotM, HearRunningM float64
	HearRotorM, HearEngineM float64
	HearingError            float64
	HearDroneM              float64

	MortarDelayS, MortarSpreadM float64
	LayingS, PlannedShare       float64
	DazedS                      float64

	DigS, WireGoing, MineChance float64
	CrewBlindM                  float64

	RadioDelayS, RadioRangeM float64
	RadioLoss, ReportError   float64
}

// Training is what sets soldiers and irregular fighters apart.
type Training struct {
	Skill, Armour, Resolve float64
}

// Trained returns the values of a training.
func (v *Values) Trained(name TrainingName) Training {
	if name == Fighter {
		return v.Fighter
	}
	return v.Soldier
}

// Figure is a number that a mission can set, with the range in which the game still works.
type Figure struct {
	Value       *float64
	Least, Most float64
}

// Set changes the figure. Its name is for the error.
func (f Figure) Set(name string, value float64) error {
	inRange := value >= f.Least && value <= f.Most // false for NaN
	if !inRange {
		return fmt.Errorf("%s must be from %g to %g, not %g", name, f.Least, f.Most, value)
	}
	*f.Value = value
	return nil
}

// Figures returns each value by its name in the table.
func (v *Values) Figures() map[string]Figure {
	share := func(value *float64) Figure { return Figure{value, 0, 1} }
	metres := func(value *float64) Figure { return Figure{value, 1, 5000} }
	seconds := func(value *float64) Figure { return Figure{value, 1, 1e5} }
	return map[string]Figure{
		"soldier.skill":   {&v.Soldier.Skill, 0, 10},
		"soldier.armour":  share(&v.Soldier.Armour),
		"soldier.resolve": {&v.Soldier.Resolve, -1, 1},
		"fighter.skill":   {&v.Fighter.Skill, 0, 10},
		"fighter.armour":  share(&v.Fighter.Armour),
		"fighter.resolve": {&v.Fighter.Resolve, -1, 1},

		"aim.standing":     share(&v.Aim[event.Standing]),
		"aim.kneeling":     share(&v.Aim[event.Kneeling]),
		"aim.prone":        share(&v.Aim[event.Prone]),
		"aim.moving":       share(&v.AimMoving),
		"aim.moving_range": {&v.AimMovingRange, 0.01, 1},
		"aim.hasty_range":  {&v.AimHastyRange, 0.01, 1},
		"aim.settling":     seconds(&v.SettlingS),
		"aim.safety_angle": {&v.SafetyAngleDeg, 0, 30},
		"aim.suppressed":   share(&v.AimSuppressed),
		"aim.area":         share(&v.AimArea),

		"target.standing":    share(&v.Target[event.Standing]),
		"target.kneeling":    share(&v.Target[event.Kneeling]),
		"target.prone":       share(&v.Target[event.Prone]),
		"target.moving":      share(&v.TargetMoving),
		"target.running":     share(&v.TargetRunning),
		"target.flank":       {&v.TargetFromFlank, 1, 10},
		"target.vehicle":     {&v.VehicleSize, 0, 20},
		"target.close_range": metres(&v.CloseRangeM),
		"cover.partial":      share(&v.PartialCover),
		"cover.trees":        share(&v.TreeCover),

		"hit.kills":     share(&v.Kills),
		"hit.rider":     share(&v.RiderHit),
		"hit.wreck":     share(&v.WreckHurts),
		"wound.fatal":   share(&v.WoundFatal),
		"wound.soonest": seconds(&v.WoundSoonestS),
		"wound.latest":  seconds(&v.WoundLatestS),
		"wound.urgent":  share(&v.WoundUrgent),
		"wound.dressed": seconds(&v.WoundDressedS),

		"suppression.radius":        {&v.SuppressionM, 1, 50},
		"suppression.building":      share(&v.BuildingShare),
		"suppression.building_most": share(&v.BuildingMost),
		"suppression.cover":         share(&v.SuppressionInCover),
		"suppression.flank":         {&v.SuppressionFromFlank, 1, 10},
		"suppression.casualty":      share(&v.SuppressionByCasualty),
		"suppression.recovery":      {&v.Recovery, 0.01, 1},

		"speed.walk":       {&v.WalkMps, 0.3, 3},
		"speed.run":        {&v.RunMps, 0.3, 6},
		"speed.crawl":      {&v.CrawlMps, 0.3, 3},
		"speed.carry":      {&v.CarryMps, 0.3, 3},
		"helicopter.climb": {&v.ClimbMps, 1, 15},
		"helicopter.spool": {&v.SpoolS, 1, 40},

		"sight.range":        metres(&v.SightM),
		"sight.notice_range": metres(&v.NoticeM),
		"sight.plain_range":  metres(&v.PlainM),
		"sight.armour_blind": {&v.CrewBlindM, 0, 500},
		"hearing.shot":       metres(&v.HearShotM),
		"hearing.running":    metres(&v.HearRunningM),
		"hearing.rotor":      metres(&v.HearRotorM),
		"hearing.engine":     metres(&v.HearEngineM),
		"hearing.drone":      metres(&v.HearDroneM),
		"hearing.error":      share(&v.HearingError),

		"mortar.delay":   seconds(&v.MortarDelayS),
		"mortar.spread":  {&v.MortarSpreadM, 0, 500},
		"mortar.laying":  seconds(&v.LayingS),
		"mortar.planned": share(&v.PlannedShare),
		"mortar.daze":    seconds(&v.DazedS),

		"dig.stage":      seconds(&v.DigS),
		"obstacle.wire":  {&v.WireGoing, 0.01, 1},
		"obstacle.mines": share(&v.MineChance),

		"radio.delay": {&v.RadioDelayS, 0, 120},
		"radio.loss":  {&v.RadioLoss, 0, 0.95},
		"radio.range": {&v.RadioRangeM, 1, 1e5},
		"radio.error": share(&v.ReportError),
	}
}

// UsualValues returns the values in assets/values.csv, for the caller to change.
func UsualValues() *Values {
	values := &Values{}
	figures := values.Figures()
	rows, _ := csv.NewReader(strings.NewReader(assets.Values())).ReadAll() // a test checks the table
	for _, row := range rows[1:] {
		name, number := row[0], row[1]
		*figures[name].Value, _ = strconv.ParseFloat(number, 64)
	}
	return values
}
