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

func (b *binding) openPrimitives() {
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
}

// field reads a field that must hold one of Go's values.
func field[T any](f sandbox.Fields, key, wanted string) T {
	value, ok := sandbox.Unwrap[T](f.Get(key))
	if !ok {
		f.Mismatch(key, wanted, f.Get(key))
	}
	return value
}

func placeField(f sandbox.Fields, u doctrine.Context, key string) *terrain.Place {
	at, isPoint := pointOf(f.Get(key))
	if !isPoint {
		return field[*terrain.Place](f, key, "a place")
	}
	place, err := u.Map.PlaceAt(at)
	f.Field(key).Check(err)
	return place
}

// optional reads a number that may be left out.
func optional(f sandbox.Fields, key string) *float64 {
	if !f.Has(key) {
		return nil
	}
	return new(f.Number(key, 0, -1e6, 1e6))
}

func running(f sandbox.Fields) bool { return f.Word("pace", "walk", "run") == "run" }

// goingTo reads what move and fire have in common.
func goingTo(f sandbox.Fields, u doctrine.Context) doctrine.Action {
	f.Need("posts")
	formations := []string{string(event.Column), string(event.Wedge), string(event.Line), string(event.Bound)}
	a := doctrine.Action{
		Posts:     field[[]directive.Post](f, "posts", "the result of unit:posts_at or its like"),
		Conduct:   directive.Conduct{Run: running(f), Urgent: f.Flag("urgent"), HoldFire: f.Flag("hold_fire")},
		Stay:      f.Time("stay", 0),
		Tends:     f.Flag("bring_wounded"),
		Formation: event.Formation(f.Word("formation", formations...)),
	}
	if f.Has("along") {
		a.Along = field[*terrain.Place](f, "along", "a route or a line")
		if a.Along.Path == nil {
			f.Mismatch("along", "a route or a line", f.Get("along"))
		}
	}
	if a.Tends {
		a.Posts = u.BringWounded(a.Posts)
	}
	return a
}

