// Package disgateway joins a run to other simulators, by DIS over UDP.
package disgateway

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"hotwash/internal/base/mgrs"
	"hotwash/internal/format/pdu"
	"hotwash/internal/interop/dis"
	"hotwash/internal/model/event"
)

const (
	// maxWaiting limits the PDUs that can wait for the next frame.
	maxWaiting = 2000
	// With no frame for this long, the run counts as paused.
	pausedAfter = 1500 * time.Millisecond
	// A pause that another simulator asked for ends if that simulator is silent for silentFor. It also ends if that
	// simulator still sends unfrozen entities once movingAfter has passed.
	silentFor   = 12 * time.Second
	movingAfter = 3 * time.Second
)

// Gateway connects one run to a DIS exercise. It implements game.Peer.
type Gateway struct {
	socket *Socket
	stop   context.CancelFunc
	work   sync.WaitGroup

	mu      sync.Mutex
	teller  *dis.Teller
	tracker *dis.Tracker
	waiting []pdu.PDU
	traded  time.Time
	paused  bool
	// freezer is the simulator that asked for the present pause, at frozenAt, or nil. heard gives the time at which
	// each simulator last sent an entity's state.
	freezer  *pdu.ID
	frozenAt time.Time
	heard    map[pdu.ID]time.Time
	// ended is closed once another simulator has said that the exercise is over.
	ended chan struct{}
}

// Open starts to listen on a socket, which it then owns. Place must be called before the run begins.
func Open(socket *Socket, station dis.Station) *Gateway {
	ctx, stop := context.WithCancel(context.Background())
	g := &Gateway{
		socket:  socket,
		stop:    stop,
		teller:  dis.NewTeller(station, mgrs.Grid{}),
		tracker: dis.NewTracker(station, mgrs.Grid{}),
		heard:   map[pdu.ID]time.Time{},
		ended:   make(chan struct{}),
	}
	g.work.Go(func() { socket.receive(g.hear) })
	g.work.Go(func() { g.keepAlive(ctx) })
	return g
}

// Place says where on the Earth the run's map is.
func (g *Gateway) Place(grid mgrs.Grid) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.teller.Grid = grid
	g.tracker.Grid = grid
}

// FirstPlace waits until another simulator sends an entity's state, and returns where that entity is.
func (g *Gateway) FirstPlace(ctx context.Context) (pdu.Place, error) {
	for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		g.mu.Lock()
		places := placesOf(g.waiting)
		if len(places) == 0 {
			g.waiting = nil
		}
		g.mu.Unlock()
		if len(places) > 0 {
			return places[0].Place, nil
		}
	}
	return pdu.Place{}, errors.New("no entity was heard of")
}

func (g *Gateway) hear(datagram []byte) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, p := range g.tracker.Sift(datagram) {
		from := dis.Sender(p)
		switch b := p.Body.(type) {
		case *pdu.StartResume:
			g.freezer = nil
		case *pdu.StopFreeze:
			g.hearStop(b)
		case *pdu.EntityState:
			if len(g.heard) < maxWaiting {
				g.heard[from] = time.Now()
			}
			if g.freezer != nil && from == *g.freezer && !dis.Frozen(b) && time.Since(g.frozenAt) > movingAfter {
				g.freezer = nil // its Start/Resume PDU must have been lost
			}
			if g.paused || g.freezer != nil { // nothing drains the queue in a pause, so keep only the latest state
				g.waiting = slices.DeleteFunc(g.waiting, func(o pdu.PDU) bool {
					s, isState := o.Body.(*pdu.EntityState)
					return isState && s.Entity == b.Entity
				})
			}
		}
		if len(g.waiting) < maxWaiting {
			g.waiting = append(g.waiting, p)
		} else {
			g.tracker.Dropped++
		}
	}
}

func (g *Gateway) hearStop(s *pdu.StopFreeze) {
	fits := func(theirs, ours uint16) bool { return theirs == ours || theirs == pdu.All.Site }
	switch {
	case !fits(s.To.Site, g.teller.Site) || !fits(s.To.Application, g.teller.Application):
	case s.Reason != pdu.Termination:
		g.freezer = new(s.From.Sender())
		g.frozenAt = time.Now()
	case !g.traded.IsZero():
		select {
		case <-g.ended:
		default:
			close(g.ended)
		}
		g.freezer = nil
	}
}

// Ended returns a channel that is closed once another simulator has said that the exercise is over.
func (g *Gateway) Ended() <-chan struct{} { return g.ended }

// Trade implements game.Peer.
func (g *Gateway) Trade(frame *event.Frame, events []event.Event) []event.Outside {
	g.mu.Lock()
	defer g.mu.Unlock()
	if frame.Tick == 0 && !g.traded.IsZero() { // the mission is being tried again
		const gone = true
		g.socket.Send(g.teller.Hold(gone))
		counts := g.tracker.Counts
		g.teller = dis.NewTeller(g.teller.Station, g.teller.Grid)
		g.tracker = dis.NewTracker(g.tracker.Station, g.tracker.Grid)
		g.tracker.Counts = counts
	}
	if g.paused {
		g.socket.Send(g.teller.Resume())
	}
	g.socket.Send(g.teller.Tell(frame, events))
	for _, p := range g.waiting {
		g.tracker.Hear(p, frame.Tick)
	}
	g.waiting = nil
	g.traded = time.Now()
	g.paused = false
	return g.tracker.Said(frame.Tick + 1)
}

// Frozen implements game.Peer.
func (g *Gateway) Frozen() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.freezer != nil && !g.heard[*g.freezer].IsZero() && time.Since(g.heard[*g.freezer]) > silentFor {
		g.freezer = nil
	}
	return g.freezer != nil
}

// keepAlive tells the others of a pause, and keeps our entities from timing out during one.
func (g *Gateway) keepAlive(ctx context.Context) {
	for beat := time.NewTicker(pausedAfter); ; {
		select {
		case <-ctx.Done():
			beat.Stop()
			return
		case <-beat.C:
		}
		g.mu.Lock()
		switch {
		case g.traded.IsZero() || time.Since(g.traded) < pausedAfter:
		case g.freezer != nil:
			// Move the time forward, so that the end of their pause is not mistaken for the start of ours.
			g.traded = time.Now().Add(-pausedAfter / 2)
			const gone = false
			g.socket.Send(g.teller.Hold(gone))
		default:
			g.paused = true
			const ended = false
			g.socket.Send(g.teller.Stop(ended))
		}
		g.mu.Unlock()
	}
}

// Close takes our entities out of the exercise, and returns the counts of the PDUs that were received.
func (g *Gateway) Close() (dis.Counts, error) {
	g.stop()
	g.mu.Lock()
	const ended = true
	g.socket.Send(g.teller.Stop(ended))
	g.mu.Unlock()
	err := g.socket.Close()
	g.work.Wait()
	return g.tracker.Counts, err
}
