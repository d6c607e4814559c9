package behaviour

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/game"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/sea"
	"hotwash/internal/testkit"
)

// afloat returns a mission on a sea with a coast 5 km to the east.
func afloat(state, fromDeg int, blue, fields string) string {
	return fmt.Sprintf(`mission "Afloat" {
  map = map "Sound" {
    size = { 6000, 6000 },
    water { { 0, 0 }, { 5000, 0 }, { 5000, 6000 }, { 0, 6000 }, sea = true },
    trees { { 5100, 400 }, { 5990, 400 }, { 5990, 1400 }, { 5100, 1400 } },
    point "Wood" { 5550, 900 },
  },
  time_limit = "2:00:00",
  sea = { state = %d, waves_from = %d },
  blue = { ship "Resolute" { type = "frigate", at = { 3000, 1000 }, knots = 10 }, %s },
  %s
}`, state, fromDeg, blue, fields)
}

func (p played) ship(berth int, at event.Tick) event.ShipPose {
	return p.Recording().FrameAt(at).Ships[berth]
}

func (p played) actions(name string) (times map[string][]event.Tick) {
	times = map[string][]event.Tick{}
	for _, who := range p.who(name).People() {
		for _, e := range who.Decisions[event.TopicAction] {
			choice := e.Body.(*event.Decision).Choice
			times[choice] = append(times[choice], e.Tick)
		}
	}
	return times
}

func TestNothingThatStandsOnADeckSlides(t *testing.T) {
	t.Parallel()
	p := drill{
		mission: afloat(6, 300, `helicopter "Kestrel" { at = "Resolute" }, commander { at = "Resolute" }`, ""),
		until:   10 * time.Minute,
	}.play(t)
	soldier := p.who("Commander").People()[0].Entity
	helicopter := p.who("Kestrel").People()[0].Entity
	first := p.Recording().FrameAt(0)
	rolled := 0.0
	onDeck := func(f *event.Frame, id event.EntityID) geom.Vec3 {
		pose, _ := f.Pose(id)
		require.Equal(t, f.Ships[0].Entity, f.CarrierOf(pose))
		return f.Ships[0].Deck().ToLocal(pose.Metres())
	}
	for f := range p.Recording().Frames() {
		rolled = max(rolled, math.Abs(float64(f.Ships[0].Roll))/100)
		for _, id := range []event.EntityID{soldier, helicopter} {
			was, _ := first.Pose(id)
			now, _ := f.Pose(id)
			require.Equal(t, was.Aboard, now.Aboard)
			require.Less(t,
				onDeck(f, id).Dist(was.Aboard.Metres().Sub(geom.Berth(0).At(0))),
				0.01,
				"its place on the map is that place on her, to the centimetre that a frame holds",
			)
		}
	}
	assert.Greater(t, rolled, 10.0)
	assert.InDelta(t,
		10*geom.Knot*600,
		p.pose(soldier, 10*event.Minute).Flat().Dist(p.pose(soldier, 0).Flat()),
		30,
		"she carried him along",
	)
}

func TestPeopleSlowDownAndStumbleOnALivelyDeckAndSaySo(t *testing.T) {
	t.Parallel()
	walk := func(state int) played {
		orders := "1:00,Ours,move to Resolute/Flight Deck then move to Resolute/Hangar then move to Resolute/Flight Deck then move to Resolute/Hangar\n"
		return drill{
			mission: afloat(state, 270, `squad "Ours" { at = "Resolute" }`, ""),
			orders:  orders,
			until:   8 * time.Minute,
		}.play(t)
	}
	took := func(p played) event.Tick {
		last := p.tasks("move")[len(p.tasks("move"))-1]
		require.Equal(t, event.Complete, last.State(event.Latest).Status)
		return last.Updates[len(last.Updates)-1].Tick - event.Minute
	}
	calm := walk(1)
	rough := walk(7)
	assert.Empty(t, calm.actions("Ours")["stumble"])
	assert.Empty(t, calm.actions("Ours")["tread carefully"])
	assert.Greater(t, took(rough), took(calm)*5/4)
	require.NotEmpty(t, rough.actions("Ours")["tread carefully"])
	for _, who := range rough.who("Ours").People() {
		if stumbles := rough.actions(who.Name)["stumble"]; stumbles != nil {
			assert.Regexp(t, `stumbling.*tip.*\d+%`, rough.ask(who.Name, stumbles[0], "Why did you stumble?"))
			return
		}
	}
	t.Fatal("nobody stumbled")
}

