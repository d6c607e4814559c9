package execute

import (
	"fmt"
	"slices"

	"hotwash/internal/app/ui/widget"
	"hotwash/internal/model/event"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

var speeds = []float64{1, 2, 4, 8, 32}

// blend returns the interpolation factor, from 0 to 1, between the previous frame and the latest.
func (s *Screen) blend(f *widget.Frame) float64 {
	return min(1, f.Now.Sub(s.arrived).Seconds()*s.clockSpeed()/event.TicksPerFrame.Seconds())
}

// pace returns the speed that the controls ask for, which is 0 while paused. The dialog that confirms ending the
// mission also pauses a solo exercise, but not a class.
func (s *Screen) pace() float64 {
	if s.paused || s.ending && s.seat == nil {
		return 0
	}
	return s.clockSpeed()
}

// clockSpeed returns how fast the clock goes when it is not stopped.
func (s *Screen) clockSpeed() float64 {
	// Any faster, and the fight would be well on before the window had heard of it.
	const skipSpeed = 100
	if s.skipping {
		return skipSpeed
	}
	return speeds[s.speed]
}

func (s *Screen) stopSkipping() {
	s.skipping = false
	s.paused = true
}

func (s *Screen) drawSkipButton(f *widget.Frame, row *canvas.Rect) {
	skip := widget.Button{
		Icon:    theme.Last,
		Key:     "N",
		Primary: s.skipping,
		Help:    "Run until something happens (N)",
	}
	if s.inPerson {
		skip.Key = ""
	}
	if f.ButtonRight(row, skip) {
		s.skipping = !s.skipping
		s.paused = false
	}
	s.skipping = s.skipping && !s.paused
}

func (s *Screen) drawClock(f *widget.Frame, row canvas.Rect) {
	if s.seat == nil {
		s.drawControls(f, &row)
		s.live.SetSpeed(s.pace())
	} else {
		s.drawClassClock(f, &row)
	}
	row.CutRight(f.Right(row, theme.Caption, theme.Secondary, "of "+s.brief.TimeLimit.String()) + theme.Gap)
	f.Right(row, theme.Clock, theme.Text, "H+"+s.frame.Tick.String())
}

// drawClassClock shows the class's speed, which only its leader can change.
func (s *Screen) drawClassClock(f *widget.Frame, row *canvas.Rect) {
	room := s.seat.Room()
	s.paused = room.Speed == 0
	if !s.paused {
		s.speed, _ = slices.BinarySearch(speeds, min(room.Speed, slices.Max(speeds)))
	}
	if f.ButtonRight(row, widget.Button{Label: s.app.Home(), Help: "Give up your seat."}) {
		s.app.Menu()
	}

	if room.Leader != s.seat.Name {
		speed := fmt.Sprintf("%g×", room.Speed)
		if s.paused {
			speed = "Paused by the " + room.Leader
		}
		row.CutRight(f.Right(row.Inset(theme.Gap, 0), theme.Label, theme.Focus, speed) + 2*theme.Pad)
		return
	}

	was := s.pace()
	s.drawControls(f, row)
	if s.pace() == was {
		return
	}
	if err := s.seat.Pace(s.pace()); err != nil {
		s.app.Fail(err)
	}
}

func (s *Screen) drawControls(f *widget.Frame, row *canvas.Rect) {
	end := widget.Button{Label: "End", Key: "Ctrl+E", Help: "End the mission now, and go to the review."}
	if s.facts.End == nil {
		s.ending = f.ButtonRight(row, end) || s.ending
	} else if f.ButtonRight(row, widget.Button{Label: "Review", Key: "F5", Primary: true}) {
		s.review()
	}

	var labels []string
	for _, speed := range speeds {
		labels = append(labels, fmt.Sprintf("%g×", speed))
	}
	s.speed = f.Choice(row.CutRight(176), "The speed of the exercise", s.speed, labels...)
	if f.Shortcut("]", "Faster") {
		s.speed = min(s.speed+1, len(speeds)-1)
	}
	if f.Shortcut("[", "Slower") {
		s.speed = max(s.speed-1, 0)
	}

	row.CutRight(theme.Gap)
	if s.seat == nil {
		s.drawSkipButton(f, row)
	}
	pause := widget.Button{Icon: theme.Pause, Key: "Space", Help: "Pause or go on"}
	if s.paused {
		pause.Icon = theme.Play
		pause.Primary = true
	}
	if f.ButtonRight(row, pause) {
		s.paused = !s.paused
	}
	if s.guide.Pauses() {
		s.paused = true
	}
}
