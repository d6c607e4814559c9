package lookup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/ledger"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// This file answers what fire did: its hits and its effect.

func shotsBy(party ledger.Party) question.Clause {
	return question.Clause{Filter: ledger.Filter{Deed: ledger.Shot, By: party}}
}

// hits answers for the shots that struck someone.
func (d *Desk) hits(l question.Lookup) string {
	shots := d.rows(l.Clause)
	struck := only(shots, func(r *ledger.Row) bool { return r.Hit })
	asksWho := l.Want == question.WantWho || l.Want == question.WantWhich
	d.rule(struck != nil)
	switch {
	case shots == nil:
		return d.nothing(l)
	case struck == nil:
		return d.tally(l.Clause, shots)
	case l.IsBreakdown:
		return d.accuracy(l)
	case l.Pick == "most" || l.Pick == "least":
		return d.rank(l, struck)
	case l.Pick != "" && l.Want != question.WantCount:
		return d.picked(l, struck)
	case len(struck) == 1 && l.Want != question.WantCount:
		return d.when(struck)
	case isOfVehicles(l.To):
		return narrate.Sentences(d.strikes(struck), d.tally(l.Clause, shots))
	case asksWho:
		return narrate.Sentences(d.who(struck), d.firstOf(struck))
	}
	return d.tally(l.Clause, shots)
}

// strikes says which vehicles some shots struck, on what side, and what that did.
func (d *Desk) strikes(struck []*ledger.Row) string {
	d.show(struck...)
	return listed(groupBy(struck, func(r *ledger.Row) string { return r.To.Name }), mostNamed, func(g group) string {
		side := ""
		if shot, isAimed := g.rows[0].Event.Body.(*event.Fire); isAimed && shot.Aspect != "" {
			side = fmt.Sprintf(", first on the %s", shot.Aspect)
		}
		result := "and none pierced its armour"
		if hit := d.rows(lossesOf(partyOfOne(g.rows[0].To))); hit != nil {
			result = "and it was " + d.harm(hit[0])
		}
		const wasStruck = "%s was struck %s %s%s, %s"
		return fmt.Sprintf(wasStruck, g.name, text.Count(len(g.rows), "time"), period(g.rows), side, result)
	})
}

// accuracy gives the share of some shots that hit, for each of whoever is to be chosen between.
func (d *Desk) accuracy(l question.Lookup) string {
	const enough = 10
	if l.Want != question.WantWho && l.Want != question.WantWhich && !l.IsBreakdown {
		l.Pick = ""
		return narrate.Sentences(d.fromRows(l), perHit(d.rows(l.Clause)))
	}
	l.By = l.By.WithSide(d.Own)
	shots := d.rows(l.Clause)
	groups := groupBy(shots, func(r *ledger.Row) string { return d.keyOf(l.GroupBy, r.By) })
	groups = only(groups, func(g group) bool { return len(g.rows) >= enough || hitsIn(g.rows) > 0 })
	if hitsIn(shots) == 0 {
		return d.hits(l)
	}
	d.show(shots...)
	slices.SortStableFunc(groups, func(a, b group) int {
		return cmp.Or(hitsIn(b.rows)-hitsIn(a.rows), len(a.rows)-len(b.rows))
	})
	const most = 4
	return "by hits, " + listed(groups, most, func(g group) string {
		return fmt.Sprintf("%s had %d from %s", g.name, hitsIn(g.rows), text.Count(len(g.rows), "round"))
	})
}

// perHit says how many of one side's shots it took to get a hit. It is empty for both sides', or if none hit.
func perHit(shots []*ledger.Row) string {
	if hitsIn(shots) == 0 || slices.ContainsFunc(shots, func(r *ledger.Row) bool { return r.Side != shots[0].Side }) {
		return ""
	}
	return fmt.Sprintf("that is %s for each hit", text.Count(len(shots)/hitsIn(shots), "round"))
}

