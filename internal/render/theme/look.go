// Package theme holds Hotwash's colours, fonts and symbols. The look is dark and subdued, and keeps bright colour for
// sides, state and focus.
package theme

import (
	"hotwash/internal/model/event"
	"hotwash/internal/render/canvas"
)

// The palette.
var (
	Window  = canvas.RGB(0x0E1217)
	Panel   = canvas.RGB(0x161B22)
	Card    = canvas.RGB(0x1C232D)
	Control = canvas.RGB(0x222A35)
	Raised  = canvas.RGB(0x3A4556)
	Line    = canvas.RGB(0x323C4A)

	Text      = canvas.RGB(0xE8ECF1)
	Secondary = canvas.RGB(0x9DA9B8)

	Focus    = canvas.RGB(0xF2C75C)
	Selected = Panel.Mix(Focus, 0.13)
	Good     = canvas.RGB(0x4FD1A1)
	Caution  = canvas.RGB(0xFF9F45)
	// Obstacle is green, as on a military map.
	Obstacle = canvas.RGB(0x7BE38B)
	WhatIf   = canvas.RGB(0xD49BFF)

	Friendly = canvas.RGB(0x5AB4F5)
	Enemy    = canvas.RGB(0xFF6257)
	Civilian = canvas.RGB(0xFFFFFF)
	Unknown  = canvas.RGB(0xF0E442)

	Ground   = canvas.RGB(0x333D37)
	Water    = canvas.RGB(0x27506B)
	Road     = canvas.RGB(0x777B75)
	Building = canvas.RGB(0xB9B4A5)
)

// The fonts.
var (
	Body    = canvas.Font{Size: 14}
	Caption = canvas.Font{Size: 12}
	Label   = canvas.Font{Weight: canvas.Medium, Size: 14}
	Small   = canvas.Font{Weight: canvas.Medium, Size: 12}
	Strong  = canvas.Font{Weight: canvas.Bold, Size: 14}
	Tiny    = canvas.Font{Weight: canvas.Bold, Size: 11}
	Heading = canvas.Font{Weight: canvas.Bold, Size: 11, Spacing: 0.9}
	Title   = canvas.Font{Weight: canvas.Bold, Size: 18}
	Quote   = canvas.Font{Weight: canvas.Italic, Size: 13}
	Figures = canvas.Font{Weight: canvas.Mono, Size: 12}
	Code    = canvas.Font{Weight: canvas.MonoBold, Size: 14}
	Clock   = canvas.Font{Weight: canvas.MonoBold, Size: 20}
)

// The grid that panels are laid out on.
const (
	Pad           = 16.0
	Gap           = 8.0
	ControlHeight = 28.0
	Corner        = 4.0
)

// Side returns a side's colour.
func Side(s event.Side) canvas.Colour {
	switch s {
	case event.Blue:
		return Friendly
	case event.Red:
		return Enemy
	}
	return Civilian
}
