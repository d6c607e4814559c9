package missions

import (
	"slices"

	"hotwash/internal/base/text"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/internal/script/sandbox"
)

func readTrigger(m *terrain.Map, f sandbox.Fields) scenario.Trigger {
	f.Need("run")
	waits := []string{"at", "on", "code", "enters", "crosses", "casualties", "status"}
	given := slices.DeleteFunc(slices.Clone(waits), func(key string) bool { return !f.Has(key) })
	if len(given) != 1 {
		f.Fail("give it one of %s", text.List(waits, "or"))
	}
	t := scenario.Trigger{At: f.Time("at", 0), Code: f.Text("code"), Unit: f.Text("unit"), Task: f.Text("task"), Delay: f.Time("delay", 0), Origin: f.Origin()}
	switch given[0] {
	case "on":
		t.On = f.Word("on", scenario.OnFirstContact, scenario.OnBlueCasualty, scenario.OnRedCasualty, scenario.OnCivilianCasualty)
	case "enters":
		_, t.Enters = location(m, f, "enters")
	case "crosses":
		_, t.Crosses = location(m, f, "crosses")
		if t.Crosses.Path == nil {
			f.Field("crosses").Fail("%s is not a line; use enters for a %s", t.Crosses.Spoken, t.Crosses.Kind)
		}
	case "casualties":
		t.Casualties = f.Whole("casualties", 0, 1, maxPeople)
	case "status":
		t.Status = f.Word("status", "active", scenario.InPosition, "complete", "abandoned", "cancelled")
	}
	aboutAUnit := slices.Index(waits, given[0]) >= slices.Index(waits, "enters")
	switch {
	case aboutAUnit && t.Unit == "":
		f.Fail("unit is missing")
	case !aboutAUnit && f.Has("unit"):
		f.Field("unit").Fail("unit goes with enters, crosses, casualties or status")
	case t.Task != "" && t.Status == "":
		f.Field("task").Fail("task goes with status")
	case f.Has("code") && t.Code == "":
		f.Field("code").Fail("code is empty")
	}
	return t
}
