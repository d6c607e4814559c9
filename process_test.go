package main

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/internal/testkit"
)

// patience is generous, as these tests share two cores with all the others.
const patience = 3 * time.Minute

// transcript is what a process has written so far.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (s *transcript) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(p)
}

func (s *transcript) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()
}

// process is a program that runs beside a test, and is killed at its end.
type process struct {
	t        testing.TB
	cmd      *exec.Cmd
	in       io.Writer
	out, log transcript
	done     chan struct{}
	err      error
}

func startProgram(t testing.TB, program string, args ...string) *process {
	t.Helper()
	p := &process{t: t, cmd: exec.Command(program, args...), done: make(chan struct{})}
	home := t.TempDir()
	p.cmd.Env = append(os.Environ(), "XDG_DATA_HOME="+home, "XDG_CONFIG_HOME="+home, "DISPLAY=")
	p.cmd.Stdout = &p.out
	p.cmd.Stderr = &p.log
	var err error
	p.in, err = p.cmd.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, p.cmd.Start())
	go func() {
		p.err = p.cmd.Wait()
		close(p.done)
	}()
	t.Cleanup(p.kill)
	return p
}

func start(t testing.TB, args ...string) *process { return startProgram(t, "hotwash", args...) }

func (p *process) kill() {
	_ = p.cmd.Process.Kill()
	<-p.done
}

func (p *process) types(line string) {
	_, err := io.WriteString(p.in, line+"\n")
	require.NoError(p.t, err, p.log.String())
}

// says waits until a pattern is in the log or the output, and returns its last group.
func (p *process) says(pattern string) string {
	p.t.Helper()
	wanted := regexp.MustCompile(pattern)
	for began, over := time.Now(), false; ; {
		if m := wanted.FindStringSubmatch(p.log.String() + p.out.String()); m != nil {
			return m[len(m)-1]
		}
		require.False(p.t, over || time.Since(began) > patience, "%v never said %s:\n%s", p.cmd.Args, pattern, p.log.String())
		select {
		case <-p.done:
			over = true
		case <-time.After(50 * time.Millisecond):
		}
	}
}

func (p *process) address() string { return p.says(`Listening on (127\.0\.0\.1:\d+)`) }

func (p *process) exit() error {
	p.t.Helper()
	select {
	case <-p.done:
	case <-time.After(patience):
		require.FailNow(p.t, "it did not end", "%v\n%s", p.cmd.Args, p.log.String())
	}
	return p.err
}

// output waits for it to end well.
func (p *process) output() string {
	p.t.Helper()
	require.NoError(p.t, p.exit(), "%v\n%s", p.cmd.Args, p.log.String())
	return p.out.String()
}

// refusal waits for it to fail.
func (p *process) refusal() string {
	p.t.Helper()
	require.Error(p.t, p.exit())
	return p.log.String()
}

func (p *process) interrupt() *process {
	require.NoError(p.t, p.cmd.Process.Signal(os.Interrupt))
	return p
}

func decoded[T any](t testing.TB, text string) (value T) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(text), &value), text)
	return value
}

func reviewOf(t testing.TB, path string) *explain.Review {
	t.Helper()
	review, err := explain.Open(path)
	require.NoError(t, err)
	return review
}

// natsServer starts a separate one on loopback, and returns its URL.
func natsServer(t testing.TB, args ...string) string {
	server := startProgram(t, testkit.Program(t, "nats-server"), append(args, "-a", "127.0.0.1", "-p", "-1")...)
	server.says("Server is ready")
	return "nats://" + server.says(`client connections on (\S+)`)
}

// rerunsAlike checks that a recording's inputs alone give its digest again.
func rerunsAlike(t *testing.T, path string) {
	t.Helper()
	out := start(t, "whatif", path, "--orders", testkit.File(t, "none.csv", "Time,Unit,Order\n"), "--json").output()
	both := decoded[struct{ Runs []explain.Summary }](t, out)
	require.Len(t, both.Runs, 1)
	assert.Equal(t, reviewOf(t, path).Summary().Digest, both.Runs[0].Digest)
}
