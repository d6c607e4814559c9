package lookup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
	"hotwash/explain/question"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// This file words one row, and says that there are none.

// nameOf gives someone's name with his unit.
func (d *Desk) nameOf(who *facts.Person) string {
	switch {
	case who == nil:
		return "someone"
	case who.IsVehicle() || who.Unit == nil || who.Unit.Top().Name == "Commander":
		return who.Name
	}
	return who.Name + " of " + d.unitName(who.Unit.Top())
}

func (d *Desk) unitName(u *facts.Unit) string {
	for u.Echelon == event.Element && u.Above != nil {
		u = u.Above
	}
	return ledger.PartyOf(facts.Subject{Unit: u}).Name
}

// doerOf names the unit that a row is by, or else its side.
func (d *Desk) doerOf(r *ledger.Row) string {
	switch {
	case r.Unit == nil:
		return ledger.SideParty(r.Side).Name
	case r.Unit.Echelon == event.Element && r.Task != nil:
		return d.squadsIn(r.Task.State(r.Start()).Members, r.Unit)
	}
	return d.unitName(r.Unit)
}

// squadsIn names the parts of a unit that make up one of its elements.
func (d *Desk) squadsIn(members []event.EntityID, element *facts.Unit) string {
	var names []string
	for _, part := range element.Above.Below {
		isMember := func(who *facts.Person) bool { return slices.Contains(members, who.Entity) }
		if slices.ContainsFunc(part.People, isMember) {
			names = append(names, part.Short())
		}
	}
	if names == nil {
		return d.unitName(element)
	}
	return text.List(names, "and") + " of " + d.unitName(element)
}

func (d *Desk) place(at *geom.Vec3, when event.Tick) string {
	if at == nil {
		return ""
	}
	return " " + d.Where(*at, when)
}

func metres(m float64) string {
	const roundFromM = 300
	if m > roundFromM {
		m = geom.Round(m/10, 0) * 10
	}
	return fmt.Sprintf("%.0f m", m)
}

// deed words a row in the past tense, with no time.
func (d *Desk) deed(r *ledger.Row) string {
	switch body := r.Event.Body.(type) {
	case *event.Radio:
		return fmt.Sprintf(`%s said "%s"`, body.From, strings.TrimSuffix(body.Text, "."))
	case *event.Order:
		return fmt.Sprintf(`%s was ordered to "%s"`, d.doerOf(r), body.Text)
	case *event.Phase:
		return fmt.Sprintf("the %s phase began, %s", body.Name, body.Reason)
	case *event.RoomEntered:
		return fmt.Sprintf("%s entered %s", d.nameOf(r.By), cmp.Or(body.Building, "a building"))
	default:
	}

	switch r.Deed {
	case ledger.Shot:
		return d.shot(r)
	case ledger.Casualty:
		return d.casualty(r)
	case ledger.Sighting:
		verb := "saw"
		if r.Heard {
			verb = "heard"
		}
		seen := d.nameOf(r.To) + d.place(r.At, r.Start())
		return fmt.Sprintf("%s %s %s, %s off", d.nameOf(r.By), verb, seen, metres(r.RangeM))
	case ledger.Task:
		return fmt.Sprintf("%s began %s", d.doerOf(r), r.Task.Doing)
	case ledger.Aid:
		return fmt.Sprintf("%s dressed the wound of %s", d.nameOf(r.By), r.To.Name)
	case ledger.Takeover:
		return fmt.Sprintf("%s took up the %s of %s", r.By.Name, r.Weapon, d.NameOf(r.To.Entity))
	case ledger.Succession:
		return fmt.Sprintf("%s took command of %s from %s", r.By.Name, d.unitName(r.Unit), nameOrNobody(r.To))
	default:
		return d.Happening(r.Event)
	}
}

func nameOrNobody(who *facts.Person) string {
	if who == nil {
		return "its leader"
	}
	return who.Name
}

var verbsOfMeans = map[ledger.Means]string{ledger.Grenade: "threw", ledger.Charge: "placed", ledger.Mine: "laid"}

