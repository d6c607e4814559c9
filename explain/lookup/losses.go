package lookup

import (
	"cmp"
	"fmt"
	"slices"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/model/event"
)

// This file answers what became of the wounded, and who came through.

func lossesOf(party ledger.Party) question.Clause {
	return question.Clause{Filter: ledger.Filter{Deed: ledger.Casualty, To: party}}
}

// wounded lists those of a party who were not killed outright.
func (d *Desk) wounded(party ledger.Party) []*ledger.Row {
	return only(d.rows(lossesOf(party)), func(r *ledger.Row) bool { return d.harm(r) == "wounded" })
}

// firstAid says whose wounds were dressed, by whom and how soon, and whose were not.
func (d *Desk) firstAid(l question.Lookup) string {
	const most = 5
	if l.By.One() != nil && l.To.IsAnyone() && d.wounded(l.By) != nil {
		l.By, l.To = l.To, l.By
	}
	if l.By.IsSide() {
		l.By, l.To = ledger.Party{}, l.To.Or(l.By)
	}
	l.To = l.To.WithSide(cmp.Or(l.By.Side, d.Own))
	hurt, dressed := d.wounded(l.To), d.rows(l.Clause)
	d.show(dressed...)
	if len(dressed) == 0 || len(dressed) == len(hurt) {
		d.rule(dressed != nil)
	}
	undressed := only(hurt, func(r *ledger.Row) bool {
		return !slices.ContainsFunc(dressed, func(aid *ledger.Row) bool { return aid.To == r.To })
	})

	switch {
	case hurt == nil && l.To.One() != nil && d.rows(lossesOf(l.To)) != nil:
		return "there was none to give: " + d.when(d.rows(lossesOf(l.To)))
	case hurt == nil:
		return "nobody of " + l.To.Name + " was wounded"
	case dressed == nil:
		return fmt.Sprintf("no first aid was completed%s for %s", bounds(l.Clause, d.At), d.roll(hurt))
	}
	said := listed(dressed, most, func(r *ledger.Row) string {
		waited := (r.Start() - r.To.Casualties[0].Tick).Span()
		return fmt.Sprintf("%s was treated by %s at %s, %s after he was hit", r.To.Name, r.By.Name, r.Start(), waited)
	})
	if len(hurt) > 1 {
		said = fmt.Sprintf("%d of the %d wounded had first aid: %s", len(dressed), len(hurt), said)
	}
	if undressed == nil {
		return said
	}
	return narrate.Sentences(said, "there was none for "+d.roll(undressed))
}

// chanceToSave says what time there was to save a man, or each of a side's who died of a wound.
func (d *Desk) chanceToSave(l question.Lookup) string {
	died := lossesOf(l.Subject().WithSide(d.Own))
	if l.To.One() != nil {
		died.To = l.To
	}
	all := d.rows(died)
	bled := only(all, func(r *ledger.Row) bool { return r.HasEnded(d.At) && d.Cause(r.End) == r.Event })
	switch {
	case bled == nil && died.To.One() != nil && all != nil:
		return narrate.Sentences(d.when(all), "no first aid would have changed it", d.shelterFrom(all[0]))
	case bled == nil && died.To.One() != nil:
		return d.denial(died)
	case bled == nil:
		return ""
	}

	d.show(bled...)
	const most = 4
	said := listed(bled, most, func(r *ledger.Row) string {
		needed := `"give aid"`
		if isUrgent(r) {
			needed += ` and "evacuate casualties"`
		}
		const lay = "%s lay wounded for %s, from %s until he died at %s, and needed %s in that time"
		return fmt.Sprintf(lay, r.To.Name, (r.End.Tick - r.Start()).Span(), r.Start(), r.End.Tick, needed)
	})
	return "there was time: " + said
}

