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
	q.items = append(q.items, item{rank, node})
	for i := len(q.items) - 1; i > 0 && q.items[i].rank < q.items[(i-1)/2].rank; i = (i - 1) / 2 {
		q.items[i], q.items[(i-1)/2] = q.items[(i-1)/2], q.items[i]
	}
}

// Pop removes the node of lowest rank.
func (q *Min) Pop() int32 {
	top, last := q.items[0].node, len(q.items)-1
	q.items[0], q.items = q.items[last], q.items[:last]
	for i := 0; ; {
		least := i
		for child := 2*i + 1; child <= 2*i+2 && child < last; child++ {
			if q.items[child].rank < q.items[least].rank {
				least = child
			}
		}
		if least == i {
			return top
		}
		q.items[i], q.items[least] = q.items[least], q.items[i]
		i = least
	}
}
