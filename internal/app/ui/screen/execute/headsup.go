package execute

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"hotwash/explain/facts"
	"hotwash/internal/app/settings"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

var shade = theme.Window.Fade(0.78)

// drawHeadsUp draws the heads-up display over the first-person view.
func (s *Screen) drawHeadsUp(f *widget.Frame, area canvas.Rect, me event.Pose) {
	danger := 0.06 * float64(me.Suppression)
	if me.Health != event.Fit {
		danger = max(danger, 0.7)
	}
	if me.Health != event.Fit || me.Suppression >= 3 {
		f.Outline(area, 0, 10, theme.Enemy.Fade(danger))
	}

	middle := area.Centre()
	for _, dir := range []geom.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} { // the crosshair
		f.Line(middle.Along(dir, 4), middle.Along(dir, 11), 3.5, theme.Window.Fade(0.5))
		f.Line(middle.Along(dir, 5), middle.Along(dir, 10), 1.5, theme.Text)
	}
	inside := area.Inset(theme.Pad, 12)
	s.drawCompass(f, inside.CutTop(30).Inset(max(0, (inside.W-460)/2), 0), me)
	if key, words := s.prompt(me); words != "" {
		drawPrompt(f, middle.Add(geom.V(0, 64)), key, words)
	}
	s.drawKit(f, inside.CutBottom(30), me)
	if !s.mapAtHand && !s.hands.Binoculars {
		inside.CutTop(theme.Gap)
		s.drawCallSigns(f, inside.CutLeft(250))
	}
}

func drawPrompt(f *widget.Frame, at geom.Vec, key, words string) {
	width := f.Width(theme.Label, words) + 24
	if key != "" {
		width += f.KeyWidth(key) + theme.Gap
	}
	box := canvas.Around(at, width, 30)
	f.Round(box, theme.Corner, shade)
	box = box.Inset(12, 0)
	if key != "" {
		box.CutLeft(f.KeyCap(box, key, theme.Focus) + theme.Gap)
	}
	f.Left(box, theme.Label, theme.Text, words)
}

// drawCompass draws a strip of the headings ahead, with a numbered mark in the direction of each of the trainee's
// units.
func (s *Screen) drawCompass(f *widget.Frame, strip canvas.Rect, me event.Pose) {
	const spanDeg = 150.0
	f.Round(strip, theme.Corner, shade)
	at := func(deg float64) (geom.Vec, bool) {
		off := math.Remainder(deg-s.trueHeading(me), 360)
		return strip.Centre().Add(geom.V(off*strip.W/spanDeg, 0)), math.Abs(off) < spanDeg/2-5
	}
	for i := range 24 {
		p, shown := at(float64(15 * i))
		if shown && i%3 == 0 {
			f.Centred(p, theme.Strong, theme.Text, strings.Fields("N NE E SE S SW W NW")[i/3])
		} else if shown {
			f.Line(p.Sub(geom.V(0, 4)), p.Add(geom.V(0, 4)), 1, theme.Secondary)
		}
	}
	for i, u := range s.topUnits() {
		centre, _ := facts.Subject{Unit: u}.Centre(s.frame)
		p, shown := at(me.Flat().Toward(centre).Heading())
		if shown && i < 9 && centre.Dist(me.Flat()) > 4 {
			f.Disc(p, 8, theme.Friendly)
			f.Centred(p, theme.Tiny, theme.Window, strconv.Itoa(i+1))
		}
	}
	reading := canvas.Around(strip.Centre().Add(geom.V(0, 27)), 46, 20)
	f.Round(reading, theme.Corner, shade)
	f.Centred(
		reading.Centre(),
		theme.Figures,
		theme.Focus,
		fmt.Sprintf("%03d°", int(math.Round(s.trueHeading(me)))%360),
	)
}

