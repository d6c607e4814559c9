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

// Controls is the interface through which a trigger or the instructor changes a running exercise.
type Controls interface {
	// State returns the values that a script can read, which are also the starting point for its changes.
	State() scenario.ScriptState
	// Do queues an action to take effect on the next tick, or returns why that cannot be done.
	Do(scenario.Action) error
}

// maxActions limits the actions of one run of a script.
const maxActions = 200

// Inject runs the instructor's line of Lua, such as game:wound("1st Platoon"), in a state of its own.
func Inject(line string, game Controls) error {
	box := sandbox.New(0)
	defer box.L.Close()
	box.L.SetGlobal("game", gameObject(box, game))

	_, err := box.Run("action", []byte(line))
	if placed, ok := errors.AsType[*sandbox.Error](err); ok {
		return errors.New(placed.Text) // one line needs no line number
	}
	return err
}

// scriptRun is one run of a script.
type scriptRun struct {
	box  *sandbox.Box
	game Controls
	// state includes the script's own changes so far, so that a second change builds on the first.
	state   scenario.ScriptState
	actions int
}

// gameObject returns the Lua object game, which has a method for each action that the Lua API declares.
func gameObject(box *sandbox.Box, game Controls) lua.LValue {
	run := &scriptRun{box: box, game: game, state: game.State()}
	fields := map[string]lua.LValue{"time": lua.LNumber(run.state.Now.Seconds())}
	for _, method := range luaapi.ClassNamed("Game").Methods {
		fields[method.Name] = box.L.NewFunction(func(L *lua.LState) int {
			run.call(L, method)
			return 0
		})
	}

	index := box.L.NewFunction(func(L *lua.LState) int {
		name := L.CheckString(2)
		field := fields[name]
		if field == nil {
			box.Raise(text.Unknown("field of game", name, slices.Sorted(maps.Keys(fields))))
		}
		L.Push(field)
		return 1
	})
	return &lua.LUserData{Metatable: box.Metatable(index)}
}

func (r *scriptRun) call(L *lua.LState, method *luaapi.Function) {
	const wholeBudget = 1 << 30
	if L.Get(1).Type() != lua.LTUserData {
		r.box.Raise(fmt.Errorf("call this with a colon, as in game:%s(...)", method.Name))
	}
	r.actions++
	if r.actions > maxActions {
		r.box.Spend(wholeBudget)
	}

	named := L.NewTable()
	for i, param := range method.Params {
		named.RawSetString(param.Name, L.Get(i+2))
	}
	args := r.box.Fields("game:"+method.Name, named)
	for _, param := range method.Params {
		args.Need(param.Name)
	}

	err := r.game.Do(r.readAction(method.Name, args))
	if err != nil {
		r.box.Raise(err)
	}
}

// readAction reads the arguments of one of the game's methods.
func (r *scriptRun) readAction(method string, args sandbox.Fields) scenario.Action {
	words := func(key string) string { return clip(args.Text(key)) }
	switch method {
	case "radio":
		return scenario.SendRadio{From: words("from"), Text: words("text")}
	case "ask_for_sitrep":
		return scenario.AskForSitrep{From: words("from")}
	case "change_task":
		change := args.Sub("change")
		change.As("TaskChange")
		change.Need("from", "text")
		return scenario.ChangeTask{
			From:   clip(change.Text("from")),
			Text:   clip(change.Text("text")),
			Assign: change.Text("assign"),
			Cancel: change.Text("cancel"),
		}
	case "order":
		return scenario.GiveOrder{To: words("to"), Text: words("text")}
	case "reinforce":
		return scenario.Reinforce{Unit: words("unit")}
	case "weather":
		r.state.Weather = readWeather(args.Sub("weather"), r.state.Weather)
		return scenario.ChangeWeather{Weather: r.state.Weather}
	case "sea":
		r.state.Sea = readWaves(args.Sub("waves"), r.state.Sea)
		return scenario.ChangeSea{Sea: r.state.Sea}
	case "wound":
		return scenario.Strike{Who: words("unit")}
	case "kill":
		return scenario.Strike{Who: words("unit"), Kill: true}
	case "jam":
		return scenario.Jam{Unit: words("unit"), Lasts: args.Time("time", 0)}
	case "bookmark":
		return scenario.Bookmark{Text: words("note")}
	case "finish":
		outcome := args.Word("outcome", string(event.Success), string(event.Failure))
		return scenario.Finish{Outcome: event.Outcome(outcome), Reason: words("reason")}
	}
	panic("the Lua API declares game:" + method + ", which has no action")
}

// clip truncates a text to a length that a log can show.
func clip(typed string) string {
	const longest = 2000
	runes := []rune(typed)
	if len(runes) > longest {
		return string(runes[:longest]) + "..."
	}
	return typed
}
