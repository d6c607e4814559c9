-- Siting and preparing a defence. A cost is ten for a casualty.

local DEFENCES = { defend = true, block = true, secure = true, delay = true, ["dig in"] = true }

local function defences(run)
  local found = {}
  for _, task in ipairs(run.tasks) do
    if DEFENCES[task.name] and not task.step and task.in_position then found[#found + 1] = task end
  end
  return found
end

-- Lists the events of those of a task's losses, once it was in position, that fit. It is nil if they are only a few.
local function costly(task, fits)
  local events = {}
  for _, loss in ipairs(task.losses) do
    if loss.t > task.in_position and fits(loss) then events[#events + 1] = loss.event end
  end
  return #events >= math.max(2, math.min(4, task.men / 4)) and events or nil
end

local function blame(run, task, lost, text)
  run:note { text = text, unit = task.unit, cost = 10 * #lost, evidence = { task.event, unpack(lost) } }
end

finding "A flank was left open" {
  advice = "Look for the covered way to your side, as the enemy will. Watch it, and have a post that faces it.",
  find = function(run)
    local ASIDE = 65
    for _, task in ipairs(defences(run)) do
      local front = #task.losses > 0 and run:facing(task.by, task.in_position + 5)
      local lost = front and costly(task, function(loss)
        if loss.means ~= "shot" then return false end
        local bearing = math.deg(math.atan2(loss.from_x - task.x, loss.from_y - task.y))
        return loss.range > 30 and math.abs((bearing - front + 180) % 360 - 180) > ASIDE
      end)
      if lost then
        local text = "%s faced %03d degrees to %s, and lost %d to fire from its side or its rear."
        blame(run, task, lost, text:format(task.by, front, task.text, #lost))
      end
    end
  end,
}

finding "The posts could not help each other" {
  advice = "Site each post where it can fire on the ground in front of the next. Otherwise he takes them one by one.",
  find = function(run)
    local posts = defences(run)
    for _, task in ipairs(posts) do
      local lost = costly(task, function(loss) return loss.means == "shot" and loss.support == 0 end)
      local from, to = lost and task.losses[1].t, lost and task.losses[#task.losses].t
      for _, other in ipairs(lost and posts or {}) do
        local stood_by = other.by ~= task.by and other.in_position < from and (other.ended or math.huge) > to
        if stood_by and #other.losses == 0 and run:shots(other.by, from - 60, to) < other.men then
          local text = "From %s, %s fought alone and lost %d. %s was in position, and hardly fired."
          blame(run, task, lost, text:format(run:clock(from), task.by, #lost, other.by))
          break
        end
      end
    end
  end,
}

finding "An obstacle was not watched" {
  advice = "Wire and mines only hold him still. Put them where your guns and mortars can fire on him while he is held.",
  find = function(run)
    local NEAR, WHILE_HE_WORKED = 60, 120
    for _, lane in ipairs(run.lanes) do
      local from = lane.t - WHILE_HE_WORKED
      local shelled = false
      for _, burst in ipairs(run.bursts) do
        local is_near = (burst.x - lane.x) ^ 2 + (burst.y - lane.y) ^ 2 < NEAR ^ 2
        shelled = shelled or burst.side == "blue" and burst.means == "bomb" and is_near and burst.t > from and burst.t < lane.t
      end
      if lane.side == "red" and not shelled and run:fire_near(lane.x, lane.y, NEAR, from, lane.t) == 0 then
        local text = "The enemy opened a lane at %s, and not a round was fired at him while he worked."
        run:note { text = text:format(run:clock(lane.t)), cost = run.won and 10 or 50, evidence = { lane.event } }
        return
      end
    end
  end,
}

finding "The men were not dug in" {
  advice = "Use the time before he comes to dig. Bombs hurt a fifth as many men in holes as above the ground.",
  find = function(run)
    for _, task in ipairs(defences(run)) do
      local lost = costly(task, function(loss) return loss.means == "bomb" and not loss.sheltered end)
      if lost and task.name ~= "dig in" then
        local text = "%s was in position from %s and did not dig. Bombs hit %d above the ground."
        blame(run, task, lost, text:format(task.by, run:clock(task.in_position), #lost))
      end
    end
  end,
}
