package terrain

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// fieldWith returns 400 m of flat ground with a feature across it, whose middle or whose near edge is at x = 200.
func fieldWith(t *testing.T, f Feature) *Map {
	m := &Map{Size: geom.V(400, 200)}
	east := geom.Box{Min: geom.V(200, 0), Max: geom.V(400, 200)}.Polygon()
	switch {
	case f == FeatureTrees:
		m.Woods = append(m.Woods, east)
	case f.IsArea():
		m.Patches = append(m.Patches, Patch{Feature: f, Outline: east})
	default:
		m.Lines = append(m.Lines, NewLine(f, geom.Path{{X: 200}, {X: 200, Y: 200}}))
	}
	require.NoError(t, m.Prepare())
	return m
}

func manAt(m *Map, x float64, stance event.Stance) Body {
	return m.BodyAt(geom.V(x, 100).On(geom.Ground), stance)
}

func TestEachFeatureHidesAndShieldsInItsOwnWay(t *testing.T) {
	for _, c := range []struct {
		feature        Feature
		x              float64
		stance         event.Stance
		hides, shields bool
	}{
		{FeatureHedge, 202, event.Standing, true, false},
		{FeatureFence, 202, event.Prone, false, false},
		{FeatureBank, 203, event.Kneeling, true, true},
		{FeatureBank, 203, event.Standing, false, false},
		{FeatureDitch, 200, event.Kneeling, true, true},
		{FeatureDitch, 200, event.Standing, false, false},
		{FeatureStream, 200, event.Prone, true, true},
		{FeatureRailway, 204, event.Prone, true, true},
		{FeatureCrops, 220, event.Prone, true, false},
		{FeatureCrops, 220, event.Standing, false, false},
		{FeatureScrub, 220, event.Standing, true, false},
		{FeatureMarsh, 230, event.Prone, true, false},
		{FeatureMarsh, 230, event.Kneeling, false, false},
		{FeatureTrees, 250, event.Standing, true, true},
	} {
		m := fieldWith(t, c.feature)
		enemy := manAt(m, 50, event.Standing).Head()
		man := manAt(m, c.x, c.stance)
		assert.Equal(t, c.hides, m.Shown(enemy, man) == 0, "%+v", c)
		assert.Equal(t, c.shields, m.Unshielded(enemy, man) == 0, "%+v", c)
	}
}

func TestTheEdgeOfAWoodAndAHedgeSeeOutWithoutBeingSeen(t *testing.T) {
	for feature, x := range map[Feature]float64{FeatureTrees: 205, FeatureHedge: 202} {
		m := fieldWith(t, feature)
		inside, outside := manAt(m, x, event.Kneeling).Head(), manAt(m, 50, event.Standing).Head()
		assert.InDelta(t, 1, m.Sight(inside, outside), 0, feature)
		assert.Zero(t, m.Sight(outside, inside), feature)
	}
}

func TestEachFeatureHasItsOwnGoingAndARoadCancelsIt(t *testing.T) {
	var seen [][mobilities]float64
	for _, f := range slices.Concat(LineFeatures, PatchFeatures, []Feature{FeatureTrees}) {
		m := fieldWith(t, f)
		at := geom.V(200.5, 100)
		if f.IsArea() {
			at.X = 250
		}
		going := [...]float64{m.Going(at, Feet), m.Going(at, Wheels), m.Going(at, Tracks)}
		assert.Less(t, going[Feet], 1.0, f)
		assert.NotContains(t, seen, going, f)
		seen = append(seen, going)

		crossed := &Map{Size: m.Size, Lines: m.Lines, Patches: m.Patches, Woods: m.Woods}
		crossed.Roads = []Road{{Path: geom.Path{{Y: 100}, {X: 400, Y: 100}}, Width: 5}}
		require.NoError(t, crossed.Prepare())
		assert.InDelta(t, 1, crossed.Going(at, Wheels), 0, f)
	}
}

