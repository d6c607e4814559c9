package recording

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/base/atomicfile"
	"hotwash/internal/base/geom"
	"hotwash/internal/format/mcap"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/internal/testkit"
)

func header() Header {
	return Header{Brief: scenario.Brief{Title: "Вяз", Map: &terrain.Map{Size: geom.V(50, 50)}}}
}

// sample records 35 seconds: someone walks, contacts come and go, and there is an event each second.
func sample(t testing.TB) (data []byte, frames []*event.Frame, digest string) {
	var out bytes.Buffer
	w, err := NewWriter(&out, header())
	require.NoError(t, err)
	for tick := event.Tick(0); tick <= 35*event.Second; tick += event.TicksPerFrame {
		f := &event.Frame{Tick: tick, Poses: []event.Pose{
			{Entity: 1, Spot: event.Spot{X: int32(tick), Y: -int32(tick), Z: 5}, HeadingDeg: uint16(tick % 360)},
			{Entity: 2, Surface: 3, Stance: event.Prone, Health: event.Health(tick / 500)},
		}}
		for i := range tick / 100 % 3 {
			f.Blips = append(f.Blips, event.Blip{
				Entity:  event.EntityID(3 + i),
				Kind:    event.BlipEnemy,
				Noticed: tick / 60,
			})
		}
		var events []event.Event
		if tick%event.Second == 0 {
			events = []event.Event{{ID: event.ID(tick/event.Second + 1), Tick: tick, Body: &event.Mission{Title: "m"}}}
		}
		w.Write(events, f)
		frames = append(frames, f)
	}
	digest, err = w.Close()
	require.NoError(t, err)
	return out.Bytes(), frames, digest
}

func TestARecordingGivesBackWhatWasWritten(t *testing.T) {
	data, frames, digest := sample(t)
	r, err := Read(data)
	require.NoError(t, err)
	assert.True(t, r.Whole)
	assert.Equal(t, "Вяз", r.Title)
	assert.Equal(t, digest, r.Digest())
	assert.Len(t, r.Events(), 36)
	assert.Equal(t, frames, slices.Collect(r.Frames()))
	for _, i := range []int{350, 0, 100, 99, 237, 101} {
		assert.Equal(t, frames[i], r.FrameAt(frames[i].Tick+1))
	}
}

func TestAFileThatIsCutOrDamagedAnywhereKeepsTheRestAndSaysWhatIsMissing(t *testing.T) {
	data, frames, _ := sample(t)
	missing := map[string]bool{}
	for at := range len(data) {
		damaged := slices.Clone(data)
		damaged[at] ^= 0x55
		for _, bad := range [][]byte{data[:at], damaged} {
			r, err := Read(bad)
			if err != nil {
				require.Less(t, at, len(data)/4, "only a fault in the header stops it opening")
				continue
			}
			require.False(t, r.Whole, "byte %d", at)
			require.NotEmpty(t, r.Missing)
			missing[strings.Join(r.Missing, "; ")] = true
			got := slices.Collect(r.Frames())
			for _, f := range got {
				require.True(t, slices.Equal(frames[f.Tick/event.TicksPerFrame].Poses, f.Poses), "byte %d", at)
			}
			if len(bad) == len(data) {
				require.GreaterOrEqual(t, len(got), len(frames)-100, "one byte costs at most ten seconds")
				require.GreaterOrEqual(t, len(r.Events()), 26)
				require.NotEmpty(t, r.FrameAt(15*event.Second).Poses)
			}
		}
	}
	assert.Subset(t,
		slices.Collect(maps.Keys(missing)),
		[]string{"the positions from 00:09 to 00:20", "the events from 00:19 to 00:30", "anything after 00:19"},
	)
}

func TestANewerFormatIsRefusedByNumber(t *testing.T) {
	var out bytes.Buffer
	w, err := mcap.NewWriter(&out, "", []mcap.Channel{{Topic: headerTopic}})
	require.NoError(t, err)
	w.Add(0, mcap.Message{Data: []byte(`{"format":9,"map":"something new"}`)})
	require.NoError(t, w.Close())
	_, err = Read(out.Bytes())
	assert.ErrorContains(t, err, "format version 9")
}

type fullDisk struct{ room int }

func (d *fullDisk) Write(p []byte) (int, error) {
	d.room -= len(p)
	if d.room < 0 {
		return 0, errors.New("no space left")
	}
	return len(p), nil
}

func (*fullDisk) CanBeReadBack() bool { return false }

func (*fullDisk) ReadBack() ([]byte, error) { return nil, errors.ErrUnsupported }

func (*fullDisk) Close() error { return nil }

func (*fullDisk) CutShort(fault error) error { return fault }

func TestASpoolCatchesUpOnceThereIsRoom(t *testing.T) {
	disk := &fullDisk{3}
	s := &Spool{file: disk}
	for _, part := range []string{"ab", "cd"} {
		_, err := s.Write([]byte(part))
		require.NoError(t, err)
	}
	require.ErrorContains(t, s.Err(), "no space left")
	disk.room = 100
	_, err := s.Write([]byte("ef"))
	require.NoError(t, errors.Join(err, s.Close()))
	whole, err := s.Bytes()
	require.NoError(t, err)
	assert.Equal(t, "abcdef", string(whole))
	assert.Equal(t, 96, disk.room)
}

func TestASpoolKeepsLittleOfALongRecordingInMemory(t *testing.T) {
	const overwrite = true
	file, err := atomicfile.Create(testkit.File(t, "long.mcap", "an earlier file"), overwrite)
	require.NoError(t, err)
	s := NewSpool(file)

	var want []byte
	for i := range byte(10) {
		part := bytes.Repeat([]byte{i}, spoolKeeps/4)
		want = append(want, part...)
		_, err := s.Write(part)
		require.NoError(t, err)
		assert.LessOrEqual(t, len(s.data), spoolKeeps)
	}

	during, err := s.Bytes()
	require.NoError(t, errors.Join(err, s.Close()))
	afterwards, err := s.Bytes()
	require.NoError(t, err)
	assert.True(t, bytes.Equal(want, during) && bytes.Equal(want, afterwards))
}

func TestAFailureToWriteIsReportedAndDoesNotBlock(t *testing.T) {
	w, err := NewWriter(&fullDisk{2000}, header())
	require.NoError(t, err)
	for tick := range event.Tick(5000) {
		w.Write(nil, &event.Frame{Tick: 3 * tick})
	}
	_, err = w.Close()
	assert.ErrorContains(t, err, "no space left")
}

func TestAnotherMCAPLibraryReadsARecording(t *testing.T) {
	_, err := os.Stat("testdata/node_modules/@mcap/core")
	testkit.Need(t, err == nil, "Node.js, and: npm install --prefix internal/recording/testdata")
	read := func(data []byte) ([]byte, error) {
		return exec.Command("node", "testdata/read.mjs", testkit.File(t, "a.mcap", string(data))).CombinedOutput()
	}
	data, _, _ := sample(t)
	out, err := read(data)
	require.NoError(t, err, string(out))
	assert.JSONEq(
		t,
		`{"topics":{"hotwash/header":1,"hotwash/events":36,"hotwash/frames":351},"sought":25,"streamed":388,"counted":388,"done":true}`,
		string(out),
	)

	data[len(data)-9] ^= 1 // the summary's checksum
	out, err = read(data)
	require.Error(t, err)
	assert.Contains(t, string(out), "CRC")
}
