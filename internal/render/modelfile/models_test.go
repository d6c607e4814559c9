package modelfile

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/model/scenario"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/skeleton"
	"hotwash/internal/testkit"
)

func sharedFiles(t *testing.T) Opener {
	return func(name string) ([]byte, error) { return os.ReadFile(testkit.Shared(t, "data/"+name)) }
}

func load(t *testing.T, use scenario.ModelUse, file string) Model {
	m, err := Load(scenario.ModelSwap{Use: use, File: file}, sharedFiles(t))
	require.NoError(t, err)
	return m
}

// From data/models/SOURCES.md, whose 286 for the text donut leaves out two facets in capitals.
var sharedMeshes = map[string]int{
	"stl/20mm-xyz-cube.stl":    260,
	"stl/HalfDonut-ascii.stl":  288,
	"stl/HalfDonut-binary.stl": 288,
	"stl/Moon-ascii.stl":       116,
	"stl/Moon-binary.stl":      116,
	"gltf/OrientationTest.glb": 524,
	"gltf/Triangle.gltf":       1,
}

func TestEachSharedMeshHasItsTriangles(t *testing.T) {
	for file, count := range sharedMeshes {
		assert.Len(t, load(t, scenario.PropModel, "models/"+file).Mesh.Faces, count, file)
	}
	assert.Equal(t,
		[]geom3d.Vec{{}, geom3d.V(-1, 0, 0), geom3d.Z},
		load(t, scenario.PropModel, "models/gltf/Triangle.gltf").Mesh.Points,
		"y up becomes z up",
	)
}

func at(f *skeleton.Figure, m *skeleton.Motion, share float32, joint string) geom3d.Vec {
	pose := f.NewPose()
	pose.Blend(m, share, 1)
	pose.Settle()
	return pose.Centre(f.Joint(joint))
}

func TestOurFigureHasTheStandardsFirstLevelOfJoints(t *testing.T) {
	table, err := sharedFiles(t)("hanim/joints-loa1.csv")
	require.NoError(t, err)
	rows, err := csv.NewReader(strings.NewReader(string(table))).ReadAll()
	require.NoError(t, err)
	ours := skeleton.OurFigure(skeleton.Outfit{}, true)
	require.Len(t, ours.Joints, len(rows)-1)
	for _, row := range rows[1:] {
		assert.Equal(t, ours.Joint(row[1]), ours.Joints[ours.Joint(row[0])].Parent, row[0])
	}
}

func TestTheKneelTracksPlayOnOurFigure(t *testing.T) {
	ours := skeleton.OurFigure(skeleton.Outfit{}, true)
	kneel := load(t, scenario.MotionModel, "hanim/LOA1_KneelAnimation.x3d").Motion
	assert.InDelta(t, 2, kneel.Seconds, 1e-6)
	assert.Contains(t, kneel.Turns, "l_talocrural", "a version 1 name")
	assert.InDelta(t, 0.49, at(ours, kneel, 0, "r_knee").Y, 0.02)
	assert.InDelta(t, 0.06, at(ours, kneel, 1, "r_knee").Y, 0.05, "one knee comes to the ground")
	assert.InDelta(t, 0.44, at(ours, kneel, 0, skeleton.Root).Y-at(ours, kneel, 1, skeleton.Root).Y, 0.001)
}

func TestOurWalkPlaysOnJinAtHerOwnSize(t *testing.T) {
	jin := load(t, scenario.BodyModel, "hanim/JinLOA1.x3d").Figure
	walk := skeleton.OurMotions()[skeleton.Walking]
	require.Len(t, jin.Joints, 18)
	assert.True(t, jin.Rigid())
	assert.InDelta(t, 1.5, jin.Skin.Max.Y, 0.1, "her file says that she is 1.5 m tall")
	heel := at(jin, walk, 0.05, "l_talocrural")
	toeOff := at(jin, walk, 0.5, "l_talocrural")
	assert.InDelta(t,
		0.45*walk.StrideM*jin.Size,
		heel.Z-toeOff.Z,
		0.03,
		"her planted foot goes back as fast as she goes forward",
	)
	assert.InDelta(t, 3.939*0.0225, at(jin, walk, 0.27, "l_talocrural").Y, 0.03, "and stays on the ground")
}

