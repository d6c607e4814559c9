package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"hotwash/internal/base/atomicfile"
	"hotwash/internal/base/text"
	"hotwash/internal/interop/export"
)

func (a *app) export() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "export RECORDING --format events|tracks|xml|acmi|x3d|decks|pcap",
		Short:   "Write a recording in a format that other programs read",
		Args:    takes(1, 1, "a recording"),
		Example: "  hotwash export third.mcap --format tracks --out tracks.csv",
	}
	name := cmd.Flags().String(
		"format",
		"",
		"events (JSON lines), tracks or decks (CSV), xml, acmi (for Tacview), x3d or pcap (DIS)",
	)
	out := cmd.Flags().String("out", "", "the `FILE` to write (default: standard output)")
	force := forceFlag(cmd)
	cmd.RunE = a.abortable(func(args []string) error {
		format, err := findFormat(*name)
		if err != nil {
			return usageError{err}
		}
		r, err := a.open(args[0])
		switch {
		case err != nil:
			return err
		case *out == "":
			return format.Write(a.out, r)
		}
		return atomicfile.Write(*out, *force, func(w io.Writer) error { return format.Write(w, r) })
	})
	return cmd
}

func findFormat(name string) (export.Format, error) {
	var names []string
	for _, f := range export.Formats() {
		names = append(names, f.Name)
		if text.Same(f.Name, name) {
			return f, nil
		}
	}
	if name == "" {
		return export.Format{}, fmt.Errorf("--format is needed: %s", text.List(names, "or"))
	}
	return export.Format{}, text.Unknown("format", name, names)
}

func (a *app) trim() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "trim RECORDING --from TIME --to TIME --out RECORDING",
		Short:   "Keep a span of a recording; its times keep their values",
		Args:    takes(1, 1, "a recording"),
		Example: "  hotwash trim third.mcap --from 10:00 --to 13:30 --out assault.mcap",
	}
	var from, to timeFlag
	cmd.Flags().Var(&from, "from", "the start of the span (default: the recording's)")
	cmd.Flags().Var(&to, "to", "the end of the span (default: the recording's)")
	out := cmd.Flags().String("out", "", "the `RECORDING` to write")
	force := forceFlag(cmd)
	cmd.RunE = a.abortable(func(args []string) error {
		if *out == "" || from.at == nil && to.at == nil {
			return usageError{errors.New("--out is needed, with --from, --to or both")}
		}
		r, err := a.open(args[0])
		if err != nil {
			return err
		}
		return export.TrimTo(*out, *force, r, from.or(0), to.or(r.End()))
	})
	return cmd
}
