// Package menu is the first screen: missions, recordings and settings.
package menu

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"hotwash/game"
	"hotwash/internal/app/editor"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/screen/classroom"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/text"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/recording"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/map2d"
	"hotwash/internal/render/theme"
	"hotwash/missions"
)

// Screen is the menu.
type Screen struct {
	app         panel.App
	missions    []mission
	recordings  []recentFile
	instructing bool
	prompt      panel.Prompt
	door        classroom.Door
	cutOff      *recording.Recording // the latest recording, if a crash cut it off and it can be resumed
}

// mission is one mission's card in the menu. If the mission did not load, only name and fault are set.
type mission struct {
	name     string
	scenario *scenario.Scenario
	fault    error
	view     *map2d.Map
}

func (m mission) guided() bool { return m.fault == nil && len(m.scenario.Hints) > 0 }

type recentFile struct {
	path string
	made time.Time
}

// New returns the menu. It lists the shipped missions and then the user's own, except that guided missions come first.
func New(app panel.App) *Screen {
	own := slices.DeleteFunc(filesIn("missions", ".lua"), game.IsPart)
	var guided, others []mission
	for _, name := range append(missions.Names(), own...) {
		if card := load(name); card.guided() {
			guided = append(guided, card)
		} else {
			others = append(others, card)
		}
	}
	s := &Screen{app: app, missions: append(guided, others...)}

	for _, path := range filesIn("recordings", recording.Extension) {
		if info, err := os.Stat(path); err == nil {
			s.recordings = append(s.recordings, recentFile{path, info.ModTime()})
		}
	}
	slices.SortFunc(s.recordings, func(a, b recentFile) int { return b.made.Compare(a.made) })
	if len(s.recordings) > 0 {
		s.cutOff = cutOff(s.recordings[0])
	}
	return s
}

func load(name string) mission {
	const seed = 1
	loaded, err := missions.Load(name, seed)
	if err != nil {
		return mission{name: name, fault: err}
	}
	return mission{name: name, scenario: loaded.Scenario(), view: map2d.NewMap(loaded.Scenario().Map)}
}

// filesIn lists the files with an extension in one of the user's data folders, and in its immediate subfolders.
func filesIn(kind, extension string) []string {
	var paths []string
	for _, pattern := range []string{"*", "*/*"} {
		names, _ := fs.Glob(os.DirFS(recording.Folder(kind)), pattern) // a folder that is not there yet is empty
		for _, name := range names {
			if strings.EqualFold(filepath.Ext(name), extension) {
				paths = append(paths, filepath.Join(recording.Folder(kind), name))
			}
		}
	}
	return paths
}

// Leave implements panel.Screen.
func (*Screen) Leave() error { return nil }

// Draw implements panel.Screen.
func (s *Screen) Draw(f *widget.Frame) {
	screen := f.Bounds()
	f.Fill(screen, theme.Window)
	bar := panel.TopBar(f, &screen, panel.NoStage, "", "Plan a mission, execute it, then ask any soldier why.")
	openSettings := widget.Button{
		Label: "Settings",
		Key:   "F10",
		Help:  "Interface size, 3D quality, volume, mouse and keys.",
	}
	if f.ButtonRight(&bar, openSettings) {
		s.app.Settings()
	}
	join := widget.Button{Label: "Join", Key: "J", Help: "Take a seat in a class that someone is hosting."}
	if f.ButtonRight(&bar, join) {
		s.door.Join()
	}
	s.drawInstructors(f, &bar)
	panel.HelpBar(f, &screen, "Put your own missions in "+recording.Folder("missions")+", or run: hotwash play FILE",
		widget.Shortcut{Key: "Tab", Does: "Next"}, widget.Shortcut{Key: "Enter", Does: "Open"})
	s.drawResume(f, &screen)
	side := f.Panel(screen.CutRight(400))
	s.drawRecordings(f, side)
	screen = screen.Inset(theme.Gap, 0)
	f.Heading(&screen, "Missions", "")
	f.Scroll("missions", screen, func(cards *canvas.Rect) {
		const (
			cardH    = 194.0
			minCardW = 540.0
		)
		across := max(1, int(cards.W/minCardW))
		var row canvas.Rect
		for i, m := range s.missions {
			if i%across == 0 {
				row = cards.CutTop(cardH).Inset(theme.Gap, 0)
			}
			s.drawMission(f,
				row.CutLeft((cards.W-2*theme.Gap)/float64(across)).Inset(theme.Gap, theme.Gap),
				m,
				strconv.Itoa(i+1),
			)
		}
	})
	s.prompt.Draw(f)
	s.door.Draw(f, s.app)
}

// drawInstructors draws the top bar's controls for the instructor, and the trainee's name.
func (s *Screen) drawInstructors(f *widget.Frame, bar *canvas.Rect) {
	create := widget.Button{
		Label: "New mission",
		Key:   "Ctrl+N",
		Help:  "Start a mission of your own from a template, in the editor.",
	}
	if f.ButtonRight(bar, create) {
		s.prompt.Ask(
			"New mission",
			"Create",
			"Its title. It is kept in "+recording.Folder("missions")+".",
			"My Mission",
			s.create,
		)
	}
	f.Toggle(
		bar,
		&s.instructing,
		"As instructor",
		"I",
		"Play with the instructor's view, which shows the truth and can step in",
	)
	prefs := &s.app.Kit().Settings
	style := widget.FieldStyle{ID: "trainee", Placeholder: "Your name, for the library"}
	name, changed := f.Entry(bar.CutRight(208).Inset(theme.Gap/2, 0).Tall(30), prefs.Trainee, style)
	if changed {
		prefs.Trainee = table.Tidy(name)
		if err := prefs.Save(); err != nil {
			s.app.Fail(err)
		}
	}
}

