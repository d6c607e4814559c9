package plan

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hotwash/internal/app/report"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/model/order"
	"hotwash/internal/net/classroom/protocol"
	"hotwash/internal/recording"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

type dialog int

const (
	noDialog dialog = iota
	saving
	replacing
	opening
)

// files is the state of saving and opening plans.
type files struct {
	dialog  dialog
	path    widget.Field
	failure string
	known   []widget.Suggestion
}

func (s *Screen) defaultPath(suffix string) string {
	return filepath.Join(recording.Folder("plans"), recording.Slug(s.brief.Title)+suffix+".csv")
}

func (s *Screen) askForFile(f *widget.Frame, d dialog) {
	s.dialog = d
	s.failure = ""
	s.known = nil
	s.path.Set(s.savedTo)
	if s.savedTo == "" {
		s.path.Set(s.defaultPath(""))
	}
	if d == opening {
		s.path.Set("")
		entries, _ := os.ReadDir(recording.Folder("plans")) // with no folder there is nothing to suggest
		for _, e := range entries {
			s.known = append(s.known, widget.Suggestion{
				Text:  filepath.Join(recording.Folder("plans"), e.Name()),
				Label: e.Name(),
			})
		}
	}
	s.path.SelectAll()
	f.Focus("path")
}

// typedPath returns the path that was typed. A bare name refers to a file in the plans folder.
func (s *Screen) typedPath() string {
	path := strings.TrimSpace(s.path.Text())
	if filepath.Base(path) != path || path == s.savedTo {
		return path
	}
	if !slices.Contains(report.PlanExtensions, strings.ToLower(filepath.Ext(path))) {
		path += ".csv"
	}
	return filepath.Join(recording.Folder("plans"), path)
}

func (s *Screen) drawFileDialog(f *widget.Frame) {
	title, verb := "Save the plan", "Save"
	switch s.dialog {
	case noDialog:
		return
	case replacing:
		f.Confirm("Replace the file?", s.typedPath()+" exists already.", "Replace", "Cancel", func(yes bool) {
			s.dialog = saving
			if yes {
				const overwrite = true
				s.finish(f, s.save(s.typedPath(), overwrite))
			}
		})
		return
	case opening:
		title, verb = "Open a plan", "Open"
	}
	f.Dialog(title, 720, 232, func(body, buttons *canvas.Rect) {
		if f.Focused("") {
			f.Focus("path")
		}
		entered := f.Field(
			body.CutTop(36),
			&s.path,
			widget.FieldStyle{
				ID:          "path",
				Placeholder: "A plan's name, or the path of a .csv or .xlsx file",
				Below:       true,
				Suggest:     widget.Starting(s.known),
			},
		)
		body.CutTop(theme.Gap)
		f.Paragraph(body, theme.Body, theme.Caution, s.failure)
		if s.dialog == saving {
			f.Paragraph(
				body,
				theme.Body,
				theme.Secondary,
				"End the name in .xlsx for a workbook with drop-down lists, or in .html for the order, the map and the matrix as a page to print.",
			)
		}
		done := func(yes bool) {
			path := s.typedPath()
			switch {
			case !yes:
				s.finish(f, nil)
			case s.dialog == opening:
				s.finish(f, s.load(path))
			default:
				overwrite := path == s.savedTo
				s.finish(f, s.save(path, overwrite))
			}
		}
		f.Answers(buttons, verb, "Cancel", done)
		if entered {
			done(true)
		}
	})
}

// finish takes the result of saving or opening. It closes the dialog, asks whether to replace the file, or shows the
// error.
func (s *Screen) finish(f *widget.Frame, err error) {
	switch {
	case err == nil:
		s.dialog = noDialog
		f.Focus("")
	case errors.Is(err, fs.ErrExist):
		s.dialog = replacing
	default:
		s.failure = err.Error()
	}
}

func (s *Screen) save(path string, overwrite bool) error {
	if filepath.Dir(path) == recording.Folder("plans") {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
	}
	err := report.SavePlan(path, overwrite, s.briefing, s.matrix)
	if err == nil && !strings.EqualFold(filepath.Ext(path), ".html") { // a page cannot be opened again
		s.saved = s.matrix
		s.savedTo = path
	}
	return err
}

func (s *Screen) load(path string) error {
	loaded, err := s.briefing.Plan(path)
	if err == nil && len(loaded.Phases) == 0 {
		err = errors.New(path + ": the plan has no phases")
	}
	if err == nil {
		s.change(func(m *order.Matrix) { *m = loaded })
		s.saved = s.matrix
		s.savedTo = path
	}
	return err
}

// Leave implements panel.Screen. A course of action that has not been saved is kept as a draft.
func (s *Screen) Leave() error {
	s.commit()
	s.stopComparing()
	isInClassRecording := s.seat != nil && s.seat.Room().Stage != protocol.Planning
	if isInClassRecording {
		return nil
	}

	stamp := time.Now().Format("-draft-20060102-150405")
	err := s.keepDraft(stamp)
	if s.other != nil {
		s.putAsideSpare()
		s.swapCourses()
		err = errors.Join(err, s.keepDraft(stamp+"-other"))
	}
	return err
}

func (s *Screen) keepDraft(suffix string) error {
	if !s.unsaved() {
		return nil
	}
	const overwrite = true
	return s.save(s.defaultPath(suffix), overwrite)
}
