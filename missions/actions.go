package missions

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/script/luaapi"
	"hotwash/internal/script/sandbox"
)

// Controls is the exercise as a trigger or the instructor can touch it.
type Controls interface {
	// State returns what a script can read, and what its changes start from.
	State() scenario.State
	// Do has an action take effect on the next tick, or says why it cannot.
	Do(scenario.Action) error
}

// maxActions bounds what one run of a script may do.
const maxActions = 200

// Fire runs the script of one of the scenario's triggers. An error names its file and line.
func (m *Mission) Fire(trigger int, game Controls) error {
	_, err := m.box.Call(m.scripts[trigger], gameObject(m.box, game))
	return err
}

// Inject runs the instructor's line of Lua, such as game:wound("1st Platoon"), in a state of its own.
func Inject(line string, game Controls) error {
	box := sandbox.New(0)
	defer box.L.Close()
	box.L.SetGlobal("game", gameObject(box, game))
	_, err := box.Run("action", []byte(line))
	placed := new(sandbox.Error)
	if errors.As(err, &placed) {
		return errors.New(placed.Text)
	}
	return err
}

// gameObject has a method for each action that the API declares.
func gameObject(box *sandbox.Box, game Controls) lua.LValue {
	state := game.State()
	actions := 0
	fields := map[string]lua.LValue{"time": lua.LNumber(state.Now.Seconds())}
	for _, method := range luaapi.ClassNamed("Game").Methods {
		fields[method.Name] = box.L.NewFunction(func(L *lua.LState) int {
			if L.Get(1).Type() != lua.LTUserData {
				box.Raise(fmt.Errorf("call this with a colon, as in game:%s(...)", method.Name))
			}
			actions++
			if actions > maxActions {
				box.Spend(1 << 30)
			}
			args := L.NewTable()
			for i, p := range method.Params {
				args.RawSetString(p.Name, L.Get(i+2))
			}
			err := game.Do(readAction(method, box.Fields("game:"+method.Name, args), &state))
			if err != nil {
				box.Raise(err)
			}
			return 0
		})
	}
	index := box.L.NewFunction(func(L *lua.LState) int {
		field := fields[L.CheckString(2)]
		if field == nil {
			box.Raise(text.Unknown("field of game", L.CheckString(2), slices.Sorted(maps.Keys(fields))))
		}
		L.Push(field)
		return 1
	})
	return &lua.LUserData{Metatable: box.Metatable(index)}
}

// readAction reads each argument by its declared type and name.
func readAction(method *luaapi.Function, args sandbox.Fields, state *scenario.State) scenario.Action {
	a := scenario.Action{Kind: scenario.ActionKind(method.Name)}
	for _, p := range method.Params {
		args.Need(p.Name)
		switch {
		case p.Type == "Weather":
			state.Weather = readWeather(args.Sub(p.Name), state.Weather)
			a.Weather = state.Weather
		case p.Type == "Waves":
			state.Sea = readWaves(args.Sub(p.Name), state.Sea)
			a.Sea = state.Sea
		case p.Type == "Time":
			a.Lasts = args.Time(p.Name, 0)
		case p.Words() != nil:
			a.Outcome = event.Outcome(args.Word(p.Name, p.Words()...))
		case slices.Contains([]string{"from", "to", "unit"}, p.Name):
			a.Who = clip(args.Text(p.Name))
		default:
			a.Text = clip(args.Text(p.Name))
		}
	}
	return a
}

// clip keeps a text to a length that a log can show.
func clip(text string) string {
	const longest = 2000
	runes := []rune(text)
	if len(runes) > longest {
		return string(runes[:longest]) + "..."
	}
	return text
}
