package execute

import (
	"fmt"
	"math"
	"slices"

	"hotwash/explain/facts"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/text"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

const teamPanelH = 124.0

// teamPanel is the state of the panel that steers the selected unit, one of its men, or a vehicle. Each change to a
// control is sent as a "by hand" order.
type teamPanel struct {
	steering bool
	// man is the number of the man being steered, counted from 1. It is 0 for the whole unit.
	man      int
	controls map[controlsKey]*controls
}

// controlsKey identifies a unit, or one of its men.
type controlsKey struct {
	unit *facts.Unit
	man  int
}

// controls holds the values that the panel last set for one unit or man.
type controls struct {
	speed, turn, climb float64
	behaviour          string
	out                bool // the man has left his unit's formation
}

func (s *Screen) controlsOf(u *facts.Unit, man int) *controls {
	key := controlsKey{u, man}
	if s.controls[key] == nil {
		s.controls[key] = &controls{behaviour: string(event.NoFormation)}
	}
	return s.controls[key]
}

func (s *Screen) control(format string, args ...any) {
	if err := s.live.Control(s.addressee(), fmt.Sprintf(format, args...)); err != nil {
		s.app.Fail(err)
	}
}

func (s *Screen) drawTeamPanel(f *widget.Frame, area canvas.Rect) {
	u := s.selected.Unit
	head := f.Heading(&area, "By hand", "")
	area = area.Inset(theme.Pad, 0)
	if u == nil || u.People[0].IsShip() {
		f.Paragraph(
			&area,
			theme.Body,
			theme.Secondary,
			"Select a unit or a vehicle, on the left or on the map, to steer it.",
		)
		return
	}
	if f.ButtonRight(&head, widget.Button{Label: "Let go", Help: "Give " + u.Name + " back to the plan."}) {
		s.letGo(u)
	}
	s.drawMounting(f, &head, u)
	f.Left(head, theme.Strong, theme.Focus, u.Name)
	s.man = min(s.man, len(u.People))
	if u.Echelon == event.Vehicle {
		s.man = 0
	} else {
		s.drawMembers(f, area.CutBottom(48), u)
	}
	s.drawRates(f, area.CutTop(40), u)
}

func (s *Screen) drawRates(f *widget.Frame, row canvas.Rect, u *facts.Unit) {
	c := s.controlsOf(u, s.man)
	was := *c
	if f.ButtonRight(&row, widget.Button{Label: "Stop", Key: "X", Help: "Set every control to zero."}) {
		c.speed = 0
		c.turn = 0
		c.climb = 0
	}

	platform := u.People[0].Platform()
	flies := platform != nil && platform.Flies()
	width := row.W / 2
	if flies {
		width = row.W / 3
	}
	c.speed = f.Slider(row.CutLeft(width).Inset(2, 0), speedSlider(platform, c.speed), c.speed)
	c.turn = f.Slider(row.CutLeft(width).Inset(2, 0), turnSlider(c.turn), c.turn)
	if flies {
		c.climb = f.Slider(row, climbSlider(c.climb), c.climb)
	}

	switch {
	case *c == was:
	case s.man > 0:
		c.out = c.out || s.controlsOf(u, 0).behaviour != string(event.NoFormation)
		s.control("by hand man %d speed %g turn %g", s.man, c.speed, c.turn)
	case flies:
		s.control("by hand speed %g turn %g climb %g", c.speed, c.turn, c.climb)
	default:
		s.control("by hand speed %g turn %g", c.speed, c.turn)
	}
}

// speedSlider returns the speed slider for a vehicle's platform, or for people on foot if platform is nil.
func speedSlider(platform *catalog.Platform, mps float64) widget.Slider {
	slider := widget.Slider{
		Label:   "Speed",
		Reading: fmt.Sprintf("%.1f m/s", mps),
		Help:    "How fast it goes forward",
		Less:    "Down",
		More:    "Up",
	}
	switch {
	case platform == nil:
		slider.Max, slider.Step = 3.5, 0.7
	case platform.Flies():
		slider.Max, slider.Step = 45, 5
	default:
		slider.Max, slider.Step = 14, 2
	}
	return slider
}

func turnSlider(degS float64) widget.Slider {
	return widget.Slider{
		Label:   "Turn",
		Reading: fmt.Sprintf("%+.0f°/s", degS),
		Help:    "How fast it turns; right is positive",
		Min:     -30,
		Max:     30,
		Step:    5,
		Less:    "Left",
		More:    "Right",
	}
}

func climbSlider(mps float64) widget.Slider {
	return widget.Slider{
		Label:   "Climb",
		Reading: fmt.Sprintf("%+.0f m/s", mps),
		Help:    "How fast it climbs. It lands only on clear ground",
		Min:     -3,
		Max:     5,
		Step:    1,
		Less:    "Z",
		More:    "A",
	}
}

// drawMembers draws the choice between steering the whole unit and one man. Beside it go the unit's behaviours, or the
// button with which that man leaves or rejoins the unit.
func (s *Screen) drawMembers(f *widget.Frame, row canvas.Rect, u *facts.Unit) {
	step := func(icon theme.Icon, key, help string, by int) {
		if f.ButtonLeft(&row, widget.Button{Icon: icon, Key: key, Help: help}) {
			s.man = (s.man + by + len(u.People) + 1) % (len(u.People) + 1)
		}
	}
	step(theme.Minus, ",", "Steer the man before, or everyone", -1)
	step(theme.Plus, ".", "Steer the next man alone", 1)
	c := s.controlsOf(u, s.man)
	if s.man == 0 {
		f.Left(row.CutLeft(76), theme.Label, theme.Text, "Everyone")
		var labels []string
		for _, b := range event.Behaviours {
			labels = append(labels, text.Capital(b))
		}
		was := slices.Index(event.Behaviours, c.behaviour)
		now := f.Choice(row.CutLeft(min(row.W, 420)), "The unit's behaviour", was, labels...)
		if now != was {
			c.behaviour = event.Behaviours[now]
			s.control("by hand in %s", c.behaviour)
		}
		return
	}
	f.Left(row.CutLeft(150), theme.Label, theme.Text, u.People[s.man-1].Name)
	button := widget.Button{Label: "Leave the unit", Help: "He stops following it, and goes only where you steer him."}
	word := "leave"
	if c.out {
		button = widget.Button{Label: "Rejoin the unit", Help: "He walks back to his place."}
		word = "join"
	}
	if f.ButtonLeft(&row, button) {
		*c = controls{out: !c.out}
		s.control("by hand man %d %s", s.man, word)
	}
}

// drawMounting offers to dismount those who are aboard, or else to mount the nearest vehicle.
func (s *Screen) drawMounting(f *widget.Frame, row *canvas.Rect, u *facts.Unit) {
	ridesOrIsCarried := func(p event.Pose) bool {
		isOurs := slices.Contains(u.Members, p.Entity) || slices.Contains(u.Members, p.Carrier)
		return isOurs && p.Carrier != 0
	}
	if slices.ContainsFunc(s.frame.Poses, ridesOrIsCarried) {
		for _, side := range []string{"right", "left"} {
			if f.ButtonRight(row, widget.Button{Label: "Out " + side, Help: "Dismount on the " + side + "."}) {
				s.control("dismount %s", side)
			}
		}
		return
	}

	nearest := s.nearestTransport()
	if nearest == nil || u.Echelon == event.Vehicle {
		return
	}
	if f.ButtonRight(row, widget.Button{Label: "Mount", Help: "Mount " + nearest.Name + ", which is the nearest."}) {
		s.control(`mount "%s"`, nearest.Name)
	}
}

// nearestTransport returns the working vehicle with seats that is nearest to whoever is selected, or nil.
func (s *Screen) nearestTransport() *facts.Person {
	at, _ := s.selected.Centre(s.frame)
	var nearest *facts.Person
	nearestM := math.Inf(1)
	for _, v := range s.facts.Vehicles {
		pose, present := s.frame.Pose(v.Entity)
		if !present || pose.Health != event.Fit || v.Seats == 0 {
			continue
		}
		if distanceM := at.Dist(pose.Flat()); distanceM < nearestM {
			nearest = v
			nearestM = distanceM
		}
	}
	return nearest
}

// letGo ends the steering of a unit by hand, and orders it to resume its plan, to rejoin or to hold.
func (s *Screen) letGo(u *facts.Unit) {
	for key := range s.controls {
		if key.unit == u {
			delete(s.controls, key)
		}
	}
	switch {
	case s.hasPlannedTask(u):
		s.control("resume")
	case u.State(s.frame.Tick).Detached || u.Echelon == event.Vehicle:
		s.control("rejoin")
	default:
		s.control("hold")
	}
}

// hasPlannedTask reports whether any phase so far has given a unit a task.
func (s *Screen) hasPlannedTask(u *facts.Unit) bool {
	for _, e := range s.facts.Phases {
		for _, o := range s.plan.Phases[e.Body.(*event.Phase).Index].Orders {
			if o.Unit == u.Name && o.HasTask() {
				return true
			}
		}
	}
	return false
}
