// Package weather models the sun, the moon and the weather, and how far they let anyone see.
//
// The positions of the sun and moon come from the leading terms of their orbits, and are good to about a degree.
package weather

import (
	"fmt"
	"math"
	"strings"

	"hotwash/internal/base/geom"
)

// Weather is the state of the air over the whole map.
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

// Body is the position of the sun or the moon in the sky.
type Body struct{ AltitudeDeg, AzimuthDeg float64 }

// Sky is the sky over one place at one time.
type Sky struct {
	Weather
	Sun, Moon Body
	// MoonLit is the share of the moon's face that is lit.
	MoonLit float64
}

const degPerRadian = 180 / math.Pi

func sin(deg float64) float64 { return geom.Sin(deg / degPerRadian) }
func cos(deg float64) float64 { return geom.Cos(deg / degPerRadian) }

// At returns the sky at a local solar time, given in seconds since 1970 as if it were UTC.
func At(latDeg, lonDeg, localS float64, w Weather) Sky {
	const (
		noon2000S = 946_728_000 // the J2000 epoch, noon on 1 January 2000, in seconds since 1970
		// The moon is close to the Earth, so it looks lower from the ground than it would from the Earth's centre.
		// This is the difference when it is on the horizon.
		moonParallaxDeg = 0.95
	)
	days := (localS-noon2000S)/86400 - lonDeg/360 // since J2000, in universal time
	// angleNow returns the present value of an angle that grows at a steady rate.
	angleNow := func(atJ2000Deg, degPerDay float64) float64 { return atJ2000Deg + geom.Mul(degPerDay, days) }

	sunAnomaly := angleNow(357.528, 0.9856003)
	sunLon := angleNow(280.460, 0.9856474) + geom.Mul(1.915, sin(sunAnomaly))

	moonAnomaly := angleNow(134.963, 13.064993)
	elongation := angleNow(297.850, 12.190749) // the mean angle from the sun to the moon
	// Evection and variation are the two largest effects of the sun's pull on the moon's orbit.
	evection := geom.Mul(1.274, sin(elongation+elongation-moonAnomaly))
	variation := geom.Mul(0.658, sin(elongation+elongation))
	moonLon := angleNow(218.316, 13.176396) + geom.Mul(6.289, sin(moonAnomaly)) + evection + variation
	moonLat := geom.Mul(5.128, sin(angleNow(93.272, 13.229350)))

	siderealDeg := angleNow(280.461, 360.98564737) + lonDeg // the local sidereal time, as an angle
	s := Sky{
		Weather: w,
		Sun:     eclipticToHorizon(sunLon, 0, siderealDeg, latDeg),
		Moon:    eclipticToHorizon(moonLon, moonLat, siderealDeg, latDeg),
	}
	s.Moon.AltitudeDeg -= geom.Mul(moonParallaxDeg, cos(s.Moon.AltitudeDeg))
	s.MoonLit = (1 - geom.Mul(cos(moonLon-sunLon), cos(moonLat))) / 2
	return s
}

// eclipticToHorizon converts a body's ecliptic longitude and latitude to its altitude and azimuth, for an observer at a
// local sidereal time and a latitude. It rotates the body's unit vector three times.
func eclipticToHorizon(lonDeg, latDeg, siderealDeg, observerLatDeg float64) Body {
	const obliquityDeg = 23.439 // the tilt of the Earth's axis
	rotate := func(a, b, deg float64) (float64, float64) {
		return geom.Mul(a, cos(deg)) - geom.Mul(b, sin(deg)), geom.Mul(a, sin(deg)) + geom.Mul(b, cos(deg))
	}
	// The unit vector in ecliptic axes, with x toward the March equinox.
	x := geom.Mul(cos(latDeg), cos(lonDeg))
	y := geom.Mul(cos(latDeg), sin(lonDeg))
	z := sin(latDeg)

	// Rotate about x by the obliquity, into equatorial axes.
	equatorialY, polar := rotate(y, z, obliquityDeg)
	// Rotate about the pole by the sidereal time, so that the first axis lies in the observer's meridian.
	meridian, east := rotate(x, equatorialY, -siderealDeg)
	// Rotate about the east axis by the observer's latitude, so that the first axis points straight up.
	up, north := rotate(meridian, polar, -observerLatDeg)

	horizontal := geom.V(east, north)
	return Body{
		AltitudeDeg: geom.Mul(geom.Atan2(up, horizontal.Len()), degPerRadian),
		AzimuthDeg:  horizontal.Heading(),
	}
}

// twilight is a lookup table of the light of a clear, moonless sky, in order of the sun's altitude. The light is given
// as the base-10 logarithm of lux. Lux interpolates linearly between the rows, and uses the first row below it.
var twilight = []struct{ sunAltitudeDeg, log10Lux float64 }{
	{sunAltitudeDeg: -18, log10Lux: -3},
	{sunAltitudeDeg: -12, log10Lux: -2.1},
	{sunAltitudeDeg: -6, log10Lux: 0.5},
	{sunAltitudeDeg: 0, log10Lux: 2.8},
	{sunAltitudeDeg: 10, log10Lux: 4},
	{sunAltitudeDeg: 90, log10Lux: 5},
}

// Lux returns the light on level ground.
func (s Sky) Lux() float64 {
	const (
		fullMoonLux = 0.25
		cloudBlocks = 0.85 // the share of the light that full cloud cover stops
	)
	log10Lux := twilight[0].log10Lux
	for i := 1; i < len(twilight); i++ {
		low, high := twilight[i-1], twilight[i]
		if s.Sun.AltitudeDeg > low.sunAltitudeDeg {
			share := (s.Sun.AltitudeDeg - low.sunAltitudeDeg) / (high.sunAltitudeDeg - low.sunAltitudeDeg)
			log10Lux = geom.Lerp(low.log10Lux, high.log10Lux, share)
		}
	}
	moon := geom.Mul(fullMoonLux*geom.Pow(s.MoonLit, 3), max(0, sin(s.Moon.AltitudeDeg)))
	return (geom.Pow(10, log10Lux) + moon) * (1 - geom.Mul(cloudBlocks, s.Cloud))
}

// Light returns how far the naked eye can see, as a share of its daytime range: 1 from about sunrise, a quarter under a
// high full moon, and under a tenth by starlight.
func (s Sky) Light() float64 {
	const (
		// The eye has its full range in fullRangeLux or more. Below that, range follows the light to the power
		// rangeExponent, down to leastShare.
		fullRangeLux  = 300
		rangeExponent = 0.2
		leastShare    = 0.05
	)
	return geom.Clamp(geom.Pow(s.Lux()/fullRangeLux, rangeExponent), leastShare, 1)
}

// String describes the light, and any rain, heavy cloud, poor visibility or wind.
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
