package execute

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"

	"hotwash/explain/facts"
	"hotwash/internal/app/ui/panel/deck"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/interop/export"
	"hotwash/internal/model/event"
	"hotwash/internal/model/sea"
	"hotwash/internal/recording"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/map2d"
	"hotwash/internal/render/theme"
)

// flightDeck is the state of the view of a ship's deck.
type flightDeck struct {
	// decks is nil if the mission has no ships.
	decks *deck.View
	// onDeck is set while the deck view is shown. blind is set while its display and charts are hidden.
	onDeck, blind bool
	// wanted holds the sliders' values until the ship and the sea have reached them, and is otherwise nil. The values
	// are sent when a slider is released, and settled holds those that were last sent.
	wanted  *seaSettings
	settled seaSettings
	// saved says where the motion was last exported to.
	saved string
}

type seaSettings struct{ heightM, angleDeg, knots float64 }

func (s *Screen) drawDeckButton(f *widget.Frame, row *canvas.Rect) {
	button := widget.Button{
		Label: "Deck",
		Key:   "F3",
		Help:  "Watch the flight deck, with its motion display and charts.",
	}
	if s.onDeck {
		button.Label, button.Help = "Map", "Go back to the map."
	}
	if s.decks != nil && !s.inPerson && f.ButtonRight(row, button) {
		s.onDeck = !s.onDeck
	}
}

// drawDeck draws the deck in 3D, over its charts.
func (s *Screen) drawDeck(f *widget.Frame, area canvas.Rect) {
	m := s.moment(f)
	if !s.blind {
		charts := f.Panel(area.CutBottom(math.Round(min(230, area.H*0.36))))
		row := s.decks.Charts.Draw(f, charts, s.decks.Watch(m))
		help := cmp.Or(s.saved, "Save every ship's motion so far in your data folder.")
		if f.ButtonRight(&row, widget.Button{Label: "Export CSV", Help: help}) {
			s.exportDecks(f)
		}
	}
	s.decks.Draw(f, area, m, "V", f.Busy)
}

func (s *Screen) exportDecks(f *widget.Frame) {
	path := filepath.Join(
		recording.Folder("exports"),
		recording.Slug(s.brief.Title)+f.Now.Format("-20060102-150405")+".csv",
	)
	err := os.MkdirAll(filepath.Dir(path), 0o755)
	if err == nil {
		const overwrite = false
		err = atomicfile.Write(path, overwrite, func(w io.Writer) error { return export.Decks(w, s.decks.Voyages) })
	}
	s.saved = "Saved as " + path
	if err != nil {
		s.saved = ""
		s.app.Fail(err)
	}
}

// drawDeckSide draws the display, the landing officer's buttons, the sliders and the radio.
func (s *Screen) drawDeckSide(f *widget.Frame, area canvas.Rect) {
	const (
		officerH = 84
		slidersH = 126
		radioH   = 110
	)
	m := s.moment(f)
	officer := s.brief.Officer
	head := f.Heading(&area, "Deck", "")
	shown := !s.blind
	if officer != nil && !officer.Blind {
		f.Toggle(&head, &shown, "Display", "H", "Show the display and the charts, or judge the deck by eye")
	}
	s.blind = !shown

	displayH := area.H - slidersH - radioH
	if officer != nil {
		displayH -= officerH
	}
	if shown {
		s.decks.Watch(m).DrawDisplay(f, &area, displayH)
	} else {
		note := area.CutTop(50).Inset(theme.Pad, 0)
		f.Paragraph(&note, theme.Body, theme.Secondary, "Judge the deck by eye, against the horizon.")
	}
	if officer != nil {
		s.drawSignals(f, area.CutTop(officerH).Inset(theme.Pad, 6))
	}

	f.Rule(area)
	s.drawSliders(f, area.CutTop(slidersH), m)
	f.Rule(area)
	s.drawLog(f, area.Inset(0, 2))
}

