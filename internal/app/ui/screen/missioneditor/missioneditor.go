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
	// entries caches the document's entries, and listed is the document's version when they were read.
	entries []editor.Entry
	listed  int
	// refusal is why the last change could not be made.
	refusal     string
	lastRefresh time.Time // when the files were last checked for outside changes
	menu        panel.Menu
	// deferredPress is the label of a button whose press is deferred to the next pass. See pressedAfterTyping.
	deferredPress string
	// choose is called with the choice that is made in the menu.
	choose func(string)

	// inspection is the latest result, and inspecting delivers the next. briefing and ground come from the last version
	// that loaded.
	inspection
	inspecting chan inspection
	briefing   *game.Briefing
	ground     *terrain.Map

	mapArea
	plans
	search search
}

// inspection is the result of loading and checking one version of the document.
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
	_ = s.ground.Prepare() // this blank map is valid, and is shown until the mission's map has loaded
	s.view = panel.NewMap(s.ground)
	s.plan = editor.RedPlan
	s.applyInspection(inspect(d.Version, d.Setup()))
	return s
}

// Leave implements panel.Screen. The document has kept any work that is not saved.
func (s *Screen) Leave() error {
	s.stopSearch()
	return nil
}

// applyInspection takes in an inspection's result. If the mission loaded, it shows the new map, and keeps the pan and
// zoom if the map's size is the same.
func (s *Screen) applyInspection(found inspection) {
	s.inspection = found
	s.inspecting = nil
	if found.loaded == nil {
		return
	}
	was := s.view
	s.briefing = found.loaded
	s.view = panel.NewMap(found.loaded.Scenario().Map)
	s.view.ShowsHidden = true
	if s.briefing.Scenario().Map.Size == s.ground.Size {
		s.view.Area = was.Area
		s.view.Centre = was.Centre
		s.view.PxPerM = was.PxPerM
	}
	s.ground = s.briefing.Scenario().Map
	s.table.Names = panel.PlaceLinks(s.ground)
}

// catchUp reloads files that have changed on disk, and inspects each new version of the document on another goroutine.
func (s *Screen) catchUp(f *widget.Frame) {
	f.Watching = true
	if f.Now.Sub(s.lastRefresh) > time.Second/2 && !f.Down {
		s.lastRefresh = f.Now
		s.doc.Refresh()
	}
	select {
	case found := <-s.inspecting:
		s.applyInspection(found)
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

// showResult takes the result of a change to the document. It shows the error if there is one, and asks for another
// pass.
func (s *Screen) showResult(f *widget.Frame, err error) {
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

// pressedAfterTyping reports whether to act on a button. If the button is pressed while a field is being edited, it
// ends the edit and defers the press to the next pass, so that the typed text is committed first.
func (s *Screen) pressedAfterTyping(f *widget.Frame, name string, pressed bool) bool {
	if pressed && f.Occupied() && !f.Focused("") {
		f.Focus("")
		s.deferredPress = name
		f.Busy = true
		return false
	}
	if s.deferredPress == name {
		s.deferredPress = ""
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
	if s.pressedAfterTyping(f, try.Label, f.ButtonRight(&bar, try)) {
		s.app.Try(s.doc.Setup())
	}
	save := widget.Button{Label: "Save", Key: "Ctrl+S", Help: "Save as " + s.doc.Path}
	if s.pressedAfterTyping(f, "Save", f.ButtonRight(&bar, save)) {
		s.showResult(f, s.doc.Save())
	}
	undoSteps, redoSteps := s.doc.Steps()
	redo, undo := panel.RedoAndUndo(f, &bar, redoSteps, undoSteps)
	if redo {
		s.doc.Redo()
		s.showResult(f, nil)
	}
	if undo {
		s.doc.Undo()
		s.showResult(f, nil)
	}
	leave := widget.Button{
		Label: "Menu",
		Help:  "Go back to the missions. Work that is not saved comes back when you next open this one.",
	}
	if f.ButtonRight(&bar, leave) {
		s.app.Menu()
	}
}

// drawProblems cuts a line for each of the first few errors and warnings off the bottom of an area. Clicking a line
// selects the entry that it is about.
func (s *Screen) drawProblems(f *widget.Frame, area *canvas.Rect) {
	const maxShown = 3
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
	} else if len(remarks) > maxShown {
		line(theme.Warning, theme.Secondary, fmt.Sprint("And ", len(remarks)-maxShown, " more."))
	}
	for i, r := range slices.Backward(remarks[:min(maxShown, len(remarks))]) {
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
	const maxEntryLines = 6 // an entry is assumed to span no more lines than this
	best := editor.Entry{Line: r.Line - maxEntryLines}
	for _, e := range s.all() {
		if e.File == r.File && e.Line <= r.Line && e.Line > best.Line {
			best = e
		}
	}
	s.show(f, best)
}

func (s *Screen) show(f *widget.Frame, e editor.Entry) {
	s.selected = e.Ref
	s.using = selectTool
	f.Busy = true
	if len(s.pointsOf(e)) > 0 {
		s.view.Show(f, s.pointsOf(e)[0])
	}
	f.Rewind("form")
}
