// Package xml writes a recording as XML and reads it back, an element at a time. assets/xml/hotwash.xsd describes the
// form.
package xml

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hotwash/internal/format/xmlstream"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
)

// form is how one type of event is written inside an Event.
type form struct {
	element, eventType string
	// subject is the field that becomes its id.
	subject string
}

var forms = []form{
	{"Creation", "entity.created", "entity"},
	{"Fire", "fire", "shooter"},
	{"Detonation", "detonation", ""},
	{"PassiveBody", "door", "door"},
}

// field is a member of a JSON object: a value, or an object of its own.
type field struct {
	key    string
	value  json.RawMessage
	fields []field
}

// fieldsOf lists an object's members in order.
func fieldsOf(object []byte) (all []field, err error) {
	d := json.NewDecoder(bytes.NewReader(object))
	open, _ := d.Token()
	if open != json.Delim('{') {
		return nil, errors.New("an event is not a JSON object")
	}
	for d.More() && err == nil {
		key, _ := d.Token() // Decode meets any error again
		f := field{key: fmt.Sprint(key)}
		err = d.Decode(&f.value)
		all = append(all, f)
	}
	return all, err
}

var plainKey = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// whole is the attribute that has all of an event whose fields cannot be attributes.
const whole = "json"

// appendFields writes members as attributes, and reports whether each could be one.
func appendFields(out []byte, prefix string, fields []field, rename func(string) string) ([]byte, bool) {
	for _, f := range fields {
		name := prefix + rename(f.key)
		fits := plainKey.MatchString(f.key) && !strings.HasPrefix(f.key, "xml")
		if bytes.HasPrefix(f.value, []byte(`{"`)) && fits {
			inner, _ := fieldsOf(f.value) // it has been read once
			out, fits = appendFields(out, name+".", inner, strings.Clone)
		} else if name != "" {
			out = appendAttr(out, name, plain(f.value))
		}
		if !fits {
			return out, false
		}
	}
	return out, true
}

// plain gives a string without its quotes, unless it could not then be told from JSON or be put back exactly.
func plain(value []byte) []byte {
	var text string
	if value[0] != '"' || json.Unmarshal(value, &text) != nil {
		return value
	}
	if strings.ContainsFunc(text, unfit) || !bytes.Equal(quoted(text), value) {
		return value
	}
	return []byte(text)
}

func quoted(text string) []byte {
	if json.Valid([]byte(text)) {
		return []byte(text)
	}
	value, _ := json.Marshal(text) // a string always can be
	return value
}

// unfit reports whether XML cannot hold a character.
func unfit(r rune) bool {
	switch r {
	case '\t', '\n', '\r':
		return false
	case 0xFFFE, 0xFFFF:
		return true
	default:
		return r < ' '
	}
}

// JSON has its control characters escaped already, and can escape the other two.
var escaper = strings.NewReplacer(
	"&",
	"&amp;",
	"<",
	"&lt;",
	">",
	"&gt;",
	"\t",
	"&#9;",
	"\n",
	"&#10;",
	"\r",
	"&#13;",
	"\uFFFE",
	`\ufffe`,
	"\uFFFF",
	`\uffff`,
)

func appendAttr(out []byte, name string, value []byte) []byte {
	text := escaper.Replace(string(value))
	quote := `"`
	if strings.Contains(text, `"`) {
		text = strings.ReplaceAll(text, "'", "&apos;")
		quote = "'"
	}
	return append(out, " "+name+"="+quote+text+quote...)
}

