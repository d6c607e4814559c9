package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/internal/app/report"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/script/sandbox"
	"hotwash/missions"
)

// maxSearchSeed keeps the seeds of a search's games within what JSON readers hold exactly.
const maxSearchSeed = 1e9

func (a *app) solve() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "solve MISSION --out PLAN",
		Short:   "Search for a side's best plan, going only by what its commander is told",
		Args:    takes(1, 1, "a mission's name or file"),
		Example: "  hotwash solve mill-race --out best.csv\n  hotwash batch mill-race --plan sample --plan best.csv --runs 20",
	}
	var search experiment.Search
	setupFlags(cmd, &search.Setup)
	flags := cmd.Flags()
	side := flags.String("side", string(event.Blue), "the `SIDE` to plan for: blue or red")
	flags.IntVar(&search.Effort, "effort", experiment.UsualEffort, "play about `N` war-games")
	schemes := flags.StringArray("scheme", nil, "a Lua `FILE` of your own schemes; give it once for each file")
	out := flags.String("out", "", "the plan's `FILE`: .csv, .xlsx, .html to print, or .lua for a mission to require")
	asJSON := jsonFlag(cmd)
	force := forceFlag(cmd)
	workers := newPoolFlags(cmd)

	cmd.RunE = a.action(func(ctx context.Context, args []string) error {
		search.Setup.Mission = args[0]
		search.Setup.AsRed = *side == string(event.Red)
		if err := checkSearch(search, *side, *out); err != nil {
			return usageError{err}
		}
		b, err := a.brief(search.Setup)
		if err != nil {
			return err
		}
		search.Schemes, err = readSchemes(*schemes)
		if err != nil {
			return err
		}
		if err := tryWriting(*out, *force); err != nil {
			return err
		}

		found, err := a.runSearch(ctx, search, workers)
		if err != nil {
			return err
		}
		if err := saveSolution(*out, *force, b, found.Ranking[0].Plan); err != nil {
			return err
		}
		solution := report.SolutionOf(found, *out)
		return result(a, *asJSON, solution, solution.String())
	})
	return cmd
}

func saveSolution(path string, overwrite bool, b *game.Briefing, plan order.Matrix) error {
	if !strings.EqualFold(filepath.Ext(path), ".lua") {
		return report.SavePlan(path, overwrite, b, plan)
	}
	return atomicfile.Write(path, overwrite, func(w io.Writer) error {
		_, err := fmt.Fprintf(w, "return %s\n", missions.WriteMatrix(plan, ""))
		return err
	})
}

func checkSearch(search experiment.Search, side, out string) error {
	switch {
	case side != string(event.Blue) && side != string(event.Red):
		return errors.New("--side must be blue or red")
	case out == "":
		return errors.New("--out is needed")
	case search.Effort < 1 || search.Effort > maxRuns:
		return fmt.Errorf("--effort must be from 1 to %d", maxRuns)
	case search.Setup.Seed < 1 || search.Setup.Seed > maxSearchSeed:
		return fmt.Errorf("--seed must be from 1 to %d", int(maxSearchSeed))
	}
	return report.CheckPlanExtension(out)
}

func readSchemes(paths []string) (sources []scenario.Source, err error) {
	for _, path := range paths {
		source, err := sandbox.ReadSource(os.DirFS(filepath.Dir(path)), filepath.Base(path))
		if err != nil {
			return nil, err
		}
		sources = append(sources, scenario.Source{Name: path, Text: string(source)})
	}
	return sources, nil
}

// tryWriting finds out before long work whether its result could be saved.
func tryWriting(path string, overwrite bool) error {
	file, err := atomicfile.Create(path, overwrite)
	if err == nil {
		file.Discard()
	}
	return err
}

func (a *app) runSearch(ctx context.Context, s experiment.Search, workers poolFlags) (experiment.Solution, error) {
	const steps = 100
	update, finish := a.progress(steps)
	defer finish()
	s.Progress = func(done, total int) { update(steps*done/total, fmt.Sprintf("%d of %d war-games", done, total)) }

	var found experiment.Solution
	err := a.withPool(workers, func(pool experiment.Pool) (err error) {
		s.Pool = pool
		found, err = s.Run(ctx)
		return err
	})
	if errors.Is(err, context.Canceled) {
		return found, errors.New("the search was interrupted before it had tried every course once")
	}
	return found, err
}
