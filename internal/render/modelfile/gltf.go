package modelfile

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"hotwash/internal/render/geom3d"
)

// gltfReader gathers a document's default scene into one mesh.
type gltfReader struct {
	*gltf.Document
	mesh geom3d.Mesh
	seen map[int]bool
}

func readGLTF(data []byte, open Opener) (m *geom3d.Mesh, err error) {
	defer func() { // the library trusts the indexes and offsets in a file
		if recover() != nil {
			m = nil
			err = errors.New("it is damaged: it points past the end of its own data")
		}
	}()
	r := &gltfReader{Document: &gltf.Document{}, mesh: geom3d.Mesh{TwoSided: true}, seen: map[int]bool{}}
	if err := r.decode(data, open); err != nil {
		return nil, err
	}
	if len(r.Scenes) == 0 {
		return nil, errors.New("it has no scene")
	}
	scene := r.Scenes[0]
	if r.Scene != nil {
		scene = r.Scenes[*r.Scene]
	}
	upright := geom3d.Axes(geom3d.X.Scale(-1), geom3d.Z, geom3d.Y, geom3d.Vec{}) // glTF has y up and z forward
	return &r.mesh, r.addNodes(scene.Nodes, upright)
}

var errCutShort = errors.New("it is cut short")

// checkGLB makes sure that no chunk of a binary file claims more than the file holds, since the decoder would allocate
// that much.
func checkGLB(data []byte) error {
	const (
		fileHeader  = 12
		chunkHeader = 8
	)
	for at := fileHeader; bytes.HasPrefix(data, []byte("glTF")) && at != len(data); {
		if at+chunkHeader > len(data) {
			return errCutShort
		}
		at += chunkHeader + int(binary.LittleEndian.Uint32(data[at:]))
	}
	return nil
}

func (r *gltfReader) decode(data []byte, open Opener) error {
	if err := checkGLB(data); err != nil {
		return err
	}
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	// The specification gives an embedded buffer either of two types, and the library knows one.
	if !bytes.HasPrefix(data, []byte("glTF")) {
		data = bytes.ReplaceAll(data, []byte("data:application/gltf-buffer;"), []byte("data:application/octet-stream;"))
	}
	err := gltf.NewDecoder(bytes.NewReader(data)).Decode(r.Document)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF):
		return errCutShort
	case errors.As(err, new(*json.SyntaxError)):
		return fmt.Errorf("it is not glTF: %w", err)
	case err != nil && strings.Contains(err.Error(), "buffer.uri"):
		return fmt.Errorf("it refers to a file outside its own folder (%w)", err)
	case err != nil:
		return err
	}
	if err := checkExtensions(r.ExtensionsRequired); err != nil {
		return err
	}
	for _, b := range r.Buffers {
		var err error
		if b.Data == nil && strings.Contains(b.URI, ":") {
			return fmt.Errorf("it refers to the address %.80q", b.URI)
		}
		if b.Data == nil {
			b.Data, err = open(b.URI)
		}
		if err == nil && len(b.Data) < b.ByteLength {
			err = errCutShort
		}
		if err != nil {
			return fmt.Errorf("its buffer %.80s: %w", b.URI, err)
		}
	}
	return nil
}

// appearanceOnly matches the extensions that change only a model's textures, materials or lights. They are safe to
// ignore, because only the model's shape and its plain colours are read.
var appearanceOnly = regexp.MustCompile(`^[A-Z]+_(texture|materials|lights)_`)

func checkExtensions(required []string) error {
	for _, name := range required {
		switch {
		case appearanceOnly.MatchString(name):
		case strings.Contains(name, "compression") || strings.Contains(name, "quantization"):
			return fmt.Errorf("it needs the extension %.80s; export it without compression", name)
		default:
			return fmt.Errorf("it needs the extension %.80s, which Hotwash does not read; export it without that", name)
		}
	}
	return nil
}

