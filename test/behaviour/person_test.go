package behaviour

import (
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/game/fog"
	"hotwash/game/sim"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
	"hotwash/internal/recording"
	"hotwash/internal/testkit"
)

// trainee plays an exercise in first person, a frame at a time.
type trainee struct {
	*exercise
	t     *testing.T
	me    *world.Entity
	hands event.Controls
	out   bytes.Buffer
}

func inPerson(t *testing.T, mission string, run game.Run) *trainee {
	b, err := game.Brief(game.Setup{Mission: mission, Seed: 1})
	require.NoError(t, err)
	p := &trainee{t: t}
	run.Record = func() (io.Writer, error) { return &p.out, nil }
	p.exercise = prepare(t, b, run)
	p.me = p.world.Entity(p.roster.Trainee())
	p.wait(1)
	return p
}

// house is room-clearing with nobody in the house but those given, and no orders for Alpha.
func house(t *testing.T, occupants string) *trainee {
	source, err := os.ReadFile("../../missions/shipped/room-clearing.lua")
	require.NoError(t, err)
	text := string(source)
	text, _, _ = strings.Cut(text, "  red = {")
	text += occupants + "}"
	return inPerson(t, testkit.File(t, "house.lua", text), game.Run{})
}

func (p *trainee) wait(frames int) {
	for ; frames > 0 && !p.Over(); frames-- {
		p.Step()
	}
}

func (p *trainee) hold(c event.Controls, frames int) {
	p.State.Schedule(sim.Timed{Input: sim.Controls(c)})
	p.hands.Act = ""
	p.hands = c
	p.wait(frames)
}

func (p *trainee) do(act event.Act, headingDeg, pitchDeg float64, frames int) {
	p.hold(event.Controls{HeadingDeg: headingDeg, PitchDeg: pitchDeg, Act: act}, frames)
}

// walk heads for a point for at most half a minute, and reports whether he got there.
func (p *trainee) walk(x, y float64) bool {
	for i := 0; i < 300 && !p.me.Pos.Within(geom.V(x, y), 0.2); i++ {
		p.hold(event.Controls{Ahead: 1, HeadingDeg: p.me.Pos.Toward(geom.V(x, y)).Heading()}, 1)
	}
	p.hold(event.Controls{HeadingDeg: p.hands.HeadingDeg}, 1)
	return p.me.Pos.Within(geom.V(x, y), 0.2)
}

func (p *trainee) finish() played {
	if !p.Over() {
		p.State.Stop("the commander ended the mission")
		p.Step()
	}
	_, err := p.Recorder.Close()
	require.NoError(p.t, err)
	r, err := recording.Read(p.out.Bytes())
	require.NoError(p.t, err)
	return played{explain.Of(r), p.t}
}

func TestTheTraineeOpensADoorClimbsTheStairsAndTheRunReplays(t *testing.T) {
	t.Parallel()
	p := house(t, "")
	require.True(t, p.walk(80, 52))
	assert.False(t, p.walk(80, 63), "the door is shut")
	p.do(event.Use, 0, 0, 1)
	require.True(t, p.walk(80, 63))
	assert.Equal(t, "the hall", p.me.Room.Name)
	require.True(t, p.walk(80, 67))
	assert.InDelta(t, 1.6, p.me.Z, 0.3, "he can stop on the stairs")
	require.True(t, p.walk(80, 64), "and come down again")
	require.True(t, p.walk(80, 69.8))
	assert.Equal(t, "the landing", p.me.Room.Name)
	o, err := p.State.Rules().Plans[event.Blue].Vocabulary.Address("Alpha", "move to Cottage")
	require.NoError(t, err)
	p.Step(sim.Order{Side: event.Blue, Addressed: o, Source: event.FromFrago})
	p.wait(100)
	assert.Equal(t, "the landing", p.me.Room.Name, "his team goes without him")
	p.do(event.LetGo, 0, 0, 200)
	assert.NotEqual(t, 3.0, p.me.Z, "and he follows once he is let go")

	run := p.finish()
	run.checkInvariants()
	assert.Contains(t, run.ask(p.me.Name, 20*event.Second, "why"), "The trainee has my controls")
	w := run.whatIf()
	assert.Equal(t, run.Recording().Digest(), run.rerun(w, 0).Recording().Digest())
	w.Until = new(50 * time.Second)
	require.NoError(t, w.Add(20*time.Second, "Alpha", "move to Store"))
	assert.Equal(t,
		run.pose(p.me.ID, 45*event.Second),
		run.rerun(w, 0).pose(p.me.ID, 45*event.Second),
		"a what-if keeps his own steps",
	)
}

