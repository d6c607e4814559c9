-- Attacks. Each has a base of fire and an assault, and differs in where those go, who they are and what the guns do.

local basics = require "staff/basics"
local apart, go_in, is_rifles, joined, names_of = basics.apart, basics.go_in, basics.is_rifles, basics.joined, basics.names_of
local NEAREST, FURTHEST, CLOSE_UP, CLEAR_OF_BOMBS = basics.NEAREST, basics.FURTHEST, basics.CLOSE_UP, basics.CLEAR_OF_BOMBS

-- Sorts a force by what each unit is for. Riflemen who are few beside the rest give fire, and do not assault.
local function roles_in(problem)
  local roles, largest = { rifles = {}, weapons = {}, engineers = {} }, 0
  for _, unit in ipairs(problem.units) do largest = math.max(largest, is_rifles(unit) and unit.size or 0) end

  for _, unit in ipairs(problem.units) do
    if is_rifles(unit) and unit.size * 3 > largest then
      table.insert(roles.rifles, unit)
    elseif is_rifles(unit) or unit.arm == "weapons" or unit.kind == "armed vehicles" then
      table.insert(roles.weapons, unit)
    elseif unit.arm == "engineers" then
      table.insert(roles.engineers, unit)
    elseif unit.arm == "mortars" or not roles.caller and (unit.kind == "commander" or unit.arm == "scouts") then
      roles.caller = unit
    end
  end

  -- With nobody else to call the guns, the first team of the base of fire does that instead.
  local first = roles.weapons[1]
  if not roles.caller and problem.bombs + problem.smoke > 0 and first and is_rifles(first) then
    roles.caller = table.remove(roles.weapons, 1)
  end
  return roles
end

