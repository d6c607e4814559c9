package network

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"net"
	"net/netip"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/testkit"
	"hotwash/internal/testkit/program"
)

func TestEveryCapturedExerciseImportsAndPlays(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]struct{ entities, munitions, shots, seconds int }{ // from SOURCES.md
		"vrforces3-hind-vs-tank-v5":  {3, 1, 1, 17},
		"vrforces3-apache-convoy-v5": {22, 15, 15, 62},
		"disco-uav-figure8-v6":       {2, 0, 0, 603},
		"nps-turn90-v7-bundled":      {1, 0, 0, 89}, "nps-gaz69-block-v7-bundled": {1, 0, 0, 82},
	} {
		path := filepath.Join(t.TempDir(), "joint.mcap")
		program.Start(t, "import", testkit.Shared(t, "data/dis/streams/"+name+".pcap"), "--out", path).Output()
		review := program.ReviewOf(t, path)
		munitions := 0
		shots := 0
		var first string
		for _, e := range review.Recording().Events() {
			switch b := e.Body.(type) {
			case *event.EntityCreated:
				first = cmp.Or(first, b.Name)
				if b.Role == "munition" {
					munitions++
				}
			case *event.Fire:
				shots++
			}
		}
		assert.Equal(t,
			[]int{want.entities, want.munitions, want.shots},
			[]int{review.Summary().Entities, munitions, shots},
			name,
		)
		assert.InDelta(t, want.seconds, review.Summary().Duration, 8, name)
		assert.Contains(t,
			program.Start(t, "ask", path, "--unit", first, "--at", "10s", "Why?").Output(),
			"not known",
			name,
		)
		program.Start(t, "picture", path, "--at", "10s", "--out", path+".png").Output()
	}
}

func TestTsharkFindsOurExportWholeAndInItsPlace(t *testing.T) {
	t.Parallel()
	const (
		latDeg = 43.73
		lonDeg = 7.42
	)
	path := filepath.Join(t.TempDir(), "run.mcap")
	mission := strings.Replace(
		testkit.Airfield(`
	  blue = { cell "Ours" { at = "Pad", size = 5 }, helicopter "Hawk" { at = { 180, 300 } } }, red = { cell "Guards" { at = "Depot", size = 2 } },
	  sample_plan = matrix { { "Unit", "Go" }, { "Ours", "mount Hawk then fly to LZ then dismount then clear Depot" } },
	  objectives = { objective "Clear" { cleared = "Depot" } },`),
		"size =",
		fmt.Sprintf("origin = { lat = %g, lon = %g }, size =", latDeg, lonDeg),
		1,
	)
	program.Run(t, nil, testkit.File(t, "lift.lua", mission), "--out", path)
	program.Start(t, "export", path, "--format", "pcap", "--out", path+".pcap").Output()
	fields := []string{
		"_ws.malformed", "udp.dstport", "udp.length", "dis.pdu_length", "dis.pdu_type", "frame.time_relative",
		"dis.entity_id_entity", "dis.entity_location.x", "dis.entity_location.y", "dis.entity_location.z",
	}
	out := program.StartOther(t,
		testkit.Program(t, "tshark"),
		strings.Fields("-n -r "+path+".pcap -E occurrence=f -T fields -e "+strings.Join(fields, " -e "))...,
	).Output()
	r := program.ReviewOf(t, path).Recording()
	kinds := map[float64]bool{}
	placed := map[event.EntityID]bool{}
	for line := range strings.Lines(out) {
		require.True(t, strings.HasPrefix(line, "\t3000\t"), line)
		var v [10]float64
		for i, text := range strings.Split(strings.TrimRight(line, "\n"), "\t") {
			v[i], _ = strconv.ParseFloat(text, 64)
		}
		require.InDelta(t, v[2]-8, v[3], 0, "one PDU a datagram")
		kinds[v[4]] = true
		if v[4] != 1 {
			continue
		}
		// Bowring's formula, and then the degree's length at this latitude, from the usual tables.
		const (
			a = 6378137.0
			b = 6356752.314245
		)
		out := math.Hypot(v[7], v[8])
		sin, cos := math.Sincos(math.Atan2(v[9]*a, out*b))
		lat := math.Atan2(v[9]+(a*a-b*b)/b*sin*sin*sin, out-(a*a-b*b)/a*cos*cos*cos)
		at := geom.V((math.Atan2(v[8], v[7])*180/math.Pi-lonDeg)*80_569, (lat*180/math.Pi-latDeg)*111_107)
		pose, present := r.FrameAt(r.Start() + event.TickAt(v[5]+0.001)).Pose(event.EntityID(v[6]))
		require.True(t, present)
		require.Less(t, at.Dist(pose.Flat()), 1.0, line)
		require.InDelta(t, pose.Metres().Z, out/math.Cos(lat)-a*a/math.Hypot(a*math.Cos(lat), b*math.Sin(lat)), 0.5)
		placed[pose.Entity] = true
	}
	assert.Len(t, placed, 8)
	assert.Equal(t, []float64{1, 2, 3, 13, 14, 25, 26, 36}, slices.Sorted(maps.Keys(kinds)))
}

// relay passes datagrams on after 100 ms, and loses one in twenty. It returns its address, and takes the other end's
// later.
func relay(t *testing.T) (address string, aim func(string)) {
	conn, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, conn.Close()) })
	var to atomic.Pointer[net.UDPAddr]
	go func() {
		for dice := rand.New(rand.NewPCG(1, 2)); ; {
			datagram := make([]byte, 2000)
			n, err := conn.Read(datagram)
			if err != nil {
				return
			}
			if dice.Float64() >= 0.05 && to.Load() != nil {
				time.AfterFunc(100*time.Millisecond, func() { _, _ = conn.WriteToUDP(datagram[:n], to.Load()) })
			}
		}
	}()
	return conn.LocalAddr().String(), func(address string) {
		to.Store(net.UDPAddrFromAddrPort(netip.MustParseAddrPort(address)))
	}
}