func TestASkinFollowsItsJointsAndEachKindOfMotionIsRead(t *testing.T) {
	joe := load(t, scenario.BodyModel, "hanim/JoeKick.x3d").Figure
	kick := load(t, scenario.MotionModel, "hanim/JoeKick.x3d").Motion
	require.Len(t, joe.Joints, 94)
	assert.False(t, joe.Rigid())
	assert.InDelta(t, 3.73, kick.Seconds, 1e-5)
	pose := joe.NewPose()
	skin := &geom3d.Mesh{}
	pose.Turns[joe.Joint("l_hip")] = geom3d.About(geom3d.X, -90)
	pose.Settle()
	pose.Shape(skin)
	assert.InDelta(t, 0.92, skin.Max.Z, 0.03, "his leg is straight out in front")
	assert.Equal(t, joe.Skin.Points[0], skin.Points[0], "and the top of his head has not moved")

	captured := load(t, scenario.MotionModel, "hanim/KoreanCharacterMotionAnnexD01Jin.x3d").Motion
	assert.Len(t, captured.Turns["l_hip"].Keys, 392)
	assert.Len(t, captured.Turns, 15, "eighteen, less the three that are IGNORED")
}

func TestABadModelIsRefusedWithItsFileAndCause(t *testing.T) {
	humanoid := func(inside string) string {
		return `<X3D><Scene><HAnimHumanoid><HAnimJoint DEF="j" name="HumanoidRoot">` + inside + `</HAnimJoint></HAnimHumanoid></Scene></X3D>`
	}
	bomb := `<Group DEF="g0"/>`
	for i := range 40 {
		bomb += fmt.Sprintf(`<Group DEF="g%d"><Group USE="g%d"/><Group USE="g%[2]d"/></Group>`, i+1, i)
	}
	scene := func(rest string) string { return `{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],` + rest + `}` }
	for _, c := range []struct {
		use              scenario.ModelUse
		file, text, want string
	}{
		{scenario.BodyModel, "a.x3d", humanoid("")[:70], "a.x3d: line 1: it is cut short"},
		{scenario.BodyModel, "a.x3d", humanoid(`<HAnimJoint USE="j"/>`), "cyclic"},
		{scenario.BodyModel, "a.x3d", humanoid(bomb), "more than 200000 nodes"},
		{scenario.BodyModel, "a.x3d", strings.Repeat("<X3D>", 5000), "nested more than 200 deep"},
		{
			scenario.BodyModel,
			"a.x3d",
			humanoid(`<Inline url='"http://example.invalid/a.x3d"'/>`),
			"must be whole in one file",
		},
		{
			scenario.BodyModel,
			"a.x3d",
			`<!DOCTYPE X3D [<!ENTITY e SYSTEM "other.txt">]>` + humanoid("&e;"),
			"invalid character entity",
		},
		{
			scenario.BodyModel,
			"a.x3d",
			humanoid(`<Shape><IndexedFaceSet coordIndex="0 1 7"><Coordinate point="0 0 0 1 1 1"/></IndexedFaceSet></Shape>`),
			"only 2 points",
		},
		{scenario.BodyModel, "a.x3d", humanoid(`<Transform scale="1 NaN 1"/>`), `scale has "NaN"`},
		{scenario.BodyModel, "a.x3d", humanoid(""), "no triangles"},
		{scenario.BodyModel, "a.stl", "", "must be an H-Anim file"},
		{scenario.MotionModel, "a.x3d", humanoid(""), "no HAnimMotion"},
		{
			scenario.MotionModel,
			"a.x3d",
			humanoid(`<HAnimMotion joints="l_hip" channels="3 Xrotation Yrotation Zrotation" values="1 2"/>`),
			"groups of 3",
		},
		{scenario.PropModel, "a.obj", "", "must end in .stl, .gltf or .glb"},
		{
			scenario.PropModel,
			"a.stl",
			"solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\n",
			"line 4: it is cut short",
		},
		{
			scenario.PropModel,
			"a.stl",
			strings.Repeat("\x00", 80) + "\xff\xff\xff\xff",
			"promises 4294967295 triangles and holds 0",
		},
		{
			scenario.PropModel,
			"a.stl",
			strings.Repeat("\x00", 80) + "\xa1\x86\x01\x00" + strings.Repeat("\x00", 50*100_001),
			"more than 100000 triangles",
		},
		{scenario.PropModel, "a.gltf", scene(`"nodes":[{"children":[1]},{"children":[0]}]`), "cyclic"},
		{scenario.PropModel, "a.gltf", scene(`"nodes":[{"mesh":4}]`), "damaged"},
		{
			scenario.PropModel,
			"a.gltf",
			scene(`"nodes":[{}],"buffers":[{"uri":"http://example.invalid/a.bin","byteLength":4}]`),
			"refers to the address",
		},
		{
			scenario.PropModel,
			"a.gltf",
			scene(`"nodes":[{}],"buffers":[{"uri":"../a.bin","byteLength":4}]`),
			"outside its own folder",
		},
		{
			scenario.PropModel,
			"a.gltf",
			scene(`"nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"accessors":[{"componentType":5126,"type":"VEC3","count":2000000000}]`),
			"more than 100000",
		},
		{scenario.PropModel, "a.glb", "glTF\x02\x00\x00\x00\xff\xff\xff\xff\xf0\xff\xff\x7fJSON{}", "cut short"},
	} {
		_, err := Load(
			scenario.ModelSwap{Use: c.use, File: c.file},
			scenario.ModelSet{Files: map[string][]byte{c.file: []byte(c.text)}}.Open,
		)
		require.ErrorContains(t, err, c.want)
		assert.ErrorContains(t, err, c.file+": ")
	}
}

