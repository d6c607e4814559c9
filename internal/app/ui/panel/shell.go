// Package panel holds the parts that several screens share.
package panel

import (
	"strconv"
	"strings"

	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/net/classroom/client"
	"hotwash/internal/net/classroom/protocol"
	"hotwash/internal/recording"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Screen is one of the window's screens.
type Screen interface {
	Draw(*widget.Frame)
	// Leave is called before the screen is replaced or the window closes. It saves whatever would be lost.
	Leave() error
}

// App moves between screens.
type App interface {
	// Menu goes back to the editor or the library if the user came from there, and otherwise to the menu.
	Menu()
	// Home returns the label for a button that calls Menu.
	Home() string
	Library()
	Edit(mission string)
	// Try plays a mission from its editor, with its sample plan if it has one.
	Try(game.Setup)
	Plan(game.Setup, order.Matrix)
	Execute(*game.Briefing, *order.Plan)
	// Rehearse plays a plan against the enemy that the order describes, and reviews that.
	Rehearse(game.Setup, order.Matrix)
	// Review opens a recording for review. If again is not nil, the screen offers to call it to plan the mission again.
	Review(open func() (*recording.Recording, error), again func())
	// TakeCommand resumes live play from a what-if's moment. The new recording's file is named after the title.
	TakeCommand(w *experiment.WhatIf, title string)
	// Attend makes the window follow a class from a seat. The host is nil unless this process hosts the class.
	Attend(*client.Seat, ClassHost)
	// Settings opens the settings dialog.
	Settings()
	Kit() *Kit
	// Fail tells the user of an error.
	Fail(error)
}

// Stage is the stage of an exercise that the top bar highlights, or NoStage.
type Stage int

// The stages.
const (
	NoStage Stage = iota
	Planning
	Executing
	Reviewing
)

// Setting describes a mission's place, start time and weather in one line.
func Setting(b *scenario.Brief) string {
	return strings.TrimPrefix(b.Map.Name+" · "+b.Start.Format("2 Jan, 15:04")+" · "+b.Sky(0).String(), " · ")
}

// TopBar cuts the top bar off a screen, and returns the part of it that is left for buttons.
func TopBar(f *widget.Frame, screen *canvas.Rect, stage Stage, title, subtitle string) canvas.Rect {
	const tabW = 112.0
	bar := screen.CutTop(48)
	f.Fill(bar, theme.Window)
	f.Fill(bar.CutBottom(1), theme.Line)
	row := bar.Inset(theme.Pad, 0)
	left := row.CutLeft(min(bar.W/2-1.5*tabW-theme.Pad, bar.W-3*tabW-620))
	if stage == NoStage {
		left.W += row.W
	}
	logo := left.CutLeft(24).Tall(24)
	f.Round(logo, 6, theme.Focus)
	theme.Logo(f.Canvas, logo.Centre(), theme.Window)
	left.CutLeft(theme.Gap)
	left.CutLeft(f.Left(left, canvas.Font{Weight: canvas.Bold, Size: 16}, theme.Text, "Hotwash") + 14)
	f.Fill(left.CutLeft(1).Tall(20), theme.Line)
	left = left.Inset(12, 0)
	left.CutLeft(f.Left(left, theme.Strong, theme.Text, title) + 12)
	for f.Width(theme.Caption, subtitle) > left.W && subtitle != "" { // drop parts from the end until it fits
		subtitle = subtitle[:max(0, strings.LastIndex(subtitle, " · "))]
	}
	f.Left(left, theme.Caption, theme.Secondary, subtitle)
	for i, name := range []string{"Plan", "Execute", "Review"} {
		if stage != NoStage {
			drawStage(f, row.CutLeft(tabW), Stage(i+1), stage, name)
		}
	}
	return row
}

func drawStage(f *widget.Frame, tab canvas.Rect, own, now Stage, name string) {
	disc := theme.Control
	ink := theme.Secondary
	figure := theme.Secondary
	if own == now {
		disc = theme.Focus
		ink = theme.Text
		figure = theme.Window
		f.Fill(tab, theme.Panel)
		f.Fill(canvas.Rect{X: tab.X, Y: tab.Bottom() - 2, W: tab.W, H: 3}, theme.Focus)
	}
	at := geom.V(tab.Centre().X-f.Width(theme.Label, name)/2-4, tab.Centre().Y)
	f.Disc(at, 9, disc)
	if own < now {
		theme.Tick(f.Canvas, at, theme.Good)
	} else {
		f.Centred(at, theme.Tiny, figure, strconv.Itoa(int(own)))
	}
	f.Text(at.Add(geom.V(17, 0)), theme.Label, ink, name)
}

// HelpBar cuts the bottom bar off a screen. It shows f.Help, or fallback if that is empty, and a few shortcuts.
func HelpBar(f *widget.Frame, screen *canvas.Rect, fallback string, keys ...widget.Shortcut) {
	bar := screen.CutBottom(28)
	f.Above(canvas.Rect{}, func() {
		f.Fill(bar, theme.Window)
		f.Rule(bar)
		row := bar.Inset(theme.Pad, 0)
		keys = append(keys, widget.Shortcut{Key: "F1", Does: "All keys"})
		for i := range keys {
			k := keys[len(keys)-1-i]
			row.CutRight(f.Right(row, theme.Caption, theme.Secondary, k.Does) + 6)
			f.KeyCap(row.CutRight(f.KeyWidth(k.Key)), k.Key, theme.Secondary)
			row.CutRight(theme.Pad)
		}
		if f.Help != "" {
			fallback = f.Help
		}
		f.Left(row, theme.Caption, theme.Secondary, fallback)
	})
}

// SideWidth returns the width of a panel beside the map.
func SideWidth(f *widget.Frame) float64 {
	return float64(int(geom.Clamp(f.Bounds().W*0.19, 256, 320)))
}

// ClassHost is a class that is hosted on this machine.
type ClassHost interface {
	Invitation() protocol.Invitation
	Close() error
}
