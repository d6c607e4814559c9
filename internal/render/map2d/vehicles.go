package map2d

import (
	"fmt"
	"slices"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

const (
	// minHullPx is how long a vehicle is drawn when it would be smaller to scale.
	minHullPx = 17.0
	// restingRotorDeg is the angle of a helicopter's blades when they are not turning.
	restingRotorDeg = 45
)

// hullScale returns the pixels a metre at which a model is drawn.
func (v *Map) hullScale(model *catalog.Platform) float64 {
	return max(v.PxPerM, minHullPx/(model.NoseM+min(model.TailM, 1.3*model.NoseM)))
}

// drawHull draws a vehicle from above, with its rotor at an angle.
func (v *Map) drawHull(model *catalog.Platform, at geom.Vec, headingDeg, rotorDeg float64, fill, edge canvas.Colour) {
	if model.IsDrone() {
		v.drawDrone(at, headingDeg, fill, edge)
		return
	}

	c := v.canvas
	scale := v.hullScale(model)
	forward := geom.Dir(180 - headingDeg) // mirrored, because y runs down the screen
	local := func(x, y float64) geom.Vec { return at.Along(forward.Right(), x*scale).Along(forward, y*scale) }
	w := max(model.HalfWidthM, 3.6/scale)
	nose := model.NoseM
	tail := -model.TailM
	body := geom.Polygon{
		local(-w, tail),
		local(-w, nose-w/2),
		local(-w/2, nose),
		local(w/2, nose),
		local(w, nose-w/2),
		local(w, tail),
	}
	if model.Flies() {
		boom := w / 4
		body = geom.Polygon{
			local(-boom, tail),
			local(-boom, -4),
			local(-w, -2),
			local(-w, 2.5),
			local(0, nose),
			local(w, 2.5),
			local(w, -2),
			local(boom, -4),
			local(boom, tail),
		}
		c.Line(local(-w*0.8, tail+1), local(w*0.8, tail+1), 1.6, fill)
	}
	c.Path(canvas.Closed(body), 2.4, edge)
	c.Polygon(body, fill)
	ink := theme.Window.Fade(float64(fill.A) / 255)
	switch {
	case model.Flies():
		c.Disc(at, model.RotorM*scale, fill.Fade(0.12))
		for _, deg := range [...]float64{rotorDeg, rotorDeg + 90} {
			blade := geom.Dir(deg).Scale(model.RotorM * scale)
			c.Line(at.Sub(blade), at.Add(blade), 1.1, theme.Text.Fade(0.7*float64(fill.A)/255))
		}
	case model.HeavyWeapon != "":
		c.Ring(at, w*scale*0.6, 1.3, ink)
		c.Line(at, local(0, nose*1.45), 1.8, fill.Mix(theme.Text, 0.4))
	case model.Armoured:
		c.Disc(local(0, 0.8), w*scale*0.45, ink)
	default:
		c.Line(local(-w, nose*0.4), local(w, nose*0.4), 1.3, ink)
	}
}

// drawDrone draws four rotors on a cross, larger than life.
func (v *Map) drawDrone(at geom.Vec, headingDeg float64, fill, edge canvas.Colour) {
	const armPx, rotorPx = 5.5, 2.8
	for deg := 45.0; deg < 360; deg += 90 {
		rotor := at.Along(geom.Dir(deg-headingDeg), armPx)
		v.canvas.Disc(rotor, rotorPx+1.2, edge)
		v.canvas.Line(at, rotor, 1.6, fill)
		v.canvas.Disc(rotor, rotorPx, fill)
	}
}

// drawVehicles draws each vehicle, the highest last, with a note of its height and its passengers.
func (v *Map) drawVehicles(m Moment, vehicles []figure) {
	slices.SortStableFunc(vehicles, func(a, b figure) int { return int(a.Z - b.Z) })
	aboard := m.countRiders()
	for _, f := range vehicles {
		model := f.who.Platform()
		if m.IsPacked(f.Pose) || !v.seen(model.NoseM+model.TailM+minHullPx/v.PxPerM).Contains(f.at) {
			continue
		}
		at := v.ToScreen(f.at)
		fill := theme.Side(f.who.Side)
		edge := theme.Window
		ink := fill.Mix(theme.Text, 0.55)
		reach := v.hullScale(model) * max(model.NoseM, model.RotorM)
		if m.Selected.Unit == f.who.Unit {
			edge, ink = theme.Focus, theme.Focus
		}
		note := f.who.Name
		aloft := f.Metres().Z - v.ground.Height(f.Flat())
		if aloft > 1 && f.Aboard == (event.Spot{}) {
			shadow := at.Add(geom.V(1, 1).Scale(min(16, 2+aloft/3)))
			shade := theme.Window.Fade(0.35)
			noEdge := theme.Window.Fade(0)
			v.drawHull(model, shadow, float64(f.HeadingDeg), restingRotorDeg, shade, noEdge)
			note += fmt.Sprintf(" · %.0f m up", aloft)
		}
		riders := aboard[f.Entity]
		switch {
		case f.Health == event.Killed:
			fill = fill.Mix(theme.Window, 0.65)
			note += " · destroyed"
		case f.Health == event.Wounded:
			fill = fill.Mix(theme.Window, 0.3)
			note += " · immobilised"
		case riders > 0:
			note += fmt.Sprintf(" · %d aboard", riders)
		}
		spin := (float64(m.Frame.Tick) + m.Blend*float64(event.TicksPerFrame)) * 1.1 * float64(f.Rotor)
		v.drawHull(model, at, float64(f.HeadingDeg), restingRotorDeg+spin, fill, edge)
		if f.Health == event.Killed {
			theme.Cross(v.canvas, at, theme.Caution)
		}
		area := canvas.Around(at, 1.6*reach, 1.6*reach)
		v.targets = append(v.targets, target{area, facts.Subject{Unit: f.who.Unit}})
		v.Reserve(area)
		v.Label(f.at, reach, ink, note)
	}
}

// countRiders counts the living aboard each vehicle.
func (m Moment) countRiders() map[event.EntityID]int {
	riders := map[event.EntityID]int{}
	for _, pose := range m.Frame.Poses {
		if pose.Carrier != 0 && pose.Health != event.Killed {
			riders[pose.Carrier]++
		}
	}
	return riders
}
