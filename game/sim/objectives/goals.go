package objectives

import (
	"fmt"
	"slices"

	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
)

// verdict is how an objective stands at one moment.
type verdict struct {
	met bool
	// settled is set if the objective has just been met, or can no longer be.
	settled bool
	reason  string
	cause   event.ID
	// turnsOn lists the entities of other sides that blue must see before it can know of the verdict.
	turnsOn []*world.Entity
}

// undecided returns the verdict on an objective that is not met, but still can be.
func undecided(format string, args ...any) verdict {
	return verdict{reason: fmt.Sprintf(format, args...), cause: event.First}
}

func (u *Umpire) verdictOn(o *objective) verdict {
	switch {
	case o.Goal == scenario.Holds:
		return u.judgeHeld(o)
	case o.IsLimit():
		return u.judgeCasualties(o)
	case o.after != nil && !o.after.met:
		v := undecided("it comes after %s", text.Quote(o.After))
		if o.after.lost {
			v.settled, v.cause, v.turnsOn = true, o.after.event, o.after.turnsOn
		}
		return v
	case o.Goal == scenario.Cleared:
		return u.unlessBeaten(u.judgeCleared(o))
	case o.Goal == scenario.Defeated:
		return u.unlessBeaten(u.judgeDefeated(o))
	case o.Goal == scenario.Captures:
		return u.judgeCapture()
	case o.Count > 0:
		return u.judgeTally(o)
	}
	return u.judgeReached(o)
}

// everyone lists the entities that pass a test. Blue entities from another simulator are not part of the company, and
// are left out.
func (u *Umpire) everyone(test func(*world.Entity) bool) []*world.Entity {
	var all []*world.Entity
	for _, p := range u.world.Entities() {
		if test(p) && !p.IsDrone() && (int(p.ID) <= len(u.roster.People) || p.Side != event.Blue) {
			all = append(all, p)
		}
	}
	return all
}

// lastHurt returns the latest casualty event among some people.
func lastHurt(people []*world.Entity) event.ID {
	last := event.First
	for _, p := range people {
		last = max(last, p.Last.Casualty)
	}
	return last
}

// name describes some entities: the vehicles by name, and the people by their number.
func name(some []*world.Entity) string {
	var names []string
	people := 0
	for _, p := range some {
		if !p.IsPerson() {
			names = append(names, p.Name)
		} else {
			people++
		}
	}
	if people > 0 {
		names = append(names, text.Count(people, "soldier"))
	}
	return text.List(names, "and")
}

// unlessBeaten turns an undecided verdict into a loss once blue has nobody fit left except its commander.
func (u *Umpire) unlessBeaten(v verdict) verdict {
	if v.settled {
		return v
	}
	var fallen []*world.Entity
	for _, p := range u.world.Entities() {
		commands := int(p.ID) <= len(u.roster.People) && u.roster.People[p.ID-1].Force.Kind == scenario.Commander
		switch {
		case p.Side != event.Blue || p.IsShip() || p.IsDrone() || commands && p.Fit():
		case p.Fit():
			return v
		default:
			fallen = append(fallen, p)
		}
	}
	if fallen == nil {
		return v
	}
	return verdict{settled: true, reason: "nobody is left to do it", cause: lastHurt(fallen)}
}

func (u *Umpire) judgeCasualties(o *objective) verdict {
	side, _ := o.LimitsCasualties()
	hurt := u.everyone(func(p *world.Entity) bool { return p.Side == side && p.IsPerson() && p.Health != event.Fit })
	v := verdict{met: len(hurt) <= o.Count, settled: len(hurt) > o.Count, cause: lastHurt(hurt)}
	v.reason = fmt.Sprintf("%s casualties reached %d, and the limit was %d", side, len(hurt), o.Count)
	if hurt == nil {
		v.reason = fmt.Sprintf("there were no %s casualties", side)
	}
	if side != event.Blue {
		v.turnsOn = hurt
	}
	return v
}

