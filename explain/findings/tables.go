package findings

import (
	"cmp"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// This file is the lists that a script finds in its run.

func (s *study) units() *lua.LTable {
	list := s.box.L.NewTable()
	for _, u := range s.Units {
		if u.Side == event.Blue && u.IsTop() {
			list.Append(s.box.TableOf(fields{
				"name":    lua.LString(u.Name),
				"echelon": lua.LString(u.Echelon),
				"size":    lua.LNumber(len(u.People)),
				"event":   lua.LNumber(u.Created.ID),
				"drones":  s.dronesOf(u),
				"out":     s.timeOut(u),
			}))
		}
	}
	return list
}

// dronesOf lists the names of those that a unit flies.
func (s *study) dronesOf(u *facts.Unit) *lua.LTable {
	names := s.box.L.NewTable()
	for _, drone := range s.Vehicles {
		if slices.Contains(u.People, s.Person(drone.Operator)) {
			names.Append(lua.LString(drone.Name))
		}
	}
	return names
}

// timeOut returns when the last of a unit was hit or gave up, or nil if any is still fit.
func (s *study) timeOut(u *facts.Unit) lua.LValue {
	var last event.Tick
	for _, p := range u.People {
		out := cmp.Or(p.Casualties[:min(1, len(p.Casualties))].Last(), p.Surrender(event.Latest))
		if out == nil {
			return lua.LNil
		}
		last = max(last, out.Tick)
	}
	return lua.LNumber(last.Seconds())
}

// tasks lists blue's ordered tasks and drills, each followed by its direct steps. casualties has a row for each of
// s.hit.
func (s *study) tasks(casualties *lua.LTable) *lua.LTable {
	list := s.box.L.NewTable()
	for _, u := range s.Units {
		for _, root := range u.Tasks {
			if u.Side != event.Blue || root.Above != nil {
				continue
			}
			for _, t := range append([]*facts.Task{root}, root.Steps...) {
				row := s.taskRow(u, t)
				row.RawSetString("losses", s.lossesIn(t, casualties))
				list.Append(row)
			}
		}
	}
	return list
}

// taskRow describes a task that a unit was given, or a step of one.
func (s *study) taskRow(u *facts.Unit, t *facts.Task) *lua.LTable {
	root, end := t.Root(), t.State(event.Latest)
	f := fields{
		"name":    lua.LString(t.Name),
		"text":    lua.LString(t.Text),
		"unit":    lua.LString(u.Top().Name),
		"by":      lua.LString(u.Name),
		"men":     lua.LNumber(len(end.Members)),
		"target":  lua.LString(root.Target),
		"step":    lua.LBool(t != root),
		"status":  lua.LString(end.Status),
		"started": timeOf(end.Started),
	}
	if end.Status.Ended() {
		f["ended"] = timeOf(end.Since)
	}
	isInPosition := func(e *event.Event) bool { return e.Body.(*event.TaskUpdated).InPosition }
	if i := slices.IndexFunc(t.Updates, isInPosition); i >= 0 {
		f["in_position"] = timeOf(t.Updates[i])
	}

	place := geom.V(-farOffM, -farOffM) // so that a task with no place is near nothing
	if root.At != nil {
		place = root.At.Vec
	}
	return s.at(t.Created, place, f)
}

// lossesIn picks the rows of those who were hit while they had a task, or as they got away from one that failed.
func (s *study) lossesIn(t *facts.Task, casualties *lua.LTable) *lua.LTable {
	list := s.box.L.NewTable()
	end := t.State(event.Latest)
	if end.Started == nil {
		return list
	}
	until := event.Latest
	if end.Status.Ended() {
		until = end.Since.Tick
	}
	if end.Status == event.Abandoned {
		until += event.Minute
	}

	for i, l := range s.hit {
		if l.hit.Tick >= end.Started.Tick && l.hit.Tick <= until && slices.Contains(end.Members, l.who.Entity) {
			list.Append(casualties.RawGetInt(i + 1))
		}
	}
	return list
}

func (s *study) lossRows(losses []loss) *lua.LTable {
	list := s.box.L.NewTable()
	for _, l := range losses {
		list.Append(s.at(l.hit, l.at, maps.Clone(l.fields)))
	}
	return list
}

func (s *study) lanes() *lua.LTable {
	list := s.box.L.NewTable()
	for _, e := range s.Works {
		if lane, isLane := e.Body.(*event.Lane); isLane {
			list.Append(s.at(e, lane.From.Vec, fields{"side": lua.LString(lane.Side)}))
		}
	}
	return list
}

func (s *study) reports() *lua.LTable {
	list := s.box.L.NewTable()
	for _, e := range s.Radio {
		r := e.Body.(*event.Radio)
		if r.Side == event.Blue && r.Kind == event.RadioContact && r.At != nil {
			list.Append(s.at(e, r.At.Vec, fields{"unit": lua.LString(r.From), "text": lua.LString(r.Text)}))
		}
	}
	return list
}

func (s *study) orders() *lua.LTable {
	list := s.box.L.NewTable()
	for _, e := range s.Orders {
		o := e.Body.(*event.Order)
		if o.Side == event.Blue {
			f := fields{
				"text":   lua.LString(o.Text),
				"source": lua.LString(o.Source),
				"event":  lua.LNumber(e.ID),
				"t":      timeOf(e),
			}
			if u := s.Unit(o.Unit); u != nil {
				f["unit"] = lua.LString(u.Top().Name)
			}
			list.Append(s.box.TableOf(f))
		}
	}
	return list
}

func (s *study) bursts() *lua.LTable {
	list := s.box.L.NewTable()
	for _, e := range s.Detonations {
		d := e.Body.(*event.Detonation)
		civilians, prisoners := 0, 0
		for _, x := range d.Exposed {
			p := s.Person(x.Entity)
			switch {
			case p == nil:
			case p.Side == event.Civilian:
				civilians++
			case p.Side != d.Side && p.Surrender(e.Tick) != nil:
				prisoners++
			}
		}
		list.Append(s.at(e, d.At.Flat(), fields{
			"munition": lua.LString(d.Munition), "side": lua.LString(d.Side),
			"means":     lua.LString(meansOf(s.Catalog.Munition(d.Munition))),
			"civilians": lua.LNumber(civilians), "prisoners": lua.LNumber(prisoners),
		}))
	}
	return list
}
