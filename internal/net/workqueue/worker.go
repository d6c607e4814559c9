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
	// Cores is how many it does at once. Did, if not nil, is told of each, and may be called twice at once.
	Cores int
	Did   func(run int, took time.Duration, err error)

	busy atomic.Int32
	// mu guards the latest study, which is kept for its next run.
	mu    sync.Mutex
	id    string
	study *experiment.Study
}

// Work goes on until ctx is done, or the worker is turned away. It outlasts the queue, and finds the next.
func (w *Worker) Work(ctx context.Context) error {
	if _, err := openStreams(ctx, w.Conn); err != nil {
		return err
	}
	working, stop := context.WithCancel(ctx)
	var turnedAway error
	var hands sync.WaitGroup
	for range w.Cores {
		hands.Go(func() {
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
	hands.Wait()
	return turnedAway
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

// wantedInstead returns another engine's version, if there are studies and none is for this one.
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
		AckWait:       claim,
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

func (w *Worker) take(ctx context.Context, s streams, m jetstream.Msg) error {
	w.busy.Add(1)
	defer w.busy.Add(-1)
	holding, release := context.WithCancel(ctx)
	defer release()
	go func() {
		for pause(holding, claim/4); holding.Err() == nil; pause(holding, claim/4) {
			_ = m.InProgress() // if the claim lapses, the run is only done twice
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
		return m.Term() // its owner has given up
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
	case len(result.Data) > mostMessageBytes:
		if _, err := s.store.PutBytes(ctx, name, result.Data); err != nil {
			return errors.Join(err, m.Nak())
		}
		result.Header.Set(storedHeader, name)
		result.Data = nil
	}
	if _, err := s.PublishMsg(ctx, result, jetstream.WithMsgID(result.Subject)); err != nil {
		return errors.Join(err, m.Nak())
	} else if w.Did != nil {
		w.Did(run, time.Since(began), failure)
	}
	return m.Ack()
}

// guarded turns a crash into a failure, as the run would otherwise go round killing every worker.
func guarded(ctx context.Context, study *experiment.Study, run int) (result []byte, err error) {
	defer func() {
		if crash := recover(); crash != nil {
			err = fmt.Errorf("it crashed: %v", crash)
		}
	}()
	return study.Run(ctx, run)
}

// open returns a study, or why it cannot be read, or why it cannot be fetched.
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
