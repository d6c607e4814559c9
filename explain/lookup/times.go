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

// This file places one event in time by another.

// occasion is when something that a clause names happened.
type occasion struct {
	ledger.Span
	// words says what happened, with the time.
	words string
}

func instant(at event.Tick, what string) *occasion {
	return &occasion{Span: ledger.Span{From: at, To: at}, words: fmt.Sprintf("at %s, %s", at, what)}
}

// occasionOf returns when a clause's event happened, or nil if it did not.
func (d *Desk) occasionOf(c question.Clause) *occasion {
	switch c.Topic {
	case "phase":
		return d.phaseOccasion(c.Phase)
	case "task":
		return d.taskOccasion(c)
	case "lane":
		c.Deed, c.Tasks, c.Stage = ledger.Task, question.TasksOf["breach"], "end"
		return d.taskOccasion(c)
	case "mission":
		if calls := d.callsForFire(c); calls != nil {
			return instant(calls[0].Called().Tick, "the first call for fire was made")
		}
	case "frago":
		if retasked := d.retaskings(ledger.SideParty(d.Own)); retasked != nil {
			return instant(retasked[0].Start(), d.deed(retasked[0]))
		}
	case "rooms":
		c.Deed = ledger.Entry
	case "floors":
		return d.spanOfTasks(d.floorRows(c))
	case "open", "formation": // the open ground that matters is the assault's
		c.Deed, c.Sort, c.Tasks, c.Place = ledger.Task, "assault", question.TasksOf["assault"], nil
		return d.taskOccasion(c)
	case "", "reach", "past":
		if c.Topic == "" && c.Place == nil { // "while the sappers worked"
			return d.spanOfTasks(
				only(d.mainTasks(c.By.WithSide(d.Own)), func(r *ledger.Row) bool { return !isAMove(r) }),
			)
		}
		entered := ledger.Filter{Deed: ledger.Entry, By: c.By.WithSide(d.Own), Place: c.Place}
		isIndoors := c.Place != nil && d.Header.Map.RoomsIn(c.Place) != nil && c.Topic == ""
		if rows := d.Ledger.Select(entered, d.At); rows != nil && isIndoors {
			return instant(rows[0].Start(), d.deed(rows[0]))
		}
		if c.Topic != "reach" && c.Place != nil && c.Place.Path != nil { // "while we were on the causeway"
			return cmp.Or(d.approach(c), d.arrivalOccasion(c))
		}
		return d.arrivalOccasion(c)
	case "outcome", "clock":
		if d.isOver() {
			return instant(d.End.Tick, "the mission ended")
		}
	}
	if c.Deed == "" {
		return nil
	}
	return d.rowOccasion(d.withItsParties(c))
}

func (d *Desk) rowOccasion(c question.Clause) *occasion {
	rows := d.rows(c)
	if len(rows) == 0 {
		return nil
	}
	r := rows[0]
	if c.Pick == "last" || c.Stage == "end" || c.Deed == ledger.Dig && c.Stage != "start" || c.Topic == "quiet" {
		r = rows[len(rows)-1]
	}
	d.Cite(r.Event)

	when := instant(r.Start(), d.briefly(r))
	switch {
	case r.HasEnded(d.At) && r.Deed == ledger.Shot:
		when = instant(r.End.Tick, fmt.Sprintf("%s went off%s", text.WithArticle(r.Weapon), d.place(r.At, r.Start())))
	case r.HasEnded(d.At) && c.Fate == ledger.Dead:
		when.From = r.End.Tick
	}
	when.To = when.From
	if c.Pick == "" && c.Stage == "" {
		when.To = max(when.From, rows[len(rows)-1].Start())
	}
	return when
}

// briefly words a row that only marks a time.
func (d *Desk) briefly(r *ledger.Row) string {
	switch {
	case r.Deed == ledger.Casualty && r.HasEnded(d.At) && r.End != r.Event:
		return fmt.Sprintf("%s was %s, and he died at %s", d.nameOf(r.To), d.harm(r), r.End.Tick)
	case r.Deed == ledger.Casualty:
		return fmt.Sprintf("%s was %s", d.nameOf(r.To), d.harm(r))
	case r.Deed == ledger.Shot && r.Means.IsDirect():
		return d.nameOf(r.By) + " fired"
	}
	return d.deed(r)
}

