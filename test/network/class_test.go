package network

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/internal/model/event"
	"hotwash/internal/net/classroom/client"
	"hotwash/internal/net/classroom/protocol"
	"hotwash/internal/net/connection"
	"hotwash/internal/recording"
	"hotwash/internal/testkit"
	"hotwash/internal/testkit/program"
)

// Nobody of blue's ever has a line of sight to the Lurkers.
const ambush = `
  map = map "Range" {
    size = { 600, 200 },
    building "House" { at = { 220, 100 }, size = { 14, 11 } },
    wall { { 450, 0 }, { 450, 200 }, height = 6 },
    point "Start" { 30, 60 }, point "Flag" { 60, 120 }, point "Far" { 560, 100 }, point "Farther" { 580, 150 },
  },
  red = { cell "Guards" { at = "House", size = 2 }, cell "Lurkers" { at = "Far", size = 3 } },
  red_plan = matrix { { "Unit", "Hold" }, { "Guards", "defend House" }, { "Lurkers", "hold" } },
  objectives = { objective "Take the House" { cleared = "House" } },`

// lesson is a class in a process of its own.
type lesson struct {
	*program.Process
	protocol.Invitation
}

func host(t testing.TB, args ...string) lesson {
	p := program.Start(t, append([]string{"host", "--no-window", "--json"}, args...)...)
	return lesson{p, program.Decoded[protocol.Invitation](t, p.Says(`(?m)^\{"title".*$`))}
}

func (l lesson) code(seat string) string {
	return l.Seats[slices.IndexFunc(l.Seats, func(s protocol.Ticket) bool { return s.Name == seat })].Code
}

func (l lesson) join(seat, name string) *program.Process {
	p := program.Start(
		l.T, "join", l.Invitation.Address, "--seat", seat, "--code", l.code(seat), "--name", name, "--json",
	)
	p.Says(", as " + seat)
	return p
}

// traffic returns the frames and the text of all that a seat was sent before the review.
func traffic(t *testing.T, seat *program.Process) (frames []*event.Frame, text string) {
	type heard struct {
		Message struct {
			Feed  string
			Data  []byte
			Room  *protocol.Room
			Frame *struct {
				Tick  event.Tick
				Whole bool
				Data  []byte
			}
		}
	}
	streams := map[string]*recording.Stream{}
	all := seat.Out.String()
	for line := range strings.Lines(all[:strings.LastIndex(all, "\n")+1]) {
		m := program.Decoded[heard](t, line).Message
		if m.Room != nil && m.Room.Stage == protocol.Reviewing {
			break
		}
		text += line + string(m.Data)
		if m.Frame != nil && m.Frame.Whole {
			streams[m.Feed] = &recording.Stream{}
		}
		if m.Frame != nil && streams[m.Feed] != nil {
			frame, err := streams[m.Feed].Decode(m.Frame.Tick, m.Frame.Data)
			require.NoError(t, err)
			frames = append(frames, frame)
		}
	}
	return frames, text
}

// shown returns when each of a unit's people was first in a frame, in any form.
func shown(t *testing.T, review *explain.Review, unit string, frames []*event.Frame) map[event.EntityID]event.Tick {
	who, err := review.Find(unit)
	require.NoError(t, err)
	first := map[event.EntityID]event.Tick{}
	for _, f := range slices.Backward(frames) {
		for _, p := range who.People() {
			_, posed := f.Pose(p.Entity)
			if posed || slices.ContainsFunc(f.Blips, func(b event.Blip) bool { return b.Entity == p.Entity }) {
				first[p.Entity] = f.Tick
			}
		}
	}
	return first
}

