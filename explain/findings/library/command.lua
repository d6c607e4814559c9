-- Using everyone, and acting on reports.

local function apart(x1, y1, x2, y2) return math.sqrt((x1 - x2) ^ 2 + (y1 - y2) ^ 2) end

-- Reports whether a unit had real work at any time between two. Holding is work only while it fires, and anything is while it is fired on.
local function busy(run, unit, from, to)
  for _, t in ipairs(run.tasks) do
    if not t.step and t.unit == unit and t.t < to and (t.ended or math.huge) > from and (t.name ~= "hold" or run:shots(unit, from, to) > 0) then return true end
  end
  return run:incoming(unit, from, to) > 0
end

finding "A unit stood idle" {
  advice = "Give every unit a part: support, security, or a reserve that knows what it is to be ready for.",
  find = function(run)
    local STEP, LONG = 30, 240
    for _, unit in ipairs(run.units) do
      local longest, from, since = 0, nil, run.start
      for t = run.start, unit.size >= 4 and (unit.out or run.duration) or -1, STEP do
        local flying = false
        for _, drone in ipairs(unit.drones) do flying = flying or busy(run, drone, t, t + STEP) end
        if flying or busy(run, unit.name, t, t + STEP) then
          since = t + STEP
        elseif t - since > longest then
          longest, from = t - since, since
        end
      end
      local others = 0
      for _, other in ipairs(run.units) do others = others + (from and run:shots(other.name, from, from + longest) or 0) end
      if longest >= LONG and others > 0 then
        run:note {
          text = ("%s had no task for %d minutes from %s, while others were fighting."):format(unit.name, longest / 60, run:clock(from)),
          unit = unit.name, t = from, cost = longest / 60, evidence = { unit.event },
        }
      end
    end
  end,
}

finding "A report was not acted on" {
  advice = "When a contact is not where the plan expects one, answer it: fire on it, screen it, or go round.",
  find = function(run)
    local NEAR, TIME_TO_ACT = 50, 30
    local counted = {}
    for _, report in ipairs(run.reports) do
      local evidence, first = { report.event }, nil
      for _, c in ipairs(run.casualties) do
        if c.side == "blue" and c.from_x and not counted[c] and c.t > report.t + TIME_TO_ACT and apart(c.from_x, c.from_y, report.x, report.y) < NEAR then
          counted[c], evidence[#evidence + 1], first = true, c.event, first or c.t
        end
      end
      local answered = not first
      for _, t in ipairs(run.tasks) do
        answered = answered or t.t < first and t.name ~= "move" and apart(t.x, t.y, report.x, report.y) < 2 * NEAR
      end
      for _, order in ipairs(run.orders) do
        answered = answered or order.source == "frago" and order.t > report.t and order.t < first
      end
      if not answered then
        run:note {
          text = ('At %s, %s reported "%s" No order followed, and from %s fire from there cost %d.'):format(run:clock(report.t), report.unit, report.text, run:clock(first), #evidence - 1),
          unit = report.unit, cost = 10 * (#evidence - 1), evidence = evidence,
        }
      end
    end
  end,
}

finding "The reserve was never used" {
  advice = "A reserve is there to be spent. Decide beforehand what will send it, and where, and then send it.",
  find = function(run)
    local MANY = 5
    if run.won then return end
    for _, task in ipairs(run.tasks) do
      local in_reserve = task.name == "stand in reserve" and not task.step and task.started
      local lost, last = {}, nil
      for _, c in ipairs(in_reserve and run.casualties or {}) do
        if c.side == "blue" and c.t > task.started and run:shots(task.by, task.started, c.t) == 0 then
          lost[#lost + 1], last = c.event, c.t
        end
      end
      if #lost >= MANY then
        local text = "%s stood in reserve from %s. By %s the others had lost %d, and it had not fired a round."
        run:note {
          text = text:format(task.by, run:clock(task.started), run:clock(last), #lost),
          unit = task.unit,
          cost = 5 * #lost,
          evidence = { task.event, unpack(lost) },
        }
      end
    end
  end,
}
