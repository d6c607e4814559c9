// Package panel holds the parts that several screens share.
package panel

import (
	"strconv"
	"strings"

	"hotwash/game"
	"hotwash/internal/geom"
	"hotwash/internal/link/class"
	"hotwash/internal/order"
	"hotwash/internal/record"
	"hotwash/internal/scenario"
	"hotwash/internal/scene/look"
	"hotwash/internal/scene/paint"
	"hotwash/internal/ui/widget"
)

// Screen is one of the window's screens.
type Screen interface {
	Draw(*widget.Frame)
	// Leave is called before the screen is replaced or the window closes. It saves whatever would be lost.
	Leave() error
}

// App moves between screens.
type App interface {
	// Menu goes back to the editor or the library if the user came from there, and otherwise to the menu. Home names which.
	Menu()
	Home() string
	Library()
	Edit(mission string)
	// Try plays a mission from its editor, with its sample plan if it has one.
	Try(game.Setup)
	Plan(game.Setup, order.Matrix)
	Execute(*game.Briefing, *order.Plan)
	// Rehearse plays a plan against the enemy that the order describes, and reviews that.
	Rehearse(game.Setup, order.Matrix)
	// Review opens a recording. If again is not nil, it goes back to planning the same mission.
	Review(open func() (*record.Recording, error), again func())
	// TakeCommand goes on from a what-if's moment, in a recording whose file is named for the title.
	TakeCommand(w *game.WhatIf, title string)
	// Attend follows a class from a seat. The host is nil unless it is on this machine.
	Attend(*class.Seat, *class.Host)
	// Settings opens the dialog of them.
	Settings()
	Kit() *Kit
	// Fail tells the user of an error.
	Fail(error)
}

// Stage is one of the three phases of an exercise, or none.
type Stage int

// The stages.
const (
	NoStage Stage = iota
	Planning
	Executing
	Reviewing
)

// Setting words where and when a mission is, and its weather.
func Setting(b *scenario.Brief) string {
	return strings.TrimPrefix(b.Map.Name+" · "+b.Start.Format("2 Jan, 15:04")+" · "+b.Sky(0).String(), " · ")
}

// TopBar cuts the top bar off a screen, and returns the part of it that is left for buttons.
func TopBar(f *widget.Frame, screen *paint.Rect, stage Stage, title, subtitle string) paint.Rect {
	const tabW = 112.0
	bar := screen.CutTop(48)
	f.Fill(bar, look.Window)
	f.Fill(bar.CutBottom(1), look.Line)
	row := bar.Inset(look.Pad, 0)
	left := row.CutLeft(min(bar.W/2-1.5*tabW-look.Pad, bar.W-3*tabW-620))
	if stage == NoStage {
		left.W += row.W
	}
	logo := left.CutLeft(24).Tall(24)
	f.Round(logo, 6, look.Focus)
	look.Logo(f.Canvas, logo.Centre(), look.Window)
	left.CutLeft(look.Gap)
	left.CutLeft(f.Left(left, paint.Font{Weight: paint.Bold, Size: 16}, look.Text, "Hotwash") + 14)
	f.Fill(left.CutLeft(1).Tall(20), look.Line)
	left = left.Inset(12, 0)
	left.CutLeft(f.Left(left, look.Strong, look.Text, title) + 12)
	for f.Width(look.Caption, subtitle) > left.W && subtitle != "" { // whole parts give way, from the last
		subtitle = subtitle[:max(0, strings.LastIndex(subtitle, " · "))]
	}
	f.Left(left, look.Caption, look.Secondary, subtitle)
	for i, name := range []string{"Plan", "Execute", "Review"} {
		if stage != NoStage {
			drawStage(f, row.CutLeft(tabW), Stage(i+1), stage, name)
		}
	}
	return row
}

func drawStage(f *widget.Frame, tab paint.Rect, own, now Stage, name string) {
	disc, ink, figure := look.Control, look.Secondary, look.Secondary
	if own == now {
		disc, ink, figure = look.Focus, look.Text, look.Window
		f.Fill(tab, look.Panel)
		f.Fill(paint.Rect{X: tab.X, Y: tab.Bottom() - 2, W: tab.W, H: 3}, look.Focus)
	}
	at := geom.V(tab.Centre().X-f.Width(look.Label, name)/2-4, tab.Centre().Y)
	f.Disc(at, 9, disc)
	if own < now {
		look.Tick(f.Canvas, at, look.Good)
	} else {
		f.Centred(at, look.Tiny, figure, strconv.Itoa(int(own)))
	}
	f.Text(at.Add(geom.V(17, 0)), look.Label, ink, name)
}

// HelpBar cuts the bottom bar off a screen. It shows the line of help, or else a fallback, and a few keys.
func HelpBar(f *widget.Frame, screen *paint.Rect, fallback string, keys ...widget.Shortcut) {
	bar := screen.CutBottom(28)
	f.Above(paint.Rect{}, func() {
		f.Fill(bar, look.Window)
		f.Rule(bar)
		row := bar.Inset(look.Pad, 0)
		keys = append(keys, widget.Shortcut{Key: "F1", Does: "All keys"})
		for i := range keys {
			k := keys[len(keys)-1-i]
			row.CutRight(f.Right(row, look.Caption, look.Secondary, k.Does) + 6)
			f.KeyCap(row.CutRight(f.KeyWidth(k.Key)), k.Key, look.Secondary)
			row.CutRight(look.Pad)
		}
		if f.Help != "" {
			fallback = f.Help
		}
		f.Left(row, look.Caption, look.Secondary, fallback)
	})
}

// SideWidth returns the width of a panel beside the map.
func SideWidth(f *widget.Frame) float64 { return float64(int(geom.Clamp(f.Bounds().W*0.19, 256, 320))) }
