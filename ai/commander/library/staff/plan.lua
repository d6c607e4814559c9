-- The plan that there is already, in a form that is easy to change: a list of phases, and a list of steps that each
-- have one of those phases. The steps of a unit in one phase are done in the order of the list.

local basics = require "staff/basics"
local apart, set_of, where = basics.apart, basics.set_of, basics.where

local Plan = {}
Plan.__index = Plan

Plan.ASSAULTS = set_of { "assault", "counterattack", "clear area", "clear building" }
-- In these, a leader finds his own support and his own way.
Plan.ATTACKS = set_of { "attack", "seize" }
Plan.MOVES = set_of { "move", "run", "crawl", "withdraw", "drive" }
Plan.SUPPORTS = set_of { "support by fire", "suppress", "attack by fire" }
Plan.DEFENCES = set_of { "defend", "block", "secure", "dig in" }

local function add_units(by_name, units)
  for _, unit in ipairs(units) do
    by_name[unit.name] = unit
    add_units(by_name, unit.parts)
  end
end

-- Returns a copy of the problem's plan. Each step's unit is the unit itself.
function Plan.of(problem)
  local plan, units = setmetatable({ problem = problem, phases = {}, steps = {} }, Plan), {}
  add_units(units, problem.units)
  for i, phase in ipairs(problem.phases) do plan.phases[i] = { name = phase.name, starts = phase.starts } end

  for i, given in ipairs(problem.steps) do
    local step = {}
    for key, value in pairs(given) do step[key] = value end
    step.phase = plan.phases[given.phase]
    step.unit = units[given.unit] or { name = given.unit, size = 0, parts = {}, site = given.target }
    plan.steps[i] = step
  end
  return plan
end

local function index_of(list, wanted)
  for i, item in ipairs(list) do
    if item == wanted then return i end
  end
end

function Plan:number_of(phase) return index_of(self.phases, phase) end

-- Lists the steps of some kinds that are aimed at a place. With a site, they must be aimed near it.
function Plan:find(kinds, near)
  local SAME_PLACE = 100
  return where(self.steps, function(step)
    return kinds[step.task] and step.target and step.unit.site and (not near or apart(step.target, near) < SAME_PLACE)
  end)
end

function Plan:steps_of(unit)
  return where(self.steps, function(step) return step.unit.name == unit.name end)
end

-- Lists the steps that a step's unit does before it.
function Plan:before(step)
  local own = self:steps_of(step.unit)
  return { unpack(own, 1, index_of(own, step) - 1) }
end

-- Returns where a step's unit is when it begins that step.
function Plan:start_of(step)
  local at = step.unit.site
  for _, earlier in ipairs(self:before(step)) do
    local goes_there = Plan.MOVES[earlier.task] or Plan.ASSAULTS[earlier.task] or Plan.DEFENCES[earlier.task]
    at = goes_there and earlier.target or Plan.SUPPORTS[earlier.task] and earlier.from or at
  end
  return at
end

-- Returns how long a step's march takes, and how many metres of it the enemy can see.
function Plan:march_of(step)
  if not (step.target and (Plan.MOVES[step.task] or Plan.ASSAULTS[step.task])) then return step.seconds or 0, 0 end
  return self.problem:march(self:start_of(step), step.target, step.route)
end

function Plan:remove(steps)
  for _, step in ipairs(steps) do table.remove(self.steps, index_of(self.steps, step)) end
end

-- Adds a step at the end of a unit's cell, or else just before another step.
function Plan:add(unit, phase, text, before)
  local step = { unit = unit, phase = phase, text = text }
  table.insert(self.steps, before and index_of(self.steps, before) or #self.steps + 1, step)
  return step
end

-- Adds a phase that starts when the one that it comes after is ready.
function Plan:phase_after(phase, name)
  local added = { name = name, starts = "when ready" }
  table.insert(self.phases, self:number_of(phase) + 1, added)
  return added
end

-- Moves some steps, and what follows each in its cell, to a new phase that starts once another is ready.
function Plan:hold_back(steps, after, name)
  local later = self:phase_after(after, name)
  for _, step in ipairs(steps) do
    local own, was = self:steps_of(step.unit), step.phase
    for i = index_of(own, step), #own do
      if own[i].phase == was then own[i].phase = later end
    end
  end
  return later
end

-- Lists the phases that have any step. Two are never called the same.
function Plan:phases_in_use()
  local used, taken = {}, {}
  for _, phase in ipairs(self.phases) do
    if #where(self.steps, function(step) return step.phase == phase end) > 0 then
      taken[phase.name] = (taken[phase.name] or 0) + 1
      phase.heading = taken[phase.name] > 1 and phase.name .. " " .. taken[phase.name] or phase.name
      used[#used + 1] = phase
    end
  end
  return used
end

-- Proposes the plan as it now stands.
function Plan:propose(fault, idea)
  local draft, rows, phases = { fault = fault, idea = idea, phases = {}, starts = {}, rows = {} }, {}, self:phases_in_use()
  for i, phase in ipairs(phases) do
    draft.phases[i] = phase.heading
    draft.starts[i] = phase.starts ~= "" and phase.starts or "when ready"
  end

  for _, step in ipairs(self.steps) do
    local row = rows[step.unit.name]
    if not row then
      row = { step.unit.name }
      for column = 2, #phases + 1 do row[column] = "" end
      rows[step.unit.name] = row
      table.insert(draft.rows, row)
    end
    local column = index_of(phases, step.phase) + 1
    row[column] = row[column] == "" and step.text or row[column] .. " then " .. step.text
  end
  if #draft.rows > 0 then self.problem:propose(draft) end
end

-- Lists the units that could fight, but that the plan only has stand by.
function Plan:idle()
  local STANDS_BY = set_of { "hold", "wait", "stand in reserve", "move" }
  local function has_work(unit)
    local works = #where(self:steps_of(unit), function(step) return not STANDS_BY[step.task] end) > 0
    for _, part in ipairs(unit.parts) do works = works or has_work(part) end
    return works
  end
  return where(self.problem.units, function(unit)
    return basics.fights(unit) and unit.arm ~= "scouts" and (unit.size >= 4 or unit.kind ~= "foot") and not has_work(unit)
  end)
end

-- Says whether a unit is called a reserve, or is told to be one.
function Plan:is_reserve(unit)
  local is_told = #where(self:steps_of(unit), function(step) return step.task == "stand in reserve" end) > 0
  return is_told or unit.name:lower():find("reserve") ~= nil
end

return Plan
