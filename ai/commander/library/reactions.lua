-- What a commander may order in the middle of a fight. Each reaction only offers its orders: war-games from what he
-- knows decide whether any is better than carrying on.

local basics, Plan = require "staff/basics", require "staff/plan"
local apart, bearing, turn, where = basics.apart, basics.bearing, basics.turn, basics.where

-- Lists the enemy who has been seen or heard, the strongest first.
local function reported(problem)
  return where(problem.enemy, function(enemy) return enemy.reported end)
end

-- Lists the steps that a unit has in hand.
local function in_hand(problem, unit)
  return where(problem.steps, function(step) return step.phase == 1 and step.unit == unit.name end)
end

-- Returns an order after which a unit goes back to what it has in hand.
local function first(problem, unit, text)
  for _, step in ipairs(in_hand(problem, unit)) do text = text .. " then " .. step.text end
  return { unit.name, text }
end

local function has_in_hand(problem, unit, kinds)
  return where(in_hand(problem, unit), function(step) return kinds[step.task] and step.target end)[1]
end

-- Lists the units that could fight, and are neither firing for others nor being shot at.
local function uncommitted(problem)
  return where(problem.units, function(unit)
    return basics.fights(unit) and not unit.under_fire and not has_in_hand(problem, unit, Plan.SUPPORTS)
  end)
end

local function nearest_to(site, things)
  return basics.least(things, function(thing) return apart(thing.site, site) end)
end

-- Returns the place to be held that the enemy is closest to, and that enemy.
local function threatened(problem)
  local enemies = reported(problem)
  local held = #enemies > 0 and basics.least(basics.sites_for(problem, "holds"), function(site)
    return apart(nearest_to(site, enemies).site, site)
  end)
  if held then return held, nearest_to(held, enemies) end
end

reaction "Call for fire" {
  finding = "The guns were not used",
  because = "Bombs do most against men who have been found, and who are above the ground.",
  plans = function(problem)
    local A_TARGET, CLEAR_OF_FRIENDS, MOST = 4, 110, 16
    local caller = basics.least(where(problem.units, function(unit)
      return unit.kind == "foot" or unit.kind == "commander"
    end), function(unit) return unit.size + (unit.under_fire and 100 or 0) end)

    for _, enemy in ipairs { unpack(problem.bombs > 0 and caller and reported(problem) or {}, 1, 2) } do
      if enemy.size >= A_TARGET and apart(nearest_to(enemy.site, problem.units).site, enemy.site) > CLEAR_OF_FRIENDS then
        local rounds = math.min(MOST, problem.bombs)
        problem:order {
          fault = ("There were %d bombs in hand, and about %d of the enemy had been reported."):format(problem.bombs, enemy.size),
          idea = ("Have %s call %d rounds on %s."):format(caller.name, rounds, enemy.site.name),
          orders = { first(problem, caller, ("fire %d rounds on %s"):format(rounds, enemy.site.name)) },
        }
      end
    end
  end,
}

