// Package browser opens the take-home page in Chromium.
package browser

import (
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/game/experiment/coach"
	"hotwash/internal/app/web"
	"hotwash/internal/recording"
	"hotwash/internal/testkit"
)

const mission = `mission "</title><script>document.title='run'</script>" {
  map = map "m" { size = { 300, 200 }, building "House" { at = { 220, 100 }, size = { 14, 11 } } },
  time_limit = "5:00",
  blue = { platoon "<script>document.title='run'</script>" { at = { 30, 60 }, squads = 2 } },
  red = { cell "<img src=x onerror=alert(1)>" { at = "House", size = 3 } },
  sample_plan = matrix { { "Unit", "</script>" }, { "<script>document.title='run'</script>", "clear House" } },
  objectives = { objective "<b>Win</b>" { cleared = "House" } },
}`

// probe reports what a reader would see: how much is drawn on the map at the start, and after a click on the last key
// event.
const probe = `<script>
const inked = () => pen.getImageData(0, 0, canvas.width, canvas.height).data.reduce((sum, v, i) => sum + (v > 0) * (i % 9973), 0);
const before = inked();
[...document.querySelectorAll("#keys a")].pop().click();
document.body.dataset.probe = [before > 0, inked() !== before, clock.textContent !== "H+00:00", document.scripts.length, document.images.length, document.images[0].naturalWidth > 0];
</script></body>`

func TestThePagePlaysInChromiumAndNamesStayText(t *testing.T) {
	chromium := testkit.Program(t, "chromium")
	b, err := game.Brief(game.Setup{Mission: testkit.File(t, "m.lua", mission), Seed: 1})
	require.NoError(t, err)
	var recorded, html bytes.Buffer
	_, err = b.Run(t.Context(), game.Run{Record: func() (io.Writer, error) { return &recorded, nil }})
	require.NoError(t, err)
	recording, err := recording.Read(recorded.Bytes())
	require.NoError(t, err)
	review := explain.Of(recording)
	found, err := review.Findings()
	require.NoError(t, err)
	require.NoError(t, web.Write(&html, review, coach.Coaching{Findings: found}, nil))
	assert.NotRegexp(t, `https?:|<link|<iframe`, html.String(), "it needs no network")

	path := testkit.File(t, "report.html", strings.Replace(html.String(), "</body>", probe, 1))
	open := func(flag string) string {
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
		defer cancel()
		// Chromium's helpers may still be writing when it exits, which would fail t.TempDir.
		profile, err := os.MkdirTemp("", "profile")
		require.NoError(t, err)
		defer func() { _ = os.RemoveAll(profile) }()
		out, err := exec.CommandContext(
			ctx,
			chromium,
			"--headless",
			"--disable-gpu",
			"--no-sandbox",
			"--disable-dev-shm-usage",
			"--disable-quic",
			"--no-first-run",
			"--disable-background-networking",
			"--disable-component-update",
			"--disable-sync",
			"--host-resolver-rules=MAP * ~NOTFOUND",
			"--user-data-dir="+profile,
			flag,
			"file://"+path,
		).Output()
		require.NoError(t, err)
		return string(out)
	}
	dom := open("--dump-dom")
	assert.Contains(t, dom, `data-probe="true,true,true,3,1,true"`)
	assert.Contains(t, dom, "<h1>&lt;/title&gt;&lt;script&gt;document.title='run'&lt;/script&gt;</h1>")
	assert.NotContains(t, dom, "<title>run</title>")
	assert.Contains(t, dom, "of &lt;img src=x onerror=alert(1)&gt; was")
	assert.Contains(t, dom, "&lt;b&gt;Win&lt;/b&gt;")

	printed := filepath.Join(t.TempDir(), "report.pdf")
	open("--print-to-pdf=" + printed)
	pdf, err := os.ReadFile(printed)
	require.NoError(t, err)
	assert.Regexp(t, `/Count [2-6]\b`, string(pdf), "it prints on a few pages")
}