func TestAClassPlansExecutesAndReviewsTogether(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := filepath.Join(dir, "class.mcap")
	l := host(t,
		testkit.File(t, "drill.lua", testkit.Drill(ambush)),
		"--listen",
		"127.0.0.1:0",
		"--codes",
		filepath.Join(dir, "codes.txt"),
		"--out",
		path,
	)
	commander := l.join("commander", "Ann")
	leader := l.join("1st Platoon", "Ben")
	opponent := l.join("opponent", "Cy")
	assert.Contains(t,
		program.Start(t,
			"join", l.Invitation.Address, "--seat", "instructor", "--code", l.code("1st Platoon"), "--no-window",
		).Refusal(),
		"the name or the code was refused",
	)
	assert.Contains(t,
		program.Start(t, "join", l.Invitation.Address, "--seat", "instructor", "--no-window").Refusal(),
		"it needs a code",
	)
	keptToItsOwnSubjects(t, connection.Where{Address: l.Invitation.Address, Code: l.code("1st Platoon")})

	leader.Types("plan 2nd Platoon: Prepare: move to Flag")
	leader.Says("Refused: 1st Platoon can plan only for its own units")
	leader.Types("plan 1st Platoon: Prepare: move to Flag")
	leader.Says("Planned")
	leader.Types("say Ready at the start")
	commander.Says(`1st Platoon \(Ben\): Ready at the start`)
	leader.Types("start")
	leader.Says("Refused: only the commander can do that")
	commander.Types("start")
	leader.Says("as 1st Platoon: execute")
	opponent.Says("as opponent: execute")
	leader.Types("2nd Platoon: clear House")
	leader.Says("Refused: 1st Platoon can order only its own units")
	opponent.Types("1st Platoon: move to Far")
	opponent.Says("Refused: .*1st Platoon")
	opponent.Types("Lurkers: move to Farther")
	opponent.Says("Lurkers: ")
	commander.Types("speed 20")

	leader.Kill()
	l.Says("1st Platoon: empty")
	again := l.join("1st Platoon", "Ben")
	again.Says("(?i)1st Platoon: .*Flag") // what it missed
	again.Types("1st Platoon: clear House")
	again.Says("(?i)1st Platoon: .*House")
	commander.Types("speed 60")
	digest := commander.Says(`Success: .* Digest (\w+)`)
	again.Says("Digest " + digest)
	opponent.Says("Digest " + digest)
	again.Types("at 0:10")
	again.Says("Refused: only the commander")
	commander.Types("at 0:02")
	for _, seat := range []*program.Process{again, opponent} {
		seat.Says("The review is at 00:02")
		seat.Types("ask 1st Platoon: What is your mission?")
		seat.Says("1st Platoon at 00:02: .*Flag")
	}
	assert.Contains(t, l.Interrupt().Output(), digest)
	assert.NotContains(t, opponent.Log.String(), "Ready at the start")
	program.RerunsAlike(t, path)

	review := program.ReviewOf(t, path)
	noticed := map[event.EntityID]event.Tick{}
	for _, e := range slices.Backward(review.Recording().Events()) {
		c, is := e.Body.(*event.Contact)
		if is && c.Side == event.Blue {
			noticed[c.Entity] = e.Tick
		}
	}
	for _, seat := range []*program.Process{commander, leader, again} {
		frames, text := traffic(t, seat)
		assert.Empty(t, shown(t, review, "Lurkers", frames))
		assert.NotContains(t, text, "Lurkers")
		assert.NotContains(t, text, "Guards")
	}
	frames, _ := traffic(t, commander)
	guards := shown(t, review, "Guards", frames)
	assert.NotEmpty(t, guards)
	for id, at := range guards {
		require.Contains(t, noticed, id)
		assert.GreaterOrEqual(t, at, noticed[id], "nobody is sent before he is noticed")
	}
	frames, text := traffic(t, opponent)
	assert.Len(t, shown(t, review, "Lurkers", frames), 3)
	assert.Contains(t, text, "Lurkers")
}

