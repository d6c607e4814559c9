package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"hotwash/game"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/recording"
)

// outputFlags lists the flags that name an output file. Arguments, and other flags that take a file, count as inputs.
var outputFlags = []string{"out", "html", "plot", "envelope"}

// guardFiles refuses a command that would write over one of its own inputs, or twice to one file.
func (a *app) guardFiles(cmd *cobra.Command, args []string) error {
	var inputs atomicfile.Inputs
	for _, arg := range args {
		inputs = append(inputs, arg, recording.NotesPath(arg))
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		several, isRepeated := flag.Value.(pflag.SliceValue)
		switch {
		case slices.Contains(outputFlags, flag.Name):
			a.outputs = append(a.outputs, flag.Value.String())
		case namesFiles(flag) && isRepeated:
			inputs = append(inputs, several.GetSlice()...)
		case namesFiles(flag):
			inputs = append(inputs, flag.Value.String())
		}
	})
	for i, out := range a.outputs {
		twice := slices.ContainsFunc(a.outputs[:i], func(other string) bool { return atomicfile.Same(out, other) })
		if twice {
			return fmt.Errorf("%s is given for two outputs; choose another name for one", out)
		}
	}
	return a.protectInputs(inputs)
}

// namesFiles reports whether a flag takes a file, judging by the placeholder in its help text.
func namesFiles(flag *pflag.Flag) bool {
	takes, _ := pflag.UnquoteUsage(flag)
	return strings.Contains(takes, "FILE")
}

// protectInputs returns an error if one of the command's outputs would overwrite one of the given inputs.
func (a *app) protectInputs(inputs atomicfile.Inputs) error {
	for _, out := range a.outputs {
		err := inputs.Check(out)
		if err != nil {
			return err
		}
	}
	return nil
}

// filesOf lists the files that a mission was loaded from: its own file, the files that it includes, and any task files.
func filesOf(b *game.Briefing, setup game.Setup) atomicfile.Inputs {
	var files atomicfile.Inputs
	for _, source := range slices.Concat(b.Scenario().Sources, b.Scenario().Tasks) {
		files = append(files, filepath.Join(filepath.Dir(setup.Mission), source.Name))
	}
	if setup.Tasks != "" {
		doctrine, _ := filepath.Glob(filepath.Join(setup.Tasks, "*")) // if nothing matches, there is nothing to protect
		files = append(files, slices.DeleteFunc(doctrine, func(path string) bool {
			return filepath.Ext(path) != ".lua"
		})...)
	}
	return files
}
