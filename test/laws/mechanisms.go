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
	suppression      = mechanism{name: "suppression"}
	preparedPosition = mechanism{name: "cover"}
	coveredWay       = mechanism{name: "the covered way", isCoveredWay: true}
	breaking         = mechanism{name: "breaking"}
	safetyAngle      = mechanism{name: "the safety angle"}
	smoke            = mechanism{name: "smoke"}
	localFire        = mechanism{name: "local"}
	hiding           = mechanism{name: "hiding"}
)
