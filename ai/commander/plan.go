package commander

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/order"
	"hotwash/internal/model/terrain"
)

// This file is the plan that there is already, as a remedy or a reaction sees it.

func (s *staff) phases() *lua.LTable {
	return listOf(s, s.Plan.Matrix.Phases, func(h order.Heading) *lua.LTable {
		return s.box.TableOf(fields{"name": lua.LString(h.Name), "starts": lua.LString(h.Starts)})
	})
}

// steps lists every command of the plan, phase by phase.
func (s *staff) steps() *lua.LTable {
	list := s.box.L.NewTable()
	for i, phase := range s.Plan.Phases {
		for _, cell := range phase.Orders {
			for _, command := range cell.Commands {
				step := s.step(command)
				step["phase"] = lua.LNumber(i + 1)
				step["unit"] = lua.LString(cell.Unit)
				list.Append(s.box.TableOf(step))
			}
		}
	}
	return list
}

func (s *staff) step(c order.Command) fields {
	step := fields{"task": lua.LString(c.Task), "text": lua.LString(c.Words)}
	for _, slot := range []string{"target", "from", "route", "facing"} {
		if place := s.placeIn(c.Args[slot]); place != nil {
			step[slot] = s.site(s.names.ofPlace(place, "Point"))
		}
	}
	if toward, isCompass := geom.FromCompass(c.Args["facing"].Text); isCompass && !c.Args["facing"].Place {
		step["bearing"] = lua.LNumber(toward.Heading())
	}
	if seconds := c.Args["time"].Number; seconds != nil {
		step["seconds"] = lua.LNumber(*seconds)
	}
	if kind := c.Args["kind"].Text; kind != "" {
		step["kind"] = lua.LString(kind)
	}
	return step
}

// placeIn returns the place on the map that fills a slot, or nil.
func (s *staff) placeIn(arg order.Arg) (place *terrain.Place) {
	switch {
	case arg.At != nil:
		place, _ = s.Map.PlaceAt(*arg.At) // the parser has checked it
	case arg.Place:
		place = s.Map.Named(arg.Text)
	}
	return place
}

// keepOrganisation gives a changed plan the units that the old one made of others, and its graphics.
func (s *staff) keepOrganisation(changed *order.Matrix) {
	old := s.Plan.Matrix
	changed.Graphics = slices.Concat(old.Graphics, changed.Graphics)
	for _, formed := range old.Rows {
		if formed.MadeOf == "" {
			continue
		}
		i := slices.IndexFunc(changed.Rows, func(r order.Row) bool { return text.Same(r.Unit, formed.Unit) })
		if i < 0 {
			i = len(changed.Rows)
			row := order.Row{Unit: formed.Unit, Cells: make([]string, len(changed.Phases))}
			changed.Rows = append(changed.Rows, row)
		}
		changed.Rows[i].MadeOf = formed.MadeOf
	}
}
