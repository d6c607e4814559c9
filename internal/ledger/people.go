package ledger

import (
	"slices"

	"hotwash/internal/event"
)

// Person is one person's events.
type Person struct {
	*event.EntityCreated
	Created *event.Event
	// Unit is the smallest unit that they are in.
	Unit              *Unit
	Shots, Casualties History
	Decisions         map[event.Topic]History
}

func (l *Ledger) fileByPerson(e *event.Event) {
	switch b := e.Body.(type) {
	case *event.EntityCreated:
		p := &Person{EntityCreated: b, Created: e, Decisions: map[event.Topic]History{}}
		l.People, l.people[b.Entity] = append(l.People, p), p
	case *event.Fire:
		if p := l.people[b.Shooter]; p != nil {
			p.Shots, l.Fire = append(p.Shots, e), append(l.Fire, e)
		}
	case *event.Casualty:
		if p := l.people[b.Entity]; p != nil {
			p.Casualties, l.Casualties = append(p.Casualties, e), append(l.Casualties, e)
		}
	case *event.Decision:
		if p := l.people[b.Entity]; p != nil {
			p.Decisions[b.Topic] = append(p.Decisions[b.Topic], e)
		}
	}
}

// Health returns a person's state at a time.
func (p *Person) Health(t event.Tick) event.Health {
	if e := p.Casualties.Until(t).Last(); e != nil {
		return e.Body.(*event.Casualty).Health
	}
	return event.Fit
}

// Strength is a count of people by health. Casualties stay in their unit.
type Strength struct{ Total, Killed, Wounded int }

// Fit counts those who are neither killed nor wounded.
func (s Strength) Fit() int { return s.Total - s.Killed - s.Wounded }

// StrengthOf counts some people at a time.
func StrengthOf(people []*Person, t event.Tick) Strength {
	s := Strength{Total: len(people)}
	for _, p := range people {
		switch p.Health(t) {
		case event.Killed:
			s.Killed++
		case event.Wounded:
			s.Wounded++
		}
	}
	return s
}

// Stock is the ammunition for one class of weapon.
type Stock struct {
	Weapon       string
	Left, Issued int
}

// State returns the stock's colour.
func (s Stock) State() event.AmmoState { return event.AmmoStateOf(s.Left, s.Issued) }

// StocksOf adds up some people's ammunition at a time, by weapon.
func StocksOf(people []*Person, t event.Tick) []Stock {
	var stocks []Stock
	for _, p := range people {
		if p.Weapon == "" {
			continue
		}
		i := slices.IndexFunc(stocks, func(s Stock) bool { return s.Weapon == p.Weapon })
		if i < 0 {
			i, stocks = len(stocks), append(stocks, Stock{Weapon: p.Weapon})
		}
		stocks[i].Issued += p.Ammo
		stocks[i].Left += p.Ammo - len(p.Shots.Until(t))
	}
	return stocks
}

// Side lists the people of a side.
func (l *Ledger) Side(side event.Side) []*Person {
	return slices.DeleteFunc(slices.Clone(l.People), func(p *Person) bool { return p.Side != side })
}
