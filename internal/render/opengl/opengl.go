// Package opengl is the renderer for machines with a graphics card. It draws with
// g3n, which needs cgo, so it is in the program only with -tags g3n.
package opengl

import "errors"

// ErrNotBuilt is the error of a program that was built without this renderer.
var ErrNotBuilt = errors.New("this Hotwash was built without g3n; build it with: go build -tags g3n")
