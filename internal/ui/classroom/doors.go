package classroom

import (
	"cmp"
	"errors"
	"strings"

	"hotwash/game"
	"hotwash/internal/event"
	"hotwash/internal/link/class"
	"hotwash/internal/link/exchange"
	"hotwash/internal/scenario"
	"hotwash/internal/scene/look"
	"hotwash/internal/scene/paint"
	"hotwash/internal/spell"
	"hotwash/internal/ui/panel"
	"hotwash/internal/ui/widget"
)

// Door is the dialog that hosts a class or joins one.
type Door struct {
	// mission is the one to host, and is empty for joining.
	mission, title      string
	open, network       bool
	address, seat, code widget.Field
	failure             string
	// trying brings the outcome of an attempt, so that a slow network does not stop the window.
	trying chan entry
}

type entry struct {
	seat *class.Seat
	host *class.Host
	err  error
}

// Host opens it to host a mission.
func (d *Door) Host(mission, title string) {
	*d = Door{open: true, mission: mission, title: "Host " + title}
	d.seat.Set(string(scenario.Instructing))
}

// Join opens it to join a class.
func (d *Door) Join() { *d = Door{open: true, title: "Join a class"} }

// Draw draws it if it is open.
func (d *Door) Draw(f *widget.Frame, app panel.App) {
	select {
	case e := <-d.trying:
		if d.trying, d.open = nil, e.err != nil; d.open {
			d.failure = spell.Capital(e.err.Error()) + "."
		} else {
			app.Attend(e.seat, e.host)
		}
	default:
	}
	if f.Busy = f.Busy || d.trying != nil; !d.open {
		return
	}
	f.Dialog(d.title, 640, 330, func(body, buttons *paint.Rect) {
		entered, verb := d.drawForm(f, body), map[bool]string{true: "Join", false: "Host"}[d.mission == ""]
		if f.Paragraph(body, look.Body, look.Caution, d.failure); d.trying != nil {
			f.Right(*buttons, look.Body, look.Secondary, "Connecting…")
			return
		}
		if f.Answers(buttons, verb, "Cancel", func(yes bool) { d.open, entered = yes, yes }); entered {
			d.try(app.Kit().Settings.Trainee)
		}
	})
}

func (d *Door) drawForm(f *widget.Frame, body *paint.Rect) (entered bool) {
	line := func(label string, field *widget.Field, style widget.FieldStyle) {
		row := body.CutTop(40).Inset(0, 3)
		if style.ID, style.Below = "door:"+label, true; f.Focused("") {
			f.Focus(style.ID)
		}
		f.Left(row.CutLeft(110), look.Label, look.Text, label)
		entered = f.Field(row, field, style) || entered
	}
	seat := widget.FieldStyle{Placeholder: "commander, a platoon's name, opponent, instructor or observer"}
	if d.mission == "" {
		line("Address", &d.address, widget.FieldStyle{Placeholder: "The host's, or nothing for this machine"})
		line("Seat", &d.seat, seat)
		line("Code", &d.code, widget.FieldStyle{Placeholder: "If the host gave you one"})
		return entered
	}
	line("Your seat", &d.seat, seat)
	row := body.CutTop(40)
	f.Left(row.CutLeft(110), look.Label, look.Text, "Open to")
	d.network = f.Choice(row.CutLeft(300), "Who can join", int(event.Truth(d.network)), "This machine", "The network") == 1
	f.Paragraph(body, look.Body, look.Secondary, "On the network each seat gets a code of its own, and the traffic is encrypted.")
	return entered
}

func (d *Door) try(name string) {
	where, seat := exchange.Where{Port: class.Port}, cmp.Or(strings.TrimSpace(d.seat.Text()), string(scenario.Observing))
	if address := strings.TrimSpace(d.address.Text()); strings.Contains(address, "://") {
		where.URL = address
	} else if where.Address = address; d.network {
		where.Address = "0.0.0.0"
	}
	where.Code, d.failure, d.trying = strings.TrimSpace(d.code.Text()), "", make(chan entry, 1)
	go func(mission string, into chan<- entry) {
		var e entry
		if mission == "" {
			e.seat, e.err = class.Join(class.Joining{Where: where, Class: class.UsualName, Seat: seat, Name: name})
		} else {
			e = host(mission, where, seat, name)
		}
		into <- e
	}(d.mission, d.trying)
}

func host(mission string, where exchange.Where, seat, name string) (e entry) {
	b, err := game.Brief(game.Setup{Mission: mission, Seed: 1, Trainee: "Class"})
	if err != nil {
		return entry{err: err}
	} else if e.host, e.err = class.Open(class.Hosting{Where: where, Name: class.UsualName, Briefing: b}); e.err != nil {
		return e
	} else if e.seat, e.err = e.host.Sit(seat, name); e.err != nil {
		e.err = errors.Join(e.err, e.host.Close())
	}
	return e
}