func (d *Desk) shot(r *ledger.Row) string {
	if !r.Means.IsDirect() {
		verb := cmp.Or(verbsOfMeans[r.Means], "fired")
		if launch, _ := r.Event.Body.(*event.Launch); launch != nil && launch.Battery != "" {
			verb = "called in"
		}
		said := fmt.Sprintf("%s %s %s%s", d.nameOf(r.By), verb, text.WithArticle(r.Weapon), d.place(r.At, r.Start()))
		if r.HasEnded(d.At) {
			said += ", and it went off at " + r.End.Tick.String()
		}
		return said
	}

	target, result := "at a spot"+d.place(r.At, r.Start()), "missed"
	if r.To != nil {
		target = "at " + r.To.Name + d.place(r.At, r.Start())
	}
	if r.Hit {
		result = "hit"
	}
	weapon := text.WithArticle(r.Weapon)
	return fmt.Sprintf("%s fired %s %s, from %s, and %s", d.nameOf(r.By), weapon, target, metres(r.RangeM), result)
}

// harm is what has become of a casualty: killed, wounded, destroyed or immobilised.
func (d *Desk) harm(r *ledger.Row) string {
	switch isDead := r.HasEnded(d.At); {
	case r.To.IsVehicle() && r.End == r.Event:
		return "destroyed"
	case r.To.IsVehicle():
		return "immobilised"
	case isDead && r.End == r.Event:
		return "killed"
	}
	return "wounded"
}

// blow names what hit a casualty, as in "by Sgt Eady's rifle at 27 m".
func (d *Desk) blow(r *ledger.Row) string {
	switch {
	case r.Weapon == "":
		return ""
	case r.By == nil:
		return " by " + text.WithArticle(r.Weapon)
	case r.RangeM == 0:
		return fmt.Sprintf(" by %s of %s", text.WithArticle(r.Weapon), d.nameOf(r.By))
	}
	return fmt.Sprintf(" by %s, with %s at %s", d.nameOf(r.By), text.WithArticle(r.Weapon), metres(r.RangeM))
}

func (d *Desk) casualty(r *ledger.Row) string {
	said := fmt.Sprintf("%s was %s%s%s", d.nameOf(r.To), d.harm(r), d.place(r.At, r.Start()), d.blow(r))
	if r.HasEnded(d.At) && r.End != r.Event {
		said += d.lastBlow(r)
	}
	return said
}

// lastBlow says what finished someone who had been hit before.
func (d *Desk) lastBlow(r *ledger.Row) string {
	by := ""
	if shot := d.Ledger.ShotBehind(r.End); shot != nil && shot.By != nil {
		by = fmt.Sprintf(" by %s's %s", shot.By.Name, shot.Weapon)
	}
	switch {
	case r.To.IsVehicle():
		return fmt.Sprintf(", and was destroyed%s at %s", by, r.End.Tick)
	case by != "":
		return fmt.Sprintf(", and was killed%s at %s", by, r.End.Tick)
	}
	return fmt.Sprintf(", and died of it at %s, after %s", r.End.Tick, (r.End.Tick - r.Start()).Span())
}

// fateOf tells all that became of one casualty, and first corrects the asker if he has that wrong.
func (d *Desk) fateOf(l question.Lookup, r *ledger.Row) string {
	said := []string{fmt.Sprintf("at %s, %s", r.Start(), d.casualty(r))}
	if l.Fate == ledger.Dead && !r.HasEnded(d.At) {
		said[0] = fmt.Sprintf("%s was only %s: %s", r.To.Name, d.harm(r), said[0])
	}
	if l.By.IsAnyone() && l.Means == nil && l.Place == nil && l.Topic != "fratricide" {
		d.rule(l.Fate != ledger.Dead || r.HasEnded(d.At))
	}
	if r.From != nil && r.Means.IsDirect() && l.Want == question.WantWhere {
		said = append(said, "the shot came from a spot"+d.place(r.From, r.Start()))
	}
	if isUrgent(r) {
		said = append(said, "the wound was urgent")
	}
	who := ledger.Party{Side: r.To.Side, People: []*facts.Person{r.To}}
	for _, deed := range []ledger.Deed{ledger.Aid, ledger.Succession, ledger.Takeover} {
		if after := d.Ledger.Select(ledger.Filter{Deed: deed, To: who}, d.At); len(after) > 0 {
			words := fmt.Sprintf("at %s, %s", after[0].Start(), d.deed(after[0]))
			if l.Topic == "story" {
				said = append(said, words)
			} else {
				d.aside(words)
			}
		}
	}
	return sentences(said)
}

