package review

import (
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"hotwash/internal/app/report"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/base/geom"
	"hotwash/internal/interop/export"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/map2d"
	"hotwash/internal/render/theme"
)

// The pages of the drawer of tools.
const (
	eventsTool = iota
	notesTool
	layersTool
	clipTool
)

// tools is the state of the drawer beside the map.
type tools struct {
	drawerOpen bool
	tool       int
	prompt     panel.Prompt
	eventList
	notes
	layers

	// from and to are the span to trim or to save as a GIF. filming delivers the result of making the GIF, and filmed
	// is the status message.
	from, to event.Tick
	filming  chan error
	filmed   string
}

// drawTools cuts the drawer off the left of the playback page, if it is open.
func (s *Screen) drawTools(f *widget.Frame, page *canvas.Rect) {
	if f.Shortcut("E", "Search the events") {
		s.drawerOpen = true
		s.tool = eventsTool
		f.Focus(searchField)
	}
	if f.Shortcut("M", "Bookmark this moment") {
		s.drawerOpen = true
		s.tool = notesTool
		s.addBookmark(f)
	}
	s.drawing = s.drawing && s.drawerOpen && s.tool == notesTool
	if !s.drawerOpen {
		return
	}
	area := f.Panel(page.CutLeft(min(320, page.W*0.42)))
	s.tool = f.Choice(area.CutTop(40).Inset(theme.Gap, 0), "The tools", s.tool, "Events", "Notes", "Layers", "Clip")
	pages := [...]func(*widget.Frame, canvas.Rect){s.drawEvents, s.drawNotes, s.drawLayers, s.drawClip}
	pages[s.tool](f, area)
}

func (s *Screen) drawClip(f *widget.Frame, area canvas.Rect) {
	area = area.Inset(theme.Pad, 4)
	s.drawSpanEnd(f, area.CutTop(36), &s.from, "Start here", ",")
	s.drawSpanEnd(f, area.CutTop(36), &s.to, "End here", ".")

	row := area.CutTop(44)
	trim := widget.Button{Label: "Trim", Help: "Save the span as a recording of its own. This one is left as it is."}
	if f.ButtonLeft(&row, trim) {
		const note = "Times keep their values, and questions get the same answers."
		s.prompt.Ask("Trim", "Save", note, s.clipStem()+recording.Extension, s.trim)
	}
	gif := widget.Button{
		Label: "Save as GIF",
		Help:  "Save the span as a moving picture of the map, as it is now shown.",
	}
	if s.filming != nil {
		gif.Unavailable = "One is being made."
	}
	if f.ButtonLeft(&row, gif) {
		const note = "A span of more than 24 seconds is sped up to fit that."
		s.prompt.Ask("Save as GIF", "Save", note, s.clipStem()+".gif", s.film)
	}

	select {
	case err := <-s.filming:
		s.filming = nil
		s.filmed = strings.Replace(s.filmed, "Making", "Saved as", 1)
		if err != nil {
			s.filmed = err.Error()
		}
	default:
		f.Busy = f.Busy || s.filming != nil
	}
	f.Paragraph(&area, theme.Body, theme.Secondary, s.filmed)
}

func (s *Screen) drawSpanEnd(f *widget.Frame, row canvas.Rect, end *event.Tick, label, key string) {
	button := widget.Button{Label: label, Key: key, Help: "Move this end of the span to the moment on show."}
	if f.Button(row.CutLeft(130).Tall(theme.ControlHeight), button) {
		*end = s.now()
		s.from = min(s.from, s.now())
		s.to = max(s.to, s.now())
	}
	f.Right(row, theme.Code, theme.Text, end.String())
}

func (s *Screen) trim(path string) error {
	if err := os.MkdirAll(recording.Folder("exports"), 0o755); err != nil {
		return err
	}
	const overwrite = false
	if err := export.TrimTo(path, overwrite, s.recording, s.from, s.to); err != nil {
		return err
	}
	s.filmed = "Saved as " + path
	return nil
}

func (s *Screen) clipStem() string {
	stem := strings.TrimSuffix(s.recording.Path, recording.Extension)
	if stem == "" {
		stem = filepath.Join(recording.Folder("exports"), recording.Slug(s.recording.Title))
	}
	return stem + strings.ReplaceAll(fmt.Sprintf("-%s-%s", s.from, s.to), ":", "")
}

// film starts to save the span as a GIF, on another goroutine.
func (s *Screen) film(path string) error {
	_, err := os.Stat(path)
	if err == nil {
		return fs.ErrExist
	}
	if err := os.MkdirAll(recording.Folder("exports"), 0o755); err != nil {
		return err
	}
	r := s.recording.Fork()
	m := s.moment()
	view := map2d.NewMap(s.recording.Map)
	view.Look = s.view.Look
	from := s.from
	to := s.to
	view.Centre = s.view.Centre
	view.PxPerM = s.view.PxPerM * min(report.ClipWidth/max(1, s.view.Area.W), report.ClipHeight/max(1, s.view.Area.H))
	s.filming = make(chan error, 1)
	s.filmed = "Making " + path
	m.Blend = 1
	go func(done chan<- error) {
		const overwrite = false
		done <- atomicfile.Write(path, overwrite, func(w io.Writer) error {
			return report.Clip(w, from, to, func(t event.Tick) (*image.RGBA, error) {
				m.Before = r.FrameAt(t - event.TicksPerFrame)
				m.Frame = r.FrameAt(t)
				return view.Picture(m, nil, r.Title, report.ClipWidth, report.ClipHeight), nil
			})
		})
	}(s.filming)
	return nil
}

// markTimeline shades the span while the clip tool is open, and draws a flag for each bookmark.
func (s *Screen) markTimeline(f *widget.Frame, sc scale, axis canvas.Rect) {
	if s.drawerOpen && s.tool == clipTool {
		f.Fill(
			canvas.Rect{X: sc.x(s.from), Y: axis.Y, W: max(1, sc.x(s.to)-sc.x(s.from)), H: sc.H},
			theme.WhatIf.Fade(0.16),
		)
	}
	for _, b := range s.bookmarks {
		at := geom.V(sc.x(b.Tick()), axis.Bottom())
		f.Polygon(geom.Polygon{at.Add(geom.V(-5, -7)), at.Add(geom.V(5, -7)), at.Add(geom.V(0, 2))}, theme.WhatIf)
		flag := canvas.Around(at, 12, 16)
		if f.Hover(flag) {
			f.Help = b.Tick().String() + "  " + b.Text
			if f.Click(flag) {
				s.show(f, b.Tick(), s.selected)
			}
		}
	}
}
