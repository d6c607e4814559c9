// Package drawlist is the display list: all that a renderer needs to draw one picture in three dimensions.
package drawlist

import (
	"image"

	"hotwash/internal/render/geom3d"
)

// Renderer draws display lists. It serves one goroutine.
type Renderer interface {
	// Draw fills a picture of the camera's size.
	Draw(list *List, into *image.RGBA) error
}

// Layer says how an item is drawn. Layers are drawn in order, and all are hidden by whatever is nearer.
type Layer int

// The layers.
const (
	// Ground is the terrain.
	Ground Layer = iota
	// Decal lies on the ground. A later one covers an earlier.
	Decal
	// Shadow darkens the ground and its decals. Shadows that overlap darken it only once.
	Shadow
	// Solid is everything that stands.
	Solid
	// Veil is translucent, and does not hide what is behind it.
	Veil
	// Layers is the number of layers.
	Layers
)

// DepthScale returns the factor by which a layer's distances are multiplied for the depth test. It moves decals and
// shadows toward the camera, so that the ground that they lie on does not hide them.
func (l Layer) DepthScale() float32 {
	if l == Decal || l == Shadow {
		return 0.9
	}
	return 1
}

// Lighting says what light falls on an item.
type Lighting uint8

// The kinds of lighting.
const (
	Outdoors Lighting = iota
	Indoors
	// Glowing keeps its own colour, and in the Veil layer is not dimmed by haze either.
	Glowing
)

// Item is a mesh, with the transform that places it on the map.
type Item struct {
	Mesh     *geom3d.Mesh
	Place    geom3d.Matrix
	Lighting Lighting
	// Opacity runs from 0 to 1, and counts only in the Veil layer.
	Opacity float32
}

// List is one picture.
type List struct {
	Camera Camera
	Air    Air
	Items  [Layers][]Item
}

// Begin empties the list for a new picture.
func (l *List) Begin(c Camera, air Air) {
	l.Camera = c
	l.Air = air
	for i := range l.Items {
		l.Items[i] = l.Items[i][:0]
	}
}

// Add adds an item, unless it is out of view.
func (l *List) Add(layer Layer, item Item) {
	centre, radius := item.Mesh.Sphere()
	if len(item.Mesh.Faces) > 0 && l.Camera.Sees(item.Place.Of(centre), radius*item.Place.Stretch()) {
		l.Items[layer] = append(l.Items[layer], item)
	}
}

// Faces counts the triangles.
func (l *List) Faces() (n int) {
	for _, items := range l.Items {
		for i := range items {
			n += len(items[i].Mesh.Faces)
		}
	}
	return n
}
