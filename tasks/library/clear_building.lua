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

-- An assault position is out of the defenders' sight, and about this near to them.
local ASSAULT_POSITION = 90

condition "within reach" {
  says = "{target} is near enough to rush",
  fails = "{target} is too far off to rush",
  measure = function(unit, order)
    local nearest = unit:distance_to(order.target)
    for _, squad in ipairs(unit:parts "squad") do
      if squad.armed >= 2 then nearest = math.min(nearest, squad:distance_to(order.target)) end
    end
    return nearest
  end,
  at_most = ASSAULT_POSITION + 20,
  shown_as = "{metres} away",
  because = "The last open ground is crossed at a run, so it must be short.",
}

task "clear building" {
  phrase = "clear {target:building}",
  synonyms = { "attack", "assault", "seize", "capture", "take", "search", "storm" },
  help = "One squad isolates the building while the rest clear it, floor by floor.",
  units = { "platoon", "squad", "team" },
  needs = { "combat effective", "ammunition to attack", "way in" },
  achieves = "building clear",
  abandon_unless = { "combat effective", "ammunition to attack" },
  fallback = "take cover",

  method "isolate and assault" {
    when = { "two squads fit" },
    steps = function(unit, order)
      local parts = unit:split { security = 1, assault = "rest" }
      return {
        step(parts.security, "secure building perimeter", order),
        step(parts.assault, "close in", order),
        step(parts.assault, "assault building", order),
      }
    end,
  },

  method "assault alone" {
    waives = { "isolated" },
    steps = function(unit, order)
      return { step(unit, "close in", order), step(unit, "assault building", order) }
    end,
  },
}

task "close in" {
  says = "close in on {target}",
  achieves = "within reach",

  method "to an assault position" {
    act = function(unit, order) return move { posts = unit:posts_at(unit:shelter_near(order.target, ASSAULT_POSITION)) } end,
  },
}

task "secure building perimeter" {
  says = "isolate {target}",
  achieves = "isolated",
  abandon_unless = { "a pair" },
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
  needs = { need "isolated" { wait = "4:00" }, "within reach" },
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