func (s *Screen) drawSignals(f *widget.Frame, area canvas.Rect) {
	signal := func(r canvas.Rect, b widget.Button, text string) {
		if s.paused || s.facts.End != nil {
			b.Unavailable = "The exercise is not running."
		}
		if f.Button(r.Tall(30), b) {
			if err := s.live.Control("", text); err != nil {
				s.app.Fail(err)
			}
		}
	}
	last := s.facts.Marks.Last()
	if last != nil && last.Body.(*event.Mark).Calm {
		signal(
			area.CutTop(36),
			widget.Button{
				Label:   "End the calm period",
				Key:     "C",
				Primary: true,
				Help:    "Note that the deck is no longer calm.",
			},
			"mark rough",
		)
	} else {
		signal(
			area.CutTop(36),
			widget.Button{
				Label: "Mark calm period",
				Key:   "C",
				Help:  "Note that the deck has turned calm. The review scores your marks.",
			},
			"mark calm",
		)
	}
	signal(
		area.CutLeft(area.W/2-4),
		widget.Button{Label: "Land now", Key: "L", Help: "Call down the helicopter that is over the deck."},
		"land now",
	)
	area.CutLeft(8)
	signal(area, widget.Button{Label: "Wave off", Key: "X", Help: "Send it back alongside."}, "wave off")
}

// drawSliders draws the sliders for the ship's course and speed, and in a landing officer's drill for the waves too.
// Each stays where the user put it until the ship or the sea has reached that value.
func (s *Screen) drawSliders(f *widget.Frame, area canvas.Rect, m map2d.Moment) {
	f.Heading(&area, "Sea and ship", "")
	pose := s.decks.Watch(m).Pose()
	waves := s.decks.Sea(m)
	ship := s.facts.Person(pose.Entity)
	if ship == nil {
		return
	}
	angle := math.Remainder(sea.AngleToWaves(float64(pose.Heading)/100, waves.FromDeg), 360)
	actual := seaSettings{
		heightM:  math.Round(waves.HeightM*4) / 4,
		angleDeg: math.Round(angle/5) * 5,
		knots:    math.Round(float64(pose.Speed) / 100),
	}

	was := *cmp.Or(s.wanted, &actual)
	set := s.slide(f, area, was, sea.HullNamed(ship.Platform().ShipHull).TopKnots)
	if set != was {
		if s.wanted == nil {
			s.settled = was
		}
		s.wanted = &set
	}
	if s.wanted != nil && !f.Down && set != s.settled {
		s.sendSettings(ship, waves, set)
	}
	if s.wanted != nil && set == actual {
		s.wanted = nil
	}
}

func (s *Screen) slide(f *widget.Frame, area canvas.Rect, set seaSettings, topKnots float64) seaSettings {
	row := func() canvas.Rect { return area.CutTop(28).Inset(theme.Pad, 0) }
	if s.brief.Officer != nil {
		set.heightM = f.Slider(row(), widget.Slider{
			ID:      "waves",
			Label:   "Waves",
			Reading: fmt.Sprintf("%.2f m", set.heightM),
			Help:    "The significant height that the sea is to build to",
			Max:     8,
			Step:    0.25,
		}, set.heightM)
	}
	set.angleDeg = f.Slider(row(), widget.Slider{
		ID:      "angle",
		Label:   "Angle",
		Reading: fmt.Sprintf("%+.0f°", set.angleDeg),
		Help:    "Her angle to the waves: 0 is head seas, and +90 from port",
		Min:     -180,
		Max:     180,
		Step:    5,
	}, set.angleDeg)
	set.knots = f.Slider(row(), widget.Slider{
		ID:      "knots",
		Label:   "Speed",
		Reading: fmt.Sprintf("%.0f kn", set.knots),
		Help:    "Her speed",
		Max:     topKnots,
		Step:    1,
	}, set.knots)
	return set
}

func (s *Screen) sendSettings(ship *facts.Person, waves event.Sea, set seaSettings) {
	var err error
	if set.heightM != s.settled.heightM {
		err = s.live.SetWaves(set.heightM)
	} else {
		courseDeg := math.Mod(waves.FromDeg+set.angleDeg+720, 360)
		err = s.live.Control(ship.Name, fmt.Sprintf("steer %03.0f at %.0f knots", courseDeg, set.knots))
	}
	s.settled = set
	if err != nil {
		s.app.Fail(err)
	}
}
