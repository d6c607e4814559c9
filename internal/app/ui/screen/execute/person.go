package execute

import (
	"cmp"
	"math"
	"slices"
	"time"

	"hotwash/explain/facts"
	"hotwash/game"
	"hotwash/internal/app/desk"
	"hotwash/internal/app/settings"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/audio"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/map2d"
	"hotwash/internal/render/scene3d"
)

const (
	mouseDegPerPx    = 0.12
	arrowTurnDegPerS = 110.0
	// Binoculars slow the turn by as much as they magnify.
	binocularsZoom = 7.5
)

// person is the state of the first-person view.
type person struct {
	inPerson, mapAtHand bool
	// freed is set while the mouse has been given back to the rest of the screen.
	freed bool
	eyes  *panel.Viewport
	// seen holds the events of the trainee's own side, and what his soldier has noticed of others. sight holds the
	// latest frames as that soldier saw them.
	seen  *facts.Index
	sight game.Sight
	heard event.Tick // the time up to which sounds have been played
	// hands is the current state of the controls, and held is the state that was last sent to the exercise.
	hands, held event.Controls
	steeredAt   time.Time
	rideDeg     uint16 // the soldier's heading at the last pass, to turn the view with a vehicle that he rides
	// notice says for a moment why a key did nothing.
	notice    string
	noticedAt time.Time
}

// self returns the trainee's own soldier, if he has one and the exercise has begun.
func (s *Screen) self() (event.Pose, bool) { return s.frame.Pose(s.live.Trainee()) }

// trueHeading returns the direction in which the trainee looks, in degrees from true north, even aboard a ship.
func (s *Screen) trueHeading(me event.Pose) float64 {
	return s.frame.Decks().Facing(me.Plan().Vec, geom.Dir(s.hands.HeadingDeg)).Heading()
}

func (s *Screen) drawViewButton(f *widget.Frame, row *canvas.Rect) {
	button := widget.Button{
		Label: "First person",
		Key:   "V",
		Help:  "Stand where your own soldier is, and see only what he can.",
	}
	me, present := s.self()
	if s.inPerson {
		button.Label = "Map"
		button.Help = "Go back to the map. The AI looks after your soldier."
	} else if !present {
		button.Unavailable = "This mission has no commander on the ground."
	}
	if f.ButtonRight(row, button) || present && s.drill {
		s.switchView(me)
	}
}

func (s *Screen) switchView(me event.Pose) {
	me = s.frame.Berthed(me) // aboard a ship, the controls are relative to her deck
	s.inPerson = !s.inPerson
	s.drill = false
	s.freed = false
	s.mapAtHand = false
	if !s.inPerson {
		s.live.InPerson(event.Controls{HeadingDeg: s.hands.HeadingDeg, Stance: s.hands.Stance, Act: event.LetGo})
		return
	}
	if s.eyes == nil {
		s.eyes = panel.NewViewport(s.app, s.brief)
	}
	s.speed = 0
	s.steering = false
	s.rideDeg = me.HeadingDeg
	s.hands = event.Controls{HeadingDeg: float64(me.HeadingDeg)}
	s.held = event.Controls{Act: event.LetGo}
}

// drawPerson draws what the trainee sees, and takes his controls.
func (s *Screen) drawPerson(f *widget.Frame, area canvas.Rect) {
	me, _ := s.self()
	if s.mapAtHand {
		s.drawMap(f, area.CutLeft(math.Round(area.W*0.55)))
	}
	s.steer(f, area, me)
	who := s.seen.Person(me.Entity)
	if s.sight.Frame == nil || who == nil { // in a class, the soldier's sight may arrive after his side's news
		return
	}
	moment := map2d.Moment{
		Facts:    s.seen,
		Before:   s.sight.Before,
		Frame:    s.sight.Frame,
		Blend:    s.blend(f),
		Selected: facts.Subject{Unit: who.Unit, Person: who},
		Truth:    true,
		Fire:     true,
	}
	s.eyes.Draw(f,
		area,
		moment,
		scene3d.View{Rig: scene3d.Rig{Mode: scene3d.Eyes, Hands: &s.hands}, Marked: true},
		f.Busy,
	)
	f.Within(area, func() { s.drawHeadsUp(f, area, me) })
}

