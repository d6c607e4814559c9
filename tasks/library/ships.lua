-- Orders for ships. How each is carried out, with the rudder and the throttle, is the officer of the watch's business.

-- Ships that pass stores keep this far apart, centre to centre. Otherwise a station is this far off.
local ALONGSIDE, IN_COMPANY = 52.25, 400

condition "a ship" {
  says = "{unit} is a ship",
  measure = function(unit) return unit.floats end,
}

condition "speed possible" {
  says = "{unit} can make that speed",
  fails = "that speed is outside what {unit} can make",
  measure = function(unit, order)
    local knots = order.knots or unit.top_knots
    return math.max(0, knots - unit.top_knots, unit.least_knots - knots)
  end,
  at_most = 0,
  shown_as = "by {value} knots",
}

condition "another ship" {
  says = "{target} is another ship",
  fails = "a ship cannot keep station on herself",
  measure = function(unit, order) return order.target.name ~= unit.name end,
}

condition "room between" {
  says = "the station leaves room between the ships",
  fails = "the station is too close",
  measure = function(_, order)
    local abeam = order.side == "port" or order.side == "starboard"
    return math.max(0, (abeam and 45 or 200) - (order.range or IN_COMPANY))
  end,
  at_most = 0,
  shown_as = "by {metres}",
}

condition "open water" {
  says = "{target} is at sea",
  measure = function(unit, order) return order.target.ship ~= nil or unit:can_reach(order.target) end,
}

condition "bound for a ship" {
  says = "{target} is a ship, and moves",
  fails = "{target} is not a ship",
  measure = function(unit, order) return order.target.ship ~= nil and order.target.ship.name ~= unit.name end,
}

task "steer" {
  phrase = "steer {heading:number} [at {knots:number} knots]",
  help = "Bring a ship to a course in degrees, and hold it.",
  naval = true,
  needs = { "a ship", "speed possible" },

  method "by the helm" { act = function(_, order) return helm { heading = order.heading, knots = order.knots } end },
}

task "make speed" {
  phrase = "make {knots:number} knots",
  help = "Change a ship's speed, and nothing else.",
  naval = true,
  needs = { "a ship", "speed possible" },

  method "by the throttle" { act = function(_, order) return helm { knots = order.knots } end },
}

task "come to flying course" {
  phrase = "come to flying course",
  help = "Turn a ship to the course and speed on which her flight deck is steadiest.",
  naval = true,
  needs = { "a ship" },

  method "by the sea and the wind" { act = function() return helm { flying = true } end },
}

task "sail" {
  phrase = "sail to {target:place}",
  help = "Take a ship there, and stop.",
  naval = true,
  needs = { "a ship", "open water" },

  method "up to her stern" { when = { "bound for a ship" }, act = function(_, order) return helm { guide = order.target.ship, ahead = -IN_COMPANY } end },
  method "directly" { act = function(unit, order) return move { posts = unit:posts_at(order.target) } end },
}

task "keep station" {
  phrase = "keep station on {target:ship} [{range:number} metres] [to {side:port|starboard|stern}]",
  help = "Go with another ship, " .. IN_COMPANY .. " m astern of her unless told otherwise.",
  naval = true,
  endless = true,
  needs = { "a ship", "another ship", "room between" },

  method "on the guide" {
    act = function(_, order)
      local range, side = order.range or IN_COMPANY, ({ port = -1, starboard = 1 })[order.side or "stern"]
      return helm { guide = order.target, starboard = side and side * range, ahead = not side and -range or nil }
    end,
  },
}

task "replenish" {
  phrase = "replenish {target:ship} [with {loads:number} loads]",
  help = "Come up her port side, rig a highline and pass six loads, or as many as you say. She must hold her course.",
  naval = true,
  needs = { "a ship", "another ship" },

  method "by highline" {
    act = function(_, order)
      return helm { guide = order.target, starboard = -ALONGSIDE, loads = math.min(1000, math.max(1, math.ceil(order.loads or 6))) }
    end,
  },
}
