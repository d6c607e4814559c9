-- Fire and movement. A cost is ten for a casualty, and one for a minute.
--
-- Most of these go by how the men who were lost came to be hit. A sound attack loses a few, so a few are no finding.

local function set_of(names)
  local set = {}
  for _, name in ipairs(names) do set[name] = true end
  return set
end

local ASSAULTS = set_of { "assault", "attack", "seize", "counterattack", "clear area", "clear building" }
local MOVES = set_of { "move", "run", "crawl", "follow", "patrol", "breach" }
local SUPPORTS = set_of { "support by fire", "suppress", "attack by fire" }

-- Fewer rounds than this near a shooter, in half a minute, leave him free to aim.
local SUPPRESSING = 10

local function apart(a, b) return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2) end

local function shooter_of(loss) return { x = loss.from_x, y = loss.from_y } end

local function where(list, holds)
  local kept = {}
  for _, item in ipairs(list) do
    if holds(item) then kept[#kept + 1] = item end
  end
  return kept
end

-- Says whether some losses are more than a sound plan would cost the men of a task.
local function is_costly(task, losses) return #losses >= math.max(2, math.min(4, task.men / 4)) end

-- The same losses may fit several findings. A weight ranks first the one that says most about why they fell.
local ROOT_CAUSE, CAUSE, CIRCUMSTANCE = 1.1, 1, 0.9

local function blame(run, task, losses, text, weight)
  local evidence = { task.event }
  for _, loss in ipairs(losses) do evidence[#evidence + 1] = loss.event end
  run:note { text = text, unit = task.unit, cost = 10 * #losses * weight, evidence = evidence }
end

-- Lists the tasks of some kinds that were begun. Within an instructor's own task, it lists the steps of those kinds.
local function tasks_of(run, ...)
  local kinds, found, above = { ... }, {}, nil
  local function is_wanted(task) return kinds[1][task.name] or kinds[2] and kinds[2][task.name] end
  for _, task in ipairs(run.tasks) do
    above = task.step and above or task
    local is_part = task.step and (ASSAULTS[above.name] or MOVES[above.name] or above.target == "")
    if task.started and is_wanted(task) and not is_part then found[#found + 1] = task end
  end
  return found
end

-- Lists the orders to fire on a place that others than a task's men had at a time, or were still to take up.
local function supports_for(run, task, place, t)
  return where(run.tasks, function(support)
    local stands = support.t <= t and (support.ended or math.huge) > t
    return SUPPORTS[support.name] and not support.step and support.by ~= task.by and stands and apart(support, place) < 100
  end)
end

local function bombs_on(run, place)
  return where(run.bursts, function(burst)
    return burst.side == "blue" and burst.means == "bomb" and apart(burst, place) < 100
  end)
end

-- Says whether the man who shot one of a task's men had been left alone, by other units and by bombs. The leader of an
-- assault may find a base of fire of his own, but men who fire back as they move are none.
local function was_left_alone(run, task, loss)
  if loss.means ~= "shot" or loss.by ~= "red" then return false end
  if ASSAULTS[task.name] and loss.support >= SUPPRESSING then return false end
  local is_recent = function(bomb) return bomb.t <= loss.t and bomb.t > loss.t - 90 end
  return #where(bombs_on(run, shooter_of(loss)), is_recent) + #supports_for(run, task, shooter_of(loss), loss.t) == 0
end

-- Says whether a loss came from an enemy whom nobody had known of for long enough to do anything.
local function was_a_surprise(loss) return loss.means == "shot" and loss.t - (loss.known or loss.t) < 45 end

finding "No supporting fire" {
  advice = "Nobody moves on the enemy until someone else is firing on him. Give a third of the force that job.",
  find = function(run)
    for _, task in ipairs(tasks_of(run, ASSAULTS, MOVES)) do
      local lost = where(task.losses, function(loss) return was_left_alone(run, task, loss) and not was_a_surprise(loss) end)
      if is_costly(task, lost) then
        local text = "%s set out to %s at %s, with nobody else firing on the enemy. He was free to aim, and hit %d."
        blame(run, task, lost, text:format(task.by, task.text, run:clock(task.started), #lost), CAUSE)
      end
    end
  end,
}

-- Returns the support for an assault that was set soonest, if it had any and met the enemy.
local function first_support(run, assault)
  local to = assault.ended or run.duration
  if run:incoming(assault.by, assault.started, to) + run:shots(assault.by, assault.started, to) == 0 then return nil end

  local first
  for _, support in ipairs(supports_for(run, assault, assault, assault.started + 5)) do
    if not first or (support.in_position or math.huge) < (first.in_position or math.huge) then first = support end
  end
  return first
end

finding "Assault before support was set" {
  advice = "Start the assault's phase when ready, or on a go code once the support reports that it is in position.",
  find = function(run)
    for _, assault in ipairs(tasks_of(run, ASSAULTS)) do
      local support = first_support(run, assault)
      local set_at = support and (support.in_position or run.duration)
      if support and set_at > assault.started and run:incoming(assault.by, assault.started, set_at) > 0 then
        local lost = where(assault.losses, function(loss) return loss.t <= set_at end)
        local late = support.in_position and "was not in position until " .. run:clock(set_at) or "never got into position"
        local text = "%s set out to %s at %s, but its support, %s, %s. It lost %d meanwhile."
        text = text:format(assault.by, assault.text, run:clock(assault.started), support.by, late, #lost)
        blame(run, assault, lost, text, CAUSE)
      end
    end
  end,
}

finding "Support was set before the assault" {
  good = true,
  advice = "Keep doing this: defenders who are under fire cannot aim at the assault.",
  find = function(run)
    for _, assault in ipairs(tasks_of(run, ASSAULTS)) do
      local support = first_support(run, assault)
      if support and (support.in_position or math.huge) <= assault.started then
        local text = "The support from %s was in position at %s, before %s set out to %s. The assault lost %d."
        run:note {
          text = text:format(support.by, run:clock(support.in_position), assault.by, assault.text, #assault.losses),
          unit = assault.unit,
          evidence = { assault.event, support.event },
        }
      end
    end
  end,
}

finding "Open ground was crossed under fire" {
  advice = "Go by a wood, a hedge or dead ground, even if it is longer. If there is no other way, blind him with smoke.",
  find = function(run)
    local BARE = 0.3
    for _, task in ipairs(tasks_of(run, ASSAULTS, MOVES)) do
      local far = ASSAULTS[task.name] and 90 or 30 -- any assault has its last stretch to cross
      local lost = where(task.losses, function(loss)
        return loss.means == "shot" and loss.range >= far and loss.cover < BARE and not was_a_surprise(loss)
      end)
      if is_costly(task, lost) then
        local text = "%s set out to %s, and lost %d in the open, the first at %s and %d m from the enemy."
        blame(run, task, lost, text:format(task.by, task.text, #lost, run:clock(lost[1].t), lost[1].range), CIRCUMSTANCE)
      end
    end
  end,
}

finding "The attack went in piecemeal" {
  advice = "Gather first, and assault together. Sent in turn, each part meets the whole of the enemy.",
  find = function(run)
    local IN_TURN = 120
    local assaults, counted = tasks_of(run, ASSAULTS), {}
    for _, first in ipairs(assaults) do
      local later = where(assaults, function(other)
        local on_the_same = other.by ~= first.by and apart(other, first) < 50
        return on_the_same and #first.losses > 0 and other.started > first.started + IN_TURN
      end)
      if first.status == "abandoned" and #later > 0 and not counted[first] then
        local lost = { unpack(first.losses) }
        for _, other in ipairs(later) do
          counted[other] = true
          for _, loss in ipairs(other.losses) do lost[#lost + 1] = loss end
        end
        local text = "%s tried to %s alone at %s, and was beaten. %s did not go in until %s. In turn they lost %d."
        text = text:format(first.by, first.text, run:clock(first.started), later[1].by, run:clock(later[1].started), #lost)
        blame(run, first, lost, text, ROOT_CAUSE)
      end
    end
  end,
}

-- Returns the angle in degrees between the line of a support's fire on a place, and the line from the support to a
-- man who is short of that place. It is nil if he is not, or the support is gone.
local function off_the_line(run, support, place, man, t)
  local x, y = run:centre(support.by, t)
  local guns = x and { x = x, y = y }
  if not guns or apart(guns, man) > apart(guns, place) - 15 or apart(guns, man) < 20 then return nil end
  local angle = math.deg(math.atan2(place.x - x, place.y - y) - math.atan2(man.x - x, man.y - y))
  return math.abs((angle + 180) % 360 - 180)
end

-- A gunner keeps his fire this many degrees from his friends.
local SAFETY_ANGLE = 10

-- Lists the losses of a task that fell in front of their own support, and returns that support too.
local function lost_in_the_line(run, task)
  local masked
  local lost = where(task.losses, function(loss)
    if loss.means ~= "shot" then return false end
    for _, support in ipairs(supports_for(run, task, shooter_of(loss), loss.t)) do
      local is_set = (support.in_position or math.huge) < loss.t
      if is_set and (off_the_line(run, support, shooter_of(loss), loss, loss.t) or 180) < SAFETY_ANGLE then
        masked = support
        return true
      end
    end
  end)
  return lost, masked
end

-- Returns a unit that stayed in a support's line of fire for two minutes or more, well short of the target.
local function standing_in_the_line(run, support)
  local STEP, LONG = 30, 120
  for _, unit in ipairs(run.units) do
    local seconds = 0
    for t = support.in_position, unit.name ~= support.unit and (support.ended or run.duration) or -1, STEP do
      local x, y = run:centre(unit.name, t)
      local at = x and { x = x, y = y }
      if at and apart(at, support) > 80 and (off_the_line(run, support, support, at, t) or 180) < SAFETY_ANGLE then
        seconds = seconds + STEP
      end
    end
    if seconds >= LONG then return unit end
  end
end

finding "Fire masked by friends" {
  advice = "Put the support off to a flank, so that its line of fire stays clear of those who move.",
  find = function(run)
    local blamed = {}
    for _, task in ipairs(tasks_of(run, ASSAULTS, MOVES)) do
      local lost, support = lost_in_the_line(run, task)
      if is_costly(task, lost) and run:blocked(support.by, "clear of friends") > 0 then
        blamed[support] = true
        local text = "%s set out to %s, and crossed the line of fire of %s, which had to stop. The enemy looked up, and hit %d."
        blame(run, task, lost, text:format(task.by, task.text, support.by, #lost), ROOT_CAUSE)
      end
    end

    for _, support in ipairs(tasks_of(run, SUPPORTS)) do
      local seconds, from, event = run:blocked(support.by, "clear of friends")
      local held_up = support.in_position and seconds >= 45 * support.men and not blamed[support]
      local in_the_way = held_up and standing_in_the_line(run, support)
      if in_the_way then
        local text = "From %s, %s held its fire for %d man-minutes because %s was in the way."
        run:note {
          text = text:format(run:clock(from), support.by, seconds / 60, in_the_way.name),
          unit = support.unit,
          cost = seconds / 60 / support.men,
          evidence = { event },
        }
      end
    end
  end,
}

finding "The bombs were not followed up" {
  advice = "Bombs daze far more men than they hit, and it wears off. Be close when they fall, and go in within a minute.",
  find = function(run)
    local A_SHELLING, RECOVERED = 6, 240
    for _, assault in ipairs(tasks_of(run, ASSAULTS)) do
      local first = assault.losses[1]
      local bombs = where(bombs_on(run, assault), function(bomb) return first and bomb.t < first.t end)
      local last = bombs[#bombs]
      if #bombs >= A_SHELLING and first.t - last.t >= RECOVERED and is_costly(assault, assault.losses) then
        local text = "The last of %d bombs fell at %s, and %s did not close until %s. The enemy had recovered, and hit %d."
        text = text:format(#bombs, run:clock(last.t), assault.by, run:clock(first.t), #assault.losses)
        blame(run, assault, assault.losses, text, ROOT_CAUSE)
      end
    end
  end,
}

finding "Nobody scouted ahead" {
  advice = "Send a few men or a drone well ahead, so that it is they who find the enemy and not the main body.",
  find = function(run)
    local A_MAIN_BODY = 12
    for _, task in ipairs(tasks_of(run, MOVES)) do
      local first = task.losses[1]
      if first and was_a_surprise(first) and task.men >= A_MAIN_BODY then
        local lost = where(task.losses, function(loss) return loss.t < first.t + 120 end)
        if is_costly(task, lost) then
          local text = "At %s, %s walked into an enemy whom nobody had found, %d m off. It lost %d in two minutes."
          blame(run, task, lost, text:format(run:clock(first.t), task.by, first.range, #lost), ROOT_CAUSE)
        end
      end
    end
  end,
}

finding "Armour went in without infantry" {
  advice = "A crew cannot see a man who is close by. Keep vehicles back to give fire, until infantry have cleared the way.",
  find = function(run)
    local CLOSE, A_VEHICLE = 200, 40
    local lost = where(run.wrecks, function(wreck)
      return wreck.armoured and wreck.means == "shot" and wreck.range < CLOSE and wreck.escort > wreck.range
    end)
    if #lost > 0 then
      local evidence = {}
      for i, wreck in ipairs(lost) do evidence[i] = wreck.event end
      local text = "%s was hit from %d m at %s, with no infantry as near as the enemy. In all, %d armoured vehicles were hit so."
      run:note {
        text = text:format(lost[1].name, lost[1].range, run:clock(lost[1].t), #lost),
        unit = lost[1].unit,
        cost = A_VEHICLE * #lost,
        evidence = evidence,
      }
    end
  end,
}
