package cli

import (
	"context"
	"errors"
	"image"
	"image/png"
	"io"

	"github.com/spf13/cobra"

	"hotwash/explain"
	"hotwash/internal/event"
	"hotwash/internal/safefile"
	"hotwash/internal/scene"
	"hotwash/internal/scene/stage"
	"hotwash/internal/spell"
)

const pictureWidth, pictureHeight = 1600, 1000

func (a *app) picture() *cobra.Command {
	cmd := &cobra.Command{
		Use: "picture RECORDING --at TIME --out FILE.png", Short: "Draw one moment of a recording",
		Args: takes(1, 1, "a recording"), Example: `  hotwash picture third.mcap --at 11:30 --view orbit --unit "2nd Platoon" --out assault.png`,
	}
	var at timeFlag
	flags := cmd.Flags()
	flags.Var(&at, "at", "the time to draw")
	view := flags.String("view", "map", "the view: map, orbit or eyes")
	unit := flags.String("unit", "", "the `NAME` of a unit or a soldier to centre on or to look through (default for eyes: the commander)")
	heading := flags.Float32("heading", 0, "the `DEGREES` from north that an orbit looks toward, or that eyes turn to the right (default: the way he faces)")
	pitch := flags.Float32("pitch", 0, "the `DEGREES` above the level that the camera looks")
	distance := flags.Float32("distance", 0, "the `METRES` from an orbit's camera to its middle (default: enough to show the unit)")
	floors := flags.Int("floors", 0, "lift off every roof, and the floors above the first `N`; 0 lifts nothing (default: open the unit's own building)")
	out := flags.String("out", "", "the PNG `FILE` to write")
	force := forceFlag(cmd)
	cmd.RunE = a.action(func(_ context.Context, args []string) error {
		mode, solid := map[string]stage.Mode{"orbit": stage.Orbit, "eyes": stage.Eyes}[spell.Key(*view)]
		switch {
		case at.at == nil || *out == "":
			return usageError{errors.New("--at and --out are needed")}
		case !solid && !spell.Same(*view, "map"):
			return usageError{spell.Unknown("view", *view, []string{"map", "orbit", "eyes"})}
		case !(*heading >= -360 && *heading <= 360 && *pitch >= -90 && *pitch <= 90 && *distance >= 0 && *distance <= 20_000 && *floors >= 0):
			return usageError{errors.New("--heading runs from -360 to 360, --pitch from -90 to 90, --distance from 0 to 20000, and --floors from 0")}
		}
		review, moment, err := a.moment(args[0], *at.at, *unit, mode == stage.Eyes)
		if err != nil {
			return err
		}
		r := review.Recording()
		var picture image.Image
		if solid {
			s := stage.New(&r.Brief)
			s.Set(moment)
			shot := stage.View{Rig: s.Framed(mode), Detail: 2, Floors: stage.AtSelection, Marked: true}
			override(flags.Changed("heading"), &shot.HeadingDeg, *heading)
			override(flags.Changed("pitch"), &shot.PitchDeg, *pitch)
			override(flags.Changed("distance"), &shot.DistM, *distance)
			override(flags.Changed("floors"), &shot.Floors, *floors)
			if picture, err = s.Picture(shot, r.Title, pictureWidth, pictureHeight); err != nil {
				return err
			}
			for _, fault := range s.Faults() {
				a.warn(fault.Error())
			}
		} else {
			picture = scene.Picture(r.Map, moment, r.Title, pictureWidth, pictureHeight)
		}
		return safefile.Write(*out, *force, func(w io.Writer) error { return png.Encode(w, picture) })
	})
	return cmd
}

func override[T any](given bool, setting *T, value T) {
	if given {
		*setting = value
	}
}

// moment opens a recording at a time, with a unit selected if one is named or someone is needed.
func (a *app) moment(path string, at event.Tick, unit string, needed bool) (*explain.Review, scene.Moment, error) {
	r, err := a.open(path)
	if err != nil {
		return nil, scene.Moment{}, err
	}
	review := explain.Of(r)
	moment := scene.Moment{Ledger: review.Ledger(), Before: r.FrameAt(at - event.TicksPerFrame), Frame: r.FrameAt(at), Blend: 1, Truth: true, Fire: true}
	if err = review.CheckTime(at); err == nil && (unit != "" || needed) {
		moment.Selected, err = review.Find(unit)
	}
	return review, moment, err
}
