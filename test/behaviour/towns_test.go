package behaviour

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/game"
	"hotwash/internal/format/elevation"
	"hotwash/internal/format/osmfile"
	"hotwash/internal/interop/osm"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/testkit"
)

// imported returns the text of the map that one of the shared extracts makes.
func imported(t *testing.T, extract string) string {
	read := func(name string) []byte {
		data, err := os.ReadFile(testkit.Shared(t, "data/osm/"+name))
		require.NoError(t, err)
		return data
	}
	features, err := osmfile.Read(extract, bytes.NewReader(read(extract)))
	require.NoError(t, err)
	o := osm.Options{Name: "Town"}
	if strings.HasPrefix(extract, "mc-") {
		heights, err := elevation.Read("monaco.asc", read("elevation/monaco.asc"))
		require.NoError(t, err)
		o.Heights = append(o.Heights, heights)
	}
	made, err := osm.Make(features, o)
	require.NoError(t, err)
	var text strings.Builder
	require.NoError(t, made.Write(&text))
	return text.String()
}

func TestAPlatoonClearsFiveBuildingsOfEachRealTown(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	cases := []string{
		"de-berlin-neukoelln.osm",
		"de-berlin-neukoelln-buildings.geojson",
		"mc-monaco-rock.osm.pbf",
		"tw-taipei.osm",
		"us-wisconsin-suburb.osm",
		"vi-frederiksted.osm.pbf",
	}
	for _, extract := range cases {
		t.Run(extract, func(t *testing.T) {
			t.Parallel()
			ground := testkit.File(t, "town.lua", imported(t, extract))
			assert.Equal(t,
				game.Verdict{Kind: "map", Errors: []game.Remark{}, Warnings: []game.Remark{}},
				game.Check(game.Setup{Mission: ground}, ""),
			)
			mission := filepath.Join(filepath.Dir(ground), "five.lua")
			b, err := game.Brief(game.Setup{
				Mission: mission,
				Drafts: map[string]string{
					mission: `mission "Look" { map = "town", blue = { helicopter "H" { over = { 9, 9 } } } }`,
				},
			})
			require.NoError(t, err)
			buildings := b.Scenario().Map.Buildings
			for seed := range uint64(max(1, manySeeds(t)/6)) {
				var orders, objectives []string
				picks := rand.New(rand.NewPCG(seed, 1)).Perm(len(buildings))
				for n, i := range picks[:5] {
					at := buildings[i].At
					orders = append(orders, fmt.Sprintf("clear %g %g", at.X, at.Y))
					objectives = append(
						objectives,
						fmt.Sprintf(`objective "%d" { cleared = { %g, %g } }`, n, at.X, at.Y),
					)
				}
				start := buildings[picks[5]].Exits[0].Ends[0]
				text := fmt.Sprintf(
					`mission "Five" { map = "town", time_limit = "3:00:00", blue = { platoon "Ours" { at = { %g, %g } } },
					sample_plan = matrix { { "Unit", "Clear" }, { "Ours", %q } }, objectives = { %s } }`,
					start.X,
					start.Y,
					strings.Join(orders, " then "),
					strings.Join(objectives, ", "),
				)
				require.NoError(t, os.WriteFile(mission, []byte(text), 0o644))
				p := play(t, game.Setup{Mission: mission, Seed: int64(seed)}, game.Run{})
				assert.Equal(t, string(event.Success), p.Summary().Outcome, "seed %d: %v", seed, p.Summary().Refusals)
				t.Logf(
					"seed %d: %s at %s, from %s",
					seed,
					p.Summary().Outcome,
					p.Recording().End(),
					terrain.Coordinates(start.Vec),
				)
			}
		})
	}
}
