package plan

import (
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/map2d"
)

// sightTool darkens the ground that cannot be seen from a place.
type sightTool struct {
	sighting bool
	// lookout is the place that the ground is seen from.
	lookout geom.Vec
}

// drawSightTool runs the sight tool, and reports whether it is active, in which case it takes the map's clicks.
func (s *Screen) drawSightTool(f *widget.Frame, area canvas.Rect, clicked bool) bool {
	if !s.sighting {
		s.view.Fog = nil
		return false
	}
	switch {
	case clicked:
		s.lookFrom(f, s.view.ToMap(f.Mouse))
	case s.view.Fog == nil:
		s.lookFrom(f, s.selectedStop())
	}
	if f.Hover(area) {
		f.Help = "Click a place to see what a standing man there can see. The dead ground is darkened."
	}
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

func (s *Screen) lookFrom(f *widget.Frame, at geom.Vec) {
	s.lookout = at
	s.view.Fog = map2d.DeadGround(s.brief.Map, at)
	f.Busy = true
}
