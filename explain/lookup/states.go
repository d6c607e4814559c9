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

// This file answers about how things stood: the result, strength, weapons and ammunition.

func (d *Desk) outcome(l question.Lookup) string {
	said := []string{"the mission was not over at " + d.At.String()}
	if d.isOver() {
		end := d.End.Body.(*event.End)
		d.Cite(d.End)
		said[0] = fmt.Sprintf("it ended in %s at %s, because %s", end.Outcome, d.End.Tick, end.Reason)
		if spare := d.Header.TimeLimit - d.End.Tick/event.Second*event.Second; spare > 0 {
			said = append(said, fmt.Sprintf("that was %s inside the limit of %s", spare.Span(), d.Header.TimeLimit))
		}
	}
	if ruling := d.rulingOn(l.Place); ruling != "" {
		return sentences(slices.Insert(said, 0, ruling))
	}

	var rulings []string
	for _, o := range d.Header.ObjectivesAfter(d.Radio.Until(d.At)) {
		rulings = append(rulings, d.ruling(o))
	}
	if l.Topic == "clock" || l.Want == question.WantLength || l.Want == question.WantWhen {
		d.aside(sentences(rulings))
		return sentences(said)
	}
	return sentences(append(said, rulings...))
}

func (d *Desk) ruling(o scenario.Objective) string {
	name := text.Quote(o.Name)
	if o.Optional {
		name += ", which was optional,"
	}
	for _, e := range slices.Backward(d.Objectives.Until(d.At)) {
		ruled := e.Body.(*event.Objective)
		if ruled.Name != o.Name {
			continue
		}
		d.Cite(e)
		switch {
		case ruled.Met && o.IsLimit():
			return name + " was met to the end"
		case ruled.Met:
			return fmt.Sprintf("%s was met at %s", name, e.Tick)
		}
		return fmt.Sprintf("%s was not met: %s", name, ruled.Reason)
	}
	return name + " was still open"
}

// objectiveAt returns the objective that is about a place, or nil.
func (d *Desk) objectiveAt(place *terrain.Place) *scenario.Objective {
	for _, o := range d.Header.ObjectivesAfter(d.Radio.Until(d.At)) {
		goal, err := o.Place.On(d.Header.Map)
		if place != nil && o.Place != (scenario.Location{}) && err == nil && goal.Dist(place.At.Vec) < 1 {
			return &o
		}
	}
	return nil
}

// rulingOn says how the objective for a place went, or is empty if it has none.
func (d *Desk) rulingOn(place *terrain.Place) string {
	if o := d.objectiveAt(place); o != nil {
		return d.ruling(*o)
	}
	return ""
}

// strength says how many a party had and has. With none it gives both sides'.
func (d *Desk) strength(l question.Lookup) string {
	party := l.Subject()
	switch {
	case d.Tracks == nil && party.Side != d.Own && !party.IsAnyone():
		return ""
	case l.Means != nil:
		return d.kit(l)
	case party.One() != nil && !party.One().IsVehicle():
		said := d.stateOf(party)
		d.verdict = "" // it would be to "was he hit?", and this asks the opposite
		return said
	case party.IsAnyone() && l.Place != nil:
		return d.whoWasAt(l)
	case party.IsAnyone() && l.Topic == "strength" && d.Tracks != nil:
		return d.odds(l)
	case l.IsBreakdown:
		var said []string
		for _, unit := range d.unitsIn(party.WithSide(d.Own)) {
			said = append(said, d.fitIn(unit))
		}
		return sentences(said)
	}

	party = d.thoseAt(party.WithSide(d.Own), l.Place)
	people := d.membersOf(party, false)
	switch fit := d.fitOf(people); {
	case people == nil:
		return cmp.Or(d.vehiclesOf(party), "there was nobody of "+party.Name)
	case l.Topic != "left":
		return narrate.Sentences(d.forceOf(party), d.fitIn(party), d.vehiclesOf(party))
	case len(fit) > 0 && (len(fit) <= mostNamed || l.Want == question.WantWho):
		return narrate.Sentences(d.fitIn(party), "they were "+namesOf(fit), d.vehiclesOf(party))
	}
	return narrate.Sentences(d.fitIn(party), d.vehiclesOf(party))
}

