// Package pqueue is the priority queue of the path searches. It reuses its memory and stores nothing in interfaces, so
// it allocates less than container/heap.
package pqueue

import "math"

// Min is a binary heap of numbered nodes, which gives back the node of lowest cost first.
type Min struct{ items []item }

type item struct {
	// rank is the cost's bit pattern. For a cost that is not negative, it sorts in the same order and compares faster.
	rank uint64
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

// Pop removes and returns the node of lowest cost.
func (q *Min) Pop() int32 {
	items := q.items
	last := len(items) - 1
	top := items[0].node
	i := 0
	for child := 1; child < last; child = 2*i + 1 {
		right := 0
		if items[child+1].rank < items[child].rank {
			right = 1
		}
		child += right
		if items[child].rank >= items[last].rank {
			break
		}
		items[i] = items[child]
		i = child
	}
	q.items = items[:last]
	items[i] = items[last]
	return top
}
