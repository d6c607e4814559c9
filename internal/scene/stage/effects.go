package stage

import (
	"cmp"
	"slices"

	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/scene/art"
	"hotwash/internal/scene/display"
	"hotwash/internal/solid"
)

const (
	smoke, soot, dust, flame, tracer = solid.Colour(0xE4E4E0), solid.Colour(0x3A3836), solid.Colour(0xB5A888), solid.Colour(0xFFC868), solid.Colour(0xFFD98A)
	// A tracer is drawn far slower than a bullet flies, so that the eye can follow it.
	tracerMps, tracerM = 260, 7
)

// shapes holds a ball and a rod a metre across in each colour that has been asked for.
type shapes map[solid.Colour][2]*solid.Mesh

func (s *Stage) shape(col solid.Colour) (ball, rod *solid.Mesh) {
	if s.marks.shapes == nil {
		s.marks.shapes = shapes{}
	}
	if _, made := s.marks.shapes[col]; !made {
		ball, rod = &solid.Mesh{}, &solid.Mesh{}
		ball.Ball(col, solid.Vec{}, v(1, 1, 1), 8)
		rod.Rod(col, solid.Vec{}, solid.Z, 1, 1, 4)
		s.marks.shapes[col] = [2]*solid.Mesh{ball, rod}
	}
	return s.marks.shapes[col][0], s.marks.shapes[col][1]
}

func (s *Stage) addPuff(at solid.Vec, radiusM float32, col solid.Colour, lighting display.Lighting, opacity float32) {
	if ball, _ := s.shape(col); opacity > 0.01 {
		place := solid.Placed(at, solid.About(v(1, 2, 3), at.X*7), radiusM)
		s.list.Add(display.Veil, display.Item{Mesh: ball, Place: place, Lighting: lighting, Opacity: min(1, opacity)})
	}
}

// addStreak adds a glowing line that is never thinner than a pixel.
func (s *Stage) addStreak(from, to solid.Vec, radiusM float32, col solid.Colour, opacity float32) {
	_, rod := s.shape(col)
	u, w := to.Sub(from).Across()
	radiusM = max(radiusM, 0.55/s.list.Camera.PxPerM(from.Lerp(to, 0.5), from.Dist(to)/2))
	s.list.Add(display.Veil, display.Item{Mesh: rod, Place: solid.Axes(u.Scale(radiusM), w.Scale(radiusM), to.Sub(from), from), Lighting: display.Glowing, Opacity: opacity})
}

func (s *Stage) addEffects() {
	now := s.Frame.Tick
	for _, e := range s.Ledger.Fire.Between(now-2*event.Second, now) {
		if shooter := s.Ledger.Person(e.Body.(*event.Fire).Shooter); s.Fire && (s.Truth || shooter != nil && shooter.Side == event.Blue) {
			s.addRound(e)
		}
	}
	for _, e := range s.Ledger.Launches.Between(now-3*event.Second, now) {
		if l := e.Body.(*event.Launch); l.Munition == event.Grenade || l.Munition == event.SmokeGrenade {
			from, to := solid.At(l.From), solid.At(l.To).Along(solid.Z, -0.42)
			share := max(0.1, min(1, s.ageOf(e)/(0.4+from.Dist(to)/20)))
			s.addPuff(from.Lerp(to, share).Along(solid.Z, 0.5*from.Dist(to)*share*(1-share)), 0.06, soot, display.Outdoors, 1)
		}
	}
	for _, e := range s.Ledger.Detonations.Until(now) {
		s.addBurst(e)
	}
	for _, a := range s.present {
		for i := float32(0); a.who.IsVehicle() && a.Health == event.Killed && i < 6; i++ {
			age := i + float32(s.nowS/2-float64(int(s.nowS/2)))
			s.addPuff(a.at.Add(v(0.5*age, 0.2*age, 2+1.8*age)), 0.8+0.45*age, soot, display.Outdoors, 0.55*(1-age/6))
		}
	}
	s.addFlags()
	eye := s.list.Camera.Eye
	slices.SortStableFunc(s.list.Items[display.Veil], func(a, b display.Item) int {
		far := func(item display.Item) float32 {
			return max(item.Place.Of(solid.Vec{}).Dist(eye), item.Place.Stretch())
		}
		return cmp.Compare(far(b), far(a))
	})
}