func (d *Desk) phaseOccasion(name string) *occasion {
	for _, side := range []event.Side{d.Own, d.enemy()} {
		for _, r := range d.Ledger.Select(ledger.Filter{Deed: ledger.Phase, By: ledger.SideParty(side)}, d.At) {
			if phase := r.Event.Body.(*event.Phase); text.Same(phase.Name, name) {
				d.Cite(r.Event)
				span := ledger.Span{From: r.Start(), To: r.Until(d.At)}
				return &occasion{span, fmt.Sprintf("the %s phase ran from %s to %s", phase.Name, span.From, span.To)}
			}
		}
	}
	return nil
}

// taskOccasion returns when the first of a clause's tasks reached its stage. With no stage, that lasts as long as the
// tasks did.
func (d *Desk) taskOccasion(c question.Clause) *occasion {
	rows := d.taskRows(c)
	if rows == nil && c.Sort == "assault" { // it may have been stopped on its way there
		rows = only(d.journeys(question.Clause{Filter: ledger.Filter{By: c.By}}), d.wasGivenUp)
	}
	if rows == nil && c.Sort == "move" && c.Phase == "" {
		return d.approach(c)
	}
	if rows == nil || c.Phase != "" {
		return d.phaseOccasion(cmp.Or(c.Phase, c.Sort))
	}
	switch c.Pick {
	case "first":
		rows = rows[:1]
	case "second":
		rows = rows[min(1, len(rows)-1):][:1]
	case "last":
		rows = rows[len(rows)-1:]
	}

	r := rows[0]
	d.Cite(r.Event)
	isPosted := c.Stage == "set" || c.Stage == "" && c.Sort == "support"
	switch set := inPosition(r, d.At); {
	case isPosted && set != nil:
		when := instant(set.Tick, fmt.Sprintf("%s was in position, %s", d.doerOf(r), r.Task.Doing))
		if shots := d.rows(shotsBy(partyOfUnit(r.Unit))); c.Stage == "" && shots != nil {
			opened := max(shots[0].Start(), r.Start())
			when.words += ", and fired from " + opened.String()
			when.From = opened
		}
		if c.Stage == "" {
			when.To = r.Until(d.At)
		}
		return when
	case c.Stage == "quit" && r.HasEnded(d.At):
		return instant(r.End.Tick, fmt.Sprintf("%s gave up %s", d.doerOf(r), r.Task.Doing))
	case c.Stage == "end" || c.Stage == "set" || c.Stage == "quit":
		r = slices.MaxFunc(rows, func(a, b *ledger.Row) int { return int(a.Until(d.At) - b.Until(d.At)) })
		if r.HasEnded(d.At) {
			return instant(r.End.Tick, fmt.Sprintf("%s stopped %s", d.doerOf(r), r.Task.Doing))
		}
		if set != nil {
			return instant(set.Tick, fmt.Sprintf("%s was in position, %s", d.doerOf(r), r.Task.Doing))
		}
		if place := d.targetOf(r); d.objectiveAt(place) != nil && d.isOver() && !d.hasFailed() {
			return instant(d.End.Tick, "the mission ended; "+d.rulingOn(place))
		}
		return nil
	case c.Stage == "start":
		return instant(r.Start(), d.deed(r))
	}
	return d.spanOfTasks(only(rows, func(other *ledger.Row) bool {
		return other.Start() >= r.Start() && other.Start() <= r.Until(d.At)
	}))
}

// approach returns the time that a party took to get into position for its first task, or nil.
func (d *Desk) approach(c question.Clause) *occasion {
	rows := d.journeys(c)
	if rows == nil {
		return nil
	}
	r, until := rows[0], rows[0].Until(d.At)
	if set := inPosition(r, d.At); set != nil {
		until = set.Tick
	}
	words := fmt.Sprintf("%s was on its way from %s to %s", d.doerOf(r), r.Start(), until)
	return &occasion{Span: ledger.Span{From: r.Start(), To: until}, words: words}
}

