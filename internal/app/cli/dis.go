package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"hotwash/game"
	"hotwash/internal/app/ui"
	"hotwash/internal/base/text"
	"hotwash/internal/format/pdu"
	"hotwash/internal/interop/dis"
	"hotwash/internal/model/catalog"
	"hotwash/internal/net/disgateway"
	"hotwash/internal/recording"
	"hotwash/internal/script/luacatalog"
)

// stationFlags are the flags that identify this program in a DIS exercise.
type stationFlags struct {
	dis.Station
	types string
}

// Defaults for the --exercise flag.
const (
	anyExercise   = 0
	firstExercise = 1
)

func newStationFlags(cmd *cobra.Command, exercise uint8) *stationFlags {
	s := &stationFlags{Station: dis.UsualStation(luacatalog.BuiltIn())}
	exerciseHelp := "the DIS exercise's `ID`"
	if exercise == anyExercise {
		exerciseHelp += " (default: any)"
	}
	cmd.Flags().Uint8Var(&s.Exercise, "exercise", exercise, exerciseHelp)
	cmd.Flags().StringVar(
		&s.types,
		"types",
		"",
		"a CSV `FILE` of DIS entity types, which comes before the built-in table",
	)
	return s
}

// resolve validates the flags, loads the table of entity types, and returns the station that they describe.
func (s *stationFlags) resolve(c *catalog.Catalog) (station dis.Station, err error) {
	if s.Version < pdu.Oldest || s.Version > pdu.Newest {
		return station, usageError{fmt.Errorf("--dis-version must be from %d to %d", pdu.Oldest, pdu.Newest)}
	}
	if s.types == "" {
		s.Types = dis.UsualTypes(c)
		return s.Station, nil
	}
	data, err := os.ReadFile(s.types)
	if err == nil {
		s.Types, err = dis.ReadTypes(c, s.types, data)
	}
	return s.Station, err
}

// linkFlags are the flags of a command that sends or receives DIS.
type linkFlags struct {
	*stationFlags
	disgateway.Addresses
}

var defaultDISAddress = fmt.Sprint("127.0.0.1:", pdu.Port)

func newLinkFlags(cmd *cobra.Command, exercise uint8) *linkFlags {
	l := &linkFlags{stationFlags: newStationFlags(cmd, exercise)}
	cmd.Flags().StringVar(&l.Interface, "interface", "", "the `NAME` of the network interface for multicast")
	return l
}

// withSendFlags adds the flags that only a sender needs, and returns l.
func (l *linkFlags) withSendFlags(cmd *cobra.Command) *linkFlags {
	flags := cmd.Flags()
	flags.StringVar(&l.To, "to", defaultDISAddress, "the unicast, broadcast or multicast `ADDRESS` to send to")
	flags.BoolVar(&l.Bundle, "bundle", false, "send several PDUs in a datagram")
	flags.Uint16Var(&l.Site, "site", l.Site, "our site's `ID`")
	flags.Uint16Var(
		&l.Application,
		"application",
		l.Application,
		"our application's `ID`; no two at a site may share one",
	)
	flags.Uint8Var(&l.Version, "dis-version", l.Version, "the protocol's `VERSION` to send")
	return l
}

func (l *linkFlags) dial(c *catalog.Catalog) (*disgateway.Socket, dis.Station, error) {
	station, err := l.resolve(c)
	if err != nil {
		return nil, station, err
	}
	if l.To != "" && (l.Exercise == 0 || l.Site == 0 || l.Application == 0) {
		return nil, station, usageError{errors.New("--exercise, --site and --application start at 1")}
	}
	socket, err := disgateway.Dial(l.Addresses)
	return socket, station, err
}

// withGateway joins a DIS exercise, calls do, and leaves again. The context that do is given also ends when another
// simulator announces that the exercise is over.
func (a *app) withGateway(
	ctx context.Context,
	l *linkFlags,
	c *catalog.Catalog,
	do func(context.Context, *disgateway.Gateway) error,
) error {
	socket, station, err := l.dial(c)
	if err != nil {
		return err
	}
	if l.Listen != "" {
		a.note("Listening on %s", socket.Address())
	}
	g := disgateway.Open(socket, station)
	runCtx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		select {
		case <-g.Ended():
			stop()
		case <-runCtx.Done():
		}
	}()
	err = do(runCtx, g)
	counts, closeErr := g.Close()
	if l.Listen != "" {
		a.note("%s.", text.Capital(counts.String()))
	}
	return errors.Join(err, closeErr)
}

func (a *app) dis() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "dis",
		Short:   "Take part in other simulators' exercises, by DIS (IEEE 1278.1)",
		Example: "  hotwash dis listen\n  hotwash dis send schoolhouse",
	}
	cmd.AddCommand(a.disSend(), a.disListen())
	return group(cmd)
}

