// Package perception is what a soldier or a crew notices, and what they tell their unit of it.
package perception

import (
	"math"

	"hotwash/ai/knowledge"
	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
)

// LookEvery is the time between one observer's looks.
const LookEvery = event.Second / 2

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
	friskedM       = 3.0
	weaponShownFor = 30 * event.Second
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
	noticeRoll  = dice.PurposeOf("notice")
	hearingRoll = dice.PurposeOf("hearing")
)

// Observer is the eyes and ears of one soldier or crew.
type Observer struct {
	Self  *world.Entity
	World *world.World
	// Pool is what his unit knows.
	Pool *knowledge.Pool
	// Sightings is in order of entity. Anyone missing was out of sight when last looked for.
	Sightings []Sighting

	spare []Sighting
	looks int
}

// NewObserver gives someone eyes and ears.
func NewObserver(w *world.World, who *world.Entity) *Observer {
	return &Observer{Self: who, World: w}
}

// Sighting is someone to whom an observer has a line of sight.
type Sighting struct {
	Who     *world.Entity
	nth     int // on the roll
	clarity float64
	// hostile is set once he is noticed, if he is taken for an enemy.
	noticed, hostile bool
}

// Target reports whether he is a fit enemy whom the observer has made out.
func (s Sighting) Target() bool { return s.noticed && s.hostile && s.Who.Fit() }

// NearestEnemyM returns the range of the nearest target in sight, or infinity.
func (o *Observer) NearestEnemyM() float64 {
	nearest := math.Inf(1)
	for _, s := range o.Sightings {
		if s.Target() {
			nearest = min(nearest, o.World.Apart(o.Self, s.Who))
		}
	}
	return nearest
}

// Look brings a soldier's sightings up to date, and shares what he notices with his unit.
// deed gives the event that accounts for what someone is doing.
func (o *Observer) Look(others *world.Index, cause event.ID, deed func(*world.Entity) event.ID) {
	o.looks++
	eye := o.World.Eye(o.Self)
	nearby := geom.Around(o.Self.Pos.Vec, nearM)
	turn := o.looks + int(o.Self.ID) // so that a unit does not all look the same way at once

	// Both lists are in the index's order, so the old one is read off its front.
	before, now := o.Sightings, o.spare[:0]
	for from, to := range others.Runs(geom.Around(o.Self.Pos.Vec, o.furthestM())) {
		for len(before) > 0 && before[0].nth < from {
			before = before[1:]
		}
		mayBeNear := others.MayBeIn(from, nearby)
		for i := from; i < to; i++ {
			swept := (i+turn)%looksPerSweep == 0
			wasInSight := len(before) > 0 && before[0].nth == i
			if !swept && !wasInSight && !mayBeNear {
				continue
			}

			s := Sighting{Who: others.Entities[i], nth: i}
			if wasInSight {
				s, before = before[0], before[1:]
			}
			if o.lookFor(&s, eye, swept) {
				o.attend(&s, eye, cause)
				now = append(now, s)
			} else if o.hearsRunning(s.Who) {
				o.Hear(s.Who, deed(s.Who))
			}
		}
	}
	o.Sightings, o.spare = now, o.Sightings

	if o.looks%2 == 0 {
		o.noteEmptyPlaces()
	}
}

// furthestM returns how far off he could see anything that the world has.
func (o *Observer) furthestM() float64 {
	if len(o.World.Vehicles) > 0 {
		return 2 * o.World.SightM(o.Self)
	}
	return o.World.SightM(o.Self)
}

