package ui

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/internal/app/ui/screen/execute"
	"hotwash/internal/app/ui/screen/review"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
)

func stored(folder string) []string {
	paths, _ := filepath.Glob(filepath.Join(recording.Folder(folder), "*"))
	return paths
}

func TestQuestionsAreAskedLiveAndAWhatIfIsRerunReviewedAndCommanded(t *testing.T) {
	u := planning(t)
	u.press("Ctrl+L", "F5", "']]]")
	require.Eventually(t, func() bool {
		r, err := recording.Open(stored("recordings")[0])
		return err == nil && r.End() > 20*event.Second
	}, time.Minute, 50*time.Millisecond)
	live := u.screen.(*execute.Screen)
	u.press("F4", "'?why is 1st platoon moving", "Enter")
	assert.Contains(t, live.Answer().Answer, `order was "move to Flag"`)
	assert.Empty(t, live.Answer().Hindsight)
	u.press("'?what do the Guards know", "Enter")
	assert.NotEqual(t, "Guards", live.Answer().Unit, "the other side cannot be asked")

	u.press("Escape", "Ctrl+E", "Enter")
	require.IsType(t, &review.Screen{}, u.screen)
	u.press("'6", "Ctrl+S")
	assert.Len(t, stored("reports"), 1)
	u.press("'1", "Home", "'u2nd pl", "Enter", "F4", "'move to Yard", "Enter")
	original := u.screen
	for deadline := time.Now().Add(time.Minute); !u.frame.Focused("button:Review it"); u.press("Tab") {
		require.True(t, time.Now().Before(deadline), "the rerun does not finish")
	}
	u.press("Enter")
	require.NotSame(t, original, u.screen)
	u.press("End", "'u2nd pl", "Enter", "'w")
	assert.Contains(t, u.screen.(*review.Screen).Answer().Answer, `"move to Yard", given by the commander at 00:00`)
	require.Len(t, stored("recordings"), 2)
	for _, path := range stored("recordings") {
		_, err := explain.Open(path)
		require.NoError(t, err)
	}

	u.press("Home", "F4", "Ctrl+T")
	assert.IsType(t, &execute.Screen{}, u.screen)
}
