package command

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/known"
	"hotwash/internal/spell"
)

const (
	// reportEvery is how often a unit may send news of contacts and casualties, and newsEvery about the same place.
	reportEvery = 4 * event.Second
	newsEvery   = 90 * event.Second
	// A hold-up is reported once it has lasted this long.
	holdUpAfter = 20 * event.Second
	// heard starts the name under which a sound is reported, once for the whole side.
	heard = "heard "
)

// reports is what has been said already.
type reports struct {
	contacts   map[event.ID]bool
	casualties map[event.ID]bool
	places     map[string]event.Tick
	ammo       map[string]event.AmmoState
	prisoners  map[event.EntityID]bool
}

// reportTask tells the commander when a unit's task starts, is held up, takes position or ends.
func (p *Planner) reportTask(u *unit) {
	d, t := u.duty, u.duty.task
	tell := func(what string, kind event.RadioKind, cause event.ID, format string, args ...any) {
		if d.told != what {
			d.told = what
			p.say(u, kind, cause, format, args...)
		}
	}
	doing := func() string { return t.args.Fill(t.def.Doing) }
	switch {
	case t.fallback || t.status == event.Cancelled || d.told == "ended":
	case t.status == event.Abandoned:
		tell("ended", event.RadioUnable, t.last, "Unable to %s: %s.", t.text(), t.reason)
	case d.quiet:
	case t.status == event.Complete && !t.started:
		tell("ended", event.RadioStatus, t.last, "No need to %s: %s.", t.text(), t.reason)
	case d.told == "":
		tell("read back", event.RadioReadBack, t.created, "Roger, %s.", doing())
	case t.status == event.Complete:
		tell("ended", event.RadioStatus, t.last, "Finished %s.", doing())
	case t.holding() && d.told != "in position":
		tell("in position", event.RadioStatus, t.last, "In position, %s.", doing())
	case d.told == "read back":
		if i := slices.IndexFunc(t.steps, func(s *task) bool { return s.status == event.Waiting && s.waited > holdUpAfter }); i >= 0 {
			tell("held up", event.RadioStatus, t.steps[i].last, "Waiting to %s: %s.", t.steps[i].text(), t.steps[i].reason)
		}
	}
}

// announce says on the radio what a task is about to do, and why, unless it has said so already.
func (p *Planner) announce(t *task, report string, because []event.Check) {
	if report == "" {
		return
	}
	text, d, from := t.args.Fill(report), t.duty, t.duty.unit
	if t.group.Unit.Echelon == event.Vehicle {
		from = p.unitOf(t.group.Unit)
	}
	if t.def.Drill == nil && slices.Contains(d.announced, from.Name+text) {
		return
	}
	if d.told == "" && d.task.status == event.Active {
		p.reportTask(d.unit) // the order is read back first
	}
	because = slices.DeleteFunc(slices.Clone(because), func(c event.Check) bool {
		term := p.words.Conditions[c.Condition]
		return c.Holds() && term.ShownAs == "" && term.Because == ""
	})
	if d.announced = append(d.announced, from.Name+text); len(because) > 0 {
		text += ": " + p.words.FullList(because, "the "+string(t.group.Unit.Echelon))
	}
	p.say(from, event.RadioStatus, t.last, "%s.", text)
}

// relayCalls lets a call for help be heard, a little after its sender is next in touch.
func (p *Planner) relayCalls() {
	for i := range p.calls {
		if call := &p.calls[i]; call.Heard == event.Latest && p.known.Pools[call.From.Pool].InTouch {
			call.Heard = p.known.Now + reportEvery
		}
	}
}

// reportStatus answers the order to report.
func (p *Planner) reportStatus(u *unit, cause event.ID) {
	people := u.People()
	doing := "no task"
	for v := u.Unit; v != nil && doing == "no task"; v = v.Parent {
		if d := p.unitOf(v).duty; d != nil && !d.task.status.Ended() {
			doing = d.task.args.Fill(d.task.def.Doing)
		}
	}
	var ammo []string
	for _, s := range p.ammoOf(people) {
		ammo = append(ammo, fmt.Sprintf("%ss %s", s.weapon, s.state))
	}
	where := p.ground.Locate(p.situationOf(u).Centre())
	state := fmt.Sprintf("%d of %d fit", len(p.known.Fit(people)), len(people))
	if v := p.situationOf(u).Vehicle(); v != nil && v.Vehicle.Floats {
		p.say(u, event.RadioStatus, cause, "We are %s, %s. Heading %03.0f.", where, doing, v.Vehicle.Facing.Heading())
		return
	} else if v != nil {
		state = fmt.Sprintf("%d of %d seats taken", v.Vehicle.Riders, v.Vehicle.Seats)
	}
	p.say(u, event.RadioStatus, cause, "We are %s, %s. %s. Ammunition: %s.", where, doing, state, cmp.Or(strings.Join(ammo, ", "), "none"))
}

type stock struct {
	weapon       string
	left, issued int
	state        event.AmmoState
}

func (p *Planner) ammoOf(people []event.EntityID) []stock {
	var all []stock
	for _, id := range people {
		m := p.known.Member(id)
		if m.Weapon == "" {
			continue
		}
		i := slices.IndexFunc(all, func(s stock) bool { return s.weapon == m.Weapon })
		if i < 0 {
			i, all = len(all), append(all, stock{weapon: m.Weapon})
		}
		s := &all[i]
		s.left, s.issued = s.left+m.Ammo, s.issued+m.Issued
		s.state = event.AmmoStateOf(s.left, s.issued)
	}
	return all
}

