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
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file answers "why?" of a unit or of many events at once. Why one man made one choice is told by package explain.

// why is empty if the question is better put to whoever decided.
func (d *Desk) why(l question.Lookup) string {
	switch {
	case l.IsNegated && l.By.One() != nil && l.Deed != ledger.Casualty && d.hadFallen(l):
		return narrate.Sentences("he was already out of the fight", d.when(d.rows(lossesOf(l.By))))
	case l.IsAbout("accuracy", "miss", "hits"):
		return d.whyMissed(l)
	case l.Deed == ledger.Casualty && l.IsNegated:
		return d.whyMissed(l)
	case l.Deed == ledger.Casualty:
		return d.whyLost(l)
	case l.Deed == ledger.Shot && l.Topic != "quiet" && l.Topic != "incoming" && l.IsNegated:
		return d.whyNotFired(l)
	case l.Deed == ledger.Surrender && !l.IsNegated:
		return d.whySurrendered(l)
	case l.Deed == ledger.Sighting && !l.IsNegated:
		return d.whySeen(l)
	case l.IsAbout("reach", "lane", "past", "enter"), l.Topic == "" && l.Place != nil:
		return d.whyThere(l)
	case l.Topic == "task" && l.IsNegated:
		return d.whyNoTask(l)
	case l.Topic == "task":
		return d.whyTask(l)
	case l.Topic == "report" && l.IsNegated && l.By.People != nil:
		return narrate.Sentences(d.fitIn(l.By), d.radioTrouble(l))
	case l.Topic == "route":
		return d.whyThatWay(l)
	case l.Topic == "dry":
		return narrate.Sentences(d.shortage(l), d.record(l.Subject().WithSide(d.Own)))
	case l.Topic == "doing" && l.IsNegated:
		return narrate.Sentences(d.doing(l), d.silence(l))
	case l.Topic == "aid" && l.IsNegated:
		return narrate.Sentences(d.firstAid(l), `men dress a wound unasked only once the fire stops, or on "give aid"`)
	case l.Deed == ledger.Shot && l.Topic != "quiet":
		return d.whyFired(l)
	case l.Topic == "" && isOfVehicles(l.Subject()):
		return d.setbacks(l.Subject())
	case l.IsAbout("", "cover", "outcome", "clock"):
		return ""
	}
	return d.plainly(l)
}

// hadFallen reports whether the one man that a lookup is about had been hit before the time that it is about.
func (d *Desk) hadFallen(l question.Lookup) bool {
	hit := d.rows(lossesOf(l.By))
	return hit != nil && l.Span != nil && hit[0].Start() < l.Span.From
}

// whyFired says why a party fired or threw, by asking whoever was first to.
func (d *Desk) whyFired(l question.Lookup) string {
	l.Clause = d.withItsParties(l.Clause)
	rows, used := d.rows(l.Clause), shotsBy(l.By)
	used.Means = l.Means
	switch {
	case isLobbed(l.Means) && d.rows(used) != nil && d.callsForFire(l.Clause) != nil:
		call := d.callsForFire(l.Clause)[0]
		return narrate.Sentences(d.Origin(d.Follow(call.Called(), d.Unit(call.Call().Unit))), d.fireMissions(l))
	case rows == nil:
		return d.nothing(l)
	}
	r := rows[0]
	if l.At != nil {
		r = rows[len(rows)-1]
	}
	return narrate.Sentences(d.when([]*ledger.Row{r}), d.AskTheDoer(l, r))
}

// whyNotFired says why a party did not fire, or did not use a sort of weapon.
func (d *Desk) whyNotFired(l question.Lookup) string {
	l.By = l.By.WithSide(d.Own)
	if l.Means == nil && isOfVehicles(l.To) && l.To.People[0].Platform().Armoured {
		l.Means = []ledger.Means{ledger.Rocket}
		return narrate.Sentences("small arms do nothing to armour", d.whyNotFired(l))
	}
	if isDirect(l.Means) && !slices.Contains(l.Means, ledger.Rocket) {
		return d.silence(l)
	}
	if isLobbed(l.Means) && l.Place != nil && d.rows(l.Clause) != nil { // "why there, when nobody was?"
		return d.whyFired(l)
	}
	l.Place, l.To = nil, ledger.Party{}
	switch rows := d.rows(l.Clause); {
	case rows != nil && rows[0].Means == ledger.Bomb:
		return narrate.Sentences(d.tally(l.Clause, rows), d.reachOfBursts(rows))
	case rows != nil:
		return d.tally(l.Clause, rows)
	}
	if slices.Contains(l.Means, ledger.Rocket) {
		return narrate.Sentences(d.kit(l), d.nearestArmour(l.By))
	}
	if !isLobbed(l.Means) {
		return ""
	}
	calls := only(d.FireMissions, func(f *facts.FireMission) bool { return f.Call().Side == l.By.Side })
	if calls == nil {
		return narrate.Sentences(d.denial(l.Clause), "nobody was ordered to call for any", d.plannedFires(l))
	}
	return narrate.Sentences(d.denial(l.Clause), d.fireMissions(l), d.plannedFires(l))
}

