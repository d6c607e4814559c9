package cli

import (
	"context"

	"github.com/spf13/cobra"

	"hotwash/internal/app/report"
	"hotwash/internal/script/luacatalog"
	"hotwash/missions"
)

func (a *app) catalog() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "catalog [MISSION]",
		Short:   "List the weapons, munitions, sensors, platforms and unit types",
		Long:    "List the built-in catalog, or that of a mission or a file of entries, which adds to it.",
		Example: "  hotwash catalog\n  hotwash catalog raid.lua --json",
		Args:    takes(0, 1, "a mission's name or file, or nothing"),
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = a.action(func(_ context.Context, args []string) error {
		listed := luacatalog.BuiltIn()
		if len(args) > 0 {
			var err error
			listed, err = missions.LoadCatalog(args[0])
			if err != nil {
				return err
			}
		}
		return result(a, *asJSON, listed, report.Catalog(listed))
	})
	return cmd
}
