package control

import (
	"hotwash/internal/craft"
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
	// A fighter without a uniform is known for one within friskedM, and for this long after he has fired.
	friskedM, weaponShownFor = 3.0, 30 * event.Second
)

// How much each thing draws the eye, as a factor on the chance of being noticed.
const (
	indoorsShows    = 0.3
	movingShows     = 2.0
	firingShows     = 8.0
	pointedOutShows = 6.0
	behindShows     = 0.35
	vehicleShows    = 40.0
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
	// heardAt is when others next take note of his engine, and of his firing.
	heardAt [2]event.Tick
}

type sighting struct {
	who     *world.Entity
	clarity float64
	// hostile is set once he is noticed, if he is taken for an enemy.
	noticed, hostile bool
}

// look brings a soldier's sightings up to date, and shares what he notices with his unit.
func (ai *AI) look(a *agent) {
	w := ai.world
	a.looks++
	before, now := a.sightings, a.spare[:0]
	eye, stale := w.Eye(a.Entity), w.Now-(looksPerSweep+1)*thinkEvery
	for i, other := range a.side.others {
		s := sighting{who: other}
		if len(before) > 0 && before[0].who == other {
			s, before = before[0], before[1:]
		}
		near := a.Pos.Within(other.Pos.Vec, nearM)
		due := near || (i+a.looks)%looksPerSweep == 0 || s.noticed && other.Side != event.Civilian
		if due && max(a.ChangedAt, other.ChangedAt) >= stale {
			s.clarity = 0
			if a.Pos.Within(other.Pos.Vec, ai.sightM(other)) && !a.knowsDown(other) {
				s.clarity = w.Map.Sight(eye, w.Eye(other))
			}
		}
		if s.clarity > 0 && other.Carrier == nil {
			ai.attend(a, &s)
			now = append(now, s)
		} else if near && other.Running && other.Afoot() && !other.NoUniform && w.Moving(other) && a.Side.Opposes(other.Side) && a.Pos.Within(other.Pos.Vec, w.Earshot(w.Values.HearRunningM)) {
			ai.hear(a, other, ai.agentOf(other).recorded[actionTopic].event)
		}
	}
	a.sightings, a.spare = now, a.sightings
	if a.looks%2 == 0 {
		ai.noteEmptyPlaces(a)
	}
}

// sightM returns how far off something can be seen by day.
func (ai *AI) sightM(p *world.Entity) float64 {
	if p.Craft != nil {
		return 2 * ai.world.Values.SightM
	}
	return ai.world.Values.SightM
}

// attend decides whether a soldier makes out someone to whom he has a line of sight, and what he takes him for.
func (ai *AI) attend(a *agent, s *sighting) {
	w, other := ai.world, s.who
	light, haze := w.Light(a.Entity), w.Haze(w.Eye(a.Entity), w.Eye(other))
	if w.Now-other.FiredAt < 2*event.Second {
		light = 1 // a muzzle flash shows as well by night
	}
	visible := haze > 0 && a.Pos.Within(other.Pos.Vec, ai.sightM(other)*light)
	if s.noticed = visible && (s.noticed || ai.notices(a, other, s.clarity*haze, light)); s.noticed {
		s.hostile = ai.takesForEnemy(a, other)
		ai.see(a, other)
	}
}

// takesForEnemy reports whether a soldier who sees someone knows him for an enemy.
func (ai *AI) takesForEnemy(a *agent, other *world.Entity) bool {
	if !other.NoUniform || !a.Side.Opposes(other.Side) {
		return a.Side.Opposes(other.Side)
	}
	c := a.pool.Find(other.ID)
	return ai.world.Now-other.FiredAt < weaponShownFor || a.Pos.Within(other.Pos.Vec, friskedM) || c != nil && (c.Kind == event.BlipEnemy || c.Kind == event.BlipEnemyDown)
}

func (a *agent) knowsDown(other *world.Entity) bool {
	if other.Fit() {
		return false
	}
	c := a.pool.Find(other.ID)
	return c != nil && c.Kind == event.BlipEnemyDown
}

