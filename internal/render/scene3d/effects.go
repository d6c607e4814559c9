package scene3d

import (
	"cmp"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/render/drawlist"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/meshes"
)

const (
	smoke  = geom3d.Colour(0xE4E4E0)
	soot   = geom3d.Colour(0x3A3836)
	dust   = geom3d.Colour(0xB5A888)
	flame  = geom3d.Colour(0xFFC868)
	tracer = geom3d.Colour(0xFFD98A)
	// A tracer is drawn far slower than a bullet flies, so that the eye can follow it.
	tracerMps = 260
	tracerM   = 7
	// longestFlight is as long as a missile is shown for.
	longestFlight = 20 * event.Second
)

// shapes caches a ball and a rod, each a metre in radius, in each colour that has been asked for.
type shapes map[geom3d.Colour][2]*geom3d.Mesh

func (s *Stage) shape(col geom3d.Colour) (ball, rod *geom3d.Mesh) {
	if s.marks.shapes == nil {
		s.marks.shapes = shapes{}
	}
	if _, made := s.marks.shapes[col]; !made {
		ball = &geom3d.Mesh{}
		rod = &geom3d.Mesh{}
		ball.Ball(col, geom3d.Vec{}, v(1, 1, 1), 8)
		rod.Rod(col, geom3d.Vec{}, geom3d.Z, 1, 1, 4)
		s.marks.shapes[col] = [2]*geom3d.Mesh{ball, rod}
	}
	return s.marks.shapes[col][0], s.marks.shapes[col][1]
}

// addPuff adds a translucent ball, for smoke, dust or flame.
func (s *Stage) addPuff(
	at geom3d.Vec,
	radiusM float32,
	col geom3d.Colour,
	lighting drawlist.Lighting,
	opacity float32,
) {
	ball, _ := s.shape(col)
	if opacity > 0.01 {
		place := geom3d.Placed(at, geom3d.About(v(1, 2, 3), at.X*7), radiusM)
		s.list.Add(drawlist.Veil, drawlist.Item{Mesh: ball, Place: place, Lighting: lighting, Opacity: min(1, opacity)})
	}
}

// addStreak adds a glowing line that is never thinner than a pixel.
func (s *Stage) addStreak(from, to geom3d.Vec, radiusM float32, col geom3d.Colour, opacity float32) {
	_, rod := s.shape(col)
	u, w := to.Sub(from).Across()
	radiusM = max(radiusM, 0.55/s.list.Camera.PxPerM(from.Lerp(to, 0.5), from.Dist(to)/2))
	place := geom3d.Axes(u.Scale(radiusM), w.Scale(radiusM), to.Sub(from), from)
	s.list.Add(drawlist.Veil, drawlist.Item{Mesh: rod, Place: place, Lighting: drawlist.Glowing, Opacity: opacity})
}

func (s *Stage) addEffects() {
	now := s.Frame.Tick
	for _, e := range s.Facts.Fire.Between(now-longestFlight, now) {
		round := e.Body.(*event.Fire)
		shooter := s.Facts.Person(round.Shooter)
		isInTheAir := (now - e.Tick).Seconds() < round.Flight+2
		if s.Fire && isInTheAir && (s.Truth || shooter != nil && shooter.Side == event.Blue) {
			s.addRound(e)
		}
	}
	for _, e := range s.Facts.Launches.Between(now-3*event.Second, now) {
		l := e.Body.(*event.Launch)
		if munition := s.brief.Catalog.Munition(l.Munition); munition != nil && munition.Delivery == catalog.Thrown {
			from := geom3d.At(l.From.Vec3)
			to := geom3d.At(l.To.Vec3).Along(geom3d.Z, -0.42)
			share := max(0.1, min(1, s.ageOf(e)/(0.4+from.Dist(to)/20)))
			arcM := 0.5 * from.Dist(to) * share * (1 - share)
			at := from.Lerp(to, share).Along(geom3d.Z, arcM)
			s.addPuff(at, 0.06, soot, drawlist.Outdoors, 1)
		} else if l.Flight > 0 && l.Battery == "" {
			age := max(0, s.ageOf(e))
			s.addPuff(
				geom3d.At(l.From.Vec3).Along(geom3d.Z, 0.5+age),
				0.3+0.4*age,
				smoke,
				drawlist.Outdoors,
				0.6*(1-age/3),
			)
		}
	}
	for _, e := range s.Facts.Detonations.Until(now) {
		s.addBurst(e)
	}
	for _, a := range s.present {
		for i := float32(0); a.who.IsVehicle() && a.Health == event.Killed && i < 6; i++ {
			age := i + float32(s.nowS/2-float64(int(s.nowS/2)))
			s.addPuff(a.at.Add(v(0.5*age, 0.2*age, 2+1.8*age)), 0.8+0.45*age, soot, drawlist.Outdoors, 0.55*(1-age/6))
		}
	}
	s.addFlags()
	// Translucent items must be drawn from the farthest to the nearest.
	eye := s.list.Camera.Eye
	slices.SortStableFunc(s.list.Items[drawlist.Veil], func(a, b drawlist.Item) int {
		far := func(item drawlist.Item) float32 {
			return max(item.Place.Of(geom3d.Vec{}).Dist(eye), item.Place.Stretch())
		}
		return cmp.Compare(far(b), far(a))
	})
}

