-- Getting through walls, wire and mines, and laying the last two.

local ON_FOOT = { "platoon", "squad", "team" }

local function breach_of(unit, order) return unit:breach_of(order.target, order.at) end

condition "wire or mines" {
  says = "wire or mines are in the way at {target}",
  fails = "no wire or mines are known at {target}",
  measure = function(unit, order) return breach_of(unit, order) ~= nil end,
}

condition "no wire or mines" {
  says = "no wire or mines are known at {target}",
  fails = "wire or mines are in the way at {target}",
  measure = function(unit, order) return breach_of(unit, order) == nil end,
}

condition "a charge" {
  says = "{unit} has a charge",
  fails = "{unit} has no charges",
  measure = function(unit) return unit.charges end,
  at_least = 1,
  shown_as = "{value} carried",
}

condition "a wall" {
  says = "there is a wall before {target}",
  fails = "there is no wall to breach at {target}, and no wire or mines are known there",
  measure = function(unit, order) return unit:wall_before(order.at or order.target) ~= nil end,
}

condition "the means to breach" {
  says = "we have charges that will open a lane",
  fails = "we have nothing to open a lane with",
  measure = function(unit, order) return breach_of(unit, order) and breach_of(unit, order).charges or 0 end,
  at_least = 1,
  shown_as = "{value} carried",
  because = "Any charge cuts wire, but only an engineer's line charge clears mines.",
}

condition "lane open" {
  says = "a lane through {target} is open and marked",
  fails = "the lane through {target} is not yet open",
  measure = function(unit, order) return breach_of(unit, order) and breach_of(unit, order).left or 0 end,
  at_most = 0,
  shown_as = "{metres} still blocked",
}

task "breach" {
  phrase = "breach {target:place} [at {at:place}]",
  help = "Open and mark a lane through wire or mines, or blow a gap in a wall: the one that is named, or that is in the way.",
  says = "breach {target} [at {at}]",
  units = ON_FOOT,
  needs = {
    need "the means to breach" { when = "wire or mines" },
    need "a charge" { when = "no wire or mines" },
    need "a wall" { when = "no wire or mines" },
  },
  fallback = "take cover",
  method "with a charge" {
    when = { "no wire or mines" },
    act = function(unit, order) return breach { at = unit:wall_before(order.at or order.target), hold_fire = true } end,
  },
  method "by a lane" {
    when = { "wire or mines" },
    steps = function(unit, order) return { step(unit, "open a lane", order) } end,
  },
}

task "open a lane" {
  says = "open a lane through {target}",
  needs = { "the means to breach" },
  achieves = "lane open",
  abandon_unless = { "combat effective" },
  method "a stretch at a time" {
    steps = function(unit, order)
      local breach = breach_of(unit, order)
      local site = breach and unit:distance_to(breach.foot) > 80 and unit:toward(breach.foot, breach.behind, 30)
      return { site and step(unit, "get up to the breach", { target = site }), step(unit, "blow the next stretch", order) }
    end,
  },
}

task "get up to the breach" {
  method "to the last cover" {
    act = function(unit, order)
      return move { posts = unit:posts_at(unit:shelter_near(order.target, 25)), pace = "run", hold_fire = true, enough = 0.5 }
    end,
  },
}

task "blow the next stretch" {
  says = "blow the next stretch of the lane",
  needs = { "the means to breach" },
  not_needed_if = "lane open",
  method "one man forward" {
    act = function(_, order) return blow_lane { through = order.target, at = order.at, hold_fire = true } end,
  },
}

condition "stores to lay" {
  says = "we have the stores for it",
  fails = "we carry none of that to lay",
  measure = function(unit, order) return order.what == "wire" and unit.wire or unit.mines end,
  at_least = 1,
  shown_as = "{value} pieces",
}

task "lay" {
  phrase = "lay {what:wire|mines} {where:at|along} {target:place}",
  help = "Lay all that we carry: along the place if it is a line, or else across the enemy's way through it.",
  doing = "laying {what} at {target}",
  units = ON_FOOT,
  needs = { "stores to lay", "way there" },
  abandon_unless = { "combat effective" },
  fallback = "take cover",
  method "each man his piece" { act = function(_, order) return lay { what = order.what, at = order.target } end },
}
