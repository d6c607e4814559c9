-- What a unit does unasked when it meets the enemy, and how a reserve comes to its help. Both sides follow it.

local ON_FOOT = { "platoon", "squad", "team" }

-- The nearest enemy who has been seen or heard in the last while, or the building that he is in.
local function threat(unit, seconds)
  local enemy = unit:nearest_enemy(seconds or 20)
  return enemy and (enemy.building or enemy)
end

condition "under effective fire" {
  says = "{unit} is under effective fire",
  measure = function(unit) return threat(unit) and math.max(unit.shot_at, unit.pinned) / math.max(1, unit.fit) or 0 end,
  at_least = 0.2,
  shown_as = "{percent} shot at or pinned",
  because = "A unit that walks on through accurate fire is beaten without a fight.",
}

condition "outmatched" {
  says = "{unit} is outmatched",
  measure = function(unit) return unit:enemies_near(unit:position(), 300, 30) / math.max(1, unit.armed) end,
  at_least = 1,
  shown_as = "{value} enemy to each of us",
  because = "A firefight that cannot be won is left while leaving is still possible.",
}

condition "enemy being suppressed" {
  says = "others have the enemy under fire",
  fails = "nobody else has the enemy under fire",
  measure = function(unit) return threat(unit, 60) and unit:supporters(threat(unit, 60)) or 0 end,
  at_least = 3,
  shown_as = "{value} in position to fire",
  because = "Supporting fire does not last, so it is used to cross and not to lie down.",
}

condition "bound for somewhere" {
  says = "{unit} is on its way to {target}",
  fails = "{unit} is only keeping up with {target}",
  measure = function(_, order) return order.target.kind ~= "unit" end,
}

-- An enemy who is as close as this hits whoever stands up.
local POINT_BLANK = 120

condition "ambushed" {
  says = "an enemy close by has {unit} under fire, and covers the way ahead",
  fails = "no enemy close by covers the way ahead",
  measure = function(unit, order)
    if unit.strain < 0.1 or order.target.kind == "unit" or order.target.ship then return false end
    local enemy = threat(unit, 20)
    if not enemy or unit:distance_to(enemy) > POINT_BLANK or unit:supporters(enemy) >= 3 then return false end
    local sent_at_him = unit:metres_between(order.target, enemy) < POINT_BLANK
    return not sent_at_him and unit:in_view(unit:position()) and unit:open_ground_to(order.target) >= 40
  end,
  because = "Men who get up to march on through an ambush are shot down one by one.",
}

drill "break out of the ambush" {
  doing = "breaking out of the ambush",
  during = { "move" },
  when = { "ambushed" },
  replaces = true,
  endless = true,
  units = ON_FOOT,
  report = "Ambush! We cannot go on",

  method "behind our own fire" {
    steps = function(unit)
      local enemy = { target = threat(unit, 60) or unit:position() }
      return { step(unit, "win the firefight", enemy), step(unit, "fall back and rally") }
    end,
  },
}

task "win the firefight" {
  says = "beat down the fire of {target}",
  doing = "beating down the fire of {target}",

  method "at the rapid rate" {
    act = function(unit, order)
      local posts = unit:posts_facing(order.target)
      return fire { at = order.target, posts = posts, blind = true, rate = "rapid", stay = "30s", enough = 0.3 }
    end,
  },
}

drill "react to contact" {
  during = { "move" },
  when = { "under effective fire" },
  every = "1:30",
  units = ON_FOOT,
  report = "Reacting to contact",

  method "press on" {
    when = { "enemy being suppressed", "bound for somewhere" },
    act = function(unit, order)
      return move { posts = unit:posts_at(order.target), along = order.route, formation = order.formation or "line", pace = "run", assault = true }
    end,
  },

  method "break contact" {
    when = { "outmatched" },
    steps = function(unit)
      local enemy = { target = threat(unit, 60) or unit:position() }
      return { unit.smoke > 0 and step(unit, "smoke", enemy), step(unit, "break contact") }
    end,
  },

  method "return fire" {
    act = function(unit)
      local enemy = threat(unit, 60) or unit:position()
      return fire { at = enemy, posts = unit:posts_facing(enemy), rate = "rapid", stay = "20s" }
    end,
  },
}

