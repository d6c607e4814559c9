-- A whole trip. Each lift loads every vehicle, crosses and unloads, and is then planned
-- again from how things stand. So a lost vehicle or a new casualty needs no rule of its own.

condition "all across" {
  says = "everyone is at {target}",
  fails = "not everyone is at {target}",
  measure = function(unit, order) return unit:count_at(order.target) / math.max(1, unit.living - unit.handed_over) end,
  at_least = 1,
  shown_as = "{percent} there",
}

condition "transport left" {
  says = "we have transport",
  fails = "none of our transport can both move and seat anyone",
  measure = function(unit, order)
    for _, vehicle in ipairs(order.by.vehicles) do
      if vehicle.can_move and vehicle.free_seats > 0 then return true end
    end
    return unit.aboard > 0
  end,
}

local function any_can_move(order)
  for _, vehicle in ipairs(order.by.vehicles) do
    if vehicle.can_move then return true end
  end
  return false
end

condition "transport lost" {
  says = "all our transport is lost",
  fails = "our transport is whole, but cannot take us",
  measure = function(_, order) return not any_can_move(order) end,
}

condition "transport to be had" {
  says = "we have transport",
  fails = "all our transport is lost",
  measure = function(unit, order) return any_can_move(order) or unit.aboard > 0 end,
}

task "lift" {
  phrase = "lift to {target:place} [from {from:place}] [along {route:route}] by {by:vehicles}",
  help = "Mount, travel and dismount, as many times as it takes. Squads stay whole if they fit, and the wounded go too.",
  units = { "platoon", "squad", "team" },
  mounted = true,
  needs = { "transport to be had" },
  achieves = "all across",
  fallback = "take cover",

  method "one lift after another" {
    when = { "transport left" },
    steps = function(unit, order)
      local first = unit:count_at(order.target) + unit.aboard == 0
      local far = first and order.from and unit:distance_to(order.from) > 30
      return { far and step(unit, "assemble", { target = order.from }), step(unit, "load up", order), step(unit, "cross", order) }
    end,
  },

  method "the rest on foot" {
    when = { "transport lost", "way there" },
    report = "Going on foot",
    steps = function(unit, order) return { step(unit, "assemble", { target = order.target }) } end,
  },
}

task "assemble" {
  says = "assemble at {target}",
  needs = { "way there" },

  method "with the wounded" {
    act = function(unit, order) return move { posts = unit:posts_at(order.target), bring_wounded = true } end,
  },
}

task "load up" {
  says = "load up for {target}",
  doing = "loading up for {target}",

  method "by squads and teams" {
    steps = function(unit, order)
      local steps = {}
      for i, load in ipairs(unit:loads(order.by, order.target)) do
        -- Those who were shot down on the way are fetched from where they are.
        local behind = order.from and load.people:distance_to(order.from) < load.people:distance_to(order.target) + 200
        steps[i] = step(load.people, "embark", { target = load.vehicle, from = behind and order.from or nil })
      end
      return steps
    end,
  },
}

task "cross" {
  says = "cross to {target}",

  method "all together" {
    steps = function(unit, order)
      local steps = {}
      for i, vehicle in ipairs(unit.vehicles) do
        steps[i] = step(unit:riders_of(vehicle), "ferry", { target = order.target, route = order.route, vehicle = vehicle })
      end
      return steps
    end,
  },
}

condition "ride whole" {
  says = "our transport can move",
  fails = "our transport can no longer move",
  measure = function(_, order) return order.vehicle.can_move end,
}

condition "ride lost" {
  says = "our transport can no longer move",
  fails = "our transport can move",
  measure = function(_, order) return not order.vehicle.can_move end,
}

condition "set down" {
  says = "we have been set down for {target}",
  fails = "we have not been set down for {target}",
  measure = function(_, order) return order.vehicle:has_reached(order.target) end,
  because = "Nobody gets off until the vehicle has stopped where it was sent.",
}

task "ferry" {
  says = "go to {target} in {vehicle}",
  reactive = true,

  method "ride and get off" {
    when = { "ride whole" },
    steps = function(unit, order) return { step(unit, "ride", order), step(unit, "get off", order) } end,
  },

  method "bail out" {
    when = { "ride lost" },
    steps = function(unit) return { step(unit, "dismount") } end,
  },
}

task "ride" {
  says = "ride in {vehicle}",
  achieves = "set down",

  method "as passengers" {
    steps = function(_, order)
      local go = order.rope and "hover" or order.vehicle.flies and "fly in" or "drive in"
      return { step(order.vehicle, go, { target = order.target, route = order.route }) }
    end,
  },
}

task "get off" {
  says = "get off {vehicle}",
  doing = "getting off {vehicle}",
  needs = { "set down" },
  achieves = "all off",

  method "one at a time" { act = function() return dismount {} end },
}
