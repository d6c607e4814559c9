// Package program runs the hotwash command, and other programs, in processes beside a test.
package program

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/internal/app/cli"
	"hotwash/internal/testkit"
)

// Patience is generous, as these tests share two cores with all the others.
const Patience = 3 * time.Minute

// Transcript is what a process has written so far.
type Transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (s *Transcript) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(p)
}

func (s *Transcript) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()
}

// Process is a program that runs beside a test, and is killed at its end.
type Process struct {
	T   testing.TB
	Cmd *exec.Cmd
	in  io.Writer
	// Out and Log are its standard output and standard error.
	Out, Log Transcript
	done     chan struct{}
	err      error
}

// StartOther starts a program with an empty home and no display.
func StartOther(t testing.TB, program string, args ...string) *Process {
	t.Helper()
	p := &Process{T: t, Cmd: exec.Command(program, args...), done: make(chan struct{})}
	home := t.TempDir()
	p.Cmd.Env = append(os.Environ(), "XDG_DATA_HOME="+home, "XDG_CONFIG_HOME="+home, "DISPLAY=")
	p.Cmd.Stdout = &p.Out
	p.Cmd.Stderr = &p.Log
	var err error
	p.in, err = p.Cmd.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, p.Cmd.Start())
	go func() {
		p.err = p.Cmd.Wait()
		close(p.done)
	}()
	t.Cleanup(p.Kill)
	return p
}

// Start starts hotwash.
func Start(t testing.TB, args ...string) *Process { return StartOther(t, "hotwash", args...) }

// Kill ends it at once.
func (p *Process) Kill() {
	_ = p.Cmd.Process.Kill()
	<-p.done
}

// Types gives it a line of input.
func (p *Process) Types(line string) {
	_, err := io.WriteString(p.in, line+"\n")
	require.NoError(p.T, err, p.Log.String())
}

// Says waits until a pattern is in the log or the output, and returns its last group.
func (p *Process) Says(pattern string) string {
	p.T.Helper()
	wanted := regexp.MustCompile(pattern)
	for began, over := time.Now(), false; ; {
		if m := wanted.FindStringSubmatch(p.Log.String() + p.Out.String()); m != nil {
			return m[len(m)-1]
		}
		require.False(
			p.T, over || time.Since(began) > Patience, "%v never said %s:\n%s", p.Cmd.Args, pattern, p.Log.String(),
		)
		select {
		case <-p.done:
			over = true
		case <-time.After(50 * time.Millisecond):
		}
	}
}

// Address waits until it is listening, and returns where.
func (p *Process) Address() string { return p.Says(`Listening on (127\.0\.0\.1:\d+)`) }

// Exit waits for it to end, and returns how it did.
func (p *Process) Exit() error {
	p.T.Helper()
	select {
	case <-p.done:
	case <-time.After(Patience):
		require.FailNow(p.T, "it did not end", "%v\n%s", p.Cmd.Args, p.Log.String())
	}
	return p.err
}

// Output waits for it to end well.
func (p *Process) Output() string {
	p.T.Helper()
	require.NoError(p.T, p.Exit(), "%v\n%s", p.Cmd.Args, p.Log.String())
	return p.Out.String()
}

// Refusal waits for it to fail.
func (p *Process) Refusal() string {
	p.T.Helper()
	require.Error(p.T, p.Exit())
	return p.Log.String()
}

// Interrupt presses Ctrl+C.
func (p *Process) Interrupt() *Process {
	require.NoError(p.T, p.Cmd.Process.Signal(os.Interrupt))
	return p
}

// Decoded reads JSON.
func Decoded[T any](t testing.TB, text string) (value T) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(text), &value), text)
	return value
}

// ReviewOf opens a recording.
func ReviewOf(t testing.TB, path string) *explain.Review {
	t.Helper()
	review, err := explain.Open(path)
	require.NoError(t, err)
	return review
}

// NATSServer starts a separate one on loopback, and returns its URL.
func NATSServer(t testing.TB, args ...string) string {
	server := StartOther(t, testkit.Program(t, "nats-server"), append(args, "-a", "127.0.0.1", "-p", "-1")...)
	server.Says("Server is ready")
	return "nats://" + server.Says(`client connections on (\S+)`)
}

// RerunsAlike checks that a recording's inputs alone give its digest again.
func RerunsAlike(t *testing.T, path string) {
	t.Helper()
	out := Start(t, "whatif", path, "--orders", testkit.File(t, "none.csv", "Time,Unit,Order\n"), "--json").Output()
	both := Decoded[struct{ Runs []explain.Summary }](t, out)
	require.Len(t, both.Runs, 1)
	assert.Equal(t, ReviewOf(t, path).Summary().Digest, both.Runs[0].Digest)
}

// Main is a package's TestMain. It puts the test binary on the path as hotwash, so nothing else has to be built.
func Main(m *testing.M) {
	hotwash := func() { os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr)) }
	testscript.Main(m, map[string]func(){"hotwash": hotwash})
}

// Run is hotwash run, with more in its environment. It must end well.
func Run(t testing.TB, env []string, args ...string) (explain.Summary, *os.ProcessState) {
	t.Helper()
	cmd := exec.Command("hotwash", append([]string{"run", "--json"}, args...)...)
	var log bytes.Buffer
	cmd.Env = append(append(os.Environ(), "XDG_DATA_HOME="+t.TempDir()), env...)
	cmd.Stderr = &log
	out, err := cmd.Output()
	require.NoError(t, err, log.String())
	var s explain.Summary
	require.NoError(t, json.Unmarshal(out, &s))
	return s, cmd.ProcessState
}
