package question

import (
	"slices"
	"strings"

	"hotwash/explain/ledger"
)

// This file reads one clause: its deed, and who did it to whom.

// voice is the part that the subject of a verb has in its deed.
type voice int

const (
	// The subject does it, unless the verb is passive.
	does voice = iota
	// The subject has it done to him, as with "lose" and "come under fire".
	suffers
)

// verb is what a topic means for the tables.
type verb struct {
	deed  ledger.Deed
	voice voice
	fate  ledger.Fate
}

// verbs is by topic. One that has no table of its own is not here.
var verbs = map[string]verb{
	"fire":       {deed: ledger.Shot},
	"firefight":  {deed: ledger.Shot},
	"reply":      {deed: ledger.Shot},
	"rounds":     {deed: ledger.Shot},
	"miss":       {deed: ledger.Shot},
	"hits":       {deed: ledger.Shot},
	"accuracy":   {deed: ledger.Shot},
	"effect":     {deed: ledger.Shot},
	"quiet":      {deed: ledger.Shot},
	"incoming":   {deed: ledger.Shot, voice: suffers},
	"hit":        {deed: ledger.Casualty},
	"inflict":    {deed: ledger.Casualty},
	"fratricide": {deed: ledger.Casualty},
	"kill":       {deed: ledger.Casualty, fate: ledger.Dead},
	"wound":      {deed: ledger.Casualty, fate: ledger.Alive},
	"lose":       {deed: ledger.Casualty, voice: suffers},
	"tally":      {deed: ledger.Casualty, voice: suffers},
	"civcas":     {deed: ledger.Casualty, voice: suffers},
	"urgent":     {deed: ledger.Casualty, voice: suffers},
	"bled":       {deed: ledger.Casualty, voice: suffers, fate: ledger.Dead},
	"dead":       {deed: ledger.Casualty, voice: suffers, fate: ledger.Dead},
	"ekia":       {deed: ledger.Casualty, voice: suffers, fate: ledger.Dead},
	"wia":        {deed: ledger.Casualty, voice: suffers, fate: ledger.Alive},
	"surrender":  {deed: ledger.Surrender},
	"see":        {deed: ledger.Sighting},
	"hear":       {deed: ledger.Sighting},
	"contact":    {deed: ledger.Sighting},
	"appear":     {deed: ledger.Sighting, voice: suffers},
	"exposed":    {deed: ledger.Sighting, voice: suffers},
	"enter":      {deed: ledger.Entry},
	"aid":        {deed: ledger.Aid},
	"takeover":   {deed: ledger.Takeover},
	"succeed":    {deed: ledger.Succession},
	"dig":        {deed: ledger.Dig},
	"mount":      {deed: ledger.Mount},
	"dismount":   {deed: ledger.Dismount},
	"task":       {deed: ledger.Task},
}

var meansOf = map[string][]ledger.Means{
	"small_arms":  {ledger.Rifle, ledger.MachineGun},
	"machine_gun": {ledger.MachineGun},
}

// meansIn lists the weapons that some words name, or is nil. "Smoke grenade" and "mortar smoke" are only smoke.
func meansIn(all tokens) (means []ledger.Means) {
	for _, t := range all {
		switch {
		case t.is("means", "smoke", "flare") && !all.has("link", "or", "and"):
			return []ledger.Means{ledger.Means(t.value)}
		case t.is("means") && meansOf[t.value] != nil:
			means = append(means, meansOf[t.value]...)
		case t.is("means"):
			means = append(means, ledger.Means(t.value))
		}
	}
	return slices.Compact(means)
}

// pickIn returns which of the rows some words pick out, or "".
func pickIn(all tokens, want Want) string {
	if all.says("top shooter", "best shot", "best shooter", "top scorer", "top killer", "killing ground") {
		return "most"
	}
	for i, t := range all {
		isVerb := t.says("last", "lasted") && want == WantLength && !t.isNoun &&
			(i == len(all)-1 || all[i+1].is("link"))
		if t.is("pick") && !isVerb {
			return t.value
		}
	}
	isOfOneShot := want == WantRange || want == WantWho && !all.has("not")
	if isOfOneShot && all.says("open fire", "opened fire", "open up", "opened up", "initiated", "sprang", "sprung") {
		return "first"
	}
	return ""
}