// shelterFrom says what a man who was shot lacked, or is empty if that was not cover.
func (d *Desk) shelterFrom(hit *ledger.Row) string {
	if !d.hadNoCover(hit) {
		return ""
	}
	const lacked = "he had no cover, so it would have taken a covered way, smoke, or enough fire to keep down the man%s"
	return fmt.Sprintf(lacked, d.place(hit.From, hit.Start()))
}

func (d *Desk) hadNoCover(hit *ledger.Row) bool {
	const bare = 0.3
	shot, isShot := d.Cause(hit.Event).BodyOrNil().(*event.Fire)
	return isShot && shot.Cover < bare
}

// leftBehind lists the wounded and the dead who had nobody fit near them at the end.
func (d *Desk) leftBehind(l question.Lookup) string {
	const nearM = 30
	party := l.Subject().WithSide(d.Own)
	frame, hit := d.FrameAt(d.At), d.rows(lossesOf(party))
	left := only(hit, func(r *ledger.Row) bool {
		lies, isThere := frame.Pose(r.To.Entity)
		return isThere &&
			!slices.ContainsFunc(d.membersOf(ledger.SideParty(party.Side), false), func(p *facts.Person) bool {
				pose, isAbout := frame.Pose(p.Entity)
				return isAbout && pose.Health == event.Fit && pose.Flat().Within(lies.Flat(), nearM)
			})
	})
	d.rule(left != nil)
	d.show(left...)
	switch {
	case hit == nil:
		return party.Name + " had no casualties to leave"
	case left == nil:
		return fmt.Sprintf("at %s, each of the %d who were hit had a fit man near him", d.At, len(hit))
	}
	const lay = "at %s, %d of the %d who were hit lay with no fit man within %d m: %s"
	return fmt.Sprintf(lay, d.At, len(left), len(hit), nearM, d.roll(left))
}

// unhurt says who came through without being hit.
func (d *Desk) unhurt(l question.Lookup) string {
	party := l.Subject().WithSide(d.Own)
	if l.GroupBy == "" || l.GroupBy == "soldier" {
		l.Topic = "left"
		return d.strength(l)
	}
	l.Clause = lossesOf(party)
	l.AsksOfTarget = true
	return d.leftOut(l, d.rows(l.Clause))
}

// escapes accounts for a party's men at the end, and says where any were who were still free.
func (d *Desk) escapes(l question.Lookup) string {
	party := d.thoseAt(l.Subject().WithSide(d.enemy()), l.Place)
	if party.Side == event.Civilian {
		return d.civilians()
	}
	if isOfVehicles(party) {
		return listed(party.People, mostNamed, func(vehicle *facts.Person) string {
			if hit := d.rows(lossesOf(partyOfOne(vehicle))); hit != nil {
				return fmt.Sprintf("%s was %s at %s", vehicle.Name, d.harm(hit[0]), hit[0].Start())
			}
			return fmt.Sprintf("%s was whole, and ended %s", vehicle.Name, d.spotOf(partyOfOne(vehicle), d.At))
		})
	}
	people := d.membersOf(party, false)
	s := facts.StrengthOf(people, d.At)
	account := fmt.Sprintf("of the %d of %s, %d were killed, %d wounded and %d taken prisoner",
		s.Total, party.Name, s.Killed, s.Wounded, s.Surrendered)
	if s.Fit() == 0 {
		d.rule(false)
		return account
	}
	free := ledger.Party{Name: fmt.Sprintf("the %d who were still free", s.Fit()), Side: party.Side}
	free.People = d.fitOf(people)
	return narrate.Sentences(d.stoodAt(free, d.At), account)
}

func (d *Desk) fitOf(people []*facts.Person) []*facts.Person {
	return only(people, func(who *facts.Person) bool { return facts.StrengthOf([]*facts.Person{who}, d.At).Fit() > 0 })
}

