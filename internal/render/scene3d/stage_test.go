package scene3d

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/map2d"
	"hotwash/internal/render/software"
	"hotwash/internal/script/luacatalog"
)

// set is a house of two floors from 45 to 55 each way, with a door and a window in its south wall, and a garden wall to
// the west.
type set struct {
	*Stage
	t      *testing.T
	events []event.Event
}

const (
	viewer  = 1
	soldier = 2
)

func newSet(t *testing.T, hour int) *set {
	house := terrain.NewBuilding("House", geom.V(50, 50), geom.V(10, 10), 0, 2)
	for _, f := range house.Floors {
		f.Rooms = []*terrain.Room{{Name: "a room", Outline: house.Outline}}
		f.Windows = []geom.Vec{geom.V(47, 45)}
	}
	house.Floors[0].Doors = []geom.Vec{geom.V(53, 45)}
	m := &terrain.Map{Size: geom.V(100, 100), Origin: terrain.LatLon{Lat: 50}, Buildings: []*terrain.Building{house}}
	m.Walls = []terrain.Wall{{Path: geom.Path{geom.V(20, 40), geom.V(40, 40)}, Height: 2.2}}
	require.NoError(t, m.Prepare())
	s := &set{
		Stage: New(&scenario.Brief{
			Map:     m,
			Catalog: luacatalog.BuiltIn(),
			Start:   time.Date(2026, 6, 1, hour, 0, 0, 0, time.UTC),
		}),
		t: t,
	}
	s.log(&event.EntityCreated{Entity: viewer, Side: event.Blue, Kind: event.KindPerson})
	s.log(&event.EntityCreated{Entity: soldier, Side: event.Red, Kind: event.KindPerson})
	return s
}

func (s *set) log(body event.Body) {
	s.events = append(s.events, event.Event{ID: event.ID(len(s.events) + 1), Body: body})
}

// person stands facing north on a surface: 0 is the ground, and then the house's floors.
func (s *set) person(id event.EntityID, x, y float64, surface geom.Surface) event.Pose {
	return event.Pose{
		Entity:  id,
		Spot:    event.SpotAt(geom.V(x, y).At(s.brief.Map.Z(geom.V(x, y).On(surface)))),
		Surface: surface,
	}
}

func (s *set) draw(view View, poses ...event.Pose) *image.RGBA {
	index := facts.New(luacatalog.BuiltIn(), s.events)
	s.Set(map2d.Moment{Facts: index, Frame: &event.Frame{}})
	s.Set(map2d.Moment{
		Facts:    index,
		Frame:    &event.Frame{Tick: 5 * event.Second, Poses: poses},
		Selected: facts.Subject{Person: index.Person(viewer)},
		Truth:    true,
	})
	view.Width, view.Height, view.Detail, view.NoShadows = 320, 240, 1, true
	img := image.NewRGBA(image.Rect(0, 0, view.Width, view.Height))
	require.NoError(s.t, new(software.Renderer).Draw(s.List(view), img))
	return img
}

// pixelsOf counts those that are different for the last of some people being there.
func (s *set) pixelsOf(view View, poses ...event.Pose) (n int) {
	without := s.draw(view, poses[:len(poses)-1]...)
	with := s.draw(view, poses...)
	for i := 0; i < len(with.Pix); i += 4 {
		if !slices.Equal(with.Pix[i:i+3], without.Pix[i:i+3]) {
			n++
		}
	}
	return n
}

func from(x, y, z, pitchDeg float32) View {
	return View{Rig: Rig{Mode: Free, At: geom3d.V(x, y, z), PitchDeg: pitchDeg}}
}

func TestASoldierIsHiddenByAWallAndSeenThroughAWindow(t *testing.T) {
	s := newSet(t, 12)
	assert.Greater(t, s.pixelsOf(from(30, 30, 1.6, 0), s.person(soldier, 30, 38, 0)), 300, "before the garden wall")
	assert.Zero(t, s.pixelsOf(from(30, 30, 1.6, 0), s.person(soldier, 30, 42, 0)), "behind it")
	assert.Zero(t, s.pixelsOf(from(50, 38, 1.6, 0), s.person(soldier, 50, 46, 1)), "behind the house's wall")
	whole := s.pixelsOf(from(10, 38, 1.6, 0), s.person(soldier, 10, 46, 0))
	framed := s.pixelsOf(from(47, 38, 1.6, 0), s.person(soldier, 47, 46, 1))
	assert.InDelta(t, 0.6, float64(framed)/float64(whole), 0.15, "a window shows him from the sill up")
}

func TestASoldierOnALowerFloorShowsOnceTheFloorsAboveLift(t *testing.T) {
	s := newSet(t, 12)
	above := from(50, 46, 18, -75)
	for floors, want := range map[int][2]bool{0: {false, false}, 2: {false, true}, 1: {true, false}} {
		above.Floors = floors
		got := [2]bool{
			s.pixelsOf(above, s.person(soldier, 50, 51, 1)) > 0,
			s.pixelsOf(above, s.person(soldier, 50, 51, 2)) > 0,
		}
		assert.Equal(t, want, got, "who shows downstairs and upstairs with %d floors left", floors)
	}
	above.Floors = AtSelection
	assert.Positive(t,
		s.pixelsOf(above, s.person(viewer, 48, 48, 1), s.person(soldier, 50, 51, 1)),
		"the selection's floor is opened",
	)
}

