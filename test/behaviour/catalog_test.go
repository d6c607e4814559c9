package behaviour

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain/facts"
	"hotwash/game"
	"hotwash/internal/format/pdu"
	"hotwash/internal/interop/dis"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/render/audio"
	"hotwash/internal/render/meshes"
	"hotwash/internal/testkit"
)

// ownKinds is a mission with a weapon, a vehicle and a unit type that no Go code has heard of.
const ownKinds = `
weapon "heavy gun" {
  like = "machine gun",
  range = "0.6 km",
  sound = "cannon",
  dis = "2.8.225.2.7.0.0",
}

platform "gun truck" {
  like = "truck",
  nose = 5, tail = 5, seats = 0,
  gun = "heavy gun",
  dis = "1.1.225.7.9.0.0",
}

unit_type "gun team" {
  echelon = "team",
  people = {
    { rank = "Sgt", role = "gun commander", weapon = "rifle" },
    { role = "heavy gunner", weapon = "heavy gun", count = 2 },
  },
}

mission "Own kinds" {
  map = map "Plain" { size = { 400, 200 } },
  time_limit = "3:00",
  blue = { weapons = "free", unit "Guns" { type = "gun team", at = { 100, 90 } } },
  red = { weapons = "free", vehicle "Technical" { type = "gun truck", at = { 220, 100 } }, cell "Escort" { at = { 220, 130 }, size = 3 } },
}`

func playOwnKinds(t *testing.T, mission string) played {
	return drill{mission: mission, until: time.Minute}.play(t)
}

func TestAMissionsOwnKindsAreRecordedAndExplained(t *testing.T) {
	t.Parallel()
	p := playOwnKinds(t, ownKinds)
	assert.InDelta(t, 600, p.Recording().Catalog.Weapon("heavy gun").RangeM, 0, "the recording carries its catalog")

	var roles, weapons []string
	for _, man := range p.who("Guns").People() {
		roles = append(roles, man.Role)
		weapons = append(weapons, man.Weapon)
	}
	assert.Equal(t, []string{"gun commander", "heavy gunner", "heavy gunner"}, roles)
	assert.Equal(t, []string{"rifle", "heavy gun", "heavy gun"}, weapons)

	truck := p.who("Technical").People()[0]
	assert.Equal(t, "gun truck", truck.Platform().Name)
	require.NotEmpty(t, truck.Shots)
	assert.Equal(t, "heavy gun", truck.Shots[0].Body.(*event.Fire).Weapon)

	assert.Contains(t, p.ask("Guns", event.Second, "how much ammunition do you have?"), "eavy guns")
	assert.Contains(t, p.radio(), "gun truck")
	assert.Equal(t,
		p.Recording().Digest(),
		p.rerun(p.whatIf(), 0).Recording().Digest(),
		"a what-if has the same catalog",
	)
}

func TestAMissionsOwnVehicleIsDrawnAtItsOwnSize(t *testing.T) {
	t.Parallel()
	c := playOwnKinds(t, ownKinds).Recording().Catalog
	usual := meshes.NewVehicle(c.Platform("truck"), event.Red).Hull.Size()
	own := meshes.NewVehicle(c.Platform("gun truck"), event.Red).Hull.Size()
	assert.InDelta(t, 10.0/7, own.Y/usual.Y, 0.01)
	assert.InDelta(t, usual.X, own.X, 0.01)
}

func TestAMissionsOwnWeaponIsHeardWithItsOwnSound(t *testing.T) {
	t.Parallel()
	firstShot := func(mission string) []byte {
		p := playOwnKinds(t, mission)
		truck := p.who("Technical").People()[0]
		shot := truck.Shots[0]
		ears := audio.Ears{At: shot.Body.(*event.Fire).From.Vec3}
		mixer := &audio.Mixer{}
		mixer.SetVolume(1)
		mixer.Hear(
			p.Facts(),
			shot.Tick-1,
			&event.Frame{Tick: shot.Tick},
			ears,
		)
		samples := make([]byte, 1<<16)
		_, err := mixer.Read(samples)
		require.NoError(t, err)
		return samples
	}
	own := firstShot(ownKinds)
	inherited := firstShot(strings.Replace(ownKinds, `sound = "cannon",`, "", 1))
	assert.False(t, bytes.Equal(own, make([]byte, len(own))), "it is not silent")
	assert.False(t, bytes.Equal(own, inherited), "it is not the machine gun's")
}

func TestAMissionsOwnKindsAreSentByDIS(t *testing.T) {
	t.Parallel()
	r := playOwnKinds(t, ownKinds).Recording()
	entities, rounds := map[pdu.Type]bool{}, map[pdu.Type]bool{}
	for _, pdus := range dis.Playback(dis.UsualStation(r.Catalog), r) {
		for _, sent := range pdus {
			switch body := sent.Body.(type) {
			case *pdu.EntityState:
				entities[body.Type] = true
			case *pdu.Fire:
				rounds[body.Munition.Type] = true
			}
		}
	}
	assert.Contains(t, entities, pdu.Type{Kind: 1, Domain: 1, Country: 225, Category: 7, Subcategory: 9})
	assert.Contains(t, rounds, pdu.Type{Kind: 2, Domain: 8, Country: 225, Category: 2, Subcategory: 7})
}

func TestAClassmatesPapersCarryTheCatalog(t *testing.T) {
	t.Parallel()
	b, err := game.Brief(game.Setup{Mission: testkit.File(t, "m.lua", ownKinds), Seed: 1})
	require.NoError(t, err)
	var sent bytes.Buffer
	require.NoError(t, json.NewEncoder(&sent).Encode(b.Papers(event.Blue)))
	var papers scenario.Papers
	require.NoError(t, json.NewDecoder(&sent).Decode(&papers))

	theirs, err := game.BriefFrom(papers, game.Setup{})
	require.NoError(t, err)
	assert.Equal(t, 3, theirs.Scenario().People(theirs.Scenario().Forces[0]))
}

func TestAValueChangesAnEntryOfTheCatalogForOneMissionOnly(t *testing.T) {
	t.Parallel()
	rounds := func(fields string) int {
		stock, _ := facts.StockOf(drill{fields: fields, until: time.Second}.play(t).who("Commander").People(), false, 0)
		return stock.Issued
	}
	assert.Equal(t, 90, rounds(`values = { ["rifle.rounds"] = 90 },`))
	assert.Equal(t, 210, rounds(""))
}
