package nav

// Finders keeps a finder for each of some users, so that whoever searches need not keep one in its own state.
// It serves one goroutine.
type Finders struct {
	byUser map[string]*Finder
}

// For returns a user's finder on a graph. A finder remembers how dangerous the ground is, so each side has its own.
func (f *Finders) For(graph *Graph, user string) *Finder {
	if f.byUser == nil {
		f.byUser = map[string]*Finder{}
	}
	finder := f.byUser[user]
	if finder == nil {
		finder = graph.NewFinder()
		f.byUser[user] = finder
	}
	if finder.graph != graph {
		finder.use(graph)
	}
	return finder
}
