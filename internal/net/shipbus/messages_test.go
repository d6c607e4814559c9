package shipbus

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestANameThatIsTooLongIsRefusedInTheUnitThatIsCounted(t *testing.T) {
	assert.NoError(t, CheckName(strings.Repeat("я", 32)))
	assert.ErrorContains(t, CheckName(strings.Repeat("я", 33)), "64 bytes in UTF-8, and this has 66")
	assert.Error(t, CheckName(""))
}
