package forces

import (
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/world"
)

// What each man is issued, if his force carries it. Soldiers always carry grenades.
const grenadesEach, smokePerLeader, chargesPerLeader, gunshipLoads = 2, 2, 2, 4

func (mu *Muster) arm(p *world.Entity, r Recruit) {
	v, f := mu.World.Values, r.Force
	if p.Side == event.Civilian && f.Model == nil {
		return
	}
	if p.Weapon, p.Training = &v.Rifle, v.Soldier; r.Gunner {
		p.Weapon = &v.MachineGun
	}
	issue := func(item scenario.Equipment, to bool, n int) int { return n * int(event.Truth(to && f.Has(item))) }
	p.Kit = catalog.Kit{Grenades: grenadesEach, Smoke: issue(scenario.Smoke, r.Leads, smokePerLeader), Charges: issue(scenario.Charges, r.Leads, chargesPerLeader)}
	switch {
	case f.Model != nil:
		p.Craft = &world.Craft{Platform: f.Model, Performance: v.Vehicles[f.Model.Name], Seats: f.Seats, Stores: f.Has(scenario.Ammunition)}
		if p.Craft.FuelS, p.Craft.EnduranceS = f.FuelS, f.FuelS; f.Model.Flies && mu.Scenario.Map.Ships != nil {
			p.Craft.Limits = &f.Limits
		}
		p.Weapon, p.Heavy, p.Kit = v.Weapon(f.Model.Gun), v.Weapon(f.Model.HeavyWeapon), catalog.Kit{}
	case r.Rocketeer && f.Has(scenario.Rockets):
		p.Heavy = &v.Rocket
	}
	if f.Kind == scenario.Cell {
		p.Training, p.Kit.Grenades = v.Fighter, issue(scenario.Grenades, true, grenadesEach)
	}
	if p.Heavy != nil {
		if p.HeavyAmmo = int(p.Heavy.Rounds); f.Model != nil && f.Model.Flies {
			p.HeavyAmmo *= gunshipLoads
		}
	}
}
