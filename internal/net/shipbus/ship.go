package shipbus

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/sea"
)

// Settings is a request to change some of a provider's settings. It maps each setting's name to its new value.
type Settings map[string]float64

func (s *Settings) read(data []byte) error {
	if len(data) > maxBytes || json.Unmarshal(data, s) != nil {
		return errors.New("the settings must be one small JSON object of numbers")
	}
	return nil
}

// ShipSettings gives the allowed range of each setting that the ship provider takes.
var ShipSettings = map[string][2]float64{
	"hs": {0, sea.MaxHeightM}, "tp": {sea.MinPeriodS, sea.MaxPeriodS}, "heading": {-360, 360}, "speed": {0, 100},
	"rudder": {-sea.HardOverDeg, sea.HardOverDeg}, "throttle": {-1, 1},
	"fx": {-1e8, 1e8}, "fy": {-1e8, 1e8}, "fz": {-1e8, 1e8}, "px": {-200, 200}, "py": {-200, 200}, "pz": {-200, 200},
}

// shipProvider provides one ship's motion. She keeps her course exactly until one of her settings is changed.
type shipProvider struct {
	*sea.Ship
	name   string
	placed bool
	set    Settings
	// steered is set once any setting has been changed. byHand is set while her rudder and throttle stay as they were
	// given, with the autopilot off.
	steered, byHand bool
}

// Ship returns a provider of a ship's motion. If placed is set, her states also say where she is on a mission's map.
func Ship(name string, ship *sea.Ship, placed bool) Member {
	p := &shipProvider{Ship: ship, name: name, placed: placed}
	p.set = Settings{
		"heading": sea.AngleToWaves(ship.HeadingDeg, ship.Surface.Sea(0).FromDeg),
		"speed":   ship.SpeedMps / geom.Knot,
	}
	return Member{Name: name, Provide: p.provide, Set: p.change}
}

func (p *shipProvider) change(s Settings) error {
	if len(s) == 0 {
		return nil
	}
	names := slices.Sorted(maps.Keys(ShipSettings))
	for _, name := range slices.Sorted(maps.Keys(s)) {
		limits, known := ShipSettings[name]
		if name == "speed" {
			limits[1] = p.TopKnots
		}
		value := s[name]
		switch {
		case !known:
			return text.Unknown("setting", name, names)
		case value < limits[0] || value > limits[1]:
			return fmt.Errorf("%s must be from %g to %g, not %g", name, limits[0], limits[1], value)
		case p.Record != nil:
			return errors.New("her motion is recorded, and cannot be changed")
		}
	}
	has := func(names ...string) bool {
		return slices.ContainsFunc(names, func(n string) bool {
			_, given := s[n]
			return given
		})
	}
	set := maps.Clone(p.set)
	waves := p.Surface.Sea(p.NowS)
	maps.Copy(set, s)
	table, tabled := p.Response.(*sea.Table)
	if tabled && has("heading", "speed") {
		err := errors.Join(table.CheckAngle(set["heading"]), table.CheckSpeed(set["speed"]))
		if err != nil {
			return err
		}
	}
	if has("hs", "tp") {
		to := event.Sea{
			Spectrum:  cmp.Or(waves.Spectrum, event.Bretschneider),
			FromDeg:   waves.FromDeg,
			SpreadDeg: waves.SpreadDeg,
			HeightM:   waves.HeightM,
		}
		if has("hs") {
			to.HeightM = s["hs"]
		}
		to.PeriodS = cmp.Or(s["tp"], sea.States[sea.StateOf(to.HeightM)].PeriodS)
		p.Surface.Change(to, p.NowS)
	}
	if has("rudder") {
		p.RudderDeg = s["rudder"]
	}
	if has("throttle") {
		p.Throttle = s["throttle"]
	}
	p.byHand = has("rudder", "throttle") || p.byHand && !has("heading", "speed")
	p.set = set
	p.steered = true
	return nil
}

func (p *shipProvider) provide(t float64) ([]State, error) {
	const longestStepS = 0.5
	if p.Record != nil && t > p.Record.Seconds() {
		return nil, ErrFinished
	}
	if !p.steered && t != p.NowS || t < p.NowS {
		p.Coast(t)
	}
	s := p.set
	for p.NowS < t {
		if !p.byHand {
			p.Steer(math.Remainder(p.Surface.Sea(p.NowS).FromDeg+s["heading"]-p.HeadingDeg, 360), s["speed"])
		}
		p.Push(geom.Vec3{X: s["fx"], Y: s["fy"], Z: s["fz"]}, geom.Vec3{X: -s["py"], Y: s["px"], Z: s["pz"]})
		p.AdvanceTo(min(t, p.NowS+longestStepS))
	}
	m := &p.Motion
	state := State{
		Name:     p.name,
		Type:     "ship",
		Values:   slices.Concat(m.Pos[:], m.Vel[:], m.Acc[:]),
		Hull:     p.Name,
		SpeedMps: p.SpeedMps,
	}
	if p.placed {
		state.Course = &Course{p.At.X, p.At.Y, p.HeadingDeg}
	}
	return []State{state}, nil
}
