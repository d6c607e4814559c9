package pdu_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/format/pdu"
	"hotwash/internal/testkit"
)

// fields is a PDU by tshark's names. A field that is repeated has its values in order.
type fields map[string][]float64

func put[T uint8 | uint16 | uint32 | uint64 | float32 | float64](f fields, names string, values ...T) {
	for i, name := range strings.Fields(names) {
		f[name] = append(f[name], float64(values[i]))
	}
}

func putVector[T float32 | float64](f fields, name string, v [3]T) {
	put(f, name+".x "+name+".y "+name+".z", v[:]...)
}

func (f fields) ids(ids ...pdu.ID) {
	for _, id := range ids {
		put(f, "entity_id_site entity_id_application entity_id_entity", id.Site, id.Application, id.Number)
	}
}

func (f fields) event(id pdu.ID) {
	put(f, "site application event_number", id.Site, id.Application, id.Number)
}

func (f fields) kind(t pdu.Type) {
	put(f,
		"entityKind entityDomain category subcategory specific extra",
		t.Kind,
		t.Domain,
		t.Category,
		t.Subcategory,
		t.Specific,
		t.Extra,
	)
	put(f, "country", t.Country)
}

func (f fields) munition(m pdu.Munition) {
	f.kind(m.Type)
	put(f, "warhead fuse quality rate", m.Warhead, m.Fuse, m.Quantity, m.Rate)
}

func (f fields) clock(c pdu.Clock) { put(f, "clocktime", 3600*float64(c.Hours)+c.Past.Seconds()) }

func fieldsOf(p pdu.PDU) (f fields, texts map[string]string) {
	f, texts = fields{}, map[string]string{}
	put(f, "proto_ver exer_id pdu_type proto_fam", p.Version, p.Exercise, p.Type, p.Family)
	put(f, "pdu_length timestamp", float64(p.Length), p.Timestamp.Seconds())
	switch b := p.Body.(type) {
	case *pdu.EntityState:
		f.ids(b.Entity)
		f.kind(b.Type)
		f.kind(b.Guise)
		put(f,
			"force_id num_articulation_params entity_marking_character_set entity_marking_character_set",
			b.Force,
			uint8(len(b.Parameters)),
			b.Reckoning,
			b.Charset,
		)
		put(f, "entity_orientation.psi entity_orientation.theta entity_orientation.phi", b.Orientation[:]...)
		put(f, "appearance", b.Appearance)
		putVector(f, "entity_location", b.Location)
		putVector(f, "entity_linear_velocity", b.Velocity)
		putVector(f, "entity_linear_acceleration", b.Acceleration)
		putVector(f, "entity_angular_velocity", b.Spin)
		if b.Charset == 1 {
			texts["entity_marking"] = b.Name()
		}
	case *pdu.Fire:
		f.ids(b.Shooter, b.Target, b.Round)
		f.event(b.Event)
		f.munition(b.Munition)
		put(f, "fire.mission_index range", float64(b.Mission), float64(b.Range))
		putVector(f, "fire.location", b.Location)
		putVector(f, "linear_velocity", b.Velocity)
	case *pdu.Detonation:
		f.ids(b.Shooter, b.Target, b.Round)
		f.event(b.Event)
		f.munition(b.Munition)
		put(f, "detonation.result", b.Result)
		putVector(f, "detonation.location", b.Location)
		putVector(f, "entity_location", b.OnTarget)
		putVector(f, "linear_velocity", b.Velocity)
	case *pdu.Collision:
		f.ids(b.Entity, b.With)
		f.event(b.Event)
		put(f, "collision.type collision.mass", float32(b.Type), b.MassKg)
		putVector(f, "collision.location", b.Location)
		putVector(f, "linear_velocity", b.Velocity)
	case *pdu.StartResume:
		f.ids(b.From, b.To)
		f.clock(b.Real)
		f.clock(b.Simulated)
		put(f, "request_id", b.Request)
	case *pdu.StopFreeze:
		f.ids(b.From, b.To)
		f.clock(b.Real)
		put(f, "reason frozen_behavior request_id", uint32(b.Reason), uint32(b.Behaviour), b.Request)
	case *pdu.Comment:
		f.ids(b.From, b.To)
		texts["hf_dis_variable_datum_value_as_text"] = strings.Join(b.Texts, "")
	case *pdu.Transmitter:
		f.ids(b.Entity)
		put(f,
			"radio.radio_id radio.transmit_state radio.input_source radio.frequency",
			uint64(b.Radio),
			uint64(b.State),
			uint64(b.Input),
			b.FrequencyHz,
		)
		put(f, "transmit_freq_bandwidth transmit_power", b.BandwidthHz, b.PowerDB)
		putVector(f, "antenna_location", b.Antenna)
		putVector(f, "rel_antenna_location", b.Offset)
	case *pdu.Signal:
		f.ids(b.Entity)
		put(f,
			"radio.radio_id radio.encoding_scheme radio.tdl_type radio.data_length radio.num_of_samples",
			b.Radio,
			b.Encoding,
			b.Link,
			b.Bits,
			b.Samples,
		)
		put(f, "radio.sample_rate", b.SampleRate)
	}
	return f, texts
}

