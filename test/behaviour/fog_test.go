package behaviour

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/game/fog"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

const night = `start = "2026-11-09 01:00",`

// firstSight returns the range at which blue first sees some men who walk toward it.
func firstSight(t *testing.T, sky, carries string) float64 {
	p := airfield(sky+`blue = { weapons = "hold", squad "Ours" { at = { 60, 450 }, carries = { `+carries+` } } },
		red = { weapons = "hold", cell "Walkers" { at = { 560, 450 }, size = 5 } },
		red_plan = matrix { { "Unit", "Go" }, { "Walkers", "move to 70 450 in line" } },`, "", 12).play(t)
	contacts := slices.DeleteFunc(bodies[*event.Contact](p), func(c *event.Contact) bool {
		return c.Side != event.Blue || c.Heard
	})
	require.NotEmpty(t, contacts)
	return contacts[0].Range
}

func TestNightAndWeatherShortenSightAndNightVisionRestoresSome(t *testing.T) {
	t.Parallel()
	day := firstSight(t, "", "")
	dark := firstSight(t, night, "")
	aided := firstSight(t, night, `"night vision"`)
	assert.Greater(t, day, 250.0)
	assert.Less(t, dark, 45.0)
	assert.True(t, aided > 130 && aided < day, aided)
	assert.Less(t, firstSight(t, `weather = { visibility = 100 },`, ""), 100.0)
}

func TestSmokeStopsAimedFireDriftsAndClears(t *testing.T) {
	t.Parallel()
	p := airfield(
		harmless+`weather = { wind_knots = 2, wind_from = 180 },
		blue = { weapons = "hold", cell "Ours" { at = { 200, 450 }, size = 3, carries = { "smoke" } }, mortars = { smoke = 4 } },
		red = { cell "Gunners" { at = { 300, 450 }, size = 3 } },
		values = { ["fighter.skill"] = 0, ["mortar.spread"] = 0, ["rifle.suppression"] = 0 },`,
		"30s,Ours,smoke 300 450",
		5,
	).play(t)
	aimed := func(from, to event.Tick) (n int) {
		for _, e := range p.Facts().Fire.Between(from, to) {
			if e.Body.(*event.Fire).Target != 0 {
				n++
			}
		}
		return n
	}
	laid := p.Facts().Detonations[0]
	assert.Positive(t, aimed(0, laid.Tick))
	assert.Zero(t, aimed(laid.Tick+10*event.Second, laid.Tick+100*event.Second))
	assert.Positive(t, aimed(laid.Tick+170*event.Second, event.Latest))
	later, _ := laid.Body.(*event.Detonation).Cloud(100 * event.Second)
	assert.InDelta(t, 462, later.Y, 1)
}

const outpost = `blue = { weapons = "hold", commander { at = { 30, 30 } }, squad "Post" { at = { 1100, 600 } } },
	red = { weapons = "hold", cell "Seen" { at = { 1100, 660 }, size = 4 } },`

func TestReportsAreLateInexactAndAge(t *testing.T) {
	t.Parallel()
	p := airfield(
		outpost+`values = { ["radio.delay"] = 10, ["radio.loss"] = 0, ["radio.range"] = 50000, ["radio.error"] = 0.2 },`,
		"",
		2,
	).play(t)
	events := p.Recording().Events()
	seen := events[slices.IndexFunc(events, func(e event.Event) bool {
		c, ok := e.Body.(*event.Contact)
		return ok && c.Side == event.Blue
	})]
	assert.Empty(t, p.Recording().FrameAt(seen.Tick+9*event.Second).Blips)
	assert.NotEmpty(t, p.Recording().FrameAt(seen.Tick+13*event.Second).Blips)
	end := p.Recording().FrameAt(p.Recording().End())
	for _, blip := range end.Blips {
		errorM := blip.Flat().Dist(p.pose(blip.Entity, end.Tick).Flat())
		assert.True(t, errorM > 0.1 && errorM < 0.2*80, errorM)
		assert.GreaterOrEqual(t, end.Tick-blip.Noticed, 10*event.Second)
	}
}

