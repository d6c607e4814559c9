package plan

import (
	"cmp"
	"slices"
	"time"

	"hotwash/explain/facts"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/map2d"
	"hotwash/internal/render/scene3d"
	"hotwash/internal/render/theme"
)

// walk is a look at the ground from a standing man's height. Nobody is on it, and it has only the obstacles that blue
// has been told of.
type walk struct {
	viewport *panel.Viewport
	ground   *terrain.Map
	empty    map2d.Moment
	grip     panel.Grip

	at                   geom.Vec
	headingDeg, pitchDeg float64
	stepped              time.Time
}

func (s *Screen) drawWalkButton(f *widget.Frame, row *canvas.Rect) {
	button := widget.Button{
		Label:   "Walk in 3D",
		Primary: s.walk != nil,
		Help:    "Stand on the ground before H-hour, and see what the order tells. (Ctrl+W)",
	}
	row.CutLeft(theme.Gap)
	if !f.ButtonLeft(row, button) && !f.Shortcut("Ctrl+W", "Walk the ground in 3D") {
		return
	}

	s.commit()
	f.Focus("")
	if s.walk != nil {
		s.walk = nil
		return
	}
	told := *s.brief
	told.Map = s.ground.AsToldTo(event.Blue)
	s.walk = &walk{
		viewport: panel.NewViewport(s.app, &told),
		ground:   told.Map,
		empty:    map2d.Moment{Facts: facts.New(told.Catalog, nil), Frame: &event.Frame{}},
	}
	at, isPlaced := s.placeOf(s.selected().Name, s.cursor.Phase)
	const onTopOfHimM = 40
	if slices.ContainsFunc(s.enemies(), func(enemy geom.Vec) bool { return enemy.Within(at, onTopOfHimM) }) {
		at, isPlaced = s.Selected() // where its assault starts from
	}
	if !isPlaced {
		at = s.view.Centre
	}
	s.tools.PutDown()
	s.walk.standAt(at, s.enemies())
}

// standAt goes to a point, and faces the nearest of some enemies.
func (w *walk) standAt(at geom.Vec, enemies []geom.Vec) {
	w.at = at
	w.pitchDeg = 0
	if len(enemies) > 0 {
		nearest := slices.MinFunc(enemies, func(a, b geom.Vec) int { return cmp.Compare(a.Dist(at), b.Dist(at)) })
		w.headingDeg = at.Toward(nearest).Heading()
	}
}

func (w *walk) draw(f *widget.Frame, area canvas.Rect) {
	const eyeM = 1.7
	isMoving := w.move(f, area)
	rig := scene3d.Rig{
		Mode:       scene3d.Free,
		At:         geom3d.At(w.at.At(w.ground.Height(w.at) + eyeM)),
		HeadingDeg: float32(w.headingDeg),
		PitchDeg:   float32(w.pitchDeg),
	}
	w.viewport.Draw(f, area, w.empty, scene3d.View{Rig: rig, Marked: true}, isMoving)
	w.viewport.Caption(f.Canvas, area)
	if f.Hover(area) {
		f.Help = "Drag to look round, and turn the wheel to walk. W, A, S and D walk too, and Shift hurries."
	}
}

// move walks and turns by the mouse and the keys, and reports whether it did.
func (w *walk) move(f *widget.Frame, area canvas.Rect) bool {
	const (
		walkMps, hurries = 12.0, 4.0
		notchM           = 10.0
		steepestDeg      = 80
	)
	turn, _ := w.grip.Turn(f, "walk", area)
	w.headingDeg += turn.X
	w.pitchDeg = geom.Clamp(w.pitchDeg+turn.Y, -steepestDeg, steepestDeg)

	f.List("W A S D", "Walk the ground; with Shift, fast")
	strideM := walkMps * min(0.1, f.Now.Sub(w.stepped).Seconds())
	w.stepped = f.Now
	if f.IsHeld("Shift") {
		strideM *= hurries
	}
	step := geom.V(f.HeldAxis("D", "A"), f.HeldAxis("W", "S")).Scale(strideM)
	if f.Hover(area) {
		step.Y += f.Wheel * notchM
	}

	ahead := geom.Dir(w.headingDeg)
	if to := w.at.Along(ahead, step.Y).Along(ahead.Right(), step.X); w.ground.Bounds().Contains(to) {
		w.at = to
	}
	isWalking := step != geom.Vec{}
	f.Busy = f.Busy || isWalking
	return isWalking || w.grip.Sliding()
}
