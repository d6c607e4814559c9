// Package missioneditor is the editor's screen: tools on the left, the map in the middle, the selection's form on the
// right and the matrices beneath.
package missioneditor

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"hotwash/game"
	"hotwash/internal/app/editor"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Screen is the editor.
type Screen struct {
	app panel.App
	doc *editor.Document
	// revealed is the last selection that the list has scrolled to.
	selected, revealed editor.Ref
	// entries holds all that is written in the document at the version listed.
	entries []editor.Entry
	listed  int
	// refusal is why the last change could not be made.
	refusal string
	looked  time.Time
	menu    panel.Menu
	// again is a button that is to be pressed once more.
	again string
	// choose takes the menu's choice.
	choose func(string)

	// inspection is the latest, and inspecting brings the next. briefing and ground are from the last that got so far.
	inspection
	inspecting chan inspection
	briefing   *game.Briefing
	ground     *terrain.Map

	mapArea
	plans
}

// inspection is what loading one version of the document found.
type inspection struct {
	version int
	loaded  *game.Briefing
	game.Verdict
}

func inspect(version int, setup game.Setup) inspection {
	b, verdict := game.Inspect(setup)
	return inspection{version, b, verdict}
}

// New returns the screen on a document.
func New(app panel.App, d *editor.Document) *Screen {
	s := &Screen{app: app, doc: d, ground: &terrain.Map{Size: geom.V(400, 300)}}
	_ = s.ground.Prepare() // it is sound, and shows until the mission's own has loaded
	s.view = panel.NewMap(s.ground)
	s.plan = editor.RedPlan
	s.take(inspect(d.Version, d.Setup()))
	return s
}

// Leave implements panel.Screen. The document has kept any work that is not saved.
func (*Screen) Leave() error { return nil }

func (s *Screen) take(found inspection) {
	s.inspection = found
	s.inspecting = nil
	if found.loaded == nil {
		return
	}
	was := s.view
	s.briefing = found.loaded
	s.view = panel.NewMap(found.loaded.Scenario().Map)
	if s.briefing.Scenario().Map.Size == s.ground.Size {
		s.view.Area = was.Area
		s.view.Centre = was.Centre
		s.view.PxPerM = was.PxPerM
	}
	s.ground = s.briefing.Scenario().Map
	s.table.Names = panel.Links(s.ground, false)
}

// catchUp takes in changes to the files, and has each version of the document loaded on another goroutine.
func (s *Screen) catchUp(f *widget.Frame) {
	f.Watching = true
	if f.Now.Sub(s.looked) > time.Second/2 && !f.Down {
		s.looked = f.Now
		s.doc.Refresh()
	}
	select {
	case found := <-s.inspecting:
		s.take(found)
	default:
	}
	if s.inspecting == nil && s.version != s.doc.Version {
		s.inspecting = make(chan inspection, 1)
		go func(into chan<- inspection, version int, setup game.Setup) {
			into <- inspect(version, setup)
		}(s.inspecting, s.doc.Version, s.doc.Setup())
	}
	f.Busy = f.Busy || s.inspecting != nil
}

// all lists every entry, the ground first.
func (s *Screen) all() []editor.Entry {
	if s.listed != s.doc.Version {
		s.listed = s.doc.Version
		s.entries = nil
		lists := []editor.List{
			editor.Ground,
			editor.Graphics,
			editor.Civilians,
			editor.Blue,
			editor.Red,
			editor.Objectives,
			editor.Triggers,
		}
		for _, list := range lists {
			s.entries = append(s.entries, s.doc.Entries(list)...)
		}
	}
	return s.entries
}

// did shows why a change could not be made, if it could not.
func (s *Screen) did(f *widget.Frame, err error) {
	s.refusal = ""
	f.Busy = true
	if err != nil {
		s.refusal = text.Capital(err.Error()) + "."
	}
}

// Draw implements panel.Screen. The form and the matrix come first, so that what is being typed is kept before a click
// does anything else.
func (s *Screen) Draw(f *widget.Frame) {
	s.catchUp(f)
	screen := f.Bounds()
	s.menu.Draw(f, func(text string) { s.choose(text) })
	mission, _ := s.doc.Entry(editor.Ref{})
	file := filepath.Base(s.doc.Path)
	if s.doc.Unsaved() {
		file += " · not saved"
	}
	bar := panel.TopBar(f, &screen, panel.NoStage, mission.Name, file)
	panel.HelpBar(f,
		&screen,
		s.tool().help,
		widget.Shortcut{Key: "Escape", Does: "Select"},
		widget.Shortcut{Key: "Delete", Does: "Remove"},
		widget.Shortcut{Key: "F5", Does: "Try"},
	)
	left := screen.CutLeft(236)
	s.drawForm(f, f.Panel(screen.CutRight(372)))
	s.drawPlans(f, &screen)
	s.drawProblems(f, &screen)
	s.drawMap(f, screen)
	s.drawTools(f, f.Panel(left))
	s.drawButtons(f, bar)
}

