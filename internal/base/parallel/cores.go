package parallel

import (
	"context"
	"runtime"
)

type sparing struct{}

// Sparing returns a context whose work leaves a core free, such as for a window.
func Sparing(ctx context.Context) context.Context { return context.WithValue(ctx, sparing{}, true) }

// Cores returns how many goroutines should do a context's work at once.
func Cores(ctx context.Context) int {
	if ctx.Value(sparing{}) != nil {
		return max(1, runtime.GOMAXPROCS(0)-1)
	}
	return runtime.GOMAXPROCS(0)
}
