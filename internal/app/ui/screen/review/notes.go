package review

import (
	"errors"
	"fmt"
	"slices"

	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// shownFor is how long a drawing stays on the map after its bookmark.
const shownFor = 10 * event.Second

// notes is the state of the bookmarks.
type notes struct {
	bookmarks []recording.Bookmark
	// drawing is set while a drag on the map draws, and stroke is the line so far.
	drawing bool
	stroke  geom.Path
}

func (s *Screen) readBookmarks() {
	var err error
	s.bookmarks, err = s.review.Bookmarks()
	if err != nil {
		s.app.Fail(err)
	}
}

// changeBookmark applies change to the reviewer's bookmark at a time, creating the bookmark if there is none. If change
// returns false, the bookmark is deleted.
func (s *Screen) changeBookmark(at event.Tick, change func(*recording.Bookmark) (keep bool)) {
	if s.recording.Path == "" {
		s.app.Fail(errors.New("this run has not been saved, so it can have no notes"))
		return
	}
	_, err := recording.ChangeNotes(s.recording.Owner(), func(n *recording.Notes) {
		i := slices.IndexFunc(n.Bookmarks, func(b recording.Bookmark) bool { return b.Tick() == at })
		if i < 0 {
			i = len(n.Bookmarks)
			n.Bookmarks = append(n.Bookmarks, recording.Bookmark{T: at.Seconds()})
		}
		if !change(&n.Bookmarks[i]) {
			n.Bookmarks = slices.Delete(n.Bookmarks, i, i+1)
		}
	})
	s.readBookmarks()
	if err != nil {
		s.app.Fail(err)
	}
}

func noteField(at event.Tick) string { return fmt.Sprint("note:", int(at)) }

func (s *Screen) addBookmark(f *widget.Frame) {
	s.direction = paused
	s.changeBookmark(s.now(), func(*recording.Bookmark) bool { return true })
	f.Focus(noteField(s.now()))
}

// isOwn reports whether the reviewer made a bookmark. A bookmark that was made during the run cannot be changed.
func (s *Screen) isOwn(b recording.Bookmark) bool {
	return b.Drawing != nil || !slices.ContainsFunc(s.facts.Bookmarks, func(e *event.Event) bool {
		return e.Tick == b.Tick() && e.Body.(*event.Bookmark).Text == b.Text
	})
}

func (s *Screen) drawNotes(f *widget.Frame, area canvas.Rect) {
	row := area.CutTop(36).Inset(theme.Gap, 0)
	bookmark := widget.Button{
		Label: "Bookmark",
		Key:   "M",
		Help:  "Mark this moment. Notes are kept in a file beside the recording.",
	}
	if f.ButtonLeft(&row, bookmark) {
		s.addBookmark(f)
	}
	draw := widget.Button{
		Label:   "Draw",
		Key:     "D",
		Primary: s.drawing,
		Help:    "Drag on the map to draw. It shows for ten seconds from this moment.",
	}
	if f.ButtonLeft(&row, draw) {
		s.drawing = !s.drawing
		s.direction = paused
		s.layout = onlyMap
	}
	rubOut := widget.Button{
		Icon: theme.Undo,
		Key:  "Ctrl+Z",
		Help: "Rub out the last line that was drawn at this moment",
	}
	if f.ButtonLeft(&row, rubOut) {
		s.changeBookmark(s.now(), func(b *recording.Bookmark) bool {
			b.Drawing = b.Drawing[:max(0, len(b.Drawing)-1)]
			return b.Text != "" || len(b.Drawing) > 0
		})
	}
	f.Scroll("notes", area, func(rows *canvas.Rect) {
		for _, b := range s.bookmarks {
			s.drawNote(f, rows, b)
		}
	})
}

func (s *Screen) drawNote(f *widget.Frame, rows *canvas.Rect, b recording.Bookmark) {
	row := rows.CutTop(36).Inset(theme.Gap, 3)
	at := b.Tick()
	clock := row.CutLeft(56)
	f.Left(clock.Inset(4, 0), theme.Figures, theme.Focus, at.String())
	if f.Pressable(fmt.Sprint("notes:", int(at), b.Text), clock, "Go to this moment.") {
		s.show(f, at, s.selected)
	}
	if s.isOwn(b) {
		s.editNote(f, &row, b)
	} else {
		f.Left(row.Inset(10, 0), theme.Body, theme.Text, b.Text)
	}

	if f.Width(theme.Body, b.Text) > row.W-20 { // it does not fit, so it is given again in full
		rest := rows.Inset(theme.Pad, 0)
		f.Paragraph(&rest, theme.Caption, theme.Secondary, b.Text)
		rows.CutTop(rest.Y - rows.Y + 4)
	}
}

func (s *Screen) editNote(f *widget.Frame, row *canvas.Rect, b recording.Bookmark) {
	at := b.Tick()
	remove := widget.Button{
		Icon: theme.Cross,
		ID:   fmt.Sprint("notes:remove", int(at)),
		Help: "Remove this bookmark and its drawing",
	}
	if f.ButtonRight(row, remove) {
		s.changeBookmark(at, func(*recording.Bookmark) bool { return false })
		return
	}
	if typed, changed := f.Entry(*row, b.Text, widget.FieldStyle{ID: noteField(at), Placeholder: "A note"}); changed {
		s.changeBookmark(at, func(b *recording.Bookmark) bool {
			b.Text = typed
			return true
		})
	}
}

// takeStroke turns a drag on the map into a line of this moment's bookmark.
func (s *Screen) takeStroke(f *widget.Frame, area canvas.Rect) {
	const leastPx = 3
	if !s.drawing || !f.Drag("pen", area) {
		return
	}
	p := s.view.ToMap(f.Mouse).Round()
	if len(s.stroke) == 0 || p.Dist(s.stroke[len(s.stroke)-1])*s.view.PxPerM > leastPx {
		s.stroke = append(s.stroke, p)
	}
	line := s.stroke
	if !f.Down {
		s.stroke = nil
		if len(line) > 1 {
			s.changeBookmark(s.now(), func(b *recording.Bookmark) bool {
				b.Drawing = append(b.Drawing, line)
				return true
			})
		}
	}
}

func (s *Screen) drawDrawings() {
	s.view.DrawStroke(s.stroke)
	for _, b := range s.bookmarks {
		for _, line := range b.Drawing {
			if s.now() >= b.Tick() && s.now() <= b.Tick()+shownFor {
				s.view.DrawStroke(line)
			}
		}
	}
}
