-- How fighting vehicles attack, alone and with their own infantry. A platoon of tanks gives its task to each of them.

condition "a vehicle" {
  says = "{unit} is a vehicle",
  fails = "{unit} is on foot",
  measure = function(unit) return unit.echelon == "vehicle" end,
}

condition "armour" {
  says = "{unit} is armoured",
  fails = "{unit} has no armour to attack with",
  measure = function(unit) return unit.armoured end,
}

task "attack mounted" {
  says = "attack {target} mounted",
  method "by fire and then by shock" {
    steps = function(unit, order)
      local from = order.from or unit:firing_place(order.target)
      return {
        from and step(unit, "fire from hull-down", { target = order.target, from = from }) or false,
        step(unit, "overrun", order),
      }
    end,
  },
}

task "fire from hull-down" {
  says = "fire on {target} from hull-down",
  method "for a minute and a half" {
    act = function(unit, order)
      return fire { at = order.target, posts = unit:posts_overlooking(order.target, order.from), blind = true, stay = "1:30" }
    end,
  },
}

task "overrun" {
  says = "drive onto {target}",
  method "firing on the move" {
    act = function(unit, order) return fire { at = order.target, posts = unit:posts_at(order.target), assault = true } end,
  },
}

condition "stalked" {
  says = "{unit} is under anti-armour fire that it cannot return",
  fails = "{unit} is under no anti-armour fire that it cannot return",
  measure = function(unit) return unit.stalked_from ~= nil and unit.firing == 0 end,
  because = "A vehicle that stands still is hit by the next missile.",
}

condition "nobody to wait for" {
  says = "nobody is getting on or off {unit}",
  fails = "people are getting on or off {unit}",
  measure = function(unit) return not unit.loading end,
  because = "A crew does not drive off from men who are making for its door.",
}

-- A vehicle that is stalked goes this far to get out of sight.
local BACKS_OFF = 200

drill "get out of the missile's sight" {
  doing = "getting out of the missile's sight",
  during = { "idle" },
  when = { "stalked", "nobody to wait for" },
  every = "1:00",
  units = { "vehicle" },
  report = "We are pulling back",
  method "to dead ground" {
    act = function(unit)
      if not unit.stalked_from then return move { posts = unit:posts_at(unit:position()) } end -- It is another's turn.
      local back = unit:toward(unit:position(), unit.stalked_from + 180, BACKS_OFF)
      return move { posts = unit:posts_at(unit:shelter_near(back, BACKS_OFF / 2)) }
    end,
  },
}

-- Infantry get off beyond the reach of rockets, and mount up only for a move that is longer than a short walk.
local DISMOUNTS_AT, WORTH_MOUNTING = 400, 400

condition "worth mounting" {
  says = "{unit} has its own vehicles, and is far from {target}",
  fails = "{unit} has no vehicles that are worth mounting for this move",
  measure = function(unit, order)
    if not unit.own_vehicles or order.formation or order.bounds then return false end
    return unit:distance_to(order.target) > WORTH_MOUNTING and unit.own_vehicles:can_reach(order.target)
  end,
}

task "attack as mechanised infantry" {
  says = "attack {target} with the vehicles",
  method "ride up and go in on foot" {
    steps = function(unit, order)
      local rides = unit.own_vehicles and unit:distance_to(order.target) > DISMOUNTS_AT + WORTH_MOUNTING
      local off = rides and unit:shelter_near(unit:toward(order.target, order.from or unit, DISMOUNTS_AT), 100)
      return { off and step(unit, "lift", { target = off, by = unit.own_vehicles }), step(unit, "go in under their guns", order) }
    end,
  },
}

-- Vehicles go about this far round from where they are, so that their fire stays clear of their infantry to the end.
local OFF_TO_A_FLANK = 45

local function off_to_a_flank(vehicle, target, assault)
  local bearing = vehicle:bearing_from(target)
  return vehicle:firing_place(target, bearing + OFF_TO_A_FLANK, assault)
    or vehicle:firing_place(target, bearing - OFF_TO_A_FLANK, assault)
    or vehicle:firing_place(target, bearing, assault)
end

condition "a place for the vehicles" {
  says = "there is a place for the vehicles to fire on {target} from",
  fails = "we can find no place for the vehicles to fire on {target} from",
  measure = function(unit, order)
    return unit.own_vehicles and off_to_a_flank(unit.own_vehicles.vehicles[1], order.target) ~= nil
  end,
}

task "go in under their guns" {
  says = "assault {target} under the vehicles' fire",
  needs = { "a place for the vehicles" },
  method "from a flank" {
    steps = function(unit, order)
      local vehicles = unit.own_vehicles.vehicles
      local start = order.from or unit:assault_position(order.target)
      local firing = off_to_a_flank(vehicles[1], order.target, start or unit:position()) or vehicles[1]:position()

      local steps = {}
      for i, vehicle in ipairs(vehicles) do
        steps[i] = step(vehicle, "support by fire", { target = order.target, from = firing })
      end
      steps[#steps + 1] = start and step(unit, "go round under fire", { target = order.target, to = start }) or false
      steps[#steps + 1] = step(unit, "assault under fire", { target = order.target })
      return steps
    end,
  },
}
