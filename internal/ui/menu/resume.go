package menu

import (
	"fmt"
	"time"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/internal/record"
	"hotwash/internal/scene/look"
	"hotwash/internal/scene/paint"
	"hotwash/internal/ui/widget"
)

// cutOff returns a recording if a crash ended it, and it can be played again up to there. Otherwise it returns nil.
func cutOff(last recording) *record.Recording {
	const stillRunning = 2 * time.Second
	if time.Since(last.made) < stillRunning {
		return nil
	}
	r, err := record.Open(last.path)
	if err != nil || r.Whole || r.Gapped || r.End() == 0 || r.Engine != game.Version() || r.Mission == nil {
		return nil
	}
	return r
}

// drawResume cuts the offer to go on with that off the top of an area.
func (s *Screen) drawResume(f *widget.Frame, screen *paint.Rect) {
	r := s.cutOff
	if r == nil {
		return
	}
	row := screen.CutTop(52)
	f.Fill(row, look.Selected)
	row = row.Inset(look.Pad, 0)
	if f.ButtonRight(&row, widget.Button{Label: "Not now", Help: "It stays among the recordings."}) {
		s.cutOff = nil
	}
	if f.ButtonRight(&row, widget.Button{Label: "Resume", Key: "R", Primary: true, Help: "Play it again up to there, and go on from a pause. Its recording is left as it is."}) {
		if w, err := game.NewWhatIf(explain.Of(r)); err != nil {
			s.app.Fail(fmt.Errorf("%s: %w", r.Path, err))
		} else {
			w.From = new(r.End().Duration())
			s.app.TakeCommand(w, r.Title)
		}
	}
	look.Warning(f.Canvas, row.CutLeft(24).Centre(), look.Caution)
	f.Left(row.Inset(look.Gap, 0), look.Strong, look.Text, fmt.Sprintf("%s was cut off at H+%s.", r.Title, r.End()))
}
