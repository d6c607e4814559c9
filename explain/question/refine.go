package question

import (
	"strings"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
	"hotwash/internal/model/event"
)

// This file settles the senses of a clause that depend on who has which part.

// refine settles the senses that depend on who has which part.
func (p *parser) refine(all tokens, pivot int, c *Clause, want Want) {
	p.refineTopic(all, pivot, c)
	if c.Deed == ledger.Casualty {
		p.refineHarm(all, pivot, c, want)
	}
	isOwnSide := c.To.IsSide() && c.To.Side == c.By.Side // "did the enemy fire his rockets?"
	if isOwnSide && c.Deed != ledger.Aid && c.Topic != "fratricide" {
		c.To = ledger.Party{}
	}
	if c.Deed == ledger.Shot && want == WantCount && c.Means == nil && !all.has("deed", "rounds", "ammo", "hit") {
		c.CountsDoers = all.at(all.index("ask")+1).isAny("group", "side", "role", "vehicle") ||
			all.at(1).is("link", "of")
	}

	switch c.Topic {
	case "formation", "route", "open":
		if all.says("they") && c.By.Side == p.Defender && c.By.IsSide() { // it is the attacker who moves
			c.By = p.partyOf(tokens{{class: "side", value: "attacker"}}, nil)
		}
	case "fire":
		if all.says("initiated", "sprang", "sprung") && p.wasOrdered("ambush") {
			c.By = c.By.WithSide(p.own())
		}
	case "reach":
		isOurGoal := c.Place != nil && c.Place != p.Objective && p.wasOrderedTo(c.Place) && p.Defender == p.enemy()
		if all.has("side", "they") && c.By.IsSide() && isOurGoal { // "how long did it take them to get there?"
			c.By = ledger.SideParty(p.own())
		}
	case "takeover":
		c.Means = nil
	case "strength":
		if all.says("face", "faced", "facing", "up against") {
			c.By = ledger.SideParty(p.enemy())
		}
	case "abandoned": // "did the wounded get back?" asks the opposite
		c.IsOpen = c.IsOpen || all.has("deed", "reach")
	case "pinned":
		if !c.To.IsAnyone() { // "did we keep their heads down?"
			c.By, c.To = c.To, ledger.Party{}
		} else if strings.Contains(all[pivot].typed, "their") {
			c.By = ledger.SideParty(p.enemy())
		}
	case "task":
		if c.Sort == "counterattack" && all.has("deed", "win") && !all.says("our") { // "how did we beat it off?"
			c.By = ledger.SideParty(p.enemy())
		}
		if c.Sort == "defend" && want == WantWhether && c.Place == nil && c.By.Side == p.Defender && c.By.IsSide() {
			c.Place = p.Objective // "did we hold?"
		}
		if c.Sort == "support" && want == WantWho && all.at(pivot+1).isAny("side", nameClass) {
			c.By = ledger.SideParty(c.By.Side) // "who is supporting you?"
		}
		if phase := p.phaseCalled(all[pivot].typed); phase != "" && c.Sort == "move" && all[pivot].isNoun {
			c.Phase = phase // "the crossing"
		}
		isOursAlone := p.doersOf(c.Sort, p.enemy()).IsAnyone() && !p.doersOf(c.Sort, p.own()).IsAnyone()
		if c.Stage == "quit" || c.Sort == "assault" && c.IsNegated && p.Defender == p.enemy() {
			isOursAlone = p.hasGivenUp(p.own()) && !p.hasGivenUp(p.enemy())
		}
		if (want == WantWhy || c.Stage == "quit") && isOursAlone && all.says("they") && !all.has("side", "own") &&
			c.By.IsSide() {
			c.By = ledger.SideParty(p.own()) // "why didn't they go in?"
			p.antecedent = c.By
		}
	}
}

