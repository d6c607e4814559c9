package game

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/event"
	"hotwash/internal/fixture"
	"hotwash/internal/geom"
)

func TestAVehicleLeavesWithTheCasualtyThatWasPutAboard(t *testing.T) {
	t.Parallel()
	for kind, goes := range map[string]string{"helicopter": "fly", "vehicle": "drive"} {
		p := drill{
			mission: fixture.Airfield(fmt.Sprintf(`blue = {
				commander { at = "Park" }, squad "Rifles" { at = "Pad" }, %s "Ambulance" { at = { 190, 280 } },
			},`, kind)),
			orders: "1s,Instructor,game:wound('Rifles')\n5s,Rifles,evacuate casualties to Ambulance\n" +
				"3:00,Ambulance," + goes + " to Bridgehead",
			until: 8 * time.Minute,
		}.play(t)

		casualty := bodies[*event.Casualty](p)[0].Entity
		end := p.pose(casualty, p.Recording().End())
		assert.Less(t, end.Flat().Dist(geom.V(880, 560)), 60.0, kind)
	}
}

func TestThoseForWhomAPositionHasNoRoomTakePostsRoundIt(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: `blue = { commander { at = "Start" }, platoon "Crowd" { at = "Flag", squads = 5 } },`,
		orders: "0s,Crowd,defend Hut",
		until:  4 * time.Minute,
	}.play(t)

	require.True(t, p.tasks("defend")[0].State(p.Recording().End()).InPosition)
	for _, man := range p.who("Crowd").People() {
		at := p.pose(man.Entity, p.Recording().End()).Flat()
		assert.Less(t, at.Dist(geom.V(120, 40)), 35.0, man.Name)
	}
}

func TestAReserveAnswersACallFromItsOwnPlatoon(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: `blue = { commander { at = "Start" }, platoon "Ours" { at = { 170, 100 }, squads = 2 } },
			red = { platoon "Raiders" { at = { 280, 190 } } },
			red_plan = matrix { { "Unit", "Go" }, { "Raiders", "clear House" } },`,
		orders: "0s,Ours/1st Squad,defend House\n0s,Ours/2nd Squad,stand in reserve",
		until:  8 * time.Minute,
	}.play(t)

	assert.NotEmpty(t, p.tasks("reinforce"))
}
