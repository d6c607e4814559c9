package missions

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"hotwash/internal/base/text"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/internal/script/sandbox"
)

// goals lists the fields that give an objective's goal. An objective has exactly one of them.
var goals = []string{
	string(scenario.Cleared),
	string(scenario.Reaches),
	string(scenario.Holds),
	string(scenario.Defeated),
	string(scenario.Captures),
	string(scenario.BlueCasualties),
	string(scenario.CivilianCasualties),
	string(scenario.Receives),
	string(scenario.Recoveries),
	string(scenario.Calls),
}

func (l *loader) readObjectives(s *scenario.Scenario, list sandbox.Fields) {
	l.each(list, []string{"objective"}, func(e entry) {
		s.Objectives = append(s.Objectives, readObjective(s, e.Fields))
	})
}

func readObjective(s *scenario.Scenario, f sandbox.Fields) scenario.Objective {
	f.Named()
	o := scenario.Objective{
		Name:     f.Name,
		Goal:     scenario.Goal(onlyOneOf(f, goals...)),
		Unit:     f.Text("unit"),
		Optional: f.Flag("optional"),
		OnOrder:  f.Flag("on_order"),
		Origin:   f.Origin(),
	}
	readGoal(s, &o, f)

	var earlier []string
	for _, other := range s.Objectives {
		earlier = append(earlier, other.Name)
		if text.Same(other.Name, o.Name) {
			f.Fail("another objective has this name already")
		}
		if text.Same(other.Name, f.Text("after")) {
			o.After = other.Name
		}
	}
	if f.Has("after") && o.After == "" {
		f.Field("after").Check(text.Unknown("earlier objective", f.Text("after"), earlier))
	}
	return o
}

func readGoal(s *scenario.Scenario, o *scenario.Objective, f sandbox.Fields) {
	const maxCount = 1e6
	key := string(o.Goal)
	switch o.Goal {
	case scenario.BlueCasualties, scenario.CivilianCasualties:
		o.Count = f.Whole(key, 0, 0, maxCount)

	case scenario.Receives, scenario.Recoveries, scenario.Calls:
		f.Need("unit")
		o.Count = f.Whole(key, 0, 1, maxCount)
		isTheShip := func(force scenario.Force) bool { return force.Ship != nil && text.Same(force.Name, o.Unit) }
		if !slices.ContainsFunc(s.Forces, isTheShip) {
			f.Field("unit").Fail("%s is not a ship", text.Quote(o.Unit))
		}

	case scenario.Defeated:
		o.Units = readEnemies(f, key)
		if f.Has("before") {
			o.Place, _ = location(s.Map, f, "before")
		}

	case scenario.Captures:
		if len(s.Flags) < 2 {
			f.Field(key).Fail("each side needs a flag")
		}
		reds := s.Flags[1].Name
		if !text.Same(f.Text(key), reds) {
			f.Field(key).Check(text.Unknown("flag of red's", f.Text(key), []string{reds}))
		}

	case scenario.Reaches:
		o.Place, _ = location(s.Map, f, key)
		f.Need("unit")

	default:
		var place *terrain.Place
		o.Place, place = location(s.Map, f, key)
		if !place.HasInside() {
			f.Fail("%s is a %s; only a building, an area or a trench can be cleared or held", place.Spoken, place.Kind)
		}
	}
}

// readEnemies reads a unit's name, or a list of them.
func readEnemies(f sandbox.Fields, key string) []string {
	if f.Get(key).Type() == lua.LTString {
		return []string{f.Text(key)}
	}
	units := f.Sub(key).Texts()
	if len(units) == 0 {
		f.Field(key).Fail("name the enemy's units")
	}
	return units
}
