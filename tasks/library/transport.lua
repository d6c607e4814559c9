-- Getting on and off vehicles, and going somewhere in them. lift.lua puts these together.

local ON_FOOT = { "platoon", "squad", "team" }
-- A vehicle is walked to from this far off. From further, it comes for its passengers.
local AT_HAND = 120
-- A landing zone is hot if an enemy has been seen or heard to fire this near to it, this lately.
local HOT, LATELY = 200, 120
-- A crew looks this far for clear ground, and this far for an alternate to a hot zone.
local NEARBY, ALTERNATE = 300, 700

local function count(list, test)
  local n = 0
  for _, item in ipairs(list) do
    if test(item) then n = n + 1 end
  end
  return n
end

condition "serviceable" {
  says = "{target} can move",
  fails = "{target} can no longer move",
  measure = function(_, order) return order.target.can_move end,
}

condition "a seat" {
  says = "{target} has a seat free",
  fails = "{target} is full",
  measure = function(_, order) return order.target.free_seats end,
  at_least = 1,
  shown_as = "{value} seats free",
}

condition "seats for all" {
  says = "{target} has seats for everyone",
  fails = "{target} has too few seats",
  measure = function(unit, order) return math.max(0, unit.on_foot - order.target.free_seats) end,
  at_most = 0,
  shown_as = "{value} short",
  because = "A team that is split between vehicles has no leader in one of them.",
}

condition "room for some" {
  says = "{target} can take some of us",
  fails = "{target} can take none of us",
  measure = function(unit, order) return #unit:loads(order.target) > 0 end,
}

condition "all aboard" {
  says = "everyone is aboard",
  fails = "not everyone is aboard",
  measure = function(unit) return unit.on_foot end,
  at_most = 0,
  shown_as = "{value} on the ground",
  because = "Nobody who is alive is left behind.",
}

condition "at hand" {
  says = "{target} is close by",
  fails = "{target} is not here",
  measure = function(unit, order) return unit:distance_to(order.target) end,
  at_most = AT_HAND,
  shown_as = "{metres} away",
}

condition "ready for us" {
  says = "{target} has stopped where we can get to it",
  fails = "{target} has not stopped where we can get to it",
  measure = function(unit, order) return order.target.at_rest and unit:can_reach(order.target) end,
}

condition "within walking distance" {
  says = "{target} is standing within walking distance",
  fails = "{target} could not get to us",
  measure = function(unit, order)
    return order.target.at_rest and unit:distance_to(order.target) <= ALTERNATE + AT_HAND and unit:can_reach(order.target)
  end,
}

task "mount" {
  phrase = "mount {target:vehicle}",
  synonyms = { "board", "embark", "load", "get in" },
  help = "Board the vehicle with the wounded. It comes to you if it is far off. If it is too small, whole teams board and the order stops there.",
  units = ON_FOOT,
  mounted = true,
  achieves = "all aboard",
  needs = { "serviceable", "a seat" },

  method "everyone" {
    when = { "seats for all" },
    steps = function(unit, order) return { step(unit, "embark", order) } end,
  },

  method "as many as fit" {
    report = "Mounting only the teams that fit",
    when = { "room for some" },
    steps = function(unit, order) return { step(unit:loads(order.target)[1].people, "embark", order) } end,
  },
}

task "embark" {
  says = "embark in {target}",
  achieves = "all aboard",
  abandon_unless = { "serviceable" },

  method "where it stands" {
    when = { "at hand", "ready for us", "no pickup zone" },
    steps = function(unit, order) return { step(unit, "board", order) } end,
  },

  method "call it in" {
    report = "Calling {target} in",
    steps = function(unit, order) return { step(unit, "meet", order), step(unit, "board", order) } end,
  },
}

condition "no pickup zone" {
  says = "we are to be picked up where we are",
  fails = "we are to be picked up elsewhere",
  measure = function(unit, order) return not order.from or unit:distance_to(order.from) <= AT_HAND end,
}

