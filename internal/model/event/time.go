package event

import (
	"fmt"
	"math"
	"strings"
	"time"
)

// Tick counts steps of the game loop from H-hour.
type Tick int32

// The loop's rhythm.
const (
	Second        Tick = 30
	Minute             = 60 * Second
	TicksPerFrame Tick = 3
	// Never is a time long before the start, for things that have not happened.
	Never Tick = -1 << 29
	// Latest is the last time that a mission can reach.
	Latest = 100 * 60 * Minute
)

// Duration returns it as one.
func (t Tick) Duration() time.Duration {
	return time.Duration(t) * time.Second / time.Duration(Second)
}

// TickAt converts seconds to the nearest tick.
func TickAt(seconds float64) Tick { return Tick(math.Round(seconds * float64(Second))) }

// Seconds converts t to seconds, to the millisecond.
func (t Tick) Seconds() float64 { return math.Round(float64(t)*1000/float64(Second)) / 1000 }

// String gives "12:30" or "1:12:30".
func (t Tick) String() string {
	s := int(max(t, 0) / Second)
	if s >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", s/3600, s/60%60, s%60)
	}
	return fmt.Sprintf("%02d:%02d", s/60, s%60)
}

// Span words t as a length of time: "40 s" or "2:30".
func (t Tick) Span() string {
	if t < Minute {
		return fmt.Sprintf("%d s", t/Second)
	}
	return strings.TrimPrefix(t.String(), "0")
}
