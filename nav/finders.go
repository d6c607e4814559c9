package nav

// Finders keeps one finder for each named user, so that a user need not keep a finder in its own state. It is not safe
// for concurrent use.
type Finders struct {
	byUser map[string]*Finder
}

// For returns a user's finder, set to search a graph. A finder caches the danger from its threats, so each side must be
// a separate user.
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
