-- Small tools for lists, sites and units, which every book uses.

local basics = {}

function basics.apart(a, b) return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2) end

function basics.bearing(from, to) return math.deg(math.atan2(to.x - from.x, to.y - from.y)) end

-- Returns the angle between two bearings, from 0 to 180.
function basics.turn(a, b) return math.abs((a - b + 180) % 360 - 180) end

function basics.clock(seconds) return ("%d:%02d"):format(seconds / 60, seconds % 60) end

function basics.set_of(names)
  local set = {}
  for _, name in ipairs(names) do set[name] = true end
  return set
end

function basics.where(list, holds)
  local kept = {}
  for _, item in ipairs(list) do
    if holds(item) then kept[#kept + 1] = item end
  end
  return kept
end

-- Returns the item of a list that costs least, or nil if it is empty.
function basics.least(list, cost)
  local best
  for _, item in ipairs(list) do
    if not best or cost(item) < cost(best) then best = item end
  end
  return best
end

function basics.joined(first, second)
  local both = { unpack(first) }
  for _, item in ipairs(second) do both[#both + 1] = item end
  return both
end

function basics.names_of(units, joined_by)
  local names = {}
  for i, unit in ipairs(units) do names[i] = unit.name end
  return table.concat(names, joined_by)
end

-- Returns some words as a list in a sentence: "A, B and C".
function basics.listed(words)
  if #words < 2 then return words[1] end
  return table.concat(words, ", ", 1, #words - 1) .. " and " .. words[#words]
end

function basics.is_rifles(unit)
  return unit.kind == "foot" and (unit.arm == "infantry" or unit.arm == "mechanised")
end

-- Says whether a unit can fight from a position.
function basics.fights(unit)
  return unit.kind == "foot" and unit.arm ~= "mortars" and unit.arm ~= "medics" or unit.kind == "armed vehicles"
end

-- Lists the places that objectives with a goal are about.
function basics.sites_for(problem, goal)
  local sites = {}
  for _, objective in ipairs(problem.objectives) do
    if objective.goal == goal then sites[#sites + 1] = objective.site end
  end
  return sites
end

-- Returns the enemy who is expected to come on toward a place, or else the nearest.
function basics.attacker_of(problem, held)
  return basics.least(problem.enemy, function(enemy)
    return basics.apart(enemy.site, held) + (enemy.moves and 0 or 1e4)
  end)
end

local COMPASS = { "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west" }

-- Returns a point of the compass, as a site that can be faced, which lies between all the ways that the enemy may come.
function basics.front_of(problem, held)
  local coming = basics.where(problem.enemy, function(enemy) return enemy.moves end)
  local middle = { x = held.x, y = held.y }
  for _, enemy in ipairs(coming) do
    local distance = math.max(1, basics.apart(held, enemy.site))
    middle.x = middle.x + (enemy.site.x - held.x) / distance
    middle.y = middle.y + (enemy.site.y - held.y) / distance
  end
  return { name = COMPASS[math.floor(basics.bearing(held, middle) / 45 + 0.5) % #COMPASS + 1] }
end

function basics.go_in(target) return (target.has_inside and "clear " or "assault ") .. target.name end

-- Returns the order to hold a site. Men who are out of doors dig, as that defends too.
function basics.hold(unit, site, facing)
  local verb = unit.kind == "foot" and not site.is_shelter and "dig in at " or "defend "
  return verb .. site.name .. (facing and " facing " .. facing.name or "")
end

-- Returns the wait that has a base of fire ready with the assault, so that it does not spend its rounds before.
-- It is nil if none is needed.
function basics.wait_for(assault_takes, support_takes)
  local spare = assault_takes - support_takes - 60
  return spare >= 60 and "wait " .. basics.clock(spare - spare % 30) or nil
end

-- A base of fire is between these ranges from its target.
basics.NEAREST, basics.FURTHEST = 110, 380
-- An assault position is as close as can be, but out of the reach of any bombs.
basics.CLOSE_UP, basics.CLEAR_OF_BOMBS = 30, 125

return basics
