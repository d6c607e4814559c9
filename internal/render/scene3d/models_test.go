package scene3d

import (
	"image"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/render/drawlist"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/meshes"
	"hotwash/internal/render/modelfile"
	"hotwash/internal/render/skeleton"
	"hotwash/internal/render/software"
	"hotwash/internal/script/luacatalog"
	"hotwash/internal/testkit"
)

// keep saves a picture if HOTWASH_PICTURES names a folder, for looking at.
func keep(t *testing.T, name string, img image.Image) {
	folder := os.Getenv("HOTWASH_PICTURES")
	if folder != "" {
		file, err := os.Create(filepath.Join(folder, name+".png"))
		require.NoError(t, err)
		require.NoError(t, png.Encode(file, img))
		require.NoError(t, file.Close())
	}
}

// portrait draws a mesh whose z is up, from its front right, and returns the share of the picture that it fills.
func portrait(t *testing.T, name string, mesh *geom3d.Mesh) (filled float64) {
	const size = 300
	var list drawlist.List
	centre, radius := mesh.Sphere()
	air := drawlist.Air{
		ToSun:   geom3d.Bearing(20, 45),
		Sun:     v(0.5, 0.5, 0.45),
		Ambient: v(0.65, 0.65, 0.7),
		Haze:    0xC6D6E2,
		Zenith:  0xC6D6E2,
		HazeM:   1e6,
	}
	list.Begin(drawlist.Look(centre.Along(geom3d.Bearing(235, -15), -4*radius), 235, -15, 29, size, size), air)
	list.Add(drawlist.Solid, drawlist.Item{Mesh: mesh, Place: geom3d.Identity})
	img := image.NewRGBA(image.Rect(0, 0, size, size))
	require.NoError(t, new(software.Renderer).Draw(&list, img))
	keep(t, name, img)
	for i := 0; i < len(img.Pix); i += 4 {
		if img.Pix[i] != 0xC6 || img.Pix[i+2] != 0xE2 {
			filled += 1.0 / (size * size)
		}
	}
	return filled
}

func posed(figure *skeleton.Figure, at float32, motions ...*skeleton.Motion) *geom3d.Mesh {
	pose := figure.NewPose()
	skin := &geom3d.Mesh{}
	for _, m := range motions {
		pose.Blend(m, at, 1)
	}
	pose.Settle()
	pose.Shape(skin)
	hand := pose.Joint(skeleton.RightHand)
	if len(motions) > 1 {
		skin = new(geom3d.Mesh).Add(skin, geom3d.Identity).Add(
			meshes.Rifle,
			pose.Places[hand].Times(geom3d.Placed(pose.Joints[hand].Centre, geom3d.Still, 1)),
		)
	}
	return new(geom3d.Mesh).Add(skin, skeleton.Stand(geom3d.Vec{}, 0))
}

func shared(t *testing.T, use scenario.ModelUse, file string) modelfile.Model {
	m, err := modelfile.Load(scenario.ModelSwap{Use: use, File: file}, func(name string) ([]byte, error) {
		return os.ReadFile(testkit.Shared(t, "data/"+name))
	})
	require.NoError(t, err)
	return m
}

func TestEverySharedModelIsDrawn(t *testing.T) {
	ours := meshes.NewWardrobe(&scenario.Brief{}, nil).Figures(&event.EntityCreated{Side: event.Blue})[0]
	motions := skeleton.OurMotions()
	jin := shared(t, scenario.BodyModel, "hanim/JinLOA1.x3d").Figure
	joe := shared(t, scenario.BodyModel, "hanim/JoeKick.x3d").Figure
	captured := shared(t, scenario.MotionModel, "hanim/KoreanCharacterMotionAnnexD01Jin.x3d").Motion
	kick := shared(t, scenario.MotionModel, "hanim/JoeKick.x3d").Motion
	meshes := map[string]*geom3d.Mesh{
		"jin":       posed(jin, 0),
		"jin-walks": posed(jin, 0.05, motions[skeleton.Walking]),
		"joe":       posed(joe, 0),
		"joe-kicks": posed(joe, 0.45, kick),
		"jin-captured": posed(
			shared(t, scenario.BodyModel, "hanim/KoreanCharacterMotionAnnexD01Jin.x3d").Figure,
			0.3,
			captured,
		),
		"joe-runs":    posed(joe, 0.1, motions[skeleton.Running]),
		"ours-kicks":  posed(ours, 0.45, kick),
		"ours-kneels": posed(ours, 1, shared(t, scenario.MotionModel, "hanim/LOA1_KneelAnimation.x3d").Motion),
	}
	for _, pattern := range []string{"stl/*.stl", "gltf/*.gl*"} {
		files, _ := filepath.Glob(filepath.Join(testkit.Shared(t, "data/models"), pattern))
		for _, file := range files {
			meshes[filepath.Base(file)] = shared(t,
				scenario.PropModel,
				"models/"+filepath.Dir(pattern)+"/"+filepath.Base(file),
			).Mesh
		}
	}
	assert.Len(t, meshes, 8+7)
	for name, mesh := range meshes {
		assert.Greater(t, portrait(t, "shared-"+name, mesh), 0.05, name)
	}
}

func TestEveryMotionAndVehicleOfOursIsDrawnAboveTheGround(t *testing.T) {
	w := meshes.NewWardrobe(&scenario.Brief{}, nil)
	figure := w.Figures(&event.EntityCreated{Side: event.Blue})[0]
	packless := w.Figures(&event.EntityCreated{Side: event.Red})[0]
	for _, move := range slices.Sorted(maps.Keys(w.Motions)) {
		motions := []*skeleton.Motion{w.Motions[move]}
		if motions[0].Partial {
			motions = []*skeleton.Motion{w.Motions[skeleton.Standing], w.Motions[skeleton.Carrying], motions[0]}
		}
		for _, at := range []float32{0, 0.3, 0.6, 1} {
			assert.Greater(t, posed(packless, at, motions...).Min.Z, float32(-0.09), "%s at %g", move, at)
		}
		assert.Greater(t, portrait(t, "ours-"+string(move), posed(figure, 0.97, motions...)), 0.05, move)
	}
	for _, model := range luacatalog.BuiltIn().PlatformsOf(catalog.GroundVehicle, catalog.Helicopter) {
		hull := w.Vehicle(model, event.Blue, false).Hull
		assert.InDelta(t, model.TailM, -hull.Min.Y, 0.2, "%s is drawn as long as it is", model.Name)
		assert.Greater(t, portrait(t, "ours-"+model.Name, hull), 0.04, model.Name)
	}
}
