package lookup

import (
	"cmp"
	"fmt"
	"slices"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file answers from where people were. During a live exercise it has little to say.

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
	if house := d.Header.Map.BuildingAt(at); house != nil {
		return "in " + house.Place.Spoken
	}
	return d.Where(at.At(d.Header.Map.Height(at)), when)
}

// spotsOf lists where a party's fit men were at a time, or all its men if none was fit.
func (d *Desk) spotsOf(party ledger.Party, at event.Tick) (fit geom.Polygon) {
	var all geom.Polygon
	frame := d.FrameAt(min(at, d.At))
	for _, who := range d.everyoneIn(party) {
		if pose, isThere := frame.Pose(who.Entity); isThere {
			all = append(all, pose.Flat())
			if pose.Health == event.Fit {
				fit = append(fit, pose.Flat())
			}
		}
	}
	if fit == nil {
		return all
	}
	return fit
}

// middleOf returns the place of whichever of a party's men was nearest to its middle.
func (d *Desk) middleOf(party ledger.Party, at event.Tick) (geom.Vec, bool) {
	spots := d.spotsOf(party, at)
	if spots == nil {
		return geom.Vec{}, false
	}
	mean := spots.Mean()
	return slices.MinFunc(spots, func(a, b geom.Vec) int { return cmp.Compare(a.Dist(mean), b.Dist(mean)) }), true
}

func (d *Desk) spotOf(party ledger.Party, at event.Tick) string {
	middle, isThere := d.middleOf(party, at)
	if !isThere {
		return "off the map"
	}
	return d.spot(middle, at)
}

// stoodAt says where a party was at a time. A side, or any party of several units, is told unit by unit.
func (d *Desk) stoodAt(party ledger.Party, at event.Tick) string {
	if d.Tracks == nil && party.Side != d.Own {
		return ""
	}
	if party.Who.Unit != nil {
		return fmt.Sprintf("at %s, %s was %s", at, party.Name, d.spotOf(party, at))
	}
	var spots []string
	for _, unit := range d.unitsIn(party) {
		unit.People = only(unit.People, party.Has)
		if spot := d.spotOf(unit, at); !slices.Contains(spots, spot) {
			spots = append(spots, spot)
		}
	}
	return fmt.Sprintf("at %s, %s stood %s", at, party.Name, listed(spots, mostNamed, asIs))
}

// whereabouts says where a party was: at a moment, or else at each place that it stopped.
func (d *Desk) whereabouts(l question.Lookup) string {
	const mostUnits = 5
	party := l.Subject()
	switch {
	case party.Side == event.Civilian:
		return d.civilians()
	case party.IsAnyone() && l.Place != nil:
		return fmt.Sprintf("%s is at grid %s", l.Place.Spoken, d.Header.Map.Grid().Reference(l.Place.At.Vec))
	case d.Tracks == nil || party.IsAnyone():
		return ""
	}

	var said []string
	within := d.spanOf(l.Clause)
	units := d.unitsIn(party)
	for _, unit := range units[:min(len(units), mostUnits)] {
		if l.At != nil || within.To-within.From <= ledger.SampleEvery {
			said = append(said, d.stoodAt(unit, within.To))
		} else {
			said = append(said, d.travels(unit, within))
		}
	}
	return sentences(said)
}

// travels lists the places at which a party stopped in a span.
func (d *Desk) travels(party ledger.Party, within ledger.Span) string {
	const most = 5
	if d.Tracks == nil {
		return d.stoodAt(party, d.At)
	}
	stays := d.Tracks.Stays(d.everyoneIn(party), within)
	if stays == nil {
		return d.stoodAt(party, within.To) + ", with nobody fit"
	}
	if len(stays) > most {
		stays = slices.Concat(stays[:most-1], stays[len(stays)-1:])
	}
	return party.Name + " was " + listed(stays, most, func(s ledger.Span) string {
		if s.To-s.From <= 2*ledger.SampleEvery {
			return fmt.Sprintf("%s at %s", d.spotOf(party, s.To), s.To)
		}
		return fmt.Sprintf("%s from %s to %s", d.spotOf(party, (s.From+s.To)/2), s.From, s.To)
	})
}

// thoseAt narrows a party to those who were ever at a place. With no place it is the whole party.
func (d *Desk) thoseAt(party ledger.Party, place *terrain.Place) ledger.Party {
	if place == nil || d.Tracks == nil || party.One() != nil {
		return party
	}
	there := ledger.Party{Name: party.Name + " at " + place.Spoken, Side: party.Side, People: []*facts.Person{}}
	reachM := ledger.BesideM(place)
	if place.Building != nil || place.Path != nil {
		reachM = 2
	}
	everyone := slices.Concat(d.membersOf(party, false), d.membersOf(party, true))
	for _, came := range d.Tracks.Approaches(place, everyone, ledger.Span{To: d.At}) {
		if came.NearestM <= reachM {
			there.People = append(there.People, came.Who)
		}
	}
	return there
}

