package host

import (
	"hotwash/internal/net/classroom/client"
	"hotwash/internal/net/classroom/protocol"
)

// Invitation returns what people need to join the class.
func (h *Host) Invitation() protocol.Invitation {
	room := h.Room()
	all := protocol.Invitation{Title: room.Title}
	where := h.broker.Where
	if where.URL == "" {
		all.Address = where.Outward()
	}
	for _, place := range room.Seats {
		all.Seats = append(all.Seats, protocol.Ticket{Name: place.Name, Code: h.hosting.Codes[place.Name]})
	}
	return all
}

// Sit takes a seat for someone at the host's own machine.
func (h *Host) Sit(seat, name string) (*client.Seat, error) {
	room := h.Room()
	place, found := room.Seat(seat)
	if !found {
		return nil, room.NoSeat(seat)
	}
	where := h.broker.Where.Inward()
	where.Code = h.hosting.Codes[place.Name]
	return client.Join(client.Joining{Where: where, Class: h.hosting.Name, Seat: seat, Name: name})
}
