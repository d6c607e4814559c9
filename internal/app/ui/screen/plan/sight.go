package plan

import (
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/map2d"
)

// sightTool darkens the ground that cannot be seen from a place.
type sightTool struct {
	sighting bool
	// lookout is a frame with whoever would be looking, or nil until a place is chosen.
	lookout *event.Frame
}

// drawSightTool works the tool, and reports whether the tool has the map's clicks.
func (s *Screen) drawSightTool(f *widget.Frame, area canvas.Rect, clicked bool) bool {
	if !s.sighting {
		s.view.Fog = nil
		s.lookout = nil
		return false
	}
	switch {
	case clicked:
		s.lookFrom(s.view.ToMap(f.Mouse))
	case s.lookout == nil:
		s.lookFrom(s.selectedStop())
	}
	if f.Hover(area) {
		f.Help = "Click a place to see what a standing man there can see. The rest is darkened."
	}
	f.Busy = s.view.Fog.Update(s.lookout) || f.Busy
	return true
}

// selectedStop returns where the selected unit is by the end of the selected phase, or else the middle of the view.
func (s *Screen) selectedStop() geom.Vec {
	at := s.view.Centre
	for _, leg := range s.legs {
		if leg.Unit == s.unit() && leg.Phase <= s.cursor.Phase {
			at = leg.End()
		}
	}
	return at
}

// lookFrom puts a lookout at a point, or in a building at each window of its top floor.
func (s *Screen) lookFrom(at geom.Vec) {
	const behindWindowM = 0.3
	s.view.Fog = map2d.NewFog(s.brief.Map)
	s.lookout = &event.Frame{Poses: []event.Pose{{Spot: event.SpotAt(at.At(0))}}}
	b := s.brief.Map.BuildingAt(at)
	if b == nil {
		return
	}
	top := b.Floors[len(b.Floors)-1]
	s.lookout.Poses[0].Surface = top.Surface
	for _, r := range top.Rooms {
		for _, w := range r.Windows {
			spot := event.SpotAt(w.At.Along(w.Out, -behindWindowM).At(0))
			s.lookout.Poses = append(s.lookout.Poses, event.Pose{Spot: spot, Surface: top.Surface})
		}
	}
}