// settled reports whether a button was pressed, and nothing is still being typed. If something is, that is kept first
// and the press comes again.
func (s *Screen) settled(f *widget.Frame, name string, pressed bool) bool {
	if pressed && f.Occupied() && !f.Focused("") {
		f.Focus("")
		s.again = name
		f.Busy = true
		return false
	}
	if s.again == name {
		s.again = ""
		pressed = true
	}
	return pressed
}

func (s *Screen) drawButtons(f *widget.Frame, bar canvas.Rect) {
	try := widget.Button{
		Label:   "Try it",
		Key:     "F5",
		Icon:    theme.Play,
		Primary: true,
		Help:    "Play it as it now stands, with its sample plan and the instructor's view.",
	}
	if s.settled(f, try.Label, f.ButtonRight(&bar, try)) {
		s.app.Try(s.doc.Setup())
	}
	save := widget.Button{Label: "Save", Key: "Ctrl+S", Help: "Save as " + s.doc.Path}
	if s.settled(f, "Save", f.ButtonRight(&bar, save)) {
		s.did(f, s.doc.Save())
	}
	undoSteps, redoSteps := s.doc.Steps()
	redo, undo := panel.RedoAndUndo(f, &bar, redoSteps, undoSteps)
	if redo {
		s.doc.Redo()
		s.did(f, nil)
	}
	if undo {
		s.doc.Undo()
		s.did(f, nil)
	}
	leave := widget.Button{
		Label: "Menu",
		Help:  "Go back to the missions. Work that is not saved comes back when you next open this one.",
	}
	if f.ButtonRight(&bar, leave) {
		s.app.Menu()
	}
}

// drawProblems cuts a line for each of the first few mistakes and doubts off the bottom of an area. A click selects
// what one is about.
func (s *Screen) drawProblems(f *widget.Frame, area *canvas.Rect) {
	const most = 3
	remarks := slices.Concat(s.Errors, s.Warnings)
	line := func(icon theme.Icon, ink canvas.Colour, text string) canvas.Rect {
		whole := area.CutBottom(10 + f.Height(theme.Caption, text, area.W-48))
		row := whole
		f.Fill(row, theme.Card)
		f.Rule(row)
		icon(f.Canvas, row.CutLeft(36).Centre(), ink)
		row.CutTop(5)
		row.W -= 12
		f.Paragraph(&row, theme.Caption, ink, text)
		return whole
	}
	if len(remarks) == 0 {
		line(theme.Tick, theme.Good, "No mistakes.")
	} else if len(remarks) > most {
		line(theme.Warning, theme.Secondary, fmt.Sprint("And ", len(remarks)-most, " more."))
	}
	for i, r := range slices.Backward(remarks[:min(most, len(remarks))]) {
		ink := theme.Caution
		if i < len(s.Errors) {
			ink = theme.Enemy
		}
		drawn := line(theme.Warning, ink, fmt.Sprintf("%s (line %d)", text.Capital(r.Message), r.Line))
		if f.Pressable(fmt.Sprint("problems:", i), drawn, r.String()) {
			s.selectAt(f, r)
		}
	}
	text := cmp.Or(s.refusal, s.doc.Notice)
	if text != "" {
		line(theme.Warning, theme.Focus, text)
	}
}

// selectAt selects the entry that a remark's line is in.
func (s *Screen) selectAt(f *widget.Frame, r game.Remark) {
	const longest = 6 // lines of one entry
	best := editor.Entry{Line: r.Line - longest}
	for _, e := range s.all() {
		if e.File == r.File && e.Line <= r.Line && e.Line > best.Line {
			best = e
		}
	}
	s.show(f, best)
}

func (s *Screen) show(f *widget.Frame, e editor.Entry) {
	s.selected = e.Ref
	s.using = 0
	f.Busy = true
	if len(s.pointsOf(e)) > 0 {
		s.view.Show(f, s.pointsOf(e)[0])
	}
	f.Rewind("form")
}
