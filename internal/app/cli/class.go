package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"hotwash/game"
	"hotwash/internal/app/settings"
	"hotwash/internal/app/ui"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/base/text"
	"hotwash/internal/model/scenario"
	"hotwash/internal/net/classroom/client"
	"hotwash/internal/net/classroom/host"
	"hotwash/internal/net/classroom/protocol"
	"hotwash/internal/recording"
)

func classFlag(cmd *cobra.Command, name *string) {
	cmd.Flags().StringVar(
		name,
		"class",
		protocol.UsualName,
		"the class's `NAME`, which tells apart those that share a NATS server",
	)
}

func noWindowFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("no-window", false, "do without the window, as where there is no display")
}

// hostFlags holds the flags of hotwash host.
type hostFlags struct {
	setup            game.Setup
	plan, codes, out string
	seat             string

	start, permissions      bool
	force, noWindow, asJSON *bool
}

func (a *app) host() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "host MISSION",
		Short:   "Hold a class, in which several people plan, execute and review one exercise",
		Args:    takes(1, 1, "a mission's name or file"),
		Example: "  hotwash host schoolhouse --listen 0.0.0.0",
	}
	var h host.Hosting
	given := hostFlags{force: forceFlag(cmd), noWindow: noWindowFlag(cmd), asJSON: jsonFlag(cmd)}
	where := listenFlags(cmd, protocol.Port)
	setupFlags(cmd, &given.setup)
	opponentFlag(cmd, &given.setup)
	traineeFlag(cmd, &given.setup)
	classFlag(cmd, &h.Name)

	flags := cmd.Flags()
	flags.StringVar(&given.plan, "plan", "", "a plan's `FILE` to start from, or sample or bad for the mission's own")
	flags.StringVar(&given.codes, "codes", "", "a `FILE` that keeps the seats' codes from one day to the next")
	flags.StringVar(&given.out, "out", "", "the first exercise's `RECORDING` (default: a new file in your data folder)")
	flags.Float64Var(&h.Speed, "speed", 1, "start each exercise at `X` times real time")
	flags.StringVar(&given.seat, "seat", string(scenario.Instructing), "the `SEAT` that this window takes")
	flags.BoolVar(&given.start, "start", false, "start the exercise at once, with the plan as it is")
	flags.BoolVar(&given.permissions, "permissions", false,
		"only print the users that an existing NATS server needs for the --codes")

	cmd.RunE = a.action(func(ctx context.Context, args []string) error {
		given.setup.Mission = args[0]
		h.Where = *where
		return a.holdClass(ctx, h, given)
	})
	return cmd
}

func (a *app) holdClass(ctx context.Context, h host.Hosting, given hostFlags) error {
	isValidSpeed := h.Speed > 0 && h.Speed <= protocol.Fastest // false for NaN
	if !isValidSpeed {
		return usageError{fmt.Errorf("--speed must be more than 0 and at most %d", protocol.Fastest)}
	}
	usesOpenServer := h.Where.URL != "" && h.Where.Exposed()
	if given.codes == "" && (given.permissions || usesOpenServer) {
		return usageError{errors.New("--codes is needed, as the NATS server must be told of them")}
	}
	if err := a.prepareHosting(&h, given); err != nil {
		return err
	}
	if given.permissions {
		return a.print(host.Permissions(h.Name, h.Briefing.Scenario().Seats(), h.Codes))
	}

	class, err := host.Open(h)
	if err != nil {
		return err
	}
	err = a.attend(ctx, class, given)
	return a.dismiss(class, err, *given.asJSON)
}

// attend prints the invitation, and then follows the class until it ends: in the window if one can be opened, and
// otherwise at the terminal.
func (a *app) attend(ctx context.Context, class *host.Host, given hostFlags) error {
	if err := a.invite(class, *given.asJSON); err != nil {
		return err
	}
	if given.start {
		if err := class.Start(); err != nil {
			return err
		}
	}
	if !*given.noWindow {
		err := sit(ctx, class, given.seat)
		if !errors.Is(err, ui.ErrNoDisplay) {
			return err
		}
	}
	a.preside(ctx, class)
	return nil
}

// prepareHosting completes h from the flags: it loads the mission, the plan and the seats' codes, and sets where the
// recording is written.
func (a *app) prepareHosting(h *host.Hosting, given hostFlags) (err error) {
	h.Briefing, err = a.brief(given.setup)
	if err == nil && given.plan != "" {
		h.Plan, err = h.Briefing.Plan(given.plan)
	}
	if err == nil && given.codes != "" {
		h.Codes, err = host.KeepCodes(given.codes, h.Briefing.Scenario().Seats())
	}
	if err == nil && given.out != "" {
		h.Create = func() (*atomicfile.File, error) { return atomicfile.Create(given.out, *given.force) }
		_, statErr := os.Stat(given.out)
		if statErr == nil && !*given.force {
			// The file exists, so Create fails. Report that now, and not after the class has made its plan.
			_, err = h.Create()
		}
	}
	return err
}