// keptToItsOwnSubjects checks that the server itself refuses the leader of 1st Platoon the others' subjects.
func keptToItsOwnSubjects(t *testing.T, where connection.Where) {
	refused := make(chan error, 8)
	conn, err := connection.Dial(
		where,
		"seat-1stplatoon",
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			refused <- err
		}),
	)
	require.NoError(t, err)
	defer conn.Close()
	const prefix = "hotwash.class.class."
	forbidden := []string{
		"feed.red", "feed.truth", "table.red", "inbox.seat-opponent.>", "ask.seat-commander.x", "room",
	}
	_, err = conn.SubscribeSync(prefix + "feed.blue")
	require.NoError(t, err)
	for i, subject := range forbidden {
		if i < 4 {
			_, err = conn.SubscribeSync(prefix + subject)
		} else {
			err = conn.Publish(prefix+subject, []byte(`{"do":"start"}`))
		}
		require.NoError(t, err)
		select {
		case err := <-refused:
			require.ErrorIs(t, err, nats.ErrPermissionViolation)
			assert.Contains(t, err.Error(), prefix+subject)
		case <-time.After(program.Patience):
			require.FailNow(t, subject+" was allowed")
		}
	}
}

func TestAClassMeetsAtAnExistingServer(t *testing.T) {
	t.Parallel()
	mission := testkit.File(t, "drill.lua", testkit.Drill(testkit.Skirmish))
	codes := filepath.Join(t.TempDir(), "codes.txt")
	users := program.Start(t, "host", mission, "--codes", codes, "--permissions").Output()
	url := program.NATSServer(t,
		"-c",
		testkit.File(t, "nats.conf", "authorization { users = [\n{user: teacher, password: secret}\n"+users+"] }"),
	)
	l := host(t,
		mission,
		"--codes",
		codes,
		"--nats",
		strings.Replace(url, "//", "//teacher:secret@", 1),
		"--plan",
		"sample",
		"--start",
		"--speed",
		"200",
	)
	keptToItsOwnSubjects(t, connection.Where{URL: url, Code: l.code("1st Platoon")})
	program.Start(t,
		"join", "--nats", url, "--seat", "observer", "--code", l.code("observer"), "--no-window",
	).Says("Success")
}

// BenchmarkThirtySeats takes a minute of company's assault at real time. Its seats are in this process, and the host in
// another.
func BenchmarkThirtySeats(b *testing.B) {
	const (
		people  = 30
		assault = 20 * 60 * event.Second
	)
	l := host(b, "company", "--listen", "127.0.0.1:0", "--plan", "sample", "--start", "--speed", "200")
	var received [people]atomic.Int64
	var seats []*client.Seat
	for i := range people {
		seat, err := client.Join(client.Joining{
			Where: connection.Where{Address: l.Invitation.Address},
			Class: protocol.UsualName,
			Seat:  l.Seats[i%len(l.Seats)].Name,
			Tap:   func(subject string, data []byte) { received[i].Add(int64(len(subject) + len(data))) },
		})
		require.NoError(b, err)
		defer seat.Leave()
		seats = append(seats, seat)
	}
	instructor := seats[slices.IndexFunc(seats, (*client.Seat).Leads)]
	now := func() event.Tick { return cmp.Or(instructor.News().Frame, &event.Frame{}).Tick }
	for now() < assault {
		time.Sleep(50 * time.Millisecond)
	}
	require.NoError(b, instructor.Pace(1))
	for _, seat := range seats[:len(l.Seats)] {
		seat.InPerson(event.Controls{})
	}
	time.Sleep(3 * time.Second)
	began := now()
	most := int64(0)
	for i := range received {
		received[i].Store(0)
	}
	for b.Loop() {
		time.Sleep(20 * time.Second)
	}
	for i := range received {
		most = max(most, received[i].Load())
	}
	b.ReportMetric(float64(most)/1000/b.Elapsed().Seconds(), "most-KB/s")
	b.ReportMetric((now()-began).Seconds()/b.Elapsed().Seconds(), "x-real-time")
}