func compare(t *testing.T, name string, p pdu.PDU, tshark map[string]any) {
	require.Equal(t, slices.Contains([]uint8{1, 2, 3, 4, 13, 14, 22, 25, 26, 36}, p.Type), p.Body != nil, name)
	ours, texts := fieldsOf(p)
	for key, text := range texts {
		assert.Equal(t, tshark[key], text, name)
	}
	for key, values := range ours {
		var theirs []string
		for _, k := range slices.Sorted(maps.Keys(tshark)) { // a category's key ends with its domain
			if k == key || key == "category" && strings.HasPrefix(k, "category.") {
				theirs = append(theirs, strings.Fields(strings.Trim(fmt.Sprint(tshark[k]), "[]"))...)
			}
		}
		if key == "category" {
			theirs = theirs[len(theirs)-min(len(theirs), len(values)):][:1]
			values = values[:1]
			if list, repeated := tshark[key].([]any); repeated {
				theirs[0] = list[0].(string)
			}
		}
		require.GreaterOrEqual(t, len(theirs), len(values), "%s: %s", name, key)
		for i, value := range values {
			want, err := strconv.ParseFloat(theirs[i], 64)
			whole, hex := strconv.ParseUint(theirs[i], 0, 64)
			if err != nil {
				want, err = float64(whole), hex
			}
			require.NoError(t, err)
			within := 1e-5
			if key == "clocktime" { // which tshark cuts to the millisecond
				within = 1e-3
			}
			// Tshark gives six digits of these.
			if float64(float32(value)) == value && strings.ContainsAny(theirs[i], ".e") {
				within *= max(1, math.Abs(want))
			}
			require.InDelta(t, want, value, within, "%s: %s", name, key)
		}
	}
}

func samples(t testing.TB, pattern string) map[string][]byte {
	paths, err := filepath.Glob(filepath.Join(testkit.Shared(t, "data/dis"), pattern))
	require.NoError(t, err)
	all := map[string][]byte{}
	for _, path := range paths {
		all[path], err = os.ReadFile(path)
		require.NoError(t, err)
	}
	return all
}

func answers(t *testing.T, path, suffix string) (all []map[string]any) {
	text, err := os.ReadFile(strings.TrimSuffix(path, filepath.Ext(path)) + suffix)
	require.NoError(t, err)
	for in := json.NewDecoder(bytes.NewReader(text)); in.More(); {
		all = append(all, nil)
		require.NoError(t, in.Decode(&all[len(all)-1]))
	}
	return all
}

func TestEverySamplePDUReadsAsTsharkReadsIt(t *testing.T) {
	all := samples(t, "*/*.[rb][ai][wn]")
	require.Len(t, slices.Collect(maps.Keys(all)), 40)
	for path, data := range all {
		pdus, err := pdu.Decode(data)
		if filepath.Base(path) == "dis7-AggregateStatePdu.raw" { // its length is wrong
			require.Error(t, err)
			continue
		}
		require.NoError(t, err, path)
		require.Len(t, pdus, 1, path)
		compare(t, path, pdus[0], answers(t, path, ".tshark.json")[0])
	}
}

func TestEveryStreamReadsAsTsharkReadsIt(t *testing.T) {
	all := samples(t, "streams/*.pcap")
	require.Len(t, all, 5)
	for path, data := range all {
		datagrams, err := pdu.ReadCapture(bytes.NewReader(data))
		require.NoError(t, err)
		want := answers(t, path, ".tshark.jsonl")
		cut := 0
		for _, d := range datagrams {
			pdus, err := pdu.Decode(d.Data)
			if err != nil {
				cut++
			}
			for _, p := range pdus {
				compare(t, fmt.Sprint(path, " ", want[0]["datagram"]), p, want[0])
				want = want[1:]
			}
		}
		assert.Empty(t, want, path)
		assert.Equal(t, strings.Count(path, "nps-turn90"), cut, "one datagram ends in half a PDU")
	}
}

func TestDeadReckoningFollowsATurn(t *testing.T) {
	// At 10 m/s and 0.1 rad/s the circle's radius is 100 m, and a quarter takes 5π seconds.
	s := pdu.State{Reckoning: 7, Velocity: [3]float32{10}, Spin: [3]float32{0, 0, 0.1}}
	at, velocity, _ := s.Reckon(5 * math.Pi)
	assert.InDeltaSlice(t, []float64{100, 100, 0, 0, 10}, []float64{at.X, at.Y, at.Z, velocity.X, velocity.Y}, 0.05)
	s = pdu.State{Reckoning: 5, Velocity: [3]float32{10}, Acceleration: [3]float32{2}}
	at, _, _ = s.Reckon(3)
	assert.InDelta(t, 39, at.X, 1e-9)
}

func FuzzDecode(f *testing.F) {
	for _, data := range samples(f, "*/*.raw") {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, datagram []byte) {
		pdus, _ := pdu.Decode(datagram)
		for _, p := range pdus {
			if p.Body != nil {
				once := p.Append(nil)
				again, err := pdu.Decode(once)
				if len(once) <= pdu.MaxBytes {
					require.NoError(t, err)
					require.Equal(t, once, again[0].Append(nil))
				}
			}
		}
	})
}
