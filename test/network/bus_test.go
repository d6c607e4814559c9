package network

import (
	"encoding/csv"
	"fmt"
	"math"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/net/shipbus"
	"hotwash/internal/testkit"
	"hotwash/internal/testkit/program"
)

// core is a bus's, in a process of its own.
type core struct{ *program.Process }

func startCore(t testing.TB, args ...string) core {
	return core{program.Start(t, append([]string{"bus", "core", "--listen", "127.0.0.1:0", "--json"}, args...)...)}
}

func (c core) member(args ...string) *program.Process {
	return program.Start(c.T, slices.Concat([]string{"bus"}, args, []string{"--core", c.Address()})...)
}

func (c core) tell(command string) shipbus.Status {
	return program.Decoded[shipbus.Status](c.T, c.member(command, "--json").Output())
}

func (c core) reaches(state func(shipbus.Status) bool) {
	c.T.Helper()
	for began := time.Now(); !state(c.tell("status")); {
		require.Less(c.T, time.Since(began), program.Patience)
	}
}

// column returns the figures under a heading of some CSV.
func column(t *testing.T, text, heading string) (figures []float64) {
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	require.NoError(t, err)
	require.Contains(t, rows[0], heading)
	for _, row := range rows[1:] {
		figure, err := strconv.ParseFloat(row[slices.Index(rows[0], heading)], 64)
		require.NoError(t, err)
		figures = append(figures, figure)
	}
	return figures
}

func TestMotionThroughTheBusEqualsTheDirectCalculation(t *testing.T) {
	t.Parallel()
	const steps = 3000
	trial := []string{"--hs", "6", "--heading", "45", "--speed", "10"}
	direct := program.Start(t, append([]string{"sea", "--rate", "10", "--duration", "300s"}, trial...)...).Output()
	c := startCore(t, "--fixed", "--rate", "10", "--steps", fmt.Sprint(steps), "--wait", "3")
	c.member(append([]string{"ship"}, trial...)...)
	log := c.member("log")
	energy := c.member("energy")
	assert.Zero(t, program.Decoded[shipbus.Status](t, c.Output()).Lost)
	for _, client := range []string{log.Output(), energy.Output()} {
		headings, _, _ := strings.Cut(client, "\n")
		for _, name := range append(strings.Split(headings, ",")[3:], "t") {
			assert.True(t, slices.Equal(column(t, direct, name)[:steps], column(t, client, name)), name)
		}
	}
	assert.Greater(t, slices.Max(column(t, direct, "heave")), 1.0)
}

func TestMembersComeAndGoAndTheCoreObeys(t *testing.T) {
	t.Parallel()
	c := startCore(t, "--fixed", "--hold", "--from", "90s")
	c.member("ship", "--state", "5")
	numbers := c.member("numbers")
	c.reaches(func(s shipbus.Status) bool { return len(s.Members) == 2 })
	assert.InDelta(t, 90, c.tell("status").T, 0)
	assert.Contains(t, c.member("pause").Refusal(), "it cannot pause, as it is waiting")
	c.tell("start")
	numbers.Says(`Ship +surge`)
	numbers.Kill()
	c.reaches(func(s shipbus.Status) bool { return s.Lost > 0 && len(s.Members) == 1 })

	receiver, err := net.ListenPacket("udp", "127.0.0.1:0")
	require.NoError(t, err)
	defer func() { require.NoError(t, receiver.Close()) }()
	c.member("send", "udp://"+receiver.LocalAddr().String())
	require.NoError(t, receiver.SetDeadline(time.Now().Add(program.Patience)))
	line := make([]byte, 1000)
	n, _, err := receiver.ReadFrom(line)
	require.NoError(t, err)
	assert.Regexp(t, `^\d+,[\d.]+,Ship(,[-\d.e]+){9}\n$`, string(line[:n]))

	paused := c.tell("pause").N
	c.member("set", "ship", "speed=12", "hs=2").Output()
	assert.Contains(t, c.member("set", "ship", "sped=12").Refusal(), `"speed"`)
	conn, err := nats.Connect(c.Address())
	require.NoError(t, err)
	defer conn.Close()
	cases := []string{
		"{",
		`{"from":"x","n":1e12}`,
		`{"from":"x","states":[{"name":"Boat","type":"ship","values":[1]}]}`,
		strings.Repeat(" ", 20_000) + `{"from":"x"}`,
	}
	for _, bad := range cases {
		require.NoError(t, conn.Publish("hotwash.bus.deck.core", []byte(bad)))
	}
	c.reaches(func(s shipbus.Status) bool { return s.Dropped == 4 })
	assert.Equal(t, paused, c.tell("resume").N)
	c.reaches(func(s shipbus.Status) bool { return s.N > paused })
	c.tell("stop")
	assert.Equal(t, shipbus.Stopped, program.Decoded[shipbus.Status](t, c.Output()).Phase)
}

