-- The parts of every assault: forming up out of sight, crossing the last ground, and sorting the unit out afterwards.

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

task "close in" {
  says = "close in on {target}",
  not_needed_if = "within reach",

  method "to an assault position" {
    act = function(unit, order)
      local position = unit:assault_position(order.target)
      if not position or not unit:is_held(order.target) then
        position = unit:shelter_near(order.target, ASSAULT_POSITION)
      end
      return move { posts = unit:posts_at(position) }
    end,
  },
}

task "come round" {
  says = "get to the side of {target} that was ordered",

  method "to an assault position" {
    act = function(unit, order)
      local position = unit:assault_position(order.target, order.from)
      return move { posts = unit:posts_at(position or unit:toward(order.target, order.from, order.target.radius + 60)) }
    end,
  },
}

-- A lane is no place to form up. The assault goes on as soon as its first men have come to it.
task "pass through" {
  says = "pass through {target}",

  method "in file, at the run" {
    act = function(unit, order)
      return move { posts = unit:posts_at(order.target), pace = "run", assault = true, enough = 0.1 }
    end,
  },
}

condition "across" {
  says = "{unit} has no ground to cross under the guns of {target}",
  fails = "{unit} has yet to cross the ground in front of {target}",
  measure = function(unit, order)
    if order.target.ship or unit:distance_to(order.target) < 20 then return true end
    return not unit:is_held(order.target) and unit.pinned <= unit.fit / 2
  end,
  because = "Men who cross a few at a time are shot a few at a time.",
}

condition "supported" {
  says = "others have {target} under fire",
  fails = "nobody else has {target} under fire",
  measure = function(unit, order) return unit:supporters(order.target) end,
  at_least = 3,
  shown_as = "{value} in position to fire",
  because = "An enemy who is pinned cannot shoot while the assault crosses.",
}

local function cross(formation)
  return function(unit, order)
    return fire {
      at = order.target,
      posts = unit:posts_to_assault(order.target),
      formation = formation,
      pace = "run",
      assault = true,
      blind = true,
      rate = "rapid",
      enough = order.target.building and 0.5 or nil, -- Men who wait at the wall are shot from the windows.
    }
  end
end

task "rush" {
  says = "rush {target}",
  needs = { need "isolated" { wait = "4:00", of = function(order) return order.target.building end } },
  achieves = "across",

  method "all at once" { when = { "supported" }, act = cross "line" },
  method "by fire and movement" { act = cross "bound" },
}

task "reorganise" {
  says = "reorganise on {target}",
  needs = { "taken" },

  method "facing the enemy" {
    steps = function(unit, order)
      return { step(unit, "take up posts", order), unit.ammunition_gap > 0.25 and step(unit, "redistribute ammunition") }
    end,
  },
}

task "take up posts" {
  says = "take up posts at {target}",

  method "to defend it" {
    act = function(unit, order) return move { posts = unit:posts_to_defend(order.target, order.facing), pace = "run" } end,
  },
}
