package question

import (
	"cmp"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
)

// This file narrows a party by a rank, a role, a sort of vehicle or a task.

// narrowed keeps those of a party who pass a test. With no side, that is our own unless only the enemy has any.
func (p *parser) narrowed(party ledger.Party, word token, keeps func(*facts.Person) bool) ledger.Party {
	kept := []*facts.Person{}
	within := party
	for _, side := range []event.Side{p.own(), p.enemy()} {
		if party.IsAnyone() {
			within = ledger.SideParty(side)
		}
		for _, who := range slices.Concat(p.index.People, p.index.Vehicles) {
			if who.Unit != nil && within.Has(who) && keeps(who) {
				kept = append(kept, who)
			}
		}
		if len(kept) > 0 || !party.IsAnyone() {
			break
		}
	}

	isOneMeant := word.is("role", "leader", "commander", "officer", "section") && !strings.HasSuffix(word.typed, "s")
	if senior := slices.IndexFunc(p.index.People, within.Has); len(kept) == 0 && isOneMeant && senior >= 0 {
		kept = append(kept, p.index.People[senior])
	}
	isSeniorMeant := isOneMeant && (!word.is("role", "officer", "section") || party.People != nil)
	if len(kept) == 1 || len(kept) > 1 && isSeniorMeant {
		return ledger.PartyOf(facts.Subject{Unit: kept[0].Unit, Person: kept[0]})
	}

	if len(kept) > 1 && slices.Equal(kept, kept[0].Unit.Top().People) {
		return ledger.PartyOf(facts.Subject{Unit: kept[0].Unit.Top()})
	}

	owner := within.Name + "'s"
	if within.IsSide() && within.Side == event.Blue {
		owner = "our"
	}
	noun := cmp.Or(nounsOf[word.value], word.value+"s")
	return ledger.Party{Name: owner + " " + noun, Side: within.Side, People: kept}
}

var nounsOf = map[string]string{
	"any":       "vehicles",
	"armour":    "armour",
	"nco":       "NCOs",
	"rifleman":  "riflemen",
	"infantry":  "infantry",
	"gunner":    "machine gunners",
	"section":   "squad leaders",
	"team":      "team leaders",
	"scout":     "observers",
	"militia":   "militia",
	"rocketeer": "anti-tank gunners",
}

func hasRole(who *facts.Person, role string) bool {
	rank, _, _ := strings.Cut(who.Name, " ")
	switch {
	case who.IsVehicle():
		return false
	case role == "section":
		return who.Role == "squad leader"
	case role == "rocketeer":
		return who.HeavyWeapon != "" && who.Bombs == nil
	case role == "team":
		return who.Role == "team leader"
	case role == "scout":
		top := who.Unit.Top()
		return top.Arm == event.Scouts || slices.ContainsFunc(top.Tasks, isWatch)
	case role == "officer":
		return who.Role == "platoon leader"
	case role == "leader":
		return hasRole(who, "commander") || hasRole(who, "sergeant") || strings.HasSuffix(who.Role, "leader")
	case role == "nco":
		return slices.Contains([]string{"Cpl", "Sgt", "SSgt"}, rank)
	case role == "gunner":
		return who.HasAutomatic()
	case role == "sapper":
		return who.Unit.Top().Arm == event.Engineers
	case role == "militia" || role == "regular":
		return who.Side == event.Red && (rank == "Fighter" || rank == "Leader") == (role == "militia")
	case role == "infantry":
		return true
	}
	return strings.HasSuffix(who.Role, role)
}

func isWatch(t *facts.Task) bool {
	return t.Above == nil && (slices.Contains(TasksOf["observe"], t.Name) || t.Name == "plan target")
}

func isVehicle(who *facts.Person, sort string) bool {
	switch {
	case !who.IsVehicle() || who.IsRound():
		return false
	case sort == "drone" || who.IsDrone():
		return sort == "drone" && who.IsDrone()
	case sort == "helicopter":
		return who.Platform().Kind == catalog.Helicopter
	case sort == "ship":
		return who.IsShip()
	case sort == "armour":
		return who.Platform().Armoured
	case sort == "carrier":
		return who.Platform().Gun != "" && who.Seats > 0
	}
	return sort == "any" || strings.Contains(who.Role, sort)
}

// doersOf returns the party that was given a sort of task, which is what "the base of fire" means. It is the zero one
// if nobody was.
func (p *parser) doersOf(class string, side event.Side) (party ledger.Party) {
	var names []string
	given := ledger.Filter{Deed: ledger.Task, Tasks: TasksOf[class], By: ledger.SideParty(side)}
	for _, r := range p.Ledger.Select(given, event.Latest) {
		if r.Task.Above != nil || slices.Contains(names, r.Unit.Name) {
			continue
		}
		names = append(names, r.Unit.Name)
		people := slices.Concat(party.People, r.Unit.People)
		party = ledger.PartyOf(facts.Subject{Unit: r.Unit})
		if len(names) > 1 {
			party = ledger.Party{Name: strings.Join(names, " and "), Side: r.Side, People: people}
		}
	}
	return party
}
