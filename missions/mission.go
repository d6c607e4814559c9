package missions

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"hotwash/explain/findings"
	"hotwash/internal/base/text"
	"hotwash/internal/format/table"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/weather"
	"hotwash/internal/script/luacatalog"
	"hotwash/internal/script/sandbox"
)

// readMission implements the Lua function mission. It reads each part in a separate attempt, so that one mistake does
// not hide the next.
func (l *loader) readMission(f sandbox.Fields) lua.LValue {
	f.Named()
	if l.begun {
		f.Fail("a file holds only one mission")
	}
	l.begun = true

	ground := l.findMap(f)
	s := &scenario.Scenario{Sides: map[event.Side]scenario.Side{}, Values: catalog.UsualValues()}
	s.Title = f.Name
	s.Map = ground.Map
	s.TimeLimit = 60 * event.Minute
	s.Catalog = l.entries.Build()
	ground.doubtBuildings(s)

	triggers := &Triggers{box: l.box}
	parts := []func(){
		func() { l.each(f.Sub("graphics"), graphicKinds(), ground.addGraphic) },
		func() { s.Start = readStart(f) },
		func() { readTimeLimit(s, f) },
		s.Map.NameHilltops,
		func() { l.berthShips(s, ground, f) },
		func() { l.readForces(s, f) },
		func() { ownObstacles(s) },
		func() { readOfficer(s, f) },
		func() { s.RedPlan = readMatrix(f, "red_plan") },
		func() { s.SamplePlan = readMatrix(f, "sample_plan") },
		func() { l.readObjectives(s, f.Sub("objectives")) },
		func() { s.BadPlan = readMatrix(f, "bad_plan") },
		func() { s.Weather = readWeather(f.Sub("weather"), weather.Weather{}) },
		func() { s.Lesson = table.Tidy(f.Text("lesson")) },
		func() { l.readSea(s, f) },
		func() { l.readHints(s, f.Sub("hints")) },
		func() { s.CourseStep = f.Whole("course_step", 0, 1, mostSteps) },
		func() { s.Teaches = table.Tidy(f.Text("teaches")) },
		func() { s.DoorsOpen = f.Word("doors", "shut", "open") == "open" },
		func() { s.Questions = f.Flag("questions") },
		func() { l.readFiles(s, f) },
		func() { readOpord(s, f.Sub("opord")) },
		func() { readOpponent(s, f) },
		func() { readValues(s, f.Sub("values")) },
		func() { l.readTriggers(s, triggers, f.Sub("triggers")) },
	}
	for _, read := range parts {
		f.Attempt(read)
	}

	l.mission = &Mission{scenario: s, seed: l.seed}
	l.mission.unused.Store(triggers)
	return lua.LNil
}

// mostSteps bounds the length of a course.
const mostSteps = 1000

// readFiles reads the tasks, models and findings that are beside the mission. A recording has its own copies.
func (l *loader) readFiles(s *scenario.Scenario, mission sandbox.Fields) {
	if l.keptBrief != nil {
		s.Models = l.keptBrief.Models
		s.Findings = l.keptBrief.Findings
		s.OwnFindings = l.keptBrief.OwnFindings
		return
	}
	l.readTasks(s, mission)
	l.readModels(s, mission.Sub("models"))
	l.readFindings(s, mission)
}

func (l *loader) readFindings(s *scenario.Scenario, mission sandbox.Fields) {
	for _, v := range mission.Sub("findings").List() {
		e, inline := sandbox.Unwrap[entry](v)
		if inline && e.kind == "finding" {
			s.OwnFindings = true
			findings.Read(e.Fields)
			continue
		}
		if v.Type() != lua.LTString {
			mission.Mismatch("findings", "a list of findings and of their files", v)
		}

		name := text.Printable(v.String())
		typed, err := l.readBeside(name)
		if err != nil {
			mission.Field("findings").Fail("%s: %v", name, err)
		}
		source := scenario.Source{Name: filepath.Base(name), Text: string(typed)}
		if err := findings.Check(source); err != nil {
			l.box.Raise(err)
		}
		s.Findings = append(s.Findings, source)
	}
}

func readTimeLimit(s *scenario.Scenario, mission sandbox.Fields) {
	s.TimeLimit = mission.Time("time_limit", s.TimeLimit)
	if s.TimeLimit < event.Second {
		mission.Field("time_limit").Fail("the time limit must be at least a second")
	}
	doubtBareTime(s, mission, "time_limit", "the time limit")
}

