// Package scene3d turns a moment of a run into a display list: the land, the
// people and vehicles in their poses, their fire, and the sky, through a camera.
package scene3d

import (
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/drawlist"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/map2d"
	"hotwash/internal/render/meshes"
)

// Stage is one mission's world. It remembers the last moment, so that motions carry on from it. It serves one
// goroutine.
type Stage struct {
	brief    *scenario.Brief
	land     *meshes.Land
	wardrobe *meshes.Wardrobe

	map2d.Moment
	// nowS is the moment's time in seconds, and ground is the map with its breaches and doors as they are then.
	nowS     float64
	ground   *terrain.Map
	shut     []bool
	breaches int
	walls    *geom3d.Mesh
	works    shownWorks
	actors   map[event.EntityID]*actor
	present  []*actor
	afloat

	// These are for the picture being made, or last made.
	view   View
	list   drawlist.List
	eye    terrain.Eye
	viewer *actor
	focus  geom3d.Vec
	lifted map[*terrain.Building]int
	// swung holds how far open each recently moved door is, from 0 to 1.
	swung map[int]float32

	shadows shadows
	marks   marks
}

// View says how a moment is to be shown.
type View struct {
	Rig
	Width, Height int
	// Detail scales the distances at which simpler meshes take over. The usual value is 1.
	Detail    float32
	NoShadows bool
	// Floors cuts every building down to this many floors, with no roof. Zero leaves buildings whole, and AtSelection
	// opens only the buildings that the selection is in.
	Floors int
	// Marked adds what is not really there: markers over people, the sand table's graphics, and Trails.
	Marked bool
	Trails []Trail
}

// AtSelection is a value of View.Floors.
const AtSelection = -1

// Trail is the path that someone has travelled.
type Trail struct {
	Points []geom.Vec3
	Colour geom3d.Colour
}

// New returns a mission's stage, with nobody on it.
func New(brief *scenario.Brief) *Stage {
	s := &Stage{
		brief:    brief,
		land:     meshes.NewLand(brief.Map),
		actors:   map[event.EntityID]*actor{},
		breaches: -1,
		lifted:   map[*terrain.Building]int{},
	}
	s.wardrobe = meshes.NewWardrobe(brief, s.land)
	const allShut = false
	s.shut = brief.Map.Doors(allShut)
	return s
}

// Faults lists the errors of the mission's models that did not load. Built-in models are used in their place.
func (s *Stage) Faults() []error { return s.wardrobe.Faults }

// Ground returns the map as it is at the moment.
func (s *Stage) Ground() *terrain.Map { return s.ground }

// Set moves the stage to a moment. It needs the moment's Before frame to know how fast anyone moves.
func (s *Stage) Set(m map2d.Moment) {
	was := s.nowS
	s.nowS = m.Frame.Tick.Seconds()
	s.Moment = m
	if m.Before != nil {
		s.nowS = geom.Lerp(m.Before.Tick.Seconds(), s.nowS, m.Blend)
	}
	s.survey()
	s.surveySea()
	s.updateActors(s.nowS - was)
}

// survey brings the map's breaches and doors up to the current moment.
func (s *Stage) survey() {
	charges := slices.DeleteFunc(slices.Clone(s.Facts.Detonations.Until(s.Frame.Tick)), func(e *event.Event) bool {
		return !s.brief.Catalog.HasUse(e.Body.(*event.Detonation).Munition, catalog.Charge)
	})
	if len(charges) != s.breaches {
		s.ground = s.brief.Map.WithDoors(s.shut)
		s.breaches = len(charges)
		for _, e := range charges {
			s.ground = s.ground.Breached(e.Body.(*event.Detonation).At.Flat(), e.Body.(*event.Detonation).Radius)
		}
		s.walls = meshes.Walls(s.ground)
		s.works = shownWorks{}
	}
	s.surveyWorks()
	for i, p := range s.ground.Portals() {
		s.shut[i] = !s.brief.DoorsOpen && !p.Stairs
	}
	s.Facts.ShutDoors(s.shut, s.Frame.Tick)
}

// shownWorks is the mesh of the fieldworks and obstacles, and what it was made for.
type shownWorks struct {
	obstacles []*terrain.Obstacle
	mesh      *geom3d.Mesh
	events    int
	truth     bool
}

// surveyWorks brings the holes that have been dug, and the obstacles, up to the current moment.
func (s *Stage) surveyWorks() {
	events := len(s.Facts.Works.Until(s.Frame.Tick))
	if s.works.mesh != nil && s.works.events == events && s.works.truth == s.Truth {
		return
	}

	works := s.Works(s.brief.Map)
	s.works = shownWorks{obstacles: works.Obstacles, mesh: s.land.Works(works), events: events, truth: s.Truth}
	s.ground = s.ground.WithPitsOf(s.brief.Map)
	for _, pit := range works.Pits {
		s.ground = s.ground.Dug(pit)
	}
}

// List returns the display list of the moment, which is good until the next call.
func (s *Stage) List(view View) *drawlist.List {
	s.view = view
	camera := s.aim()
	s.list.Begin(camera, s.air(camera.Eye))
	s.shadows.follow(s.list.Air.ToSun)
	s.lift()
	s.addSky()
	s.addLand()
	s.addHouses()
	s.addSea()
	s.addActors()
	if view.Marked {
		s.addMarks()
	}
	s.addEffects()
	return &s.list
}

// pxPerM returns the scale at the nearest point of a sphere, for choosing a level of detail. It assumes a picture of a
// standard height, so that changing the resolution does not change what is drawn.
func (s *Stage) pxPerM(centre geom3d.Vec, radius float32) float32 {
	const usualHeightPx = 720
	return s.list.Camera.PxPerM(centre, radius) * s.view.Detail * usualHeightPx / float32(s.view.Height)
}

func (s *Stage) add(layer drawlist.Layer, mesh *geom3d.Mesh, lighting drawlist.Lighting) {
	s.list.Add(layer, drawlist.Item{Mesh: mesh, Place: geom3d.Identity, Lighting: lighting})
}