// stateOf says whether one man came through.
func (d *Desk) stateOf(man ledger.Party) string {
	if hit := d.rows(lossesOf(man)); hit != nil {
		return d.fateOf(question.Lookup{}, hit[0])
	}
	if gaveUp := man.One().Surrender(d.At); gaveUp != nil {
		return fmt.Sprintf("%s was not hit, and surrendered at %s", man.Name, gaveUp.Tick)
	}
	return narrate.Sentences(man.Name+" was not hit", d.stoodAt(man, d.At))
}

func namesOf(people []*facts.Person) string {
	const most = 12
	return listed(people, most, func(who *facts.Person) string { return who.Name })
}

func (d *Desk) odds(question.Lookup) string {
	ours, theirs := ledger.SideParty(d.Own), ledger.SideParty(d.enemy())
	we, they := len(d.membersOf(ours, false)), len(d.membersOf(theirs, false))
	odds := fmt.Sprintf("%.1f to 1 for us", float64(we)/float64(max(1, they)))
	if they > we {
		odds = fmt.Sprintf("%.1f to 1 against us", float64(they)/float64(max(1, we)))
	}
	d.aside(narrate.Sentences(d.forceOf(ours), d.forceOf(theirs)))
	said := fmt.Sprintf("we were %d against the enemy's %d, which is %s", we, they, odds)
	return narrate.Sentences(said, d.vehiclesOf(ours), d.vehiclesOf(theirs))
}

// forceOf gives a party's men by their units, and its machine guns.
func (d *Desk) forceOf(party ledger.Party) string {
	people := d.membersOf(party, false)
	var rows []*ledger.Row
	for _, who := range people {
		rows = append(rows, &ledger.Row{By: who})
	}
	said := fmt.Sprintf("%s had %s", party.Name, text.Count(len(people), "soldier"))
	if party.Side == event.Civilian {
		return fmt.Sprintf("there were %d civilians", len(people))
	}
	if units := groupBy(rows, func(r *ledger.Row) string { return r.By.Unit.Top().Name }); len(units) > 1 {
		said += ", in " + counted(units, mostNamed)
	}
	return said + ", with " + text.Count(count(people, (*facts.Person).HasAutomatic), "machine gun")
}

func (d *Desk) fitIn(party ledger.Party) string {
	s := facts.StrengthOf(d.everyoneIn(party), d.At)
	said := fmt.Sprintf("%s had %d of %d fit at %s", party.Name, s.Fit(), s.Total, d.At)
	switch {
	case s.Fit() == s.Total:
		return said
	case s.Surrendered > 0:
		return fmt.Sprintf(
			"%s, with %d killed, %d wounded and %d surrendered",
			said,
			s.Killed,
			s.Wounded,
			s.Surrendered,
		)
	}
	return fmt.Sprintf("%s, with %d killed and %d wounded", said, s.Killed, s.Wounded)
}

// vehiclesOf lists a party's, or is empty if it has none.
func (d *Desk) vehiclesOf(party ledger.Party) string {
	vehicles := d.membersOf(party, true)
	if vehicles == nil {
		return ""
	}
	if vehicle := party.One(); vehicle != nil {
		aboard := count(d.FrameAt(d.At).Poses, func(p event.Pose) bool { return p.Carrier == vehicle.Entity })
		load := fmt.Sprintf("%s had %s aboard at %s", vehicle.Name, text.Count(aboard, "soldier"), d.At)
		if hit := d.rows(lossesOf(party)); hit != nil {
			return narrate.Sentences(d.when(hit), load)
		}
		return load + ", and could still move"
	}
	const had = "%s had %s (%s), of which %d could still move"
	whole := facts.StrengthOf(vehicles, d.At).Fit()
	return fmt.Sprintf(had, party.Name, text.Count(len(vehicles), "vehicle"), namesOf(vehicles), whole)
}