func (p *parser) refineTopic(all tokens, pivot int, c *Clause) {
	saysShot := all.at(pivot).says("shot", "shoot") && !all.at(pivot).isNoun && !all.at(pivot+1).is("link", "at")
	hasVictim := !c.To.IsAnyone() || all.at(pivot+1).isAny("any", "side")
	isTaken := all.has("verb", "do") && all.at(len(all)-1).is("verb", "take") && !all.has("side", "own")
	isTaking := !all.has("verb", "be") && !all.says("ours")
	isPassive := saysShot && all[pivot].says("shot") && all[:pivot].has("verb", "be", "get")
	switch {
	case c.Topic == "fire" && saysShot && hasVictim && !c.IsNegated: // "who shot Reed?"
		c.Topic, c.Deed = "hit", ledger.Casualty
	case c.Topic == "fire" && isPassive && c.Pick == "":
		c.Topic, c.Deed = "hit", ledger.Casualty // "was Reed shot?"
		c.To, c.By, c.Means = c.By, c.To, nil
	case c.Topic == "hit" && len(c.To.People) > 1 && c.To.People[0].IsVehicle() && all[pivot].says("hit"):
		c.Topic, c.Deed = "hits", ledger.Shot // a vehicle may be hit, and come to no harm
	case c.Topic == "exposed" && all[pivot].is("deed", "know"):
		c.By, c.To = ledger.Party{}, c.By
	case c.Topic == "aid" && all.has("deed", "capture"):
		c.By, c.To = ledger.Party{}, ledger.SideParty(p.enemy())
	case c.Topic == "ekia":
		c.To = ledger.SideParty(p.enemy())
	case c.Topic == "civcas":
		c.To = ledger.SideParty(event.Civilian)
	case c.Topic == "surrender" && all.has("deed", "capture") && c.By.Side == p.own() && isTaking:
		c.By, c.To = ledger.SideParty(p.enemy()), ledger.Party{} // "how many prisoners did we take?"
	case c.Topic == "surrender" && all.has("deed", "capture") && c.By.Side == p.enemy() && isTaken:
		c.By, c.To = ledger.SideParty(p.own()), ledger.Party{} // "how many prisoners did he take?"
	case c.Topic == "task" && all.says("give up", "gave up", "given up") && c.Sort == "" && p.hasSurrendered(c.By):
		c.Topic, c.Deed = "surrender", ledger.Surrender
	}
}

func (p *parser) hasGivenUp(side event.Side) bool {
	isGivenUp := func(r *ledger.Row) bool { return r.Task.State(event.Latest).Status == event.Abandoned }
	return p.Ledger.Select(
		ledger.Filter{Deed: ledger.Task, By: ledger.SideParty(side), Keep: isGivenUp},
		event.Latest,
	) != nil
}

func (p *parser) hasSurrendered(party ledger.Party) bool {
	gaveUp := p.Ledger.Select(ledger.Filter{Deed: ledger.Surrender, By: party}, event.Latest)
	return gaveUp != nil || party.Side == p.enemy() && p.Defender == p.enemy()
}

func (p *parser) refineHarm(all tokens, pivot int, c *Clause, want Want) {
	gun := all.index("means", "machine_gun")
	isMeans := all[max(0, gun-2):max(0, gun)].has("link", "by", "from", "with", "to")
	isMeans = isMeans || gun > pivot && all[pivot:gun].has("verb", "do")
	if gun > pivot && !isMeans && verbs[c.Topic].voice == does && !c.AsksOfTarget { // the gun is what was hit
		c.Means, c.Fate = nil, ""
		c.To = p.narrowed(ledger.SideParty(p.enemy()), token{value: "gunner"}, (*facts.Person).HasAutomatic)
	}
	if c.To.One() != nil && want != WantWhether {
		c.Means = nil
	}
	if all.has("deed", "kill", "dead", "ekia") && all.has("deed", "wound", "wia") && c.To.One() == nil {
		c.Fate = ""
	}
	if c.By.IsAnyone() && c.To.IsAnyone() && c.Topic == "lose" && want != WantWhat && !all.has("side", "both") {
		c.To = ledger.SideParty(p.own())
	}
	if all.says("bda") {
		c.To, c.AsksOfTarget = ledger.SideParty(p.enemy()), true
		if c.By.Side == p.enemy() {
			c.By = ledger.Party{}
		}
	}
	if c.Topic == "kill" && all.has("ask", "who") && all[pivot].says("kills") { // "who got the enemy kills?"
		c.AsksOfTarget = false
	}
	if all.has("deed", "open") {
		c.Setting = InTheOpen
	}
	if all.has("deed", "indoors") || all.says("buildings", "houses") {
		c.Setting = Indoors
	}
}
