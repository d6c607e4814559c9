package objectives

import (
	"slices"

	"hotwash/ai/knowledge"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
)

// touchM is how near someone must come to a flag to touch it, or to his own flag's home to capture it. A vehicle adds
// its own reach.
const touchM = 20.0

// flag is a flag, and the event that last changed it.
type flag struct {
	knowledge.Flag
	event event.ID
}

// Flags returns the state of each flag, which both sides know. It reuses the storage of into.
func (u *Umpire) Flags(into []knowledge.Flag) []knowledge.Flag {
	into = into[:0]
	for _, f := range u.flags {
		into = append(into, f.Flag)
	}
	return into
}

func (u *Umpire) changeFlag(f *flag, state event.FlagState, by event.EntityID, cause event.ID) {
	f.State = state
	f.Bearer = 0
	switch state {
	case event.FlagTaken:
		f.Bearer = by
	case event.FlagHome:
		f.At = f.Home.At.Vec
	}
	f.event = u.world.Log.Add(
		&event.Flag{Name: f.Name, Side: f.Side, State: state, Entity: by, At: u.world.LocateFlat(f.At)},
		cause,
	)
}

// judgeFlag applies the rules of capture the flag. An opponent on the ground takes a flag by coming to it, and drops it
// if he becomes a casualty. The flag's own side sends a dropped flag home by coming to it. A flag is captured when its
// bearer brings it to his own flag's home.
func (u *Umpire) judgeFlag(f *flag) {
	switch f.State {
	case event.FlagCaptured:
	case event.FlagTaken:
		u.followBearer(f)
	default:
		u.awaitTaker(f)
	}
}

func (u *Umpire) followBearer(f *flag) {
	bearer := u.world.Entity(f.Bearer)
	f.At = bearer.Pos.Vec
	if !u.grounded(bearer) {
		return
	}
	own := slices.IndexFunc(u.flags, func(other *flag) bool { return other.Side == bearer.Side })
	switch {
	case bearer.Last.Casualty != 0:
		u.changeFlag(f, event.FlagDropped, bearer.ID, bearer.Last.Casualty)
	case own >= 0 && u.flags[own].Home.Dist(f.At) <= reachOf(bearer):
		u.changeFlag(f, event.FlagCaptured, bearer.ID, f.event)
	}
}

func (u *Umpire) awaitTaker(f *flag) {
	for _, e := range u.world.Entities() {
		able := e.Last.Casualty == 0 && e.Carrier == nil
		if !able || !e.Pos.Within(f.At, reachOf(e)) || !u.grounded(e) {
			continue
		}
		if e.Side.Opposes(f.Side) {
			u.changeFlag(f, event.FlagTaken, e.ID, f.event)
			return
		}
		if e.Side == f.Side && f.State == event.FlagDropped {
			u.changeFlag(f, event.FlagHome, e.ID, f.event)
			return
		}
	}
}

func reachOf(p *world.Entity) float64 {
	if !p.IsPerson() {
		return touchM + p.Platform().ReachM()
	}
	return touchM
}

func (u *Umpire) grounded(p *world.Entity) bool {
	if p.Carrier != nil {
		p = p.Carrier
	}
	return p.IsPerson() || u.world.Aloft(p) <= 0
}

func (u *Umpire) judgeCapture() verdict {
	for _, f := range u.flags {
		if f.State == event.FlagCaptured {
			return verdict{
				met:     f.Side != event.Blue,
				settled: true,
				reason:  f.Name + " has been captured",
				cause:   f.event,
			}
		}
	}
	return undecided("neither flag had been captured")
}
