package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/internal/app/settings"
	"hotwash/internal/app/ui"
	"hotwash/internal/model/order"
)

func (a *app) openMenu(ctx context.Context, args []string) error {
	err := ui.Menu(ctx)
	if errors.Is(err, ui.ErrNoDisplay) {
		a.note("%v, so here is the demo instead.", err)
		return a.runDemo(ctx, args)
	}
	return err
}

func (a *app) play() *cobra.Command {
	cmd := &cobra.Command{
		Use: "play MISSION", Short: "Plan, execute and review a mission in the window",
		Args: takes(1, 1, "a mission's name or file"), Example: "  hotwash play schoolhouse --plan plan.csv",
	}
	var setup game.Setup
	setupFlags(cmd, &setup)
	opponentFlag(cmd, &setup)
	plan := cmd.Flags().String("plan", "", "a plan's CSV or .xlsx `FILE` to start from")
	traineeFlag(cmd, &setup)
	cmd.Flags().BoolVar(
		&setup.Instructor,
		"instructor",
		false,
		"allow the instructor's view, which shows the truth and can step in",
	)
	cmd.Flags().BoolVar(&setup.Questions, "questions", false, "allow questions to your own side during the exercise")
	outsideFlag(cmd, &setup)
	core := newBusFlags(cmd)
	cmd.RunE = a.action(func(ctx context.Context, args []string) error {
		setup.Mission = args[0]
		return core.withOutsideVehicles(ctx, &setup, func() error { return a.playInWindow(ctx, setup, *plan) })
	})
	return cmd
}

func (a *app) playInWindow(ctx context.Context, setup game.Setup, plan string) error {
	prefs, _ := settings.Load() // the window reports settings that cannot be read
	setup.Trainee = cmp.Or(setup.Trainee, prefs.Trainee)
	briefing, err := a.brief(setup)
	var matrix order.Matrix
	if err == nil && plan != "" {
		matrix, err = briefing.Plan(plan)
	}
	if err != nil {
		return err
	}
	return ui.Play(ctx, briefing, matrix)
}

func (a *app) review() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "review RECORDING",
		Example: "  hotwash review third.mcap --at 12:30",
		Short:   "Review a recording in the window",
		Args:    takes(1, 1, "a recording"),
	}
	var at timeFlag
	cmd.Flags().Var(&at, "at", "the time to open at")
	cmd.RunE = a.action(func(ctx context.Context, args []string) error {
		r, err := a.open(args[0])
		if err != nil {
			return err
		}
		review := explain.Of(r)
		if err := review.CheckTime(at.or(r.Start())); err != nil {
			return err
		}
		return ui.Review(ctx, review, at.or(r.Start()))
	})
	return cmd
}
