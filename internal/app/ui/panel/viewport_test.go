package panel

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestTheResolutionFallsToKeepThirtyFramesASecondAndComesBack(t *testing.T) {
	g := governor{share: 1}
	timings := &Timings{}
	// settle plays frames on a machine whose renderer takes so long at full size, beside 15 ms of other work.
	settle := func(full time.Duration) (share float64) {
		for range 200 {
			share = g.resolution(timings)
			g.drawing = time.Duration(float64(full) * share * share)
			timings.EndFrame(15*time.Millisecond + g.drawing)
		}
		return share
	}
	assert.InDelta(t, 1, settle(10*time.Millisecond), 0)
	assert.Less(t, settle(17*time.Millisecond), 1.0, "it acts at 31 frames a second")
	assert.Greater(t, settle(50*time.Millisecond), 0.4)
	assert.Less(t, timings.Frame, time.Second/30)
	assert.InDelta(t, 1, settle(5*time.Millisecond), 0)
}
