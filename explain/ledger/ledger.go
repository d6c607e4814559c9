// Package ledger lays a run out as tables of facts, in which every row says who did what, to whom, where and when.
// A Filter picks rows from them. It knows nothing of questions or of wording.
package ledger

import (
	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// Deed is what a table is of.
type Deed string

// The tables. Where it is not plain, the comment says who a row is by and whom it is to.
const (
	// Shot has every round, grenade, bomb and charge. It is to whom it hit or was aimed at.
	Shot Deed = "shot"
	// Casualty has a row for each person or vehicle that was hit. It is by whoever fired.
	Casualty  Deed = "casualty"
	Surrender Deed = "surrender"
	// Sighting has each time that an enemy was seen or heard afresh.
	Sighting Deed = "sighting"
	Message  Deed = "message"
	Order    Deed = "order"
	Task     Deed = "task"
	Phase    Deed = "phase"
	// Entry has the first man of a side into each room.
	Entry Deed = "entry"
	Aid   Deed = "aid"
	// Takeover is by whoever took up a gun, and to the gunner who had fallen. Succession is the same for a command.
	Takeover   Deed = "takeover"
	Succession Deed = "succession"
	Dig        Deed = "dig"
	Lane       Deed = "lane"
	Mount      Deed = "mount"
	Dismount   Deed = "dismount"
)

// Means is a sort of weapon, as a soldier would tell them apart.
type Means string

// The means.
const (
	Rifle      Means = "rifle"
	MachineGun Means = "machine gun"
	Rocket     Means = "rocket"
	Cannon     Means = "cannon"
	Grenade    Means = "grenade"
	Bomb       Means = "bomb"
	Smoke      Means = "smoke"
	Flare      Means = "flare"
	Charge     Means = "charge"
	Mine       Means = "mine"
)

// IsDirect reports whether it is aimed from a gun, and so counts among the rounds that were fired.
func (m Means) IsDirect() bool { return m == Rifle || m == MachineGun || m == Rocket || m == Cannon }

// Row is one fact.
type Row struct {
	Deed  Deed
	Event *event.Event
	// End is the event that finished it, or nil: a bomb's burst, a casualty's death, or the end of a task or a phase.
	End *event.Event

	// By and To are nil where nobody is known. Unit and Side are those of whoever did it.
	By, To *facts.Person
	Unit   *facts.Unit
	Side   event.Side

	// At is where it happened, and From where it was done from. Each is nil if that was not recorded.
	At, From *geom.Vec3
	Means    Means
	// Weapon is the catalog's name for the means.
	Weapon string
	RangeM float64
	// Lingers is how long its smoke lasts, once it has burst.
	Lingers event.Tick
	// Hit is set for a shot that struck anyone, and Heard for a sighting that was only a sound.
	Hit, Heard bool
	Task       *facts.Task
}

// Start returns when it happened or began.
func (r *Row) Start() event.Tick { return r.Event.Tick }

// HasEnded reports whether it was over by a time.
func (r *Row) HasEnded(by event.Tick) bool { return r.End != nil && r.End.Tick <= by }

// Until returns when it ended, or a time if it had not by then.
func (r *Row) Until(now event.Tick) event.Tick {
	if r.HasEnded(now) {
		return r.End.Tick
	}
	return now
}

// Ledger holds the tables of one run. Each is in order of time.
type Ledger struct {
	index  *facts.Index
	tables map[Deed][]*Row
	// shots holds the row of each shot by its event, and by that of the burst that came of it.
	shots map[event.ID]*Row
}

// Rows returns a whole table.
func (l *Ledger) Rows(deed Deed) []*Row { return l.tables[deed] }

// ShotBehind returns the row of the shot that brought an event about, or nil.
func (l *Ledger) ShotBehind(e *event.Event) *Row { return l.shots[e.Cause] }

// MeansOf returns the sort of a weapon or a munition that someone has.
func (l *Ledger) MeansOf(name string, who *facts.Person) Means {
	if weapon := l.index.Catalog.Weapon(name); weapon != nil && !weapon.Indirect {
		return meansOfWeapon(weapon, who)
	}
	return meansOfMunition(l.index.Catalog.Munition(name))
}

// ArmsOf lists the sorts of weapon that someone has.
func (l *Ledger) ArmsOf(who *facts.Person) (arms []Means) {
	for _, name := range []string{who.Weapon, who.HeavyWeapon} {
		if name != "" {
			arms = append(arms, l.MeansOf(name, who))
		}
	}
	return arms
}
