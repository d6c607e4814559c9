package classroom

import (
	"cmp"
	"errors"
	"strings"

	"hotwash/game"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/text"
	"hotwash/internal/model/scenario"
	"hotwash/internal/net/classroom/client"
	"hotwash/internal/net/classroom/host"
	"hotwash/internal/net/classroom/protocol"
	"hotwash/internal/net/connection"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Door is the dialog that hosts a class or joins one.
type Door struct {
	// mission is the one to host, and is empty for joining.
	mission, title      string
	open, network       bool
	address, seat, code widget.Field
	failure             string
	// connecting delivers the result of connecting, which happens on another goroutine so that a slow network does not
	// freeze the window.
	connecting chan connectResult
}

// connectResult is the result of hosting or joining a class.
type connectResult struct {
	seat *client.Seat
	host panel.ClassHost
	err  error
}

// Host opens the dialog to host a mission.
func (d *Door) Host(mission, title string) {
	*d = Door{open: true, mission: mission, title: "Host " + title}
	d.seat.Set(string(scenario.Instructing))
}

// Join opens the dialog to join a class.
func (d *Door) Join() { *d = Door{open: true, title: "Join a class"} }

// Draw draws the dialog if it is open.
func (d *Door) Draw(f *widget.Frame, app panel.App) {
	select {
	case e := <-d.connecting:
		d.connecting = nil
		d.open = e.err != nil
		if d.open {
			d.failure = text.Capital(e.err.Error()) + "."
		} else {
			app.Attend(e.seat, e.host)
		}
	default:
	}
	f.Busy = f.Busy || d.connecting != nil
	if !d.open {
		return
	}
	f.Dialog(d.title, 640, 330, func(body, buttons *canvas.Rect) {
		entered := d.drawForm(f, body)
		verb := "Host"
		if d.mission == "" {
			verb = "Join"
		}
		f.Paragraph(body, theme.Body, theme.Caution, d.failure)
		if d.connecting != nil {
			f.Right(*buttons, theme.Body, theme.Secondary, "Connecting…")
			return
		}
		f.Answers(buttons, verb, "Cancel", func(yes bool) {
			d.open = yes
			entered = yes
		})
		if entered {
			d.connect(app.Kit().Settings.Trainee)
		}
	})
}

func (d *Door) drawForm(f *widget.Frame, body *canvas.Rect) (entered bool) {
	line := func(label string, field *widget.Field, style widget.FieldStyle) {
		row := body.CutTop(40).Inset(0, 3)
		style.ID = "door:" + label
		style.Below = true
		if f.Focused("") {
			f.Focus(style.ID)
		}
		f.Left(row.CutLeft(110), theme.Label, theme.Text, label)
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
	f.Left(row.CutLeft(110), theme.Label, theme.Text, "Open to")
	d.network = f.Either(row.CutLeft(300), "Who can join", d.network, "This machine", "The network")
	f.Paragraph(
		body,
		theme.Body,
		theme.Secondary,
		"On the network each seat gets a code of its own, and the traffic is encrypted.",
	)
	return entered
}

// connect starts to host or join the class in the background, under the user's name.
func (d *Door) connect(name string) {
	where := connection.Where{Port: protocol.Port}
	seat := cmp.Or(strings.TrimSpace(d.seat.Text()), string(scenario.Observing))
	address := strings.TrimSpace(d.address.Text())
	if strings.Contains(address, "://") {
		where.URL = address
	} else {
		where.Address = address
		if d.network {
			where.Address = "0.0.0.0"
		}
	}
	where.Code = strings.TrimSpace(d.code.Text())
	d.failure = ""
	d.connecting = make(chan connectResult, 1)
	go func(mission string, into chan<- connectResult) {
		var e connectResult
		if mission == "" {
			e.seat, e.err = client.Join(client.Joining{Where: where, Class: protocol.UsualName, Seat: seat, Name: name})
		} else {
			e = openClass(mission, where, seat, name)
		}
		into <- e
	}(d.mission, d.connecting)
}

// openClass hosts a mission, and takes a seat in it.
func openClass(mission string, where connection.Where, seatName, name string) connectResult {
	b, err := game.Brief(game.Setup{Mission: mission, Seed: 1, Trainee: "Class"})
	if err != nil {
		return connectResult{err: err}
	}
	opened, err := host.Open(host.Hosting{Where: where, Name: protocol.UsualName, Briefing: b})
	if err != nil {
		return connectResult{err: err}
	}
	seat, err := opened.Sit(seatName, name)
	if err != nil {
		return connectResult{err: errors.Join(err, opened.Close())}
	}
	return connectResult{seat: seat, host: opened}
}
