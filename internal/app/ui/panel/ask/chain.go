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

// drawLink draws one cause as a numbered card. One that turned on a doctrine's condition failing stands out.
func (p *Panel) drawLink(f *widget.Frame, page *canvas.Rect, link facts.Link, index int) {
	const (
		gaugeH = 40.0
		timeW  = 56.0
	)
	width := page.W - 30 - 24
	principle := ""
	height := f.Height(theme.Label, link.Text, width-timeW) + gaugeH*float64(len(link.Gauges)) + 16
	if link.Principle != "" {
		principle = "“" + link.Principle + "”"
		height += f.Height(theme.Quote, principle, width) + 10
	}
	if link.Source.Line > 0 {
		height += 18
	}
	card := page.CutTop(height + 6)
	number := geom.V(card.CutLeft(30).X+10, card.Y+18)
	if index+1 < len(p.Answer.Chain) {
		f.Fill(canvas.Rect{X: number.X - 1, Y: number.Y, W: 2, H: card.H}, theme.Raised)
	}
	card.H -= 6
	fill, disc := theme.Card, theme.Text
	if link.Event == p.Claim || p.Claim == nil && link.Source.Line > 0 && slices.ContainsFunc(link.Gauges, facts.Gauge.Fails) {
		fill, disc = theme.Selected, theme.Focus
		defer f.Outline(card, 6, 1, theme.Focus)
	}
	f.Disc(number, 10, disc)
	f.Centred(number, theme.Tiny, theme.Window, strconv.Itoa(index+1))
	f.Round(card, 6, fill)
	body := card.Inset(12, theme.Gap)
	f.Right(canvas.Rect{X: body.X, Y: body.Y, W: body.W, H: theme.Body.Leading()}, theme.Figures, theme.Focus, link.Event.Tick.String())
	if f.Pressable(fmt.Sprint("answer:", index), card, "Go to this moment, and show it on the map.") {
		p.Claim = link.Event
		p.Host.Seek(f, link.Event)
	}
	body.W -= timeW
	f.Paragraph(&body, theme.Label, theme.Text, link.Text)
	body.W += timeW
	for _, g := range link.Gauges {
		drawGauge(f, body.CutTop(gaugeH), g)
	}
	if principle != "" {
		f.Rule(body.CutTop(10).Inset(0, 4))
		f.Paragraph(&body, theme.Quote, theme.Text, principle)
	}
	if link.Source.Line > 0 {
		f.Left(body, theme.Caption, theme.Secondary, fmt.Sprintf("Doctrine: %s, line %d", link.Source.File, link.Source.Line))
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
	f.Fill(canvas.Rect{X: track.X + track.W*geom.Clamp(g.Threshold/g.Full, 0, 1) - 1, Y: track.Y - 4, W: 2, H: 14}, theme.Text)
	icon(f.Canvas, r.CutLeft(28).Centre(), col)
	f.Left(r, theme.Caption, theme.Text, g.Limit)
}
