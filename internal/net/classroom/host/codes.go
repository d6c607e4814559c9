package host

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"hotwash/internal/base/atomicfile"
	"hotwash/internal/format/table"
	"hotwash/internal/model/scenario"
	"hotwash/internal/net/broker"
	"hotwash/internal/net/classroom/protocol"
	"hotwash/internal/net/connection"
)

// Codes maps each seat's name to its access code. It is empty for a class that has no codes.
type Codes map[string]string

// NewCodes returns a fresh code for each seat.
func NewCodes(seats []scenario.Seat) Codes {
	codes := Codes{}
	for _, seat := range seats {
		codes[seat.Name] = connection.NewCode()
	}
	return codes
}

// KeepCodes reads a file of lines like "commander: CODE", and adds to it a fresh code for each seat that it lacks.
func KeepCodes(path string, seats []scenario.Seat) (Codes, error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	text, err := table.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	kept := map[string]string{}
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		at := strings.LastIndex(line, ":")
		if at >= 0 {
			kept[protocol.UserOf(line[:at])] = connection.Tidy(line[at+1:])
			err = connection.CheckCode(line[at+1:])
		} else if strings.TrimSpace(line) != "" {
			err = errors.New("write a seat's name, a colon and its code")
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
	}
	codes := NewCodes(seats)
	added := ""
	for _, seat := range seats {
		code, has := kept[protocol.UserOf(seat.Name)]
		if has {
			codes[seat.Name] = code
		} else {
			added += seat.Name + ": " + codes[seat.Name] + "\n"
		}
	}
	if added == "" {
		return codes, nil
	}
	return codes, atomicfile.WritePrivate(path, func(w io.Writer) error {
		_, err := io.WriteString(w, strings.TrimLeft(strings.TrimRight(text, "\r\n")+"\n", "\n")+added)
		return err
	})
}

// users returns a NATS user for each seat, with access to that seat's subjects only. A class with no codes also has a
// user that can only ask for the list of seats.
func users(s protocol.Subjects, seats []scenario.Seat, codes Codes) []broker.User {
	var all []broker.User
	for _, seat := range seats {
		user := protocol.UserOf(seat.Name)
		all = append(all, broker.User{
			Name:      user,
			Code:      codes[seat.Name],
			Publish:   []string{s.Ask(user) + ".*"},
			Subscribe: append(s.Heard(seat), s.Inbox(user)+".>"),
		})
	}
	if len(codes) == 0 {
		all = append(all, broker.User{
			Name:      protocol.Door,
			Publish:   []string{s.Door()},
			Subscribe: []string{s.Inbox(protocol.Door) + ".>"},
		})
	}
	return all
}

// Permissions returns the users that an existing NATS server needs for a class, as lines for its configuration.
func Permissions(name string, seats []scenario.Seat, codes Codes) string {
	list := func(all []string) string { return `["` + strings.Join(all, `", "`) + `"]` }
	var text strings.Builder
	for _, u := range users(protocol.SubjectsOf(name), seats, codes) {
		fmt.Fprintf(
			&text,
			"{user: %s, password: %s, permissions: {publish: %s, subscribe: %s}}\n",
			strconv.Quote(u.Name),
			strconv.Quote(u.Code),
			list(u.Publish),
			list(u.Subscribe),
		)
	}
	return text.String()
}
