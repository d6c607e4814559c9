package scene3d

import (
	"math"

	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/weather"
	"hotwash/internal/render/drawlist"
	"hotwash/internal/render/geom3d"
)

var v = geom3d.V

// lights gives the look of a clear sky by the sun's altitude.
var lights = []struct {
	altitudeDeg  float64
	zenith, haze geom3d.Colour
	sun, ambient geom3d.Vec
}{
	{-14, 0x070B18, 0x141B2A, v(0, 0, 0), v(0.13, 0.16, 0.25)},
	{-6, 0x1E2C4F, 0x5C5A78, v(0, 0, 0), v(0.28, 0.3, 0.42)},
	{0, 0x4A6390, 0xD9A381, v(0.35, 0.18, 0.1), v(0.52, 0.5, 0.58)},
	{7, 0x6690BE, 0xE2D2BC, v(0.6, 0.48, 0.32), v(0.72, 0.73, 0.78)},
	{28, 0x5B92CB, 0xC6D6E2, v(0.46, 0.43, 0.35), v(0.66, 0.69, 0.75)},
}

func toward(b weather.Body) geom3d.Vec {
	return geom3d.Bearing(float32(b.AzimuthDeg), float32(b.AltitudeDeg))
}

// air returns the light and the haze. A view through someone's eyes gets the real conditions. Any other view is
// brightened and cleared, so that a reviewer can see through night and fog.
func (s *Stage) air(eye geom3d.Vec) drawlist.Air {
	const clearHazeM = 1900
	now := s.sky()
	i := 1
	for i < len(lights)-1 && lights[i].altitudeDeg < now.Sun.AltitudeDeg {
		i++
	}
	a, b := lights[i-1], lights[i]
	t := float32(geom.Clamp((now.Sun.AltitudeDeg-a.altitudeDeg)/(b.altitudeDeg-a.altitudeDeg), 0, 1))
	air := drawlist.Air{
		ToSun:   toward(now.Sun),
		Sun:     a.sun.Lerp(b.sun, t),
		Ambient: a.ambient.Lerp(b.ambient, t),
		Zenith:  a.zenith.Mix(b.zenith, t),
		Haze:    a.haze.Mix(b.haze, t),
		HazeM:   clearHazeM * float32(max(0.12, now.Light())),
	}
	if air.Sun == (geom3d.Vec{}) && now.Moon.AltitudeDeg > 0 {
		air.ToSun = toward(now.Moon)
		air.Sun = v(0.17, 0.2, 0.27).Scale(float32(now.MoonLit))
	}
	murk := float32(max(now.Cloud, now.Rain))
	if now.VisibilityM > 0 {
		air.HazeM = min(air.HazeM, float32(now.VisibilityM)/2.5)
		murk = max(murk, 1-float32(now.VisibilityM)/2000)
	}
	grey := geom3d.Colour(0xB4BAC0).Times(air.Haze.Parts().Y / 0.8)
	air.Ambient = air.Ambient.Along(air.Sun, 0.25*murk)
	air.Sun = air.Sun.Scale(1 - 0.92*murk*murk)
	air.Haze = air.Haze.Mix(grey, murk)
	air.Zenith = air.Zenith.Mix(grey.Times(0.85), murk*murk)
	if flareLight := v(0.6, 0.57, 0.46); air.Ambient.Y < flareLight.Y && s.isLitByFlare(s.focus) {
		air.Ambient = flareLight
	}
	if s.viewer == nil {
		air.HazeM = max(air.HazeM, 400, 5*eye.Dist(s.focus), 8*(eye.Z-s.land.On(eye.OnMap().Flat()).Z))
		air.Ambient = air.Ambient.Scale(max(1, 0.38/air.Ambient.Y))
	} else if s.viewer.who.NightVision && now.Sun.AltitudeDeg < -6 { // goggles give a green dusk
		air.Ambient = v(0.2, 0.72, 0.26)
		air.Sun = v(0.08, 0.3, 0.1)
		air.HazeM = max(air.HazeM, 350)
		air.Haze = 0x123A18
		air.Zenith = 0x061A0A
	}
	return air
}

// disc is a horizontal circle a metre in radius. heavens is the stars, on a sphere of that radius.
var disc, heavens = func() (*geom3d.Mesh, *geom3d.Mesh) {
	disc := &geom3d.Mesh{TwoSided: true}
	stars := &geom3d.Mesh{}
	disc.Sheet(0x30343A, geom3d.Z, geom3d.Ring(geom3d.Vec{}, geom3d.X, geom3d.Y, 20)...)
	for i := range 260 {
		roll := func(n int) float32 { return float32(dice.Dice{}.Roll(i, 0, n)) }
		at := geom3d.Bearing(360*roll(0), 4+86*roll(1)*roll(1))
		size := 0.0007 + 0.0007*roll(2)
		u, w := at.Across()
		stars.Sheet(0xDCE4F5, at.Scale(-1), geom3d.Ring(at, u.Scale(size), w.Scale(size), 4)...)
	}
	return disc, stars
}()

