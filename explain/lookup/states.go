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
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
)

// This file answers about how things stood: the result, strength, ammunition and the radio.

func (d *Desk) outcome(question.Lookup) string {
	var said []string
	if !d.isOver() {
		said = append(said, "the mission was not over at "+d.At.String())
	} else {
		end := d.End.Body.(*event.End)
		d.Cite(d.End)
		said = append(said, fmt.Sprintf("it ended in %s at %s, because %s", end.Outcome, d.End.Tick, end.Reason))
		if spare := d.Header.TimeLimit - d.End.Tick; spare > 0 {
			said = append(said, fmt.Sprintf("that was %s inside the limit of %s", spare.Span(), d.Header.TimeLimit))
		}
	}
	for _, o := range d.Header.ObjectivesAfter(d.Radio.Until(d.At)) {
		said = append(said, d.ruling(o))
	}
	return sentences(said)
}

func (d *Desk) ruling(o scenario.Objective) string {
	for _, e := range slices.Backward(d.Objectives.Until(d.At)) {
		if ruled := e.Body.(*event.Objective); ruled.Name == o.Name {
			d.Cite(e)
			if ruled.Met && e.Tick < event.Second { // it is a limit, which holds until it is broken
				return text.Quote(o.Name) + " was kept to"
			}
			if ruled.Met {
				return fmt.Sprintf("%s was met at %s", text.Quote(o.Name), e.Tick)
			}
			return fmt.Sprintf("%s was not met: %s", text.Quote(o.Name), ruled.Reason)
		}
	}
	return text.Quote(o.Name) + " was still open"
}

// rulingOn says how the objective for a place went, or is empty if it has none.
func (d *Desk) rulingOn(place *terrain.Place) string {
	for _, o := range d.Header.ObjectivesAfter(d.Radio.Until(d.At)) {
		goal, err := o.Place.On(d.Header.Map)
		if place != nil && o.Place != (scenario.Location{}) && err == nil && goal.Dist(place.At.Vec) == 0 {
			return d.ruling(o)
		}
	}
	return ""
}

// strength says how many a party had and has. With none it gives both sides', and the odds.
func (d *Desk) strength(l question.Lookup) string {
	party := l.Subject()
	switch {
	case d.Tracks == nil && party.Side != d.Own && !party.IsAnyone():
		return ""
	case l.Rival != nil:
		return narrate.Sentences(d.strengthOf(party, l), d.strengthOf(l.Rival.Subject(), l))
	case l.Topic == "strength" && (party.IsAnyone() || party.IsSide() && l.Place == nil):
		ours, theirs := ledger.SideParty(d.Own), ledger.SideParty(d.enemy())
		odds := float64(len(d.membersOf(theirs, false))) / float64(max(1, len(d.membersOf(ours, false))))
		said := []string{
			d.strengthOf(ours, l),
			d.strengthOf(theirs, l),
			fmt.Sprintf("that is %.1f of them to each of us", odds),
		}
		if party.Side == d.enemy() {
			said[0], said[1] = said[1], said[0]
		}
		return sentences(said)
	}
	return d.strengthOf(party.WithSide(d.Own), l)
}

func (d *Desk) strengthOf(party ledger.Party, l question.Lookup) string {
	people, vehicles := d.membersOf(party, false), d.membersOf(party, true)
	name := party.Name
	if l.Place != nil && d.Tracks != nil {
		wasNeverThere := func(who *facts.Person) bool {
			return d.Tracks.VisitTo(l.Place, []*facts.Person{who}, ledger.Span{To: d.At}).NearestM > 20
		}
		people, vehicles = slices.DeleteFunc(people, wasNeverThere), slices.DeleteFunc(vehicles, wasNeverThere)
		name += " at " + l.Place.Spoken
	}

	s := facts.StrengthOf(people, d.At)
	said := []string{fmt.Sprintf("%s had %s", name, text.Count(s.Total, "soldier"))}
	switch {
	case len(people) == 0 && len(vehicles) > 0:
		said = nil
	case l.Topic == "left":
		said[0] = fmt.Sprintf("%s had %d of %d fit at %s%s", name, s.Fit(), s.Total, d.At, lossesIn(s))
		isOut := func(who *facts.Person) bool { return facts.StrengthOf([]*facts.Person{who}, d.At).Fit() == 0 }
		if fit := slices.DeleteFunc(slices.Clone(people), isOut); len(fit) > 0 && len(fit) <= mostNamed {
			said = append(said, "they were "+listed(fit, mostNamed, func(who *facts.Person) string { return who.Name }))
		}
	case len(people) > 0:
		said[0] += d.compositionOf(people)
		said = append(said, fmt.Sprintf("%d were fit at %s%s", s.Fit(), d.At, lossesIn(s)))
	}
	if len(vehicles) > 0 {
		whole := facts.StrengthOf(vehicles, d.At).Fit()
		names := listed(vehicles, mostNamed, func(who *facts.Person) string { return who.Name })
		const had = "%s had %s (%s), of which %d could still move"
		said = append(said, fmt.Sprintf(had, party.Name, text.Count(len(vehicles), "vehicle"), names, whole))
	}
	return sentences(said)
}

