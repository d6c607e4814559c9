-- Tasks that depend on not being seen first.

condition "enemy in the kill zone" {
  says = "the enemy is in the kill zone at {target}",
  fails = "no enemy is in the kill zone at {target}",
  -- Those seen in the last half minute count, so that the fire does not stop the moment they go to ground.
  measure = function(unit, order) return unit:enemies_near(order.target, 25, 30) end,
  at_least = 1,
  shown_as = "{value} seen there",
  because = "The first volley does the most, so it is kept until it cannot miss.",
}

condition "ambush sprung" {
  says = "we have opened fire, and the enemy is still near {target}",
  fails = "we have no enemy under fire near {target}",
  measure = function(unit, order) return unit.firing > 0 and unit:enemies_near(order.target, 75, 30) > 0 end,
  because = "Once the first shot has given an ambush away, there is nothing to gain by holding fire.",
}

condition "empty kill zone" {
  says = "nobody has come to {target} yet",
  measure = function(unit, order) return unit:enemies_near(order.target, 25, 30) end,
  at_most = 0,
  shown_as = "{value} seen there",
  because = "One early shot gives the whole ambush away.",
}

local from = function(order) return order.from end

local function watch_quietly(unit, order)
  return move { posts = unit:posts_overlooking(order.target, order.from or unit:position()), hold_fire = true }
end

condition "on the ground" {
  says = "{unit} watches from the ground",
  fails = "{unit} is a drone",
  measure = function(unit) return not unit.is_drone end,
}

condition "a hide to find" {
  says = "{target} cannot be seen from here, and there is a place that it can be seen from",
  fails = "there is no need to look for a place to watch {target} from",
  measure = function(unit, order)
    if order.from or unit.is_drone or unit:can_see(order.target, unit:position()) then return false end
    return unit:firing_place(order.target) ~= nil
  end,
}

task "observe" {
  phrase = "observe {target:place} [from {from:place}]",
  synonyms = { "watch" },
  help = "Watch the place and report, without firing unless fired on. A drone does so from the air.",
  in_place = true,
  needs = {
    need "way there" { of = from },
    need "an operator" { when = "a drone" },
    need "within the link" { when = "a drone" },
    need "battery left" { when = "a drone" },
  },
  endless = true,
  fallback = "take cover",

  method "from the air" {
    when = { "a drone" },
    steps = function(unit, order) return { step(unit, "watch from the air", order) } end,
  },
  method "from a hide that the leader picks" {
    when = { "a hide to find" },
    act = function(unit, order)
      return watch_quietly(unit, { target = order.target, from = unit:firing_place(order.target) })
    end,
  },
  method "from a hide" { when = { "on the ground", "field of fire" }, act = watch_quietly },
}

task "recon" {
  phrase = "recon {target:place}",
  synonyms = { "recce", "scout", "reconnoitre" },
  help = "Find a hidden place that overlooks it, watch from there for two minutes and report, without firing first.",
  says = "reconnoitre {target}",
  in_place = true,
  units = { "platoon", "squad", "team" },
  fallback = "take cover",

  method "from a hide" {
    when = { "a firing place" },
    act = function(unit, order)
      local hide = unit:firing_place(order.target)
      return move { posts = unit:posts_overlooking(order.target, hide), formation = "column", hold_fire = true, stay = "2:00" }
    end,
  },

  method "by going there" {
    when = { "way there" },
    act = function(unit, order) return move { posts = unit:posts_at(order.target), hold_fire = true, stay = "30s" } end,
  },
}

local function open_up(unit, order)
  local there = unit:distance_to(order.from) < 30
  local posts = there and unit:posts_facing(order.target) or unit:posts_overlooking(order.target, order.from)
  return fire { at = order.target, posts = posts, rate = "rapid" }
end

task "ambush" {
  phrase = "ambush {target:place} from {from:place}",
  help = "Lie in wait, and hold fire until the enemy is within 25 m of the place.",
  says = "lay an ambush on {target} from {from}",
  fires = true,
  needs = { need "way there" { of = from }, "field of fire" },
  endless = true,
  reactive = true,
  fallback = "take cover",

  method "spring it" { when = { "enemy in the kill zone" }, act = open_up },
  method "keep up the fire" { when = { "ambush sprung" }, act = open_up },
  method "lie in wait" { when = { "empty kill zone" }, act = watch_quietly },
}

condition "in sight" {
  says = "{target} can be seen from here",
  measure = function(unit, order) return unit:can_see(order.target, unit:position()) end,
}

task "shoot and scoot" {
  phrase = "shoot and scoot {target:place}",
  help = "Fire on the place for twenty seconds from where you are, then run for dead ground.",
  says = "shoot at {target} and scoot",
  doing = "shooting at {target} and scooting",
  needs = { "in sight" },

  method "one volley" {
    steps = function(unit, order) return { step(unit, "fire a volley", order), step(unit, "scoot") } end,
  },
}

task "scoot" {
  says = "run for dead ground",

  method "all at once" {
    act = function(unit)
      local dead_ground = unit:shelter_near(unit:position(), 120)
      return move { posts = unit:posts_at(dead_ground), pace = "run", urgent = true, falls_back = true }
    end,
  },
}

task "fire a volley" {
  says = "fire a volley at {target}",

  method "from here" {
    act = function(unit, order)
      return fire { at = order.target, posts = unit:posts_overlooking(order.target, unit:position()), pace = "run", stay = "20s" }
    end,
  },
}
