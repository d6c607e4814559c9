package protocol

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
)

// Invitation is what people need to join.
type Invitation struct {
	Title string `json:"title"`
	// Address is the embedded server's address, as other machines would reach it. It is empty if the class uses an
	// existing server.
	Address string   `json:"address,omitempty"`
	Seats   []Ticket `json:"seats"`
}

// Ticket is the name and the access code of one seat.
type Ticket struct {
	Name string `json:"name"`
	Code string `json:"code,omitempty"`
}

func (all Invitation) String() string {
	text := all.Title + ". Each person takes a seat with one of these:\n"
	for _, t := range all.Seats {
		text += fmt.Sprintf("  hotwash join %s --seat %-15s", cmp.Or(all.Address, "--nats URL"), shellWord(t.Name))
		if t.Code != "" {
			text += " --code " + t.Code
		}
		text = strings.TrimRight(text, " ") + "\n"
	}
	return text
}

// shellWord quotes a seat's name so that any shell reads it as one word. If no quoting is safe in every shell, it
// returns a placeholder for the user to replace.
func shellWord(name string) string {
	switch {
	case strings.ContainsAny(name, "\"$`\\!%"):
		return "SEAT"
	case strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) }):
		return `"` + name + `"`
	}
	return name
}