func TestAHilltopIsNamedByItsHeight(t *testing.T) {
	m := &Map{
		Size:      geom.V(900, 400),
		Elevation: &Elevation{SpacingM: 100, Rows: [][]float32{{400}}},
		Hills: []Hill{
			{At: geom.V(200, 200), Radius: 150, Height: 12},
			{At: geom.V(500, 200), Radius: 100, Height: 3},
		},
	}
	require.NoError(t, m.Prepare())
	m.NameHilltops()
	assert.Equal(t, []string{"Hill 412"}, m.Names())
	assert.Less(t, m.Named("hill 412").At.Dist(geom.V(200, 200)), 5.0)
}

// roughCountry returns 3.5 km of hills, with woods, crops, hedges, walls, ditches and houses thrown over them.
func roughCountry(t *testing.T, dice *rand.Rand) *Map {
	m := &Map{Size: geom.V(3500, 3500)}
	spot := func() geom.Vec { return geom.V(dice.Float64(), dice.Float64()).Scale(3500) }
	for i := range 120 {
		at := spot()
		end := at.Along(geom.Dir(360*dice.Float64()), 150)
		wedge := geom.Polygon{at, end, at.Along(geom.Dir(360*dice.Float64()), 120)}
		m.Hills = append(m.Hills, Hill{At: spot(), Radius: 100 + 300*dice.Float64(), Height: 15 * dice.Float64()})
		m.Buildings = append(m.Buildings, NewBuilding("", spot(), geom.V(20, 10), 360*dice.Float64(), 1+i%3))
		switch i % 4 {
		case 0:
			m.Woods = append(m.Woods, wedge)
		case 1:
			m.Patches = append(m.Patches, Patch{Feature: PatchFeatures[i%3], Outline: wedge})
		case 2:
			m.Walls = append(m.Walls, Wall{Path: geom.Path{at, end}, Height: 3})
		default:
			m.Lines = append(m.Lines, NewLine(LineFeatures[i%len(LineFeatures)], geom.Path{at, end}))
		}
	}
	m.Furnish()
	require.NoError(t, m.Prepare())
	return m
}

// march is Sight without the pyramid or the tiles. It tries every solid on the map, and the ground at every step.
func march(m *Map, everything *bucket, from, to Eye) float64 {
	var r ray
	r.aim(from, to)
	r.lengthM = r.Len()
	r.steps = math.Ceil(r.lengthM / sightStepM)
	m.meetSolids(&r, everything)
	for step := 0.0; step < r.steps && !r.blocked; step++ {
		m.meetGround(&r, step)
	}
	return r.clarity()
}

func TestLongSightAgreesWithAPlainMarch(t *testing.T) {
	const lines = 100_000
	dice := rand.New(rand.NewPCG(16, 3))
	m := roughCountry(t, dice)
	everything := &bucket{buildings: m.Buildings}
	for _, leg := range m.Within(m.Bounds()).Legs {
		everything.addLeg(leg)
	}
	eye := func() Eye {
		at := geom.V(dice.Float64(), dice.Float64()).Scale(3500)
		return m.EyeAt(at.On(geom.Ground), 0.3+60*math.Pow(dice.Float64(), 2))
	}

	var plain, dim, far int
	for range lines {
		from, to := eye(), eye()
		want := march(m, everything, from, to)
		if got := m.Sight(from, to); math.Abs(got-want) > 1e-9 {
			require.Failf(t, "they differ", "from %v to %v, sight is %g and the march %g", from, to, got, want)
		}
		if want == 1 {
			plain++
		} else if want > 0 {
			dim++
		}
		if want > 0 && from.Flat().Dist(to.Flat()) > 3000 {
			far++
		}
	}
	t.Log(plain, "clear,", dim, "dimmed,", far, "seen beyond 3 km")
	assert.InDelta(t, lines/2, plain, lines/4, "both answers are common")
	assert.Greater(t, min(dim, far), 100)
}
