package shipbus

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestANameThatIsTooLongIsRefusedInTheUnitThatIsCounted(t *testing.T) {
	require.NoError(t, CheckName(strings.Repeat("я", 32)))
	require.ErrorContains(t, CheckName(strings.Repeat("я", 33)), "64 bytes in UTF-8, and this has 66")
	assert.Error(t, CheckName(""))
}
