package attempts

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/game"
	"hotwash/internal/format/table"
	"hotwash/internal/recording"
	"hotwash/internal/testkit"
)

func TestAFolderBecomesEachTraineesNumberedAttempts(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	folder := filepath.Dir(testkit.File(t, "broken.mcap", "not one"))
	mission := testkit.File(t,
		"m.lua",
		testkit.Drill(`objectives = { objective "There" { unit = "1st Platoon", reaches = "Flag" } }`),
	)
	for i, c := range [][2]string{{"Ines", "hold"}, {"=Bo", "hold"}, {"ines", "move to Flag"}} {
		b, err := game.Brief(game.Setup{Mission: mission, Trainee: c[0]})
		require.NoError(t, err)
		var out bytes.Buffer
		_, err = b.Run(t.Context(), game.Run{
			Plan: testkit.File(t, "p.csv", "Unit,A\n1st Platoon,"+c[1]),
			Record: func() (io.Writer, error) {
				return &out, nil
			},
		})
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".mcap")), out.Bytes(), 0o644))
	}
	before, err := os.ReadFile(filepath.Join(folder, "0.mcap"))
	require.NoError(t, err)
	first, err := recording.Read(before)
	require.NoError(t, err)
	first.Path = filepath.Join(folder, "0.mcap")
	_, err = recording.ChangeNotes(first.Owner(), func(n *recording.Notes) { n.Remark = "Never moved" })
	require.NoError(t, err)
	after, err := os.ReadFile(filepath.Join(folder, "0.mcap"))
	require.NoError(t, err)
	assert.Equal(t, before, after, "a note leaves the recording alone")

	for range 2 { // the second time from what was learnt
		all, faults := Read(t.Context(), folder, func(int, int) {})
		require.Len(t, all, 3)
		require.ErrorContains(t, errors.Join(faults...), "broken.mcap")
		series := all[0].Series(all)
		require.Len(t, series, 2)
		assert.Equal(t, []int{1, 1, 2}, []int{all[0].Number, all[1].Number, all[2].Number})
		assert.Equal(t, Difference{"Outcome", "failure", "success", 1}, Compare(series[0], series[1])[0])
		var csv strings.Builder
		require.NoError(t, table.Write(&csv, Rows(all)))
		assert.Contains(t, csv.String(), "Never moved")
		assert.Contains(t, csv.String(), "\n'=Bo,Drill,1,")
	}
}
