package command

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hotwash/ai/knowledge"
	"hotwash/ai/tactics"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
)

const (
	// reportEvery is how often a unit may send news of contacts and casualties, and newsEvery about the same place.
	reportEvery = 4 * event.Second
	newsEvery   = 90 * event.Second
)

// reports is what has been said already.
type reports struct {
	contacts   map[event.ID]bool
	casualties map[event.ID]bool
	prisoners  map[event.EntityID]bool
	// news gives when each piece of it was last sent.
	news map[news]event.Tick
	ammo map[unitsWeapon]event.AmmoState
	// obstacles holds the events by which they were found.
	obstacles map[event.ID]bool
}

// news is what makes two reports of the enemy the same.
type news struct {
	heard, shelled bool
	// vehicle is the name of a platform that was seen, or the kind of one that was heard. It is empty for people.
	vehicle string
	// Each unit reports the people that it sees, place by place. A sound or a vehicle needs only one report.
	by    event.UnitID
	place string
}

type unitsWeapon struct {
	unit   event.UnitID
	weapon string
}

func newReports() reports {
	return reports{
		contacts:   map[event.ID]bool{},
		casualties: map[event.ID]bool{},
		prisoners:  map[event.EntityID]bool{},
		obstacles:  map[event.ID]bool{},
		news:       map[news]event.Tick{},
		ammo:       map[unitsWeapon]event.AmmoState{},
	}
}

// relayCalls lets a call for help be heard, a little after its sender is next in touch.
func (p *Planner) relayCalls() {
	for i := range p.calls {
		call := &p.calls[i]
		if call.Heard == event.Latest && p.known.Pools[call.From.Pool].InTouch {
			call.Heard = p.known.Now + reportEvery
		}
	}
}

// reportStatus answers the order to report.
func (p *Planner) reportStatus(u *unit, cause event.ID) {
	own := p.situationOf(u)
	claim := &event.Claim{Sitrep: true}
	words := fmt.Sprintf("Sitrep: we are %s, %s. ", p.ground.LocateWithGrid(own.Centre()), p.doing(u))
	words += tactics.WordEnemy(own.Pool, p.ground, p.known.Now) + " "

	vehicle := own.Vehicle()
	switch {
	case vehicle != nil && vehicle.Vehicle.Floats():
		words += fmt.Sprintf("Heading %03.0f.", vehicle.Vehicle.Facing.Heading())
	case vehicle != nil && vehicle.IsDrone():
		words += fmt.Sprintf("Our batteries are good for %s.", event.TickAt(vehicle.Vehicle.Drone.FlyingS).Span())
	case u.Echelon == event.Vehicle:
		words += fmt.Sprintf("%d of %d seats taken.", vehicle.Vehicle.Riders, vehicle.Vehicle.Seats)
		words += p.wordAmmunition(u, own.People, claim)
	default:
		claim.Fit = own.FitCount()
		claim.Of = len(own.People)
		words += fmt.Sprintf("%d of %d fit.", claim.Fit, claim.Of)
		words += p.wordAmmunition(u, own.People, claim)
	}
	p.send(u, &event.Radio{Kind: event.RadioStatus, Text: words, Claim: claim}, cause)
}

// wordAmmunition returns a situation report's lines on ammunition, and adds what they say to its claim.
func (p *Planner) wordAmmunition(u *unit, people []event.EntityID, claim *event.Claim) string {
	claim.Ammunition = map[string]event.AmmoState{}
	var ammo []string
	for _, s := range p.ammoOf(people) {
		claim.Ammunition[s.weapon] = s.state
		ammo = append(ammo, fmt.Sprintf("%ss %s", s.weapon, s.state))
	}
	words := fmt.Sprintf(" Ammunition: %s.", cmp.Or(strings.Join(ammo, ", "), "none"))
	for _, g := range p.known.Fires.Guns {
		if g.Unit == u.Unit {
			const bombs = " Bombs: %d high explosive, %d smoke, %d flares."
			words += fmt.Sprintf(bombs, g.Stock[catalog.Bomb], g.Stock[catalog.SmokeBomb], g.Stock[catalog.Flare])
		}
	}
	return words
}

// doing words the task of a unit, or of the nearest above it that it is a part of.
func (p *Planner) doing(u *unit) string {
	d := u.duty
	switch {
	case d != nil && d.task.status == event.Waiting:
		return "waiting to " + d.task.text()
	case d != nil && d.task.status == event.Active:
		return d.task.args.Fill(d.task.def.Doing)
	case u.Parent != nil && !u.detached:
		return p.doing(p.unitOf(u.Parent))
	}
	return "no task"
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
			i = len(all)
			all = append(all, stock{weapon: m.Weapon})
		}
		s := &all[i]
		s.left += m.Ammo
		s.issued += m.Issued
		s.state = event.AmmoStateOf(s.left, s.issued)
	}
	return all
}

