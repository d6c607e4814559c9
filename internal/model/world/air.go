package world

import (
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/weather"
)

// smokeDepthM is how far anyone can see through smoke.
const smokeDepthM = 10.0

// FlashShowsFor is how long a muzzle flash gives someone away, however dark it is.
const FlashShowsFor = 2 * event.Second

// VehicleSeenFurther is how many times as far off a vehicle is seen as a person.
const VehicleSeenFurther = 2

// air is what lies between people: light, weather and smoke.
type air struct {
	light, visibilityM float64
	weather            weather.Weather
	clouds             []cloud
	flares             []flare
}

// cloud is the smoke of one munition.
type cloud struct {
	burst  *event.Detonation
	born   event.Tick
	origin geom.Vec
	// blindsThermal is set if no sight sees through it.
	blindsThermal bool

	at      geom.Vec
	radiusM float64
}

// flare is the light of one munition.
type flare struct {
	at      geom.Vec
	radiusM float64
	out     event.Tick
}

// flareLight is the share of his daytime range at which anyone sees what a flare lights up.
const flareLight = 0.7

// SetSky sets the light and the weather.
func (w *World) SetSky(s weather.Sky) {
	w.air.light = s.Light()
	w.air.weather = s.Weather
	if s.VisibilityM > 0 {
		w.air.visibilityM = s.VisibilityM
	}
}

// Wind returns the mean wind.
func (w *World) Wind() geom.Vec { return w.air.weather.Wind() }

// VisibilityM returns how far the weather lets anyone see.
func (w *World) VisibilityM() float64 { return w.air.visibilityM }

// Light returns the share of its daytime range at which an entity sees.
func (w *World) Light(e *Entity) float64 { return max(w.air.light, e.Sight.Dark) }

// LightAt is Light for looking at a point, which a flare may be lighting up.
func (w *World) LightAt(e *Entity, at geom.Vec) float64 {
	for _, f := range w.air.flares {
		if f.at.Within(at, f.radiusM) {
			return max(w.Light(e), flareLight)
		}
	}
	return w.Light(e)
}

// Pace returns the share of his speed that the ground, any obstacle and the light leave someone who steps in a
// direction.
func (w *World) Pace(e *Entity, dir geom.Vec) float64 {
	if e.Pos.Surface != geom.Ground || e.Pos.Berth() != geom.Ashore {
		return 1
	}
	return min(w.goingAmongObstacles(e), geom.Mul(w.Map.Pace(e.Pos.Vec, dir), terrain.DarkGoing(w.Light(e))))
}

// SightM returns how far off an entity can see a person by day.
func (w *World) SightM(e *Entity) float64 {
	return geom.Mul(w.Values.SightM, e.Sight.Magnifies)
}

// Earshot returns how far a sound carries that would be heard at a distance in dry weather.
func (w *World) Earshot(dryM float64) float64 {
	return geom.Mul(dryM, geom.Lerp(1, 0.5, w.air.weather.Rain))
}

// Haze returns how clearly an entity sees a point from another through weather and smoke, from 0 to 1.
func (w *World) Haze(e *Entity, from, to terrain.Eye) float64 {
	isClear := len(w.air.clouds) == 0 && w.air.weather.VisibilityM == 0
	sameFloor := from.Floor != nil && from.Floor == to.Floor
	if isClear || sameFloor {
		return 1
	}

	line := geom.Segment{A: from.Flat(), B: w.Map.Decks.FlatFrom(from.Flat(), to.Flat())}
	smokeM := 0.0
	for _, c := range w.air.clouds {
		if (!e.Sight.Thermal || c.blindsThermal) && line.Dist(c.at) < c.radiusM {
			smokeM += c.depthAlong(line, from.Z, to.Z)
		}
	}
	throughSmoke := max(0, 1-smokeM/smokeDepthM)
	throughWeather := max(0, 1-line.Len()/w.air.visibilityM)
	return throughSmoke * throughWeather
}

// depthAlong returns how much of a line that meets the cloud is inside it. The line's ends have heights, as a drone
// looks over the top.
func (c cloud) depthAlong(line geom.Segment, fromZ, toZ float64) float64 {
	const tallM = 25.0
	if geom.Lerp(fromZ, toZ, geom.Clamp(line.Share(c.at), 0, 1)) > c.burst.At.Z+tallM {
		return 0
	}

	dir := line.A.Toward(line.B)
	toMiddle := c.at.Sub(line.A)
	along := toMiddle.Dot(dir)
	across := toMiddle.Cross(dir)
	halfChord := math.Sqrt(max(0, geom.Mul(c.radiusM, c.radiusM)-geom.Mul(across, across)))
	return min(line.Len(), along+halfChord) - max(0, along-halfChord)
}

func (w *World) clearAir() {
	w.air.flares = slices.DeleteFunc(w.air.flares, func(f flare) bool { return w.Now >= f.out })

	for i := range w.air.clouds {
		c := &w.air.clouds[i]
		age := w.Now - c.born
		c.at = c.origin.Along(c.burst.Drift, age.Seconds())
		c.radiusM = c.burst.CloudRadius(age)
	}
	w.air.clouds = slices.DeleteFunc(w.air.clouds, func(c cloud) bool {
		return (w.Now - c.born).Seconds() > c.burst.Lasts
	})
}

// InView reports whether any of someone or something could be seen by a person who looked straight at it.
func (w *World) InView(e, other *Entity) bool {
	const vehicleHeightM = 2.5
	rangeM := w.SightM(e)
	if w.Now-other.Last.Shot > FlashShowsFor {
		rangeM *= w.LightAt(e, other.Pos.Vec)
	}
	body := w.Body(other)
	top := body.Head()
	if !other.IsPerson() {
		top.Z = other.Z + vehicleHeightM
		rangeM *= VehicleSeenFurther
	}

	eye := w.Eye(e)
	if !e.Pos.Within(w.Where(e, other), rangeM) || w.Haze(e, eye, top) == 0 {
		return false
	}
	return w.Map.Sight(eye, top) > 0 || w.Map.Shown(eye, body) > 0
}
