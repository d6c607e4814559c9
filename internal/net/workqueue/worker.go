package workqueue

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"hotwash/game/experiment"
	"hotwash/internal/net/connection"
)

// Worker does runs from the queue.
type Worker struct {
	Conn   *nats.Conn
	Engine string
	// Cores is how many runs the worker does at once. Did, if not nil, is called after each run, and may be called
	// concurrently.
	Cores int
	Did   func(run int, took time.Duration, err error)

	busy atomic.Int32
	// mu guards the latest study, which is kept for its next run.
	mu    sync.Mutex
	id    string
	study *experiment.Study
}

// Work does runs until ctx is done or the worker is turned away. If the queue goes away, it waits for the next one.
func (w *Worker) Work(ctx context.Context) error {
	if _, err := openStreams(ctx, w.Conn); err != nil {
		return err
	}
	working, stop := context.WithCancel(ctx)
	var turnedAway error
	var goroutines sync.WaitGroup
	for range w.Cores {
		goroutines.Go(func() {
			for working.Err() == nil {
				if w.serve(working) != nil {
					pause(working, time.Second)
				}
			}
		})
	}
	for ; working.Err() == nil; pause(working, time.Second) {
		if w.Conn.IsClosed() {
			turnedAway = connection.ErrRefused
			stop()
		} else if w.busy.Load() == 0 && w.Conn.IsConnected() {
			wanted := w.wantedInstead()
			if wanted != "" {
				turnedAway = fmt.Errorf("turned away: the study needs Hotwash %s, and this is %s", wanted, w.Engine)
				stop()
			}
		}
	}
	stop()
	goroutines.Wait()
	return turnedAway
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

// wantedInstead asks the running studies which engine version they need. It returns one of those versions if none
// matches this worker's, and otherwise "".
func (w *Worker) wantedInstead() (engine string) {
	replies, err := w.Conn.SubscribeSync(nats.NewInbox())
	if err != nil {
		return ""
	}
	defer func() { _ = replies.Unsubscribe() }()
	for err = w.Conn.PublishRequest(helloSubject, replies.Subject, []byte(w.Engine)); err == nil; {
		var m *nats.Msg
		m, err = replies.NextMsg(time.Second / 2)
		if err == nil {
			engine = string(m.Data)
			if engine == w.Engine {
				return ""
			}
		}
	}
	return engine
}

// serve takes runs one at a time, until something goes wrong with the queue.
func (w *Worker) serve(ctx context.Context) error {
	if !w.Conn.IsConnected() {
		return nats.ErrDisconnected
	}
	s, err := openStreams(ctx, w.Conn)
	if err != nil {
		return err
	}
	engine := connection.Token(w.Engine)
	queue, err := s.runs.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
		Durable:       "engine-" + engine,
		FilterSubject: runSubject + engine + ".*",
		AckWait:       claimTimeout,
		MaxAckPending: -1,
		MaxWaiting:    100_000,
	})
	reconnects := w.Conn.Stats().Reconnects
	for err == nil && ctx.Err() == nil && reconnects == w.Conn.Stats().Reconnects {
		var m jetstream.Msg
		m, err = queue.Next(jetstream.FetchMaxWait(2 * time.Second))
		if err == nil {
			err = w.take(ctx, s, m)
		} else if errors.Is(err, nats.ErrTimeout) {
			err = nil
		}
	}
	return err
}

// take does one run from the queue and publishes its result. It keeps renewing its claim on the run meanwhile.
func (w *Worker) take(ctx context.Context, s streams, m jetstream.Msg) error {
	w.busy.Add(1)
	defer w.busy.Add(-1)
	holding, release := context.WithCancel(ctx)
	defer release()
	go func() {
		for pause(holding, claimTimeout/4); holding.Err() == nil; pause(holding, claimTimeout/4) {
			_ = m.InProgress() // if the claim lapses, the only harm is that the run is done twice
		}
	}()
	id := m.Subject()[strings.LastIndex(m.Subject(), ".")+1:]
	began := time.Now()
	run, err := strconv.Atoi(string(m.Data()))
	if err != nil {
		return m.Term()
	}
	study, unreadable, err := w.open(ctx, s, id)
	if errors.Is(err, jetstream.ErrObjectNotFound) {
		return m.Term() // the study's owner has given up
	}
	if err != nil {
		return errors.Join(err, m.Nak())
	}
	result := nats.NewMsg(resultSubject + id + "." + strconv.Itoa(run))
	failure := unreadable
	if failure == nil {
		result.Data, failure = guarded(ctx, study, run)
	}
	name := id + "-" + rand.Text()
	switch {
	case ctx.Err() != nil:
		return m.Nak()
	case failure != nil:
		result.Header.Set(failedHeader, "yes")
		result.Data = []byte(failure.Error())
	case len(result.Data) > maxMessageBytes:
		if _, err := s.store.PutBytes(ctx, name, result.Data); err != nil {
			return errors.Join(err, m.Nak())
		}
		result.Header.Set(storedHeader, name)
		result.Data = nil
	}
	if _, err := s.PublishMsg(ctx, result, jetstream.WithMsgID(result.Subject)); err != nil {
		return errors.Join(err, m.Nak())
	}
	if w.Did != nil {
		w.Did(run, time.Since(began), failure)
	}
	return m.Ack()
}

// guarded does a run, and turns a panic into an error. Otherwise the run would be handed on, and crash every worker in
// turn.
func guarded(ctx context.Context, study *experiment.Study, run int) (result []byte, err error) {
	defer func() {
		if crash := recover(); crash != nil {
			err = fmt.Errorf("it crashed: %v", crash)
		}
	}()
	return study.Run(ctx, run)
}

// open returns a study, and caches it for the next run. unreadable is the error if the study's data is invalid, and err
// is the error if the data could not be fetched.
func (w *Worker) open(ctx context.Context, s streams, id string) (study *experiment.Study, unreadable, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.id != id {
		data, err := s.store.GetBytes(ctx, id)
		if err != nil {
			return nil, nil, err
		}
		study, unreadable = experiment.OpenStudy(data)
		if unreadable != nil {
			return nil, unreadable, nil
		}
		w.id = id
		w.study = study
	}
	return w.study, nil, nil
}
