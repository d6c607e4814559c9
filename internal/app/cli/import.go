package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"hotwash/internal/base/atomicfile"
	"hotwash/internal/base/text"
	"hotwash/internal/format/pdu"
	"hotwash/internal/interop/xml"
	"hotwash/internal/net/disgateway"
	"hotwash/internal/script/luacatalog"
)

func (a *app) importFile() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "import FILE --out RECORDING",
		Short:   "Make a recording of Hotwash's XML, or of a DIS capture",
		Args:    takes(1, 1, "a file"),
		Example: "  hotwash import third.xml --out third.mcap\n  hotwash import convoy.pcap --out convoy.mcap",
	}
	out := cmd.Flags().String("out", "", "the `RECORDING` to write")
	force := forceFlag(cmd)
	asJSON := jsonFlag(cmd)
	station := newStationFlags(cmd, anyExercise)
	cmd.RunE = a.action(func(ctx context.Context, args []string) error {
		if *out == "" {
			return usageError{errors.New("--out is needed")}
		}
		return withFile(args[0], func(file io.Reader) error {
			in := bufio.NewReader(file)
			return atomicfile.Write(*out, *force, func(w io.Writer) error {
				const magicBytes = 4
				magic, _ := in.Peek(magicBytes) // a shorter file is not a capture, and the XML reader rejects it
				if pdu.IsCapture(magic) {
					return a.importCapture(ctx, w, args[0], in, station, *asJSON)
				}
				unchanged, err := xml.Read(w, args[0], in)
				if err == nil && !unchanged {
					a.warn(args[0] + " has been changed since it was exported, so the recording has another digest")
				}
				return err
			})
		})
	})
	return cmd
}

func (a *app) importCapture(
	ctx context.Context,
	w io.Writer,
	name string,
	in io.Reader,
	flags *stationFlags,
	asJSON bool,
) error {
	station, err := flags.resolve(luacatalog.BuiltIn())
	if err != nil {
		return err
	}
	datagrams, err := pdu.ReadCapture(in)
	if err != nil && len(datagrams) == 0 {
		return fmt.Errorf("%s: %w", name, err)
	}
	if err != nil {
		a.warn(fmt.Sprintf("%s: %v", name, err))
	}
	counts, err := disgateway.Import(ctx, w, datagrams, station)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return result(a, asJSON, counts, text.Capital(counts.String())+".\n")
}
