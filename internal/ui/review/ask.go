package review

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hotwash/explain"
	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/ledger"
	"hotwash/internal/scene/look"
	"hotwash/internal/scene/paint"
	"hotwash/internal/spell"
	"hotwash/internal/ui/widget"
)

const questionField, whoField = "question", "who"

// asking is the state of the question panel.
type asking struct {
	question, who    widget.Field
	refused, refusal string
	answer           explain.Answer
	askedAt          event.Tick
}

// Answer returns the answer that is on show.
func (s *Screen) Answer() explain.Answer { return s.answer }

func (s *Screen) ask(f *widget.Frame, question string) {
	if s.selected.Unit == nil {
		return
	}
	answer, err := s.review.Ask(s.selected, s.now(), question)
	if err != nil {
		s.refused, s.refusal = question, spell.Capital(err.Error())
		return
	}
	s.answer, s.askedAt, s.heading = answer, s.now(), 0
	s.question.Set("")
	f.Focus("")
	f.Rewind("answer")
}

func (s *Screen) drawAsking(f *widget.Frame, area paint.Rect) {
	f.Fill(paint.Rect{X: area.X - 1, Y: area.Y, W: 1, H: area.H}, look.Line)
	f.Fill(area, look.Panel)
	head := area.CutTop(41).Inset(look.Pad, 0)
	f.Rule(area)
	head.CutLeft(f.Left(head, look.Heading, look.Secondary, "ASK") + 12)
	head.CutRight(f.Right(head, look.Figures, look.Focus, "at H+"+s.now().String()) + 12)
	s.drawWho(f, head.Tall(30))
	box := area.CutBottom(60)
	f.Rule(box)
	style := widget.FieldStyle{ID: questionField, Placeholder: "Type a question, or pick one above"}
	var options []widget.Suggestion
	for _, q := range explain.Questions() {
		options = append(options, widget.Suggestion{Text: q})
	}
	if style.Suggest = widget.Starting(options); s.question.Text() == s.refused && s.refused != "" {
		style.Problem = s.refusal
	}
	if f.Field(box.Inset(look.Pad, 12), &s.question, style) {
		s.ask(f, s.question.Text())
	}
	if f.Shortcut("/", "Type a question") {
		f.Focus(questionField)
	}
	s.drawQuestions(f, &area)
	f.Scroll("answer", area, func(page *paint.Rect) { s.drawAnswer(f, page) })
}

// drawWho draws the field that names whoever is being asked.
func (s *Screen) drawWho(f *widget.Frame, r paint.Rect) {
	if !f.Focused(whoField) && s.selected.Unit != nil {
		s.who.Set(s.selected.Name())
	}
	was := f.Focused(whoField)
	matches := func(typed string) (all []widget.Suggestion) {
		for _, who := range s.ledger.Subjects() {
			if strings.Contains(spell.Key(who.Name()), spell.Key(typed)) && !spell.Same(who.Name(), typed) {
				all = append(all, widget.Suggestion{Text: who.Name(), Label: who.Name(), Note: string(who.Side())})
			}
		}
		return all
	}
	entered := f.Field(r, &s.who, widget.FieldStyle{ID: whoField, Placeholder: "A unit or a soldier", Suggest: matches})
	if f.Shortcut("U", "Choose whom to ask") {
		f.Focus(whoField)
	}
	if f.Focused(whoField) && !was {
		s.who.SelectAll()
	}
	who, err := s.review.Find(s.who.Text())
	if near := matches(s.who.Text()); err != nil && entered && len(near) > 0 {
		who, err = s.review.Find(near[0].Text)
	}
	if err == nil && f.Focused(whoField) && (entered || spell.Same(who.Name(), s.who.Text())) {
		if s.selected = who; entered {
			s.show(f, s.now(), who)
			f.Focus("")
		}
	}
}

// shortQuestions stand for the questions in a small window, and are understood as they are.
var shortQuestions = [...]string{"Why?", "Mission", "Status", "Organisation", "Strength", "Ammo"}

