package lookup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file answers how a party moved: by what way, and how much of it in the enemy's view.

// journeys lists the tasks in which a party went somewhere, as near to a clause's sort and place as there are any.
func (d *Desk) journeys(c question.Clause) []*ledger.Row {
	const aStepM = 40
	all := only(d.mainTasks(c.By.WithSide(d.Own)), func(r *ledger.Row) bool {
		route := longestRoute(r.Task, d.At)
		isThen := c.Span == nil || r.Start() <= c.Span.To && r.Until(d.At) >= c.Span.From
		return isThen && route != nil && route.Body.(*event.Route).Length >= aStepM
	})
	narrow := func(passes func(*ledger.Row) bool) { all = preferring(all, passes) }
	if c.Places != nil {
		narrow(func(r *ledger.Row) bool { return strings.Contains(r.Task.Text, c.Places[len(c.Places)-1].Name) })
	}
	wayOf := func(r *ledger.Row) *event.Route { return longestRoute(r.Task, d.At).Body.(*event.Route) }
	if c.Place != nil {
		narrow(func(r *ledger.Row) bool {
			return slices.Contains(d.placesAlong(wayOf(r).Points.Path()), c.Place.Spoken)
		})
	}
	if c.Place != nil && c.Place.Path != nil { // of those that touch a road, it is the one that follows it
		along := func(r *ledger.Row) int { return stepsAlong(wayOf(r).Points.Path(), c.Place) }
		most := 0
		for _, r := range all {
			most = max(most, along(r))
		}
		narrow(func(r *ledger.Row) bool { return 2*along(r) > most })
	}
	if c.Topic == "open" {
		narrow(func(r *ledger.Row) bool { return wayOf(r).Exposed > 0 })
	}
	narrow(func(r *ledger.Row) bool { return isOfSort(r, c.Sort) })
	return all
}

// stepsAlong counts the short pieces of a path that lie beside a place.
func stepsAlong(path geom.Path, place *terrain.Place) (steps int) {
	const everyM = 10
	for step := range path.Pieces(everyM) {
		if ledger.IsNear(place, step.B) {
			steps++
		}
	}
	return steps
}

func longestRoute(t *facts.Task, by event.Tick) (longest *event.Event) {
	candidates := slices.Clone(t.Routes.Until(by))
	for _, step := range t.Steps {
		if e := longestRoute(step, by); e != nil {
			candidates = append(candidates, e)
		}
	}
	for _, e := range candidates {
		if longest == nil || e.Body.(*event.Route).Length > longest.Body.(*event.Route).Length {
			longest = e
		}
	}
	return longest
}

const mostJourneys = 3

// routes says which way a party went, how far, and how much of it the enemy could see.
func (d *Desk) routes(l question.Lookup) string {
	rows := d.journeys(l.Clause)
	var said []string
	if l.Topic == "route" && l.Sort == "assault" && l.Want != question.WantWhy && rows != nil && isOfTaking(rows[0]) {
		said = append(said, d.groundOf(rows[:1]))
		approach := question.Clause{
			Filter: ledger.Filter{By: d.doersOf(rows[0]), Span: &ledger.Span{To: rows[0].Start()}},
		}
		rows = d.journeys(approach)
	}
	d.show(rows...)
	for _, r := range rows[:min(len(rows), mostJourneys)] {
		e := longestRoute(r.Task, d.At)
		route := e.Body.(*event.Route)
		d.Cite(e)
		way := fmt.Sprintf("%s's way to %s was %s", d.doerOf(r), r.Task.Text, metres(route.Length))
		if route.Exposed > 0 {
			way += fmt.Sprintf(", with %s of it in the enemy's view", metres(route.Exposed))
		} else {
			way += ", with none of it in view of any known enemy"
		}
		if passed := d.placesAlong(route.Points.Path()); l.Topic == "route" && passed != nil {
			way += ". It went by " + listed(passed, mostNamed, asIs)
		}
		said = append(said, way)
		d.aside(d.UseOfGround(route))
	}
	return cmp.Or(sentences(said), l.By.WithSide(d.Own).Name+" did not go anywhere")
}

