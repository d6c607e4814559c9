package command

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hotwash/ai/directive"
	"hotwash/ai/doctrine"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
)

// duty is a unit's current order: one task now, and perhaps more to follow.
type duty struct {
	unit  *unit
	order event.ID
	task  *task
	rest  []directive.Command
	// inHand is the text of the command that the task is for.
	inHand  string
	settled bool
	// told is the last thing about the task that was said on the radio.
	told event.Stage
	// announced lists the reports that its methods have made, and quiet is set if nothing is read back.
	announced []string
	quiet     bool
	// improvised is set once a method has had to report that it departs from the order.
	improvised bool
	// claimed is set for a vehicle that the commander has taken for himself. Nobody may borrow it until it is done, or
	// rejoins.
	claimed bool
	// rate is the rate of fire that was ordered ahead of its first task, if any.
	rate directive.FireRule
	// created counts the tasks made for it, which bounds a doctrine that breeds without end.
	created int
}

// obey passes an order to its unit, or to each unit of the side that has no parent but the company.
func (p *Planner) obey(o directive.Order) {
	var to []*unit
	for _, u := range p.units {
		if p.isFor(u, o) {
			to = append(to, u)
		}
	}
	if len(to) == 0 {
		p.settle(o.Event, o.Event)
	}
	for _, u := range to {
		p.takeOrder(u, o)
	}
}

func (p *Planner) isFor(u *unit, o directive.Order) bool {
	if o.Unit != nil && o.Unit.Echelon != event.Company {
		return u.Unit == o.Unit
	}
	if u.Echelon == event.Company || u.IsSubUnit() || p.known.Member(u.leader).Absent {
		return false
	}
	if u.Pool != 0 && u.Echelon != event.Vehicle {
		return true
	}

	// The commander and the vehicles keep the rules for firing, but take no task that is meant for the platoons.
	if len(o.Commands) != 1 {
		return false
	}
	return slices.Contains([]string{order.Weapons, order.CeaseFire, order.CheckFire}, o.Commands[0].Task)
}

func (p *Planner) settle(order, by event.ID) {
	p.out.Settled = append(p.out.Settled, directive.Settlement{Order: order, By: by})
}

// fail settles an order that could not be carried out.
func (p *Planner) fail(order, by event.ID) {
	p.out.Settled = append(p.out.Settled, directive.Settlement{Order: order, By: by, Failed: true})
}

// takeOrder gives a unit a new duty. If it cannot take that up, or has no need to, it goes on with the old one.
func (p *Planner) takeOrder(u *unit, o directive.Order) {
	u.silentAt = 0 // a new call that goes unanswered is news
	rest := p.obeyStanding(u, o.Event, o.Commands)
	if len(rest) == 0 {
		p.settle(o.Event, o.Event)
		return
	}
	refusal := p.refusal(u, rest)
	if refusal != "" {
		p.fail(o.Event, p.say(u, event.RadioUnable, o.Event, "%s", refusal))
		return
	}

	d := &duty{unit: u, order: o.Event, rest: rest, quiet: o.Quiet}
	for _, c := range o.Commands[:len(o.Commands)-len(rest)] {
		if c.Task == order.Rate {
			d.rate = directive.FireRule(c.Words["rate"])
		}
	}
	p.nextTask(d, 0)
	lacksNeed := !d.task.status.Ended() && p.turnDown(d.task, len(d.rest) > 0)
	if d.task.status.Ended() {
		p.reportTask(d)
		p.settleDuty(d)
		return
	}

	p.dropPending(u, o.Event)
	busy := u.duty != nil && u.duty.task.status == event.Active
	if busy && lacksNeed && !d.task.def.Mounted {
		u.pending = d
		return
	}
	p.takeUp(d)
}

// takeUp puts a duty in the place of whatever its unit was doing.
func (p *Planner) takeUp(d *duty) {
	u := d.unit
	recalled := p.recall(u, d.order)
	d.claimed = recalled || d.quiet || u.duty != nil && u.duty.claimed
	p.relieve(u, "replaced by a new order", d.order)
	if u.IsSubUnit() && !u.detached {
		p.setDetached(u, true, d.order)
	}
	u.duty = d
	reset := directive.FireOrder{People: p.groupOf(u).People, Rule: directive.ResetFire, Cause: d.order}
	p.out.FireOrders = append(p.out.FireOrders, reset)
	if d.rate != "" {
		rate := directive.FireOrder{People: reset.People, Rule: d.rate, Cause: d.order}
		p.out.FireOrders = append(p.out.FireOrders, rate)
	}
}