// kit says who of a party had a sort of weapon, and what he fired. With no sort it lists the weapons and the sights.
func (d *Desk) kit(l question.Lookup) string {
	party := d.thoseAt(l.Subject().WithSide(d.Own), l.Place)
	members := slices.Concat(d.membersOf(party, false), d.membersOf(party, true))
	if l.Means == nil {
		return d.equipment(party, members)
	}
	fired := shotsBy(party)
	fired.Means = l.Means
	use := d.denial(fired)
	if shots := d.rows(fired); shots != nil {
		use = d.shots(fired, shots)
	}
	if !isDirect(l.Means) {
		return narrate.Sentences(use, d.plannedFires(l))
	}

	armed := only(members, func(who *facts.Person) bool {
		return slices.ContainsFunc(
			d.Ledger.ArmsOf(who),
			func(m ledger.Means) bool { return slices.Contains(l.Means, m) },
		)
	})
	d.rule(armed != nil)
	if armed == nil {
		return fmt.Sprintf("%s had no %s", party.Name, meansWords(l.Means))
	}
	had := fmt.Sprintf("%s had %s, with %s", party.Name, text.Count(len(armed), string(l.Means[0])), namesOf(armed))
	return narrate.Sentences(had, use)
}

func (d *Desk) equipment(party ledger.Party, members []*facts.Person) string {
	var items []*ledger.Row
	for _, who := range members {
		for _, name := range slices.Concat([]string{who.Weapon, who.HeavyWeapon}, who.Sensors) {
			items = append(items, &ledger.Row{Weapon: name})
		}
	}
	kinds := groupBy(items, func(r *ledger.Row) string { return r.Weapon })
	said := fmt.Sprintf("%s had %s", party.Name, counted(kinds, mostNamed))
	seen := question.Clause{Topic: "see", Filter: ledger.Filter{Deed: ledger.Sighting, By: party}}
	if rows := d.rows(seen); rows != nil {
		return narrate.Sentences(said, d.sightings(question.Lookup{Clause: seen}, rows))
	}
	return said
}

// ammunition says what a party had left.
func (d *Desk) ammunition(l question.Lookup) string {
	party := l.Subject().WithSide(d.Own)
	if l.IsBreakdown || l.GroupBy != "" && l.GroupBy != "soldier" {
		var said []string
		for _, unit := range d.unitsIn(party) {
			said = append(said, d.stocksOf(unit, l.Means))
		}
		return sentences(said)
	}
	if l.Means != nil && !isDirect(l.Means) && !onlyLobs(party) {
		if isLobbed(l.Means) { // any unit may call on the side's mortars
			party = ledger.SideParty(party.Side)
			l.By = party
		}
		left := d.stocksOf(party, l.Means)
		if left == "" && isLobbed(l.Means) {
			left = cmp.Or(d.allotments(party, l.Means[0]), "what a battery off the map had is not recorded")
		}
		return narrate.Sentences(left, d.kit(l))
	}
	if reports := d.shortages(party); reports != nil {
		return narrate.Sentences(d.stocksOf(party, l.Means), d.wentShort(reports))
	}
	return d.stocksOf(party, l.Means)
}

