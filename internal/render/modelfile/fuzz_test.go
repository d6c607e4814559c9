package modelfile

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"hotwash/internal/model/scenario"
)

func FuzzLoad(f *testing.F) {
	f.Add(
		[]byte(
			`<X3D><Scene><HAnimHumanoid name="h"><HAnimJoint DEF="r" name="humanoid_root" center="0 1 0" containerField="skeleton"><HAnimSegment name="s"><Transform scale="1 2 1"><Shape>
		<IndexedFaceSet coordIndex="0 1 2 -1"><Coordinate point="0 0 0 1 0 0 0 1 0"/></IndexedFaceSet></Shape><Shape><Box size="1 1 1"/></Shape></Transform></HAnimSegment></HAnimJoint></HAnimHumanoid>
		<TimeSensor DEF="t" cycleInterval="1"/><OrientationInterpolator DEF="o" key="0 1" keyValue="1 0 0 0 1 0 0 1"/>
		<ROUTE fromNode="t" fromField="fraction_changed" toNode="o" toField="set_fraction"/><ROUTE fromNode="o" fromField="value_changed" toNode="r" toField="set_rotation"/></Scene></X3D>`,
		),
	)
	f.Add(
		[]byte(
			`{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
		"buffers":[{"uri":"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA","byteLength":36}],
		"bufferViews":[{"buffer":0,"byteLength":36}],"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}]}`,
		),
	)
	f.Fuzz(func(t *testing.T, data []byte) {
		cases := []scenario.ModelSwap{
			{Use: scenario.BodyModel, File: "f.x3d"},
			{Use: scenario.MotionModel, File: "f.x3d"},
			{Use: scenario.PropModel, File: "f.gltf"},
		}
		for _, s := range cases {
			m, err := Load(s, func(string) ([]byte, error) { return data, nil })
			if err == nil && m.Mesh != nil {
				assert.LessOrEqual(t, len(m.Mesh.Faces), MaxFaces)
			}
		}
	})
}
