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
)

// This file answers about what was said on the radio.

func (d *Desk) messagesOf(party ledger.Party, passes func(*event.Radio) bool) []*ledger.Row {
	keep := func(r *ledger.Row) bool { return passes(r.Event.Body.(*event.Radio)) }
	return d.Ledger.Select(ledger.Filter{Deed: ledger.Message, By: party, Keep: keep}, d.At)
}

func isFromHigher(m *event.Radio) bool { return m.Kind == event.RadioMessage && m.Unit == 0 }

func (d *Desk) quotes(messages []*ledger.Row) string {
	const most = 4
	var said []string
	for _, r := range messages[:min(len(messages), most)] {
		said = append(said, fmt.Sprintf("At %s, %s", r.Start(), d.deed(r)))
	}
	if len(messages) > most {
		said = append(said, fmt.Sprintf("There %s more", wasOrWere(len(messages)-most)))
	}
	return sentences(said)
}

// messages quotes those of a party, or of higher headquarters, that are about whom and what the question names.
func (d *Desk) messages(l question.Lookup) string {
	party, about := l.By.WithSide(d.Own), l.To
	if l.By.Side == d.enemy() && l.To.IsAnyone() && l.Want != question.WantWhat { // "was the enemy reported?"
		party, about = ledger.SideParty(d.Own), l.By
	}
	if l.IsOfHigher {
		rows := d.messagesOf(ledger.SideParty(d.Own), isFromHigher)
		rows = preferring(rows, func(r *ledger.Row) bool { return l.At != nil && r.Start() > d.At-event.Minute })
		d.show(rows...)
		return cmp.Or(d.quotes(rows), "higher headquarters had said nothing by "+d.At.String())
	}
	if l.By.One() != nil && d.rows(lossesOf(l.By)) != nil {
		party, about = ledger.SideParty(l.By.Side), l.By
	}

	rows := d.messagesOf(party, func(m *event.Radio) bool {
		isNews := m.Kind != event.RadioReadBack && (l.Place == nil || strings.Contains(m.Text, l.Place.Name))
		switch {
		case about.Side == enemyOf(party.Side):
			return isNews && m.Kind == event.RadioContact
		case about.One() != nil:
			return isNews && strings.Contains(m.Text, about.One().Name)
		}
		return isNews
	})
	rows = only(rows, func(r *ledger.Row) bool { return d.spanOf(l.Clause).Holds(r.Start()) })
	if rows == nil {
		return party.Name + " sent no such message" + bounds(l.Clause, d.At)
	}
	if l.Pick == "most" && about.Side == d.enemy() { // "what was the most that anyone reported?"
		return d.when(
			[]*ledger.Row{slices.MaxFunc(rows, func(a, b *ledger.Row) int { return enemiesIn(a) - enemiesIn(b) })},
		)
	}
	if l.Want == question.WantCount {
		d.show(rows...)
		return fmt.Sprintf("%s sent %s, %s", party.Name, text.Count(len(rows), "message"), period(rows))
	}

	if slices.ContainsFunc(l.Words, func(word string) bool { return strings.HasPrefix(word, "cas") }) {
		rows = preferring(
			rows,
			func(r *ledger.Row) bool { return r.Event.Body.(*event.Radio).Kind == event.RadioCasualty },
		)
	}
	rows = d.likeliest(rows, l.Words)
	switch l.Pick {
	case "last":
		rows = rows[len(rows)-1:]
	case "first":
		rows = rows[:1]
	}
	d.show(rows...)
	return d.quotes(rows)
}

func enemiesIn(report *ledger.Row) int {
	if claim := report.Event.Body.(*event.Radio).Claim; claim != nil {
		return claim.Enemies
	}
	return 0
}

func (d *Desk) sitreps(l question.Lookup) string {
	ours := ledger.SideParty(d.Own)
	if l.Want == question.WantWhat && (l.At != nil || !d.isOver()) {
		return d.situation(l.By.WithSide(d.Own))
	}
	asked := d.messagesOf(ours, func(m *event.Radio) bool { return m.Claim != nil && m.Claim.AsksForSitrep })
	sent := d.messagesOf(ours, func(m *event.Radio) bool { return m.Claim != nil && m.Claim.Sitrep })
	d.show(slices.Concat(asked, sent)...)
	if sent == nil {
		return narrate.Sentences("no sitrep was sent", cmp.Or(d.quotes(asked), "none was asked for"))
	}
	return d.quotes(slices.Concat(asked, sent))
}

