package menu

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"

	"hotwash/game"
	"hotwash/internal/app/attempts"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/map2d"
	"hotwash/internal/render/theme"
	"hotwash/missions"
)

// This file is the menu's cards: the course in order, with the trainee's progress, and then the other missions.

// mission is one card. If the mission did not load, only name and fault are set.
type mission struct {
	name     string
	scenario *scenario.Scenario
	fault    error
	view     *map2d.Map
}

func load(name string) mission {
	const seed = 1
	loaded, err := missions.Load(name, seed)
	if err != nil {
		return mission{name: name, fault: err}
	}
	return mission{name: name, scenario: loaded.Scenario(), view: map2d.NewMap(loaded.Scenario().Map)}
}

func (m mission) isInCourse() bool { return m.fault == nil && m.scenario.CourseStep > 0 }

// rank puts the course first, and then any other missions that have hints.
func (m mission) rank() int {
	switch {
	case m.isInCourse():
		return m.scenario.CourseStep
	case m.fault == nil && len(m.scenario.Hints) > 0:
		return math.MaxInt - 1
	}
	return math.MaxInt
}

func (s *Screen) recordOf(m mission) attempts.Record {
	return attempts.RecordOf(s.progress.all, s.app.Kit().Settings.Trainee, m.scenario.Title)
}

func (s *Screen) drawMissions(f *widget.Frame, area canvas.Rect) {
	s.progress.poll(f)
	steps := slices.IndexFunc(s.missions, func(m mission) bool { return !m.isInCourse() })
	course, others := s.missions[:steps], s.missions[steps:]

	passed, next := 0, ""
	for _, m := range slices.Backward(course) {
		if s.recordOf(m).Wins > 0 {
			passed++
		} else {
			next = m.name
		}
	}

	f.Scroll("missions", area, func(page *canvas.Rect) {
		head := f.Heading(page, "The course", fmt.Sprintf("%d of %d passed", passed, len(course)))
		f.Bar(head.CutLeft(160).Tall(6), float64(passed)/float64(len(course)), theme.Good)
		s.drawCards(f, page, course, next)
		f.Heading(page, "More missions", "")
		s.drawCards(f, page, others, "")
	})
}

// drawCards cuts some cards off the top of a page. The one that is named next is the one to play.
func (s *Screen) drawCards(f *widget.Frame, page *canvas.Rect, list []mission, next string) {
	const (
		cardH    = 168.0
		minCardW = 460.0
	)
	across := max(1, int(page.W/minCardW))
	var row canvas.Rect
	for i, m := range list {
		if i%across == 0 {
			row = page.CutTop(cardH).Inset(theme.Gap, 0)
		}
		card := row.CutLeft((page.W-2*theme.Gap)/float64(across)).Inset(6, 6)
		s.drawMission(f, card, m, m.name == next)
	}
}

func (s *Screen) drawMission(f *widget.Frame, card canvas.Rect, m mission, isNext bool) {
	f.Round(card, 6, theme.Panel)
	f.Outline(card, 6, 1, theme.Line)
	body := card.Inset(12, 12)
	if m.fault != nil {
		s.drawEdit(f, new(body.CutBottom(theme.ControlHeight)), m)
		f.Left(body.CutTop(32), theme.Title, theme.Text, filepath.Base(m.name))
		f.Within(body, func() { f.Paragraph(&body, theme.Body, theme.Caution, m.fault.Error()) })
		return
	}

	if picture := body.CutLeft(body.H); !f.Hides(picture) {
		m.view.Thumbnail(f.Canvas, picture)
	}
	body.CutLeft(12)
	buttons := body.CutBottom(theme.ControlHeight)
	s.drawSummary(f, body, m)

	start := widget.Button{Label: "Plan", ID: "plan:" + m.name, Help: "Plan " + m.scenario.Title + "."}
	if isNext {
		start.Label, start.Primary = "Play next", true
	}
	if m.isInCourse() && m.scenario.CourseStep <= 9 {
		start.Key = strconv.Itoa(m.scenario.CourseStep)
	}
	pressed := f.ButtonLeft(&buttons, start)

	s.drawEdit(f, &buttons, m)
	host := widget.Button{Label: "Host", ID: "host:" + m.name, Help: "Hold a class, in which several play it together."}
	if f.ButtonRight(&buttons, host) {
		s.door.Host(m.name, m.scenario.Title)
	}
	if pressed || f.Click(card) {
		s.plan(m)
	}
}

func (s *Screen) drawEdit(f *widget.Frame, row *canvas.Rect, m mission) {
	const help = "Open it in the editor. A shipped mission opens as a copy."
	if f.ButtonRight(row, widget.Button{Label: "Edit", ID: "edit:" + m.name, Help: help}) {
		s.app.Edit(m.name)
	}
}

// plan opens a mission on a seed that the trainee has not played, so that its enemy may differ from last time.
func (s *Screen) plan(m mission) {
	s.progress.wait()
	s.app.Plan(game.Setup{
		Mission:    m.name,
		Seed:       int64(s.recordOf(m).Tries) + 1,
		Trainee:    s.app.Kit().Settings.Trainee,
		Instructor: s.instructing,
	}, order.Matrix{})
}

// drawSummary draws a mission's title, its size, what it is about, and how the trainee has done at it.
func (s *Screen) drawSummary(f *widget.Frame, area canvas.Rect, m mission) {
	title := m.scenario.Title
	if m.isInCourse() {
		title = fmt.Sprintf("%d. %s", m.scenario.CourseStep, title)
	}
	f.Left(area.CutTop(24), theme.Title, theme.Text, title)

	soldiers := 0
	for _, force := range m.scenario.Forces {
		if force.Side == event.Blue {
			soldiers += m.scenario.People(force)
		}
	}
	size := fmt.Sprintf("%s · limit %s", text.Count(soldiers, "soldier"), m.scenario.TimeLimit)
	f.Left(area.CutTop(18), theme.Caption, theme.Secondary, size)

	if record := s.recordOf(m); record.Tries > 0 {
		drawRecord(f, area.CutBottom(22), record)
	}
	about := m.scenario.Teaches
	i := slices.IndexFunc(m.scenario.Paragraphs, func(p scenario.Paragraph) bool { return p.Heading == "Mission" })
	if about == "" && i >= 0 {
		about = m.scenario.Paragraphs[i].Text
	}
	f.Brief(area, theme.Body, theme.Text.Mix(theme.Secondary, 0.3), about)
}

func drawRecord(f *widget.Frame, row canvas.Rect, r attempts.Record) {
	icon, ink := theme.Icon(theme.Pending), theme.Secondary
	words := "Not yet passed, in " + text.Count(r.Tries, "attempt")
	if r.Wins > 0 {
		icon, ink = theme.Tick, theme.Good
		words = fmt.Sprintf("Passed %d of %d · fewest casualties %d", r.Wins, r.Tries, r.Fewest)
	}
	icon(f.Canvas, row.CutLeft(14).Centre(), ink)
	f.Left(row.Inset(4, 0), theme.Caption, ink, words)
}
