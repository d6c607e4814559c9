package missions

import (
	"errors"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"hotwash/internal/event"
	"hotwash/internal/sandbox"
	"hotwash/internal/scenario"
	"hotwash/internal/spell"
	"hotwash/internal/terrain"
)

// Controls is what a trigger can do to the exercise. Each action takes effect on the next tick.
type Controls interface {
	// Seconds returns the time since H-hour.
	Seconds() float64
	// Radio sends a message on blue's net.
	Radio(from, text string)
	// Order gives an order to "blue", to "red", or to a unit by name.
	Order(to, text string) error
	// ChangeSea has the waves become what a function makes of the present ones.
	ChangeSea(func(event.Sea) event.Sea) error
}

// maxActions bounds what one run of a trigger may do.
const maxActions = 200

func readTrigger(m *terrain.Map, f sandbox.Fields) scenario.Trigger {
	f.Allow("at", "on", "unit", "enters", "crosses", "delay", "run")
	f.Need("run")
	if len(slices.DeleteFunc([]string{"at", "on", "enters", "crosses"}, func(key string) bool { return !f.Has(key) })) != 1 {
		f.Fail("give it one of at, on, enters or crosses")
	}
	t := scenario.Trigger{At: f.Time("at", 0), Delay: f.Time("delay", 0), Origin: f.Origin()}
	if f.Has("on") {
		t.On = f.Word("on", scenario.OnFirstContact, scenario.OnBlueCasualty, scenario.OnRedCasualty, scenario.OnCivilianCasualty)
	}
	if f.Has("enters") {
		_, t.Enters = location(m, f, "enters")
	}
	if f.Has("crosses") {
		if _, t.Crosses = location(m, f, "crosses"); t.Crosses.Path == nil {
			f.Field("crosses").Fail("%s is not a line; use enters for a %s", t.Crosses.Spoken, t.Crosses.Kind)
		}
	}
	if t.Enters != nil || t.Crosses != nil {
		f.Need("unit")
		if t.Unit = f.Text("unit"); t.Unit == "" {
			f.Fail("unit is empty")
		}
	}
	return t
}

// Fire runs the script of one of the scenario's triggers. An error names its file and line.
func (m *Mission) Fire(trigger int, game Controls) error {
	L, actions := m.box.L, 0
	text := func(n int) string { return spell.Printable(L.CheckString(n)) }
	action := func(do func()) lua.LValue {
		return L.NewFunction(func(L *lua.LState) int {
			if L.Get(1).Type() != lua.LTUserData {
				m.box.Raise(errors.New("call this with a colon, as in game:radio(from, text)"))
			}
			if actions++; actions > maxActions {
				m.box.Spend(1 << 30)
			}
			do()
			return 0
		})
	}
	fields := map[string]lua.LValue{
		"time":  lua.LNumber(game.Seconds()),
		"radio": action(func() { game.Radio(clip(text(2)), clip(text(3))) }),
		"sea": action(func() {
			if err := game.ChangeSea(func(now event.Sea) event.Sea { return readWaves(m.box.Fields("sea", L.Get(2)), now) }); err != nil {
				m.box.Raise(err)
			}
		}),
		"order": action(func() {
			if err := game.Order(text(2), text(3)); err != nil {
				m.box.Raise(err)
			}
		}),
	}
	index := L.NewFunction(func(L *lua.LState) int {
		field := fields[L.CheckString(2)]
		if field == nil {
			m.box.Raise(spell.Unknown("field of game", L.CheckString(2), slices.Sorted(maps.Keys(fields))))
		}
		L.Push(field)
		return 1
	})
	_, err := m.box.Call(m.scripts[trigger], &lua.LUserData{Metatable: m.box.Metatable(index)})
	return err
}

// clip keeps a radio message to a length that a log can show.
func clip(text string) string {
	const longest = 2000
	if runes := []rune(text); len(runes) > longest {
		return string(runes[:longest]) + "..."
	}
	return text
}
