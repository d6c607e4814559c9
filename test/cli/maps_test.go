package cli

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/testkit"
	"hotwash/internal/testkit/program"
)

// newMissionOn starts a mission beside a map's file, runs it, and returns its recording.
func newMissionOn(t *testing.T, ground string) (recording string) {
	mission := filepath.Join(filepath.Dir(ground), "mission.lua")
	recording = filepath.Join(filepath.Dir(ground), "run.mcap")
	program.Start(t, "new", mission, "--map", ground).Output()
	summary, _ := program.Run(t, nil, mission, "--out", recording)
	assert.Equal(t, "success", summary.Outcome)
	return recording
}

func TestANewMissionIsWonOnEachPieceOfRealCountry(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	data := testkit.Shared(t, "data/osm") + "/"
	for _, args := range []string{
		"rural/by-east.osm.gz",
		"rural/de-krautsand.osm.gz --bbox 9.38,53.74,9.44,53.77",
		"rural/de-north-bayreuth.osm.gz --bbox 11.50,49.98,11.584,50.034 " +
			"--elevation elevation/N49E011.hgt.zip --elevation elevation/N50E011.hgt.zip",
	} {
		ground := filepath.Join(t.TempDir(), "country.lua")
		command := []string{"map", "import", "--out", ground}
		for word := range strings.FieldsSeq(args) {
			if strings.Contains(word, "/") {
				word = data + word
			}
			command = append(command, word)
		}
		program.Start(t, command...).Output()
		newMissionOn(t, ground)
	}
}

func TestANewMissionNeedsNoBuilding(t *testing.T) {
	t.Parallel()
	const moor = `map "Moor" { size = { 600, 500 }, water { { 200, 150 }, { 400, 150 }, { 400, 350 }, { 200, 350 } } }`
	newMissionOn(t, testkit.File(t, "moor.lua", moor))
}

func TestTheManualsMapIsDrawnInEachStyleAndExported(t *testing.T) {
	t.Parallel()
	recording := newMissionOn(t, testkit.File(t, "ford.lua", codeBlocks(t, "maps.md", "lua")[0]))
	draw := func(flags ...string) image.Image {
		path := filepath.Join(t.TempDir(), "map.png")
		program.Start(t, append([]string{"picture", recording, "--at", "0s", "--out", path}, flags...)...).Output()
		file, err := os.Open(path)
		require.NoError(t, err)
		defer func() { require.NoError(t, file.Close()) }()
		picture, err := png.Decode(file)
		require.NoError(t, err)
		return picture
	}
	// The map is 600 by 400 m, and fills the 956 rows beneath the picture's title.
	redAt := func(picture image.Image, x, y float64) int {
		const pxPerM = 956.0 / 400
		red, _, _, _ := picture.At(int(800+(x-300)*pxPerM), int(1000-y*pxPerM)).RGBA()
		return int(red >> 8)
	}

	dark := draw()
	assert.Greater(t, redAt(draw("--paper"), 200, 60), redAt(dark, 200, 60)+120)
	wheels := draw("--going", "wheels")
	assert.Greater(t, redAt(wheels, 410, 50), redAt(dark, 410, 50)+40, "the wood bars them")
	assert.Equal(t, redAt(dark, 200, 60), redAt(wheels, 200, 60), "open ground does not")
	deadGround := draw("--dead-ground", "250 60")
	assert.Greater(t, redAt(deadGround, 200, 60), redAt(dark, 200, 60))
	assert.Less(t, redAt(deadGround, 20, 380), redAt(dark, 20, 380), "behind the hill")

	const hedgeGreen = `diffuseColor="0.251 0.408 0.22"`
	assert.Contains(t, program.Start(t, "export", recording, "--format", "x3d").Output(), hedgeGreen)
}
