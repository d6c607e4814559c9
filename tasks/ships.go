package tasks

import (
	lua "github.com/yuin/gopher-lua"

	"hotwash/ai/directive"
	"hotwash/ai/doctrine"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/script/sandbox"
)

// helm is the primitive that gives a ship her course and speed, or her station.
func helm(f sandbox.Fields, u doctrine.Context) doctrine.Action {
	v := u.Vehicle()
	if v == nil || !v.Vehicle.Floats() {
		f.Fail("only a ship has a helm")
	}
	h := directive.Helm{
		HeadingDeg: optional(f, "heading"),
		Knots:      optional(f, "knots"),
		Flying:     f.Flag("flying"),
		Loads:      f.Whole("loads", 0, 0, 1000),
		Station:    geom.V(f.Number("starboard", 0, -1e6, 1e6), f.Number("ahead", 0, -1e6, 1e6)),
	}
	if f.Has("guide") {
		h.Guide = placeField(f, u, "guide").Ship
		if h.Guide == nil || h.Guide.Name == u.Vehicle().Name {
			f.Mismatch("guide", "another ship", f.Get("guide"))
		}
	}
	return doctrine.Action{Posts: u.PostsInPlace((*knowledge.Member).Fit), Activity: h}
}

// shipOf returns the ship that a place is on, or nil.
func (b *binding) shipOf(p *terrain.Place) *terrain.Ship {
	if b.ctx.Map == nil {
		return nil
	}
	return b.ctx.Map.ShipAt(p.At.Vec)
}

func (b *binding) shipAt(p *terrain.Place) lua.LValue {
	if ship := b.shipOf(p); ship != nil {
		return b.placeValue(ship.Place)
	}
	return lua.LNil
}

func (b *binding) flightDeckAt(p *terrain.Place) lua.LValue {
	return lua.LBool(b.shipOf(p) != nil && b.shipOf(p).FlightDeck)
}