func (a *app) invite(host *host.Host, asJSON bool) error {
	invitation := host.Invitation()
	return result(a, asJSON, invitation, invitation.String())
}

// sit takes the named seat in a class that this process hosts, and opens the window at that seat.
func sit(ctx context.Context, host *host.Host, name string) error {
	prefs, _ := settings.Load() // the window reports settings that cannot be read
	seat, err := host.Sit(name, prefs.Trainee)
	if err != nil {
		return err
	}
	defer seat.Leave()
	return ui.Class(ctx, seat, host)
}

// preside prints changes to the class's seats and stage. It returns when ctx ends, or when the class is at its review
// and has been empty for ten seconds.
func (a *app) preside(ctx context.Context, host *host.Host) {
	const (
		idleTimeout = 10 * time.Second
		pollEvery   = 100 * time.Millisecond
	)
	var reported protocol.Room
	lastActive := time.Now()
	for ctx.Err() == nil && time.Since(lastActive) < idleTimeout {
		room := host.Room()
		for i, place := range room.Seats {
			if reported.Seats != nil && !slices.Equal(place.People, reported.Seats[i].People) {
				a.note("%s: %s", text.Capital(place.Name), cmp.Or(strings.Join(place.People, ", "), "empty"))
			}
		}
		if room.Stage != reported.Stage {
			a.note("The class is at: %s", room.Stage)
		}
		reported = room
		if room.Stage != protocol.Reviewing || room.People() > 0 {
			lastActive = time.Now()
		}
		time.Sleep(pollEvery)
	}
}

// dismiss ends a class, and prints the result of its last exercise.
func (a *app) dismiss(host *host.Host, err error, asJSON bool) error {
	if dropped := host.Dropped(); dropped > 0 {
		a.warn(text.Count(dropped, "message") + " dropped as malformed, too large, too frequent or without the code")
	}
	err = errors.Join(err, host.Close())
	if err != nil || host.Recording() == "" {
		return err
	}
	a.note("Recorded in %s", host.Recording())
	recorded, err := recording.Open(host.Recording())
	if err != nil {
		return err
	}
	return a.printResult(recorded, asJSON)
}

func (a *app) join() *cobra.Command {
	cmd := &cobra.Command{
		Use: "join [ADDRESS] --seat SEAT", Short: "Take a seat in a class", Args: takes(0, 1, "the host's address"),
		Long:    "Take a seat in a class. With no window, these can be typed:\n\n" + client.ConsoleHelp,
		Example: `  hotwash join 192.168.1.20 --seat "1st Platoon" --code 7K3M-Q9TD-2XBH-W5RA`,
	}
	var j client.Joining
	where := dialFlags(cmd, protocol.Port, "")
	classFlag(cmd, &j.Class)
	cmd.Flags().StringVar(
		&j.Seat,
		"seat",
		string(scenario.Observing),
		"the `SEAT`: commander, a platoon's name, opponent, instructor or observer",
	)
	cmd.Flags().StringVar(&j.Name, "name", "", "the `NAME` that the others see (default: the one in your settings)")
	noWindow := noWindowFlag(cmd)
	asJSON := cmd.Flags().Bool("json", false, "with no window, print every message that arrives as a line of JSON")
	cmd.RunE = a.action(func(ctx context.Context, args []string) error {
		if err := addressFrom(args, where); err != nil {
			return err
		}
		prefs, _ := settings.Load() // only the default name is needed, and that is optional
		show := func(line string) { _ = a.print(line + "\n") }
		j.Where, j.Name = *where, cmp.Or(j.Name, prefs.Trainee)
		if *asJSON {
			j.Tap = a.tap
			show = func(line string) { a.note("%s", line) }
		}
		seat, err := client.Join(j)
		if err != nil {
			return err
		}
		defer seat.Leave()
		if !*noWindow && !*asJSON {
			err := ui.Class(ctx, seat, nil)
			if !errors.Is(err, ui.ErrNoDisplay) {
				return err
			}
		}
		a.note(`Type "help" for the commands.`)
		return seat.Console(ctx, cmd.InOrStdin(), show)
	})
	return cmd
}

// tap prints a message from the class as one line of JSON.
func (a *app) tap(subject string, data []byte) {
	type heard struct {
		Subject string          `json:"subject"`
		Message json.RawMessage `json:"message"`
	}
	const asJSON = true
	_ = result(a, asJSON, heard{subject, data}, "") // a message that is not valid JSON is skipped
}