condition "outnumbered" {
  says = "we know of at least as many enemy within 300 m as {unit} has men",
  fails = "{unit} outnumbers the enemy who are known within 300 m",
  measure = function(unit) return unit:enemies_near(unit:position(), 300, 60) / math.max(1, unit.fit) end,
  at_least = 1,
  shown_as = "{value} enemy to each of us",
  because = "A reserve that is called late arrives after the fight.",
}

condition "at the position" {
  says = "{unit} has got to {target}",
  fails = "{unit} has not got to {target}",
  measure = function(unit, order) return unit:distance_to(order.target) < 40 end,
}

drill "call for help" {
  doing = "calling for help",
  during = { "defend", "block" },
  when = { "at the position", "outnumbered" },
  every = "5:00",
  units = ON_FOOT,
  report = "We need help at {target}",

  method "by radio" { act = function(_, order) return call_for_help { at = order.target } end },
}

-- A reserve goes up to this far to get out of sight.
local HIDES_WITHIN = 40

condition "in the enemy's view" {
  says = "{unit} is in the enemy's view, and there is dead ground close by",
  fails = "{unit} has no need to move out of sight",
  measure = function(unit)
    local here = unit:position()
    return unit:in_view(here) and not unit:in_view(unit:shelter_near(here, HIDES_WITHIN))
  end,
  because = "A reserve that is drawn into the fight is no longer a reserve.",
}

task "stand in reserve" {
  phrase = "stand in reserve",
  help = "Hold here until a defending unit calls for help. Then reinforce it, or counter-attack if the enemy is in its position.",
  units = ON_FOOT,
  endless = true,

  method "in dead ground" {
    when = { "in the enemy's view" },
    act = function(unit) return move { posts = unit:posts_at(unit:shelter_near(unit:position(), HIDES_WITHIN)) } end,
  },

  method "all round" { act = function(unit) return move { posts = unit:posts_here() } end },
}

-- A reserve sets out only on a fresh call, but keeps to the last one however long it takes.
local FRESH_CALL, LAST_CALL = 600, 86400

local function call(unit) return unit:call_heard(FRESH_CALL) end

condition "help wanted" {
  says = "another unit has called for help",
  fails = "nobody has called for help",
  measure = function(unit) return call(unit) ~= nil and unit:can_reach(call(unit)) end,
  because = "A reserve is kept for the place where the enemy turns out to be.",
}

condition "enemy inside" {
  says = "the enemy has got into the position",
  fails = "the enemy is not in the position",
  measure = function(unit, order) return unit:enemies_near(order.target, 5, 90) end,
  at_least = 1,
  shown_as = "{value} seen there",
  because = "An enemy is never weaker than when he has just taken a position and has not yet turned it round.",
}

drill "answer the call" {
  during = { "stand in reserve" },
  when = { "help wanted" },
  replaces = true,
  endless = true,
  report = "The reserve is moving",

  method "to the caller" {
    steps = function(unit) return { step(unit, "reinforce", { target = unit:call_heard(LAST_CALL) }) } end,
  },
}

task "reinforce" {
  phrase = "reinforce {target:place}",
  help = "Run there and defend it. If the enemy is in it, counter-attack.",
  units = ON_FOOT,
  needs = { "way there" },
  endless = true,
  reactive = true,

  method "counter-attack" {
    when = { "enemy inside", "combat effective", "ammunition to attack" },
    report = "Counter-attacking at {target}",
    steps = function(unit, order) return { step(unit, "hunt", order), step(unit, "defend", order) } end,
  },

  method "join the defence" {
    steps = function(unit, order) return { step(unit, "defend", order) } end,
  },
}

condition "enemy gone" {
  says = "no enemy is known to be in {target}",
  fails = "the enemy is still in {target}",
  measure = function(unit, order) return #unit:enemies_in(order.target) end,
  at_most = 0,
  shown_as = "{value} known",
}

task "hunt" {
  says = "drive the enemy out of {target}",
  achieves = "enemy gone",
  abandon_unless = { "combat effective", "ammunition to attack" },

  method "the nearest first" {
    act = function(unit, order)
      return move { posts = unit:posts_at(unit:enemies_in(order.target)[1] or order.target), formation = "line", pace = "run" }
    end,
  },
}
