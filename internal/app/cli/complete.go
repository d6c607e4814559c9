package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"hotwash/internal/interop/export"
	"hotwash/missions"
)

// complete has the shell offer the shipped missions wherever a mission is taken, and the words that some flags take.
func complete(cmd *cobra.Command) {
	if strings.Contains(cmd.Use, " MISSION") || strings.Contains(cmd.Use, " [MISSION") {
		cmd.ValidArgsFunction = completeMission
	}

	words := map[string][]string{"view": {"map", "orbit", "eyes"}}
	for _, f := range export.Formats() {
		words["format"] = append(words["format"], f.Name)
	}
	for flag, choices := range words {
		offer := cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
		_ = cmd.RegisterFlagCompletionFunc(flag, offer) // it fails where there is no such flag
	}

	for _, sub := range cmd.Commands() {
		complete(sub)
	}
}

// completeMission offers them for the first argument, beside the shell's own files.
func completeMission(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	for _, name := range missions.Names() {
		if len(args) == 0 && strings.HasPrefix(name, typed) {
			names = append(names, name)
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}
