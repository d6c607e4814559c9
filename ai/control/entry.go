package control

import (
	"slices"

	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
)

// entry is a team's wait outside a room while a grenade goes in.
type entry struct {
	room *terrain.Room
	// safeAt is when they may go in. It is zero until the first man has thrown, or chosen not to.
	safeAt event.Tick
}

// holdsAt reports whether a soldier must not yet go through a portal.
func (ai *AI) holdsAt(a *agent, portal *terrain.Portal) bool {
	e := a.entry
	return e != nil && portal != nil && portal.Beyond(a.Room) == e.room && (e.safeAt == 0 || ai.world.Now < e.safeAt)
}

// offerEntry offers what the first man at the door does about the grenade.
func (ai *AI) offerEntry(a *agent) bool {
	b, e := &ai.ballot, a.entry
	if !ai.holdsAt(a, a.queue) || ai.aheadInQueue(a) > 0 || !a.Pos.Within(a.queue.Ends[a.endOf(a.queue)].Vec, 1) {
		return false
	}
	if e.safeAt != 0 {
		return b.Offer(waitForBlast).Given(fuseBurning, true).Open()
	}
	friend := slices.ContainsFunc(a.side.agents, func(o *agent) bool {
		return o.Room == e.room && o.Health != event.Killed
	})
	e.safeAt = ai.world.Now
	b.Offer(grenadeRoom).AtLeast(hasGrenade, float64(a.Kit.Grenades), 1)
	return b.Given(noFriendInside, !friend).Given(noPrisoner, !ai.prisonerIn(a, e.room)).Open()
}

func (ai *AI) throwIn(a *agent) {
	ai.world.SetDoor(a.Entity, a.queue, true, a.decided())
	ai.world.Launch(a.Entity, event.Grenade, 1, a.entry.room.Place.At, a.decided())
	a.entry.safeAt = ai.world.Now + world.GrenadeFuse + thinkEvery
}
