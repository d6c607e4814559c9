package scenario

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/terrain"
)

// Standing is how blue stands at the start of a run that is imagined from the middle of another.
type Standing struct {
	// Members is by entity, from 1.
	Members []Footing
	// Barriers holds every obstacle that there is, with its lanes.
	Barriers *terrain.Barriers
}

// Footing is how one man or vehicle stands.
type Footing struct {
	// Out is set for one who takes no part, being a casualty or not yet arrived.
	Out   bool
	At    geom.Pos
	Ammo  int
	Kit   catalog.Kit
	DugIn bool
}
