-- Clearing a building: isolate it, then take it floor by floor and room by room.
-- No step says when it runs. Each says what it needs, and the order follows from that.

local function share_cleared(unit, order) return unit:share_cleared(order.target) end

condition "isolated" {
  says = "{target} is isolated",
  measure = function(unit, order) return unit:share_of_exits_watched(order.target) end,
  at_least = 0.75,
  shown_as = "{percent} of its exits watched",
  because = "An enemy who can slip out or be joined by others has to be fought again.",
}

condition "building clear" {
  says = "{target} is clear",
  measure = share_cleared,
  at_least = 1,
  shown_as = "{percent} of its rooms cleared",
}

condition "floor clear" {
  says = "{target} is clear",
  measure = share_cleared,
  at_least = 1,
  shown_as = "{percent} of its rooms cleared",
  because = "Nobody climbs the stairs with an enemy at his back.",
}

condition "room clear" {
  says = "{target} is clear",
  measure = function(unit, order) return share_cleared(unit, order) == 1 end,
  because = "A room is entered only from one that is already ours.",
}

condition "way in" {
  says = "there is a way into {target}",
  fails = "there is no way into {target} on foot",
  measure = function(unit, order) return #unit:buildings_in(order.target) > 0 end,
}

condition "a pair" {
  says = "{unit} has two men who can fight",
  fails = "{unit} has fewer than two men who are fit and have ammunition",
  measure = function(unit) return unit.armed end,
  at_least = 2,
  shown_as = "{value} fit and armed",
  because = "One man cannot cover every corner of a room.",
}

-- Men who are right under a held building's walls are no worse off for going round it.
local function under_its_walls(unit, building) return unit:is_held(building) and unit:distance_to(building) < 25 end

condition "safe to ring" {
  says = "{unit} can get round {target} unseen",
  fails = "the ground round {target} is under the enemy's guns",
  measure = function(unit, order)
    if order.target.ship or under_its_walls(unit, order.target) then return 0 end
    local worst = 0
    for _, vantage in ipairs(unit:vantages(order.target, 2)) do worst = math.max(worst, unit:open_ground_to(vantage)) end
    return worst
  end,
  at_most = 25,
  shown_as = "{metres} of the way in his view",
  because = "Nobody is sent to ring a house across ground that it covers.",
}

condition "no enemy at the windows" {
  says = "{unit} is not going round {target} under fire",
  fails = "the enemy covers the way round {target}",
  measure = function(unit, order) return unit.shot_at == 0 or under_its_walls(unit, order.target) end,
  because = "Nobody is sent to ring a house across ground that it covers.",
}

local function go_in(unit, order)
  local target = { target = order.target }
  return {
    step(unit, order.from and "come round" or "close in", order),
    step(unit, "rush", target),
    step(unit, "assault building", target),
  }
end

-- The enemy outside a building who has its door under fire, or the house that he is in.
local function enemy_covering(unit, building)
  local enemy = not building.ship and unit:enemy_covering(building)
  return enemy and (enemy.building or enemy) or nil
end

-- Men can dash across this much ground that the enemy covers, and no more.
local A_DASH = 12

-- A house is best. Men who are in the open already, with no covered way to anywhere better, fire from where they are.
local function place_to_fire_from(unit, enemy)
  local house = unit:firing_house(enemy)
  if house then return house end
  local place = unit:firing_place(enemy)
  if place and unit:open_ground_to(place) <= A_DASH then return place end
  local here = unit:position()
  return unit:in_view(here) and unit:metres_between(enemy, here) < unit.reach / 2 and here or nil
end

condition "door swept" {
  says = "the way into {target} is under fire from elsewhere",
  fails = "nobody outside {target} has the way in under fire",
  measure = function(unit, order)
    local enemy = unit.quiet_for < 120 and enemy_covering(unit, order.target) or nil
    return enemy ~= nil and unit:supporters(enemy) < 3 and place_to_fire_from(unit, enemy) ~= nil
  end,
  because = "Men who queue at a door in the enemy's view are shot one after another.",
}

local function house_of_ours(unit, target)
  local house = not target.ship and unit:is_held(target) and unit:firing_house(target)
  return house and unit:share_cleared(house) == 1 and house or nil
end

condition "overlooked from our house" {
  says = "a house that we have taken overlooks the enemy in {target}",
  fails = "no house that we have taken overlooks an enemy in {target}",
  measure = function(unit, order) return house_of_ours(unit, order.target) ~= nil end,
  because = "Each house that is taken is the base of fire for the next.",
}

-- One part of the unit keeps an enemy down, and the rest go in once it does. A strong enemy takes two squads.
local function go_in_under_fire(unit, order, enemy, from)
  local is_strong = unit:enemies_near(enemy, 10, 180) > 9 and #unit:parts "squad" > 2
  local parts = unit:split { support = is_strong and 2 or 1, assault = "rest" }
  return {
    step(parts.support, "support by fire", { target = enemy, from = from }),
    step(parts.assault, "go in under fire", { target = order.target, from = order.from, enemy = enemy }),
  }
end

