package event

import "hotwash/internal/base/geom"

// Sea describes the waves. As an event, it records that they begin to change to these.
type Sea struct {
	// HeightM is the significant height, PeriodS the modal period, and FromDeg where they come from.
	HeightM float64 `json:"height"`
	PeriodS float64 `json:"period"`
	FromDeg float64 `json:"from"`
	// Spectrum is empty if Waves lists them one by one.
	Spectrum Spectrum `json:"spectrum,omitempty"`
	// SpreadDeg is how far to either side of FromDeg any wave comes from. It is zero for a long-crested sea.
	SpreadDeg float64 `json:"spread,omitempty"`
	Waves     []Wave  `json:"waves,omitempty"`
}

// Spectrum is the way in which a sea's energy is shared among its frequencies.
type Spectrum string

// The spectra.
const (
	Bretschneider Spectrum = "bretschneider"
	JONSWAP       Spectrum = "jonswap"
)

// Wave is one regular wave. At the map's origin it stands at Amplitude cos(Frequency t + Phase).
type Wave struct {
	FromDeg    float64 `json:"from"`
	Frequency  float64 `json:"frequency"` // radians a second
	AmplitudeM float64 `json:"amplitude"`
	PhaseDeg   float64 `json:"phase"`
}

// DeckLimits is the most that a helicopter can leave or land in. The deck is calm once it has kept within them for
// CalmS.
type DeckLimits struct {
	RollDeg   float64 `json:"roll"`
	PitchDeg  float64 `json:"pitch"`
	RiseMps   float64 `json:"velocity"`
	WindKnots float64 `json:"wind"`
	CalmS     float64 `json:"calm"`
}

// Mark records that the landing officer takes the deck to have become calm, or to be so no longer.
type Mark struct {
	Calm bool `json:"calm"`
}

// Recovery records that a helicopter has landed on a ship, and what the deck was doing at that moment.
type Recovery struct {
	Entity    EntityID `json:"entity"`
	Ship      EntityID `json:"ship"`
	RollDeg   float64  `json:"roll"`
	PitchDeg  float64  `json:"pitch"`
	RiseMps   float64  `json:"velocity"`
	WindKnots float64  `json:"wind"`
	// WaitedS is how long it hovered by the ship first, and WaveOffs how often it started down in vain.
	WaitedS  float64 `json:"waited"`
	WaveOffs int     `json:"wave_offs"`
	// Called is set if it came down on the landing officer's call, and Emergency if it had no time to wait for a calm.
	Called    bool `json:"called,omitempty"`
	Emergency bool `json:"emergency,omitempty"`
}

// Transfer records that a load has crossed a highline, or has been lost on the way.
type Transfer struct {
	Entity EntityID `json:"entity"` // the ship that sent it
	To     EntityID `json:"to"`
	// ClearanceM is the least that it had above the sea.
	ClearanceM float64 `json:"clearance"`
	Lost       bool    `json:"lost,omitempty"`
}

// Type implements Body.
func (*Sea) Type() string { return "sea" }

// Type implements Body.
func (*Mark) Type() string { return "mark" }

// Type implements Body.
func (*Recovery) Type() string { return "recovery" }

// Type implements Body.
func (*Transfer) Type() string { return "transfer" }

// Who implements Personal.
func (e *Recovery) Who() EntityID { return e.Entity }

// Who implements Personal.
func (e *Transfer) Who() EntityID { return e.Entity }

// ShipPose is a ship in a frame, beyond her Pose.
type ShipPose struct {
	Entity EntityID
	// Spot is amidships at her waterline.
	Spot
	// Heading, Roll and Pitch are in hundredths of a degree. Roll lifts her port side, and Pitch puts her bow down.
	Heading, Roll, Pitch int32
	// Rise and Lift are her landing spot's vertical velocity and acceleration, in cm/s and cm/s².
	Rise, Lift int32
	// Speed is hers and Wind is that over her deck, both in hundredths of a knot.
	Speed, Wind int32
	// WindOff is where that wind comes from, in whole degrees clockwise from her bow.
	WindOff int32
	// Kinetic and Potential are the energies of her motion in the waves, in whole kilojoules.
	Kinetic, Potential int32
}

// Deck returns where she is and how she lies.
func (s ShipPose) Deck() geom.Deck {
	return geom.NewDeck(
		s.Metres(),
		float64(s.Heading)/100,
		float64(s.Roll)/100/geom.Degrees,
		float64(s.Pitch)/100/geom.Degrees,
	)
}

func (s ShipPose) headingDeg() uint16 { return uint16(s.Heading+50) / 100 % 360 }

// Highline is a highline in a frame.
type Highline struct {
	// From and To are its ends on the map, and Trolley where its load hangs from if it is Loaded.
	From, To, Trolley Spot
	Loaded            bool
}
