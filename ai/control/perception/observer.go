// Package perception is what a soldier or a crew notices, and what they tell their unit of it.
package perception

import (
	"math"
	"slices"

	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
)

// LookEvery is the time between one observer's looks.
const LookEvery = event.Second / 2

const (
	// Someone within nearM is looked for at every look, and anyone else once in a sweep of this many looks.
	looksPerSweep = 6
	nearM         = 25.0
	// Beyond farM, the dice are rolled before the line of sight is traced, since most rolls fail.
	farM = 100.0
	// A soldier who is keeping this many upright enemies in view looks for no more far ones, unless they are much
	// nearer.
	mostTracked = 4
	muchNearer  = 0.7
)

// Observer is the eyes and ears of one soldier or crew.
type Observer struct {
	Self  *world.Entity
	World *world.World
	// Pool is what his unit knows.
	Pool *knowledge.Pool
	// Sightings is in order of entity. Anyone missing was out of sight when last looked for.
	Sightings []Sighting

	lookout *Lookout
	// spare is the previous slice of sightings, which is reused to avoid allocating.
	spare []Sighting `copy:"-"`
	looks int
	// busyBeyondM is the range beyond which he has no attention left for anyone new.
	busyBeyondM float64
}

// Sighting is someone to whom an observer has a line of sight.
type Sighting struct {
	Who     *world.Entity
	clarity float64
	noticed bool
	// hostile is set if the observer has noticed him, and takes him for an enemy.
	hostile bool
}

// Target reports whether the sighting is of a fit enemy whom the observer has made out.
func (s Sighting) Target() bool { return s.noticed && s.hostile && s.Who.Fit() }

// HasTarget reports whether he has any in sight.
func (o *Observer) HasTarget() bool { return slices.ContainsFunc(o.Sightings, Sighting.Target) }

// NearestEnemyM returns the range of the nearest target in sight that is not a drone, or infinity.
func (o *Observer) NearestEnemyM() float64 {
	nearest := math.Inf(1)
	for _, s := range o.Sightings {
		if s.Target() && !s.Who.IsDrone() {
			nearest = min(nearest, o.World.Apart(o.Self, s.Who))
		}
	}
	return nearest
}

// Look brings a soldier's sightings up to date, and shares what he notices with his unit. What he sees is put down to
// a cause, and what he hears to the event that causeOfNoise gives for whoever made the noise.
//
// His lookout must make a Survey before, and Tell afterwards.
func (o *Observer) Look(cause event.ID, causeOfNoise func(*world.Entity) event.ID) {
	o.looks++
	o.shareAttention()
	eye := o.World.Eye(o.Self)
	previous, current := o.Sightings, o.spare[:0]
	lookAt := func(s Sighting) {
		if o.lookFor(&s, eye, o.isSwept(int(s.Who.ID)-1)) {
			o.attend(&s, eye, cause)
			current = append(current, s)
		} else if o.hearsRunning(s.Who) {
			o.hear(s.Who, causeOfNoise(s.Who))
		}
	}

	// This merges those whom he had in sight with those whom he may newly see, as both lists are in order of entity.
	for _, i := range o.candidates() {
		other := o.World.Entities()[i]
		for len(previous) > 0 && previous[0].Who.ID < other.ID {
			lookAt(previous[0])
			previous = previous[1:]
		}
		if len(previous) == 0 || previous[0].Who != other {
			lookAt(Sighting{Who: other})
		}
	}
	for _, s := range previous {
		lookAt(s)
	}
	o.Sightings, o.spare = current, o.Sightings

	if o.looks%2 == 0 {
		o.noteEmptyPlaces()
	}
}

// shareAttention works out how far off he can still pick out someone new.
func (o *Observer) shareAttention() {
	tracked := 0
	for _, s := range o.Sightings {
		if s.Target() && s.Who.Stance != event.Prone {
			tracked++
		}
	}
	o.busyBeyondM = math.Inf(1)
	if tracked >= mostTracked {
		o.busyBeyondM = muchNearer * o.NearestEnemyM()
	}
}

