package scene3d

import (
	"math"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/render/drawlist"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/meshes"
)

// The scales, in pixels a metre, from which each kind of thing is drawn.
const (
	minPxPerMForTufts    = 35
	minPxPerMForBranches = 6
	minPxPerMForRooms    = 5
	minPxPerMForFences   = 4
	minPxPerMForTrees    = 1.2
	minPxPerMForShadows  = 0.9
	minPxPerMForHedges   = 0.5
)

// shadows caches the shadows of things that stand still, until the sun has moved.
type shadows struct {
	toSun geom3d.Vec
	cast  map[*geom3d.Mesh]*geom3d.Mesh
}

// follow updates the direction of the sun, and empties the cache if the sun has moved far enough.
func (h *shadows) follow(toSun geom3d.Vec) {
	const (
		minSunZ     = 0.24 // a lower sun's shadows would run across the whole map
		maxSunDrift = 0.02
	)
	toSun.Z = max(toSun.Z, minSunZ)
	if toSun.Dist(h.toSun) > maxSunDrift {
		h.toSun = toSun
		h.cast = map[*geom3d.Mesh]*geom3d.Mesh{}
	}
}

func (s *Stage) shadowed() bool { return !s.view.NoShadows && s.list.Air.Shade() > 0.04 }

// addShadow adds the shadow of something that stands still. The shadow is cached under key, whose bounds also decide
// whether it is in view. caster returns the mesh that casts it, and is called only if the cache has no entry.
func (s *Stage) addShadow(key *geom3d.Mesh, caster func() *geom3d.Mesh) {
	const longestM = 45
	centre, radius := key.Sphere()
	if !s.shadowed() || len(key.Faces) == 0 {
		return
	}
	if s.pxPerM(centre, radius) < minPxPerMForShadows || !s.list.Camera.Sees(centre, radius+longestM) {
		return
	}
	if s.shadows.cast[key] == nil {
		s.shadows.cast[key] = s.land.Shadow(caster(), s.shadows.toSun)
	}
	s.add(drawlist.Shadow, s.shadows.cast[key], drawlist.Glowing)
}

func (s *Stage) addLand() {
	s.add(drawlist.Ground, &s.land.Outland, drawlist.Outdoors)
	var decals []*meshes.Decals
	for _, p := range s.land.Plots {
		if p.Open || !s.list.Camera.Sees(p.Centre, p.Radius+meshes.PlotM/2) {
			continue
		}
		px := s.pxPerM(p.Centre, meshes.PlotM*0.7)
		s.addPlot(p, px)
		decals = append(decals, p.Decals(px < minPxPerMForTrees))
	}
	for order := range len(meshes.Decals{}) {
		for _, d := range decals {
			s.add(drawlist.Decal, &d[order], drawlist.Outdoors)
		}
	}

	s.add(drawlist.Solid, s.walls, drawlist.Outdoors)
	s.add(drawlist.Solid, s.works.mesh, drawlist.Outdoors)
	s.addShadow(s.walls, func() *geom3d.Mesh { return s.walls })
	for _, prop := range s.wardrobe.Props {
		s.addStanding(drawlist.Item{Mesh: prop.Mesh, Place: prop.Place}, inSunlight, prop.Place.Of(prop.Mesh.Min))
	}
}

// addPlot adds a plot's ground and what stands on it, in the detail that suits its size in the picture.
func (s *Stage) addPlot(p *meshes.Plot, px float32) {
	const facetPx = 50
	finest := 1.0 // flat ground gains nothing from the smallest facets
	if p.Hilly {
		finest = 0
	}
	grade := int(geom.Clamp(math.Log2(facetPx/float64(px))-0.5, finest, meshes.Grades-1))
	s.add(drawlist.Ground, p.Ground(grade), drawlist.Outdoors)

	if px > minPxPerMForTrees {
		s.addWood(p, px)
	} else {
		s.add(drawlist.Solid, p.Canopy(), drawlist.Outdoors)
	}
	if px > minPxPerMForHedges {
		s.add(drawlist.Solid, p.Lines(), drawlist.Outdoors)
		s.addShadow(p.Lines(), p.Lines)
	}
	if px > minPxPerMForFences {
		s.add(drawlist.Solid, p.Fences(), drawlist.Outdoors)
	}
	if px <= minPxPerMForTufts {
		return
	}
	for _, patch := range p.Tufts() {
		if s.pxPerM(patch.Sphere()) > minPxPerMForTufts {
			s.add(drawlist.Solid, patch, drawlist.Indoors) // lit evenly, as the ground is
		}
	}
}

