package text

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func TestEachEncodingIsReadEvenIfItsFirstAccentComesLate(t *testing.T) {
	want := strings.Repeat("plain words\n", 10_000) + "Café – Müller"
	encodings := map[string]encoding.Encoding{
		"UTF-8":             unicode.UTF8,
		"UTF-8, marked":     unicode.UTF8BOM,
		"UTF-16 LE":         unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16 LE, marked": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 BE":         unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"UTF-16 BE, marked": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"Windows-1252":      charmap.Windows1252,
	}
	for name, saved := range encodings {
		data, err := saved.NewEncoder().Bytes([]byte(want))
		require.NoError(t, err)
		got, err := Decode(data)
		require.NoError(t, err, name)
		assert.Equal(t, want, string(got), name)
	}
}

func TestABinaryFileIsRefused(t *testing.T) {
	_, err := Decode([]byte("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"))
	assert.ErrorIs(t, err, ErrNotText)
}
