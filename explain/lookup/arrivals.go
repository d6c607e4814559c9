package lookup

import (
	"cmp"
	"fmt"
	"slices"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file answers who got to a place or over a line, and when.

// sentTo lists the moves to a place that a party finished.
func (d *Desk) sentTo(party ledger.Party, place *terrain.Place) []*ledger.Row {
	return only(d.mainTasks(party), func(r *ledger.Row) bool {
		isThere := place == nil || r.Task.Target == place.Spoken
		return isAMove(r) && isThere && r.Task.State(d.At).Status == event.Complete
	})
}

func isAMove(r *ledger.Row) bool {
	return isOfSort(r, "move") || isOfSort(r, "withdraw") || isOfSort(r, "lift")
}

func (d *Desk) arrivalOccasion(c question.Clause) *occasion {
	party := c.Subject().WithSide(d.Own)
	if sent := d.sentTo(party, c.Place); sent != nil {
		return instant(sent[0].End.Tick, fmt.Sprintf("%s reached %s", d.doerOf(sent[0]), sent[0].Task.Target))
	}
	if d.Tracks == nil || c.Place == nil {
		return nil
	}
	if visit := d.Tracks.VisitTo(c.Place, d.everyoneIn(party), d.spanOf(c)); visit.First != 0 {
		return instant(visit.FirstAt, fmt.Sprintf("%s reached %s", d.NameOf(visit.First), c.Place.Spoken))
	}
	return nil
}

// gettingTo says when a party entered a place, took it or reached it, whichever the tables have.
func (d *Desk) gettingTo(l question.Lookup) string {
	party := l.By.WithSide(d.Own)
	entries := d.Ledger.Select(ledger.Filter{Deed: ledger.Entry, By: party, Place: l.Place, Span: l.Span}, d.At)
	if l.Pick == "last" || l.IsOfAll {
		return d.arrival(l)
	}
	if entries != nil && l.Place.Building != nil && l.Want != question.WantLength {
		return narrate.Sentences(d.when(entries), d.rulingOn(l.Place))
	}
	worked := d.taskRows(question.Clause{Filter: ledger.Filter{By: party, Place: l.Place, Span: l.Span}})
	worked = only(worked, func(r *ledger.Row) bool { return !isAMove(r) && r.Task.Target == l.Place.Spoken })
	return Joined(d.courses(worked), d.arrival(l), d.rulingOn(l.Place))
}

// arrival says when each unit of a party got to a place, the first first, or how near any came.
func (d *Desk) arrival(l question.Lookup) string {
	party := l.Subject().WithSide(d.Own)
	if len(l.Places) > 0 {
		l.Place = l.Places[len(l.Places)-1]
	}
	if l.Place == nil && party.Side == d.Own && !isOfVehicles(party) {
		return cmp.Or(d.courses(d.sentTo(party, nil)), d.courses(d.mainTasks(party)))
	}
	l.Place = cmp.Or(l.Place, d.Objective)
	if d.Tracks == nil || l.Place == nil {
		return ""
	}

	if l.IsOfAll || l.Pick == "last" || l.Want == question.WantCount {
		return d.muster(party, l)
	}

	var arrivals []*occasion
	for _, unit := range d.unitsIn(party) {
		isOnlyTransport := party.IsSide() && isOfVehicles(unit) && unit.People[0].Platform().Gun == "" &&
			party.Side == d.Own
		if came := d.arrivalOf(unit, l); came != nil && !isOnlyTransport {
			arrivals = append(arrivals, came)
		}
	}
	if l.Span == nil {
		d.rule(arrivals != nil)
	}
	if arrivals == nil {
		never := fmt.Sprintf("%s never got to %s", party.Name, l.Place.Spoken)
		if l.Span != nil {
			never = fmt.Sprintf("%s was not at %s then", party.Name, l.Place.Spoken)
		}
		return narrate.Sentences(never, d.furthest(l), d.setbacks(party))
	}
	slices.SortStableFunc(arrivals, func(a, b *occasion) int { return cmp.Compare(a.From, b.From) })
	var said []string
	for _, came := range arrivals[:min(len(arrivals), mostNamed/2)] {
		said = append(said, came.words)
	}
	return sentences(said)
}

// muster says how many of a party got to a lookup's place, who was the last, and who never did. The commander, who
// takes no task, is left out.
func (d *Desk) muster(party ledger.Party, l question.Lookup) string {
	everyone := only(d.everyoneIn(party), func(who *facts.Person) bool { return who.Role != "commander" })
	came := d.Tracks.Arrivals(l.Place, everyone, d.spanOf(l.Clause))
	missing := only(everyone, func(who *facts.Person) bool {
		return !slices.ContainsFunc(came, func(a ledger.Approach) bool { return a.Who == who })
	})
	d.rule(missing == nil)
	if came == nil {
		return narrate.Sentences(fmt.Sprintf("%s never got to %s", party.Name, l.Place.Spoken), d.furthest(l))
	}

	last := came[len(came)-1]
	said := []string{
		fmt.Sprintf("%d of the %d of %s got to %s fit", len(came), len(everyone), party.Name, l.Place.Spoken),
		fmt.Sprintf("the last in was %s, at about %s", d.nameOf(last.Who), last.At),
	}
	if missing != nil {
		said = append(said, "those who did not were "+namesOf(missing))
	}
	return sentences(append(said, d.rulingOn(l.Place)))
}

// arrivalOf tells when one unit got to a lookup's place, or is nil if it did not.
func (d *Desk) arrivalOf(unit ledger.Party, l question.Lookup) *occasion {
	visit := d.Tracks.VisitTo(l.Place, d.everyoneIn(unit), d.spanOf(l.Clause))
	stayed := ""
	if stay := visit.Most; stay != nil && (l.Want == question.WantLength || l.Want == question.WantWhether) {
		stayed = fmt.Sprintf(". It was there from about %s to %s", stay.From, stay.To)
	}
	if sent := d.sentTo(unit, l.Place); sent != nil && l.Span == nil {
		r := sent[0]
		d.show(r)
		const reached = "%s reached %s at %s, %s after it set out"
		words := fmt.Sprintf(reached, d.doerOf(r), l.Place.Spoken, r.End.Tick, between(r.Start(), r.End.Tick))
		return &occasion{Span: ledger.Span{From: r.End.Tick}, words: words + stayed}
	}
	if visit.First == 0 {
		return nil
	}

	words := fmt.Sprintf("%s was at %s at about %s", d.nameOf(d.Person(visit.First)), l.Place.Spoken, visit.FirstAt)
	if pose, isThere := d.FrameAt(visit.FirstAt).Pose(visit.First); isThere && l.Place.Kind != terrain.KindPoint {
		words += fmt.Sprintf(", on its %s side", l.Place.At.Toward(pose.Flat()).Compass())
	}
	for _, r := range d.mainTasks(unit) {
		if set := inPosition(r, d.At); set != nil && r.Task.Mentions(l.Place.Name) {
			const posted = ", and %s was in position at %s, %s after it set out"
			words += fmt.Sprintf(posted, d.doerOf(r), set.Tick, between(r.Start(), set.Tick))
			break
		}
	}
	return &occasion{Span: ledger.Span{From: visit.FirstAt}, words: words + stayed}
}

// furthest says who of a party came nearest to a place, or to the objective.
func (d *Desk) furthest(l question.Lookup) string {
	place := cmp.Or(l.Place, d.Objective)
	if place == nil || d.Tracks == nil {
		return ""
	}
	party := l.Subject().WithSide(d.Own)
	all := d.Tracks.Approaches(place, d.everyoneIn(party), d.spanOf(l.Clause))
	if all == nil {
		return ""
	}
	best := slices.MinFunc(all, func(a, b ledger.Approach) int {
		return cmp.Or(cmp.Compare(a.NearestM, b.NearestM), cmp.Compare(a.At, b.At))
	})
	if best.NearestM == 0 {
		return fmt.Sprintf("%s was the first into %s, at about %s", d.nameOf(best.Who), place.Spoken, best.At)
	}
	const nearest = "the nearest to %s was %s, who got to within %s of it at about %s"
	return fmt.Sprintf(nearest, place.Spoken, d.nameOf(best.Who), metres(best.NearestM), best.At)
}

// crossing says who of a party got over a line, such as wire, and when.
func (d *Desk) crossing(l question.Lookup) string {
	if l.Place == nil {
		if breaches := d.taskRows(tasksOf("breach")); breaches != nil {
			l.Place = d.targetOf(breaches[0])
		}
	}
	if l.Place == nil || l.Place.Path == nil || d.Tracks == nil || l.Place.Kind == terrain.KindWay {
		if l.Want == question.WantWhen {
			l.Want = question.WantLength // which adds how long they were there
		}
		return d.arrival(l)
	}
	party := l.Subject().WithSide(d.Own)
	over := d.Tracks.Crossings(l.Place.Path, d.everyoneIn(party), d.spanOf(l.Clause))
	d.rule(over != nil)
	if over == nil {
		return narrate.Sentences(fmt.Sprintf("nobody of %s got over %s", party.Name, l.Place.Spoken), d.furthest(l))
	}
	names := listed(over, mostNamed, func(a ledger.Approach) string { return a.Who.Name })
	const got = "%d of %s got over %s, from about %s to %s: %s"
	said := fmt.Sprintf(got, len(over), party.Name, l.Place.Spoken, over[0].At, over[len(over)-1].At, names)
	l.Place = nil
	return narrate.Sentences(said, d.furthest(l))
}