func (s *Stage) addWood(p *meshes.Plot, px float32) {
	const (
		crownM                  = 4.5
		minPxPerMForFineShadows = 3 * minPxPerMForBranches
	)
	wood := p.Wood()
	if px > minPxPerMForFineShadows && len(wood.Trees) > 0 {
		s.addShadow(p.Ground(1), func() *geom3d.Mesh {
			all := &geom3d.Mesh{}
			for _, t := range wood.Trees {
				all.Add(t.Mesh, t.Place)
			}
			return all
		})
	} else {
		s.addShadow(&wood.Far, func() *geom3d.Mesh { return &wood.Far })
	}
	if px < minPxPerMForBranches {
		s.add(drawlist.Solid, &wood.Far, drawlist.Outdoors)
		return
	}
	// A tree between the camera and what it follows is left out.
	line := geom.Segment{A: s.list.Camera.Eye.OnMap().Flat(), B: s.focus.OnMap().Flat()}
	for _, t := range wood.Trees {
		foot := t.Foot.OnMap().Flat()
		aside := line.Dist(foot) > crownM+0.15*line.Len()*line.Share(foot)
		beyond := line.Share(foot) == 1 && line.Dist(foot) > crownM/2
		if s.viewer != nil || aside || beyond {
			s.list.Add(drawlist.Solid, drawlist.Item{Mesh: t.Mesh, Place: t.Place})
		}
	}
}

// lift works out which buildings are cut open to show their insides, and how many floors of each are drawn.
func (s *Stage) lift() {
	clear(s.lifted)
	switch {
	case s.viewer != nil || s.view.Floors == 0:
	case s.view.Floors > 0:
		for _, r := range s.ground.Rooms() {
			s.lifted[r.Floor.Building] = min(s.view.Floors, len(r.Floor.Building.Floors))
		}
	default:
		for _, p := range s.Selected.People() {
			a := s.actors[p.Entity]
			if a != nil && a.onStage && (a.Health == event.Fit || s.Selected.Person != nil) {
				if f := s.ground.Floor(a.Surface); f != nil {
					s.lifted[f.Building] = max(s.lifted[f.Building], f.Level+1)
				}
			}
		}
	}
}

func (s *Stage) addHouses() {
	s.swung = s.swings()
	for _, h := range s.land.Houses {
		s.addShadow(h.Block(), h.Block)
		s.addHouse(h, geom3d.Identity, meshes.Leaf)
	}
}

func (s *Stage) addHouse(h *meshes.House, place geom3d.Matrix, leaf *geom3d.Mesh) {
	add := func(mesh *geom3d.Mesh, lighting drawlist.Lighting) {
		s.list.Add(drawlist.Solid, drawlist.Item{Mesh: mesh, Place: place, Lighting: lighting})
	}
	centre, radius := h.Sphere()
	centre = place.Of(centre)
	floors := s.lifted[h.Building]
	switch {
	case !s.list.Camera.Sees(centre, radius):
		return
	case floors == 0 && s.pxPerM(centre, radius) < minPxPerMForRooms:
		add(h.Block(), drawlist.Outdoors)
		return
	case floors == 0:
		floors = len(h.Floors)
		add(h.Roof(), drawlist.Outdoors)
	}
	for n := range floors {
		storey := h.Storey(n)
		add(&storey.Outside, drawlist.Outdoors)
		add(&storey.Inside, drawlist.Indoors)
		for _, d := range storey.Doors {
			open, swinging := s.swung[d.ID]
			if !swinging && !s.shut[d.ID] {
				open = 1
			}
			hung := place.Times(geom3d.Heading(d.Hinge, d.HeadingDeg+open*d.SwingDeg))
			s.list.Add(drawlist.Solid, drawlist.Item{Mesh: leaf, Place: hung, Lighting: drawlist.Indoors})
		}
	}
}

// swings returns how far open each recently moved door is, from 0 to 1, by the door's id.
func (s *Stage) swings() map[int]float32 {
	const swingS = 0.35
	open := map[int]float32{}
	for _, e := range s.Facts.Doors.Between(s.Frame.Tick-event.Second, s.Frame.Tick) {
		d := e.Body.(*event.Door)
		share := float32(geom.Clamp((s.nowS-e.Tick.Seconds())/swingS, 0, 1))
		open[d.Door] = share
		if !d.Open {
			open[d.Door] = 1 - share
		}
	}
	return open
}
