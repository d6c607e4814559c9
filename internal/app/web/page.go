// Package web writes a review, or a plan to print, as one web page that needs no network.
package web

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"image"
	"image/png"
	"io"
	"math"
	"slices"
	"strings"

	"hotwash/explain"
	"hotwash/explain/facts"
	"hotwash/game/experiment/coach"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/recording"
	"hotwash/internal/render/map2d"
)

var (
	//go:embed page.html
	markup string
	//go:embed page.css
	style string
	//go:embed page.js
	script string

	layout = template.Must(template.New("page").Funcs(template.FuncMap{
		"clock": func(seconds float64) string { return event.TickAt(seconds).String() }, "capital": text.Capital,
	}).Parse(markup))
)

// content is all that the page shows. Everything from the mission goes in as text, which the template escapes.
type content struct {
	*recording.Recording
	Summary  explain.Summary
	Debrief  []explain.Step
	Findings []explain.Finding
	Coaching coach.Coaching
	// Chance is the coach's curve as a chart's points, and Doubt the outline of its bounds.
	Chance, Doubt string
	Marks         []recording.Bookmark
	Cells         []explain.Cell
	Plans         []plan
	Keys          []key
	Charts        []chart
	Ground        template.URL
	Playback      playback
	Style         template.CSS
	Script        template.JS
}

type plan struct {
	Title string
	order.Matrix
}

// key is a key event, with the answer to the question that it raises.
type key struct {
	T    float64
	Side event.Side
	Text string
	// Percent is the event's position along the timeline.
	Percent float64
	Answer  explain.Answer
}

// playback is the data that the page's script animates. Each frame has three numbers for each entity: x and y in
// decimetres, and health. Sides gives each entity's side, in the same order.
type playback struct {
	Width, Height, Start, Step, End float64
	Sides                           []event.Side
	Frames                          [][]int32
	Ships                           []ship
}

// ship is one ship in the playback. Outline is its hull, in metres to starboard and ahead. Track has its x and y in
// decimetres, and its heading, for each frame.
type ship struct {
	Name    string
	Side    event.Side
	Outline [][2]float64
	Track   [][3]int32
}

// Write writes a review as a web page.
func Write(w io.Writer, r *explain.Review, taught coach.Coaching, marks []recording.Bookmark) error {
	found := taught.Findings
	rec := r.Recording()
	c := content{
		Recording: rec,
		Summary:   r.Summary(),
		Debrief:   r.Debrief(found),
		Findings:  found,
		Coaching:  taught,
		Chance:    chanceLine(r.Recording(), taught.Curve, func(p coach.Point) float64 { return p.Chance }),
		Doubt:     doubtOutline(r.Recording(), taught.Curve),
		Marks:     marks,
		Cells:     r.Cells(),
		Playback:  sample(rec, r.Facts()),
		Charts:    charts(rec, r.Facts()),
		Plans:     []plan{{"Your plan", rec.BluePlan}, {"The enemy's plan", rec.RedPlan}},
		Style:     template.CSS(style),
		Script:    template.JS(script),
	}
	for _, k := range r.KeyEvents() {
		share := float64(k.Event.Tick-rec.Start()) / float64(max(1, rec.End()-rec.Start()))
		c.Keys = append(c.Keys, key{
			T:       k.Event.Tick.Seconds(),
			Side:    k.Who.Side(),
			Text:    k.Text,
			Percent: math.Round(1000*share) / 10,
			Answer:  r.AtKeyEvent(k),
		})
	}
	const mapSidePx = 1400
	c.Ground = dataURL(map2d.Ground(rec.Map.WithoutShips(), mapSidePx, nil)) // the playback draws the ships
	return layout.Execute(w, c)
}

// dataURL encodes a picture as a PNG data URL.
func dataURL(picture image.Image) template.URL {
	var data bytes.Buffer
	_ = png.Encode(&data, picture) // a Buffer cannot fail, and a picture is never empty
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(data.Bytes()))
}

