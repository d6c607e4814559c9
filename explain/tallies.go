package explain

import (
	"slices"

	"hotwash/explain/facts"
	"hotwash/internal/base/text"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
)

// Tally is what an entity or a unit did over the whole run.
type Tally struct {
	// ID is the entity's or the unit's, and Created the time at which it came onto the map.
	ID       int     `json:"id"`
	Name     string  `json:"name"`
	Side     string  `json:"side"`
	Created  float64 `json:"created"`
	Shots    int     `json:"shots"`
	Grenades int     `json:"grenades"`
	Hits     int     `json:"hits"`
	// These count people as well as vehicles. Wounding a person counts as a mobility kill, and killing one as an
	// operational kill.
	MobilityKills    int `json:"mobility_kills"`
	OperationalKills int `json:"operational_kills"`
}

// Tallies returns each unit's summary, and each entity's, in order of id.
func (r *Review) Tallies() (units, entities []Tally) {
	each := r.entityTallies()
	for _, t := range each {
		entities = append(entities, *t)
	}
	for _, u := range r.facts.Units {
		if u.Echelon == event.Element {
			continue
		}
		sum := Tally{ID: int(u.Unit), Name: u.Name, Side: string(u.Side), Created: u.Created.Tick.Seconds()}
		for _, p := range u.People {
			sum.add(each[p.Entity])
		}
		units = append(units, sum)
	}

	byID := func(a, b Tally) int { return a.ID - b.ID }
	slices.SortFunc(units, byID)
	slices.SortFunc(entities, byID)
	return units, entities
}

func (t *Tally) add(other *Tally) {
	t.Shots += other.Shots
	t.Grenades += other.Grenades
	t.Hits += other.Hits
	t.MobilityKills += other.MobilityKills
	t.OperationalKills += other.OperationalKills
}

func (r *Review) entityTallies() map[event.EntityID]*Tally {
	index := r.facts
	each := map[event.EntityID]*Tally{}
	for _, p := range slices.Concat(index.People, index.Vehicles) {
		rounds := TotalsOf([]*facts.Person{p})
		each[p.Entity] = &Tally{
			ID:      int(p.Entity),
			Name:    p.Name,
			Side:    string(p.Side),
			Created: p.Created.Tick.Seconds(),
			Shots:   rounds.Shots,
			Hits:    rounds.Hits,
		}
	}
	for _, e := range index.Launches {
		launch := e.Body.(*event.Launch)
		if index.Catalog.HasUse(launch.Munition, catalog.Grenade) {
			each[launch.Entity].Grenades++
		}
	}
	for _, harm := range slices.Concat(index.Casualties, index.Damage) {
		culprit := each[r.culprit(harm)]
		switch {
		case culprit == nil:
		case isFatal(harm):
			culprit.OperationalKills++
		default:
			culprit.MobilityKills++
		}
	}
	return each
}

// isFatal reports whether a casualty was killed, or a damaged vehicle destroyed.
func isFatal(harm *event.Event) bool {
	if casualty, isPerson := harm.Body.(*event.Casualty); isPerson {
		return casualty.Health == event.Killed
	}
	return harm.Body.(*event.Damage).Kill == event.OperationalKill
}

// culprit returns the entity whose round or munition caused a casualty or damage, or zero.
func (r *Review) culprit(harm *event.Event) event.EntityID {
	cause := r.facts.Event(harm.Cause)
	if event.Is[*event.Detonation](cause) {
		cause = r.facts.Event(cause.Cause)
	}
	if event.Is[*event.Fire](cause) || event.Is[*event.Launch](cause) {
		return cause.Body.(event.Personal).Who()
	}
	return 0
}

// Bookmarks lists the bookmarks that were made during the run and those in the recording's notes file, in order of
// time.
func (r *Review) Bookmarks() ([]recording.Bookmark, error) {
	notes, err := recording.ReadNotes(r.recording.Owner())
	for _, e := range r.facts.Bookmarks {
		notes.Bookmarks = append(notes.Bookmarks, recording.Bookmark{
			T:    e.Tick.Seconds(),
			Text: e.Body.(*event.Bookmark).Text,
		})
	}
	slices.SortStableFunc(notes.Bookmarks, func(a, b recording.Bookmark) int { return int(a.Tick() - b.Tick()) })
	return notes.Bookmarks, err
}

// Describe words an event in a sentence, for a list.
func (r *Review) Describe(e *event.Event) string { return text.Capital(r.at(e.Tick).Happening(e)) }
