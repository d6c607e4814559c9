package event

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTimesAreReadInEachForm(t *testing.T) {
	cases := map[string]float64{
		"90s":      90,
		"12:30":    750,
		"1:12:30":  4350,
		"H+12:30":  750,
		"h + 0:05": 5,
		"1.5s":     1.5,
		"75:00":    4500,
	}
	for text, seconds := range cases {
		at, err := ParseTime(text)
		require.NoError(t, err, text)
		assert.InDelta(t, seconds, at.Seconds(), 0, text)
	}
	for _, text := range []string{"", "soon", "12:75", "-5s", "1:2:3:4", "99999999999s"} {
		_, err := ParseTime(text)
		assert.Error(t, err, text)
	}
}

func TestAnEventIsOneFlatObject(t *testing.T) {
	e := Event{ID: 7, Tick: 46, Cause: 3, Body: &TaskUpdated{Task: 2, Status: Active, Reason: "started"}}
	line, err := json.Marshal(e)
	require.NoError(t, err)
	assert.JSONEq(t,
		`{"id":7,"t":1.533,"type":"task.updated","cause":3,"task":2,"status":"active","reason":"started"}`,
		string(line),
	)
	var back Event
	require.NoError(t, json.Unmarshal(line, &back))
	assert.Equal(t, e, back)
	require.NoError(t, json.Unmarshal([]byte(`{"id":8,"t":2,"type":"from.the.future","cause":7,"x":1}`), &back))
	assert.Equal(t, "from.the.future", back.Body.Type())
}

func TestAmmunitionIsRedFromThreeQuartersUsed(t *testing.T) {
	assert.Equal(t,
		[]AmmoState{AmmoGreen, AmmoRed, AmmoRed, AmmoBlack},
		[]AmmoState{AmmoStateOf(26, 100), AmmoStateOf(25, 100), AmmoStateOf(1, 100), AmmoStateOf(0, 100)},
	)
}

func TestAFailedConditionIsDeniedWithItsValues(t *testing.T) {
	g := Glossary{
		Conditions: map[string]Term{
			"isolated": {Says: "{target} is isolated", ShownAs: "{percent} of its exits watched"},
		},
	}
	check := Check{Condition: "isolated", Target: "the Mill", Value: 0.5, Test: AtLeast, Threshold: 0.75}
	assert.Equal(t,
		"the Mill is not isolated (50% of its exits watched; the threshold is 75%)",
		g.Full(check, "1st Squad"),
	)
}