// useOfRoute says whether a party was sent along a named route, and which way it went if not.
func (d *Desk) useOfRoute(l question.Lookup) string {
	sent := only(d.mainTasks(l.By.WithSide(d.Own)), func(r *ledger.Row) bool { return r.Task.Mentions(l.Place.Name) })
	d.rule(sent != nil)
	if sent == nil {
		l.Place, l.Places, l.Topic = nil, nil, "route"
		return narrate.Sentences("no order named it", d.routes(l))
	}
	return d.courses(sent)
}

// placesAlong names the places that a path passes, in order.
func (d *Desk) placesAlong(path geom.Path) (names []string) {
	const everyM, besideM = 20, 25
	for step := range path.Pieces(everyM) {
		for _, p := range d.Header.Map.Places() {
			isGround := p.Kind == terrain.KindPoint || p.Kind == terrain.KindArea || p.Kind == terrain.KindBuilding
			if isGround && p.Name != "" && p.Dist(step.B) < besideM && !slices.Contains(names, p.Spoken) {
				names = append(names, p.Spoken)
			}
		}
	}
	return names
}

// openGround says how much a party crossed, and for how long the enemy could see it.
func (d *Desk) openGround(l question.Lookup) string {
	if l.Sort == "" && l.Want != question.WantLength || l.Sort == "move" && (l.Place == nil || l.Place.HasInside()) {
		l.Sort = "assault"
	}
	if l.Want != question.WantLength || d.Tracks == nil {
		return d.routes(l)
	}

	party := l.By.WithSide(d.Own)
	var seen []event.Tick
	d.Tracks.Each(d.everyoneIn(party), d.spanOf(l.Clause), func(at event.Tick, fit []event.Pose) {
		if d.isInView(ledger.Middle(fit), party.Side, at) {
			seen = append(seen, at)
		}
	})
	if seen == nil {
		return party.Name + " was never in the open in sight of the enemy"
	}
	lasted := (event.Tick(len(seen)) * ledger.SampleEvery).Span()
	const was = "%s was in the open and in sight of the enemy for about %s, between %s and %s"
	return narrate.Sentences(fmt.Sprintf(was, party.Name, lasted, seen[0], seen[len(seen)-1]), d.routes(l))
}

// isInView reports whether a man who stood at a point would have been in the open, and seen by one of the nearest few
// of his enemies.
func (d *Desk) isInView(point geom.Vec, side event.Side, at event.Tick) (isSeen bool) {
	const nearest, plainly = 4, 0.3
	ground := d.Header.Map
	if ground.BuildingAt(point) != nil || ground.InGrowth(point) || ground.InDitch(point) {
		return false
	}
	head := ground.BodyAt(point.On(geom.Ground), event.Standing).Head()
	enemies := d.membersOf(ledger.SideParty(enemyOf(side)), false)
	d.Tracks.Each(enemies, ledger.Span{From: at, To: at}, func(_ event.Tick, fit []event.Pose) {
		slices.SortFunc(
			fit,
			func(a, b event.Pose) int { return cmp.Compare(a.Flat().Dist(point), b.Flat().Dist(point)) },
		)
		isSeen = slices.ContainsFunc(fit[:min(len(fit), nearest)], func(p event.Pose) bool {
			post := terrain.Threat{At: p.Flat(), Building: ground.BuildingAt(p.Flat())}
			return post.Sight(ground, head) > plainly
		})
	})
	return isSeen
}

// directions says from where each of a party's assaults and bases of fire came at its target.
func (d *Desk) directions(l question.Lookup) string {
	party := l.By.WithSide(d.Own)
	rows := only(d.mainTasks(party), func(r *ledger.Row) bool {
		return isOfTaking(r) || slices.Contains(question.TasksOf["support"], r.Task.Name)
	})
	if rows == nil {
		return narrate.Sentences(party.Name+" made no attack", d.courses(d.mainTasks(party)))
	}
	d.show(rows...)
	return d.groundOf(rows)
}

