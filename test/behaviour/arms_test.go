package behaviour

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// onThePlain is a mission on level, open ground with a wood in one corner and a hill that hides what is behind it.
const onThePlain = `mission "Plain" {
  map = map "Plain" {
    size = { 1200, 1600 },
    trees "Wood" { { 900, 900 }, { 1100, 900 }, { 1100, 1100 }, { 900, 1100 } },
    hill { at = { 150, 900 }, radius = 140, height = 40 },
    point "Rear" { 600, 100 },
    point "Start" { 600, 400 },
    point "Near" { 600, 470 },
    point "Middle" { 600, 700 },
    point "Far" { 600, 1000 },
    point "Hollow" { 60, 1080 },
    %s
  },
  start = "2026-06-12 %s",
  time_limit = "1:00:00",
  blue = { %s },
  red = { %s },
  red_plan = matrix { { "Unit", "One" }, %s },
}`

// scene is a run on the plain.
type scene struct {
	catalog, ground, blue, red, redPlan, orders string
	atNight                                     bool
	minutes                                     time.Duration
	seed                                        int64
	meddle                                      func(*exercise)
}

func (s scene) mission() string {
	hour := "12:00"
	if s.atNight {
		hour = "00:30"
	}
	return s.catalog + "\n" + fmt.Sprintf(onThePlain, s.ground, hour, s.blue, s.red, s.redPlan)
}

func (s scene) play(t *testing.T) played {
	t.Helper()
	t.Parallel()
	return s.playAgain(t)
}

// playAgain is play for a test that has already made a run.
func (s scene) playAgain(t *testing.T) played {
	t.Helper()
	d := drill{mission: s.mission(), orders: s.orders, until: s.minutes * time.Minute, seed: s.seed, meddle: s.meddle}
	return d.play(t)
}

// fell counts a side's people who were hit.
func (p played) fell(side event.Side) (count int) {
	for _, person := range p.Facts().People {
		last := p.pose(person.Entity, p.Recording().End())
		if person.Side == side && person.Platform() == nil && last.Health != event.Fit {
			count++
		}
	}
	return count
}

// eventsOf lists the events with a sort of body, for a test that needs their times.
func eventsOf[T event.Body](p played) (all []event.Event) {
	for _, e := range p.Recording().Events() {
		if _, ok := e.Body.(T); ok {
			all = append(all, e)
		}
	}
	return all
}

// wound has the first of a unit whose weapon matches be wounded at a time.
func wound(at event.Tick, unit string, matches func(weapon string) bool) func(*exercise) {
	return func(e *exercise) {
		if e.now() != at {
			return
		}
		for _, id := range e.roster.Find(event.Blue, unit).People() {
			if man := e.world.Entity(id); matches(man.Arms.Weapon.Name) {
				e.world.Strike(man, false, event.First)
				return
			}
		}
	}
}

func TestEveryShippedUnitTypeCanBeRaisedAndMoved(t *testing.T) {
	types := []string{
		"rifle platoon", "mechanised platoon", "weapons squad", "mortar section", "engineer squad", "scout team",
		"medical team", "tank platoon", "company headquarters",
	}
	s := scene{minutes: 9}
	for i, name := range types {
		s.blue += fmt.Sprintf(`unit "Unit %d" { type = %q, at = { %d, 100 } }, `, i, name, 200+100*i)
		s.orders += fmt.Sprintf("0s,Unit %d,move to %d 550\n", i, 200+100*i)
	}
	p := s.play(t)

	for i, name := range types {
		at := p.last(fmt.Sprint("Unit ", i)).Flat()
		assert.Less(t, at.Dist(geom.V(float64(200+100*i), 550)), 80.0, "%s\n%s", name, p.radio())
	}
}

func TestAnotherManTakesOverAFallenGunnersWeapon(t *testing.T) {
	isGun := func(weapon string) bool { return weapon == "medium machine gun" }
	p := scene{
		blue:    `unit "Guns" { type = "gun team", at = "Start" }`,
		orders:  "0s,Guns,suppress Middle\n",
		meddle:  wound(30*event.Second, "Guns", isGun),
		minutes: 2,
	}.play(t)

	taken := bodies[*event.Takeover](p)
	require.Len(t, taken, 1)
	assert.True(t, slices.ContainsFunc(bodies[*event.Fire](p), func(f *event.Fire) bool {
		return f.Shooter == taken[0].Entity && isGun(f.Weapon)
	}))
}
