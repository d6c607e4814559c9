// Package menu is the first screen: missions, recordings and settings.
package menu

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hotwash/game"
	"hotwash/internal/app/editor"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/screen/classroom"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/format/table"
	"hotwash/internal/recording"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
	"hotwash/missions"
)

// Screen is the menu.
type Screen struct {
	app         panel.App
	missions    []mission
	progress    progress
	recordings  []recentFile
	instructing bool
	prompt      panel.Prompt
	door        classroom.Door
	cutOff      *recording.Recording // the latest recording, if a crash cut it off and it can be resumed
}

type recentFile struct {
	path string
	made time.Time
}

// New returns the menu, with the shipped missions and then the user's own.
func New(app panel.App) *Screen {
	s := &Screen{app: app}
	own := slices.DeleteFunc(filesIn("missions", ".lua"), game.IsPart)
	for _, name := range append(missions.Names(), own...) {
		s.missions = append(s.missions, load(name))
	}
	slices.SortStableFunc(s.missions, func(a, b mission) int { return cmp.Compare(a.rank(), b.rank()) })
	s.progress.read()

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
func (s *Screen) Leave() error {
	s.progress.stop()
	return nil
}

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
	side := f.Panel(screen.CutRight(panel.SideWidth(f) + 40))
	s.drawRecordings(f, side)
	screen = screen.Inset(theme.Gap, 0)
	s.drawMissions(f, screen)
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
