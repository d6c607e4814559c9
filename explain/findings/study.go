package findings

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/script/luaapi"
	"hotwash/internal/script/sandbox"
)

// The costs that a script is charged, in Lua instructions, for work that Go does on its behalf.
const (
	// eventsPerInstruction is how many events Go looks through for the cost of one instruction.
	eventsPerInstruction = 8
	// frameCost is the cost of fetching one frame from the recording.
	frameCost = 500
)

// farOffM is further than anything on a map.
const farOffM = 1e6

// noResults is what a Go function returns to Lua when it has pushed no results. The script then sees nil.
const noResults = 0

// study is the run as one finding's script sees it. Its methods that take a Lua state implement the methods of the
// script's run object. Their first argument is that object, and they return how many results they have pushed.
type study struct {
	inquest
	box *sandbox.Box
	// hit and wrecked are worked out once, for every script.
	hit, wrecked []loss
	// template holds what the rule declares, such as its name and advice. Each finding starts as a copy of it.
	template Finding
	found    []Finding
	// consulted lists the events that a gauge has asked about, which become its evidence.
	consulted []event.ID
}

type fields = sandbox.Row

// at builds a row from some fields, to which it adds an event's id and time and a position.
func (s *study) at(e *event.Event, p geom.Vec, f fields) *lua.LTable {
	f["event"] = lua.LNumber(e.ID)
	f["t"] = lua.LNumber(e.Tick.Seconds())
	f["x"] = lua.LNumber(p.X)
	f["y"] = lua.LNumber(p.Y)
	return s.box.TableOf(f)
}

func timeOf(e *event.Event) lua.LValue {
	if e == nil {
		return lua.LNil
	}
	return lua.LNumber(e.Tick.Seconds())
}

// table builds the run object that is passed to the script.
func (s *study) table() *lua.LTable {
	casualties, wrecks := s.lossRows(s.hit), s.lossRows(s.wrecked)
	won := s.End != nil && s.End.Body.(*event.End).Outcome == event.Success
	run := s.box.TableOf(fields{
		"start":      lua.LNumber(s.recording.Start().Seconds()),
		"duration":   lua.LNumber(s.recording.End().Seconds()),
		"won":        lua.LBool(won),
		"units":      s.units(),
		"tasks":      s.tasks(casualties),
		"casualties": casualties,
		"wrecks":     wrecks,
		"lanes":      s.lanes(),
		"reports":    s.reports(),
		"orders":     s.orders(),
		"bursts":     s.bursts(),
	})
	methods := map[string]lua.LGFunction{
		"note":       s.note,
		"blocked":    s.blocked,
		"shots":      s.shots,
		"incoming":   s.incoming,
		"spacing":    s.spacing,
		"ammunition": s.ammunition,
		"fire_near":  s.fireNear,
		"centre":     s.centre,
		"facing":     s.facing,
		"clock":      clock,
		"time_of":    s.timeOfFirst,
		"share_on":   s.shareOn,
	}
	for _, m := range luaapi.ClassNamed("Run").Methods {
		run.RawSetString(m.Name, s.box.L.NewFunction(methods[m.Name]))
	}
	return run
}

// people returns the members of the blue unit that a method's first argument after the run names, and charges the
// script for the work.
func (s *study) people(L *lua.LState) []*facts.Person {
	var names []string
	for _, u := range s.Units {
		names = append(names, u.Name)
		if u.Side == event.Blue && text.Same(u.Name, L.CheckString(2)) {
			s.box.Spend(len(u.People))
			return u.People
		}
	}
	L.RaiseError("%v", text.Unknown("unit of blue's", L.CheckString(2), names))
	return nil
}

func tickAt(L *lua.LState, n int) event.Tick {
	return event.TickAt(geom.Clamp(float64(L.CheckNumber(n)), -1, event.Latest.Seconds()))
}

// pushNumbers pushes some results for Lua, and returns how many it pushed.
func pushNumbers(L *lua.LState, xs ...float64) int {
	for _, x := range xs {
		L.Push(lua.LNumber(x))
	}
	return len(xs)
}

func clock(L *lua.LState) int {
	L.Push(lua.LString(tickAt(L, 2).String()))
	return 1
}

// note implements run:note, with which a script reports a finding. Its evidence must be events of the recording.
func (s *study) note(L *lua.LState) int {
	const (
		mostText     = 1000
		mostEvidence = 20
	)
	t := L.CheckTable(2)
	words, worded := t.RawGetString("text").(lua.LString)
	evidence, listed := t.RawGetString("evidence").(*lua.LTable)
	if !worded || !listed || evidence.Len() == 0 || len(words) > mostText {
		L.RaiseError("a note needs a text of at most %d bytes, and evidence, which is a list of events", mostText)
	}

	finding := s.template
	for i := 1; i <= min(evidence.Len(), mostEvidence); i++ {
		id := event.ID(lua.LVAsNumber(evidence.RawGetInt(i)))
		if s.Event(id) == nil {
			L.RaiseError("evidence %d is not an event of this recording", i)
		}
		finding.Evidence = append(finding.Evidence, id)
	}
	finding.T = s.Event(finding.Evidence[0]).Tick.Seconds()
	if at, given := t.RawGetString("t").(lua.LNumber); given {
		finding.T = float64(at)
	}
	finding.Text = string(words)
	finding.Unit = lua.LVAsString(t.RawGetString("unit"))
	finding.Cost = float64(lua.LVAsNumber(t.RawGetString("cost")))

	isOrdinary := math.Abs(finding.Cost)+math.Abs(finding.T) < 1e9 // false for NaN
	if !isOrdinary {
		L.RaiseError("a note's cost and time must be ordinary numbers")
	}
	finding.Cost = geom.Round(finding.Cost, 1)
	if len(s.found) < mostEach {
		s.found = append(s.found, finding)
	}
	return noResults
}
