package commander

import (
	lua "github.com/yuin/gopher-lua"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/script/luaapi"
	"hotwash/internal/script/sandbox"
)

// This file is the problem as a scheme sees it. internal/script/luaapi/schemes.lua declares each field and method.

const (
	// mostSpots is how many places a search may give.
	mostSpots = 8
	// searchCost is what a script is charged for a search of the ground, in Lua instructions.
	searchCost = 1000
)

// staff answers a scheme's questions, and takes down its courses. The first argument of each Lua method is the problem.
type staff struct {
	*survey
	box       *sandbox.Box
	names     *gazetteer
	following scheme
	courses   []Course
}

type fields = sandbox.Row

func listOf[T any](s *staff, items []T, row func(T) *lua.LTable) *lua.LTable {
	list := s.box.L.NewTable()
	for _, item := range items {
		list.Append(row(item))
	}
	return list
}

func (s *staff) table() *lua.LTable {
	problem := s.box.TableOf(fields{
		"units":      listOf(s, s.Units, s.unit),
		"objectives": listOf(s, s.Objectives, s.objective),
		"enemy":      listOf(s, s.Enemy, s.enemy),
		"bombs":      lua.LNumber(s.Bombs),
		"smoke":      lua.LNumber(s.Smoke),
		"time_limit": lua.LNumber(s.TimeLimit.Seconds()),
		"under_way":  lua.LBool(s.UnderWay),
		"phases":     s.phases(),
		"steps":      s.steps(),
	})
	methods := map[string]lua.LGFunction{
		"firing_places":     s.listFiringPlaces,
		"assault_positions": s.listAssaultPositions,
		"posts":             s.listPosts,
		"approaches":        s.listApproaches,
		"obstacles":         s.listObstacles,
		"sees":              s.sees,
		"toward":            s.toward,
		"order":             s.order,
		"breaches":          s.listBreaches,
		"enemy_way":         s.listEnemyWay,
		"march":             s.march,
		"propose":           s.propose,
	}
	for _, m := range luaapi.ClassNamed("Problem").Methods {
		problem.RawSetString(m.Name, s.box.L.NewFunction(methods[m.Name]))
	}
	return problem
}

func (s *staff) site(name string) *lua.LTable {
	p := s.names.places[name]
	return s.box.TableOf(fields{
		"name":        lua.LString(name),
		"x":           lua.LNumber(p.At.X),
		"y":           lua.LNumber(p.At.Y),
		"has_inside":  lua.LBool(p.HasInside() && !p.IsTrench()),
		"is_building": lua.LBool(p.Building != nil),
		"is_shelter":  lua.LBool(p.IsEarthwork() || len(s.Map.BuildingsIn(p)) > 0),
	})
}

func (s *staff) sites(spots []spot, purpose string) *lua.LTable {
	return listOf(s, spots, func(found spot) *lua.LTable { return s.site(s.names.ofSpot(found, purpose)) })
}

func (s *staff) unit(u Unit) *lua.LTable {
	return s.box.TableOf(fields{
		"name":       lua.LString(u.Name),
		"arm":        lua.LString(u.Arm),
		"echelon":    lua.LString(u.Echelon),
		"kind":       lua.LString(u.Kind),
		"size":       lua.LNumber(u.Size),
		"lost":       lua.LNumber(u.Lost),
		"urgent":     lua.LNumber(u.Urgent),
		"seats":      lua.LNumber(u.Seats),
		"under_fire": lua.LBool(u.UnderFire),
		"site":       s.site(s.names.ofSpot(spot{at: u.At}, "Start")),
		"parts":      listOf(s, u.Parts, s.unit),
	})
}

func (s *staff) objective(o Objective) *lua.LTable {
	f := fields{"goal": lua.LString(o.Goal)}
	if o.Place != nil {
		f["site"] = s.site(s.names.ofPlace(o.Place, "Objective"))
	}
	if o.Unit != "" {
		f["unit"] = lua.LString(o.Unit)
	}
	return s.box.TableOf(f)
}

func (s *staff) enemy(e Enemy) *lua.LTable {
	return s.box.TableOf(fields{
		"site":     s.site(s.names.ofPlace(e.Place, "Enemy")),
		"size":     lua.LNumber(e.Size),
		"moves":    lua.LBool(e.Moves),
		"mounted":  lua.LBool(e.Mounted),
		"reported": lua.LBool(e.Reported),
	})
}

