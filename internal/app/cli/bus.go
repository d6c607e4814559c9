package cli

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/spf13/cobra"

	"hotwash/game"
	"hotwash/internal/net/broker"
	"hotwash/internal/net/connection"
	"hotwash/internal/net/shipbus"
)

// busFlags are the flags that identify the bus core to connect to.
type busFlags struct {
	where *connection.Where
	name  string
}

func busNameFlag(cmd *cobra.Command, name *string) {
	cmd.Flags().StringVar(name, "bus", "deck", "the bus's `NAME`, which tells apart those that share a NATS server")
}

func newBusFlags(cmd *cobra.Command) *busFlags {
	b := &busFlags{where: dialFlags(cmd, shipbus.Port, "core")}
	busNameFlag(cmd, &b.name)
	return b
}

// withConnection connects to the bus's core, calls do, and closes the connection.
func (b *busFlags) withConnection(do func(*nats.Conn, shipbus.Subjects) error) error {
	// Wait a while for the core, which may have been started only a moment ago.
	starting, stop := context.WithTimeout(context.Background(), connection.Patience)
	defer stop()
	conn, err := connection.Await(starting, *b.where)
	if conn == nil && err == nil {
		conn, err = connection.DialAsPeer(*b.where)
	}
	if err != nil {
		return err
	}
	defer conn.Close()
	return do(conn, shipbus.Named(b.name))
}

// serve runs a member on the bus until it stops.
func (b *busFlags) serve(ctx context.Context, m shipbus.Member) error {
	return b.withConnection(func(conn *nats.Conn, subjects shipbus.Subjects) error {
		return m.Run(ctx, conn, subjects)
	})
}

// withMember runs a member on the bus in the background for as long as do runs.
func (b *busFlags) withMember(ctx context.Context, m shipbus.Member, do func() error) error {
	return b.withConnection(func(conn *nats.Conn, subjects shipbus.Subjects) error {
		if _, err := shipbus.Command(conn, subjects, "status"); err != nil {
			return err
		}
		serving, stop := context.WithCancel(ctx)
		var work sync.WaitGroup
		work.Go(func() { _ = m.Run(serving, conn, subjects) }) // if the core stops, its last frame stays in use
		defer work.Wait()
		defer stop()
		return do()
	})
}

// withOutsideVehicles calls do. If the setup has outside vehicles, which another program moves, it first joins the bus,
// adds the bus to the setup as a peer, and waits until each of those vehicles has a provider.
func (b *busFlags) withOutsideVehicles(ctx context.Context, setup *game.Setup, do func() error) error {
	if setup.Outside == nil {
		return do()
	}
	latest := &shipbus.Latest{Outside: setup.Outside}
	setup.Peers = []game.Peer{latest}
	return b.withMember(ctx, latest.Member("mission"), func() error {
		const pollEvery = 50 * time.Millisecond
		began := time.Now()
		for latest.Lacks() != "" && ctx.Err() == nil {
			if time.Since(began) > connection.Patience {
				return fmt.Errorf(
					"nothing on the bus provides %s; start its provider, and the core, first",
					latest.Lacks(),
				)
			}
			time.Sleep(pollEvery)
		}
		return do()
	})
}

func (a *app) bus() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "bus",
		Short:   "The flight deck's core, with its providers and clients",
		Example: "  hotwash bus core --rate 100 &\n  hotwash bus ship --state 6 --heading 45 --speed 10 &\n  hotwash bus view",
	}
	cmd.AddCommand(a.busCore(), a.busShip(), a.busSet(), a.busSend(), a.busView(),
		a.busWriter("numbers", "Print each provider's position as it changes", shipbus.Numbers),
		a.busWriter("log", "Write every value of every frame as CSV", shipbus.Logger),
		a.busWriter("energy", "Write each ship's energy as CSV, in joules", shipbus.Energy))
	for _, name := range shipbus.Commands {
		cmd.AddCommand(a.busCommand(name))
	}
	return group(cmd)
}

func (a *app) busCore() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "core",
		Short:   "Keep time for providers and clients",
		Args:    takes(0, 0, "no arguments"),
		Example: "  hotwash bus core --fixed --rate 10 --steps 3000 --wait 2",
	}
	var core shipbus.Core
	var from timeFlag
	var name string
	flags := cmd.Flags()
	where := peersFlags(cmd, shipbus.Port)
	asJSON := jsonFlag(cmd)
	busNameFlag(cmd, &name)
	flags.Float64Var(&core.RateHz, "rate", 50, "frames in a second of its time, in `HZ`")
	flags.BoolVar(&core.Fixed, "fixed", false, "go on as soon as every member has answered, and not by the clock")
	flags.Var(&from, "from", "the time of the first frame")
	flags.Int64Var(&core.Steps, "steps", 0, "stop after `N` frames")
	flags.IntVar(&core.Wait, "wait", 0, "start once `N` members have come")
	hold := flags.Bool("hold", false, "start only when told to")
	cmd.MarkFlagsMutuallyExclusive("wait", "hold")
	cmd.RunE = a.action(func(ctx context.Context, _ []string) error {
		if !(core.RateHz >= shipbus.SlowestHz && core.RateHz <= shipbus.FastestHz) {
			return usageError{fmt.Errorf("--rate must be from %d to %d", shipbus.SlowestHz, shipbus.FastestHz)}
		}
		if core.Steps < 0 || core.Wait < 0 {
			return usageError{errors.New("--steps and --wait cannot be negative")}
		}
		core.StartS = from.or(0).Seconds()
		if *hold {
			core.Wait = -1 // a negative Wait keeps the core from starting by itself
		}
		const noStore = ""
		server, err := broker.OpenToPeers(*where, noStore)
		if err != nil {
			return err
		}
		defer server.Close()
		a.announce(server)
		status, err := core.Run(ctx, server.Conn, shipbus.Named(name))
		if err != nil {
			return err
		}
		return result(a, *asJSON, status, status.String())
	})
	return cmd
}

func (a *app) busCommand(name string) *cobra.Command {
	cmd := &cobra.Command{
		Use:     name,
		Short:   "Tell the core to " + name,
		Args:    takes(0, 0, "no arguments"),
		Example: "  hotwash bus " + name,
	}
	if name == "status" {
		cmd.Short = "Ask the core how it is going"
	}
	core := newBusFlags(cmd)
	asJSON := jsonFlag(cmd)
	cmd.RunE = a.action(func(context.Context, []string) error {
		return core.withConnection(func(conn *nats.Conn, subjects shipbus.Subjects) error {
			status, err := shipbus.Command(conn, subjects, name)
			if err != nil {
				return err
			}
			return result(a, *asJSON, status, status.String())
		})
	})
	return cmd
}
