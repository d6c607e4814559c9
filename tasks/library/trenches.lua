-- Digging in, clearing a trench, and making good what has been taken.

local ON_FOOT = { "platoon", "squad", "team" }

condition "soft ground" {
  says = "the ground can be dug",
  fails = "nobody can dig in a road, a ditch or a marsh",
  measure = function(_, order)
    local feature = order.target and order.target.feature
    return feature ~= "road" and feature ~= "ditch" and feature ~= "marsh"
  end,
}

task "dig in" {
  phrase = "dig in [at {target:place}] [facing {facing:direction}]",
  synonyms = { "entrench", "fortify" },
  help = "Defend the place, or where you are, and dig whenever it is quiet: a scrape, then deep enough to kneel, then to stand.",
  doing = "digging in [at {target}]",
  units = ON_FOOT,
  needs = { "soft ground", need "way there" { of = function(order) return order.target end } },
  endless = true,
  fallback = "take cover",
  method "where we defend" {
    steps = function(unit, order)
      return { step(unit, "defend", { target = order.target or unit.ground_held, facing = order.facing, dig = "yes" }) }
    end,
  },
}

condition "a trench" {
  says = "{target} is a trench",
  fails = "{target} is not a trench",
  measure = function(_, order) return order.target.feature == "trench" end,
  because = "A trench is cleared from the inside, where only one bay can fight at a time.",
}

condition "bay clear" {
  says = "{target} is clear",
  fails = "{target} is not clear",
  measure = function(unit, order) return unit:is_bay_clear(order.target) end,
}

-- A grenade is thrown from no further than the first, and to no nearer any of us than the second.
local A_THROW, CLEAR_OF_US = 26, 8
-- A bunker keeps the burst in.
local OUTSIDE_A_BUNKER = 4

-- A grenade keeps a man's head down for about this long.
local STUNNED_FOR = "10s"

local function aim_in(unit, order) return unit:grenade_spot(order.trench, order.target, CLEAR_OF_US) end

condition "a safe throw" {
  says = "we have a grenade, and none of us is in {target}",
  fails = "we cannot safely throw a grenade into {target}",
  measure = function(unit, order)
    local nearest = unit:nearest_friend(aim_in(unit, order))
    local is_clear = nearest >= (order.target.feature == "bunker" and OUTSIDE_A_BUNKER or CLEAR_OF_US) and unit:civilians_near(order.target, 12) == 0
    return unit.grenades > 0 and nearest <= A_THROW and is_clear
  end,
  because = "Whoever waits round the corner fires first, unless a grenade has gone ahead.",
}

condition "too far to bomb" {
  says = "{target} is too far off to throw a grenade into",
  fails = "{target} is within a throw",
  measure = function(unit, order) return unit:nearest_friend(order.target) end,
  at_least = A_THROW,
  shown_as = "{metres} away",
}

condition "opposed" {
  says = "{unit} is being shot at, and has squads to spare for covering fire",
  fails = "{unit} has no need of its own covering fire, or no squad to spare for it",
  measure = function(unit) return unit.echelon == "platoon" and #unit:parts "squad" > 1 and unit.quiet_for < 15 end,
  because = "A crowd that runs at a trench masks its own fire.",
}

local function within_a_throw(unit, order)
  return { target = unit:toward(order.target, unit:bearing_from(order.target), A_THROW - 5) }
end

-- Takes the nearest squad that is fit to lead out of a list.
local function take_nearest(squads, place)
  local function cost(squad) return squad:distance_to(place) + (squad.armed > squad.size / 2 and 0 or 1000) end
  local best = 1
  for i, squad in ipairs(squads) do
    if cost(squad) < cost(squads[best]) then best = i end
  end
  return table.remove(squads, best)
end

