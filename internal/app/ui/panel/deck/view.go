package deck

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"hotwash/explain/facts"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/sea"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/map2d"
	"hotwash/internal/render/scene3d"
	"hotwash/internal/render/theme"
)

// The cameras.
const (
	orbit = iota
	officer
	pilot
)

// View is the 3D view of a flight deck.
type View struct {
	Brief   *scenario.Brief
	Voyages facts.Voyages
	Charts  Charts

	app      panel.App
	viewport *panel.Viewport
	camera   int
	rigs     [3]scene3d.Rig
	grip     panel.Grip
}

// NewView returns the view of a mission's ships. If the trainee is a landing officer, it starts with that camera.
func NewView(app panel.App, brief *scenario.Brief) *View {
	v := &View{app: app, Brief: brief, rigs: [...]scene3d.Rig{
		{Mode: scene3d.Ride, HeadingDeg: 58, PitchDeg: -17, DistM: 42, OnDeck: true},
		{Mode: scene3d.Eyes},
		{Mode: scene3d.Eyes, PitchDeg: -14},
	}}
	if brief.Officer != nil {
		v.camera = officer
	}
	return v
}

// Berth returns the index of the ship to show. That is the selected ship or the ship that carries the selection, or
// else the landing officer's ship, or else the first ship.
func (v *View) Berth(m map2d.Moment) int {
	for _, p := range m.Selected.People() {
		pose, _ := m.Frame.Pose(p.Entity)
		n := slices.IndexFunc(m.Frame.Ships, func(s event.ShipPose) bool {
			return s.Entity == p.Entity || s.Entity == m.Frame.CarrierOf(pose)
		})
		if n >= 0 && m.Facts.Person(m.Frame.Ships[n].Entity) != nil {
			return n
		}
	}
	if v.Brief.Officer != nil {
		return v.Brief.Officer.Berth
	}
	return 0
}

// Watch returns the deck of the ship that Berth chooses, up to a moment.
func (v *View) Watch(m map2d.Moment) Watch {
	w := Watch{Now: m.Frame.Tick, Limits: m.Facts.DeckLimits(m.Selected), Facts: m.Facts}
	n := v.Berth(m)
	if n >= 0 && n < len(v.Voyages) {
		w.Voyage = v.Voyages[n]
	}
	return w
}

// Sea returns the waves that were last set at or before a moment. The sea may still be building up to them.
func (v *View) Sea(m map2d.Moment) event.Sea {
	if e := m.Facts.Seas.Until(m.Frame.Tick).Last(); e != nil {
		return *e.Body.(*event.Sea)
	}
	return *cmp.Or(v.Brief.Sea, &event.Sea{})
}

// Draw draws the deck in 3D. The given key cycles through the cameras. The moment's facts must include the ship.
func (v *View) Draw(f *widget.Frame, area canvas.Rect, m map2d.Moment, key string, moving bool) {
	pose := v.Watch(m).Pose()
	ship := m.Facts.Person(pose.Entity)
	waves := v.Sea(m)
	if ship == nil {
		f.Fill(area, theme.Window)
		return
	}
	if v.viewport == nil {
		v.viewport = panel.NewViewport(v.app, v.Brief)
	}
	followed := ship
	helicopter := nearestHelicopter(m, pose)
	if v.camera == pilot && helicopter != nil {
		followed = helicopter
	}
	m.Selected = facts.Subject{Unit: followed.Unit}
	v.viewport.Draw(f, area, m, scene3d.View{Rig: v.rigs[v.camera]}, moving || v.grip.Sliding())
	if helicopter != nil && v.camera != pilot {
		v.drawCallout(f, area, m, helicopter)
	}
	inside := area.Inset(theme.Pad, 12)
	top := inside.CutTop(theme.ControlHeight)
	v.camera = f.Choice(top.CutRight(250), "The camera ("+key+")", v.camera, "Orbit", "Landing officer", "Pilot")
	if f.Shortcut(key, "Change the camera") {
		v.camera = (v.camera + 1) % len(v.rigs)
	}
	text := fmt.Sprintf(
		"%s · %03d° at %.0f kn · sea state %d · waves %.3g m, %.3g s",
		ship.Name,
		(pose.Heading+50)/100%360, // from hundredths of a degree to the nearest degree
		float64(pose.Speed)/100,
		sea.StateOf(waves.HeightM),
		waves.HeightM,
		waves.PeriodS,
	)
	bottom := inside.CutBottom(theme.ControlHeight)
	box := bottom.CutLeft(min(bottom.W, f.Width(theme.Small, text)+24))
	f.Round(box, theme.Corner, theme.Window.Fade(0.9))
	f.Left(box.Inset(11, 0), theme.Small, theme.Text, text)
	v.turn(f, area)
}

// turn applies the mouse and the keys to the current camera's direction and distance.
func (v *View) turn(f *widget.Frame, area canvas.Rect) {
	turn, _ := v.grip.Turn(f, "deck", area)
	r := &v.rigs[v.camera]
	r.HeadingDeg += float32(turn.X)
	r.PitchDeg = max(-89, min(60, r.PitchDeg+float32(turn.Y)))
	r.DistM = max(12, min(900, r.DistM/float32(f.Zoom(area, 1.25))))
}

func nearestHelicopter(m map2d.Moment, ship event.ShipPose) (nearest *facts.Person) {
	nearestM := math.Inf(1)
	for _, who := range m.Facts.Vehicles {
		pose, present := m.Frame.Pose(who.Entity)
		if present && who.Limits != nil && pose.Metres().Dist(ship.Metres()) < nearestM {
			nearest = who
			nearestM = pose.Metres().Dist(ship.Metres())
		}
	}
	return nearest
}

// drawCallout names a helicopter, with its height over the ship's deck.
func (v *View) drawCallout(f *widget.Frame, area canvas.Rect, m map2d.Moment, who *facts.Person) {
	pose, _ := m.Frame.Pose(who.Entity)
	plan, _ := m.Between(pose)
	decks := m.Decks()
	ship := v.Brief.Map.Ships[v.Berth(m)]
	onScreen, inView := v.viewport.Camera().Project(geom3d.At(decks.ToMap(plan)).Along(geom3d.Z, 4.2))
	if !inView {
		return
	}
	off := decks.From(ship.Spot, plan).Sub(ship.Spot.At(ship.DeckM))
	text := fmt.Sprintf("%s · %.0f m from the spot", who.Name, off.Flat().Len())
	if pose.Aboard != (event.Spot{}) {
		text = who.Name + " · on deck"
	} else if off.Flat().Len() < 2 {
		text = fmt.Sprintf("%s · %.0f m over the deck", who.Name, off.Z)
	}
	tip := geom.V(area.X+onScreen.X*area.W, area.Y+onScreen.Y*area.H)
	box := canvas.Around(tip.Sub(geom.V(0, 34)), f.Width(theme.Small, text)+18, 24)
	f.Within(area, func() {
		f.Line(tip, box.Centre(), 1, theme.Text.Fade(0.7))
		f.Round(box, theme.Corner, theme.Window.Fade(0.9))
		f.Centred(box.Centre(), theme.Small, theme.Text, text)
	})
}
