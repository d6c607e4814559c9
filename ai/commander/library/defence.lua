-- Defences and ambushes.

local function apart(a, b) return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2) end

local function site_for(problem, goal)
  for _, objective in ipairs(problem.objectives) do
    if objective.goal == goal and objective.site then return objective.site end
  end
end

-- Lists the units that can fight from a position.
local function fighters_in(problem)
  local fighters = {}
  for _, unit in ipairs(problem.units) do
    local fights = unit.kind == "foot" and unit.arm ~= "mortars" and unit.arm ~= "medics"
    if fights or unit.kind == "armed vehicles" then fighters[#fighters + 1] = unit end
  end
  return fighters
end

-- Returns the enemy who is expected to come on, or else the nearest.
local function attacker_of(problem, held)
  local likeliest
  local function unlikeliness(enemy) return apart(enemy.site, held) + (enemy.moves and 0 or 1e4) end
  for _, enemy in ipairs(problem.enemy) do
    if not likeliest or unlikeliness(enemy) < unlikeliness(likeliest) then likeliest = enemy end
  end
  return likeliest
end

-- Men who are out of doors dig, as that defends too.
local function hold(unit, site, enemy)
  local verb = unit.kind == "foot" and not site.is_building and "dig in at " or "defend "
  return { unit.name, verb .. site.name .. (enemy and " facing " .. enemy.site.name or "") }
end

-- Proposes a defence in which each unit takes the next of some sites.
local function man(problem, units, sites, enemy, idea)
  local rows = {}
  for i, unit in ipairs(units) do rows[i] = hold(unit, sites[(i - 1) % #sites + 1], enemy) end
  problem:propose { idea = idea, phases = { "Occupy" }, rows = rows }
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
        local idea = "They hold %s and %s, which flank %s."
        man(problem, units, { first, second, held }, enemy, idea:format(first.name, second.name, held.name))
      end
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
