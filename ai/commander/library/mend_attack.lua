-- Remedies for an attack. Each changes one thing in the trainee's plan, so that its war-games prove that one thing.
-- They go by the plan and the map, and never by how the fight turned out.

local basics, Plan = require "staff/basics", require "staff/plan"
local apart, bearing, turn, where = basics.apart, basics.bearing, basics.turn, basics.where

local GOES_IN = basics.set_of { "assault", "counterattack", "clear area", "clear building", "attack", "seize" }
local PLACES = 3
-- A gunner cannot fire past men who come in within this many degrees of his line.
local MASKED = 25

-- Returns the place that the plan first assaults, and the first step of each unit that assaults it.
local function first_assault(plan, kinds)
  local first = where(plan:find(kinds or Plan.ASSAULTS), function(step) return step.unit.kind == "foot" end)[1]
  if not first then return nil end
  local seen = {}
  return first.target, where(plan:find(kinds or Plan.ASSAULTS, first.target), function(step)
    local is_first = not seen[step.unit.name]
    seen[step.unit.name] = true
    return is_first
  end)
end

-- Lists the moves and waits by which a unit comes to an assault, since it last did anything else.
local function approach_to(plan, assault)
  local steps = {}
  for _, step in ipairs(plan:before(assault)) do
    if Plan.MOVES[step.task] or step.task == "wait" then
      steps[#steps + 1] = step
    elseif GOES_IN[step.task] or step.task == "breach" then
      steps = {}
    end
  end
  return steps
end

local function waits_in(steps)
  return where(steps, function(step) return step.task == "wait" end)
end

local function seconds_of(plan, steps)
  local total = 0
  for _, step in ipairs(steps) do total = total + plan:march_of(step) end
  return total
end

local function last_phase_of(plan, steps)
  return basics.least(steps, function(step) return -plan:number_of(step.phase) end).phase
end

local function names_in(steps)
  local names = {}
  for i, step in ipairs(steps) do names[i] = step.unit.name end
  return basics.listed(names)
end

-- Returns the first step of an assault that the enemy can see much of.
local function breaks_cover(plan, assault)
  local A_GLIMPSE = 30
  for _, step in ipairs(approach_to(plan, assault)) do
    if select(2, plan:march_of(step)) > A_GLIMPSE then return step end
  end
  return assault
end

-- Has an assault wait in cover until the rest of its phase is ready.
local function await_support(plan, assaults, supports)
  local exposed = {}
  for i, assault in ipairs(assaults) do exposed[i] = breaks_cover(plan, assault) end
  local last = last_phase_of(plan, basics.joined(exposed, supports))
  return plan:hold_back(exposed, last, "Assault")
end

-- Has a base of fire that sets off at H-hour be ready with the assault, and not long before.
local function time_support(plan, support, from, assault_takes)
  if plan:number_of(support.phase) > 1 then return end
  plan:remove(waits_in(plan:before(support)))
  local wait = basics.wait_for(assault_takes, support.unit.kind == "foot" and plan.problem:march(support.unit.site, from) or 0)
  if wait then plan:add(support.unit, support.phase, wait, support) end
end

local function masks(target, guns, form_up)
  return turn(bearing(target, guns), bearing(target, form_up)) < MASKED and apart(form_up, target) < apart(guns, target)
end

local function shelling_of(plan, target)
  local fires = plan:find(basics.set_of { "fire", "call for fire" }, target)
  return where(fires, function(step) return not step.kind end)
end

-- Returns who can best be spared to give fire: a unit with nothing to do, or else a third of the assault.
local function spare_for_support(plan, assaults)
  local idle = plan:idle()[1]
  if idle then return idle end
  if #assaults > 2 then return assaults[1].unit end
  local largest = basics.least(assaults, function(step) return -step.unit.size end).unit
  return #largest.parts > 1 and largest.parts[1] or #assaults > 1 and assaults[1].unit or nil
end

remedy "No supporting fire" {
  because = "Nobody moves on the enemy until someone else is firing on him.",
  plans = function(problem)
    local given = Plan.of(problem)
    local target, first = first_assault(given)
    if not target or #given:find(Plan.SUPPORTS, target) > 0 then return end
    local guns = spare_for_support(given, first)
    local places = guns and problem:firing_places(target, guns.site, basics.NEAREST, basics.FURTHEST, PLACES + 1) or {}

    for _, from in ipairs(where(places, function(place) return not masks(target, place, given:start_of(first[1])) end)) do
      local plan = Plan.of(problem)
      plan:remove(plan:steps_of(guns))
      local _, assaults = first_assault(plan)
      local support = plan:add(guns, plan.phases[1], ("support by fire %s from %s"):format(target.name, from.name))
      time_support(plan, support, from, seconds_of(plan, plan:before(breaks_cover(plan, assaults[1]))))
      await_support(plan, assaults, { support })
      plan:propose(
        ("The plan sent %s at %s with nobody firing on it."):format(names_in(first), target.name),
        ("Have %s fire on it from %s, and go in once that is set."):format(guns.name, from.name))
    end
  end,
}

remedy "Assault before support was set" {
  because = "Fire that begins after the assault has shown itself is too late to protect it.",
  plans = function(problem)
    local plan = Plan.of(problem)
    local target, assaults = first_assault(plan)
    local supports = target and plan:find(Plan.SUPPORTS, target) or {}
    if #supports == 0 then return end

    local goes = breaks_cover(plan, assaults[1]).phase
    local waits = goes.starts == "" or goes.starts:lower() == "when ready"
    if waits and plan:number_of(goes) > plan:number_of(supports[1].phase) then return end
    await_support(plan, assaults, { supports[1] })
    plan:propose(
      ("The plan let %s break cover without waiting for %s to be in position."):format(names_in(assaults), supports[1].unit.name),
      "Give the assault a phase of its own, which starts when ready.")
  end,
}

-- Sends an assault to another assault position, by the way that its leader thinks best.
local function go_round(problem, form_up)
  local plan = Plan.of(problem)
  local target, assaults = first_assault(plan)
  local supports = plan:find(Plan.SUPPORTS, target)
  local moves = {}
  for i, assault in ipairs(assaults) do
    local approach = approach_to(plan, assault)
    local phase = #plan:before(assault) == #approach and plan.phases[1] or (approach[1] or assault).phase
    plan:remove(approach)
    moves[i] = plan:add(assault.unit, phase, "move to " .. form_up.name .. " in column", assault)
    assault.text = basics.go_in(target)
  end

  for _, support in ipairs(supports) do
    time_support(plan, support, support.from or support.unit.site, (problem:march(assaults[1].unit.site, form_up)))
  end
  plan:hold_back(assaults, last_phase_of(plan, basics.joined(assaults, moves)), "Assault")
  return plan
end

-- Lists the assault positions from which an assault would not cross its own supporting fire.
local function clear_approaches(plan, target, from)
  local stand_off = #shelling_of(plan, target) > 0 and basics.CLEAR_OF_BOMBS or basics.CLOSE_UP
  local supports = plan:find(Plan.SUPPORTS, target)
  return where(plan.problem:assault_positions(target, from, stand_off, PLACES), function(form_up)
    return #where(supports, function(support) return support.from and masks(target, support.from, form_up) end) == 0
  end)
end

remedy "Open ground was crossed under fire" {
  because = "A covered way is worth the extra time: men in the open are hit many times as often.",
  plans = function(problem)
    local WORTH_GOING_ROUND = 70
    local given = Plan.of(problem)
    local target, assaults = first_assault(given)
    if not target then return end
    local approach = approach_to(given, assaults[1])
    local start, exposed = given:start_of(approach[1] or assaults[1]), 0
    for _, step in ipairs(basics.joined(approach, { assaults[1] })) do exposed = exposed + select(2, given:march_of(step)) end

    for _, form_up in ipairs(clear_approaches(given, target, start)) do
      local left = select(2, problem:march(start, form_up)) + select(2, problem:march(form_up, target))
      if exposed - left > WORTH_GOING_ROUND then
        go_round(problem, form_up):propose(
          ("The plan took %s over %d m of ground that the enemy could see."):format(assaults[1].unit.name, exposed - exposed % 10),
          ("Go round by the dead ground to %s, which leaves only %d m in his view."):format(form_up.name, left - left % 10))
      end
    end
  end,
}

remedy "Fire masked by friends" {
  because = "Supporting fire stops when friends get in front of it, which is when they need it most.",
  plans = function(problem)
    local given = Plan.of(problem)
    local target, assaults = first_assault(given)
    local form_up = target and given:start_of(assaults[1])
    local function masked_in(plan)
      return where(plan:find(Plan.SUPPORTS, target), function(support)
        return masks(target, support.from or plan:start_of(support), form_up)
      end)[1]
    end
    local masked = target and masked_in(given)
    if not masked then return end
    local fault = ("The plan sent %s in across the front of %s."):format(assaults[1].unit.name, masked.unit.name)

    local places = problem:firing_places(target, masked.unit.site, basics.NEAREST, basics.FURTHEST, PLACES + 1)
    for _, from in ipairs(where(places, function(place) return not masks(target, place, form_up) end)) do
      local plan = Plan.of(problem)
      local support, _, moved = masked_in(plan), first_assault(plan)
      plan:remove(where(plan:before(support), function(step) return Plan.MOVES[step.task] end))
      support.text = ("support by fire %s from %s"):format(target.name, from.name)
      time_support(plan, support, from, seconds_of(plan, plan:before(breaks_cover(plan, moved[1]))))
      await_support(plan, moved, { support })
      plan:propose(fault, ("Put %s off to a flank, at %s."):format(support.unit.name, from.name))
    end
    for _, other in ipairs { unpack(clear_approaches(given, target, assaults[1].unit.site), 1, 2) } do
      go_round(problem, other):propose(fault, ("Go in from %s instead, across the line of that fire."):format(other.name))
    end
  end,
}

remedy "The attack went in piecemeal" {
  because = "Sent in turn, each part meets the whole of the enemy. Sent together, they divide his fire.",
  plans = function(problem)
    local A_HEAD_START = 60
    local plan = Plan.of(problem)
    local target, assaults = first_assault(plan, GOES_IN)
    if not target then return end
    local function sets_off(step) return seconds_of(plan, waits_in(plan:before(step))) end
    local in_turn = where(assaults, function(other)
      return other.phase ~= assaults[1].phase or math.abs(sets_off(other) - sets_off(assaults[1])) > A_HEAD_START
    end)
    if #in_turn == 0 then return end

    local fault = ("The plan sent %s at %s one after another."):format(names_in(assaults), target.name)
    local gather, approach_in = assaults[1].phase, (approach_to(plan, assaults[1])[1] or assaults[1]).phase
    for _, assault in ipairs(assaults) do
      plan:remove(waits_in(plan:before(assault)))
      for _, step in ipairs(approach_to(plan, assault)) do step.phase = approach_in end
    end
    plan:hold_back(assaults, gather, "Assault")
    plan:propose(fault, "Gather them first, and send them in together in one phase.")
  end,
}

remedy "The bombs were not followed up" {
  because = "Bombs daze far more men than they hit, and it wears off within minutes.",
  plans = function(problem)
    local SOON, CLOSE = 90, 250
    local plan = Plan.of(problem)
    local target, assaults = first_assault(plan, GOES_IN)
    local fires = target and shelling_of(plan, target) or {}
    if #fires == 0 then return end

    local shelled = plan:number_of(fires[#fires].phase)
    local after = where(plan:before(assaults[1]), function(step) return plan:number_of(step.phase) >= shelled end)
    local is_far = apart(plan:start_of(assaults[1]), target) > CLOSE
    local is_timed = plan:number_of(assaults[1].phase) > shelled and not assaults[1].phase.starts:lower():find("ready")
    if not (is_far or is_timed or seconds_of(plan, after) > SOON) then return end

    local form_up = is_far and clear_approaches(plan, target, assaults[1].unit.site)[1]
    for _, assault in ipairs(assaults) do
      plan:remove(waits_in(plan:before(assault)))
      if form_up then plan:add(assault.unit, assault.phase, "move to " .. form_up.name .. " in column", assault) end
    end
    assaults[1].phase.starts = "when ready"
    local closed_up = last_phase_of(plan, assaults)
    plan:hold_back(assaults, closed_up, "Assault")
    local shell = plan:phase_after(closed_up, "Shell")
    plan:remove(fires)
    for _, fire in ipairs(fires) do
      local is_close = fire.task == "fire" and not fire.text:find("danger close")
      plan:add(fire.unit, shell, fire.text .. (is_close and " danger close" or ""))
    end
    plan:propose(
      ("The plan left the enemy in %s time to recover from the bombs."):format(target.name),
      "Close up first, then fire, and go in as the last round lands.")
  end,
}

-- Has the units that stand by do as the assault does.
local function throw_in(problem, is_meant)
  local plan = Plan.of(problem)
  local target, assaults = first_assault(plan, GOES_IN)
  local spare = where(plan:idle(), function(unit) return basics.is_rifles(unit) and is_meant(plan, unit) end)
  if not target or #spare == 0 then return end

  for _, unit in ipairs(spare) do
    plan:remove(plan:steps_of(unit))
    for _, step in ipairs(basics.joined(approach_to(plan, assaults[1]), { assaults[1] })) do
      plan:add(unit, step.phase, step.text)
    end
  end
  plan:propose(
    ("The plan gave %s no part in the attack."):format(basics.names_of(spare, " and ")),
    ("Send it in beside %s."):format(assaults[1].unit.name))
end

remedy "A unit stood idle" {
  because = "A unit that has no part lets the enemy turn all his fire on the rest.",
  plans = function(problem)
    throw_in(problem, function(plan, unit) return not plan:is_reserve(unit) end)
  end,
}

remedy "Nobody scouted ahead" {
  because = "It should be a few men who find the enemy, and not the main body.",
  plans = function(problem)
    local A_MAIN_BODY, A_MARCH = 12, 200
    local LOOKS = basics.set_of { "recon", "observe", "follow", "direct fire", "support by fire" }
    local function march_in(plan)
      return where(plan:find(Plan.MOVES), function(step)
        return step.unit.size >= A_MAIN_BODY and apart(plan:start_of(step), step.target) > A_MARCH
      end)[1]
    end
    local given = Plan.of(problem)
    local main = march_in(given)
    if not main or #where(given.steps, function(step) return LOOKS[step.task] end) > 0 then return end

    local unused = where(problem.units, function(unit) return unit.arm == "scouts" and #given:steps_of(unit) == 0 end)
    local first = main.unit.parts[1]
    local scouts = unused[1] or first and (first.parts[1] or first)
    if not scouts then return end

    local plan = Plan.of(problem)
    local march = march_in(plan)
    plan:add(scouts, march.phase, march.text)
    plan:add(march.unit, march.phase, "follow " .. scouts.name, march)
    local close_up = plan:hold_back({ march }, march.phase, "Close up")
    close_up.starts = ("when %s reaches %s"):format(scouts.name, march.target.name)
    if not unused[1] then plan:add(scouts, close_up, "rejoin") end
    plan:propose(
      ("The plan marched %s to %s with nobody in front of it."):format(march.unit.name, march.target.name),
      ("Send %s ahead, and have the rest follow."):format(scouts.name))
  end,
}

remedy "Armour went in without infantry" {
  because = "A crew cannot see a man who is close by. Vehicles give fire, and infantry clear the way.",
  plans = function(problem)
    local plan = Plan.of(problem)
    local target = basics.sites_for(problem, "cleared")[1]
    local charges = where(target and plan.steps or {}, function(step)
      local goes = step.target and (GOES_IN[step.task] or Plan.MOVES[step.task])
      return goes and step.unit.kind == "armed vehicles" and apart(step.target, target) < basics.NEAREST
    end)
    local rifles = where(problem.units, basics.is_rifles)
    local from = charges[1] and problem:firing_places(target, charges[1].unit.site, 200, basics.FURTHEST, 1)[1]
    if not from or #rifles == 0 then return end

    for _, charge in ipairs(charges) do charge.text = ("support by fire %s from %s"):format(target.name, from.name) end
    if not first_assault(plan, GOES_IN) then
      local last = plan:phase_after(plan.phases[#plan.phases], "Assault")
      for _, unit in ipairs(rifles) do plan:add(unit, last, basics.go_in(target)) end
    end
    plan:propose(
      ("The plan drove %s in among the enemy."):format(names_in(charges)),
      ("Keep it back to fire from %s, and send the infantry in."):format(from.name))
  end,
}

remedy "The reserve was never used" {
  because = "A reserve is there to be spent, at the place where the fight is decided.",
  plans = function(problem)
    throw_in(problem, Plan.is_reserve)

    local held = basics.sites_for(problem, "holds")[1]
    local enemy = held and #Plan.of(problem):idle() > 0 and basics.attacker_of(problem, held)
    for _, site in ipairs(enemy and basics.joined({ held }, problem:posts(held, enemy.site, 4)) or {}) do
      local plan = Plan.of(problem)
      local spare = plan:idle()
      for _, unit in ipairs(spare) do
        plan:remove(plan:steps_of(unit))
        plan:add(unit, plan.phases[1], basics.hold(unit, site, enemy.site))
      end
      plan:propose(
        ("The plan kept %s out of the fight."):format(basics.names_of(spare, " and ")),
        ("Commit it to %s."):format(site.name))
    end
  end,
}

remedy "Support was set before the assault" {
  good = true,
  because = "Defenders who are under fire cannot aim at the assault.",
  plans = function(problem)
    local plan = Plan.of(problem)
    local target, assaults = first_assault(plan)
    local supports = target and plan:find(Plan.SUPPORTS, target) or {}
    if #supports == 0 then return end
    for _, support in ipairs(supports) do support.text = "hold" end
    plan:propose(("%s fired on %s while %s went in."):format(names_in(supports), target.name, names_in(assaults)), "Without that fire")
  end,
}
