//go:build !g3n

package opengl

import "hotwash/internal/render/drawlist"

// Built reports whether the program has this renderer.
const Built = false

// Open fails, since the program was built without it.
func Open() (drawlist.Renderer, error) { return nil, ErrNotBuilt }
