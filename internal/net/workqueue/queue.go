// Package workqueue spreads a study's runs over workers, through a JetStream work queue.
//
// The study goes into an object store, and each run into the queue. A worker that dies stops renewing its claim, so the
// run is handed to another worker. A run gives the same result anywhere, so the first result to arrive is kept.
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

// Port is the default port of a work queue.
const Port = 7402

const (
	runsStream    = "HOTWASH_RUNS"
	resultsStream = "HOTWASH_RESULTS"
	bucket        = "HOTWASH_STUDIES"
	// These are prefixes. A run's subject adds the engine and the study, and a result's subject adds the study and the
	// run.
	runSubject    = "hotwash.work.run."
	resultSubject = "hotwash.work.result."
	helloSubject  = "hotwash.work.hello"
	// A result's headers say that the run failed, or that it is too large for a message and so is in the store.
	failedHeader    = "Hotwash-Failed"
	storedHeader    = "Hotwash-Stored"
	maxMessageBytes = 512 << 10
	// claimTimeout is how long a worker may be silent before its run goes to another worker.
	claimTimeout = 6 * time.Second
	// keptFor is how long the server keeps what a study leaves behind if the study's owner is killed.
	keptFor = 48 * time.Hour
)

// streams holds the JetStream resources that both the queue and its workers use.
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
	// An existing stream is left as it is, so that a cluster's owner can give it replicas.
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
	// Engine is the version that a worker must have. TurnedAway, if not nil, is called with the version of each worker
	// that has a different one.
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
		_ = m.Respond([]byte(q.Engine)) // a worker that gets no reply asks again
		if string(m.Data) != q.Engine && q.TurnedAway != nil {
			q.TurnedAway(string(m.Data[:min(len(m.Data), 100)]))
		}
	})
	if err != nil {
		return err
	}
	id := rand.Text()
	subject := runSubject + connection.Token(q.Engine) + "." + id
	defer func() { // anything that this fails to remove expires after keptFor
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

// collect reads a study's results, and calls done once for each run.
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
			_ = s.store.Delete(ctx, name) // on failure, it expires after keptFor
		}
		if err := done(run, data); err != nil {
			return err
		}
	}
	return nil
}
