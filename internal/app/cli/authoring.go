package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"hotwash/assets"
	"hotwash/game"
	"hotwash/internal/app/editor"
	"hotwash/internal/app/report"
	"hotwash/internal/app/ui"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/script/luaapi"
)

func (a *app) newMission() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "new NAME",
		Short:   "Start a mission from a template, as NAME.lua",
		Args:    takes(1, 1, "a name"),
		Example: "  hotwash new harbour-raid --map rock.lua",
	}
	mapName := cmd.Flags().String(
		"map",
		"",
		"a map's `FILE` in the same folder, or kettleby (default: a small one in the mission's own file)",
	)
	force := forceFlag(cmd)
	cmd.RunE = a.abortable(func(args []string) error {
		path := strings.TrimSuffix(args[0], ".lua") + ".lua"
		if titleOf(path) == "" {
			return usageError{errors.New("the name is empty")}
		}
		if err := (atomicfile.Inputs{*mapName}).Check(path); err != nil {
			return err
		}
		if err := editor.New(path, titleOf(path), *mapName, *force); err != nil {
			return err
		}
		a.note("It can be played as it stands. Change it with: hotwash edit %s", path)
		return a.print(path + "\n")
	})
	return cmd
}

func (a *app) edit() *cobra.Command {
	return &cobra.Command{
		Use:     "edit MISSION",
		Example: "  hotwash edit raid.lua",
		Short:   "Change a mission in the window; a shipped one opens as a copy in your data folder",
		Args:    takes(1, 1, "a mission's name or file"),
		RunE: a.action(func(ctx context.Context, args []string) error {
			d, err := editor.Open(args[0])
			if errors.Is(err, fs.ErrNotExist) && filepath.Ext(args[0]) == "" {
				d, err = editor.Open(args[0] + ".lua")
			}
			if err != nil {
				return err
			}
			return ui.Edit(ctx, d)
		}),
	}
}

func (a *app) plan() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "plan MISSION --out FILE",
		Short:   "Write a plan as .xlsx with drop-down lists, as .csv, or with the order and the map as .html to print",
		Args:    takes(1, 1, "a mission's name or file"),
		Example: "  hotwash plan schoolhouse --out blank.xlsx\n  hotwash plan schoolhouse --plan sample --out answer.html",
	}
	var setup game.Setup
	setupFlags(cmd, &setup)
	plan := cmd.Flags().String(
		"plan",
		"",
		"a plan's `FILE`, or sample or bad for the mission's own (default: a blank one to fill in)",
	)
	out := cmd.Flags().String("out", "", "the `FILE` to write")
	force := forceFlag(cmd)
	cmd.RunE = a.abortable(func(args []string) error {
		setup.Mission = args[0]
		if *out == "" {
			return usageError{errors.New("--out is needed")}
		}
		b, err := a.brief(setup)
		if err != nil {
			return err
		}
		m := b.BlankPlan()
		if *plan != "" {
			m, err = b.Plan(*plan)
			if err != nil {
				return err
			}
		}
		return report.SavePlan(*out, *force, b, m)
	})
	return cmd
}

func (a *app) schemas() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "schemas DIR",
		Short:   "Write the Lua stubs for a text editor, and the XML schema with its two XSLT sheets",
		Args:    takes(1, 1, "a folder"),
		Example: "  hotwash schemas .",
	}
	force := forceFlag(cmd)
	cmd.RunE = a.abortable(func(args []string) error {
		writeFile := func(name string, data []byte) error {
			return atomicfile.WriteBytes(filepath.Join(args[0], name), *force, data)
		}
		faults := []error{os.MkdirAll(args[0], 0o755), writeFile("hotwash.lua", []byte(luaapi.Stubs()))}
		names, _ := fs.Glob(assets.XML(), "*") // Glob fails only on a malformed pattern
		for _, name := range names {
			data, err := fs.ReadFile(assets.XML(), name)
			faults = append(faults, err, writeFile(name, data))
		}
		return errors.Join(faults...)
	})
	return cmd
}