// whyMissed says what kept some shots from hitting.
func (d *Desk) whyMissed(l question.Lookup) string {
	l.Deed, l.Topic, l.Fate = ledger.Shot, "accuracy", ""
	if fired := d.rows(l.Clause); l.By.IsAnyone() && l.To.IsAnyone() && l.Means != nil && fired != nil {
		l.By = ledger.SideParty(fired[0].Side)
	}
	l.By = l.By.Or(ledger.SideParty(enemyOf(cmp.Or(l.To.Side, d.enemy()))))
	l.To = ledger.Party{}
	shots := d.rows(l.Clause)
	onArmour := only(
		shots,
		func(r *ledger.Row) bool {
			return r.Hit && r.Means.IsDirect() && r.To != nil && r.To.IsVehicle() && r.To.Platform().Armoured
		},
	)
	switch {
	case onArmour != nil:
		return narrate.Sentences(d.strikes(onArmour), d.tally(l.Clause, shots))
	case shots == nil:
		return d.whyNotFired(l)
	case !shots[0].Means.IsDirect():
		return narrate.Sentences(d.tally(l.Clause, shots), d.reachOfBursts(shots))
	}
	d.show(shots...)

	var ranges, covers, chances []float64
	for _, r := range shots {
		ranges = append(ranges, r.RangeM)
		if shot := r.Event.Body.(*event.Fire); shot.Target != 0 {
			covers = append(covers, shot.Cover)
			chances = append(chances, shot.Chance)
		}
	}
	said := "the range was mostly about " + metres(median(ranges))
	if covers != nil && median(covers) > 0 {
		said += fmt.Sprintf(", and a man who was aimed at was mostly %.0f%% behind cover", 100*median(covers))
	}
	if chances != nil && median(chances) > 0 {
		said += fmt.Sprintf(". That gave an aimed round about one chance in %.0f", 1/median(chances))
	}
	if blind := len(shots) - len(covers); blind > 0 {
		said += fmt.Sprintf(". %d of the %d were aimed at nobody in sight, only to keep heads down", blind, len(shots))
	}
	return narrate.Sentences(said, fmt.Sprintf("%d hit", hitsIn(shots)))
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// returnFire answers for a party's shots from when it was first fired on.
func (d *Desk) returnFire(l question.Lookup) string {
	l.Topic, l.By = "fire", l.By.WithSide(d.Own)
	incoming := d.rows(shotsBy(ledger.SideParty(enemyOf(l.By.Side))))
	if l.Span != nil || incoming == nil {
		return d.fromRows(l)
	}
	l.Span = &ledger.Span{From: incoming[0].Start(), To: event.Latest}
	shots := d.rows(l.Clause)
	if shots == nil {
		return d.fromRows(l)
	}
	d.rule(true)
	lag := (shots[0].Start() - incoming[0].Start()).Span()
	answered := fmt.Sprintf("%s, %s after the other side's first shot", d.when(shots), lag)
	l.Span = nil
	return narrate.Sentences(answered, d.tally(l.Clause, d.rows(l.Clause)))
}

// effect says what some fire did: whom it hit, and whether it kept heads down.
func (d *Desk) effect(l question.Lookup) string {
	l.By = l.By.Or(d.baseOfFire(l.Clause)).WithSide(d.Own)
	shots := d.rows(l.Clause)
	if shots == nil {
		d.rule(false)
		return d.nothing(l)
	}
	during := &ledger.Span{From: shots[0].Start(), To: shots[len(shots)-1].Until(d.At)}
	if !shots[0].HasEnded(d.At) {
		during.To = shots[len(shots)-1].Start()
	}
	if shots[0].Means == ledger.Flare {
		return narrate.Sentences(d.tally(l.Clause, shots), d.underFlares(l.By, *during))
	}
	if shots[0].Means == ledger.Grenade || shots[0].Means == ledger.Rocket {
		return d.tally(l.Clause, shots)
	}

	target := shotsBy(ledger.SideParty(enemyOf(l.By.Side)))
	target.Span = during
	back := d.rows(target)
	const firedBack = "meanwhile %s fired %s, of which %d hit"
	return narrate.Sentences(
		d.tally(l.Clause, shots),
		d.pinned(question.Lookup{Clause: target}),
		fmt.Sprintf(firedBack, target.By.Name, text.Count(len(back), "round"), hitsIn(back)),
		slackening(back, *during),
	)
}

// slackening sets the shots in the busiest quarter of a span beside those in its last, if they were far more.
func slackening(shots []*ledger.Row, within ledger.Span) string {
	const parts = 4
	var counts [parts]int
	length := (within.To-within.From)/parts + 1
	for _, r := range shots {
		counts[min(parts-1, (r.Start()-within.From)/length)]++
	}
	most, last := slices.Max(counts[:]), counts[parts-1]
	if 2*last >= most {
		return ""
	}
	return fmt.Sprintf("that fire fell from %d rounds in %s at its height to %d in the last", most, length.Span(), last)
}

// baseOfFire returns those who gave supporting fire, if a clause is about that. Otherwise it is anyone.
func (d *Desk) baseOfFire(c question.Clause) ledger.Party {
	support := tasksOf("support")
	support.By, support.Place = c.By, c.Place
	if rows := d.taskRows(support); rows != nil && (c.Sort == "support" || c.Means == nil) {
		return partyOfUnit(rows[0].Unit)
	}
	return ledger.Party{}
}

// discipline says when a party first fired, beside the assault, the enemy's first shot and its orders for firing.
func (d *Desk) discipline(l question.Lookup) string {
	party := l.By.WithSide(d.Own)
	ours := d.rows(shotsBy(party))
	if ours == nil {
		return narrate.Sentences(d.firingOrders(party), party.Name+" had not fired")
	}
	said := []string{"the first shot was " + d.when(ours)}
	if theirs := d.rows(shotsBy(ledger.SideParty(enemyOf(party.Side)))); theirs != nil {
		said = append(said, "the other side first fired at "+theirs[0].Start().String())
	}
	assault := tasksOf("assault")
	assault.By = ledger.SideParty(party.Side)
	if rows := d.taskRows(assault); rows != nil && l.Anchor == nil {
		said = append(said, "the assault began at "+rows[0].Start().String())
	}
	return sentences(append(said, d.firingOrders(party)))
}

// firingOrders lists the orders for firing that a party had been given, or is empty.
func (d *Desk) firingOrders(party ledger.Party) string {
	isOfFiring := func(r *ledger.Row) bool { return strings.Contains(r.Event.Body.(*event.Order).Text, "weapons ") }
	return d.listOfOrders(d.Ledger.Select(ledger.Filter{Deed: ledger.Order, By: party, Keep: isOfFiring}, d.At))
}

// pinned says when most of a party were pinned down, and how many.
func (d *Desk) pinned(l question.Lookup) string {
	if d.Tracks == nil {
		return ""
	}
	party := d.thoseAt(l.Subject().WithSide(d.Own), l.Place)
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
		d.rule(false)
		return "nobody of " + party.Name + " was pinned down"
	}
	said := fmt.Sprintf(
		"at the worst, at %s, %d of the %d fit men of %s were pinned down",
		worstAt,
		worst,
		of,
		party.Name,
	)
	if mostFor == 0 {
		return said
	}
	return fmt.Sprintf("%s, and half or more were for about %s in all", said, mostFor.Span())
}
