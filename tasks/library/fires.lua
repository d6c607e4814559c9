-- Mortars, artillery and smoke.

local ON_FOOT = { "platoon", "squad", "team" }
-- Bombs fall wide and their splinters carry, so they are kept this far from friends.
local DANGER_CLOSE = 100

condition "bombs left" {
  says = "the mortars have bombs",
  fails = "we have no mortar bombs",
  measure = function(unit) return unit.bombs end,
  at_least = 1,
  shown_as = "{value} left",
}

condition "friends clear" {
  says = "our men are clear of {target}",
  fails = "our men are too close to {target}",
  measure = function(unit, order) return unit:nearest_friend(order.target) end,
  at_least = DANGER_CLOSE,
  shown_as = "nearest {metres} from it",
  because = "A bomb that falls short does not know whose it is.",
}

condition "no civilians there" {
  says = "no civilian is known near {target}",
  fails = "there are civilians near {target}",
  measure = function(unit, order) return unit:civilians_near(order.target, 40) end,
  at_most = 0,
  shown_as = "{value} seen",
  because = "We do not use a weapon that cannot choose where we know there are civilians.",
}

condition "no prisoners there" {
  says = "no prisoner is known near {target}",
  fails = "there are men who have given up near {target}",
  measure = function(unit, order) return unit:prisoners_near(order.target, 40) end,
  at_most = 0,
  shown_as = "{value} seen",
  because = "A man who has given up is no longer a target.",
}

local function guns(unit, order) return unit:guns_for { at = order.target, kind = order.kind, guns = order.guns } end

condition "guns on call" {
  says = "there are guns to call on",
  fails = "we have no such mortars or artillery, or nobody is left to fire them",
  measure = function(unit, order) return guns(unit, order) ~= nil end,
}

condition "rounds of that kind" {
  says = "the guns have rounds of that kind",
  fails = "the guns have no rounds of that kind",
  measure = function(unit, order) return guns(unit, order) and guns(unit, order).rounds or 0 end,
  at_least = 1,
  shown_as = "{value} left",
}

condition "within the guns' range" {
  says = "{target} is within the range of the guns",
  fails = "{target} is out of the mortars' range",
  measure = function(unit, order) return guns(unit, order) and guns(unit, order).out_of_range or 0 end,
  at_most = 0,
  shown_as = "by {metres}",
}

condition "shells" {
  says = "the rounds are heavier than mortar bombs",
  fails = "the rounds are no heavier than mortar bombs",
  measure = function(unit, order)
    return guns(unit, order) and guns(unit, order).clear_by > DANGER_CLOSE and not order.close
  end,
}

condition "friends clear of the shells" {
  says = "our men are far enough from {target} for shells",
  fails = "our men are too close to {target} for shells",
  measure = function(unit, order)
    return guns(unit, order) and math.max(0, guns(unit, order).clear_by - unit:nearest_friend(order.target)) or 0
  end,
  at_most = 0,
  shown_as = "by {metres}",
  because = "A shell that falls short does not know whose it is.",
}

local IN_RANGE = need "within the guns' range" { when = "guns on call" }
local CLEAR_OF_SHELLS = need "friends clear of the shells" { when = "shells" }

task "call for fire" {
  phrase = "call for fire on {target:place}",
  synonyms = { "mortar", "mortars", "shell", "bombard", "fire mission" },
  in_place = true,
  help = "Have the mortars drop eight bombs there, and do not wait for them. They fall three times as wide if nobody can see it.",
  doing = "calling for fire on {target}",
  units = ON_FOOT,
  needs = { "bombs left", IN_RANGE, "friends clear", CLEAR_OF_SHELLS, "no civilians there", "no prisoners there" },

  method "fire for effect" {
    act = function(_, order) return call_mortars { at = order.target, count = 8 } end,
  },
}

condition "an observer" {
  says = "someone can see {target}, or it is a planned target",
  fails = "nobody can see {target} to observe the fire, and it is not a planned target",
  measure = function(unit, order) return unit:is_planned(order.target) or unit:is_observed(order.target) end,
  because = "Fire that nobody watches cannot be corrected, and falls on whatever is there.",
}

condition "a number of rounds" {
  says = "the order is for a whole number of rounds",
  fails = "the number of rounds must be a whole one, from 1 to 1,000",
  measure = function(_, order) return order.count >= 1 and order.count <= 1000 and order.count % 1 == 0 end,
}

-- Smoke and flares hurt nobody. The risk to our own men is the commander's to take, by saying "danger close".
local function if_explosive(order) return not order.kind and order.target or nil end
local function unless_accepted(order) return not order.close and if_explosive(order) or nil end

local USUAL_ROUNDS = { smoke = 4, illumination = 1 }

