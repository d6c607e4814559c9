// Package weather is the sun, the moon and the weather, and how far they let anyone see.
//
// Places of the sun and moon come from the leading terms of their orbits, and are good to about a degree.
package weather

import (
	"fmt"
	"math"
	"strings"

	"hotwash/internal/base/geom"
)

// Weather holds for a whole mission.
type Weather struct {
	// VisibilityM is zero for clear air. Cloud and Rain run from 0 to 1.
	VisibilityM float64 `json:"visibility,omitempty"`
	Cloud       float64 `json:"cloud,omitempty"`
	Rain        float64 `json:"rain,omitempty"`
	WindKnots   float64 `json:"wind_knots,omitempty"`
	WindFromDeg float64 `json:"wind_from,omitempty"`
}

// Wind returns the air's velocity in metres a second.
func (w Weather) Wind() geom.Vec { return geom.Dir(w.WindFromDeg).Scale(-w.WindKnots * geom.Knot) }

// Body is where the sun or the moon stands.
type Body struct{ AltitudeDeg, AzimuthDeg float64 }

// Sky is the sky over one place at one time.
type Sky struct {
	Weather
	Sun, Moon Body
	// MoonLit is the share of the moon's face that is lit.
	MoonLit float64
}

const radian = 180 / math.Pi

func sin(deg float64) float64 { return geom.Sin(deg / radian) }
func cos(deg float64) float64 { return geom.Cos(deg / radian) }

// At returns the sky at a local solar time, given in seconds since 1970 as if it were UTC.
func At(latDeg, lonDeg, localS float64, w Weather) Sky {
	const noon2000S = 946_728_000
	days := (localS-noon2000S)/86400 - lonDeg/360
	angle := func(then, daily float64) float64 { return then + geom.Mul(daily, days) }
	sunAnomaly := angle(357.528, 0.9856003)
	moonAnomaly := angle(134.963, 13.064993)
	apart := angle(297.850, 12.190749)
	sunLon := angle(280.460, 0.9856474) + geom.Mul(1.915, sin(sunAnomaly))
	evection := geom.Mul(1.274, sin(apart+apart-moonAnomaly))
	variation := geom.Mul(0.658, sin(apart+apart))
	moonLon := angle(218.316, 13.176396) + geom.Mul(6.289, sin(moonAnomaly)) + evection + variation
	moonLat := geom.Mul(5.128, sin(angle(93.272, 13.229350)))
	sidereal := angle(280.461, 360.98564737) + lonDeg
	s := Sky{Weather: w, Sun: overhead(sunLon, 0, sidereal, latDeg), Moon: overhead(moonLon, moonLat, sidereal, latDeg)}
	s.Moon.AltitudeDeg -= geom.Mul(0.95, cos(s.Moon.AltitudeDeg)) // it is near enough for parallax
	s.MoonLit = (1 - geom.Mul(cos(moonLon-sunLon), cos(moonLat))) / 2
	return s
}

// overhead turns a place on the ecliptic into one in an observer's sky.
func overhead(lonDeg, latDeg, siderealDeg, observerDeg float64) Body {
	const tiltDeg = 23.439
	turn := func(a, b, deg float64) (float64, float64) {
		return geom.Mul(a, cos(deg)) - geom.Mul(b, sin(deg)), geom.Mul(a, sin(deg)) + geom.Mul(b, cos(deg))
	}
	y, z := turn(geom.Mul(cos(latDeg), sin(lonDeg)), sin(latDeg), tiltDeg)
	meridian, east := turn(geom.Mul(cos(latDeg), cos(lonDeg)), y, -siderealDeg)
	up, north := turn(meridian, z, -observerDeg)
	flat := geom.V(east, north)
	return Body{geom.Mul(geom.Atan2(up, flat.Len()), radian), flat.Heading()}
}

// twilight gives the light of a clear sky, as a power of ten in lux, by the sun's altitude.
var twilight = []geom.Vec{
	{X: -18, Y: -3},
	{X: -12, Y: -2.1},
	{X: -6, Y: 0.5},
	{X: 0, Y: 2.8},
	{X: 10, Y: 4},
	{X: 90, Y: 5},
}

// Lux returns the light on level ground.
func (s Sky) Lux() float64 {
	const (
		fullMoonLux = 0.25
		cloudBlocks = 0.85
	)
	power := twilight[0].Y
	for leg := range geom.Path(twilight).Legs() {
		if s.Sun.AltitudeDeg > leg.A.X {
			power = geom.Lerp(leg.A.Y, leg.B.Y, (s.Sun.AltitudeDeg-leg.A.X)/(leg.B.X-leg.A.X))
		}
	}
	moon := geom.Mul(fullMoonLux*geom.Pow(s.MoonLit, 3), max(0, sin(s.Moon.AltitudeDeg)))
	return (geom.Pow(10, power) + moon) * (1 - geom.Mul(cloudBlocks, s.Cloud))
}

// Light returns the share of its daytime range at which a bare eye sees: 1 from about sunrise,
// a quarter under a high full moon, and under a tenth by starlight.
func (s Sky) Light() float64 {
	return geom.Clamp(geom.Pow(s.Lux()/300, 0.2), 0.05, 1)
}

// String words the conditions, leaving out whatever is fair.
func (s Sky) String() string {
	var words []string
	switch {
	case s.Sun.AltitudeDeg > 0:
		words = append(words, "Daylight")
	case s.Sun.AltitudeDeg > -12:
		words = append(words, "Twilight")
	case s.Moon.AltitudeDeg > 0 && s.MoonLit > 0.05:
		words = append(words, fmt.Sprintf("Night, %.0f%% moon", 100*s.MoonLit))
	default:
		words = append(words, "Night, no moon")
	}
	if s.Rain > 0 {
		words = append(words, "rain")
	} else if s.Cloud > 0.6 {
		words = append(words, "overcast")
	}
	if s.VisibilityM > 0 {
		words = append(words, fmt.Sprintf("visibility %.0f m", s.VisibilityM))
	}
	if s.WindKnots > 0 {
		words = append(words, fmt.Sprintf("%s wind %.0f kn", geom.Dir(s.WindFromDeg).Compass(), s.WindKnots))
	}
	return strings.Join(words, ", ")
}