// startNearest settles which move "when they stepped off" means: the start of whichever task is nearest to a time,
// and on the side of it that is expected, if any. It returns any other clause's occasion as it is.
func (d *Desk) startNearest(c question.Clause, when *occasion, at event.Tick, expected question.Link) *occasion {
	isEarlier := expected == question.Before
	isOnItsSide := func(r *ledger.Row) bool { return expected == "" || r.Start() <= at == isEarlier }
	rows := preferring(d.mainTasks(c.By.WithSide(d.Own)), isOnItsSide)
	isSettled := c.Place != nil || c.Origin != nil || c.Phase != "" || c.IsCrossing
	if c.Deed != ledger.Task || c.Sort != "move" || isSettled || rows == nil {
		return when
	}
	off := func(r *ledger.Row) event.Tick { return max(r.Start()-at, at-r.Start()) }
	r := slices.MinFunc(rows, func(a, b *ledger.Row) int { return cmp.Compare(off(a), off(b)) })
	return instant(r.Start(), d.deed(r))
}

// spanOfTasks returns the time from the start of the first of some tasks to the end of them all, or nil for none.
func (d *Desk) spanOfTasks(rows []*ledger.Row) *occasion {
	if len(rows) == 0 {
		return nil
	}
	r := rows[0]
	when := &occasion{Span: ledger.Span{From: r.Start(), To: r.Start()}}
	for _, next := range rows {
		when.To = max(when.To, next.Until(d.At))
	}
	when.words = fmt.Sprintf("%s was %s from %s to %s", d.doerOf(r), r.Task.Doing, r.Start(), r.Until(d.At))

	entered := ledger.Filter{Deed: ledger.Entry, By: ledger.SideParty(r.Side), Span: &when.Span}
	isAssault := slices.Contains(question.TasksOf["assault"], r.Task.Name)
	if entries := d.Ledger.Select(entered, d.At); entries != nil && isAssault {
		when.words += fmt.Sprintf(", and its first man was in at %s", entries[0].Start())
	}
	return when
}

// spanBy returns the time before, after or during a lookup's anchor, and words that say when that was.
func (d *Desk) spanBy(l question.Lookup) (*ledger.Span, string) {
	const leastLasts = 30 * event.Second
	when := d.occasionOf(*l.Anchor)
	switch {
	case when == nil:
		return nil, "the record does not have " + topicWords(*l.Anchor) + ", so this is for the whole run"
	case l.Link == question.Before && l.Anchor.Sort == "assault" && l.Deed == ledger.Shot && !isDirect(l.Means):
		return &ledger.Span{To: when.To}, when.words // grenades go in just ahead of the men
	case l.Link == question.Before:
		return &ledger.Span{To: when.From}, when.words
	case l.Link == question.After:
		return &ledger.Span{From: when.From, To: event.Latest}, when.words
	}
	return &ledger.Span{From: when.From, To: max(when.To, when.From+leastLasts)}, when.words
}

// falsePremise says that a lookup's anchor never happened, if so, and then what did. Otherwise it is empty.
func (d *Desk) falsePremise(l question.Lookup) string {
	canBeDenied := l.Anchor.Deed != "" && l.Anchor.Topic != "quiet" || l.Anchor.Topic == "help"
	if !canBeDenied || l.Anchor.IsNegated || d.occasionOf(*l.Anchor) != nil {
		return ""
	}
	instead := d.plainly(question.Lookup{Want: question.WantWhether, Clause: *l.Anchor})
	if d.verdict != "no" {
		d.verdict = ""
		return ""
	}
	d.verdict = ""
	l.Anchor = nil
	if l.Link != question.Before && l.Subject().IsAnyone() {
		return narrate.Sentences("that did not happen", instead)
	}
	whole := d.answer(l)
	d.verdict = ""
	return narrate.Sentences(instead, "so this is for the whole run", whole)
}

func isDirect(means []ledger.Means) bool { return means == nil || means[0].IsDirect() }

var opposites = map[question.Link]question.Link{question.Before: question.After, question.After: question.Before}