func TestASharedFileThatIsCutIsRefusedAndOneThatIsDamagedBreaksNothing(t *testing.T) {
	swaps := []scenario.ModelSwap{
		{Use: scenario.BodyModel, File: "hanim/JoeKick.x3d"},
		{Use: scenario.MotionModel, File: "hanim/LOA1_KneelAnimation.x3d"},
	}
	for file := range sharedMeshes {
		swaps = append(swaps, scenario.ModelSwap{Use: scenario.PropModel, File: "models/" + file})
	}
	for _, swap := range swaps {
		r := rand.New(rand.NewPCG(1, 1))
		altered := func(change func([]byte) []byte) error {
			_, err := Load(swap, func(name string) ([]byte, error) {
				data, err := sharedFiles(t)(name)
				if name == swap.File {
					data = change(slices.Clone(data))
				}
				return data, err
			})
			return err
		}
		for range 25 {
			require.Error(t, altered(func(b []byte) []byte { return b[:r.IntN(len(b)-40)] }), swap.File)
			assert.NotPanics(t, func() {
				_ = altered(func(b []byte) []byte {
					b[r.IntN(len(b))] = "9-0 \"\xff"[r.IntN(6)]
					return b
				})
			})
		}
	}
}

func TestGLTFHasStripsFansEitherKindOfBufferAndExtensionsForLooks(t *testing.T) {
	var square bytes.Buffer
	require.NoError(t, binary.Write(&square, binary.LittleEndian, []float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}))
	read := func(mode int, mediaType, extension string) (*geom3d.Mesh, error) {
		const model = `{"asset":{"version":"2.0"},"extensionsRequired":[%s],"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
			"meshes":[{"primitives":[{"attributes":{"POSITION":0},"mode":%d}]}],
			"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"}],
			"bufferViews":[{"buffer":0,"byteLength":48}],
			"buffers":[{"byteLength":48,"uri":"data:application/%s;base64,%s"}]}`
		data := base64.StdEncoding.EncodeToString(square.Bytes())
		return readGLTF(fmt.Appendf(nil, model, extension, mode, mediaType, data), nil)
	}
	const strip, fan = 5, 6

	m, err := read(strip, "gltf-buffer", `"KHR_texture_transform"`)
	require.NoError(t, err)
	assert.Equal(t, []geom3d.Face{
		{A: 0, B: 1, C: 2, Colour: defaultColour},
		{A: 2, B: 1, C: 3, Colour: defaultColour},
	}, m.Faces)
	m, err = read(fan, "octet-stream", `"EXT_texture_webp"`)
	require.NoError(t, err)
	assert.Equal(t, []geom3d.Face{
		{A: 0, B: 1, C: 2, Colour: defaultColour},
		{A: 0, B: 2, C: 3, Colour: defaultColour},
	}, m.Faces)

	_, err = read(fan, "octet-stream", `"KHR_draco_mesh_compression"`)
	require.ErrorContains(t, err, "export it without compression")
	_, err = read(fan, "octet-stream", `"EXT_mesh_gpu_instancing"`)
	assert.ErrorContains(t, err, "EXT_mesh_gpu_instancing, which Hotwash does not read")
}
