package command

import (
	"maps"
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/doctrine"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/nav"
)

// eachVehicle is the one method of a unit that is all vehicles. Doctrine is written for one of them.
var eachVehicle = &doctrine.Method{Name: "each vehicle for itself"}

func (t *task) isForFleet() bool { return t.group.Unit.IsFleet() }

// shareOut gives a fleet's task to each of its vehicles that is still in action.
func (p *Planner) shareOut(t *task, evidence ...event.ID) {
	option := event.Option{Name: eachVehicle.Name, Conditions: []event.Check{event.Given(allVehicles, true)}}
	if len(t.plan.failed) > 0 {
		tried := event.Given(untried, false)
		tried.Target = `"` + eachVehicle.Name + `"`
		option.Conditions = append(option.Conditions, tried)
	}
	if p.decide(t, event.TopicMethod, []event.Option{option}, t.plan.begun, evidence...) < 0 {
		p.endOn(t, event.Abandoned, t.plan.trouble, t.last)
		return
	}

	t.plan.method = eachVehicle
	choice := t.last
	for _, v := range t.group.Vehicles() {
		// One that cannot move is left out once the task has had to be planned again.
		m := p.known.Member(v.People[0])
		if m.Fit() && (!m.Vehicle.Immobile || t.plan.retries == 0) {
			step := doctrine.Step{Group: v, Task: t.def, Order: t.args}
			t.plan.steps = append(t.plan.steps, p.create(step, t, t.duty, choice))
		}
	}
}

// borrowed lists the vehicles that a task has the use of while it is active: those that its order names, and one that
// it is for.
func (t *task) borrowed() []*knowledge.Unit {
	var vehicles []*knowledge.Unit
	add := func(g *doctrine.Group) {
		for _, v := range g.Vehicles() {
			isOwn := v.Unit == t.duty.unit.Unit || v.Unit.Parent == t.duty.unit.Unit
			if !isOwn && !slices.Contains(vehicles, v.Unit) {
				vehicles = append(vehicles, v.Unit)
			}
		}
	}
	add(t.group)
	for _, arg := range t.args {
		add(arg.Group)
	}
	slices.SortFunc(vehicles, func(a, b *knowledge.Unit) int { return int(a.ID - b.ID) })
	return vehicles
}

func (t *task) borrowedIDs() (ids []event.UnitID) {
	for _, v := range t.borrowed() {
		ids = append(ids, v.ID)
	}
	return ids
}

// user returns the highest active task, at or beneath t, that has the use of a vehicle, or nil.
func (t *task) user(v *knowledge.Unit) *task {
	if t.status != event.Active {
		return nil
	}
	if slices.Contains(t.borrowed(), v) {
		return t
	}
	for _, s := range t.plan.steps {
		if user := s.user(v); user != nil {
			return user
		}
	}
	return nil
}

// lendable reports whether a vehicle is free for a duty: nobody else has it, and it has no task of its own that it
// must keep to.
func (p *Planner) lendable(v *knowledge.Unit, to *duty) bool {
	if to.task.user(v) != nil {
		return true
	}
	for _, u := range p.units {
		d := u.duty
		if d == nil || d == to {
			continue
		}
		mustKeepToIt := !d.task.status.Ended() && (d.claimed || !d.task.def.Endless)
		if d.task.user(v) != nil || u.Unit == v && mustKeepToIt {
			return false
		}
	}
	return true
}

// vehicleChecks measures whether the vehicles that a task would borrow are free.
func (p *Planner) vehicleChecks(t *task) []event.Check {
	var checks []event.Check
	for _, v := range t.borrowed() {
		check := event.Given(vehicleFree, p.lendable(v, t.duty))
		check.Target = v.Name
		checks = append(checks, check)
	}
	return checks
}

