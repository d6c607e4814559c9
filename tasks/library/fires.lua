-- Mortars, smoke and charges.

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

task "call for fire" {
  phrase = "call for fire on {target:place}",
  synonyms = { "mortar", "mortars", "shell", "bombard", "fire mission" },
  in_place = true,
  help = "Have the mortars drop eight bombs there. They fall three times as wide if the caller cannot see the place.",
  doing = "calling for fire on {target}",
  units = ON_FOOT,
  needs = { "bombs left", "friends clear", "no civilians there", "no prisoners there" },

  method "fire for effect" {
    act = function(_, order) return call_mortars { at = order.target, count = 8 } end,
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

condition "a charge" {
  says = "{unit} has a charge",
  fails = "{unit} has no charges",
  measure = function(unit) return unit.charges end,
  at_least = 1,
  shown_as = "{value} carried",
}

condition "a wall" {
  says = "there is a wall before {target}",
  fails = "there is no wall to breach at {target}",
  measure = function(unit, order) return unit:wall_before(order.target) ~= nil end,
}

task "breach" {
  phrase = "breach {target:place}",
  help = "Blow a gap in the wall that stands between you and the place, or in the wall at that spot.",
  says = "breach the wall at {target}",
  units = ON_FOOT,
  needs = { "a charge", "a wall" },
  fallback = "take cover",

  method "with a charge" {
    act = function(unit, order) return breach { at = unit:wall_before(order.target), hold_fire = true } end,
  },
}
