-- What a unit does when it has had enough: it stalls, falls back, rallies or gives up. Both sides follow it.

local ON_FOOT = { "platoon", "squad", "team" }

-- Below this morale a unit will not go forward under fire.
local STALLS_AT = 0.75

local function morale(unit) return unit.morale end

condition "will to attack" {
  says = "{unit} has the will to press on",
  fails = "{unit} has lost the will to press on",
  measure = morale,
  at_least = STALLS_AT,
  shown_as = "{percent} morale",
  because = "An attack stalls long before all its men are hit. Sudden losses, steady fire and a fallen leader bring that sooner.",
}

condition "wavering" {
  says = "{unit} is wavering",
  measure = morale,
  at_most = STALLS_AT,
  shown_as = "{percent} morale",
  because = "Men who are left lying under fire that they cannot answer are picked off one by one.",
}

condition "shaken" {
  says = "{unit} is shaken",
  measure = morale,
  at_most = 0.5,
  shown_as = "{percent} morale",
  because = "A position is given up before the unit in it is destroyed.",
}

condition "broken" {
  says = "{unit} has lost the will to fight",
  measure = morale,
  at_most = 0.25,
  shown_as = "{percent} morale",
  because = "Most men stop fighting long before all are hit. Casualties, steady fire and a fallen leader bring that sooner.",
}

drill "go to ground" {
  during = { "move", "run", "crawl", "follow", "lay" },
  when = { "wavering", "under effective fire" },
  replaces = true,
  endless = true,
  units = ON_FOOT,
  report = "We cannot go on",

  method "out of his sight" { steps = function(unit) return { step(unit, "take cover") } end },
}

condition "enemy far off" {
  says = "the enemy is far enough off to lose sight of men who lie flat",
  fails = "the enemy is too close to hide from",
  measure = function(unit) return unit:distance_to(unit:nearest_enemy(60) or unit:position()) end,
  at_least = 110,
  shown_as = "{metres} away",
  because = "A unit follows behind so as to be out of the fight, and free to act.",
}

drill "get out of the fire" {
  doing = "getting out of the fire",
  during = { "follow" },
  when = { "under effective fire" },
  replaces = true,
  endless = true,
  units = ON_FOOT,
  report = "We are under fire, and taking cover",

  method "on our bellies" {
    when = { "enemy far off" },
    steps = function(unit) return { step(unit, "crawl away", { target = unit:rally_point(150) }), step(unit, "rally") } end,
  },

  method "out of his sight" { steps = function(unit) return { step(unit, "take cover") } end },
}

task "crawl away" {
  says = "crawl to {target}",

  method "without firing" {
    act = function(unit, order)
      return move { posts = unit:posts_at(order.target), pace = "crawl", hold_fire = true, opens_at = 60, falls_back = true }
    end,
  },
}