task "clear bay" {
  says = "clear {target}",
  achieves = "bay clear",

  method "one squad, under the fire of the rest" {
    when = { "too far to bomb", "opposed" },
    steps = function(unit, order)
      local squads, steps = unit:parts "squad", {}
      local leading = take_nearest(squads, order.target)
      for i, squad in ipairs(squads) do steps[i] = step(squad, "cover the way in", { target = order.trench }) end
      steps[#steps + 1] = step(leading, "win the firefight", { target = order.trench })
      steps[#steps + 1] = step(leading, "pass through", within_a_throw(leading, order))
      steps[#steps + 1] = step(leading, "bomb and enter", order)
      return steps
    end,
  },

  method "from a throw away" {
    when = { "too far to bomb" },
    steps = function(unit, order)
      return { step(unit, "steal up", within_a_throw(unit, order)), step(unit, "bomb and enter", order) }
    end,
  },

  method "at once" { steps = function(unit, order) return { step(unit, "bomb and enter", order) } end },
}

task "steal up" {
  says = "get to {target}",
  method "at the run" {
    act = function(unit, order)
      return move { posts = unit:posts_at(order.target), pace = "run", assault = true, enough = 0.1, sudden = "3:00" }
    end,
  },
}

task "cover the way in" {
  says = "keep {target} down while the first squad breaks in",
  endless = true,
  method "from a line" {
    act = function(unit, order)
      return fire { at = order.target, posts = unit:posts_overlooking(order.target, unit:position()), blind = true, rate = "rapid" }
    end,
  },
}

task "bomb and enter" {
  says = "clear {target}",
  achieves = "bay clear",

  method "behind a grenade" {
    when = { "a safe throw" },
    steps = function(unit, order) return { step(unit, "grenade the bay", order), step(unit, "follow the grenade", order) } end,
  },

  method "straight in" { steps = function(unit, order) return { step(unit, "enter the bay", order) } end },
}

task "grenade the bay" {
  says = "throw a grenade into {target}",

  method "by the leading man" {
    act = function(unit, order) 
      return throw { at = aim_in(unit, order), count = order.target.feature == "bunker" and 2 or 1, stay = "1s" }
    end,
  },
}

-- If the way in is not quickly won, the file stops where it is and the bay is bombed again.
local function in_file(sudden)
  return method "in file" {
    act = function(unit, order)
      return fire {
        at = order.trench, -- by those who are still outside it, on whatever part is clear of the file
        posts = unit:posts_in_file(order.trench, order.target),
        pace = "run",
        assault = true,
        sudden = sudden,
        enough = 0.01, -- It is the bay that must be entered, not every post filled.
      }
    end,
  }
end

task "follow the grenade" { says = "go into {target} behind the grenade", achieves = "bay clear", in_file(STUNNED_FOR) }

task "enter the bay" { says = "go into {target}", achieves = "bay clear", in_file "30s" }

-- Prisoners are fetched from this far off.
local PRISONERS_WITHIN = 150

condition "no prisoners to send" {
  says = "we have no prisoners to send back",
  fails = "there are prisoners with no guard",
  measure = function(unit) return unit:prisoners_to_fetch(PRISONERS_WITHIN) end,
  at_most = 0,
  shown_as = "{value} of them",
}

task "send prisoners" {
  phrase = "send prisoners to {target:place}",
  synonyms = { "escort" },
  help = "Two men or more take the prisoners there under guard, and come back. The rest stay where they are.",
  says = "start the prisoners on their way to {target}",
  in_place = true,
  units = ON_FOOT,
  not_needed_if = "no prisoners to send",
  needs = { "way there" },
  method "under guard" {
    act = function(_, order) return escort_prisoners { to = order.target, within = PRISONERS_WITHIN } end,
  },
}

task "consolidate" {
  phrase = "consolidate [on {target:place}]",
  synonyms = { "reorganise", "reorganize", "reorg" },
  help = "Face the likely counter-attack, share out the ammunition, report, send any prisoners back and defend.",
  units = ON_FOOT,
  endless = true,
  fallback = "take cover",
  method "facing the counter-attack" {
    steps = function(unit, order)
      local position = { target = order.target or unit.ground_held, facing = unit.likely_approach }
      local steps = {
        step(unit, "take up posts", position),
        step(unit, "redistribute ammunition"),
        step(unit, "send a report"),
        unit:prisoners_to_fetch(PRISONERS_WITHIN) > 0 and step(unit, "send prisoners", { target = unit.origin }),
        step(unit, "defend", position),
      }
      for _, vehicle in ipairs(unit.own_vehicles and unit.own_vehicles.vehicles or {}) do
        local behind = unit:toward(position.target, vehicle:position(), 40)
        steps[#steps + 1] = step(vehicle, "defend", { target = behind, facing = position.facing })
      end
      return steps
    end,
  },
}

task "send a report" {
  says = "report our strength and our ammunition",
  method "by radio" { act = function() return report {} end },
}
