package web

import (
	"bytes"
	"io"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/game/experiment/coach"
	"hotwash/internal/recording"
	"hotwash/internal/testkit"
)

func reviewOf(t *testing.T, mission, orders string) *explain.Review {
	t.Helper()
	b, err := game.Brief(game.Setup{Mission: mission, Seed: 1})
	require.NoError(t, err)
	var out bytes.Buffer
	_, err = b.Run(t.Context(), game.Run{
		Orders: testkit.File(t, "orders.csv", "Time,Unit,Order\n"+orders), Until: new(time.Minute),
		Record: func() (io.Writer, error) { return &out, nil },
	})
	require.NoError(t, err)
	r, err := recording.Read(out.Bytes())
	require.NoError(t, err)
	return explain.Of(r)
}

func TestVehiclesCountAmongTheLossesAndNotAmongTheMen(t *testing.T) {
	const forces = `blue = {
		cell "Ours" { at = "Start", size = 5 }, vehicle "Lost" { at = "Flag" }, vehicle "Whole" { at = { 160, 160 } },
	},`
	r := reviewOf(t, testkit.File(t, "m.lua", testkit.Drill(forces)), "5s,Instructor,game:kill('Lost')")
	var written bytes.Buffer
	require.NoError(t, Write(&written, r, coach.Coaching{}, nil))

	assert.Contains(t, written.String(), "<td>1 of 2</td>")
	assert.Equal(t, 5, charts(r.Recording(), r.Facts())[0].Top)
}

func TestAShipIsDrawnWhereSheIsAtEachMoment(t *testing.T) {
	r := reviewOf(t, "deck-landing", "")
	ships := sample(r.Recording(), r.Facts()).Ships

	require.Len(t, ships, 1)
	first := ships[0].Track[0]
	last := ships[0].Track[len(ships[0].Track)-1]
	assert.NotEqual(t, first[:2], last[:2])
	assert.Empty(t, r.Recording().Map.WithoutShips().Ships)
}