task "fire" {
  phrase = "fire [{count:number} {rounds:rounds|round|bombs|shells}] [of] [he] [{kind:smoke|illumination}] on {target:place} "
    .. "[for {time:time}] [danger close] [with {guns:mortars|artillery}]",
  synonyms = { "illuminate", "illum" },
  help = "Fire our own mortars, or call on the side's guns. Someone must see the place, unless it is a planned target.",
  in_place = true,
  needs = {
    need "a number of rounds" { of = function(order) return order.count and order.target end },
    "guns on call",
    need "rounds of that kind" { when = "guns on call" },
    IN_RANGE,
    "an observer",
    need "friends clear" { of = unless_accepted },
    CLEAR_OF_SHELLS,
    need "no civilians there" { of = if_explosive },
    need "no prisoners there" { of = if_explosive },
  },
  method "as ordered" {
    act = function(_, order)
      local lasts = order.time and order.time > 0 and order.time or nil
      return call_for_fire {
        at = order.target,
        kind = order.kind,
        guns = order.guns,
        count = order.count or not lasts and (USUAL_ROUNDS[order.kind] or 8) or nil,
        lasts = lasts,
        danger_close = order.close ~= nil,
      }
    end,
  },
}

local function planning(final)
  return method "from the map" {
    act = function(_, order) return plan_fire { at = order.target, final = final, stay = "30s" } end,
  }
end

task "plan target" {
  phrase = "plan target {target:place}",
  synonyms = { "register" },
  help = "Have the guns work out their figures for it. Fire on it then comes sooner, needs no adjusting and needs no observer.",
  says = "plan a target at {target}",
  in_place = true,
  needs = { "guns on call", IN_RANGE },
  planning(false),
}

task "plan final protective fire" {
  phrase = "plan final protective fire on {target:place}",
  help = "Make it the target that the guns rest on, close in front of a position.",
  in_place = true,
  needs = { "guns on call", IN_RANGE },
  planning(true),
}

condition "a final protective fire" {
  says = "a final protective fire is planned",
  fails = "no final protective fire has been planned",
  measure = function(unit) return unit.final_target ~= nil end,
}

task "final protective fire" {
  phrase = "final protective fire",
  synonyms = { "fpf" },
  help = "Drop everything else and fire it for two minutes, as fast as can be. It is danger close by its nature.",
  says = "fire the final protective fire",
  needs = { "a final protective fire", "bombs left" },
  method "at once" {
    act = function(unit)
      return call_for_fire { at = unit.final_target, lasts = "2:00", final = true, danger_close = true }
    end,
  },
}

-- An observer calls fire on those who are this near to the place that he watches, so many rounds at a time.
local WATCHES, SALVO = 200, 6

local function seen_there(unit, order)
  local able = guns(unit, order)
  local enemy = able and unit:target_for_bombs(order.target, WATCHES, able.clear_by + 20)
  local spared = enemy and unit:civilians_near(enemy, 40) + unit:prisoners_near(enemy, 40)
  return spared == 0 and guns(unit, { target = enemy }).out_of_range == 0 and enemy or nil
end

condition "a target for the guns" {
  says = "the enemy is in sight near {target}, and clear of all who must not be hit",
  fails = "no enemy who could safely be shelled is in sight near {target}",
  measure = function(unit, order) return seen_there(unit, order) ~= nil end,
  because = "Bombs do most to men who have not yet gone to ground.",
}

task "direct fire" {
  phrase = "direct fire on {target:place} [from {from:place}]",
  synonyms = { "adjust", "spot" },
  help = "Observe the place, and call the guns onto whoever is seen near it.",
  in_place = true,
  endless = true,
  needs = {
    "bombs left",
    IN_RANGE,
    need "an operator" { when = "a drone" },
    need "within the link" { when = "a drone" },
    need "battery left" { when = "a drone" },
  },
  method "by watching it" { steps = function(unit, order) return { step(unit, "observe", order) } end },
}

drill "call the guns in" {
  doing = "calling the guns in",
  during = { "direct fire" },
  when = { "bombs left", "a target for the guns" },
  every = "15s",
  method "a salvo" {
    act = function(unit, order) return call_for_fire { at = seen_there(unit, order) or order.target, count = SALVO } end,
  },
}

condition "smoke bombs left" {
  says = "the mortars have smoke",
  fails = "we have no mortar smoke",
  measure = function(unit) return unit.smoke_bombs end,
  at_least = 1,
  shown_as = "{value} left",
}

condition "beyond a throw" {
  says = "{target} is beyond a throw",
  fails = "{target} is close",
  measure = function(unit, order) return unit:distance_to(order.target) end,
  at_least = 60,
  shown_as = "{metres} away",
  because = "Smoke on the enemy blinds him in every direction. Smoke at our feet hides only us.",
}

condition "smoke carried" {
  says = "{unit} has smoke grenades",
  fails = "{unit} has no smoke",
  measure = function(unit) return unit.smoke end,
  at_least = 1,
  shown_as = "{value} grenades",
}

task "smoke" {
  phrase = "smoke {target:place}",
  synonyms = { "screen", "obscure" },
  in_place = true,
  help = "Blind the place with mortar smoke, or throw a screen toward it. It drifts with the wind.",
  says = "screen {target} with smoke",
  units = ON_FOOT,

  method "by mortar" {
    when = { "smoke bombs left", "beyond a throw" },
    act = function(_, order) return call_mortars { at = order.target, smoke = true, count = 4, stay = "45s" } end,
  },

  method "by hand" {
    when = { "smoke carried" },
    act = function(_, order) return throw { at = order.target, smoke = true, count = 3, stay = "9s" } end,
  },
}
