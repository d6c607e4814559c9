package tasks

import (
	lua "github.com/yuin/gopher-lua"

	"hotwash/ai/directive"
	"hotwash/ai/doctrine"
	"hotwash/ai/knowledge"
	"hotwash/ai/tactics"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/script/sandbox"
)

// This file is the part of the task API for mortars, artillery and drones.

// readCall reads what call_for_fire and unit:guns_for have in common. Its Guns is -1 if the side has none.
func readCall(f sandbox.Fields, ctx doctrine.Context, use catalog.Use) directive.FireCall {
	target := placeField(f, ctx, "at")
	return directive.FireCall{
		Unit:   ctx.Group.Unit,
		Caller: ctx.NearestTo(target.At.Vec),
		Guns:   ctx.GunsFor(use, target.At.Vec, catalog.DeliveryOfGuns(f.Word("guns", "any", "mortars", "artillery"))),
		Target: new(*target), // as it is now, for it may move
		Use:    use,
	}
}

func readKind(f sandbox.Fields) catalog.Use {
	return catalog.UseOfRounds(f.Word("kind", "explosive", "smoke", "illumination"))
}

// clearByM returns how far friends must be from where some guns' rounds are meant to fall.
func clearByM(g *knowledge.Guns, use catalog.Use) float64 {
	const allowsForError = 2.5
	if g.Loadout[use] == nil {
		return 0
	}
	return geom.Mul(allowsForError, g.Loadout[use].SafeDistanceM)
}

// calling returns the action of a unit that stays at its posts while it makes a call. Where there is nothing to fire,
// the call is not made.
func calling(ctx doctrine.Context, call directive.FireCall) doctrine.Action {
	action := doctrine.Action{Posts: ctx.PostsInPlace((*knowledge.Member).Afoot)}
	if call.Guns < 0 || ctx.Known.Fires.Guns[call.Guns].Loadout[call.Use] == nil {
		return action
	}

	if !call.DangerClose {
		call.ClearM = clearByM(&ctx.Known.Fires.Guns[call.Guns], call.Use)
	}
	action.Asks = call
	return action
}

func callForFire(f sandbox.Fields, ctx doctrine.Context) doctrine.Action {
	const mostRounds = 1000
	call := readCall(f, ctx, readKind(f))
	call.Rounds = f.Whole("count", 0, 1, mostRounds)
	call.Lasts = f.Time("lasts", 0)
	call.DangerClose = f.Flag("danger_close")
	call.Final = f.Flag("final")
	if call.Rounds == 0 && call.Lasts == 0 {
		f.Fail("give it a count, or a time that it lasts")
	}

	action := calling(ctx, call)
	action.SeesItThrough = true
	return action
}

func callMortars(f sandbox.Fields, ctx doctrine.Context) doctrine.Action {
	const usual, least, most = 6, 1, 50
	use := catalog.Bomb
	if f.Flag("smoke") {
		use = catalog.SmokeBomb
	}

	call := readCall(f, ctx, use)
	call.Rounds = f.Whole("count", usual, least, most)
	action := calling(ctx, call)
	action.Stay = f.Time("stay", 0) + event.TickAt(ctx.Known.Catalog.UsualLoadout()[use].HandlingS)
	return action
}

func planFire(f sandbox.Fields, ctx doctrine.Context) doctrine.Action {
	return doctrine.Action{
		Posts: ctx.PostsInPlace((*knowledge.Member).Afoot),
		Asks:  directive.PlanFire{Place: new(*placeField(f, ctx, "at")), Final: f.Flag("final")},
		Stay:  f.Time("stay", 0),
	}
}

