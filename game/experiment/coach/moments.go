package coach

import (
	"cmp"
	"context"
	"math"
	"slices"

	"hotwash/ai/commander"
	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
)

// This file is the lessons about later moments: orders that were given, and orders that could have been.

const (
	// aTurn is a change in worth that is worth looking into.
	aTurn = 0.25
	// A trainee takes this long to hear a report and answer it.
	toAnswer = 10 * event.Second
)

func (c *Coach) weighMoments(ctx context.Context) error {
	c.report("Weighing the orders given by radio", 0.7)
	for _, given := range c.volleys() {
		if err := c.weighOrders(ctx, given); err != nil {
			return err
		}
	}
	c.report("Looking for better orders", 0.8)
	if err := c.weighFindings(ctx); err != nil {
		return err
	}
	c.report("Telling luck from judgement", 0.9)
	return c.weighFalls(ctx)
}

// volley is some orders that were given at about the same time, and so are one decision.
type volley []experiment.Said

// volleys lists the few decisions across which the curve moved most.
func (c *Coach) volleys() (all []volley) {
	const most, together = 4, 20 * event.Second
	for _, said := range c.decisions(0) {
		if last := len(all) - 1; last >= 0 && said.At-all[last][0].At < together {
			all[last] = append(all[last], said)
		} else {
			all = append(all, volley{said})
		}
	}

	spans := c.spans()
	moved := func(v volley) float64 {
		if i := slices.IndexFunc(spans, func(s span) bool { return s.holds(v[0].At) }); i >= 0 {
			return math.Abs(spans[i].fall())
		}
		return 0
	}
	slices.SortStableFunc(all, func(a, b volley) int { return cmp.Compare(moved(b), moved(a)) })
	return all[:min(len(all), most)]
}

// weighOrders plots the chance just before a decision and just after, and tests the decision if that moved.
func (c *Coach) weighOrders(ctx context.Context, given volley) error {
	at := given[0].At / event.Second * event.Second
	before, err := c.plot(ctx, at)
	if err != nil {
		return err
	}
	after, err := c.plot(ctx, min(c.run.end, (given[len(given)-1].At/event.Second+1)*event.Second))
	if err != nil {
		return err
	}

	asPlayed := c.trialFrom(at, testDice, nil, nil)
	switch fall := before.worth - after.worth; {
	case fall > leastGain:
		return c.betterThan(ctx, given, at, asPlayed)
	case fall < -aTurn:
		d, err := c.compare(ctx, c.trialFrom(at, testDice, nil, idsOf(given)), asPlayed)
		if err == nil && d.isClear() {
			l := d.lesson("A well-judged order", at)
			l.Grade = Good
			c.teach(c.worded(l, commander.Course{Fault: wordOrders(given), Idea: "Without that"}, idsOf(given)))
		}
		return err
	}
	return nil
}

// betterThan tests the best that the trainee could have ordered in place of a decision, which may be nothing.
func (c *Coach) betterThan(ctx context.Context, given volley, at event.Tick, asPlayed *trial) error {
	const mostCourses = 6
	pictured, courses, err := c.optionsAt(ctx, at)
	if err != nil {
		return err
	}
	better := commander.Course{Idea: "Leave the orders as they stood.", Because: commander.CarryOn.Because}
	if len(courses) > 0 {
		ranking, err := commander.Challenge(ctx, commander.FirstOfEach(courses, mostCourses), c.Runs, pictured.Play)
		if err != nil {
			return err
		}
		if ranking[0].Orders != nil {
			better = ranking[0].Course
		}
	}

	better.Finding, better.Fault = "The order did harm", wordOrders(given)
	for _, f := range slices.Backward(c.run.faults()) {
		if f.T >= at.Seconds() && f.T <= (at+3*event.Minute).Seconds() {
			better.Finding, better.Because = f.Name, f.Advice
		}
	}
	_, err = c.testOrders(ctx, at, better, idsOf(given), asPlayed)
	return err
}

// optionsAt returns the fight as the trainee could picture it at a time, and each reaction that he could have ordered.
func (c *Coach) optionsAt(ctx context.Context, at event.Tick) (*game.Imagined, []commander.Course, error) {
	pictured, err := c.replay.Imagine(ctx, at, c.run.header.ObjectivesAfter(c.run.facts.Radio.Until(at)))
	if err != nil {
		return nil, nil, err
	}
	courses, err := pictured.Courses(commander.Reactions, c.Books)
	return pictured, courses, err
}

