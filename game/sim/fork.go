package sim

import (
	"hotwash/ai/doctrine"
	"hotwash/ai/knowledge"
	"hotwash/game/sim/forces"
	"hotwash/internal/base/deepcopy"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/sea"
	"hotwash/internal/model/terrain"
	"hotwash/nav"
)

// Fork returns a copy of the run that can go its own way. Given the same inputs, it does just what the original does.
//
// Many goroutines may fork one state at once, as long as nothing steps it meanwhile.
func (s *State) Fork() *State {
	s.awaitCommand()
	return deepcopy.Copy(forker, s)
}

// awaitCommand waits for the command AIs, which think while the loop goes on.
func (s *State) awaitCommand() {
	if s.thinking != nil {
		s.thinking.Wait()
	}
}

// forker is the deep copier for Fork. It shares the types that never change. Most of them are also compared by address,
// so they must not be copied.
var forker = deepcopy.New(
	deepcopy.Share[Rules](),
	deepcopy.Share[scenario.Scenario](),
	deepcopy.Share[forces.Roster](),
	deepcopy.Share[knowledge.Unit](),
	deepcopy.Share[order.Plan](),
	deepcopy.Share[nav.Graph](),

	deepcopy.Share[catalog.Catalog](),
	deepcopy.Share[catalog.Values](),
	deepcopy.Share[catalog.Weapon](),
	deepcopy.Share[catalog.Munition](),
	deepcopy.Share[catalog.Platform](),

	deepcopy.Share[doctrine.Library](),
	deepcopy.Share[doctrine.Task](),
	deepcopy.Share[doctrine.Method](),
	deepcopy.Share[doctrine.Condition](),
	deepcopy.Share[event.Glossary](),

	deepcopy.Share[terrain.Building](),
	deepcopy.Share[terrain.Floor](),
	deepcopy.Share[terrain.Room](),
	deepcopy.Share[terrain.Portal](),
	deepcopy.Share[terrain.Ship](),
	deepcopy.Share[terrain.Obstacle](),
	deepcopy.Share[terrain.Barriers](),
	deepcopy.With((*terrain.Map).Fork),
	deepcopy.With(forkPlace),

	deepcopy.Share[sea.Hull](),
	deepcopy.Share[sea.Table](),
	deepcopy.Share[sea.Record](),
)

// forkPlace copies a place that moves with a vehicle or a unit. Every other stays where it is.
func forkPlace(p *terrain.Place) *terrain.Place {
	if p.Kind == terrain.KindVehicle || p.Kind == terrain.KindUnit {
		return new(*p)
	}
	return p
}