// clouds is a few clouds at a distance of one metre, to be scaled out to the sky.
var clouds = func() *geom3d.Mesh {
	m := &geom3d.Mesh{}
	for i := range 16 {
		roll := func(n int) float32 { return float32(dice.Dice{}.Roll(i, 1, n)) }
		at := geom3d.Bearing(22.5*(float32(i)+roll(0)), 6+24*roll(1)*roll(1))
		size := 0.03 + 0.035*roll(2)
		along, _ := at.Across()
		outline := []geom3d.Vec{at.Along(along, -2.2*size)}
		for n, rise := range [...]float32{0.22, 0.3, 0.62, 0.7, 0.4, 0.2} {
			outline = append(
				outline,
				at.Along(along, size*(0.7*float32(n)-1.75)).Along(geom3d.Z, size*rise*(0.6+0.5*roll(3+n))),
			)
		}
		outline = append(outline, at.Along(along, 2.2*size))
		for n := 1; n < len(outline); n++ {
			m.Sheet(0xFFFFFF, at.Scale(-1), at.Along(geom3d.Z, -0.06*size), outline[n-1], outline[n])
		}
	}
	return m
}()

var sunDisc = disc.Painted(func(geom3d.Colour) geom3d.Colour { return 0xFFF6DC })

func (s *Stage) addSky() {
	const farM = 20_000
	now := s.sky()
	eye := s.list.Camera.Eye
	clearness := float32(1 - max(now.Cloud, now.Rain))
	if now.VisibilityM > 0 {
		clearness *= float32(min(1, now.VisibilityM/3000))
	}
	glow := func(mesh *geom3d.Mesh, place geom3d.Matrix, opacity float32) {
		opacity *= clearness
		if opacity > 0.02 {
			s.list.Add(drawlist.Veil, drawlist.Item{
				Mesh:     mesh,
				Place:    place,
				Lighting: drawlist.Glowing,
				Opacity:  opacity,
			})
		}
	}
	body := func(b weather.Body, radius, wide, opacity float32) {
		dir := toward(b)
		if b.AltitudeDeg > -1 {
			u, w := dir.Across()
			glow(
				sunDisc,
				geom3d.Axes(u.Scale(farM*radius*wide), w.Scale(farM*radius), dir, eye.Along(dir, farM)),
				opacity,
			)
		}
	}
	glow(heavens, geom3d.Placed(eye, geom3d.Still, farM), float32(geom.Clamp(-(now.Sun.AltitudeDeg+5)/8, 0, 0.9)))
	glow(clouds, geom3d.Placed(eye, geom3d.Still, farM/2), float32(geom.Clamp((now.Sun.AltitudeDeg+4)/20, 0, 0.6)))
	body(now.Moon, 0.012, float32(now.MoonLit), 0.85)
	body(now.Sun, 0.05, 1, 0.18)
	body(now.Sun, 0.016, 1, 1)
	if now.Rain > 0 && s.ground.EyeIn(eye.OnMap()).Floor == nil && (s.viewer == nil || s.eye.Floor == nil) {
		s.addRain(now.Rain)
	}
}

func (s *Stage) addRain(share float64) {
	const (
		boxM     = 14.0
		fallsMps = 8.0
	)
	eye := s.list.Camera.Eye.OnMap()
	for i := range int(400 * share) {
		near := func(n int, to, drift float64) float64 {
			return to + math.Remainder(boxM*dice.Dice{}.Roll(i, 0, n)+drift-to, boxM)
		}
		top := geom3d.At(geom.V(near(0, eye.X, 0), near(1, eye.Y, 0)).At(near(2, eye.Z, -fallsMps*s.nowS)))
		if top.Dist(s.list.Camera.Eye) > 1.5 {
			s.addStreak(top, top.Along(geom3d.Z, -0.45), 0.003, s.list.Air.Haze, 0.35)
		}
	}
}

// ageOf returns how many seconds ago an event was.
func (s *Stage) ageOf(e *event.Event) float32 { return float32(s.nowS - e.Tick.Seconds()) }

func (s *Stage) sky() weather.Sky {
	return s.brief.SkyIn(s.Facts.Weather(s.brief.Weather, s.Frame.Tick), s.Frame.Tick)
}
