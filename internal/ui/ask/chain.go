package ask

import (
	"fmt"
	"slices"
	"strconv"

	"hotwash/internal/geom"
	"hotwash/internal/ledger"
	"hotwash/internal/scene/look"
	"hotwash/internal/scene/paint"
	"hotwash/internal/ui/widget"
)

// drawLink draws one cause as a numbered card. One that turned on a doctrine's condition failing stands out.
func (p *Panel) drawLink(f *widget.Frame, page *paint.Rect, link ledger.Link, index int) {
	const gaugeH, timeW = 40.0, 56.0
	width := page.W - 30 - 24
	principle := ""
	height := f.Height(look.Label, link.Text, width-timeW) + gaugeH*float64(len(link.Gauges)) + 16
	if link.Principle != "" {
		principle = "“" + link.Principle + "”"
		height += f.Height(look.Quote, principle, width) + 10
	}
	if link.Source.Line > 0 {
		height += 18
	}
	card := page.CutTop(height + 6)
	number := geom.V(card.CutLeft(30).X+10, card.Y+18)
	if index+1 < len(p.Answer.Chain) {
		f.Fill(paint.Rect{X: number.X - 1, Y: number.Y, W: 2, H: card.H}, look.Raised)
	}
	card.H -= 6
	fill, disc := look.Card, look.Text
	if link.Event == p.Claim || p.Claim == nil && link.Source.Line > 0 && slices.ContainsFunc(link.Gauges, ledger.Gauge.Fails) {
		fill, disc = look.Selected, look.Focus
		defer f.Outline(card, 6, 1, look.Focus)
	}
	f.Disc(number, 10, disc)
	f.Centred(number, look.Tiny, look.Window, strconv.Itoa(index+1))
	f.Round(card, 6, fill)
	body := card.Inset(12, look.Gap)
	f.Right(paint.Rect{X: body.X, Y: body.Y, W: body.W, H: look.Body.Leading()}, look.Figures, look.Focus, link.Event.Tick.String())
	if f.Pressable(fmt.Sprint("answer:", index), card, "Go to this moment, and show it on the map.") {
		p.Claim = link.Event
		p.Host.Seek(f, link.Event)
	}
	body.W -= timeW
	f.Paragraph(&body, look.Label, look.Text, link.Text)
	body.W += timeW
	for _, g := range link.Gauges {
		drawGauge(f, body.CutTop(gaugeH), g)
	}
	if principle != "" {
		f.Rule(body.CutTop(10).Inset(0, 4))
		f.Paragraph(&body, look.Quote, look.Text, principle)
	}
	if link.Source.Line > 0 {
		f.Left(body, look.Caption, look.Secondary, fmt.Sprintf("Doctrine: %s, line %d", link.Source.File, link.Source.Line))
	}
}

// drawGauge draws a value as a bar, with a tick across it at its threshold.
func drawGauge(f *widget.Frame, r paint.Rect, g ledger.Gauge) {
	icon, col := look.Tick, look.Good
	if g.Fails() {
		icon, col = look.Cross, look.Caution
	}
	r.CutTop(4)
	f.Left(r.CutTop(17), look.Caption, look.Secondary, g.Label)
	f.Left(r.CutLeft(r.W*0.52), look.Small, col, g.Amount)
	track := r.CutLeft(max(24, r.W-112)).Tall(6)
	f.Bar(track, g.Value/g.Full, col)
	f.Fill(paint.Rect{X: track.X + track.W*geom.Clamp(g.Threshold/g.Full, 0, 1) - 1, Y: track.Y - 4, W: 2, H: 14}, look.Text)
	icon(f.Canvas, r.CutLeft(28).Centre(), col)
	f.Left(r, look.Caption, look.Text, g.Limit)
}
