-- Defences, delays and ambushes.

local basics = require "staff/basics"
local attacker_of = basics.attacker_of

local function site_for(problem, goal) return basics.sites_for(problem, goal)[1] end

local function fighters_in(problem) return basics.where(problem.units, basics.fights) end

-- Returns what a defence begins from, or nil if nothing is to be held: the place, the units that fight, the nearest
-- enemy, and what to face. That is the enemy, or the point of the compass between his ways if he has several.
local function appreciate(problem)
  local held = site_for(problem, "holds")
  if not held then return nil end
  local enemy = attacker_of(problem, held)
  local ways = basics.where(problem.enemy, function(other) return other.moves end)
  local front = #ways > 1 and basics.front_of(problem, held) or enemy and enemy.site
  return { held = held, units = fighters_in(problem), enemy = enemy, front = front }
end

-- Is like appreciate, for a scheme that needs an enemy and two units. A lone unit is split.
local function appreciate_in_parts(problem)
  local defence = appreciate(problem)
  if not (defence and defence.enemy) then return nil end
  if #defence.units == 1 then defence.units = defence.units[1].parts end
  return #defence.units > 1 and defence or nil
end

-- Returns a row for someone who has no fighting to do, and calls the bombs on whoever comes. It is nil if there are no
-- bombs, or nobody to call them.
local function observer_for(problem, held, enemy)
  local caller = basics.where(problem.units, function(unit) return unit.kind == "commander" or unit.arm == "mortars" end)[1]
  if not (caller and enemy and problem.bombs > 0) then return nil end
  return { caller.name, "direct fire on " .. problem:toward(held, enemy.site, 250).name }
end

-- Proposes a defence in which each unit takes the next of some sites.
local function man(problem, defence, sites, idea)
  local rows = {}
  for i, unit in ipairs(defence.units) do
    rows[i] = { unit.name, basics.hold(unit, sites[(i - 1) % #sites + 1], defence.front) }
  end
  problem:propose { idea = idea, phases = { "Occupy" }, rows = rows }

  local observer = observer_for(problem, sites[1], defence.enemy)
  if observer then
    local with_fires = idea .. (" %s calls the bombs on him as he comes."):format(observer[1])
    problem:propose { idea = with_fires, phases = { "Occupy" }, rows = basics.joined(rows, { observer }) }
  end
end

scheme "Hold the place itself" {
  because = "The man behind cover wins an even fight, and bombs hurt few who are dug in.",
  plans = function(problem)
    local defence = appreciate(problem)
    if defence then man(problem, defence, { defence.held }, "Everyone holds " .. defence.held.name .. ".") end
  end,
}

scheme "Posts that cover each other" {
  because = "He cannot suppress them all, and whichever he goes for, the others fire into his side.",
  plans = function(problem)
    local defence = appreciate_in_parts(problem)
    if not defence then return end
    local held = defence.held
    local posts = problem:posts(held, defence.enemy.site, 4)

    for i, first in ipairs(posts) do
      man(problem, defence, { held, first }, ("They hold %s and %s."):format(held.name, first.name))
      for _, second in ipairs { unpack(posts, i + 1) } do
        local idea = ("They cover %s from %s and %s."):format(held.name, first.name, second.name)
        man(problem, defence, { first, second, held }, idea)
      end
    end
  end,
}

scheme "Watch the covered way" {
  because = "He will come by the dead ground, so that is where a post is least expected and does most.",
  plans = function(problem)
    local defence = appreciate_in_parts(problem)
    if not defence then return end
    local held, units = defence.held, defence.units

    for _, way_in in ipairs(problem:approaches(held, defence.enemy.site, 2)) do
      for _, post in ipairs(problem:firing_places(way_in, held, 40, 120, 2)) do
        local rows = { { units[#units].name, basics.hold(units[#units], post, way_in) } }
        for i = 1, #units - 1 do rows[i + 1] = { units[i].name, basics.hold(units[i], held, way_in) } end
        local idea = ("They hold %s, and %s covers %s from %s."):format(held.name, units[#units].name, way_in.name, post.name)
        problem:propose { idea = idea, phases = { "Occupy" }, rows = rows }
      end
    end
  end,
}

scheme "Delay" {
  because = "He loses time each time that he must deploy, and we lose few if we leave before he closes.",
  plans = function(problem)
    local defence = appreciate(problem)
    if not (defence and defence.enemy and #defence.units > 1) then return end
    local held, units, enemy = defence.held, defence.units, defence.enemy
    table.sort(units, function(a, b) return basics.apart(a.site, enemy.site) < basics.apart(b.site, enemy.site) end)

    local lines = basics.joined({ units[1].site }, problem:enemy_way(enemy.site, held, 3, enemy.mounted))
    for _, line in ipairs(lines) do
      local rows = { { units[1].name, ("defend %s facing %s"):format(line.name, defence.front.name), "delay to " .. held.name } }
      for i = 2, #units do rows[i] = { units[i].name, basics.hold(units[i], held, defence.front) } end
      local idea = ("%s delays him from %s, and falls back on the rest at %s."):format(units[1].name, line.name, held.name)
      problem:propose { idea = idea, phases = { "Occupy", "Delay" }, rows = rows }
    end
  end,
}

scheme "Ambush" {
  because = "Men who are caught on the move by fire from close by lose three for one.",
  plans = function(problem)
    local bound_for, units = site_for(problem, "defeated"), fighters_in(problem)
    local enemy = bound_for and attacker_of(problem, bound_for)
    if not enemy or #units == 0 then return end

    for _, zone in ipairs(problem:enemy_way(enemy.site, bound_for, 6, enemy.mounted)) do
      for _, hide in ipairs(problem:firing_places(zone, units[1].site, 40, 140, 3)) do
        local rows = {}
        for i, unit in ipairs(units) do rows[i] = { unit.name, ("ambush %s from %s"):format(zone.name, hide.name) } end
        local idea = ("They lie up at %s, and catch him at %s."):format(hide.name, zone.name)
        problem:propose { idea = idea, phases = { "Lie in wait" }, rows = rows }
      end
    end
  end,
}
