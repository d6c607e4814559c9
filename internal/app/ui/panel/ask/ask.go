// Package ask is the panel in which the user questions a soldier or a unit, and sees the tree of their task.
package ask

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"hotwash/explain"
	"hotwash/explain/facts"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

const questionField = "question"

// The panel's tabs.
const (
	answersTab = iota
	treeTab
)

// Host is the screen that the panel is on.
type Host interface {
	// Answered tells the screen whom and what time an answer is about. The question may have named both.
	Answered(f *widget.Frame, who facts.Subject, at event.Tick)
	// Seek goes to the event behind a cause or a step that was clicked.
	Seek(*widget.Frame, *event.Event)
	// Follow goes to a time or a place that was clicked in an answer's text.
	Follow(f *widget.Frame, link string)
}

// Panel holds the state of the conversation.
type Panel struct {
	Review *explain.Review
	Host   Host
	// Links matches what can be clicked in an answer.
	Links           *regexp.Regexp
	WhyKey, TypeKey string
	// Answer is the latest answer. Claim is the event of the cause in its chain that was last clicked, or nil.
	Answer explain.Answer
	Claim  *event.Event

	earlier          []explain.Answer
	field            widget.Field
	refused, refusal string // the last question that could not be answered, and the reason
	// offered holds the known questions that are closest to one that was not understood.
	offered []string
	tab     int
	// showsDetails is set while the latest answer is shown in full.
	showsDetails bool
}

// Ask asks a question about a time, and shows the answer or the reason why there is none.
func (p *Panel) Ask(f *widget.Frame, who facts.Subject, at event.Tick, question string) {
	const maxEarlier = 20
	answer, err := p.Review.AskAfter(p.Answer, who, at, question)
	unclear := new(explain.Unclear)
	if errors.As(err, &unclear) {
		p.refused = question
		p.refusal = "That is not understood. The nearest questions are above."
		if unclear.Reason != "" {
			p.refusal = text.Capital(unclear.Reason) + ". Choose which above."
		}
		p.offered = unclear.Nearest
		return
	}
	if err != nil {
		p.refused = question
		p.refusal = text.Capital(err.Error())
		return
	}
	if p.Answer.Question != "" {
		p.earlier = append(p.earlier[max(0, len(p.earlier)-maxEarlier):], p.Answer)
	}
	p.Answer = answer
	p.Claim = nil
	p.offered = nil
	p.showsDetails = false
	p.tab = answersTab
	f.Busy = true
	p.field.Set("")
	f.Focus("")
	f.Rewind("answer")
	p.Host.Answered(f, answer.Who, event.TickAt(answer.T))
}

// Draw draws the panel for whoever is selected.
func (p *Panel) Draw(f *widget.Frame, area canvas.Rect, who facts.Subject, now event.Tick) {
	isAtClaim := p.Claim != nil && now >= p.Claim.Tick && now < p.Claim.Tick+event.TicksPerFrame
	if isAtClaim { // the user has only gone back to see the cause, so keep asking at the answer's time
		now = event.TickAt(p.Answer.T)
	}
	head := area.CutTop(40).Inset(theme.Pad, 0)
	f.Right(head, theme.Figures, theme.Focus, "at H+"+now.String())
	p.tab = f.Choice(head.CutLeft(170), "The conversation, or the steps of the task", p.tab, "Answers", "Task tree")
	if f.Shortcut("F7", "Answers, or the task tree") {
		p.tab = 1 - p.tab
	}

	p.drawQuestionBox(f, &area, who, now)
	if p.tab == treeTab {
		f.Scroll("tree", area, func(page *canvas.Rect) { p.drawTree(f, page, who, now) })
		return
	}
	p.drawOffers(f, &area, who, now)
	f.Scroll("answer", area, func(page *canvas.Rect) { p.drawConversation(f, page) })
}

// timeOfTyped returns the time that a typed question is taken to be about. Before the playback has begun nothing has
// happened yet, so it is then the end.
func (p *Panel) timeOfTyped(now event.Tick) event.Tick {
	if r := p.Review.Recording(); r != nil && now == r.Start() {
		return r.End()
	}
	return now
}

// drawQuestionBox cuts the field for a question off the bottom of an area.
func (p *Panel) drawQuestionBox(f *widget.Frame, area *canvas.Rect, who facts.Subject, now event.Tick) {
	box := area.CutBottom(60)
	f.Rule(box)
	var options []widget.Suggestion
	for _, q := range explain.Questions() {
		options = append(options, widget.Suggestion{Text: q})
	}
	style := widget.FieldStyle{
		ID:          questionField,
		Placeholder: "Ask about any unit, in your own words",
		Suggest:     widget.Starting(options),
	}
	if p.refused != "" && p.field.Text() == p.refused {
		style.Problem = p.refusal
		area.CutBottom(40)
	}

	if f.Field(box.Inset(theme.Pad, 12), &p.field, style) {
		p.Ask(f, who, p.timeOfTyped(now), p.field.Text())
	}
	if f.Shortcut(p.TypeKey, "Type a question") {
		f.Focus(questionField)
	}
	if f.Shortcut(p.WhyKey, "Why? Again, one link deeper") {
		p.Ask(f, who, now, "Why?")
	}
}

