package tasks

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"hotwash/ai/directive"
	"hotwash/ai/doctrine"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/script/sandbox"
)

// This file is the part of the task API for trenches, digging and obstacles.

func blowLane(f sandbox.Fields, ctx doctrine.Context) doctrine.Action {
	const smokeClears = 3 * event.Second
	var at *terrain.Place
	if f.Has("at") {
		at = placeField(f, ctx, "at")
	}
	breach := ctx.BreachOf(placeField(f, ctx, "through"), at)
	if breach == nil {
		f.Field("through").Fail("no wire and no mines are known there")
		return doctrine.Action{} // never reached
	}

	use, _ := ctx.MeansFor(breach.Obstacle)
	return doctrine.Action{
		Posts:   ctx.PostsToBlowLane(breach),
		Conduct: directive.Conduct{Run: true, HoldFire: f.Flag("hold_fire")},
		Stay:    event.TickAt(ctx.Known.Catalog.UsualLoadout()[use].FuseS) + smokeClears,
	}
}

func lay(f sandbox.Fields, ctx doctrine.Context) doctrine.Action {
	use := catalog.Wire
	if f.Word("what", string(catalog.WireBarrier), string(catalog.MineBarrier)) == string(catalog.MineBarrier) {
		use = catalog.Mines
	}
	return doctrine.Action{Posts: ctx.PostsToLay(use, placeField(f, ctx, "at"))}
}

func (b *binding) fieldworkFields() map[string]unitPart {
	return map[string]unitPart{
		"wire":        stockOf(catalog.Wire),
		"mines":       stockOf(catalog.Mines),
		"dug_in":      countOf(func(m *knowledge.Member) bool { return m.Fit() && m.DugIn }),
		"ground_held": func(u doctrine.Context) lua.LValue { return b.placeValue(u.GroundHeld()) },
		"origin": func(u doctrine.Context) lua.LValue {
			at := u.Known.Member(u.People[0]).Origin
			return b.spot(at, "the rear, "+u.Map.Locate(at))
		},
		"likely_approach": func(u doctrine.Context) lua.LValue { return lua.LString(u.LikelyApproach().Compass()) },
	}
}

func (b *binding) fieldworkFunctions() map[string]unitPart {
	place := func() *terrain.Place { return b.checkPlace(2) }
	return map[string]unitPart{
		"breach_of": b.breachOf,
		"is_lane": func(u doctrine.Context) lua.LValue {
			const mouthM = 20
			return lua.LBool(u.Known.Barriers.NearLane(place().At.Vec, mouthM))
		},
		"is_bay_clear": func(u doctrine.Context) lua.LValue { return lua.LBool(u.IsBayClear(place().At.Vec)) },
		"grenade_spot": func(u doctrine.Context) lua.LValue {
			bay := b.checkPlace(3)
			spot := u.GrenadeSpot(b.checkTrench(2), bay.At.Vec, b.checkSearchMetres(4))
			return b.spot(spot.On(geom.Ground), bay.Spoken)
		},
		"bays_to_clear": func(u doctrine.Context) lua.LValue {
			trench := b.checkTrench(2)
			return listOf(b, u.BaysToClear(trench), func(bay terrain.Bay) lua.LValue {
				return b.placeValue(placeOfBay(trench, bay))
			})
		},
		"posts_in_file": func(u doctrine.Context) lua.LValue {
			b.box.Spend(searchCost)
			return sandbox.Wrap(b.box, u.PostsInFile(b.checkTrench(2), b.checkPlace(3).At.Vec))
		},
		"posts_dispersed": func(u doctrine.Context) lua.LValue {
			b.box.Spend(searchCost)
			return sandbox.Wrap(b.box, u.PostsDispersed(b.checkSearchMetres(2)))
		},
		"prisoners_to_fetch": func(u doctrine.Context) lua.LValue {
			return lua.LNumber(len(u.PrisonersAt(b.checkMetres(2))))
		},
	}
}

func placeOfBay(trench *terrain.Place, bay terrain.Bay) *terrain.Place {
	place := terrain.Point(bay.At.On(geom.Ground), fmt.Sprintf("the bay %.0f m along %s", bay.AlongM, trench.Spoken))
	if bay.IsBunker {
		place.Spoken = "the bunker in " + trench.Spoken
		place.Feature = terrain.FeatureBunker
	}
	return place
}

func (b *binding) checkTrench(n int) *terrain.Place {
	p := b.checkPlace(n)
	if !p.IsTrench() {
		b.box.Raise(errors.New("a trench is needed here, and " + p.Spoken + " is not one"))
	}
	return p
}

// breachOf is unit:breach_of(obstacle, at).
func (b *binding) breachOf(u doctrine.Context) lua.LValue {
	breach := u.BreachOf(b.checkPlace(2), b.optPlace(3))
	if breach == nil {
		return lua.LNil
	}

	_, charges := u.MeansFor(breach.Obstacle)
	foot := breach.Foot.On(geom.Ground)
	entry := b.box.L.CreateTable(0, 4)
	entry.RawSetString("foot", b.spot(foot, "the breach "+u.Map.Locate(foot)))
	entry.RawSetString("behind", lua.LNumber(breach.Ahead.Scale(-1).Heading()))
	entry.RawSetString("left", lua.LNumber(breach.LeftM))
	entry.RawSetString("charges", lua.LNumber(charges))
	return entry
}