// furthestM returns how far off he could see anything that the world has.
func (o *Observer) furthestM() float64 {
	if len(o.World.Vehicles) > 0 {
		return world.VehicleSeenFurther * o.World.SightM(o.Self)
	}
	return o.World.SightM(o.Self)
}

// sightM returns how far off he can see something by day.
func (o *Observer) sightM(other *world.Entity) float64 {
	const droneSeenM = 200.0
	switch {
	case other.IsPerson():
		return o.World.SightM(o.Self)
	case other.IsDrone():
		return geom.Mul(droneSeenM, o.Self.Sight.Magnifies)
	default:
		return world.VehicleSeenFurther * o.World.SightM(o.Self)
	}
}

// isUnseeable reports whether someone is hidden whatever the line of sight: a drone that is packed, a man under trees
// from the air, or a man from an armoured vehicle that he is right beside.
func (o *Observer) isUnseeable(other *world.Entity) bool {
	const underTheSights = 0.25
	w := o.World
	switch {
	case !other.IsPerson():
		return other.IsStowed()
	case o.Self.IsDrone():
		return w.Map.Wooded(other.Pos.Vec) && !showsFlash(w, other)
	default:
		return o.Self.IsArmoured() && w.Apart(o.Self, other) < geom.Mul(underTheSights, w.Values.CrewBlindM)
	}
}

// lookFor reports whether there is a line of sight to someone, and traces it afresh if that is due. A far man counts
// as in sight only once he has been noticed.
func (o *Observer) lookFor(s *Sighting, eye terrain.Eye, swept bool) bool {
	w, self, other := o.World, o.Self, s.Who
	if o.isUnseeable(other) {
		return false
	}

	where := w.Where(self, other)
	inRange := self.Pos.Within(where, o.sightM(other)) && other.Carrier == nil
	isFar := other.IsPerson() && !self.Pos.Within(where, farM*self.Sight.Magnifies)
	if isFar && !s.noticed {
		return swept && inRange && self.Pos.Within(where, o.busyBeyondM) && o.picksOut(s, eye)
	}
	if isFar && swept && o.losesTrackOf(other) {
		return false
	}

	watched := s.noticed && other.Side != event.Civilian
	due := swept || watched || self.Pos.Within(where, nearM)
	// A line that was traced once holds until one of the two moves, or the deck under one of them does.
	lastSweep := w.Now - (looksPerSweep+1)*LookEvery
	movedOrFired := max(self.Last.Change, other.Last.Change, other.Last.Shot) >= lastSweep
	onAnotherDeck := where != other.Pos.Vec
	if due && (movedOrFired || onAnotherDeck) {
		s.clarity = 0
		if inRange && !o.knowsDown(other) {
			s.clarity = o.clarityOf(other, eye)
		}
	}
	return s.clarity > 0 && other.Carrier == nil
}

// clarityOf returns how clearly he sees someone's head. A man who fires from behind a hedge or from the edge of a wood
// shows his muzzle flash through the gap that he looks out by, so then the line is traced from that man's end.
func (o *Observer) clarityOf(other *world.Entity, eye terrain.Eye) float64 {
	const throughGap = 0.3
	w := o.World
	head := w.Eye(other)
	clarity := w.Map.Sight(eye, head)
	if clarity < throughGap && showsFlash(w, other) && w.Map.InGrowth(head.Flat()) {
		return max(clarity, geom.Mul(throughGap, w.Map.Sight(head, eye)))
	}
	return clarity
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

// attend decides whether a soldier makes out someone to whom he has a line of sight, and what he takes him for.
func (o *Observer) attend(s *Sighting, eye terrain.Eye, cause event.ID) {
	const oneLook = 1
	w, other := o.World, s.Who
	haze := w.Haze(o.Self, eye, w.Eye(other))
	visible := haze > 0 && o.Self.Pos.Within(w.Where(o.Self, other), o.sightM(other)*o.lightOn(other))
	s.noticed = visible && (s.noticed || o.notices(other, eye, oneLook, s.clarity*haze))
	if s.noticed {
		s.hostile = o.takesForEnemy(other)
		o.see(other, cause)
	}
}