func TestEachStanceHasItsPace(t *testing.T) {
	t.Parallel()
	p := house(t, "")
	require.True(t, p.walk(90, 42))
	cases := map[float64]event.Controls{
		1.4: {},
		3.5: {Run: true},
		0.9: {Stance: event.Kneeling, Run: true},
		0.4: {Stance: event.Prone},
	}
	for mps, c := range cases {
		from := p.me.Pos
		c.Right = 1
		p.hold(c, 20)
		assert.InDelta(t, 2*mps, p.me.Pos.X-from.X, 0.01)
	}
	p.do(event.Jump, 0, 0, 3)
	assert.InDelta(t, 0.4, p.me.Z, 0.06)
	p.wait(5)
	assert.Zero(t, p.me.Z)
}

func TestHisRoundsGoWhereHePointsAndAGrenadeThroughTheDoor(t *testing.T) {
	t.Parallel()
	p := house(
		t,
		`red = { cell "Man" { at = { 100, 42 }, size = 1 }, weapons = "hold" }, values = { ["rifle.accuracy"] = 0.01 },`,
	)
	him := p.world.Entity(p.roster.Find(event.Red, "Man").People()[0])
	for _, friend := range p.world.Entities()[:3] {
		friend.Arms.Ammo = 0
	}
	him.Arms.Ammo = 0
	require.True(t, p.walk(90, 42))
	toward := p.me.Pos.Toward(him.Pos.Vec).Heading()
	p.do(event.FireOnce, toward, -7, 5)
	p.do(event.FireOnce, toward+20, -7, 5)
	require.True(t, p.walk(80, 48) && p.walk(80, 59.8))
	p.do(event.Use, 0, 0, 1)
	p.do(event.ThrowGrenade, 0, -20, 35)

	run := p.finish()
	shots := run.Facts().Person(p.me.ID).Shots
	require.Len(t, shots, 2)
	assert.Equal(t, him.ID, shots[0].Body.(*event.Fire).Target)
	assert.Zero(t, shots[1].Body.(*event.Fire).Target)
	assert.InDelta(t,
		1.6/0.1219,
		shots[1].Body.(*event.Fire).Range,
		0.4,
		"a line 7° down from his eye meets the ground",
	)
	burst := bodies[*event.Detonation](run)
	require.Len(t, burst, 1)
	assert.InDelta(t, 59.8+1.6/0.364, burst[0].At.Y, 0.4)
}

func TestAShutDoorHidesHimAndHisDeathEndsTheMission(t *testing.T) {
	t.Parallel()
	p := house(
		t,
		`red = { cell "Men" { at = "House", size = 12 }, weapons = "free" }, values = { ["fighter.skill"] = 2, ["soldier.armour"] = 0, ["hit.kills"] = 1 },`,
	)
	own := fog.NewEyes(p.world, p.me.ID)
	inView := func() int {
		seen, _ := own.Filter(&event.Frame{Poses: p.world.Frame(nil).Poses}, nil)
		return len(seen.Poses) - 4
	}
	require.True(t, p.walk(80, 52) && p.walk(80, 59.8))
	p.wait(50)
	assert.Zero(t, inView())
	assert.Equal(t, event.Fit, p.me.Health)
	p.do(event.Use, 0, 0, 1)
	assert.Positive(t, inView())
	p.wait(600)
	assert.Equal(t, "the trainee was killed", p.finish().Summary().Reason)
}

