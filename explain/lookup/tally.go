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

// This file counts rows, and sums them up.

// mostNamed is the longest list that an answer spells out. The rest are in its table.
const mostNamed = 8

func sentences(parts []string) string { return narrate.Sentences(parts...) }

// group is the rows that share something.
type group struct {
	name string
	rows []*ledger.Row
}

// groupBy sorts rows into groups, the largest first. A row with no key is left out.
func groupBy(rows []*ledger.Row, key func(*ledger.Row) string) (groups []group) {
	places := map[string]int{}
	for _, r := range rows {
		name := key(r)
		if _, seen := places[name]; !seen && name != "" {
			places[name] = len(groups)
			groups = append(groups, group{name: name})
		}
		if name != "" {
			groups[places[name]].rows = append(groups[places[name]].rows, r)
		}
	}
	slices.SortStableFunc(groups, func(a, b group) int { return len(b.rows) - len(a.rows) })
	return groups
}

// listed joins the first few of some things, and says how many more there are.
func listed[T any](items []T, most int, word func(T) string) string {
	var words []string
	for _, item := range items[:min(len(items), most)] {
		words = append(words, word(item))
	}
	if len(items) > most {
		words = append(words, fmt.Sprintf("%d more", len(items)-most))
	}
	return text.List(words, "and")
}

func counted(groups []group, most int) string {
	return listed(groups, most, func(g group) string { return fmt.Sprintf("%s (%d)", g.name, len(g.rows)) })
}

func count[T any](items []T, holds func(T) bool) (n int) {
	for _, item := range items {
		if holds(item) {
			n++
		}
	}
	return n
}

func hitsIn(shots []*ledger.Row) int { return count(shots, func(r *ledger.Row) bool { return r.Hit }) }

// period words when some rows happened.
func period(rows []*ledger.Row) string {
	first, last := rows[0].Start(), rows[len(rows)-1].Start()
	if first.String() == last.String() {
		return "at " + first.String()
	}
	return fmt.Sprintf("from %s to %s", first, last)
}

// tally sums up some rows of a clause. If that names no party, each side has a sentence of its own.
func (d *Desk) tally(c question.Clause, rows []*ledger.Row) string {
	d.show(rows...)
	if !c.By.IsAnyone() || !c.To.IsAnyone() || c.Deed != ledger.Shot && c.Deed != ledger.Casualty {
		return d.tallyOf(c, rows)
	}

	var said []string
	for _, side := range []event.Side{d.Own, d.enemy(), event.Civilian} {
		own := c
		if c.Deed == ledger.Casualty {
			own.To = ledger.SideParty(side)
		} else {
			own.By = ledger.SideParty(side)
		}
		if rows := d.rows(own); len(rows) > 0 {
			said = append(said, d.tallyOf(own, rows))
		} else if side != event.Civilian {
			said = append(said, d.denial(own))
		}
	}
	return sentences(said)
}

func (d *Desk) tallyOf(c question.Clause, rows []*ledger.Row) string {
	switch c.Deed {
	case ledger.Shot:
		return d.shots(c, rows)
	case ledger.Casualty:
		return d.casualties(c, rows)
	case ledger.Surrender:
		return d.prisoners(rows)
	case ledger.Entry:
		return fmt.Sprintf("%s entered, %s. %s", wereOf(len(rows), "room"), period(rows), text.Capital(d.firstOf(rows)))
	case ledger.Dig:
		return d.digging(rows)
	case ledger.Mount, ledger.Dismount:
		return d.loads(rows)
	default:
		const most = 5
		return listed(rows, most, func(r *ledger.Row) string { return fmt.Sprintf("at %s %s", r.Start(), d.deed(r)) })
	}
}

// loads tells who got on or off vehicles, one load at a time.
func (d *Desk) loads(rows []*ledger.Row) string {
	const together = 90 * event.Second
	began := map[*facts.Person]event.Tick{}
	loads := groupBy(rows, func(r *ledger.Row) string {
		if at, hasBegun := began[r.To]; !hasBegun || r.Start()-at > together {
			began[r.To] = r.Start()
		}
		return fmt.Sprint(nameOrNobody(r.To), began[r.To])
	})
	slices.SortStableFunc(loads, func(a, b group) int { return cmp.Compare(a.rows[0].Start(), b.rows[0].Start()) })
	verb := map[ledger.Deed]string{ledger.Mount: "got aboard", ledger.Dismount: "got off"}[rows[0].Deed]
	said := listed(loads, mostNamed, func(g group) string {
		first := g.rows[0]
		who := fmt.Sprintf("%d of %s", len(g.rows), d.keyOf("platoon", first.By))
		if len(g.rows) == 1 {
			who = first.By.Name
		}
		return fmt.Sprintf("%s %s %s at %s", who, verb, nameOrNobody(first.To), first.Start())
	})
	if len(loads) == 1 {
		return said
	}
	return fmt.Sprintf("%d in all, %s: %s", len(rows), period(rows), said)
}

