package lookup

import (
	"cmp"
	"fmt"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file answers "how far?".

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