func (s *Stage) addRound(e *event.Event) {
	const (
		muzzleM = 0.85
		flashS  = 0.1
		dustS   = 0.5
	)
	round := e.Body.(*event.Fire)
	age := s.ageOf(e)
	from := geom3d.At(round.From.Vec3)
	to := geom3d.At(round.To.Vec3)
	dir := to.Sub(from).Unit()
	rangeM := from.Dist(to)
	right, _ := dir.Scale(-1).Across()
	from = from.Along(dir, min(muzzleM, rangeM/2)).Along(right, 0.12).Along(geom3d.Z, -0.13)
	speedMps := float32(tracerMps)
	if round.Flight > 0 {
		speedMps = rangeM / float32(round.Flight)
	}
	flown := speedMps * (age + flashS/2)
	if age < -flashS/2 {
		return
	}
	if age < flashS/2 {
		s.addPuff(from, max(0.05, 1.5/s.list.Camera.PxPerM(from, 0)), flame, drawlist.Glowing, 0.9)
	}
	if flown-tracerM < rangeM {
		tail := from.Lerp(to, max(0, flown-tracerM)/rangeM)
		head := from.Lerp(to, min(1, flown/rangeM))
		s.addStreak(tail, head, 0.004, tracer, 0.9)
		return
	}
	settled := (flown - tracerM - rangeM) / speedMps / dustS
	if settled < 1 && !round.Hit && to.Dist(s.list.Camera.Eye) > 2 {
		s.addPuff(to, 0.06+0.2*settled, dust, drawlist.Outdoors, 0.5*(1-settled))
	}
}

func (s *Stage) addBurst(e *event.Event) {
	const (
		flashS = 0.25
		dustS  = 4
		puffs  = 11
	)
	d := e.Body.(*event.Detonation)
	age := max(0, s.ageOf(e))
	if middle, radiusM := d.Cloud(event.TickAt(float64(age))); radiusM > 0 {
		for i := range puffs {
			out := radiusM * 0.62 * float64(min(i, 4+i%2)) / 5
			at := s.land.On(middle.Along(geom.Dir(float64(i)*137.5+float64(e.ID*37)+float64(age)), out))
			size := float32(radiusM) * (0.36 + 0.05*float32(i%3))
			s.addPuff(at.Along(geom3d.Z, size*0.25), size, smoke, drawlist.Indoors, 0.72)
		}
	}
	at := geom3d.At(d.At.Vec3)
	size := float32(min(5, d.Radius/3))
	if d.Lights > 0 {
		s.addFlare(d, age)
	} else if d.IsExplosion() && age < dustS {
		s.addPuff(at, size*(0.4+2*min(age, flashS)), flame, drawlist.Glowing, 1-age/flashS)
		for i := range 4 {
			thrown := at.Along(geom3d.Bearing(float32(90*i), 30+12*float32(i)), size*0.25*(0.5+age))
			s.addPuff(thrown, size*(0.3+0.12*age), dust.Mix(soot, 0.5), drawlist.Outdoors, 0.6*(1-age/dustS))
		}
	}
}

// addFlare hangs a flare over where it lights, sinking as it burns.
func (s *Stage) addFlare(d *event.Detonation, age float32) {
	const burstsAtM, burnsOutAtM = 250, 60
	if burnt := age / float32(d.Lights); burnt < 1 {
		at := s.land.On(d.At.Flat()).Along(geom3d.Z, burstsAtM+(burnsOutAtM-burstsAtM)*burnt)
		s.addPuff(at, 1.5, 0xFFFFF0, drawlist.Glowing, 1)
		s.addPuff(at, 6, flame, drawlist.Glowing, 0.25)
	}
}

// isLitByFlare reports whether one is burning over a point.
func (s *Stage) isLitByFlare(at geom3d.Vec) bool {
	return slices.ContainsFunc(s.Facts.Detonations.Until(s.Frame.Tick), func(e *event.Event) bool {
		d := e.Body.(*event.Detonation)
		return float64(s.ageOf(e)) < d.Lights && d.At.Flat().Within(at.OnMap().Flat(), d.Radius)
	})
}

func (s *Stage) addFlags() {
	latest := map[event.Side]*event.Flag{}
	for _, e := range s.Facts.Flags.Until(s.Frame.Tick) {
		latest[e.Body.(*event.Flag).Side] = e.Body.(*event.Flag)
	}
	for side, f := range latest {
		at := s.land.On(f.At.Vec)
		bearer := s.actors[f.Entity]
		if f.State == event.FlagTaken && bearer != nil && bearer.onStage {
			at = bearer.at
		}
		s.addPennant(at, meshes.SideColour(side))
	}
}

// addPennant plants a small flag.
func (s *Stage) addPennant(foot geom3d.Vec, col geom3d.Colour) {
	const poleM = 4
	_, pole := s.shape(smoke)
	_, cloth := s.shape(col)
	s.list.Add(drawlist.Solid, drawlist.Item{
		Mesh:  pole,
		Place: geom3d.Stretched(foot, geom3d.Still, v(0.04, 0.04, poleM)),
	})
	hoisted := geom3d.Stretched(foot.Add(v(0.6, 0, poleM-0.8)), geom3d.Still, v(0.6, 0.02, 0.8))
	s.list.Add(drawlist.Solid, drawlist.Item{Mesh: cloth, Place: hoisted, Lighting: drawlist.Glowing})
}
