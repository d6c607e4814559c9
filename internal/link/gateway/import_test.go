package gateway_test

import (
	"bytes"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/internal/convert/joint"
	"hotwash/internal/fixture"
	"hotwash/internal/format/dis"
	"hotwash/internal/link/gateway"
	"hotwash/internal/record"
)

// FuzzImport takes whatever a capture holds all the way into a recording.
func FuzzImport(f *testing.F) {
	data, err := os.ReadFile(fixture.Shared(f, "data/dis/streams/vrforces3-hind-vs-tank-v5.pcap"))
	require.NoError(f, err)
	f.Add(data)
	f.Add(data[:3000])
	f.Fuzz(func(t *testing.T, capture []byte) {
		datagrams, _ := dis.ReadCapture(bytes.NewReader(capture))
		for i := range datagrams { // a long exercise is only slow
			datagrams[i].At = time.Unix(1e9, int64(i)*2e7)
		}
		var out bytes.Buffer
		if _, err := gateway.Import(t.Context(), &out, datagrams, joint.UsualStation()); err == nil {
			r, err := record.Read(out.Bytes())
			require.NoError(t, err)
			require.True(t, explain.Of(r).Summary().Whole)
		}
	})
}