// appendEvent writes one event. launchers gives the entity of each launch so far.
func appendEvent(out, line []byte, launchers map[string][]byte) ([]byte, event.Tick, error) {
	fields, err := fieldsOf(line)
	get := func(key string) []byte {
		if i := slices.IndexFunc(fields, func(f field) bool { return f.key == key }); i >= 0 {
			return fields[i].value
		}
		return []byte("null")
	}
	var seconds float64
	err = cmp.Or(err, json.Unmarshal(get("t"), &seconds))
	if err != nil {
		return nil, 0, err
	}
	kind := string(plain(get("type")))
	as := form{element: "Log"}
	end := "/>\n"
	if kind == "launch" {
		launchers[string(get("id"))] = get("entity")
	}
	i := slices.IndexFunc(forms, func(f form) bool { return f.eventType == kind })
	if i >= 0 {
		as, end = forms[i], "/></Event>\n"
		out = append(appendAttr(append(out, "<Event"...), "time", get("t")), "><"+as.element...)
		if as.subject == "" {
			out = appendAttr(out, "id", []byte(cmp.Or(string(launchers[string(get("cause"))]), "0")))
		}
	} else {
		out = appendAttr(appendAttr(append(out, "<Log"...), "time", get("t")), "type", []byte(kind))
	}
	head := len(out)
	renames := map[string]string{"id": "event", "t": "", "type": "", as.subject: "id"}
	out, fits := appendFields(out, "", fields, func(key string) string {
		if name, renamed := renames[key]; renamed {
			return name
		}
		return key
	})
	if !fits || slices.ContainsFunc(fields, func(f field) bool {
		return f.key == "event" || f.key == "time" || f.key == whole
	}) {
		out = appendAttr(appendAttr(appendAttr(out[:head], "event", get("id")), "cause", get("cause")), whole, line)
	}
	return append(out, end...), event.TickAt(seconds), nil
}

// put adds a value under a dotted name.
func put(fields []field, name string, value []byte) []field {
	key, rest, nested := strings.Cut(name, ".")
	i := slices.IndexFunc(fields, func(f field) bool { return f.key == key })
	if i < 0 {
		i = len(fields)
		fields = append(fields, field{key: key})
	}
	if nested {
		fields[i].fields = put(fields[i].fields, rest, value)
	} else {
		fields[i].value = value
	}
	return fields
}

func appendObject(out []byte, fields []field) []byte {
	for i, f := range fields {
		out = append(out, "{,"[min(i, 1)], '"')
		if f.fields != nil {
			out = appendObject(append(out, f.key+`":`...), f.fields)
		} else {
			out = append(append(out, f.key+`":`...), f.value...)
		}
	}
	return append(out, '}')
}

// readEvent puts an event's JSON together again.
// If a tool has sorted its attributes, they go back into the order that the digest has.
func readEvent(e xmlstream.Element, as form, time string) (recording.Line, event.Event, error) {
	const (
		mostAttrs = 200
		mostDots  = 8
	)
	var read event.Event
	isTooDeep := func(a xml.Attr) bool { return strings.Count(a.Name.Local, ".") > mostDots }
	if len(e.Attrs) > mostAttrs || slices.ContainsFunc(e.Attrs, isTooDeep) {
		return recording.Line{}, read, fmt.Errorf(
			"an event has at most %d attributes, nested %d deep",
			mostAttrs,
			mostDots,
		)
	}

	line := []byte(e.Get(whole))
	if len(line) == 0 {
		line = appendObject(nil, fieldsOfElement(e, as, time))
	}
	if err := read.UnmarshalJSON(line); err != nil {
		return recording.Line{}, read, fmt.Errorf("<%s>: %w", e.Name, inXMLTerms(err))
	}
	usual, err := read.MarshalJSON()
	if err == nil && !bytes.Equal(usual, line) && sameJSON(usual, line) {
		line = usual
	}
	return recording.Line{Tick: read.Tick, JSON: line}, read, nil
}

func fieldsOfElement(e xmlstream.Element, as form, time string) []field {
	fields := []field{
		{key: "id", value: quoted(e.Get("event"))},
		{key: "t", value: quoted(time)},
		{key: "type", value: quoted(cmp.Or(as.eventType, e.Get("type")))},
	}
	for _, a := range e.Attrs {
		name := a.Name.Local
		if name == "id" && as.subject != "" {
			fields = put(fields, as.subject, quoted(a.Value))
		} else if !slices.Contains([]string{"id", "event", "time", "type"}, name) {
			fields = put(fields, name, quoted(a.Value))
		}
	}
	return fields
}

// inXMLTerms names the attribute, and not the JSON field, that has a value of the wrong type.
func inXMLTerms(err error) error {
	mismatch, isMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	if !isMismatch {
		return err
	}
	attribute := mismatch.Field
	switch attribute {
	case "id":
		attribute = "event"
	case "t":
		attribute = "time"
	}
	return fmt.Errorf("its %s cannot be a %s", attribute, mismatch.Value)
}

func sameJSON(a, b []byte) bool {
	var sorted [2][]byte
	for i, text := range [...][]byte{a, b} {
		var value any // whatever the event holds
		if json.Unmarshal(text, &value) != nil {
			return false
		}
		sorted[i], _ = json.Marshal(value) // it has just been read
	}
	return bytes.Equal(sorted[0], sorted[1])
}