func (d *Desk) shots(c question.Clause, rows []*ledger.Row) string {
	verb := "fired"
	if rows[0].Means == ledger.Grenade {
		verb = "threw"
	}
	doer, at := cmp.Or(c.By.Name, ledger.SideParty(rows[0].Side).Name), ""
	if !c.To.IsAnyone() && !c.To.IsSide() {
		at = " at " + c.To.Name
	}
	noun := nounOf(c.Means)
	if c.Topic == "miss" {
		return fmt.Sprintf("%s missed with %s: %s", doer, text.Count(len(rows), noun), d.who(rows))
	}

	what := text.Count(len(rows), noun) + at + bounds(c, d.At)
	said := fmt.Sprintf("%s %s %s, %s", doer, verb, what, d.landing(rows))
	if weapons := groupBy(rows, func(r *ledger.Row) string { return r.Weapon }); len(weapons) > 1 {
		d.aside("by weapon, they were " + counted(weapons, mostNamed))
	}
	if everything := c; len(c.Means) == 1 && (c.Means[0] == ledger.Rifle || c.Means[0] == ledger.MachineGun) {
		everything.Means, everything.By = nil, c.By.WithSide(rows[0].Side)
		all := len(d.rows(everything))
		said += fmt.Sprintf(", which is %d%% of its %d", 100*len(rows)/max(all, len(rows)), all)
	}
	if last := rows[len(rows)-1]; last.Lingers > 0 && last.HasEnded(d.At) {
		said += ", and the smoke lasted until about " + (last.End.Tick + last.Lingers).String()
	}
	if m := rows[0].Means; m == ledger.Smoke || m == ledger.Flare || m == ledger.Charge || m == ledger.Mine {
		return narrate.Sentences(said, d.firstOf(rows))
	}
	return narrate.Sentences(said, d.effectOf(c, rows))
}

// landing is period, but for bombs it is when they burst.
func (d *Desk) landing(rows []*ledger.Row) string {
	first, last := rows[0], rows[len(rows)-1]
	if launch, _ := first.Event.Body.(*event.Launch); launch == nil || launch.Flight == 0 || !first.HasEnded(d.At) {
		return period(rows)
	}
	return fmt.Sprintf("landing from %s to %s", first.End.Tick, last.Until(d.At))
}

// effectOf says how many of some shots hit, and what they did.
func (d *Desk) effectOf(c question.Clause, shots []*ledger.Row) string {
	fired := map[*ledger.Row]bool{}
	for _, r := range shots {
		fired[r] = true
	}
	hurt := d.Ledger.Select(ledger.Filter{Deed: ledger.Casualty, Keep: func(r *ledger.Row) bool {
		return fired[d.Ledger.ShotBehind(r.Event)]
	}}, d.At)
	harm := "nobody was killed or wounded by them"
	if len(hurt) > 0 {
		const most = 3
		harm = fmt.Sprintf("they put %d out of action", len(hurt))
		if !slices.ContainsFunc(hurt, func(r *ledger.Row) bool { return r.To.IsVehicle() }) {
			harm = fmt.Sprintf("they killed or wounded %d", len(hurt))
		}
		if len(hurt) <= most {
			harm += ": " + d.roll(hurt)
		}
	}
	if !shots[0].Means.IsDirect() {
		return harm
	}

	hits := hitsIn(shots)
	if hits == 0 {
		return "none hit"
	}
	if c.Topic == "accuracy" {
		return fmt.Sprintf("%d hit (%.3g%%), and %s", hits, 100*float64(hits)/float64(len(shots)), harm)
	}
	return fmt.Sprintf("%d hit, and %s", hits, harm)
}

// roll lists some casualties by name.
func (d *Desk) roll(rows []*ledger.Row) string { return listed(rows, mostNamed, d.entry) }

// entry names a casualty, with what became of him and when.
func (d *Desk) entry(r *ledger.Row) string {
	if !r.HasEnded(d.At) || r.End == r.Event {
		return fmt.Sprintf("%s (%s %s)", r.To.Name, d.harm(r), r.Start())
	}
	end := "died"
	if r.To.IsVehicle() {
		end = "destroyed"
	}
	return fmt.Sprintf("%s (%s %s, %s %s)", r.To.Name, d.harm(r), r.Start(), end, r.End.Tick)
}

// toll words how many of some casualties are dead, and how many wounded.
func (d *Desk) toll(rows []*ledger.Row) string {
	dead := count(rows, func(r *ledger.Row) bool { return r.HasEnded(d.At) })
	if len(rows) > 0 && rows[0].To.IsVehicle() {
		return fmt.Sprintf("%d destroyed and %d immobilised", dead, len(rows)-dead)
	}
	return fmt.Sprintf("%d killed and %d wounded", dead, len(rows)-dead)
}

