package tactics

import (
	"fmt"
	"slices"

	"hotwash/ai/knowledge"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// WordEnemy is a situation report's line on the enemy: how many are in a pool, and where the latest was seen.
func WordEnemy(pool *knowledge.Pool, ground *terrain.Map, now event.Tick) string {
	var latest *knowledge.Contact
	count := 0
	for i := range pool.Contacts {
		c := &pool.Contacts[i]
		if c.Kind != event.BlipEnemy || !c.Dangerous(now) {
			continue
		}
		count++
		if latest == nil || c.Seen > latest.Seen {
			latest = c
		}
	}

	isHeard := func(c knowledge.Contact) bool { return c.Kind == event.BlipHeard && c.Dangerous(now) }
	switch {
	case latest == nil && slices.ContainsFunc(pool.Contacts, isHeard):
		return "Enemy: heard, but not seen."
	case latest == nil:
		return "Enemy: none known."
	}
	return fmt.Sprintf("Enemy: %d known, last seen %s.", count, ground.LocateWithGrid(latest.Pos))
}
