package cli

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"hotwash/explain"
	"hotwash/internal/app/report"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
	"hotwash/internal/render/map2d"
	"hotwash/internal/render/scene3d"
)

const (
	pictureWidth  = 1600
	pictureHeight = 1000
)

// pictureFlags holds the flags of hotwash picture.
type pictureFlags struct {
	at, to          timeFlag
	view, unit, out string
	force           *bool

	// These flags style the map view.
	paper, legend     bool
	going, deadGround string

	// These flags place the camera of a 3D view. Each applies only if changed reports that it was given.
	heading, pitch, distance float32
	floors                   int
	changed                  func(flag string) bool
}

func (a *app) picture() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "picture RECORDING --at TIME --out FILE.png",
		Short:   "Draw one moment of a recording, or a span as an animated GIF",
		Args:    takes(1, 1, "a recording"),
		Example: `  hotwash picture third.mcap --at 11:30 --view orbit --unit "2nd Platoon" --out assault.png`,
	}
	flags := cmd.Flags()
	p := &pictureFlags{force: forceFlag(cmd), changed: flags.Changed}
	flags.Var(&p.at, "at", "the time to draw")
	flags.Var(&p.to, "to", "draw the span from --at to this time, as an animated GIF")
	flags.StringVar(&p.view, "view", "map", "the view: map, orbit or eyes")
	flags.StringVar(&p.unit, "unit", "",
		"the `NAME` of a unit or a soldier to centre on or to look through (default for eyes: the commander)")
	flags.Float32Var(
		&p.heading,
		"heading",
		0,
		"the `DEGREES` from north that an orbit looks toward, or that eyes turn to the right (default: the way he faces)",
	)
	flags.Float32Var(&p.pitch, "pitch", 0, "the `DEGREES` above the level that the camera looks")
	flags.Float32Var(&p.distance, "distance", 0,
		"the `METRES` from an orbit's camera to its middle (default: enough to show the unit)")
	flags.IntVar(
		&p.floors,
		"floors",
		0,
		"lift off every roof, and the floors above the first `N`; 0 lifts nothing (default: open the unit's own building)",
	)
	flags.BoolVar(&p.paper, "paper", false, "draw the map in a printed map's colours")
	flags.BoolVar(&p.legend, "legend", false, "add the map's legend")
	flags.StringVar(&p.going, "going", "", "tint the ground that slows or bars `WHAT`: feet, wheels or tracks")
	flags.StringVar(&p.deadGround, "dead-ground", "", "darken the ground that cannot be seen from a `PLACE`")
	flags.StringVar(&p.out, "out", "", "the PNG or GIF `FILE` to write")

	cmd.RunE = a.abortable(func(args []string) error {
		if err := p.check(); err != nil {
			return usageError{err}
		}
		return a.drawPicture(args[0], p)
	})
	return cmd
}

func (p *pictureFlags) check() error {
	if p.at.at == nil || p.out == "" {
		return errors.New("--at and --out are needed")
	}
	isSpan := p.to.at != nil
	isGIF := strings.EqualFold(filepath.Ext(p.out), ".gif")
	if isSpan != isGIF || p.to.or(*p.at.at) < *p.at.at {
		return errors.New("a span needs a --to that is after --at, and an --out that ends in .gif")
	}
	views := []string{"map", "orbit", "eyes"}
	if !slices.Contains(views, text.Key(p.view)) {
		return text.Unknown("view", p.view, views)
	}
	if !slices.Contains(map2d.Goings, map2d.Going(text.Key(p.going))) {
		return fmt.Errorf("--going is feet, wheels or tracks, not %s", text.Quote(p.going))
	}
	stylesTheMap := p.paper || p.legend || p.going != "" || p.deadGround != ""
	if stylesTheMap && !text.Same(p.view, "map") {
		return errors.New("--paper, --legend, --going and --dead-ground are for --view map")
	}

	within := func(value, least, most float32) bool { return value >= least && value <= most }
	if !within(p.heading, -360, 360) || !within(p.pitch, -90, 90) || !within(p.distance, 0, 20_000) || p.floors < 0 {
		const ranges = "--heading runs from -360 to 360, --pitch from -90 to 90, --distance from 0 to 20000, and --floors from 0"
		return errors.New(ranges)
	}
	return nil
}

