-- Getting from one place to another. Unless the order says how, the leader chooses by how likely he is to be shot at.

local ON_FOOT = { "platoon", "squad", "team" }

-- The distance from the nearest known or suspected enemy to the nearer end of the move.
local function metres_from_threat(unit, order)
  local threat = unit:nearest_threat()
  if not threat or unit.echelon == "vehicle" or order.target.ship then return 1e6 end
  return math.min(unit:distance_to(threat), unit:metres_between(order.target, threat))
end

local CONTACT_POSSIBLE, CONTACT_EXPECTED = 600, 300

condition "bounds ordered" {
  says = "the order is to move by bounds",
  fails = "the order does not call for bounds",
  measure = function(_, order) return order.bounds ~= nil end,
  because = "Men who are moving cannot shoot, so half of them are always still.",
}

condition "left to the leader" {
  says = "the order leaves the formation to {unit}",
  fails = "the order says how to move",
  measure = function(unit, order) return order.formation == nil and #unit:parts "team" > 1 end,
}

condition "contact expected" {
  says = "the way is in the enemy's close view",
  fails = "little of the way is in the enemy's close view",
  measure = function(unit, order)
    if order.route or metres_from_threat(unit, order) > CONTACT_EXPECTED then return 0 end
    return unit:open_ground_to(order.target)
  end,
  at_least = 60,
  shown_as = "{metres} of it",
  because = "Men who are moving cannot shoot, so half of them are always still.",
}

condition "a hidden way" {
  says = "the way passes close to the enemy, out of his sight",
  fails = "the way is not a hidden one that passes close to the enemy",
  measure = function(unit, order)
    if order.route or metres_from_threat(unit, order) > CONTACT_EXPECTED then return false end
    return unit:open_ground_to(order.target) < unit:distance_to(order.target) / 4
  end,
  because = "A wedge is wider than most dead ground, and its flank would give the move away.",
}

condition "contact possible" {
  says = "the enemy may be met on the way",
  fails = "no enemy is known or suspected near the way",
  measure = function(unit, order) return metres_from_threat(unit, order) <= CONTACT_POSSIBLE end,
  because = "With one team well ahead, a first burst catches only that team, and the rest are free to act.",
}

-- A unit that halts short does so within this distance of where it was sent.
local HALTS_SHORT_BY = 40

-- This much suppression over the last minute is more than a few stray rounds.
local FIRE_HAS_TOLD = 0.03

condition "fire on the destination" {
  says = "{target} is under the enemy's fire, and there is dead ground just short of it",
  fails = "there is no need to halt short of {target}",
  measure = function(unit, order)
    if unit.echelon == "vehicle" or unit.strain < FIRE_HAS_TOLD then return false end
    if order.target.building or order.target.ship then return false end
    if unit:distance_to(order.target) > 2 * HALTS_SHORT_BY then return false end
    return unit:in_view(order.target) and not unit:in_view(unit:shelter_near(order.target, HALTS_SHORT_BY))
  end,
  because = "Nobody halts his men on ground that a gun is sweeping.",
}

local function by_bounds(unit, order)
  return move { posts = unit:posts_at(order.target), along = order.route, formation = "bound", pace = "run" }
end

-- Men open out when they may be shot at. A column stays closed up, to keep to its path.
local function travel(unit, order, lead)
  return move {
    posts = unit:posts_at(order.target),
    along = order.route,
    formation = order.formation or "wedge",
    pace = order.pace,
    open_order = order.formation ~= "column" and metres_from_threat(unit, order) <= CONTACT_POSSIBLE,
    lead = lead,
  }
end

