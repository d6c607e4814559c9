-- Spacing and ammunition. A cost is ten for a casualty, and one for a minute. Only some of the men who fall in a bunch
-- fall because of it.

local function losses(run, unit, from, to)
  local events = {}
  for _, c in ipairs(run.casualties) do
    if c.side == "blue" and c.unit == unit and c.t >= from and c.t <= to then events[#events + 1] = c.event end
  end
  return events
end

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
          unit = unit.name, cost = seconds / 60 + 3 * lost, evidence = { event },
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
