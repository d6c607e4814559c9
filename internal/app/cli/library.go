package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"hotwash/internal/app/attempts"
	"hotwash/internal/app/report"
	"hotwash/internal/base/text"
	"hotwash/internal/format/table"
	"hotwash/internal/recording"
)

func (a *app) library() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "library [DIR]",
		Short:   "List the recordings in a folder, or in your data folder, as attempts by trainees",
		Args:    takes(0, 1, "at most a folder"),
		Example: `  hotwash library class --find "schoolhouse 2026-05" --csv > results.csv`,
	}
	find := cmd.Flags().String(
		"find",
		"",
		"keep those with all of these `WORDS` in their trainee, mission, date or outcome",
	)
	asCSV := cmd.Flags().Bool("csv", false, "print CSV")
	asJSON := jsonFlag(cmd)
	cmd.RunE = a.action(func(ctx context.Context, args []string) error {
		folder := recording.Folder("recordings")
		if len(args) > 0 {
			folder = args[0]
		}
		info, err := os.Stat(folder)
		if len(args) > 0 && (err != nil || !info.IsDir()) {
			return fmt.Errorf("%s: there is no such folder", folder)
		}
		ignoreProgress := func(_, _ int) {}
		all, faults := attempts.Read(ctx, folder, ignoreProgress)
		for _, fault := range faults {
			a.warn(fault.Error())
		}
		all = append([]attempts.Attempt{}, all...) // never nil, so that an empty list is [] in JSON
		all = slices.DeleteFunc(all, func(a attempts.Attempt) bool { return !a.Has(*find) })
		for _, other := range all {
			if !other.Counts() {
				a.note("Left out, as it is a %s: %s", other.Kind, text.OneLine(other.File))
			}
		}
		all = slices.DeleteFunc(all, func(a attempts.Attempt) bool { return !a.Counts() })
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if *asCSV {
			return table.Write(a.out, attempts.Rows(all))
		}
		return result(a, *asJSON, all, strings.TrimPrefix(report.Attempts(all), "\n"))
	})
	return cmd
}