// lookFor reports whether there is a line of sight to someone, and traces it afresh if that is due.
func (o *Observer) lookFor(s *Sighting, eye terrain.Eye, swept bool) bool {
	w, self, other := o.World, o.Self, s.Who
	where := w.Where(self, other)
	inRange := self.Pos.Within(where, o.sightM(other)) && other.Carrier == nil
	speck := !s.noticed && other.IsPerson() && !self.Pos.Within(where, plainM*self.Sight.Magnifies)
	if speck {
		return swept && inRange && o.picksOut(s, eye)
	}

	watched := s.noticed && other.Side != event.Civilian
	due := swept || watched || self.Pos.Within(where, nearM)
	// A line that was traced once holds until one of the two moves, or the deck under one of them does.
	lastSweep := w.Now - (looksPerSweep+1)*LookEvery
	changed := max(self.Last.Change, other.Last.Change, other.Last.Shot) >= lastSweep || where != other.Pos.Vec
	if due && changed {
		s.clarity = 0
		if inRange && !o.knowsDown(other) {
			s.clarity = o.clarityOf(other, eye)
		}
	}
	return s.clarity > 0 && other.Carrier == nil
}

// clarityOf returns how clearly he sees someone's head. A man who fires from behind a hedge or from the edge of a wood
// shows his muzzle flash through the gap that he looks out by.
func (o *Observer) clarityOf(other *world.Entity, eye terrain.Eye) float64 {
	const flashShows = 0.3
	w := o.World
	head := w.Eye(other)
	clarity := w.Map.Sight(eye, head)
	if clarity < flashShows && w.Now-other.Last.Shot < world.FlashShowsFor && w.Map.InGrowth(head.Flat()) {
		return max(clarity, geom.Mul(flashShows, w.Map.Sight(head, eye)))
	}
	return clarity
}

// picksOut gives someone far off a whole sweep's chances at once. He is so seldom noticed that it pays to roll first,
// and trace the line only if it could matter.
func (o *Observer) picksOut(s *Sighting, eye terrain.Eye) bool {
	const mostShows = looksPerSweep * movingShows * firingShows * pointedOutShows
	if !o.rollsToNotice(s.Who, mostShows, o.apparentWay(s.Who, 1)) {
		return false
	}
	light := o.lightOn(s.Who)
	if !o.notices(s.Who, looksPerSweep, light) || o.knowsDown(s.Who) {
		return false
	}

	head := o.World.Eye(s.Who)
	s.clarity = o.clarityOf(s.Who, eye)
	s.noticed = s.clarity > 0 && o.notices(s.Who, looksPerSweep*s.clarity*o.World.Haze(eye, head), light)
	return s.noticed
}

// apparentWay returns the way to someone as long as it seems. The dark puts everything further off, and a sensor
// brings it nearer.
func (o *Observer) apparentWay(other *world.Entity, light float64) geom.Vec {
	way := o.World.Where(o.Self, other).Sub(o.Self.Pos.Vec)
	return way.Scale(1 / (light * o.Self.Sight.Magnifies))
}

func (o *Observer) hearsRunning(other *world.Entity) bool {
	w, here := o.World, o.Self.Pos
	if !here.Within(other.Pos.Vec, nearM) || !other.Afoot() {
		return false
	}
	running := other.Person.Running && w.Moving(other)
	plainEnemy := o.Self.Side.Opposes(other.Side) && !other.Disguised()
	return running && plainEnemy && here.Within(other.Pos.Vec, w.Earshot(w.Values.HearRunningM))
}

// lightOn returns the share of his daytime range at which a soldier sees someone. A muzzle flash shows as well by
// night.
func (o *Observer) lightOn(other *world.Entity) float64 {
	if o.World.Now-other.Last.Shot < world.FlashShowsFor {
		return 1
	}
	return o.World.Light(o.Self)
}

// sightM returns how far off he can see something by day.
func (o *Observer) sightM(other *world.Entity) float64 {
	if other.IsPerson() {
		return o.World.SightM(o.Self)
	}
	return 2 * o.World.SightM(o.Self)
}

// attend decides whether a soldier makes out someone to whom he has a line of sight, and what he takes him for.
func (o *Observer) attend(s *Sighting, eye terrain.Eye, cause event.ID) {
	w, other := o.World, s.Who
	light := o.lightOn(other)
	haze := w.Haze(eye, w.Eye(other))
	visible := haze > 0 && o.Self.Pos.Within(w.Where(o.Self, other), o.sightM(other)*light)
	s.noticed = visible && (s.noticed || o.notices(other, s.clarity*haze, light))
	if s.noticed {
		s.hostile = o.takesForEnemy(other)
		o.See(other, cause)
	}
}