task "meet" {
  says = "meet {target}",

  method "at the pickup zone" {
    steps = function(unit, order)
      local vehicle, pickup = order.target, order.from or unit:position()
      pickup = pickup.ship or pickup
      local there = vehicle.at_rest and vehicle:distance_to(pickup) <= AT_HAND and unit:can_reach(vehicle)
      return {
        not there and step(vehicle, vehicle.flies and "fly in" or "drive in", { target = pickup }),
        unit:distance_to(pickup) > AT_HAND and step(unit, "assemble", { target = pickup }),
      }
    end,
  },
}

task "board" {
  says = "board {target}",
  needs = { need "within walking distance" { wait = "10s" } },
  achieves = "all aboard",

  method "from a line abeam" {
    act = function(_, order) return mount { vehicle = order.target, pace = "run" } end,
  },
}

condition "all off" {
  says = "nobody is aboard",
  fails = "someone is still aboard",
  measure = function(unit) return unit.aboard end,
  at_most = 0,
  shown_as = "{value} aboard",
}

condition "stopped" {
  says = "our transport has stopped",
  fails = "our transport is still under way",
  measure = function(unit) return count(unit.vehicles, function(v) return not v.at_rest and not v.roping end) == 0 end,
}

task "dismount" {
  phrase = "dismount [{side:left|right}]",
  synonyms = { "debus", "disembark", "unload", "get out" },
  help = "Get off one at a time, and hold in a half circle facing outward. Any order that needs feet does this first.",
  dismounts = true,
  needs = { need "stopped" { wait = "10:00" } },
  achieves = "all off",

  method "one at a time" {
    act = function(_, order) return dismount { side = order.side } end,
  },
}

-- "fly to" and "drive to" may be given to a vehicle or to its passengers.
local function each_vehicle(task)
  return function(unit, order)
    local steps = {}
    for i, vehicle in ipairs(unit.vehicles) do steps[i] = step(vehicle, task, order) end
    return steps
  end
end

condition "airborne" {
  says = "{unit} has a helicopter",
  fails = "{unit} is not a helicopter, nor aboard one",
  measure = function(unit) return #unit.vehicles > 0 and count(unit.vehicles, function(v) return not v.flies end) == 0 end,
}

condition "on wheels" {
  says = "{unit} has a ground vehicle",
  fails = "{unit} is not a ground vehicle, nor aboard one",
  measure = function(unit) return #unit.vehicles > 0 and count(unit.vehicles, function(v) return v.flies or v.floats end) == 0 end,
}

task "fly" {
  phrase = "fly to {target:place} [along {route:route}]",
  help = "Fly there and land on clear ground. If the enemy is close to it, land at an alternate.",
  mounted = true,
  needs = { "airborne" },

  method "each aircraft" { steps = each_vehicle "fly in" },
}

task "land" {
  phrase = "land at {target:place}",
  help = "The same as \"fly to\".",
  mounted = true,
  needs = { "airborne" },

  method "each aircraft" { steps = each_vehicle "fly in" },
}

task "drive" {
  phrase = "drive to {target:place} [along {route:route}]",
  help = "Drive there, by road where that is quicker.",
  mounted = true,
  needs = { "on wheels" },

  method "each vehicle" { steps = each_vehicle "drive in" },
}

for footing, words in pairs { water = "is in or beside water", roof = "is a roof", trees = "is among trees", wall = "is too near a wall", slope = "is too steep" } do
  condition("not " .. footing) {
    says = "{target} " .. words:gsub("^is", "is not"),
    fails = "{target} " .. words,
    measure = function(_, order) return order.target.footing ~= footing end,
  }
end

local function can_rope(unit, order) return unit.aboard > 0 and unit:roping_spot(order.target) ~= nil end

condition "ground to land on" {
  says = "there is somewhere near {target} to land or to rope down",
  fails = "there is no clear ground to land on within " .. NEARBY .. " m of {target}",
  measure = function(unit, order) return unit:landing_spot(order.target, NEARBY) ~= nil or can_rope(unit, order) end,
}

condition "a flight deck" {
  says = "{target} has a flight deck",
  fails = "{target} has no flight deck",
  measure = function(_, order) return order.target.flight_deck end,
}