// drawOffers cuts the questions that might come next off the bottom of an area.
func (p *Panel) drawOffers(f *widget.Frame, area *canvas.Rect, who facts.Subject, now event.Tick) {
	const rowH = 34.0
	offers := []string{"Why?", "Mission", "Status", "Organisation", "Strength", "Ammo"}
	if p.offered != nil && p.field.Text() == p.refused {
		offers = p.offered
	} else if len(p.Answer.FollowUps) > 0 && p.Answer.Who == who && p.Answer.T == now.Seconds() {
		offers = p.Answer.FollowUps
	}
	var rows [][]widget.Button
	widthLeft := 0.0
	for _, q := range offers {
		b := widget.Button{Label: f.Fit(theme.Label, q, area.W-2*theme.Pad-24), Help: q, Primary: q == "Why?"}
		widthLeft -= f.ButtonWidth(b) + theme.Gap
		if widthLeft < 0 {
			rows = append(rows, nil)
			widthLeft = area.W - 2*theme.Pad - f.ButtonWidth(b)
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], b)
	}
	block := area.CutBottom(rowH*float64(len(rows))+12).Inset(theme.Pad, 6)
	for _, buttons := range rows {
		row := block.CutTop(rowH)
		for _, b := range buttons {
			if f.ButtonLeft(&row, b) {
				p.Ask(f, who, now, b.Help)
			}
		}
	}
}

// drawConversation draws the latest answer with its chain of causes, and then the earlier answers.
func (p *Panel) drawConversation(f *widget.Frame, page *canvas.Rect) {
	text := page.Inset(theme.Pad, 0)
	defer func() { page.CutTop(text.Y - page.Y) }()
	if p.Answer.Question == "" {
		f.Paragraph(
			&text,
			theme.Body,
			theme.Secondary,
			"Ask what happened, who fired first, how many we lost, or what you should have done. "+
				"Choose a soldier or a unit, and ask why. Every answer comes from the recording.",
		)
		return
	}
	shown := p.Answer
	if p.showsDetails {
		shown.Answer = shown.Details
	}
	p.drawAnswer(f, &text, shown, theme.Text)
	p.drawDetails(f, &text)
	for i, link := range p.Answer.Chain {
		p.drawLink(f, &text, link, i)
	}
	for i := range p.earlier {
		f.Rule(text.CutTop(20).Inset(0, 8))
		p.drawAnswer(f, &text, p.earlier[len(p.earlier)-1-i], theme.Secondary)
	}
}

func (p *Panel) drawAnswer(f *widget.Frame, text *canvas.Rect, a explain.Answer, ink canvas.Colour) {
	width := min(text.W, f.Width(theme.Label, a.Question)+26)
	row := text.CutTop(f.Height(theme.Label, a.Question, width-24) + 12)
	bubble := row.CutRight(width)
	f.Round(bubble, theme.Gap, theme.Raised.Mix(theme.Control, 0.4))
	bubble = bubble.Inset(12, 6)
	f.Paragraph(&bubble, theme.Label, ink, a.Question)
	row = text.CutTop(28)
	row.CutLeft(f.Left(row, theme.Label, theme.Side(a.Who.Side()).Mix(theme.Text, 0.45), a.Speaker) + theme.Gap)
	about := "at " + event.TickAt(a.T).String()
	if a.Unit != a.Speaker {
		about = "for " + a.Unit + ", " + about
	}
	f.Left(row, theme.Caption, theme.Secondary, about)
	clicked := f.Linked(text, theme.Body, ink, a.Answer, p.Links)
	if a.Hindsight != "" {
		text.CutTop(6)
		clicked += f.Linked(text, theme.Quote, theme.Secondary, "Hindsight: "+a.Hindsight, p.Links)
	}
	text.CutTop(12)
	if clicked != "" {
		p.Host.Follow(f, clicked)
	}
}

func (p *Panel) drawTree(f *widget.Frame, page *canvas.Rect, who facts.Subject, now event.Tick) {
	const indent = 14.0
	branches := p.Review.Tree(who, now)
	column := page.Inset(theme.Pad, 0)
	if len(branches) == 0 {
		f.Paragraph(&column, theme.Body, theme.Secondary, who.Name()+" has no task at this time.")
	}
	for i, b := range branches {
		entry := column
		entry.CutLeft(indent * float64(b.Depth))
		drawn := drawBranch(f, entry, b)
		if f.Pressable(fmt.Sprint("tree:", i), drawn, "Go to when this last changed.") {
			p.Host.Seek(f, b.State.Since)
		}
		column.CutTop(drawn.H + 6)
	}
	page.CutTop(column.Y - page.Y)
}

// drawBranch draws one step of a task at the top of an area, and returns the rectangle that its text covers.
func drawBranch(f *widget.Frame, area canvas.Rect, b facts.Branch) canvas.Rect {
	icon, ink, status := lookOf(b.State)
	icon(f.Canvas, geom.V(area.CutLeft(22).X+8, area.Y+10), ink)

	drawn := area
	f.Paragraph(&area, theme.Label, theme.Text, text.Capital(b.Text))
	caption := fmt.Sprintf("%s · %s, since %s", text.Capital(b.Who), status, b.State.Since.Tick)
	f.Paragraph(&area, theme.Caption, theme.Secondary, caption)
	for _, c := range b.Conditions {
		if c.Fails() {
			f.Paragraph(&area, theme.Caption, theme.Caution, "Lacks: "+c.Label)
		} else {
			f.Paragraph(&area, theme.Caption, theme.Good, "Holds: "+c.Label)
		}
	}
	drawn.H = area.Y - drawn.Y
	return drawn
}

func lookOf(s facts.TaskState) (icon theme.Icon, ink canvas.Colour, status string) {
	status = string(s.Status)
	switch {
	case s.InPosition:
		return theme.Tick, theme.Good, "in position"
	case s.Status == event.Complete:
		return theme.Tick, theme.Good, status
	case s.Status == event.Waiting:
		return theme.Pending, theme.Secondary, status
	case s.Status.Ended():
		return theme.Cross, theme.Caution, strings.TrimSuffix(status+": "+s.Reason, ": ")
	default:
		return theme.Play, theme.Friendly, status
	}
}