func fly(f sandbox.Fields, ctx doctrine.Context) doctrine.Action {
	drone := ctx.Vehicle()
	if drone == nil || !drone.IsDrone() {
		f.Fail("only a drone can do this")
	}

	switch {
	case f.Has("watch"):
		return doctrine.Action{
			Posts:    []directive.Post{ctx.PostOverhead(placeField(f, ctx, "watch"))},
			Activity: directive.Fly{},
		}
	case f.Has("strike") && drone.Vehicle.Warhead == "":
		f.Field("strike").Fail("%s has no warhead", drone.Name)
	case f.Has("strike"):
		target := placeField(f, ctx, "strike")
		post := ctx.PostOverhead(target)
		post.At = target.At.Step(post.At.Vec, catalog.DivesFromM).On(geom.Ground)
		return doctrine.Action{Posts: []directive.Post{post}, Activity: directive.Fly{Strike: new(*target)}}
	}
	return doctrine.Action{Posts: ctx.PostsInPlace((*knowledge.Member).Fit), Activity: directive.Fly{Home: true}}
}

func (b *binding) fireFields() map[string]unitPart {
	drone := func(u doctrine.Context) knowledge.Drone { return vehicleOf(u).Drone }
	return map[string]unitPart{
		"bombs":         roundsOnCall(catalog.Bomb),
		"smoke_bombs":   roundsOnCall(catalog.SmokeBomb),
		"final_target":  func(u doctrine.Context) lua.LValue { return b.placeOrNil(u.FinalTarget()) },
		"nearest_drone": func(u doctrine.Context) lua.LValue { return lua.LNumber(u.NearestDroneM()) },
		"under_cover": func(u doctrine.Context) lua.LValue {
			return lua.LNumber(u.Count(func(m *knowledge.Member) bool { return m.Fit() && u.IsUnderCover(m) }))
		},

		"is_drone":    func(u doctrine.Context) lua.LValue { return lua.LBool(u.Known.Member(u.People[0]).IsDrone()) },
		"operated":    func(u doctrine.Context) lua.LValue { return lua.LBool(drone(u).Operator != 0) },
		"jammed":      func(u doctrine.Context) lua.LValue { return lua.LBool(drone(u).Jammed) },
		"flying_time": func(u doctrine.Context) lua.LValue { return lua.LNumber(drone(u).FlyingS) },
		"has_warhead": func(u doctrine.Context) lua.LValue {
			return lua.LBool(u.Vehicle() != nil && vehicleOf(u).Warhead != "")
		},
	}
}

func roundsOnCall(use catalog.Use) unitPart {
	return func(u doctrine.Context) lua.LValue { return lua.LNumber(u.RoundsOnCall(use)) }
}

func (b *binding) fireFunctions() map[string]unitPart {
	place := func() *terrain.Place { return b.checkPlace(2) }
	return map[string]unitPart{
		"guns_for":    b.gunsFor,
		"is_planned":  func(u doctrine.Context) lua.LValue { return lua.LBool(u.Known.Fires.IsPlanned(place())) },
		"beyond_link": func(u doctrine.Context) lua.LValue { return lua.LNumber(u.BeyondLinkM(place())) },
		"is_observed": func(u doctrine.Context) lua.LValue {
			b.box.Spend(searchCost)
			return lua.LBool(tactics.ObserverOf(u.Map, u.Known, place(), u.People[0]) != 0)
		},
		"target_for_bombs": func(u doctrine.Context) lua.LValue {
			return b.placeOrNil(u.TargetForBombs(place(), b.checkMetres(3), b.checkMetres(4)))
		},
		"overhead_cover": func(u doctrine.Context) lua.LValue {
			b.box.Spend(searchCost)
			return b.placeOrNil(u.OverheadCover(b.checkSearchMetres(2)))
		},
	}
}

// gunsFor is unit:guns_for { at = place, kind = ..., guns = ... }.
func (b *binding) gunsFor(u doctrine.Context) lua.LValue {
	f := b.box.Fields("guns_for", b.box.L.Get(2))
	call := readCall(f, u, readKind(f))
	if call.Guns < 0 {
		return lua.LNil
	}

	g := &u.Known.Fires.Guns[call.Guns]
	entry := b.box.L.CreateTable(0, 3)
	entry.RawSetString("rounds", lua.LNumber(g.Stock[call.Use]))
	entry.RawSetString("out_of_range", lua.LNumber(g.OutOfRangeM(call.Target.At.Vec)))
	entry.RawSetString("clear_by", lua.LNumber(clearByM(g, call.Use)))
	return entry
}
