// Package pqueue is the priority queue of the path searches. It reuses its
// memory and boxes nothing, which container/heap cannot promise.
package pqueue

import "math"

// Min gives back numbered nodes, the lowest rank first.
type Min struct{ items []item }

type item struct {
	rank uint64 // the bits of a number that is not negative, which sort as it does and compare sooner
	node int32
}

// Reset empties the queue.
func (q *Min) Reset() { q.items = q.items[:0] }

// Len counts the nodes in the queue.
func (q *Min) Len() int { return len(q.items) }

// Push adds a node, ranked by a cost that is not negative.
func (q *Min) Push(node int32, cost float64) {
	q.items = append(q.items, item{})
	i := len(q.items) - 1
	items := q.items
	rank := math.Float64bits(cost)
	for ; i > 0 && rank < items[(i-1)/2].rank; i = (i - 1) / 2 {
		items[i] = items[(i-1)/2]
	}
	items[i] = item{rank, node}
}

// Pop removes the node of lowest rank.
func (q *Min) Pop() int32 {
	items, last := q.items, len(q.items)-1
	top, i := items[0].node, 0
	for child := 1; child < last; child = 2*i + 1 {
		right := 0
		if items[child+1].rank < items[child].rank {
			right = 1
		}
		child += right
		if items[child].rank >= items[last].rank {
			break
		}
		items[i], i = items[child], child
	}
	q.items = items[:last]
	items[i] = items[last]
	return top
}