// takesForEnemy reports whether a soldier who sees someone knows him for an enemy.
func (o *Observer) takesForEnemy(other *world.Entity) bool {
	if !o.Self.Side.Opposes(other.Side) {
		return false
	}
	if !other.Disguised() {
		return true
	}
	if o.World.Now-other.Last.Shot < weaponShownFor || o.Self.Pos.Within(other.Pos.Vec, friskedM) {
		return true
	}
	c := o.Pool.Find(other.ID)
	return c != nil && (c.Kind == event.BlipEnemy || c.Kind == event.BlipEnemyDown)
}

func (o *Observer) knowsDown(other *world.Entity) bool {
	if other.Fit() {
		return false
	}
	c := o.Pool.Find(other.ID)
	return c != nil && c.Kind == event.BlipEnemyDown
}

// notices rolls for whether a soldier picks out someone who is in his line of sight.
func (o *Observer) notices(other *world.Entity, clarity, light float64) bool {
	const pointedOutFor = 5 * event.Second
	w := o.World
	way := o.apparentWay(other, light)

	shows := clarity * stanceShows[other.Stance]
	if other.Room != nil && other.Room != o.Self.Room {
		shows *= indoorsShows
	}
	if w.Moving(other) {
		shows *= movingShows
	}
	if w.Now-other.Last.Shot < world.FlashShowsFor {
		shows *= firingShows
	}
	contact := o.Pool.Find(other.ID)
	if contact != nil && w.Now-contact.Seen < pointedOutFor {
		shows *= pointedOutShows
	}
	if way.Dot(o.Self.Facing) < 0 {
		shows *= behindShows
	}
	if !other.IsPerson() {
		shows *= vehicleShows
	}
	return o.rollsToNotice(other, shows, way)
}

// rollsToNotice gives the same roll for as long as one look lasts.
func (o *Observer) rollsToNotice(other *world.Entity, shows float64, way geom.Vec) bool {
	w := o.World
	beyond := way.Len() / plainM
	if beyond > 1 && other.IsPerson() {
		shows /= beyond * beyond * beyond
	}
	roll := w.Dice.Roll(int(o.Self.ID), noticeRoll+dice.Purpose(other.ID), o.looks)
	return roll*way.Dot(way) < shows*w.Values.NoticeM*w.Values.NoticeM
}

// See puts what a soldier sees into his unit's pool.
func (o *Observer) See(other *world.Entity, cause event.ID) {
	w := o.World
	old := o.Pool.Find(other.ID)
	if old != nil && old.FirstHand && w.Now-old.Seen < LookEvery && other.Fit() {
		return // a comrade has just done so
	}

	head := w.Eye(other)
	c := knowledge.Contact{
		Entity:    other.ID,
		Kind:      event.BlipEnemy,
		Pos:       other.Pos,
		Head:      head,
		Building:  head.Building(),
		Noticed:   w.Now,
		Seen:      w.Now,
		Fired:     event.Never,
		FirstHand: true,
		RangeM:    w.Apart(o.Self, other),
		Platform:  other.Platform(),
	}
	switch {
	case !o.takesForEnemy(other):
		c.Kind = event.BlipCivilian
	case !other.Fit():
		c.Kind = event.BlipEnemyDown
		c.Prisoner = other.Surrendered && other.Health != event.Killed
	}

	isNews := old == nil
	if old != nil {
		c.Event = old.Event
		c.Fired = old.Fired
		lapsed := w.Now-old.Seen > contactLapses
		isNews = c.Kind == event.BlipEnemy && (lapsed || old.Kind == event.BlipCivilian)
	}
	if isNews {
		c.Event = o.logContact(&c, cause)
	}
	o.Pool.Put(c)
}

