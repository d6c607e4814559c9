-- Getting from one place to another.

condition "bounds ordered" {
  says = "the order is to move by bounds",
  fails = "the order does not call for bounds",
  measure = function(_, order) return order.bounds ~= nil end,
  because = "Men who are moving cannot shoot, so half of them are always still.",
}

task "move" {
  phrase = "move to {target:place} [along {route:route}] [in {formation:wedge|line|column}] [by bounds]",
  synonyms = { "advance", "march", "walk", "run", "proceed" },
  help = "Walk there by a covered route, in wedge unless told otherwise, and fight back on the way.",
  needs = { "way there" },
  fallback = "take cover",

  method "bounding overwatch" {
    when = { "bounds ordered" },
    act = function(unit, order)
      return move { posts = unit:posts_at(order.target), along = order.route, formation = "bound", pace = "run" }
    end,
  },

  method "in formation" {
    act = function(unit, order)
      return move { posts = unit:posts_at(order.target), along = order.route, formation = order.formation or "wedge", pace = order.pace }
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
    act = function(unit, order) return move { posts = unit:posts_at(order.target), pace = "run", urgent = true, bring_wounded = true } end,
  },
}

task "take cover" {
  endless = true,

  method "in the nearest dead ground" {
    act = function(unit)
      return move { posts = unit:posts_at(unit:shelter_near(unit:position(), 40)), pace = "run", urgent = true }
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
  help = "Get out of the enemy's sight, within 120 m, by bounds.",

  method "by bounds to dead ground" {
    act = function(unit)
      return move { posts = unit:posts_at(unit:shelter_near(unit:position(), 120)), formation = "bound", pace = "run", urgent = true }
    end,
  },
}
