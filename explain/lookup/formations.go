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
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file answers how a party was drawn up: its formation, its frontage and its facing.

// formations says in what shape, and by what method, a party made each of its moves.
func (d *Desk) formations(l question.Lookup) string {
	rows := d.journeys(l.Clause)
	d.show(rows...)
	var said []string
	for _, r := range rows[:min(len(rows), mostJourneys)] {
		words := fmt.Sprintf("from %s, %s was %s", r.Start(), d.doerOf(r), r.Task.Doing)
		if shapes := d.shapesIn(r); shapes != nil {
			words += "; its formation was " + strings.Join(shapes, ", then ")
		}
		if methods := d.methodsOf(r.Task); methods != nil {
			words += "; its method was " + text.List(methods, "and")
		}
		said = append(said, words)
	}
	return sentences(said)
}

// shapesIn lists the formations that a task's unit and its parts took up.
func (d *Desk) shapesIn(r *ledger.Row) (shapes []string) {
	var changes facts.History
	for todo := []*facts.Unit{r.Unit}; len(todo) > 0; todo = todo[1:] {
		changes = append(changes, todo[0].Updates.Between(r.Start()-event.Second, r.Until(d.At)-1)...)
		todo = slices.Concat(todo, todo[0].Below, todo[0].Elements)
	}
	slices.SortFunc(changes, func(a, b *event.Event) int { return cmp.Compare(a.ID, b.ID) })
	for _, e := range changes {
		shape := e.Body.(*event.UnitUpdated).Formation
		if shape != "" && shape != event.NoFormation && shape != event.Hold && !slices.Contains(shapes, string(shape)) {
			shapes = append(shapes, string(shape))
		}
	}
	return shapes
}

// moving lists the tasks whose methods say how ground is crossed.
var moving = []string{"move", "rush", "assault", "assault under fire", "close in", "go in under fire"}

func (d *Desk) methodsOf(t *facts.Task) (methods []string) {
	for todo := []*facts.Task{t}; len(todo) > 0; todo = slices.Concat(todo[1:], todo[0].Steps) {
		for _, e := range todo[0].Decisions.Until(d.At) {
			chosen := narrate.DecisionOf(e)
			isOfMoving := chosen.Topic == event.TopicMethod && slices.Contains(moving, todo[0].Name)
			if quoted := text.Quote(
				chosen.Choice,
			); isOfMoving && chosen.Choice != "" &&
				!slices.Contains(methods, quoted) {
				methods = append(methods, quoted)
			}
		}
	}
	return methods
}

// frontage says how widely a party was spread, when the firing began unless another time is asked.
func (d *Desk) frontage(l question.Lookup) string {
	party := l.By.WithSide(d.Own)
	at := d.At
	if shots := d.rows(shotsBy(party)); l.At == nil && l.Span == nil && shots != nil {
		at = shots[0].Start()
	} else if l.Span != nil {
		at = d.spanOf(l.Clause).From
	}

	var said []string
	for _, unit := range d.unitsIn(party) {
		spots := d.spotsOf(unit, at)
		var gaps []float64
		widestM := 0.0
		for i, one := range spots {
			nearestM := terrain.MaxSizeM * 1.0
			for j, other := range spots {
				if i != j {
					widestM, nearestM = max(widestM, one.Dist(other)), min(nearestM, one.Dist(other))
				}
			}
			gaps = append(gaps, nearestM)
		}
		if len(spots) > 1 {
			const spread = "at %s, %s was spread over %s, with about %s between men"
			said = append(said, fmt.Sprintf(spread, at, unit.Name, metres(widestM), metres(median(gaps))))
		}
	}
	return sentences(said[:min(len(said), mostJourneys)])
}

// facing says which way most of each of a party's units looked when the firing began, unless another time is asked.
func (d *Desk) facing(l question.Lookup) string {
	at := d.At
	if shots := d.Ledger.Select(ledger.Filter{Deed: ledger.Shot}, d.At); shots != nil && l.At == nil {
		at = max(0, shots[0].Start()-event.Second)
	}
	var said []string
	for _, unit := range d.unitsIn(l.By.WithSide(d.Own)) {
		var sum geom.Vec
		for _, who := range unit.People {
			if pose, isThere := d.FrameAt(at).Pose(who.Entity); isThere {
				sum = sum.Add(geom.Dir(float64(pose.HeadingDeg)))
			}
		}
		words := fmt.Sprintf("%s, mostly facing %s", d.stoodAt(unit, at), sum.Compass())
		if duty := unit.Who.Unit.Duty(at); duty != nil && strings.Contains(duty.Root().Doing, "facing") {
			words = fmt.Sprintf("%s, %s", d.stoodAt(unit, at), duty.Root().Doing)
		}
		said = append(said, words)
	}
	return sentences(said[:min(len(said), mostJourneys)])
}

// orderOfMarch lists the parts of a party from the front, halfway through its first move.
func (d *Desk) orderOfMarch(l question.Lookup) string {
	const lately = 20 * event.Second
	party := l.By.WithSide(d.Own)
	moves := d.journeys(l.Clause)
	if moves == nil || d.Tracks == nil {
		return party.Name + " did not go anywhere"
	}
	at := (moves[0].Start() + moves[0].Until(d.At)) / 2
	parts := d.unitsIn(party)
	if isOfVehicles(partyOfUnit(moves[0].Unit)) {
		parts = only(parts, isOfVehicles)
	}
	if u := moves[0].Unit; len(u.Below) > 1 {
		parts = nil
		for _, below := range u.Below {
			parts = append(parts, partyOfUnit(below))
		}
	}

	from, _ := d.middleOf(partyOfUnit(moves[0].Unit), max(0, at-lately))
	to, _ := d.middleOf(partyOfUnit(moves[0].Unit), at)
	lead := func(part ledger.Party) float64 {
		middle, _ := d.middleOf(part, at)
		return middle.Dot(to.Sub(from))
	}
	slices.SortStableFunc(parts, func(a, b ledger.Party) int { return cmp.Compare(lead(b), lead(a)) })
	names := listed(parts, mostNamed, func(part ledger.Party) string { return part.Name })
	return fmt.Sprintf("at %s, while %s, the order from the front was %s", at, moves[0].Task.Doing, names)
}
