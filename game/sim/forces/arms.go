package forces

import (
	"slices"

	"hotwash/internal/base/text"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
)

// equipment lists all that a recruit has, some of which may be sensors.
func (r Recruit) equipment() []string { return slices.Concat(r.Carries, r.Member.Sensors) }

// newEntity makes a recruit's entity, with everything that he is issued.
func (d *Deployment) newEntity(r Recruit) *world.Entity {
	var e *world.Entity
	if r.Force.Platform == nil {
		e = d.newPerson(r)
	} else {
		e = d.newVehicle(r)
	}
	e.Sight, _ = d.Scenario.Catalog.SightWith(r.equipment())
	e.JamsM = d.Scenario.Catalog.JammingWith(r.equipment())
	return e
}

func (d *Deployment) newPerson(r Recruit) *world.Entity {
	c := d.Scenario.Catalog
	e := d.World.NewPerson(r.Name, r.Force.Side)
	e.Person.NoUniform = r.Force.NoUniform
	e.Person.Trade = r.Member.Trade
	if e.Side == event.Civilian {
		return e
	}

	e.Training = d.World.Values.Trained(r.Training)
	e.Arms.Weapon = c.Weapon(r.Member.Weapon)
	e.Arms.Heavy = r.HeavyWeapon(c)
	if e.Arms.Heavy != nil {
		e.Arms.HeavyAmmo = int(e.Arms.Heavy.Rounds)
	}
	for _, munition := range r.Munitions(c) {
		e.Person.Loadout[munition.Use()] = munition
		e.Person.Kit[munition.Use()] = munition.Issue.Count
	}
	return e
}

// HeavyWeapon returns the second weapon that a recruit is issued, or nil.
func (r Recruit) HeavyWeapon(c *catalog.Catalog) *catalog.Weapon {
	heavy := c.Weapon(r.Member.HeavyWeapon)
	for _, weapon := range c.Weapons {
		if r.Member.HeavyWeapon == "" && weapon.Issue.Reaches(r.Carries, r.Place) {
			heavy = weapon
		}
	}
	return heavy
}

// Munitions lists those that a recruit is issued. Of two for one use he gets the later, which is the mission's own.
func (r Recruit) Munitions(c *catalog.Catalog) (issued []*catalog.Munition) {
	for _, munition := range c.Munitions {
		if munition.Issue.Reaches(r.Carries, r.Place) {
			issued = slices.DeleteFunc(
				issued,
				func(earlier *catalog.Munition) bool { return earlier.Use() == munition.Use() },
			)
			issued = append(issued, munition)
		}
	}
	return issued
}

func (d *Deployment) newVehicle(r Recruit) *world.Entity {
	f := r.Force
	e := d.World.NewVehicle(r.Name, f.Side, f.Platform)

	v := e.Vehicle
	v.Seats = f.Seats
	v.Stores = slices.Contains(f.Carries, catalog.Stores)
	v.FuelS = f.FuelS
	v.EnduranceS = f.FuelS
	if f.FlownBy != "" {
		v.Operators = d.Roster.OperatorsOf(f)
	}
	if f.Platform.Kind == catalog.Helicopter && d.Scenario.Map.Ships != nil {
		v.Limits = new(f.Limits)
	}

	if slices.ContainsFunc(d.Scenario.Outside, func(name string) bool { return text.Same(name, r.Name) }) {
		e.Outside = &world.Outside{}
	}
	return e
}

// Sensors names those that a recruit is issued.
func (r Recruit) Sensors(c *catalog.Catalog) []string {
	_, sensors := c.SightWith(r.equipment())
	return sensors
}
