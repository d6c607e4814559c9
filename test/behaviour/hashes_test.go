package behaviour

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"hash"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
)

// fieldFilter says whether a field of a type of event is hashed. A nested field's path has dots in it.
type fieldFilter func(eventType, path string) bool

// fieldSet holds the sorted paths of each type of event.
type fieldSet map[string][]string

func (s fieldSet) has(eventType, path string) bool {
	_, found := slices.BinarySearch(s[eventType], path)
	return found
}

// add is a fieldFilter that accepts every field and remembers it.
func (s fieldSet) add(eventType, path string) bool {
	at, found := slices.BinarySearch(s[eventType], path)
	if !found {
		s[eventType] = slices.Insert(s[eventType], at, path)
	}
	return true
}

func (s fieldSet) merge(other fieldSet) {
	for eventType, paths := range other {
		for _, path := range paths {
			s.add(eventType, path)
		}
	}
}

func short(h hash.Hash) string {
	return hex.EncodeToString(h.Sum(nil)[:8])
}

func hashEvents(t *testing.T, r *recording.Recording, covers fieldFilter) string {
	h := sha256.New()
	encoder := json.NewEncoder(h)
	for line := range r.EventLines() {
		var fields map[string]any
		require.NoError(t, json.Unmarshal(line, &fields))
		eventType := fields["type"].(string)
		prune(fields, "", func(path string) bool { return covers(eventType, path) })
		require.NoError(t, encoder.Encode(fields))
	}
	return short(h)
}

// prune deletes the fields that are not to be kept from a JSON value.
func prune(value any, prefix string, keep func(path string) bool) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			prune(item, prefix, keep)
		}
	case map[string]any:
		for name, field := range value {
			if !keep(prefix + name) {
				delete(value, name)
				continue
			}
			prune(field, prefix+name+".", keep)
		}
	}
}

// hashFrames names each field that it covers, so that a new one is left out.
func hashFrames(r *recording.Recording) string {
	h := sha256.New()
	var buffer []byte
	put := func(values ...int32) {
		for _, value := range values {
			buffer = binary.LittleEndian.AppendUint32(buffer, uint32(value))
		}
	}
	putSpots := func(spots ...event.Spot) {
		for _, s := range spots {
			put(s.X, s.Y, s.Z)
		}
	}

	for frame := range r.Frames() {
		buffer = buffer[:0]
		put(int32(frame.Tick), int32(len(frame.Poses)), int32(len(frame.Blips)))
		for _, p := range frame.Poses {
			putSpots(p.Spot, p.Aboard)
			put(int32(p.Entity), int32(p.Surface), int32(p.HeadingDeg), int32(p.Stance), int32(p.Health))
			put(int32(p.Suppression), int32(p.Carrier), int32(p.Marks), int32(p.Rotor))
		}
		for _, b := range frame.Blips {
			putSpots(b.Spot)
			put(int32(b.Entity), int32(b.Kind), int32(b.Noticed), int32(b.Model), int32(b.HeadingDeg))
		}
		for _, s := range frame.Ships {
			putSpots(s.Spot)
			put(int32(s.Entity), s.Heading, s.Roll, s.Pitch, s.Rise, s.Lift)
			put(s.Speed, s.Wind, s.WindOff, s.Kinetic, s.Potential)
		}
		for _, line := range frame.Highlines {
			putSpots(line.From, line.To, line.Trolley)
			buffer = fmt.Append(buffer, line.Loaded)
		}
		h.Write(buffer)
	}
	return short(h)
}

var pinnedQuestions = []string{
	"why?",
	"what is your mission?",
	"what are you doing?",
	"what is your status?",
	"where is the enemy?",
	"why aren't you moving?",
	"why did you open fire?",
	"why this route?",
	"who shot you?",
	"how much ammunition do you have?",
	"what happened?",
}

// hashAnswers covers the findings, the key events, and questions put to some units and people at three times.
func hashAnswers(t *testing.T, review *explain.Review) string {
	h := sha256.New()
	write := func(values ...any) {
		_, err := fmt.Fprintln(h, values...)
		require.NoError(t, err)
	}

	findings, err := review.Findings()
	require.NoError(t, err)
	for _, finding := range findings {
		write(finding.Name, finding.Text)
	}
	for _, key := range review.Summary().KeyEvents {
		write(key.Text)
	}

	var units, people []string
	for _, e := range review.Recording().Events() {
		switch created := e.Body.(type) {
		case *event.UnitCreated:
			units = append(units, created.Name)
		case *event.EntityCreated:
			people = append(people, created.Name)
		}
	}

	end := review.Recording().End()
	for _, name := range append(spread(units, 8), spread(people, 6)...) {
		who, err := review.Find(name)
		if err != nil {
			write(err)
			continue
		}
		for _, at := range []event.Tick{end / 3, end * 2 / 3, end} {
			for _, question := range pinnedQuestions {
				answer, err := review.Ask(who, at, question)
				write(answer.Kind, answer.Answer, answer.Evidence, answer.Hindsight, err)
			}
		}
	}
	return short(h)
}

// spread takes about n names at even steps.
func spread(names []string, n int) []string {
	var taken []string
	step := max(1, len(names)/n)
	for i := 0; i < len(names); i += step {
		taken = append(taken, names[i])
	}
	return taken
}

// hashPictures covers each view of the moment two thirds of the way through.
func hashPictures(t *testing.T, r *recording.Recording) string {
	h := sha256.New()
	at := r.End() * 2 / 3
	for _, view := range []string{"map", "orbit", "eyes"} {
		path := filepath.Join(t.TempDir(), view+".png")
		hotwash(t, "picture", r.Path, "--at", at.String(), "--view", view, "--out", path)

		file, err := os.Open(path)
		require.NoError(t, err)
		picture, err := png.Decode(file)
		require.NoError(t, err)
		require.NoError(t, file.Close())

		var row []byte
		for y := range picture.Bounds().Dy() {
			row = row[:0]
			for x := range picture.Bounds().Dx() {
				red, green, blue, _ := picture.At(x, y).RGBA()
				row = append(row, byte(red>>8), byte(green>>8), byte(blue>>8))
			}
			h.Write(row)
		}
	}
	return short(h)
}
