package lookup

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"hotwash/explain/question"
)

func TestEveryTopicThatIsReadIsAnswered(t *testing.T) {
	answeredElsewhere := []string{"advice", "luck", "school", "followed", "know"}
	answered := slices.AppendSeq(answeredElsewhere, maps.Keys(topics()))
	assert.ElementsMatch(t, append(question.Topics(), ""), answered)
}
