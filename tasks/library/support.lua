-- Keeping an enemy's head down while others move.

condition "field of fire" {
  says = "{target} can be seen from there",
  measure = function(unit, order) return unit:can_see(order.target, order.from) end,
  because = "Fire that cannot see its target supports nobody.",
}

task "support by fire" {
  phrase = "support by fire {target:place} from {from:place}",
  synonyms = { "suppress", "cover", "overwatch", "fire", "shoot at", "engage" },
  help = "Line up where the target can be seen, suppress whoever is in it, and shift fire as friends close in.",
  says = "give supporting fire on {target} from {from}",
  needs = { need "way there" { of = function(order) return order.from end } },
  endless = true,
  ready_when = { "rounds left" },
  fallback = "take cover",

  method "from a firing line" {
    when = { "field of fire" },
    act = function(unit, order)
      return fire { at = order.target, posts = unit:posts_overlooking(order.target, order.from), formation = "wedge" }
    end,
  },
}