// recall takes a vehicle back from whoever has the use of it, because it has an order of its own, and reports whether
// anyone had. A task with other vehicles goes on with those.
func (p *Planner) recall(v *unit, order event.ID) (taken bool) {
	for _, u := range p.units {
		if u.duty == nil || u.duty.task.user(v.Unit) == nil {
			continue
		}
		t := u.duty.task
		if t.spare(v.Unit) {
			p.say(u, event.RadioStatus, order, "Going on without %s, which has been given another order.", v.Name)
			p.regroup(t, t.group, order)
		} else {
			p.end(t, event.Abandoned, v.Name+" has been given another order", t.last, order)
		}
		taken = true
	}
	return taken
}

// spare takes a vehicle out of a task's order, if it is one of several there.
func (t *task) spare(v *knowledge.Unit) bool {
	for _, slot := range slices.Sorted(maps.Keys(t.args)) {
		fleet := t.args[slot].Group.Vehicles()
		var others []*knowledge.Unit
		for _, g := range fleet {
			if g.Unit != v {
				others = append(others, g.Unit)
			}
		}
		if len(others) > 0 && len(others) < len(fleet) {
			t.args = maps.Clone(t.args)
			t.args[slot] = doctrine.Arg{Group: doctrine.FleetOf(others...)}
			return true
		}
	}
	return false
}

// placeOf returns the place that moves with a vehicle, or with a unit on foot.
func (p *Planner) placeOf(moving *knowledge.Unit) *terrain.Place {
	u := p.unitOf(moving)
	if u.place == nil {
		u.place = &terrain.Place{Name: u.Name, Spoken: u.Name, Kind: terrain.KindUnit}
		if u.Echelon == event.Vehicle {
			u.place.Kind = terrain.KindVehicle
		}
		p.trackPlaces()
	}
	return u.place
}

func (p *Planner) trackPlaces() {
	for _, u := range p.units {
		if u.place != nil {
			u.place.At = p.situationOf(u).Centre()
		}
	}
}

// routeVehicle moves a vehicle's post to where it can stop, and returns its way there.
// That is nil if it has none or needs none.
func (p *Planner) routeVehicle(t *task, v *knowledge.Member) nav.Route {
	const searchM = 300.0
	action := &t.act.action
	if !needsRoute(action, v) {
		return nil
	}

	to := action.Posts[0].At.Vec
	move, _ := action.Activity.(directive.Move)
	hovers := v.Vehicle.Flies() && (action.Conduct.Suppress != nil || move.Rope)
	if !hovers {
		to, _ = p.situation(t.group).StoppingPlace(to, searchM, 0)
	}
	action.Posts[0].At = to.On(geom.Ground)

	var along geom.Path
	if action.Along != nil {
		along = action.Along.Path
	}
	decks := p.ground.Decks
	route := p.finder.ByVehicle(v.Vehicle.Platform, decks.Flat(v.Pos.Vec), decks.Flat(to), along)
	if route == nil {
		return nil
	}
	return p.publish(t, route)
}

func needsRoute(action *doctrine.Action, v *knowledge.Member) bool {
	const thereM = 5
	switch {
	case len(action.Posts) == 0, v.Vehicle.Immobile, v.Vehicle.Floats(), v.IsDrone():
		return false
	case directive.Is[directive.Steer](action.Activity), directive.Is[directive.Dismount](action.Activity):
		return false
	default:
		return !v.Vehicle.AtRest || !v.Pos.Within(action.Posts[0].At.Vec, thereM)
	}
}

// stranded reports whether a task is that of a vehicle that has to go somewhere for it, and cannot move.
func (p *Planner) stranded(t *task) bool {
	const nearM = 15.0
	v := p.situation(t.group).Vehicle()
	if v == nil || !v.Vehicle.Immobile || !v.Fit() {
		return false
	}
	action := t.act.action
	if len(action.Posts) == 0 || directive.Is[directive.Dismount](action.Activity) {
		return false
	}
	return !v.Pos.Within(action.Posts[0].At.Vec, nearM)
}

func (p *Planner) abandonStranded(t *task) {
	immobile := []event.Check{event.Given(mobile, false)}
	p.decideToGiveUp(t, immobile, p.situation(t.group).Vehicle().Casualty)
	p.endOn(t, event.Abandoned, p.groundsOf(t, immobile), t.last)
}