func (s *Stage) addRound(e *event.Event) {
	const muzzleM, flashS, dustS = 0.85, 0.1, 0.5
	round, age := e.Body.(*event.Fire), s.ageOf(e)
	from, to := solid.At(round.From), solid.At(round.To)
	dir, rangeM := to.Sub(from).Unit(), from.Dist(to)
	right, _ := dir.Scale(-1).Across()
	from = from.Along(dir, min(muzzleM, rangeM/2)).Along(right, 0.12).Along(solid.Z, -0.13)
	flown := tracerMps * (age + flashS/2)
	if age < -flashS/2 {
		return
	}
	if age < flashS/2 {
		s.addPuff(from, max(0.05, 1.5/s.list.Camera.PxPerM(from, 0)), flame, display.Glowing, 0.9)
	}
	if flown-tracerM < rangeM {
		s.addStreak(from.Lerp(to, max(0, flown-tracerM)/rangeM), from.Lerp(to, min(1, flown/rangeM)), 0.004, tracer, 0.9)
	} else if settled := (flown - tracerM - rangeM) / tracerMps / dustS; settled < 1 && !round.Hit && to.Dist(s.list.Camera.Eye) > 2 {
		s.addPuff(to, 0.06+0.2*settled, dust, display.Outdoors, 0.5*(1-settled))
	}
}

func (s *Stage) addBurst(e *event.Event) {
	const flashS, dustS, puffs = 0.25, 4, 11
	d, age := e.Body.(*event.Detonation), max(0, s.ageOf(e))
	if middle, radiusM := d.Cloud(event.TickAt(float64(age))); radiusM > 0 {
		for i := range puffs {
			out := radiusM * 0.62 * float64(min(i, 4+i%2)) / 5
			at := s.land.On(middle.Along(geom.Dir(float64(i)*137.5+float64(e.ID*37)+float64(age)), out))
			size := float32(radiusM) * (0.36 + 0.05*float32(i%3))
			s.addPuff(at.Along(solid.Z, size*0.25), size, smoke, display.Indoors, 0.72)
		}
	}
	if at, size := solid.At(d.At), float32(min(5, d.Radius/3)); d.Lasts == 0 && age < dustS {
		s.addPuff(at, size*(0.4+2*min(age, flashS)), flame, display.Glowing, 1-age/flashS)
		for i := range 4 {
			s.addPuff(at.Along(solid.Bearing(float32(90*i), 30+12*float32(i)), size*0.25*(0.5+age)), size*(0.3+0.12*age), dust.Mix(soot, 0.5), display.Outdoors, 0.6*(1-age/dustS))
		}
	}
}

func (s *Stage) addFlags() {
	latest := map[event.Side]*event.Flag{}
	for _, e := range s.Ledger.Flags.Until(s.Frame.Tick) {
		latest[e.Body.(*event.Flag).Side] = e.Body.(*event.Flag)
	}
	for side, f := range latest {
		at := s.land.On(f.At)
		if bearer := s.actors[f.Entity]; f.State == event.FlagTaken && bearer != nil && bearer.onStage {
			at = bearer.at
		}
		s.addPennant(at, art.SideColour(side))
	}
}

// addPennant plants a small flag.
func (s *Stage) addPennant(foot solid.Vec, col solid.Colour) {
	const poleM = 4
	_, pole := s.shape(smoke)
	_, cloth := s.shape(col)
	s.list.Add(display.Solid, display.Item{Mesh: pole, Place: solid.Stretched(foot, solid.Still, v(0.04, 0.04, poleM))})
	s.list.Add(display.Solid, display.Item{Mesh: cloth, Place: solid.Stretched(foot.Add(v(0.6, 0, poleM-0.8)), solid.Still, v(0.6, 0.02, 0.8)), Lighting: display.Glowing})
}