// checkPlace returns the place of the site that is a method's n-th argument, and charges for the search that follows.
func (s *staff) checkPlace(L *lua.LState, n int) *terrain.Place {
	place := s.names.places[lua.LVAsString(L.CheckTable(n).RawGetString("name"))]
	if place == nil {
		L.ArgError(n, "it must be a site that the problem gave")
	}
	s.box.Spend(searchCost)
	return place
}

// checkFooting is checkPlace for a site that men are to walk from or to.
func (s *staff) checkFooting(L *lua.LState, n int) geom.Pos {
	const slackM = 30
	place := s.checkPlace(L, n)
	at, _ := s.Graph.Nearest(place.At, place.Radius+slackM, s.Graph.Free)
	return at
}

func checkMetres(L *lua.LState, n int) float64 {
	metres := float64(L.CheckNumber(n))
	if isOrdinary := metres >= 0 && metres <= terrain.MaxSizeM; !isOrdinary {
		L.ArgError(n, "it must be a distance on the map, in metres")
	}
	return metres
}

func checkCount(L *lua.LState, n int) int { return min(L.CheckInt(n), mostSpots) }

func give(L *lua.LState, results ...lua.LValue) int {
	for _, result := range results {
		L.Push(result)
	}
	return len(results)
}

func (s *staff) listFiringPlaces(L *lua.LState) int {
	nearestM, furthestM := checkMetres(L, 4), checkMetres(L, 5)
	found := s.firingPlaces(s.checkPlace(L, 2), s.checkFooting(L, 3), nearestM, furthestM, checkCount(L, 6))
	return give(L, s.sites(found, "Fire Position"))
}

func (s *staff) listAssaultPositions(L *lua.LState) int {
	found := s.assaultPositions(s.checkPlace(L, 2), s.checkFooting(L, 3), checkMetres(L, 4), checkCount(L, 5))
	return give(L, s.sites(found, "Assault Position"))
}

func (s *staff) listPosts(L *lua.LState) int {
	return give(L, s.sites(s.posts(s.checkPlace(L, 2), s.checkPlace(L, 3).At.Vec, checkCount(L, 4)), "Post"))
}

func (s *staff) listBreaches(L *lua.LState) int {
	found := s.breaches(s.checkPlace(L, 2), s.checkFooting(L, 3), checkCount(L, 4))
	return give(L, listOf(s, found, func(b breach) *lua.LTable {
		obstacles := s.box.L.NewTable()
		for _, o := range b.obstacles {
			obstacles.Append(lua.LString(o.Name))
		}
		return s.box.TableOf(fields{
			"gap":       s.site(s.names.ofSpot(b.gap, "Gap")),
			"cover":     s.site(s.names.ofSpot(b.cover, "Assault Position")),
			"obstacles": obstacles,
		})
	}))
}

func (s *staff) listEnemyWay(L *lua.LState) int {
	way, count := s.enemyWay(s.checkFooting(L, 2), s.checkFooting(L, 3), L.OptBool(5, false)), checkCount(L, 4)
	var spots []spot
	for i := 1; i <= count && len(way) > 1; i++ {
		spots = append(spots, spot{at: way.At(way.Len() * float64(i) / float64(count+1)).On(geom.Ground)})
	}
	return give(L, s.sites(spots, "Kill Zone"))
}

func (s *staff) listApproaches(L *lua.LState) int {
	found := s.approaches(s.checkPlace(L, 2), s.checkFooting(L, 3), checkCount(L, 4))
	return give(L, s.sites(found, "Approach"))
}

func (s *staff) listObstacles(L *lua.LState) int {
	return give(L, s.sites(s.crossings(s.checkPlace(L, 2), s.checkPlace(L, 3)), "Crossing"))
}

func (s *staff) sees(L *lua.LState) int {
	return give(L, lua.LBool(s.overlooks(s.checkPlace(L, 2), s.checkPlace(L, 3))))
}

func (s *staff) toward(L *lua.LState) int {
	at := s.checkPlace(L, 2).At.Step(s.checkPlace(L, 3).At.Vec, checkMetres(L, 4))
	return give(L, s.site(s.names.ofSpot(spot{at: at.On(geom.Ground)}, "Point")))
}

func (s *staff) march(L *lua.LState) int {
	from, to := s.checkFooting(L, 2), s.checkFooting(L, 3)
	lengthM, exposedM := s.way(from, to)
	if L.Get(4) != lua.LNil {
		route := s.checkPlace(L, 4).Path
		if route == nil {
			L.ArgError(4, "it must be a route")
		}
		lengthM, exposedM = s.measure(s.finder.Along(from, to, route))
	}
	return give(L, lua.LNumber(lengthM/s.WalkMps), lua.LNumber(exposedM))
}
