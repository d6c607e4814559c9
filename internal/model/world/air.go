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

// air is what lies between people: light, weather and smoke.
type air struct {
	light, visibilityM float64
	weather            weather.Weather
	clouds             []cloud
}

type cloud struct {
	*event.Detonation
	born    event.Tick
	at      geom.Vec
	radiusM float64
}

// SetSky sets the light and the weather.
func (w *World) SetSky(s weather.Sky) {
	w.light = s.Light()
	w.weather = s.Weather
	if s.VisibilityM > 0 {
		w.visibilityM = s.VisibilityM
	}
}

// Light returns the share of its daytime range at which an entity sees.
func (w *World) Light(p *Entity) float64 {
	if p.NightVision {
		return max(w.light, w.Values.NightVision)
	}
	return w.light
}

// Earshot returns how far a sound carries that would be heard at a distance in dry weather.
func (w *World) Earshot(dryM float64) float64 {
	return geom.Mul(dryM, geom.Lerp(1, 0.5, w.weather.Rain))
}

// Haze returns how clearly one point is seen from another through weather and smoke, from 0 to 1.
func (w *World) Haze(from, to terrain.Eye) float64 {
	if len(w.clouds) == 0 && w.weather.VisibilityM == 0 || from.Floor != nil && from.Floor == to.Floor {
		return 1
	}
	line := geom.Segment{A: from.Flat(), B: w.Map.Decks.FlatFrom(from.Flat(), to.Flat())}
	smokeM := 0.0
	for _, c := range w.clouds {
		if line.Dist(c.at) < c.radiusM {
			dir := line.A.Toward(line.B)
			off := c.at.Sub(line.A)
			half := math.Sqrt(max(0, geom.Mul(c.radiusM, c.radiusM)-geom.Mul(off.Cross(dir), off.Cross(dir))))
			smokeM += min(line.Len(), off.Dot(dir)+half) - max(0, off.Dot(dir)-half)
		}
	}
	return max(0, 1-smokeM/smokeDepthM) * max(0, 1-line.Len()/w.visibilityM)
}

func (w *World) driftSmoke() {
	for i := range w.clouds {
		c := &w.clouds[i]
		c.at, c.radiusM = c.Cloud(w.Now - c.born)
	}
	w.clouds = slices.DeleteFunc(w.clouds, func(c cloud) bool { return (w.Now - c.born).Seconds() > c.Lasts })
}

// InView reports whether any of someone or something could be seen by a person who looked straight at it.
func (w *World) InView(p, other *Entity) bool {
	const vehicleM = 2.5
	eye := w.Eye(p)
	body := w.Body(other)
	rangeM := w.Values.SightM
	if w.Now-other.FiredAt > 2*event.Second {
		rangeM *= w.Light(p)
	}
	top := body.Head()
	if other.Craft != nil {
		top.Z = other.Z + vehicleM
		rangeM = 2 * rangeM
	}
	return p.Pos.Within(w.Where(p, other), rangeM) && w.Haze(eye, top) > 0 && (w.Map.Sight(eye, top) > 0 || w.Map.Shown(eye, body) > 0)
}
