package control

import (
	"slices"

	"hotwash/ai/control/decision"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// entry is a team's wait outside a room while a grenade goes in.
type entry struct {
	room *terrain.Room
	// safeAt is when they may go in. It is zero until the first man has thrown, or chosen not to.
	safeAt event.Tick
}

// holdsAt reports whether a soldier must not yet go through a portal, which may be nil.
func (p *person) holdsAt(portal *terrain.Portal) bool {
	e := p.entry
	if e == nil || portal == nil || portal.Beyond(p.self.Room) != e.room {
		return false
	}
	return e.safeAt == 0 || p.now() < e.safeAt
}

// offerEntry offers what the first man at the door does about the grenade.
func (p *person) offerEntry(choice *decision.Choice) bool {
	door := p.walk.queue
	if !p.holdsAt(door) || p.aheadInQueue() > 0 || !p.self.Pos.Within(door.Ends[p.endOf(door)].Vec, 1) {
		return false
	}
	if p.entry.safeAt != 0 {
		return choice.Offer(waitForBlast).Given(fuseBurning, true).Open()
	}

	room := p.entry.room
	friendInside := slices.ContainsFunc(p.side.agents, func(friend *agent) bool {
		return friend.self.Room == room && friend.self.Health != event.Killed
	})
	p.entry.safeAt = p.now() // unless he goes on to throw
	choice.Offer(grenadeRoom).AtLeast(hasGrenade, float64(p.body().Kit[catalog.Grenade]), 1)
	return choice.Given(noFriendInside, !friendInside).Given(noPrisoner, !p.knowsOfPrisonerIn(room)).Open()
}

func (p *person) throwIn() {
	p.world.SetDoor(p.self, p.walk.queue, true, p.decided())
	p.throwGrenade(p.entry.room.Place.At)
	fuse := event.TickAt(p.body().Loadout[catalog.Grenade].FuseS)
	p.entry.safeAt = p.now() + fuse + thinkEvery
}
