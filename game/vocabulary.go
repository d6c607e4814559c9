package game

import (
	"slices"

	"hotwash/ai/doctrine"
	"hotwash/game/sim/forces"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
)

// newVocabulary gathers all that a side's orders can name: the doctrine's tasks, the map's places and its own units.
func newVocabulary(s *scenario.Scenario, library *doctrine.Library, side event.Side) *order.Vocabulary {
	m := s.Map
	v := &order.Vocabulary{Phrases: phrasesOf(s, library, side), Positions: m.Positions()}
	v.KindAt = func(at geom.Vec) (string, error) {
		place, err := m.PlaceAt(at)
		if err != nil {
			return "", err
		}
		return string(place.Kind), nil
	}

	for _, g := range terrain.Graphics {
		v.Graphics = append(v.Graphics, order.Name{Text: g.Spoken(), Kind: string(g.Kind())})
	}
	for _, p := range m.Places() {
		name := order.Name{Text: p.Name, Kind: string(m.Meaning(p).Kind), At: m.Decks.Flat(p.At.Vec)}
		name.Yields = p.YieldsItsName()
		switch {
		case p.Ship != nil:
			name.Kind = order.KindShip
		case p.IsTrench():
			name.Kind = order.KindTrench
		}
		v.Places = append(v.Places, name)
	}
	roster := forces.Organise(s, nil)
	for _, u := range roster.Of(side) {
		people := u.People()
		commands := len(people) == 1 && roster.ForceOf(people[0]).Kind == scenario.Commander
		v.Units = append(v.Units, order.Name{Text: u.Name, Kind: string(u.Echelon), Commands: commands})
		if u.Echelon == event.Vehicle && m.Named(u.Name) == nil { // a ship is a place already
			v.Places = append(v.Places, order.Name{Text: u.Name, Kind: string(terrain.KindVehicle)})
		}
	}
	return v
}

func phrasesOf(s *scenario.Scenario, library *doctrine.Library, side event.Side) []*order.Phrase {
	phrases := library.Phrases()
	if s.Map.Ships == nil {
		phrases = slices.DeleteFunc(phrases, func(p *order.Phrase) bool { return p.Naval })
	}
	if s.Officer != nil && side == event.Blue {
		phrases = append(phrases, order.Signals()...)
	}
	return phrases
}
