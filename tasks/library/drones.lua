-- Flying drones, and hiding from the enemy's.

condition "a drone" {
  says = "{unit} is a drone",
  fails = "{unit} is not a drone",
  measure = function(unit) return unit.is_drone end,
}

condition "an operator" {
  says = "{unit} has an operator",
  fails = "nobody is left to fly {unit}",
  measure = function(unit) return unit.operated end,
}

condition "within the link" {
  says = "{target} is within {unit}'s link",
  fails = "{target} is beyond {unit}'s link",
  measure = function(unit, order) return unit:beyond_link(order.target) end,
  at_most = 0,
  shown_as = "by {metres}",
}

condition "battery left" {
  says = "{unit} has battery left",
  fails = "{unit}'s batteries are flat",
  measure = function(unit) return unit.flying_time end,
  at_least = 120,
  shown_as = "{time} of flying",
}

condition "link working" {
  says = "{unit}'s link is working",
  fails = "{unit}'s link is being jammed",
  measure = function(unit) return not unit.jammed end,
}

task "watch from the air" {
  says = "watch {target} from the air",
  endless = true,
  abandon_unless = { "an operator", "within the link", "battery left", "link working" },
  method "standing off" { act = function(_, order) return fly { watch = order.target } end },
}

condition "a warhead" {
  says = "{unit} has a warhead",
  fails = "{unit} is not a drone with a warhead",
  measure = function(unit) return unit.has_warhead end,
}

condition "friends clear of the strike" {
  says = "our men are clear of {target}",
  fails = "our men are too close to {target}",
  measure = function(unit, order) return unit:nearest_friend(order.target) end,
  at_least = 40,
  shown_as = "nearest {metres} from it",
}

task "strike" {
  phrase = "strike {target:place}",
  help = "A one-way drone flies there and dives on a vehicle, or else on a man, or else on the place itself.",
  in_place = true,
  needs = {
    "a warhead",
    need "an operator" { when = "a drone" },
    need "within the link" { when = "a drone" },
    need "link working" { when = "a drone" },
    "friends clear of the strike",
    "no civilians there",
    "no prisoners there",
  },
  method "by diving" { act = function(_, order) return fly { strike = order.target } end },
}

task "come back" {
  phrase = "come back",
  synonyms = { "recover", "return" },
  help = "A drone flies back to its operator, and is packed.",
  needs = { "a drone" },
  method "to the operator" { act = function() return fly {} end },
}

condition "watched" {
  says = "an enemy drone is over us",
  fails = "no enemy drone is near",
  measure = function(unit) return unit.nearest_drone end,
  at_most = 300,
  shown_as = "{metres} off",
  because = "What a drone can see, mortars can hit.",
}

condition "open to the sky" {
  says = "most of {unit} can be seen from above",
  fails = "{unit} is under cover",
  measure = function(unit) return unit.under_cover < unit.fit / 2 end,
}

-- A unit goes this far for trees or a roof.
local HIDES_WITHIN = 120

condition "overhead cover" {
  says = "there are trees or a roof close by",
  fails = "there are no trees and no roof close by",
  measure = function(unit) return unit:overhead_cover(HIDES_WITHIN) ~= nil end,
}

drill "hide from the drone" {
  doing = "hiding from the drone",
  during = { "idle", "hold", "stand in reserve" },
  when = { "watched", "open to the sky" },
  every = "5:00",
  units = { "platoon", "squad", "team" },
  report = "We are being watched",
  method "under trees or a roof" {
    when = { "overhead cover" },
    act = function(unit)
      local cover = unit:overhead_cover(HIDES_WITHIN) or unit:position()
      return move { posts = cover.building and unit:posts_to_defend(cover) or unit:posts_at(cover), pace = "run" }
    end,
  },
  method "by spreading out" { act = function(unit) return move { posts = unit:posts_dispersed(12), pace = "run" } end },
}
