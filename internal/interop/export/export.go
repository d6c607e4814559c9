// Package export writes a recording in formats that other programs read, and trims a recording to a span of time.
package export

import (
	"bufio"
	"io"
	"strconv"

	"hotwash/internal/interop/dis"
	"hotwash/internal/interop/xml"
	"hotwash/internal/recording"
)

// Format is one way to export a recording.
type Format struct {
	Name  string
	Write func(io.Writer, *recording.Recording) error
}

// Formats lists the formats.
func Formats() []Format {
	return []Format{
		{"events", writeEvents},
		{"tracks", writeTracks},
		{"xml", xml.Write},
		{"acmi", writeACMI},
		{"x3d", writeX3D},
		{"decks", writeDecks},
		{"pcap", dis.WritePcap},
	}
}

// writeEvents writes one JSON object a line.
func writeEvents(w io.Writer, r *recording.Recording) error {
	out := bufio.NewWriter(w)
	for line := range r.EventLines() {
		if _, err := out.Write(line); err != nil {
			return err
		}
		if err := out.WriteByte('\n'); err != nil {
			return err
		}
	}
	return out.Flush()
}

// writeTracks writes CSV, with one row for each entity in each frame.
func writeTracks(w io.Writer, r *recording.Recording) error {
	rows := []byte("t,entity,x,y,z,heading,stance,health,carrier\n")
	for frame := range r.Frames() {
		t := strconv.FormatFloat(frame.Tick.Seconds(), 'f', -1, 64)
		for _, p := range frame.Poses {
			rows = append(rows, t...)
			rows = append(rows, ',')
			rows = strconv.AppendInt(rows, int64(p.Entity), 10)
			rows = append(rows, ',')
			for _, cm := range [...]int32{p.X, p.Y, p.Z} {
				rows = appendMetres(rows, cm)
				rows = append(rows, ',')
			}
			rows = strconv.AppendInt(rows, int64(p.HeadingDeg), 10)
			rows = append(rows, ',')
			rows = append(rows, p.Stance.String()...)
			rows = append(rows, ',')
			rows = append(rows, p.Health.String()...)
			rows = append(rows, ',')
			if carrier := frame.CarrierOf(p); carrier != 0 {
				rows = strconv.AppendInt(rows, int64(carrier), 10)
			}
			rows = append(rows, '\n')
		}
		if _, err := w.Write(rows); err != nil {
			return err
		}
		rows = rows[:0]
	}
	_, err := w.Write(rows)
	return err
}

// appendMetres writes a length in centimetres as metres, with two decimals.
func appendMetres(b []byte, cm int32) []byte {
	if cm < 0 {
		b = append(b, '-')
		cm = -cm
	}
	b = strconv.AppendInt(b, int64(cm/100), 10)
	return append(b, '.', byte('0'+cm/10%10), byte('0'+cm%10))
}
