-- Defences, delays and ambushes.

local basics = require "staff/basics"
local attacker_of = basics.attacker_of

local function site_for(problem, goal) return basics.sites_for(problem, goal)[1] end

local function fighters_in(problem) return basics.where(problem.units, basics.fights) end

-- Returns a row for someone who has no fighting to do, and calls the bombs on whoever comes. It is nil if there are no
-- bombs, or nobody to call them.
local function observer_for(problem, held, enemy)
  local caller = basics.where(problem.units, function(unit) return unit.kind == "commander" or unit.arm == "mortars" end)[1]
  if not (caller and enemy and problem.bombs > 0) then return nil end
  return { caller.name, "direct fire on " .. problem:toward(held, enemy.site, 250).name }
end

-- Proposes a defence in which each unit takes the next of some sites.
local function man(problem, units, sites, enemy, idea)
  local rows = {}
  for i, unit in ipairs(units) do
    rows[i] = { unit.name, basics.hold(unit, sites[(i - 1) % #sites + 1], enemy and enemy.site) }
  end
  problem:propose { idea = idea, phases = { "Occupy" }, rows = rows }

  local observer = observer_for(problem, sites[1], enemy)
  if observer then
    local with_fires = idea .. (" %s calls the bombs on him as he comes."):format(observer[1])
    problem:propose { idea = with_fires, phases = { "Occupy" }, rows = basics.joined(rows, { observer }) }
  end
end

scheme "Hold the place itself" {
  because = "The man behind cover wins an even fight, and bombs hurt few who are dug in.",
  plans = function(problem)
    local held = site_for(problem, "holds")
    if held then man(problem, fighters_in(problem), { held }, attacker_of(problem, held), "Everyone holds " .. held.name .. ".") end
  end,
}

scheme "Posts that cover each other" {
  because = "He cannot suppress them all, and whichever he goes for, the others fire into his side.",
  plans = function(problem)
    local held = site_for(problem, "holds")
    local enemy = held and attacker_of(problem, held)
    if not enemy then return end
    local units = fighters_in(problem)
    if #units == 1 and #units[1].parts > 1 then units = units[1].parts end
    local posts = problem:posts(held, enemy.site, 4)

    for i, first in ipairs(#units > 1 and posts or {}) do
      man(problem, units, { held, first }, enemy, ("They hold %s and %s."):format(held.name, first.name))
      for _, second in ipairs { unpack(posts, i + 1) } do
        local idea = "They cover %s from %s and %s."
        local sites = #units > 2 and { held, first, second } or { first, second }
        man(problem, units, sites, enemy, idea:format(held.name, first.name, second.name))
      end
    end
  end,
}

scheme "Watch the covered way" {
  because = "He will come by the dead ground, so that is where a post is least expected and does most.",
  plans = function(problem)
    local held, units = site_for(problem, "holds"), fighters_in(problem)
    local enemy = held and attacker_of(problem, held)
    if not enemy then return end
    if #units == 1 and #units[1].parts > 1 then units = units[1].parts end

    for _, way_in in ipairs(#units > 1 and problem:approaches(held, enemy.site, 2) or {}) do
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
    local held, units = site_for(problem, "holds"), fighters_in(problem)
    local enemy = held and attacker_of(problem, held)
    if not enemy or #units < 2 then return end
    table.sort(units, function(a, b) return basics.apart(a.site, enemy.site) < basics.apart(b.site, enemy.site) end)

    local lines = basics.joined({ units[1].site }, problem:enemy_way(enemy.site, held, 3, enemy.mounted))
    for _, line in ipairs(lines) do
      local rows = { { units[1].name, ("defend %s facing %s"):format(line.name, enemy.site.name), "delay to " .. held.name } }
      for i = 2, #units do rows[i] = { units[i].name, basics.hold(units[i], held, enemy.site) } end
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
