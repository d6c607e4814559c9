package luacatalog

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/catalog"
	"hotwash/internal/script/sandbox"
)

// units gives each unit that a figure can be written in, as a multiple of the figure's own.
type units map[string]float64

var (
	metres  = units{"m": 1, "metres": 1, "meters": 1, "km": 1000}
	seconds = units{"s": 1, "seconds": 1, "min": 60, "minutes": 60}
	speeds  = units{"m/s": 1, "km/h": 1 / 3.6, "knots": geom.Knot}
	shares  = units{"%": 0.01}
	noUnits = units{}
)

// figure is a numeric field of an entry.
type figure struct {
	key         string
	value       *float64
	least, most float64
	units       units
}

const farthestM = 5000

func weaponFigures(w *catalog.Weapon) []figure {
	return []figure{
		{"rounds", &w.Rounds, 0, 1e5, noUnits},
		{"burst", &w.Burst, 1, 20, noUnits},
		{"magazine", &w.Magazine, 0, 1e5, noUnits},
		{"reload", &w.ReloadS, 0, 600, seconds},
		{"beaten_zone", &w.BeatenZoneM, 0, 200, metres},
		{"range", &w.RangeM, 1, 2 * farthestM, metres},
		{"least_range", &w.LeastRangeM, 0, farthestM, metres},
		{"speed", &w.SpeedMps, 20, 2000, speeds},
		{"set_up", &w.SetUpS, 0, 600, seconds},
		{"close_range", &w.CloseRangeM, 1, farthestM, metres},
		{"accuracy", &w.Accuracy, 0, 1, shares},
		{"half_range", &w.HalfRangeM, 1, farthestM, metres},
		{"rapid_interval", &w.RapidS, 0.1, 60, seconds},
		{"slow_interval", &w.SlowS, 0.1, 60, seconds},
		{"slow_range", &w.SlowRangeM, 1, farthestM, metres},
		{"suppression", &w.Suppression, 0, 1, shares},
		{"damage", &w.Damage, 0, 1, shares},
		{"pierce", &w.Pierce, 0, 1, shares},
	}
}

func munitionFigures(m *catalog.Munition) []figure {
	return []figure{
		{"radius", &m.RadiusM, 1, 1000, metres},
		{"damage", &m.Damage, 0, 1, shares},
		{"pierce", &m.Pierce, 0, 1, shares},
		{"clears", &m.ClearsM, 0, 200, metres},
		{"hurts", &m.Hurts, 0, 1, shares},
		{"lasts", &m.LastsS, 0, 1e5, seconds},
		{"handling", &m.HandlingS, 0, 600, seconds},
		{"fuse", &m.FuseS, 0, 600, seconds},
		{"safe_distance", &m.SafeDistanceM, 0, farthestM, metres},
		{"heard", &m.HeardM, 1, farthestM, metres},
	}
}

func sensorFigures(s *catalog.Sensor) []figure {
	return []figure{
		{"magnifies", &s.Magnifies, 1, 10, noUnits},
		{"dark", &s.Dark, 0, 1, shares},
		{"jams", &s.JamsM, 0, farthestM, metres},
	}
}

func platformFigures(p *catalog.Platform) []figure {
	return []figure{
		{"speed", &p.SpeedMps, 1, 80, speeds},
		{"off_road", &p.OffRoad, 0.1, 1, shares},
		{"toughness", &p.Toughness, 0.001, 1000, noUnits},
		{"front_armour", &p.FrontArmour, 1, 100, noUnits},
		{"proof_against", &p.ProofAgainst, 0, 1, shares},
		{"height", &p.HeightM, 20, 500, metres},
		{"endurance", &p.EnduranceS, 60, 1e5, seconds},
		{"link", &p.LinkM, 10, 1e5, metres},
		{"nose", &p.NoseM, 0.1, 200, metres},
		{"tail", &p.TailM, 0.1, 200, metres},
		{"half_width", &p.HalfWidthM, 0.1, 30, metres},
		{"rotor", &p.RotorM, 0, 20, metres},
	}
}

func readFigures(f sandbox.Fields, figures []figure) {
	for _, fig := range figures {
		if !f.Has(fig.key) {
			continue
		}
		if f.Get(fig.key).Type() != lua.LTString {
			*fig.value = f.Number(fig.key, 0, fig.least, fig.most)
			continue
		}
		value, err := fig.parse(f.Text(fig.key))
		f.Field(fig.key).Check(err)
		f.Field(fig.key).Check(fig.settable().Set(fig.key, value))
	}
}

func (fig figure) settable() catalog.Figure {
	return catalog.Figure{Value: fig.value, Least: fig.least, Most: fig.most}
}

var numberWithUnit = regexp.MustCompile(`^\s*(-?\d+(?:\.\d+)?)\s*([^\d\s,.].*?)?\s*$`)

// parse reads a figure that is written with its unit, like "1.2 km".
func (fig figure) parse(written string) (float64, error) {
	parts := numberWithUnit.FindStringSubmatch(written)
	if parts == nil {
		return 0, fmt.Errorf("%s must be a number, not %s", fig.key, text.Quote(written))
	}
	number, err := strconv.ParseFloat(parts[1], 64)
	unit := strings.ToLower(parts[2])
	if err != nil || unit == "" {
		return number, err
	}
	if len(fig.units) == 0 {
		return 0, fmt.Errorf("%s is a plain number, and takes no unit such as %s", fig.key, text.Quote(unit))
	}
	factor, known := fig.units[unit]
	if !known {
		return 0, text.Unknown("unit for "+fig.key, unit, slices.Sorted(maps.Keys(fig.units)))
	}
	return number * factor, nil
}

// nightVisionValue is the one name of a game value that is not the name of its entry and its field.
const nightVisionValue = "sight.night_vision"

// Figures returns every number of a catalog by the name that a mission's values know it by, like "machine_gun.range".
func Figures(c *catalog.Catalog) map[string]catalog.Figure {
	named := map[string]catalog.Figure{}
	add := func(entry string, figures []figure) {
		for _, fig := range figures {
			named[strings.ReplaceAll(entry, " ", "_")+"."+fig.key] = fig.settable()
		}
	}
	for _, weapon := range c.Weapons {
		add(weapon.Name, weaponFigures(weapon))
	}
	for _, munition := range c.Munitions {
		add(munition.Name, effectFigures(munition))
	}
	for _, sensor := range c.Sensors {
		add(sensor.Name, sensorFigures(sensor))
	}
	for _, platform := range c.PlatformsOf(catalog.GroundVehicle, catalog.Helicopter, catalog.Drone) {
		add(platform.Name, performanceFigures(platform))
	}
	named[nightVisionValue] = named["night_vision.dark"]
	return named
}

// effectFigures keeps a game value from turning a grenade into smoke, or smoke into a grenade.
func effectFigures(m *catalog.Munition) []figure {
	figures := slices.DeleteFunc(munitionFigures(m), func(fig figure) bool {
		return fig.key == "lasts" || fig.key == "clears"
	})
	if m.LastsS > 0 {
		figures = append(figures, figure{"lasts", &m.LastsS, 1, 1e5, seconds})
	}
	return figures
}

// performanceFigures leaves out a platform's sizes, which only its entry can set, as they are checked together.
func performanceFigures(p *catalog.Platform) []figure {
	keys := []string{"speed", "off_road", "toughness", "front_armour"}
	if p.IsDrone() {
		keys = []string{"speed", "toughness", "height", "endurance", "link"}
	}
	return slices.DeleteFunc(platformFigures(p), func(fig figure) bool { return !slices.Contains(keys, fig.key) })
}
