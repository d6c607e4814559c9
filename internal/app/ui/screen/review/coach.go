package review

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"hotwash/explain"
	"hotwash/game/experiment/coach"
	"hotwash/internal/app/report"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/parallel"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// coaching is the state of the coach, which works on a goroutine of its own while the review is open.
type coaching struct {
	// coach is nil until it is started, and done is closed when it has finished.
	coach *coach.Coach
	stop  context.CancelFunc
	done  chan struct{}

	// mu guards news.
	mu   sync.Mutex
	news coachNews

	// advice is the news as of this pass. onCard is the lesson that the card shows, if isCardOpen.
	advice     coachNews
	onCard     int
	isCardOpen bool
	// askedBefore is the question that was on show at the last pass.
	askedBefore string
}

// coachNews is what the coach has found, and what it is doing. That is empty once it has finished.
type coachNews struct {
	coach.Coaching
	doing string
	share float64
	err   error
}

// StartCoach sets the coach to work, and opens its card.
func (s *Screen) StartCoach() *Screen {
	c := &s.coaching
	c.isCardOpen = true
	if c.coach != nil {
		return s
	}
	c.coach = coach.New(s.review, s.found())
	c.news = coachNews{Coaching: c.coach.SoFar(), doing: "Starting"}
	c.advice = c.news
	s.review.SetTutor(explain.Tutor{
		Advice: func() (explain.Advice, bool) {
			advice, isTested := c.advice.Advice()
			return advice, isTested && c.advice.doing == ""
		},
		SamplePlan: coach.SchoolOf(s.review).Plan,
	})
	tell := func(change func(*coachNews)) {
		c.mu.Lock()
		defer c.mu.Unlock()
		change(&c.news)
	}
	c.coach.Progress = func(doing string, share float64) {
		tell(func(n *coachNews) { n.doing, n.share = doing, share })
	}
	c.coach.Found = func(so coach.Coaching) { tell(func(n *coachNews) { n.Coaching = so }) }

	ctx, stop := context.WithCancel(parallel.Sparing(context.Background()))
	c.stop = stop
	c.done = make(chan struct{})
	go func() {
		defer close(c.done)
		all, err := c.coach.Run(ctx)
		tell(func(n *coachNews) {
			n.doing, n.err = "", err
			if err == nil {
				n.Coaching = all
			}
		})
	}()
	return s
}

func (s *Screen) stopCoach() {
	if s.coach != nil {
		s.stop()
		<-s.done
	}
}

// hearCoach takes the coach's news for this pass.
func (s *Screen) hearCoach(f *widget.Frame) {
	c := &s.coaching
	c.mu.Lock()
	c.advice = c.news
	c.news.err = nil
	c.mu.Unlock()

	f.Busy = f.Busy || c.advice.doing != ""
	c.onCard = min(c.onCard, max(0, len(c.advice.Lessons)-1))
	if c.advice.err != nil {
		s.app.Fail(fmt.Errorf("the coach could not go on: %w", c.advice.err))
	}
}

// cardWords returns the heading and the text of the card, beneath the result. Until there is a lesson, they are those
// of the costliest finding.
func (s *Screen) cardWords() (heading, words string) {
	advice := s.advice
	switch {
	case len(advice.Lessons) > 0:
		return advice.Lessons[s.onCard].Heading(), advice.Lessons[s.onCard].Text
	case len(advice.Findings) > 0 && (advice.doing != "" || advice.Untested != "") && !advice.Findings[0].Good:
		return advice.Findings[0].Name + " (not tested)", advice.Findings[0].Text + " " + advice.Findings[0].Advice
	}
	return "", ""
}

// overview returns the result with its cost, any harm to civilians or prisoners, and how much was luck.
func (s *Screen) overview() string {
	words := s.advice.Result
	for _, harm := range s.advice.Harm {
		words += " " + harm.Text
	}
	if s.advice.Untested != "" {
		return words + " No better choice can be tested, as " + s.advice.Untested + "."
	}
	return words + " " + s.advice.Verdict
}