// doubtBareTime warns if a time is a bare Lua number. That means seconds, but its author may have meant minutes.
func doubtBareTime(s *scenario.Scenario, f sandbox.Fields, key, what string) {
	at := f.Time(key, 0)
	if f.Get(key).Type() != lua.LTNumber || at == 0 {
		return
	}
	s.Doubt(f.Field(key).Origin(), `a bare number is seconds, so %s is %s; write minutes like "30 min"`, what, at)
}

// readValues reads the mission's changes to game values. Each value is in the table of game values, or in an entry of
// the catalog.
func readValues(s *scenario.Scenario, f sandbox.Fields) {
	figures := luacatalog.Figures(s.Catalog)
	maps.Copy(figures, s.Values.Figures())

	for _, name := range f.Keys() {
		f.Attempt(func() {
			field := f.Field(name)
			value := f.Number(name, 0, -1e9, 1e9)
			figure, known := figures[name]
			if !known {
				field.Check(text.Unknown("game value", name, slices.Sorted(maps.Keys(figures))))
			}
			field.Check(figure.Set(name, value))
			s.Changes = append(s.Changes, scenario.Value{Name: name, Value: value, Origin: field.Origin()})
		})
	}
}

// readWeather reads changes to the weather.
func readWeather(f sandbox.Fields, w weather.Weather) weather.Weather {
	f.As("Weather")
	return weather.Weather{
		VisibilityM: f.Number("visibility", w.VisibilityM, 10, 100_000),
		Cloud:       f.Number("cloud", w.Cloud, 0, 1),
		Rain:        f.Number("rain", w.Rain, 0, 1),
		WindKnots:   f.Number("wind_knots", w.WindKnots, 0, 150),
		WindFromDeg: readDegrees(f, "wind_from", w.WindFromDeg),
	}
}

func (l *loader) readHints(s *scenario.Scenario, list sandbox.Fields) {
	l.each(list, []string{"hint"}, func(e entry) {
		e.Named()
		e.Need("text")
		s.Hints = append(s.Hints, scenario.Hint{
			Title:  e.Name,
			Text:   table.Tidy(e.Text("text")),
			Stage:  e.Word("stage", "plan", "execute", "review"),
			Until:  e.Text("done_on"),
			Awaits: awaitedNews(e.Fields),
			Pause:  e.Flag("pause"),
		})
	})
}

func awaitedNews(hint sandbox.Fields) event.News {
	if !hint.Has("waits_for") {
		return ""
	}
	var sorts []string
	for _, news := range event.AllNews {
		sorts = append(sorts, string(news))
	}
	return event.News(hint.Word("waits_for", sorts...))
}

func readStart(f sandbox.Fields) time.Time {
	typed := cmp.Or(f.Text("start"), "2026-06-01 12:00")
	for _, layout := range []string{"2006-01-02 15:04", time.DateTime, "2006-01-02T15:04", "2006-01-02T15:04:05"} {
		if start, err := time.Parse(layout, typed); err == nil {
			return start
		}
	}
	f.Mismatch("start", `a date and time like "2026-05-14 06:10"`, f.Get("start"))
	return time.Time{}
}

// location reads a place's name or its coordinates.
func location(m *terrain.Map, f sandbox.Fields, key string) (scenario.Location, *terrain.Place) {
	f.Need(key)
	var typed scenario.Location
	if f.Get(key).Type() == lua.LTString {
		typed.Name = f.Text(key)
	} else {
		typed.At = point(f, key, f.Get(key))
	}
	place, err := typed.On(m)
	f.Field(key).Check(err)

	if named := m.Named(typed.Name); named != nil {
		return scenario.Location{Name: named.Name, At: named.At.Vec}, place
	}
	if reading, isPosition := m.Positions().Read(typed.Name); isPosition {
		return scenario.Location{At: reading.At}, place
	}
	return typed, place
}

func readMatrix(mission sandbox.Fields, key string) order.Matrix {
	if !mission.Has(key) {
		return order.Matrix{}
	}
	e, ok := sandbox.Unwrap[entry](mission.Get(key))
	if !ok || e.kind != "matrix" {
		mission.Mismatch(key, "a matrix { ... }", mission.Get(key))
	}
	e.Allow()

	t := table.Table{File: e.Where.File}
	for _, v := range e.List() {
		row := e.Table("each row", v)
		cells := row.Texts()
		for i := range cells {
			cells[i] = table.Tidy(cells[i])
		}
		t.Rows = append(t.Rows, table.Row{Line: row.Where.Line, Cells: cells})
	}
	if len(t.Rows) == 0 {
		return order.Matrix{}
	}

	m, err := order.ReadMatrix(t)
	if err != nil {
		e.Raise(err)
	}
	return m
}