func (s *Screen) create(title string) error {
	path := filepath.Join(recording.Folder("missions"), recording.Slug(title)+".lua")
	err := os.MkdirAll(filepath.Dir(path), 0o755)
	if err == nil {
		const templateMap, overwrite = "", false
		err = editor.New(path, cmp.Or(title, "My Mission"), templateMap, overwrite)
	}
	if err == nil {
		s.app.Edit(path)
	}
	return err
}

func (s *Screen) drawMission(f *widget.Frame, card canvas.Rect, m mission, key string) {
	const buttonW = 52
	f.Round(card, 6, theme.Panel)
	f.Outline(card, 6, 1, theme.Line)
	body := card.Inset(theme.Pad, theme.Pad)
	corner := canvas.Rect{
		X: body.Right() - buttonW,
		Y: body.Bottom() - theme.ControlHeight,
		W: buttonW,
		H: theme.ControlHeight,
	}
	edit := widget.Button{
		Label: "Edit",
		ID:    "edit:" + m.name,
		Help:  "Open it in the editor. A shipped mission opens as a copy.",
	}
	if f.Button(corner, edit) {
		s.app.Edit(m.name)
	}
	if m.fault != nil {
		f.Left(body.CutTop(32), theme.Title, theme.Text, filepath.Base(m.name))
		f.Paragraph(&body, theme.Body, theme.Caution, m.fault.Error())
		return
	}
	corner.X -= buttonW + theme.Gap
	host := widget.Button{
		Label: "Host",
		ID:    "host:" + m.name,
		Help:  "Hold a class, in which several people play it together.",
	}
	if f.Button(corner, host) {
		s.door.Host(m.name, m.scenario.Title)
	}

	m.view.Thumbnail(f.Canvas, body.CutLeft(body.H*1.15))
	body.CutLeft(theme.Pad)
	buttons := body.CutBottom(theme.ControlHeight)
	drawSummary(f, body, m.scenario)

	start := widget.Button{Label: "Plan " + f.Fit(theme.Label, m.scenario.Title, buttons.W-200)}
	if m.guided() {
		start.Label = "Start here: " + f.Fit(theme.Label, m.scenario.Title, buttons.W-240)
		start.Primary = true
	}
	if len(key) == 1 {
		start.Key = key
	}
	if f.ButtonLeft(&buttons, start) || f.Click(card) {
		setup := game.Setup{Mission: m.name, Seed: 1, Trainee: s.app.Kit().Settings.Trainee, Instructor: s.instructing}
		s.app.Plan(setup, order.Matrix{})
	}
}

// drawSummary draws a mission's title, its size, and as much of its mission paragraph as fits.
func drawSummary(f *widget.Frame, area canvas.Rect, s *scenario.Scenario) {
	soldiers := 0
	for _, force := range s.Forces {
		if force.Side == event.Blue {
			soldiers += s.People(force)
		}
	}
	f.Left(area.CutTop(26), theme.Title, theme.Text, s.Title)
	size := fmt.Sprintf("%s · %s · limit %s", s.Map.Name, text.Count(soldiers, "soldier"), s.TimeLimit)
	f.Left(area.CutTop(20), theme.Caption, theme.Secondary, size)

	i := slices.IndexFunc(s.Paragraphs, func(p scenario.Paragraph) bool { return p.Heading == "Mission" })
	if i < 0 {
		return
	}
	f.Within(area, func() {
		area.CutTop(4)
		f.Paragraph(&area, theme.Body, theme.Text.Mix(theme.Secondary, 0.3), s.Paragraphs[i].Text)
	})
}

func (s *Screen) drawRecordings(f *widget.Frame, area canvas.Rect) {
	head := f.Heading(&area, "Recordings", "")
	library := widget.Button{
		Label: "Library",
		Key:   "L",
		Help:  "Every recording by trainee, mission and date, with progress and a class's results.",
	}
	if f.ButtonRight(&head, library) {
		s.app.Library()
	}
	if len(s.recordings) == 0 {
		area = area.Inset(theme.Pad, 0)
		f.Paragraph(
			&area,
			theme.Body,
			theme.Secondary,
			"None yet. Every exercise is recorded, and is listed here for review.",
		)
		return
	}
	f.Scroll("recordings", area, func(rows *canvas.Rect) {
		for _, r := range s.recordings {
			row := rows.CutTop(48).Inset(theme.Gap, 2)
			if f.Hover(row) {
				f.Round(row, theme.Corner, theme.Control)
			}
			text := row.Inset(theme.Gap, 3)
			f.Left(
				text.CutTop(20),
				theme.Label,
				theme.Text,
				strings.TrimSuffix(filepath.Base(r.path), recording.Extension),
			)
			f.Left(text, theme.Caption, theme.Secondary, r.made.Format("Monday 2 January 2006, 15:04"))
			if f.Pressable("recordings:"+r.path, row, "Review "+r.path) {
				s.app.Review(recording.At(r.path), nil)
			}
		}
	})
}
