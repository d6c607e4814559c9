-- Holding ground, and giving it up slowly.

local ON_FOOT = { "platoon", "squad", "team" }

-- A defence opens fire at this share of its weapons' reach, which is where most of its rounds begin to tell.
local OPENS_AT = 0.5

local function man_the_position(unit, order)
  return move {
    posts = unit:posts_to_defend(order.target, order.facing),
    pace = "run",
    opens_at = unit.echelon ~= "vehicle" and unit.reach * OPENS_AT or nil,
    dig = order.dig ~= nil,
    face = true,
  }
end

task "defend" {
  phrase = "defend {target:place} [facing {facing:direction}]",
  synonyms = { "occupy", "guard", "protect" },
  help = "Man its windows, or line it, with the guns on the approach. With no direction given, face the likeliest threat.",
  needs = { "way there" },
  endless = true,
  ready_when = { "rounds left" },
  fallback = "take cover",

  method "from the windows" { when = { "has rooms" }, act = man_the_position },
  method "from the best cover" { act = man_the_position },
}

task "block" {
  phrase = "block {target:place}",
  help = "Defend across the enemy's way through the place, and do not fall back unless told to.",
  units = ON_FOOT,
  needs = { "way there" },
  endless = true,
  ready_when = { "rounds left" },
  fallback = "take cover",

  method "across his way" {
    act = function(unit, order)
      -- With no enemy known, he is taken to be beyond the place.
      local beyond = unit:bearing_from(order.target) + 180
      local knows_the_way = unit:nearest_threat() or unit:distance_to(order.target) < 10
      return man_the_position(unit, { target = order.target, facing = not knows_the_way and beyond or nil })
    end,
  },
}

condition "enemy at the door" {
  says = "the enemy is breaking into {target}",
  fails = "no enemy is at the walls of {target}",
  measure = function(unit, order)
    local at_the_walls = 0
    for _, building in ipairs(unit:buildings_in(order.target)) do
      if unit:distance_to(building) < 5 then at_the_walls = at_the_walls + unit:enemies_near(building, 3, 20) end
    end
    return at_the_walls
  end,
  at_least = 1,
  shown_as = "{value} at its walls or inside",
  because = "A man at a window has his back to the door. One who waits for it to open fires first.",
}

drill "cover the doors" {
  doing = "covering the doors",
  during = { "defend", "block" },
  when = { "enemy at the door" },
  every = "2s",
  units = ON_FOOT,

  method "from the corners" {
    act = function(unit, order)
      return move { posts = unit:posts_covering_doors(unit:nearest_enemy(60) or order.target), pace = "run", stay = "2:00" }
    end,
  },
}

condition "flank open" {
  says = "few of {unit} face the enemy",
  fails = "{unit} faces the enemy",
  measure = function(unit, order)
    local enemy = unit:distance_to(order.target) < 10 and unit:nearest_enemy(15)
    return enemy and unit:distance_to(enemy) > 40 and unit:share_facing(enemy) or 1
  end,
  at_most = 0.4,
  shown_as = "{percent} facing him",
  because = "A window that looks the other way is a rifle wasted.",
}

condition "free to move" {
  says = "{unit} can move about",
  fails = "{unit} is under too much fire to move about",
  measure = function(unit, order) return order.target.building and unit.strain or unit.shot_at / math.max(1, unit.fit) end,
  at_most = 0.3,
  shown_as = "{percent} held down by fire",
  because = "Fire fixes a defender. He cannot turn to meet a flank attack while it lasts.",
}

drill "shift to the threat" {
  during = { "defend", "block" },
  when = { "flank open", "free to move" },
  every = "1:30",
  units = ON_FOOT,

  method "to that side" {
    act = function(unit, order)
      return move { posts = unit:posts_to_defend(order.target, unit:nearest_enemy(60)), pace = "run" }
    end,
  },
}

condition "ranged in on" {
  says = "the enemy has found {unit}'s position",
  fails = "the enemy's fire on {unit} is light",
  measure = function(unit) return unit.strain end,
  at_least = 0.55,
  shown_as = "{percent} suppression over the last minute",
  because = "Men who are pinned defend nothing. From somewhere else they can fire again.",
}

condition "an alternate position" {
  says = "{target} has another position that bears on the enemy",
  fails = "{target} has no other position that can be reached under cover",
  measure = function(unit, order)
    if unit:enemies_near(unit:position(), 100, 30) > 0 then return false end
    local other = unit:alternate_position(order.target)
    return other ~= nil and unit:open_ground_to(other) <= 15
  end,
}

drill "move to the alternate position" {
  doing = "fighting from the alternate position",
  during = { "defend" },
  when = { "ranged in on", "an alternate position" },
  every = "2:00",
  replaces = true,
  endless = true,
  units = { "squad", "team" },
  report = "Moving to our alternate position",

  method "under cover" {
    steps = function(unit, order)
      local other = { target = unit:alternate_position(order.target) or unit:position() }
      return { step(unit, "get clear", other), step(unit, "defend", other) }
    end,
  },
}

-- A delay gives up this much ground at a time, once the enemy has come this close.
local BOUND, PRESSED = 150, 150

condition "pressed" {
  says = "the enemy is pressing {unit}",
  fails = "the enemy is not pressing {unit}",
  measure = function(unit) return unit:enemies_near(unit:position(), PRESSED, 20) > 0 or unit.pinned > unit.fit / 2 end,
  because = "A delay trades ground for time, and leaves before it can be caught.",
}

task "delay" {
  phrase = "delay to {target:place}",
  help = "Fight from here until the enemy is within 150 m, fall back a bound, and so on. Then defend the place.",
  says = "delay back to {target}",
  units = ON_FOOT,
  needs = { "way there" },
  endless = true,
  fallback = "take cover",

  method "bound by bound" {
    steps = function(unit, order)
      local metres = unit:distance_to(order.target)
      local bounds = math.max(1, math.min(20, math.floor(metres / BOUND + 0.5)))
      local steps = {}
      for left = bounds - 1, 0, -1 do
        local next = left == 0 and order.target or unit:toward(order.target, unit, metres * left / bounds)
        steps[#steps + 1] = step(unit, "fight and give ground", { target = next })
      end
      steps[#steps + 1] = step(unit, "defend", order)
      return steps
    end,
  },
}

task "fight and give ground" {
  says = "hold the enemy off, and then fall back to {target}",

  method "when pressed" {
    steps = function(unit, order)
      return { step(unit, "take up posts", { target = unit:position() }), step(unit, "give ground", order) }
    end,
  },
}

task "give ground" {
  says = "fall back to {target}",
  needs = { need "pressed" { wait = "24:00:00" } },

  method "at the run" { steps = function(unit, order) return { step(unit, "get clear", order) } end },
}
