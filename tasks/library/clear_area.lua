-- Clearing an area: each building in turn, and then whoever is left outside.

-- A unit that is further from an area than this has not seen it for itself.
local AT_THE_AREA = 30

local function nearest_squad(unit, area)
  local nearest = unit:distance_to(area)
  for _, squad in ipairs(unit:parts "squad") do
    if squad.fit > 0 then nearest = math.min(nearest, squad:distance_to(area)) end
  end
  return nearest
end

condition "area clear" {
  says = "{target} is clear",
  measure = function(unit, order)
    local near = nearest_squad(unit, order.target) < AT_THE_AREA
    return near and unit:share_cleared(order.target) == 1 and unit:enemy_at(order.target) == nil
  end,
}

condition "at the area" {
  says = "{unit} has got to {target}",
  fails = "{unit} has not got to {target}",
  measure = function(unit, order) return nearest_squad(unit, order.target) end,
  at_most = AT_THE_AREA,
  shown_as = "{metres} away",
}

condition "every room cleared" {
  says = "every room in {target} has been cleared",
  fails = "some rooms in {target} have not been cleared",
  measure = function(unit, order) return unit:share_cleared(order.target) end,
  at_least = 1,
  shown_as = "{percent} cleared",
}

condition "no enemy left" {
  says = "no enemy is known to be in {target}",
  fails = "an enemy who was seen in {target} has not been accounted for",
  measure = function(unit, order) return #unit:enemies_in(order.target) end,
  at_most = 0,
  shown_as = "{value} known",
}

condition "enemy known" {
  says = "an enemy is known to be in {target}",
  fails = "no enemy is known to be in {target}",
  measure = function(unit, order) return unit:enemy_at(order.target) ~= nil end,
}

-- A wall or a river may put one of the nearest houses on the way to the others. It is taken first, and not walked past.
local function in_turn(unit, buildings)
  local first, shortest = 1, math.huge
  for i = 1, math.min(3, #buildings) do
    local metres = unit:metres_on_foot_to(buildings[i])
    if metres < shortest then first, shortest = i, metres end
  end
  if first > 1 then table.insert(buildings, 1, table.remove(buildings, first)) end
  return buildings
end

condition "not a trench" {
  says = "{target} is not a trench",
  fails = "{target} is a trench",
  measure = function(_, order) return order.target.feature ~= "trench" end,
}

condition "not an obstacle" {
  says = "{target} is ground to clear",
  fails = "{target} is an obstacle, and the order for that is to breach it",
  measure = function(_, order) return order.target.feature ~= "wire" and order.target.feature ~= "minefield" end,
}

task "clear area" {
  phrase = "clear {target:area} [from {from:direction}]",
  synonyms = { "search" },
  help = "Clear its buildings one after another, then sweep the ground between them. A trench is cleared bay by bay.",
  units = { "platoon", "squad", "team" },
  needs = { "not an obstacle", "combat effective", "ammunition to attack", "will to attack", "way there" },
  achieves = "area clear",
  goal_parts = { "at the area", "every room cleared", "no enemy left" },
  abandon_unless = { "combat effective", "ammunition to attack", "will to attack" },
  fallback = "take cover",

  method "bay by bay" {
    when = { "a trench" },
    steps = function(unit, order)
      local steps = { order.from and step(unit, "come round", order) or false }
      for _, bay in ipairs(unit:bays_to_clear(order.target)) do
        steps[#steps + 1] = step(unit, "clear bay", { target = bay, trench = order.target })
      end
      steps[#steps + 1] = step(unit, "mop up", order)
      return steps
    end,
  },
  method "house by house" {
    when = { "not a trench" },
    steps = function(unit, order)
      local target = { target = order.target }
      local buildings = in_turn(unit, unit:buildings_in(order.target))
      local steps = { order.from and step(unit, "come round", order) or false }
      for _, building in ipairs(buildings) do
        steps[#steps + 1] = step(unit, "clear building", { target = building })
      end
      if #buildings == 0 and unit:is_held(order.target) then
        steps[#steps + 1] = step(unit, "close in", target)
        steps[#steps + 1] = step(unit, "rush", target)
      end
      steps[#steps + 1] = step(unit, "sweep", target)
      return steps
    end,
  },
}

condition "held under fire" {
  says = "we hold the houses of {target}, and are in contact with an enemy outside it",
  fails = "the ground of {target} is still to be searched",
  measure = function(unit, order)
    local holds_the_houses = #unit:buildings_in(order.target) > 0 and unit:share_cleared(order.target) == 1
    local is_there = nearest_squad(unit, order.target) < AT_THE_AREA
    local in_contact = unit.quiet_for < 120 and unit:nearest_enemy(120) ~= nil
    return holds_the_houses and is_there and in_contact and unit:enemy_at(order.target) == nil
  end,
  because = "Ground that can be seen from the windows is not worth walking out into fire for.",
}

task "sweep" {
  says = "sweep {target}",
  not_needed_if = "held under fire",

  method "toward the enemy" {
    when = { "enemy known" },
    act = function(unit, order)
      return move { posts = unit:posts_to_assault(unit:enemy_at(order.target)), formation = "line", assault = true }
    end,
  },

  method "through the middle" {
    act = function(unit, order) return move { posts = unit:posts_at(order.target), formation = "line" } end,
  },
}

task "mop up" {
  says = "mop up {target}",
  not_needed_if = "no enemy left",
  method "toward the enemy" { steps = function(unit, order) return { step(unit, "sweep", order) } end },
}
