package control

import (
	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/known"
	"hotwash/internal/world"
)

const (
	// Someone near is looked for at every look, and anyone else once in a sweep of this many.
	looksPerSweep = 6
	nearM         = 25.0
	// Someone who is noticed again after this long is a new contact.
	contactLapses = 30 * event.Second
	// Beyond plainM a man is little more than a speck, and the chance of noticing him falls away fast.
	plainM = 100.0
	// searchedM is how near to an outdoor place a soldier must be to know that it is empty.
	searchedM = 15.0
)

// How much each thing draws the eye, as a factor on the chance of being noticed.
const (
	indoorsShows    = 0.3
	movingShows     = 2.0
	firingShows     = 8.0
	pointedOutShows = 6.0
	behindShows     = 0.35
)

var (
	stanceShows = [...]float64{event.Standing: 1, event.Kneeling: 0.6, event.Prone: 0.3}
	noticeRoll  = geom.PurposeOf("notice")
	hearingRoll = geom.PurposeOf("hearing")
)

// senses is what one soldier has in view.
type senses struct {
	// sightings is in order of entity. Anyone missing was out of sight when last looked for.
	sightings, spare []sighting
	looks            int
	// heardAt is when others last took note of his own firing.
	heardAt event.Tick
}

type sighting struct {
	who     *world.Person
	clarity float64
	noticed bool
}

// look brings a soldier's sightings up to date, and shares what he notices with his unit.
func (ai *AI) look(a *agent) {
	w := ai.world
	a.looks++
	before, now := a.sightings, a.spare[:0]
	eye, stale := w.Eye(a.Person), w.Now-(looksPerSweep+1)*thinkEvery
	for i, other := range a.side.others {
		s := sighting{who: other}
		if len(before) > 0 && before[0].who == other {
			s, before = before[0], before[1:]
		}
		near := a.Pos.Within(other.Pos.Vec, nearM)
		due := near || (i+a.looks)%looksPerSweep == 0 || s.noticed && other.Side != event.Civilian
		if due && max(a.ChangedAt, other.ChangedAt) >= stale {
			s.clarity = 0
			if a.Pos.Within(other.Pos.Vec, w.Values.SightM) && !a.knowsDown(other) {
				s.clarity = w.Map.Sight(eye, w.Eye(other))
			}
		}
		if s.clarity > 0 {
			if s.noticed = s.noticed || ai.notices(a, s); s.noticed {
				ai.see(a, other)
			}
			now = append(now, s)
		} else if near && other.Running && w.Moving(other) && a.Side.Opposes(other.Side) && a.Pos.Within(other.Pos.Vec, w.Values.HearRunningM) {
			ai.hear(a, other, ai.agents[other.ID-1].recorded[actionTopic].event)
		}
	}
	a.sightings, a.spare = now, a.sightings
	if a.looks%2 == 0 {
		ai.noteEmptyPlaces(a)
	}
}

func (a *agent) knowsDown(other *world.Person) bool {
	if other.Fit() {
		return false
	}
	c := a.pool.Find(other.ID)
	return c != nil && c.Kind == event.BlipEnemyDown
}

// notices rolls for whether a soldier picks out someone who is in his line of sight.
func (ai *AI) notices(a *agent, s sighting) bool {
	w, other := ai.world, s.who
	way := other.Pos.Sub(a.Pos.Vec)
	shows := s.clarity * stanceShows[other.Stance]
	if other.Room != nil && other.Room != a.Room {
		shows *= indoorsShows
	}
	if w.Moving(other) {
		shows *= movingShows
	}
	if w.Now-other.FiredAt < 2*event.Second {
		shows *= firingShows
	}
	if c := a.pool.Find(other.ID); c != nil && w.Now-c.Seen < 5*event.Second {
		shows *= pointedOutShows
	}
	if way.Dot(a.Facing) < 0 {
		shows *= behindShows
	}
	if beyond := way.Len() / plainM; beyond > 1 {
		shows /= beyond * beyond * beyond
	}
	roll := w.Dice.Roll(int(a.ID), noticeRoll+geom.Purpose(other.ID), a.looks)
	return roll*way.Dot(way) < shows*w.Values.NoticeM*w.Values.NoticeM
}