func TestADoorHidesUntilItIsOpened(t *testing.T) {
	s := newSet(t, 12)
	me := s.person(viewer, 53, 41, 0)
	him := s.person(soldier, 53, 48, 1)
	for _, view := range []View{{Rig: Rig{Mode: Eyes}}, from(53, 41.5, 1.6, 0)} {
		assert.Zero(t, s.pixelsOf(view, me, him))
	}
	s.log(&event.Door{Door: 0, Open: true})
	assert.Greater(t, s.pixelsOf(View{Rig: Rig{Mode: Eyes}}, me, him), 100)
}

func TestEyesDrawWhomTheSightModelSeesAndNobodyElse(t *testing.T) {
	s := newSet(t, 12)
	r := rand.New(rand.NewPCG(1, 4))
	s.log(&event.Door{Door: 0, Open: true})
	hidden := 0
	plain := 0
	glimpsed := 0
	missed := 0
	for range 300 {
		me := s.person(viewer, 25+35*r.Float64(), 28+10*r.Float64(), 0)
		him := s.person(soldier, 22+20*r.Float64(), 35+12*r.Float64(), 0)
		if r.IntN(2) == 0 {
			him = s.person(soldier, 45.5+9*r.Float64(), 45.5+4*r.Float64(), geom.Surface(1+r.IntN(2)))
		}
		him.Stance = event.Stance(r.IntN(2))
		me.HeadingDeg = uint16(me.Flat().Toward(him.Flat()).Heading())
		m := s.brief.Map
		shown := m.Shown(
			m.BodyAt(me.Flat().On(0), event.Standing).Head(),
			m.BodyAt(him.Flat().On(him.Surface), him.Stance),
		)
		drawn := s.pixelsOf(View{Rig: Rig{Mode: Eyes}}, me, him)
		switch shown {
		case 0:
			hidden++
			require.Zero(t, drawn, "from %v to %v", me.Metres(), him.Metres())
			camera := View{
				Rig: Rig{
					Mode:       Free,
					At:         geom3d.At(me.Metres()).Along(geom3d.Z, 1.6),
					HeadingDeg: float32(me.HeadingDeg),
				},
			}
			if s.pixelsOf(camera, him) > 0 {
				glimpsed++
			}
		case 1:
			plain++
			if drawn == 0 {
				missed++
			}
		}
	}
	assert.Greater(t, min(hidden, plain), 50)
	assert.LessOrEqual(t, missed, plain/30, "a wall is drawn with a thickness, which can hide someone at its very end")
	assert.Less(t, glimpsed, hidden/8, "the walls that are drawn are the sight model's, to within an elbow")
}

func TestTheSkyFollowsTheClock(t *testing.T) {
	light := func(hour int) (sum int) {
		skyward := View{Rig: Rig{Mode: Free, At: geom3d.V(5, 5, 2), PitchDeg: 40}}
		for _, b := range newSet(t, hour).draw(skyward).Pix[:3] {
			sum += int(b)
		}
		return sum
	}
	assert.Greater(t, light(12), 4*light(0))
	for hour, east := range map[int]bool{7: true, 17: false} {
		s := newSet(t, hour)
		s.draw(from(5, 5, 2, 0))
		assert.Equal(t, east, s.list.Air.ToSun.X > 0, "the sun at %d:00", hour)
	}
}

func TestFeetDoNotSkateAtAnySpeedOrInAnyDirection(t *testing.T) {
	for _, c := range []struct {
		mps, towardDeg float64
		stance         event.Stance
	}{{0.7, 0, 0}, {1.4, 0, 0}, {3.5, 0, 0}, {0.9, 0, event.Kneeling}, {1.4, 90, 0}, {1.4, 180, 0}} {
		s := newSet(t, 12)
		index := facts.New(luacatalog.BuiltIn(), s.events)
		planted := 0.0
		slidM := 0.0
		frame := func(n int) *event.Frame {
			at := geom.V(20, 20).Along(geom.Dir(c.towardDeg), c.mps*float64(n)/10)
			pose := s.person(soldier, at.X, at.Y, 0)
			pose.Stance = c.stance
			return &event.Frame{Tick: event.Tick(3 * n), Poses: []event.Pose{pose}}
		}
		var was geom3d.Vec
		for i := range 240 { // sixty pictures a second
			s.Set(map2d.Moment{
				Facts:  index,
				Before: frame(i / 6),
				Frame:  frame(i/6 + 1),
				Blend:  float64(i%6) / 6,
				Truth:  true,
			})
			a := s.actors[soldier]
			pose := a.pose(s.Stage, 0)
			local := pose.Centre(pose.Joint("l_talocrural"))
			ankle := a.at.Add(geom3d.V(-local.X, local.Z, local.Y))
			if max(ankle.Z, was.Z) < 0.0815 && i > 0 {
				planted++
				slidM += float64(ankle.Dist(was))
			}
			was = ankle
		}
		assert.Greater(t, planted, 40.0, "%+v", c)
		assert.Less(t, 60*slidM/planted, 0.03*c.mps, "a planted foot's mean speed, going %+v", c)
	}
}

func TestAChangeOfStanceIsBlended(t *testing.T) {
	s := newSet(t, 12)
	index := facts.New(luacatalog.BuiltIn(), s.events)
	pose := s.person(soldier, 20, 20, 0)
	var heads []float32
	for tick := range event.Tick(15) {
		s.Set(map2d.Moment{Facts: index, Frame: &event.Frame{Tick: tick, Poses: []event.Pose{pose}}, Truth: true})
		body := s.actors[soldier].pose(s.Stage, 0)
		heads = append(heads, body.Centre(body.Joint("skullbase")).Y)
		pose.Stance = event.Kneeling
	}
	assert.InDelta(t, 1.51, heads[0], 0.03)
	assert.InDelta(t, 1.06, heads[14], 0.03)
	for i := range heads[1:] {
		assert.InDelta(t, heads[i], heads[i+1], 0.08)
	}
}
