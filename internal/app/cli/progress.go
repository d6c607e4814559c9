package cli

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress reports the progress of long work: as a bar on a terminal, and otherwise as a line every few seconds.
// Nothing is shown for the first second.
func (a *app) progress(total int) (update func(done int, text string), finish func()) {
	const (
		quietFor  = time.Second
		lineEvery = 5 * time.Second
	)
	next := time.Now().Add(quietFor)
	var bar *progressbar.ProgressBar
	f, ok := a.log.(*os.File)
	if ok && term.IsTerminal(int(f.Fd())) {
		bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(f), progressbar.OptionSetPredictTime(false),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	}
	update = func(done int, text string) {
		switch {
		case time.Now().Before(next):
		case bar == nil:
			a.note("%s", text)
			next = time.Now().Add(lineEvery)
		default:
			bar.Describe(text)
			_ = bar.Set(done) // a bar that cannot be drawn is no reason to stop
		}
	}
	return update, func() {
		if bar != nil {
			_ = bar.Finish()
		}
	}
}