func TestNoRecoveryIsOutsideItsLimitsAndTheWaitGrowsWithTheSea(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	const each = 25

	var head, one, two string
	for n := range each {
		head += fmt.Sprint(",P", n)
		one += []string{",land at Resolute", ","}[n%2]
		two += []string{",", ",land at Resolute"}[n%2]
	}
	plan := "Unit" + head + "\nKestrel 1" + one + "\nKestrel 2" + two + "\n"
	landings, before := 0, -1.0
	for _, state := range []int{3, 4, 5, 6} {
		waited := 0.0
		limits := event.DeckLimits{RollDeg: 3, PitchDeg: 1.5, RiseMps: 1, WindKnots: 60}
		for seed := range int64(2) {
			flight := `helicopter "Kestrel 1" { over = "Resolute", deck_limits = L }, helicopter "Kestrel 2" { over = "Resolute", deck_limits = L }`
			mission := "local L = { roll = 3, pitch = 1.5, velocity = 1, wind = 60 }\n" +
				afloat(
					state,
					335,
					flight,
					fmt.Sprintf(
						`time_limit = "5:00:00", objectives = { objective "Land" { unit = "Resolute", recoveries = %d } }`,
						each,
					),
				)
			p := drill{mission: mission, plan: plan, seed: seed}.play(t)
			require.GreaterOrEqual(t, len(p.Facts().Recoveries), each, "state %d", state)
			for _, e := range p.Facts().Recoveries[:each] {
				r := e.Body.(*event.Recovery)
				deck := p.ship(0, e.Tick)
				within := math.Abs(float64(deck.Roll)) <= 100*limits.RollDeg &&
					math.Abs(float64(deck.Pitch)) <= 100*limits.PitchDeg &&
					math.Abs(float64(deck.Rise)) <= 100*limits.RiseMps
				assert.True(t, within || r.Emergency, "state %d at %s: %+v", state, e.Tick, deck)
				landings++
				waited += r.WaitedS / (2 * each)
			}
		}
		t.Logf("sea state %d: a mean wait of %.1f s", state, waited)
		assert.Greater(t, waited, before)
		before = waited
	}
	assert.Equal(t, 200, landings)
}

func TestAPilotWaitsOutARoughDeckUntilHisFuelMakesItAnEmergency(t *testing.T) {
	t.Parallel()
	flight := `helicopter "Kestrel" { over = "Resolute", fuel = "9:00", deck_limits = { roll = 0.5, pitch = 9, velocity = 9, wind = 90 } }`
	p := drill{
		mission: afloat(6, 270, flight, ""),
		orders:  "0:00,Kestrel,land at Resolute\n",
		until:   7 * time.Minute,
	}.play(t)
	assert.Regexp(t,
		`rolling too much \(a peak roll of [\d.]+°; the threshold is 0.5°\)`,
		p.ask("Kestrel", 4*event.Minute, "Why didn't you land?"),
	)
	require.Len(t, p.Facts().Recoveries, 1)
	assert.True(t, bodies[*event.Recovery](p)[0].Emergency)
	assert.Greater(t, p.Facts().Recoveries[0].Tick, 5*event.Minute)
	assert.Contains(t, p.radio(), "Emergency:")
	assert.Contains(t, p.ask("Kestrel", 7*event.Minute, "Why did you land?"), "my fuel is nearly gone")
}

func TestAnIdleHelicopterMakesForADeckThatIsClearedForItsEmergency(t *testing.T) {
	t.Parallel()
	flight := `helicopter "Kestrel" { at = "Resolute", deck_limits = { roll = 0.2 } }, helicopter "Osprey" { over = { 2000, 1000 }, fuel = "8:00" }`
	p := drill{mission: afloat(5, 270, flight, ""), until: 9 * time.Minute}.play(t)
	assert.Contains(t, p.radio(), "of fuel left. Going in to land.")
	assert.NotEmpty(t, p.actions("Kestrel")["launch in an emergency"])
	assert.Len(t, p.Facts().Recoveries, 1)
	assert.Empty(t, bodies[*event.Damage](p))
}

