// Package workqueue spreads a study's runs over workers, through a JetStream work queue.
//
// The study goes into an object store, and each run into the queue. A worker that dies stops renewing its claim, so the
// run is handed to another. A run gives the same result anywhere, and the first to arrive is the one that is kept.
package workqueue

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"hotwash/internal/net/connection"
)

// Port is the usual one.
const Port = 7402

const (
	runsStream    = "HOTWASH_RUNS"
	resultsStream = "HOTWASH_RESULTS"
	bucket        = "HOTWASH_STUDIES"
	// A run's subject goes on with the engine and the study, and a result's with the study and the run.
	runSubject    = "hotwash.work.run."
	resultSubject = "hotwash.work.result."
	helloSubject  = "hotwash.work.hello"
	// A result's headers say that the run failed, or that it is too large for a message and so is in the store.
	failedHeader     = "Hotwash-Failed"
	storedHeader     = "Hotwash-Stored"
	mostMessageBytes = 512 << 10
	// claim is how long a worker may be silent before its run goes to another.
	claim = 6 * time.Second
	// What a study leaves behind, if its owner is killed, goes after this.
	keptFor = 48 * time.Hour
)

// streams is the queue as both ends use it.
type streams struct {
	jetstream.JetStream
	runs, results jetstream.Stream
	store         jetstream.ObjectStore
}

func openStreams(ctx context.Context, conn *nats.Conn) (s streams, err error) {
	ctx, cancel := context.WithTimeout(ctx, 3*connection.Patience)
	defer cancel()
	s.JetStream, err = jetstream.New(conn)
	if err != nil {
		return s, err
	}
	// One that exists is left as it is, so that a cluster's owner can give it replicas.
	open := func(c jetstream.StreamConfig) (stream jetstream.Stream) {
		if err == nil {
			stream, err = s.Stream(ctx, c.Name)
			if errors.Is(err, jetstream.ErrStreamNotFound) {
				stream, err = s.CreateStream(ctx, c)
			}
		}
		return stream
	}
	s.runs = open(jetstream.StreamConfig{
		Name:      runsStream,
		Subjects:  []string{runSubject + ">"},
		Retention: jetstream.WorkQueuePolicy,
		MaxAge:    keptFor,
	})
	s.results = open(jetstream.StreamConfig{
		Name:     resultsStream,
		Subjects: []string{resultSubject + ">"},
		MaxAge:   keptFor,
	})
	if err == nil {
		s.store, err = s.ObjectStore(ctx, bucket)
		if errors.Is(err, jetstream.ErrBucketNotFound) {
			s.store, err = s.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: bucket, TTL: keptFor})
		}
	}
	if errors.Is(err, nats.ErrNoResponders) || errors.Is(err, jetstream.ErrJetStreamNotEnabled) {
		err = errors.New("the NATS server has no JetStream; start it with -js")
	}
	return s, err
}

// Queue hands runs to workers. It implements experiment.Pool.
type Queue struct {
	Conn *nats.Conn
	// Engine is the version that a worker must have. TurnedAway, if not nil, is told of one that has another.
	Engine     string
	TurnedAway func(engine string)
}

// Run implements experiment.Pool. It waits for as long as there are no workers.
func (q Queue) Run(ctx context.Context, study []byte, runs int, done func(run int, result []byte) error) (err error) {
	s, err := openStreams(ctx, q.Conn)
	if err != nil {
		return err
	}
	hello, err := q.Conn.Subscribe(helloSubject, func(m *nats.Msg) {
		_ = m.Respond([]byte(q.Engine))
		if string(m.Data) != q.Engine && q.TurnedAway != nil { // a worker that hears nothing asks again
			q.TurnedAway(string(m.Data[:min(len(m.Data), 100)]))
		}
	})
	if err != nil {
		return err
	}
	id := rand.Text()
	subject := runSubject + connection.Token(q.Engine) + "." + id
	defer func() { // whatever this leaves is removed in time
		tidying, cancel := context.WithTimeout(context.WithoutCancel(ctx), connection.Patience)
		defer cancel()
		_ = errors.Join(
			hello.Unsubscribe(),
			s.runs.Purge(tidying, jetstream.WithPurgeSubject(subject)),
			s.store.Delete(tidying, id),
			s.results.Purge(tidying, jetstream.WithPurgeSubject(resultSubject+id+".*")),
		)
	}()
	if _, err := s.store.PutBytes(ctx, id, study); err != nil {
		return err
	}
	for run := range runs {
		if _, err := s.Publish(ctx, subject, []byte(strconv.Itoa(run))); err != nil {
			return err
		}
	}
	return s.collect(ctx, id, runs, done)
}

func (s streams) collect(ctx context.Context, id string, runs int, done func(int, []byte) error) error {
	reader, err := s.results.OrderedConsumer(ctx, jetstream.OrderedConsumerConfig{
		FilterSubjects: []string{resultSubject + id + ".*"},
	})
	if err != nil {
		return err
	}
	results, err := reader.Messages()
	if err != nil {
		return err
	}
	defer results.Stop()
	defer context.AfterFunc(ctx, results.Stop)()
	for have := map[int]bool{}; len(have) < runs; {
		m, err := results.Next()
		if err != nil {
			return errors.Join(ctx.Err(), err)
		}
		run, err := strconv.Atoi(m.Subject()[strings.LastIndex(m.Subject(), ".")+1:])
		if err != nil || run < 0 || run >= runs || have[run] {
			continue
		}
		data := m.Data()
		have[run] = true
		if m.Headers().Get(failedHeader) != "" {
			return fmt.Errorf("a worker could not do run %d: %s", run+1, data)
		}
		name := m.Headers().Get(storedHeader)
		if name != "" {
			data, err = s.store.GetBytes(ctx, name)
			if err != nil {
				return err
			}
			_ = s.store.Delete(ctx, name) // else it is removed in time
		}
		if err := done(run, data); err != nil {
			return err
		}
	}
	return nil
}
