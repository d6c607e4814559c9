package lookup

import (
	"cmp"
	"fmt"
	"slices"

	"hotwash/explain/ledger"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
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
	const mostBeats = 12
	party := l.Subject()
	if l.Rival != nil {
		return narrate.Sentences(d.record(party), d.record(l.Rival.Subject()))
	}
	if one := party.One(); one != nil {
		return d.life(party, l)
	}
	if l.Sort != "" && l.Span == nil && l.Sort != "assault" {
		l.Span, _ = d.SpanBy(tasksOf(l.Sort), question.During)
	}

	beats := slices.Concat(d.taskBeats(party, l.Clause), d.fightBeats(party, l.Clause), d.lossBeats(party, l.Clause))
	within := d.spanOf(l.Clause)
	if d.End != nil && party.People == nil && l.Place == nil {
		end := d.End.Body.(*event.End)
		beats = append(beats, beat{d.End.Tick, fmt.Sprintf("it ended in %s: %s", end.Outcome, end.Reason), weighty})
	}
	beats = slices.DeleteFunc(beats, func(b beat) bool { return !within.Holds(b.at) })
	slices.SortStableFunc(beats, func(a, b beat) int { return b.weight - a.weight })
	beats = beats[:min(len(beats), mostBeats)]
	slices.SortStableFunc(beats, func(a, b beat) int { return cmp.Compare(a.at, b.at) })

	var said []string
	if l.Span != nil && party.Who.Unit != nil {
		if duty := party.Who.Unit.Duty(within.From); duty != nil && !duty.State(within.From).Status.Ended() {
			said = append(said, fmt.Sprintf("at %s, %s was %s", within.From, party.Name, duty.Root().Doing))
		}
	}
	for _, b := range beats {
		said = append(said, fmt.Sprintf("at %s, %s", b.at, b.words))
	}
	if said == nil {
		said = []string{"nothing of note happened" + bounds(l.Clause, d.At)}
	}
	if party.People != nil && l.Span == nil {
		said = append(said, d.record(party))
	}
	return sentences(said)
}

func (d *Desk) taskBeats(party ledger.Party, c question.Clause) (beats []beat) {
	for _, r := range d.Ledger.Select(ledger.Filter{Deed: ledger.Task, By: party, Place: c.Place}, d.At) {
		if d.isMinor(r) {
			continue
		}
		weight := usual
		isStanding := slices.Contains(question.TasksOf["defend"], r.Task.Name) || r.Task.Name == "hold"
		switch {
		case party.IsAnyone() && (isStanding && r.Side != d.Own || r.Task.Name == "hold"):
			continue
		case slices.Contains(question.TasksOf["assault"], r.Task.Name):
			weight = weighty
		case party.IsAnyone() && (r.Side != d.Own || slices.Contains(question.TasksOf["move"], r.Task.Name)):
			weight = slight
		}

		d.Cite(r.Event)
		beats = append(beats, beat{r.Start(), d.deed(r), weight})
		beats = append(beats, d.stepBeats(r, party, c)...)
		if set := inPosition(r, d.At); set != nil && (!isStanding || party.People != nil) {
			words := fmt.Sprintf("%s was in position, %s", d.doerOf(r), r.Task.Doing)
			beats = append(beats, beat{set.Tick, words, usual})
		}
		switch state := r.Task.State(d.At); state.Status {
		case event.Complete:
			beats = append(beats, beat{r.End.Tick, fmt.Sprintf("%s finished %s", d.doerOf(r), r.Task.Doing), weight})
		case event.Abandoned:
			words := fmt.Sprintf("%s gave up %s, because %s", d.doerOf(r), r.Task.Doing, state.Reason)
			beats = append(beats, beat{r.End.Tick, words, weight + 1})
		default:
		}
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
		f.Place, f.Span = c.Place, c.Span
		for _, g := range groupBy(d.Ledger.Select(f, d.At), key) {
			d.Cite(g.rows[0].Event)
			beats = append(beats, beat{g.rows[0].Start(), word(g), weight})
		}
	}
	plainly := func(g group) string { return d.deed(g.rows[0]) }

	if c.Span == nil {
		seen := ledger.Filter{
			Deed: ledger.Sighting,
			By:   party.WithSide(d.Own),
			Keep: func(r *ledger.Row) bool { return !r.Heard },
		}
		firsts(seen, weighty, func(*ledger.Row) string { return "first" }, plainly)
	}
	firsts(ledger.Filter{Deed: ledger.Shot, By: party}, usual, func(r *ledger.Row) string {
		switch {
		case r.Means.IsDirect() && c.Span == nil:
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
	if party.Side == d.enemy() {
		gaveUp.By = party
	}
	if party.People == nil || party.Side == d.enemy() || c.Span != nil && party.Side == d.Own {
		runs(gaveUp, func(r *ledger.Row) event.Side { return r.Side }, func(rows []*ledger.Row) string {
			units := groupBy(rows, func(r *ledger.Row) string { return d.unitName(r.Unit.Top()) })
			some := func(g group) string { return fmt.Sprintf("%d of %s", len(g.rows), g.name) }
			return listed(units, mostNamed, some) + " surrendered"
		})
	}
	return beats
}

// record sums a party's fight up in a sentence.
func (d *Desk) record(party ledger.Party) string {
	shots := d.rows(question.Clause{Filter: ledger.Filter{Deed: ledger.Shot, By: party}})
	inflicted := d.rows(question.Clause{Filter: ledger.Filter{Deed: ledger.Casualty, By: party}})
	lost := d.rows(question.Clause{Filter: ledger.Filter{Deed: ledger.Casualty, To: party}})
	const inAll = "in all, %s fired %d rounds, put down %d, and lost %d"
	said := fmt.Sprintf(inAll, party.Name, len(shots), len(inflicted), len(lost))
	if len(lost) > 0 {
		said += " (" + d.toll(lost) + ")"
	}
	return said
}

// life tells what one soldier or one vehicle did, and what became of him.
func (d *Desk) life(party ledger.Party, l question.Lookup) string {
	who := party.One()
	said := []string{fmt.Sprintf("%s was not hit", d.nameOf(who))}
	if hit := d.Ledger.Select(ledger.Filter{Deed: ledger.Casualty, To: party}, d.At); hit != nil {
		d.show(hit...)
		said[0] = d.fateOf(question.Lookup{}, hit[0])
	}
	if l.Topic == "advice" {
		return narrate.Sentences(said[0], d.chanceToSave(party))
	}
	if gaveUp := who.Surrender(d.At); gaveUp != nil {
		said = append(said, "he surrendered at "+gaveUp.Tick.String())
	}
	fired := question.Clause{Filter: ledger.Filter{Deed: ledger.Shot, By: party, Span: l.Span}}
	if shots := d.rows(fired); shots != nil {
		said = append(said, d.shots(fired, shots))
	} else {
		said = append(said, d.denial(fired))
	}
	if d.Tracks != nil && who.Health(d.At) == event.Fit {
		said = append(said, d.travels(party, d.spanOf(l.Clause), false))
	}
	return sentences(said)
}

// chanceToSave says what time there was to save a man who died of a wound, or is empty.
func (d *Desk) chanceToSave(party ledger.Party) string {
	for _, r := range d.Ledger.Select(ledger.Filter{Deed: ledger.Casualty, To: party, Fate: ledger.Dead}, d.At) {
		if d.Cause(r.End) == r.Event {
			const orders = `he needed "give aid" and "evacuate casualties" between %s and %s`
			return fmt.Sprintf(orders, r.Start(), r.End.Tick)
		}
	}
	return ""
}
