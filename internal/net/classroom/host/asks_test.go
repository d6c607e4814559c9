package host

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"hotwash/internal/net/classroom/protocol"
)

func TestNamesAndTalkAreLimitedToTheLettersThatTheRefusalGives(t *testing.T) {
	s := dialRaw(t, opened(t, false), "observer")
	letters := func(n int) string { return strings.Repeat("я", n) } // of two bytes each
	assert.Contains(t, s.request(protocol.Ask{Do: "hello", Name: letters(101)}).Error, "100 letters")
	assert.Empty(t, s.request(protocol.Ask{Do: "hello", Name: letters(100)}).Error)
	assert.Contains(t, s.request(protocol.Ask{Do: "say", Text: letters(501)}).Error, "500 letters")
	assert.Empty(t, s.request(protocol.Ask{Do: "say", Text: letters(500)}).Error)
}
