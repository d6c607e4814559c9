package class

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"hotwash/internal/format/table"
	"hotwash/internal/link/exchange"
	"hotwash/internal/safefile"
	"hotwash/internal/scenario"
)

// Codes gives each seat's, by its name. It is empty for a class with none.
type Codes map[string]string

// NewCodes returns a fresh one for each seat.
func NewCodes(seats []scenario.Seat) Codes {
	codes := Codes{}
	for _, seat := range seats {
		codes[seat.Name] = exchange.NewCode()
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
		if at := strings.LastIndex(line, ":"); at >= 0 {
			kept[userOf(line[:at])], err = exchange.Tidy(line[at+1:]), exchange.CheckCode(line[at+1:])
		} else if strings.TrimSpace(line) != "" {
			err = errors.New("write a seat's name, a colon and its code")
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
	}
	codes, added := NewCodes(seats), ""
	for _, seat := range seats {
		if code, has := kept[userOf(seat.Name)]; has {
			codes[seat.Name] = code
		} else {
			added += seat.Name + ": " + codes[seat.Name] + "\n"
		}
	}
	if added == "" {
		return codes, nil
	}
	return codes, safefile.WritePrivate(path, func(w io.Writer) error {
		_, err := io.WriteString(w, strings.TrimLeft(strings.TrimRight(text, "\r\n")+"\n", "\n")+added)
		return err
	})
}

// users gives each seat its own subjects and no others.
func (s subjects) users(seats []scenario.Seat, codes Codes) (all []exchange.User) {
	for _, seat := range seats {
		user := userOf(seat.Name)
		all = append(all, exchange.User{Name: user, Code: codes[seat.Name], Publish: []string{s.ask(user) + ".*"}, Subscribe: append(s.heard(seat), s.inbox(user)+".>")})
	}
	if len(codes) == 0 {
		all = append(all, exchange.User{Name: door, Publish: []string{s.door()}, Subscribe: []string{s.inbox(door) + ".>"}})
	}
	return all
}

// Permissions returns the users that an existing NATS server needs for a class, as lines for its configuration.
func Permissions(name string, seats []scenario.Seat, codes Codes) string {
	list := func(all []string) string { return `["` + strings.Join(all, `", "`) + `"]` }
	var text strings.Builder
	for _, u := range subjectsOf(name).users(seats, codes) {
		fmt.Fprintf(&text, "{user: %s, password: %s, permissions: {publish: %s, subscribe: %s}}\n", strconv.Quote(u.Name), strconv.Quote(u.Code), list(u.Publish), list(u.Subscribe))
	}
	return text.String()
}