func (r *gltfReader) addNodes(nodes []int, parent geom3d.Matrix) error {
	const maxNodes = 10_000
	for _, i := range nodes {
		if r.seen[i] {
			return fmt.Errorf("node %d is reached twice, so the model is cyclic", i)
		}
		r.seen[i] = true
		if len(r.seen) > maxNodes {
			return fmt.Errorf("it has more than %d nodes", maxNodes)
		}
		n := r.Nodes[i]
		place := parent.Times(placeOf(n))
		for p := 0; n.Mesh != nil && p < len(r.Meshes[*n.Mesh].Primitives); p++ {
			if err := r.addPrimitive(r.Meshes[*n.Mesh].Primitives[p], place); err != nil {
				return err
			}
		}
		if err := r.addNodes(n.Children, place); err != nil {
			return err
		}
	}
	return nil
}

func placeOf(n *gltf.Node) (m geom3d.Matrix) {
	for i, number := range n.MatrixOrDefault() {
		m[i] = float32(number)
	}
	vec := func(p [3]float64) geom3d.Vec { return geom3d.V(float32(p[0]), float32(p[1]), float32(p[2])) }
	q := n.RotationOrDefault()
	turn := geom3d.Turn{X: float32(q[0]), Y: float32(q[1]), Z: float32(q[2]), W: float32(q[3])}
	return m.Times(geom3d.Stretched(vec(n.Translation), turn, vec(n.ScaleOrDefault())))
}

func (r *gltfReader) addPrimitive(p *gltf.Primitive, place geom3d.Matrix) error {
	positions, placed := p.Attributes[gltf.POSITION]
	hasFaces := p.Mode == gltf.PrimitiveTriangles || p.Mode == gltf.PrimitiveTriangleStrip ||
		p.Mode == gltf.PrimitiveTriangleFan
	if !placed || !hasFaces {
		return nil
	}
	count := r.Accessors[positions].Count
	if p.Indices != nil {
		count = r.Accessors[*p.Indices].Count
	}
	if p.Mode == gltf.PrimitiveTriangles {
		count /= 3
	}
	if count > MaxFaces-len(r.mesh.Faces) || r.Accessors[positions].Count > maxPoints-len(r.mesh.Points) {
		return errTooLarge
	}
	points, err := modeler.ReadPosition(r.Document, r.Accessors[positions], nil)
	var indices []uint32
	if err == nil && p.Indices != nil {
		indices, err = modeler.ReadIndices(r.Document, r.Accessors[*p.Indices], nil)
	}
	if err != nil {
		return fmt.Errorf("it is damaged: %w", err)
	}
	first := int32(len(r.mesh.Points))
	col := r.colourOf(p)
	for i, point := range points {
		r.mesh.Put(place.Of(geom3d.V(point[0], point[1], point[2])))
		if p.Indices == nil {
			indices = append(indices, uint32(i))
		}
	}
	for indices = asTriangles(p.Mode, indices); len(indices) >= 3; indices = indices[3:] {
		if int(max(indices[0], indices[1], indices[2])) >= len(points) {
			return errors.New("it is damaged: a triangle has a corner that is not among its points")
		}
		r.mesh.Faces = append(r.mesh.Faces, geom3d.Face{
			A:      first + int32(indices[0]),
			B:      first + int32(indices[1]),
			C:      first + int32(indices[2]),
			Colour: col,
		})
	}
	return nil
}

// asTriangles returns the corners of a strip or a fan, three to each triangle.
func asTriangles(mode gltf.PrimitiveMode, indices []uint32) []uint32 {
	if mode == gltf.PrimitiveTriangles {
		return indices
	}
	var corners []uint32
	for i := 2; i < len(indices); i++ {
		switch {
		case mode == gltf.PrimitiveTriangleFan:
			corners = append(corners, indices[0], indices[i-1], indices[i])
		case i%2 == 0:
			corners = append(corners, indices[i-2], indices[i-1], indices[i])
		default:
			corners = append(corners, indices[i-1], indices[i-2], indices[i])
		}
	}
	return corners
}

func (r *gltfReader) colourOf(p *gltf.Primitive) geom3d.Colour {
	if p.Material == nil || r.Materials[*p.Material].PBRMetallicRoughness == nil {
		return defaultColour
	}
	linear := r.Materials[*p.Material].PBRMetallicRoughness.BaseColorFactorOrDefault()
	gammaEncoded := func(i int) float32 { return float32(math.Pow(max(0, linear[i]), 1/2.2)) }
	return geom3d.RGB(geom3d.V(gammaEncoded(0), gammaEncoded(1), gammaEncoded(2)))
}
