package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"hotwash/internal/format/table"
	"hotwash/internal/record"
	"hotwash/internal/report"
	"hotwash/internal/report/library"
	"hotwash/internal/spell"
)

func (a *app) library() *cobra.Command {
	cmd := &cobra.Command{
		Use: "library [DIR]", Short: "List the recordings in a folder, or in your data folder, as attempts by trainees", Args: takes(0, 1, "at most a folder"),
		Example: `  hotwash library class --find "schoolhouse 2026-05" --csv > results.csv`,
	}
	find := cmd.Flags().String("find", "", "keep those with all of these `WORDS` in their trainee, mission, date or outcome")
	asCSV, asJSON := cmd.Flags().Bool("csv", false, "print CSV"), jsonFlag(cmd)
	cmd.RunE = a.action(func(ctx context.Context, args []string) error {
		folder := append(args, record.Folder("recordings"))[0]
		if info, err := os.Stat(folder); len(args) > 0 && (err != nil || !info.IsDir()) {
			return fmt.Errorf("%s: there is no such folder", folder)
		}
		all, faults := library.Read(ctx, folder, func(int, int) {})
		for _, fault := range faults {
			a.warn(fault.Error())
		}
		all = slices.DeleteFunc(append([]library.Attempt{}, all...), func(a library.Attempt) bool { return !a.Has(*find) })
		for _, other := range all {
			if !other.Counts() {
				a.note("Left out, as it is a %s: %s", other.Kind, spell.OneLine(other.File))
			}
		}
		all = slices.DeleteFunc(all, func(a library.Attempt) bool { return !a.Counts() })
		if ctx.Err() != nil {
			return ctx.Err()
		} else if *asCSV {
			return table.Write(a.out, library.Rows(all))
		}
		return result(a, *asJSON, all, strings.TrimPrefix(report.Attempts(all), "\n"))
	})
	return cmd
}
