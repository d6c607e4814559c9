package command

import (
	"slices"

	"hotwash/ai/directive"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/nav"
)

const (
	// For posts nearer than this, each man finds his own way.
	sharedRouteFromM = 30.0
	// A covered route must keep this much more of the way out of sight: at the outset, and to be worth changing to.
	detourSavesM    = 10.0
	changeSavesM    = 40.0
	inViewWithinM   = 315.0
	reconsiderEvery = 15 * event.Second
)

// ends returns where a task's people are and where they are going, and whether that is far enough for a route.
func (p *Planner) ends(t *task) (from, to geom.Pos, far bool) {
	posts := slices.DeleteFunc(slices.Clone(t.action.Posts), func(post directive.Post) bool {
		m := p.known.Member(post.Entity)
		return !m.Afoot() || len(post.Errands) > 0 || post.Stays || t.action.Steer != nil
	})
	if !slices.ContainsFunc(posts, func(post directive.Post) bool {
		return post.At != p.known.Member(post.Entity).Pos
	}) {
		return from, to, false
	}
	var mean geom.Vec
	for _, post := range posts {
		mean = mean.Along(post.At.Vec, 1/float64(len(posts)))
	}
	from = p.situation(t.group).Centre()
	to = posts[0].At
	for _, post := range posts {
		if post.At.Dist(mean) < to.Dist(mean) {
			to = post.At
		}
	}
	return from, to, from.Dist(to.Vec) >= sharedRouteFromM && (from.Surface == geom.Ground || to.Surface == geom.Ground || p.ground.Floor(from.Surface).Building != p.ground.Floor(to.Surface).Building)
}

// chooseRoute weighs the shortest way against one that keeps out of the enemy's sight. It returns nil if none is needed.
func (p *Planner) chooseRoute(t *task) nav.Route {
	if v := p.situation(t.group).Vehicle(); v != nil {
		return p.routeVehicle(t, v)
	}
	from, to, far := p.ends(t)
	if !far {
		return nil
	}
	if along := t.action.Along; along != nil {
		if ordered := p.finder.Along(from, to, along.Path); ordered != nil {
			return p.publish(t, ordered)
		}
	}
	direct := p.finder.Find(from, to, nil)
	if direct == nil {
		return nil
	}
	if len(t.threats) == 0 {
		return p.publish(t, direct)
	}
	covered := p.finder.Find(from, to, t.threats)
	options := p.routeOptions(t, covered, direct, detourSavesM)
	if p.decide(t, event.TopicRoute, options, t.last) == 0 {
		p.passOver(direct)
		return p.publish(t, covered)
	}
	p.passOver(covered)
	return p.publish(t, direct)
}

func (p *Planner) routeOptions(t *task, covered, other nav.Route, mustSaveM float64) []event.Option {
	saves := 0.0
	if covered != nil {
		saves = geom.Round(p.finder.Exposed(other, t.threats, inViewWithinM)-p.finder.Exposed(covered, t.threats, inViewWithinM), 0)
	}
	check := event.Check{Condition: worthDetour, Value: saves, Test: event.AtLeast, Threshold: mustSaveM}
	return []event.Option{{Name: event.OptionCovered, Conditions: []event.Check{check}}, {Name: event.OptionDirect}}
}

func (p *Planner) publish(t *task, r nav.Route) nav.Route {
	points := r.Path()
	for i := range points {
		points[i] = points[i].Round()
	}
	t.last = p.emit(&event.Route{Task: t.id, Points: points, Ordered: t.action.Along != nil, Length: geom.Round(points.Len(), 0), Exposed: geom.Round(p.finder.Exposed(r, t.threats, inViewWithinM), 0)}, t.last)
	return r
}

// reconsiderRoute changes a unit's route when enemies that it did not know of overlook much of the rest.
func (p *Planner) reconsiderRoute(t *task) {
	if t.directive.Route == nil || t.action.Along != nil || t.group.Unit.Echelon == event.Vehicle || (p.known.Now-t.issuedAt)%reconsiderEvery != reconsiderEvery-event.Second {
		return
	}
	threats := p.situation(t.group).Threats()
	if !slices.ContainsFunc(threats, func(n terrain.Threat) bool { return !slices.Contains(t.threats, n) }) {
		return
	}
	t.threats = threats
	from, to, far := p.ends(t)
	if !far {
		return
	}
	covered := p.finder.Find(from, to, threats)
	options := p.routeOptions(t, covered, ahead(t.directive.Route, from), changeSavesM)
	if event.Choose(options) == 0 {
		p.decide(t, event.TopicRoute, options, t.last, p.latestContact(t))
		p.passOver(ahead(t.directive.Route, from))
		p.direct(t, p.publish(t, covered))
	}
}

// ahead returns what is left of a route for someone at a position.
func ahead(r nav.Route, at geom.Pos) nav.Route {
	return append(nav.Route{{Pos: at}}, r[len(r)-len(r.Path().From(at.Vec))+1:]...)
}

func (p *Planner) latestContact(t *task) (latest event.ID) {
	for _, c := range p.known.Pools[t.group.Unit.Pool].Contacts {
		if c.Dangerous(p.known.Now) {
			latest = max(latest, c.Event)
		}
	}
	return latest
}
