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
	reconsiderEvery = 15 * event.Second
)

// ends returns where a task's people are and where they are going, and whether that is far enough for a route.
func (p *Planner) ends(t *task) (from, to geom.Pos, far bool) {
	if directive.Is[directive.Steer](t.act.action.Activity) {
		return from, to, false
	}
	posts := slices.DeleteFunc(slices.Clone(t.act.action.Posts), func(post directive.Post) bool {
		return !p.known.Member(post.Entity).Afoot() || len(post.Errands) > 0 || post.Stays
	})
	mustMove := func(post directive.Post) bool { return post.At != p.known.Member(post.Entity).Pos }
	if !slices.ContainsFunc(posts, mustMove) {
		return from, to, false
	}

	from = p.situation(t.group).Centre()
	to = middlemost(posts)
	indoors := from.Surface != geom.Ground && to.Surface != geom.Ground
	sameBuilding := indoors && p.ground.Floor(from.Surface).Building == p.ground.Floor(to.Surface).Building
	return from, to, from.Dist(to.Vec) >= sharedRouteFromM && !sameBuilding
}

// middlemost returns the post that is nearest to the mean of them all.
func middlemost(posts []directive.Post) geom.Pos {
	var mean geom.Vec
	for _, post := range posts {
		mean = mean.Along(post.At.Vec, 1/float64(len(posts)))
	}
	nearest := posts[0].At
	for _, post := range posts {
		if post.At.Dist(mean) < nearest.Dist(mean) {
			nearest = post.At
		}
	}
	return nearest
}

// chooseRoute weighs the shortest way against one that keeps out of the enemy's sight. It returns nil if none is
// needed.
func (p *Planner) chooseRoute(t *task) nav.Route {
	if v := p.situation(t.group).Vehicle(); v != nil {
		return p.routeVehicle(t, v)
	}
	from, to, far := p.ends(t)
	if !far {
		return nil
	}
	if along := t.act.action.Along; along != nil {
		if ordered := p.finder.Along(from, to, along.Path); ordered != nil {
			return p.publish(t, p.finder.Thread(ordered, t.act.threats))
		}
	}
	direct := p.finder.Find(from, to, nil)
	if direct == nil {
		return nil
	}
	if len(t.act.threats) == 0 {
		return p.publish(t, direct)
	}
	covered := p.coveredRoute(from, to, t.act.threats)
	options := p.routeOptions(t, covered, direct, detourSavesM)
	if p.decide(t, event.TopicRoute, options, t.last) == 0 {
		p.passOver(direct)
		return p.publish(t, covered)
	}
	p.passOver(covered)
	return p.publish(t, direct)
}

// coveredRoute returns the way that best keeps out of the threats' sight, or nil if there is none at all.
func (p *Planner) coveredRoute(from, to geom.Pos, threats []terrain.Threat) nav.Route {
	return p.finder.Thread(p.finder.Find(from, to, threats), threats)
}

func (p *Planner) routeOptions(t *task, covered, other nav.Route, mustSaveM float64) []event.Option {
	savesM := 0.0
	if covered != nil {
		savesM = geom.Round(p.exposedM(t, other)-p.exposedM(t, covered), 0)
	}
	check := event.Check{Condition: worthDetour, Value: savesM, Test: event.AtLeast, Threshold: mustSaveM}
	return []event.Option{{Name: event.OptionCovered, Conditions: []event.Check{check}}, {Name: event.OptionDirect}}
}

// exposedM returns how much of a route the threats that a task knows of can see.
func (p *Planner) exposedM(t *task, r nav.Route) float64 {
	return p.finder.Exposed(r, t.act.threats)
}

// publish records the route that a task has chosen, and returns it.
func (p *Planner) publish(t *task, r nav.Route) nav.Route {
	points := r.Path()
	for i := range points {
		points[i] = points[i].Round()
	}
	var hiddenBy []string
	for _, screen := range p.graph.Screens(r, t.act.threats) {
		hiddenBy = append(hiddenBy, string(screen))
	}
	t.last = p.emit(&event.Route{
		HiddenBy: hiddenBy,
		Task:     t.id,
		Ordered:  t.act.action.Along != nil,
		Length:   geom.Round(points.Len(), 0),
		Exposed:  geom.Round(p.exposedM(t, r), 0),
	}, t.last)
	p.lastEmitted().Way = points
	return r
}

// reconsiderRoute changes a unit's route when enemies that it did not know of overlook much of the rest.
func (p *Planner) reconsiderRoute(t *task) {
	act := &t.act
	mayChange := act.directive.Route != nil && act.action.Along == nil && t.group.Unit.Echelon != event.Vehicle
	due := (p.known.Now-act.issuedAt)%reconsiderEvery == reconsiderEvery-event.Second
	if !mayChange || !due {
		return
	}
	threats := p.situation(t.group).Threats()
	isNew := func(threat terrain.Threat) bool { return !slices.Contains(act.threats, threat) }
	if !slices.ContainsFunc(threats, isNew) {
		return
	}
	act.threats = threats

	from, to, far := p.ends(t)
	if !far {
		return
	}
	covered := p.coveredRoute(from, to, threats)
	present := ahead(act.directive.Route, from)
	options := p.routeOptions(t, covered, present, changeSavesM)
	if event.Choose(options) == 0 {
		p.decide(t, event.TopicRoute, options, t.last, p.latestContact(t))
		p.passOver(present)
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