func (a *app) disSend() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "send MISSION|RECORDING",
		Short:   "Execute a mission or play a recording, and send it",
		Args:    takes(1, 1, "a mission's name or file, or a recording"),
		Example: "  hotwash dis send schoolhouse --to 239.1.2.3 --listen 239.1.2.3 --window\n  hotwash dis send third.mcap --speed 4",
	}
	r := newRunFlags(cmd, realTime)
	link := newLinkFlags(cmd, firstExercise).withSendFlags(cmd)
	cmd.Flags().StringVar(
		&link.Listen,
		"listen",
		"",
		"an `ADDRESS` at which to hear the others' entities, which then appear in the mission",
	)
	window := cmd.Flags().Bool("window", false, "plan and command it in the window")
	for _, other := range []string{"orders", "until", "speed", "out", "json"} {
		cmd.MarkFlagsMutuallyExclusive("window", other)
	}
	cmd.RunE = a.action(func(ctx context.Context, args []string) error {
		err := r.resolve(args[0])
		if err != nil {
			return err
		}
		if strings.EqualFold(filepath.Ext(args[0]), recording.Extension) {
			return a.sendRecording(ctx, args[0], link, r)
		}
		if r.setup.Outside != nil && link.Listen == "" {
			return usageError{errors.New("--outside needs --listen")}
		}
		loaded, err := game.Brief(r.setup)
		if err != nil {
			return err
		}
		missionCatalog := loaded.Scenario().Catalog
		return a.withGateway(ctx, link, missionCatalog, func(runCtx context.Context, g *disgateway.Gateway) error {
			r.setup.Peers = []game.Peer{g}
			briefing, err := game.Brief(r.setup)
			if err != nil {
				return err
			}
			g.Place(briefing.Scenario().Map.Grid())
			if *window {
				return a.playInWindow(ctx, r.setup, r.run.Plan)
			}
			return a.executeAndPrint(runCtx, briefing, r)
		})
	})
	return cmd
}

func (a *app) sendRecording(ctx context.Context, path string, link *linkFlags, given *runFlags) error {
	for _, flag := range []string{"listen", "window", "plan", "orders", "outside", "out", "until", "seed", "tasks"} {
		if given.changed(flag) {
			return usageError{fmt.Errorf("--%s is for a mission, and not a recording", flag)}
		}
	}
	r, err := a.open(path)
	if err != nil {
		return err
	}
	socket, station, err := link.dial(r.Catalog)
	if err != nil {
		return err
	}
	a.note("Sent %s.", text.Count(socket.Play(ctx, station, r, given.run.Speed), "PDU"))
	return socket.Close()
}

func (a *app) disListen() *cobra.Command {
	cmd := &cobra.Command{
		Use: "listen [ADDRESS]", Short: "Show and record what other simulators send", Args: takes(0, 1, "an address"),
		Example: "  hotwash dis listen 0.0.0.0\n  hotwash dis listen 239.1.2.3:3000 --no-window --out joint.mcap",
	}
	link := newLinkFlags(cmd, anyExercise)
	r := &runFlags{run: game.Run{Speed: realTime}, asJSON: jsonFlag(cmd), force: forceFlag(cmd)}
	cmd.Flags().Var(&r.until, "until", "stop this long after the first entity is heard of; it implies --no-window")
	cmd.Flags().StringVar(
		&r.out,
		"out",
		"",
		"the `RECORDING` to write; it implies --no-window (default: a new file in your data folder)",
	)
	noWindow := noWindowFlag(cmd)
	cmd.RunE = a.action(func(ctx context.Context, args []string) error {
		link.Listen = defaultDISAddress
		if len(args) > 0 {
			link.Listen = args[0]
		}
		link.Site = 0
		link.Application = 0
		builtIn := luacatalog.BuiltIn()
		return a.withGateway(ctx, link, builtIn, func(runCtx context.Context, g *disgateway.Gateway) error {
			place, err := g.FirstPlace(runCtx)
			if err != nil {
				return err
			}
			briefing, err := disgateway.Onlooker(
				place,
				time.Now(),
				game.Setup{Seed: 1, Instructor: true, Peers: []game.Peer{g}},
			)
			if err != nil {
				return err
			}
			g.Place(briefing.Scenario().Map.Grid())
			r.run.Until = r.until.duration()
			if !*noWindow && r.out == "" && r.run.Until == nil {
				err := ui.Watch(ctx, briefing)
				if !errors.Is(err, ui.ErrNoDisplay) {
					return err
				}
			}
			return a.executeAndPrint(runCtx, briefing, r)
		})
	})
	return cmd
}