// Hear puts a sound into a soldier's unit's pool. Its place is only a guess.
func (o *Observer) Hear(other *world.Entity, sound event.ID) {
	w := o.World
	old := o.Pool.Find(other.ID)
	errorM := 1 + geom.Mul(w.Apart(o.Self, other), w.Values.HearingError)
	if old != nil && !old.Gone && old.Pos.Within(other.Pos.Vec, errorM) {
		old.Noticed = w.Now
		old.Fired = max(old.Fired, other.Last.Shot)
		return
	}
	roll := func(n int) float64 {
		return w.Dice.Roll(int(o.Self.ID), hearingRoll+dice.Purpose(other.ID), 2*int(w.Now)+n)
	}
	guess := other.Pos.Along(geom.Dir(360*roll(0)), errorM*roll(1)).On(geom.Ground)
	c := knowledge.Contact{
		Entity:    other.ID,
		Kind:      event.BlipHeard,
		Pos:       guess,
		Head:      w.Map.EyeAt(guess, 1),
		Building:  w.Map.BuildingAt(guess.Vec),
		Noticed:   w.Now,
		Seen:      event.Never,
		Fired:     other.Last.Shot,
		FirstHand: true,
		Platform:  other.Platform(),
	}
	if old == nil || w.Now-old.Noticed > contactLapses {
		c.Event = o.logContact(&c, max(sound, other.Created))
	} else {
		c.Event = old.Event
	}
	o.Pool.Put(c)
}

// HearSurrender tells a soldier's unit of an enemy who has called out that he gives up.
func (o *Observer) HearSurrender(other *world.Entity) {
	w := o.World
	old := o.Pool.Find(other.ID)
	if old != nil && old.Prisoner {
		return
	}
	head := w.Eye(other)
	c := knowledge.Contact{
		Entity:    other.ID,
		Kind:      event.BlipEnemyDown,
		Prisoner:  true,
		Pos:       other.Pos,
		Head:      head,
		Building:  head.Building(),
		Noticed:   w.Now,
		Seen:      event.Never,
		Fired:     event.Never,
		FirstHand: true,
		RangeM:    w.Apart(o.Self, other),
	}
	heard := &event.Contact{
		Side: o.Self.Side, Unit: o.Pool.Unit, Observer: o.Self.ID, Entity: other.ID, Heard: true, Harmless: true,
		At: w.Locate(head.Vec3), Range: geom.Round(c.RangeM, 1),
	}
	c.Event = w.Log.Add(heard, other.Last.Casualty)
	o.Pool.Put(c)
}

func (o *Observer) logContact(c *knowledge.Contact, cause event.ID) event.ID {
	return o.World.Log.Add(&event.Contact{
		Side:     o.Self.Side,
		Unit:     o.Pool.Unit,
		Observer: o.Self.ID,
		Entity:   c.Entity,
		Heard:    c.Kind == event.BlipHeard,
		Harmless: c.Kind == event.BlipCivilian || c.Kind == event.BlipEnemyDown,
		At:       o.World.Locate(c.Head.Vec3),
		Range:    geom.Round(o.World.Map.Decks.Apart(o.Self.Pos.Vec, c.Pos.Vec), 1),
	}, cause)
}

// noteEmptyPlaces drops the contacts that should be in plain view of a soldier, and are not.
func (o *Observer) noteEmptyPlaces() {
	const freshFor = 3 * event.Second
	w := o.World
	box := geom.Around(o.Self.Pos.Vec, searchedM)
	if o.Self.Room != nil {
		box = o.Self.Room.Outline.Bounds()
	}
	for c := range o.Pool.Around(box, 0) {
		if c.Gone || c.Kind == event.BlipEnemyDown {
			continue
		}
		if w.Now-c.Noticed < freshFor || c.Pos.Surface != o.Self.Pos.Surface {
			continue
		}
		if o.Self.Room != nil {
			c.Gone = o.Self.Room.Outline.Contains(c.Pos.Vec)
		} else {
			c.Gone = o.Self.Pos.Within(c.Pos.Vec, searchedM) && w.Map.Sight(w.Eye(o.Self), c.Head) > 0
		}
	}
}
