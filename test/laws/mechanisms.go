package main

// mechanism is a part of the fight, and the way to switch it off. That takes only what any instructor could write in a
// mission, so the simulation has no code for it.
type mechanism struct {
	name string
	// catalog and values are Lua for the mission, and tasks a file of doctrine.
	catalog, values, tasks string
	// isCoveredWay takes that off the map, though the plans still go by where it was.
	isCoveredWay bool
}

var (
	suppression = mechanism{name: "suppression", catalog: `
weapon "rifle" { like = "rifle", suppression = 0 }
weapon "machine gun" { like = "machine gun", suppression = 0 }`}

	// A prepared position is cover, a settled aim, and being hard to find.
	preparedPosition = mechanism{
		name:   "the defender's cover and settled aim",
		values: `["cover.partial"] = 0, ["suppression.cover"] = 1, ["aim.hasty_range"] = 1, ["sight.plain_range"] = 5000`,
	}

	coveredWay = mechanism{name: "the covered way", isCoveredWay: true}

	breaking = mechanism{name: "units that break", values: `["soldier.resolve"] = 1`, tasks: `
condition "will to attack" { measure = function() return true end }
condition "combat effective" { measure = function() return true end }
condition "wavering" { measure = function() return false end }
condition "outmatched" { measure = function() return false end }`}

	// Men who fire close past their friends keep up their fire, however the assault comes.
	safetyAngle = mechanism{name: "the safety angle", values: `["aim.safety_angle"] = 0`}

	smoke = mechanism{
		name:    "smoke that hides",
		catalog: `munition "mortar smoke" { like = "mortar smoke", radius = 1 }`,
	}

	// Posts can cover each other only if their weapons reach, and a flank matters only if fire from it does.
	mutualSupport = mechanism{name: "fire from one post to the next", catalog: `
weapon "rifle" { like = "rifle", range = 40 }
weapon "machine gun" { like = "machine gun", range = 40 }`}

	// With its fire given away at the first sight of anyone, an ambush is only a position.
	lyingInWait = mechanism{
		name:   "lying in wait",
		values: `["aim.hasty_range"] = 1, ["sight.plain_range"] = 5000`,
		tasks: `
condition "enemy in the kill zone" { measure = function() return true end }`,
	}
)
