package missioneditor

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/app/editor"
	"hotwash/internal/model/terrain"
	"hotwash/missions"
)

func TestEveryFeatureOfTheGroundHasAToolThatAddsIt(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	path := filepath.Join(t.TempDir(), "new.lua")
	require.NoError(t, editor.New(path, "New", "", false))
	doc, err := editor.Open(path)
	require.NoError(t, err)
	for _, tool := range toolbox {
		if folded[tool.group] == "" {
			continue
		}
		points := "{ 10, 200 }, { 90, 200 }, { 90, 280 }"
		if tool.corners == 0 {
			points = "{ 150, 200 }"
		}
		_, err := doc.Add(
			tool.list,
			strings.NewReplacer("POINTS", points, "NAME", `"`+tool.label+`"`).Replace(tool.lua),
		)
		require.NoError(t, err)
	}
	require.NoError(t, doc.Save())

	mission, err := missions.LoadDraft(path, 1, nil)
	require.NoError(t, err)
	var lines, patches []terrain.Feature
	for _, line := range mission.Scenario().Map.Lines {
		lines = append(lines, line.Feature)
	}
	for _, patch := range mission.Scenario().Map.Patches {
		patches = append(patches, patch.Feature)
	}
	assert.Equal(t, terrain.LineFeatures, lines)
	assert.Equal(t, terrain.PatchFeatures, patches)
	assert.Len(t, mission.Scenario().Map.Pits, 2)
	assert.Len(t, mission.Scenario().Map.Obstacles, 2)
}
