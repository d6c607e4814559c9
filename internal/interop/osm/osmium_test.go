package osm

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/model/terrain"
	"hotwash/internal/testkit"
)

// osmiumFilters says, in osmium's own terms, what the manual lists for each kind. An element with the tags of two
// kinds, such as a forest that is scrub, counts as the first.
var osmiumFilters = []struct {
	kind    terrain.Feature
	filters string
}{
	{terrain.FeatureBuilding, "wr/building"},
	{
		terrain.FeatureRoad,
		"w/highway=motorway,trunk,primary,secondary,tertiary,residential,unclassified,living_street," +
			"road,busway,motorway_link,trunk_link,primary_link,secondary_link,tertiary_link,pedestrian,service,track," +
			"footway,path,cycleway,bridleway,steps",
	},
	{terrain.FeatureRailway, "w/railway=rail,light_rail,narrow_gauge,preserved,disused"},
	{terrain.FeatureStream, "w/waterway=stream,tidal_channel"},
	{terrain.FeatureDitch, "w/waterway=ditch,drain w/barrier=ditch w/natural=gully"},
	{terrain.FeatureHedge, "w/barrier=hedge,hedge_bank"},
	{terrain.FeatureFence, "w/barrier=fence,wire_fence,guard_rail"},
	{terrain.FeatureWall, "w/barrier=wall,city_wall,retaining_wall"},
	{terrain.FeatureBank, "w/man_made=embankment,dyke w/natural=earth_bank"},
	{terrain.FeatureCliff, "w/natural=cliff"},
	{terrain.FeatureCrops, "wr/landuse=farmland,farm"},
	{terrain.FeatureScrub, "wr/natural=scrub,heath wr/landuse=vineyard"},
	{terrain.FeatureMarsh, "wr/natural=wetland,marsh,mud"},
	{terrain.FeatureTrees, "wr/natural=wood,tree_row wr/landuse=forest,orchard"},
	{terrain.FeatureWater, "wr/natural=water wr/landuse=reservoir,basin w/waterway=river,canal,riverbank,dock"},
}

// osmiumCount returns how many elements of a file match some filters, of those that have not been counted yet.
func osmiumCount(t *testing.T, path, filters string, counted map[string]bool) (count int) {
	args := append(
		[]string{"tags-filter", "--omit-referenced", "--output-format", "opl", path},
		strings.Fields(filters)...,
	)
	out, err := exec.Command(testkit.Program(t, "osmium"), args...).Output()
	require.NoError(t, err)
	for line := range strings.Lines(string(out)) {
		if id := strings.Fields(line)[0]; !counted[id] {
			counted[id] = true
			count++
		}
	}
	return count
}

func TestWhatIsKeptAndSkippedOfEachKindAddsUpToOsmiumsCount(t *testing.T) {
	testkit.Slow(t)
	for name, box := range map[string]*orb.Bound{
		"by-east.osm.gz":           nil,
		"de-north-bayreuth.osm.gz": {Min: orb.Point{11.50, 49.98}, Max: orb.Point{11.584, 50.034}},
		"de-krautsand.osm.gz":      {Min: orb.Point{9.38, 53.74}, Max: orb.Point{9.44, 53.77}},
	} {
		account := made(t, name, shared(t, "rural/"+name), Options{Box: box})
		path := testkit.Shared(t, "data/osm/rural/"+name)
		counted := map[string]bool{}
		for _, each := range osmiumFilters {
			kind := each.kind
			count := account.Features[kind]
			for _, skip := range account.Skips {
				if skip.Kind == kind {
					count += len(skip.IDs)
				}
			}
			assert.Equal(t, osmiumCount(t, path, each.filters, counted), count, "%s in %s", kind, name)
		}
	}
}
