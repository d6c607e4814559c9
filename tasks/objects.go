package tasks

import (
	"errors"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"hotwash/ai/doctrine"
	"hotwash/ai/tactics"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// What Go's work on a script's behalf is charged, in instructions.
const (
	measureCost = 2_000
	searchCost  = 60_000
)

// unitPart is a field of a unit in Lua, or the body of one of its functions.
type unitPart func(doctrine.Context) lua.LValue

func (b *binding) openObjects() {
	L := b.box.L
	b.places = map[*terrain.Place]lua.LValue{}
	fields := b.unitFields()
	functions := map[string]lua.LValue{}
	for name, body := range b.unitFunctions() {
		functions[name] = L.NewFunction(func(L *lua.LState) int {
			b.box.Spend(measureCost)
			L.Push(body(b.checkUnit(1)))
			return 1
		})
	}
	b.unitMeta = b.box.Metatable(L.NewFunction(func(L *lua.LState) int {
		name := L.CheckString(2)
		field := fields[name]
		if field != nil {
			L.Push(field(b.checkUnit(1)))
		} else if fn := functions[name]; fn != nil {
			L.Push(fn)
		} else {
			b.box.Raise(text.Unknown(
				"field of a unit",
				name,
				append(slices.Sorted(maps.Keys(fields)), slices.Sorted(maps.Keys(functions))...),
			))
		}
		return 1
	}))
	placeFields := b.placeFields()
	b.placeMeta = b.box.Metatable(L.NewFunction(func(L *lua.LState) int {
		field := placeFields[L.CheckString(2)]
		if field == nil {
			b.box.Raise(text.Unknown("field of a place", L.CheckString(2), slices.Sorted(maps.Keys(placeFields))))
		}
		L.Push(field(b.checkPlace(1)))
		return 1
	}))
}

func (b *binding) unitValue(g *doctrine.Group) lua.LValue {
	if g == nil {
		return lua.LFalse
	}
	return &lua.LUserData{Value: g, Metatable: b.unitMeta}
}

func (b *binding) placeValue(p *terrain.Place) lua.LValue {
	if b.places[p] == nil {
		b.places[p] = &lua.LUserData{Value: p, Metatable: b.placeMeta}
	}
	return b.places[p]
}

func (b *binding) spot(at geom.Pos, spoken string) lua.LValue {
	return b.placeValue(terrain.Point(at, spoken))
}

func listOf[T any](b *binding, items []T, value func(T) lua.LValue) lua.LValue {
	const bytesEach = 200
	b.box.Allocate(bytesEach * (1 + len(items)))
	list := b.box.L.CreateTable(len(items), 0)
	for _, item := range items {
		list.Append(value(item))
	}
	return list
}

func (b *binding) placeFields() map[string]func(*terrain.Place) lua.LValue {
	return map[string]func(*terrain.Place) lua.LValue{
		"name":        func(p *terrain.Place) lua.LValue { return lua.LString(p.Spoken) },
		"kind":        func(p *terrain.Place) lua.LValue { return lua.LString(p.Kind) },
		"feature":     func(p *terrain.Place) lua.LValue { return lua.LString(p.Feature) },
		"x":           func(p *terrain.Place) lua.LValue { return lua.LNumber(p.At.X) },
		"y":           func(p *terrain.Place) lua.LValue { return lua.LNumber(p.At.Y) },
		"radius":      func(p *terrain.Place) lua.LValue { return lua.LNumber(p.Radius) },
		"vehicle":     b.vehicleAt,
		"ship":        b.shipAt,
		"flight_deck": b.flightDeckAt,
		"in_water": func(p *terrain.Place) lua.LValue {
			return lua.LBool(b.ctx.Map != nil && p.Radius == 0 && b.ctx.Map.InWater(p.At.Vec))
		},
		"footing": func(p *terrain.Place) lua.LValue {
			b.box.Spend(searchCost)
			if b.ctx.Map == nil {
				return lua.LNil
			}
			return lua.LString(tactics.Footing(b.ctx.Map, p, b.ctx.Known.Catalog.UsualHelicopter()))
		},
		"building": func(p *terrain.Place) lua.LValue {
			house := p.Building
			if house == nil && p.Kind == terrain.KindPoint && b.ctx.Map != nil {
				house = b.ctx.Map.BuildingAt(p.At.Vec)
			}
			if house == nil {
				return lua.LNil
			}
			return b.placeValue(house.Place)
		},
		"floors": func(p *terrain.Place) lua.LValue {
			var floors []*terrain.Floor
			if p.Building != nil {
				floors = p.Building.Floors
			}
			return listOf(b, floors, func(f *terrain.Floor) lua.LValue { return b.placeValue(f.Place) })
		},
		"ends": func(p *terrain.Place) lua.LValue {
			if p.Path == nil {
				return lua.LNil
			}
			return listOf(b, []geom.Vec{p.Path[0], p.Path[len(p.Path)-1]}, func(at geom.Vec) lua.LValue {
				return b.spot(at.On(geom.Ground), "the "+p.At.Toward(at).Compass()+" end of "+p.Spoken)
			})
		},
		"below": func(p *terrain.Place) lua.LValue {
			if p.Floor == nil || p.Floor.Level == 0 {
				return lua.LNil
			}
			return b.placeValue(p.Building.Floors[p.Floor.Level-1].Place)
		},
	}
}

func (b *binding) unitFields() map[string]unitPart {
	fields := map[string]unitPart{
		"name":    func(u doctrine.Context) lua.LValue { return lua.LString(u.Group.Spoken()) },
		"echelon": func(u doctrine.Context) lua.LValue { return lua.LString(u.Group.Unit.ActsAs()) },
		"leaders": func(u doctrine.Context) lua.LValue { return b.unitValue(u.Group.Leaders()) },
	}
	maps.Copy(fields, stateFields())
	maps.Copy(fields, b.vehicleFields())
	maps.Copy(fields, b.fireFields())
	maps.Copy(fields, b.fieldworkFields())
	return fields
}

func (b *binding) unitFunctions() map[string]unitPart {
	place := func() *terrain.Place { return b.checkPlace(2) }
	fns := map[string]unitPart{
		"split": b.split,
		"parts": func(u doctrine.Context) lua.LValue {
			return listOf(b, u.Group.Subunits(b.checkEchelon(2)), b.unitValue)
		},
		"any": func(u doctrine.Context) lua.LValue {
			among := *u.Group
			among.Any = b.checkEchelon(2)
			return b.unitValue(&among)
		},
		"distance_to": func(u doctrine.Context) lua.LValue { return lua.LNumber(u.DistanceTo(place())) },
		"bearing_from": func(u doctrine.Context) lua.LValue {
			return lua.LNumber(place().At.Toward(u.Centre().Vec).Heading())
		},
		"metres_between": func(u doctrine.Context) lua.LValue {
			return lua.LNumber(place().Dist(u.Map.Decks.FlatFrom(place().At.Vec, b.checkPlace(3).At.Vec)))
		},
		"can_reach":     func(u doctrine.Context) lua.LValue { return lua.LBool(u.CanReach(place())) },
		"share_cleared": func(u doctrine.Context) lua.LValue { return lua.LNumber(u.ShareCleared(place())) },
		"share_of_exits_watched": func(u doctrine.Context) lua.LValue {
			return lua.LNumber(u.ShareOfExitsWatched(b.checkBuilding(2)))
		},
		"position": func(u doctrine.Context) lua.LValue {
			return b.spot(u.Centre(), "the spot "+u.Map.Locate(u.Centre()))
		},
		"buildings_in": func(u doctrine.Context) lua.LValue {
			return listOf(b, u.Buildings(place()), func(house *terrain.Building) lua.LValue {
				return b.placeValue(house.Place)
			})
		},
		"rooms_of": b.roomsOf,
		"toward":   b.toward,
	}
	maps.Copy(fns, b.fightFunctions())
	maps.Copy(fns, b.vehicleFunctions())
	maps.Copy(fns, b.fireFunctions())
	maps.Copy(fns, b.fieldworkFunctions())
	searches := b.searches()
	maps.Copy(searches, b.postFunctions())
	for name, search := range searches {
		fns[name] = func(u doctrine.Context) lua.LValue {
			b.box.Spend(searchCost)
			return search(u)
		}
	}
	return fns
}

func (b *binding) checkBuilding(n int) *terrain.Building {
	p := b.checkPlace(n)
	if p.Building == nil {
		b.box.Raise(errors.New("a building is needed here, and " + p.Spoken + " is not one"))
	}
	return p.Building
}

func (b *binding) checkEchelon(n int) event.Echelon {
	return event.Echelon(b.checkWord(n, "kind of sub-unit", string(event.Squad), string(event.Team)))
}

func (b *binding) roomsOf(u doctrine.Context) lua.LValue {
	floor := b.checkPlace(2).Floor
	if floor == nil {
		b.box.Raise(errors.New("rooms_of needs a floor, such as order.target.floors[1]"))
	}
	return listOf(b, u.RoomOrder(floor), func(s tactics.RoomStep) lua.LValue {
		entry := b.box.L.CreateTable(0, 2)
		entry.RawSetString("target", b.placeValue(s.Room.Place))
		if s.From != nil {
			entry.RawSetString("from", b.placeValue(s.From.Place))
		}
		return entry
	})
}

// split is unit:split { purpose = count, ..., purpose = "rest" }. Counts are
// filled from the back of the unit, passing over parts that have lost half their
// people while there are others. The leaders go with the rest.
func (b *binding) split(u doctrine.Context) lua.LValue {
	f := b.box.Fields("split", b.box.L.Get(2))
	left := slices.Clone(u.Group.Parts)
	slices.SortStableFunc(left, func(x, y *doctrine.Group) int { return strength(u.For(x)) - strength(u.For(y)) })
	result := b.box.L.CreateTable(0, 2)
	rest := ""
	for _, purpose := range f.Keys() {
		if f.Get(purpose) == lua.LString("rest") && rest == "" {
			rest = purpose
			continue
		}
		n := f.Whole(purpose, 0, 1, 100)
		if n > len(left) {
			f.Fail("%s has too few parts left to give %d to %s", u.Group.Spoken(), n, purpose)
		}
		result.RawSetString(purpose, b.unitValue(u.Group.Share(purpose, slices.Clone(left[len(left)-n:]), false)))
		left = left[:len(left)-n]
	}
	if rest != "" {
		if len(left) == 0 {
			f.Fail("%s has no parts left for %s", u.Group.Spoken(), rest)
		}
		result.RawSetString(rest, b.unitValue(u.Group.Share(rest, left, true)))
	}
	return result
}

// strength ranks a unit that has more than half of its people above one that has not.
func strength(u doctrine.Context) int {
	if 2*u.FitCount() > len(u.People) {
		return 1
	}
	return 0
}