// awaitPending looks again at an order that waits for something that it needs, while the old task goes on.
func (p *Planner) awaitPending(u *unit) {
	d := u.pending
	if d == nil || p.known.Now < d.task.nextLook {
		return
	}
	if p.turnDown(d.task, len(d.rest) > 0) {
		p.considerStarting(d.task)
		p.reportTask(d)
		return
	}
	u.pending = nil
	if d.task.status.Ended() {
		p.reportTask(d)
		p.settleDuty(d)
		return
	}
	p.takeUp(d)
}

func (p *Planner) dropPending(u *unit, cause event.ID) {
	if d := u.pending; d != nil {
		p.end(d.task, event.Cancelled, "replaced by a new order", cause)
		p.settleDuty(d)
		u.pending = nil
	}
}

// refusal says why a unit cannot take some tasks at all, or returns "".
func (p *Planner) refusal(u *unit, commands []directive.Command) string {
	if len(p.groupOf(u).People) == 0 {
		return "Unable: all our people have orders of their own. Order them to rejoin."
	}
	for _, c := range commands {
		def := p.library.Task(c.Task)
		if def == nil {
			continue
		}
		if why := cmp.Or(def.Misaimed(u.Unit, c.Beside[doctrine.Target]), def.Unsuited(u.ActsAs())); why != "" {
			return fmt.Sprintf("Unable to %s: %s.", p.argsOf(c).Fill(def.Says), why)
		}
	}
	return ""
}

// obeyStanding carries out the leading commands that are not tasks, and returns the rest.
func (p *Planner) obeyStanding(u *unit, cause event.ID, commands []directive.Command) []directive.Command {
	for ; len(commands) > 0 && strings.HasPrefix(commands[0].Task, ":"); commands = commands[1:] {
		rule := func(r directive.FireRule, readBack string) {
			p.out.FireOrders = append(p.out.FireOrders, directive.FireOrder{People: u.People(), Rule: r, Cause: cause})
			p.say(u, event.RadioReadBack, cause, "Wilco, %s.", readBack)
		}
		c := commands[0]
		switch c.Task {
		case order.Weapons:
			rule(directive.FireRule(c.Words["state"]), "weapons "+c.Words["state"])
		case order.ShiftFire:
			rule(directive.ShiftFire, p.wordLift(u, "shifting fire"))
		case order.LiftFire:
			rule(directive.ShiftFire, p.wordLift(u, "lifting fire"))
		case order.Rate:
			rule(directive.FireRule(c.Words["rate"]), "firing at the "+c.Words["rate"]+" rate")
		case order.CeaseFire:
			rule(directive.CeaseFire, "ceasing fire")
		case order.CheckFire:
			p.checkFire(u, cause)
		case order.Report:
			p.reportStatus(u, cause)
		case order.Rejoin:
			p.rejoin(u, cause)
		case order.Go:
			code := c.Words["code"]
			said := p.say(u, event.RadioStatus, cause, "%s, %s, %s.", code, code, code)
			p.out.Codes = append(p.out.Codes, directive.Code{Word: code, Cause: said})
		default:
			p.say(u, event.RadioUnable, cause, "Unable: %s must be an order by itself.", c.Task[1:])
		}
	}
	return commands
}

// wordLift returns the read-back of an order to lift fire. A unit with none to lift says so, and still keeps the rule,
// which also stops it firing back at places where it can see nobody.
func (p *Planner) wordLift(u *unit, readBack string) string {
	people := u.People()
	for _, other := range p.units { // a sub-unit may be firing in its parent's plan, or the other way about
		if other.duty != nil && other.duty.task.hasFiring(people) {
			return readBack
		}
	}
	return "but we have no fire to lift: we have not been given a place to fire on"
}

// hasFiring reports whether a task, or anything beneath it, has given any of some people a place to fire on.
func (t *task) hasFiring(people []event.EntityID) bool {
	isTheirs := func(post directive.Post) bool { return slices.Contains(people, post.Entity) }
	d := t.act.directive
	if d != nil && d.Conduct.Suppress != nil && slices.ContainsFunc(d.Posts, isTheirs) {
		return true
	}
	if t.drill != nil && t.drill.hasFiring(people) {
		return true
	}
	return slices.ContainsFunc(t.plan.steps, func(s *task) bool { return s.hasFiring(people) })
}

func (p *Planner) rejoin(u *unit, cause event.ID) {
	p.dropPending(u, cause)
	if u.Echelon == event.Vehicle && !u.detached {
		p.relieve(u, "given back", cause)
		p.say(u, event.RadioReadBack, cause, "Wilco, free for whoever needs us.")
		return
	}
	if !u.detached {
		p.say(u, event.RadioUnable, cause, "Unable to rejoin: we are not detached.")
		return
	}
	p.relieve(u, "rejoining "+u.Parent.Name, cause)
	p.say(u, event.RadioReadBack, cause, "Wilco, rejoining %s.", u.Parent.Name)
	p.setDetached(u, false, cause)
}

