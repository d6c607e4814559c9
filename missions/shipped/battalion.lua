-- Ten companies attack ten hamlets at once: two thousand people on three kilometres by three.
local across, deep = 5, 2
local width, depth = 600, 1500
local hamlets = { "Ashby", "Brook", "Croft", "Dale", "Elm", "Fen", "Garth", "Holt", "Ings", "Kirk" }

local ground = { size = { across * width, deep * depth }, origin = { lat = 52.9, lon = -0.6 } }
local blue, red, civilians, suspected, objectives = { commander { at = "Ashby Start" } }, {}, {}, {}, {}
local red_plan = { { "Unit", "Hold" } }
local plan = { { "Unit", "Approach", "Hall", "Barn" }, { "Starts", "at H+00:00", "at H+05:00", "when ready or at H+16:00" } }

local function add(list, ...)
  for _, item in ipairs { ... } do list[#list + 1] = item end
end

for n = 1, across * deep do
  local name = hamlets[n]
  local function at(x, y) return { (n - 1) % across * width + x, math.floor((n - 1) / across) * depth + y } end
  local hall, barn, rise, copse = name .. " Hall", name .. " Barn", name .. " Rise", name .. " Copse"

  add(ground,
    hill { at = at(170, 620), radius = 100, height = 8 + n % 4 },
    trees { at(330, 540), at(480, 530), at(490, 690), at(340, 700) },
    road { at(0, 830), at(width, 830), width = 6 },
    wall { at(250, 760), at(330, 755 + n), height = 1.1 },
    building(hall) { at = at(290, 800), size = { 22 + n, 14 }, floors = 2, facing = 3 * n - 15 },
    building(barn) { at = at(410, 870), size = { 20, 12 }, floors = 2 },
    building(name .. " Forge") { at = at(300, 960), size = { 16, 12 }, floors = 2 },
    point(name .. " Start")(at(300, 400)), point(rise)(at(180, 630)), point(copse)(at(400, 670)), point(name .. " Green")(at(150, 1050)))
  for i = 0, 11 do
    add(ground, building { at = at(130 + i % 6 * 38, 860 + math.floor(i / 6) * 45), size = { 10 + (i + n) % 5, 9 }, floors = 1 + (i + n) % 2 })
  end

  local function company(part) return name .. " " .. part end
  for i, part in ipairs { "Support", "Assault", "Flank", "Reserve" } do
    add(blue, platoon(company(part)) { at = at(120 + 75 * i, 450), squads = 3 })
  end
  add(plan,
    { company "Support", "support by fire " .. hall .. " from " .. rise, "", "hold" },
    { company "Assault", "move to " .. copse .. " in column", "clear " .. hall .. " then secure " .. hall, "" },
    { company "Flank", "support by fire " .. barn .. " from " .. copse, "", "" },
    { company "Reserve", "hold", "move to " .. copse .. " in column", "clear " .. barn })

  for _, post in ipairs { { "Guards", hall, 12 }, { "Gunners", barn, 10 }, { "Smiths", name .. " Forge", 18 } } do
    add(red, cell(company(post[1])) { at = post[2], size = post[3] })
    add(red_plan, { company(post[1]), "defend " .. post[2] })
    add(suspected, { at = post[2], size = post[3] })
  end
  add(civilians, crowd(company "People") { at = name .. " Green", size = 45 })
  add(objectives, objective("Clear " .. hall) { cleared = hall })
end

add(objectives, objective "Keep the force fit to fight" { blue_casualties_at_most = 35 * across * deep })

mission "The Battalion on the Wolds" {
  map = map "The Wolds" (ground),
  start = "2026-10-02 08:00",
  time_limit = "30:00",
  opord = {
    situation = "About forty fighters hold each of the ten hamlets, in its hall, its barn and its forge. The people have gathered on the greens.",
    mission = "The battalion group clears every hall by H+30:00, so that the road is open from end to end.",
    execution = "Four platoons have each hamlet. Fix the hall from the rise and the barn from the copse before anyone crosses the open ground.",
    sustainment = "No resupply.",
    command = "The assaults begin together at H+05:00.",
    enemy = suspected,
  },
  blue = blue, red = red, civilians = civilians,
  red_plan = matrix(red_plan), sample_plan = matrix(plan),
  objectives = objectives,
}
