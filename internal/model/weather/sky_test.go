package weather

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func at(t *testing.T, lat, lon float64, local string, w Weather) Sky {
	when, err := time.Parse("2006-01-02 15:04", local)
	require.NoError(t, err)
	return At(lat, lon, float64(when.Unix()), w)
}

// The expected values are from PyEphem 4.2.1, without refraction.
func TestTheSunAndMoonAreWithinADegreeOfAnEphemeris(t *testing.T) {
	for _, c := range []struct {
		lat, lon  float64
		local     string
		sun, moon Body
		lit       float64
	}{
		{47.21, 8.35, "2026-05-14 06:10", Body{15.8, 79.5}, Body{32.8, 114.6}, 0.1},
		{57.62, -7.48, "2026-10-20 02:30", Body{-33.2, 50.8}, Body{-27.1, 277.2}, 0.64},
		{57.62, -7.48, "2026-10-20 20:30", Body{-30.2, 301.3}, Body{16, 192.5}, 0.71},
		{-33.9, 151.2, "2026-03-03 23:00", Body{-46, 206.2}, Body{45.8, 27.1}, 1},
	} {
		s := at(t, c.lat, c.lon, c.local, Weather{})
		assert.InDeltaSlice(t,
			[]float64{c.sun.AltitudeDeg, c.sun.AzimuthDeg, c.moon.AltitudeDeg, c.moon.AzimuthDeg},
			[]float64{s.Sun.AltitudeDeg, s.Sun.AzimuthDeg, s.Moon.AltitudeDeg, s.Moon.AzimuthDeg}, 1, c.local)
		assert.InDelta(t, c.lit, s.MoonLit, 0.02)
	}
}

func TestLightFallsFromDayToMoonlightToAnOvercastNight(t *testing.T) {
	day := at(t, 47.21, 8.35, "2026-05-14 06:10", Weather{Cloud: 1})
	moonlit := at(t, -33.9, 151.2, "2026-03-03 23:00", Weather{})
	dark := at(t,
		35.42,
		14.06,
		"2026-11-09 01:00",
		Weather{Cloud: 0.8, VisibilityM: 1500, WindKnots: 24, WindFromDeg: 330},
	)
	assert.InDelta(t, 1, day.Light(), 0)
	assert.InDelta(t, 0.25, moonlit.Light(), 0.04)
	assert.Less(t, dark.Light(), 0.08)
	assert.Equal(t, "Night, 100% moon", moonlit.String())
	assert.Equal(t, "Night, no moon, overcast, visibility 1500 m, north-west wind 24 kn", dark.String())
	assert.InDelta(t, 150, dark.Wind().Heading(), 0.01, "it blows away from where it comes from")
}