// drawCoachCard cuts a card off the top of an area, with the result and one lesson. It makes way for a what-if, and
// closes when a question is asked.
func (s *Screen) drawCoachCard(f *widget.Frame, area *canvas.Rect) {
	const headH, buttonsH, marginsH, askingH = 38, 44, 16, 200
	if s.asking.Answer.Question != "" && s.asking.Answer.Question != s.askedBefore {
		s.isCardOpen = false
	}
	s.askedBefore = s.asking.Answer.Question
	if !s.isCardOpen || s.finished != nil || s.other != nil {
		return
	}

	heading, words := s.cardWords()
	width := area.W - 2*theme.Pad - theme.Gap
	height := headH + marginsH + f.Height(theme.Body, s.overview(), width)
	if words != "" {
		height += f.Height(theme.Strong, heading, width) + f.Height(theme.Body, words, width) + theme.Gap + buttonsH
	}
	card := area.CutTop(min(height, area.H-askingH))
	f.Fill(card, theme.Card)
	s.drawCardHead(f, card.CutTop(headH).Inset(theme.Pad, 0))
	if len(s.advice.Lessons) > 0 {
		s.drawLessonButtons(f, card.CutBottom(buttonsH).Inset(theme.Pad, 0), s.advice.Lessons[s.onCard])
	}

	f.Scroll("coach", card, func(page *canvas.Rect) {
		column := page.Inset(theme.Pad, 0)
		column.W = width
		f.Paragraph(&column, theme.Body, theme.Secondary, s.overview())
		if words != "" {
			column.CutTop(theme.Gap)
			f.Paragraph(&column, theme.Strong, s.inkOnCard(), heading)
			if link := f.Linked(&column, theme.Body, theme.Text, words, s.links); link != "" {
				s.Follow(f, link)
			}
		}
		page.CutTop(column.Y - page.Y)
	})
}

func (s *Screen) inkOnCard() canvas.Colour {
	if len(s.advice.Lessons) == 0 {
		return theme.Text
	}
	return inkOf(s.advice.Lessons[s.onCard].Grade)
}

func inkOf(grade coach.Grade) canvas.Colour {
	if grade == coach.Good {
		return theme.Good
	}
	return theme.Caution
}

func (s *Screen) drawCardHead(f *widget.Frame, head canvas.Rect) {
	shut := widget.Button{Label: "Close", Help: "Make room for questions. The lessons stay under Findings."}
	if f.ButtonRight(&head, shut) {
		s.isCardOpen = false
	}
	if count := len(s.advice.Lessons); count > 1 {
		next := widget.Button{Label: fmt.Sprintf("Lesson %d of %d", s.onCard+1, count), Help: "Show the next lesson."}
		if f.ButtonRight(&head, next) {
			s.onCard = (s.onCard + 1) % count
		}
	}
	head.CutLeft(f.Left(head, theme.Strong, theme.Text, "Coach") + 12)
	s.drawCoachProgress(f, head)
}

func (s *Screen) drawCoachProgress(f *widget.Frame, row canvas.Rect) {
	if s.advice.doing == "" {
		return
	}
	if f.ButtonRight(&row, widget.Button{Label: "Stop", Help: "Keep what the coach has found, and look no further."}) {
		s.stop()
	}
	row.CutRight(theme.Gap)
	f.Bar(row.Tall(4), s.advice.share, theme.Focus)
	if f.Hover(row) {
		f.Help = s.advice.doing + "."
	}
}

var tryAgainButton = widget.Button{Label: "Try again", Key: "Ctrl+T", Help: "Take command at the lesson's moment."}

func (s *Screen) drawLessonButtons(f *widget.Frame, row canvas.Rect, l coach.Lesson) {
	if l.Grade == coach.Good {
		return
	}
	show := widget.Button{
		Label:   "Show me",
		Key:     "Ctrl+B",
		Primary: true,
		Help:    "Play the better choice beside what happened.",
	}
	if f.ButtonLeft(&row, show) {
		s.showBetter(l)
	}
	if f.ButtonLeft(&row, tryAgainButton) {
		s.tryAgain(l)
	}
}

// showBetter plays a lesson's choice as a what-if.
func (s *Screen) showBetter(l coach.Lesson) {
	s.seek(event.TickAt(l.T))
	original := s.summary
	s.beginRerun(func(ctx context.Context) rerun {
		recorded, err := s.coach.Show(ctx, l)
		if err != nil {
			return rerun{err: err}
		}
		other, err := explain.Read(recorded)
		if err != nil {
			return rerun{err: err}
		}
		const ends = "On the same dice, the better choice ends in %s. Yours ended in %s."
		verdict := fmt.Sprintf(ends, report.Gist(other.Summary()), report.Gist(original))
		return rerun{other: other, otherKeys: other.KeyEvents(), recorded: recorded, verdict: verdict, taught: &l}
	})
}

