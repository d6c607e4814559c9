package lookup

import (
	"fmt"
	"slices"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// This file answers from where people were. During a live exercise it has nothing to say.

// everyoneIn lists a party's people, or its vehicles if it has none on foot.
func (d *Desk) everyoneIn(party ledger.Party) []*facts.Person {
	if people := d.membersOf(party, false); people != nil {
		return people
	}
	return d.membersOf(party, true)
}

func (d *Desk) spanOf(c question.Clause) ledger.Span {
	if c.Span == nil {
		return ledger.Span{To: d.At}
	}
	return ledger.Span{From: c.Span.From, To: min(c.Span.To, d.At)}
}

func (d *Desk) spot(at geom.Vec, when event.Tick) string {
	return d.Where(at.At(d.Header.Map.Height(at)), when)
}

// whereabouts says where a party was: over a span if one is asked about, and otherwise at the start and at the moment.
func (d *Desk) whereabouts(l question.Lookup) string {
	const mostUnits = 4
	party := l.Subject()
	switch {
	case d.Tracks == nil || party.IsAnyone() && l.Place == nil:
		return ""
	case party.IsAnyone():
		return fmt.Sprintf("%s is at grid %s", l.Place.Spoken, d.Header.Map.Grid().Reference(l.Place.At.Vec))
	case !party.IsSide():
		return d.travels(party, d.spanOf(l.Clause), l.At != nil)
	}

	var said []string
	for _, u := range d.Units {
		if u.Side == party.Side && u.IsTop() && len(u.People) > 0 && len(said) < mostUnits {
			said = append(said, d.travels(ledger.PartyOf(facts.Subject{Unit: u}), d.spanOf(l.Clause), l.At != nil))
		}
	}
	return sentences(said)
}

func (d *Desk) travels(party ledger.Party, within ledger.Span, onlyAtTheEnd bool) string {
	const stillM = 40
	var first, last geom.Vec
	var seen *ledger.Span
	furthestM := 0.0
	d.Tracks.Each(d.everyoneIn(party), within, func(at event.Tick, fit []event.Pose) {
		last = ledger.Middle(fit)
		if seen == nil {
			first, seen = last, &ledger.Span{From: at}
		}
		seen.To = at
		furthestM = max(furthestM, first.Dist(last))
	})
	switch {
	case seen == nil && party.One() != nil:
		return party.Name + " was down by then"
	case seen == nil:
		return party.Name + " had nobody fit then"
	case onlyAtTheEnd:
		return fmt.Sprintf("%s stood %s at %s", party.Name, d.spot(last, seen.To), seen.To)
	case furthestM < stillM:
		return fmt.Sprintf("%s stayed %s, from %s to %s", party.Name, d.spot(last, seen.To), seen.From, seen.To)
	}
	const went = "%s stood %s at %s, and %s at %s, which is %s to the %s"
	from, to := d.spot(first, seen.From), d.spot(last, seen.To)
	way := last.Sub(first).Compass()
	return fmt.Sprintf(went, party.Name, from, seen.From, to, seen.To, metres(first.Dist(last)), way)
}

// visitor returns who is meant to have gone to a place. That is whoever was sent there, if the question names a side.
func (d *Desk) visitor(c question.Clause) (ledger.Party, *ledger.Row) {
	party := c.Subject().WithSide(d.Own)
	if c.Place == nil {
		return party, nil
	}
	moves := ledger.Filter{
		Deed:  ledger.Task,
		By:    party,
		Place: c.Place,
		Tasks: slices.Concat(question.TasksOf["move"], question.TasksOf["withdraw"]),
	}
	for _, r := range d.Ledger.Select(moves, d.At) {
		if r.Task.Above == nil && r.Task.Target == c.Place.Spoken && r.Task.State(d.At).Status == event.Complete {
			return party, r
		}
	}
	return party, nil
}

func (d *Desk) arrivalOccasion(c question.Clause) *occasion {
	if d.Tracks == nil || c.Place == nil {
		return nil
	}
	party, sent := d.visitor(c)
	if sent != nil {
		return instant(sent.End.Tick, fmt.Sprintf("%s reached %s", d.doerOf(sent), c.Place.Spoken))
	}
	if visit := d.Tracks.VisitTo(c.Place, d.everyoneIn(party), d.spanOf(c)); visit.First != 0 {
		return instant(visit.FirstAt, fmt.Sprintf("%s reached %s", d.NameOf(visit.First), c.Place.Spoken))
	}
	return nil
}

// arrival says when a party got to a place, and how long it was there.
func (d *Desk) arrival(l question.Lookup) string {
	if d.Tracks == nil || l.Place == nil {
		return ""
	}
	if len(l.Places) > 0 {
		l.Place = l.Places[len(l.Places)-1]
	}
	party, sent := d.visitor(l.Clause)
	visit := d.Tracks.VisitTo(l.Place, d.everyoneIn(party), d.spanOf(l.Clause))
	var said []string
	if sent != nil {
		d.show(sent)
		said = append(said, d.course(sent))
	}
	switch {
	case visit.First == 0 && sent == nil:
		const never = "%s never got to %s; the nearest that anyone came was %s"
		return fmt.Sprintf(never, party.Name, l.Place.Spoken, metres(visit.NearestM))
	case visit.First != 0:
		first := d.nameOf(d.Person(visit.First))
		said = append(said, fmt.Sprintf("%s was the first at %s, at about %s", first, l.Place.Spoken, visit.FirstAt))
	}
	if stay := visit.Most; stay != nil && len(party.People) != 1 {
		const stayed = "most of them were there from about %s to %s, which is %s"
		said = append(said, fmt.Sprintf(stayed, stay.From, stay.To, (stay.To-stay.From).Span()))
	}
	return sentences(said)
}

// distance gives that between two places, between a party and a place or another party, or that of a party's way.
func (d *Desk) distance(l question.Lookup) string {
	party := l.Subject()
	if l.Sort == "support" && party.IsAnyone() {
		if rows := d.taskRows(tasksOf(l.Sort)); rows != nil {
			party = ledger.PartyOf(facts.Subject{Unit: rows[0].Unit})
		}
	}
	switch {
	case len(l.Places) > 1 && l.Places[0] != l.Places[1]:
		from, to := l.Places[0], l.Places[1]
		way := to.At.Sub(from.At.Vec).Compass()
		return fmt.Sprintf("%s is %s %s of %s", to.Spoken, metres(from.At.Dist(to.At.Vec)), way, from.Spoken)
	case d.Tracks == nil:
		return ""
	case l.Place != nil && !party.IsAnyone() && l.Place.Path == nil || l.Place != nil && l.Sort == "support":
		return d.distanceTo(party.WithSide(d.Own), l)
	}
	return d.routes(l)
}

func (d *Desk) distanceTo(party ledger.Party, l question.Lookup) string {
	var last geom.Vec
	var when event.Tick
	d.Tracks.Each(d.everyoneIn(party), d.spanOf(l.Clause), func(at event.Tick, fit []event.Pose) {
		last, when = ledger.Middle(fit), at
	})
	visit := d.Tracks.VisitTo(l.Place, d.everyoneIn(party), d.spanOf(l.Clause))
	const stood = "at %s, %s was %s %s of %s. The nearest that any of it came was %s"
	off, way := metres(l.Place.At.Dist(last)), last.Sub(l.Place.At.Vec).Compass()
	return fmt.Sprintf(stood, when, party.Name, off, way, l.Place.Spoken, metres(visit.NearestM))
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
	slices.Sort(speeds)
	usual := speeds[len(speeds)/2]
	return fmt.Sprintf("while it was moving, %s mostly made %.0f km/h (%.1f m/s)", party.Name, usual*kmhToMps, usual)
}

// pinned says when most of a party were pinned down, and how many.
func (d *Desk) pinned(l question.Lookup) string {
	if d.Tracks == nil {
		return ""
	}
	party := l.Subject().WithSide(d.Own)
	var worst, of int
	var worstAt, mostFor event.Tick
	d.Tracks.Each(d.membersOf(party, false), d.spanOf(l.Clause), func(at event.Tick, fit []event.Pose) {
		down := count(fit, func(p event.Pose) bool { return p.Suppression >= event.HeavySuppression })
		if down > worst {
			worst, of, worstAt = down, len(fit), at
		}
		if 2*down >= len(fit) {
			mostFor += ledger.SampleEvery
		}
	})
	if worst == 0 {
		return "nobody of " + party.Name + " was pinned down" + bounds(l.Clause, d.At)
	}
	const atWorst = "at the worst, at %s, %d of the %d who were fit in %s were pinned down"
	return narrate.Sentences(
		fmt.Sprintf(atWorst, worstAt, worst, of, party.Name),
		fmt.Sprintf("half or more were for about %s in all", mostFor.Span()),
	)
}
