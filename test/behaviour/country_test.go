package behaviour

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/game"
	"hotwash/internal/base/geom"
	"hotwash/internal/format/luatext"
	"hotwash/internal/interop/mapgen"
	"hotwash/internal/model/terrain"
	"hotwash/internal/testkit"
	"hotwash/missions"
	"hotwash/nav"
)

// countryMission has the forces and the places that a whim gives orders about.
const countryMission = `mission "Country" {
  map = "country",
  %s
  time_limit = "40:00",
  graphics = {
    checkpoint "Target" { at = %s }, checkpoint "Assembly" { at = %s },
    checkpoint "Support" { at = %s }, checkpoint "Attack" { at = %s },
  },
  blue = {
    commander { at = "Assembly" },
    platoon "Base" { at = "Assembly", squads = %[6]d },
    platoon "Assault" { at = "Assembly", squads = %[6]d },
    platoon "Reserve" { at = "Assembly", squads = 1 },
    vehicle "Truck" { at = "Assembly", type = %q },
    helicopter "Bird" { over = "Assembly" },
    mortars = { bombs = 12, smoke = 12 },
  },
  red = { cell "Guards" { at = "Target", size = %d }, cell "Others" { at = %s, size = 3 } },
  red_plan = matrix { { "Unit", "Hold" }, { "Guards", "defend Target" }, { "Others", %q } },
  sample_plan = matrix {
    { "Unit", "Approach", "Assault" },
    { "Starts", "at H+00:00", "when ready" },
    { "Base", "support by fire Target from Support", "" },
    { "Assault", "move to Attack in column", "clear Target" },
  },
  objectives = { objective "Clear" { cleared = "Target" } },
}
`

// generatedMap returns a generated map, and its file's text.
func generatedMap(t *testing.T, kind mapgen.Kind, sizeM float64, seed int) (*terrain.Map, string) {
	made, err := mapgen.Generate(kind, sizeM, int64(seed))
	require.NoError(t, err)
	var lua strings.Builder
	require.NoError(t, made.Write(&lua))
	m, err := missions.ReadMap("country.lua", lua.String())
	require.NoError(t, err)
	return m, lua.String()
}

// inCountry makes up an attack on a house of a generated map. The four kinds of map take turns.
func (w whim) inCountry(t *testing.T, n int) (game.Setup, game.Run) {
	m, lua := generatedMap(t, mapgen.Kinds[n%len(mapgen.Kinds)], float64(600+100*w.IntN(4)), n)
	for _, p := range m.Places() {
		if !p.IsNumbered() || w.IntN(20) == 0 {
			w.landmarks = append(w.landmarks, p.Name)
		}
	}
	houses := slices.DeleteFunc(slices.Clone(m.Buildings), func(b *terrain.Building) bool { return len(b.Exits) == 0 })
	require.NotEmpty(t, houses)
	target := houses[w.IntN(len(houses))]
	graph := nav.Build(m)
	spot := func(wantedM float64, onRoad bool) string {
		return luatext.Point(w.spot(graph, target, wantedM, onRoad))
	}

	mission := fmt.Sprintf(countryMission,
		w.pick("", "", `start = "2026-01-10 23:00",`),
		luatext.Point(target.At), spot(300, true), spot(150, false), spot(100, false),
		1+w.IntN(3), w.pick("truck", "carrier", "tank"),
		1+w.IntN(12), spot(120, false), w.pick("hold", "defend "+w.pick(w.landmarks...), "move to Assembly"),
	)
	setup := game.Setup{Mission: testkit.File(t, "generated.lua", mission), Seed: int64(n)}
	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(setup.Mission), "country.lua"), []byte(lua), 0o644))
	return setup, game.Run{Until: new(12 * time.Minute), Plan: w.plan(t), Orders: w.orders(t)}
}

// spot returns a point outdoors, about so far from a house, from which a man can walk to it.
func (w whim) spot(graph *nav.Graph, house *terrain.Building, wantedM float64, onRoad bool) geom.Vec {
	m := graph.Map()
	for slackM := 10.0; ; slackM += 0.05 {
		p := geom.V(w.Float64()*m.Size.X, w.Float64()*m.Size.Y).Round()
		isWanted := p.Within(house.At, wantedM+slackM) && !p.Within(house.At, wantedM-slackM)
		isUsable := m.Bounds().Grow(-20).Contains(p) && (!onRoad || m.OnRoad(p))
		if isWanted && isUsable && graph.Connected(house.Exits[0].Ends[0], p.On(geom.Ground)) {
			return p
		}
	}
}

// estimateAndRun returns how many seconds the plan says that one order will take, and how many it does.
func estimateAndRun(t *testing.T, lua, fields, plan string) (estimateS, runS float64) {
	mission := testkit.File(t, "m.lua", `mission "March" { map = "country", time_limit = "40:00", `+fields+` }`)
	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(mission), "country.lua"), []byte(lua), 0o644))
	b, err := game.Brief(game.Setup{Mission: mission, Seed: 1})
	require.NoError(t, err)
	run := game.Run{Plan: testkit.File(t, "plan.csv", plan)}
	matrix, err := b.Plan(run.Plan)
	require.NoError(t, err)
	read, _ := b.Read(matrix)
	_, lengths := b.Appraise(read, b.Sketch(read))

	run.Until = new(2 * time.Duration(lengths[0].Seconds()) * time.Second)
	p := play(t, b.Setup(), run)
	task := p.tasks("")[0]
	return lengths[0].Seconds(), p.completion(task).Seconds()
}

func TestThePlansEstimateOfAMarchAcrossCountryAgreesWithTheRun(t *testing.T) {
	long(t)
	var errors []float64
	for n := range 12 {
		w := newWhim(n)
		m, lua := generatedMap(t, mapgen.Kinds[n%len(mapgen.Kinds)], 900, n)
		graph := nav.Build(m)
		house := m.Buildings[w.IntN(len(m.Buildings))]
		isDriven := n%3 == 2
		from, to := w.spot(graph, house, 450, isDriven), w.spot(graph, house, 60, isDriven)
		force, verb := `squad "Ours" { at = %s }`, "move to "
		if isDriven {
			force, verb = `vehicle "Ours" { at = %s, type = "tank" }`, "drive to "
		}
		fields := w.pick("", night) + "blue = { " + fmt.Sprintf(force, luatext.Point(from)) + " }"

		estimateS, runS := estimateAndRun(t, lua, fields, "Unit,Go\nOurs,"+verb+terrain.Coordinates(to))
		t.Logf("%s %s: estimated %.0f s, and took %.0f s", fields, verb, estimateS, runS)
		const roundingS = 30 // an estimate is rounded up to the next half minute
		assert.InDelta(t, runS, estimateS, roundingS+0.2*runS, "seed %d", n)
		errors = append(errors, math.Abs(estimateS/runS-1))
	}
	slices.Sort(errors)
	t.Logf("the median error is %.0f%%, and the worst %.0f%%", 100*errors[len(errors)/2], 100*slices.Max(errors))
}
