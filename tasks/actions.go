package tasks

import (
	"errors"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"hotwash/ai/directive"
	"hotwash/ai/doctrine"
	"hotwash/ai/knowledge"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/script/sandbox"
)

// primitive makes an action for the unit whose task is being planned.
type primitive func(sandbox.Fields, doctrine.Context) doctrine.Action

// registerPrimitives makes each primitive a Lua function. Most search the ground for posts, so each is charged for
// that.
func (b *binding) registerPrimitives() {
	for name, build := range primitives {
		b.box.L.SetGlobal(name, b.box.Maker(name, func(f sandbox.Fields) lua.LValue {
			if b.ctx.Group == nil {
				b.box.Raise(errors.New(name + " can only be used inside act"))
			}
			b.box.Spend(searchCost)
			return sandbox.Wrap(b.box, build(f, b.ctx))
		}))
	}
}

var primitives = map[string]primitive{
	"move":             move,
	"fire":             fire,
	"follow":           follow,
	"steer":            steer,
	"helm":             helm,
	"mount":            mount,
	"dismount":         dismount,
	"give_aid":         giveAid,
	"carry_wounded":    carryWounded,
	"share_ammunition": shareAmmunition,
	"draw_ammunition":  drawAmmunition,
	"throw":            throw,
	"breach":           breach,
	"call_mortars":     callMortars,
	"call_for_help":    callForHelp,
	"surrender":        surrender,
	"call_for_fire":    callForFire,
	"plan_fire":        planFire,
	"blow_lane":        blowLane,
	"lay":              lay,
	"fly":              fly,
	"escort_prisoners": escortPrisoners,
	"report":           report,
}

// field reads a field that must hold a Go value which Lua was given as userdata, such as a place or a unit.
func field[T any](f sandbox.Fields, key, wanted string) T {
	value, ok := sandbox.Unwrap[T](f.Get(key))
	if !ok {
		f.Mismatch(key, wanted, f.Get(key))
	}
	return value
}

func placeField(f sandbox.Fields, ctx doctrine.Context, key string) *terrain.Place {
	at, isPoint := pointOf(f.Get(key))
	if !isPoint {
		return field[*terrain.Place](f, key, "a place")
	}
	place, err := ctx.Map.PlaceAt(at)
	f.Field(key).Check(err)
	return place
}

// optional reads a number that may be left out.
func optional(f sandbox.Fields, key string) *float64 {
	const largest = 1e6
	if !f.Has(key) {
		return nil
	}
	return new(f.Number(key, 0, -largest, largest))
}

func running(f sandbox.Fields) bool { return f.Word("pace", "walk", "run") == "run" }

func readConduct(f sandbox.Fields) directive.Conduct {
	pace := f.Word("pace", "walk", "run", "crawl")
	return directive.Conduct{
		Run:       pace == "run",
		Crawl:     pace == "crawl",
		Urgent:    f.Flag("urgent"),
		Assault:   f.Flag("assault"),
		FallsBack: f.Flag("falls_back"),
		HoldFire:  f.Flag("hold_fire"),
		OpensAtM:  f.Number("opens_at", 0, 0, terrain.MaxSizeM),
		Rapid:     f.Word("rate", "sustained", "rapid") == "rapid",
		Digs:      f.Flag("dig"),
		Faces:     f.Flag("face"),
	}
}

// goingTo reads what move and fire have in common.
func goingTo(f sandbox.Fields, ctx doctrine.Context) doctrine.Action {
	f.Need("posts")
	formations := []string{string(event.Column), string(event.Wedge), string(event.Line), string(event.Bound)}
	a := doctrine.Action{
		Posts:     field[[]directive.Post](f, "posts", "the result of unit:posts_at or its like"),
		Conduct:   readConduct(f),
		Stay:      f.Time("stay", 0),
		Tends:     f.Flag("bring_wounded"),
		Sudden:    f.Time("sudden", 0),
		Formation: event.Formation(f.Word("formation", formations...)),
		OpensOut:  f.Flag("open_order"),
		Enough:    f.Number("enough", 0, 0, 1),
		LeadM:     f.Number("lead", 0, 0, terrain.MaxSizeM),
	}
	if f.Has("along") {
		a.Along = field[*terrain.Place](f, "along", "a route or a line")
		if a.Along.Path == nil {
			f.Mismatch("along", "a route or a line", f.Get("along"))
		}
	}
	switch {
	case a.Tends && a.Conduct.FallsBack:
		a.Posts = ctx.RescueWounded(a.Posts)
	case a.Tends:
		a.Posts = ctx.BringWounded(a.Posts)
	}
	return a
}

func move(f sandbox.Fields, ctx doctrine.Context) doctrine.Action {
	a := goingTo(f, ctx)
	activity := directive.Move{Rope: f.Flag("rope")}
	if f.Has("grenade") {
		activity.Grenade = field[*terrain.Place](f, "grenade", "a room").Room
		if activity.Grenade == nil {
			f.Mismatch("grenade", "a room", f.Get("grenade"))
		}
	}
	a.Activity = activity
	return a
}

func fire(f sandbox.Fields, ctx doctrine.Context) doctrine.Action {
	a := goingTo(f, ctx)
	a.Conduct.Suppress = placeField(f, ctx, "at")
	a.Conduct.Blind = f.Flag("blind")
	return a
}

func follow(f sandbox.Fields, _ doctrine.Context) doctrine.Action {
	return doctrine.Action{
		Follow:  field[*doctrine.Group](f, "unit", "a unit"),
		Conduct: directive.Conduct{Run: running(f)},
	}
}