// drawQuestions cuts the buttons for the questions off the bottom of an area.
func (s *Screen) drawQuestions(f *widget.Frame, area *paint.Rect) {
	const rowH, roomyH = 34.0, 700.0
	var rows [][]widget.Button
	room := 0.0
	for i, q := range explain.Questions() {
		b := widget.Button{Label: q, Help: q + " A soldier answers this for his platoon."}
		if area.H < roomyH {
			b.Label = shortQuestions[i]
		}
		if i == 0 {
			b.Key, b.Primary, b.Help = "W", true, "Follow the causes from this moment up to the order."
		}
		if room -= f.ButtonWidth(b) + look.Gap; room < 0 {
			rows, room = append(rows, nil), area.W-2*look.Pad-f.ButtonWidth(b)
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], b)
	}
	block := area.CutBottom(rowH*float64(len(rows))+12).Inset(look.Pad, 6)
	for _, buttons := range rows {
		row := block.CutTop(rowH)
		for _, b := range buttons {
			if f.ButtonLeft(&row, b) {
				s.ask(f, b.Label)
			}
		}
	}
}

func (s *Screen) drawAnswer(f *widget.Frame, page *paint.Rect) {
	page.CutTop(12)
	text := page.Inset(look.Pad, 0)
	defer func() { page.CutTop(text.Y - page.Y) }()
	if s.answer.Question == "" {
		f.Paragraph(&text, look.Body, look.Secondary, "Go to a moment on the timeline, click a soldier or a unit on the map, and ask a question. Every answer comes from the recording.")
		return
	}
	row := text.CutTop(32)
	bubble := row.CutRight(f.Width(look.Label, s.answer.Question) + 26)
	f.Round(bubble, look.Gap, look.Raised.Mix(look.Control, 0.4))
	f.Centred(bubble.Centre(), look.Label, look.Text, s.answer.Question)
	row = text.CutTop(28)
	row.CutLeft(f.Left(row, look.Label, look.Friendly.Mix(look.Text, 0.45), s.answer.Speaker) + look.Gap)
	about := "at " + s.askedAt.String()
	if s.answer.Unit != s.answer.Speaker {
		about = "for " + s.answer.Unit + ", " + about
	}
	f.Left(row, look.Caption, look.Secondary, about)
	s.follow(f, f.Linked(&text, look.Body, look.Text, s.answer.Answer, s.links))
	text.CutTop(12)
	for i, link := range s.answer.Chain {
		s.drawLink(f, &text, link, i)
	}
}

// follow goes to a time or a place that was clicked in an answer.
func (s *Screen) follow(f *widget.Frame, link string) {
	if t, err := event.ParseTime(link); err == nil {
		s.show(f, t, s.selected)
	} else if place, err := s.recording.Map.Find(link); link != "" && err == nil {
		s.tab = 0
		s.view.Show(f, place.At.Vec)
	}
}

// drawLink draws one cause as a numbered card. One that turned on a doctrine's condition failing stands out.
func (s *Screen) drawLink(f *widget.Frame, page *paint.Rect, link ledger.Link, index int) {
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
	if index+1 < len(s.answer.Chain) {
		f.Fill(paint.Rect{X: number.X - 1, Y: number.Y, W: 2, H: card.H}, look.Raised)
	}
	card.H -= 6
	fill, disc := look.Card, look.Text
	if link.Source.Line > 0 && slices.ContainsFunc(link.Gauges, ledger.Gauge.Fails) {
		fill, disc = look.Selected, look.Focus
		defer f.Outline(card, 6, 1, look.Focus)
	}
	f.Disc(number, 10, disc)
	f.Centred(number, look.Tiny, look.Window, strconv.Itoa(index+1))
	f.Round(card, 6, fill)
	body := card.Inset(12, look.Gap)
	stamp := body
	s.drawTime(f, stamp.CutRight(f.Width(look.Figures, link.Event.Tick.String())), link.Event, fmt.Sprint("answer:", index))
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
