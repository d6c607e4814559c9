-- A fight of any size, for benchmarks. Each sector is 600 by 1,600 m and has 200 people. In one sector of three an
-- attack is under way from H-hour. In the rest, the two sides are out of each other's sight, and blue is waiting or
-- marching. Whoever loads it puts a line before it, which sets the local "sectors".
local width, depth = 600, 1600
local across = math.min(sectors, 10)

local ground = { size = { across * width, math.ceil(sectors / across) * depth }, origin = { lat = 52.9, lon = -0.6 } }
local blue, red, civilians, objectives = { commander { at = "S1 Rear" } }, {}, {}, {}
local red_plan, plan = { { "Unit", "Hold" } }, { { "Unit", "Advance" } }

local function add(list, ...)
  for _, item in ipairs { ... } do list[#list + 1] = item end
end

for n = 1, sectors do
  local function named(part) return "S" .. n .. " " .. part end
  local function at(x, y) return { (n - 1) % across * width + x, math.floor((n - 1) / across) * depth + y } end
  local hall, barn, rise, copse, rear = named "Hall", named "Barn", named "Rise", named "Copse", named "Rear"
  local is_fighting = n % 3 == 2

  add(ground,
    hill { at = at(170, 920), radius = 100, height = 8 + n % 4 },
    hill { at = at(300, 600), radius = 250, height = 14 },
    hill { at = at(300, 1450), radius = 150, height = 14 },
    trees { at(330, 840), at(480, 830), at(490, 990), at(340, 1000) },
    trees { at(20, 120), at(580, 120), at(580, 400), at(20, 400) },
    road { at(0, 1130), at(width, 1130), width = 6 },
    building(hall) { at = at(290, 1100), size = { 26, 14 }, floors = 2, facing = n % 10 * 3 - 15 },
    building(barn) { at = at(410, 1170), size = { 20, 12 }, floors = 2 },
    building(named "Forge") { at = at(300, 1260), size = { 16, 12 }, floors = 2 },
    point(rear)(at(300, 160)), point(named "Halt")(at(500, 360)), point(rise)(at(180, 930)), point(copse)(at(400, 970)))
  for i = 0, 11 do
    add(ground, building { at = at(130 + i % 6 * 38, 1160 + math.floor(i / 6) * 45), size = { 12, 9 }, floors = 1 + (i + n) % 2 })
  end

  local orders = { "hold", "hold", "hold", "hold", "move to " .. named "Halt" .. " in column" }
  if is_fighting then
    orders = {
      "support by fire " .. hall .. " from " .. rise,
      "support by fire " .. barn .. " from " .. rise,
      "support by fire " .. barn .. " from " .. copse,
      "clear " .. hall,
      "clear " .. barn,
    }
    add(objectives, objective("Clear " .. hall) { cleared = hall }, objective("Clear " .. named "Forge") { cleared = named "Forge" })
  end
  for i, order in ipairs(orders) do
    add(blue, platoon(named("Platoon " .. i)) { at = at(40 + 80 * i, is_fighting and 860 or 160), squads = 3 })
    add(plan, { named("Platoon " .. i), order })
  end

  for _, post in ipairs { { "Guards", hall, 16 }, { "Gunners", barn, 14 }, { "Smiths", named "Forge", 15 } } do
    add(red, cell(named(post[1])) { at = post[2], size = post[3] })
    add(red_plan, { named(post[1]), "defend " .. post[2] })
  end
  add(civilians, crowd(named "People") { at = at(150, 1320), size = 10 })
end

mission "The Brigade" {
  map = map "The Wolds" (ground),
  start = "2026-10-02 08:00",
  time_limit = "30:00",
  blue = blue, red = red, civilians = civilians,
  red_plan = matrix(red_plan), sample_plan = matrix(plan),
  objectives = objectives,
}
