package cli

import (
	"io"

	"github.com/spf13/cobra"

	"hotwash/explain"
	"hotwash/game/experiment/coach"
	"hotwash/internal/app/report"
	"hotwash/internal/app/web"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/recording"
)

// open opens a recording, and warns if part of it is missing.
func (a *app) open(path string) (*recording.Recording, error) {
	r, err := recording.Open(path)
	if err != nil {
		return nil, err
	}
	r.Events() // decode the events now, so that any damage to them is known below
	if !r.Whole {
		a.warn(path + ": " + recording.Lacks(r.Missing))
	}
	return r, nil
}

func (a *app) report() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "report RECORDING",
		Example: "  hotwash report third.mcap --findings\n  hotwash report third.mcap --html third.html",
		Short:   "Print the after-action report",
		Args:    takes(1, 1, "a recording"),
	}
	html := cmd.Flags().String("html", "", "write it as one web page, with playback, to this `FILE`")
	findings := cmd.Flags().Bool("findings", false, "with --json, add the findings and the plan's cells")
	summaries := cmd.Flags().Bool("summaries", false, "add each unit's and each entity's summary")
	asJSON := jsonFlag(cmd)
	force := forceFlag(cmd)
	cmd.RunE = a.abortable(func(args []string) error {
		r, err := a.open(args[0])
		if err != nil {
			return err
		}
		review := explain.Of(r)
		full := report.Review{Summary: review.Summary()}
		if *summaries {
			full.Units, full.Each = review.Tallies()
		}
		if !*asJSON || *findings || *html != "" {
			full.Cells, full.Injects = review.Cells(), review.Facts().Orders
			full.Bookmarks, err = review.Bookmarks()
			if err != nil {
				a.warn(err.Error())
			}
			full.Findings, err = review.Findings()
			if err != nil {
				a.warn(err.Error())
			}
		}
		if *html != "" {
			err := atomicfile.Write(*html, *force, func(w io.Writer) error {
				return web.Write(w, review, coach.Coaching{Findings: full.Findings}, full.Bookmarks)
			})
			if err != nil || !*asJSON {
				return err
			}
		}
		return result(a, *asJSON, full, full.String())
	})
	return cmd
}