// testOrders teaches some orders if they are clearly better than what was done. They take the place of some that were
// given, and of any later ones to the same units.
func (c *Coach) testOrders(
	ctx context.Context, at event.Tick, better commander.Course, replaced []event.ID, asPlayed *trial,
) (isBetter bool, err error) {
	var added []order.Timed
	for _, frago := range better.Orders {
		addressed := order.Addressed{Unit: frago.Unit, Order: order.Order{Text: frago.Text}}
		added = append(added, order.Timed{At: at, Addressed: addressed})
	}
	withdrawn := idsOf(slices.DeleteFunc(c.decisions(at), func(said experiment.Said) bool {
		isToTheSame := func(o order.Timed) bool { return o.Unit == said.Unit }
		return !slices.Contains(replaced, said.ID) && !slices.ContainsFunc(added, isToTheSame)
	}))

	d, err := c.compare(ctx, asPlayed, c.trialFrom(at, testDice, added, withdrawn))
	if err != nil || !d.isClear() {
		return false, err
	}
	l := d.lesson(better.Finding, at)
	l.Said = added
	l.Withdraw = withdrawn
	if heard := c.run.facts.Radio.Until(at); replaced == nil && len(heard) > 0 {
		replaced = []event.ID{heard[len(heard)-1].ID}
	}
	c.teach(c.worded(l, better, replaced))
	return true, nil
}

// weighFindings tests a reaction to each of the costliest findings that the plan does not account for.
func (c *Coach) weighFindings(ctx context.Context) error {
	const most = 3
	faults := c.run.faults()
	for _, f := range faults[:min(len(faults), most)] {
		at := event.TickAt(math.Ceil(f.T)) + toAnswer
		if c.hasTaught(f.Name) || at >= c.run.end {
			continue
		}
		answersIt := func(course commander.Course) bool { return course.Finding == f.Name }
		if _, err := c.react(ctx, at, answersIt); err != nil {
			return err
		}
	}
	return nil
}

// weighFalls looks for an order that would have stopped each great fall of the curve. With none, the fall was luck.
func (c *Coach) weighFalls(ctx context.Context) error {
	const most = 2
	spans := c.spans()
	for _, s := range spans[:min(len(spans), most)] {
		isAbout := func(l Lesson) bool { return l.Matrix == nil && !l.isPraise() && s.holds(l.at()) }
		if s.from.Chance-s.to.Chance < aTurn || slices.ContainsFunc(c.lessons, isAbout) {
			continue
		}

		at := event.TickAt(s.from.T)
		if alarm := c.run.firstAlarm(at, event.TickAt(s.to.T)-toAnswer); alarm != nil {
			at = alarm.Tick/event.Second*event.Second + toAnswer
		}
		isTaught, err := c.react(ctx, at, func(course commander.Course) bool { return !c.hasTaught(course.Finding) })
		if err != nil {
			return err
		}
		if !isTaught {
			c.turns = append(c.turns, Turn{T: s.from.T, Text: c.wordFall(s)})
		}
	}
	slices.SortFunc(c.turns, func(a, b Turn) int { return cmp.Compare(a.T, b.T) })
	return nil
}

// react tests the likeliest two of some reactions at a time, and reports whether either is better than what was done.
func (c *Coach) react(ctx context.Context, at event.Tick, isWanted func(commander.Course) bool) (bool, error) {
	const mostTested, mostCourses = 2, 8
	pictured, courses, err := c.optionsAt(ctx, at)
	courses = commander.FirstOfEach(courses, mostCourses)
	if err != nil || !slices.ContainsFunc(courses, isWanted) {
		return false, err
	}
	ranking, err := commander.WarGame(ctx, courses, min(c.Runs, 3*(len(courses)-1)), pictured.Play)
	if err != nil {
		return false, err
	}

	asPlayed := c.trialFrom(at, testDice, nil, nil)
	var tested []string
	for _, t := range ranking {
		if !isWanted(t.Course) || slices.Contains(tested, t.Scheme) || len(tested) == mostTested {
			continue
		}
		tested = append(tested, t.Scheme)
		if isBetter, err := c.testOrders(ctx, at, t.Course, nil, asPlayed); isBetter || err != nil {
			return isBetter, err
		}
	}
	return false, nil
}
