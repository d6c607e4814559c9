package elevation

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const small = "ncols 3\nnrows 3\nxllcenter 8\nyllcenter 50\ncellsize 0.01\nNODATA_value -9999\n30 30 30\n20 -9999 20\n10 10 10\n"

func TestTheFirstRowIsTheNorthAndAVoidIsFilledFromItsNeighbours(t *testing.T) {
	g, err := Read("s.asc", []byte(small))
	require.NoError(t, err)
	for lat, want := range map[float64]float64{50: 10, 50.005: 15, 50.01: 20, 50.02: 30} {
		assert.InDelta(t, 0, g.At(lat, 8.01).BeyondM, 0.001)
		assert.InDelta(t, want, g.At(lat, 8.01).HeightM, 0.01)
	}
	assert.True(t, g.At(50.01, 8.01).Filled)
	fromAMac, err := Read("s.asc", []byte(strings.ReplaceAll(small, "\n", "\r")))
	require.NoError(t, err)
	assert.Equal(t, g.At(50.005, 8.01), fromAMac.At(50.005, 8.01))
	assert.InDelta(t, 0.98*111_200, g.At(51, 8).BeyondM, 1000)
	_, err = Read("s.asc", []byte(strings.Replace(small, "10 10 10", "10 ten 10", 1)))
	assert.ErrorContains(t, err, "ten")
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(small))
	f.Add(make([]byte, 18))
	f.Add([]byte("II*\x00\x08\x00\x00\x00\x01\x00\x00\x01\x03\x00\x01\x00\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00"))
	f.Add([]byte("UHL10080000E0500000N003000300000U  000000000000" + "00020002" + strings.Repeat(" ", 3400)))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, name := range []string{"s.asc", "N50E008.hgt"} {
			if g, err := Read(name, data); err == nil {
				assert.False(t, math.IsNaN(g.At(50.01, 8.01).HeightM))
			}
		}
	})
}
