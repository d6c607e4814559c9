-- Taking a place from the enemy. An assault is only the closing in. In an attack, the leader arranges the fire too.

local ON_FOOT = { "platoon", "squad", "team" }
local FIT_TO_ATTACK = { "combat effective", "ammunition to attack", "will to attack" }
local READY_TO_ATTACK = { "combat effective", "ammunition to attack", "will to attack", "way there" }

condition "taken" {
  says = "{target} is taken",
  measure = function(unit, order)
    local searched = unit:share_cleared(order.target) == 1 and unit:nearest_friend(order.target) < 30
    return searched and unit:enemy_at(order.target) == nil
  end,
}

-- Where an assault starts from: the place that the order names, or dead ground on the side that it names.
local function start_of(unit, order)
  if type(order.from) ~= "string" then return order.from end
  local hidden = unit:assault_position(order.target, order.from)
  return hidden or unit:toward(order.target, order.from, order.target.radius + 90)
end

local function go_in(unit, order)
  local start = start_of(unit, order)
  local target = { target = order.target }
  local by = start and (unit:is_lane(start) and "pass through" or "move")
  return {
    start and step(unit, by, { target = start, formation = "column", pace = order.pace }) or false,
    step(unit, order.target.building and "clear building" or "clear area", target),
    step(unit, "reorganise", target),
  }
end

task "assault" {
  phrase = "assault {target:place} [from {from:direction}]",
  synonyms = { "storm", "charge" },
  help = "Go to the place that it is from, rush the enemy, fight through and reorganise. Others must give the fire.",
  units = ON_FOOT,
  needs = READY_TO_ATTACK,
  achieves = "taken",
  abandon_unless = FIT_TO_ATTACK,
  fallback = "take cover",

  method "by rushes" { waives = { "isolated" }, steps = go_in },
}

local function fit_parts(unit)
  if unit.echelon == "team" then return 1 end
  local fit = 0
  for _, part in ipairs(unit:parts(unit.echelon == "platoon" and "squad" or "team")) do
    if part.armed / part.size > 0.5 then fit = fit + 1 end
  end
  return fit
end

condition "two parts fit" {
  says = "{unit} has one part to fire and another to assault",
  fails = "{unit} is too weak to both fire and assault",
  measure = fit_parts,
  at_least = 2,
  shown_as = "{value} fit",
  because = "A unit splits only if each part can fight alone.",
}

condition "a firing place" {
  says = "there is a place to fire on {target} from",
  fails = "we can find no place to fire on {target} from",
  measure = function(unit, order) return unit:firing_place(order.target) ~= nil end,
  because = "Fire that cannot see its target supports nobody.",
}

condition "no fire of its own" {
  says = "{unit} cannot give its own supporting fire",
  fails = "{unit} has tried with its own supporting fire",
  measure = function(unit, order)
    return unit.echelon ~= "vehicle" and (fit_parts(unit) < 2 or unit:firing_place(order.target) == nil)
  end,
  because = "An attack that has failed under its own fire will not do better without it.",
}

condition "armour to attack with" {
  says = "{unit} has armour",
  fails = "{unit} has no armour",
  measure = function(unit) return unit.armoured or unit.own_vehicles ~= false end,
}

-- The assault goes round at once if its way is hidden. Over open ground, it waits for the fire.
local function go_round(unit, start, target)
  if unit:open_ground_to(start) <= 25 then return step(unit, "move", { target = start, formation = "column" }) end
  return step(unit, "go round under fire", { target = target, to = start })
end

task "attack" {
  phrase = "attack {target:place} [from {from:place}]",
  synonyms = { "capture", "take" },
  help = "The leader puts a third of the unit where it can fire, and assaults from a flank with the rest. "
    .. "Mechanised infantry use their vehicles for the fire. Tanks fire from hull-down, and then drive onto it.",
  fires = true,
  needs = { "combat effective", "ammunition to attack", "will to attack", "way there", need "armour" { when = "a vehicle" } },
  achieves = "taken",
  abandon_unless = FIT_TO_ATTACK,
  fallback = "take cover",
  method "with armour" {
    when = { "armour to attack with" },
    steps = function(unit, order)
      return { step(unit, unit.armoured and "attack mounted" or "attack as mechanised infantry", order) }
    end,
  },

  method "fire and flank" {
    when = { "two parts fit", "a firing place" },
    steps = function(unit, order)
      local parts = unit:split { support = math.max(1, math.floor(#unit:parts "squad" / 2.5)), assault = "rest" }
      local firing = parts.support:firing_place(order.target) or unit:firing_place(order.target)
      local start = order.from or parts.assault:assault_position(order.target, nil, firing)
      firing = parts.support:firing_place(order.target, nil, start) or firing -- Now clear of the assault's way.
      return {
        step(parts.support, "support by fire", { target = order.target, from = firing }),
        start and go_round(parts.assault, start, order.target) or false,
        step(parts.assault, "assault under fire", { target = order.target }),
      }
    end,
  },

  method "all together" {
    when = { "no fire of its own" },
    report = "Assaulting {target} with no fire of our own",
    waives = { "isolated" },
    steps = go_in,
  },
}

task "go round under fire" {
  says = "go round to {to}",
  needs = { need "supported" { wait = "8:00" } },

  method "at the run" {
    steps = function(unit, order) return { step(unit, "move", { target = order.to, formation = "column", pace = "run" }) } end,
  },
}

task "assault under fire" {
  says = "assault {target}",
  needs = { need "supported" { wait = "8:00" } },
  achieves = "taken",
  abandon_unless = FIT_TO_ATTACK,

  method "by rushes" { waives = { "isolated" }, steps = go_in },
}

task "seize" {
  phrase = "seize {target:place}",
  help = "Attack the place if the enemy is known to be in it, or else just clear it. Then defend it.",
  fires = true,
  units = ON_FOOT,
  needs = READY_TO_ATTACK,
  endless = true,
  fallback = "take cover",

  method "take it and hold it" {
    steps = function(unit, order)
      return { step(unit, unit:is_held(order.target) and "attack" or "assault", order), step(unit, "keep", order) }
    end,
  },
}

task "keep" {
  says = "hold on to {target}",
  needs = { "taken" },
  endless = true,

  method "by defending it" { steps = function(unit, order) return { step(unit, "defend", order) } end },
}

task "counterattack" {
  phrase = "counterattack {target:place}",
  synonyms = { "counter-attack", "retake" },
  help = "Run there and assault at once, before the enemy has turned the position round. Then defend it.",
  units = ON_FOOT,
  needs = READY_TO_ATTACK,
  endless = true,
  fallback = "take cover",

  method "at once" {
    steps = function(unit, order)
      local start = unit:distance_to(order.target) > 110 and unit:assault_position(order.target) or nil
      return { step(unit, "assault", { target = order.target, from = start, pace = "run" }), step(unit, "keep", order) }
    end,
  },
}
