package missions

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/internal/script/sandbox"
)

// Triggers holds the scripts of a mission's triggers. The scripts share a Lua state and may keep counts in it, so one
// Triggers serves only one run.
type Triggers struct {
	box     *sandbox.Box
	scripts []*lua.LFunction // in the order of the scenario's triggers
}

// Fire runs one trigger's script. An error names its file and line.
func (t *Triggers) Fire(trigger int, game Controls) error {
	_, err := t.box.Call(t.scripts[trigger], gameObject(t.box, game))
	return err
}

func (l *loader) readTriggers(s *scenario.Scenario, triggers *Triggers, list sandbox.Fields) {
	l.each(list, []string{"trigger"}, func(e entry) {
		trigger := readTrigger(s.Map, e.Fields)
		script := e.Function("run")
		s.Triggers = append(s.Triggers, trigger)
		triggers.scripts = append(triggers.scripts, script)
		doubtBareTime(s, e.Fields, "at", "the trigger's time")
	})
}

func readTrigger(m *terrain.Map, f sandbox.Fields) scenario.Trigger {
	f.Need("run")
	key := onlyOneOf(f, "at", "on", "code", "enters", "crosses", "casualties", "status")
	trigger := scenario.Trigger{When: readOccasion(m, f, key), Delay: f.Time("delay", 0), Origin: f.Origin()}

	aboutAUnit := key != "at" && key != "on" && key != "code"
	switch {
	case aboutAUnit && trigger.Unit() == "":
		f.Fail("unit is missing")
	case !aboutAUnit && f.Has("unit"):
		f.Field("unit").Fail("unit goes with enters, crosses, casualties or status")
	case key != "status" && f.Text("task") != "":
		f.Field("task").Fail("task goes with status")
	}
	return trigger
}

// readOccasion reads what a trigger waits for. key is the field that gives it.
func readOccasion(m *terrain.Map, f sandbox.Fields, key string) scenario.Occasion {
	unit := f.Text("unit")
	switch key {
	case "at":
		return scenario.AtTime{At: f.Time(key, 0)}

	case "on":
		word := f.Word(key, "first_contact", "blue_casualty", "red_casualty", "civilian_casualty")
		if side, isCasualty := strings.CutSuffix(word, "_casualty"); isCasualty {
			return scenario.FirstCasualty{Side: event.Side(side)}
		}
		return scenario.FirstContact{}

	case "code":
		if f.Text(key) == "" {
			f.Field(key).Fail("code is empty")
		}
		return scenario.GoCode{Code: f.Text(key)}

	case "enters":
		_, place := location(m, f, key)
		return scenario.Enters{Unit: unit, Place: place}

	case "crosses":
		_, line := location(m, f, key)
		if line.Path == nil {
			f.Field(key).Fail("%s is not a line; use enters for a %s", line.Spoken, line.Kind)
		}
		return scenario.Crosses{Unit: unit, Line: line}

	case "casualties":
		return scenario.Casualties{Unit: unit, Count: f.Whole(key, 0, 1, maxPeople)}

	default:
		status := f.Word(key, "active", scenario.InPosition, "complete", "abandoned", "cancelled")
		return scenario.TaskStatus{Unit: unit, Words: f.Text("task"), Status: status}
	}
}
