//go:build !g3n

package gpu

import "hotwash/internal/scene/display"

// Built reports whether the program has this renderer.
const Built = false

// Open fails, since the program was built without it.
func Open() (display.Renderer, error) { return nil, ErrNotBuilt }
