package map2d

import (
	"fmt"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/render/theme"
)

// DrawClaim shows what an event was about: a line of sight or of fire, a contact, or a route together with the
// alternative that was rejected.
func (v *Map) DrawClaim(m Moment, e *event.Event) {
	place := func(id event.EntityID) (geom.Vec, bool) {
		pose, ok := m.Frame.Pose(id)
		return pose.Flat(), ok
	}
	line := func(from, to geom.Vec, text string) {
		v.canvas.Dashed(v.path(geom.Path{from, to}), 2, 7, 4, theme.Focus)
		v.canvas.Ring(v.ToScreen(from), 9, 2, theme.Focus)
		v.mark(to, text)
	}
	switch b := e.Body.(type) {
	case *event.Fire:
		line(b.From.Flat(), b.To.Flat(), fmt.Sprintf("%s · %.0f m", b.Weapon, b.Range))
	case *event.Contact:
		if from, ok := place(b.Observer); ok {
			line(from, b.At.Flat(), fmt.Sprintf("contact · %.0f m", b.Range))
		}
	case *event.Report:
		v.mark(b.At.Flat(), "reported here")
	case *event.Casualty:
		v.mark(b.At.Flat(), b.Health.String())
	case *event.Detonation:
		v.mark(b.At.Flat(), b.Munition)
	case *event.Radio:
		if b.At != nil {
			v.mark(b.At.Vec, "reported here")
		}
	case *event.Route:
		v.drawArrow(b.Points.Path(), theme.Focus)
		if choice := m.Facts.Event(e.Cause); choice != nil {
			v.drawRejected(choice)
		}
	case *event.Decision:
		from, here := place(b.Entity)
		to, there := place(b.Target)
		if here && there {
			line(from, to, fmt.Sprintf("%.0f m", from.Dist(to)))
		} else if here {
			v.mark(from, b.Choice)
		}
		v.drawTask(m.Facts.Task(b.Task), e)
	case *event.TaskUpdated:
		v.drawTask(m.Facts.Task(b.Task), e)
	}
}

func (v *Map) mark(at geom.Vec, text string) {
	v.canvas.Ring(v.ToScreen(at), 12, 2, theme.Focus)
	v.Note(at, 14, theme.Focus, text)
}

func (v *Map) drawTask(t *facts.Task, e *event.Event) {
	if t == nil {
		return
	}
	for _, route := range t.Routes {
		if route.Cause == e.ID {
			v.drawArrow(route.Body.(*event.Route).Points.Path(), theme.Focus)
		}
	}
	v.drawRejected(e)
	if t.At != nil {
		v.mark(t.At.Vec, t.Text)
	}
}

func (v *Map) drawRejected(e *event.Event) {
	d, ok := e.Body.(*event.Decision)
	if ok && len(d.Rejected) > 1 {
		way := d.Rejected.Path()
		v.drawArrow(way, theme.Caution)
		v.Note(way.At(way.Len()/2), 6, theme.Caution, fmt.Sprintf("not taken · %.0f m", way.Len()))
	}
}

// DrawOtherRun outlines everyone who is somewhere else, or in another state, in another run of the same mission.
func (v *Map) DrawOtherRun(m Moment, other *event.Frame) {
	r := v.figurePx() + 1
	for _, pose := range other.Poses {
		who := m.Facts.Person(pose.Entity)
		at := v.ToScreen(pose.Flat())
		ours, _ := m.Frame.Pose(pose.Entity)
		if who == nil || pose.Carrier != 0 {
			continue
		}
		same := ours.Flat().Within(pose.Flat(), 1) && ours.Health == pose.Health
		hidden := !m.Truth && who.Side != event.Blue
		if same || hidden {
			continue
		}
		col := theme.WhatIf
		if who.Side != event.Blue {
			col = theme.Side(who.Side).Mix(theme.WhatIf, 0.35)
		}
		v.canvas.Ring(at, r, 1.4, col)
		if pose.Health != event.Fit {
			v.canvas.Line(at.Sub(geom.V(r, r)), at.Add(geom.V(r, r)), 1.4, col)
		}
	}
}
