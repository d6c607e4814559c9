package recording

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/model/event"
)

func FuzzRead(f *testing.F) {
	data, _, _ := sample(f)
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		if r, err := Read(data); err == nil {
			r.Events()
			assert.LessOrEqual(t, r.FrameAt(r.End()).Tick, r.End())
		}
	})
}

// FuzzMessages reaches what checksums keep FuzzRead from.
func FuzzMessages(f *testing.F) {
	data, frames, _ := sample(f)
	r, err := Read(data)
	require.NoError(f, err)
	var first tables
	first.load(frames[150])
	f.Add(first.appendChanges(nil, keyframe, &tables{}))
	f.Add(r.HeaderJSON)
	f.Add([]byte(`{"id":7,"t":1.5,"type":"fire","cause":3,"shooter":1,"target":null,"chance":0.1}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var rows tables
		if rows.apply(data) == nil {
			assert.Len(t, rows.frame(0).Poses, len(rows.poses))
		}
		_ = new(Header).decode(data)
		e := new(event.Event)
		if e.UnmarshalJSON(data) == nil {
			assert.NotNil(t, e.Body)
		}
	})
}
