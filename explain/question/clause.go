package question

import (
	"cmp"
	"slices"
	"strings"

	"hotwash/explain/facts"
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

// verb is what a term for a deed means.
type verb struct {
	deed  ledger.Deed
	voice voice
	fate  ledger.Fate
}

// verbs is by the term's value. A topic that has no table of its own is not here.
var verbs = map[string]verb{
	"fire":       {deed: ledger.Shot},
	"rounds":     {deed: ledger.Shot},
	"miss":       {deed: ledger.Shot},
	"hits":       {deed: ledger.Shot},
	"accuracy":   {deed: ledger.Shot},
	"quiet":      {deed: ledger.Shot},
	"incoming":   {deed: ledger.Shot, voice: suffers},
	"hit":        {deed: ledger.Casualty},
	"inflict":    {deed: ledger.Casualty},
	"fratricide": {deed: ledger.Casualty},
	"kill":       {deed: ledger.Casualty, fate: ledger.Dead},
	"wound":      {deed: ledger.Casualty, fate: ledger.Alive},
	"lose":       {deed: ledger.Casualty, voice: suffers},
	"dead":       {deed: ledger.Casualty, voice: suffers, fate: ledger.Dead},
	"ekia":       {deed: ledger.Casualty, voice: suffers, fate: ledger.Dead},
	"wia":        {deed: ledger.Casualty, voice: suffers, fate: ledger.Alive},
	"surrender":  {deed: ledger.Surrender},
	"capture":    {deed: ledger.Surrender},
	"see":        {deed: ledger.Sighting},
	"hear":       {deed: ledger.Sighting},
	"contact":    {deed: ledger.Sighting},
	"exposed":    {deed: ledger.Sighting, voice: suffers},
	"enter":      {deed: ledger.Entry},
	"aid":        {deed: ledger.Aid},
	"takeover":   {deed: ledger.Takeover},
	"succeed":    {deed: ledger.Succession},
	"dig":        {deed: ledger.Dig},
	"lane":       {deed: ledger.Lane},
	"mount":      {deed: ledger.Mount},
	"dismount":   {deed: ledger.Dismount},
	"report":     {deed: ledger.Message},
	"sitrep":     {deed: ledger.Message},
	"help":       {deed: ledger.Message},
	"order":      {deed: ledger.Order},
}

// topicsByWeight lists the deeds in the order in which one outweighs another as what a clause is about: "how many
// rounds are left" is about ammunition, and "which of the wounded were treated" about aid.
var topicsByWeight = strings.Fields(`luck advice fratricide ace sitrep takeover aid succeed dry ammo accuracy quiet
	pinned left capture surrender exposed miss kill inflict ekia dead wound wia lose hit incoming hear see contact know
	dismount mount help rounds fire enter dig strength route open wait reach lane report order plan story outcome`)

var meansOf = map[string][]ledger.Means{
	"small_arms":  {ledger.Rifle, ledger.MachineGun},
	"machine_gun": {ledger.MachineGun},
}

// meansIn lists the weapons that some words name, or is nil. "Smoke grenade" and "mortar smoke" are only smoke.
func meansIn(all tokens) (means []ledger.Means) {
	for _, t := range all {
		switch {
		case t.is("means", "smoke", "flare") && !all.has("link", "or"):
			return []ledger.Means{ledger.Means(t.value)}
		case t.is("means") && meansOf[t.value] != nil:
			means = append(means, meansOf[t.value]...)
		case t.is("means"):
			means = append(means, ledger.Means(t.value))
		}
	}
	return slices.Compact(means)
}

var bestShots = []string{"top shooter", "best shot", "best shooter"}

// pickIn returns which of the rows some words pick out, or "".
func pickIn(all tokens, want Want) string {
	i := all.index("pick")
	isVerb := all.at(i).typed == "last" && want == WantLength && all.has("verb", "do") &&
		!all.at(i+1).isAny("deed", "means")
	switch {
	case isVerb:
		return ""
	case slices.Contains(bestShots, all.at(all.index("deed", "inflict")).typed):
		return "most"
	}
	return all.at(i).value
}

func (p *parser) clause(all tokens, want Want) (c Clause) {
	c.Pick = pickIn(all, want)
	c.Stage = all.valueOf("stage")
	c.Phase = all.valueOf("phase")
	if typed := all.at(all.index("phase")).typed; p.codes[typed] != "" {
		c.Code = typed
	}
	c.IsNegated = all.has("not")
	c.Means = meansIn(all)
	for _, t := range all {
		if place := cmp.Or(t.place, p.objective); t.is(placeClass) && place != nil {
			c.Places = append(c.Places, place)
		}
	}
	if c.Places != nil {
		c.Place = c.Places[0]
	}

	pivot := p.chooseTopic(all, &c, want)
	if c.Sort == "move" && len(c.Places) == 1 && all.at(all.index(placeClass)-1).is("link", "from") {
		c.Origin, c.Place, c.Places = c.Place, nil, nil
	}
	parties := p.partiesIn(all)
	parties = p.withDoers(all, parties, pivot, &c)
	assign(all, parties, pivot, &c)
	p.refine(all, &c, want)
	p.noteUnused(all, parties, c)
	return c
}

// framingDeeds lists the deeds that often only frame a question, as "tell me" and "what happened" do.
var framingDeeds = strings.Fields(`story plan outcome order report wait know strength left reach see contact succeed`)

// kindredTopics lists the sets of deeds in which one may stand beside another and add nothing.
var kindredTopics = [][]string{
	strings.Fields(`hit kill wound inflict dead wia ekia lose fratricide fire rounds capture surrender left aid ace
		takeover succeed`),
	strings.Fields(`fire rounds miss hit hits kill inflict accuracy quiet incoming ammo dry pinned exposed ace`),
	strings.Fields(`see hear contact exposed`),
	strings.Fields(`route open exposed lane enter reach mount dismount task`),
	strings.Fields(`sitrep help report`),
}

// noteUnused keeps each word for a deed or a task that a clause's reading has no place for.
func (p *parser) noteUnused(all tokens, parties []mentionOf, c Clause) {
	if slices.Contains([]string{"advice", "luck", "story"}, c.Topic) {
		return
	}
	for i, t := range all {
		isKindred := slices.ContainsFunc(kindredTopics, func(set []string) bool {
			return slices.Contains(set, t.value) && slices.Contains(set, c.Topic)
		})
		namesDoers := slices.ContainsFunc(parties, func(m mentionOf) bool { return m.first == i })
		isSpareDeed := t.is("deed") && t.value != c.Topic && !isKindred && !slices.Contains(framingDeeds, t.value)
		isSpareTask := t.is("task") && t.value != c.Sort && !namesDoers && !t.is("task", "move", "defend", "lift")
		if isSpareDeed || isSpareTask && c.Deed != "" && !isVerb(all, i) {
			p.unused = append(p.unused, t.typed)
		}
	}
}

// chooseTopic settles what a clause is about, and returns the place of its verb.
func (p *parser) chooseTopic(all tokens, c *Clause, want Want) (pivot int) {
	pivot = -1
	for _, topic := range topicsByWeight {
		if i := all.index("deed", topic); i >= 0 && !isOnlyAWord(all, i, want) {
			c.Topic, pivot = topic, i
			break
		}
	}

	task := lastTask(all)
	verbBe := all.index("verb", "be")
	isOfFire := c.Means != nil || all.has("task", "support")
	isWeak := want == WantWhy && slices.Contains([]string{"plan", "order", "lane", "open", "reach"}, c.Topic)
	isCalledIn := c.Topic == "report" && c.Means != nil && strings.HasPrefix(all[pivot].typed, "call")
	givesWay := c.Topic == "" || isWeak || isCalledIn || c.Code != "" && (c.Topic == "order" || c.Topic == "report")
	switch {
	case c.Topic == "outcome" && task >= 0 && want == WantWhy && !all.has("stage"): // "why did the assault fail?"
		c.Topic, c.Stage, pivot = "task", "quit", task
	case c.Topic == "wound" && all.has("task", "evacuate"):
		c.Topic, pivot = "task", all.index("task", "evacuate")
	case c.Topic == "enter" && c.Means != nil: // "did we frag the rooms?"
		c.Topic, pivot = "fire", all.index("means")
	case c.Topic == "wait" && strings.HasPrefix(all[pivot].typed, "stop") && isOfFire:
		c.Topic = "quiet"
	case c.Topic == "capture" && all.has("deed", "kill", "dead", "wia", "ekia"): // "KIA, WIA and PW"
		c.Topic, pivot = "lose", all.index("deed")
	case !givesWay:
	case c.Means != nil && want == WantCount && all.has("verb", "have"):
		c.Topic = "strength"
	case all.has("side", "civilian") && all.at(all.index("side", "civilian")).typed == "civcas":
		c.Topic = "lose"
	case c.Means != nil && (task < 0 || all[task].is("task", "support", "lift") || all[task].typed == "going in"):
		c.Topic, pivot = "fire", all.index("means")
	case all.at(task).is("task", "move") && p.phaseCalled(all[task].typed) != "" && p.partiesIn(all) == nil:
		c.Topic, c.Phase = "phase", p.phaseCalled(all[task].typed) // "the crossing"
	case task >= 0:
		c.Topic, pivot = "task", task
	case c.Phase != "" || all.has("group", "phase"):
		c.Topic = "phase"
	case c.Pick == "most" && all.has("group", "minute"):
		c.Topic = "lose"
	case c.Stage != "" && want != WantWhere:
		c.Topic, pivot = "task", all.index("stage")
	case strings.HasPrefix(all.at(verbBe).typed, "g") && c.Place == nil && want == WantWho: // "who got Wolfe?"
		c.Topic, pivot = "inflict", verbBe
	}

	v := verbs[c.Topic]
	c.Deed, c.Fate = v.deed, v.fate
	if c.Topic == "task" {
		c.Deed = ledger.Task
		if all.at(pivot).is("task") {
			c.Sort = all[pivot].value
			c.Tasks = TasksOf[c.Sort]
		}
	}
	return lastOfFamily(all, pivot, v.deed)
}

// isOnlyAWord reports whether a term for a deed is there in another sense, as "left" is in "who left the wood?".
func isOnlyAWord(all tokens, i int, want Want) bool {
	t := all[i]
	switch t.value {
	case "left":
		return t.typed == "left" && (all.at(i+1).is(placeClass) || want == WantWhen || want == WantWhy)
	case "succeed":
		return strings.HasPrefix(t.typed, "lead") && (want != WantWho || all.has("vehicle"))
	case "inflict":
		isOfBombs := strings.HasPrefix(t.typed, "drop") &&
			(all.has("deed", "rounds") || all.has("means", "bomb", "smoke"))
		return isOfBombs || t.typed == "effective" && !all.has("means")
	case "dry":
		return t.typed == "low" && !all.has("deed", "ammo")
	case "help":
		return t.typed == "help" && !strings.Contains(all.at(i-1).typed, "call") && all.at(i+1).is(nameClass)
	case "wait":
		return strings.HasPrefix(t.typed, "stop") && all.has("vehicle") && want != WantWhy
	}
	return false
}

// lastTask returns the place of the task that is a clause's verb. An earlier one is who does it, as in "when did the
// assault fall back?".
func lastTask(all tokens) int {
	for i, t := range slices.Backward(all) {
		isPlainWord := t.is("task", "move", "defend") && all[:i].has("task")
		if t.is("task") && (!isPlainWord || t.value == "move" && all.has(placeClass)) {
			return i
		}
	}
	return -1
}

// lastOfFamily returns the place of the last verb for a deed, as in "how many rounds did they fire".
func lastOfFamily(all tokens, pivot int, deed ledger.Deed) int {
	for i := pivot + 1; pivot >= 0 && i < len(all) && deed == ledger.Shot; i++ {
		if all[i].is("deed", "fire") {
			return i
		}
	}
	return pivot
}

// isVerb reports whether a word for a task is plainly something that is done, and not those who do it.
func isVerb(all tokens, i int) bool {
	typed := all[i].typed
	hasEnding := func(ending string) bool { return strings.HasSuffix(typed, ending) }
	return all.at(i-1).is("link", "to") && all.at(i+1).is(placeClass) ||
		slices.ContainsFunc([]string{" in", " the", "ing", "ed"}, hasEnding) ||
		slices.Contains([]string{"clear", "seize", "capture", "storm"}, typed)
}

// withDoers adds the party that a word for a task stands for, when that word is not the verb: "did the base of fire hit
// anyone?". With a side beside it, it is that side's.
func (p *parser) withDoers(all tokens, parties []mentionOf, pivot int, c *Clause) []mentionOf {
	for i, t := range all {
		isAnOption := all.has("ask", "which") && all.has("link", "or") // "which platoon, support or assault?"
		if !t.is("task", "support", "assault") || i == pivot || isVerb(all, i) || isAnOption {
			continue
		}
		owner := slices.IndexFunc(parties, func(m mentionOf) bool { return m.last == i-1 && m.IsSide() })
		doers := p.doersOf(t.value, p.own())
		switch {
		case owner >= 0:
			doers = p.doersOf(t.value, parties[owner].Side)
		case doers.IsAnyone():
			doers = p.doersOf(t.value, p.enemy())
		}
		if doers.IsAnyone() || c.Topic == "story" || c.Topic == "advice" {
			c.Sort, c.Tasks = cmp.Or(c.Sort, t.value), TasksOf[cmp.Or(c.Sort, t.value)]
			continue
		}
		parties = slices.DeleteFunc(parties, func(m mentionOf) bool {
			return m.last == i-1 && m.IsSide() || m.first == i+1 && all[m.first].is("group")
		})
		parties = append(parties, mentionOf{Party: doers, first: i, last: i})
	}
	slices.SortStableFunc(parties, func(a, b mentionOf) int { return a.first - b.first })
	return parties
}

// refine settles the senses that depend on the whole clause.
func (p *parser) refine(all tokens, c *Clause, want Want) {
	p.refineTopic(all, c)
	if c.Deed == ledger.Casualty {
		p.refineHarm(all, c, want)
	}
	if c.Topic == "takeover" {
		c.Means = nil
	}
	if c.Deed != ledger.Casualty && c.Deed != ledger.Aid && c.To.IsSide() &&
		c.To.Side == c.By.Side { // "did the enemy fire his rockets?"
		c.To = ledger.Party{}
	}
	if c.Sort == "support" && want == WantWho && all.at(lastTask(all)+1).isAny("side", nameClass) {
		c.By = ledger.SideParty(c.By.Side) // "who is supporting you?"
	}
	if c.Topic == "pinned" && !c.To.IsAnyone() { // "did we keep their heads down?"
		c.By, c.To = c.To, ledger.Party{}
	}
	if c.Topic == "plan" && all.has("role") && !all.has("side", "enemy") { // "the commander's intent"
		c.By = ledger.Party{}
	}
}

func (p *parser) refineTopic(all tokens, c *Clause) {
	saysShot := all.at(all.index("deed", "fire")).typed == "shot"
	countsHits := all.has("deed", "rounds", "fire") && !saysShot || all.at(all.index("deed", "hit")).typed == "hits"
	switch {
	case c.Topic == "fire" && saysShot && c.To.One() != nil && !all.has("link", "at"): // "who shot Reed?"
		c.Topic, c.Deed = "hit", ledger.Casualty
	case c.Topic == "fire" && saysShot && all.has("verb", "be") && !all.has("pick") && !all.has("link", "at"):
		c.Topic, c.Deed = "hit", ledger.Casualty // "was Reed shot?"
		c.To, c.By, c.Means = c.By, c.To, nil
	case c.Topic == "hit" && (countsHits || c.Pick == "longest"):
		c.Topic, c.Deed = "hits", ledger.Shot
	case c.Topic == "ekia":
		c.To = ledger.SideParty(p.enemy())
	case c.Topic == "capture" && c.By.Side == p.own() && !all.has("verb", "be"): // "how many prisoners did we take?"
		c.By = ledger.SideParty(p.enemy())
	case c.Topic == "task" && c.Stage == "quit" && c.Sort == "" && c.By.Side != p.own():
		c.Topic, c.Deed = "surrender", ledger.Surrender
	case c.Topic == "left" && (all.has("deed", "rounds") || c.Means != nil):
		c.Topic = "ammo"
	case c.Topic == "ammo" && all.has("deed", "rounds", "fire") && !all.has("deed", "left"):
		c.Topic, c.Deed = "rounds", ledger.Shot
	}
}

func (p *parser) refineHarm(all tokens, c *Clause, want Want) {
	gun := all.index("means", "machine_gun")
	isMeans := all.at(gun-1).is("link", "by", "from") || all.at(gun-2).is("link", "by", "from") ||
		all.at(gun-1).is("side", "they", "he", "own")
	if verbs[c.Topic].voice == does && gun > all.index("deed", c.Topic) && !isMeans { // the gun is what was hit
		c.Means, c.Fate = nil, ""
		c.To = p.narrowed(ledger.SideParty(p.enemy()), token{value: "gunner"}, (*facts.Person).HasAutomatic)
	}
	if c.To.One() != nil || len(c.Means) > 1 && all.has("link", "or") && c.Pick == "" {
		c.Means = nil
	}
	if all.has("deed", "kill", "dead", "ekia") && all.has("deed", "wound", "wia") {
		c.Fate = ""
	}
	if c.By.IsAnyone() && c.To.IsAnyone() && c.Topic == "lose" && want != WantWhat {
		c.To = ledger.SideParty(p.own())
	}
}
