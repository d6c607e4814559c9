package lookup

import (
	"cmp"
	"fmt"
	"slices"

	"hotwash/explain/ledger"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// This file tells the story of the fight, or of a unit, a place or a span in it.

// beat is one sentence of a story. Those of least weight are left out first.
type beat struct {
	at     event.Tick
	words  string
	weight int
}

const (
	slight = iota
	usual
	weighty
)

func (d *Desk) story(l question.Lookup) string {
	party := l.Subject()
	switch {
	case party.One() != nil:
		return d.life(party, l)
	case party.Side == event.Civilian:
		return d.civilians()
	case party.IsSide() && party.Side == d.Own:
		party = ledger.Party{}
	case party.Side == d.enemy() && l.Place != nil:
		party, l.Place = d.thoseAt(party, l.Place), nil
	}
	if l.Sort != "" && l.Span == nil && l.Sort != "assault" && l.Sort != "defend" && l.Sort != "ambush" {
		episode := tasksOf(l.Sort)
		episode.IsCrossing = l.IsCrossing
		if when := d.occasionOf(episode); when != nil {
			l.Span = &when.Span
		}
	}

	said := d.opening(party, l)
	beats := d.beatsOf(party, l)
	for _, b := range beats {
		said = append(said, fmt.Sprintf("at %s, %s", b.at, b.words))
	}
	l.By, l.At = party, nil
	if beats == nil {
		said = append(said, "nothing of note happened"+bounds(l.Clause, d.At), d.haltWords(d.haltsMeant(l)))
	} else if party.Who.Unit != nil && l.Span != nil {
		said = append(said, d.haltWords(only(d.haltsMeant(l), func(h halt) bool { return h.To == d.At })))
	}
	if l.Span == nil && l.Place == nil {
		said = append(said, d.record(party.WithSide(d.Own)))
	} else if l.Place == nil {
		said = append(said, d.fireIn(party, l.Span))
	}
	return sentences(said)
}

// fireIn says how much a party, or each side, fired in a span.
func (d *Desk) fireIn(party ledger.Party, span *ledger.Span) string {
	ours, theirs := shotsBy(party.WithSide(d.Own)), shotsBy(ledger.SideParty(enemyOf(party.WithSide(d.Own).Side)))
	ours.Span, theirs.Span = span, span
	const fired = "in that time %s fired %s, and %s %d"
	return fmt.Sprintf(fired, ours.By.Name, text.Count(len(d.rows(ours)), "round"), theirs.By.Name, len(d.rows(theirs)))
}

// opening says what a unit was in the middle of when a story begins, or that it never had anything to do.
func (d *Desk) opening(party ledger.Party, l question.Lookup) []string {
	from := d.spanOf(l.Clause).From
	if party.Who.Unit == nil {
		return nil
	}
	if d.ordersTo(party) == nil && party.Who.Unit.Duty(d.At) == nil {
		return []string{party.Name + " was given no orders", d.travels(party, d.spanOf(l.Clause))}
	}
	if duty := party.Who.Unit.Duty(from); duty != nil && from > 0 && !duty.State(from).Status.Ended() {
		return []string{fmt.Sprintf("%s, %s", d.stoodAt(party, from), duty.Root().Doing)}
	}
	return nil
}

// beatsOf returns the weightiest few of a story's, in order of time.
func (d *Desk) beatsOf(party ledger.Party, l question.Lookup) []beat {
	const most = 10
	beats := slices.Concat(d.taskBeats(party, l.Clause), d.fightBeats(party, l.Clause), d.lossBeats(party, l.Clause))
	if d.isOver() && party.IsAnyone() && l.Place == nil {
		end := d.End.Body.(*event.End)
		beats = append(beats, beat{d.End.Tick, fmt.Sprintf("it ended in %s: %s", end.Outcome, end.Reason), weighty + 2})
	}
	beats = only(beats, func(b beat) bool { return d.spanOf(l.Clause).Holds(b.at) })
	slices.SortStableFunc(beats, func(a, b beat) int { return b.weight - a.weight })
	beats = beats[:min(len(beats), most)]
	slices.SortStableFunc(beats, func(a, b beat) int { return cmp.Compare(a.at, b.at) })
	return beats
}

// doing says what a unit or a man was doing at a moment, and why. With no moment it is the story.
func (d *Desk) doing(l question.Lookup) string {
	party := l.Subject()
	at := d.At
	if l.Anchor != nil && l.Anchor.Deed == ledger.Casualty && l.Span != nil {
		at = l.Span.From - 1
	} else if l.At == nil || party.Who.Unit == nil || d.isOver() {
		return d.story(l)
	}

	then := d.then(at)
	words, _ := then.WhyUnit(party.Who.Unit)
	if party.Who.Person != nil {
		words, _ = then.WhyPerson(party.Who.Person)
	}
	d.Evidence = append(d.Evidence, then.Evidence...)
	return fmt.Sprintf(`at %s, %s was %s, and would have said "%s"`, at, party.Name, d.spotOf(party, at), words)
}

func (d *Desk) taskBeats(party ledger.Party, c question.Clause) (beats []beat) {
	within := d.spanOf(c)
	tasks := d.mainTasks(party)
	if c.Place != nil { // it may have been taken as one step of a task
		attack := tasksOf("assault")
		attack.By, attack.Place = party, c.Place
		tasks = append(tasks, only(d.taskRows(attack), func(r *ledger.Row) bool { return r.Task.Above != nil })...)
	}
	for _, r := range tasks {
		isStanding := slices.Contains(question.TasksOf["defend"], r.Task.Name)
		weight := usual
		switch {
		case c.Place != nil && !r.Task.Mentions(c.Place.Name) || party.IsAnyone() && isStanding && r.Side != d.Own:
			continue
		case isOfTaking(r):
			weight = weighty
		case party.IsAnyone() && (r.Side != d.Own || slices.Contains(question.TasksOf["move"], r.Task.Name)):
			weight = slight
		}

		d.Cite(r.Event)
		began := beat{r.Start(), d.deed(r) + d.drillBehind(r), weight}
		if set := inPosition(r, d.At); set != nil && within.Holds(r.Start()) && within.Holds(set.Tick) {
			began.words += ", and was in position at " + set.Tick.String()
		} else if set != nil {
			beats = append(
				beats,
				beat{set.Tick, fmt.Sprintf("%s was in position, %s", d.doerOf(r), r.Task.Doing), usual},
			)
		}
		switch state := r.Task.State(d.At); {
		case state.Status == event.Complete && within.Holds(r.Start()) && within.Holds(r.End.Tick):
			began.words += ", and finished at " + r.End.Tick.String()
		case state.Status == event.Complete:
			beats = append(beats, beat{r.End.Tick, fmt.Sprintf("%s finished %s", d.doerOf(r), r.Task.Doing), weight})
		case state.Status == event.Abandoned:
			words := fmt.Sprintf("%s gave up %s, because %s", d.doerOf(r), r.Task.Doing, state.Reason)
			beats = append(beats, beat{r.End.Tick, words, weight + 1})
		}
		beats = slices.Concat(beats, []beat{began}, d.stepBeats(r, party, c))
	}
	return beats
}

// stepBeats has the steps of a task, if the story is of one unit in one span.
func (d *Desk) stepBeats(r *ledger.Row, party ledger.Party, c question.Clause) (beats []beat) {
	if party.People == nil || c.Span == nil {
		return nil
	}
	for _, step := range r.Task.Steps {
		if started := step.State(d.At).Started; started != nil && started.Tick > r.Start()+event.Second {
			beats = append(beats, beat{started.Tick, "it began " + step.Doing, slight})
		}
	}
	return beats
}

// fightBeats has the first sighting, the first shot of each sort, and the first man into each building.
func (d *Desk) fightBeats(party ledger.Party, c question.Clause) (beats []beat) {
	firsts := func(f ledger.Filter, weight int, key func(*ledger.Row) string, word func(group) string) {
		f.Place = c.Place
		for _, g := range groupBy(d.Ledger.Select(f, d.At), key) {
			d.Cite(g.rows[0].Event)
			beats = append(beats, beat{g.rows[0].Start(), word(g), weight})
		}
	}
	plainly := func(g group) string { return d.deed(g.rows[0]) }

	seen := ledger.Filter{Deed: ledger.Sighting, By: party.WithSide(d.Own)}
	seen.Also(func(r *ledger.Row) bool { return !r.Heard })
	firsts(seen, weighty, func(*ledger.Row) string { return "first" }, plainly)
	firsts(ledger.Filter{Deed: ledger.Shot, By: party}, usual, func(r *ledger.Row) string {
		switch {
		case r.Means.IsDirect():
			return string(r.Side)
		case r.Means == ledger.Bomb || r.Means == ledger.Smoke || r.Means == ledger.Charge:
			return string(r.Side) + r.Weapon
		}
		return ""
	}, func(g group) string {
		if r := g.rows[0]; r.Means.IsDirect() {
			return d.doerOf(&ledger.Row{Unit: r.Unit.Top()}) + " opened fire"
		}
		return fmt.Sprintf("%s (the first of %d)", d.deed(g.rows[0]), len(g.rows))
	})
	firsts(ledger.Filter{Deed: ledger.Entry, By: party.WithSide(d.Own)}, usual, func(r *ledger.Row) string {
		if r.Start() < event.Second {
			return ""
		}
		return r.Event.Body.(*event.RoomEntered).Building
	}, plainly)
	return beats
}

// lossBeats has each run of casualties and surrenders.
func (d *Desk) lossBeats(party ledger.Party, c question.Clause) (beats []beat) {
	const lull = 2 * event.Minute
	runs := func(f ledger.Filter, side func(*ledger.Row) event.Side, word func([]*ledger.Row) string) {
		f.Place, f.Span = c.Place, c.Span
		last, begun := map[event.Side]event.Tick{}, map[event.Side]string{}
		for _, g := range groupBy(d.Ledger.Select(f, d.At), func(r *ledger.Row) string {
			if at, hasBegun := last[side(r)]; !hasBegun || r.Start()-at > lull {
				begun[side(r)] = fmt.Sprint(side(r), r.Start())
			}
			last[side(r)] = r.Start()
			return begun[side(r)]
		}) {
			d.Cite(g.rows[0].Event)
			beats = append(beats, beat{g.rows[0].Start(), word(g.rows), min(weighty, len(g.rows))})
		}
	}

	hit := ledger.Filter{
		Deed: ledger.Casualty,
		Keep: func(r *ledger.Row) bool { return party.Has(r.To) || party.Has(r.By) },
	}
	stopped := hit
	stopped.Place, stopped.Span = c.Place, c.Span
	stopped.Also(func(r *ledger.Row) bool { return r.To.IsVehicle() })
	for _, r := range d.Ledger.Select(stopped, d.At) {
		d.Cite(r.Event)
		beats = append(beats, beat{r.Start(), d.deed(r), weighty})
	}
	hit.Also(func(r *ledger.Row) bool { return !r.To.IsVehicle() })
	runs(hit, func(r *ledger.Row) event.Side { return r.To.Side }, func(rows []*ledger.Row) string {
		const mostSpelt = 3
		loser := ledger.SideParty(rows[0].To.Side).Name
		if len(rows) <= mostSpelt || c.Span != nil && len(rows) <= mostNamed {
			return fmt.Sprintf("%s lost %s%s", loser, d.roll(rows), d.place(rows[0].At, rows[0].Start()))
		}
		const lost = "%s began to lose men%s, and by %s had lost %d (%s)"
		where := d.place(rows[0].At, rows[0].Start())
		return fmt.Sprintf(lost, loser, where, rows[len(rows)-1].Start(), len(rows), d.toll(rows))
	})
	gaveUp := ledger.Filter{Deed: ledger.Surrender}
	if party.Side == d.enemy() || party.People != nil && c.Span == nil {
		gaveUp.By = party
	}
	runs(gaveUp, func(r *ledger.Row) event.Side { return r.Side }, func(rows []*ledger.Row) string {
		units := groupBy(rows, func(r *ledger.Row) string { return d.unitName(r.Unit.Top()) })
		some := func(g group) string { return fmt.Sprintf("%d of %s", len(g.rows), g.name) }
		return listed(units, mostNamed, some) + " surrendered"
	})
	return beats
}

// record sums a party's fight up in a sentence.
func (d *Desk) record(party ledger.Party) string {
	inflicted := d.rows(question.Clause{Filter: ledger.Filter{Deed: ledger.Casualty, By: party}})
	lost := d.rows(lossesOf(party))
	const inAll = "in all, %s fired %s, killed or wounded %d, and lost %d"
	said := fmt.Sprintf(inAll, party.Name, text.Count(len(d.rows(shotsBy(party))), "round"), len(inflicted), len(lost))
	if len(lost) > 0 {
		said += " (" + d.toll(lost) + ")"
	}
	prisoners := d.Ledger.Select(ledger.Filter{Deed: ledger.Surrender, By: ledger.SideParty(d.enemy())}, d.At)
	if party.IsSide() && party.Side == d.Own && prisoners != nil {
		said += fmt.Sprintf(". %d of the enemy were taken prisoner", len(prisoners))
	}
	return said
}

// life tells what one soldier or one vehicle did, and what became of him.
func (d *Desk) life(party ledger.Party, l question.Lookup) string {
	who := party.One()
	said := []string{fmt.Sprintf("%s was not hit", d.nameOf(who))}
	if hit := d.rows(lossesOf(party)); hit != nil {
		d.show(hit...)
		said[0] = d.fateOf(question.Lookup{Clause: question.Clause{Topic: "story"}}, hit[0])
	}
	if gaveUp := who.Surrender(d.At); gaveUp != nil {
		said = append(said, "he surrendered at "+gaveUp.Tick.String())
	}
	if d.Tracks != nil && (who.Health(d.At) == event.Fit || l.Topic == "doing") {
		said = append(said, d.travels(party, d.spanOf(l.Clause)))
	}
	fired := shotsBy(party)
	fired.Span = l.Span
	if shots := d.rows(fired); shots != nil {
		return narrate.Sentences(sentences(said), d.shots(fired, shots))
	}
	return narrate.Sentences(sentences(said), d.denial(fired))
}