-- Lists the ways to divide a force into a base of fire and an assault.
local function divisions(roles)
  local all = {}
  local pieces = #roles.rifles == 1 and roles.rifles[1].parts or roles.rifles
  if #roles.weapons > 0 then all[1] = { fire = roles.weapons, assault = roles.rifles } end
  if #pieces > 1 then
    all[#all + 1] = { fire = joined(roles.weapons, { pieces[1] }), assault = { unpack(pieces, 2) } }
  end
  return all
end

-- Lists the places that are to be cleared, each the nearest to the last.
local function targets_in(problem, from)
  local left, in_turn = basics.sites_for(problem, "cleared"), {}
  while #left > 0 do
    table.sort(left, function(a, b) return apart(a, from) < apart(b, from) end)
    from = table.remove(left, 1)
    in_turn[#in_turn + 1] = from
  end
  return in_turn
end

-- Returns the roles, where the riflemen start, and what they are to clear. With no riflemen, that is nothing.
local function appreciate(problem)
  local roles = roles_in(problem)
  local start = roles.rifles[1] and roles.rifles[1].site
  return roles, start, start and targets_in(problem, start) or {}
end

-- A draft is a matrix that is written one phase at a time.
local function new_draft(problem)
  local draft, rows_by_name = { phases = {}, rows = {} }, {}

  -- Squads of one platoon fight better as one body than each by itself.
  local function rows_for(units)
    local are_parts = #units > 1 and not problem.under_way
    for _, unit in ipairs(units) do are_parts = are_parts and unit.name:find("/", 1, true) end
    local rows = {}
    for i, unit in ipairs(are_parts and { { name = "Assault" } } or units) do
      if not rows_by_name[unit.name] then
        rows_by_name[unit.name] = { unit.name, made_of = are_parts and names_of(units, " + ") or nil }
        table.insert(draft.rows, rows_by_name[unit.name])
      end
      rows[i] = rows_by_name[unit.name]
    end
    return rows
  end

  local writer = {}
  function writer.phase(name) table.insert(draft.phases, name) end
  function writer.order(units, text)
    for _, row in ipairs(rows_for(units)) do
      for column = #row + 1, #draft.phases do row[column] = "" end
      local before = row[#draft.phases + 1]
      row[#draft.phases + 1] = before and before .. " then " .. text or text
    end
  end
  function writer.propose(idea)
    draft.idea = idea
    problem:propose(draft)
  end
  return writer
end

-- Sends those who must get somewhere once the fighting is done. They walk, unless another way is given.
local function move_on(problem, plan, way)
  for _, objective in ipairs(problem.objectives) do
    if objective.goal == "reaches" and objective.unit then
      plan.phase("To " .. objective.site.name)
      plan.order({ { name = objective.unit } }, (way or "move to %s"):format(objective.site.name))
    end
  end
end

-- Has a base of fire set off late enough to be ready with the assault, so that it does not spend its rounds before.
local function support(problem, plan, units, target, from, assault_takes)
  for _, unit in ipairs(units) do
    local wait = basics.wait_for(assault_takes, unit.kind == "foot" and problem:march(unit.site, from) or 0)
    if wait then plan.order({ unit }, wait) end
    plan.order({ unit }, ("support by fire %s from %s"):format(target.name, from.name))
  end
end

local PLACES, MOST_BOMBS = 3, 48

-- Returns a function that searches once for each target, starting from the one before.
local function searches(targets, start, search)
  local found = {}
  for i, target in ipairs(targets) do found[i] = search(target, targets[i - 1] or start) end
  return function(i, rank) return found[i][rank] or i > 1 and found[i][1] or nil end
end

local function phase_name(name, targets, target) return #targets > 1 and name .. " " .. target.name or name end

-- Proposes an attack for each division of the force, each firing place and each assault position. prepare, if it is
-- given, writes a phase between the approach and the assault.
local function each_attack(problem, stand_off, prepare)
  local roles, start, targets = appreciate(problem)
  if #targets == 0 then return end
  local firing_place = searches(targets, start, function(target, from)
    return problem:firing_places(target, from, NEAREST, FURTHEST, PLACES)
  end)
  local assault_position = searches(targets, start, function(target, from)
    return problem:assault_positions(target, from, stand_off, PLACES)
  end)

  local function propose(force, f, a)
    local plan = new_draft(problem)
    for i, target in ipairs(targets) do
      local fire_from, form_up = firing_place(i, f), assault_position(i, a)
      plan.phase(phase_name("Approach", targets, target))
      if fire_from then
        local takes = form_up and i == 1 and problem:march(start, form_up) or 0
        support(problem, plan, force.fire, target, fire_from, takes)
      end
      if form_up then plan.order(force.assault, "move to " .. form_up.name .. " in column") end
      if prepare then prepare(plan, roles, target, targets, force) end
      plan.phase(phase_name("Assault", targets, target))
      plan.order(force.assault, go_in(target))
    end
    move_on(problem, plan)
    local idea = "%s fires from %s, and the rest go in from %s."
    plan.propose(idea:format(names_of(force.fire, " with "), firing_place(1, f).name, assault_position(1, a).name))
  end

  for _, force in ipairs(divisions(roles)) do
    for f = 1, PLACES do
      for a = 1, PLACES do
        if firing_place(1, f) and assault_position(1, a) then propose(force, f, a) end
      end
    end
  end
end

scheme "Fire and movement" {
  because = "Defenders who are under fire cannot aim at an assault that comes by a covered way.",
  plans = function(problem) each_attack(problem, CLOSE_UP) end,
}

scheme "Assault on the heels of the bombs" {
  because = "Bombs daze men who are dug in, but only for a few minutes.",
  plans = function(problem)
    if problem.bombs == 0 or not roles_in(problem).caller then return end
    each_attack(problem, CLEAR_OF_BOMBS, function(plan, roles, target, targets)
      local rounds = math.max(1, math.min(MOST_BOMBS, math.floor(problem.bombs / #targets)))
      plan.order({ roles.caller }, "plan target " .. target.name)
      plan.phase(phase_name("Shell", targets, target))
      plan.order({ roles.caller }, ("fire %d rounds on %s"):format(rounds, target.name))
    end)
  end,
}

scheme "Let the big guns work first" {
  because = "A vehicle's guns outrange his, and can wear him down at no cost before anyone goes in.",
  plans = function(problem)
    if #basics.where(problem.units, function(unit) return unit.kind == "armed vehicles" end) == 0 then return end
    each_attack(problem, CLOSE_UP, function(plan, _, target, targets, force)
      plan.phase(phase_name("Soften", targets, target))
      plan.order(force.assault, "wait 4:00")
    end)
  end,
}

-- A screen takes about four rounds a minute.
local function blind(problem, target)
  local minutes = math.max(1, math.min(10, math.floor(problem.smoke / 4)))
  return ("fire smoke on %s for %d:00"):format(target.name, minutes)
end

scheme "Cross behind smoke" {
  because = "Where there is no covered way, smoke on the enemy makes one.",
  plans = function(problem)
    local roles, start, targets = appreciate(problem)
    if problem.smoke == 0 or not roles.caller or #targets ~= 1 then return end

    local target = targets[1]
    for _, force in ipairs(divisions(roles)) do
      for _, fire_from in ipairs(problem:firing_places(target, start, NEAREST, FURTHEST, 2)) do
        for _, form_up in ipairs(problem:assault_positions(target, start, CLOSE_UP, 2)) do
          local plan = new_draft(problem)
          plan.phase "Prepare"
          support(problem, plan, force.fire, target, fire_from, 0)
          plan.order({ roles.caller }, "plan target " .. target.name)
          plan.phase "Cross"
          plan.order({ roles.caller }, blind(problem, target))
          plan.order(force.assault, "wait 1:00 then move to " .. form_up.name .. " in column")
          plan.phase "Assault"
          plan.order(force.assault, go_in(target))
          move_on(problem, plan)
          local idea = "%s fires from %s, and the rest cross to %s behind smoke."
          plan.propose(idea:format(names_of(force.fire, " with "), fire_from.name, form_up.name))
        end
      end
    end
  end,
}

scheme "Mass on a flank" {
  because = "With no place to fire from, numbers that arrive together and close to him do the suppressing.",
  plans = function(problem)
    local roles, start, targets = appreciate(problem)
    for _, form_up in ipairs(targets[1] and problem:assault_positions(targets[1], start, CLOSE_UP, PLACES) or {}) do
      local plan = new_draft(problem)
      plan.phase "Approach"
      plan.order(roles.rifles, "move to " .. form_up.name .. " in column")
      for _, target in ipairs(targets) do
        plan.phase(phase_name("Assault", targets, target))
        plan.order(roles.rifles, go_in(target))
      end
      move_on(problem, plan)
      plan.propose(("Everyone goes in together from %s."):format(form_up.name))
    end
  end,
}

scheme "Leave it to the leaders" {
  because = "A leader on the spot can find his own base of fire and his own flank.",
  plans = function(problem)
    local roles, _, targets = appreciate(problem)
    if #targets == 0 then return end
    local plan = new_draft(problem)
    for _, target in ipairs(targets) do
      plan.phase(phase_name("Attack", targets, target))
      plan.order(roles.rifles, "attack " .. target.name)
      plan.order(roles.weapons, "suppress " .. target.name)
    end
    move_on(problem, plan)
    plan.propose("Each unit is told only what to take.")
  end,
}

scheme "Breach" {
  because = "An obstacle holds men still under his guns, so he is pinned and blinded before the engineers go up to it.",
  plans = function(problem)
    local roles, start, targets = appreciate(problem)
    if #targets ~= 1 or #roles.engineers == 0 then return end
    local target = targets[1]

    local function propose(force, fire_from, breach)
      local plan, blinds = new_draft(problem), problem.smoke > 0 and roles.caller
      plan.phase "Approach"
      support(problem, plan, force.fire, target, fire_from, problem:march(start, breach.cover))
      plan.order(joined(force.assault, roles.engineers), "move to " .. breach.cover.name .. " in column")
      if blinds then plan.order({ roles.caller }, "plan target " .. target.name) end

      plan.phase "Breach"
      if blinds then
        plan.order({ roles.caller }, blind(problem, target))
        plan.order(roles.engineers, "wait 0:45")
      end
      for _, obstacle in ipairs(breach.obstacles) do
        plan.order(roles.engineers, ("breach %s at %s"):format(obstacle, breach.gap.name))
      end

      plan.phase "Assault"
      plan.order(force.assault, go_in(target))
      move_on(problem, plan)
      local idea = "%s fires from %s, and the lane is opened at %s."
      plan.propose(idea:format(names_of(force.fire, " with "), fire_from.name, breach.gap.name))
    end

    local breaches = problem:breaches(target, start, PLACES)
    local firing_places = #breaches > 0 and problem:firing_places(target, start, NEAREST, FURTHEST, PLACES) or {}
    for _, force in ipairs(divisions(roles)) do
      for _, fire_from in ipairs(firing_places) do
        for _, breach in ipairs(breaches) do propose(force, fire_from, breach) end
      end
    end
  end,
}

scheme "Lift" {
  because = "Men who are set down close, but out of his sight, arrive fresh and from a side that he does not watch.",
  plans = function(problem)
    local roles, _, targets = appreciate(problem)
    local transports = basics.where(problem.units, function(unit) return unit.kind == "transport" and unit.seats > 0 end)
    if #targets == 0 or #transports == 0 then return end
    local by = " by " .. names_of(transports, " + "):gsub("%%", "%%%%")

    for _, stand_off in ipairs { 200, 350 } do
      for _, landing in ipairs(problem:assault_positions(targets[1], targets[1], stand_off, PLACES)) do
        local plan = new_draft(problem)
        plan.phase "Lift"
        plan.order(roles.rifles, ("lift to %s" .. by):format(landing.name))
        for _, target in ipairs(targets) do
          plan.phase(phase_name("Attack", targets, target))
          plan.order(roles.rifles, "attack " .. target.name)
          plan.order(roles.weapons, "suppress " .. target.name)
        end
        move_on(problem, plan, "lift to %s" .. by)
        plan.propose(("They are set down at %s, and attack from there."):format(landing.name))
      end
    end
  end,
}

scheme "Raid" {
  because = "A raid cuts the place off, takes it at a rush, and is gone before his reserve can come.",
  plans = function(problem)
    local roles, start, targets = appreciate(problem)
    if #targets == 0 or #basics.sites_for(problem, "reaches") == 0 then return end

    for _, force in ipairs(divisions(roles)) do
      for _, form_up in ipairs(problem:assault_positions(targets[1], start, CLOSE_UP, PLACES)) do
        local plan = new_draft(problem)
        plan.phase "Approach"
        for _, units in ipairs { force.fire, force.assault } do
          plan.order(units, "weapons hold then move to " .. form_up.name .. " in column")
        end
        for _, target in ipairs(targets) do
          plan.phase(phase_name("Strike", targets, target))
          plan.order(force.fire, "weapons tight then isolate " .. target.name)
          plan.order(force.assault, "weapons tight then " .. go_in(target))
        end
        move_on(problem, plan, "withdraw to %s")
        plan.propose(("They steal up to %s, and %s cuts the place off."):format(form_up.name, names_of(force.fire, " with ")))
      end
    end
  end,
}
