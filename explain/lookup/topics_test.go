package lookup

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"hotwash/explain/question"
)

func TestEveryTopicThatIsReadIsAnswered(t *testing.T) {
	assert.ElementsMatch(t, append(question.Topics(), ""), slices.Collect(maps.Keys(topics())))
}