// sendReports has each unit with a pool of its own send its news.
func (p *Planner) sendReports() {
	if p.known.Now%reportEvery != 0 {
		return
	}
	for _, u := range p.units {
		if u.Pool == 0 || u.IsSubUnit() {
			continue
		}
		people := u.People()
		if p.known.FitCount(people) > 0 {
			p.reportContacts(u)
			p.reportPrisoners(u)
			p.reportShelling(u, people)
			p.reportAmmo(u, people)
		}
		p.reportCasualties(u, people)
	}
	p.reportObstacles()
}

// reportShelling has a unit say that bombs are falling on it.
func (p *Planner) reportShelling(u *unit, people []event.EntityID) {
	shelled := news{shelled: true, by: u.ID}
	if last, said := p.reports.news[shelled]; said && p.known.Now-last < newsEvery {
		return
	}
	for _, id := range p.known.Fit(people) {
		if m := p.known.Member(id); m.Bomb != 0 && p.known.Now-m.ShotAt <= reportEvery {
			p.reports.news[shelled] = p.known.Now
			p.say(u, event.RadioStatus, m.Bomb, "We are being shelled, %s.", p.ground.LocateWithGrid(m.Pos))
			return
		}
	}
}

// reportObstacles has the unit of whoever has found wire or mines say where they are.
func (p *Planner) reportObstacles() {
	for i, found := range p.known.Found {
		if found.By == 0 || p.reports.obstacles[found.Event] {
			continue
		}

		p.reports.obstacles[found.Event] = true
		o, finder := p.known.Barriers.Obstacles()[i], p.known.Member(found.By)
		at := o.Edge().Nearest(finder.Pos.Vec)
		what := "Mines"
		if o.IsWire() {
			what = "Wire"
		}

		u := p.units[slices.IndexFunc(p.units, func(u *unit) bool {
			return u.Pool == finder.Pool && u.Echelon != event.Company
		})]
		text := fmt.Sprintf("%s %s.", what, p.ground.LocateWithGrid(at.On(geom.Ground)))
		p.sendAbout(u, &event.Radio{Kind: event.RadioContact, Text: text}, at, found.Event)
	}
}

// reportContacts sends one message for each place where a unit has newly seen or heard the enemy.
func (p *Planner) reportContacts(u *unit) {
	now := p.known.Now
	contacts := p.known.Pools[u.Pool].Contacts
	for i := range contacts {
		c := &contacts[i]
		if !c.FirstHand || !c.Dangerous(now) || p.reports.contacts[c.Event] {
			continue
		}
		p.reports.contacts[c.Event] = true
		if c.Kind == event.BlipEnemy {
			p.reports.news[news{heard: true}] = now // once he has been seen, hearing him is no news
		}

		item := newsOf(u, c)
		told, ever := p.reports.news[item]
		if ever && now-told < newsEvery {
			continue
		}
		p.reports.news[item] = now
		p.sendAbout(u, p.contactReport(u, c), c.Pos.Vec, c.Event)
	}
}

func newsOf(u *unit, c *knowledge.Contact) news {
	heard := c.Kind == event.BlipHeard
	switch {
	case heard && c.Platform != nil:
		return news{heard: true, vehicle: string(c.Platform.Kind)}
	case heard:
		return news{heard: true}
	case c.Platform != nil:
		return news{vehicle: c.Platform.Name}
	case c.Building != nil:
		return news{by: u.ID, place: c.Building.Place.Spoken}
	default:
		return news{by: u.ID}
	}
}

func (p *Planner) contactReport(u *unit, c *knowledge.Contact) *event.Radio {
	own := p.situationOf(u)
	from := p.known.Member(own.NearestTo(c.Pos.Vec)).Pos
	bearing := p.ground.Bearing(from.Vec, c.Pos.Vec)
	rangeM := geom.Round(p.ground.Decks.Apart(from.Vec, c.Pos.Vec)+5, -1) // up to the next ten

	message := &event.Radio{Kind: event.RadioContact}
	if c.Kind == event.BlipHeard {
		what := "the enemy"
		if c.Platform != nil {
			what = "a " + string(c.Platform.Kind)
		}
		message.Text = fmt.Sprintf("We hear %s to our %s, about %.0f m.", what, bearing, rangeM)
		return message
	}

	count := countTogether(own.Pool, c)
	what := fmt.Sprintf("%d enemy", count)
	if c.Platform != nil {
		what = text.Count(count, "enemy "+c.Platform.Name)
	}
	const form = "Contact: %s %s, %.0f m %s of us. %s."
	message.Text = fmt.Sprintf(form, what, p.ground.LocateWithGrid(c.Pos), rangeM, bearing, ownAction(own))
	message.Claim = &event.Claim{Enemies: count}
	return message
}

