package command

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/ai/directive"
	"hotwash/ai/doctrine"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/script/luacatalog"
	"hotwash/nav"
)

// bench is a planner for a squad of two one-man teams, with no world: the test says who has arrived and what is true.
type bench struct {
	*Planner
	t       *testing.T
	library *doctrine.Library
	scripts goScripts
	squad   *knowledge.Unit
	side    knowledge.Side
	facts   map[string]bool
	names   map[event.TaskID]string
	// log has a line for each change of a task's status.
	log []string
}

// goScripts stands in for Lua. Every action is to stay where one is.
type goScripts []any

func (s *goScripts) add(function any) doctrine.Function {
	*s = append(*s, function)
	return doctrine.Function(len(*s))
}

func (s *goScripts) Measure(f doctrine.Function, _ doctrine.Context) (float64, error) {
	if (*s)[f-1].(func() bool)() {
		return 1, nil
	}
	return 0, nil
}

func (s *goScripts) About(doctrine.Function, doctrine.Args) (doctrine.Arg, error) {
	return doctrine.Arg{}, errors.New("no test has a need that is about something")
}

func (s *goScripts) Steps(f doctrine.Function, c doctrine.Context) ([]doctrine.Step, error) {
	return (*s)[f-1].(func(doctrine.Context) ([]doctrine.Step, error))(c)
}

func (s *goScripts) Act(_ doctrine.Function, c doctrine.Context) (doctrine.Action, error) {
	return doctrine.Action{Posts: c.PostsHere()}, nil
}

func newBench(t *testing.T) *bench {
	b := &bench{t: t, library: &doctrine.Library{}, facts: map[string]bool{}, names: map[event.TaskID]string{}}
	b.squad = &knowledge.Unit{ID: 1, Name: "Squad", Echelon: event.Squad, Own: []event.EntityID{1}, Pool: 1}
	for id := range event.EntityID(2) {
		b.squad.Parts = append(b.squad.Parts, &knowledge.Unit{
			ID:      event.UnitID(id + 2),
			Name:    fmt.Sprint("Team ", id+1),
			Echelon: event.Team,
			Parent:  b.squad,
			Own:     []event.EntityID{id + 2},
			Pool:    1,
		})
	}
	b.side = knowledge.Side{Pools: []*knowledge.Pool{{}, {}}, Catalog: luacatalog.BuiltIn()}
	for id := range event.EntityID(3) {
		b.side.Members = append(b.side.Members, knowledge.Member{
			Entity: id + 1,
			Pos:    geom.V(10, 10).On(geom.Ground),
			Ammo:   1,
			Issued: 1,
		})
	}
	return b
}

func (b *bench) fact(name string) *doctrine.Condition {
	c := &doctrine.Condition{Name: name, Term: event.Term{Says: "it is " + name}, Test: event.AtLeast, Threshold: 1}
	c.Measure = b.scripts.add(func() bool { return b.facts[name] })
	b.library.Conditions = append(b.library.Conditions, c)
	return c
}

func (b *bench) define(t doctrine.Task) *doctrine.Task {
	t.Says, t.Doing = t.Name, t.Name
	if t.Methods == nil {
		t.Methods = []*doctrine.Method{{Name: "go", Act: b.scripts.add(nil)}}
	}
	b.library.Tasks = append(b.library.Tasks, &t)
	return &t
}

// byTeams is a method that gives the first task to team 1 and the second to team 2.
func (b *bench) byTeams(name string, tasks ...*doctrine.Task) *doctrine.Method {
	return &doctrine.Method{Name: name, Steps: b.scripts.add(func(c doctrine.Context) (steps []doctrine.Step, _ error) {
		for i, t := range tasks {
			steps = append(steps, doctrine.Step{Group: c.Group.Parts[i], Task: t, Order: doctrine.Args{}})
		}
		return steps, nil
	})}
}

func (b *bench) order(task *doctrine.Task) {
	m := &terrain.Map{Size: geom.V(40, 40)}
	require.NoError(b.t, m.Prepare())
	b.Planner = New(b.library, nav.Build(m), event.Blue, b.squad.All(), 3)
	b.think(directive.Order{Event: 1, Unit: b.squad, Commands: []directive.Command{{Task: task.Name}}})
}

func (b *bench) think(orders ...directive.Order) {
	b.side.Now += event.Second / 2
	out := b.Think(&Tools{Scripts: &b.scripts}, &b.side, orders)
	for _, e := range out.Events {
		switch body := e.Body.(type) {
		case *event.TaskCreated:
			b.names[body.Task] = body.Name
		case *event.TaskUpdated:
			b.log = append(b.log, fmt.Sprintf("%s %s: %s", b.names[body.Task], body.Status, body.Reason))
		}
	}
	for _, d := range out.Directives {
		for _, post := range d.Posts {
			b.side.Member(post.Entity).Directive = d.ID
		}
	}
}

// pass lets time go by, in which some people reach their posts.
func (b *bench) pass(seconds int, arriving ...event.EntityID) {
	for range 2 * seconds {
		for _, id := range arriving {
			b.side.Member(id).Arrived = true
		}
		b.think()
	}
}