func steer(f sandbox.Fields, ctx doctrine.Context) doctrine.Action {
	s := directive.Steer{SpeedMps: optional(f, "speed"), TurnDegS: optional(f, "turn"), ClimbMps: optional(f, "climb")}
	if f.Has("member") {
		const first = 1 // Lua counts from 1
		s.Member = ctx.People[f.Whole("member", first, first, len(ctx.People))-first]
	}
	if f.Has("behaviour") {
		s.Behaviour = event.Formation(f.Word("behaviour", event.Behaviours...))
	}
	if f.Has("joined") {
		s.Joined = new(f.Flag("joined"))
	}
	return doctrine.Action{Posts: ctx.PostsInPlace((*knowledge.Member).Afoot), Activity: s}
}

func mount(f sandbox.Fields, ctx doctrine.Context) doctrine.Action {
	vehicles := field[*doctrine.Group](f, "vehicle", "a vehicle").Vehicles()
	if len(vehicles) != 1 {
		f.Fail("it needs exactly one vehicle")
	}
	if ctx.Vehicle() != nil {
		f.Fail("a vehicle cannot mount another")
	}
	v := ctx.For(vehicles[0]).Vehicle()

	stayBehind := ctx.Group.Stay
	toLoad := ctx.Situation // whose wounded are carried aboard
	if f.Flag("wounded_only") {
		stayBehind = ctx.Fit()
		toLoad = ctx.Patients(func(*knowledge.Member) bool { return true })
		freeSeats := v.Vehicle.Seats - v.Vehicle.Riders
		toLoad.People = toLoad.People[:min(len(toLoad.People), freeSeats)]
	}
	isIdle := func(post directive.Post) bool { return post.Stays && post.Errands == nil }

	return doctrine.Action{
		Posts:     slices.DeleteFunc(ctx.PostsToMount(v, stayBehind, toLoad), isIdle),
		Activity:  directive.Mount{Vehicle: v.Entity},
		Conduct:   directive.Conduct{Run: running(f)},
		Formation: event.Column,
		Tends:     true,
	}
}

func dismount(f sandbox.Fields, ctx doctrine.Context) doctrine.Action {
	side := catalog.Left
	if f.Word("side", catalog.Left.String(), catalog.Right.String()) == catalog.Right.String() {
		side = catalog.Right
	}
	if v := ctx.Vehicle(); v != nil { // a vehicle puts off whoever is aboard
		ctx.People = nil
		for _, m := range ctx.Known.Members {
			if m.Carrier == v.Entity {
				ctx.People = append(ctx.People, m.Entity)
			}
		}
	}
	return doctrine.Action{
		Posts:    ctx.PostsInPlace(func(m *knowledge.Member) bool { return m.Living() && m.Carrier != 0 }),
		Activity: directive.Dismount{Side: side},
		Conduct:  atARun,
	}
}

var atARun = directive.Conduct{Run: true}

func giveAid(f sandbox.Fields, ctx doctrine.Context) doctrine.Action {
	patients := ctx.Bleeding()
	if f.Flag("if_safe") {
		patients = patients.OutOfDanger(ctx.Situation)
	}
	return doctrine.Action{Posts: ctx.PostsToAid(patients), Conduct: atARun, Tends: true}
}

func carryWounded(f sandbox.Fields, ctx doctrine.Context) doctrine.Action {
	return doctrine.Action{Posts: ctx.PostsToCarry(placeField(f, ctx, "to")), Conduct: atARun, Tends: true}
}

func shareAmmunition(_ sandbox.Fields, ctx doctrine.Context) doctrine.Action {
	return doctrine.Action{Posts: ctx.PostsForOne(directive.Errand{Job: directive.ShareAmmo})}
}

func surrender(_ sandbox.Fields, ctx doctrine.Context) doctrine.Action {
	return doctrine.Action{
		Posts:   ctx.PostsForAll(directive.Errand{Job: directive.GiveUp}),
		Conduct: directive.Conduct{HoldFire: true},
	}
}

func drawAmmunition(f sandbox.Fields, ctx doctrine.Context) doctrine.Action {
	return doctrine.Action{Posts: ctx.PostsToResupply(placeField(f, ctx, "at"))}
}

func throw(f sandbox.Fields, ctx doctrine.Context) doctrine.Action {
	const usual, least, most = 1, 1, 20
	use := catalog.Grenade
	if f.Flag("smoke") {
		use = catalog.Smoke
	}
	posts := ctx.PostsToThrow(use, f.Whole("count", usual, least, most), placeField(f, ctx, "at"))
	return doctrine.Action{Posts: posts, Stay: f.Time("stay", 0)}
}

func breach(f sandbox.Fields, ctx doctrine.Context) doctrine.Action {
	at := placeField(f, ctx, "at")
	if _, found := ctx.Map.NearestWall(at.At.Vec); !found {
		f.Fail("the map has no wall")
	}
	charge := ctx.Known.Catalog.UsualLoadout()[catalog.Charge]
	return doctrine.Action{
		Posts:   ctx.PostsToBreach(at.At.Vec),
		Conduct: directive.Conduct{Run: true, HoldFire: f.Flag("hold_fire")},
		Stay:    event.TickAt(charge.FuseS),
	}
}

func callForHelp(f sandbox.Fields, ctx doctrine.Context) doctrine.Action {
	return doctrine.Action{Help: placeField(f, ctx, "at")}
}

func escortPrisoners(f sandbox.Fields, ctx doctrine.Context) doctrine.Action {
	const usuallyWithinM = 150
	withinM := f.Number("within", usuallyWithinM, 0, terrain.MaxSizeM)
	return doctrine.Action{Posts: ctx.PostsToEscort(placeField(f, ctx, "to"), withinM)}
}

func report(sandbox.Fields, doctrine.Context) doctrine.Action { return doctrine.Action{Reports: true} }
