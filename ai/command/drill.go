package command

import (
	"slices"

	"hotwash/ai/doctrine"
	"hotwash/ai/knowledge"
	"hotwash/internal/model/event"
)

// drillsEvery is how often a unit considers its drills.
const drillsEvery = 2 * event.Second

// rested says whose drill it was.
type rested struct {
	drill *doctrine.Task
	by    event.UnitID
}

// dueDrill returns the first drill that a task calls for, with what was measured.
// For an idle unit, the task only stands for its people.
func (p *Planner) dueDrill(t *task, during string, replaces bool) (*doctrine.Task, event.Option) {
	if p.known.Now%drillsEvery != 0 || t.group.Kind == doctrine.Leaders {
		return nil, event.Option{}
	}
	for _, def := range p.drills {
		if def == t.def || !def.Suits(t.group.Unit.ActsAs()) || !comesDuring(def.Drill, during, replaces) {
			continue
		}
		if p.known.Now < p.rests[rested{def, t.group.ID}] {
			continue
		}
		if !slices.Contains(def.Units, event.Vehicle) && !p.isOnFoot(t.group) {
			continue
		}
		if option := p.measureDrill(t, def); option.Open() {
			return def, option
		}
	}
	return nil, event.Option{}
}

// comesDuring reports whether a drill is of the sort that is looked for. An idle unit has no task to go back to, and
// takes either sort.
func comesDuring(drill *doctrine.Drill, task string, replaces bool) bool {
	if task != doctrine.Idle && drill.Replaces != replaces {
		return false
	}
	return slices.Contains(drill.During, task) || slices.Contains(drill.During, doctrine.AnyTask)
}

func (p *Planner) isOnFoot(g *doctrine.Group) bool {
	people := p.situation(g)
	return people.Count((*knowledge.Member).Afoot) > 0 && people.Count(aboard) == 0
}

func aboard(m *knowledge.Member) bool { return m.Living() && m.Carrier != 0 }

// measureDrill measures a drill's conditions as far as the first that fails. One with a fault is reported, and put
// aside.
func (p *Planner) measureDrill(t *task, def *doctrine.Task) event.Option {
	option := event.Option{Name: def.Name, Source: def.Source}
	for _, c := range def.Drill.When {
		check, err := c.Check(p.scripts, p.context(t.group, t.args))
		if err != nil {
			p.rests[rested{def, t.group.ID}] = event.Latest
			p.broken(p.create(doctrine.Step{Group: t.group, Task: def}, nil, t.duty, t.last), err)
			return event.Option{Conditions: []event.Check{event.Given(c.Name, false)}}
		}
		option.Conditions = append(option.Conditions, check)
		if check.Fails() {
			break
		}
	}
	return option
}

// beginDrill creates a drill's task, beneath a parent or none, and records why.
func (p *Planner) beginDrill(from, parent *task, def *doctrine.Task, option event.Option) *task {
	t := p.create(doctrine.Step{Group: from.group, Task: def, Order: from.args}, parent, from.duty, from.last)
	evidence := append(p.casualties(t.group), p.latestContact(t))
	p.decide(t, event.TopicDrill, []event.Option{option, {Name: event.OptionCarryOn}}, t.created, evidence...)
	t.created = t.last
	p.rests[rested{def, t.group.ID}] = p.known.Now + def.Drill.Every
	p.announce(t, def.Drill.Report, grounds{checks: option.Conditions})
	return t
}

// interrupt runs a drill in the middle of a task, and then plans the task afresh. It reports whether one is running.
func (p *Planner) interrupt(t *task) bool {
	if t.drill == nil {
		def, option := p.dueDrill(t, t.def.Name, false)
		if def == nil {
			return false
		}
		drill := p.beginDrill(t, t, def, option)
		p.update(t, event.TaskUpdated{Status: event.Active, Reason: "breaking off to " + drill.text()}, drill.last)
		drill.inherited = t.act.action.Conduct
		p.dropMethod(t, "broken off for a drill")
		t.drill = drill
		t.plan.steps = []*task{drill}
	}
	drill := t.drill
	p.advance(drill)
	if drill.status.Ended() {
		p.rests[rested{drill.def, t.group.ID}] = p.known.Now + drill.def.Drill.Every
		t.duty.created = 0
		p.update(t, event.TaskUpdated{Status: event.Active, Reason: "carrying on"}, t.plan.begun, drill.last)
		p.dropMethod(t, "the drill is over")
		p.chooseMethod(t)
	}
	return true
}

// takeInitiative has a unit give up its task for a drill that replaces it, or take one up if it has nothing to do.
func (p *Planner) takeInitiative(u *unit) {
	isLedFromAbove := u.IsSubUnit() && !u.detached
	if p.known.Now%drillsEvery != 0 || u.Pool == 0 || isLedFromAbove {
		return
	}
	d := u.duty
	if d == nil {
		d = &duty{unit: u, order: event.First, settled: true, task: &task{status: event.Cancelled, last: event.First}}
	}

	old, during := d.task, doctrine.Idle
	switch old.status {
	case event.Waiting:
		return
	case event.Active:
		during = old.def.Name
	default:
		old = &task{group: p.groupOf(u), args: doctrine.Args{}, duty: d, last: old.last, status: old.status}
	}
	if len(old.group.People) == 0 {
		return
	}
	def, option := p.dueDrill(old, during, true)
	if def == nil {
		return
	}

	drill := p.beginDrill(old, nil, def, option)
	drill.fallback = true
	p.endOn(old, event.Abandoned, p.groundsOf(old, option.Conditions), drill.last)
	if !d.settled {
		p.fail(d.order, drill.last)
	}
	u.duty = d
	d.task = drill
	d.rest = nil
	d.settled = true
	d.created = 0
}
