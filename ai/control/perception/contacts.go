package perception

import (
	"cmp"

	"hotwash/ai/knowledge"
	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
)

// See puts what a soldier sees into his unit's pool.
func (o *Observer) See(other *world.Entity, cause event.ID) {
	o.see(other, cause)
	o.lookout.Tell(o.World.Log)
}

func (o *Observer) see(other *world.Entity, cause event.ID) {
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
		o.noteNews(&c, cause)
	}
	o.Pool.Put(c)
}

// Hear puts a sound into a soldier's unit's pool. Its place is only a guess.
func (o *Observer) Hear(other *world.Entity, sound event.ID) {
	o.hear(other, sound)
	o.lookout.Tell(o.World.Log)
}

func (o *Observer) hear(other *world.Entity, sound event.ID) {
	w := o.World
	old := o.Pool.Find(other.ID)
	errorM := 1 + geom.Mul(w.Apart(o.Self, other), w.Values.HearingError)
	if old != nil && !old.Gone && old.Pos.Within(other.Pos.Vec, errorM) {
		again := o.Pool.Change(other.ID)
		again.Noticed = w.Now
		again.Fired = max(again.Fired, other.Last.Shot)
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
		o.noteNews(&c, cmp.Or(sound, other.Created))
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

// noteNews keeps a new contact for the lookout to log. Only then does it get its event.
func (o *Observer) noteNews(c *knowledge.Contact, cause event.ID) {
	made := &event.Contact{
		Side:     o.Self.Side,
		Unit:     o.Pool.Unit,
		Observer: o.Self.ID,
		Entity:   c.Entity,
		Heard:    c.Kind == event.BlipHeard,
		Harmless: c.Kind == event.BlipCivilian || c.Kind == event.BlipEnemyDown,
		At:       o.World.Locate(c.Head.Vec3),
		Range:    geom.Round(o.World.Map.Decks.Apart(o.Self.Pos.Vec, c.Pos.Vec), 1),
	}
	o.lookout.news = append(o.lookout.news, news{contact: made, cause: cause})
}

// noteEmptyPlaces drops the contacts that should be in plain view of a soldier, and are not.
func (o *Observer) noteEmptyPlaces() {
	const freshFor = 3 * event.Second
	w := o.World
	box := geom.Around(o.Self.Pos.Vec, searchedM)
	if o.Self.Room != nil {
		box = o.Self.Room.Outline.Bounds()
	}
	const fromTheFirst = 0
	for c := range o.Pool.Around(box, fromTheFirst) {
		if c.Gone || c.Kind == event.BlipEnemyDown {
			continue
		}
		if w.Now-c.Noticed < freshFor || c.Pos.Surface != o.Self.Pos.Surface {
			continue
		}
		if o.hasInPlainView(c) {
			o.Pool.Change(c.Entity).Gone = true
		}
	}
}

func (o *Observer) hasInPlainView(c *knowledge.Contact) bool {
	if o.Self.Room != nil {
		return o.Self.Room.Outline.Contains(c.Pos.Vec)
	}
	return o.Self.Pos.Within(c.Pos.Vec, searchedM) && o.World.Map.Sight(o.World.Eye(o.Self), c.Head) > 0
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

const (
	// Someone who is noticed again after this long is a new contact.
	contactLapses = 30 * event.Second
	// searchedM is how near to an outdoor place a soldier must be to know that it is empty.
	searchedM = 15.0
	// A fighter without a uniform is known for one within friskedM, and for this long after he has fired.
	friskedM       = 3.0
	weaponShownFor = 30 * event.Second
)

var hearingRoll = dice.PurposeOf("hearing")
