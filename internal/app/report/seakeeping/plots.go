package seakeeping

import (
	"errors"
	"fmt"
	"image/color"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	_ "gonum.org/v1/plot/vg/vgimg" // png and jpg
	_ "gonum.org/v1/plot/vg/vgsvg"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/sea"
)

var ink = color.RGBA{R: 0x1F, G: 0x6F, B: 0xB0, A: 0xFF}

// CheckName refuses a file whose name does not say what kind of picture it is to be.
func CheckName(path string) error {
	if !slices.Contains([]string{"png", "svg", "jpg", "jpeg"}, formatOf(path)) {
		return fmt.Errorf("%s: a picture's name must end in .png, .svg or .jpg", path)
	}
	return nil
}

func formatOf(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

func newPlot() *plot.Plot {
	p := plot.New()
	for _, style := range []*draw.TextStyle{&p.Title.TextStyle, &p.X.Label.TextStyle, &p.Y.Label.TextStyle, &p.X.Tick.Label, &p.Y.Tick.Label} {
		style.Font.Variant = "Sans"
	}
	return p
}

func (t *Trial) title() string {
	switch {
	case t.Record != "":
		return filepath.Base(t.Record)
	case t.Table != "":
		return fmt.Sprintf("%s in waves of %.3g m and %.3g s", filepath.Base(t.Table), t.Sea.HeightM, t.Sea.PeriodS)
	}
	return fmt.Sprintf("The %s in waves of %.3g m and %.3g s", map[bool]string{true: t.Hull.Name, false: t.Hull.Name + " ship"}[t.Hull.Name == "frigate"], t.Sea.HeightM, t.Sea.PeriodS)
}

// Plot draws the wave, the six motions and the energy against time, as the kind of picture that a path names.
func (t *Trial) Plot(w io.Writer, path string) error {
	const mostPoints = 20_000
	labels := []string{"Wave, m", "Surge, m", "Sway, m", "Heave, m", "Roll, °", "Pitch, °", "Yaw, °", "Energy, MJ"}
	thinned := *t
	thinned.RateHz = min(t.RateHz, mostPoints/max(1, t.Seconds))
	lines := make([]plotter.XYs, len(labels))
	for s := range thinned.steps() {
		p := s.Motion.Pos
		kinetic, potential := s.Energy(&s.Motion)
		for i, v := range []float64{s.Motion.WaveM, p[sea.Surge], p[sea.Sway], p[sea.Heave], p[sea.Roll] * geom.Degrees, p[sea.Pitch] * geom.Degrees, p[sea.Yaw] * geom.Degrees, (kinetic + potential) / 1e6} {
			lines[i] = append(lines[i], plotter.XY{X: s.NowS, Y: geom.Round(v, 4)})
		}
	}
	plots := make([][]*plot.Plot, len(labels))
	for i, label := range labels {
		line, err := plotter.NewLine(lines[i])
		if err != nil {
			return err
		}
		p := newPlot()
		line.Color = ink
		p.Y.Label.Text = label
		plots[i] = []*plot.Plot{p}
		p.Add(plotter.NewGrid(), line)
	}
	plots[0][0].Title.Text, plots[len(plots)-1][0].X.Label.Text = t.title(), "Time, s"
	if t.Record == "" {
		plots[0][0].Title.Text += fmt.Sprintf(", at %g° to them and %g knots", t.AngleDeg, t.Knots)
	}
	canvas, err := draw.NewFormattedCanvas(1000, 860, formatOf(path))
	if err != nil {
		return err
	}
	for i, row := range plot.Align(plots, draw.Tiles{Rows: len(plots), Cols: 1, PadY: 6, PadTop: 8, PadBottom: 8, PadLeft: 8, PadRight: 16}, draw.New(canvas)) {
		plots[i][0].Draw(row[0])
	}
	_, err = canvas.WriteTo(w)
	return err
}

// envelope is the share of the time within limits, by angle to the waves and then by speed. It implements plotter.GridXYZ.
type envelope struct {
	angles, knots []float64
	shares        [][]float64
}

func (e *envelope) Dims() (c, r int)   { return len(e.angles), len(e.knots) }
func (e *envelope) Z(c, r int) float64 { return e.shares[c][r] }
func (e *envelope) X(c int) float64    { return float64(c) }
func (e *envelope) Y(r int) float64    { return float64(r) }

// Colors implements palette.Palette. It runs from a dark red, through amber, to a light green.
func (e *envelope) Colors() (all []color.Color) {
	for i := range 64 {
		s := float64(i) / 63
		all = append(all, color.RGBA{R: uint8(205 + 150*s - 245*s*s), G: uint8(85 + 215*s - 85*s*s), B: uint8(75 + 85*s*s), A: 0xFF})
	}
	return all
}

// envelope covers what her table does, if she has one. The wind comes with the waves.
func (t *Trial) envelope() *envelope {
	ship := t.launch()
	spot := t.spot()
	e := &envelope{}
	least, most := 0.0, t.Hull.TopKnots
	table, tabled := ship.Response.(*sea.Table)
	if tabled {
		least, most = table.Knots()
	}
	for knots := least; knots <= most+0.01; knots = math.Floor(knots/4+1) * 4 {
		e.knots = append(e.knots, knots)
	}
	for angle := 0.0; angle <= 180; angle += 15 {
		if tabled && table.CheckAngle(angle) != nil {
			continue
		}
		var shares []float64
		for _, knots := range e.knots {
			shares = append(shares, ship.ShareWithin(t.Limits, t.Sea.FromDeg+angle, knots*geom.Knot, spot, geom.Dir(t.Sea.FromDeg).Scale(-t.WindKnots*geom.Knot)))
		}
		e.angles = append(e.angles, angle)
		e.shares = append(e.shares, shares)
	}
	return e
}

// Envelope draws the share of the time for which her deck is within the limits, by heading and speed.
func (t *Trial) Envelope(w io.Writer, path string) error {
	e := t.envelope()
	p := newPlot()
	l := t.Limits
	if t.Record != "" || len(e.angles) == 0 {
		return errors.New("an envelope needs her response at several headings, which this file does not give")
	}
	heat := plotter.NewHeatMap(e, e)
	figures := plotter.XYLabels{}
	heat.Min = 0
	heat.Max = 1
	for c := range e.angles {
		for r := range e.knots {
			figures.XYs, figures.Labels = append(figures.XYs, plotter.XY{X: e.X(c), Y: e.Y(r)}), append(figures.Labels, fmt.Sprintf("%.0f", 100*e.Z(c, r)))
		}
	}
	labels, err := plotter.NewLabels(figures)
	if err != nil {
		return err
	}
	for i := range labels.TextStyle {
		style := &labels.TextStyle[i]
		style.XAlign, style.YAlign, style.Font.Variant, style.Font.Size = draw.XCenter, draw.YCenter, "Sans", 12
	}
	names := func(values []float64) (all []string) {
		for _, v := range values {
			all = append(all, fmt.Sprintf("%.3g", v))
		}
		return all
	}
	p.Add(heat, labels)
	p.NominalX(names(e.angles)...)
	p.NominalY(names(e.knots)...)
	p.Title.Text = fmt.Sprintf("%s, with %g knots of wind\nPer cent of the time within %g° of roll, %g° of pitch, %g m/s at the spot and %g knots over the deck", t.title(), t.WindKnots, l.RollDeg, l.PitchDeg, l.RiseMps, l.WindKnots)
	p.X.Label.Text = "Angle to the waves: 0° is head seas, and 180° following"
	p.Y.Label.Text = "Speed, knots"
	p.Title.Padding = 10
	picture, err := p.WriterTo(760, vg.Length(110+46*len(e.knots)), formatOf(path))
	if err == nil {
		_, err = picture.WriteTo(w)
	}
	return err
}
