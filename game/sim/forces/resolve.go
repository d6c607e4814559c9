package forces

import (
	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/terrain"
)

// Resolve finds a command's places and vehicles. The parser has checked that they exist.
func (r *Roster) Resolve(m *terrain.Map, side event.Side, c order.Command) directive.Command {
	resolved := directive.Command{
		Text: c.Words, Task: c.Task,
		Places: map[string]*terrain.Place{}, Words: map[string]string{}, Numbers: map[string]float64{},
		Vehicles: map[string][]*knowledge.Unit{}, Beside: map[string]*knowledge.Unit{},
	}
	for slot, arg := range c.Args {
		u := r.Find(side, arg.Text)
		switch {
		case arg.Vehicles != nil:
			for _, name := range arg.Vehicles {
				resolved.Vehicles[slot] = append(resolved.Vehicles[slot], r.Find(side, name))
			}
		case arg.Number != nil:
			resolved.Numbers[slot] = geom.Clamp(*arg.Number, -1e6, 1e6)
			if arg.Text != "" {
				resolved.Words[slot] = arg.Text
			}
		case arg.At != nil:
			resolved.Places[slot], _ = m.PlaceAt(*arg.At)
		case arg.Place && u != nil && u.Echelon == event.Vehicle && r.People[u.Own[0]-1].Force.Ship == nil:
			resolved.Beside[slot] = u
		case arg.Place && u != nil && m.Named(arg.Text) == nil:
			resolved.Beside[slot] = u
		case arg.Place:
			resolved.Places[slot], _ = m.Find(arg.Text)
		default:
			resolved.Words[slot] = arg.Text
		}
	}
	return resolved
}
