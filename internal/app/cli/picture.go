package cli

import (
	"errors"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"hotwash/explain"
	"hotwash/internal/app/report"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/render/map2d"
	"hotwash/internal/render/scene3d"
)

const (
	pictureWidth  = 1600
	pictureHeight = 1000
)

func (a *app) picture() *cobra.Command {
	cmd := &cobra.Command{
		Use: "picture RECORDING --at TIME --out FILE.png", Short: "Draw one moment of a recording, or a span as an animated GIF",
		Args: takes(1, 1, "a recording"), Example: `  hotwash picture third.mcap --at 11:30 --view orbit --unit "2nd Platoon" --out assault.png`,
	}
	var at, to timeFlag
	flags := cmd.Flags()
	flags.Var(&at, "at", "the time to draw")
	flags.Var(&to, "to", "draw the span from --at to this time, as an animated GIF")
	view := flags.String("view", "map", "the view: map, orbit or eyes")
	unit := flags.String("unit", "", "the `NAME` of a unit or a soldier to centre on or to look through (default for eyes: the commander)")
	heading := flags.Float32("heading", 0, "the `DEGREES` from north that an orbit looks toward, or that eyes turn to the right (default: the way he faces)")
	pitch := flags.Float32("pitch", 0, "the `DEGREES` above the level that the camera looks")
	distance := flags.Float32("distance", 0, "the `METRES` from an orbit's camera to its middle (default: enough to show the unit)")
	floors := flags.Int("floors", 0, "lift off every roof, and the floors above the first `N`; 0 lifts nothing (default: open the unit's own building)")
	out := flags.String("out", "", "the PNG or GIF `FILE` to write")
	force := forceFlag(cmd)
	cmd.RunE = a.brisk(func(args []string) error {
		mode, solid := map[string]scene3d.Mode{"orbit": scene3d.Orbit, "eyes": scene3d.Eyes}[text.Key(*view)]
		switch {
		case at.at == nil || *out == "":
			return usageError{errors.New("--at and --out are needed")}
		case (to.at != nil) != strings.EqualFold(filepath.Ext(*out), ".gif") || to.or(*at.at) < *at.at:
			return usageError{errors.New("a span needs a --to that is after --at, and an --out that ends in .gif")}
		case !solid && !text.Same(*view, "map"):
			return usageError{text.Unknown("view", *view, []string{"map", "orbit", "eyes"})}
		case !(*heading >= -360 && *heading <= 360 && *pitch >= -90 && *pitch <= 90 && *distance >= 0 && *distance <= 20_000 && *floors >= 0):
			return usageError{errors.New("--heading runs from -360 to 360, --pitch from -90 to 90, --distance from 0 to 20000, and --floors from 0")}
		}
		review, moment, err := a.moment(args[0], *at.at, *unit, mode == scene3d.Eyes)
		if err != nil {
			return err
		}
		r := review.Recording()
		flat := map2d.NewMap(review.Recording().Map)
		width := pictureWidth
		height := pictureHeight
		draw := func() (*image.RGBA, error) {
			return flat.Picture(moment, r.Title, width, height), nil
		} //nolint:unparam // the 3D one can fail
		if solid {
			s := scene3d.New(&r.Brief)
			s.Set(moment)
			shot := scene3d.View{Rig: s.Framed(mode), Detail: 2, Floors: scene3d.AtSelection, Marked: true}
			override(flags.Changed("heading"), &shot.HeadingDeg, *heading)
			override(flags.Changed("pitch"), &shot.PitchDeg, *pitch)
			override(flags.Changed("distance"), &shot.DistM, *distance)
			override(flags.Changed("floors"), &shot.Floors, *floors)
			draw = func() (*image.RGBA, error) {
				s.Set(moment)
				return s.Picture(shot, r.Title, width, height)
			}
			defer func() {
				for _, fault := range s.Faults() {
					a.warn(fault.Error())
				}
			}()
		}
		return atomicfile.Write(*out, *force, func(w io.Writer) error {
			if to.at != nil {
				width = report.ClipWidth
				height = report.ClipHeight
				return report.Clip(w, *at.at, min(*to.at, r.End()), func(t event.Tick) (*image.RGBA, error) {
					moment.Before, moment.Frame = r.FrameAt(t-event.TicksPerFrame), r.FrameAt(t)
					return draw()
				})
			}
			picture, err := draw()
			if err != nil {
				return err
			}
			return png.Encode(w, picture)
		})
	})
	return cmd
}

func override[T any](given bool, setting *T, value T) {
	if given {
		*setting = value
	}
}

// moment opens a recording at a time, with a unit selected if one is named or someone is needed.
func (a *app) moment(path string, at event.Tick, unit string, needed bool) (*explain.Review, map2d.Moment, error) {
	r, err := a.open(path)
	if err != nil {
		return nil, map2d.Moment{}, err
	}
	review := explain.Of(r)
	moment := map2d.Moment{Ledger: review.Facts(), Before: r.FrameAt(at - event.TicksPerFrame), Frame: r.FrameAt(at), Blend: 1, Truth: true, Fire: true}
	err = review.CheckTime(at)
	if err == nil && (unit != "" || needed) {
		moment.Selected, err = review.Find(unit)
	}
	return review, moment, err
}
