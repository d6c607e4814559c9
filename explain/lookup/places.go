package lookup

import (
	"cmp"
	"fmt"
	"slices"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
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
	if l.IsOfAll {
		party = party.WithSide(d.Own)
	}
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
