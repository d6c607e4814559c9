package text

import (
	"bytes"
	"errors"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrNotText is returned for a file that is in none of the encodings that Decode reads.
var ErrNotText = errors.New("this is not a text file")

// Decode returns a file's text as UTF-8 with no byte order mark. It reads UTF-8, UTF-16 and Windows-1252.
func Decode(data []byte) ([]byte, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unmarkedEncoding(data).NewDecoder()), data)
	if err != nil || bytes.IndexByte(decoded, 0) >= 0 {
		return nil, ErrNotText
	}
	return decoded, nil
}

// unmarkedEncoding is a file's encoding if it has no byte order mark. It looks at the whole file: the libraries
// that detect an encoding look only at the start, and so misread a file whose first accent comes late.
func unmarkedEncoding(data []byte) encoding.Encoding {
	switch {
	case len(data) > 1 && data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case len(data) > 1 && data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case utf8.Valid(data):
		return unicode.UTF8
	default:
		return charmap.Windows1252
	}
}
