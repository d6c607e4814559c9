package question_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func FuzzRead(f *testing.F) {
	reader, asked := schoolhouse(f)
	f.Add("y didnt 2nd plt clear the Schoolhouse at 12:30?")
	f.Add("Sgt Okafor, what did you know 90s ago")
	f.Fuzz(func(t *testing.T, text string) {
		if q, err := reader.Read(text, asked); err == nil {
			assert.NotNil(t, q.Who.Unit, "someone is asked")
		}
	})
}
