package disgateway_test

import (
	"bytes"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/internal/format/pdu"
	"hotwash/internal/interop/dis"
	"hotwash/internal/net/disgateway"
	"hotwash/internal/recording"
	"hotwash/internal/script/luacatalog"
	"hotwash/internal/testkit"
)

// FuzzImport takes whatever a capture holds all the way into a recording.
func FuzzImport(f *testing.F) {
	data, err := os.ReadFile(testkit.Shared(f, "data/dis/streams/vrforces3-hind-vs-tank-v5.pcap"))
	require.NoError(f, err)
	f.Add(data)
	f.Add(data[:3000])
	f.Fuzz(func(t *testing.T, capture []byte) {
		datagrams, _ := pdu.ReadCapture(bytes.NewReader(capture))
		for i := range datagrams { // a long exercise is only slow
			datagrams[i].At = time.Unix(1e9, int64(i)*2e7)
		}
		var out bytes.Buffer
		_, err := disgateway.Import(t.Context(), &out, datagrams, dis.UsualStation(luacatalog.BuiltIn()))
		if err == nil {
			r, err := recording.Read(out.Bytes())
			require.NoError(t, err)
			require.True(t, explain.Of(r).Summary().Whole)
		}
	})
}
