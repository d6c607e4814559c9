package deckdisplay

import (
	"cmp"
	"image"

	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/sea"
	"hotwash/internal/model/terrain"
	"hotwash/internal/net/shipbus"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/drawlist"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/meshes"
	"hotwash/internal/script/luacatalog"
)

// picture is the 3D view. The first provider that has a course stays at its middle.
type picture struct {
	// given holds the user's meshes by provider. built caches the default meshes by hull name or provider type.
	given, built map[string]*geom3d.Mesh
	water        geom3d.Mesh
	list         drawlist.List
	grip         panel.Grip
	turn         geom.Vec
	distM        float64
}

func newPicture(given map[string]*geom3d.Mesh) picture {
	const (
		tiles = 30
		tileM = 40
	)
	p := picture{given: given, built: map[string]*geom3d.Mesh{}, turn: geom.V(55, -14), distM: 150}
	for n := range 4 * tiles * tiles {
		column := n%(2*tiles) - tiles
		row := n/(2*tiles) - tiles
		x, y := float32(column*tileM), float32(row*tileM)
		blue := geom3d.Colour(0x2C5670)
		if (column+row)%2 != 0 { // a chequered surface makes the ship's movement visible
			blue = 0x2F5B76
		}
		p.water.Sheet(
			blue,
			geom3d.Z,
			geom3d.V(x, y, 0),
			geom3d.V(x+tileM, y, 0),
			geom3d.V(x+tileM, y+tileM, 0),
			geom3d.V(x, y+tileM, 0),
		)
	}
	return p
}

// meshOf returns a provider's mesh, or nil for a provider that has no shape, such as the weather.
func (p *picture) meshOf(state shipbus.State) *geom3d.Mesh {
	if given := p.given[text.Key(state.Name)]; given != nil {
		return given
	}
	switch state.Type {
	case "ship":
		return p.cached(state.Ship().Name, shipMesh)
	case "helicopter":
		return p.cached(state.Type, helicopterMesh)
	default:
		return nil
	}
}

func (p *picture) cached(name string, build func(name string) *geom3d.Mesh) *geom3d.Mesh {
	if p.built[name] == nil {
		p.built[name] = build(name)
	}
	return p.built[name]
}

func shipMesh(hull string) *geom3d.Mesh {
	m := &terrain.Map{Size: geom.V(100, 100)}
	_ = m.Prepare() // an empty map cannot be invalid
	return meshes.NewShip(m.AddShip(hull, hull, geom.Vec{}, 0)).Whole()
}

func helicopterMesh(string) *geom3d.Mesh {
	v := meshes.NewVehicle(luacatalog.BuiltIn().UsualHelicopter(), event.Blue)
	whole := new(geom3d.Mesh).Add(v.Hull, geom3d.Placed(geom3d.Vec{}, geom3d.Still, 1))
	return whole.Add(v.Rotor, geom3d.Placed(v.Hub, geom3d.Still, 1))
}

func (p *picture) draw(f *widget.Frame, area canvas.Rect, app panel.App, states []shipbus.State) {
	turn, _ := p.grip.Turn(f, "picture", area)
	p.turn = geom.V(p.turn.X+turn.X, geom.Clamp(p.turn.Y+turn.Y, -89, -1))
	p.distM = geom.Clamp(p.distM/f.Zoom(area, 1.25), 5, 900)
	into := f.Image.SubImage(f.Pixels(area)).(*image.RGBA)
	heading := float32(p.turn.X)
	pitch := float32(p.turn.Y)
	eye := geom3d.V(0, 0, 6).Along(geom3d.Bearing(heading, pitch), -float32(p.distM))
	fairDay := drawlist.Air{
		ToSun:   geom3d.Bearing(200, 45),
		Sun:     geom3d.V(0.55, 0.53, 0.48),
		Ambient: geom3d.V(0.55, 0.58, 0.62),
		Zenith:  0x5E8FC4,
		Haze:    0xB9CBD9,
		HazeM:   900,
	}
	const fieldOfViewDeg = 40
	p.list.Begin(drawlist.Look(eye, heading, pitch, fieldOfViewDeg, into.Rect.Dx(), into.Rect.Dy()), fairDay)
	p.list.Add(drawlist.Ground, drawlist.Item{Mesh: &p.water, Place: geom3d.Placed(geom3d.Vec{}, geom3d.Still, 1)})
	var middle *shipbus.Course
	for _, state := range states {
		ship := sea.Ship{Motion: state.Motion()}
		mesh := p.meshOf(state)
		if c := state.Course; c != nil {
			middle = cmp.Or(middle, c)
			ship.At = geom.V(c.X-middle.X, c.Y-middle.Y)
			ship.HeadingDeg = c.HeadingDeg
		}
		if mesh != nil {
			p.list.Add(drawlist.Solid, drawlist.Item{Mesh: mesh, Place: geom3d.Afloat(ship.Deck())})
		}
	}
	if into.Rect.Empty() {
		return
	}
	if err := app.Kit().Renderer.Draw(&p.list, into); err != nil {
		app.Fail(err)
	}
}
