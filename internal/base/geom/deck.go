package geom

// A ship is a small map that moves. Her deck plan is laid out, bow to the north, around a fixed point far beyond any
// map, which is called her berth. Anyone aboard has coordinates near that point. So code that runs aboard need not know
// that the ship moves, and a position alone says which ship it is on. Decks converts between berth coordinates and map
// coordinates.
const (
	firstBerthM  = 1e7
	berthsApartM = 1e5
)

// Ashore is the berth of whatever is on no ship.
const Ashore = -1

// Berth returns the point amidships, on the centreline, of the n-th ship's plan.
func Berth(n int) Vec { return Vec{0, firstBerthM + Mul(berthsApartM, float64(n))} }

// Berth returns the number of the ship whose plan a point is on, from 0, or Ashore.
func (a Vec) Berth() int {
	if a.Y < firstBerthM-berthsApartM/2 {
		return Ashore
	}
	return int((a.Y-firstBerthM)/berthsApartM + 0.5)
}

// Deck is where a ship is and how she lies: the point amidships at her waterline, and her own three axes.
type Deck struct{ Origin, Starboard, Ahead, Up Vec3 }

// NewDeck returns a ship's deck. In radians, roll lifts her port side and pitch puts her bow down.
func NewDeck(origin Vec3, headingDeg, roll, pitch float64) Deck {
	level := Dir(headingDeg)
	zenith := Vec3{Z: 1}
	sinRoll, cosRoll := SinCos(roll)
	sinPitch, cosPitch := SinCos(pitch)
	ahead := level.At(0).Scale(cosPitch).Along(zenith, -sinPitch)
	up := zenith.Scale(cosPitch).Along(level.At(0), sinPitch)
	abeam := level.Right().At(0)
	return Deck{
		Origin:    origin,
		Starboard: abeam.Scale(cosRoll).Along(up, -sinRoll),
		Ahead:     ahead,
		Up:        up.Scale(cosRoll).Along(abeam, sinRoll),
	}
}

// ToMap converts a point in the ship's axes: x to starboard, y ahead, z up.
func (d Deck) ToMap(p Vec3) Vec3 {
	return d.Origin.Along(d.Starboard, p.X).Along(d.Ahead, p.Y).Along(d.Up, p.Z)
}

// ToLocal is the inverse of ToMap.
func (d Deck) ToLocal(p Vec3) Vec3 {
	off := p.Sub(d.Origin)
	return Vec3{off.Dot(d.Starboard), off.Dot(d.Ahead), off.Dot(d.Up)}
}

// Level returns the ship's axes on the map, ignoring her roll and pitch.
func (d Deck) Level() Axes { return Axes{d.Origin.Flat(), d.Ahead.Flat().Unit()} }

// Decks holds every ship's deck, by berth.
type Decks []Deck

func (all Decks) has(berth int) bool { return berth >= 0 && berth < len(all) }

// ToMap converts a point on a ship's plan to map coordinates. A point that is on no ship is returned unchanged.
func (all Decks) ToMap(p Vec3) Vec3 {
	n := p.Flat().Berth()
	if all.has(n) {
		return all[n].ToMap(p.Sub(Berth(n).At(0)))
	}
	return p
}

// Flat is ToMap for a point without a height.
func (all Decks) Flat(p Vec) Vec {
	n := p.Berth()
	if all.has(n) {
		return all[n].Level().ToMap(p.Sub(Berth(n)))
	}
	return p
}

// Facing converts dir, a direction on the plan of the ship that at is on, to a direction on the map. Ashore, it returns
// dir unchanged.
func (all Decks) Facing(at, dir Vec) Vec {
	n := at.Berth()
	if all.has(n) {
		return Axes{Forward: all[n].Level().Forward}.ToMap(dir)
	}
	return dir
}

// From converts p to the coordinates that an observer at the point at uses: those of his ship's plan if he is aboard,
// and otherwise those of the map. p may be on any ship, or ashore.
func (all Decks) From(at Vec, p Vec3) Vec3 {
	n := at.Berth()
	switch {
	case len(all) == 0 || n == p.Flat().Berth():
		return p
	case all.has(n):
		return all[n].ToLocal(all.ToMap(p)).Along(Berth(n).At(0), 1)
	}
	return all.ToMap(p)
}

// FlatFrom is From for a point without a height.
func (all Decks) FlatFrom(at, p Vec) Vec {
	if len(all) == 0 {
		return p
	}
	return all.From(at, p.At(0)).Flat()
}

// Apart returns the real distance between two points, either of which may be on a ship's plan.
func (all Decks) Apart(a, b Vec) float64 { return a.Dist(all.FlatFrom(a, b)) }
