package tasks

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"hotwash/ai/directive"
	"hotwash/ai/doctrine"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/terrain"
	"hotwash/internal/script/sandbox"
)

// searches are the functions of a unit that look over the ground.
func (b *binding) searches() map[string]unitPart {
	place := func() *terrain.Place { return b.checkPlace(2) }
	return map[string]unitPart{
		"can_see": func(u doctrine.Context) lua.LValue { return lua.LBool(u.CanSee(place(), b.checkPlace(3))) },
		"in_view": func(u doctrine.Context) lua.LValue { return lua.LBool(u.InView(place())) },
		"shelter_near": func(u doctrine.Context) lua.LValue {
			return b.placeValue(u.Shelter(place(), b.checkSearchMetres(3)))
		},
		"vantages": func(u doctrine.Context) lua.LValue {
			const most = 32
			return listOf(b, u.Vantages(b.checkBuilding(2), min(b.box.L.CheckInt(3), most)), b.placeValue)
		},
		"open_ground_to":    func(u doctrine.Context) lua.LValue { return lua.LNumber(u.OpenGroundTo(place())) },
		"metres_on_foot_to": func(u doctrine.Context) lua.LValue { return lua.LNumber(u.MetresOnFootTo(place())) },
		"rally_point": func(u doctrine.Context) lua.LValue {
			backM := float64(b.box.L.OptNumber(3, 0))
			return b.placeValue(u.RallyPoint(b.checkSearchMetres(2), backM))
		},
		"firing_place": func(u doctrine.Context) lua.LValue {
			return b.placeOrNil(u.FiringPlace(place(), b.optDirection(place()), b.optPlace(4)))
		},
		"firing_house": func(u doctrine.Context) lua.LValue { return b.houseOrNil(u.FiringHouse(place())) },
		"assault_position": func(u doctrine.Context) lua.LValue {
			return b.placeOrNil(u.AssaultPosition(place(), b.optDirection(place()), b.optPlace(4)))
		},
		"alternate_position": func(u doctrine.Context) lua.LValue { return b.placeOrNil(u.AlternatePosition(place())) },
	}
}

// postFunctions are the functions of a unit that give each of its people a post.
func (b *binding) postFunctions() map[string]unitPart {
	place := func() *terrain.Place { return b.checkPlace(2) }
	posts := func(find func(doctrine.Context) []directive.Post) unitPart {
		return func(u doctrine.Context) lua.LValue { return sandbox.Wrap(b.box, find(u)) }
	}
	return map[string]unitPart{
		"posts_here":       posts(func(u doctrine.Context) []directive.Post { return u.PostsHere() }),
		"posts_facing":     posts(func(u doctrine.Context) []directive.Post { return u.PostsFacing(place()) }),
		"posts_at":         posts(func(u doctrine.Context) []directive.Post { return u.PostsAt(place()) }),
		"posts_around":     posts(func(u doctrine.Context) []directive.Post { return u.PostsAround(place()) }),
		"posts_at_windows": posts(func(u doctrine.Context) []directive.Post { return u.PostsAtWindows(place()) }),
		"posts_to_assault": posts(func(u doctrine.Context) []directive.Post { return u.PostsToAssault(place()) }),
		"posts_to_defend": posts(func(u doctrine.Context) []directive.Post {
			return u.PostsToDefend(place(), b.optDirection(place()))
		}),
		"posts_covering_doors": posts(func(u doctrine.Context) []directive.Post {
			return u.PostsCoveringDoors(place())
		}),
		"posts_overlooking": posts(func(u doctrine.Context) []directive.Post {
			return u.PostsOverlooking(place(), b.checkPlace(3))
		}),
		"posts_in": posts(func(u doctrine.Context) []directive.Post {
			if place().Room == nil {
				b.box.Raise(errors.New("posts_in needs a room, and " + place().Spoken + " is not one"))
			}
			return u.PostsInRoom(place().Room)
		}),
	}
}

// toward is unit:toward(place, direction, metres). It gives the nearest ground that the unit can walk to.
func (b *binding) toward(u doctrine.Context) lua.LValue {
	const searchM = 60
	place := b.checkPlace(2)
	direction := b.optDirection(place)
	if direction == nil {
		b.box.Raise(errors.New("toward needs a direction, which is a place or a point of the compass"))
		return lua.LNil // never reached
	}
	from := u.Centre()
	wanted := place.At.Along(*direction, b.checkMetres(4)).On(geom.Ground)
	at, found := u.Graph.Nearest(wanted, searchM, func(p geom.Pos) bool { return u.Graph.Connected(from, p) })
	if !found {
		at = from
	}
	return b.spot(at, "a position "+u.Map.Locate(at))
}

// optDirection reads the argument after a place. It is a point of the compass, degrees from north, or another place to
// take the bearing of. The result is nil if there is no such argument.
func (b *binding) optDirection(from *terrain.Place) *geom.Vec {
	const n = 3 // after the unit and the place
	switch arg := b.box.L.Get(n).(type) {
	case *lua.LNilType:
		return nil
	case lua.LNumber:
		return new(geom.Dir(geom.Clamp(float64(arg), -720, 720)))
	case lua.LString:
		direction, ok := geom.FromCompass(string(arg))
		if !ok {
			b.box.Raise(text.Unknown("point of the compass", string(arg), geom.CompassPoints[:]))
		}
		return &direction
	default:
		return new(from.At.Toward(b.checkPlace(n).At.Vec))
	}
}

// optPlace reads an argument that may be left out.
func (b *binding) optPlace(n int) *terrain.Place {
	if b.box.L.Get(n) == lua.LNil {
		return nil
	}
	return b.checkPlace(n)
}

// checkSearchMetres reads an argument that says how far to look for a place.
func (b *binding) checkSearchMetres(n int) float64 {
	const furthestM = 500
	return geom.Clamp(b.checkMetres(n), 1, furthestM)
}

func (b *binding) placeOrNil(p *terrain.Place) lua.LValue {
	if p == nil {
		return lua.LNil
	}
	return b.placeValue(p)
}

func (b *binding) houseOrNil(house *terrain.Building) lua.LValue {
	if house == nil {
		return lua.LNil
	}
	return b.placeValue(house.Place)
}
