package monitor

import (
	"cmp"
	"image"
	"math"

	"hotwash/internal/craft"
	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/link/bus"
	"hotwash/internal/scene/art"
	"hotwash/internal/scene/display"
	"hotwash/internal/scene/paint"
	"hotwash/internal/sea"
	"hotwash/internal/solid"
	"hotwash/internal/spell"
	"hotwash/internal/terrain"
	"hotwash/internal/ui/panel"
	"hotwash/internal/ui/widget"
)

// picture is the 3D view. The first provider that has a course stays at its middle.
type picture struct {
	// given holds the user's meshes by provider, and built the others by what they are of.
	given, built map[string]*solid.Mesh
	water        solid.Mesh
	list         display.List
	grip         panel.Grip
	turn         geom.Vec
	distM        float64
}

func newPicture(given map[string]*solid.Mesh) picture {
	const tiles, tileM = 30, 40
	p := picture{given: given, built: map[string]*solid.Mesh{}, turn: geom.V(55, -14), distM: 150}
	for n := range 4 * tiles * tiles {
		column, row := n%(2*tiles)-tiles, n/(2*tiles)-tiles
		x, y := float32(column*tileM), float32(row*tileM)
		p.water.Sheet([...]solid.Colour{0x2C5670, 0x2F5B76}[(column+row)&1], solid.Z, solid.V(x, y, 0), solid.V(x+tileM, y, 0), solid.V(x+tileM, y+tileM, 0), solid.V(x, y+tileM, 0))
	}
	return p
}

// meshOf returns nil for a provider that has no shape, such as the weather.
func (p *picture) meshOf(state bus.State) *solid.Mesh {
	if mesh := p.given[spell.Key(state.Name)]; mesh != nil || state.Type != "ship" && state.Type != "helicopter" {
		return mesh
	}
	key := map[string]string{"ship": state.Ship().Name}[state.Type]
	if p.built[key] == nil && key == "" {
		v := art.NewVehicle(craft.Named("transport"), event.Blue)
		p.built[key] = new(solid.Mesh).Add(v.Hull, solid.Placed(solid.Vec{}, solid.Still, 1)).Add(v.Rotor, solid.Placed(v.Hub, solid.Still, 1))
	} else if p.built[key] == nil {
		m := &terrain.Map{Size: geom.V(100, 100)}
		_ = m.Prepare() // it has nothing to be wrong
		p.built[key] = art.NewShip(m.AddShip(key, key, geom.Vec{}, 0)).Whole()
	}
	return p.built[key]
}

func (p *picture) draw(f *widget.Frame, area paint.Rect, app panel.App, states []bus.State) {
	turn, _ := p.grip.Turn(f, "picture", area)
	p.turn = geom.V(p.turn.X+turn.X, geom.Clamp(p.turn.Y+turn.Y, -89, -1))
	p.distM = geom.Clamp(p.distM/math.Pow(1.25, geom.Clamp(f.Wheel*event.Truth(f.Hover(area)), -3, 3)), 5, 900)
	into, heading, pitch := f.Image.SubImage(f.Pixels(area)).(*image.RGBA), float32(p.turn.X), float32(p.turn.Y)
	eye := solid.V(0, 0, 6).Along(solid.Bearing(heading, pitch), -float32(p.distM))
	p.list.Begin(display.Look(eye, heading, pitch, 40, into.Rect.Dx(), into.Rect.Dy()), display.Air{
		ToSun: solid.Bearing(200, 45), Sun: solid.V(0.55, 0.53, 0.48), Ambient: solid.V(0.55, 0.58, 0.62), Zenith: 0x5E8FC4, Haze: 0xB9CBD9, HazeM: 900,
	})
	p.list.Add(display.Ground, display.Item{Mesh: &p.water, Place: solid.Placed(solid.Vec{}, solid.Still, 1)})
	var middle *bus.Course
	for _, state := range states {
		ship, mesh := sea.Ship{Motion: state.Motion()}, p.meshOf(state)
		if c := state.Course; c != nil {
			middle = cmp.Or(middle, c)
			ship.At, ship.HeadingDeg = geom.V(c.X-middle.X, c.Y-middle.Y), c.HeadingDeg
		}
		if mesh != nil {
			p.list.Add(display.Solid, display.Item{Mesh: mesh, Place: solid.Afloat(ship.Deck())})
		}
	}
	if into.Rect.Empty() {
		return
	} else if err := app.Kit().Renderer.Draw(&p.list, into); err != nil {
		app.Fail(err)
	}
}