func TestADistantUnitsMessagesAreLostAndRepeated(t *testing.T) {
	t.Parallel()
	orders := "30s,Post,report\n1:00,Post,report\n1:30,Post,report\n2:00,Post,report\n"
	lost := func(values string) (tries int, p played) {
		p = airfield(outpost+values, orders, 5).play(t)
		for _, m := range bodies[*event.Radio](p) {
			tries += m.Lost
			assert.GreaterOrEqual(t, m.Delay, 5*float64(m.Lost))
		}
		return tries, p
	}
	near, _ := lost(`values = { ["radio.range"] = 50000, ["radio.loss"] = 0 },`)
	far, p := lost(`values = { ["radio.range"] = 1000 },`)
	assert.Zero(t, near)
	assert.Greater(t, far, 5)
	assert.Equal(t, 4, strings.Count(p.radio(), "Post: Sitrep"), "each gets through in the end")

	view := fog.NewViewpoint(event.Blue, &p.Recording().Brief)
	sent := event.Event{ID: 1, Tick: 30, Body: &event.Radio{Side: event.Blue, Delay: 7}}
	heard := view.Events(&event.Frame{Tick: 30}, []event.Event{sent})
	assert.Empty(t, heard)
	heard = view.Events(&event.Frame{Tick: 240}, nil)
	assert.Len(t, heard, 1, "the commander hears it when it arrives")
}

func TestFightersWithoutUniformsPassForCiviliansUntilTheyFire(t *testing.T) {
	t.Parallel()
	p := airfield(
		`blue = { commander { at = "Park" }, squad "Ours" { at = { 200, 450 } } },
		red = { weapons = "hold", cell "Locals" { at = { 240, 450 }, size = 4, uniform = false } },
		red_plan = matrix { { "Unit", "Rise" }, { "Starts", "at 2:00" }, { "Locals", "weapons tight" } },`,
		"",
		3,
	).play(t)
	blips := p.Recording().FrameAt(119 * event.Second).Blips
	require.Len(t, blips, 4)
	for _, b := range blips {
		assert.Equal(t, event.BlipCivilian, b.Kind)
	}
	first := p.Facts().Fire[0]
	assert.Greater(t, first.Tick, 2*event.Minute)
	assert.Equal(t, event.Red, p.Facts().Person(first.Body.(*event.Fire).Shooter).Side)
	assert.Positive(t, p.Summary().Sides["blue"].Shots)
}

func TestSupportingFireHitsFriendsWhomTheDarkHides(t *testing.T) {
	t.Parallel()
	ownFire := func(sky string) (n int) {
		p := airfield(
			sky+`blue = { weapons = "free", platoon "Base" { at = { 100, 450 } }, platoon "Others" { at = { 200, 450 } } },
			values = { ["aim.area"] = 1 },`,
			"1s,Base,support by fire 200 450 from 100 450",
			4,
		).play(t)
		n = len(p.Facts().Casualties)
		if n > 0 {
			hurt := p.Facts().Casualties[0]
			assert.Contains(t, p.radio(), "by our own fire")
			assert.Contains(t,
				p.ask(p.Facts().Person(hurt.Body.(*event.Casualty).Entity).Name, hurt.Tick+2, "why"),
				"from our own side",
			)
		}
		return n
	}
	assert.Zero(t, ownFire(""))
	assert.Positive(t, ownFire(night))
}

func TestARehearsalKnowsNothingOfTheTrueEnemy(t *testing.T) {
	t.Parallel()
	rehearse := func(red string) played {
		d := drill{
			fields: red + `opord = { enemy = { { at = "House", size = 3 }, { at = { 280, 20 }, type = "truck", does = "drive to Flag" } } },
			triggers = { trigger { at = "10s", run = function(game) game:order("Hidden", "hold") game:radio("Spy", "They are in the Hut") end } },
			sample_plan = matrix { { "Unit", "Go" }, { "1st Platoon", "clear House" } },`,
			until:     3 * time.Minute,
			rehearsal: true,
		}
		return d.play(t)
	}
	a := rehearse(`red = { cell "Hidden" { at = "Hut", size = 9 } },`)
	b := rehearse(`red = { cell "Hidden" { at = "Flag", size = 2 }, mortars = { bombs = 9 } },`)
	assert.Equal(t, a.Summary().Digest, b.Summary().Digest)
	assert.Equal(t, "Rehearsal: Drill", a.Summary().Mission)
	assert.Equal(t, 3, a.Summary().Sides["red"].Strength)
	assert.Greater(t, a.pose(a.Facts().Vehicles[0].Entity, 20*event.Second).Flat().Dist(geom.V(280, 20)), 30.0)
	assert.NotContains(t, a.radio(), "Hut\n")
	assert.Empty(t, a.Summary().Faults)
}