// bounds words the place and the time that a clause is narrowed to.
func bounds(c question.Clause, now event.Tick) (words string) {
	if c.Setting != "" {
		words = " " + string(c.Setting)
	}
	if c.Place != nil {
		words += " at " + c.Place.Spoken
	}
	if from := cmp.Or(c.From, c.Origin); from != nil {
		words += " from " + from.Spoken
	}
	switch span := c.Span; {
	case span == nil:
	case span.From == 0:
		words += " before " + span.To.String()
	case span.To >= now:
		words += " from " + span.From.String() + " on"
	default:
		words += fmt.Sprintf(" between %s and %s", span.From, span.To)
	}
	return words
}

func nounOf(means []ledger.Means) string {
	nouns := map[ledger.Means]string{
		ledger.Rifle: "rifle round", ledger.MachineGun: "machine-gun round", ledger.Cannon: "cannon round",
		ledger.Smoke: "smoke round",
	}
	if len(means) != 1 {
		return "round"
	}
	return cmp.Or(nouns[means[0]], string(means[0]))
}

func meansWords(means []ledger.Means) string {
	var words []string
	for _, m := range means {
		words = append(words, strings.Replace(string(m)+"s", "smokes", "smoke", 1))
	}
	return text.List(words, "or")
}

// denial says that nothing fits a clause.
func (d *Desk) denial(c question.Clause) string {
	within := bounds(c, d.At)
	doer := cmp.Or(c.By.Name, "either side")
	switch c.Deed {
	case ledger.Shot:
		what, at := "nothing was fired", ""
		if c.Means != nil {
			what = "no " + meansWords(c.Means) + " were used"
		}
		if !c.To.IsAnyone() {
			at = " at " + c.To.Name
		}
		return fmt.Sprintf("%s by %s%s%s", strings.Replace(what, "smoke were", "smoke was", 1), doer, at, within)
	case ledger.Casualty:
		return d.noCasualties(c) + within
	case ledger.Sighting:
		verb := "saw"
		if c.Topic == "hear" {
			verb = "heard"
		}
		observer := cmp.Or(c.By.Name, "the other side")
		return fmt.Sprintf("%s never %s %s%s", observer, verb, cmp.Or(c.To.Name, "the enemy"), within)
	case ledger.Aid:
		return fmt.Sprintf("nobody dressed a wound of %s%s", cmp.Or(c.To.Name, "anyone"), within)
	case ledger.Takeover:
		return "nobody took up a fallen man's weapon" + within
	case ledger.Succession:
		return "command did not change hands" + within
	default:
	}

	verbs := map[ledger.Deed]string{
		ledger.Surrender: "surrendered",
		ledger.Entry:     "entered a room",
		ledger.Dig:       "dug in",
		ledger.Mount:     "got aboard",
		ledger.Dismount:  "got off a vehicle",
		ledger.Order:     "was given an order",
		ledger.Lane:      "opened a lane",
	}
	return fmt.Sprintf("nobody of %s %s%s", doer, cmp.Or(verbs[c.Deed], "did so"), within)
}

func (d *Desk) noCasualties(c question.Clause) string {
	switch c.Topic {
	case "fratricide":
		return "nobody was hit by his own side"
	case "bled":
		return "nobody died of an earlier wound"
	case "urgent":
		return "no wound was urgent"
	}
	fate, by := cmp.Or(string(c.Fate), "killed or wounded"), ""
	if !c.By.IsAnyone() {
		by = " by " + c.By.Name
	}
	if c.Means != nil {
		by += " with " + meansWords(c.Means)
	}
	switch one := c.To.One(); {
	case one != nil && one.IsVehicle():
		return one.Name + " was not destroyed or immobilised" + by
	case one != nil:
		return one.Name + " was not killed or wounded" + by
	case isOfVehicles(c.To):
		return fmt.Sprintf("none of %s was knocked out%s", c.To.Name, by)
	case c.To.IsAnyone():
		return fmt.Sprintf("nobody was %s%s", fate, by)
	case c.To.Side == event.Civilian:
		if d.membersOf(c.To, false) == nil {
			return "there were no civilians"
		}
		return fmt.Sprintf("none of the %d civilians was %s%s", len(d.membersOf(c.To, false)), fate, by)
	}
	return fmt.Sprintf("none of %s was %s%s", c.To.Name, fate, by)
}