// painter draws one moment of a recording as an image of the given size.
type painter func(moment map2d.Moment, width, height int) (*image.RGBA, error)

func (a *app) drawPicture(path string, p *pictureFlags) error {
	needsSelection := text.Same(p.view, "eyes")
	review, moment, err := a.moment(path, *p.at.at, p.unit, needsSelection)
	if err != nil {
		return err
	}
	r := review.Recording()
	if text.Same(p.view, "map") {
		return p.writeMap(r, moment)
	}

	stage := scene3d.New(&r.Brief)
	stage.Set(moment)
	camera := p.camera(stage)
	err = p.write(r, moment, func(m map2d.Moment, width, height int) (*image.RGBA, error) {
		stage.Set(m)
		return stage.Picture(camera, r.Title, width, height)
	})
	for _, fault := range stage.Faults() {
		a.warn(fault.Error())
	}
	return err
}

func (p *pictureFlags) writeMap(r *recording.Recording, moment map2d.Moment) error {
	var fog *map2d.Fog
	if p.deadGround != "" {
		from, err := r.Map.Find(p.deadGround)
		if err != nil {
			return err
		}
		fog = map2d.DeadGround(r.Map, from.At.Vec)
	}
	flat := map2d.NewMap(r.Map)
	flat.Look = map2d.Look{Paper: p.paper, Going: map2d.Going(text.Key(p.going)), Legend: p.legend || p.going != ""}
	return p.write(r, moment, func(m map2d.Moment, width, height int) (*image.RGBA, error) {
		return flat.Picture(m, fog, r.Title, width, height), nil
	})
}

func (p *pictureFlags) camera(stage *scene3d.Stage) scene3d.View {
	mode := scene3d.Orbit
	if text.Same(p.view, "eyes") {
		mode = scene3d.Eyes
	}
	view := scene3d.View{Rig: stage.Framed(mode), Detail: 2, Floors: scene3d.AtSelection, Marked: true}
	override(p.changed("heading"), &view.HeadingDeg, p.heading)
	override(p.changed("pitch"), &view.PitchDeg, p.pitch)
	override(p.changed("distance"), &view.DistM, p.distance)
	override(p.changed("floors"), &view.Floors, p.floors)
	return view
}

// write saves a picture of the moment, or an animation of the span that starts at it.
func (p *pictureFlags) write(r *recording.Recording, moment map2d.Moment, paint painter) error {
	return atomicfile.Write(p.out, *p.force, func(w io.Writer) error {
		if p.to.at != nil {
			return report.Clip(w, *p.at.at, min(*p.to.at, r.End()), func(t event.Tick) (*image.RGBA, error) {
				moment.Before = r.FrameAt(t - event.TicksPerFrame)
				moment.Frame = r.FrameAt(t)
				return paint(moment, report.ClipWidth, report.ClipHeight)
			})
		}
		picture, err := paint(moment, pictureWidth, pictureHeight)
		if err != nil {
			return err
		}
		return png.Encode(w, picture)
	})
}

func override[T any](given bool, setting *T, value T) {
	if given {
		*setting = value
	}
}

// moment opens a recording, and returns its moment at a time. It selects the named unit. If no unit is named but
// needsSelection is set, it selects the review's default.
func (a *app) moment(
	path string, at event.Tick, unit string, needsSelection bool,
) (*explain.Review, map2d.Moment, error) {
	r, err := a.open(path)
	if err != nil {
		return nil, map2d.Moment{}, err
	}
	review := explain.Of(r)
	moment := map2d.Moment{
		Facts:  review.Facts(),
		Before: r.FrameAt(at - event.TicksPerFrame),
		Frame:  r.FrameAt(at),
		Blend:  1,
		Truth:  true,
		Fire:   true,
	}
	err = review.CheckTime(at)
	if err == nil && (unit != "" || needsSelection) {
		moment.Selected, err = review.Find(unit)
	}
	return review, moment, err
}
