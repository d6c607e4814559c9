package menu

import (
	"fmt"
	"time"

	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/recording"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// cutOff opens a recording, and returns it if a crash ended it and it can be replayed up to that point. Otherwise it
// returns nil.
func cutOff(last recentFile) *recording.Recording {
	const stillRunning = 2 * time.Second // a file that changed this recently may still be being recorded
	if time.Since(last.made) < stillRunning {
		return nil
	}
	r, err := recording.Open(last.path)
	if err != nil {
		return nil
	}
	endsEarly := !r.Whole && !r.Gapped && r.End() > 0
	canBeRerun := r.Engine == game.Version() && r.Mission != nil
	if !endsEarly || !canBeRerun {
		return nil
	}
	return r
}

// drawResume cuts a banner off the top of the screen, which offers to resume the exercise that was cut off.
func (s *Screen) drawResume(f *widget.Frame, screen *canvas.Rect) {
	r := s.cutOff
	if r == nil {
		return
	}
	row := screen.CutTop(52)
	f.Fill(row, theme.Selected)
	row = row.Inset(theme.Pad, 0)
	if f.ButtonRight(&row, widget.Button{Label: "Not now", Help: "It stays among the recordings."}) {
		s.cutOff = nil
	}
	resume := widget.Button{
		Label:   "Resume",
		Key:     "R",
		Primary: true,
		Help:    "Play it again up to there, and go on from a pause. Its recording is left as it is.",
	}
	if f.ButtonRight(&row, resume) {
		w, err := experiment.NewWhatIf(r)
		if err != nil {
			s.app.Fail(fmt.Errorf("%s: %w", r.Path, err))
		} else {
			w.From = new(r.End().Duration())
			s.app.TakeCommand(w, r.Title)
		}
	}
	theme.Warning(f.Canvas, row.CutLeft(24).Centre(), theme.Caution)
	f.Left(row.Inset(theme.Gap, 0), theme.Strong, theme.Text, fmt.Sprintf("%s was cut off at H+%s.", r.Title, r.End()))
}
