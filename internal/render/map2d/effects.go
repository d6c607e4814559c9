package map2d

import (
	"strings"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// burstTicks is how long an explosion stays on the map.
const burstTicks = 45

// drawBreaches opens the gaps that charges have made in walls.
func (v *Map) drawBreaches(m Moment) {
	for _, e := range m.Facts.Detonations.Until(m.Frame.Tick) {
		d := e.Body.(*event.Detonation)
		if m.Facts.Catalog.HasUse(d.Munition, catalog.Charge) {
			at := v.ToScreen(d.At.Flat())
			r := max(4, d.Radius*v.PxPerM)
			v.canvas.Disc(at, r, v.Style().Ground)
			v.canvas.Dashed(canvas.Circle(at, r), 1, 2, 2, theme.Caution)
		}
	}
}

// drawBursts draws smoke for as long as it lasts, and anything else for a moment.
func (v *Map) drawBursts(m Moment) {
	c := v.canvas
	for _, e := range m.Facts.Detonations.Until(m.Frame.Tick) {
		d := e.Body.(*event.Detonation)
		age := m.Frame.Tick - e.Tick
		middle, radiusM := d.Cloud(age)
		switch {
		case radiusM > 0:
			c.Disc(v.ToScreen(middle), radiusM*v.PxPerM, theme.Text.Fade(0.22))
			for i := range 5 {
				puff := middle.Along(geom.Dir(float64(72*i+int(e.ID)*37)+age.Seconds()), radiusM*0.42)
				c.Disc(v.ToScreen(puff), radiusM*v.PxPerM*0.55, theme.Text.Fade(0.13))
			}
		case d.Lights > 0:
			v.drawFlare(d, age)
		case d.IsExplosion() && age < burstTicks:
			spent := float64(age) / burstTicks
			r := max(8, d.Radius*v.PxPerM) * (0.4 + 0.6*spent)
			c.Disc(v.ToScreen(d.At.Flat()), r, theme.Caution.Fade(0.55*(1-spent)))
			c.Ring(v.ToScreen(d.At.Flat()), r, 1.5, theme.Caution.Fade(1-spent))
		}
	}
}

func (v *Map) drawFlare(d *event.Detonation, age event.Tick) {
	if age.Seconds() < d.Lights {
		at := v.ToScreen(d.At.Flat())
		v.canvas.Disc(at, d.Radius*v.PxPerM, theme.Caution.Fade(0.1))
		theme.Star(v.canvas, at, theme.Text)
	}
}

// drawFireMissions marks the target of each call for fire that has not ended, with how far it has got.
func (v *Map) drawFireMissions(m Moment) {
	const armPx = 9
	for _, mission := range m.Facts.FireMissions {
		latest := mission.Stages.Until(m.Frame.Tick).Last()
		if latest == nil {
			continue
		}
		stage := latest.Body.(*event.FireMission)
		if stage.Stage == event.FireEnded || !m.Truth && stage.Side != event.Blue {
			continue
		}

		at := v.ToScreen(stage.At.Flat())
		col := theme.Side(stage.Side).Mix(theme.Text, 0.45)
		v.canvas.Line(at.Sub(geom.V(armPx, 0)), at.Add(geom.V(armPx, 0)), 1.6, col)
		v.canvas.Line(at.Sub(geom.V(0, armPx)), at.Add(geom.V(0, armPx)), 1.6, col)
		v.Note(stage.At.Flat(), armPx+3, col, stage.By+" · "+strings.ReplaceAll(string(stage.Stage), "_", " "))
	}
}

// drawFlags draws each side's flag where it lies, or on its bearer.
func (v *Map) drawFlags(m Moment) {
	latest := map[event.Side]*event.Flag{}
	for _, e := range m.Facts.Flags.Until(m.Frame.Tick) {
		latest[e.Body.(*event.Flag).Side] = e.Body.(*event.Flag)
	}
	for _, side := range event.Sides {
		f := latest[side]
		if f == nil {
			continue
		}
		at := f.At.Vec
		text := f.Name
		col := theme.Side(side)
		bearer, shown := m.Frame.Pose(f.Entity)
		if shown && f.State == event.FlagTaken && (m.Truth || side == event.Red) {
			at = bearer.Flat()
		}
		if f.State != event.FlagHome {
			text += " · " + string(f.State)
		}
		foot := v.ToScreen(at)
		top := foot.Sub(geom.V(0, 26))
		v.canvas.Line(foot, top, 1.6, theme.Text)
		v.canvas.Polygon(geom.Polygon{top, top.Add(geom.V(17, 6)), top.Add(geom.V(0, 12))}, col)
		v.Note(at, 26, col.Mix(theme.Text, 0.45), text)
	}
}

// drawReferences marks the point that each team under hand control follows.
func (v *Map) drawReferences(frame *event.Frame) {
	for _, b := range frame.Blips {
		at := v.ToScreen(b.Flat())
		if b.Kind == event.BlipReference {
			v.canvas.Ring(at, 5, 1.5, theme.Focus)
			v.canvas.Line(at, at.Along(geom.Dir(180-float64(b.HeadingDeg)), 15), 1.5, theme.Focus)
		}
	}
}
