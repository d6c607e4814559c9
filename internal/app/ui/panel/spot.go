package panel

import (
	"hotwash/internal/app/desk"
	"hotwash/internal/base/geom"
)

// SpotAt describes what is at a point of the screen, given where the enemy is known or thought to be. It reports false
// for a point that is off the map.
func (m *Map) SpotAt(p geom.Vec, enemies []geom.Vec) (desk.Spot, bool) {
	const onHimPx = 16
	name, onMap := m.PlaceAt(p)
	if obstacle := m.ObstacleAt(p); obstacle != "" {
		name = obstacle
	}
	if enemy, isSymbol := m.SuspectAt(p); isSymbol {
		p = m.ToScreen(enemy)
	}
	for _, enemy := range enemies {
		if m.ToScreen(enemy).Within(p, onHimPx) {
			name = desk.NameAt(m.Ground(), enemy)
		}
	}
	return desk.SpotNamed(m.Ground(), name, enemies), onMap
}
