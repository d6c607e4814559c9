package forces

import (
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/nav"
)

const (
	// Forces that start at one place stand forcesApartM apart, and their people peopleApartM.
	forcesApartM = 17.0
	peopleApartM = 1.6
	// A reinforcing vehicle keeps this far from whoever is there already.
	besideM = 12.0
)

// Footing returns a spot to stand on at a place.
func Footing(graph *nav.Graph, p *terrain.Place) (geom.Pos, bool) {
	const beyondM = 30
	at := p.At
	if p.Building != nil {
		at = p.Building.Floors[0].Place.At
	}
	return graph.Nearest(at, p.Radius+beyondM, func(geom.Pos) bool { return true })
}

// Parking returns a spot for a vehicle to start on, among those that pass a test.
func Parking(graph *nav.Graph, f *scenario.Force, free func(geom.Vec) bool) (geom.Vec, bool) {
	const beyondM = 200
	if deck := graph.Map().ShipAt(f.Place.At.Vec); deck != nil {
		return deck.Spot, true
	}
	if f.Ship != nil {
		return f.Ship.Start, true
	}
	if f.Platform.IsDrone() {
		return f.Place.At.Vec, true
	}
	return terrain.Search(f.Place.At.Vec, f.Place.Radius+beyondM, func(at geom.Vec) bool {
		switch {
		case !free(at):
			return false
		case !f.Platform.Flies():
			return graph.CanGo(f.Platform, at, at)
		default:
			return f.Hovering || graph.Map().FootingAt(at, f.Platform.ReachM()) == terrain.OnOpenGround
		}
	})
}

// placing finds ground for some forces that come onto the map together.
type placing struct {
	d      *Deployment
	parked map[*scenario.Force]geom.Axes
	// placed counts each force's people so far, and sharing lists the forces at each place.
	placed  map[*scenario.Force]int
	sharing map[geom.Pos][]*scenario.Force
}

// newPlacing parks the vehicles first, so that people can keep clear of them.
func (d *Deployment) newPlacing(due func(*scenario.Force) bool) *placing {
	p := &placing{
		d:       d,
		parked:  map[*scenario.Force]geom.Axes{},
		placed:  map[*scenario.Force]int{},
		sharing: map[geom.Pos][]*scenario.Force{},
	}
	for i := range d.Scenario.Forces {
		f := &d.Scenario.Forces[i]
		if f.Platform != nil && !f.Platform.IsDrone() && due(f) {
			p.parked[f] = p.park(f)
		}
	}
	return p
}

func (p *placing) middleOfMap() geom.Vec { return p.d.Scenario.Map.Bounds().Centre() }

// park finds a vehicle its own ground. Unless the mission says otherwise, it faces the middle of the map.
func (p *placing) park(f *scenario.Force) geom.Axes {
	at, _ := Parking(p.d.Graph, f, func(at geom.Vec) bool {
		for range p.d.World.Near(at, f.Platform.ReachM()+besideM) {
			return false
		}
		for other, pose := range p.parked {
			if other.Ship == nil && pose.Origin.Within(at, f.Platform.ApartM(other.Platform)) {
				return false
			}
		}
		return true
	})

	switch {
	case p.d.Scenario.Map.ShipAt(at) != nil:
		return geom.Axes{Origin: at, Forward: geom.MapAxes.Forward}
	case f.FacingDeg != nil:
		return geom.Axes{Origin: at, Forward: geom.Dir(*f.FacingDeg)}
	default:
		return geom.Axes{Origin: at, Forward: at.Toward(p.middleOfMap())}
	}
}

// next returns where the next of a force's people starts, or its vehicle, and the way that he faces.
func (p *placing) next(f *scenario.Force) (at geom.Pos, facing geom.Vec) {
	if f.FlownBy != "" { // its operator has been placed already
		operator := p.d.World.Entity(p.d.Roster.OperatorsOf(f)[0])
		return operator.Pos.On(geom.Ground), operator.Facing
	}
	if f.Platform != nil {
		return p.parked[f].Origin.On(geom.Ground), p.parked[f].Forward
	}
	if p.placed[f] == 0 {
		p.sharing[f.Place.At] = append(p.sharing[f.Place.At], f)
	}
	at = p.spotFor(f)
	p.placed[f]++
	return at, at.Toward(p.middleOfMap())
}

// spotFor returns the free spot that is nearest to the ideal one, or failing that to the place itself.
func (p *placing) spotFor(f *scenario.Force) geom.Pos {
	const searchM = 60
	graph := p.d.Graph
	anchor, ideal := p.idealSpot(f)
	free := func(at geom.Pos) bool { return p.vacant(at) && graph.Connected(anchor, at) }

	for _, near := range [...]geom.Pos{ideal, anchor, anchor.On(geom.Ground)} {
		outdoors := near.Surface == geom.Ground && anchor.Surface == geom.Ground
		if outdoors && !graph.Clear(anchor, near) {
			continue // a wall would split the force
		}
		if at, found := graph.Nearest(near, searchM, free); found {
			return at
		}
	}
	return anchor
}

// idealSpot spreads people through the rooms of a building, or in a spiral outdoors.
// It also returns a spot of the place that they must all be able to walk to.
func (p *placing) idealSpot(f *scenario.Force) (anchor, ideal geom.Pos) {
	nth := p.placed[f]
	nthForce := slices.Index(p.sharing[f.Place.At], f)
	if ship := f.Place.Ship; ship != nil && ship.FlightDeck {
		anchor = ship.Muster()
		return anchor, spiral(anchor.Vec, nth, 1).On(anchor.Surface)
	}

	anchor, _ = Footing(p.d.Graph, f.Place)
	if f.Place.Building != nil {
		rooms := slices.DeleteFunc(p.d.Scenario.Map.RoomsIn(f.Place), func(r *terrain.Room) bool {
			return !p.d.Graph.Connected(anchor, r.Place.At)
		})
		if len(rooms) == 0 {
			return anchor, anchor
		}
		return anchor, rooms[(nth+nthForce)%len(rooms)].Place.At
	}

	if f.Place.IsTrench() {
		share := (float64(nth) + 0.5) / float64(p.d.Scenario.People(*f))
		anchor = f.Place.Path.At(share * f.Place.Path.Len()).On(geom.Ground)
		return anchor, anchor
	}

	apartM := peopleApartM
	if f.Kind == scenario.Crowd { // which fills its area
		apartM = max(apartM, 0.9*f.Place.Radius/math.Sqrt(float64(f.Size)))
	}
	middle := spiral(anchor.Vec, nthForce, forcesApartM)
	return anchor, spiral(middle, nth, apartM).On(geom.Ground)
}

// spiral returns the n-th of some points that are spread evenly about a middle, as a sunflower's seeds are.
func spiral(middle geom.Vec, n int, apartM float64) geom.Vec {
	const goldenDeg = 137.5
	return middle.Along(geom.Dir(float64(n)*goldenDeg), apartM*math.Sqrt(float64(n)))
}

// vacant reports whether a spot is clear of people, vehicles, doors and flight decks.
func (p *placing) vacant(at geom.Pos) bool {
	for other := range p.d.World.Near(at.Vec, 0.7) {
		if other.Pos.Surface == at.Surface {
			return false
		}
	}
	for f, pose := range p.parked {
		if at.Surface == geom.Ground && f.Ship == nil && pose.Origin.Within(at.Vec, f.Platform.ReachM()+2) {
			return false
		}
	}
	m := p.d.Scenario.Map
	return !m.NearPortal(at) && !m.OnLandingArea(at)
}
