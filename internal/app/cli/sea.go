package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"hotwash/internal/app/report/seakeeping"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/sea"
)

// seaFlags holds the sea command's flags that do not map directly to a field of seakeeping.Trial.
type seaFlags struct {
	ship, spectrum, plot, envelope string
	state                          int
	duration                       timeFlag
}

func (a *app) sea() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "sea",
		Short:   "Print a ship's motion in a sea as CSV",
		Args:    takes(0, 0, "no arguments"),
		Example: "  hotwash sea --ship frigate --hs 6 --tp 12.4 --heading 45 --speed 10 --duration 5:00 --plot motion.png",
	}
	var given seaFlags
	t := &seakeeping.Trial{Limits: sea.UsualLimits}
	flags := cmd.Flags()
	given.add(cmd, t)
	flags.Var(&given.duration, "duration", "how long to run (default 10:00, or the whole of --motion)")
	flags.Float64Var(&t.RateHz, "rate", 10, "rows a second, in `HZ`")
	flags.StringVar(&given.plot, "plot", "", "also draw the motion in a .png, .svg or .jpg `FILE`")
	flags.StringVar(
		&given.envelope,
		"envelope",
		"",
		"also draw the share of the time within limits, by heading and speed, in a `FILE`",
	)
	flags.Float64Var(&t.Limits.RollDeg, "max-roll", t.Limits.RollDeg, "the envelope's limit in `DEG`rees")
	flags.Float64Var(&t.Limits.PitchDeg, "max-pitch", t.Limits.PitchDeg, "the envelope's limit in `DEG`rees")
	flags.Float64Var(
		&t.Limits.RiseMps,
		"max-velocity",
		t.Limits.RiseMps,
		"the envelope's limit on the landing spot's rise and fall, in `M/S`",
	)
	flags.Float64Var(
		&t.Limits.WindKnots,
		"max-wind",
		t.Limits.WindKnots,
		"the envelope's limit on the wind over the deck, in `KN`ots",
	)
	flags.Float64Var(&t.WindKnots, "wind", 0, "the envelope's wind in `KN`ots (default: the sea state's)")
	force := forceFlag(cmd)
	cmd.RunE = a.action(func(ctx context.Context, _ []string) error {
		err := a.loadTrial(&given, t, flags.Changed)
		if !flags.Changed("wind") {
			t.WindKnots = sea.States[sea.StateOf(t.Sea.HeightM)].WindKnots
		}
		picture := func(path string, draw func(io.Writer, string) error) {
			if err == nil && path != "" {
				err = atomicfile.Write(path, *force, func(w io.Writer) error { return draw(w, path) })
			}
		}
		picture(given.envelope, t.Envelope)
		picture(given.plot, t.Plot)
		if err != nil {
			return err
		}
		return t.WriteCSV(ctx, a.out)
	})
	return cmd
}

// add adds the flags that describe the ship and the sea.
func (f *seaFlags) add(cmd *cobra.Command, t *seakeeping.Trial) {
	flags := cmd.Flags()
	flags.StringVar(&f.ship, "ship", "frigate", "the ship's `NAME`: frigate, supply or merchant")
	flags.StringVar(&t.Table, "rao", "", "a CSV `FILE` of her responses, in place of --ship")
	flags.StringVar(&t.Record, "motion", "", "a CSV `FILE` of recorded motion to play")
	flags.IntVar(&f.state, "state", 5, "the sea state, from 0 to 9")
	flags.Float64Var(&t.Sea.HeightM, "hs", 0, "the significant wave height in `M`etres (default: the sea state's)")
	flags.Float64Var(
		&t.Sea.PeriodS,
		"tp",
		0,
		"the modal period in `S`econds (default: the one that goes with that height)",
	)
	flags.StringVar(&f.spectrum, "spectrum", "bretschneider", "bretschneider or jonswap")
	flags.Float64Var(
		&t.Sea.SpreadDeg,
		"spread",
		0,
		"the `DEG`rees to either side that waves come from, up to 90; 0 is long-crested",
	)
	flags.StringVar(&t.Seaway, "seaway", "", "a `FILE` that lists the waves, in place of a spectrum")
	flags.Float64Var(
		&t.AngleDeg,
		"heading",
		0,
		"her angle to the waves in `DEG`rees: 0 head seas, 90 from port, 180 following",
	)
	flags.Float64Var(&t.Knots, "speed", 0, "her speed in `KN`ots")
	flags.Int64Var(&t.Seed, "seed", 1, "the seed of the waves")
}

