package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"hotwash/internal/interop/export"
	"hotwash/missions"
)

// complete sets up shell completion for a command and its subcommands: the shipped missions for a MISSION argument, and
// the fixed values of --view and --format.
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
		_ = cmd.RegisterFlagCompletionFunc(flag, offer) // this fails harmlessly on a command without the flag
	}

	for _, sub := range cmd.Commands() {
		complete(sub)
	}
}

// completeMission offers the shipped missions' names for the first argument, along with the shell's file completion.
func completeMission(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	for _, name := range missions.Names() {
		if len(args) == 0 && strings.HasPrefix(name, typed) {
			names = append(names, name)
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}
