package drawlist

import (
	"math"

	"github.com/g3n/engine/math32"

	"hotwash/internal/base/geom"
	"hotwash/internal/render/geom3d"
)

// Air is the light, the haze and the sky.
type Air struct {
	// ToSun points at the sun, or by night at the moon. Sun is the red, green and blue of the direct light, and Ambient
	// is the same for the light from the sky.
	ToSun, Sun, Ambient geom3d.Vec
	// The sky fades from its zenith to the colour of the haze.
	Zenith, Haze geom3d.Colour
	// HazeM is the distance at which haze hides all but 1/e of a thing.
	HazeM float32
}

// indoorLight is the direction that light indoors seems to come from. It gives adjoining walls different shades.
var indoorLight = geom3d.V(0.25, 0.55, 0.8).Unit()

// Lit returns the colour of a face that has a unit normal.
func (a *Air) Lit(col geom3d.Colour, normal geom3d.Vec, lighting Lighting) geom3d.Colour {
	switch lighting {
	case Glowing:
		return col
	case Indoors:
		return col.Under(a.Ambient.Along(a.Sun, 0.3).Scale(0.95 + 0.22*normal.Dot(indoorLight)))
	}
	fromSky := a.Ambient.Scale(0.96 + 0.06*normal.Dot(indoorLight))
	sunShare := max(0, 0.3+0.65*normal.Dot(a.ToSun))
	return col.Under(fromSky.Along(a.Sun, sunShare))
}

// Shade returns the share of its light that level ground loses in a shadow.
func (a *Air) Shade() float32 {
	sun := a.Sun.Y * (0.3 + 0.65*a.ToSun.Z)
	return sun / (sun + a.Ambient.Y)
}

// Hazed returns the share of a thing that haze hides at a distance ahead.
func (a *Air) Hazed(aheadM float32) float32 {
	return 1 - float32(math.Exp(float64(-aheadM/a.HazeM)))
}

// Sky returns the colour of the sky in a row of a camera's picture.
func (a *Air) Sky(c *Camera, row int) geom3d.Colour {
	up := max(0, c.Ray(geom.V(0.5, (float64(row)+0.5)/float64(c.Height))).Z)
	return a.Haze.Mix(a.Zenith, 1-math32.Pow(1-up, 4))
}
