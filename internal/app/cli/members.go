package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/spf13/cobra"

	"hotwash/internal/app/report/seakeeping"
	"hotwash/internal/app/ui"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/scenario"
	"hotwash/internal/net/shipbus"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/modelfile"
)

func (a *app) busShip() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "ship",
		Short:   "Provide a ship's motion: from a sea, steered and pushed, or recorded",
		Args:    takes(0, 0, "no arguments"),
		Example: "  hotwash bus ship --hs 6 --heading 45 --speed 10\n  hotwash bus ship --motion trial.csv --name Resolute",
	}
	var given seaFlags
	t := &seakeeping.Trial{}
	core := newBusFlags(cmd)
	given.add(cmd, t)
	name := cmd.Flags().String("name", "Ship", "her `NAME`")
	at := cmd.Flags().Float64Slice(
		"at",
		nil,
		"start her at `X,Y` on a mission's map, so that she steers herself there (default: she gives it only her motion)",
	)
	cmd.RunE = a.action(func(ctx context.Context, _ []string) error {
		err := errors.Join(checkPoint("at", *at, 2), shipbus.CheckName(*name))
		if err != nil {
			return usageError{err}
		}
		if err := a.loadTrial(&given, t, cmd.Flags().Changed); err != nil {
			return err
		}
		ship := t.Ship()
		placed := len(*at) > 0
		if placed {
			ship.At = geom.V((*at)[0], (*at)[1])
		}
		return core.serve(ctx, shipbus.Ship(*name, ship, placed))
	})
	return cmd
}

// checkPoint validates a flag that gives a point: it must be absent, or have the wanted number of coordinates.
func checkPoint(flag string, coordinates []float64, wanted int) error {
	const limitM = 1e6
	if len(coordinates) == 0 {
		return nil
	}
	isOutOfRange := func(v float64) bool { return math.IsNaN(v) || math.Abs(v) >= limitM }
	if len(coordinates) != wanted || slices.ContainsFunc(coordinates, isOutOfRange) {
		return fmt.Errorf("--%s takes %d numbers of metres, with commas between", flag, wanted)
	}
	return nil
}

func (a *app) busSet() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "set PROVIDER NAME=VALUE...",
		Short: "Change a provider's settings as it runs",
		Args:  takes(2, math.MaxInt, "a provider and some settings"),
		Long: "Change a provider's settings as it runs. The ship takes " + text.List(
			slices.Sorted(maps.Keys(shipbus.ShipSettings)),
			"and",
		) + ".",
		Example: "  hotwash bus set Ship hs=4 heading=30 speed=15",
	}
	core := newBusFlags(cmd)
	cmd.RunE = a.abortable(func(args []string) error {
		settings := shipbus.Settings{}
		for _, arg := range args[1:] {
			name, digits, _ := strings.Cut(arg, "=")
			value, err := strconv.ParseFloat(digits, 64)
			settings[text.Key(name)] = value
			if err != nil || !(math.Abs(value) < math.MaxFloat64) {
				return usageError{fmt.Errorf("write %s like speed=15", text.Quote(arg))}
			}
		}
		return core.withConnection(func(conn *nats.Conn, subjects shipbus.Subjects) error {
			return shipbus.Set(conn, subjects, args[0], settings)
		})
	})
	return cmd
}

// busWriter returns a command that runs a bus client whose only job is to write to a file or to standard output.
func (a *app) busWriter(name, short string, client func(io.Writer) shipbus.Member) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, Args: takes(0, 0, "no arguments"), Example: "  hotwash bus " + name}
	core := newBusFlags(cmd)
	out := cmd.Flags().String("out", "", "the `FILE` to write (default: standard output)")
	force := forceFlag(cmd)
	cmd.RunE = a.action(func(ctx context.Context, _ []string) error {
		if *out == "" {
			return core.serve(ctx, client(a.out))
		}
		return core.withConnection(func(conn *nats.Conn, subjects shipbus.Subjects) error {
			// As with a recording, the output is kept even if the client stops early.
			file, err := atomicfile.Create(*out, *force)
			if err != nil {
				return err
			}
			return errors.Join(client(file).Run(ctx, conn, subjects), file.Close())
		})
	})
	return cmd
}

func (a *app) busSend() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "send udp://ADDRESS|tcp://ADDRESS",
		Short:   "Send a point of the deck's accelerations, with the ship's rates and angles",
		Args:    takes(1, 1, "where to send"),
		Example: "  hotwash bus send udp://127.0.0.1:5000 --point -48,0,5",
	}
	core := newBusFlags(cmd)
	point := cmd.Flags().Float64Slice(
		"point",
		nil,
		"the point, as `X,Y,Z` ahead, to port and up (default: the landing spot)",
	)
	cmd.RunE = a.action(func(ctx context.Context, args []string) error {
		if err := checkPoint("point", *point, 3); err != nil {
			return usageError{err}
		}
		var at *geom.Vec3
		if p := *point; len(p) > 0 {
			at = &geom.Vec3{X: p[0], Y: p[1], Z: p[2]}
		}
		sender, err := shipbus.Sender(ctx, args[0], at)
		if err != nil {
			return usageError{err}
		}
		return core.serve(ctx, sender)
	})
	return cmd
}

func (a *app) busView() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "view",
		Short:   "Show the providers in 3D, with the deck motion display",
		Args:    takes(0, 0, "no arguments"),
		Example: "  hotwash bus view --model Ship=hull.stl",
	}
	core := newBusFlags(cmd)
	files := cmd.Flags().StringToString(
		"model",
		nil,
		"show a provider as an STL, OBJ or glTF model in metres, as `NAME=FILE`",
	)
	cmd.RunE = a.action(func(ctx context.Context, _ []string) error {
		meshes := map[string]*geom3d.Mesh{}
		for name, path := range *files {
			swap := scenario.ModelSwap{Use: scenario.VehicleModel, File: filepath.Base(path)}
			m, err := modelfile.Load(swap, func(name string) ([]byte, error) {
				return os.ReadFile(filepath.Join(filepath.Dir(path), name))
			})
			if err != nil {
				return err
			}
			meshes[text.Key(name)] = m.Mesh
		}
		latest := &shipbus.Latest{}
		return core.withMember(ctx, latest.Member("view"), func() error { return ui.Monitor(ctx, latest, meshes) })
	})
	return cmd
}