func (u *Umpire) judgeCleared(o *objective) verdict {
	entered := u.world.Entered(event.Blue)
	cause := event.First
	unentered := 0
	for _, r := range o.rooms {
		cause = max(cause, entered[r.ID])
		if entered[r.ID] == 0 {
			unentered++
		}
	}
	if unentered > 0 {
		return undecided(
			"%d of the %s in %s had not been entered",
			unentered,
			text.Count(len(o.rooms), "room"),
			o.place.Spoken,
		)
	}

	enemies := u.everyone(func(p *world.Entity) bool { return p.Side == event.Red && u.isIn(p, o.place) })
	cause = max(cause, lastHurt(enemies))
	fighting := slices.DeleteFunc(enemies, func(p *world.Entity) bool { return !p.CanFight() })
	if len(fighting) > 0 {
		return undecided("%s of the enemy's could still fight in %s", name(fighting), o.place.Spoken)
	}

	there := func(p *world.Entity) bool {
		if p.Side != event.Blue || !p.Fit() || p.Absent || p.IsShip() || p.IsDrone() {
			return false
		}
		return u.isIn(p, o.place) || len(o.rooms) > 0 && IsAt(p, o.place) // they may have come out again
	}
	if !slices.ContainsFunc(u.world.Entities(), there) {
		return undecided("nobody of ours who is fit was in %s", o.place.Spoken)
	}
	reason := "every room has been entered, and no enemy there can fight"
	if len(o.rooms) == 0 {
		reason = "we are in " + o.place.Spoken + ", and no enemy there can fight"
	}
	return verdict{met: true, settled: true, reason: reason, cause: cause}
}

func (u *Umpire) isIn(p *world.Entity, place *terrain.Place) bool {
	return u.scenario.Map.Holds(place, p.Pos) && u.grounded(p)
}

func (u *Umpire) judgeHeld(o *objective) verdict {
	holds := func(p *world.Entity) bool { return inAction(p) && !p.Absent && !p.IsDrone() && u.isIn(p, o.place) }
	intruders := u.everyone(func(p *world.Entity) bool { return p.Side == event.Red && holds(p) })
	defended := slices.ContainsFunc(u.world.Entities(), func(p *world.Entity) bool {
		return p.Side == event.Blue && holds(p)
	})
	if intruders == nil || defended {
		return verdict{met: true, reason: "the enemy has not taken it", cause: event.First}
	}
	fallen := u.everyone(func(p *world.Entity) bool { return p.Side == event.Blue && u.isIn(p, o.place) })
	reason := fmt.Sprintf("the enemy has %s in %s, where we have nobody who can fight", name(intruders), o.place.Spoken)
	return verdict{settled: true, reason: reason, cause: lastHurt(fallen), turnsOn: intruders}
}

func (u *Umpire) judgeDefeated(o *objective) verdict {
	var all, active, through []*world.Entity
	for _, unit := range o.Units {
		for _, id := range u.roster.Find(event.Red, unit).People() {
			p := u.world.Entity(id)
			all = append(all, p)
			if !inAction(p) {
				continue
			}
			active = append(active, p)
			if o.place != nil && !p.Absent && u.grounded(p) && IsAt(p, o.place) {
				through = append(through, p)
			}
		}
	}
	switch {
	case through != nil:
		reason := name(through) + " got through to " + o.place.Spoken
		return verdict{settled: true, reason: reason, cause: event.First, turnsOn: through}
	case active != nil:
		return undecided("the enemy still had %s in action", name(active))
	}
	return verdict{
		met:     true,
		settled: true,
		reason:  "all of them are out of action",
		cause:   lastHurt(all),
		turnsOn: all,
	}
}

func (u *Umpire) judgeReached(o *objective) verdict {
	var all []*world.Entity
	living, there := 0, 0
	for _, id := range u.roster.Find(event.Blue, o.Unit).People() {
		p := u.world.Entity(id)
		all = append(all, p)
		if p.Health == event.Killed {
			continue
		}
		living++
		if !p.Absent && IsAt(p, o.place) && u.grounded(p) {
			there++
		}
	}
	switch {
	case living == 0:
		return verdict{settled: true, reason: "nobody of " + o.Unit + " is alive", cause: lastHurt(all)}
	case there == 0 && all[0].Immobile() && u.grounded(all[0]):
		return verdict{settled: true, reason: o.Unit + " can no longer move", cause: lastHurt(all)}
	case there == 0:
		return undecided("%s had not got to %s", o.Unit, o.place.Spoken)
	case there < living:
		return undecided("%d of the %d of %s who were alive had got to %s", there, living, o.Unit, o.place.Spoken)
	}
	reason := "everyone of " + o.Unit + " who is alive is at " + o.place.Spoken
	return verdict{met: true, settled: true, reason: reason, cause: event.First}
}

// IsAt reports whether someone counts as being at a place.
func IsAt(p *world.Entity, place *terrain.Place) bool {
	if place.Ship != nil {
		return p.Pos.Berth() == place.At.Berth()
	}
	if place.Kind == terrain.KindArea {
		return place.At.Within(p.Pos.Vec, max(place.Radius, reachedM))
	}
	return place.Dist(p.Pos.Vec) <= reachedM
}
