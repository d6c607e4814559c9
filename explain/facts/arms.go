package facts

import (
	"maps"
	"slices"

	"hotwash/internal/model/event"
)

// Stock is the ammunition for one class of weapon.
type Stock struct {
	Weapon       string
	Automatic    bool
	Left, Issued int
}

// State returns the colour code that reports how much of the stock is left.
func (s Stock) State() event.AmmoState { return event.AmmoStateOf(s.Left, s.Issued) }

// exchange is what a person was left with, when one of two men took over the other's weapon.
type exchange struct {
	*event.Event
	stock Stock
}

func (index *Index) fileTakeover(e *event.Event, taken *event.Takeover) {
	taker, fallen := index.people[taken.Entity], index.people[taken.From]
	if taker == nil || fallen == nil {
		return
	}
	if taken.Heavy {
		index.heavyTakeovers = append(index.heavyTakeovers, e)
		return
	}
	own, his := taker.Stock(e.Tick), fallen.Stock(e.Tick)
	taker.exchanges = append(taker.exchanges, exchange{e, his})
	fallen.exchanges = append(fallen.exchanges, exchange{e, own})
}

// Stock returns the weapon that is a person's own at a time, and what he has for it.
func (p *Person) Stock(t event.Tick) Stock {
	stock := Stock{Weapon: p.Weapon, Automatic: p.HasAutomatic(), Left: p.Ammo - p.FiredBefore, Issued: p.Ammo}
	var since event.ID
	for _, x := range p.exchanges {
		if x.Tick <= t {
			stock, since = x.stock, x.ID
		}
	}

	for _, e := range p.Shots.Until(t) {
		if e.ID > since && e.Body.(*event.Fire).Weapon == stock.Weapon {
			stock.Left--
		}
	}
	for _, e := range p.Supplies.Until(t) {
		if e.ID > since {
			stock.Left += e.Body.(*event.Ammunition).Rounds
		}
	}
	return stock
}

// Serving counts those of some people who are fit at a time and have a weapon, as their own or as their second.
func (index *Index) Serving(people []*Person, weapon string, t event.Tick) (count int) {
	second := map[event.EntityID]string{}
	for _, p := range people {
		second[p.Entity] = p.HeavyWeapon
	}
	for _, e := range index.heavyTakeovers.Until(t) {
		taken := e.Body.(*event.Takeover)
		second[taken.Entity], second[taken.From] = second[taken.From], second[taken.Entity]
	}

	for _, p := range people {
		canFire := p.Health(t) == event.Fit || p.IsVehicle() && p.Health(t) != event.Killed
		if canFire && (p.Stock(t).Weapon == weapon || second[p.Entity] == weapon) {
			count++
		}
	}
	return count
}

// Rounds returns what a person has left for his own weapon at a time.
func (p *Person) Rounds(t event.Tick) int { return p.Stock(t).Left }

// StocksOf adds up some people's ammunition at a time, by weapon.
func StocksOf(people []*Person, t event.Tick) []Stock {
	var stocks []Stock
	for _, p := range people {
		own := p.Stock(t)
		if own.Weapon == "" {
			continue
		}
		i := slices.IndexFunc(stocks, func(s Stock) bool { return s.Weapon == own.Weapon })
		if i < 0 {
			i = len(stocks)
			stocks = append(stocks, Stock{Weapon: own.Weapon, Automatic: own.Automatic})
		}
		stocks[i].Issued += own.Issued
		stocks[i].Left += own.Left
	}
	return stocks
}

// StockOf adds up the ammunition of the people who have machine guns if automatic is set, and otherwise of those who
// have other weapons. It reports false if there are no such people.
func StockOf(people []*Person, automatic bool, t event.Tick) (Stock, bool) {
	var sum Stock
	found := false
	for _, stock := range StocksOf(people, t) {
		if stock.Automatic == automatic {
			sum.Issued += stock.Issued
			sum.Left += stock.Left
			found = true
		}
	}
	return sum, found
}

// HeavyStocksOf adds up what some people have at a time for their second weapons, with a mortar's bombs by their sort.
func (index *Index) HeavyStocksOf(people []*Person, t event.Tick) []Stock {
	issued, used := map[string]int{}, map[string]int{}
	for _, p := range people {
		if heavy := index.Catalog.Weapon(p.HeavyWeapon); heavy != nil && !heavy.Indirect {
			issued[heavy.Name] += int(heavy.Rounds)
		}
		for _, load := range p.Bombs {
			issued[load.Munition] += load.Count
		}
		for _, e := range p.Shots.Until(t) {
			used[e.Body.(*event.Fire).Weapon]++
		}
	}
	for _, e := range index.Launches.Until(t) {
		if launch := e.Body.(*event.Launch); launch.Battery == "" &&
			slices.Contains(people, index.people[launch.Entity]) {
			used[launch.Munition]++
		}
	}

	var stocks []Stock
	for _, name := range slices.Sorted(maps.Keys(issued)) {
		stocks = append(stocks, Stock{Weapon: name, Left: max(0, issued[name]-used[name]), Issued: issued[name]})
	}
	return stocks
}