// nearestArmour sets the range of a party's rockets beside how near the other side's vehicles came.
func (d *Desk) nearestArmour(party ledger.Party) string {
	armed := only(d.membersOf(party, false), func(who *facts.Person) bool { return who.HeavyWeapon != "" })
	vehicles := d.membersOf(ledger.SideParty(enemyOf(party.Side)), true)
	if armed == nil || d.Tracks == nil {
		return ""
	}
	if vehicles == nil {
		return "there was no vehicle to fire one at"
	}
	post, _ := d.middleOf(partyOfOne(armed[0]), d.At)
	all := d.Tracks.Approaches(terrain.Point(post.On(geom.Ground), ""), vehicles, ledger.Span{To: d.At})
	nearest := slices.MinFunc(all, func(a, b ledger.Approach) int { return cmp.Compare(a.NearestM, b.NearestM) })
	reach := d.Catalog.Weapon(armed[0].HeavyWeapon).RangeM
	return fmt.Sprintf(
		"the nearest that a vehicle came was %s, and they reach %s",
		metres(nearest.NearestM),
		metres(reach),
	)
}

// whySeen says how a party was first noticed, and what it was doing then.
func (d *Desk) whySeen(l question.Lookup) string {
	l.Clause = d.withItsParties(l.Clause)
	l.Topic = ""
	blamed := question.Clause{Filter: ledger.Filter{Deed: ledger.Shot, Means: l.Means}}
	if l.Means != nil && d.rows(blamed) == nil {
		l.Means = nil
		return narrate.Sentences(d.denial(blamed), d.whySeen(l))
	}
	rows := d.rows(l.Clause)
	if rows == nil {
		return d.nothing(l)
	}
	r := rows[0]
	said := []string{d.when(rows)}
	if r.To == nil {
		return said[0]
	}
	if duty := r.To.Unit.Top().Duty(r.Start()); duty != nil {
		said[0] += ", while it was " + duty.Root().Doing
	}
	fired := d.Ledger.Select(ledger.Filter{Deed: ledger.Shot, By: ledger.SideParty(r.To.Side)}, r.Start())
	if r.By != nil && r.By.Sensors != nil && !r.Heard {
		said = append(said, fmt.Sprintf("%s had %s", r.By.Name, text.List(r.By.Sensors, "and")))
	}
	if flare := d.lastLobbed(ledger.Flare, r.Start()); flare != nil && !r.Heard {
		said = append(said, "a flare was up: "+d.when([]*ledger.Row{flare}))
	}
	switch {
	case fired != nil && r.Heard:
		said = append(said, "it was the noise: "+d.when(fired[len(fired)-1:]))
	case d.settingOf(r) == question.InTheOpen && !r.Heard:
		said = append(said, "he was in the open")
	}
	return sentences(said)
}

// whyLost groups a party's losses by their cause. For one man it is how he was hit.
func (d *Desk) whyLost(l question.Lookup) string {
	if l.By.IsAnyone() {
		l.To = l.To.WithSide(d.Own)
	}
	rows := d.rows(l.Clause)
	switch {
	case len(rows) == 0:
		return d.nothing(l)
	case l.To.One() != nil:
		d.show(rows...)
		return narrate.Sentences(d.fateOf(l, rows[0]), d.AskTheDoer(l, rows[0]))
	}
	d.show(rows...)
	return d.causesOf(rows)
}

// causesOf groups some casualties by where they fell, and says of each group what it was doing and what hit it.
func (d *Desk) causesOf(rows []*ledger.Row) string {
	const most = 3
	if len(rows) == 0 {
		return ""
	}
	groups := d.clusters(rows, false)
	var said []string
	if len(groups) > 1 {
		said = []string{fmt.Sprintf("%d fell in all (%s)", len(rows), d.toll(rows))}
	}
	for _, g := range groups[:min(len(groups), most)] {
		said = append(said, d.causeOf(g))
	}
	bled := count(rows, func(r *ledger.Row) bool { return r.HasEnded(d.At) && d.Cause(r.End) == r.Event })
	if bled > 0 {
		said = append(said, fmt.Sprintf("%d died later of their wounds", bled))
	}
	return sentences(said)
}

func (d *Desk) causeOf(g group) string {
	const most = 2
	first := g.rows[0]
	words := fmt.Sprintf("%d fell %s, %s", len(g.rows), g.name, period(g.rows))
	if duty := first.To.Unit.Top().Duty(first.Start() - event.Second); duty != nil {
		words += ", while " + duty.Root().Doing
	}
	weapons := groupBy(g.rows, func(r *ledger.Row) string { return r.Weapon })
	words += ", to " + listed(weapons, most, func(w group) string { return w.name + "s" })

	aimed := only(g.rows, func(r *ledger.Row) bool { return r.Means.IsDirect() && r.From != nil })
	if aimed == nil {
		return words
	}
	var ranges []float64
	exposed := 0
	for _, r := range aimed {
		ranges = append(ranges, r.RangeM)
		if d.hadNoCover(r) {
			exposed++
		}
	}
	words += fmt.Sprintf(" %s, about %s off", d.clusters(aimed, true)[0].name, metres(median(ranges)))
	if exposed > 0 {
		words += fmt.Sprintf("; %d had no cover", exposed)
	}
	return words
}

func (d *Desk) whySurrendered(l question.Lookup) string {
	rows := d.rows(l.Clause)
	if len(rows) == 0 {
		return d.nothing(l)
	}
	d.show(rows...)

	const most = 2
	var said []string
	units := groupBy(rows, func(r *ledger.Row) string { return d.unitName(r.Unit.Top()) })
	for _, g := range units[:min(len(units), most)] {
		first := g.rows[0]
		words := fmt.Sprintf("%s of %s surrendered %s", text.Count(len(g.rows), "soldier"), g.name, period(g.rows))
		for e := first.Event; e != nil; e = d.Cause(e) {
			if decision, isDecision := e.Body.(*event.Decision); isDecision && decision.Topic == event.TopicDrill {
				d.Cite(e)
				words += d.Because(e, d.Decider(e))
				break
			}
		}
		said = append(said, words, d.lossesBy(first.Unit.Top(), first.Start()))
	}
	return sentences(said)
}