// whoWasAt says who of either side, or of one, was ever at a place.
func (d *Desk) whoWasAt(l question.Lookup) string {
	if d.Tracks == nil {
		return ""
	}
	var said []string
	for _, side := range []event.Side{d.enemy(), d.Own} {
		if !l.By.IsAnyone() && l.By.Side != side {
			continue
		}
		party := l.By.WithSide(side)
		there := d.thoseAt(party, l.Place)
		switch {
		case len(there.People) == 0:
			said = append(said, fmt.Sprintf("nobody of %s was ever at %s", party.Name, l.Place.Spoken))
		case side == d.Own:
			l.By = party
			said = append(said, d.arrival(l))
		default:
			d.rule(true)
			said = append(said, d.forceOf(there), d.fitIn(there))
		}
	}
	return sentences(said)
}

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

// distance gives that between two places, between a party and a place or another party, or that of a party's way.
func (d *Desk) distance(l question.Lookup) string {
	party := l.Subject()
	if l.Sort == "support" {
		party = d.baseOfFire(question.Clause{Sort: l.Sort}).Or(party)
		l.Place = cmp.Or(l.Place, d.Objective)
	}
	if l.Origin != nil && l.Place != nil && l.Sort != "move" {
		l.Places = []*terrain.Place{l.Origin, l.Place}
	}
	switch {
	case len(l.Places) > 1 && l.Places[0] != l.Places[1] && l.Sort != "move":
		from, to := l.Places[0], l.Places[1]
		way := to.At.Sub(from.At.Vec).Compass()
		return fmt.Sprintf("%s is %s %s of %s", to.Spoken, metres(from.At.Dist(to.At.Vec)), way, from.Spoken)
	case d.Tracks == nil:
		return ""
	case !l.By.IsAnyone() && !l.To.IsAnyone():
		return d.apart(l)
	case l.Sort == "move" && l.Place == nil && party.Who.Unit != nil:
		return narrate.Sentences(d.covered(party, d.spanOf(l.Clause)), d.routes(l))
	case l.Sort == "move" || l.Place != nil && l.Place.Kind == terrain.KindRoute:
		return d.routes(l)
	case l.Topic == "task" && l.Sort == "assault":
		return narrate.Sentences(d.groundOf(d.taskRows(l.Clause)), d.furthest(l))
	case l.Place != nil && (l.Sort == "support" || l.At != nil || l.Topic == "" && party.People != nil):
		return d.distanceTo(party.WithSide(d.Own), l)
	case l.Place != nil || l.Topic == "reach" || l.Sort == "assault" || l.Topic == "":
		return d.furthest(l)
	}
	return d.routes(l)
}

// covered says how far the middle man of a party went in a span.
func (d *Desk) covered(party ledger.Party, within ledger.Span) string {
	var walks []float64
	for _, who := range d.everyoneIn(party) {
		var track geom.Path
		d.Tracks.Each([]*facts.Person{who}, within, func(_ event.Tick, fit []event.Pose) {
			track = append(track, fit[0].Flat())
		})
		walks = append(walks, track.Len())
	}
	if walks == nil {
		return ""
	}
	return fmt.Sprintf("in all, %s covered about %s", party.Name, metres(median(walks)))
}

// closest says how near the fit men of two parties ever came to each other.
func (d *Desk) closest(one, other ledger.Party) string {
	nearestM, when := float64(terrain.MaxSizeM), event.Tick(0)
	others := d.everyoneIn(other)
	d.Tracks.Each(d.everyoneIn(one), ledger.Span{To: d.At}, func(at event.Tick, these []event.Pose) {
		d.Tracks.Each(others, ledger.Span{From: at, To: at}, func(_ event.Tick, those []event.Pose) {
			for _, this := range these {
				for _, that := range those {
					if this.Flat().Within(that.Flat(), nearestM) {
						nearestM, when = this.Flat().Dist(that.Flat()), at
					}
				}
			}
		})
	})
	return fmt.Sprintf(
		"the closest that %s came to %s was %s, at about %s",
		one.Name,
		other.Name,
		metres(nearestM),
		when,
	)
}

// distanceTo gives how far a party was from a place, once it was in position unless a time is asked.
func (d *Desk) distanceTo(party ledger.Party, l question.Lookup) string {
	at := d.spanOf(l.Clause).To
	for _, r := range d.mainTasks(party) {
		if set := inPosition(r, at); set != nil && l.At == nil && l.Span == nil {
			at = set.Tick
		}
	}
	middle, _ := d.middleOf(party, at)
	off := middle.Sub(l.Place.At.Vec)
	const stood = "%s, which is %s %s of %s"
	return fmt.Sprintf(stood, d.stoodAt(party, at), metres(off.Len()), off.Compass(), l.Place.Spoken)
}

// apart gives the distance between two parties.
func (d *Desk) apart(l question.Lookup) string {
	at := d.spanOf(l.Clause).To
	if l.Span != nil && l.Link != question.Before {
		at = l.Span.From
	}
	one, hasOne := d.middleOf(l.By, at)
	other, hasOther := d.middleOf(l.To, at)
	if !hasOne || !hasOther {
		return ""
	}
	said := fmt.Sprintf("at %s, %s was %s from %s", at, l.By.Name, metres(one.Dist(other)), l.To.Name)
	if l.At != nil || l.Span != nil {
		return said
	}
	return narrate.Sentences(d.closest(l.By, l.To), d.ranges(d.rows(shotsBy(l.By))))
}
