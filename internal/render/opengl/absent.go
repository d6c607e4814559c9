//go:build !g3n

package opengl

import "hotwash/internal/render/drawlist"

// Built reports whether the program has this renderer.
const Built = false

// Open always fails, because the program was built without this renderer.
func Open() (drawlist.Renderer, error) { return nil, ErrNotBuilt }