// One process flies the helicopter, and the other has the riders. Each must show them seated all the way.
func TestARiderStaysInHisSeatOverABadLink(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	const hawk = `helicopter "Hawk" { at = "Pad" }`
	toPilot, aimAtPilot := relay(t)
	toRiders, aimAtRiders := relay(t)
	var paths []string
	send := func(to, fields, orders string, more ...string) *program.Process {
		paths = append(paths, filepath.Join(t.TempDir(), "run.mcap"))
		return program.Start(t,
			append(
				[]string{
					"dis",
					"send",
					testkit.File(t, "m.lua", testkit.Airfield(fields)),
					"--orders",
					testkit.File(t, "o.csv", "Time,Unit,Order\n"+orders),
					"--listen",
					"127.0.0.1:0",
					"--to",
					to,
					"--speed",
					"3",
					"--out",
					paths[len(paths)-1],
				},
				more...,
			)...,
		)
	}
	riders := send(
		toPilot,
		`blue = { cell "Ours" { at = { 162, 300 }, size = 3 }, `+hawk+` },`,
		"1s,Ours,mount Hawk",
		"--outside",
		"Hawk",
		"--application",
		"2",
		"--until",
		"3:00",
	)
	pilot := send(toRiders, "blue = { "+hawk+" },", "50s,Hawk,fly to LZ", "--until", "2:30")
	aimAtPilot(pilot.Address())
	aimAtRiders(riders.Address())
	pilot.Output()
	riders.Output()
	for _, path := range paths {
		seats := map[event.EntityID]geom.Vec{}
		flownM := 0.0
		for frame := range program.ReviewOf(t, path).Recording().Frames() {
			carrier, present := frame.Pose(frame.Poses[slices.IndexFunc(frame.Poses, func(p event.Pose) bool {
				return p.Rotor > 0 || p == frame.Poses[len(frame.Poses)-1]
			})].Entity)
			away := carrier.Flat().Dist(geom.V(150, 300))
			if !present || carrier.Rotor == 0 || away < 5 {
				continue
			}
			flownM = max(flownM, away)
			if flownM < 800 {
				require.Len(t, frame.Poses, 4)
			}
			for _, p := range frame.Poses {
				seat := geom.Axes{
					Origin:  carrier.Flat(),
					Forward: geom.Dir(float64(carrier.HeadingDeg)),
				}.ToLocal(p.Flat())
				if _, seated := seats[p.Entity]; !seated {
					seats[p.Entity] = seat
				}
				require.True(t, p == carrier || p.Carrier == carrier.Entity, "at %s", frame.Tick)
				require.Less(t, seat.Dist(seats[p.Entity]), 0.1, "at %s", frame.Tick)
				require.Less(t, p.Metres().Dist(carrier.Metres()), 4.0)
			}
		}
		assert.Greater(t, flownM, 800.0)
		program.RerunsAlike(t, path)
	}
}

func TestOurSoldiersFightAnotherSimulatorsAndAListenerRecordsIt(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	toRed, aimAtRed := relay(t)
	toBlue, aimAtBlue := relay(t)
	dir := t.TempDir()
	send := func(side, to, fields, application string) *program.Process {
		return program.Start(t,
			"dis",
			"send",
			testkit.File(t, "m.lua", testkit.Drill(fields)),
			"--listen",
			"127.0.0.1:0",
			"--to",
			to,
			"--speed",
			"4",
			"--until",
			"60s",
			"--application",
			application,
			"--bundle",
			"--out",
			filepath.Join(dir, side),
		)
	}
	blue := send("blue.mcap", toRed, `blue = { cell "Ours" { at = "Flag", size = 8 } },`, "1")
	red := send(
		"red.mcap",
		toBlue,
		`blue = { cell "Away" { at = { 290, 190 }, size = 1 } }, red = { cell "Theirs" { at = { 130, 80 }, size = 4 } },`,
		"2",
	)
	aimAtBlue(blue.Address())
	aimAtRed(red.Address())
	blue.Output()
	red.Output()
	ours := program.ReviewOf(t, filepath.Join(dir, "blue.mcap")).Summary().Sides
	theirs := program.ReviewOf(t, filepath.Join(dir, "red.mcap")).Summary().Sides
	assert.Positive(t, ours["blue"].Shots)
	assert.Positive(t, ours["red"].Shots)
	assert.Positive(t, theirs["red"].Killed+theirs["red"].Wounded, "our hits reach their owner")
	assert.Positive(t, ours["red"].Killed+ours["red"].Wounded, "who tells us of them")

	listener := program.Start(t,
		"dis", "listen", "127.0.0.1:0", "--exercise", "7", "--out", filepath.Join(dir, "heard.mcap"), "--json",
	)
	program.Start(t,
		"dis", "send", filepath.Join(dir, "red.mcap"), "--to", listener.Address(), "--exercise", "8", "--speed", "200",
	).Output()
	program.Start(t,
		"dis",
		"send",
		filepath.Join(dir, "blue.mcap"),
		"--to",
		listener.Address(),
		"--exercise",
		"7",
		"--speed",
		"15",
		"--dis-version",
		"6",
	).Output()
	assert.Equal(t, 13, program.Decoded[explain.Summary](t, listener.Output()).Entities)
	listener.Says(`\d+ for other exercises`)
}
