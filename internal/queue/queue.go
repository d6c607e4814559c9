// Package queue is the priority queue of the path searches. It reuses its
// memory and boxes nothing, which container/heap cannot promise.
package queue

// Min gives back numbered nodes, the lowest rank first.
type Min struct{ items []item }

type item struct {
	rank float64
	node int32
}

// Reset empties the queue.
func (q *Min) Reset() { q.items = q.items[:0] }

// Len counts the nodes in the queue.
func (q *Min) Len() int { return len(q.items) }

// Push adds a node.
func (q *Min) Push(node int32, rank float64) {
	q.items = append(q.items, item{})
	items, i := q.items, len(q.items)-1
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
		if child += right; items[child].rank >= items[last].rank {
			break
		}
		items[i], i = items[child], child
	}
	items[i], q.items = items[last], items[:last]
	return top
}
