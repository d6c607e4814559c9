package ask

import (
	"fmt"
	"slices"
	"strconv"

	"hotwash/explain/facts"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Sizes on the card that shows one link of a chain of causes.
const (
	gaugeH = 40.0
	timeW  = 56.0
)

// drawLink draws one cause as a numbered card.
func (p *Panel) drawLink(f *widget.Frame, page *canvas.Rect, link facts.Link, index int) {
	const (
		numberW = 30
		gapH    = 6
	)
	card := page.CutTop(heightOf(f, link, page.W-numberW-24) + gapH)
	number := geom.V(card.CutLeft(numberW).X+10, card.Y+18)
	if index+1 < len(p.Answer.Chain) { // a line leads on to the next
		f.Fill(canvas.Rect{X: number.X - 1, Y: number.Y, W: 2, H: card.H}, theme.Raised)
	}
	card.H -= gapH

	fill, disc := theme.Card, theme.Text
	if p.isHighlighted(link) {
		fill = theme.Selected
		disc = theme.Focus
		defer f.Outline(card, 6, 1, theme.Focus)
	}
	f.Disc(number, 10, disc)
	f.Centred(number, theme.Tiny, theme.Window, strconv.Itoa(index+1))
	f.Round(card, 6, fill)
	if f.Pressable(fmt.Sprint("answer:", index), card, "Go to this moment, and show it on the map.") {
		p.Claim = link.Event
		p.Host.Seek(f, link.Event)
	}
	drawLinkWords(f, card.Inset(12, theme.Gap), link)
}

// isHighlighted reports whether to highlight a link. That is the link that was clicked or, until one is, any link from
// the doctrine that has a failed condition.
func (p *Panel) isHighlighted(link facts.Link) bool {
	if p.Claim != nil {
		return link.Event == p.Claim
	}
	return link.Source.Line > 0 && slices.ContainsFunc(link.Gauges, facts.Gauge.Fails)
}

func quoted(principle string) string { return "“" + principle + "”" }

func heightOf(f *widget.Frame, link facts.Link, width float64) float64 {
	height := f.Height(theme.Label, link.Text, width-timeW) + gaugeH*float64(len(link.Gauges)) + 16
	if link.Principle != "" {
		height += f.Height(theme.Quote, quoted(link.Principle), width) + 10
	}
	if link.Source.Line > 0 {
		height += 18
	}
	return height
}

func drawLinkWords(f *widget.Frame, body canvas.Rect, link facts.Link) {
	firstLine := body
	firstLine.H = theme.Body.Leading()
	f.Right(firstLine, theme.Figures, theme.Focus, link.Event.Tick.String())
	body.W -= timeW
	f.Paragraph(&body, theme.Label, theme.Text, link.Text)
	body.W += timeW

	for _, g := range link.Gauges {
		drawGauge(f, body.CutTop(gaugeH), g)
	}
	if link.Principle != "" {
		f.Rule(body.CutTop(10).Inset(0, 4))
		f.Paragraph(&body, theme.Quote, theme.Text, quoted(link.Principle))
	}
	if link.Source.Line > 0 {
		f.Left(
			body,
			theme.Caption,
			theme.Secondary,
			fmt.Sprintf("Doctrine: %s, line %d", link.Source.File, link.Source.Line),
		)
	}
}

// drawGauge draws a value as a bar, with a tick across it at its threshold.
func drawGauge(f *widget.Frame, r canvas.Rect, g facts.Gauge) {
	icon, col := theme.Tick, theme.Good
	if g.Fails() {
		icon, col = theme.Cross, theme.Caution
	}
	r.CutTop(4)
	f.Left(r.CutTop(17), theme.Caption, theme.Secondary, g.Label)
	f.Left(r.CutLeft(r.W*0.52), theme.Small, col, g.Amount)
	track := r.CutLeft(max(24, r.W-112)).Tall(6)
	f.Bar(track, g.Value/g.Full, col)
	f.Fill(
		canvas.Rect{X: track.X + track.W*geom.Clamp(g.Threshold/g.Full, 0, 1) - 1, Y: track.Y - 4, W: 2, H: 14},
		theme.Text,
	)
	icon(f.Canvas, r.CutLeft(28).Centre(), col)
	f.Left(r, theme.Caption, theme.Text, g.Limit)
}
