package tasks

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"hotwash/ai/doctrine"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/terrain"
)

// stateFields are a unit's counts, its stocks and its spirit.
func stateFields() map[string]unitPart {
	return map[string]unitPart{
		"size":        countOf(func(*knowledge.Member) bool { return true }),
		"fit":         countOf((*knowledge.Member).Fit),
		"living":      countOf((*knowledge.Member).Living),
		"wounded":     countOf((*knowledge.Member).Wounded),
		"untreated":   countOf(func(m *knowledge.Member) bool { return m.Wounded() && !m.Treated }),
		"armed":       countOf(func(m *knowledge.Member) bool { return m.Fit() && m.Ammo > 0 }),
		"handed_over": countOf(func(m *knowledge.Member) bool { return m.HandedOver }),
		"pinned":      countOf(func(m *knowledge.Member) bool { return m.Fit() && m.Pinned }),
		"aboard":      countAboard,
		"on_foot":     countOnFoot,

		"to_dress": func(u doctrine.Context) lua.LValue { return lua.LNumber(len(u.Bleeding().People)) },
		"safe_to_dress": func(u doctrine.Context) lua.LValue {
			return lua.LNumber(len(u.Bleeding().OutOfDanger(u.Situation).People))
		},
		"stalked_from": func(u doctrine.Context) lua.LValue {
			direction, isStalked := u.StalkedFrom()
			if !isStalked {
				return lua.LNil
			}
			return lua.LNumber(direction.Heading())
		},
		"strain":         func(u doctrine.Context) lua.LValue { return lua.LNumber(u.Strain()) },
		"reach":          func(u doctrine.Context) lua.LValue { return lua.LNumber(u.ReachM()) },
		"shot_at":        func(u doctrine.Context) lua.LValue { return lua.LNumber(u.Count(u.ShotAt)) },
		"firing":         func(u doctrine.Context) lua.LValue { return lua.LNumber(u.Count(u.Firing)) },
		"quiet_for":      func(u doctrine.Context) lua.LValue { return lua.LNumber(u.QuietFor().Seconds()) },
		"enemies_upon":   func(u doctrine.Context) lua.LValue { return lua.LNumber(u.EnemiesUponThem()) },
		"morale":         func(u doctrine.Context) lua.LValue { return lua.LNumber(u.Morale()) },
		"ammunition_gap": func(u doctrine.Context) lua.LValue { return lua.LNumber(u.AmmunitionGap()) },

		"grenades": stockOf(catalog.Grenade),
		"smoke":    stockOf(catalog.Smoke),
		"charges":  stockOf(catalog.Charge),
	}
}

func countOf(test func(*knowledge.Member) bool) unitPart {
	return func(u doctrine.Context) lua.LValue { return lua.LNumber(u.Count(test)) }
}

// countAboard counts a vehicle's riders, or those of a unit who are riding.
func countAboard(u doctrine.Context) lua.LValue {
	riding := u.Count(func(m *knowledge.Member) bool { return m.Living() && m.Carrier != 0 })
	return lua.LNumber(vehicleOf(u).Riders + riding)
}

func countOnFoot(u doctrine.Context) lua.LValue {
	return lua.LNumber(u.Count(func(m *knowledge.Member) bool {
		return m.Living() && m.Carrier == 0 && !m.HandedOver && !slices.Contains(u.Group.Stay, m.Entity)
	}))
}

// stockOf counts what a unit's fit people carry for a use.
func stockOf(use catalog.Use) unitPart {
	return func(u doctrine.Context) lua.LValue { return lua.LNumber(u.Stock(use)) }
}

// fightFunctions are what a unit can ask about the fight around it.
func (b *binding) fightFunctions() map[string]unitPart {
	place := func() *terrain.Place { return b.checkPlace(2) }
	return map[string]unitPart{
		"enemies_in": func(u doctrine.Context) lua.LValue { return listOf(b, u.Enemies(place()), b.enemyValue) },
		"enemy_at":   func(u doctrine.Context) lua.LValue { return b.enemyValue(u.EnemyAt(place())) },
		"enemies_near": func(u doctrine.Context) lua.LValue {
			return lua.LNumber(u.EnemiesNear(place(), b.checkMetres(3), b.checkSeconds(4)))
		},
		"nearest_enemy": func(u doctrine.Context) lua.LValue {
			return b.enemyValue(u.NearestEnemy(b.checkSeconds(2)))
		},
		"enemy_covering": func(u doctrine.Context) lua.LValue {
			return b.enemyValue(u.EnemyCovering(b.checkBuilding(2)))
		},
		"civilians_near": func(u doctrine.Context) lua.LValue {
			return lua.LNumber(u.CiviliansNear(place(), b.checkMetres(3)))
		},
		"prisoners_near": func(u doctrine.Context) lua.LValue {
			return lua.LNumber(u.PrisonersNear(place(), b.checkMetres(3)))
		},
		"to_bring":       func(u doctrine.Context) lua.LValue { return lua.LNumber(len(u.ToBring(place()).People)) },
		"nearest_friend": func(u doctrine.Context) lua.LValue { return lua.LNumber(u.NearestFriend(place())) },
		"is_held":        func(u doctrine.Context) lua.LValue { return lua.LBool(u.IsHeld(place())) },
		"supporters":     func(u doctrine.Context) lua.LValue { return lua.LNumber(u.Supporters(place())) },
		"nearest_threat": func(u doctrine.Context) lua.LValue {
			threats := u.Threats()
			if len(threats) == 0 {
				return lua.LNil
			}
			at := threats[0].At.On(geom.Ground)
			return b.spot(at, "the enemy "+u.Map.Locate(at))
		},
		"share_facing": func(u doctrine.Context) lua.LValue { return lua.LNumber(u.ShareFacing(place())) },
		"has_supplies": func(u doctrine.Context) lua.LValue { return lua.LBool(u.HasSupplies(place())) },
		"refuge":       func(u doctrine.Context) lua.LValue { return b.houseOrNil(u.Refuge(b.checkMetres(2))) },
		"call_heard": func(u doctrine.Context) lua.LValue {
			if call := u.LatestCall(b.checkSeconds(2)); call != nil {
				return b.placeValue(call.Place)
			}
			return lua.LNil
		},
		"wall_before": func(u doctrine.Context) lua.LValue {
			if at, found := u.WallBefore(place()); found {
				return b.spot(at.On(geom.Ground), "the wall "+u.Map.Locate(at.On(geom.Ground)))
			}
			return lua.LNil
		},
		"flag": b.flag,
	}
}

func (b *binding) enemyValue(c *knowledge.Contact) lua.LValue {
	if c == nil {
		return lua.LNil
	}
	return b.spot(c.Pos, "the enemy "+b.ctx.Map.Locate(c.Pos))
}

// flag is unit:flag "own" or unit:flag "enemy".
func (b *binding) flag(u doctrine.Context) lua.LValue {
	own := b.checkWord(2, "flag", "own", "enemy") == "own"
	for _, f := range u.Known.Flags {
		if (f.Side == u.Known.Side) == own {
			entry := b.box.L.CreateTable(0, 4)
			entry.RawSetString("at", b.spot(f.At.On(geom.Ground), f.Name))
			entry.RawSetString("home", b.placeValue(f.Home))
			entry.RawSetString("state", lua.LString(f.State))
			entry.RawSetString("held", lua.LBool(slices.Contains(u.People, f.Bearer)))
			return entry
		}
	}
	return lua.LNil
}