func TestTheCommanderBoardsRidesAndGetsOff(t *testing.T) {
	t.Parallel()
	mission := testkit.File(
		t,
		"m.lua",
		testkit.Airfield(
			`blue = { commander { at = { 200, 240 } }, vehicle "Truck" { at = { 200, 260 }, facing = 90 } },`,
		),
	)
	p := inPerson(t, mission, game.Run{Orders: testkit.File(t, "o.csv", "Time,Unit,Order\n30s,Truck,drive to 300 260")})
	truck := p.world.Vehicles[0]
	require.True(t, p.walk(truck.Pos.X+1, truck.Pos.Y-3))
	p.do(event.Use, 0, 0, 30)
	require.Equal(t, truck, p.me.Carrier)
	p.wait(600)
	p.do(event.Use, 180, 0, 30)
	require.Nil(t, p.me.Carrier)
	assert.True(t, p.me.Pos.Within(geom.V(300, 260), 15))
	assert.True(t, p.walk(p.me.Pos.X, p.me.Pos.Y-10))
	p.finish().checkInvariants()
}

func TestBinocularsReportWhatTheNakedEyeWouldMiss(t *testing.T) {
	t.Parallel()
	for _, binoculars := range []bool{false, true} {
		p := inPerson(t, testkit.File(t, "m.lua", `mission "M" { map = map "Flat" { size = { 500, 100 } },
			blue = { commander { at = { 20, 50 } } }, red = { cell "Far" { at = { 400, 50 }, size = 1 }, weapons = "hold" } }`), game.Run{})
		p.hold(event.Controls{HeadingDeg: 90, Binoculars: binoculars}, 80)
		assert.Equal(t, binoculars, len(p.finish().Recording().FrameAt(event.Latest).Blips) > 0)
	}
}

func TestNoControlsTakeHimThroughAWall(t *testing.T) {
	long(t)
	for seed := range uint64(6) {
		p := house(t, `civilians = { crowd "Family" { at = "House", size = 3 } },`)
		r := rand.New(rand.NewPCG(seed, 4))
		require.True(t, p.walk(80, 52) && p.walk(80, 59.8))
		p.do(event.Use, 0, 0, 1)
		require.True(t, p.walk(80, 62))
		for range 300 {
			p.hold(event.Controls{
				Ahead:      min(1, r.IntN(6)-1),
				Right:      r.IntN(3) - 1,
				HeadingDeg: float64(45*r.IntN(8)) + 10*r.NormFloat64(),
				Run:        r.IntN(2) == 0,
				Stance:     event.Stance(r.IntN(9) / 4),
				Act:        []event.Act{"", "", event.Use, event.Use, event.Jump, event.LetGo}[r.IntN(6)],
			}, 1+r.IntN(20))
		}
		p.finish().checkMovement()
	}
}

func TestRoomClearingCanBeWonWithNobodyAtTheControls(t *testing.T) {
	long(t)
	var s score
	for seed := range int64(20) {
		p := play(t, game.Setup{Mission: "room-clearing", Seed: seed + 1}, game.Run{Until: new(8 * time.Minute)})
		p.checkInvariants()
		s.add(p)
		assert.NotEmpty(t, p.Facts().Doors)
	}
	t.Log(s)
	assert.GreaterOrEqual(t, s.wins, 10)
}

func TestTheTraineeStopsToReloadWhenHisMagazineIsEmpty(t *testing.T) {
	t.Parallel()
	p := house(t, "")
	rifle := p.me.Arms.Weapon
	p.hold(event.Controls{Trigger: true, HeadingDeg: 180, PitchDeg: -10}, 150)

	shots := p.finish().Facts().Person(p.me.ID).Shots
	magazine := int(rifle.Magazine)
	require.Greater(t, len(shots), magazine)
	assert.Less(t, shots[magazine-1].Tick-shots[magazine-2].Tick, event.Second)
	assert.InDelta(t, rifle.ReloadS, (shots[magazine].Tick - shots[magazine-1].Tick).Seconds(), 0.5)
}