// sendReports has each unit with a pool of its own send its news.
func (p *Planner) sendReports() {
	if p.known.Now%reportEvery != 0 {
		return
	}
	if p.reports.places == nil {
		p.reports = reports{map[event.ID]bool{}, map[event.ID]bool{}, map[string]event.Tick{}, map[string]event.AmmoState{}, map[event.EntityID]bool{}}
	}
	for _, u := range p.units {
		if u.Pool == 0 || u.IsSubUnit() {
			continue
		}
		people := u.People()
		if len(p.known.Fit(people)) > 0 {
			p.reportContacts(u)
			p.reportPrisoners(u)
			p.reportAmmo(u, people)
		}
		p.reportCasualties(u, people)
	}
}

// reportContacts sends one message for each place where a unit has newly seen or heard the enemy.
func (p *Planner) reportContacts(u *unit) {
	now, contacts := p.known.Now, p.known.Pools[u.Pool].Contacts
	for i := range contacts {
		c := &contacts[i]
		if !c.FirstHand || !c.Dangerous(now) || p.reports.contacts[c.Event] {
			continue
		}
		p.reports.contacts[c.Event] = true
		where, text := p.describeContact(u, c)
		if c.Kind == event.BlipEnemy {
			if c.Model == nil { // a vehicle is seen by everyone at once, and needs only one report
				where = u.Name + where
			}
			p.reports.places[heard+"the enemy"] = now // once he has been seen, hearing him is no news
		}
		if told, ever := p.reports.places[where]; ever && now-told < newsEvery {
			continue
		}
		p.reports.places[where] = now
		at := c.Pos.Round()
		p.emit(&event.Radio{Side: u.Side, From: u.Name, Unit: u.ID, Kind: event.RadioContact, Text: text, At: &at}, c.Event)
	}
}

func (p *Planner) describeContact(u *unit, c *known.Contact) (where, text string) {
	const togetherM = 30.0
	own := p.situationOf(u)
	from := p.known.Member(own.NearestTo(c.Pos.Vec)).Pos
	bearing, rangeM := p.ground.Bearing(from.Vec, c.Pos.Vec), geom.Round(p.ground.Decks.Apart(from.Vec, c.Pos.Vec)+5, -1)
	what := "the enemy"
	if c.Model != nil {
		what = "a " + c.Model.Kind()
	}
	if c.Kind == event.BlipHeard {
		return heard + what, fmt.Sprintf("We hear %s to our %s, about %.0f m.", what, bearing, rangeM)
	}
	count := 0
	for i := range own.Pool.Contacts {
		if o := &own.Pool.Contacts[i]; o.Kind == event.BlipEnemy && !o.Gone && o.Model == c.Model && o.Building == c.Building && (c.Building != nil || o.Pos.Within(c.Pos.Vec, togetherM)) {
			count++
		}
	}
	if where = "in the open"; c.Building != nil {
		where = c.Building.Place.Spoken
	}
	if what = fmt.Sprintf("%d enemy", count); c.Model != nil {
		where, what = c.Model.Name, spell.Count(count, "enemy "+c.Model.Name)
	}
	return where, fmt.Sprintf("Contact: %s %s, %.0f m %s of us.", what, p.ground.Locate(c.Pos), rangeM, bearing)
}

// reportPrisoners tells of those whom a unit is the first to see with their hands up.
func (p *Planner) reportPrisoners(u *unit) {
	var taken []known.Contact
	for _, c := range p.known.Pools[u.Pool].Contacts {
		if c.Prisoner && c.FirstHand && !p.reports.prisoners[c.Entity] {
			p.reports.prisoners[c.Entity], taken = true, append(taken, c)
		}
	}
	if taken != nil {
		p.say(u, event.RadioStatus, taken[0].Event, "%d enemy giving up %s.", len(taken), p.ground.Locate(taken[0].Pos))
	}
}

func (p *Planner) reportCasualties(u *unit, people []event.EntityID) {
	var news []string
	var events []event.ID
	for _, id := range people {
		m := p.known.Member(id)
		if m.Casualty == 0 || m.Surrendered || p.reports.casualties[m.Casualty] {
			continue
		}
		p.reports.casualties[m.Casualty] = true
		text := fmt.Sprintf("%s %s", m.Name, m.Health)
		if m.HurtByFriend {
			text += " by our own fire"
		}
		news, events = append(news, text), append(events, m.Casualty)
	}
	switch {
	case len(news) == 0:
	case u.Echelon == event.Vehicle:
		p.say(u, event.RadioCasualty, events[0], "We are hit and cannot go on, %s.", p.ground.Locate(p.situationOf(u).Centre()))
	default:
		p.say(u, event.RadioCasualty, events[0], "Man down: %s. %d of %d fit.", spell.List(news, "and"), len(p.known.Fit(people)), len(people))
	}
}

func (p *Planner) reportAmmo(u *unit, people []event.EntityID) {
	for _, s := range p.ammoOf(people) {
		if key := u.Name + s.weapon; s.state != event.AmmoGreen && s.state != p.reports.ammo[key] && u.duty != nil {
			p.reports.ammo[key] = s.state
			p.say(u, event.RadioStatus, u.duty.task.last, "Our %ss are %s on ammunition.", s.weapon, s.state)
		}
	}
}