// groundOf says where each of the first few of some tasks was done from, or where it went.
func (d *Desk) groundOf(rows []*ledger.Row) string {
	const most = 4
	var said []string
	for _, r := range rows[:min(len(rows), most)] {
		doers := d.doersOf(r)
		from, isThere := d.middleOf(doers, r.Start())
		settled := r.Until(d.At)
		if set := inPosition(r, d.At); set != nil {
			settled = set.Tick
		}
		switch {
		case !isThere:
		case isOfTaking(r) && r.At != nil:
			const came = "%s set out to %s %s, which is %s to the %s of it"
			off := from.Sub(r.At.Flat())
			said = append(
				said,
				fmt.Sprintf(came, doers.Name, r.Task.Text, d.spot(from, r.Start()), metres(off.Len()), off.Compass()),
			)
		default:
			said = append(said, fmt.Sprintf("%s, %s", d.stoodAt(doers, settled), r.Task.Doing))
		}
	}
	return sentences(said)
}

// doersOf returns the people who had a task.
func (d *Desk) doersOf(r *ledger.Row) ledger.Party {
	doers := partyOfUnit(r.Unit)
	doers.Name = d.doerOf(r)
	return doers
}

// heading says where a party was making for, and how far it had to go.
func (d *Desk) heading(l question.Lookup) string {
	party := l.By.WithSide(d.Own)
	if party.Who.Unit == nil || d.isOver() {
		return d.whereabouts(l)
	}
	duty := party.Who.Unit.Duty(d.At)
	at, isThere := d.middleOf(party, d.At)
	if duty == nil || !isThere {
		return narrate.Sentences("nowhere: we have no task", d.stoodAt(party, d.At))
	}

	root := duty.Root()
	said := narrate.Clauses(d.Progress(root, party.Who.Unit), d.Choices(root))
	state := root.State(d.At)
	if route := latestRoute(root, d.At); route != nil && !state.Status.Ended() && !state.InPosition {
		end := route.Body.(*event.Route).Points.Path()
		goal := end[len(end)-1]
		const toGo = "we are %s, and are making for a spot %s, %s to our %s"
		return narrate.Sentences(
			said,
			fmt.Sprintf(toGo, d.spot(at, d.At), d.spot(goal, d.At), metres(at.Dist(goal)), goal.Sub(at).Compass()),
		)
	}
	return narrate.Sentences(said, "we are "+d.spot(at, d.At))
}

func latestRoute(t *facts.Task, by event.Tick) *event.Event {
	latest := t.Routes.Until(by).Last()
	for _, step := range t.Steps {
		if e := latestRoute(step, by); e != nil && (latest == nil || e.ID > latest.ID) {
			latest = e
		}
	}
	return latest
}

func (d *Desk) speed(l question.Lookup) string {
	const movingMps, kmhToMps = 0.3, 3.6
	if d.Tracks == nil {
		return ""
	}
	party := l.Subject().WithSide(d.Own)
	var speeds []float64
	var before *geom.Vec
	d.Tracks.Each(d.everyoneIn(party), d.spanOf(l.Clause), func(_ event.Tick, fit []event.Pose) {
		now := ledger.Middle(fit)
		if before != nil && before.Dist(now) > movingMps*ledger.SampleEvery.Seconds() {
			speeds = append(speeds, before.Dist(now)/ledger.SampleEvery.Seconds())
		}
		before = &now
	})
	if speeds == nil {
		return party.Name + " hardly moved"
	}
	usual := median(speeds)
	return fmt.Sprintf("while it was moving, %s mostly made %.0f km/h (%.1f m/s)", party.Name, usual*kmhToMps, usual)
}