func TestALandingOfficerWhoReadsTheDeckRightScoresInFull(t *testing.T) {
	t.Parallel()
	setup := game.Setup{Mission: "deck-landing", Seed: 1}
	until := 170 * time.Second
	truth := func(p played) []sea.Period {
		var readings []sea.Reading
		for f := range p.Recording().Frames() {
			readings = append(readings, sea.Read(f.Ships[0]))
		}
		return sea.CalmPeriods(readings, 0, *p.who("Kestrel 1").People()[0].Limits)
	}
	silent := play(t, setup, game.Run{Until: &until})
	assert.Empty(t, silent.Facts().Recoveries, "the pilot waits for a call")
	assert.Contains(t,
		silent.ask("Kestrel 1", 170*event.Second, "Why didn't you land?"),
		"waiting for the landing officer's call",
	)

	orders := "Time,Unit,Order\n1s,,land now\n"
	called := false
	for _, calm := range truth(silent) {
		orders += fmt.Sprintf("%.1fs,,mark calm\n%.1fs,,mark rough\n", calm.From.Seconds(), calm.To.Seconds())
		at := max(calm.From, 80*event.Second)
		if !called && calm.To-at > 7*event.Second {
			orders += fmt.Sprintf("%.1fs,,land now\n", at.Seconds())
			called = true
		}
	}
	require.True(t, called)
	p := play(t, setup, game.Run{Until: &until, Orders: testkit.File(t, "calls.csv", orders)})
	assert.Contains(t, p.radio(), "No helicopter is over the deck.")
	score := p.Summary().AtSea.Officer
	assert.Equal(t, 1, score.Called)
	assert.Equal(t, len(truth(silent)), score.Found)
	assert.Zero(t, score.False)
	assert.Greater(t, score.Agreement, 0.98)
	assert.Less(t, score.Chance, 0.9)
}

func TestShipsObeyTheHelm(t *testing.T) {
	t.Parallel()
	const provider = `ship "Provider" { type = "supply", at = { 2000, 300 }, knots = 10 }`
	sail := func(t *testing.T, orders string) played {
		t.Parallel()
		return drill{mission: afloat(5, 270, provider, ""), orders: orders, until: 14 * time.Minute}.play(t)
	}
	end := 14 * event.Minute
	t.Run("steer", func(t *testing.T) {
		p := sail(t, "0:10,Resolute,steer 300 at 18 knots\n1:00,Provider,make 60 knots\n")
		assert.InDelta(t, 30000, p.ship(0, end).Heading, 300)
		assert.InDelta(t, 1800, p.ship(0, end).Speed, 50)
		assert.Contains(t, p.radio(), "that speed is outside what")
	})
	t.Run("the flying course is steadier than a beam sea", func(t *testing.T) {
		p := sail(t, "5:00,Resolute,come to flying course\n")
		roll := func(from event.Tick) (squares float64) {
			for at := from; at < from+5*event.Minute; at += event.Second {
				squares += math.Pow(float64(p.ship(0, at).Roll), 2)
			}
			return math.Sqrt(squares)
		}
		assert.Less(t, roll(9*event.Minute), roll(0)/2)
	})
	t.Run("keep station", func(t *testing.T) {
		p := sail(t, "0:00,Resolute,keep station on Provider 300 metres to port\n")
		assert.Less(t, p.ship(1, end).Deck().Level().ToLocal(p.ship(0, end).Flat()).Dist(geom.V(-300, 0)), 20.0)
	})
	t.Run("she is not run aground", func(t *testing.T) {
		p := sail(t, "0:00,Resolute,steer 090 at 20 knots\n")
		for f := range p.Recording().Frames() {
			bow := f.Ships[0].Deck().ToMap(geom.V(0, 62).At(0))
			require.True(t, bow.X < 4985 || bow.Y < -15, "at %s", f.Tick)
		}
		assert.NotEmpty(t, p.actions("Resolute")["keep off the shore"])
		assert.Contains(t, p.radio(), "to keep off the shore")
		cases := []string{"Why did you turn?", "why aren't you steering 90?", "Why did you change course?"}
		for _, question := range cases {
			assert.Contains(t,
				p.ask("Resolute", p.actions("Resolute")["keep off the shore"][0], question),
				"the shore is close ahead",
				question,
			)
		}
		assert.Regexp(t, `heading \d{3} at \d+ knots`, p.ask("Resolute", end, "What is your course and speed?"))
	})
	t.Run("she sails to where a ship is, not where it was", func(t *testing.T) {
		p := sail(t, "0:00,Resolute,sail to Provider\n")
		done := p.tasks("sail")[0].Updates.Last().Tick
		assert.Equal(t, event.Complete, p.tasks("sail")[0].State(end).Status)
		assert.InDelta(t, 400, p.ship(0, done).Flat().Dist(p.ship(1, done).Flat()), 30)
	})
}

