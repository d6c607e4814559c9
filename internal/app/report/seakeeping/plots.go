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

// CheckName returns an error unless a path has the extension of a supported image format.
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
	p.Title.TextStyle.Font.Variant = "Sans"
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font.Variant = "Sans"
		axis.Tick.Label.Font.Variant = "Sans"
	}
	return p
}

func (t *Trial) title() string {
	if t.Record != "" {
		return filepath.Base(t.Record)
	}
	ship := "The " + t.Hull.Name
	if t.Table != "" {
		ship = filepath.Base(t.Table)
	} else if t.Hull.Name != "frigate" { // the other names are adjectives
		ship += " ship"
	}
	return fmt.Sprintf("%s in waves of %.3g m and %.3g s", ship, t.Sea.HeightM, t.Sea.PeriodS)
}

var plotLabels = []string{"Wave, m", "Surge, m", "Sway, m", "Heave, m", "Roll, °", "Pitch, °", "Yaw, °", "Energy, MJ"}

// lines returns the points of each plot in plotLabels. It samples less often than the trial's rate if there would be
// too many.
func (t *Trial) lines() []plotter.XYs {
	const mostPoints = 20_000
	thinned := *t
	thinned.RateHz = min(t.RateHz, mostPoints/max(1, t.Seconds))

	lines := make([]plotter.XYs, len(plotLabels))
	for s := range thinned.steps() {
		p := s.Motion.Pos
		kinetic, potential := s.Energy(&s.Motion)
		values := []float64{
			s.Motion.WaveM,
			p[sea.Surge], p[sea.Sway], p[sea.Heave],
			p[sea.Roll] * geom.Degrees, p[sea.Pitch] * geom.Degrees, p[sea.Yaw] * geom.Degrees,
			(kinetic + potential) / 1e6,
		}
		for i, v := range values {
			lines[i] = append(lines[i], plotter.XY{X: s.NowS, Y: geom.Round(v, 4)})
		}
	}
	return lines
}

// Plot draws the wave, the six motions and the energy against time. The path's extension selects the image format.
func (t *Trial) Plot(w io.Writer, path string) error {
	var plots [][]*plot.Plot // one to a row
	for i, points := range t.lines() {
		line, err := plotter.NewLine(points)
		if err != nil {
			return err
		}
		line.Color = ink
		p := newPlot()
		p.Y.Label.Text = plotLabels[i]
		p.Add(plotter.NewGrid(), line)
		plots = append(plots, []*plot.Plot{p})
	}

	top, bottom := plots[0][0], plots[len(plots)-1][0]
	top.Title.Text = t.title()
	if t.Record == "" {
		top.Title.Text += fmt.Sprintf(", at %g° to them and %g knots", t.AngleDeg, t.Knots)
	}
	bottom.X.Label.Text = "Time, s"

	const width, height = 1000, 860
	canvas, err := draw.NewFormattedCanvas(width, height, formatOf(path))
	if err != nil {
		return err
	}
	tiles := draw.Tiles{Rows: len(plots), Cols: 1, PadY: 6, PadTop: 8, PadBottom: 8, PadLeft: 8, PadRight: 16}
	for i, row := range plot.Align(plots, tiles, draw.New(canvas)) {
		plots[i][0].Draw(row[0])
	}
	_, err = canvas.WriteTo(w)
	return err
}

// envelope holds the fraction of the time that the deck is within its limits, indexed by angle to the waves and then by
// speed. It implements plotter.GridXYZ.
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
		all = append(all, color.RGBA{
			R: uint8(205 + 150*s - 245*s*s),
			G: uint8(85 + 215*s - 85*s*s),
			B: uint8(75 + 85*s*s),
			A: 0xFF,
		})
	}
	return all
}

// envelope computes the trial's envelope. If the ship has a response table, only the speeds and angles that the table
// covers are used. The wind blows from the same direction as the waves.
func (t *Trial) envelope() *envelope {
	ship := t.launch()
	spot := t.spot()
	wind := geom.Dir(t.Sea.FromDeg).Scale(-t.WindKnots * geom.Knot)
	minKnots, maxKnots := 0.0, t.Hull.TopKnots
	table, hasTable := ship.Response.(*sea.Table)
	if hasTable {
		minKnots, maxKnots = table.Knots()
	}

	e := &envelope{}
	for knots := minKnots; knots <= maxKnots+0.01; knots = math.Floor(knots/4+1) * 4 {
		e.knots = append(e.knots, knots)
	}
	for angle := 0.0; angle <= 180; angle += 15 {
		if hasTable && table.CheckAngle(angle) != nil {
			continue
		}
		var shares []float64
		for _, knots := range e.knots {
			shares = append(shares, ship.ShareWithin(t.Limits, t.Sea.FromDeg+angle, knots*geom.Knot, spot, wind))
		}
		e.angles = append(e.angles, angle)
		e.shares = append(e.shares, shares)
	}
	return e
}

// Envelope draws the fraction of the time that the ship's deck is within the limits, by heading and speed.
func (t *Trial) Envelope(w io.Writer, path string) error {
	const title = "%s, with %g knots of wind\n" +
		"Per cent of the time within %g° of roll, %g° of pitch, %g m/s at the spot and %g knots over the deck"
	e := t.envelope()
	if t.Record != "" || len(e.angles) == 0 {
		return errors.New("an envelope needs her response at several headings, which this file does not give")
	}
	heat := plotter.NewHeatMap(e, e)
	heat.Min = 0
	heat.Max = 1
	labels, err := e.labels()
	if err != nil {
		return err
	}

	p := newPlot()
	p.Add(heat, labels)
	p.NominalX(tickNames(e.angles)...)
	p.NominalY(tickNames(e.knots)...)
	l := t.Limits
	p.Title.Text = fmt.Sprintf(title, t.title(), t.WindKnots, l.RollDeg, l.PitchDeg, l.RiseMps, l.WindKnots)
	p.Title.Padding = 10
	p.X.Label.Text = "Angle to the waves: 0° is head seas, and 180° following"
	p.Y.Label.Text = "Speed, knots"

	const width, marginsH, rowH = 760, 110, 46
	height := vg.Length(marginsH + rowH*len(e.knots))
	picture, err := p.WriterTo(width, height, formatOf(path))
	if err != nil {
		return err
	}
	_, err = picture.WriteTo(w)
	return err
}

// labels writes each cell's percentage in its middle.
func (e *envelope) labels() (*plotter.Labels, error) {
	var figures plotter.XYLabels
	for column := range e.angles {
		for row := range e.knots {
			figures.XYs = append(figures.XYs, plotter.XY{X: e.X(column), Y: e.Y(row)})
			figures.Labels = append(figures.Labels, fmt.Sprintf("%.0f", 100*e.Z(column, row)))
		}
	}
	labels, err := plotter.NewLabels(figures)
	if err != nil {
		return nil, err
	}
	for i := range labels.TextStyle {
		style := &labels.TextStyle[i]
		style.XAlign = draw.XCenter
		style.YAlign = draw.YCenter
		style.Font.Variant = "Sans"
		style.Font.Size = 12
	}
	return labels, nil
}

func tickNames(values []float64) []string {
	var names []string
	for _, v := range values {
		names = append(names, fmt.Sprintf("%.3g", v))
	}
	return names
}
