package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"hotwash/explain"
	"hotwash/game/experiment"
	"hotwash/game/experiment/coach"
	"hotwash/internal/app/report"
	"hotwash/internal/app/web"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/format/table"
)

const (
	leastCoachRuns, mostCoachRuns = 4, 1000
	maxCoachSeed                  = 99
	// coachPage is the file that --out gives the take-home page.
	coachPage = "review.html"
)

func (a *app) coach() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "coach RECORDING",
		Short:   "Find the decisions that mattered, and test better ones",
		Args:    takes(1, 1, "a recording"),
		Example: "  hotwash coach third.mcap --out lessons",
	}
	flags := cmd.Flags()
	runs := flags.Int("effort", coach.UsualRuns, "play each choice `N` times")
	seed := flags.Int64("seed", 1, "the seed of the coach's dice")
	books := flags.StringArray(
		"scheme",
		nil,
		"a Lua `FILE` of your own remedies and reactions; give it once for each file",
	)
	out := flags.String("out", "", "a `DIR` for each better choice's files, and a page to take home")
	asJSON := jsonFlag(cmd)
	force := forceFlag(cmd)
	workers := newPoolFlags(cmd)

	cmd.RunE = a.action(func(ctx context.Context, args []string) error {
		if *runs < leastCoachRuns || *runs > mostCoachRuns {
			return usageError{fmt.Errorf("--effort must be from %d to %d", leastCoachRuns, mostCoachRuns)}
		}
		if *seed < 1 || *seed > maxCoachSeed {
			return usageError{fmt.Errorf("--seed must be from 1 to %d", maxCoachSeed)}
		}
		recorded, err := a.open(args[0])
		if err != nil {
			return err
		}
		if err := tryLessonFolder(*out, *force); err != nil {
			return err
		}

		review := explain.Of(recorded)
		findings, err := review.Findings()
		if err != nil {
			a.warn(err.Error())
		}
		c := coach.New(review, findings)
		c.Runs, c.Seed = *runs, *seed
		c.Books, err = readSchemes(*books)
		if err != nil {
			return err
		}

		var coaching coach.Coaching
		err = a.withPool(workers, func(pool experiment.Pool) (err error) {
			c.Pool = pool
			coaching, err = a.coachWith(ctx, c)
			return err
		})
		if err == nil && *out != "" {
			err = saveLessons(*out, *force, review, &coaching)
		}
		if err != nil {
			return err
		}
		return result(a, *asJSON, coaching, report.Coaching(coaching, *out))
	})
	return cmd
}

// coachWith runs a coach, and shows its progress.
func (a *app) coachWith(ctx context.Context, c *coach.Coach) (coach.Coaching, error) {
	const steps = 100
	update, finish := a.progress(steps)
	defer finish()
	c.Progress = func(doing string, share float64) { update(int(steps*share), doing) }

	isTold := false
	c.Found = func(so coach.Coaching) {
		if len(so.Lessons) > 0 && !isTold {
			a.note("First lesson: %s (%s)", so.Lessons[0].Name, so.Lessons[0].Grade)
			isTold = true
		}
	}
	return c.Run(ctx)
}

func planFile(lesson int) string   { return fmt.Sprintf("%d.plan.csv", lesson+1) }
func ordersFile(lesson int) string { return fmt.Sprintf("%d.orders.csv", lesson+1) }

// tryLessonFolder finds out before the long work whether every file that it may give could be saved.
func tryLessonFolder(folder string, overwrite bool) error {
	if folder == "" {
		return nil
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	names := []string{coachPage}
	for i := range coach.MostLessons {
		names = append(names, planFile(i), ordersFile(i))
	}
	for _, name := range names {
		if err := tryWriting(filepath.Join(folder, name), overwrite); err != nil {
			return err
		}
	}
	return nil
}

// saveLessons writes the files of each better choice, and names them in its lesson.
func saveLessons(folder string, overwrite bool, review *explain.Review, coaching *coach.Coaching) error {
	tables := map[string][][]string{}
	for i := range coaching.Lessons {
		l := &coaching.Lessons[i]
		if l.Matrix != nil {
			l.Plan = planFile(i)
			tables[l.Plan] = l.Matrix.Cells()
		}
		if l.Grade != coach.Good {
			l.Orders = ordersFile(i)
			tables[l.Orders] = l.OrdersCells()
		}
	}
	for name, cells := range tables {
		write := func(w io.Writer) error { return table.Write(w, cells) }
		if err := atomicfile.Write(filepath.Join(folder, name), overwrite, write); err != nil {
			return err
		}
	}

	bookmarks, _ := review.Bookmarks() // the page is worth having without notes that cannot be read
	return atomicfile.Write(filepath.Join(folder, coachPage), overwrite, func(w io.Writer) error {
		return web.Write(w, review, *coaching, bookmarks)
	})
}
