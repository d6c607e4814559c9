package lookup

import (
	"cmp"
	"slices"

	"hotwash/explain/ledger"
	"hotwash/explain/question"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file picks the tasks that a clause is about, and finds their moments.

// tasksOf returns the clause for anyone's tasks of one sort.
func tasksOf(sort string) question.Clause {
	filter := ledger.Filter{Deed: ledger.Task, Tasks: question.TasksOf[sort]}
	return question.Clause{Topic: "task", Sort: sort, Filter: filter}
}

// taskRows returns a clause's tasks. With no party they are our own, or the enemy's if we had none.
func (d *Desk) taskRows(c question.Clause) []*ledger.Row {
	isOfMines := slices.Contains(c.Means, ledger.Mine)
	c.Deed, c.Means, c.To = ledger.Task, nil, ledger.Party{}
	if len(c.Places) > 1 {
		c.Place = c.Places[len(c.Places)-1]
	}
	if c.Sort == "lift" && isOfVehicles(c.By) { // the task is their passengers'
		c.By = ledger.SideParty(c.By.Side)
	}
	if c.Sort == "breach" && isOfMines && c.Place != nil { // "the wire and the mines"
		c.Place = nil
	}
	if c.Origin != nil && c.Sort != "support" {
		c.Also(func(r *ledger.Row) bool {
			const slackM = 40
			from, isThere := d.middleOf(partyOfUnit(r.Unit), r.Start())
			isBoundThere := r.Task.Target == c.Origin.Spoken && !isOfSort(r, "withdraw")
			return isThere && !isBoundThere && c.Origin.Dist(from) < ledger.BesideM(c.Origin)+slackM
		})
	}
	switch {
	case c.Stage == "quit":
		c.Also(func(r *ledger.Row) bool { return r.Task.State(d.At).Status == event.Abandoned })
	case c.Stage == "set" && c.Sort == "":
		c.Also(func(r *ledger.Row) bool { return d.settled(r) != nil && !isIdle(r) && d.isOrdered(r) })
	}

	parties := []ledger.Party{c.By}
	if c.By.IsAnyone() {
		parties = []ledger.Party{ledger.SideParty(d.Own), ledger.SideParty(d.enemy())}
	}
	for _, c.By = range parties {
		if rows := d.aimedRows(c.Filter); rows != nil && c.IsCrossing {
			return d.mostExposed(rows)
		} else if rows != nil {
			return rows
		}
	}
	isOfGoing := c.Sort == "move" && !parties[0].IsSide() || c.Sort == "withdraw" && c.Origin != nil
	if isOfGoing && c.Stage != "quit" { // any task may take a unit somewhere
		c.By = parties[0]
		return only(d.journeys(c), func(r *ledger.Row) bool {
			return (c.Place == nil || r.Task.Mentions(c.Place.Name)) && (c.Keep == nil || c.Keep(r))
		})
	}
	return nil
}

// mostExposed keeps those of some moves that had most ground in the enemy's view, or nearly.
func (d *Desk) mostExposed(moves []*ledger.Row) []*ledger.Row {
	exposedM := func(r *ledger.Row) float64 {
		if route := longestRoute(r.Task, d.At); route != nil {
			return route.Body.(*event.Route).Exposed
		}
		return 0
	}
	mostM := exposedM(
		slices.MaxFunc(moves, func(a, b *ledger.Row) int { return cmp.Compare(exposedM(a), exposedM(b)) }),
	)
	return preferring(moves, func(r *ledger.Row) bool { return 2*exposedM(r) > mostM })
}

// targetOf returns the place that a task is about, or nil.
func (d *Desk) targetOf(r *ledger.Row) *terrain.Place {
	place, _ := d.Header.Map.Find(r.Task.Target)
	return place
}

// aimedRows returns the tasks that a filter picks. Any that are aimed at its place are meant before those that only
// name it, even if they are steps of others.
func (d *Desk) aimedRows(f ledger.Filter) []*ledger.Row {
	rows := d.Ledger.Select(f, d.At)
	if f.Place == nil {
		return ordered(rows)
	}
	isAimed := func(r *ledger.Row) bool { return r.Task.Target == f.Place.Spoken }
	if f.Tasks == nil {
		isAimed = func(r *ledger.Row) bool { return r.Task.Target == f.Place.Spoken && !isOfSort(r, "support") }
	}
	if aimed := only(rows, isAimed); aimed != nil {
		return ordered(aimed)
	}
	f.WithSteps = true
	steps := only(d.Ledger.Select(f, d.At), isAimed)
	if steps == nil {
		return ordered(rows)
	}
	shallowest := slices.MinFunc(steps, func(a, b *ledger.Row) int { return a.Task.Depth - b.Task.Depth })
	return only(steps, func(r *ledger.Row) bool { return r.Task.Depth == shallowest.Task.Depth })
}

// ordered keeps those of some tasks that are not steps of others, if any are not.
func ordered(rows []*ledger.Row) []*ledger.Row {
	if top := only(rows, func(r *ledger.Row) bool { return r.Task.Above == nil }); top != nil {
		return top
	}
	return rows
}

// mainTasks lists those of a party that are worth telling unasked: its orders other than waits, and the drills that
// take it somewhere else.
func (d *Desk) mainTasks(party ledger.Party) []*ledger.Row {
	var moves []string
	for _, sort := range []string{"withdraw", "disengage", "reinforce", "counterattack"} {
		moves = append(moves, question.TasksOf[sort]...)
	}
	return only(d.Ledger.Select(ledger.Filter{Deed: ledger.Task, By: party}, d.At), func(r *ledger.Row) bool {
		return !isIdle(r) && (d.isOrdered(r) || slices.Contains(moves, r.Task.Name))
	})
}

func isIdle(r *ledger.Row) bool {
	return slices.Contains([]string{"wait", "plan target", "hold"}, r.Task.Name)
}

func (d *Desk) isOrdered(r *ledger.Row) bool {
	_, isOrdered := d.Cause(r.Task.Created).BodyOrNil().(*event.Order)
	return isOrdered
}

// inPosition returns the event in which a task's people were first at their posts, or nil.
func inPosition(r *ledger.Row, by event.Tick) *event.Event {
	for _, e := range r.Task.Updates.Until(by) {
		if e.Body.(*event.TaskUpdated).InPosition {
			return e
		}
	}
	return nil
}

// settled returns the event in which a task's people were in position or at the end of their move, or nil.
func (d *Desk) settled(r *ledger.Row) *event.Event {
	if isAMove(r) && r.Task.State(d.At).Status == event.Complete {
		return r.End
	}
	return inPosition(r, d.At)
}

func isOfSort(r *ledger.Row, sort string) bool {
	return slices.Contains(question.TasksOf[sort], r.Task.Name)
}

func isOfTaking(r *ledger.Row) bool { return isOfSort(r, "assault") }
