package geom3d

// Colour is red, green and blue, written 0xRRGGBB.
type Colour uint32

// RGB returns the colour whose red, green and blue are a vector's components, each clamped to the range 0 to 1.
func RGB(v Vec) Colour {
	part := func(f float32) Colour { return Colour(max(0, min(255, int32(f*255+0.5)))) }
	return part(v.X)<<16 | part(v.Y)<<8 | part(v.Z)
}

// Parts is the inverse of RGB.
func (c Colour) Parts() Vec {
	return Vec{float32(c >> 16 & 255), float32(c >> 8 & 255), float32(c & 255)}.Scale(1.0 / 255)
}

// Mix returns the colour that is the share t of the way to another.
func (c Colour) Mix(o Colour, t float32) Colour { return RGB(c.Parts().Lerp(o.Parts(), t)) }

// Times returns the colour made lighter or darker.
func (c Colour) Times(k float32) Colour { return RGB(c.Parts().Scale(k)) }

// Under returns the colour as it looks under a light, by multiplying each channel by the light's.
func (c Colour) Under(light Vec) Colour {
	p := c.Parts()
	return RGB(Vec{p.X * light.X, p.Y * light.Y, p.Z * light.Z})
}