// situation says where each of a party's units is and what it is doing, and what both sides have left.
func (d *Desk) situation(party ledger.Party) string {
	var said []string
	for _, unit := range d.unitsIn(party) {
		parts := []*facts.Unit{unit.Who.Unit}
		if unit.Who.Unit.Duty(d.At) == nil || unit.Who.Unit.Tasks == nil {
			parts = append(parts, unit.Who.Unit.Below...)
		}
		for _, u := range parts {
			if duty := u.Duty(d.At); duty != nil {
				said = append(
					said,
					fmt.Sprintf("%s, %s", d.Progress(duty.Root(), d.Units[0]), d.spotOf(partyOfUnit(u), d.At)),
				)
			}
		}
	}
	return Joined(append(said, d.fitIn(party))...)
}

// callsForHelp says who called, and whether anyone went.
func (d *Desk) callsForHelp(l question.Lookup) string {
	party := l.By.WithSide(d.Own)
	side := ledger.SideParty(party.Side)
	calls := d.Ledger.Select(ledger.Filter{Deed: ledger.Task, By: party, Tasks: []string{"call for help"}}, d.At)
	came := d.Ledger.Select(ledger.Filter{Deed: ledger.Task, By: side, Tasks: []string{"reinforce"}}, d.At)
	d.show(slices.Concat(calls, came)...)

	const most = 3
	said := []string{party.Name + " did not call for help"}
	if calls != nil {
		said[0] = listed(groupBy(calls, d.doerOf), most, func(g group) string {
			times := listed(g.rows, most, func(r *ledger.Row) string { return r.Start().String() })
			return fmt.Sprintf("%s called for help at %s,%s", g.name, times, d.drillBehind(g.rows[0]))
		})
	}
	for _, r := range d.Ledger.Select(ledger.Filter{Deed: ledger.Phase, By: side}, d.At) {
		if phase := r.Event.Body.(*event.Phase); phase.Code != "" && party.Side == d.enemy() {
			said = append(
				said,
				fmt.Sprintf("at %s, the enemy's %s phase began on %s", r.Start(), phase.Name, phase.Code),
			)
			came = append(came, d.ordersOfPhase(side, phase.Name)...)
		}
	}
	return narrate.Sentences(sentences(said), cmp.Or(d.courses(came), "nobody was sent to reinforce"))
}

// ordersOfPhase lists the tasks that a phase gave.
func (d *Desk) ordersOfPhase(side ledger.Party, phase string) []*ledger.Row {
	return only(d.mainTasks(side), func(r *ledger.Row) bool {
		order, isOrdered := d.Cause(r.Task.Created).BodyOrNil().(*event.Order)
		return isOrdered && order.Phase == phase
	})
}

func (d *Desk) radioTrouble(l question.Lookup) string {
	party := l.By.WithSide(d.Own)
	all := d.messagesOf(party, func(*event.Radio) bool { return true })
	repeated := d.messagesOf(party, func(m *event.Radio) bool { return m.Lost > 0 })
	if repeated == nil {
		return fmt.Sprintf("each of the %d messages of %s got through at the first try", len(all), party.Name)
	}
	d.show(repeated...)
	const most = 3
	return fmt.Sprintf("%d of %d messages had to be sent again: %s", len(repeated), len(all),
		listed(repeated, most, func(r *ledger.Row) string {
			m := r.Event.Body.(*event.Radio)
			return fmt.Sprintf("%s's at %s, which was %.0f s late", m.From, r.Start(), m.Delay)
		}))
}

// reportDelay says how long after a casualty or a sighting it was reported.
func (d *Desk) reportDelay(l question.Lookup) string {
	happened := question.Clause{Topic: "see", Filter: ledger.Filter{Deed: ledger.Sighting, By: l.By.WithSide(d.Own)}}
	if l.Anchor != nil && l.Anchor.Deed == ledger.Casualty {
		happened = *l.Anchor
		happened.To = happened.To.WithSide(d.Own)
	} else if l.Subject().One() != nil {
		happened = lossesOf(l.Subject())
	}
	rows := d.rows(happened)
	if rows == nil {
		return d.denial(happened)
	}

	first := rows[0]
	reports := d.messagesOf(ledger.SideParty(d.Own), func(m *event.Radio) bool {
		if first.Deed == ledger.Casualty {
			return strings.Contains(m.Text, first.To.Name)
		}
		return m.Kind == event.RadioContact
	})
	reports = only(reports, func(r *ledger.Row) bool { return r.Start() >= first.Start() })
	happening := fmt.Sprintf("at %s, %s", first.Start(), d.briefly(first))
	if reports == nil {
		return narrate.Sentences("it was never reported", happening)
	}
	return narrate.Sentences("it took "+between(first.Start(), reports[0].Start()), happening, d.when(reports[:1]))
}
