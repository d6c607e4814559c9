package class

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/game"
	"hotwash/internal/fixture"
	"hotwash/internal/link/exchange"
	"hotwash/internal/record"
	"hotwash/internal/scenario"
)

func opened(t *testing.T, codes bool) *Host {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	b, err := game.Brief(game.Setup{Seed: 1, Mission: fixture.File(t, "drill.lua", fixture.Drill(""))})
	require.NoError(t, err)
	h := Hosting{Where: exchange.Where{Address: "127.0.0.1:0"}, Name: UsualName, Briefing: b}
	if codes {
		h.Codes = NewCodes(b.Scenario().Seats())
	}
	host, err := Open(h)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, host.Close()) })
	return host
}

func sitting(t *testing.T, h *Host, name string) *Seat {
	s, err := h.Sit(name, "Ann")
	require.NoError(t, err)
	t.Cleanup(s.Leave)
	return s
}

func TestBadMessagesAreDroppedAndCounted(t *testing.T) {
	h := opened(t, true)
	s := sitting(t, h, "observer")
	for _, bad := range []string{"{", `{"do":"say","text":"no code"}`, string(s.encode(ask{Do: "say", Text: "long"})) + strings.Repeat(" ", mostAskBytes)} {
		require.NoError(t, s.conn.Publish(s.subject, []byte(bad)))
	}
	require.NoError(t, s.conn.PublishRequest(s.subject, s.subjects.room(), s.encode(ask{Do: "say", Text: "answer on another's subject"})))
	require.NoError(t, s.hello())
	assert.Equal(t, 4, h.Dropped())
	assert.Empty(t, s.Table().Talk)

	for range 50 * mostAsksAtOnce {
		s.tell(ask{Do: "hello"})
	}
	require.NoError(t, sitting(t, h, "commander").Say("The flood holds up nobody else"))
	require.Eventually(t, func() bool { return h.Dropped() > mostAsksAtOnce }, time.Minute, 10*time.Millisecond)
}

func TestASeatGetsOnlyWhatIsItsOwn(t *testing.T) {
	h := opened(t, false)
	_, err := Join(Joining{Where: h.exchange.Where, Class: UsualName, Seat: "1st Platon"})
	require.ErrorContains(t, err, "the seats are commander, 1st Platoon")
	leader, observer := sitting(t, h, "1st Platoon"), sitting(t, h, "observer")
	require.NoError(t, h.Start())
	for _, what := range []string{"red", truth, recordingFile, "seat-opponent"} {
		require.ErrorContains(t, leader.do(ask{Do: "fetch", What: what}), "cannot have", what)
	}
	require.NoError(t, leader.do(ask{Do: "fetch", What: "blue"}))
	require.NoError(t, leader.Order("1st Platoon/2nd Squad", "move to Flag"))
	require.ErrorContains(t, leader.Inject(`game:kill("2nd Platoon")`), "only the instructor")
	require.ErrorContains(t, leader.Control("2nd Platoon", "hold"), "only its own units")
	require.ErrorContains(t, observer.Order("1st Platoon", "hold"), "gives no orders")
}

func TestCodesAreKeptAndAWeakOneIsRefused(t *testing.T) {
	seats := []scenario.Seat{{Name: "commander"}, {Name: "1st Platoon"}}
	path := fixture.File(t, "codes.txt", "\uFEFFCommander : 7k3m q9td 2xbh w5ra\r\n")
	codes, err := KeepCodes(path, seats)
	require.NoError(t, err)
	assert.Equal(t, "7K3M-Q9TD-2XBH-W5RA", codes["commander"])
	again, err := KeepCodes(path, seats)
	require.NoError(t, err)
	assert.Equal(t, codes, again)
	_, err = KeepCodes(fixture.File(t, "codes.txt", "\ncommander: 1234"), seats)
	require.ErrorContains(t, err, "codes.txt:2: a code needs at least 16")
}

func TestAClassesRecordingNamesItsTrainees(t *testing.T) {
	h := opened(t, false)
	for seat, name := range map[string]string{"commander": "Bo\n\x1b[2JLind", "1st Platoon": "Ann", "instructor": "Cy"} {
		s, err := h.Sit(seat, name)
		require.NoError(t, err)
		t.Cleanup(s.Leave)
	}
	require.NoError(t, h.Start())
	require.NoError(t, h.Close())

	r, err := record.Open(h.Recording())
	require.NoError(t, err)
	assert.Regexp(t, `^Ann and Bo[^\n\x1b]*Lind$`, r.Trainee)
}
