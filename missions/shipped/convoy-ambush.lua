-- One platoon, one road, and a convoy that will not stop unless it is made to.
local pass = map "Harrow Pass" {
  size = { 1400, 700 },
  origin = { lat = 44.18, lon = 17.66 },

  hill { at = { 640, 600 }, radius = 150, height = 16 },
  hill { at = { 1050, 130 }, radius = 160, height = 14 },
  hill { at = { 330, 620 }, radius = 130, height = 10 },
  trees { { 520, 215 }, { 506, 160 }, { 534, 104 }, { 622, 82 }, { 724, 104 }, { 812, 96 }, { 846, 160 }, { 840, 232 }, { 680, 238 } },
  trees { { 900, 380 }, { 1050, 384 }, { 1200, 400 }, { 1226, 462 }, { 1172, 534 }, { 1060, 512 }, { 968, 540 }, { 908, 478 } },
  trees { { 236, 40 }, { 318, 22 }, { 372, 70 }, { 344, 136 }, { 262, 148 }, { 224, 96 } },
  water { { 150, 0 }, { 180, 0 }, { 168, 130 }, { 190, 320 }, { 218, 520 }, { 200, 700 }, { 170, 700 }, { 188, 520 }, { 159, 320 }, { 138, 130 } },
  stream { { 1400, 600 }, { 1270, 612 }, { 1120, 650 }, { 980, 640 }, { 880, 700 }, width = 2 },
  scrub { { 960, 40 }, { 1080, 16 }, { 1190, 64 }, { 1170, 160 }, { 1060, 196 }, { 968, 140 } },
  hedge { { 0, 420 }, { 72, 432 }, { 160, 420 } },
  crops { { 6, 430 }, { 72, 442 }, { 162, 430 }, { 176, 540 }, { 90, 562 }, { 6, 548 } },
  road { { 1400, 330 }, { 1100, 320 }, { 860, 300 }, { 700, 270 }, { 520, 290 }, { 180, 320 }, { 0, 320 }, width = 7 },
  building "Toll House" { at = { 235, 340 }, size = { 10, 8 } },

  point "Start" { 470, 170 },
  point "Bend" { 700, 270 },
  point "Treeline" { 700, 230 },
  point "Heights" { 650, 570 },
  point "Straight" { 420, 299 },
  area "Far Bank" { at = { 70, 320 }, radius = 60 },
}

local function along(x) return { x, 320 + (x - 1100) / 30 } end
local drive = "drive to Far Bank along Highway"

mission "Ambush at Harrow Pass" {
  map = pass,
  start = "2026-10-07 16:10",
  time_limit = "20:00",

  course_step = 6,
  teaches = "Surprise",

  opord = {
    situation = [[An armoured carrier and three trucks, with about twenty fighters aboard, will come west along the Highway.]],
    ground = "The Heights see the whole road. The Treeline is forty metres from the Bend.",
    weather = "It is late afternoon, and clear. Men in the open will be seen a long way off.",
    most_likely = "He drives in column with the carrier leading, and through anything that does not stop him.",
    most_dangerous = "He is warned, and the carrier shoots the trucks through at speed.",
    friendly = "Nobody else can reach the road in time.",
    mission = "1st Platoon stops the trucks short of the Far Bank, so that their load never reaches the front.",
    execution = "Rifles will hardly stop a truck and cannot hurt the carrier.",
    intent = "No truck gets away. The carrier matters only if it protects them.",
    fires = "There are no mortars. Each team has three rockets, and they seldom hit beyond a hundred metres.",
    timings = "He is expected in about seven minutes.",
    sustainment = "No resupply.",
    command = "One early shot is all the warning that they need.",
    sketch = { { label = "The convoy", from = { 1100, 320 }, by = "Bend", to = "Far Bank" } },
    enemy = {
      { at = along(1250), type = "carrier", does = "wait 7:00 then move to 1240 325 then " .. drive },
      { at = along(1320), type = "truck", size = 3, does = "wait 7:00 then " .. drive },
    },
  },
  lesson = [[An ambush is decided by its first volley. Lie close, stay hidden, and hold your fire until the whole target
    is where you cannot miss. A good view is not the same as a good field of fire.]],

  blue = {
    commander { at = "Start" },
    platoon "1st Platoon" { at = "Start", squads = 3, carries = { "rockets", "smoke" } },
  },
  red = {
    vehicle "Escort" { type = "carrier", at = along(1270), facing = 268 },
    vehicle "Truck 1" { type = "truck", at = along(1300), facing = 268 },
    vehicle "Truck 2" { type = "truck", at = along(1330), facing = 268 },
    vehicle "Truck 3" { type = "truck", at = along(1360), facing = 268 },
    cell "Vanguard" { at = "Escort", size = 6 },
    cell "Loaders" { at = one_of { "Truck 1", "Truck 2" }, size = 7 },
    cell "Rearguard" { at = "Truck 3", size = 7 },
  },

  graphics = {
    route "Highway" { { 1380, 329 }, { 1100, 320 }, { 860, 300 }, "Bend", { 520, 290 }, { 180, 320 }, "Far Bank" },
  },

  red_plan = matrix {
    { "Unit", "Load", "Drive" },
    { "Starts", "at H+00:00", "at " .. one_of { "H+06:00", "H+07:00", "H+08:00" } },
    { "Escort", "", drive },
    { "Truck 1", "", drive },
    { "Truck 2", "", drive },
    { "Truck 3", "", drive },
  },
  sample_plan = matrix {
    { "Unit", "Lie in wait" },
    { "1st Platoon", "ambush Bend from Treeline" },
  },
  bad_plan = matrix {
    { "Unit", "Take the high ground" },
    { "1st Platoon", "support by fire Bend from Heights" },
  },

  objectives = {
    objective "Stop the trucks" { defeated = { "Truck 1", "Truck 2", "Truck 3" }, before = "Far Bank" },
    objective "Let nothing through" { holds = "Far Bank", optional = true },
    objective "Keep the platoon fit to fight" { blue_casualties_at_most = 8 },
  },
}
