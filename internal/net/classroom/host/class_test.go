package host

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/game"
	"hotwash/internal/model/scenario"
	"hotwash/internal/net/classroom/client"
	"hotwash/internal/net/classroom/protocol"
	"hotwash/internal/net/connection"
	"hotwash/internal/recording"
	"hotwash/internal/testkit"
)

func opened(t *testing.T, codes bool) *Host {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	b, err := game.Brief(game.Setup{Seed: 1, Mission: testkit.File(t, "drill.lua", testkit.Drill(""))})
	require.NoError(t, err)
	h := Hosting{Where: connection.Where{Address: "127.0.0.1:0"}, Name: protocol.UsualName, Briefing: b}
	if codes {
		h.Codes = NewCodes(b.Scenario().Seats())
	}
	host, err := Open(h)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, host.Close()) })
	return host
}

func sitting(t *testing.T, h *Host, name string) *client.Seat {
	s, err := h.Sit(name, "Ann")
	require.NoError(t, err)
	t.Cleanup(s.Leave)
	return s
}

// rawSeat speaks the protocol itself, and so can send what the client never would.
type rawSeat struct {
	*nats.Conn
	t             *testing.T
	code, subject string
}

func dialRaw(t *testing.T, h *Host, seat string) rawSeat {
	where := h.broker.Where
	user := protocol.UserOf(seat)
	where.Code = h.hosting.Codes[seat]
	conn, err := connection.Dial(where, user, nats.CustomInboxPrefix(h.subjects.Inbox(user)))
	require.NoError(t, err)
	t.Cleanup(conn.Close)
	return rawSeat{Conn: conn, t: t, code: where.Code, subject: h.subjects.Ask(user) + ".raw"}
}

func (s rawSeat) encode(a protocol.Ask) []byte {
	a.Code = s.code
	data, err := json.Marshal(a)
	require.NoError(s.t, err)
	return data
}

func (s rawSeat) request(a protocol.Ask) protocol.Message {
	reply, err := s.Request(s.subject, s.encode(a), time.Minute)
	require.NoError(s.t, err)
	var answer protocol.Message
	require.NoError(s.t, json.Unmarshal(reply.Data, &answer))
	return answer
}

func TestBadMessagesAreDroppedAndCounted(t *testing.T) {
	h := opened(t, true)
	s := dialRaw(t, h, "observer")
	tooLong := string(s.encode(protocol.Ask{Do: "say", Text: "long"})) + strings.Repeat(" ", protocol.MostAskBytes)
	for _, bad := range []string{"{", `{"do":"say","text":"no code"}`, tooLong} {
		require.NoError(t, s.Publish(s.subject, []byte(bad)))
	}
	misdirected := s.encode(protocol.Ask{Do: "say", Text: "answer on another's subject"})
	require.NoError(t, s.PublishRequest(s.subject, h.subjects.Room(), misdirected))

	greeting := s.request(protocol.Ask{Do: "hello", Name: "Ann"})
	assert.Equal(t, 4, h.Dropped())
	assert.Empty(t, greeting.Table.Talk)

	for range 50 * protocol.MostAsksAtOnce {
		require.NoError(t, s.Publish(s.subject, s.encode(protocol.Ask{Do: "hello"})))
	}
	require.NoError(t, sitting(t, h, "commander").Say("The flood holds up nobody else"))
	require.Eventually(t, func() bool {
		return h.Dropped() > protocol.MostAsksAtOnce
	}, time.Minute, 10*time.Millisecond)
}

func TestASeatGetsOnlyWhatIsItsOwn(t *testing.T) {
	h := opened(t, false)
	_, err := client.Join(client.Joining{Where: h.broker.Where, Class: protocol.UsualName, Seat: "1st Platon"})
	require.ErrorContains(t, err, "the seats are commander, 1st Platoon")
	leader := sitting(t, h, "1st Platoon")
	observer := sitting(t, h, "observer")
	require.NoError(t, h.Start())
	raw := dialRaw(t, h, "1st Platoon")
	raw.request(protocol.Ask{Do: "hello", Name: "Bo"})
	for _, what := range []string{"red", protocol.Truth, protocol.RecordingFile, "seat-opponent"} {
		assert.Contains(t, raw.request(protocol.Ask{Do: "fetch", What: what}).Error, "cannot have", what)
	}
	assert.Empty(t, raw.request(protocol.Ask{Do: "fetch", What: "blue"}).Error)
	require.NoError(t, leader.Order("1st Platoon/2nd Squad", "move to Flag"))
	require.ErrorContains(t, leader.Inject(`game:kill("2nd Platoon")`), "only the instructor")
	require.ErrorContains(t, leader.Control("2nd Platoon", "hold"), "only its own units")
	require.ErrorContains(t, observer.Order("1st Platoon", "hold"), "gives no orders")
}

func TestCodesAreKeptAndAWeakOneIsRefused(t *testing.T) {
	seats := []scenario.Seat{{Name: "commander"}, {Name: "1st Platoon"}}
	path := testkit.File(t, "codes.txt", "\uFEFFCommander : 7k3m q9td 2xbh w5ra\r\n")
	codes, err := KeepCodes(path, seats)
	require.NoError(t, err)
	assert.Equal(t, "7K3M-Q9TD-2XBH-W5RA", codes["commander"])
	again, err := KeepCodes(path, seats)
	require.NoError(t, err)
	assert.Equal(t, codes, again)
	_, err = KeepCodes(testkit.File(t, "codes.txt", "\ncommander: 1234"), seats)
	require.ErrorContains(t, err, "codes.txt:2: a code needs at least 16")
}

func TestAClassesRecordingNamesItsTrainees(t *testing.T) {
	h := opened(t, false)
	cases := map[string]string{"commander": "Bo\n\x1b[2JLind", "1st Platoon": "Ann", "instructor": "Cy"}
	for seat, name := range cases {
		s, err := h.Sit(seat, name)
		require.NoError(t, err)
		t.Cleanup(s.Leave)
	}
	require.NoError(t, h.Start())
	require.NoError(t, h.Close())

	r, err := recording.Open(h.Recording())
	require.NoError(t, err)
	assert.Regexp(t, `^Ann and Bo[^\n\x1b]*Lind$`, r.Trainee)
}
