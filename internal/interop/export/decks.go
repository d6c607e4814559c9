package export

import (
	"bufio"
	"fmt"
	"io"

	"hotwash/explain/facts"
	"hotwash/internal/recording"
)

func writeDecks(w io.Writer, r *recording.Recording) error {
	var voyages facts.Voyages
	for f := range r.Frames() {
		voyages.Add(f.Tick, f.Ships)
	}
	return Decks(w, voyages)
}

// Decks writes the motion of some ships as CSV, one ship after another and a row a frame.
func Decks(w io.Writer, voyages facts.Voyages) error {
	out := bufio.NewWriter(w) // Flush reports the first error
	_, _ = out.WriteString(
		"t,entity,heading,knots,heave,roll,pitch,spot_vel,spot_acc,wind_knots,wind_off_bow,kinetic_kj,potential_kj\n",
	)
	for _, v := range voyages {
		for i, p := range v.Poses {
			_, _ = fmt.Fprintf(out, "%g,%d", v.TickOf(i).Seconds(), p.Entity)
			for _, hundredths := range [...]int32{p.Heading, p.Speed, p.Z, p.Roll, p.Pitch, p.Rise, p.Lift, p.Wind} {
				_, _ = fmt.Fprintf(out, ",%.2f", float64(hundredths)/100)
			}
			_, _ = fmt.Fprintf(out, ",%d,%d,%d\n", p.WindOff, p.Kinetic, p.Potential)
		}
	}
	return out.Flush()
}
