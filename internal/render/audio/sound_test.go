package audio

import (
	"encoding/binary"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/script/luacatalog"
)

// listen returns each ear's energy over the next seconds, and when the first sound came.
func listen(t *testing.T, m *Mixer, seconds float64) (ears [2]float64, firstS float64) {
	stream := make([]byte, 8*int(seconds*Rate))
	_, err := m.Read(stream)
	require.NoError(t, err)
	for i := len(stream)/4 - 1; i >= 0; i-- {
		sample := float64(math.Float32frombits(binary.LittleEndian.Uint32(stream[4*i:])))
		ears[i%2] += sample * sample
		if sample != 0 {
			firstS = float64(i/2) / Rate
		}
		require.Less(t, math.Abs(sample), 1.0)
	}
	return ears, firstS
}

func hearing(volume, headingDeg float64, frame *event.Frame, bodies ...event.Body) *Mixer {
	var events []event.Event
	for _, body := range bodies {
		events = append(events, event.Event{Tick: 1, Body: body})
	}
	m := &Mixer{}
	m.SetVolume(volume)
	frame.Tick = 3
	m.Hear(facts.New(luacatalog.BuiltIn(), events), 0, frame, Ears{HeadingDeg: headingDeg})
	return m
}

func TestAShotComesFromItsSideLaterAndFainterWithDistance(t *testing.T) {
	shot := func(eastM, headingDeg, volume float64) ([2]float64, float64) {
		return listen(t,
			hearing(
				volume,
				headingDeg,
				&event.Frame{},
				&event.Fire{Weapon: "rifle", From: event.Location{Vec3: geom.V(eastM, 0).At(0)}},
			),
			2,
		)
	}
	near, nearS := shot(10, 0, 1)
	far, farS := shot(353, 0, 1)
	turned, _ := shot(10, 180, 1)
	muted, _ := shot(10, 0, 0)
	assert.Greater(t, near[1], 4*near[0])
	assert.Greater(t, turned[0], 4*turned[1])
	assert.Less(t, far[1], near[1]/50)
	assert.InDelta(t, 1, farS-nearS, 0.01, "sound goes 343 m in a second")
	assert.Zero(t, muted)
}

func TestARotorBeatsUntilItIsNoLongerHeardOfAndTheRadioClicks(t *testing.T) {
	m := hearing(
		1,
		0,
		&event.Frame{Poses: []event.Pose{{Entity: 1, Rotor: 10}}},
		&event.EntityCreated{Entity: 1, Kind: "helicopter", Role: "transport"},
	)
	beating, _ := listen(t, m, 0.5)
	after, _ := listen(t, m, 0.5)
	assert.Greater(t, beating[0], 10.0)
	assert.Zero(t, after)
	click, _ := listen(t, hearing(1, 0, &event.Frame{}, &event.Radio{Side: event.Blue}), 0.5)
	theirs, _ := listen(t, hearing(1, 0, &event.Frame{}, &event.Radio{Side: event.Red}), 0.5)
	assert.Positive(t, click[0])
	assert.Zero(t, theirs)
}
