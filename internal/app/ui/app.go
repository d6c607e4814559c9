// Package ui opens the window and switches between the screens, which are its sub-packages. It is the only package that
// imports Ebitengine.
package ui

import (
	"context"
	"fmt"
	"time"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/internal/app/editor"
	"hotwash/internal/app/settings"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/screen/attemptlist"
	"hotwash/internal/app/ui/screen/classroom"
	"hotwash/internal/app/ui/screen/deckdisplay"
	"hotwash/internal/app/ui/screen/execute"
	"hotwash/internal/app/ui/screen/menu"
	"hotwash/internal/app/ui/screen/missioneditor"
	"hotwash/internal/app/ui/screen/plan"
	"hotwash/internal/app/ui/screen/preferences"
	"hotwash/internal/app/ui/screen/review"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/net/shipbus"
	"hotwash/internal/recording"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/software"
	"hotwash/internal/render/theme"
)

// Menu opens the window at its menu.
func Menu(ctx context.Context) error {
	return show(ctx, func(a *app) panel.Screen { return menu.New(a) })
}

// Play opens the window to plan a mission.
func Play(ctx context.Context, b *game.Briefing, m order.Matrix) error {
	return show(ctx, func(a *app) panel.Screen { return plan.New(a, b, m) })
}

// Review opens the window on a recording.
func Review(ctx context.Context, r *explain.Review, at event.Tick) error {
	return show(ctx, func(a *app) panel.Screen { return review.New(a, r, at, nil).StartCoach() })
}

// Edit opens the window on a mission's source.
func Edit(ctx context.Context, d *editor.Document) error {
	return show(ctx, func(a *app) panel.Screen { return a.setHome("Editor", missioneditor.New(a, d)) })
}

// Watch opens the window on an exercise that has only other simulators' entities.
func Watch(ctx context.Context, b *game.Briefing) error {
	return show(ctx, func(a *app) panel.Screen {
		plan, _ := b.Read(order.Matrix{}) // an empty matrix cannot have mistakes
		a.Execute(b, plan)
		return nil
	})
}

// Monitor opens the window on a bus. The meshes replace the default models of some providers, and are keyed by text.Key
// of the provider's name.
func Monitor(ctx context.Context, latest *shipbus.Latest, meshes map[string]*geom3d.Mesh) error {
	return show(ctx, func(a *app) panel.Screen { return deckdisplay.New(a, latest, meshes) })
}

// app holds the current screen, and handles the change to the next. It implements panel.App.
type app struct {
	kit    panel.Kit
	screen panel.Screen
	frame  widget.Frame
	// home is the screen that Menu returns to: the editor or the library if the user has opened one, and otherwise nil.
	home     panel.Screen
	homeName string
	// next is the screen that has been requested. It is built on another goroutine, which sends it on loading.
	// Meanwhile loadingText is the message to show, and since is when the loading began.
	next        *destination
	loading     chan loaded
	loadingText string
	since       time.Time
	// class is nil unless the user has a seat in a class.
	class *attendance

	failure                             string
	options                             preferences.Dialog
	showKeys, showSettings, showTimings bool
}

// destination is a request for a new screen.
type destination struct {
	// doing is the message to show while the screen loads. If home is not empty, the screen becomes the home screen
	// under that name.
	doing, home string
	build       func() (panel.Screen, error)
}

// loaded is the result of building a destination.
type loaded struct {
	screen panel.Screen
	home   string
	err    error
}

func newApp(first func(*app) panel.Screen) *app {
	a := &app{kit: panel.Kit{Renderer: &software.Renderer{}}}
	var err error
	a.kit.Settings, err = settings.Load()
	if err != nil {
		a.Fail(err)
	}
	a.screen = first(a)
	return a
}

func (a *app) Fail(err error) { a.failure = err.Error() }

func (a *app) Kit() *panel.Kit { return &a.kit }

func (a *app) Settings() { a.showSettings = true }

// navigate requests a new screen, which build makes on another goroutine while the message doing is shown.
func (a *app) navigate(doing string, build func() (panel.Screen, error)) {
	a.next = &destination{doing: doing, build: build}
}

// setHome makes s the home screen, which Menu returns to, and returns s.
func (a *app) setHome(name string, s panel.Screen) panel.Screen {
	a.home = s
	a.homeName = name
	return s
}

func (a *app) Home() string {
	if a.class != nil {
		return "Leave"
	}
	if a.home == nil {
		return "Menu"
	}
	return a.homeName
}

func (a *app) Menu() {
	if a.class != nil {
		a.class.Leaving = true
		return
	}
	home := a.home
	if home != nil && home != a.screen {
		a.navigate("Going back", func() (panel.Screen, error) { return home, nil })
		return
	}
	a.home = nil
	a.navigate("Loading the missions", func() (panel.Screen, error) { return menu.New(a), nil })
}

func (a *app) Library() {
	a.next = &destination{doing: "Opening the library", home: "Library", build: func() (panel.Screen, error) {
		return attemptlist.New(a), nil
	}}
}

func (a *app) Edit(mission string) {
	a.next = &destination{doing: "Opening the mission", home: "Editor", build: func() (panel.Screen, error) {
		d, err := editor.Open(mission)
		if err != nil {
			return nil, err
		}
		return missioneditor.New(a, d), nil
	}}
}

func (a *app) Plan(setup game.Setup, m order.Matrix) {
	a.load(setup, func(b *game.Briefing) (panel.Screen, error) { return plan.New(a, b, m), nil })
}

