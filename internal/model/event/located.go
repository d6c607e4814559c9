package event

import "hotwash/internal/base/geom"

// OnMap returns a body with each position that is on a ship's plan moved to where it truly is. It leaves the one given as it was.
func OnMap(body Body, decks geom.Decks) Body {
	point := func(p geom.Vec3) geom.Vec3 { return decks.ToMap(p).Round() }
	flat := func(p *geom.Vec) *geom.Vec {
		if p == nil {
			return nil
		}
		return new(decks.Flat(*p).Round())
	}
	path := func(p geom.Path) (moved geom.Path) {
		for _, corner := range p {
			moved = append(moved, *flat(&corner))
		}
		return moved
	}
	switch b := body.(type) {
	case *Fire:
		return changed(b, func(c *Fire) { c.From, c.To = point(c.From), point(c.To) })
	case *Launch:
		return changed(b, func(c *Launch) { c.From, c.To = point(c.From), point(c.To) })
	case *Detonation:
		return changed(b, func(c *Detonation) { c.At = point(c.At) })
	case *Casualty:
		return changed(b, func(c *Casualty) { c.At = point(c.At) })
	case *Damage:
		return changed(b, func(c *Damage) { c.At = point(c.At) })
	case *Contact:
		return changed(b, func(c *Contact) { c.At = point(c.At) })
	case *Report:
		return changed(b, func(c *Report) { c.At = point(c.At) })
	case *Flag:
		return changed(b, func(c *Flag) { c.At = *flat(&c.At) })
	case *Radio:
		return changed(b, func(c *Radio) { c.At = flat(c.At) })
	case *TaskCreated:
		return changed(b, func(c *TaskCreated) { c.At = flat(c.At) })
	case *Decision:
		return changed(b, func(c *Decision) { c.Rejected = path(c.Rejected) })
	case *Route:
		return changed(b, func(c *Route) { c.Aboard, c.Points = c.Points[0].Berth() != geom.Ashore, path(c.Points) })
	}
	return body
}

func changed[T any](original *T, change func(*T)) *T {
	copied := *original
	change(&copied)
	return &copied
}
