package missions

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/assets"
	"hotwash/internal/model/catalog"
	"hotwash/internal/testkit"
)

func TestAMistakeInTheCatalogIsGivenWithItsLineAndTheNearestName(t *testing.T) {
	for source, want := range map[string]string{
		"weapon \"w\" {\n like = \"rifle\",\n rnage = 3 }":                `:3: .*unknown field "rnage".*"range"`,
		"weapon \"w\" {\n like = \"rifle\",\n range = \"3 kg\" }":         `:3: .*unknown unit for range "kg".*"km"`,
		"weapon \"w\" {\n like = \"rifle\",\n rounds = \"3 m\" }":         `:3: .*rounds is a plain number`,
		"weapon \"w\" {\n like = \"rifle\",\n range = \"12 km\" }":        `:3: .*range must be from 1 to 10000`,
		"weapon \"w\" {\n like = \"rifel\" }":                             `:2: .*"rifel".*"rifle"`,
		"weapon \"a\" {\n like = \"b\" }\nweapon \"b\" { like = \"a\" }":  `:2: .*circle: a, which is like b, which is like a`,
		"weapon \"a\" { like = \"a\" }":                                   `:1: .*circle`,
		"weapon \"w\" { range = 3 }":                                      `:1: .*rounds is missing`,
		"platform \"p\" {\n like = \"truck\",\n gun = \"machin gun\" }":   `:3: .*"machine gun"`,
		"platform \"p\" {\n like = \"truck\",\n dis = \"1.1\" }":          `:3: .*is not a type`,
		"unit_type \"u\" {\n like = \"rifle squad\",\n parts = {\"u\"} }": `:3: .*cannot be part of`,
		"sensor \"s\" {}\nsensor \"S\" {}":                                `:2: .*declared on line 1 already`,
	} {
		_, alone := LoadCatalog(testkit.File(t, "kinds.lua", source))
		assert.Regexp(t, want, fmt.Sprint(alone), source)
		_, inMission := Load(testkit.File(t, "m.lua", source+"\n"+testkit.Drill("")), 1)
		assert.Regexp(t, want, fmt.Sprint(inMission), source)
	}
}

func TestAnEntryInheritsInAnyOrderAndReadsUnits(t *testing.T) {
	c, err := LoadCatalog(testkit.File(t, "kinds.lua", `
		weapon "short" { like = "long", range = "0.1 km" }
		weapon "long" { like = "Rifle", range = 900, accuracy = "50%", slow_interval = "0.5 min" }
		platform "truck" { speed = "36 km/h" }`))
	require.NoError(t, err)

	short := c.Weapon("short")
	assert.Equal(t, []float64{100, 0.5, 30, 210}, []float64{short.RangeM, short.Accuracy, short.SlowS, short.Rounds})
	assert.InDelta(t, 10, c.Platform("truck").SpeedMps, 1e-9)
	assert.Equal(t, 16, c.Platform("truck").Seats, "an entry with a built-in one's name changes only what it gives")
}

func TestTheTableOfValuesGivesEachOnceAndWithinItsRange(t *testing.T) {
	for name, figure := range catalog.UsualValues().Figures() {
		assert.Equal(t, 1, strings.Count(assets.Values(), "\n"+name+","), name)
		assert.NoError(t, figure.Set(name, *figure.Value))
	}
}

// The file is the table of values as format 1 had it, when it also held the weapons and vehicles.
func TestEveryReleasedValueCanStillBeSet(t *testing.T) {
	released, err := os.ReadFile("testdata/values-1.csv")
	require.NoError(t, err)
	rows, err := csv.NewReader(bytes.NewReader(released)).ReadAll()
	require.NoError(t, err)

	var settings strings.Builder
	for _, row := range rows[1:] {
		fmt.Fprintf(&settings, "[%q] = %s,\n", row[0], row[1])
	}
	set, err := Load(testkit.File(t, "m.lua", testkit.Drill("values = {"+settings.String()+"},")), 1)
	require.NoError(t, err)
	assert.Len(t, set.Scenario().Changes, len(rows)-1)
}

func TestAWrongValueIsRefused(t *testing.T) {
	_, err := Load(testkit.File(t, "m.lua", testkit.Drill(`values = { ["rifle.rang"] = 1, ["speed.run"] = 40 },`)), 1)
	require.ErrorContains(t, err, `the nearest is "rifle.range"`)
	assert.ErrorContains(t, err, "must be from 0.3 to 6")
}
