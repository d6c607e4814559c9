package missions

import (
	"path/filepath"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"hotwash/explain/findings"
	"hotwash/internal/base/text"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/weather"
	"hotwash/internal/script/sandbox"
)

func (l *loader) readMission(f sandbox.Fields) lua.LValue {
	f.Named()
	if l.begun {
		f.Fail("a file holds only one mission")
	}
	l.begun = true
	s := &scenario.Scenario{Sides: map[event.Side]scenario.Side{}}
	ground := l.findMap(f)
	s.Title = f.Name
	s.Map = ground.Map
	s.TimeLimit = 60 * event.Minute
	ground.doubtBuildings(s)
	m := &Mission{scenario: s, box: l.box}
	for _, read := range []func(){
		func() { l.each(f.Sub("graphics"), graphicKinds, ground.addGraphic) },
		func() { s.Start = readStart(f) },
		func() { readTimeLimit(s, f) },
		func() { l.berthShips(s, ground, f) },
		func() { l.readForces(s, f) },
		func() { readOfficer(s, f) },
		func() { s.RedPlan = readMatrix(f, "red_plan") },
		func() { s.SamplePlan = readMatrix(f, "sample_plan") },
		func() {
			l.each(f.Sub("objectives"), []string{"objective"}, func(e entry) {
				s.Objectives = append(s.Objectives, readObjective(s, e.Fields))
			})
		},
		func() { s.BadPlan = readMatrix(f, "bad_plan") },
		func() {
			s.Weather = readWeather(f.Sub("weather"), weather.Weather{})
			s.Lesson = table.Tidy(f.Text("lesson"))
		},
		func() { l.readSea(s, f) },
		func() {
			l.each(f.Sub("hints"), []string{"hint"}, func(e entry) { s.Hints = append(s.Hints, readHint(e.Fields)) })
		},
		func() { s.DoorsOpen = f.Word("doors", "shut", "open") == "open" },
		func() { s.Questions = f.Flag("questions") },
		func() {
			if l.keptBrief != nil {
				s.Models = l.keptBrief.Models
				s.Findings = l.keptBrief.Findings
				s.OwnFindings = l.keptBrief.OwnFindings
				return
			}
			l.readTasks(s, f)
			l.readModels(s, f.Sub("models"))
			l.readFindings(s, f)
		},
		func() { readOpord(s, f.Sub("opord")) },
		func() { readValues(s, f.Sub("values")) },
		func() {
			l.each(f.Sub("triggers"), []string{"trigger"}, func(e entry) {
				trigger := readTrigger(s.Map, e.Fields)
				script := e.Function("run")
				s.Triggers = append(s.Triggers, trigger)
				m.scripts = append(m.scripts, script)
				doubtBareTime(s, e.Fields, "at", "the trigger's time")
			})
		},
	} {
		f.Attempt(read)
	}
	l.mission = m
	return lua.LNil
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
		text, err := l.readBeside(name)
		if err != nil {
			mission.Field("findings").Fail("%s: %v", name, err)
		}
		source := scenario.Source{Name: filepath.Base(name), Text: string(text)}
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

// doubtBareTime warns of a Lua number where people think in minutes.
func doubtBareTime(s *scenario.Scenario, f sandbox.Fields, key, what string) {
	at := f.Time(key, 0)
	if f.Get(key).Type() != lua.LTNumber || at == 0 {
		return
	}
	s.Doubt(f.Field(key).Origin(), `a bare number is seconds, so %s is %s; write minutes like "30 min"`, what, at)
}

func readValues(s *scenario.Scenario, f sandbox.Fields) {
	for _, name := range f.Keys() {
		s.Values = append(s.Values, scenario.Value{Name: name, Value: f.Number(name, 0, -1e9, 1e9), Origin: f.Field(name).Origin()})
	}
}

// readWeather reads changes to the weather.
func readWeather(f sandbox.Fields, w weather.Weather) weather.Weather {
	f.As("Weather")
	return weather.Weather{
		VisibilityM: f.Number("visibility", w.VisibilityM, 10, 100_000), Cloud: f.Number("cloud", w.Cloud, 0, 1), Rain: f.Number("rain", w.Rain, 0, 1),
		WindKnots: f.Number("wind_knots", w.WindKnots, 0, 150), WindFromDeg: f.Number("wind_from", w.WindFromDeg, -720, 720),
	}
}

func readHint(f sandbox.Fields) scenario.Hint {
	f.Named()
	f.Need("text")
	return scenario.Hint{Title: f.Name, Text: table.Tidy(f.Text("text")), Stage: f.Word("stage", "plan", "execute", "review"), Until: f.Text("done_on"), Pause: f.Flag("pause")}
}

func readStart(f sandbox.Fields) time.Time {
	text := f.Text("start")
	if text == "" {
		text = "2026-06-01 12:00"
	}
	for _, layout := range []string{"2006-01-02 15:04", time.DateTime, "2006-01-02T15:04", "2006-01-02T15:04:05"} {
		if start, err := time.Parse(layout, text); err == nil {
			return start
		}
	}
	f.Mismatch("start", `a date and time like "2026-05-14 06:10"`, f.Get("start"))
	return time.Time{}
}

// location reads a place's name or its coordinates.
func location(m *terrain.Map, f sandbox.Fields, key string) (scenario.Location, *terrain.Place) {
	f.Need(key)
	var l scenario.Location
	if f.Get(key).Type() == lua.LTString {
		l.Name = f.Text(key)
	} else {
		l.At = point(f, key, f.Get(key))
	}
	place, err := l.On(m)
	f.Field(key).Check(err)
	named := m.Named(l.Name)
	if named != nil {
		l = scenario.Location{Name: named.Name, At: named.At.Vec}
	} else if reading, ok := m.Positions().Read(l.Name); ok {
		l = scenario.Location{At: reading.At}
	}
	return l, place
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

func readOpord(s *scenario.Scenario, f sandbox.Fields) {
	f.As("Opord")
	for _, p := range [][2]string{
		{"situation", "Situation"}, {"mission", "Mission"}, {"execution", "Execution"}, {"sustainment", "Sustainment"}, {"command", "Command and signal"},
	} {
		text := f.Text(p[0])
		if text != "" {
			s.Paragraphs = append(s.Paragraphs, scenario.Paragraph{Heading: p[1], Text: table.Tidy(text)})
		}
	}
	for _, v := range f.Sub("enemy").List() {
		enemy := f.Table("each enemy", v)
		enemy.As("Suspect")
		at, _ := location(s.Map, enemy, "at")
		suspect := scenario.Suspect{Location: at, Size: enemy.Whole("size", 0, 0, maxPeople), Does: enemy.Text("does"), Origin: enemy.Origin()}
		if enemy.Has("type") {
			suspect.Type, suspect.Size = enemy.Word("type", modelNames("")...), enemy.Whole("size", 1, 1, maxVehicles)
		}
		s.Suspected = append(s.Suspected, suspect)
	}
	for _, o := range s.Objectives {
		if o.Goal == scenario.Cleared && !f.Has("enemy") {
			s.Suspected = append(s.Suspected, scenario.Suspect{Location: o.Place})
		}
	}
}

func readObjective(s *scenario.Scenario, f sandbox.Fields) scenario.Objective {
	goals := []string{
		string(scenario.Cleared), string(scenario.Reaches), string(scenario.Holds), string(scenario.Defeated), string(scenario.Captures),
		string(scenario.BlueCasualties), string(scenario.CivilianCasualties),
		string(scenario.Receives), string(scenario.Recoveries), string(scenario.Calls),
	}
	f.Named()
	given := slices.DeleteFunc(slices.Clone(goals), func(goal string) bool { return !f.Has(goal) })
	if len(given) != 1 {
		f.Fail("give it one of %s", text.List(goals, "or"))
	}
	o := scenario.Objective{Name: f.Name, Goal: scenario.Goal(given[0]), Unit: f.Text("unit"), Optional: f.Flag("optional"), Origin: f.Origin()}
	readGoal(s, &o, f)
	var earlier []string
	for _, other := range s.Objectives {
		earlier = append(earlier, other.Name)
		if text.Same(other.Name, o.Name) {
			f.Fail("another objective has this name already")
		} else if text.Same(other.Name, f.Text("after")) {
			o.After = other.Name
		}
	}
	if f.Has("after") && o.After == "" {
		f.Field("after").Check(text.Unknown("earlier objective", f.Text("after"), earlier))
	}
	return o
}

func readGoal(s *scenario.Scenario, o *scenario.Objective, f sandbox.Fields) {
	key := string(o.Goal)
	switch o.Goal {
	case scenario.BlueCasualties, scenario.CivilianCasualties:
		o.Limit = f.Whole(key, 0, 0, 1e6)
	case scenario.Receives, scenario.Recoveries, scenario.Calls:
		f.Need("unit")
		o.Limit = f.Whole(key, 0, 1, 1e6)
		if !slices.ContainsFunc(s.Forces, func(ship scenario.Force) bool {
			return ship.Ship != nil && text.Same(ship.Name, o.Unit)
		}) {
			f.Field("unit").Fail("%s is not a ship", text.Quote(o.Unit))
		}
	case scenario.Defeated:
		if f.Get(key).Type() == lua.LTString {
			o.Units = []string{f.Text(key)}
		} else {
			o.Units = f.Sub(key).Texts()
			if len(o.Units) == 0 {
				f.Field(key).Fail("name the enemy's units")
			}
		}
		if f.Has("before") {
			o.Place, _ = location(s.Map, f, "before")
		}
	case scenario.Captures:
		if len(s.Flags) < 2 {
			f.Field(key).Fail("each side needs a flag")
		}
		if !text.Same(f.Text(key), s.Flags[1].Name) {
			f.Field(key).Check(text.Unknown("flag of red's", f.Text(key), []string{s.Flags[1].Name}))
		}
	default:
		var place *terrain.Place
		o.Place, place = location(s.Map, f, key)
		if o.Goal != scenario.Reaches && place.Kind != terrain.KindArea && place.Building == nil {
			f.Fail("%s is a %s; only a building or an area can be cleared or held", place.Spoken, place.Kind)
		}
		if o.Goal == scenario.Reaches {
			f.Need("unit")
		}
	}
}