func move(f sandbox.Fields, u doctrine.Context) doctrine.Action {
	a := goingTo(f, u)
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

func fire(f sandbox.Fields, u doctrine.Context) doctrine.Action {
	a := goingTo(f, u)
	a.Conduct.Suppress = placeField(f, u, "at")
	return a
}

func follow(f sandbox.Fields, _ doctrine.Context) doctrine.Action {
	return doctrine.Action{
		Follow:  field[*doctrine.Group](f, "unit", "a unit"),
		Conduct: directive.Conduct{Run: running(f)},
	}
}

func steer(f sandbox.Fields, u doctrine.Context) doctrine.Action {
	s := directive.Steer{SpeedMps: optional(f, "speed"), TurnDegS: optional(f, "turn"), ClimbMps: optional(f, "climb")}
	if f.Has("member") {
		s.Member = u.People[f.Whole("member", 1, 1, len(u.People))-1]
	}
	if f.Has("behaviour") {
		s.Behaviour = event.Formation(f.Word("behaviour", event.Behaviours...))
	}
	if f.Has("joined") {
		s.Joined = new(f.Flag("joined"))
	}
	return doctrine.Action{Posts: u.PostsInPlace((*knowledge.Member).Afoot), Activity: s}
}

func mount(f sandbox.Fields, u doctrine.Context) doctrine.Action {
	vehicles := field[*doctrine.Group](f, "vehicle", "a vehicle").Vehicles()
	if len(vehicles) != 1 || u.Vehicle() != nil {
		f.Fail("people mount one vehicle")
	}
	v := u.Known.Member(vehicles[0].People[0])

	stay, wounded := u.Group.Stay, u.Situation
	if f.Flag("wounded_only") {
		stay = u.Fit()
		wounded = u.Patients(func(*knowledge.Member) bool { return true })
		freeSeats := v.Vehicle.Seats - v.Vehicle.Riders
		wounded.People = wounded.People[:min(len(wounded.People), freeSeats)]
	}
	hasNoPart := func(post directive.Post) bool { return post.Stays && post.Errands == nil }

	return doctrine.Action{
		Posts:     slices.DeleteFunc(u.PostsToMount(v, stay, wounded), hasNoPart),
		Activity:  directive.Mount{Vehicle: v.Entity},
		Conduct:   directive.Conduct{Run: running(f)},
		Formation: event.Column,
		Tends:     true,
	}
}

func dismount(f sandbox.Fields, u doctrine.Context) doctrine.Action {
	side := catalog.Left
	if f.Word("side", catalog.Left.String(), catalog.Right.String()) == catalog.Right.String() {
		side = catalog.Right
	}
	if v := u.Vehicle(); v != nil { // a vehicle puts off whoever is aboard
		u.People = nil
		for _, m := range u.Known.Members {
			if m.Carrier == v.Entity {
				u.People = append(u.People, m.Entity)
			}
		}
	}
	return doctrine.Action{
		Posts:    u.PostsInPlace(func(m *knowledge.Member) bool { return m.Living() && m.Carrier != 0 }),
		Activity: directive.Dismount{Side: side},
		Conduct:  atARun,
	}
}

var atARun = directive.Conduct{Run: true}

func giveAid(_ sandbox.Fields, u doctrine.Context) doctrine.Action {
	return doctrine.Action{Posts: u.PostsToAid(), Conduct: atARun, Tends: true}
}

func carryWounded(f sandbox.Fields, u doctrine.Context) doctrine.Action {
	return doctrine.Action{Posts: u.PostsToCarry(placeField(f, u, "to")), Conduct: atARun, Tends: true}
}

func shareAmmunition(_ sandbox.Fields, u doctrine.Context) doctrine.Action {
	return doctrine.Action{Posts: u.PostsWith(directive.Errand{Job: directive.ShareAmmo}, false)}
}

func surrender(_ sandbox.Fields, u doctrine.Context) doctrine.Action {
	return doctrine.Action{
		Posts:   u.PostsWith(directive.Errand{Job: directive.GiveUp}, true),
		Conduct: directive.Conduct{HoldFire: true},
	}
}

func drawAmmunition(f sandbox.Fields, u doctrine.Context) doctrine.Action {
	return doctrine.Action{Posts: u.PostsToResupply(placeField(f, u, "at"))}
}

func throw(f sandbox.Fields, u doctrine.Context) doctrine.Action {
	use := catalog.Grenade
	if f.Flag("smoke") {
		use = catalog.Smoke
	}
	posts := u.PostsToThrow(use, f.Whole("count", 1, 1, 20), placeField(f, u, "at"))
	return doctrine.Action{Posts: posts, Stay: f.Time("stay", 0)}
}

func breach(f sandbox.Fields, u doctrine.Context) doctrine.Action {
	at := placeField(f, u, "at")
	if _, found := u.Map.NearestWall(at.At.Vec); !found {
		f.Fail("the map has no wall")
	}
	charge := u.Known.Catalog.UsualLoadout()[catalog.Charge]
	return doctrine.Action{
		Posts:   u.PostsToBreach(at.At.Vec),
		Conduct: directive.Conduct{Run: true, HoldFire: f.Flag("hold_fire")},
		Stay:    event.TickAt(charge.FuseS),
	}
}

func callMortars(f sandbox.Fields, u doctrine.Context) doctrine.Action {
	errand := directive.Errand{
		Job:      directive.Launch,
		Munition: catalog.Bomb,
		Count:    f.Whole("count", 6, 1, 50),
		Aim:      placeField(f, u, "at").At,
	}
	if f.Flag("smoke") {
		errand.Munition = catalog.SmokeBomb
	}
	return doctrine.Action{Posts: u.PostsWith(errand, false), Stay: f.Time("stay", 0)}
}

func callForHelp(f sandbox.Fields, u doctrine.Context) doctrine.Action {
	return doctrine.Action{Help: placeField(f, u, "at")}
}
