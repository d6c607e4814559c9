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

// form describes how one type of event is written as a child of an <Event> element.
type form struct {
	element, eventType string
	// subject names the JSON field that becomes the element's id attribute.
	subject string
}

var forms = []form{
	{"Creation", "entity.created", "entity"},
	{"Fire", "fire", "shooter"},
	{"Detonation", "detonation", ""},
	{"PassiveBody", "door", "door"},
}

// field is a member of a JSON object. It holds either a raw value or the fields of a nested object.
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
		key, _ := d.Token() // Decode reports the same error, if there is one
		f := field{key: fmt.Sprint(key)}
		err = d.Decode(&f.value)
		all = append(all, f)
	}
	return all, err
}

var plainKey = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// jsonAttr names the attribute that holds an event's complete JSON, when its fields cannot be written as attributes.
const jsonAttr = "json"

// appendFields writes fields as attributes, with dotted names for nested objects. It leaves out a top-level field that
// is renamed to "". It reports whether every key was usable as an attribute's name.
func appendFields(out []byte, prefix string, fields []field, rename func(string) string) ([]byte, bool) {
	for _, f := range fields {
		name := prefix + rename(f.key)
		fits := plainKey.MatchString(f.key) && !strings.HasPrefix(f.key, "xml")
		if bytes.HasPrefix(f.value, []byte(`{"`)) && fits {
			inner, _ := fieldsOf(f.value) // the value has already been parsed as valid JSON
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

// plain returns a JSON value as an attribute's text. A string loses its quotes, unless it would then look like other
// JSON or could not be restored exactly.
func plain(value []byte) []byte {
	var text string
	if value[0] != '"' || json.Unmarshal(value, &text) != nil {
		return value
	}
	if strings.ContainsFunc(text, illegalInXML) || !bytes.Equal(quoted(text), value) {
		return value
	}
	return []byte(text)
}

// quoted is the inverse of plain: it returns an attribute's text as a JSON value.
func quoted(text string) []byte {
	if json.Valid([]byte(text)) {
		return []byte(text)
	}
	value, _ := json.Marshal(text) // marshalling a string cannot fail
	return value
}

// illegalInXML reports whether XML cannot hold a character.
func illegalInXML(r rune) bool {
	switch r {
	case '\t', '\n', '\r':
		return false
	case 0xFFFE, 0xFFFF:
		return true
	default:
		return r < ' '
	}
}

// escaper escapes text for XML. Of the characters that XML cannot hold, JSON has already escaped the control
// characters, so only U+FFFE and U+FFFF are left. They get JSON escapes.
var escaper = strings.NewReplacer(
	"&", "&amp;",
	"<", "&lt;",
	">", "&gt;",
	"\t", "&#9;",
	"\n", "&#10;",
	"\r", "&#13;",
	"\uFFFE", `\ufffe`,
	"\uFFFF", `\uffff`,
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

// appendEvent writes one line of event JSON as XML, and returns the event's time. launchers maps the ID of each launch
// event so far to the entity that launched, which a detonation takes as its id.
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
		as = forms[i]
		end = "/></Event>\n"
		out = append(out, "<Event"...)
		out = appendAttr(out, "time", get("t"))
		out = append(out, "><"+as.element...)
		if as.subject == "" {
			launcher := launchers[string(get("cause"))]
			out = appendAttr(out, "id", []byte(cmp.Or(string(launcher), "0")))
		}
	} else {
		out = append(out, "<Log"...)
		out = appendAttr(out, "time", get("t"))
		out = appendAttr(out, "type", []byte(kind))
	}
	head := len(out)
	renames := map[string]string{"id": "event", "t": "", "type": "", as.subject: "id"}
	out, fits := appendFields(out, "", fields, func(key string) string {
		if name, renamed := renames[key]; renamed {
			return name
		}
		return key
	})
	isReserved := func(f field) bool { return f.key == "event" || f.key == "time" || f.key == jsonAttr }
	if !fits || slices.ContainsFunc(fields, isReserved) {
		out = out[:head]
		out = appendAttr(out, "event", get("id"))
		out = appendAttr(out, "cause", get("cause"))
		out = appendAttr(out, jsonAttr, line)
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
		if i == 0 {
			out = append(out, '{')
		} else {
			out = append(out, ',')
		}
		out = append(out, `"`+f.key+`":`...)
		if f.fields != nil {
			out = appendObject(out, f.fields)
		} else {
			out = append(out, f.value...)
		}
	}
	return append(out, '}')
}

// readEvent rebuilds an event's JSON from its element. If another tool has reordered the attributes, the fields go back
// into Hotwash's own order, so that the recording's digest is unchanged.
func readEvent(e xmlstream.Element, as form, time string) (recording.Line, event.Event, error) {
	const (
		maxAttrs = 200
		maxDots  = 8
	)
	var read event.Event
	isTooDeep := func(a xml.Attr) bool { return strings.Count(a.Name.Local, ".") > maxDots }
	if len(e.Attrs) > maxAttrs || slices.ContainsFunc(e.Attrs, isTooDeep) {
		return recording.Line{}, read, fmt.Errorf(
			"an event has at most %d attributes, nested %d deep",
			maxAttrs,
			maxDots,
		)
	}

	line := []byte(e.Get(jsonAttr))
	if len(line) == 0 {
		line = appendObject(nil, fieldsOfElement(e, as, time))
	}
	if err := read.UnmarshalJSON(line); err != nil {
		return recording.Line{}, read, fmt.Errorf("<%s>: %w", e.Name, inXMLTerms(err))
	}
	canonical, err := read.MarshalJSON()
	if err == nil && !bytes.Equal(canonical, line) && sameJSON(canonical, line) {
		line = canonical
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

// sameJSON reports whether two JSON texts hold the same value, whatever the order of their keys.
func sameJSON(a, b []byte) bool {
	var sorted [2][]byte
	for i, text := range [...][]byte{a, b} {
		var value any // whatever the event holds
		if json.Unmarshal(text, &value) != nil {
			return false
		}
		sorted[i], _ = json.Marshal(value) // a value that came from JSON can be marshalled
	}
	return bytes.Equal(sorted[0], sorted[1])
}