// keyboard reads the keys that the settings bind. While disabled is set it reports no keys, as when the user is typing
// or a dialog is open.
type keyboard struct {
	*widget.Frame
	settings *settings.Settings
	disabled bool
}

func (k keyboard) struck(a settings.Action) bool {
	return !k.disabled && slices.Contains(k.Struck, k.settings.Key(a))
}

// down reports whether a key is being held, or has been struck since the last frame.
func (k keyboard) down(key string) bool {
	if k.disabled {
		return false
	}
	return slices.Contains(k.Held, key) || slices.Contains(k.Struck, key)
}

// between returns 1 while the plus key is down, -1 while the minus key is, and 0 for both or neither.
func (k keyboard) between(plus, minus string) int {
	switch {
	case k.down(plus) == k.down(minus):
		return 0
	case k.down(plus):
		return 1
	default:
		return -1
	}
}

func (k keyboard) axis(plus, minus settings.Action) int {
	return k.between(k.settings.Key(plus), k.settings.Key(minus))
}

func (s *Screen) steer(f *widget.Frame, area canvas.Rect, me event.Pose) {
	prefs := &s.app.Kit().Settings
	keys := keyboard{Frame: f, settings: prefs, disabled: f.Occupied() || s.facts.End != nil}
	f.List("Mouse, arrows", "Look")
	for _, b := range settings.Bindings {
		f.List(prefs.Key(b.Action), b.Does)
	}
	if keys.struck(settings.Map) {
		s.mapAtHand = !s.mapAtHand
		s.view.Show(f, me.Flat())
	}

	aiming := f.Captured && !keys.disabled
	if s.freed && f.Click(area) {
		s.freed = false
	}
	if !s.freed && aiming && f.Shortcut("Escape", "Free the mouse") {
		s.freed = true
	}
	f.Capture = !keys.disabled && !s.freed && !s.mapAtHand && !s.paused

	s.look(f, keys, me)
	s.move(keys)
	firesWithMouse := aiming && (f.Pressed || f.Down && s.hands.Trigger)
	s.hands.Trigger = firesWithMouse || keys.down(prefs.Key(settings.Fire))
	if keys.struck(settings.Binoculars) {
		s.hands.Binoculars = !s.hands.Binoculars
	}
	if keys.struck(settings.Point) {
		s.point(f, area)
	}
	s.send(keys)
}

// move sets the soldier's movement and stance from the keys. Pressing the key for his current stance stands him up.
func (s *Screen) move(keys keyboard) {
	h := &s.hands
	h.Ahead = keys.axis(settings.Forward, settings.Back)
	h.Right = keys.axis(settings.Right, settings.Left)
	h.Run = keys.down(keys.settings.Key(settings.Run))

	toggle := func(action settings.Action, stance event.Stance) {
		switch {
		case !keys.struck(action):
		case h.Stance == stance:
			h.Stance = event.Standing
		default:
			h.Stance = stance
		}
	}
	toggle(settings.Kneel, event.Kneeling)
	toggle(settings.Lie, event.Prone)
}

func (s *Screen) look(f *widget.Frame, keys keyboard, me event.Pose) {
	const steepestDeg = 80
	elapsedS := min(0.1, f.Now.Sub(s.steeredAt).Seconds())
	arrows := geom.V(float64(keys.between("Right", "Left")), float64(keys.between("Up", "Down")))
	turn := arrows.Scale(arrowTurnDegPerS * elapsedS)
	if !keys.disabled {
		mouse := f.Look
		if !keys.settings.InvertMouse { // the screen's y runs downward
			mouse.Y = -mouse.Y
		}
		turn = turn.Along(mouse, mouseDegPerPx*keys.settings.MouseSpeed)
	}
	if s.hands.Binoculars {
		turn = turn.Scale(1 / binocularsZoom)
	}
	me = s.frame.Berthed(me)
	if me.Carrier != 0 { // he turns with the vehicle
		turn.X += float64(me.HeadingDeg) - float64(s.rideDeg)
	}

	s.steeredAt = f.Now
	s.rideDeg = me.HeadingDeg
	s.hands.HeadingDeg = math.Mod(s.hands.HeadingDeg+turn.X+720, 360)
	s.hands.PitchDeg = geom.Clamp(s.hands.PitchDeg+turn.Y, -steepestDeg, steepestDeg)
}

