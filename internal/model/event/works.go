package event

import "fmt"

// Dig records that a soldier has finished one stage of a fighting position.
type Dig struct {
	Entity EntityID `json:"entity"`
	At     Location `json:"at"`
	Stage  int      `json:"stage"`
	Depth  float64  `json:"depth"`
}

// ObstacleFound records that a side has come to know of wire or mines.
type ObstacleFound struct {
	Side Side `json:"side"`
	// Entity found it. It is zero if the side has known of it from the start.
	Entity EntityID `json:"entity,omitempty"`
	// Obstacle numbers it, from 1: first the map's, and then those that have been laid.
	Obstacle int      `json:"obstacle"`
	Feature  string   `json:"feature"`
	At       Location `json:"at"`
	// Points is the line of the wire, or the outline of the mines.
	Points Track `json:"points"`
}

// ObstacleLaid records a new piece of wire or of a minefield. Its side knows of it.
type ObstacleLaid struct {
	Side     Side     `json:"side"`
	Entity   EntityID `json:"entity"`
	Obstacle int      `json:"obstacle"`
	Feature  string   `json:"feature"`
	// Points is the line of the wire, or the outline of the mines.
	Points Track `json:"points"`
}

// Lane records that a way has been opened through obstacles, and marked.
type Lane struct {
	Side   Side         `json:"side"`
	Entity EntityID     `json:"entity"`
	From   FlatLocation `json:"from"`
	To     FlatLocation `json:"to"`
	// Mines is set if it is clear of those as well as of wire.
	Mines bool `json:"mines,omitempty"`
}

// Type implements Body.
func (*Dig) Type() string { return "dig" }

// Type implements Body.
func (*ObstacleFound) Type() string { return "obstacle.found" }

// Type implements Body.
func (*ObstacleLaid) Type() string { return "obstacle.laid" }

// Type implements Body.
func (*Lane) Type() string { return "lane" }

func (b *Dig) audience() Audience           { return Audience{Entity: b.Entity} }
func (b *ObstacleFound) audience() Audience { return Audience{Side: b.Side} }
func (b *ObstacleLaid) audience() Audience  { return Audience{Side: b.Side} }
func (b *Lane) audience() Audience          { return Audience{Side: b.Side} }

func (b *Dig) describe(n Narrator) string {
	return fmt.Sprintf("%s had dug down to %g m", n.Name(b.Entity), b.Depth)
}

func (b *ObstacleFound) describe(n Narrator) string {
	if b.Entity == 0 {
		return fmt.Sprintf("%s knew of the %s %s", b.Side, b.Feature, n.Where(b.At))
	}
	return fmt.Sprintf("%s found the %s %s", n.Name(b.Entity), b.Feature, n.Where(b.At))
}

func (b *ObstacleLaid) describe(n Narrator) string {
	return fmt.Sprintf("%s laid a piece of the %s", n.Name(b.Entity), b.Feature)
}

func (b *Lane) describe(n Narrator) string {
	return fmt.Sprintf("%s opened a lane of %.0f m", n.Name(b.Entity), b.From.Dist(b.To.Vec))
}
