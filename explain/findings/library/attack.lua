-- Fire and movement. A cost is ten for a casualty, and one for a minute.

local function losses(run, unit, from, to)
  local events = {}
  for _, c in ipairs(run.casualties) do
    if c.side == "blue" and c.unit == unit and c.t >= from and c.t <= to then events[#events + 1] = c.event end
  end
  return events
end

-- Says whether a task is an order to clear, or the step that does the clearing for an order of another kind.
local function is_assault(run, task)
  if not task.name:find "^clear" or not task.started then return false end
  for _, above in ipairs(task.step and run.tasks or {}) do
    local during = above.t <= task.t and (above.ended or math.huge) >= task.t
    if not above.step and above.unit == task.unit and above.name:find "^clear" and during then return false end
  end
  return not task.step or task.name == "clear building" or task.name == "clear area"
end

-- Calls visit with each order to clear a place that met resistance, and with the support on that place that was set soonest, if any was ordered.
local function each_assault(run, visit)
  for _, assault in ipairs(run.tasks) do
    local to = assault.ended or run.duration
    if is_assault(run, assault) and run:incoming(assault.unit, assault.started, to) + run:shots(assault.unit, assault.started, to) > 0 then
      local support
      for _, t in ipairs(run.tasks) do
        local live = t.name == "support by fire" and t.target == assault.target and (t.ended or math.huge) > assault.started + 5
        if live and (not support or (t.in_position or math.huge) < (support.in_position or math.huge)) then support = t end
      end
      visit(assault, support, losses(run, assault.unit, assault.started, to))
    end
  end
end

finding "Assault before support was set" {
  advice = "Start the assault's phase when ready, or on a go code once the support reports that it is in position.",
  find = function(run)
    each_assault(run, function(assault, support, lost)
      if support and (support.in_position or math.huge) <= assault.started or not support and #lost == 0 then return end
      local state = "nobody was giving supporting fire on it"
      if support then
        state = support.unit .. (support.in_position and " was not in position to support it until " .. run:clock(support.in_position) or " never got into position to support it")
      end
      run:note {
        text = ("%s set out to %s at %s, but %s. It lost %d."):format(assault.unit, assault.text, run:clock(assault.started), state, #lost),
        unit = assault.unit, cost = 5 + 10 * #lost, evidence = { assault.event, unpack(lost) },
      }
    end)
  end,
}

finding "Support was set before the assault" {
  good = true,
  advice = "Keep doing this: defenders who are under fire cannot aim at the assault.",
  find = function(run)
    each_assault(run, function(assault, support, lost)
      if not support or (support.in_position or math.huge) > assault.started then return end
      run:note {
        text = ("The support from %s was in position at %s, before %s set out to %s. The assault lost %d."):format(support.unit, run:clock(support.in_position), assault.unit, assault.text, #lost),
        unit = assault.unit, evidence = { assault.event, support.event },
      }
    end)
  end,
}

finding "Fire masked by friends" {
  advice = "Put the support off to a flank, so that its line of fire stays clear of those who move.",
  find = function(run)
    for _, unit in ipairs(run.units) do
      local seconds, from, event = run:blocked(unit.name, "clear of friends")
      if seconds >= 45 * unit.size then
        run:note {
          text = ("From %s, %s held its fire for %d man-minutes because our own men were in the way."):format(run:clock(from), unit.name, seconds / 60),
          unit = unit.name, cost = seconds / 60 / unit.size, evidence = { event },
        }
      end
    end
  end,
}

finding "Bunching under fire" {
  advice = "Move in wedge or line over open ground, and give each unit its own place to go to.",
  find = function(run)
    local STEP, CLOSE, ROUNDS = 10, 1.8, 2
    for _, unit in ipairs(run.units) do
      local seconds, first, event, lost = 0, nil, nil, 0
      for t = run.start, run.duration, STEP do
        local rounds, shot = run:incoming(unit.name, t, t + STEP)
        if rounds >= ROUNDS then
          local gap, men = run:spacing(unit.name, t)
          if men >= 4 and gap < CLOSE then
            seconds, first, event, lost = seconds + STEP, first or t, event or shot, lost + #losses(run, unit.name, t, t + STEP)
          end
        end
      end
      if seconds >= 3 * STEP then
        run:note {
          text = ("From %s, %s was under fire in the open for %d s with its men less than %g m apart. It lost %d then."):format(run:clock(first), unit.name, seconds, CLOSE, lost),
          unit = unit.name, cost = seconds / 60 + 10 * lost, evidence = { event },
        }
      end
    end
  end,
}

finding "Ammunition ran dry" {
  advice = "Time supporting fire to the assault, and order a resupply or a redistribution before the next fight.",
  find = function(run)
    local LAST_ROUNDS = 0.21 -- soldiers keep their last fifth for close range
    for _, unit in ipairs(run.units) do
      local seconds, from, event = run:blocked(unit.name, "ammunition to spare")
      local left, weapon = run:ammunition(unit.name, from and from + seconds / unit.size or run.duration)
      if from and (left <= LAST_ROUNDS or seconds >= 60 * unit.size) then
        run:note {
          text = ("From %s, men of %s held their fire to save their last rounds, for %d man-minutes. Its %ss were down to %d%%."):format(run:clock(from), unit.name, seconds / 60, weapon, 100 * left),
          unit = unit.name, cost = 1 + seconds / 60 / unit.size, evidence = { event },
        }
      end
    end
  end,
}