// relate answers how long before or after one event another was, and whether it was. It is empty for any other
// question.
func (d *Desk) relate(l question.Lookup) string {
	isOfAState := l.Deed == ledger.Task || l.Deed == ledger.Dig || l.Deed == ledger.Dismount || l.Topic == "quiet" ||
		l.IsAbout("reach", "lane") || isLobbed(l.Means)
	asksWhether := l.Want == question.WantWhether && l.Link == question.Before && isOfAState
	hasItsOwnLength := l.Topic == "delay" || l.Topic == "mission" && l.Anchor.Topic == "mission" ||
		l.Topic == "wait" && l.Link == question.After
	isOrdering := l.Link == question.Before || l.Link == question.After
	if l.Want != question.WantLength && !asksWhether || !isOrdering || hasItsOwnLength {
		return ""
	}
	anchor := d.anchorOf(l)
	if anchor == nil {
		return ""
	}
	if asksWhether && l.Deed == ledger.Dismount {
		l.Pick = "last"
	}
	if l.Link == question.After && l.Deed != ledger.Task && l.Pick != "last" {
		l.Span = &ledger.Span{From: anchor.From, To: event.Latest}
	}
	own := d.occasionOf(l.Clause)
	if l.IsAbout("wait", "cover") {
		own = d.lastSettled(l.By.WithSide(d.Own), anchor.From)
	}
	if own == nil {
		return ""
	}

	if l.Topic == "quiet" && l.Anchor.Sort == "assault" { // fire is lifted as they go in, not as they set out
		entered := question.Clause{Filter: ledger.Filter{Deed: ledger.Entry, By: l.Anchor.By, Span: &anchor.Span}}
		anchor = cmp.Or(d.rowOccasion(d.withItsParties(entered)), anchor)
		own.words += " the last shot"
	}
	isAfter := l.Link == question.After
	var ownSide, anchorSide question.Link
	if !asksWhether {
		ownSide, anchorSide = l.Link, opposites[l.Link]
	}
	own = d.startNearest(l.Clause, own, anchor.From, ownSide)
	anchor = d.startNearest(*l.Anchor, anchor, own.From, anchorSide)
	gap := own.From - anchor.From
	if (isAfter && gap <= 0 || gap == 0) && own.To > anchor.From { // "how long to clear it, once we were in?"
		return Joined("it took "+between(anchor.From, own.To), d.rulingOn(l.Place), own.words, anchor.words)
	}
	gap = (anchor.From+gap)/event.Second*event.Second - anchor.From/event.Second*event.Second // as the clock shows them
	stands := "it was " + gap.Span() + " after"
	if gap < 0 {
		stands = "it was " + (-gap).Span() + " before"
	}
	if isAfter && l.Deed == ledger.Task && own.To > own.From {
		stands = fmt.Sprintf("it began %s after, and ended %s after", gap.Span(), between(anchor.From, own.To))
	}
	if l.Topic != "quiet" && l.Topic != "lane" {
		d.rule(gap < 0)
	}
	return Joined(stands, own.words, anchor.words)
}

// anchorOf returns when a lookup's anchor happened. For "how long before?" that is the first time after its own event.
func (d *Desk) anchorOf(l question.Lookup) *occasion {
	later := *l.Anchor
	if own := d.occasionOf(l.Clause); own != nil && l.Link == question.Before && l.Want == question.WantLength {
		later.Also(func(r *ledger.Row) bool { return r.Start() >= own.From })
	}
	return cmp.Or(d.occasionOf(later), d.occasionOf(*l.Anchor))
}

// lastSettled returns when a party last got into position or finished a task, before a time. It is nil if it had not.
func (d *Desk) lastSettled(party ledger.Party, before event.Tick) (last *occasion) {
	for _, r := range d.mainTasks(party) {
		var when *occasion
		if set := inPosition(r, before); set != nil {
			when = instant(set.Tick, fmt.Sprintf("%s was in position, %s", d.doerOf(r), r.Task.Doing))
		} else if r.HasEnded(before) {
			when = instant(r.End.Tick, fmt.Sprintf("%s finished %s", d.doerOf(r), r.Task.Doing))
		}
		if when != nil && (last == nil || when.From > last.From) {
			last = when
		}
	}
	return last
}