condition "nowhere to land" {
  says = "there is no room to land at {target}",
  fails = "there is room to land near {target}",
  measure = function(unit, order)
    return not order.target.flight_deck and unit:landing_spot(order.target, NEARBY) == nil
  end,
  because = "Men slide down a rope where a helicopter cannot put its wheels.",
}

condition "ground to rope to" {
  says = "men can be let down at {target}",
  fails = "nobody is aboard, or there is nothing to stand on at {target}",
  measure = can_rope,
}

condition "zone cold" {
  says = "no enemy is known near {target}",
  fails = "{target} is hot",
  measure = function(unit, order) return unit:enemies_near(order.target, HOT, LATELY) end,
  at_most = 0,
  shown_as = "{value} enemy within " .. HOT .. " m",
  because = "A helicopter that is landing is slow, loud and full of people who cannot shoot back.",
}

local function alternate(unit, order) return unit:landing_spot(order.target, ALTERNATE, HOT + 100) end

condition "an alternate" {
  says = "there is an alternate landing zone",
  fails = "{target} is hot, and the enemy covers all the clear ground within " .. ALTERNATE .. " m of it",
  measure = function(unit, order) return alternate(unit, order) ~= nil end,
  because = "It is better to turn back with everyone than to land in a beaten zone.",
}

local function land_nearby(unit, order)
  return move { posts = unit:posts_at(unit:landing_spot(order.target, NEARBY) or order.target), along = order.route }
end

local function hover_over(unit, order)
  return move { posts = unit:posts_at(unit:roping_spot(order.target) or order.target), along = order.route, rope = true }
end

task "fast-rope" {
  phrase = "fast-rope to {target:place}",
  help = "Hover there and slide down, even where there is room to land. The helicopter then goes back.",
  doing = "fast-roping to {target}",
  units = ON_FOOT,
  mounted = true,
  needs = { "airborne" },

  method "each aircraft" {
    steps = function(unit, order)
      local steps = {}
      for i, vehicle in ipairs(unit.vehicles) do
        steps[i] = step(unit:riders_of(vehicle), "ferry", { target = order.target, vehicle = vehicle, rope = "yes" })
      end
      return steps
    end,
  },
}

task "hover" {
  says = "hover over {target}",
  needs = { "ground to rope to" },

  method "with the ropes down" { act = hover_over },
}

task "fly in" {
  says = "fly to {target}",
  needs = { "ground to land on" },
  reactive = true,

  method "by rope" { when = { "nowhere to land" }, report = "Going in by rope", act = hover_over },
  method "on the deck" { when = { "a flight deck" }, act = land_nearby },
  method "as ordered" { when = { "zone cold", "not water", "not roof", "not trees", "not wall", "not slope" }, act = land_nearby },
  method "on the nearest clear ground" { when = { "zone cold" }, report = "Landing on the nearest clear ground", act = land_nearby },

  method "at an alternate" {
    when = { "an alternate" },
    report = "Going to an alternate landing zone",
    act = function(unit, order) return move { posts = unit:posts_at(alternate(unit, order)) } end,
  },
}

condition "way to drive" {
  says = "a vehicle can get near {target}",
  fails = "no vehicle can get near {target}",
  measure = function(unit, order) return unit:can_reach(order.target) end,
}

condition "in the water" {
  says = "{target} is water",
  fails = "{target} is not water",
  measure = function(_, order) return order.target.in_water end,
}

condition "dry ground" {
  says = "{target} is not water",
  fails = "{target} is water",
  measure = function(_, order) return not order.target.in_water end,
}

condition "no way right up" {
  says = "no vehicle can get right up to {target}",
  fails = "a vehicle can get right up to {target}",
  measure = function(unit, order) return unit:landing_spot(order.target, 40) == nil end,
  because = "A vehicle goes through water and trees only by road.",
}

local function drive_near(unit, order) return move { posts = unit:posts_at(order.target), along = order.route } end

task "drive in" {
  says = "drive to {target}",
  needs = { "way to drive" },

  method "as near as it can" { when = { "dry ground", "no way right up" }, report = "Stopping short", act = drive_near },
  method "by the quickest way" { when = { "dry ground" }, act = drive_near },
  method "to the bank" { when = { "in the water" }, report = "Stopping at the bank", act = drive_near },
}