// notices rolls for whether a soldier picks out someone who is in his line of sight.
func (ai *AI) notices(a *agent, other *world.Entity, clarity, light float64) bool {
	w, way := ai.world, other.Pos.Sub(a.Pos.Vec).Scale(1/light) // the dark puts everything further off
	shows := clarity * stanceShows[other.Stance]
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
	if beyond := way.Len() / plainM; other.Craft != nil {
		shows *= vehicleShows
	} else if beyond > 1 {
		shows /= beyond * beyond * beyond
	}
	roll := w.Dice.Roll(int(a.ID), noticeRoll+geom.Purpose(other.ID), a.looks)
	return roll*way.Dot(way) < shows*w.Values.NoticeM*w.Values.NoticeM
}

// see puts what a soldier sees into his unit's pool.
func (ai *AI) see(a *agent, other *world.Entity) {
	w, old := ai.world, a.pool.Find(other.ID)
	if old != nil && old.FirstHand && w.Now-old.Seen < thinkEvery && other.Fit() {
		return // a comrade has just done so
	}
	head := w.Eye(other)
	c := known.Contact{
		Entity: other.ID, Kind: event.BlipEnemy, Pos: other.Pos, Head: head, Building: head.Building(),
		Noticed: w.Now, Seen: w.Now, Fired: event.Never, FirstHand: true, RangeM: a.Pos.Dist(other.Pos.Vec), Model: modelOf(other),
	}
	switch {
	case !ai.takesForEnemy(a, other):
		c.Kind = event.BlipCivilian
	case !other.Fit():
		c.Kind = event.BlipEnemyDown
	}
	if old != nil {
		c.Event, c.Fired = old.Event, old.Fired
	}
	if old == nil || c.Kind == event.BlipEnemy && (w.Now-old.Seen > contactLapses || old.Kind == event.BlipCivilian) {
		c.Event = ai.logContact(a, &c, a.cause)
	}
	a.pool.Put(c)
}

// hear puts a sound into a soldier's unit's pool. Its place is only a guess.
func (ai *AI) hear(a *agent, other *world.Entity, sound event.ID) {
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
		Noticed: w.Now, Seen: event.Never, Fired: other.FiredAt, FirstHand: true, Model: modelOf(other),
	}
	if old == nil || w.Now-old.Noticed > contactLapses {
		c.Event = ai.logContact(a, &c, max(sound, other.Created))
	} else {
		c.Event = old.Event
	}
	a.pool.Put(c)
}

func modelOf(p *world.Entity) *craft.Model {
	if p.Craft == nil {
		return nil
	}
	return p.Craft.Model
}

func (ai *AI) logContact(a *agent, c *known.Contact, cause event.ID) event.ID {
	return ai.world.Log.Add(&event.Contact{
		Side: a.Side, Unit: a.pool.Unit, Observer: a.ID, Entity: c.Entity, Heard: c.Kind == event.BlipHeard,
		At: c.Head.Round(), Range: geom.Round(a.Pos.Dist(c.Pos.Vec), 1),
	}, cause)
}

// sound lets the nearest soldier of each opposing unit hear a shot or an engine. A shot also alarms civilians.
func (ai *AI) sound(source *agent, carriesM float64, noise event.ID, alarming bool) {
	w, heardAt := ai.world, &source.heardAt[int(event.Truth(alarming))]
	if w.Now < *heardAt {
		return
	}
	*heardAt, carriesM = w.Now+2*event.Second, w.Earshot(carriesM)
	var nearest *agent
	for _, a := range ai.agents { // a unit's people are numbered together, so its pool comes in one run
		if a.Side == source.Side || !a.Fit() || a.Carrier != nil || !a.Pos.Within(source.Pos.Vec, carriesM) {
			continue
		}
		if nearest != nil && nearest.pool != a.pool {
			ai.hear(nearest, source.Entity, noise)
			nearest = nil
		}
		if a.pool == nil && alarming {
			ai.startle(a, source, noise)
		} else if a.pool != nil && (nearest == nil || a.Pos.Dist(source.Pos.Vec) < nearest.Pos.Dist(source.Pos.Vec)) {
			nearest = a
		}
	}
	if nearest != nil {
		ai.hear(nearest, source.Entity, noise)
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
			c.Gone = a.Pos.Within(c.Pos.Vec, searchedM) && w.Map.Sight(w.Eye(a.Entity), c.Head) > 0
		}
	}
}
