package deepcopy

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

type node struct {
	number int
	next   *node
	list   []*node
	byNode map[*node][]int
	any    any
	pair   [2]*node

	constant *constant
	special  *special
	scratch  chan int `copy:"-"`
}

type constant struct{ text string }

type special struct{ generation int }

func TestACopyHasTheSameShapeAndSharesNothing(t *testing.T) {
	leaf := &node{number: 2}
	root := &node{number: 1, next: leaf, list: []*node{leaf}, byNode: map[*node][]int{leaf: {3}}, any: leaf}
	root.pair = [2]*node{root, leaf}

	copied := Copy(New(), root)
	assert.NotSame(t, leaf, copied.next)
	assert.Same(t, copied, copied.pair[0], "a cycle stays one")
	for _, alias := range []any{copied.list[0], copied.any, copied.pair[1]} {
		assert.Same(t, copied.next, alias)
	}

	leaf.number = 20
	root.byNode[leaf][0] = 30
	assert.Equal(t, 2, copied.next.number)
	assert.Equal(t, []int{3}, copied.byNode[copied.next])
}

func TestRulesShareReplaceOrDrop(t *testing.T) {
	copier := New(Share[constant](), With(func(s *special) *special { return &special{s.generation + 1} }))
	root := &node{constant: &constant{"fixed"}, special: &special{1}, scratch: make(chan int)}
	root.next = &node{special: root.special}

	copied := Copy(copier, root)
	assert.Same(t, root.constant, copied.constant)
	assert.Equal(t, 2, copied.special.generation)
	assert.Same(t, copied.special, copied.next.special)
	assert.Nil(t, copied.scratch)
}

func TestAFunctionIsRefused(t *testing.T) {
	assert.PanicsWithValue(t, "deepcopy: cannot copy a func()", func() { Copy(New(), &node{any: func() {}}) })
}
