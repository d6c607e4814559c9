package findings

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
	"hotwash/internal/script/sandbox"
)

// gauge is a finding that is a condition on the whole run.
type gauge struct {
	check event.Check
	term  event.Term
}

func readGauge(f sandbox.Fields) Rule {
	if f.Has("at_least") == f.Has("at_most") {
		f.Fail("give it either at_least or at_most")
	}
	g := &gauge{event.Check{Test: event.AtLeast}, event.Term{ShownAs: "{value}"}}
	if f.Has("at_most") {
		g.check.Test = event.AtMost
	}
	g.check.Threshold = f.Number(string(g.check.Test), 0, -1e9, 1e9)
	if f.Has("shown_as") {
		g.term.ShownAs = f.Text("shown_as")
	}
	return Rule{Finding{Name: f.Name, Advice: table.Tidy(f.Text("because"))}, f.Function("measure"), g}
}

// show makes a finding of a measurement. One that is nil could not be taken in this run, and is left out.
func (s *study) show(g *gauge, result lua.LValue) error {
	if result == lua.LNil {
		return nil
	}
	value, isNumber := result.(lua.LNumber)
	isFinite := math.Abs(float64(value)) < 1e15 // false for NaN
	if !isNumber || !isFinite {
		return errors.New("measure must return a finite number, or nil")
	}
	check := g.check
	check.Value = geom.Round(float64(value), 3)
	words := event.Glossary{Conditions: map[string]event.Term{"": g.term}}

	f := s.rule
	f.Good = check.Holds()
	f.Text = fmt.Sprintf("%s; the aim was %s.", text.Capital(words.Reading(check)), words.Limit(check))
	f.Evidence = s.consulted
	if f.Evidence == nil {
		f.Evidence = []event.ID{s.All().Last().ID}
	}
	f.T = s.Event(f.Evidence[0]).Tick.Seconds()
	s.found = append(s.found, f)
	return nil
}

// timeOfFirst gives the time of something that a trigger can wait on, or nil if it never came.
func (s *study) timeOfFirst(L *lua.LState) int {
	const mostConsulted = 20
	what := L.CheckString(2)
	valid := []string{"first_contact", "blue_casualty", "red_casualty", "civilian_casualty"}
	if !slices.Contains(valid, what) {
		L.RaiseError("%v", text.Unknown("moment", what, valid))
	}
	among, side := s.Fire, event.Blue
	if name, isCasualty := strings.CutSuffix(what, "_casualty"); isCasualty {
		among = s.Casualties
		side = event.Side(name)
	}

	s.box.Spend(len(among) / 8)
	for _, e := range among {
		p := s.Person(e.Body.(event.Personal).Who())
		if p != nil && p.Side == side {
			s.consulted = append(s.consulted[:min(len(s.consulted), mostConsulted)], e.ID)
			return numbers(L, e.Tick.Seconds())
		}
	}
	L.Push(lua.LNil)
	return 1
}

// shareOn gives the share of a unit's living who are on the "ground", or directly on a ship or a vehicle, at a time.
// With no time it gives nil.
func (s *study) shareOn(L *lua.LState) int {
	const frameCost = 500
	people := s.people(L)
	carrier, err := s.carrierNamed(L.CheckString(3))
	if err != nil {
		L.RaiseError("%v", err)
	}
	if L.Get(4) == lua.LNil {
		return 0
	}

	s.box.Spend(frameCost)
	frame := s.recording.FrameAt(tickAt(L, 4))
	var living, on float64
	for _, p := range people {
		pose, present := frame.Pose(p.Entity)
		if !present || pose.Health == event.Killed {
			continue
		}
		living++
		if frame.CarrierOf(pose) == carrier {
			on++
		}
	}
	return numbers(L, on/max(1, living))
}

// carrierNamed returns a ship or a vehicle, or zero for "ground".
func (s *study) carrierNamed(name string) (event.EntityID, error) {
	const ground = "ground"
	names := []string{ground}
	var carrier event.EntityID
	for _, v := range s.Vehicles {
		names = append(names, v.Name)
		if text.Same(v.Name, name) {
			carrier = v.Entity
		}
	}
	if carrier == 0 && !text.Same(name, ground) {
		return 0, text.Unknown("ship or vehicle", name, names)
	}
	return carrier, nil
}
