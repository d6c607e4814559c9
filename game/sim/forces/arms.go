package forces

import (
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/world"
)

// What each man is issued, if his force carries it. Soldiers always carry grenades.
const (
	grenadesEach     = 2
	smokePerLeader   = 2
	chargesPerLeader = 2
	gunshipLoads     = 4
)

func (mu *Muster) arm(p *world.Entity, r Recruit) {
	v, f := mu.World.Values, r.Force
	if p.Side == event.Civilian && f.Model == nil {
		return
	}
	p.Weapon = &v.Rifle
	p.Training = v.Soldier
	if r.Gunner {
		p.Weapon = &v.MachineGun
	}
	issue := func(item scenario.Equipment, to bool, n int) int { return n * int(event.Truth(to && f.Has(item))) }
	p.Kit = catalog.Kit{Grenades: grenadesEach, Smoke: issue(scenario.Smoke, r.Leads, smokePerLeader), Charges: issue(scenario.Charges, r.Leads, chargesPerLeader)}
	switch {
	case f.Model != nil:
		p.Craft = &world.Craft{Platform: f.Model, Performance: v.Vehicles[f.Model.Name], Seats: f.Seats, Stores: f.Has(scenario.Ammunition)}
		p.Craft.FuelS = f.FuelS
		p.Craft.EnduranceS = f.FuelS
		if f.Model.Flies && mu.Scenario.Map.Ships != nil {
			p.Craft.Limits = &f.Limits
		}
		p.Weapon = v.Weapon(f.Model.Gun)
		p.Heavy = v.Weapon(f.Model.HeavyWeapon)
		p.Kit = catalog.Kit{}
	case r.Rocketeer && f.Has(scenario.Rockets):
		p.Heavy = &v.Rocket
	}
	if f.Kind == scenario.Cell {
		p.Kit.Grenades = issue(scenario.Grenades, true, grenadesEach)
		p.Training = v.Fighter
	}
	if p.Heavy != nil {
		p.HeavyAmmo = int(p.Heavy.Rounds)
		if f.Model != nil && f.Model.Flies {
			p.HeavyAmmo *= gunshipLoads
		}
	}
}