// loadTrial completes a trial from the flags, and reads its files.
func (a *app) loadTrial(f *seaFlags, t *seakeeping.Trial, changed func(string) bool) error {
	if err := f.resolve(t, changed); err != nil {
		return err
	}
	const defaultDuration = 10 * event.Minute
	warning, err := t.Load(defaultDuration.Seconds())
	if warning != "" {
		a.warn(warning)
	}
	return err
}

// resolve validates the flags, and fills in the trial's fields that follow from them.
func (f *seaFlags) resolve(t *seakeeping.Trial, changed func(string) bool) error {
	if err := checkConflicts(changed); err != nil {
		return usageError{err}
	}
	var names []string
	for _, h := range sea.Hulls {
		names = append(names, h.Name)
		if text.Same(h.Name, f.ship) || text.Same(h.Name+" ship", f.ship) {
			t.Hull = h
		}
	}
	if t.Hull == nil {
		return text.Unknown("ship", f.ship, names)
	}
	spectra := []string{string(event.Bretschneider), string(event.JONSWAP)}
	t.Sea.Spectrum = event.Spectrum(text.Key(f.spectrum))
	if !slices.Contains(spectra, string(t.Sea.Spectrum)) {
		return usageError{text.Unknown("spectrum", f.spectrum, spectra)}
	}
	topKnots := t.Hull.TopKnots
	if t.Table != "" {
		topKnots = 100 // a loose bound, as loading the table checks the speed against its own range
	}
	ranges := []struct {
		flag          string
		value, lo, hi float64
	}{
		{"state", float64(f.state), 0, float64(len(sea.States) - 1)},
		{"hs", t.Sea.HeightM, 0, sea.MaxHeightM},
		{"tp", t.Sea.PeriodS, sea.MinPeriodS, sea.MaxPeriodS},
		{"spread", t.Sea.SpreadDeg, 0, 90},
		{"heading", t.AngleDeg, -360, 360},
		{"speed", t.Knots, 0, topKnots},
		{"rate", t.RateHz, 0.001, 1000},
		{"wind", t.WindKnots, 0, 150},
		{"max-roll", t.Limits.RollDeg, 0.1, 45},
		{"max-pitch", t.Limits.PitchDeg, 0.1, 45},
		{"max-velocity", t.Limits.RiseMps, 0.1, 20},
		{"max-wind", t.Limits.WindKnots, 1, 200},
	}
	for _, r := range ranges {
		if changed(r.flag) && !(r.value >= r.lo && r.value <= r.hi) {
			return usageError{fmt.Errorf("--%s must be from %g to %g, not %g", r.flag, r.lo, r.hi, r.value)}
		}
	}
	for _, path := range []string{f.plot, f.envelope} {
		err := seakeeping.CheckName(path)
		if path != "" && err != nil {
			return usageError{err}
		}
	}
	if !changed("hs") {
		t.Sea.HeightM = sea.States[f.state].HeightM
	}
	t.Sea.PeriodS = cmp.Or(t.Sea.PeriodS, sea.States[sea.StateOf(t.Sea.HeightM)].PeriodS)
	const unset = -event.Second // Trial.Load replaces a negative duration with the default
	t.Seconds = f.duration.or(unset).Seconds()
	return nil
}

// checkConflicts returns an error if a flag was given that would have no effect in combination with the others.
func checkConflicts(changed func(string) bool) error {
	waves := []string{"state", "hs", "tp", "spectrum", "spread"}
	overrides := []struct {
		flag     string
		replaces []string
	}{
		{"rao", []string{"ship"}},
		{"seaway", waves},
		{"motion", append([]string{"rao", "seaway", "heading"}, waves...)},
	}
	for _, o := range overrides {
		if i := slices.IndexFunc(o.replaces, changed); i >= 0 && changed(o.flag) {
			return fmt.Errorf("--%s takes the place of --%s; give only one of them", o.flag, o.replaces[i])
		}
	}

	for _, name := range []string{"max-roll", "max-pitch", "max-velocity", "max-wind", "wind"} {
		if changed(name) && !changed("envelope") {
			return fmt.Errorf("--%s is only for --envelope", name)
		}
	}
	return nil
}