func (a *app) Try(setup game.Setup) {
	setup.Trainee = "Editor's trial"
	a.load(setup, func(b *game.Briefing) (panel.Screen, error) {
		sample, _ := b.Read(b.Scenario().SamplePlan)
		if len(sample.Matrix.Rows) > 0 { // loading the mission has already checked its sample plan
			return execute.New(a, b, sample)
		}
		return plan.New(a, b, order.Matrix{}), nil
	})
}

func (a *app) load(setup game.Setup, then func(*game.Briefing) (panel.Screen, error)) {
	a.navigate("Loading the mission", func() (panel.Screen, error) {
		b, err := game.Brief(setup)
		if err != nil {
			return nil, err
		}
		return then(b)
	})
}

func (a *app) Execute(b *game.Briefing, p *order.Plan) {
	a.navigate("Starting the exercise", func() (panel.Screen, error) { return execute.New(a, b, p) })
}

func (a *app) TakeCommand(w *experiment.WhatIf, title string) {
	if a.class != nil {
		a.class.away = true
	}
	a.navigate("Playing up to that moment", func() (panel.Screen, error) {
		return execute.Resume(a, w, title)
	})
}

func (a *app) Rehearse(setup game.Setup, m order.Matrix) {
	a.navigate("Rehearsing", func() (panel.Screen, error) {
		r, err := game.Rehearse(context.Background(), setup, m)
		if err != nil {
			return nil, err
		}
		screen := review.New(a, r, 0, func() { a.Plan(setup, m) })
		screen.Play()
		return screen, nil
	})
}

func (a *app) Review(open func() (*recording.Recording, error), again func()) {
	a.navigate("Opening the recording", func() (panel.Screen, error) {
		r, err := open()
		if err != nil {
			return nil, err
		}
		return review.New(a, explain.Of(r), 0, again).StartCoach(), nil
	})
}

// pass draws the window once, and reports whether it wants another pass soon.
func (a *app) pass(c *canvas.Canvas, in widget.Input) bool {
	select {
	case l := <-a.loading:
		a.screen = l.screen
		a.loading = nil
		a.frame = widget.Frame{}
		if l.err != nil {
			a.Fail(l.err)
			if a.class != nil {
				a.class.away = true
			}
			a.screen = a.home
			if a.home == nil {
				a.screen = menu.New(a)
			}
		} else if l.home != "" {
			a.setHome(l.home, l.screen)
		}
	default:
	}
	if in.PasteFault != nil {
		a.Fail(fmt.Errorf("nothing could be pasted: %w", in.PasteFault))
	}
	a.frame.Footer = 0
	if a.class != nil {
		a.frame.Footer = classroom.Height
	}
	a.frame.PaperMaps = a.kit.Settings.PaperMaps
	a.frame.Pass(c, in, a.draw)
	if a.class != nil {
		a.followClass()
	}
	a.kit.Sound.SetVolume(a.kit.Settings.Volume)
	if next := a.next; next != nil {
		if err := a.leave(); err != nil {
			a.Fail(err)
		}
		a.next = nil
		a.loading = make(chan loaded, 1)
		a.loadingText = next.doing
		a.since = in.Now
		go func(into chan<- loaded) {
			screen, err := next.build()
			into <- loaded{screen, next.home, err}
		}(a.loading)
	}
	return a.frame.Busy || a.loading != nil
}

// leave calls Leave on the current screen, and drops it. If a screen is being loaded, it waits for that screen and
// leaves it instead.
func (a *app) leave() error {
	if a.loading != nil {
		l := <-a.loading
		if l.err == nil {
			a.screen = l.screen
		}
		a.loading = nil
	}
	screen := a.screen
	a.screen = nil
	if screen == nil {
		return nil
	}
	return screen.Leave()
}

func (a *app) draw(f *widget.Frame) {
	if a.screen == nil {
		a.drawWaiting(f)
		return
	}
	a.screen.Draw(f)
	if a.class != nil {
		a.drawClass(f)
	}
	if f.Shortcut("F12", "Show each module's time") {
		a.showTimings = !a.showTimings
	}
	if a.showTimings {
		a.kit.Timings.Draw(f)
	}
	a.showSettings = f.Shortcut("F10", "Settings") || a.showSettings
	a.showKeys = a.showKeys || f.Take("F1")
	switch {
	case a.failure != "":
		f.Confirm("That did not work", a.failure, "Close", "", func(bool) { a.failure = "" })
	case a.showSettings:
		a.options.Draw(f, &a.kit.Settings, func() {
			a.showSettings = false
			if err := a.kit.Settings.Save(); err != nil {
				a.Fail(err)
			}
		})
	case a.showKeys:
		f.KeyList(func() { a.showKeys = false })
	}
}

// drawWaiting draws a progress box over the last screen's picture, once loading has taken long enough to notice.
func (a *app) drawWaiting(f *widget.Frame) {
	const noticeable = 80 * time.Millisecond
	waited := f.Now.Sub(a.since)
	if waited < noticeable {
		return
	}
	box := f.Popup(canvas.Around(f.Bounds().Centre(), 280, 72)).Inset(theme.Pad, theme.Gap)
	f.Left(box.CutTop(28), theme.Label, theme.Text, a.loadingText)
	f.Bar(box.Tall(4), 1-1/(1+waited.Seconds()), theme.Focus)
}
