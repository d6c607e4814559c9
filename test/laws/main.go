// Command laws measures whether the fight rewards sound tactics. It plays good and bad plans on generated ground, and
// prints a table of the laws in docs/laws.md. Run it as scripts/laws.
package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/pflag"
)

type options struct {
	only           []int
	grounds, seeds int
	without        bool
	byGround       bool
	keep           string
	// siteMaps is the folder of the sites' maps, if those are to be played instead of generated ground.
	siteMaps string
	// firsts holds each set's starting number.
	firsts []int
}

func main() {
	var o options
	pflag.IntSliceVar(&o.only, "law", nil, "measure only the laws with these numbers")
	pflag.IntVar(&o.grounds, "grounds", 12, "how many grounds each starting number draws")
	pflag.IntVar(&o.seeds, "seeds", 5, "how many runs each plan has on each ground")
	pflag.BoolVar(&o.without, "without", false, "switch off what should cause each law, which must then fail")
	pflag.BoolVar(&o.byGround, "by-ground", false, "also print each plan's results on each ground")
	pflag.StringVar(&o.keep, "keep", "", "leave the missions and the plans in this folder")
	pflag.StringVar(
		&o.siteMaps,
		"sites",
		"",
		"play on the drawn and imported maps in this folder; see scripts/laws-on-sites",
	)
	pflag.Parse()

	if err := o.run(pflag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func (o *options) run(args []string) error {
	if len(args) == 0 {
		args = []string{"1"}
	}
	for _, arg := range args {
		first, err := strconv.Atoi(arg)
		if err != nil || first < 0 {
			return fmt.Errorf("a starting number must be a whole number from 0 up, not %q", arg)
		}
		o.firsts = append(o.firsts, first)
	}
	if o.grounds < 1 || o.seeds < 1 {
		return errors.New("there must be at least one ground and one seed")
	}

	if o.keep != "" {
		return o.measure(o.keep)
	}
	folder, err := os.MkdirTemp("", "laws")
	if err != nil {
		return err
	}
	return errors.Join(o.measure(folder), os.RemoveAll(folder))
}

// measure prints the table, and returns an error if any law is not as it should be.
func (o *options) measure(folder string) error {
	sets := o.sets(folder)
	printHeading(sets)
	var faults []error
	for _, l := range laws {
		if o.only == nil || slices.Contains(o.only, l.number) {
			faults = append(faults, o.measureLaw(l, sets))
		}
	}
	if o.byGround {
		for _, s := range sets {
			printTrials(s)
		}
	}
	return errors.Join(faults...)
}

func (o *options) sets(folder string) (sets []*set) {
	if o.siteMaps != "" {
		for i := range sites {
			sets = append(sets, newSiteSet(&sites[i], o.siteMaps, o.seeds, folder))
		}
		return sets
	}
	for _, first := range o.firsts {
		sets = append(sets, newSet(first, o.grounds, o.seeds, folder))
	}
	return sets
}

func (o *options) measureLaw(l law, sets []*set) error {
	var off mechanism
	if o.without {
		off = l.cause
	}
	if o.without && off.name == "" {
		return nil
	}

	holds := true
	for _, c := range l.claims {
		if o.siteMaps != "" && slices.ContainsFunc(c.trials, (*trial).needsDrawnGround) {
			continue
		}
		v, err := judge(c, off, sets)
		if err != nil {
			return err
		}
		printVerdict(l, c, off, v)
		holds = holds && v.holds
	}
	switch {
	case o.without && holds:
		return fmt.Errorf("law %d, %q, holds even without %s", l.number, l.title, off.name)
	case !o.without && !holds:
		return fmt.Errorf("law %d, %q, does not hold", l.number, l.title)
	}
	return nil
}
