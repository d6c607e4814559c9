package menu

import (
	"context"

	"hotwash/internal/app/attempts"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/recording"
)

// progress is the attempts in the user's folder of recordings, which are read in the background.
type progress struct {
	all     []attempts.Attempt
	reading chan []attempts.Attempt
	cancel  context.CancelFunc
}

func (p *progress) read() {
	ctx, cancel := context.WithCancel(context.Background())
	p.cancel = cancel
	p.reading = make(chan []attempts.Attempt, 1)
	go func(into chan<- []attempts.Attempt) {
		all, _ := attempts.Read(ctx, recording.Folder("recordings"), func(int, int) {}) // the library lists the faults
		into <- all
	}(p.reading)
}

// poll takes the attempts if they have been read, and otherwise asks to be polled again.
func (p *progress) poll(f *widget.Frame) {
	select {
	case p.all = <-p.reading:
		p.reading = nil
	default:
		f.Watching = f.Watching || p.reading != nil
	}
}

// wait takes the attempts, however long they take to read.
func (p *progress) wait() {
	if p.reading != nil {
		p.all = <-p.reading
		p.reading = nil
	}
}

// stop ends the reading, and waits for it, so that what has been read is kept for next time.
func (p *progress) stop() {
	p.cancel()
	p.wait()
}