// prompt returns a hint about what the trainee can do here, with its key if it has one.
func (s *Screen) prompt(me event.Pose) (key, words string) {
	prefs := &s.app.Kit().Settings
	m := s.eyes.Ground()
	use := prefs.Key(settings.Use)
	door := m.DoorAhead(me.Plan(), geom.Dir(s.hands.HeadingDeg))
	switch {
	case me.Health != event.Fit:
		return "", "You are " + me.Health.String()
	case s.notice != "" && s.steeredAt.Sub(s.noticedAt) < 2*time.Second:
		return "", s.notice
	case s.paused:
		return "Space", "Go on"
	case s.freed:
		return "", "Click here to look with the mouse"
	case s.hands.Binoculars:
		if place, rangeM := s.sighted(); place != "" {
			return prefs.Key(settings.Point), fmt.Sprintf("%s · %.0f m", place, rangeM)
		}
	case me.Carrier != 0:
		return use, "Get off, once it has stopped"
	case m.Shut(door):
		return use, "Open the door"
	case door != nil:
		return use, "Shut the door"
	}

	v := s.transportBeside(me)
	switch {
	case v == nil:
		return "", ""
	case s.ridersOf(v) >= v.Seats:
		return "", v.Name + " is full"
	default:
		return use, "Board " + v.Name
	}
}

func (s *Screen) transportBeside(me event.Pose) *facts.Person {
	if me.Surface != geom.Ground {
		return nil
	}
	for _, v := range s.facts.Vehicles {
		pose, _ := s.frame.Pose(v.Entity)
		if v.Seats > 0 && pose.Health == event.Fit && catalog.Beside(pose.Flat(), me.Flat()) {
			return v
		}
	}
	return nil
}

func (s *Screen) ridersOf(v *facts.Person) int {
	riders := 0
	for _, p := range s.frame.Poses {
		if p.Carrier == v.Entity {
			riders++
		}
	}
	return riders
}

// drawKit shows the name, the stance and the remaining ammunition of the trainee's soldier.
func (s *Screen) drawKit(f *widget.Frame, row canvas.Rect, me event.Pose) {
	who := s.facts.Person(me.Entity)
	stance := me.Stance.String()
	if me.Carrier != 0 {
		stance = "aboard " + s.facts.Person(me.Carrier).Name
	}
	parts := []string{
		who.Name,
		stance,
		text.Count(who.Rounds(s.frame.Tick), "round"),
		text.Count(s.sight.Grenades, "grenade"),
	}
	if s.sight.Smoke > 0 {
		parts = append(parts, fmt.Sprint(s.sight.Smoke, " smoke"))
	}
	text := strings.Join(parts, " · ")
	box := row.CutLeft(f.Width(theme.Label, text) + 24)
	f.Round(box, theme.Corner, shade)
	f.Centred(box.Centre(), theme.Label, theme.Text, text)
}

// drawCallSigns lists the units that the trainee can give orders to, each with its key.
func (s *Screen) drawCallSigns(f *widget.Frame, area canvas.Rect) {
	f.List("1-9", "Select a platoon")
	for i, u := range s.topUnits() {
		if i == 9 || len(u.People) == 1 && u.People[0].Entity == s.live.Trainee() {
			continue
		}
		box := area.CutTop(44).Inset(0, 2)
		key := strconv.Itoa(i + 1)
		ink := theme.Text
		f.Round(box, theme.Corner, shade)
		if s.selected.Unit == u {
			ink = theme.Focus
			f.Outline(box, theme.Corner, 1, ink)
		}
		text := box.Inset(theme.Gap, 3)
		f.KeyCap(text.CutLeft(26), key, theme.Secondary)
		head := text.CutTop(18)
		head.CutRight(f.Right(head, theme.Caption, theme.Secondary, s.fit(u)))
		doing, _, _ := s.doing(u)
		f.Left(head, theme.Label, ink, u.Name)
		f.Left(text, theme.Caption, theme.Secondary, doing)
		if f.Click(box) || f.Take(key) {
			s.choose(f, u)
		}
	}
}
