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

// gauge is a finding that compares one measurement of the whole run with a threshold, such as the time of first contact
// with a deadline. check holds the test and the threshold, and term says how to print the number.
type gauge struct {
	check event.Check
	term  event.Term
}

// readGauge reads the declaration of a finding that has a measure function.
func readGauge(f sandbox.Fields) Rule {
	if f.Has("at_least") == f.Has("at_most") {
		f.Fail("give it either at_least or at_most")
	}
	g := &gauge{
		check: event.Check{Test: event.AtLeast},
		term:  event.Term{ShownAs: "{value}"},
	}
	if f.Has("at_most") {
		g.check.Test = event.AtMost
	}
	g.check.Threshold = f.Number(string(g.check.Test), 0, -1e9, 1e9)
	if f.Has("shown_as") {
		g.term.ShownAs = f.Text("shown_as")
	}
	return Rule{
		Finding: Finding{Name: f.Name, Advice: table.Tidy(f.Text("because"))},
		find:    f.Function("measure"),
		gauge:   g,
	}
}

// show turns the result of a gauge's measure function into a finding. A nil result means that nothing could be measured
// in this run, and produces no finding.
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
	// A glossary prints a check by looking up the name of its condition. A gauge's check has no name, so this one-entry
	// glossary files the gauge's term under the empty name.
	words := event.Glossary{Conditions: map[string]event.Term{check.Condition: g.term}}

	finding := s.template
	finding.Good = check.Holds()
	finding.Text = fmt.Sprintf("%s; the aim was %s.", text.Capital(words.Reading(check)), words.Limit(check))
	finding.Evidence = s.consulted
	if finding.Evidence == nil {
		finding.Evidence = []event.ID{s.All().Last().ID}
	}
	finding.T = s.Event(finding.Evidence[0]).Tick.Seconds()
	s.found = append(s.found, finding)
	return nil
}

// timeOfFirst implements run:time_of(moment). It gives the time in seconds of blue's first shot ("first_contact") or of
// a side's first casualty ("red_casualty" and the like), or nil if that never happened.
func (s *study) timeOfFirst(L *lua.LState) int {
	const mostConsulted = 20
	what := L.CheckString(2)
	valid := []string{"first_contact", "blue_casualty", "red_casualty", "civilian_casualty"}
	if !slices.Contains(valid, what) {
		L.RaiseError("%v", text.Unknown("moment", what, valid))
	}
	candidates, side := s.Fire, event.Blue
	if name, isCasualty := strings.CutSuffix(what, "_casualty"); isCasualty {
		candidates = s.Casualties
		side = event.Side(name)
	}

	s.box.Spend(len(candidates) / eventsPerInstruction)
	for _, e := range candidates {
		p := s.Person(e.Body.(event.Personal).Who())
		if p != nil && p.Side == side {
			// The event becomes evidence. Once the list is full, it replaces the last entry.
			kept := min(len(s.consulted), mostConsulted)
			s.consulted = append(s.consulted[:kept], e.ID)
			return pushNumbers(L, e.Tick.Seconds())
		}
	}
	L.Push(lua.LNil)
	return 1
}

// shareOn implements run:share_on(unit, carrier, t). It gives the share of a unit's living members who, at time t, are
// on the named ship or vehicle, or on the "ground". Someone in a vehicle on a ship counts as on the vehicle only. If t
// is nil, as when time_of found nothing, it gives no result.
func (s *study) shareOn(L *lua.LState) int {
	people := s.people(L)
	carrier, err := s.carrierNamed(L.CheckString(3))
	if err != nil {
		L.RaiseError("%v", err)
	}
	if L.Get(4) == lua.LNil {
		return noResults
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
	return pushNumbers(L, on/max(1, living))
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
