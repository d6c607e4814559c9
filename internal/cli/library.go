package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"hotwash/internal/convert/simxml"
	"hotwash/internal/format/table"
	"hotwash/internal/record"
	"hotwash/internal/report"
	"hotwash/internal/report/library"
	"hotwash/internal/safefile"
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
		if ctx.Err() != nil {
			return ctx.Err()
		} else if *asCSV {
			return table.Write(a.out, library.Rows(all))
		}
		return result(a, *asJSON, all, strings.TrimPrefix(report.Attempts(all), "\n"))
	})
	return cmd
}

func (a *app) importXML() *cobra.Command {
	cmd := &cobra.Command{
		Use: "import FILE --out RECORDING", Short: "Make a recording of Hotwash's XML", Args: takes(1, 1, "a file"), Example: "  hotwash import third.xml --out third.mcap",
	}
	out := cmd.Flags().String("out", "", "the `RECORDING` to write")
	force := forceFlag(cmd)
	cmd.RunE = a.action(func(_ context.Context, args []string) error {
		if *out == "" {
			return usageError{errors.New("--out is needed")}
		}
		return withFile(args[0], func(in io.Reader) error {
			return safefile.Write(*out, *force, func(w io.Writer) error {
				unchanged, err := simxml.Read(w, args[0], in)
				if err == nil && !unchanged {
					a.warn(args[0] + " has been changed since it was exported, so the recording has another digest")
				}
				return err
			})
		})
	})
	return cmd
}