// sample builds the playback. It samples a frame every second, or less often if the page would hold too many poses.
func sample(r *recording.Recording, index *facts.Index) playback {
	const mostPoses = 150_000
	everyone := slices.DeleteFunc(slices.Concat(index.People, index.Vehicles), (*facts.Person).IsShip)
	seconds := int(r.End()-r.Start()) / int(event.Second)
	step := event.Second * (1 + event.Tick(seconds*len(everyone)/mostPoses))
	p := playback{
		Width:  r.Map.Size.X,
		Height: r.Map.Size.Y,
		Start:  r.Start().Seconds(),
		Step:   step.Seconds(),
		End:    r.End().Seconds(),
	}
	for _, who := range everyone {
		p.Sides = append(p.Sides, who.Side)
	}
	for at := r.Start(); at < r.End()+step; at += step {
		frame := r.FrameAt(at)
		row := make([]int32, 0, 3*len(everyone))
		for _, who := range everyone {
			pose, _ := frame.Pose(who.Entity)
			row = append(row, pose.X/10, pose.Y/10, int32(pose.Health))
		}
		p.Frames = append(p.Frames, row)
	}
	p.Ships = sampleShips(r, index, step)
	return p
}

func sampleShips(r *recording.Recording, index *facts.Index, step event.Tick) []ship {
	var ships []ship
	for at := r.Start(); at < r.End()+step; at += step {
		for i, pose := range r.FrameAt(at).Ships {
			if i == len(ships) {
				ships = append(ships, shipOf(index.Person(pose.Entity)))
			}
			deck := pose.Deck()
			where := [3]int32{int32(10 * deck.Origin.X), int32(10 * deck.Origin.Y), int32(deck.Ahead.Flat().Heading())}
			ships[i].Track = append(ships[i].Track, where)
		}
	}
	return ships
}

func shipOf(who *facts.Person) ship {
	const bowShare = 0.6
	model := who.Platform()
	halfBeam := model.HalfWidthM
	shoulder := bowShare * model.NoseM
	outline := [][2]float64{
		{0, model.NoseM},
		{halfBeam, shoulder},
		{halfBeam, -model.TailM},
		{-halfBeam, -model.TailM},
		{-halfBeam, shoulder},
	}
	return ship{Name: who.Name, Side: who.Side, Outline: outline}
}

// chart is a line chart over the time of the run, in a box of 400 by 120. Top is the value at the top of the box.
type chart struct {
	Title string
	Top   int
	Lines []line
}

type line struct {
	Side   event.Side
	Points string
}

func charts(r *recording.Recording, index *facts.Index) []chart {
	const samples = 100
	plot := func(title string, value func(people []*facts.Person, at event.Tick) int) chart {
		c := chart{Title: title, Top: 1}
		values := map[event.Side][]int{}
		for _, side := range []event.Side{event.Blue, event.Red} {
			for i := range event.Tick(samples + 1) {
				values[side] = append(values[side], value(index.Side(side), r.Start()+(r.End()-r.Start())*i/samples))
			}
			c.Top = max(c.Top, slices.Max(values[side]))
		}
		for _, side := range []event.Side{event.Blue, event.Red} {
			var points strings.Builder
			for i, v := range values[side] {
				fmt.Fprintf(&points, "%d,%.1f ", 400*i/samples, 120-120*float64(v)/float64(c.Top))
			}
			c.Lines = append(c.Lines, line{side, points.String()})
		}
		return c
	}
	return []chart{
		plot("Fit to fight", func(people []*facts.Person, at event.Tick) int {
			return facts.StrengthOf(slices.DeleteFunc(slices.Clone(people), (*facts.Person).IsVehicle), at).Fit()
		}),
		plot("Rounds fired in the last minute", func(people []*facts.Person, at event.Tick) (rounds int) {
			for _, p := range people {
				rounds += len(p.Shots.Between(at-event.Minute, at))
			}
			return rounds
		}),
	}
}

// chanceLine returns the points of a line through one measure of the coach's curve, in a chart's box.
func chanceLine(r *recording.Recording, curve []coach.Point, measure func(coach.Point) float64) string {
	var points strings.Builder
	for _, p := range curve {
		share := max(0, p.T-r.Start().Seconds()) / max(1, (r.End()-r.Start()).Seconds())
		fmt.Fprintf(&points, "%.1f,%.1f ", 400*share, 120-120*measure(p))
	}
	return points.String()
}

func doubtOutline(r *recording.Recording, curve []coach.Point) string {
	back := slices.Clone(curve)
	slices.Reverse(back)
	return chanceLine(r, curve, func(p coach.Point) float64 { return p.High }) +
		chanceLine(r, back, func(p coach.Point) float64 { return p.Low })
}