func TestAMissionTakesItsShipFromTheBus(t *testing.T) {
	t.Parallel()
	const rollRad = 0.1
	motion := "t,surge,sway,heave,roll,pitch,yaw\n"
	path := filepath.Join(t.TempDir(), "deck.mcap")
	for s := range 600 {
		motion += fmt.Sprintf("%d,0,0,0,%g,0,0\n", s, rollRad)
	}
	c := startCore(t)
	c.member("ship", "--motion", testkit.File(t, "list.csv", motion), "--name", "Resolute")
	c.member("numbers").Says("Resolute")
	assert.Contains(t, c.member("ship", "--name", "resolute").Refusal(), "already has a provider named")
	assert.Contains(t,
		program.Start(t, "run", "deck-landing", "--outside", "Kestrel 1", "--core", c.Address()).Refusal(),
		"nothing on the bus provides Kestrel 1",
	)
	program.Start(t,
		"run", "deck-landing", "--outside", "Resolute", "--core", c.Address(), "--until", "3s", "--out", path,
	).Output()
	r := program.ReviewOf(t, path).Recording()
	assert.InDelta(t, 5.73, float64(r.FrameAt(r.End()).Ships[0].Roll)/100, 0.02)
	program.RerunsAlike(t, path)
}

func TestTheExampleClientInJavaScriptFollowsTheBus(t *testing.T) {
	t.Parallel()
	_, err := os.Stat("../../docs/bus-client/node_modules")
	testkit.Need(t, err == nil, "npm install --prefix docs/bus-client")
	c := startCore(t, "--fixed", "--rate", "10", "--steps", "300", "--wait", "3")
	c.member("ship", "--state", "6", "--heading", "90")
	log := c.member("log")
	client := program.StartOther(t, "node", "../../docs/bus-client/deck.mjs", c.Address())
	roll := column(t, log.Output(), "roll")
	assert.Contains(t,
		client.Output(),
		fmt.Sprintf("Ship: 300 frames, greatest roll %.2f°", max(slices.Max(roll), -slices.Min(roll))*180/math.Pi),
	)
}

// benchmarkBus has one provider and two clients, each in a process of its own.
func benchmarkBus(b *testing.B, args ...string) (status shipbus.Status) {
	for b.Loop() {
		c := startCore(b, append(args, "--rate", "500", "--wait", "3")...)
		c.member("ship", "--state", "6", "--heading", "45", "--speed", "10")
		c.member("numbers")
		c.member("log", "--out", filepath.Join(b.TempDir(), "log.csv"))
		status = program.Decoded[shipbus.Status](b, c.Output())
		require.Zero(b, status.Lost)
	}
	b.ReportMetric(status.RateHz, "steps/s")
	return status
}

func BenchmarkBusInFixedSteps(b *testing.B) { benchmarkBus(b, "--fixed", "--steps", "10000") }

func BenchmarkBusAt500Hz(b *testing.B) {
	status := benchmarkBus(b, "--steps", "2500")
	b.ReportMetric(status.LateMs, "mean-late-ms")
	b.ReportMetric(status.JitterMs, "jitter-ms")
	b.ReportMetric(status.LatestMs, "most-late-ms")
}