// stocksOf gives a party's rounds for some sorts of weapon, or for all. It is empty if it has none of those sorts.
func (d *Desk) stocksOf(party ledger.Party, means []ledger.Means) string {
	members := slices.Concat(d.membersOf(party, false), d.membersOf(party, true))
	var stocks []string
	for _, s := range slices.Concat(facts.StocksOf(members, d.At), d.HeavyStocksOf(members, d.At)) {
		if means == nil || slices.Contains(means, d.Ledger.MeansOf(s.Weapon, members[0])) {
			stocks = append(stocks, fmt.Sprintf("%d of %d %s rounds (%s)", s.Left, s.Issued, s.Weapon, s.State()))
		}
	}
	switch {
	case stocks == nil && means == nil:
		return party.Name + " had no ammunition to begin with"
	case stocks == nil:
		return ""
	}
	return fmt.Sprintf("at %s, %s had %s", d.At, party.Name, text.List(stocks, "and"))
}

func (d *Desk) shortages(party ledger.Party) []*ledger.Row {
	return d.messagesOf(party, func(m *event.Radio) bool {
		return m.Claim != nil && !m.Claim.Sitrep && len(m.Claim.Ammunition) > 0 ||
			m.Claim == nil && strings.Contains(m.Text, " on ammunition")
	})
}

func (d *Desk) wentShort(reports []*ledger.Row) string {
	d.show(reports...)
	return listed(reports, mostNamed, func(r *ledger.Row) string {
		m := r.Event.Body.(*event.Radio)
		state := strings.TrimSuffix(strings.TrimPrefix(m.Text, "Our "), " on ammunition.")
		return fmt.Sprintf("%s's %s at %s", m.From, strings.Replace(state, " are ", " went ", 1), r.Start())
	})
}

// shortage says who reported being short of ammunition, and who had none left.
func (d *Desk) shortage(l question.Lookup) string {
	party := l.Subject().WithSide(d.Own)
	short := "no unit reported that it was red or black on ammunition"
	reports := d.shortages(party)
	if reports != nil {
		short = d.wentShort(reports)
	}
	dry := only(d.fitOf(d.everyoneIn(party)), func(who *facts.Person) bool {
		return who.Ammo > 0 && who.Rounds(d.At) <= 0
	})
	ranOut := "nobody was right out"
	if dry != nil {
		ranOut = namesOf(dry) + " had none left"
	}
	return narrate.Sentences(short, ranOut, d.stocksOf(party, nil))
}

func (d *Desk) ace(l question.Lookup) string {
	party := l.Subject().WithSide(d.Own)
	return narrate.Sentences(d.stocksOf(party, nil), d.fitIn(party))
}

// intelligence sets what the order said of the enemy beside what he had.
func (d *Desk) intelligence(question.Lookup) string {
	if d.Tracks == nil {
		return ""
	}
	expected := listed(d.Header.Suspected, mostNamed, func(s scenario.Suspect) string {
		return fmt.Sprintf("%s at %s", strings.TrimSpace(fmt.Sprint(s.Strength(), " ", s.Type)), s.Location)
	})
	theirs := ledger.SideParty(event.Red)
	var posts []string
	for _, unit := range d.unitsIn(theirs) {
		posts = append(
			posts,
			fmt.Sprintf("%d of %s %s", len(unit.People), unit.Who.Unit.Name, d.spotOf(unit, event.Second)),
		)
	}
	return narrate.Sentences(
		"the order expected "+cmp.Or(expected, "nobody"),
		fmt.Sprintf("he had %d: %s", len(d.membersOf(theirs, false)), text.List(posts, "and")),
	)
}

// expectation sets what the order expected of the enemy beside what he meant to do.
func (d *Desk) expectation(l question.Lookup) string {
	l.By = ledger.SideParty(event.Red)
	return narrate.Sentences(
		"as his likely course, "+d.Header.ParagraphPart("Enemy's likely course"),
		"as his most dangerous, "+d.Header.ParagraphPart("Enemy's most dangerous course"),
		"his own plan: "+d.plan(l),
		d.record(l.By),
	)
}

func (d *Desk) weather(question.Lookup) string {
	return d.Header.SkyIn(d.Weather(d.Header.Weather, d.At), d.At).String()
}
