package main

// mechanism is a part of the fight, and the way to switch it off. That takes only what any instructor could write in a
// mission, so the simulation has no code for it.
type mechanism struct {
	name string
	// values is Lua for the mission, and tasks a file of doctrine.
	values, tasks string
	// isCoveredWay takes that off the map, though the plans still go by where it was.
	isCoveredWay bool
	// isScreen does the same to the woods and hedges that the open ground ends at.
	isScreen bool
}

// Several of the mechanisms share these settings.
const (
	noSuppression = `["rifle.suppression"] = 0, ["machine_gun.suppression"] = 0, `
	noCover       = `["cover.partial"] = 0, ["cover.trees"] = 0, ["suppression.cover"] = 1, `
	noSettledAim  = `["aim.hasty_range"] = 1, `
	noBlendingIn  = `["sight.plain_range"] = 5000, `
	noSafetyAngle = `["aim.safety_angle"] = 0, `
	noEnfilade    = `["suppression.flank"] = 1, ["target.flank"] = 1, `
)

var (
	suppression = mechanism{name: "suppression", values: noSuppression}

	// Many men win the firefight, and then overawe a defender who would fight it out with a few.
	weightOfNumbers = mechanism{
		name:   "suppression or a defender who yields to numbers",
		values: noSuppression,
		tasks: `
condition "overrun" { measure = function() return false end }
condition "cornered" { measure = function() return false end }`,
	}

	preparedPosition = mechanism{
		name:   "the defender's cover and settled aim",
		values: noCover + noSettledAim + noBlendingIn,
	}

	coveredWay = mechanism{
		name:         "the covered way or a flank's worth",
		values:       noSafetyAngle + noEnfilade,
		isCoveredWay: true,
	}

	breaking = mechanism{name: "units that break", values: `["soldier.resolve"] = 1`, tasks: `
condition "will to attack" { measure = function() return true end }
condition "combat effective" { measure = function() return true end }
condition "wavering" { measure = function() return false end }
condition "outmatched" { measure = function() return false end }`}

	// Without these, supporting fire does as much from behind an assault as from its side.
	linesOfFire = mechanism{name: "the safety angle or enfilade", values: noSafetyAngle + noEnfilade + noCover}

	smoke = mechanism{name: "smoke that hides", values: `["mortar_smoke.radius"] = 1`}

	// Posts can cover each other only if their weapons reach.
	mutualSupport = mechanism{
		name:   "fire from one post to the next",
		values: `["rifle.range"] = 40, ["machine_gun.range"] = 40`,
	}

	// An ambush that is in plain view, and fires at the first sight of anyone, is only a squad in a field.
	lyingInWait = mechanism{
		name:     "lying hidden in wait",
		isScreen: true,
		values:   noCover + noSettledAim + noBlendingIn + `["sight.notice_range"] = 300`,
		tasks:    `condition "enemy in the kill zone" { measure = function() return true end }`,
	}

	smallBursts = mechanism{name: "bombs that reach only so far", values: `["mortar_bomb.radius"] = 100`}
	daze        = mechanism{name: "men who are dazed by bombs", values: `["mortar.daze"] = 1`}
	armour      = mechanism{name: "rockets that stop armour", values: `["rocket.damage"] = 0`}
	nightSights = mechanism{name: "sights that see in the dark", values: `["night_vision.dark"] = 0`}

	coveringFire = mechanism{name: "fire that reaches the obstacle", values: mutualSupport.values}
	timeToSave   = mechanism{name: "time to save the wounded in", values: `["wound.soonest"] = 1, ["wound.latest"] = 2`}
)
