package report

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"hotwash/game"
	"hotwash/internal/model/order"
	"hotwash/internal/testkit"
)

func briefed(t *testing.T) (*game.Briefing, order.Matrix) {
	b, err := game.Brief(game.Setup{
		Mission: testkit.File(t,
			"m.lua",
			testkit.Drill(`graphics = { checkpoint "Süd <b>" { at = { 90, 20 } } }, sample_plan = matrix {
		{ "Unit", "=1+1", "Two" }, { "Starts", "at H+00:00", "0:20" }, { "1st Platoon", "move to Süd <b>", "move to Flag" }, { "2nd Platoon", "", "move to 100.5 30" } }`),
		),
		Seed: 1,
	})
	require.NoError(t, err)
	m, err := b.Plan("sample")
	require.NoError(t, err)
	return b, m
}

func TestAPlanThatLibreOfficeSavedGivesTheSameRun(t *testing.T) {
	testkit.Program(t, "soffice")
	digest := func(plan string) string {
		b, _ := briefed(t)
		sum, err := b.Run(t.Context(), game.Run{Plan: plan, Until: new(time.Minute), Record: func() (io.Writer, error) {
			return io.Discard, nil
		}})
		require.NoError(t, err)
		return sum
	}
	b, m := briefed(t)
	folder := t.TempDir()
	want := digest("sample")
	assert.NotEqual(t, want, digest(testkit.File(t, "other.csv", "Unit,One\n1st Platoon,hold")))
	for _, ours := range []string{"a.xlsx", "b.csv"} {
		require.NoError(t, SavePlan(filepath.Join(folder, ours), false, b, m))
	}
	// With semicolons, in Windows-1252.
	for _, form := range []string{"xlsx", "csv:Text - txt - csv (StarCalc):59,34,1"} {
		out, err := exec.Command(
			"soffice",
			"-env:UserInstallation=file://"+folder+"/profile",
			"--headless",
			"--infilter=CSV:44,34,76,1,,0,false,true",
			"--convert-to",
			form,
			"--outdir",
			filepath.Join(folder, "saved"),
			filepath.Join(folder, "b.csv"),
		).CombinedOutput()
		require.NoError(t, err, string(out))
	}
	out, err := exec.Command(
		"soffice",
		"-env:UserInstallation=file://"+folder+"/profile",
		"--headless",
		"--convert-to",
		"xlsx",
		"--outdir",
		filepath.Join(folder, "saved"),
		filepath.Join(folder, "a.xlsx"),
	).CombinedOutput()
	require.NoError(t, err, string(out))
	for _, saved := range []string{"a.xlsx", "b.xlsx", "b.csv"} {
		assert.Equal(t, want, digest(filepath.Join(folder, "saved", saved)), saved)
	}
}

func TestAWorkbookHasListsAndNoFormulaAndItsMergedCellsAreRead(t *testing.T) {
	b, m := briefed(t)
	path := filepath.Join(t.TempDir(), "plan.xlsx")
	require.NoError(t, SavePlan(path, false, b, m))
	book, err := excelize.OpenFile(path)
	require.NoError(t, err)
	formula, err := book.GetCellFormula("Plan", "B1")
	require.NoError(t, err)
	assert.Empty(t, formula)
	lists, err := book.GetDataValidations("Plan")
	require.NoError(t, err)
	assert.Len(t, lists, 3)

	require.NoError(t,
		errors.Join(
			book.MergeCell("Plan", "B3", "B4"),
			book.InsertRows("Plan", 1, 2),
			book.SetCellStr("Plan", "A1", "Exercise plan"),
			book.Save(),
			book.Close(),
		),
	)
	read, err := b.Plan(path)
	require.NoError(t, err)
	assert.Equal(t, "=1+1", read.Phases[0].Name)
	assert.Equal(t, []string{"move to Süd <b>", "move to 100.5 30"}, read.Rows[1].Cells)
}

func TestThePageToPrintKeepsNamesAsText(t *testing.T) {
	b, m := briefed(t)
	path := filepath.Join(t.TempDir(), "plan.html")
	require.NoError(t, SavePlan(path, false, b, m))
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Contains(t, string(page), "move to Süd &lt;b&gt;")
	assert.Contains(t, string(page), "data:image/")
}
