// Package look is Hotwash's palette, type and symbols: a quiet, dark instrument
// that keeps colour for sides, state and focus.
package look

import (
	"hotwash/internal/event"
	"hotwash/internal/scene/paint"
)

// The palette.
var (
	Window  = paint.RGB(0x0E1217)
	Panel   = paint.RGB(0x161B22)
	Card    = paint.RGB(0x1C232D)
	Control = paint.RGB(0x222A35)
	Raised  = paint.RGB(0x3A4556)
	Line    = paint.RGB(0x323C4A)

	Text      = paint.RGB(0xE8ECF1)
	Secondary = paint.RGB(0x9DA9B8)

	Focus    = paint.RGB(0xF2C75C)
	Selected = Panel.Mix(Focus, 0.13)
	Good     = paint.RGB(0x4FD1A1)
	Caution  = paint.RGB(0xFF9F45)
	WhatIf   = paint.RGB(0xD49BFF)

	Friendly = paint.RGB(0x5AB4F5)
	Enemy    = paint.RGB(0xFF6257)
	Civilian = paint.RGB(0xFFFFFF)
	Unknown  = paint.RGB(0xF0E442)

	Ground   = paint.RGB(0x333D37)
	Hilltop  = paint.RGB(0x5A5C45)
	Contour  = paint.RGB(0x8C8560)
	Woods    = paint.RGB(0x244634)
	Water    = paint.RGB(0x27506B)
	Road     = paint.RGB(0x777B75)
	Building = paint.RGB(0xB9B4A5)
)

// The type.
var (
	Body    = paint.Font{Size: 14}
	Caption = paint.Font{Size: 12}
	Label   = paint.Font{Weight: paint.Medium, Size: 14}
	Small   = paint.Font{Weight: paint.Medium, Size: 12}
	Strong  = paint.Font{Weight: paint.Bold, Size: 14}
	Tiny    = paint.Font{Weight: paint.Bold, Size: 11}
	Heading = paint.Font{Weight: paint.Bold, Size: 11, Spacing: 0.9}
	Title   = paint.Font{Weight: paint.Bold, Size: 18}
	Quote   = paint.Font{Weight: paint.Italic, Size: 13}
	Figures = paint.Font{Weight: paint.Mono, Size: 12}
	Code    = paint.Font{Weight: paint.MonoBold, Size: 14}
	Clock   = paint.Font{Weight: paint.MonoBold, Size: 20}
)

// The grid that panels are laid out on.
const (
	Pad           = 16.0
	Gap           = 8.0
	ControlHeight = 28.0
	Corner        = 4.0
)

// Side returns a side's colour.
func Side(s event.Side) paint.Colour {
	switch s {
	case event.Blue:
		return Friendly
	case event.Red:
		return Enemy
	}
	return Civilian
}