// ratio sets one side's losses against the other's.
func (d *Desk) ratio(question.Lookup) string {
	ours, theirs := d.rows(lossesOf(ledger.SideParty(d.Own))), d.rows(lossesOf(ledger.SideParty(d.enemy())))
	prisoners := d.Ledger.Select(ledger.Filter{Deed: ledger.Surrender, By: ledger.SideParty(d.enemy())}, d.At)
	d.show(slices.Concat(ours, theirs)...)
	said := fmt.Sprintf("we lost %d to the enemy's %d", len(ours), len(theirs))
	if len(ours) > 0 {
		said += fmt.Sprintf(", which is %.1f of his for each of ours", float64(len(theirs))/float64(len(ours)))
	}
	if prisoners != nil {
		said += fmt.Sprintf(". %d more of his surrendered", len(prisoners))
	}
	return said
}

// limit sets the casualties beside what the mission allows. With no such objective it is about the time limit.
func (d *Desk) limit(l question.Lookup) string {
	var said []string
	for _, o := range d.Header.ObjectivesAfter(d.Radio.Until(d.At)) {
		side, isALimit := o.LimitsCasualties()
		if !isALimit || side == event.Civilian != (l.Subject().Side == event.Civilian) {
			continue
		}
		party := ledger.SideParty(side)
		hit := d.rows(lossesOf(party))
		if len(hit) <= o.Count {
			said = append(said, fmt.Sprintf("%s lost %d, within the limit of %d", party.Name, len(hit), o.Count))
			continue
		}
		over := fmt.Sprintf("%s lost %d, against a limit of %d", party.Name, len(hit), o.Count)
		said = append(said, over, "the one too many was "+d.when(hit[o.Count:o.Count+1]))
	}
	return cmp.Or(sentences(said), narrate.Sentences("the mission sets no limit on casualties", d.outcome(l)))
}

// morale says when a party gave a task up, fell back unasked or surrendered.
func (d *Desk) morale(l question.Lookup) string {
	party := l.Subject().WithSide(d.Own)
	broke := question.Clause{Filter: ledger.Filter{Deed: ledger.Task, By: party, Span: l.Span}, Stage: "quit"}
	gaveUp := d.Ledger.Select(ledger.Filter{Deed: ledger.Surrender, By: party}, d.At)
	said := ""
	for _, r := range d.taskRows(broke) {
		said = narrate.Sentences(said, d.course(r), d.measured(r.Task.Decision(event.TopicContinue, d.At)))
	}
	if gaveUp != nil {
		said = narrate.Sentences(said, d.prisoners(gaveUp))
	}
	return cmp.Or(said, party.Name+" never lost the will to go on with a task")
}

// measured gives the values that settled a decision, or is empty for none.
func (d *Desk) measured(decision *event.Event) string {
	if decision == nil {
		return ""
	}
	readings := only(d.Telling(decision), func(c event.Check) bool { return d.Words.Reading(c) != "" })
	if readings == nil {
		return ""
	}
	return "that was at " + listed(readings, mostNamed, d.Words.Reading)
}

// civilians says what the civilians did, and whether any was hurt.
func (d *Desk) civilians() string {
	party := ledger.SideParty(event.Civilian)
	people := d.membersOf(party, false)
	if people == nil {
		return "there were no civilians"
	}
	var fled []event.Tick
	for _, who := range people {
		actions := who.Decisions[event.TopicAction].Until(d.At)
		isFlight := func(e *event.Event) bool {
			return narrate.DecisionOf(e).Choice == "flee" || narrate.DecisionOf(e).Choice == "hide"
		}
		if i := slices.IndexFunc(actions, isFlight); i >= 0 {
			fled = append(fled, actions[i].Tick)
		}
	}
	said := []string{fmt.Sprintf("none of the %d civilians fled", len(people))}
	if fled != nil {
		said[0] = fmt.Sprintf(
			"%d of the %d civilians fled or hid, the first at %s",
			len(fled),
			len(people),
			slices.Min(fled),
		)
	}
	if hurt := d.rows(lossesOf(party)); hurt != nil {
		said = append(said, "those hit were "+d.roll(hurt))
	} else {
		said = append(said, "none was hurt")
	}
	return narrate.Sentences(sentences(said), d.stoodAt(party, d.At))
}