func TestAShipThatTurnsAwayFromTheHighlineForcesABreakaway(t *testing.T) {
	t.Parallel()
	mission := afloat(3, 0, `ship "Provider" { type = "supply", at = { 2948, 1000 }, knots = 10 }`, "")
	p := drill{
		mission: mission,
		orders:  "0:00,Provider,replenish Resolute with 20 loads\n3:00,Resolute,steer 060 at 20 knots\n",
		until:   5 * time.Minute,
	}.play(t)
	assert.Len(t, p.Recording().FrameAt(3*event.Minute).Highlines, 1)
	assert.Positive(t, p.Summary().AtSea.Loads)
	assert.Contains(t, p.radio(), "Emergency breakaway.")
}

func TestATriggerRaisesTheSeaWithoutAJump(t *testing.T) {
	t.Parallel()
	rise := `triggers = { trigger { at = "1:00", run = function(game) game:sea { state = 6 } end } }`
	p := drill{mission: afloat(2, 270, "", rise), until: 8 * time.Minute}.play(t)
	require.Empty(t, p.Summary().Faults)
	var before, after, was int32
	for f := range p.Recording().Frames() {
		roll := f.Ships[0].Roll
		require.True(t, f.Tick == 0 || max(roll-was, was-roll) < 200, "at %s", f.Tick)
		was = roll
		if f.Tick < event.Minute {
			before = max(before, roll)
		}
		after = max(after, roll)
	}
	assert.Greater(t, after, 4*before)
}

func TestMenRopeDownWhereThereIsNoRoomToLand(t *testing.T) {
	t.Parallel()
	const flight = `helicopter "Kestrel" { at = "Resolute" }, squad "Ours" { at = "Resolute" }, ship "Marisol" { type = "merchant", at = { 2300, 1500 }, knots = 6 }`
	for _, goal := range []string{"Marisol", "Wood"} {
		p := drill{
			mission: afloat(3, 0, flight, ""),
			orders:  "0:00,Ours,lift to " + goal + " by Kestrel\n",
			until:   9 * time.Minute,
		}.play(t)
		assert.Len(t, p.actions("Ours")["slide down the rope"], 9, goal)
		assert.Equal(t, event.Complete, p.tasks("lift")[0].State(event.Latest).Status, goal)
		last := p.Recording().FrameAt(event.Latest)
		if goal == "Marisol" {
			assert.Equal(t, last.Ships[1].Entity, last.CarrierOf(p.last("Ours")))
		} else {
			assert.Less(t, p.last("Ours").Flat().Dist(geom.V(5550, 900)), 60.0)
		}
	}
}

func TestMistakesAtSeaNameTheirCause(t *testing.T) {
	t.Parallel()
	for blue, want := range map[string]string{
		`ship "B" { type = "frigat", at = { 100, 100 } }`:                            `"frigate"`,
		`ship "B" { at = { 5500, 100 } }`:                                            "not on water",
		`ship "B" { at = { 4990, 900 }, facing = 90 }`:                               "aground",
		`ship "B" { at = { 100, 100 }, rao = "none.csv" }`:                           "none.csv",
		`vehicle "Truck" { at = "Resolute" }`:                                        "no vehicle but a helicopter",
		`helicopter "A" { at = "Resolute" }, helicopter "B" { at = "Resolute" }`:     "one helicopter at a time",
		`helicopter "A" { at = "Resolute", deck_limits = { rol = 3 } }`:              `"roll"`,
		`ship "B" { type = "merchant", at = { 9, 9 } }, helicopter "A" { at = "B" }`: "no flight deck",
	} {
		_, err := game.Brief(game.Setup{Mission: testkit.File(t, "sea.lua", afloat(3, 0, blue, ""))})
		require.ErrorContains(t, err, want)
		assert.ErrorContains(t, err, "sea.lua:10")
	}
}

func TestTheSeaMissionsAreWonOnTheFirstSeedAndOnMost(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for _, mission := range []string{testkit.Shared(t, "examples/ship_to_shore.lua"), "boarding"} {
		first := play(t, game.Setup{Mission: mission, Seed: 1}, game.Run{})
		first.checkInvariants()
		wins := won(first)
		require.Equal(t, 1, wins, mission)
		for seed := int64(2); seed <= 10 && (wins < 7 || testing.Verbose()); seed++ {
			p := play(t, game.Setup{Mission: mission, Seed: seed}, game.Run{})
			wins += won(p)
			if mission == "boarding" {
				p.checkInvariants()
			}
		}
		assert.GreaterOrEqual(t, wins, 7, mission)
	}
}
