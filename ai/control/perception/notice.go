package perception

import (
	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
)

// This file is the chance that a soldier notices someone who is in his line of sight.
//
// It turns on prominence, which is 1 for a man who stands still in the open, straight ahead. At each look the chance
// is prominence × (notice range / distance)². Beyond plain range × √prominence he blends into the ground, and the
// chance falls away so fast that a whole company could stare at him for minutes.

// What each thing does to prominence, as a factor.
const (
	indoorsShows    = 0.3
	movingShows     = 3.0
	crawlingShows   = 1.3
	pointedOutShows = 3.0
	vehicleShows    = 40.0
	droneShows      = 0.3
	heatShows       = 2.0
	// These are for where he is in the observer's field of view, and for an observer who is walking or suppressed.
	asideShows      = 0.35
	behindShows     = 0.1
	whileMoving     = 0.5
	whileSuppressed = 0.3
)

// flashShows is added to the prominence of a man who fires, whatever cover he has.
const flashShows = 0.5

var (
	stanceShows = [...]float64{event.Standing: 1, event.Kneeling: 0.5, event.Prone: 0.12}
	noticeRoll  = dice.PurposeOf("notice")
)

// picksOut gives a far man a whole sweep's chances at once. It traces the line to him only if the roll would succeed
// with nothing in the way.
func (o *Observer) picksOut(s *Sighting, eye terrain.Eye) bool {
	const wholeBody = 1
	other := s.Who
	if !o.rollsToNotice(other, looksPerSweep, o.prominence(other, wholeBody)) || o.knowsDown(other) {
		return false
	}
	s.clarity = o.clarityOf(other, eye)
	haze := o.World.Haze(o.Self, eye, o.World.Eye(other))
	s.noticed = s.clarity > 0 && o.notices(other, eye, looksPerSweep, s.clarity*haze)
	return s.noticed
}

// notices reports whether a soldier picks someone out in so many looks, through air and growth of some clarity.
func (o *Observer) notices(other *world.Entity, eye terrain.Eye, looks, clarity float64) bool {
	const (
		wholeBody = 1
		headOnly  = 0.25
	)
	// It is one roll, tested first against a bound that needs no more lines to be traced.
	if !o.rollsToNotice(other, looks, clarity*o.prominence(other, wholeBody)) {
		return false
	}
	if !other.IsPerson() {
		return true
	}
	shown := max(headOnly, o.World.Map.Shown(eye, o.World.Body(other)))
	return o.rollsToNotice(other, looks, clarity*o.prominence(other, shown))
}

// prominence returns how much someone draws this soldier's eye, given the share of his body that shows.
func (o *Observer) prominence(other *world.Entity, shown float64) float64 {
	const pointedOutFor = 5 * event.Second
	w := o.World
	shows := geom.Mul(o.outline(other), shown*shown)
	if showsFlash(w, other) {
		shows += flashShows
	}
	contact := o.Pool.Find(other.ID)
	if contact != nil && w.Now-contact.Seen < pointedOutFor {
		shows *= pointedOutShows
	}
	return shows * o.attentionToward(other)
}

// outline returns the prominence that someone has from his stance and his movement.
func (o *Observer) outline(other *world.Entity) float64 {
	shows := bareOutline(o.World, other)
	if other.Room != nil && other.Room != o.Self.Room {
		shows *= indoorsShows
	}
	switch {
	case other.IsDrone():
		shows *= droneShows
	case !other.IsPerson():
		shows *= vehicleShows
	case o.Self.Sight.Thermal:
		shows *= heatShows
	}
	return shows
}

// attention returns the share of a watchful soldier's attention that this one gives to what is ahead of him.
func (o *Observer) attention() float64 {
	attention := geom.Lerp(1, whileSuppressed, o.Self.Suppression())
	if o.World.Moving(o.Self) {
		attention *= whileMoving
	}
	return attention
}

// attentionToward returns the share of a watchful soldier's attention that this one gives to someone's direction.
func (o *Observer) attentionToward(other *world.Entity) float64 {
	const (
		aheadCos  = 0.5
		behindCos = -0.5
	)
	attention := o.attention()
	if o.Self.IsArmoured() && other.IsPerson() {
		farness := min(1, o.World.Apart(o.Self, other)/o.World.Values.CrewBlindM)
		attention *= farness * farness * farness
	}

	facing := o.Self.Pos.Toward(o.World.Where(o.Self, other)).Dot(o.Self.Facing)
	switch {
	case facing < behindCos:
		return attention * behindShows
	case facing < aheadCos:
		return attention * asideShows
	default:
		return attention
	}
}

// rollsToNotice gives the same roll for as long as one look lasts.
func (o *Observer) rollsToNotice(other *world.Entity, looks, prominence float64) bool {
	chance := chanceOfVehicle
	if other.IsPerson() {
		chance = chanceOfPerson
	}
	seemsM := o.apparentDistanceM(other)
	roll := o.World.Dice.Roll(int(o.Self.ID), noticeRoll+dice.Purpose(other.ID), o.looks)
	return roll < looks*chance(o.World.Values, seemsM*seemsM, prominence)
}

// chanceOfVehicle returns the chance of noticing one at one look, from the square of how far off it seems.
func chanceOfVehicle(v *catalog.Values, squaredM, prominence float64) float64 {
	return prominence * v.NoticeM * v.NoticeM / squaredM
}

// chanceOfPerson is the same for a person, who may blend into the ground.
func chanceOfPerson(v *catalog.Values, squaredM, prominence float64) float64 {
	perSquare := prominence / squaredM
	chance := perSquare * v.NoticeM * v.NoticeM
	if plainness := perSquare * v.PlainM * v.PlainM; plainness < 1 {
		return chance * plainness * plainness * plainness
	}
	return chance
}

// losesTrackOf reports whether a far man whom he has noticed has gone to ground, and can no longer be made out.
func (o *Observer) losesTrackOf(other *world.Entity) bool {
	const (
		// Knowing where to look, he can follow a man this much further than he could find him.
		followsFurther = 1.5
		markedFor      = 8 * event.Second
	)
	if o.World.Now-other.Last.Shot < markedFor {
		return false
	}
	plainRanges := o.apparentDistanceM(other) / (followsFurther * o.World.Values.PlainM)
	return plainRanges*plainRanges > o.outline(other)
}

// apparentDistanceM returns how far off someone seems. The dark puts him further off, and a sensor brings him nearer.
func (o *Observer) apparentDistanceM(other *world.Entity) float64 {
	return o.World.Apart(o.Self, other) / (o.lightOn(other) * o.Self.Sight.Magnifies)
}

// lightOn returns the share of his daytime range at which a soldier sees someone. A muzzle flash shows as well by
// night.
func (o *Observer) lightOn(other *world.Entity) float64 {
	if showsFlash(o.World, other) {
		return 1
	}
	return o.World.LightAt(o.Self, other.Pos.Vec)
}
