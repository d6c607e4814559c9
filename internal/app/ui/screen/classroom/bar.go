// Package classroom is the window's controls for a class: the bar under every screen, and the dialog that hosts or
// joins a class.
package classroom

import (
	"cmp"
	"fmt"
	"strings"

	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/text"
	"hotwash/internal/net/classroom/client"
	"hotwash/internal/net/classroom/protocol"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Height is the height of the bar.
const Height = 38

// Request is what the user has asked for through the bar.
type Request int

// The requests: to stay on the current screen, to return to the class's screen, or to leave the class.
const (
	Stay Request = iota
	Return
	Leave
)

// Bar shows who is in the class and what they say.
type Bar struct {
	Seat *client.Seat
	// Host is nil unless the class is held on this machine.
	Host panel.ClassHost
	// Leaving is set while the user is being asked to confirm leaving the class.
	Leaving bool

	words widget.Field
	// listed is whether the list of seats is open, and is nil until the first Draw. The list starts open for a host who
	// is planning, as the host must hand out the seats' codes.
	listed *bool
}

// Draw draws the bar below the screen. If away is set, it offers a button that returns to the class's screen.
func (b *Bar) Draw(f *widget.Frame, away bool, fail func(error)) Request {
	room := b.Seat.Room()
	f.Watching = true
	if b.listed == nil {
		b.listed = new(b.Host != nil && room.Stage == protocol.Planning)
	}
	bar := canvas.Rect{Y: f.Bounds().H, W: f.Bounds().W, H: Height}
	f.Fill(bar, theme.Panel)
	f.Rule(bar)

	var request Request
	row := bar.Inset(theme.Pad, 0)
	row.CutLeft(f.Left(row, theme.Strong, theme.Focus, text.Capital(b.Seat.Name)) + theme.Pad)
	seats := widget.Button{Label: fmt.Sprintf("Seats (%d)", room.People()), Key: "F11", Help: "Who is in each seat."}
	if f.ButtonLeft(&row, seats) {
		*b.listed = true
	}
	if away && f.ButtonLeft(&row, widget.Button{Label: "Back to the class", Primary: true}) {
		request = Return
	}
	b.drawTalk(f, row, b.Seat.Table().Talk, room.Stage, fail)

	switch {
	case b.Leaving:
		warning := "The AI goes on running your units, and you can join again."
		if b.Host != nil {
			warning = "You are its host, so it ends for everyone. Any exercise is saved."
		}
		f.Confirm("Leave the class?", warning, "Leave", "Stay", func(yes bool) {
			b.Leaving = false
			if yes {
				request = Leave
			}
		})
	case *b.listed:
		b.drawSeats(f, room)
	}
	return request
}

const talkField = "talk"

func (b *Bar) drawTalk(f *widget.Frame, row canvas.Rect, talk []protocol.Line, stage protocol.Stage, fail func(error)) {
	style := widget.FieldStyle{ID: talkField, Placeholder: "Talk to your side", Hint: "Ctrl+T"}
	if stage == protocol.Reviewing {
		style.Placeholder = "Talk to everyone"
	}
	if f.Shortcut("Ctrl+T", "Talk") {
		f.Focus(talkField)
	}
	box := row.CutRight(420).Tall(30)
	if f.Field(box, &b.words, style) {
		if err := b.Seat.Say(b.words.Text()); err != nil {
			fail(err)
		} else {
			b.words.Set("")
		}
		f.Focus("")
	}

	row = row.Inset(theme.Gap, 0)
	if b.Seat.Lost() {
		f.Left(row, theme.Label, theme.Caution, "The host does not answer. You will be back in your seat when it does.")
	} else if len(talk) > 0 {
		last := talk[len(talk)-1]
		row.CutLeft(f.Left(row, theme.Label, theme.Secondary, last.From) + theme.Gap)
		f.Left(row, theme.Body, theme.Text, last.Text)
	}
	if len(talk) > 0 && (f.Focused(talkField) || f.Hover(row)) {
		area := canvas.Rect{X: box.X, Y: row.Y - 268, W: box.W, H: 264}
		f.Above(area, func() { drawAllTalk(f, area, talk) })
	}
}

func drawAllTalk(f *widget.Frame, area canvas.Rect, talk []protocol.Line) {
	f.Log(talkField, f.Popup(area), func(rows *canvas.Rect) {
		column := rows.Inset(theme.Gap, 0)
		for _, line := range talk {
			f.Left(column.CutTop(22), theme.Small, theme.Secondary, line.From)
			f.Paragraph(&column, theme.Body, theme.Text, line.Text)
		}
		rows.CutTop(column.Y - rows.Y)
	})
}

func (b *Bar) drawSeats(f *widget.Frame, room protocol.Room) {
	const rowH = 30
	var invitation protocol.Invitation
	note := "The AI runs any unit that has nobody. The " + room.Leader + " starts the exercise and keeps the time."
	if b.Host != nil {
		invitation = b.Host.Invitation()
		address := cmp.Or(invitation.Address, "the NATS server's URL")
		note = "People choose Join in the menu, and type " + address + " and their seat. " + note
	}

	height := min(f.Bounds().H-40, 190+rowH*float64(len(room.Seats)))
	f.Dialog("Seats", 680, height, func(body, buttons *canvas.Rect) {
		f.Paragraph(body, theme.Body, theme.Secondary, note)
		body.CutTop(theme.Gap)
		f.Scroll("seats", *body, func(rows *canvas.Rect) {
			for i, place := range room.Seats {
				code := ""
				if b.Host != nil {
					code = invitation.Seats[i].Code
				}
				b.drawSeat(f, rows.CutTop(rowH), place, code)
			}
		})
		f.Answers(buttons, "Close", "", func(bool) { *b.listed = false })
	})
}

func (b *Bar) drawSeat(f *widget.Frame, row canvas.Rect, place protocol.Place, code string) {
	f.Rule(row)
	ink := theme.Text
	if place.Name == b.Seat.Name {
		ink = theme.Focus
	}
	f.Left(row.CutLeft(170), theme.Label, ink, text.Capital(place.Name))
	row.CutRight(f.Right(row, theme.Code, theme.Text, code) + theme.Gap)

	if len(place.People) == 0 {
		f.Left(row, theme.Body, theme.Secondary, "Empty")
	} else {
		f.Left(row, theme.Body, theme.Text, strings.Join(place.People, ", "))
	}
}
