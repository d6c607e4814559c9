package execute

import (
	"cmp"
	"errors"

	"hotwash/explain"
	"hotwash/explain/facts"
	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/internal/app/desk"
	"hotwash/internal/app/editor"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/panel/ask"
	"hotwash/internal/app/ui/panel/deck"
	"hotwash/internal/app/ui/panel/maptools"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/net/classroom/client"
	"hotwash/internal/recording"
	"hotwash/internal/render/map2d"
)

// live is a running exercise: either a local game.Live, or a seat in a class.
type live interface {
	News() game.News
	Header() *recording.Header
	SetSpeed(float64)
	Order(unit, text string) error
	Try(unit, text string) error
	Control(unit, text string) error
	Inject(line string) error
	SetWaves(heightM float64) error
	InPerson(event.Controls)
	Units() []string
	Trainee() event.EntityID
	Err() error
}

// soloExercise is an exercise that the user plays alone, with its recording.
type soloExercise struct {
	*game.Live
	file *recording.Spool
}

func (a soloExercise) Err() error { return cmp.Or(a.Live.Err(), a.file.Err()) }

// New starts an exercise, recording it into the user's folder, and returns its screen.
func New(app panel.App, b *game.Briefing, plan *order.Plan) (*Screen, error) {
	file, err := recording.SpoolFresh(b.Scenario().Title)
	if err != nil {
		return nil, err
	}
	live, err := b.Start(plan, file)
	if err != nil {
		return nil, file.CutShort(err)
	}
	return newScreen(app, b, plan, soloExercise{live, file}), nil
}

// Resume is like New, but continues from a what-if's moment. It starts paused.
func Resume(app panel.App, w *experiment.WhatIf, title string) (*Screen, error) {
	file, err := recording.SpoolFresh(title)
	if err != nil {
		return nil, err
	}
	b, plan, live, err := w.TakeCommand(file)
	if err != nil {
		return nil, file.CutShort(err)
	}
	s := newScreen(app, b, plan, soloExercise{live, file})
	s.paused = true
	s.guide = panel.Guide{}
	return s, nil
}

// Seated returns the screen for a seat in a class.
func Seated(app panel.App, seat *client.Seat) (panel.Screen, error) {
	b, plan, err := seat.Execute()
	if err != nil {
		return nil, err
	}
	s := newScreen(app, b, plan, seat)
	s.seat = seat
	s.drill = s.drill && seat.Trainee() != 0
	return s, nil
}

func newScreen(app panel.App, b *game.Briefing, plan *order.Plan, live live) *Screen {
	brief := &b.Scenario().Brief
	s := &Screen{
		app:        app,
		setup:      b.Setup(),
		brief:      brief,
		plan:       plan,
		live:       live,
		instructor: instructor{instructing: b.Setup().Instructor},
		facts:      facts.New(brief.Catalog, nil),
		frame:      &event.Frame{},
		orderBox:   orderBox{forPhase: atOnce},
	}
	s.force = desk.NewForce(b, plan)
	s.progress = desk.NewProgress(plan, s.facts)
	s.overlay = overlay{briefing: b, drawn: plan.Matrix}
	s.view = panel.NewMap(b.Ground(plan))
	s.watch = desk.NewWatch(s.facts, s.view.Ground(), s.progress)
	s.tools = maptools.New(s, s.view)
	s.matrixPanel = newMatrixPanel(s.force, s.view.Ground())
	s.showsMatrix = len(plan.Phases) > 1 && !b.Scenario().IsDrill() && brief.Officer == nil
	s.view.Fog = map2d.NewFog(brief.Map)
	s.controls = map[controlsKey]*controls{}
	s.guide = panel.NewGuide(brief.Hints, "execute")
	s.view.Fog.Light = b.Light()
	s.seen = facts.New(brief.Catalog, nil)
	s.drill = b.Scenario().IsDrill()
	s.everything = facts.New(brief.Catalog, nil)
	s.redVocabulary = b.Vocabulary(event.Red)
	s.actions = editor.Actions()
	if brief.Map.Ships != nil {
		s.decks = deck.NewView(app, brief)
		s.onDeck = brief.Officer != nil
		s.blind = brief.Officer != nil && brief.Officer.Blind
	}
	review := explain.During(live.Header(), s.facts, func() *event.Frame { return s.frame })
	s.asking = ask.Panel{Review: review, Host: s, Links: panel.PlaceLinks(brief.Map), TypeKey: "?"}
	return s
}

// Leave implements panel.Screen. It ends a solo exercise, and completes its recording.
func (s *Screen) Leave() error {
	own, isOwn := s.live.(soloExercise)
	if !isOwn {
		return nil
	}
	own.End()
	<-own.Done()
	return errors.Join(own.Live.Err(), own.file.Close())
}

// review ends the exercise, if it is not over, and goes on to its review.
func (s *Screen) review() {
	own, isOwn := s.live.(soloExercise)
	if isOwn {
		matrix := s.plan.Matrix.Clone()
		matrix.File = ""
		again := func() { s.app.Plan(s.setup, matrix) }
		if s.setup.Mission == "" { // the user only watched other simulators, so there is no mission to plan
			again = nil
		}
		s.app.Review(own.file.Open, again)
	} else if err := s.seat.Finish(); err != nil {
		s.app.Fail(err)
	}
}