// tryAgain hands over command at a lesson's moment. For a lesson about the plan, that is the planning table if there is
// one to go back to.
func (s *Screen) tryAgain(l coach.Lesson) {
	if l.Matrix != nil && s.again != nil {
		s.again()
		return
	}
	w, err := s.coach.Retry(l)
	if err != nil {
		s.app.Fail(err)
		return
	}
	s.app.TakeCommand(w, s.recording.Title+" again")
}

// drawLessons draws all that the coach has found, at the top of the page of findings.
func (s *Screen) drawLessons(f *widget.Frame, page *canvas.Rect) {
	if s.coach == nil {
		return
	}
	head := page.CutTop(38)
	head.CutLeft(f.Left(head, theme.Heading, theme.Secondary, "LESSONS") + 12)
	s.drawCoachProgress(f, head)
	f.Paragraph(page, theme.Body, theme.Text, s.overview())
	page.CutTop(theme.Gap)

	for i, l := range s.advice.Lessons {
		const headH, marginsH = 26, 32
		card := page.CutTop(f.Height(theme.Body, l.Text, page.W-2*theme.Pad)+headH+marginsH).Inset(0, 4)
		f.Round(card, 6, theme.Card)
		body := card.Inset(theme.Pad, theme.Gap)
		f.Left(body.CutTop(headH), theme.Strong, inkOf(l.Grade), l.Heading())
		f.Paragraph(&body, theme.Body, theme.Text, l.Text)
		if f.Pressable(fmt.Sprint("lessons:", i), card, "Go to its moment, and open it beside the map.") {
			s.openLesson(f, i)
		}
	}
	for _, turn := range s.advice.Turns {
		f.Paragraph(page, theme.Body, theme.Secondary, turn.Text)
	}
	f.Left(page.CutTop(38), theme.Heading, theme.Secondary, "FINDINGS")
}

func (s *Screen) openLesson(f *widget.Frame, i int) {
	s.onCard = i
	s.isCardOpen = true
	s.visit(f, s.advice.Lessons[i].T, "")
}

// chanceH is the height of the timeline's lane for the chance of success.
const chanceH = 40.0

// drawChance draws the chance of success with its bounds, and a mark for each lesson.
func (s *Screen) drawChance(f *widget.Frame, sc scale, lane canvas.Rect) {
	f.Left(lane.Inset(theme.Pad, 0), theme.Caption, theme.Secondary, "Chance")
	plot := lane.Inset(0, 5)
	at := func(seconds, chance float64) geom.Vec {
		return geom.V(sc.x(event.TickAt(seconds)), plot.Bottom()-chance*plot.H)
	}

	var curve, upper, lower geom.Path
	for _, p := range s.advice.Curve {
		curve = append(curve, at(p.T, p.Chance))
		upper = append(upper, at(p.T, p.High))
		lower = append(lower, at(p.T, p.Low))
		if f.Hover(canvas.Around(geom.V(at(p.T, 0).X, lane.Centre().Y), 30, lane.H)) {
			const odds = "At %s the chance of success was %.0f%%, or between %.0f and %.0f."
			f.Help = fmt.Sprintf(odds, event.TickAt(p.T), 100*p.Chance, 100*p.Low, 100*p.High)
		}
	}
	slices.Reverse(lower)
	f.Fill(canvas.Rect{X: sc.X, Y: plot.Centre().Y, W: sc.W, H: 1}, theme.Line.Fade(0.6))
	if len(curve) > 1 {
		f.Polygon(geom.Polygon(append(upper, lower...)), theme.Text.Fade(0.12))
		f.Path(curve, 1.5, theme.Text)
	}

	for i, l := range slices.Backward(s.advice.Lessons) {
		mark := geom.V(at(l.T, 0).X, lane.Centre().Y)
		f.Round(canvas.Around(mark, 15, 15), 7.5, inkOf(l.Grade))
		f.Centred(mark, theme.Tiny, theme.Window, fmt.Sprint(i+1))
		if f.Hover(canvas.Around(mark, 16, 16)) {
			f.Help = text.Capital(l.Heading()) + "."
			if f.Click(lane) {
				s.openLesson(f, i)
			}
		}
	}
}
