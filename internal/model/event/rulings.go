package event

// Weather records a change in it.
type Weather struct {
	VisibilityM float64 `json:"visibility,omitempty"`
	Cloud       float64 `json:"cloud,omitempty"`
	Rain        float64 `json:"rain,omitempty"`
	WindKnots   float64 `json:"wind_knots,omitempty"`
	WindFromDeg float64 `json:"wind_from,omitempty"`
}

// Jam records that a unit's radio, or with no unit a side's, fails for some seconds.
type Jam struct {
	Side  Side    `json:"side"`
	Unit  UnitID  `json:"unit"`
	Lasts float64 `json:"lasts"`
}

// Bookmark records that a moment was marked for the review.
type Bookmark struct {
	Text string `json:"text"`
}

// Type implements Body.
func (*Weather) Type() string { return "weather" }

// Type implements Body.
func (*Jam) Type() string { return "jam" }

// Type implements Body.
func (*Bookmark) Type() string { return "bookmark" }
