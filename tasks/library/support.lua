-- Keeping an enemy's head down while others move.

local ON_FOOT = { "platoon", "squad", "team" }

-- The place that the fire is to come from. An order that names none means where the unit is.
local function firing_place(unit, order) return order.from or unit:position() end

local WAY_TO_THE_PLACE = need "way there" { of = function(order) return order.from end }

condition "field of fire" {
  says = "{target} can be seen from there",
  measure = function(unit, order) return unit:can_see(order.target, firing_place(unit, order)) end,
  because = "Fire that cannot see its target supports nobody.",
}

condition "target in range" {
  says = "{target} is within range from there",
  fails = "{target} is out of range from there",
  measure = function(unit, order)
    return math.max(0, unit:metres_between(order.target, firing_place(unit, order)) - unit.reach)
  end,
  at_most = 0,
  shown_as = "{metres} beyond our weapons' reach",
}

local function firing_line(blind, rate)
  return method "from a firing line" {
    when = { "field of fire", "target in range" },
    act = function(unit, order)
      return fire {
        at = order.target,
        posts = unit:posts_overlooking(order.target, firing_place(unit, order)),
        formation = unit:is_held(order.target) and "column" or "wedge", -- A file keeps to its cover.
        blind = blind or unit:is_held(order.target),
        rate = rate,
      }
    end,
  }
end

task "support by fire" {
  phrase = "support by fire {target:place} from {from:place}",
  synonyms = { "cover", "overwatch", "fire", "shoot at", "engage" },
  help = "Line up where the target can be seen, and suppress whoever is in it. The fire quickens as friends close in, "
    .. "and lifts as they arrive.",
  says = "give supporting fire on {target} from {from}",
  fires = true,
  needs = { WAY_TO_THE_PLACE },
  endless = true,
  ready_when = { "rounds left" },
  fallback = "take cover",
  firing_line(false),
}

task "suppress" {
  phrase = "suppress {target:place} [from {from:place}]",
  help = "Keep the place under fire, whether or not anyone is known to be in it.",
  fires = true,
  in_place = true,
  needs = { WAY_TO_THE_PLACE },
  endless = true,
  ready_when = { "rounds left" },
  fallback = "take cover",
  firing_line(true),
}

task "attack by fire" {
  phrase = "attack by fire {target:place} from {from:place}",
  help = "Fire at the rapid rate on whoever is in the place, to destroy him without an assault.",
  says = "attack {target} by fire from {from}",
  fires = true,
  needs = { WAY_TO_THE_PLACE },
  endless = true,
  ready_when = { "rounds left" },
  fallback = "take cover",
  firing_line(false, "rapid"),
}

task "shift fire" {
  phrase = "shift fire to {target:place}",
  help = "Stay where you are, and put the fire on another place.",
  fires = true,
  in_place = true,
  endless = true,
  ready_when = { "rounds left" },

  method "from the same posts" {
    when = { "field of fire", "target in range" },
    act = function(unit, order)
      return fire { at = order.target, posts = unit:posts_facing(order.target), blind = true }
    end,
  },
}

-- A team goes round to the far side only if the enemy can see no more than this much of its way.
local MOST_IN_VIEW = 25

local function place_at(unit, target, degrees) return unit:firing_place(target, unit:bearing_from(target) + degrees) end

-- A house is watched from opposite corners, so that each team sees two walls and the house is between them.
local function opposite_corners(unit, house)
  for _, side in ipairs { 1, -1 } do
    local far = place_at(unit, house, 150 * side)
    if far and (not unit:is_held(house) or unit:open_ground_to(far) <= MOST_IN_VIEW) then
      local opposite = unit:bearing_from(house) - 60 * side
      return { far, unit:firing_place(house, opposite) }
    end
  end
  return nil
end

-- Otherwise the teams go to either side of the way that the unit is coming from. Each takes the nearest place that will
-- do within 45 degrees of the flank, so their fire crosses at about a right angle, and they do not fire at each other.
local function places_around(unit, target)
  local places = target.building and opposite_corners(unit, target)
  if places then return places end
  places = {}
  for _, degrees in ipairs { 90, -90 } do places[#places + 1] = place_at(unit, target, degrees) end
  if #places == 0 then places[1] = unit:firing_place(target) end
  return places
end

task "isolate" {
  phrase = "isolate {target:place}",
  synonyms = { "cordon", "surround", "cut off" },
  help = "Put teams under cover on both sides of the place, to fire on anyone who leaves it or comes to it.",
  fires = true,
  in_place = true,
  units = ON_FOOT,
  endless = true,
  ready_when = { "rounds left" },
  fallback = "take cover",

  method "from both sides" {
    when = { "a firing place" },
    steps = function(unit, order)
      local places = places_around(unit, order.target)
      local steps = { step(unit.leaders, "keep up", { target = unit }) }
      for i, part in ipairs(unit:parts(unit.echelon == "platoon" and "squad" or "team")) do
        steps[#steps + 1] = step(part, "cover exits", { target = order.target, from = places[(i - 1) % #places + 1] })
      end
      return steps
    end,
  },
}
