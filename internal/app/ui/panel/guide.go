package panel

import (
	"fmt"
	"slices"
	"strings"

	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Guide shows a mission's hints for one screen, a step at a time.
type Guide struct {
	hints []scenario.Hint
	at    int
	// passed counts the steps that may no longer advance automatically. A step does so only once, so that Back works.
	passed int
	// met counts the steps that Pauses has already seen.
	met int
}

// NewGuide returns a guide with the hints for one stage of the exercise.
func NewGuide(hints []scenario.Hint, stage string) Guide {
	return Guide{hints: slices.DeleteFunc(slices.Clone(hints), func(h scenario.Hint) bool { return h.Stage != stage })}
}

// Step returns the index of the present step, which is past the last once the guide is closed.
func (g *Guide) Step() int { return g.at }

// Pauses reports whether the current step is new and asks to pause the clock. It is true at most once for each step.
func (g *Guide) Pauses() bool {
	fresh := g.at >= g.met && g.at < len(g.hints)
	g.met = max(g.met, g.at+1)
	return fresh && g.hints[g.at].Pause
}

// Hear moves on if the current step is waiting for a message of that sort.
func (g *Guide) Hear(m *event.Radio) {
	if g.at < len(g.hints) && g.hints[g.at].Awaits == m.News() {
		g.pass()
	}
}

// pass ends the current step, unless the user has come back to it.
func (g *Guide) pass() {
	if g.at >= g.passed {
		g.at++
		g.passed = g.at
	}
}

// Draw cuts the current step, if there is one, off the top of an area. The step advances automatically when the text
// that done returns contains the hint's Until.
func (g *Guide) Draw(f *widget.Frame, area *canvas.Rect, done func() string) {
	const buttonsW = 190.0
	if g.at >= len(g.hints) {
		return
	}
	h := g.hints[g.at]
	last := g.at == len(g.hints)-1
	if h.Until != "" && g.at >= g.passed && strings.Contains(text.Key(done()), text.Key(h.Until)) {
		g.pass()
		f.Busy = true
	}
	height := 0.0
	for _, other := range g.hints { // one height for all, so that the map keeps still
		height = max(height, f.Height(theme.Body, other.Text, area.W-2*theme.Pad))
	}
	strip := area.CutTop(height + 50)
	f.Fill(strip, theme.Selected)
	f.Fill(strip.CutBottom(2), theme.Focus)
	text := strip.Inset(theme.Pad, 4)
	head := text.CutTop(34)
	buttons := head.CutRight(buttonsW)
	waits := h.Until != "" || h.Awaits != ""
	next := widget.Button{Label: "Next", Key: "F9", Help: "Go on to the next hint.", Primary: !waits && !last}
	if last {
		next.Label = "Close"
	}
	if f.ButtonRight(&buttons, next) {
		g.at++
	}
	if g.at > 0 && f.ButtonRight(&buttons, widget.Button{Label: "Back", Help: "Go back to the hint before."}) {
		g.passed = max(g.passed, g.at)
		g.at--
	}
	head.CutLeft(f.Left(head, theme.Strong, theme.Focus, h.Title) + theme.Gap)
	f.Left(head, theme.Caption, theme.Secondary, fmt.Sprintf("%d of %d", slices.Index(g.hints, h)+1, len(g.hints)))
	f.Paragraph(&text, theme.Body, theme.Text, h.Text)
}
