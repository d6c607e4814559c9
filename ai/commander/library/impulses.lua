-- A beginner's mistakes. A novice follows the first of these that has any orders, and follows each only once.

local basics = require "staff/basics"
local where = basics.where

local function fighters_in(problem)
  return where(problem.units, function(unit) return basics.fights(unit) and unit.kind == "foot" end)
end

local function first_reported(problem)
  return where(problem.enemy, function(enemy) return enemy.reported and not enemy.mounted end)[1]
end

impulse "Go out to meet him" {
  because = "I wanted to stop him as far off as I could, and did not think of the cover that I was leaving.",
  plans = function(problem)
    local FORWARD = 90
    local held = basics.sites_for(problem, "holds")[1]
    local enemy = held and basics.attacker_of(problem, held)
    local unit = basics.least(fighters_in(problem), function(other) return -other.size end)
    if not (enemy and unit) then return end
    local line = problem:toward(held, enemy.site, FORWARD)
    problem:order {
      idea = ("%s goes forward to %s."):format(unit.name, line.name),
      orders = { { unit.name, ("defend %s facing %s"):format(line.name, enemy.site.name) } },
    }
  end,
}

impulse "Straight at it" {
  because = "I wanted it over quickly, and did not wait for fire or for the others.",
  plans = function(problem)
    local IN_TURN = 180
    local target, orders = basics.sites_for(problem, "cleared")[1], {}
    for i, unit in ipairs(target and fighters_in(problem) or {}) do
      local edge = problem:toward(target, unit.site, 60)
      local wait = i > 1 and "wait " .. basics.clock((i - 1) * IN_TURN) .. " then " or ""
      orders[i] = { unit.name, ("%srun to %s then %s"):format(wait, edge.name, basics.go_in(target)) }
    end
    if target then problem:order { idea = ("Each unit in turn runs at %s."):format(target.name), orders = orders } end
  end,
}

impulse "Every bomb at once" {
  because = "I fired at the first man who was reported, and did not ask how many there were.",
  plans = function(problem)
    local enemy = first_reported(problem)
    local caller = basics.least(fighters_in(problem), function(unit) return unit.size end)
    if not (enemy and caller and problem.bombs > 0) then return end
    problem:order {
      idea = ("%s calls every bomb on %s."):format(caller.name, enemy.site.name),
      orders = { { caller.name, ("fire %d rounds on %s"):format(problem.bombs, enemy.site.name) } },
    }
  end,
}

impulse "Charge the first contact" {
  because = "I went for the first enemy who was reported, and did not ask who was covering him.",
  plans = function(problem)
    local enemy = #basics.sites_for(problem, "holds") > 0 and first_reported(problem)
    local unit = enemy and basics.least(fighters_in(problem), function(other) return basics.apart(other.site, enemy.site) end)
    if not unit then return end
    problem:order {
      idea = ("%s counter-attacks %s."):format(unit.name, enemy.site.name),
      orders = { { unit.name, "counterattack " .. enemy.site.name } },
    }
  end,
}
