package disgateway

import (
	"context"
	"errors"
	"io"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"hotwash/game"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/mgrs"
	"hotwash/internal/format/pdu"
	"hotwash/internal/interop/dis"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
)

// sighting is a place where an entity was. grounded is set if the entity was on land, and so shows the ground's height.
type sighting struct {
	pdu.Place
	grounded bool
}

// placesOf returns the places in some Entity State PDUs, but for any that a map could not hold.
func placesOf(pdus []pdu.PDU) (all []sighting) {
	const (
		landDomain   = 1
		munitionKind = 2
		highestM     = 100_000
		maxLatDeg    = 84 // the northern limit of the UTM grid
	)
	for _, p := range pdus {
		s, isState := p.Body.(*pdu.EntityState)
		if isState && r3.Norm(pdu.Vector(s.Location)) > 0 {
			at := pdu.PlaceOf(pdu.Vector(s.Location))
			if math.Abs(at.HeightM) < highestM && math.Abs(at.LatDeg) < maxLatDeg {
				grounded := s.Type.Domain == landDomain && s.Type.Kind != munitionKind
				all = append(all, sighting{Place: at, grounded: grounded})
			}
		}
	}
	return all
}

// Onlooker returns a mission for watching other simulators. It has no forces of its own, and its map is bare ground
// around a place. It starts at the given time.
func Onlooker(around pdu.Place, at time.Time, setup game.Setup) (*game.Briefing, error) {
	const marginM = 2500
	return onlooker([]sighting{{Place: around, grounded: true}}, marginM, at, setup)
}

// onlooker returns a mission whose map covers as many of the sightings as it can, with a margin. The map's ground
// follows the heights of the grounded sightings.
func onlooker(seen []sighting, marginM float64, at time.Time, setup game.Setup) (*game.Briefing, error) {
	const (
		widestM = 5000.0
		posts   = 24
	)
	middle := seen[len(seen)/2]
	grid := mgrs.At(middle.LatDeg, middle.LonDeg)
	var box geom.Box
	for _, s := range seen {
		p := grid.FromEarth(s.LatDeg, s.LonDeg)
		if box.With(p).Size().X < widestM && box.With(p).Size().Y < widestM {
			box = box.With(p)
		}
	}
	box = box.Grow(marginM)
	m := &terrain.Map{Name: "Joint exercise", Size: geom.V(math.Ceil(box.Size().X), math.Ceil(box.Size().Y))}
	m.Origin.Lat, m.Origin.Lon = grid.ToEarth(box.Min)
	m.Elevation = groundUnder(seen, m.Grid(), math.Ceil(max(m.Size.X, m.Size.Y)/posts), posts+1)
	const degreesPerHour = 15 // of longitude, which gives the local solar time
	start := at.UTC().Add(time.Duration(m.Origin.Lon / degreesPerHour * float64(time.Hour))).Truncate(time.Second)
	brief := scenario.Brief{Title: "DIS Exercise", Start: start, TimeLimit: event.Latest - event.Second, Map: m}
	return game.BriefFrom(scenario.Papers{Brief: brief}, setup)
}

// groundUnder makes a grid of heights from the grounded sightings, by inverse-distance weighting. If none is grounded,
// the ground is level with the lowest sighting. posts is the number of heights along each side.
func groundUnder(seen []sighting, grid mgrs.Grid, spacingM float64, posts int) *terrain.Elevation {
	const maxPoints = 400
	lowest := slices.MinFunc(seen, func(a, b sighting) int { return int(a.HeightM - b.HeightM) })
	seen = slices.DeleteFunc(slices.Clone(seen), func(s sighting) bool { return !s.grounded })
	if len(seen) == 0 {
		seen = []sighting{lowest}
	}
	var points []geom.Vec3
	for i := 0; i < len(seen); i += 1 + len(seen)/maxPoints {
		points = append(points, grid.FromEarth(seen[i].LatDeg, seen[i].LonDeg).At(seen[i].HeightM))
	}
	e := &terrain.Elevation{SpacingM: spacingM, Rows: make([][]float32, posts)}
	for n := range posts * posts {
		var sum, weights float64
		for _, p := range points {
			post := geom.V(float64(n%posts), float64(n/posts)).Scale(spacingM)
			weight := math.Pow(1+p.Flat().Dist(post), -4)
			sum += weight * p.Z
			weights += weight
		}
		e.Rows[n/posts] = append(e.Rows[n/posts], float32(geom.Round(sum/weights, 1)))
	}
	return e
}

// replay feeds a capture to a run. It implements game.Peer.
type replay struct {
	tracker *dis.Tracker
	pdus    []pdu.PDU
	due     []event.Tick
}

func (r *replay) Frozen() bool { return false }

func (r *replay) Trade(frame *event.Frame, _ []event.Event) []event.Outside {
	for len(r.due) > 0 && r.due[0] <= frame.Tick+event.TicksPerFrame {
		r.tracker.Hear(r.pdus[0], r.due[0])
		r.pdus = r.pdus[1:]
		r.due = r.due[1:]
	}
	return r.tracker.Said(frame.Tick + 1)
}

// Import makes a recording from captured datagrams. If the station's Exercise is zero, it accepts every exercise.
func Import(ctx context.Context, w io.Writer, datagrams []pdu.Datagram, station dis.Station) (dis.Counts, error) {
	const marginM = 150
	station.Site, station.Application = 0, 0 // so that no PDU is mistaken for one of our own
	r := &replay{tracker: dis.NewTracker(station, mgrs.Grid{})}
	r.tracker.Hits = map[pdu.ID]bool{}
	slices.SortStableFunc(datagrams, func(a, b pdu.Datagram) int { return a.At.Compare(b.At) })
	var began time.Time
	var length time.Duration
	for _, d := range datagrams {
		for _, p := range r.tracker.Sift(d.Data) {
			if began.IsZero() {
				began = d.At
			}
			end, ends := p.Body.(*pdu.Detonation)
			if ends && end.Result == pdu.EntityImpact {
				r.tracker.Hits[end.Event] = true
			}
			length = d.At.Sub(began)
			r.pdus = append(r.pdus, p)
			r.due = append(r.due, event.TickAt(min(length.Seconds(), event.Latest.Seconds())))
		}
	}
	seen := placesOf(r.pdus)
	if len(seen) == 0 {
		return r.tracker.Counts, errors.New(
			"it has no Entity State with a place on the Earth (" + r.tracker.String() + ")",
		)
	}
	if length.Seconds() > event.Latest.Seconds()-2 {
		return r.tracker.Counts, errors.New("it is longer than " + event.Latest.Span())
	}
	b, err := onlooker(seen, marginM, began, game.Setup{Peers: []game.Peer{r}})
	if err != nil {
		return r.tracker.Counts, err
	}
	r.tracker.Grid = b.Scenario().Map.Grid()
	length += 200 * time.Millisecond
	_, err = b.Run(ctx, game.Run{Until: &length, Record: func() (io.Writer, error) { return w, nil }})
	return r.tracker.Counts, errors.Join(err, ctx.Err())
}
