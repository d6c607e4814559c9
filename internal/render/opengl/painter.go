//go:build g3n

package opengl

import (
	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/math32"

	"hotwash/internal/render/drawlist"
	"hotwash/internal/render/geom3d"
)

// Each corner of a triangle is eight floats: its position in the camera's axes, its colour, its alpha, and how much
// haze affects it. The ground's alpha is how much a shadow darkens it. Drawing a shadow sets that alpha to zero, so
// shadows that overlap darken the ground only once.
const (
	cornerFloats = 8
	vertexShader = `#version 330 core
in vec3 VertexPosition;
in vec3 VertexColor;
in vec2 VertexTexcoord;
uniform vec3 Lens; // the slopes of the picture's sides, and the nearest that anything is drawn
out vec4 colour;
out float ahead;
void main() {
	vec3 p = VertexPosition;
	colour = vec4(VertexColor, VertexTexcoord.x);
	ahead = p.z * VertexTexcoord.y;
	gl_Position = vec4(p.x / Lens.x, -p.y / Lens.y, p.z - 2 * Lens.z, p.z);
}`
	fragmentShader = `#version 330 core
in vec4 colour;
in float ahead;
uniform vec4 Haze;
out vec4 pixel;
void main() { pixel = vec4(mix(Haze.rgb, colour.rgb, exp(-ahead / Haze.a)), colour.a); }`
)

// painter batches each layer into one buffer, and draws that.
type painter struct {
	gl       *gls.GLS
	program  *gls.Program
	geometry *geometry.Geometry
	buffer   *gls.VBO
	corners  math32.ArrayF32
	placed   []geom3d.Vec
}

func newPainter() (*painter, error) {
	gl, err := gls.New()
	if err != nil {
		return nil, err
	}
	p := &painter{gl: gl, program: gl.NewProgram(), geometry: geometry.NewGeometry()}
	p.buffer = gls.NewVBO(nil).AddAttrib(gls.VertexPosition).AddAttrib(gls.VertexColor).AddAttrib(gls.VertexTexcoord)
	p.buffer.SetUsage(gls.STREAM_DRAW)
	p.geometry.AddVBO(p.buffer)
	p.program.AddShader(gls.VERTEX_SHADER, vertexShader)
	p.program.AddShader(gls.FRAGMENT_SHADER, fragmentShader)
	return p, p.program.Build()
}

func (p *painter) paint(list *drawlist.List) {
	gl := p.gl
	haze := list.Air.Haze.Parts()
	x, y := list.Camera.Slopes()
	gl.UseProgram(p.program)
	gl.Uniform3f(p.program.GetUniformLocation("Lens"), x, y, drawlist.NearM)
	gl.Uniform4f(p.program.GetUniformLocation("Haze"), haze.X, haze.Y, haze.Z, list.Air.HazeM)
	gl.Viewport(0, 0, int32(list.Camera.Width), int32(list.Camera.Height))
	gl.Disable(gls.CULL_FACE)
	gl.DepthMask(true)
	gl.Clear(gls.DEPTH_BUFFER_BIT)
	p.addSky(list)
	p.flush(drawlist.Decal)
	for layer, items := range list.Items {
		for i := range items {
			p.addItem(list, drawlist.Layer(layer), &items[i])
		}
		p.flush(drawlist.Layer(layer))
	}
}

func (p *painter) add(at geom3d.Vec, col geom3d.Colour, alpha, hazy float32) {
	c := col.Parts()
	p.corners = append(p.corners, at.X, at.Y, at.Z, c.X, c.Y, c.Z, alpha, hazy)
}

func (p *painter) addSky(list *drawlist.List) {
	const bandRows = 8
	c := &list.Camera
	x, y := c.Slopes()
	for row := 0; row < c.Height; row += bandRows {
		for _, corner := range [...][2]int{{-1, 0}, {1, 0}, {1, 1}, {-1, 0}, {1, 1}, {-1, 1}} {
			at := row + bandRows*corner[1]
			p.add(geom3d.V(x*float32(corner[0]), float32(at)/c.Focal-y, 1), list.Air.Sky(c, at), 0, 0)
		}
	}
}

func (p *painter) addItem(list *drawlist.List, layer drawlist.Layer, item *drawlist.Item) {
	cam := &list.Camera
	depthScale := layer.DepthScale()
	alpha := list.Air.Shade()
	hazy := float32(1)
	if layer == drawlist.Veil {
		alpha = item.Opacity
		if item.Lighting == drawlist.Glowing {
			hazy = 0
		}
	}
	p.placed = p.placed[:0]
	for _, point := range item.Mesh.Points {
		p.placed = append(p.placed, item.Place.Of(point).Sub(cam.Eye))
	}
	for _, f := range item.Mesh.Faces {
		corners := [...]geom3d.Vec{p.placed[f.A], p.placed[f.B], p.placed[f.C]}
		normal := geom3d.Normal(corners[:]...).Unit()
		if normal.Dot(corners[0]) >= 0 {
			if !item.Mesh.TwoSided {
				continue
			}
			normal = normal.Scale(-1)
		}
		var col geom3d.Colour
		if layer != drawlist.Shadow {
			col = list.Air.Lit(f.Colour, normal, item.Lighting)
		}
		for _, corner := range corners {
			p.add(cam.ToCamera(corner).Scale(depthScale), col, alpha, hazy/depthScale)
		}
	}
}

// flush draws the corners that have been added, with the depth and blending settings of a layer.
func (p *painter) flush(layer drawlist.Layer) {
	gl := p.gl
	gl.DepthMask(layer == drawlist.Ground || layer == drawlist.Solid)
	gl.Enable(gls.BLEND)
	switch layer {
	case drawlist.Shadow:
		gl.BlendFuncSeparate(gls.DST_ALPHA, gls.ONE_MINUS_DST_ALPHA, gls.ZERO, gls.ZERO)
	case drawlist.Veil:
		gl.BlendFuncSeparate(gls.SRC_ALPHA, gls.ONE_MINUS_SRC_ALPHA, gls.ZERO, gls.ONE)
	default:
		gl.Disable(gls.BLEND)
	}
	if len(p.corners) > 0 {
		p.buffer.SetBuffer(p.corners)
		p.geometry.RenderSetup(gl)
		gl.DrawArrays(gls.TRIANGLES, 0, int32(len(p.corners)/cornerFloats))
	}
	p.corners = p.corners[:0]
}