local function fall_back(unit)
  local rear = { target = unit:rally_point(300) }
  local enemy = (unit.shot_at > 0 or unit.firing > 0) and unit:nearest_enemy(90)
  local steps = { enemy and unit.smoke > 0 and step(unit, "throw smoke", { target = enemy }) or false }

  local parts = unit:parts(unit.echelon == "platoon" and "squad" or "team")
  if enemy and #parts > 1 and unit:distance_to(rear.target) > 40 then
    local halves = unit:split { covering = math.ceil(#parts / 2), first = "rest" }
    local at = { target = enemy.building or enemy }
    steps[#steps + 1] = step(halves.covering, "cover the retreat", at)
    steps[#steps + 1] = step(halves.first, "get clear", rear)
    steps[#steps + 1] = step(halves.covering, "get clear", rear)
    steps[#steps + 1] = step(halves.first, "cover the retreat", at)
  else
    steps[#steps + 1] = step(unit, "get clear", rear)
  end
  steps[#steps + 1] = step(unit, "rally")
  return steps
end

task "take cover" {
  endless = true,

  method "fall back and rally" { when = { "wavering" }, report = "Falling back to rally", steps = fall_back },
  method "get out of the fire" { when = { "under effective fire" }, steps = fall_back },

  method "in the nearest dead ground" {
    act = function(unit)
      return move { posts = unit:posts_at(unit:shelter_near(unit:position(), 40)), pace = "run", urgent = true }
    end,
  },
}

task "fall back and rally" {
  doing = "falling back to rally",
  endless = true,

  method "by halves" { steps = fall_back },
}

task "throw smoke" {
  says = "screen {target} with smoke",

  method "by hand" { act = function(_, order) return throw { at = order.target, smoke = true, count = 4, stay = "6s" } end },
}

task "cover the retreat" {
  says = "keep {target} down while the others fall back",

  method "from here" {
    act = function(unit, order)
      return fire {
        at = order.target,
        posts = unit:posts_facing(order.target),
        blind = true,
        rate = "rapid",
        stay = "40s",
        enough = 0.5, -- Those who are caught in wire cover from where they are.
      }
    end,
  },
}

local function run_back(unit, place)
  return move {
    posts = unit:posts_at(place),
    formation = "line",
    pace = "run",
    urgent = true,
    falls_back = true,
    bring_wounded = true,
  }
end

task "get clear" {
  says = "fall back to {target}",

  method "with the wounded" { act = function(unit, order) return run_back(unit, order.target) end },
}

condition "still under fire" {
  says = "the fire still reaches {unit}",
  fails = "{unit} is out of the fire",
  measure = function(unit) return unit.quiet_for < 30 and unit:nearest_threat() and unit.strain or 0 end,
  at_least = 0.05,
  shown_as = "{percent} suppression over the last minute",
  because = "Men who are left lying under fire that they cannot answer are picked off one by one.",
}

local function lie_low(unit) return move { posts = unit:posts_here(), hold_fire = true, opens_at = 60 } end

task "rally" {
  endless = true,
  reactive = true,

  method "ready again" {
    when = { "will to attack", "combat effective", "a lull" },
    report = "We have rallied, and can be used again",
    act = lie_low,
  },

  method "further back" {
    when = { "still under fire" },
    act = function(unit) return run_back(unit, unit:rally_point(300, 50)) end,
  },

  method "lying low" { act = lie_low },
}

-- Men can dash across this much ground that the enemy covers, and no more.
local A_DASH = 12

-- The house behind, if the unit can get to it without running through the enemy's fire.
local function house_behind(unit)
  local house = unit:refuge(250)
  return house and unit:open_ground_to(house) <= A_DASH and house or nil
end

-- What the enemy is close to, if he is close to a unit: any part of the trench that it is in, or else its middle.
local function front_of(unit)
  local held = unit.ground_held
  return held.feature == "trench" and held or unit:position()
end

condition "a way out" {
  says = "{unit} has somewhere to fall back to",
  fails = "{unit} has nowhere that it can safely fall back to",
  measure = function(unit, order)
    if unit:enemies_near(front_of(unit), 60, 30) > 0 then return false end
    return house_behind(unit) ~= nil or order.target.building == nil and unit:distance_to(unit:rally_point(250)) > 0
  end,
  because = "With the enemy at the doors, or his fire on the way back, leaving is worse than staying.",
}

condition "a house behind" {
  says = "there is a house behind {unit}",
  fails = "there is no house behind {unit} that it can reach under cover",
  measure = function(unit) return house_behind(unit) ~= nil end,
}

drill "fall back" {
  doing = "falling back",
  during = { "defend" },
  when = { "shaken", "a way out" },
  replaces = true,
  endless = true,
  units = ON_FOOT,
  report = "Falling back from {target}",

  method "to the next house" {
    when = { "a house behind" },
    steps = function(unit) return { step(unit, "defend", { target = house_behind(unit) or unit:position() }) } end,
  },

  method "to dead ground" { steps = fall_back },
}

condition "cornered" {
  says = "the enemy is on top of {unit}",
  measure = function(unit) return unit:enemies_near(front_of(unit), 40, 15) end,
  at_least = 1,
  shown_as = "{value} within 40 m",
}

condition "helpless" {
  says = "{unit} is pinned in the open, close under the enemy's guns",
  fails = "{unit} is not helpless",
  measure = function(unit)
    local is_close = unit:enemies_near(unit:position(), 100, 15) > 0
    return is_close and unit.pinned > unit.fit / 2 and unit:position().building == nil
  end,
  because = "Beaten men who can neither fire nor get away give up, and do not wait to be shot.",
}

condition "overrun" {
  says = "{unit} is being overrun",
  measure = function(unit) return unit.enemies_upon / math.max(1, unit.fit) end,
  at_least = 2,
  shown_as = "{value} enemy within 40 m to each of us",
  because = "Shaken men who find more of the enemy on top of them than they have themselves seldom fight it out.",
}

local hands_up = method "hands up" { act = function() return surrender {} end }

-- A unit gives itself up, whatever it is doing, once both conditions of any one of these drills hold.
local function gives_up(conditions)
  return {
    says = "surrender",
    during = { "any" },
    when = conditions,
    replaces = true,
    units = ON_FOOT,
    report = "We are giving ourselves up",
    hands_up,
  }
end

drill "surrender" (gives_up { "broken", "cornered" })
drill "give in" (gives_up { "shaken", "overrun" })
drill "show the white flag" (gives_up { "broken", "helpless" })
