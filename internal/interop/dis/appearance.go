package dis

import (
	"slices"

	"hotwash/internal/format/pdu"
	"hotwash/internal/model/event"
)

// The flags and fields of an entity's appearance.
const (
	immobile     = 1 << 1
	frozen       = 1 << 21
	running      = 1 << 22
	deactivated  = 1 << 23
	damageShift  = 3
	postureShift = 16
)

// The degrees of damage that an appearance can give.
const (
	hurt      = 2
	destroyed = 3
)

// A person's postures.
const (
	standing     = 1
	walking      = 2
	sprinting    = 3
	kneeling     = 4
	prone        = 5
	crawling     = 6
	crouching    = 12
	surrendering = 14
)

// forces lists the sides by their DIS force ID. Higher IDs repeat the same three sides in turn.
var forces = [...]event.Side{1: event.Blue, event.Red, event.Civilian}

func forceOf(side event.Side) uint8 { return uint8(slices.Index(forces[:], side)) }

func sideOf(force uint8) event.Side {
	if force == 0 {
		return event.Civilian
	}
	return forces[(force-1)%3+1]
}

// appearance returns the DIS appearance bits of one of our entities.
func appearance(isPerson bool, p event.Pose, speedMps float64) uint32 {
	const turningRotor = 5 // in tenths of the rotor's full speed
	var looks uint32
	switch {
	case p.Health >= event.Killed:
		looks = destroyed << damageShift
	case p.Health == event.Wounded:
		looks = hurt << damageShift
	}
	if isPerson {
		return looks | postureOf(p, speedMps)<<postureShift
	}

	if p.Health != event.Fit {
		looks |= immobile
	}
	if p.Rotor > turningRotor || speedMps > 0 {
		looks |= running
	}
	return looks
}

func postureOf(p event.Pose, speedMps float64) uint32 {
	const fastestWalkMps = 2.5
	afoot := p.Carrier == 0 && p.Aboard == (event.Spot{}) && speedMps > 0
	switch {
	case p.Marks&event.Surrendered != 0:
		return surrendering
	case p.Stance == event.Kneeling:
		return kneeling
	case p.Stance >= event.Prone && afoot:
		return crawling
	case p.Stance >= event.Prone:
		return prone
	case afoot && speedMps > fastestWalkMps:
		return sprinting
	case afoot:
		return walking
	default:
		return standing
	}
}

// postureIn extracts the four-bit posture field from a person's appearance.
func postureIn(looks uint32) uint32 { return looks >> postureShift & 15 }

// stanceIn returns the stance that a person's appearance shows.
func stanceIn(looks uint32) event.Stance {
	switch postureIn(looks) {
	case kneeling, crouching:
		return event.Kneeling
	case prone, crawling, surrendering:
		return event.Prone
	default:
		return event.Standing
	}
}

// healthIn returns the health that an appearance shows. A vehicle that cannot move counts as wounded.
func healthIn(looks uint32, isPerson bool) event.Health {
	damage := looks >> damageShift & 3
	switch {
	case damage == destroyed:
		return event.Killed
	case isPerson && damage > 0, !isPerson && looks&immobile != 0:
		return event.Wounded
	default:
		return event.Fit
	}
}

// Frozen reports whether an entity's state is marked as frozen, which means that its simulator is paused.
func Frozen(s *pdu.EntityState) bool { return s.Appearance&frozen != 0 }
