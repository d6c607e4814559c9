// Package lookup answers a question that has been read as a typed query, from the tables of facts. It gives the fact
// first, in a soldier's words, and then what an instructor would want beside it.
package lookup

import (
	"cmp"
	"fmt"
	"slices"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// Desk answers one question, from what had happened by its moment.
type Desk struct {
	*narrate.Moment
	Ledger *ledger.Ledger
	// Tracks is nil during a live exercise.
	Tracks *ledger.Tracks
	// Own is the side that is asked.
	Own event.Side

	shown []*ledger.Row
}

// Reply is an answer.
type Reply struct {
	Text string
	// Rows holds the first few of the facts that it rests on, and Count says how many there are in all.
	Rows  []facts.Link
	Count int
	// Told is the person whom it is about, if it is about one.
	Told ledger.Party
	// Change is nil unless the question is a what-if that could be made into orders.
	Change *Change
}

// mostRows is how many facts an answer lists.
const mostRows = 100

// Answer replies to a lookup. Its text is empty if the tables have nothing to say on the topic.
func (d *Desk) Answer(l question.Lookup) Reply {
	if l.IsSupposed {
		return d.suppose(l)
	}
	said := Reply{Text: d.answer(l), Count: len(d.shown)}
	for _, r := range d.shown[:min(len(d.shown), mostRows)] {
		d.Cite(r.Event)
		said.Rows = append(said.Rows, facts.Link{Event: r.Event, Text: text.Capital(d.deed(r)), At: r.At})
	}
	if len(d.shown) == 1 {
		who := d.shown[0].By
		if d.shown[0].Deed == ledger.Casualty {
			who = d.shown[0].To
		}
		if who != nil && who.Unit != nil {
			said.Told = ledger.PartyOf(facts.Subject{Unit: who.Unit, Person: who})
		}
	}
	return said
}

func (d *Desk) answer(l question.Lookup) string {
	var placed string
	if l.Code != "" && l.Topic == "phase" {
		return d.codeWord(l)
	}
	if l.Anchor != nil {
		if said := d.relate(l); said != "" {
			return said
		}
		l.Span, placed = d.SpanBy(*l.Anchor, l.Link)
	}
	if l.Phase != "" && l.Topic != "phase" && l.Span == nil {
		l.Span, placed = d.SpanBy(question.Clause{Topic: "phase", Phase: l.Phase}, question.During)
	}

	if l.IsOfNow && l.Span == nil && !d.isOver() && (l.Deed == ledger.Shot || l.Deed == ledger.Task) {
		l.Closing = event.Minute
	}
	if l.Closing > 0 {
		l.Span = &ledger.Span{From: max(0, d.At-l.Closing), To: d.At}
	}

	said := d.onTopic(l)
	if said == "" {
		return ""
	}
	return narrate.Sentences(said, placed)
}

func (d *Desk) onTopic(l question.Lookup) string {
	switch {
	case l.Want == question.WantWhy:
		return d.why(l)
	case l.Want == question.WantSpeed:
		return d.speed(l)
	case l.Want == question.WantRange && (l.Deed == "" || l.Deed == ledger.Task):
		return d.distance(l)
	case l.Want == question.WantWhere && slices.Contains([]string{"", "left", "wait", "strength"}, l.Topic):
		return d.whereabouts(l)
	case l.Rival != nil && l.Deed != "" && l.Deed != ledger.Task:
		return d.compare(l)
	case l.Rival != nil && (l.Deed == ledger.Task || l.Topic == "reach"):
		return d.compareTasks(l)
	}

	switch l.Topic {
	case "":
		return d.withNoDeed(l)
	case "story", "advice":
		return d.story(l)
	case "outcome":
		return d.outcome(l)
	case "plan":
		return d.plan(l)
	case "phase":
		return d.phases(l)
	case "task":
		return d.tasks(l)
	case "left", "strength":
		return d.strength(l)
	case "ammo", "dry":
		return d.ammunition(l)
	case "ace":
		return narrate.Sentences(d.ammunition(l), d.strength(l))
	case "reach":
		return d.arrival(l)
	case "wait":
		return d.waits(l)
	case "route", "open":
		return d.routes(l)
	case "pinned":
		return d.pinned(l)
	case "quiet":
		return d.silence(l)
	case "sitrep", "help", "report":
		return d.messages(l)
	case "lane":
		l.Topic, l.Deed, l.Tasks, l.Sort = "task", ledger.Task, question.TasksOf["breach"], "breach"
		return d.tasks(l)
	}
	if l.Deed == "" {
		return ""
	}
	return d.fromRows(l)
}

// withNoDeed answers a question that only names someone or somewhere.
func (d *Desk) withNoDeed(l question.Lookup) string {
	isOfTheEnemy := l.By.Side == d.enemy() || l.By.IsAnyone() && l.Want == question.WantWhether
	switch {
	case l.Want == question.WantWhether && l.By.Side == d.Own && l.By.IsSide() && d.rulingOn(l.Place) != "":
		return d.rulingOn(l.Place)
	case l.Want == question.WantWho && l.By.People != nil && l.By.One() == nil:
		return narrate.Sentences(d.leadership(l.Clause), d.strength(l))
	case l.Want == question.WantCount || l.Want == question.WantWho && !l.By.IsAnyone():
		return d.strength(l)
	case l.Want == question.WantLength && l.Place != nil:
		return d.arrival(l)
	case l.Want == question.WantLength && l.By.IsAnyone():
		return d.outcome(l)
	case l.Place != nil && (l.Want == question.WantWhen || l.Pick == "first"):
		return d.gettingTo(l)
	case l.Place != nil && l.Want != question.WantWhat && isOfTheEnemy:
		l.By = l.By.WithSide(d.enemy())
		return d.strength(l)
	case l.By.People != nil || l.Place != nil || l.Span != nil:
		return d.story(l)
	}
	return ""
}

// gettingTo says when a party entered a place, took it or reached it, whichever the tables have.
func (d *Desk) gettingTo(l question.Lookup) string {
	party := l.By.WithSide(d.Own)
	entries := d.Ledger.Select(ledger.Filter{Deed: ledger.Entry, By: party, Place: l.Place}, d.At)
	if entries != nil && l.Place.Building != nil {
		return d.when(entries)
	}
	assault := tasksOf("assault")
	assault.By, assault.Place = party, l.Place
	return narrate.Sentences(d.courses(d.taskRows(assault)), d.arrival(l))
}

func (d *Desk) isOver() bool { return d.End != nil && d.End.Tick <= d.At }

func (d *Desk) enemy() event.Side {
	if d.Own == event.Red {
		return event.Blue
	}
	return event.Red
}

// rows returns those that a clause picks.
func (d *Desk) rows(c question.Clause) []*ledger.Row {
	f := c.Filter
	person := f.To.One()
	switch {
	case f.Deed == ledger.Casualty && person != nil:
		f.Fate, f.Place = "", nil // the answer puts either right
	case f.Deed == ledger.Surrender && f.Place != nil:
		f.Keep = both(f.Keep, func(r *ledger.Row) bool {
			pose, isThere := d.FrameAt(r.Start()).Pose(r.By.Entity)
			return isThere && ledger.IsNear(c.Place, pose.Flat())
		})
	case f.Deed == ledger.Shot && f.Means == nil && !d.onlyLobs(f.By):
		f.Keep = both(f.Keep, func(r *ledger.Row) bool { return r.Means.IsDirect() })
	case f.Deed == ledger.Casualty && !isOfVehicles(f.To):
		f.Keep = both(f.Keep, func(r *ledger.Row) bool { return !r.To.IsVehicle() })
	}

	switch c.Topic {
	case "fratricide":
		f.By, f.To, f.Means = ledger.Party{}, c.To.WithSide(d.Own), nil
		f.Keep = both(f.Keep, func(r *ledger.Row) bool { return r.Side == r.To.Side })
	case "miss":
		f.Keep = both(f.Keep, func(r *ledger.Row) bool { return !r.Hit })
	case "hear":
		f.Keep = func(r *ledger.Row) bool { return r.Heard }
	case "see", "contact", "exposed":
		f.Keep = func(r *ledger.Row) bool { return !r.Heard }
	case "succeed":
		f.By, f.To = c.By, c.To
		if f.To.Who.Person == nil && f.To.People != nil {
			f.By, f.To = f.To, ledger.Party{}
		}
	}
	return d.Ledger.Select(f, d.At)
}

func both(first, second func(*ledger.Row) bool) func(*ledger.Row) bool {
	if first == nil {
		return second
	}
	return func(r *ledger.Row) bool { return first(r) && second(r) }
}

func isOfVehicles(p ledger.Party) bool {
	return len(p.People) > 0 && !slices.ContainsFunc(p.People, func(who *facts.Person) bool { return !who.IsVehicle() })
}

// onlyLobs reports whether a party is a unit of mortars, whose fire is its bombs.
func (d *Desk) onlyLobs(p ledger.Party) bool {
	return p.Who.Unit != nil && p.Who.Unit.Arm == event.Mortars
}

// show makes some rows the evidence, unless others are already.
func (d *Desk) show(rows ...*ledger.Row) {
	if d.shown == nil {
		d.shown = rows
	}
}

// wantsSome lists the wants that ask for those who did something, or who did not.
var wantsSome = []question.Want{question.WantWho, question.WantWhich, question.WantCount}

// fromRows answers from one table.
func (d *Desk) fromRows(l question.Lookup) string {
	if l.Deed == ledger.Sighting || l.Deed == ledger.Entry || l.Deed == ledger.Dig {
		if l.By.IsAnyone() && l.To.IsAnyone() {
			l.By = ledger.SideParty(d.Own)
		}
	}
	if l.Topic == "exposed" {
		l.To = l.To.WithSide(d.Own)
		l.By = ledger.Party{}
	}
	rows := d.rows(l.Clause)
	if len(rows) == 0 {
		return d.nothing(l)
	}

	switch {
	case l.IsNegated && slices.Contains(wantsSome, l.Want):
		return d.leftOut(l, rows)
	case l.Deed == ledger.Sighting:
		return d.sightings(l, rows)
	case l.Deed == ledger.Succession:
		return d.successions(rows)
	case l.Pick == "most" || l.Pick == "least" || l.GroupBy != "" && l.GroupBy != "soldier" && l.Pick == "":
		return d.rank(l, rows)
	case l.Pick != "" && l.Want != question.WantCount:
		return d.picked(l, rows)
	case l.Deed == ledger.Casualty && l.To.One() != nil:
		d.show(rows...)
		return d.fateOf(l, rows[0])
	case l.Deed == ledger.Casualty && l.GroupBy == "soldier" && l.By.One() == nil && !l.AsksOfTarget:
		return narrate.Sentences(d.who(rows), d.tally(l.Clause, rows))
	case l.Deed == ledger.Aid && l.Want == question.WantLength:
		return d.waitForAid(rows)
	case l.Want == question.WantWhen && len(rows) == 1:
		return d.when(rows)
	case l.Want == question.WantWhen && l.Deed != ledger.Dig:
		return narrate.Sentences(d.when(rows), d.tally(l.Clause, rows))
	case l.Want == question.WantLength && l.Deed != ledger.Dig:
		d.show(rows...)
		return narrate.Sentences(d.lasted(rows), d.tally(l.Clause, rows))
	case l.Want == question.WantWhere:
		return narrate.Sentences(d.where(l, rows), d.tally(l.Clause, rows))
	case l.Want == question.WantWho && l.Deed == ledger.Shot:
		return narrate.Sentences(d.who(rows), d.firstOf(rows))
	case l.Want == question.WantRange && l.Deed != ledger.Dig:
		return narrate.Sentences(d.ranges(rows), d.firstOf(rows))
	}
	return d.tally(l.Clause, rows)
}

func (d *Desk) firstOf(rows []*ledger.Row) string {
	return fmt.Sprintf("the first was at %s, when %s", rows[0].Start(), d.deed(rows[0]))
}

// picked answers for the first, the last, the longest or the shortest of some rows.
func (d *Desk) picked(l question.Lookup, rows []*ledger.Row) string {
	if l.Topic == "hits" {
		rows = slices.DeleteFunc(slices.Clone(rows), func(r *ledger.Row) bool { return !r.Hit })
		if len(rows) == 0 {
			return "none of them hit"
		}
	}
	byRange := func(a, b *ledger.Row) int { return cmp.Compare(a.RangeM, b.RangeM) }
	if l.Fate == ledger.Dead && l.To.One() == nil {
		byDeath := func(a, b *ledger.Row) int { return cmp.Compare(a.End.Tick, b.End.Tick) }
		rows = slices.SortedStableFunc(slices.Values(rows), byDeath)
	}
	r := rows[0]
	switch l.Pick {
	case "last":
		r = rows[len(rows)-1]
	case "longest":
		r = slices.MaxFunc(rows, byRange)
	case "shortest":
		r = slices.MinFunc(rows, byRange)
	}
	d.show(r)

	said := fmt.Sprintf("at %s, %s", r.Start(), d.deed(r))
	if r.Deed != ledger.Shot || l.Pick != "first" || !l.By.IsAnyone() || !l.To.IsAnyone() || l.Means != nil {
		return said
	}
	if i := slices.IndexFunc(rows, func(other *ledger.Row) bool { return other.Side != r.Side }); i >= 0 {
		const answered = "%s fired first: %s. The other side first fired at %s"
		return fmt.Sprintf(answered, ledger.SideParty(r.Side).Name, said, rows[i].Start())
	}
	return said + ". The other side never fired"
}

// nothing says that no row fits, and then gives the nearest thing that did happen, which corrects a false premise.
func (d *Desk) nothing(l question.Lookup) string {
	denial := d.denial(l.Clause)
	wider := l.Clause
	widenings := []func(){
		func() { wider.Fate = "" },
		func() { wider.Span = nil },
		func() { wider.Place = nil },
		func() {
			if wider.Deed == ledger.Casualty {
				wider.Means = nil
			}
		},
		func() {
			if wider.Topic == "fratricide" {
				wider.Topic, wider.To = "lose", wider.To.WithSide(d.Own)
			}
			if wider.Deed == ledger.Sighting {
				wider.Topic = ""
			}
		},
		func() {
			if wider.Deed == ledger.Casualty && !wider.To.IsAnyone() {
				wider.By = ledger.Party{}
			}
		},
	}
	for _, widen := range widenings {
		widen()
		switch rows := d.rows(wider); {
		case len(rows) == 0:
		case wider.Deed == ledger.Sighting || wider.Deed == ledger.Casualty && wider.To.One() != nil:
			return narrate.Sentences(denial, d.when(rows))
		default:
			return narrate.Sentences(denial, d.tally(wider, rows))
		}
	}
	return narrate.Sentences(denial, d.insteadOf(l.Clause))
}

// insteadOf says what there was in place of something that did not happen, or is empty.
func (d *Desk) insteadOf(c question.Clause) string {
	fired := question.Clause{Filter: ledger.Filter{Deed: ledger.Shot, By: c.By, Means: c.Means}}
	switch {
	case c.Deed == ledger.Casualty && c.To.One() != nil:
		return d.nearMisses(c.To)
	case c.Deed == ledger.Casualty && (!c.By.IsAnyone() || c.Means != nil):
		if rows := d.rows(fired); rows != nil {
			return d.tally(fired, rows)
		}
		return d.denial(fired)
	case c.Deed == ledger.Shot && slices.Contains(c.Means, ledger.Bomb):
		fired.Means = []ledger.Means{ledger.Smoke}
		if rows := d.rows(fired); rows != nil {
			return d.tally(fired, rows)
		}
	case c.Deed == ledger.Entry && c.Place != nil:
		return d.arrival(question.Lookup{Clause: c})
	case c.Deed == ledger.Succession:
		return d.leadership(c)
	}
	return ""
}

// nearMisses says what was fired at someone who was not hurt.
func (d *Desk) nearMisses(who ledger.Party) string {
	shots := d.Ledger.Select(ledger.Filter{Deed: ledger.Shot, To: who}, d.At)
	hits := slices.DeleteFunc(slices.Clone(shots), func(r *ledger.Row) bool { return !r.Hit })
	switch {
	case len(hits) > 0:
		return fmt.Sprintf("a round struck at %s, and did no harm", hits[0].Start())
	case len(shots) > 0:
		return fmt.Sprintf("%s aimed that way from %s, and none hit", wereOf(len(shots), "round"), shots[0].Start())
	}
	return ""
}

func wereOf(count int, noun string) string {
	if count == 1 {
		return "1 " + noun + " was"
	}
	return text.Count(count, noun) + " were"
}
