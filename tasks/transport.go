package tasks

import (
	"errors"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"hotwash/ai/doctrine"
	"hotwash/ai/knowledge"
	"hotwash/ai/tactics"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
)

// vehicleOf returns what is known of the vehicle that a unit is, which is nothing for people.
func vehicleOf(u doctrine.Context) knowledge.Vehicle { return u.Known.Member(u.People[0]).Vehicle }

// vehiclesOf lists the vehicles that a unit is, or else those that it is aboard.
func vehiclesOf(u doctrine.Context) []*doctrine.Group {
	all := u.Group.Vehicles()
	for _, v := range u.Vehicles {
		if u.Count(func(m *knowledge.Member) bool { return m.Living() && m.Carrier == v.Own[0] }) > 0 {
			all = append(all, doctrine.FleetOf(v))
		}
	}
	return all
}

func (b *binding) vehicleFields() map[string]unitPart {
	is := func(test func(knowledge.Vehicle) bool) unitPart {
		return func(u doctrine.Context) lua.LValue { return lua.LBool(u.Vehicle() != nil && test(vehicleOf(u))) }
	}
	return map[string]unitPart{
		"vehicles":     func(u doctrine.Context) lua.LValue { return listOf(b, vehiclesOf(u), b.unitValue) },
		"own_vehicles": b.ownVehicles,
		"armoured":     is(func(v knowledge.Vehicle) bool { return v.Armoured }),
		"free_seats": func(u doctrine.Context) lua.LValue {
			return lua.LNumber(vehicleOf(u).Seats - vehicleOf(u).Riders)
		},
		"flies":       is(func(v knowledge.Vehicle) bool { return v.Flies() }),
		"can_move":    is(func(v knowledge.Vehicle) bool { return !v.Immobile }),
		"at_rest":     is(func(v knowledge.Vehicle) bool { return v.AtRest }),
		"loading":     is(func(v knowledge.Vehicle) bool { return v.Loading }),
		"roping":      is(func(v knowledge.Vehicle) bool { return v.Roping }),
		"floats":      is(func(v knowledge.Vehicle) bool { return v.Floats() }),
		"least_knots": func(u doctrine.Context) lua.LValue { return lua.LNumber(vehicleOf(u).LeastKnots) },
		"top_knots":   func(u doctrine.Context) lua.LValue { return lua.LNumber(vehicleOf(u).TopKnots) },
	}
}

// ownVehicles gives those of a whole unit's own vehicles that can still move, or false if it has none.
func (b *binding) ownVehicles(u doctrine.Context) lua.LValue {
	able := slices.DeleteFunc(slices.Clone(u.Group.Unit.Vehicles), func(v *knowledge.Unit) bool {
		m := u.Known.Member(v.Own[0])
		return !m.Fit() || m.Vehicle.Immobile
	})
	if len(able) == 0 || u.Group.Kind != doctrine.WholeUnit {
		return lua.LFalse
	}
	return b.unitValue(doctrine.FleetOf(able...))
}

func (b *binding) vehicleFunctions() map[string]unitPart {
	return map[string]unitPart{
		"has_reached": func(u doctrine.Context) lua.LValue {
			return lua.LBool(vehicleOf(u).Reached == b.checkPlace(2))
		},
		"count_at": func(u doctrine.Context) lua.LValue {
			place := b.checkPlace(2)
			there := func(m *knowledge.Member) bool { return m.Living() && !m.HandedOver && tactics.GotTo(m, place) }
			return lua.LNumber(u.Count(there))
		},
		"wounded_at": func(u doctrine.Context) lua.LValue {
			place := b.checkPlace(2)
			return lua.LNumber(u.Count(func(m *knowledge.Member) bool {
				return m.Wounded() && (m.Carrier != 0 || place.Kind != terrain.KindVehicle && tactics.GotTo(m, place))
			}))
		},
		"riders_of": func(u doctrine.Context) lua.LValue { return b.unitValue(u.Riders(b.checkVehicles(2)[0])) },
		"loads":     b.loads,
		"roping_spot": func(u doctrine.Context) lua.LValue {
			b.checkVehicles(1)
			b.box.Spend(searchCost)
			return b.spotIf(u.RopingPlace(b.checkPlace(2)))
		},
		"landing_spot": func(u doctrine.Context) lua.LValue {
			b.checkVehicles(1)
			b.box.Spend(searchCost)
			place := b.checkPlace(2)
			withinM := place.Radius + b.checkMetres(3)
			clearM := geom.Clamp(float64(b.box.L.OptNumber(4, 0)), 0, terrain.MaxSizeM)
			return b.spotIf(u.StoppingPlace(place.At.Vec, withinM, clearM))
		},
	}
}

func (b *binding) spotIf(at geom.Vec, found bool) lua.LValue {
	if !found {
		return lua.LNil
	}
	return b.spot(at.On(geom.Ground), "a spot "+b.ctx.Map.Locate(at.On(geom.Ground)))
}

func (b *binding) checkVehicles(n int) []*doctrine.Group {
	g := b.checkUnit(n).Group
	if g.Vehicles() == nil {
		b.box.Raise(errors.New("a vehicle is needed here, and " + g.Spoken() + " is not one"))
	}
	return g.Vehicles()
}

// loads is unit:loads(vehicles, place), which leaves out those who have got to the place, if there is one.
func (b *binding) loads(u doctrine.Context) lua.LValue {
	wanted := func(*knowledge.Member) bool { return true }
	if b.box.L.Get(3) != lua.LNil {
		place := b.checkPlace(3)
		wanted = func(m *knowledge.Member) bool { return !tactics.GotTo(m, place) }
	}
	return listOf(b, u.Loads(b.checkVehicles(2), wanted), func(load doctrine.Load) lua.LValue {
		entry := b.box.L.CreateTable(0, 2)
		entry.RawSetString("vehicle", b.unitValue(load.Vehicle))
		entry.RawSetString("people", b.unitValue(load.People))
		return entry
	})
}

// vehicleAt returns the vehicle that a place moves with, or nil.
func (b *binding) vehicleAt(p *terrain.Place) lua.LValue {
	i := slices.IndexFunc(b.ctx.Vehicles, func(v *knowledge.Unit) bool {
		return p.Kind == terrain.KindVehicle && v.Name == p.Name
	})
	if i >= 0 {
		return b.unitValue(doctrine.FleetOf(b.ctx.Vehicles[i]))
	}
	return lua.LNil
}