task "clear building" {
  phrase = "clear {target:building} [from {from:direction}]",
  synonyms = { "search" },
  help = "Form up out of sight, rush the building and clear it floor by floor. One squad isolates it, if it can get round.",
  says = "clear {target} [from {from}]",
  units = { "platoon", "squad", "team" },
  needs = { "combat effective", "ammunition to attack", "will to attack", "way in" },
  achieves = "building clear",
  abandon_unless = { "combat effective", "ammunition to attack", "will to attack" },
  fallback = "take cover",

  method "under fire from our house" {
    when = { "two squads fit", "overlooked from our house" },
    waives = { "isolated" },
    steps = function(unit, order) return go_in_under_fire(unit, order, order.target, house_of_ours(unit, order.target)) end,
  },

  method "with fire on the enemy outside" {
    when = { "two squads fit", "door swept" },
    waives = { "isolated" },
    steps = function(unit, order)
      local enemy = enemy_covering(unit, order.target)
      return go_in_under_fire(unit, order, enemy, place_to_fire_from(unit, enemy))
    end,
  },

  method "isolate and assault" {
    when = { "two squads fit", "safe to ring" },
    steps = function(unit, order)
      local parts = unit:split { security = 1, assault = "rest" }
      local steps = go_in(parts.assault, order)
      table.insert(steps, 1, step(parts.security, "secure building perimeter", { target = order.target }))
      return steps
    end,
  },

  method "assault alone" {
    waives = { "isolated" },
    steps = go_in,
  },
}

task "go in under fire" {
  says = "go into {target} under covering fire",
  needs = { need "supported" { wait = "4:00", of = function(order) return order.enemy end } },
  achieves = "building clear",

  method "by the best door" { steps = go_in },
}

condition "held up outside" {
  says = "{unit} is being shot at outside {target}",
  fails = "{unit} is not being shot at outside {target}",
  measure = function(unit, order)
    return unit.shot_at >= 2 and unit:nearest_friend(order.target) < 10 and unit:share_cleared(order.target) == 0
  end,
}

drill "get out of the doorway" {
  doing = "getting out of the doorway",
  during = { "clear building" },
  when = { "held up outside", "two squads fit", "door swept" },
  every = "3:00",

  method "into dead ground" {
    act = function(unit, order)
      return move { posts = unit:posts_at(unit:shelter_near(unit:position(), 30)), pace = "run", urgent = true, enough = 0.5 }
    end,
  },
}

task "secure building perimeter" {
  says = "isolate {target}",
  achieves = "isolated",
  abandon_unless = { "a pair", "no enemy at the windows" },
  endless = true,

  method "a team to each side" {
    steps = function(unit, order)
      local teams = unit:parts "team"
      local steps = { step(unit.leaders, "keep up", { target = unit }) }
      for _, vantage in ipairs(unit:vantages(order.target, #teams)) do
        steps[#steps + 1] = step(unit:any "team", "cover exits", { target = order.target, from = vantage })
      end
      return steps
    end,
  },
}

task "cover exits" {
  says = "cover the exits from {from}",
  endless = true,

  method "from a firing line" {
    act = function(unit, order)
      return fire { at = order.target, posts = unit:posts_overlooking(order.target, order.from), pace = "run" }
    end,
  },
}

task "assault building" {
  needs = { need "isolated" { wait = "4:00" }, "across" },
  achieves = "building clear",

  method "floor by floor" {
    steps = function(unit, order)
      local steps = {}
      for _, floor in ipairs(order.target.floors) do
        if unit:can_reach(floor) then steps[#steps + 1] = step(unit:any "squad", "clear floor", { target = floor }) end
      end
      if unit.echelon == "platoon" then steps[#steps + 1] = step(unit.leaders, "keep up", { target = unit }) end
      return steps
    end,
  },
}

local function room_by_room(who, unit, floor)
  local steps = {}
  for i, room in ipairs(unit:rooms_of(floor)) do steps[i] = step(who, "clear room", room) end
  return steps
end

task "clear floor" {
  needs = { need "floor clear" { of = function(order) return order.target.below end } },
  achieves = "floor clear",
  abandon_unless = { "a pair" },

  method "a team to a room" {
    steps = function(unit, order)
      local steps = room_by_room(unit:any "team", unit, order.target)
      steps[#steps + 1] = step(unit.leaders, "keep up", { target = unit })
      return steps
    end,
  },

  method "all together" {
    steps = function(unit, order) return room_by_room(unit, unit, order.target) end,
  },
}

condition "grenade to hand" {
  says = "{unit} has a grenade",
  fails = "{unit} has no grenade",
  measure = function(unit) return unit.grenades > 0 end,
}

condition "room defended" {
  says = "an enemy has been seen in {target}",
  fails = "no enemy has been seen in {target}",
  measure = function(unit, order) return #unit:enemies_in(order.target) > 0 end,
  because = "A defender who is waiting for the door to open wins, unless something goes in first.",
}

condition "no civilians inside" {
  says = "no civilian is known to be in the building",
  fails = "there are civilians in the building",
  measure = function(unit, order) return unit:civilians_near(order.target.building, 0) == 0 end,
  because = "We do not use a weapon that cannot choose where we know there are civilians.",
}

task "clear room" {
  needs = { need "room clear" { of = function(order) return order.from end } },
  achieves = "room clear",
  abandon_unless = { "a pair" },

  method "behind a grenade" {
    when = { "room defended", "grenade to hand", "no civilians inside" },
    act = function(unit, order)
      return move { posts = unit:posts_in(order.target), pace = "run", urgent = true, grenade = order.target }
    end,
  },

  method "to the corners" {
    act = function(unit, order) return move { posts = unit:posts_in(order.target), pace = "run", urgent = true } end,
  },
}
