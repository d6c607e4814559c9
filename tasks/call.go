package tasks

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"hotwash/ai/doctrine"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/script/sandbox"
)

// call is the state of the one Lua function that the planner is in.
type call struct {
	calling bool
	ctx     doctrine.Context
	// places keeps one Lua value for each place, so that == works.
	places              map[*terrain.Place]lua.LValue
	unitMeta, placeMeta *lua.LTable
}

func (b *binding) begin(ctx doctrine.Context) {
	b.calling = true
	b.ctx = ctx
}

func (b *binding) end() {
	b.calling = false
	b.ctx = doctrine.Context{}
	clear(b.places)
}

// invoke calls a function of (unit, order).
func (b *binding) invoke(fn *lua.LFunction, ctx doctrine.Context) (lua.LValue, error) {
	b.begin(ctx)
	defer b.end()
	return b.box.Call(fn, b.unitValue(ctx.Group), b.orderTable(ctx.Order))
}

func (b *binding) orderTable(args doctrine.Args) *lua.LTable {
	table := b.box.L.CreateTable(0, len(args))
	slots := make([]string, 0, 8) // which need not be allocated, as slices.Sorted's would
	for slot := range args {
		slots = append(slots, slot)
	}
	slices.Sort(slots)

	for _, slot := range slots {
		arg := args[slot]
		switch {
		case arg.Place != nil:
			table.RawSetString(slot, b.placeValue(arg.Place))
		case arg.Group != nil:
			table.RawSetString(slot, b.unitValue(arg.Group))
		case arg.Number != nil:
			table.RawSetString(slot, lua.LNumber(*arg.Number))
		default:
			table.RawSetString(slot, lua.LString(arg.Word))
		}
	}
	return table
}

func argOf(v lua.LValue) (doctrine.Arg, bool) {
	switch v := v.(type) {
	case lua.LString:
		return doctrine.Arg{Word: text.Printable(string(v))}, true
	case lua.LNumber:
		return doctrine.Arg{Number: new(float64(v))}, true
	}
	place, isPlace := sandbox.Unwrap[*terrain.Place](v)
	group, isGroup := sandbox.Unwrap[*doctrine.Group](v)
	return doctrine.Arg{Place: place, Group: group}, isPlace || isGroup
}

// A step must be given each slot that its task's wording has outside brackets.
var (
	neededSlot   = regexp.MustCompile(`\{(\w+)`)
	optionalPart = regexp.MustCompile(`\[[^]]*]`)
)

// step is step(unit, task, order). A step for no unit, such as the leaders of a team, is left out.
func (b *binding) step(L *lua.LState) int {
	if L.Get(1) == lua.LFalse {
		L.Push(lua.LFalse)
		return 1
	}
	group := b.checkUnit(1).Group
	stranger := func(id event.EntityID) bool { return !slices.Contains(b.ctx.People, id) }
	if len(group.Vehicles()) != 1 && slices.ContainsFunc(group.People, stranger) {
		b.box.Raise(errors.New("a step must be for the task's own unit, a part of it, or one vehicle"))
	}
	task, err := b.library.Find(L.CheckString(2))
	if err != nil {
		b.box.Raise(err)
	}

	args := b.readOrder(b.box.Fields("step", L.OptTable(3, &lua.LTable{})))
	required := optionalPart.ReplaceAllString(task.Says, "")
	for _, slot := range neededSlot.FindAllStringSubmatch(required, -1) {
		if _, given := args[slot[1]]; !given {
			b.box.Raise(fmt.Errorf("the step %q needs a %q in its order", task.Name, slot[1]))
		}
	}
	L.Push(sandbox.Wrap(b.box, doctrine.Step{Group: group, Task: task, Order: args}))
	return 1
}

// readOrder reads the table that fills a step's slots.
func (b *binding) readOrder(f sandbox.Fields) doctrine.Args {
	args := doctrine.Args{}
	for _, slot := range f.Keys() {
		arg, ok := argOf(b.orPoint(f.Get(slot)))
		if !ok {
			f.Mismatch(slot, "a place, a unit, a number or text", f.Get(slot))
		}
		args[slot] = arg
	}
	return args
}

// checkUnit reads an argument that must be a unit.
func (b *binding) checkUnit(n int) doctrine.Context {
	g, ok := sandbox.Unwrap[*doctrine.Group](b.box.L.Get(n))
	if !ok {
		b.box.Raise(errors.New("a unit is needed here; call its functions with a colon, as in unit:any \"team\""))
	}
	if b.ctx.Group == nil {
		b.box.Raise(errors.New("a unit can only be used inside measure, steps and act"))
	}
	b.box.Spend(20 * len(g.People))
	return b.ctx.For(g)
}

// checkPlace reads an argument that must be a place. A unit stands for where it is.
func (b *binding) checkPlace(n int) *terrain.Place {
	if g, isUnit := sandbox.Unwrap[*doctrine.Group](b.box.L.Get(n)); isUnit {
		return terrain.Point(b.checkUnit(n).Centre(), g.Spoken())
	}
	p, ok := sandbox.Unwrap[*terrain.Place](b.orPoint(b.box.L.Get(n)))
	if !ok {
		b.box.Raise(errors.New(
			"a place is needed here, so check that the order has a target; this is " + b.box.L.Get(n).Type().String(),
		))
	}
	return p
}

// orPoint returns the place that { x, y } stands for, and any other value as it is.
func (b *binding) orPoint(v lua.LValue) lua.LValue {
	at, isPoint := pointOf(v)
	if !isPoint || b.ctx.Map == nil {
		return v
	}
	place, err := b.ctx.Map.PlaceAt(at)
	if err != nil {
		b.box.Raise(err)
	}
	return b.placeValue(place)
}

// pointOf reads { 120, 300 } or { x = 120, y = 300 }.
func pointOf(v lua.LValue) (at geom.Vec, ok bool) {
	t, ok := v.(*lua.LTable)
	if !ok {
		return at, false
	}
	first := t.RawGetInt(1)
	second := t.RawGetInt(2)
	if first == lua.LNil {
		first = t.RawGetString("x")
		second = t.RawGetString("y")
	}
	x, hasX := first.(lua.LNumber)
	y, hasY := second.(lua.LNumber)
	return geom.V(float64(x), float64(y)), hasX && hasY
}

// checkMetres reads an argument that must be a distance to search.
func (b *binding) checkMetres(n int) float64 {
	const farthestM = 2000
	return geom.Clamp(float64(b.box.L.CheckInt(n)), 0, farthestM)
}

func (b *binding) checkSeconds(n int) event.Tick {
	return event.TickAt(geom.Clamp(float64(b.box.L.CheckInt(n)), 0, event.Latest.Seconds()))
}

func (b *binding) checkWord(n int, what string, valid ...string) string {
	word := b.box.L.CheckString(n)
	if !slices.Contains(valid, word) {
		b.box.Raise(text.Unknown(what, word, valid))
	}
	return word
}