func lossesIn(s facts.Strength) string {
	switch {
	case s.Fit() == s.Total:
		return ""
	case s.Surrendered > 0:
		return fmt.Sprintf(", with %d killed, %d wounded and %d surrendered", s.Killed, s.Wounded, s.Surrendered)
	}
	return fmt.Sprintf(", with %d killed and %d wounded", s.Killed, s.Wounded)
}

// compositionOf gives some people's units and their machine guns, or their names if they are few.
func (d *Desk) compositionOf(people []*facts.Person) string {
	const aFew = 5
	if len(people) <= aFew {
		return ": " + listed(people, aFew, func(who *facts.Person) string { return who.Name })
	}
	var rows []*ledger.Row
	guns := 0
	for _, who := range people {
		rows = append(rows, &ledger.Row{By: who})
		if who.HasAutomatic() {
			guns++
		}
	}
	units := groupBy(rows, func(r *ledger.Row) string { return r.By.Unit.Top().Name })
	return fmt.Sprintf(" (%s), with %s", counted(units, mostNamed), text.Count(guns, "machine gun"))
}

// ammunition says what a party had left, and when it first reported that it was short.
func (d *Desk) ammunition(l question.Lookup) string {
	party := l.Subject().WithSide(d.Own)
	members := slices.Concat(d.membersOf(party, false), d.membersOf(party, true))
	var stocks []string
	for _, s := range slices.Concat(facts.StocksOf(members, d.At), d.HeavyStocksOf(members, d.At)) {
		stocks = append(stocks, fmt.Sprintf("%d of %d %s rounds (%s)", s.Left, s.Issued, s.Weapon, s.State()))
	}
	if stocks == nil {
		return party.Name + " had no ammunition to begin with"
	}
	left := fmt.Sprintf("at %s, %s had %s", d.At, party.Name, text.List(stocks, "and"))

	reports := d.Ledger.Select(ledger.Filter{Deed: ledger.Message, By: party, Keep: func(r *ledger.Row) bool {
		m := r.Event.Body.(*event.Radio)
		return m.Claim != nil && !m.Claim.Sitrep && len(m.Claim.Ammunition) > 0
	}}, d.At)
	d.show(reports...)
	short := "no unit reported that it was red or black on ammunition"
	if reports != nil {
		short = d.quotes(reports)
	}
	if l.Topic != "dry" && reports == nil {
		return left
	}
	if l.Topic != "dry" {
		return narrate.Sentences(left, short)
	}

	dry := slices.DeleteFunc(members, func(who *facts.Person) bool {
		return who.Ammo == 0 || who.Rounds(d.At) > 0 || who.Health(d.At) != event.Fit
	})
	ranOut := "nobody was right out"
	if len(dry) > 0 {
		ranOut = listed(dry, mostNamed, func(who *facts.Person) string { return who.Name }) + " had none left"
	}
	return narrate.Sentences(short, ranOut, left)
}

func (d *Desk) quotes(messages []*ledger.Row) string {
	const most = 4
	var said []string
	for _, r := range messages[:min(len(messages), most)] {
		said = append(said, fmt.Sprintf("At %s, %s", r.Start(), d.deed(r)))
	}
	if len(messages) > most {
		said = append(said, fmt.Sprintf("There were %d more", len(messages)-most))
	}
	return sentences(said)
}

func (d *Desk) messages(l question.Lookup) string {
	party := l.By.WithSide(d.Own)
	having := func(from ledger.Party, holds func(*event.Radio) bool) []*ledger.Row {
		keep := func(r *ledger.Row) bool { return holds(r.Event.Body.(*event.Radio)) }
		return d.Ledger.Select(ledger.Filter{Deed: ledger.Message, By: from, Span: l.Span, Keep: keep}, d.At)
	}
	switch l.Topic {
	case "sitrep":
		ours := ledger.SideParty(d.Own)
		asked := having(ours, func(m *event.Radio) bool { return m.Claim != nil && m.Claim.AsksForSitrep })
		sent := having(ours, func(m *event.Radio) bool { return m.Claim != nil && m.Claim.Sitrep })
		d.show(slices.Concat(asked, sent)...)
		if sent == nil {
			return narrate.Sentences("no sitrep was sent", d.quotes(asked))
		}
		return d.quotes(slices.Concat(asked, sent))
	case "help":
		calls := having(party, func(m *event.Radio) bool { return strings.HasPrefix(m.Text, "We need help") })
		sent := ledger.Filter{Deed: ledger.Task, By: ledger.SideParty(party.Side), Tasks: []string{"reinforce"}}
		came := d.Ledger.Select(sent, d.At)
		d.show(slices.Concat(calls, came)...)
		said := []string{cmp.Or(d.quotes(calls), party.Name+" did not call for help"), "nobody was sent to reinforce"}
		if came != nil {
			said[1] = d.course(came[0])
		}
		return sentences(said)
	}

	rows := having(party, func(m *event.Radio) bool {
		isNews := m.Kind != event.RadioReadBack && (l.Place == nil || strings.Contains(m.Text, l.Place.Name))
		return isNews && (l.To.One() == nil || strings.Contains(m.Text, l.To.One().Name))
	})
	if len(rows) == 0 {
		return party.Name + " sent no such message" + bounds(l.Clause, d.At)
	}
	if l.Pick == "last" {
		slices.Reverse(rows)
	}
	d.show(rows...)
	return d.quotes(rows)
}