task "move" {
  phrase = "move to {target:place} [along {route:route}] [in {formation:wedge|line|column}] [by bounds]",
  synonyms = { "advance", "march", "walk", "proceed" },
  help = "Walk there by a covered route, and fight back on the way. Unless told how, the leader chooses by the threat.",
  needs = { "way there" },
  fallback = "take cover",

  method "halting short" {
    when = { "fire on the destination" },
    report = "Halting short",
    act = function(unit, order)
      local dead_ground = unit:shelter_near(order.target, HALTS_SHORT_BY)
      return move { posts = unit:posts_at(dead_ground), formation = "column", pace = "run" }
    end,
  },

  method "mounted" {
    when = { "worth mounting" },
    steps = function(unit, order)
      return { step(unit, "lift", { target = order.target, route = order.route, by = unit.own_vehicles }) }
    end,
  },
  method "bounding overwatch" { when = { "bounds ordered" }, act = by_bounds },
  method "bounding under his guns" { when = { "left to the leader", "contact expected" }, act = by_bounds },

  method "in column through the cover" {
    when = { "left to the leader", "a hidden way" },
    act = function(unit, order) return move { posts = unit:posts_at(order.target), formation = "column" } end,
  },

  method "travelling overwatch" {
    when = { "left to the leader", "contact possible" },
    act = function(unit, order) return travel(unit, order, 50) end,
  },

  method "in formation" { act = travel },
}

task "run" {
  phrase = "run to {target:place}",
  synonyms = { "dash", "sprint", "double" },
  help = "Run there without stopping to fight.",
  units = ON_FOOT,
  needs = { "way there" },
  fallback = "take cover",

  method "without stopping" {
    act = function(unit, order)
      return move { posts = unit:posts_at(order.target), formation = "wedge", pace = "run", urgent = true }
    end,
  },
}

task "crawl" {
  phrase = "crawl to {target:place}",
  synonyms = { "creep", "sneak" },
  help = "Go there on your bellies, at a third of a walk, and do not fire first.",
  units = ON_FOOT,
  needs = { "way there" },
  fallback = "take cover",

  method "without being seen" {
    act = function(unit, order)
      return move { posts = unit:posts_at(order.target), formation = "column", pace = "crawl", hold_fire = true }
    end,
  },
}

-- A unit that follows another keeps about this far behind it, and runs to catch up once it has been left behind.
local FOLLOWS_AT, LEFT_BEHIND = 100, 140

task "follow" {
  phrase = "follow {target:unit}",
  synonyms = { "trail" },
  help = "Keep about 100 m behind the unit, wherever it goes. A vehicle keeps half as far, to fire past its infantry.",
  in_place = true,
  endless = true,
  fallback = "take cover",

  method "at a distance" {
    act = function(unit, order)
      local gap = unit:distance_to(order.target)
      local behind = unit.echelon == "vehicle" and FOLLOWS_AT / 2 or FOLLOWS_AT
      if gap <= behind then return move { posts = unit:posts_here() } end
      return move {
        posts = unit:posts_at(unit:toward(order.target, unit, behind)),
        formation = "column",
        pace = gap > LEFT_BEHIND and "run" or "walk",
      }
    end,
  },
}

task "withdraw" {
  phrase = "withdraw to {target:place}",
  synonyms = { "retreat", "fall back", "pull back", "retire" },
  help = "Break off and run there by a covered route with the wounded, without stopping to fight.",
  needs = { "way there" },
  fallback = "take cover",

  method "at the run" {
    act = function(unit, order)
      return move { posts = unit:posts_at(order.target), pace = "run", urgent = true, bring_wounded = true }
    end,
  },
}

task "keep up" {
  says = "keep up with {target}",
  endless = true,

  method "close behind" {
    act = function(_, order) return follow { unit = order.target, pace = "run" } end,
  },
}

task "patrol" {
  phrase = "patrol {target:route}",
  help = "Walk the route in column from its nearer end to the other, and back.",
  doing = "patrolling {target}",
  abandon_unless = { "combat effective", "ammunition to attack" },
  fallback = "take cover",

  method "out and back" {
    steps = function(unit, order)
      local near, far = unpack(order.target.ends)
      if unit:distance_to(far) < unit:distance_to(near) then near, far = far, near end
      return {
        step(unit, "move", { target = far, route = order.target, formation = "column" }),
        step(unit, "move", { target = near, route = order.target, formation = "column" }),
      }
    end,
  },
}

task "break contact" {
  phrase = "break contact",
  help = "Get out of the enemy's sight and away from him, by bounds. Men who are pinned crawl.",

  method "by bounds to dead ground" {
    act = function(unit)
      return move {
        posts = unit:posts_at(unit:rally_point(250)),
        formation = "bound",
        pace = "run",
        urgent = true,
        falls_back = true,
      }
    end,
  },
}
