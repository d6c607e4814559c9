package review

import (
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

const searchField = "search"

// eventList is the state of the searchable list.
type eventList struct {
	search widget.Field
	// detailed lists every event, such as each shot and decision, and not only the headlines.
	detailed bool
	// descriptions caches each event's description.
	descriptions map[event.ID]string
	// matches caches the results of the search foundBy.
	matches []*event.Event
	foundBy searchKey
}

// searchKey identifies a search. made is always true for a real search, so that none equals the zero value.
type searchKey struct {
	words          string
	detailed, made bool
}

// headlines lists the types of event that are shown when detail is off.
var headlines = strings.Fields(
	"order phase radio casualty damage surrender objective trigger end detonation flag recovery transfer weather sea jam bookmark",
)

func (s *Screen) descriptionOf(e *event.Event) string {
	if s.descriptions[e.ID] == "" {
		s.descriptions[e.ID] = s.review.Describe(e)
	}
	return s.descriptions[e.ID]
}

// findEvents returns the events that have every search word in their description, their type or their time.
func (s *Screen) findEvents() []*event.Event {
	key := searchKey{words: strings.ToLower(s.search.Text()), detailed: s.detailed, made: true}
	if key == s.foundBy {
		return s.matches
	}
	s.foundBy = key
	s.matches = nil
	words := strings.Fields(key.words)
	for _, e := range s.facts.All() {
		isListed := s.detailed || slices.Contains(headlines, e.Body.Type())
		if isListed && e.Tick >= s.recording.Start() && s.hasAll(e, words) {
			s.matches = append(s.matches, e)
		}
	}
	return s.matches
}

func (s *Screen) hasAll(e *event.Event, words []string) bool {
	for _, word := range words {
		inLabel := strings.Contains(e.Body.Type()+" "+e.Tick.String(), word)
		if !inLabel && !strings.Contains(strings.ToLower(s.descriptionOf(e)), word) {
			return false
		}
	}
	return true
}

func (s *Screen) drawEvents(f *widget.Frame, area canvas.Rect) {
	const (
		rowH      = 42.0
		mostShown = 20_000
	)
	was := s.foundBy
	entered := f.Field(
		area.CutTop(36).Inset(theme.Gap, 2),
		&s.search,
		widget.FieldStyle{ID: searchField, Placeholder: "Find a name, a word or a time"},
	)
	row := area.CutTop(30).Inset(theme.Gap, 0)
	f.Toggle(&row, &s.detailed, "Every detail", "", "List each round, sighting and choice too")
	found := s.findEvents()
	f.Left(row.Inset(4, 0), theme.Caption, theme.Secondary, text.Count(len(found), "event"))
	if was != s.foundBy {
		f.Rewind("events")
	}
	next := slices.IndexFunc(found, func(e *event.Event) bool { return frameOf(e) > s.now() })
	if entered && len(found) > 0 {
		s.goTo(f, found[max(0, next)])
	}
	f.Scroll("events", area, func(rows *canvas.Rect) {
		for _, e := range found[:min(len(found), mostShown)] {
			row := rows.CutTop(rowH)
			if !f.Hides(row) {
				s.drawEvent(f, row, e)
			}
		}
	})
}

func (s *Screen) drawEvent(f *widget.Frame, row canvas.Rect, e *event.Event) {
	f.Rule(row)
	if frameOf(e) == s.now() {
		f.Fill(row, theme.Selected)
	}
	if f.Hover(row) {
		f.Help = s.descriptionOf(e)
		if f.Click(row) {
			s.goTo(f, e)
		}
	}
	text := row.Inset(12, 5)
	f.Left(canvas.Rect{X: text.CutLeft(50).X, Y: text.Y, W: 52, H: 16}, theme.Figures, theme.Focus, e.Tick.String())
	lines := f.Lines(theme.Caption, s.descriptionOf(e), text.W)
	f.Left(text.CutTop(16), theme.Caption, theme.Text, lines[0])
	f.Left(text, theme.Caption, theme.Text, strings.Join(lines[1:], " "))
}

// goTo goes to an event's moment, and selects the soldier or unit that the event is about.
func (s *Screen) goTo(f *widget.Frame, e *event.Event) {
	who := s.whoDecided(e)
	switch b := e.Body.(type) {
	case event.Personal:
		who.Person = s.facts.Person(b.Who())
	case *event.Radio:
		who.Unit = s.facts.Unit(b.Unit)
	case *event.Order:
		who.Unit = s.facts.Unit(b.Unit)
	}
	if who.Person != nil {
		who = facts.Subject{Unit: who.Person.Unit, Person: who.Person}
	}
	if who.Unit == nil {
		who = s.selected
	}
	s.show(f, frameOf(e), who)
}