func (d *Desk) casualties(c question.Clause, rows []*ledger.Row) string {
	if len(rows) == 1 && c.Fate == "" && !c.To.IsSide() {
		return fmt.Sprintf("there was 1: at %s, %s", rows[0].Start(), d.casualty(rows[0]))
	}
	victims, by := c.To, ""
	if victims.IsAnyone() {
		victims = ledger.SideParty(rows[0].To.Side)
	}
	switch {
	case !c.By.IsAnyone() && c.Means != nil:
		by = fmt.Sprintf(" to %s's %s", c.By.Name, meansWords(c.Means))
	case !c.By.IsAnyone():
		by = " to " + c.By.Name
	case c.Means != nil:
		by = " to " + meansWords(c.Means)
	}

	split := " (" + d.toll(rows) + ")"
	if c.Fate != "" && !rows[0].To.IsVehicle() {
		split = " " + string(c.Fate)
	}
	said := fmt.Sprintf("%s lost %d%s%s%s", victims.Name, len(rows), split, by, bounds(c, d.At))
	isWhole := by == "" && c.Place == nil && c.Span == nil && c.Setting == "" && c.Topic != "urgent" &&
		c.Topic != "bled"
	if members := d.membersOf(victims, isOfVehicles(victims)); isWhole {
		said += fmt.Sprintf(", of %d", len(members))
	}
	if c.IsAbout("urgent", "bled") {
		said = fmt.Sprintf("%s had %d of %s", victims.Name, len(rows), topics()[c.Topic].noun)
	}
	if len(rows) <= mostNamed {
		said += ": " + d.roll(rows)
	}
	return narrate.Sentences(said, d.otherLosses(c, victims, isWhole))
}

// otherLosses adds what a count of casualties leaves out: the rest of them, prisoners and vehicles.
func (d *Desk) otherLosses(c question.Clause, victims ledger.Party, isWhole bool) string {
	if isOfVehicles(victims) {
		return ""
	}
	var more []string
	all := d.rows(question.Clause{Filter: ledger.Filter{Deed: ledger.Casualty, To: victims}})
	if !isWhole || c.Fate != "" {
		more = append(more, "its casualties in all were "+d.toll(all))
	}
	gaveUp := d.Ledger.Select(ledger.Filter{Deed: ledger.Surrender, By: victims}, d.At)
	if gaveUp != nil && c.Place == nil {
		more = append(more, fmt.Sprintf("%d surrendered", len(gaveUp)))
	}
	wrecked := ledger.Filter{Deed: ledger.Casualty, By: c.By, To: victims, Span: c.Span}
	wrecked.Keep = func(r *ledger.Row) bool { return r.To.IsVehicle() }
	wrecks := d.Ledger.Select(wrecked, d.At)
	if wrecks != nil {
		more = append(more, "it lost "+text.Count(len(wrecks), "vehicle")+": "+d.roll(wrecks))
	}
	return strings.Join(more, "; ")
}

// membersOf lists a party's people, or its vehicles.
func (d *Desk) membersOf(p ledger.Party, vehicles bool) (members []*facts.Person) {
	for _, who := range slices.Concat(d.People, d.Vehicles) {
		if p.Has(who) && who.IsVehicle() == vehicles && who.Created.Tick <= d.At && !who.IsRound() {
			members = append(members, who)
		}
	}
	return members
}

func (d *Desk) prisoners(rows []*ledger.Row) string {
	parties := groupBy(rows, func(r *ledger.Row) string { return d.unitName(r.Unit.Top()) })
	slices.SortStableFunc(parties, func(a, b group) int { return cmp.Compare(a.rows[0].Start(), b.rows[0].Start()) })
	if len(parties) == 1 && len(rows) > 1 {
		return fmt.Sprintf("%d of %s surrendered %s", len(rows), parties[0].name, period(rows))
	}
	if len(rows) == 1 {
		return fmt.Sprintf("1 surrendered: %s, at %s", d.nameOf(rows[0].By), rows[0].Start())
	}
	return fmt.Sprintf("%d surrendered: %s", len(rows), listed(parties, mostNamed, func(g group) string {
		return fmt.Sprintf("%d of %s %s", len(g.rows), g.name, period(g.rows))
	}))
}

func (d *Desk) digging(rows []*ledger.Row) string {
	stages := groupBy(rows, func(r *ledger.Row) string { return fmt.Sprintf("%g m", r.Event.Body.(*event.Dig).Depth) })
	slices.SortStableFunc(stages, func(a, b group) int { return cmp.Compare(a.name, b.name) })
	said := listed(stages, mostNamed, func(g group) string {
		return fmt.Sprintf("%s down to %s %s", wereOf(len(g.rows), "hole"), g.name, period(g.rows))
	})
	digging := ledger.Filter{Deed: ledger.Task, Tasks: []string{"dig in"}, By: ledger.SideParty(rows[0].Side)}
	if tasks := d.Ledger.Select(digging, d.At); tasks != nil {
		return narrate.Sentences(said, d.course(tasks[0]))
	}
	return said
}

func asIs(words string) string { return words }