// send sends each one-off action to the exercise, and the controls if they have changed.
func (s *Screen) send(keys keyboard) {
	if s.paused {
		return
	}
	act := func(act event.Act, done bool) {
		once := s.hands
		if done {
			once.Act = act
			s.live.InPerson(once)
		}
	}
	act(event.FireOnce, s.hands.Trigger && !s.held.Trigger)
	act(event.Use, keys.struck(settings.Use))
	act(event.Jump, keys.struck(settings.Jump))
	act(event.ThrowGrenade, keys.struck(settings.Grenade))
	act(event.ThrowSmoke, keys.struck(settings.Smoke))
	if keys.struck(settings.Grenade) && s.sight.Grenades == 0 {
		s.notice = "You have no grenade"
		s.noticedAt = s.steeredAt
	} else if keys.struck(settings.Smoke) && s.sight.Smoke == 0 {
		s.notice = "You have no smoke"
		s.noticedAt = s.steeredAt
	}
	if s.hands != s.held {
		s.held = s.hands
		s.live.InPerson(s.held)
	}
}

// sighted returns the place under the crosshair, as an order would name it, and its range. The place is "" if there is
// none.
func (s *Screen) sighted() (place string, rangeM float64) {
	const farthestM = 1500
	m := s.eyes.Ground()
	if m == nil {
		return "", 0
	}
	me, _ := s.self()
	eye := m.EyeIn(m.Decks.From(me.Plan().Vec, s.eyes.Camera().Eye.OnMap()))
	end, hit := m.Cast(eye, s.hands.HeadingDeg, s.hands.PitchDeg, farthestM)
	ship := m.ShipAt(end.Flat())
	isOnShip := ship != nil && ship.Outline.Contains(end.Flat())
	if !hit || !isOnShip && !m.Bounds().Contains(end.Flat()) {
		return "", 0
	}

	pastWall := end.Flat().Along(geom.Dir(s.hands.HeadingDeg), 0.5)
	place = terrain.Coordinates(end.Flat())
	if b := m.BuildingAt(pastWall); b != nil && b.Name == "" {
		place = terrain.Coordinates(b.At)
	} else if ship != nil {
		place = ship.Name
	}
	return cmp.Or(nameAt(m, pastWall), place), eye.Dist(end.Vec3)
}

// nameAt returns the name of the building that contains a position or, outdoors, of a named point nearby. It returns ""
// if there is none.
func nameAt(m *terrain.Map, at geom.Vec) string {
	const nearM = 8
	outdoors := m.BuildingAt(at) == nil
	for _, p := range slices.Backward(m.Places()) {
		isInside := p.Building != nil && p.Dist(at) == 0
		isNear := outdoors && p.Kind == terrain.KindPoint && p.Dist(at) < nearM
		if isInside || isNear {
			return p.Name
		}
	}
	return ""
}

// point opens the menu of orders about the place under the crosshair.
func (s *Screen) point(f *widget.Frame, area canvas.Rect) {
	place, _ := s.sighted()
	if place != "" {
		s.clickSpot(f, desk.SpotNamed(s.view.Ground(), place, s.enemies()), area.Centre())
		f.Busy = true
	} else {
		s.notice = "Point at the ground or a building to give an order"
		s.noticedAt = s.steeredAt
	}
}

// listen plays the sounds since the last frame, as heard at the soldier's position. It plays nothing faster than real
// time.
func (s *Screen) listen() {
	after := s.heard
	kit := s.app.Kit()
	me, present := s.self()
	s.heard = s.frame.Tick
	if !present || s.speed > 0 || s.heard == after {
		return
	}
	ears := audio.Ears{At: me.Metres()}
	if s.inPerson {
		ears.HeadingDeg = s.trueHeading(me)
	}
	kit.Timings.Measure(panel.SoundModule, func() { kit.Sound.Hear(s.seen, after, s.sight.Frame, ears) })
}