reaction "Turn to face him" {
  finding = "A flank was left open",
  because = "Men who face the wrong way bring few weapons to bear, and their cover is on the wrong side.",
  plans = function(problem)
    local IN_ARC = 50
    for _, enemy in ipairs { unpack(reported(problem), 1, 2) } do
      local orders = {}
      for _, unit in ipairs(problem.units) do
        local post = has_in_hand(problem, unit, Plan.DEFENCES)
        local front = post and (post.bearing or post.facing and bearing(post.target, post.facing))
        if front and turn(front, bearing(post.target, enemy.site)) > IN_ARC then
          orders[#orders + 1] = { unit.name, ("defend %s facing %s"):format(post.target.name, enemy.site.name) }
        end
      end
      problem:order {
        fault = "The enemy had been reported outside the arcs of the defence.",
        idea = ("Turn the defence to face %s."):format(enemy.site.name),
        orders = orders,
      }
    end
  end,
}

reaction "Commit the reserve" {
  finding = "The reserve was never used",
  because = "Once he has shown where he is going, men elsewhere are wasted.",
  plans = function(problem)
    local ELSEWHERE = 70
    local held, enemy = threatened(problem)
    for _, unit in ipairs(held and uncommitted(problem) or {}) do
      if apart(unit.site, held) > ELSEWHERE then
        problem:order {
          fault = ("The enemy was making for %s, and %s was not in the fight."):format(held.name, unit.name),
          idea = ("Send %s to reinforce %s against the enemy at %s."):format(unit.name, held.name, enemy.site.name),
          orders = { { unit.name, "reinforce " .. held.name } },
        }
      end
    end

    local target = #reported(problem) > 0 and basics.sites_for(problem, "cleared")[1]
    for _, unit in ipairs(target and uncommitted(problem) or {}) do
      if basics.is_rifles(unit) and unit.size >= 4 and #in_hand(problem, unit) == 0 then
        problem:order {
          fault = ("%s had nothing in hand, and %s was still to be taken."):format(unit.name, target.name),
          idea = ("Send %s to attack %s."):format(unit.name, target.name),
          orders = { { unit.name, "attack " .. target.name } },
        }
      end
    end
  end,
}

reaction "Counter-attack" {
  finding = "A chance to counter-attack was missed",
  because = "An attacker is weakest when he has just arrived, or when a few of his men are out by themselves.",
  plans = function(problem)
    local IN_REACH = 250
    for _, unit in ipairs(threatened(problem) and where(uncommitted(problem), basics.is_rifles) or {}) do
      local enemy = nearest_to(unit.site, reported(problem))
      if enemy.size < unit.size and not enemy.mounted and apart(enemy.site, unit.site) < IN_REACH then
        problem:order {
          fault = ("About %d of the enemy were within reach of %s."):format(enemy.size, unit.name),
          idea = ("Have %s counter-attack %s."):format(unit.name, enemy.site.name),
          orders = { { unit.name, "counterattack " .. enemy.site.name } },
        }
      end
    end
  end,
}

reaction "Shift to other posts" {
  finding = "The defence stayed where it had been found",
  because = "His fire is laid on the place where he found us. From beside it, we can still cover the ground.",
  plans = function(problem)
    local TOO_CLOSE = 150 -- men who leave their cover with an assault so near are caught out of it
    local held, enemy = threatened(problem)
    local holders = where(problem.units, function(unit) return held and basics.fights(unit) and unit.kind == "foot" end)
    local unit = held and nearest_to(held, holders)
    if not (unit and unit.under_fire and #unit.parts > 1) or apart(enemy.site, unit.site) < TOO_CLOSE then return end

    local part = unit.parts[#unit.parts]
    for _, site in ipairs(where(problem:posts(held, enemy.site, 2), function(site) return apart(site, part.site) > 20 end)) do
      problem:order {
        fault = ("The enemy had found %s, and was firing on it."):format(unit.name),
        idea = ("Move %s to %s."):format(part.name, site.name),
        orders = { { part.name, ("withdraw to %s then defend %s facing %s"):format(site.name, site.name, enemy.site.name) } },
      }
    end
  end,
}

reaction "Withdraw" {
  finding = "A beaten unit was left under fire",
  because = "A unit that is being shot to pieces holds nothing. Out of sight it can fight again.",
  plans = function(problem)
    local FORWARD, BACK = 90, 200
    local held = threatened(problem)
    for _, unit in ipairs(#reported(problem) > 0 and problem.units or {}) do
      local enemy = nearest_to(unit.site, reported(problem))
      local is_forward = held and apart(unit.site, held) > FORWARD and apart(enemy.site, unit.site) < BACK + FORWARD
      if unit.kind == "foot" and is_forward then
        problem:order {
          fault = ("%s was out in front, with the enemy closing on it."):format(unit.name),
          idea = ("Pull %s back to %s."):format(unit.name, held.name),
          orders = { { unit.name, ("withdraw to %s then defend %s facing %s"):format(held.name, held.name, enemy.site.name) } },
        }
      elseif unit.kind == "foot" and not held and unit.under_fire and unit.lost * 4 >= unit.size then
        problem:order {
          fault = ("%s had lost %d, and was still under fire."):format(unit.name, unit.lost),
          idea = ("Have %s break contact."):format(unit.name),
          orders = { { unit.name, "break contact" } },
        }
      end
    end
  end,
}

reaction "Answer the report" {
  finding = "A report was not acted on",
  because = "An enemy whom the plan does not expect is free to aim until someone is told to fire on him.",
  plans = function(problem)
    local UNEXPECTED = 60
    local target = basics.sites_for(problem, "cleared")[1]
    local enemy = where(target and reported(problem) or {}, function(found) return apart(found.site, target) > UNEXPECTED end)[1]
    for _, unit in ipairs(enemy and where(problem.units, basics.fights) or {}) do
      local fault = ("The enemy had been reported at %s, where the plan had nobody firing."):format(enemy.site.name)
      if problem:sees(unit.site, enemy.site) then
        local idea = ("Have %s suppress him."):format(unit.name)
        problem:order { fault = fault, idea = idea, orders = { { unit.name, "suppress " .. enemy.site.name } } }
      elseif basics.is_rifles(unit) and unit.size > 2 * enemy.size then
        local idea = ("Have %s attack him first."):format(unit.name)
        problem:order { fault = fault, idea = idea, orders = { first(problem, unit, "attack " .. enemy.site.name) } }
      end
    end
  end,
}

reaction "Evacuate the wounded" {
  finding = "The wounded were left",
  because = "A dressing only gains an urgent case time. He lives if he is got away.",
  plans = function(problem)
    local vehicles = where(problem.units, function(unit) return unit.kind == "transport" and unit.seats > 0 end)
    for _, unit in ipairs(where(problem.units, function(unit) return unit.urgent > 0 and #vehicles > 0 end)) do
      local vehicle = nearest_to(unit.site, vehicles)
      problem:order {
        fault = ("%s had wounded who could not wait, and no order to get them away."):format(unit.name),
        idea = ("Have %s evacuate them to %s first."):format(unit.name, vehicle.name),
        orders = { first(problem, unit, "evacuate casualties to " .. vehicle.name) },
      }
    end
  end,
}