func TestStepsAreOrderedByWhatTheyNeedAndNotByTheirPlaceInTheList(t *testing.T) {
	b := newBench(t)
	covered := b.fact("covered")
	assault := b.define(doctrine.Task{Name: "assault", Needs: []doctrine.Need{{Condition: covered}}})
	cover := b.define(doctrine.Task{Name: "cover", Achieves: covered, Endless: true})
	b.order(b.define(doctrine.Task{Name: "attack", Methods: []*doctrine.Method{b.byTeams("both", assault, cover)}}))
	b.pass(20)
	b.facts["covered"] = true
	b.pass(5, 3, 2)
	assert.Equal(t, []string{
		"attack active: started", "assault waiting: it is not covered", "cover active: started",
		"assault active: started", "cover active: in position", "assault complete: everyone is there",
		"attack complete: every step is done", "cover cancelled: no longer needed",
	}, b.log)
}

func TestAMethodFailsAndTheNextWaivesItsNeed(t *testing.T) {
	cases := map[string]struct {
		wait     event.Tick
		arriving []event.EntityID
	}{"when its achiever settles in vain": {0, []event.EntityID{3}}, "when the wait runs out": {15 * event.Second, nil}}
	for name, c := range cases {
		b := newBench(t)
		covered := b.fact("covered")
		assault := b.define(doctrine.Task{Name: "assault", Needs: []doctrine.Need{{Condition: covered, Wait: c.wait}}})
		cover := b.define(doctrine.Task{Name: "cover", Achieves: covered, Endless: true})
		alone := b.byTeams("alone", assault)
		alone.Waives = []*doctrine.Condition{covered}
		b.order(b.define(doctrine.Task{
			Name:    "attack",
			Methods: []*doctrine.Method{b.byTeams("both", assault, cover), alone},
		}))
		b.pass(4, c.arriving...)
		assert.NotContains(t, b.log, "assault active: started", name)
		b.pass(16, c.arriving...)
		assert.Equal(t,
			[]string{"cover cancelled: the plan changed", "assault active: started"},
			b.log[len(b.log)-2:],
			name,
		)
	}
}

func TestNeedsThatFormACycleFailTheMethod(t *testing.T) {
	b := newBench(t)
	x := b.fact("x")
	y := b.fact("y")
	hen := b.define(doctrine.Task{Name: "hen", Needs: []doctrine.Need{{Condition: x}}, Achieves: y})
	egg := b.define(doctrine.Task{Name: "egg", Needs: []doctrine.Need{{Condition: y}}, Achieves: x})
	b.order(b.define(doctrine.Task{Name: "farm", Methods: []*doctrine.Method{b.byTeams("both", hen, egg)}}))
	assert.Contains(t, b.log, "farm abandoned: its steps wait for each other: hen and egg")
}

func TestAbandonmentHasAFewSecondsOfGrace(t *testing.T) {
	b := newBench(t)
	b.facts["fit"] = true
	b.order(b.define(doctrine.Task{Name: "march", AbandonUnless: []*doctrine.Condition{b.fact("fit")}}))
	b.facts["fit"] = false
	b.pass(2)
	b.facts["fit"] = true
	b.pass(6)
	assert.Equal(t, []string{"march active: started"}, b.log)
	b.facts["fit"] = false
	b.pass(7)
	assert.Equal(t, "march abandoned: it is not fit", b.log[len(b.log)-1])
}

func TestAStepForAnyTeamPassesOnWhenOneFalls(t *testing.T) {
	b := newBench(t)
	room := b.define(doctrine.Task{Name: "room"})
	b.order(b.define(doctrine.Task{
		Name: "floor",
		Methods: []*doctrine.Method{
			{Name: "any", Steps: b.scripts.add(func(c doctrine.Context) ([]doctrine.Step, error) {
				among := *c.Group
				among.Any = event.Team
				return []doctrine.Step{{Group: &among, Task: room, Order: doctrine.Args{}}}, nil
			})},
		},
	}))
	b.side.Member(2).Health = event.Killed
	b.pass(10, 3)
	assert.Equal(t, []string{
		"floor active: started", "room active: started", "room abandoned: Team 1 has nobody left on his feet (0 fit)",
		"room active: started", "room complete: everyone is there", "floor complete: every step is done",
	}, b.log)
}

func TestAReactiveTaskChangesItsMethodWithTheSituation(t *testing.T) {
	b := newBench(t)
	fight := b.byTeams("fight", b.define(doctrine.Task{Name: "fire", Endless: true}))
	watch := b.byTeams("watch", b.define(doctrine.Task{Name: "look", Endless: true}))
	fight.When = []*doctrine.Condition{b.fact("attacked")}
	b.order(b.define(doctrine.Task{
		Name:     "guard",
		Endless:  true,
		Reactive: true,
		Methods:  []*doctrine.Method{fight, watch},
	}))
	b.pass(5)
	b.facts["attacked"] = true
	b.pass(5)
	assert.Equal(t, []string{
		"guard active: started", "look active: started",
		"guard active: the situation has changed", "look cancelled: the situation changed", "fire active: started",
	}, b.log)
}

func TestTheWatchdogPlansAgainAndThenGivesUp(t *testing.T) {
	b := newBench(t)
	b.order(b.define(doctrine.Task{Name: "march"}))
	b.pass(119)
	assert.Equal(t,
		[]string{"march active: planning again, as we cannot get through", "march abandoned: we cannot get through"},
		b.log[len(b.log)-2:],
	)
}

func TestTheSeniorManLeftTakesOver(t *testing.T) {
	b := newBench(t)
	b.order(b.define(doctrine.Task{Name: "march"}))
	b.side.Member(1).Health = event.Wounded
	b.side.Member(2).Health = event.Killed
	b.pass(1)
	assert.Equal(t, event.EntityID(3), b.PlanOf(b.squad).Leader)
}