// setDetached takes a sub-unit out of its parents' plans or puts it back, and has them plan again.
func (p *Planner) setDetached(u *unit, detached bool, cause event.ID) {
	u.detached = detached
	change := p.emit(&event.UnitUpdated{Unit: u.ID, Detached: &detached}, cause)
	for above := u.Parent; above != nil; above = above.Parent {
		parent := p.unitOf(above)
		d := parent.duty
		if d != nil && !d.task.status.Ended() {
			p.regroup(d.task, p.groupOf(parent), change)
		}
		if parent.detached {
			return
		}
	}
}

// relieve ends a unit's duty.
func (p *Planner) relieve(u *unit, reason string, cause event.ID) {
	if d := u.duty; d != nil {
		p.end(d.task, event.Cancelled, reason, cause)
		u.duty = nil
		if !d.settled {
			p.settle(d.order, d.task.last)
		}
	}
}

func (p *Planner) argsOf(c directive.Command) doctrine.Args {
	args := doctrine.Args{}
	for slot, place := range c.Places {
		args[slot] = doctrine.Arg{Place: place}
	}
	for slot, word := range c.Words {
		args[slot] = doctrine.Arg{Word: word}
	}
	for slot, n := range c.Numbers {
		args[slot] = doctrine.Arg{Number: &n, Word: c.Words[slot]}
	}
	for slot, vehicles := range c.Vehicles {
		args[slot] = doctrine.Arg{Group: doctrine.FleetOf(vehicles...)}
	}
	for slot, v := range c.Beside {
		args[slot] = doctrine.Arg{Place: p.placeOf(v)}
	}
	return args
}

// nextTask starts the next task of a duty, or first gets its people off their vehicles.
// The evidence is the end of the one before.
func (p *Planner) nextTask(d *duty, evidence event.ID) {
	command := d.rest[0]
	step := doctrine.Step{Group: p.groupOf(d.unit), Task: p.library.Task(command.Task), Order: p.argsOf(command)}

	dismount := slices.IndexFunc(p.library.Tasks, func(t *doctrine.Task) bool { return t.Dismounts })
	mustGetOff := !step.Task.Mounted && p.situation(step.Group).Count(aboard) > 0
	justTried := d.task != nil && d.task.def.Dismounts
	if mustGetOff && dismount >= 0 && !justTried {
		step.Task = p.library.Tasks[dismount]
		step.Order = doctrine.Args{}
		d.inHand = ""
	} else {
		d.rest = d.rest[1:]
		d.inHand = command.Text
	}
	d.task = p.create(step, nil, d, d.order, evidence)
	d.told = ""
}

// pursue moves a unit's task on, and keeps the commander told.
func (p *Planner) pursue(u *unit) {
	d, t := u.duty, u.duty.task
	p.advance(t)
	p.reportTask(d)
	keepsFiring := t.isFiring() && len(d.rest) > 0 // the rest of the order would cut the fire short
	if !t.settled() || keepsFiring {
		return
	}
	if t.status == event.Abandoned || t.status == event.Cancelled {
		d.rest = nil
	} else {
		d.rest = p.obeyStanding(u, d.order, d.rest)
	}
	switch {
	case u.duty != d: // it has rejoined its parent
	case len(d.rest) > 0:
		p.end(t, event.Cancelled, "moving on to the next part of the order", t.last)
		p.nextTask(d, t.last)
	default:
		p.finish(u)
	}
}

// finish settles a duty, and starts the fallback of a task that was given up.
func (p *Planner) finish(u *unit) {
	d, t := u.duty, u.duty.task
	p.settleDuty(d)
	brokenOff := t.status == event.Abandoned && t.started && !t.fallback
	if !brokenOff || t.def.Fallback == nil || u.ActsAs() == event.Vehicle {
		return
	}
	people := p.situation(t.group)
	if people.FitCount() == 0 || people.Count(aboard) > 0 {
		return
	}
	d.task = p.create(doctrine.Step{Group: p.groupOf(u), Task: t.def.Fallback, Order: doctrine.Args{}}, nil, d, t.last)
	d.task.fallback = true
	d.created = 0
}

func (p *Planner) settleDuty(d *duty) {
	switch {
	case d.settled:
	case d.task.status == event.Abandoned:
		p.fail(d.order, d.task.last)
	default:
		p.settle(d.order, d.task.last)
	}
	d.settled = true
}