func (p *parser) clause(all tokens, want Want) (c Clause) {
	all = p.inTheirSenses(all, want)
	found := ruleFor(all, want)
	pivot := found.verbIn(all)
	c.Topic = found.topic
	c.Deed, c.Fate = verbs[c.Topic].deed, verbs[c.Topic].fate
	c.Stage = all.first("stage").value
	if found.stage != "" {
		c.Stage = found.stage
	}
	if c.Stage == "" && all.says("rally", "rallied", "rallying") {
		c.Stage = "set"
	}
	c.Pick = pickIn(all, want)
	c.Means = meansIn(all)
	c.IsNegated = all.has("not")
	c.IsOfAll = all.says("everyone", "everybody")
	c.IsCrossing = slices.ContainsFunc(all, isOfCrossing)
	c.IsOfAny = all.says("anyone", "anybody")
	c.IsOpen = all.has("link", "or") || all.says("surprise", "undetected", "unseen")
	c.IsOfHigher = all.has("side", "higher") || all.says("company", "Company")
	c.IsOfPraise = all.has("deed", "sustain") && !slices.ContainsFunc(all, asksForFaults)
	c.Phase = all.first(phaseClass).value
	if code := all.first(codeClass); code.class != "" {
		c.Phase, c.Code = code.value, code.typed
	}
	c.takePlaces(all)
	c.Floor = floorIn(all)

	parties := p.withDoers(all, p.partiesIn(all), pivot, &c)
	assign(all, parties, pivot, &c)
	p.refine(all, pivot, &c, want)
	p.noteUnused(all, parties, found, c)
	return c
}

func isOfCrossing(t token) bool {
	return t.is("task", "move") && (strings.Contains(t.typed, "cross") || strings.HasSuffix(t.typed, " over"))
}

func asksForFaults(t token) bool { return t.is("deed", "advice") && !t.says("should") }

func floorIn(all tokens) string {
	switch named := all.first("deed", "upstairs"); {
	case named.class == "" || named.says("floor", "floors"):
		return ""
	case named.says("ground floor", "downstairs"):
		return GroundFloor
	}
	return UpperFloor
}

// takePlaces notes those that a clause names.
func (c *Clause) takePlaces(all tokens) {
	for i, t := range all {
		before := all.at(i - 1)
		isLeft := before.is("link", "from") || before.is("task", "withdraw") ||
			before.is("link", "of") && all.at(i-2).is("task", "withdraw")
		isSource := c.Deed == ledger.Shot && before.is("link", "from") ||
			c.Deed == ledger.Casualty && verbs[c.Topic].voice == does &&
				(before.is("link", "from") || i == 0 || i == 1 && before.is("verb", "do"))
		switch {
		case !t.is(placeClass):
		case isSource:
			c.From = t.place
		case isLeft && (c.Deed == ledger.Task || c.Topic == "open") && c.Origin == nil:
			c.Origin = t.place
		default:
			c.Places = append(c.Places, t.place)
		}
	}
	if c.Places != nil {
		c.Place = c.Places[0]
	}
}

// noteUnused keeps each word for a deed or a task that a clause's reading has no place for.
func (p *parser) noteUnused(all tokens, parties []mentionOf, found rule, c Clause) {
	for i, t := range all {
		isNamed := slices.ContainsFunc(parties, func(m mentionOf) bool { return m.first <= i && i <= m.last })
		isItsSort := t.is("task", c.Sort) || t.is("task", "move", "defend", "lift")
		isSpare := t.is("deed") && !t.is("deed", "compare") || t.is("task") && !isItsSort
		if isSpare && !isNamed && !found.uses(t) {
			p.leaveOut(t.typed)
		}
		if t.is("link", "before", "after", "until", "during", "than") && i+1 < len(all) && !found.uses(t) {
			p.leaveOut(all[i:].String())
		}
	}
}

// withDoers settles what each word for a task means. The verb is the clause's sort of task. Any other is those who had
// that task, as in "did the base of fire hit anyone?", or else narrows a topic such as a route to it.
func (p *parser) withDoers(all tokens, parties []mentionOf, pivot int, c *Clause) []mentionOf {
	for i, t := range all {
		if !t.is("task") {
			continue
		}
		namesDoers := all.at(i+1).is("group", "platoon", "squad", "team") || t.isNoun ||
			i < pivot && c.Deed != ledger.Task
		owner := slices.IndexFunc(parties, func(m mentionOf) bool { return m.last == i-1 })
		doers := p.doersOf(t.value, p.own())
		switch {
		case owner >= 0 && parties[owner].IsSide():
			doers = p.doersOf(t.value, parties[owner].Side)
		case doers.IsAnyone():
			doers = p.doersOf(t.value, p.enemy())
		}

		isOfPeople := t.is("task", "support", "assault", "breach", "ambush") && !doers.IsAnyone() && namesDoers &&
			i != pivot
		isOwnedByAUnit := owner >= 0 && !parties[owner].IsSide() && t.isNoun
		if i == pivot || c.Sort == "" && c.Deed != ledger.Task {
			c.Sort = t.value
		}
		if !isOfPeople || isOwnedByAUnit || c.IsAbout("story", "advice") || all.says("cost") {
			continue
		}
		parties = slices.DeleteFunc(parties, func(m mentionOf) bool {
			return m.last == i-1 && m.IsSide() && t.isNoun || m.first == i+1 && all[m.first].is("group")
		})
		if t.is("task", "ambush") { // it is never what is fired at
			c.By = c.By.Or(doers)
			continue
		}
		parties = append(parties, mentionOf{Party: doers, first: i, last: i})
	}
	if c.Deed == ledger.Task {
		c.Tasks = TasksOf[c.Sort]
	}
	slices.SortStableFunc(parties, func(a, b mentionOf) int { return a.first - b.first })
	return parties
}
