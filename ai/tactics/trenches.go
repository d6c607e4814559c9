package tactics

import (
	"cmp"
	"math"
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file is how a leader clears a trench.

// IsBayClear reports whether someone has been into a bay, and no enemy is known to be in it.
func (s Situation) IsBayClear(at geom.Vec) bool {
	return slices.Contains(s.Known.BaysEntered, at) && s.enemyWithin(at, terrain.BayM/2) == nil
}

// enemyWithin returns an enemy who has been seen or heard near a spot and may still be there, or nil.
func (s Situation) enemyWithin(at geom.Vec, withinM float64) *knowledge.Contact {
	for i := range s.Pool.Contacts {
		c := &s.Pool.Contacts[i]
		if c.Dangerous(s.Known.Now) && !c.Flies() && c.Pos.Within(at, withinM) {
			return c
		}
	}
	return nil
}

// GrenadeSpot returns where a grenade for a bay should land. That is on the floor of the trench, by the enemy if it is
// known where he is, and as far beyond him as it takes to be clearM from every friend.
func (s Situation) GrenadeSpot(trench *terrain.Place, bay geom.Vec, clearM float64) geom.Vec {
	// Whoever goes into a bay can be shot from a little way into the next.
	const intoTheNextM = 2.0
	if s.Map.PitAt(bay) != nil {
		return bay
	}

	path := trench.Path
	onward := s.wayOn(trench, bay)
	alongM := path.DistanceTo(bay) + geom.Mul(onward, intoTheNextM)
	if enemy := s.enemyWithin(path.At(alongM), terrain.BayM/2+intoTheNextM); enemy != nil {
		alongM = path.DistanceTo(enemy.Pos.Vec)
	}

	for beyondM := 0.0; beyondM <= clearM; beyondM++ {
		spot := path.At(alongM + geom.Mul(onward, beyondM))
		if s.NearestFriend(terrain.Point(spot.On(geom.Ground), "")) >= clearM {
			return spot
		}
	}
	return path.At(alongM)
}

// wayOn returns 1 if the people are going toward the end of a trench to come to a bay, and -1 if toward its start.
func (s Situation) wayOn(trench *terrain.Place, bay geom.Vec) float64 {
	people := s.nearestFirst(s.Fit(), bay)
	if len(people) == 0 {
		return 1
	}
	middleMan := s.Known.Member(people[len(people)/2])
	return math.Copysign(1, trench.Path.DistanceTo(bay)-trench.Path.DistanceTo(middleMan.Pos.Vec))
}

func (s Situation) nearestFirst(people []event.EntityID, to geom.Vec) []event.EntityID {
	return slices.SortedStableFunc(slices.Values(people), func(a, b event.EntityID) int {
		return cmp.Compare(s.Known.Member(a).Pos.Dist(to), s.Known.Member(b).Pos.Dist(to))
	})
}

// BaysToClear lists the bays of a trench that are not clear, in the order to take them: from the nearest to the nearer
// end, and then the other way.
func (s Situation) BaysToClear(trench *terrain.Place) []terrain.Bay {
	bays := slices.DeleteFunc(s.Map.BaysOf(trench), func(b terrain.Bay) bool { return s.IsBayClear(b.At) })
	if len(bays) == 0 {
		return nil
	}

	from := s.Centre()
	entryM := trench.Path.DistanceTo(from.Vec)
	split, _ := slices.BinarySearchFunc(
		bays,
		entryM,
		func(b terrain.Bay, m float64) int { return cmp.Compare(b.AlongM, m) },
	)
	behind, ahead := bays[:split], bays[split:]
	slices.Reverse(behind)
	if len(behind) <= len(ahead) {
		return slices.Concat(behind, ahead)
	}
	return slices.Concat(ahead, behind)
}

func (s Situation) shareOfBaysCleared(trench *terrain.Place) float64 {
	return 1 - float64(len(s.BaysToClear(trench)))/float64(len(s.Map.BaysOf(trench)))
}

// PostsInFile puts the nearest man in a bay of a trench, and the rest in file behind him. Each watches only the trench
// before him, and so keeps his head down. Those whom it has no room for yet lie up just short of its end, so that they
// have not the open ground to cross alone.
func (s Situation) PostsInFile(trench *terrain.Place, bay geom.Vec) []directive.Post {
	const (
		watchesM = 5.0
		shortM   = 20.0
	)
	p := s.newPlanner()
	p.people = s.nearestFirst(p.people, bay)

	path := trench.Path
	headM := path.DistanceTo(bay)
	backward := -s.wayOn(trench, bay)
	behind := func(m float64) geom.Vec { return path.At(headM + geom.Mul(backward, m)) }
	watch := func(m float64) terrain.Eye {
		return s.Map.BodyAt(behind(m-watchesM).On(geom.Ground), event.Kneeling).Head()
	}
	roomM := headM
	if backward > 0 {
		roomM = path.Len() - headM
	}

	p.give(bay.On(geom.Ground), adjustM, watch(0))
	for m := gapInFile(0); !p.full() && m <= roomM; m += gapInFile(m) {
		p.give(behind(m).On(geom.Ground), adjustM, watch(m))
	}

	end := behind(roomM)
	lieUp := end.Along(behind(roomM-1).Toward(end), shortM)
	for i := 0.0; !p.full(); i++ {
		spot := lieUp.Along(geom.Dir(i*goldenDeg), spacingM*0.6*math.Sqrt(i))
		p.give(spot.On(geom.Ground), adjustM, p.sector(spot, spot.Toward(end)))
	}
	return p.posts
}

// gapInFile returns how far apart men go, at some distance behind the leading man. Those whom the enemy's grenades
// can reach keep well apart.
func gapInFile(behindM float64) float64 {
	if behindM < 2*terrain.BayM {
		return 4
	}
	return 1.5
}
