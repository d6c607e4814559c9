package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"hotwash/internal/interop/export"
	"hotwash/missions"
)

// complete has the shell offer the shipped missions beside files, wherever a mission is taken, and the words that some flags take.
func complete(cmd *cobra.Command) {
	if strings.Contains(cmd.Use, " MISSION") {
		cmd.ValidArgsFunction = func(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			return slices.DeleteFunc(missions.Names(), func(name string) bool {
				return len(args) > 0 || !strings.HasPrefix(name, typed)
			}), cobra.ShellCompDirectiveDefault
		}
	}
	words := map[string][]string{"view": {"map", "orbit", "eyes"}}
	for _, f := range export.Formats() {
		words["format"] = append(words["format"], f.Name)
	}
	for flag, choices := range words {
		_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)) // it fails where there is no such flag
	}
	for _, sub := range cmd.Commands() {
		complete(sub)
	}
}