// see puts what a soldier sees into his unit's pool.
func (ai *AI) see(a *agent, other *world.Person) {
	w, old := ai.world, a.pool.Find(other.ID)
	if old != nil && old.FirstHand && w.Now-old.Seen < thinkEvery && other.Fit() {
		return // a comrade has just done so
	}
	head := w.Eye(other)
	c := known.Contact{
		Entity: other.ID, Kind: event.BlipEnemy, Pos: other.Pos, Head: head, Building: head.Building(),
		Noticed: w.Now, Seen: w.Now, Fired: event.Never, FirstHand: true,
	}
	switch {
	case other.Side == event.Civilian:
		c.Kind = event.BlipCivilian
	case !other.Fit():
		c.Kind = event.BlipEnemyDown
	}
	if old != nil {
		c.Event, c.Fired = old.Event, old.Fired
	}
	if old == nil || c.Kind == event.BlipEnemy && w.Now-old.Seen > contactLapses {
		c.Event = ai.logContact(a, &c, a.cause)
	}
	a.pool.Put(c)
}

// hear puts a sound into a soldier's unit's pool. Its place is only a guess.
func (ai *AI) hear(a *agent, other *world.Person, sound event.ID) {
	w, old := ai.world, a.pool.Find(other.ID)
	errorM := 1 + geom.Mul(a.Pos.Dist(other.Pos.Vec), w.Values.HearingError)
	if old != nil && !old.Gone && old.Pos.Within(other.Pos.Vec, errorM) {
		old.Noticed, old.Fired = w.Now, max(old.Fired, other.FiredAt)
		return
	}
	roll := func(n int) float64 { return w.Dice.Roll(int(a.ID), hearingRoll+geom.Purpose(other.ID), 2*int(w.Now)+n) }
	guess := other.Pos.Along(geom.Dir(360*roll(0)), errorM*roll(1)).On(geom.Ground)
	c := known.Contact{
		Entity: other.ID, Kind: event.BlipHeard, Pos: guess, Head: w.Map.EyeAt(guess, 1), Building: w.Map.BuildingAt(guess.Vec),
		Noticed: w.Now, Seen: event.Never, Fired: other.FiredAt, FirstHand: true,
	}
	if old == nil || w.Now-old.Noticed > contactLapses {
		c.Event = ai.logContact(a, &c, max(sound, other.Created))
	} else {
		c.Event = old.Event
	}
	a.pool.Put(c)
}

func (ai *AI) logContact(a *agent, c *known.Contact, cause event.ID) event.ID {
	return ai.world.Log.Add(&event.Contact{
		Side: a.Side, Unit: a.pool.Unit, Observer: a.ID, Entity: c.Entity, Heard: c.Kind == event.BlipHeard,
		At: c.Head.Round(), Range: geom.Round(a.Pos.Dist(c.Pos.Vec), 1),
	}, cause)
}

// soundShot lets the nearest soldier of each opposing unit, and every civilian in earshot, hear a shot.
func (ai *AI) soundShot(shooter *agent, shot event.ID) {
	w := ai.world
	if w.Now < shooter.heardAt {
		return
	}
	shooter.heardAt = w.Now + 2*event.Second
	var nearest *agent
	for _, a := range ai.agents { // a unit's people are numbered together, so its pool comes in one run
		if a.Side == shooter.Side || !a.Fit() || !a.Pos.Within(shooter.Pos.Vec, w.Values.HearShotM) {
			continue
		}
		if nearest != nil && nearest.pool != a.pool {
			ai.hear(nearest, shooter.Person, shot)
			nearest = nil
		}
		if a.pool == nil {
			ai.startle(a, shooter, shot)
		} else if nearest == nil || a.Pos.Dist(shooter.Pos.Vec) < nearest.Pos.Dist(shooter.Pos.Vec) {
			nearest = a
		}
	}
	if nearest != nil {
		ai.hear(nearest, shooter.Person, shot)
	}
}

// noteEmptyPlaces drops the contacts that should be in plain view of a soldier, and are not.
func (ai *AI) noteEmptyPlaces(a *agent) {
	w := ai.world
	for i := range a.pool.Contacts {
		c := &a.pool.Contacts[i]
		if c.Gone || c.Kind == event.BlipEnemyDown || w.Now-c.Noticed < 3*event.Second || c.Pos.Surface != a.Pos.Surface {
			continue
		}
		if a.Room != nil {
			c.Gone = a.Room.Outline.Contains(c.Pos.Vec)
		} else {
			c.Gone = a.Pos.Within(c.Pos.Vec, searchedM) && w.Map.Sight(w.Eye(a.Person), c.Head) > 0
		}
	}
}
