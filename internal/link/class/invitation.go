package class

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"hotwash/internal/spell"
)

// Invitation is what people need to join.
type Invitation struct {
	Title string `json:"title"`
	// Address is the embedded server's, as other machines would reach it. It is empty on an existing server.
	Address string   `json:"address,omitempty"`
	Seats   []Ticket `json:"seats"`
}

// Ticket is one seat's part of that.
type Ticket struct {
	Name string `json:"name"`
	Code string `json:"code,omitempty"`
}

// Invitation returns the class's.
func (h *Host) Invitation() Invitation {
	room := h.Room()
	all := Invitation{Title: room.Title}
	if where := h.exchange.Where; where.URL == "" {
		all.Address = where.Outward()
	}
	for _, place := range room.Seats {
		all.Seats = append(all.Seats, Ticket{place.Name, h.hosting.Codes[place.Name]})
	}
	return all
}

func (all Invitation) String() string {
	text := all.Title + ". Each person takes a seat with one of these:\n"
	for _, t := range all.Seats {
		if text += fmt.Sprintf("  hotwash join %s --seat %-15s", cmp.Or(all.Address, "--nats URL"), shellWord(t.Name)); t.Code != "" {
			text += " --code " + t.Code
		}
		text = strings.TrimRight(text, " ") + "\n"
	}
	return text
}

// shellWord writes a seat's name so that any shell takes it for one word of text, or else leaves it to be typed.
func shellWord(name string) string {
	switch {
	case strings.ContainsAny(name, "\"$`\\!%"):
		return "SEAT"
	case strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) }):
		return `"` + name + `"`
	}
	return name
}

// Sit takes a seat for someone at the host's own machine.
func (h *Host) Sit(seat, name string) (*Seat, error) {
	room := h.Room()
	place, found := room.Seat(seat)
	if !found {
		return nil, room.noSeat(seat)
	}
	where := h.exchange.Where.Inward()
	where.Code = h.hosting.Codes[place.Name]
	return Join(Joining{Where: where, Class: h.hosting.Name, Seat: seat, Name: name})
}

func (r Room) noSeat(name string) error {
	var names []string
	for _, place := range r.Seats {
		names = append(names, place.Name)
	}
	return fmt.Errorf("there is no seat %s; the seats are %s", spell.Quote(name), spell.List(names, "and"))
}
