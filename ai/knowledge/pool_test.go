package knowledge

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

func enemyAt(id event.EntityID, at geom.Vec, noticed event.Tick) Contact {
	c := Contact{Entity: id, Kind: event.BlipEnemy, Noticed: noticed}
	c.Pos.Vec = at
	return c
}

// anyEnemy draws one of 200 enemy, somewhere on ground that is wider than the pool's grid.
func anyEnemy(dice *rand.Rand) Contact {
	at := geom.V(dice.Float64()*1500, dice.Float64()*1500)
	return enemyAt(event.EntityID(1+dice.IntN(200)), at, event.Tick(dice.IntN(1000)))
}

func TestAroundMissesNoContactInItsBox(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	var pool Pool
	inBoxes := 0
	for n := range 2000 {
		pool.Put(anyEnemy(dice))
		box := geom.Around(anyEnemy(dice).Pos.Vec, dice.Float64()*100)

		found := map[event.EntityID]bool{}
		for c := range pool.Around(box, n) {
			found[c.Entity] = true
			require.True(t, box.Grow(2).Contains(c.Pos.Vec))
		}
		for _, c := range pool.Contacts {
			if box.Contains(c.Pos.Vec) {
				require.True(t, found[c.Entity])
				inBoxes++
			}
		}
	}
	assert.Greater(t, inBoxes, 1000)
}

func TestACopyFollowsEveryChangeToItsPool(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	var pool, copied Pool
	for range 200 {
		for range dice.IntN(10) + 1 {
			pool.Put(anyEnemy(dice))
		}
		if c := pool.Change(anyEnemy(dice).Entity); c != nil {
			c.Gone = true
		}

		pool.update(&copied)
		require.Equal(t, pool.Contacts, copied.Contacts)
	}
}

func TestAUnitIsToldOfItsOwnAreaAndOfThoseWhomItKnows(t *testing.T) {
	const near, far, walkedOff = 1, 2, 3
	scouts, listeners := &Pool{InTouch: true}, &Pool{InTouch: true}
	scouts.Put(enemyAt(near, geom.V(50, 0), 10))
	scouts.Put(enemyAt(far, geom.V(500, 0), 10))
	scouts.Put(enemyAt(walkedOff, geom.V(600, 0), 10))
	listeners.Put(enemyAt(walkedOff, geom.V(60, 0), 5))

	side := Side{Pools: []*Pool{scouts, listeners}}
	exactly := func(c Contact) Contact { return c }
	side.Relay(0, exactly, func(int) geom.Box { return geom.Around(geom.Vec{}, 100) })

	assert.NotNil(t, listeners.Find(near))
	assert.Nil(t, listeners.Find(far))
	assert.Equal(t, geom.V(600, 0), listeners.Find(walkedOff).Pos.Vec)
}
