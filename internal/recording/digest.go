package recording

import (
	"crypto/sha256"
	"encoding/hex"
	"hash"

	"hotwash/internal/model/event"
)

// digest hashes a run's events and frames. It sees each event's JSON and each
// frame's changes, never chunks or keyframes, so it does not depend on how the
// file was laid out.
type digest struct {
	events, frames hash.Hash
	before, now    tables
	changes        []byte
}

func newDigest() *digest { return &digest{events: sha256.New(), frames: sha256.New()} }

func (d *digest) addEvent(json []byte) { d.events.Write(json) }

// addFrame hashes a frame, and returns its encoded changes. The result is valid only until the next call.
func (d *digest) addFrame(f *event.Frame) []byte {
	d.before, d.now = d.now, d.before
	d.now.load(f)
	d.changes = d.now.appendChanges(d.changes[:0], deltaFrame, &d.before)
	d.frames.Write(d.changes)
	return d.changes
}

func (d *digest) sum() string {
	both := sha256.Sum256(d.frames.Sum(d.events.Sum(nil)))
	return hex.EncodeToString(both[:])
}