// ownAction is the last line of a contact report: what the unit is doing about it.
func ownAction(own tactics.Situation) string {
	switch {
	case own.UnderFire():
		return "Under fire"
	case own.Count(own.Firing) > 0:
		return "Engaging"
	default:
		return "Observing"
	}
}

// countTogether counts the enemies of a contact's sort who are in its building, or near it in the open.
func countTogether(pool *knowledge.Pool, c *knowledge.Contact) int {
	const togetherM = 30.0
	count := 0
	for i := range pool.Contacts {
		other := &pool.Contacts[i]
		alike := other.Kind == event.BlipEnemy && !other.Gone && other.Platform == c.Platform
		if !alike || other.Building != c.Building {
			continue
		}
		if c.Building != nil || other.Pos.Within(c.Pos.Vec, togetherM) {
			count++
		}
	}
	return count
}

// reportPrisoners tells of those whom a unit is the first to see with their hands up.
func (p *Planner) reportPrisoners(u *unit) {
	var taken []knowledge.Contact
	for _, c := range p.known.Pools[u.Pool].Contacts {
		if c.Prisoner && c.FirstHand && !p.reports.prisoners[c.Entity] {
			p.reports.prisoners[c.Entity] = true
			taken = append(taken, c)
		}
	}
	if taken == nil {
		return
	}
	claim := &event.Claim{Prisoners: len(taken)}
	text := fmt.Sprintf("%d enemy giving up %s.", claim.Prisoners, p.ground.Locate(taken[0].Pos))
	p.send(u, &event.Radio{Kind: event.RadioStatus, Text: text, Claim: claim}, taken[0].Event)
}

// mishapWords is how a crew says what has stopped it.
var mishapWords = map[event.Mishap]string{
	event.Hit:       "We are hit and cannot go on",
	event.OutOfFuel: "We are out of fuel and cannot go on",
	event.Crashed:   "We have crashed",
	event.Disabled:  "We are disabled and cannot go on",
	event.LinkLost:  "The drone has been jammed and is lost",
}

func (p *Planner) reportCasualties(u *unit, people []event.EntityID) {
	claim := &event.Claim{}
	for _, id := range people {
		m := p.known.Member(id)
		if m.Casualty != 0 && !m.Surrendered && m.Vehicle.Mishap != event.Spent && !p.reports.casualties[m.Casualty] {
			p.reports.casualties[m.Casualty] = true
			claim.Casualties = append(claim.Casualties, id)
		}
	}
	if claim.Casualties == nil {
		return
	}

	first := p.known.Member(claim.Casualties[0])
	where := p.ground.LocateWithGrid(first.Pos)
	message := &event.Radio{Kind: event.RadioCasualty, Claim: claim}
	switch {
	case first.IsDrone() && first.Vehicle.Mishap == event.Hit:
		claim.Mishap = event.Hit
		message.Text = fmt.Sprintf("The drone has been shot down, %s.", where)
	case u.Echelon == event.Vehicle:
		claim.Mishap = first.Vehicle.Mishap
		message.Text = fmt.Sprintf("%s, %s.", mishapWords[claim.Mishap], where)
	case u.IsFleet():
		claim.Mishap = first.Vehicle.Mishap
		message.Text = fmt.Sprintf("%s is out of action, %s.", first.Name, where)
		if first.Fit() {
			message.Text = fmt.Sprintf("%s cannot move, %s.", first.Name, where)
		}
	default:
		claim.Fit = p.known.FitCount(people)
		claim.Of = len(people)
		const form = "Man down: %s, %s. %d of %d fit."
		message.Text = fmt.Sprintf(form, p.nameCasualties(claim.Casualties), where, claim.Fit, claim.Of)
	}
	p.send(u, message, first.Casualty)
}

func (p *Planner) nameCasualties(casualties []event.EntityID) string {
	var names []string
	for _, id := range casualties {
		m := p.known.Member(id)
		text := fmt.Sprintf("%s %s", m.Name, m.Health)
		if m.HurtByFriend {
			text += " by our own fire"
		}
		names = append(names, text)
	}
	return text.List(names, "and")
}

func (p *Planner) reportAmmo(u *unit, people []event.EntityID) {
	for _, s := range p.ammoOf(people) {
		key := unitsWeapon{unit: u.ID, weapon: s.weapon}
		if s.state == event.AmmoGreen {
			delete(p.reports.ammo, key) // so that running low again is news
			continue
		}
		if s.state == p.reports.ammo[key] || u.duty == nil {
			continue
		}
		p.reports.ammo[key] = s.state
		message := &event.Radio{
			Kind:  event.RadioStatus,
			Text:  fmt.Sprintf("Our %ss are %s on ammunition.", s.weapon, s.state),
			Claim: &event.Claim{Ammunition: map[string]event.AmmoState{s.weapon: s.state}},
		}
		p.send(u, message, u.duty.task.last)
	}
}
