package stage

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

	"hotwash/internal/craft"
	"hotwash/internal/event"
	"hotwash/internal/fixture"
	"hotwash/internal/hanim"
	"hotwash/internal/models"
	"hotwash/internal/scene/art"
	"hotwash/internal/scene/display"
	"hotwash/internal/scene/raster"
	"hotwash/internal/solid"
)

// keep saves a picture if HOTWASH_PICTURES names a folder, for looking at.
func keep(t *testing.T, name string, img image.Image) {
	if folder := os.Getenv("HOTWASH_PICTURES"); folder != "" {
		file, err := os.Create(filepath.Join(folder, name+".png"))
		require.NoError(t, err)
		require.NoError(t, png.Encode(file, img))
		require.NoError(t, file.Close())
	}
}

// portrait draws a mesh whose z is up, from its front right, and returns the share of the picture that it fills.
func portrait(t *testing.T, name string, mesh *solid.Mesh) (filled float64) {
	const size = 300
	var list display.List
	centre, radius := mesh.Sphere()
	air := display.Air{ToSun: solid.Bearing(20, 45), Sun: v(0.5, 0.5, 0.45), Ambient: v(0.65, 0.65, 0.7), Haze: 0xC6D6E2, Zenith: 0xC6D6E2, HazeM: 1e6}
	list.Begin(display.Look(centre.Along(solid.Bearing(235, -15), -4*radius), 235, -15, 29, size, size), air)
	list.Add(display.Solid, display.Item{Mesh: mesh, Place: solid.InPlace})
	img := image.NewRGBA(image.Rect(0, 0, size, size))
	require.NoError(t, new(raster.Renderer).Draw(&list, img))
	keep(t, name, img)
	for i := 0; i < len(img.Pix); i += 4 {
		filled += event.Truth(img.Pix[i] != 0xC6 || img.Pix[i+2] != 0xE2) / size / size
	}
	return filled
}

func posed(figure *hanim.Figure, at float32, motions ...*hanim.Motion) *solid.Mesh {
	pose, skin := figure.NewPose(), &solid.Mesh{}
	for _, m := range motions {
		pose.Blend(m, at, 1)
	}
	pose.Settle()
	pose.Shape(skin)
	if hand := pose.Joint(hanim.RightHand); len(motions) > 1 {
		skin = new(solid.Mesh).Add(skin, solid.InPlace).Add(art.Rifle, pose.Places[hand].Times(solid.Placed(pose.Joints[hand].Centre, solid.Still, 1)))
	}
	return new(solid.Mesh).Add(skin, hanim.Stand(solid.Vec{}, 0))
}

func shared(t *testing.T, use models.Use, file string) models.Model {
	m, err := models.Swap{Use: use, File: file}.Load(func(name string) ([]byte, error) { return os.ReadFile(fixture.Shared(t, "data/"+name)) })
	require.NoError(t, err)
	return m
}

func TestEverySharedModelIsDrawn(t *testing.T) {
	ours, motions := art.NewWardrobe(models.Set{}, nil).Figures(&event.EntityCreated{Side: event.Blue})[0], hanim.OurMotions()
	jin, joe := shared(t, models.Body, "hanim/JinLOA1.x3d").Figure, shared(t, models.Body, "hanim/JoeKick.x3d").Figure
	captured, kick := shared(t, models.Motion, "hanim/KoreanCharacterMotionAnnexD01Jin.x3d").Motion, shared(t, models.Motion, "hanim/JoeKick.x3d").Motion
	meshes := map[string]*solid.Mesh{
		"jin": posed(jin, 0), "jin-walks": posed(jin, 0.05, motions[hanim.Walking]), "joe": posed(joe, 0), "joe-kicks": posed(joe, 0.45, kick),
		"jin-captured": posed(shared(t, models.Body, "hanim/KoreanCharacterMotionAnnexD01Jin.x3d").Figure, 0.3, captured),
		"joe-runs":     posed(joe, 0.1, motions[hanim.Running]), "ours-kicks": posed(ours, 0.45, kick),
		"ours-kneels": posed(ours, 1, shared(t, models.Motion, "hanim/LOA1_KneelAnimation.x3d").Motion),
	}
	for _, pattern := range []string{"stl/*.stl", "gltf/*.gl*"} {
		files, _ := filepath.Glob(filepath.Join(fixture.Shared(t, "data/models"), pattern))
		for _, file := range files {
			meshes[filepath.Base(file)] = shared(t, models.Prop, "models/"+filepath.Dir(pattern)+"/"+filepath.Base(file)).Mesh
		}
	}
	assert.Len(t, meshes, 8+7)
	for name, mesh := range meshes {
		assert.Greater(t, portrait(t, "shared-"+name, mesh), 0.05, name)
	}
}

func TestEveryMotionAndVehicleOfOursIsDrawnAboveTheGround(t *testing.T) {
	w := art.NewWardrobe(models.Set{}, nil)
	figure, packless := w.Figures(&event.EntityCreated{Side: event.Blue})[0], w.Figures(&event.EntityCreated{Side: event.Red})[0]
	for _, move := range slices.Sorted(maps.Keys(w.Motions)) {
		motions := []*hanim.Motion{w.Motions[move]}
		if motions[0].Partial {
			motions = []*hanim.Motion{w.Motions[hanim.Standing], w.Motions[hanim.Carrying], motions[0]}
		}
		for _, at := range []float32{0, 0.3, 0.6, 1} {
			assert.Greater(t, posed(packless, at, motions...).Min.Z, float32(-0.09), "%s at %g", move, at)
		}
		assert.Greater(t, portrait(t, "ours-"+string(move), posed(figure, 0.97, motions...)), 0.05, move)
	}
	for _, model := range craft.Models {
		hull := w.Vehicle(model, event.Blue, false).Hull
		assert.InDelta(t, model.TailM, -hull.Min.Y, 0.2, "%s is drawn as long as it is", model.Name)
		assert.Greater(t, portrait(t, "ours-"+model.Name, hull), 0.04, model.Name)
	}
}
